"""A campaign at its limits, with the longest names. The `table` fixture checks every post and form that it leads to."""

import re
from collections import deque

import pytest

from bot.campaign.membership import MOST_MEMBERS
from rules import limits
from rules.campaign.bands import MOST_BANDS
from rules.notation.options import LONGEST_ADDRESS
from tests.heavy import word
from tests.table import answer, controls, said

# These would take away what is still to be looked at, or take long.
LEFT_ALONE = re.compile(
    "end|finish|undo|dismiss|dead|delete|leave|remove|odds|fit|flee|surrender|next$|melee|hold|strike|shoot"
)
STATS = "level 2 wizard, ST 22 DEX 16 LK 16 SPD 16 CON 200 INT 20 WIZ 20, dagger"


def name(kind, number):
    """Discord counts an emoji as two, and markup is escaped."""
    return f"{kind}{word(number)} {'_🐉' * 20} {'x' * 100}"[: limits.NAME]


def character(number):
    items = ", ".join(f"{name('p', item)} (heal 2D)" for item in range(27 if number == 0 else 1))
    return f"{name('Mage', number)}, {STATS}, spells: Poor Baby, TTYF; items: {items}\nd6: level 3 paladin, hp 20"


async def succeeds(table, user, command, /, **options):
    result = await table.slash(user, command, **options)
    assert answer(result).embeds or not answer(result).ephemeral or said(result) == "Done.", said(result)
    return result


async def lay_out_a_campaign(table):
    gm, player = table.gm, table.players[0]
    await succeeds(table, gm, "party start", name=name("Rats", 0))
    await succeeds(table, player, "character create", line=character(0))
    await succeeds(table, player, "party join")
    portrait = f"https://example.com/{'a' * LONGEST_ADDRESS}"[:LONGEST_ADDRESS]
    await succeeds(table, player, "character edit", portrait=portrait)
    for number in range(1, MOST_MEMBERS):
        hireling, _, sheet = character(number).partition(", ")
        await succeeds(table, gm, "party hire", name=hireling, sheet=sheet)
    for number in range(MOST_BANDS):
        troops = ", ".join(f"9 {name('orc', kind)} HD 2" for kind in range(30 if number == 0 else 1))
        await succeeds(table, gm, "party band", name=name("Band", number), troops=troops)
    await succeeds(table, gm, "party award", who="purse", item=", ".join(name("gem", item) for item in range(30)))
    await succeeds(table, gm, "party award", ap="90000", xp="90000", gold="900000")


async def tap_everything(table, user, messages, tapped):
    """Each kind of button once, and each menu's first and last choice, on these and on all that they open."""
    waiting = deque((message, control) for message in messages for control in controls(message))
    while waiting:
        message, control = waiting.popleft()
        verb = control["custom_id"].split(":")[1]
        options = control.get("options", [{"value": ""}])
        for value in dict.fromkeys((options[0]["value"], options[-1]["value"])):
            kind = user.id, verb, re.sub(r"\b[0-9a-f]*[0-9][0-9a-f]*", "", f"{control['custom_id']}.{value}")
            is_there = message.id in table.env.backend.messages[table.channel.id]
            if is_there and kind not in tapped and not LEFT_ALONE.search(verb):
                tapped.add(kind)
                result = await table.click(user, message, control["custom_id"], *filter(None, [value]))
                assert result.acknowledged
                if opened := answer(result):
                    waiting += [(opened, one) for one in controls(opened)]


@pytest.mark.parametrize(
    "fight",
    [
        {},
        {"fight": f"party vs {', '.join(f'{name(chr(105), n)} MR 200' for n in range(27))}"},
        {"fight": f"party vs {', '.join(f'{name(chr(105), n)} MR 200' for n in range(27))}", "combat": "standard"},
        {"fight": f"{name('Band', 0)} vs {', '.join(f'9 {name(chr(105), n)} HD 2' for n in range(27))}"},
    ],
    ids=["between fights", "saving rolls", "standard", "d6"],
)
async def test_every_post_and_form_fits(table, fight):
    await lay_out_a_campaign(table)
    tapped = set()
    asked = [
        "fracas",
        "party show",
        "party band",
        "party give",
        "party set",
        "character show",
        "character history",
        "waiting",
    ]
    if fight:
        await table.start(**fight)
        asked = ["fracas", "battle status"]
    for user in (table.players[0], table.gm):
        for command in asked:
            result = await table.slash(user, command)
            await tap_everything(table, user, [answer(result), *([table.card] if fight else [])], tapped)
    if fight:
        await table.slash(table.gm, "battle round", anyway=True)
        await table.slash(table.gm, "battle end")
    else:
        await table.slash(table.gm, "gm save", attribute="LK", level=9, damage="900")
        await table.tap(table.gm, "GM: roll the rest", table.posts[-1])
        await table.slash(table.gm, "party rest")
    await tap_everything(table, table.gm, [table.posts[-1]], tapped)
    assert len(tapped) > 20
