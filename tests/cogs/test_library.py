"""A GM's own monsters, gear, spells and items, through Discord."""

import pytest

from tests.table import answer, refusal, said

HIT = 6, 5
WIZARD = "Wiz, level 3 wizard, ST 12 DEX 12 LK 12 SPD 12 CON 30 INT 30 WIZ 40, dagger"
ENTRIES = (
    "snark HD 3",
    "cave troll MR 60, club 4D, armor 6",
    "zweihander 6D+2",
    "dragon scale 14 hits",
    "Zap (cost 2, damage 1D)",
    "salve (heal 1D)",
)


async def listed(table, user):
    return said(await table.slash(user, "library list"))


@pytest.fixture
async def stocked(table):
    result = await table.slash(table.gm, "library add", file=("mine.txt", "\n".join(ENTRIES).encode()))
    assert "Saved 6 entries" in said(result)


async def test_a_monster_needs_only_its_name_and_the_battle_keeps_its_copy(table, stocked):
    await table.start("party vs 2 cave trolls")
    await table.slash(table.gm, "library remove", entry="cave troll")
    assert "cave troll" not in await listed(table, table.gm)
    await table.restart()
    troll = await table.fighter("Cave troll 2")
    assert (troll.life, troll.weapon.dice) == (60, 4)


async def test_a_d6_monster_can_start_a_battle_or_arrive_in_one(table, stocked):
    await table.start("2 snarks vs 6 kobolds")
    await table.slash(table.gm, "battle add", who="3 snarks", side="kobolds")
    assert "3 snarks" in table.story.casefold()
    assert (await table.record()).last_step


async def test_an_entry_is_preferred_to_what_is_built_in(table):
    await table.slash(table.gm, "library add", entry="dagger 5D+1")
    await table.slash(table.gm, "character create", line=WIZARD)
    assert (await table.saved(table.gm)).sheet.weapon.dice == 5


async def test_a_players_spell_and_item_mean_what_the_gms_library_says(table, stocked):
    player, other, idle = table.players[:3]
    await table.start("party vs ogre MR 50")
    await table.join(player, f"{WIZARD}, spells: Zap")
    await table.join(other, WIZARD.replace("Wiz,", "Tam,") + ", items: 2 salves")
    await table.join(idle, WIZARD.replace("Wiz,", "Idle,"))  # keeps the turn open
    await table.slash(table.gm, "library remove", entry="Zap")
    table.dice.load(*HIT, 4)
    await table.slash(player, "cast", spell="Zap", target="Ogre")
    assert (await table.fighter("Ogre")).life == 46
    await table.slash(table.gm, "gm harm", who="Tam", amount=5)
    table.dice.load(3)
    await table.slash(other, "use", item="salve")
    assert (await table.fighter("Tam")).life == 28


async def test_the_gm_casts_a_library_spell_that_is_on_no_sheet(table, stocked):
    await table.start("party vs ogre MR 50")
    await table.join(table.players[0], WIZARD)
    table.dice.load(*HIT, 4)
    await table.slash(table.gm, "cast", spell="Zap", target="Ogre", character="Wiz")
    assert (await table.fighter("Ogre")).life == 46


async def test_an_export_gives_another_user_the_same_library(table, stocked):
    player = table.players[0]
    assert "empty" in await listed(table, player)
    exported = await table.file(await table.slash(table.gm, "library export"))
    await table.slash(player, "library add", file=("library.yaml", exported.encode()))
    assert await listed(table, player) == await listed(table, table.gm)


async def test_an_entry_that_is_replaced_is_shown(table, stocked):
    shown = said(await table.slash(table.gm, "library add", entry="snark HD 5"))
    assert "snark HD 5" in shown and "In place of\nsnark HD 3" in shown


async def test_one_bad_line_saves_nothing_and_the_form_keeps_the_text(table):
    form = await table.slash(table.gm, "library add")
    result = await table.gm.submit_modal(form, {"entries": "snark HD 3\n\nboojum"})
    assert "line 3" in refusal(result).casefold()
    assert "empty" in await listed(table, table.gm)
    form = await table.tap(table.gm, "Fix it", answer(result))
    await table.gm.submit_modal(form, {"entries": "snark HD 3\nboojum HD 4"})
    assert "boojum HD 4" in await listed(table, table.gm)


async def test_forgetting_a_user_deletes_their_library_alone(table, stocked):
    await table.slash(table.players[0], "library add", entry="boojum HD 4")
    await table.slash(table.gm, "forget me", confirm=True)
    assert "empty" in await listed(table, table.gm)
    assert "boojum" in await listed(table, table.players[0])


async def test_forgetting_the_server_deletes_every_library(table, stocked):
    await table.slash(table.manager, "forget server", confirm=True)
    assert "empty" in await listed(table, table.gm)


async def test_a_file_of_a_fight_takes_its_spells_from_the_library(table, stocked):
    await table.start(scenario=f'sides: [{{fighters: ["{WIZARD}, spells: Zap"]}}, {{fighters: [cave troll]}}]')
    assert (await table.fighter("Wiz")).powers.spells[0].cost == 2


async def test_an_item_used_after_an_export_comes_off_the_saved_sheet(table, stocked):
    player = table.players[0]
    await table.start("party vs ogre MR 2")
    await table.join(player, f"{WIZARD}, items: 2 salves")
    await table.slash(table.gm, "gm condition", who="Wiz", effect="blinded", turns=3)
    exported = await table.file(await table.slash(player, "battle export"))
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "library remove", entry="salve")
    await table.start(scenario=exported)
    await table.slash(player, "battle join", character="Wiz")
    assert [one.name for one in (await table.fighter("Wiz")).conditions] == ["blinded"]
    await table.slash(table.gm, "gm harm", who="Wiz", amount=1)
    await table.slash(player, "use", item="salve")
    await table.slash(table.gm, "battle end")
    saved = await table.saved(player)
    assert [(item.count, item.text) for item in saved.items] == [(1, "")] and not saved.sheet.conditions
