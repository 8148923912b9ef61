"""Pasted text through Discord: what is read back, fixing it, and the question for a missing figure."""

import json
from dataclasses import replace

import pytest

from rules.tnt.sheet import Spell
from tests.examples import BRION
from tests.table import answer, labels, refusal, said, text

NOTED = "party vs ogre MR 50, hates bells"


def asking(result, label):
    """The private message that has this button."""
    [message] = [m for m in (result.response, *result.followups) if m and label in labels(m)]
    assert message.ephemeral
    return message


async def send_form(table, result, label, **fields):
    form = await table.tap(table.gm, label, asking(result, label))
    return await table.gm.submit_modal(form, fields)


async def monsters(table):
    return [(f.name, f.life) for f in (await table.state()).fighters if f.monster and not f.gone]


async def test_a_plain_fight_is_not_read_back(table):
    result = await table.start("party vs ogre MR 50")
    assert not any(message.ephemeral for message in result.followups)


async def test_a_note_is_read_back_and_fixing_it_replaces_the_battle_even_after_a_restart(table):
    result = await table.start(NOTED)
    assert "What I read" in refusal(result) and "hates bells" in refusal(result)
    await table.restart()
    form = await table.tap(table.gm, "Fix it", answer(result))
    assert NOTED in json.dumps(form.modal)
    await table.gm.submit_modal(form, {"fight": "party vs ogre MR 70"})
    assert await monsters(table) == [("Ogre", 70)]


async def test_a_fix_that_is_refused_leaves_the_battle(table):
    result = await table.start(NOTED)
    assert "Fix it" in refusal(await send_form(table, result, "Fix it", fight="party vs ogre MR 0"))
    assert not (await table.state()).over and await monsters(table) == [("Ogre", 50)]


@pytest.mark.parametrize("field", ["fight", "who"])
async def test_a_fix_for_a_battle_that_was_deleted_is_refused(table, field):
    result = await table.start(NOTED)
    if field == "who":
        result = await table.slash(table.gm, "battle add", who="wolf MR 20, hates bells")
    form = await table.tap(table.gm, "Fix it", answer(result))
    await table.slash(table.manager, "forget server", confirm=True)
    before = table.story
    assert "There is no battle" in refusal(await table.fill(table.gm, form, **{field: "party vs ogre MR 70"}))
    assert table.story == before


async def test_a_battle_that_has_moved_on_is_not_replaced(table):
    result = await table.start(NOTED)
    await table.join(table.players[0], BRION)
    assert "not replaced" in refusal(await send_form(table, result, "Fix it", fight="party vs ogre MR 70"))
    assert await monsters(table) == [("Ogre", 50)]


async def test_fixing_an_arrival_takes_its_place(table):
    await table.start("party vs ogre MR 50")
    result = await table.slash(table.gm, "battle add", who="wolf MR 20, hates bells")
    await send_form(table, result, "Fix it", who="wolf MR 25")
    assert await monsters(table) == [("Ogre", 50), ("Wolf", 25)]


async def test_dice_for_a_count_are_rolled_once_shown_and_stored(table):
    table.dice.load(1, 2)
    await table.start("party vs 2d6 goblins MR 15")
    assert "2d6" in table.story.casefold()
    await table.restart()
    assert len(await monsters(table)) == 3
    assert "2d6" in (await table.file(await table.slash(table.gm, "battle log"))).casefold()


async def test_a_hidden_battle_shows_a_rolled_mr_to_the_gm_alone(table):
    table.dice.load(6, 5, 6)
    result = await table.start("party vs ogre MR 3d6", hidden=True)
    assert await monsters(table) == [("Ogre", 17)]
    assert "3d6" in refusal(result).casefold()
    log = await table.file(await table.slash(table.players[0], "battle log"))
    assert "3d6" not in (table.story + log).casefold()


async def test_a_sheet_shows_its_kindred_gold_items_and_notes(table):
    player = table.players[0]
    await table.slash(
        player, "character create", line=f"{BRION}, kindred: dwarf, gold 35, items: rope, note: owes Fenn"
    )
    shown = said(await table.slash(player, "character show")).casefold()
    assert all(part in shown for part in ("dwarf", "35 gold", "rope", "owes fenn"))


@pytest.mark.parametrize("fight", [NOTED, "4 snarks HD 3, hates bells vs 6 kobolds"])
async def test_status_shows_notes_to_the_gm_alone_in_an_open_battle(table, fight):
    await table.start(fight)
    for user in (table.gm, table.players[0]):
        result = await table.slash(user, "battle status")
        private = text(*(m for m in (result.response, *result.followups) if m and m.ephemeral))
        assert ("hates bells" in private) == (user is table.gm)
    assert "hates bells" not in table.story


async def edited(table, changes):
    player = table.players[0]
    line = "Al, rogue, ST 12 DEX 13 LK 14 SPD 15 CON 10/30, spear, leather, wear 3, spells: Zap (cost 2)"
    await table.slash(player, "character create", line=line)
    before = (await table.saved(player)).sheet
    await table.slash(player, "character edit", changes=changes)
    return before, (await table.saved(player)).sheet


async def test_editing_in_a_spell_keeps_the_others(table):
    before, after = await edited(table, "spells: Whammy")
    assert after == replace(before, spells=(*before.spells, Spell("Whammy")))


async def test_editing_con_does_not_heal(table):
    before, after = await edited(table, "CON 31")
    assert after == replace(before, con=31) and after.wounds == 20


async def test_new_armour_does_not_take_on_the_wear_of_the_old(table):
    before, after = await edited(table, "mail")
    assert before.wear == 3 and after.body_armor > before.body_armor
    assert after == replace(before, body_armor=after.body_armor, wear=0)


async def test_a_saved_encounter_rolls_its_count_at_each_start(table):
    await table.slash(table.gm, "encounter save", name="Warren", fight="party vs 1d6 goblins MR 15")
    for count in (2, 5):
        table.dice.load(count)
        await table.slash(table.gm, "encounter start", name="Warren")
        assert len(await monsters(table)) == count
        await table.slash(table.gm, "battle end")


async def test_a_note_that_acts_is_read_back_with_the_figures(table):
    result = await table.slash(table.gm, "battle start", fight="party vs troll MR 60, regenerates 3, hates bells")
    assert "7D · regenerates 3" in said(result) and "Kept only as notes\nTroll: hates bells" in said(result)
