"""A party gives its GM rights and nobody else; its names stay text; and all of it can be deleted."""

import pytest

from tests.cogs.test_guards import HOSTILE, check_plain, dump, forged
from tests.examples import BRION
from tests.parties import MIRA, form_party
from tests.table import Table, answer, refusal

GM_COMMANDS = [
    ("party start", {}),
    ("party hire", {"name": "Bob"}),
    ("party award", {"gold": "10"}),
    ("party undo", {}),
    ("party rest", {"revive": True}),
    ("party end", {}),
    ("party leave", {"character": "Brion"}),
    ("party show", {"character": "Brion"}),
    ("party join", {"character": "Brion"}),
    ("gm save", {"attribute": "LK"}),
    ("gm harm", {"who": "Brion", "amount": 1}),
    ("gm heal", {"who": "party", "amount": 1}),
    ("gm condition", {"who": "Brion", "effect": "blinded"}),
    ("use", {"item": "healing potion", "character": "Mira"}),
    ("cast", {"spell": "Poor Baby", "character": "Mira", "target": "Brion"}),
    ("save", {"attribute": "LK", "character": "Brion"}),
    ("character show", {"name": "Brion"}),
    ("character edit", {"name": "Brion", "changes": "ST 3"}),
    ("character raise", {"name": "Brion", "attribute": "ST"}),
    ("character rest", {"name": "Brion"}),
    ("character history", {"name": "Brion"}),
    ("character undo", {"name": "Brion"}),
    ("battle start", {"fight": "party vs orc MR 16"}),
    ("battle start", {"fight": "Brion vs orc MR 16"}),
]
# Party 1, its step 1 and its call 1, and Brion's sheet, which is 1.
GM_BUTTONS = [
    "party-undo:0:0:1.1",
    "party-revive:0:0:1",
    "party-bring:0:0:1.1",
    "called-roll:0:0:1",
    "called-rest:0:0:1",
    "sheet:0:0:1",
    "edit-sheet:0:0:1",
    "sheet-history:0:0:1",
    "raises:0:0:1",
    "raise:0:0:1.220.ST",
    "level-up:0:0:1",
    "take-back:0:0:1.4",
]


async def busy_party(table):
    await form_party(table, BRION, MIRA, BRION.replace("Brion", "Olaf"))
    await table.slash(table.gm, "party award", ap="3000")
    await table.slash(table.gm, "gm save", attribute="LK", who="Brion")


@pytest.mark.parametrize("who", ["a member", "a stranger", "the GM role"])
async def test_only_the_partys_gm_has_its_rights(table, who):
    await busy_party(table)
    user = {"a member": table.players[2], "a stranger": table.players[3], "the GM role": table.players[4]}[who]
    if who == "the GM role":
        await table.slash(table.manager, "settings", gm_role=table.guild.default_role)
    before = await dump(table)
    for command, options in GM_COMMANDS:
        assert "CA 18" not in refusal(await table.slash(user, command, **options)), command
    for button in GM_BUTTONS:
        assert "Brion ·" not in refusal(await forged(table, user, f"f1:{button}")), button
    assert await dump(table) == before


async def test_the_gm_may_change_a_members_sheet_but_not_take_it(table):
    await busy_party(table)
    before = await dump(table)
    for command in ("character delete", "character use"):
        assert "no such character" in refusal(await table.slash(table.gm, command, name="Brion"))
    assert "is taken" in refusal(await table.slash(table.gm, "character edit", name="Brion", rename="Mira"))
    assert await dump(table) == before


async def test_a_party_is_not_reached_from_another_server(table):
    await busy_party(table)
    other = Table(table.env, table.database_url, table.dice)
    same_gm = other.guild.add_member(table.gm.user)
    before = await dump(table)
    verbs = ["party-join", "party-show", "party-sheets", "party-newcomer", "spend"]
    for button in [*GM_BUTTONS, *(f"{verb}:0:0:1" for verb in verbs), "party-roll-up:0:0:1.warrior"]:
        assert "CA 18" not in refusal(await forged(other, same_gm, f"f1:{button}")), button
    assert await dump(table) == before


async def test_a_manager_ends_a_party_and_its_buttons_do_nothing_more(table):
    invitation = await form_party(table)
    await table.slash(table.manager, "party end")
    await table.slash(table.gm, "party start")
    assert "is put away" in refusal(await table.tap(table.players[0], "Join", invitation))
    assert "no such character" in refusal(await table.slash(table.gm, "character show", name="Brion"))


async def test_forgetting_covers_parties(table):
    empty = await dump(table)
    await busy_party(table)
    await table.slash(table.players[0], "forget me", confirm=True)
    stored = await dump(table)
    assert str(table.players[0].id) not in str(stored)
    assert "Brion" not in str(stored)
    assert len(stored["party_members"]) == 2
    await table.slash(table.gm, "forget me", confirm=True)
    stored = await dump(table)
    assert str(table.gm.id) not in str(stored)
    assert len(stored["party_members"]) == 2
    await table.slash(table.players[1], "party gm", user=table.players[1])
    await table.slash(table.players[1], "gm save", attribute="LK")
    await table.slash(table.manager, "forget server", confirm=True)
    assert await dump(table) == empty


@pytest.mark.parametrize("name", HOSTILE, ids=lambda name: ascii(name[:12]))
async def test_a_name_stays_plain_text(table, name):
    gm = table.gm
    await table.slash(gm, "party start", name=name)
    await table.slash(gm, "party hire", name=name)
    await table.slash(gm, "character roll", name=name[:-1] + "2")
    await table.slash(gm, "party award", ap="900", item=name)
    await table.slash(gm, "character raise", name=name, attribute="ST")
    await table.tap(gm, "Roll", answer(await table.slash(gm, "gm save", attribute="LK", level=9, damage="1")))
    await table.slash(gm, "gm condition", who="party", effect=name)
    for command in ("party show", "party rest", "party undo"):
        await table.slash(gm, command)
    await table.slash(gm, "roll", dice="d6", label=name)
    await table.slash(gm, "party leave", character=name)
    await table.slash(gm, "party end")
    messages = table.channel.history()
    shown = [part for message in messages for embed in message.embeds for part in (embed.title, embed.description)]
    for marked in filter(None, [*shown, *(message.content for message in messages)]):
        check_plain(marked)
    assert "is put away" in table.story
    assert not table.pings
