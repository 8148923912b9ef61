"""A saved character has one truth, in and out of battles."""

import pytest

from tests.examples import BRION
from tests.table import answer, refusal, said, text


@pytest.fixture
async def player(table):
    """Brion's, who is in a battle and has 10 wounds from it."""
    await table.start("party vs ogre MR 30")
    await table.join(table.players[0], BRION)
    await table.slash(table.gm, "gm harm", who="Brion", amount=10)
    return table.players[0]


async def wounds(table, player):
    return (await table.saved(player)).sheet.wounds


@pytest.mark.parametrize(
    ("command", "options"),
    [("rest", {}), ("delete", {"name": "Brion"}), ("edit", {"changes": "CON 1/14"})],
)
async def test_what_cannot_reach_the_fight_is_refused(table, player, command, options):
    before = await table.saved(player)
    assert "is in battle 1" in refusal(await table.slash(player, f"character {command}", **options))
    assert await table.saved(player) == before


async def test_an_edit_reaches_the_sheet_and_the_fight_and_outlasts_an_undo(table, player):
    shown = said(await table.slash(player, "character edit", changes="great sword 6D, CON 20"))
    assert "melee: war hammer 5D+1 → great sword 6D" in shown and "reached battle 1" in shown
    assert "Brion's sheet changes:" in table.story and "10/20" in text(table.card)
    assert "CON: 20 → 10/20" in said(await table.slash(player, "character show"))
    await table.slash(table.gm, "battle undo")
    brion = await table.fighter("Brion")
    assert (brion.life, brion.max_life, brion.weapon.dice) == (20, 20, 6), "the harm is undone, and not the edit"


async def test_an_edit_reaches_a_d6_hero(table):
    player = table.players[0]
    await table.start("8 elves vs 8 orcs")
    await table.slash(player, "character create", line="Ada, level 3 cleric, 14 hp")
    await table.tap(player, "Lead Elves")
    await table.slash(table.gm, "gm harm", who="Ada", amount=4)
    await table.slash(player, "character edit", changes="level 4, hp 20")
    assert "Ada leads · cleric 4 · 16/20 hp" in text(table.card)
    await table.slash(table.gm, "battle end")
    assert (await table.saved(player)).hero.hp == 16


async def test_an_end_is_undone_only_after_the_later_steps_that_changed_its_sheets(table, player):
    first = table.channel
    await table.slash(table.gm, "battle end")
    await table.slash(player, "character rest")
    table.channel = table.new_channel("second")
    await table.start("party vs ogre MR 30")
    await table.tap(player, "Join")
    await table.slash(table.gm, "gm harm", who="Brion", amount=6)
    await table.slash(table.gm, "battle end")
    table.channel = first
    refused = await table.slash(table.gm, "battle undo")
    assert "In the way: the end of battle 2" in refusal(refused)
    await table.tap(table.gm, "Take it back", answer(await table.tap(table.gm, "Take that back", answer(refused))))
    refused = await table.slash(table.gm, "battle undo")
    assert "In the way: rest, by p1. They can" in refusal(refused) and "Take that back" not in said(refused)
    assert "is in battle 2" in refusal(await table.slash(player, "character undo"))
    assert await wounds(table, player) == 0


async def test_every_change_is_recorded_and_the_last_can_be_taken_back(table, player):
    await table.slash(table.gm, "battle end")
    await table.slash(player, "character rest")
    history = answer(await table.slash(player, "character history"))
    assert "battle 1 · gm ·" in text(history) and "CON: 14 → 4/14" in text(history)
    await table.tap(player, "Take back: rest", history)
    assert await wounds(table, player) == 10
    assert "its GM takes back with /battle undo" in refusal(await table.slash(player, "character undo"))
    await table.slash(table.gm, "battle undo")
    assert await wounds(table, player) == 0
    assert "no change to Brion" in refusal(await table.slash(player, "character undo"))


async def test_rest_does_not_revive(table, player):
    await table.slash(table.gm, "gm harm", who="Brion", amount=10)
    await table.slash(table.gm, "battle end")
    assert "does not revive" in refusal(await table.slash(player, "character rest"))
    assert await wounds(table, player) == 20


async def test_raising_a_maximum_in_a_battle_heals_nothing(table, player):
    await table.slash(table.gm, "battle edit", who="Brion", stat="full", value="30")
    await table.slash(table.gm, "battle end")
    assert await wounds(table, player) == 10


@pytest.mark.parametrize(("level", "ap"), [(20, 100), (21, 0), (999, 0)])
@pytest.mark.parametrize("in_battle", [False, True])
async def test_a_players_own_roll_earns_ap_only_up_to_level_20(table, player, level, ap, in_battle):
    if not in_battle:
        await table.slash(table.gm, "battle end")
    table.dice.load(2, 3)
    await table.slash(player, "save", attribute="luck", level=level)
    if in_battle:
        await table.slash(table.gm, "battle end")
    assert (await table.saved(player)).sheet.ap == ap
