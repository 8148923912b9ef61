"""Drafts through Discord: nothing is done before the tap, and it is done once after it."""

import json

import pytest

from bot.battle.scenarios import write_fight
from bot.campaign.library import save_encounter
from bot.runner import Actor
from tests.table import answer, controls, labels, refusal, said, text

ROOM = "In this room are 1d6 goblins, MR 15 each. They wait behind the door."
SHEET = "ST 12\nDEX 13\nLK 14\nCON 15\nSPD 9\nShe longs for a broadsword, mail, and 500 gp."


def draft(result, label):
    message = answer(result)
    assert message.ephemeral and labels(message) == [label, "Fix it"], text(message)
    return message


async def monsters(table):
    return [(f.name, f.life) for f in (await table.state()).fighters if f.monster and not f.gone]


async def test_a_draft_outlasts_a_restart_and_rolls_its_count_when_it_starts(table):
    table.dice.load(2)
    shown = draft(await table.slash(table.gm, "battle start", fight=f"party vs {ROOM}"), "Start")
    assert "party vs\n1d6 goblins MR 15\n" in text(shown) and "They wait behind the door." in text(shown)
    assert not table.posts
    await table.restart()
    await table.tap(table.gm, "Start", shown)
    assert await monsters(table) == [("Goblin 1", 15), ("Goblin 2", 15)]
    assert (await table.fighter("Goblin 1")).notes == (f"“{ROOM}”",)
    assert "behind the door" not in table.story


async def test_a_draft_of_the_first_side_starts_at_one_tap_and_keeps_its_own_note(table):
    shown = await table.slash(table.gm, "battle start", fight="Forty dwarves hold the gate vs 120 goblins")
    await table.tap(table.gm, "Start", draft(shown, "Start"))
    dwarves, goblins = (await table.state()).troops
    assert (dwarves.notes, goblins.notes) == (("“Forty dwarves hold the gate”",), ())


async def test_a_draft_knows_the_library_and_takes_its_system_from_it(table):
    await table.slash(table.gm, "library add", entry="cave troll MR 60")
    shown = await table.slash(table.gm, "battle start", fight="party vs Two cave trolls sleep here.")
    await table.tap(table.gm, "Start", draft(shown, "Start"))
    assert await monsters(table) == [("Cave troll 1", 60), ("Cave troll 2", 60)]


async def test_a_stored_encounter_that_is_no_notation_starts_and_its_owner_is_shown_the_draft(table):
    stored = write_fight("party vs 1d6 goblins MR 15 in a foul mood")
    gm = Actor(table.guild.id, table.channel.id, table.gm.id, 0)
    await table.env.bot.runner.write(gm, save_encounter, "Den", stored, "", "")
    table.dice.load(2)
    result = await table.slash(table.gm, "encounter start", name="Den")
    assert await monsters(table) == [("Goblin 1", 15), ("Goblin 2", 15)]
    assert "I read this as: party vs 1d6 goblins MR 15" in said(result)
    assert "foul mood" not in table.story


async def test_fix_it_opens_the_short_lines_and_keeps_the_note(table):
    shown = draft(await table.slash(table.gm, "battle start", fight=f"party vs {ROOM}", hidden=True), "Start")
    form = await table.tap(table.gm, "Fix it", shown)
    assert "1d6 goblins MR 15" in json.dumps(form.modal) and "door" not in json.dumps(form.modal)
    await table.gm.submit_modal(form, {"fight": "party vs ogre MR 70"})
    assert (await table.fighter("Ogre")).notes == (f"“{ROOM}”",) and (await table.record()).setup.hidden


@pytest.mark.parametrize("racing", [False, True])
async def test_a_double_tap_acts_once(table, racing, monkeypatch):
    await table.start("party vs ogre MR 50")
    shown = draft(await table.slash(table.gm, "battle add", who="A wolf (MR 20) slinks in. It is thin."), "Add")
    add = controls(shown)[0]["custom_id"]
    await table.click(table.gm, shown, add)
    if racing:  # the second tap left the phone while the buttons were still on
        monkeypatch.setattr("cogs.kit.pasting.is_open", lambda _: True)
    second = await table.click(table.gm, shown, add)
    assert racing or "used already" in refusal(second)
    assert await monsters(table) == [("Ogre", 50), ("Wolf", 20)]


async def test_a_draft_that_cannot_start_yet_keeps_its_buttons(table):
    await table.start("12 orcs vs 6 kobolds")
    shown = draft(await table.slash(table.gm, "battle start", fight="9 gnolls vs Six orcs are here."), "Start")
    assert "running" in refusal(await table.tap(table.gm, "Start", shown))
    await table.slash(table.gm, "battle end")
    await table.tap(table.gm, "Start", shown)
    assert [side.standing for side in (await table.state()).fronts[0].sides] == [9, 6]


async def test_the_party_is_seated_beside_a_draft(table):
    await table.slash(table.gm, "character create", line="Al, ST 9 DEX 9 LK 9 SPD 9 CON 9")
    fight = "Al vs A troll blocks the way. It has MR 40."
    await table.tap(table.gm, "Start", draft(await table.slash(table.gm, "battle start", fight=fight), "Start"))
    assert {fighter.name for fighter in (await table.state()).fighters} == {"Al", "Troll"}


async def test_a_sheet_is_saved_only_at_the_tap(table):
    player = table.players[0]
    form = await table.slash(player, "character create")
    shown = draft(await player.submit_modal(form, {"name": "Ida", "sheet": SHEET}), "Save")
    assert "None yet" in said(await table.slash(player, "character list"))
    await table.tap(player, "Save", shown)
    saved = await table.saved(player)
    sheet = saved.sheet
    assert (sheet.name, sheet.con, sheet.body_armor, saved.gold, len(sheet.notes)) == ("Ida", 15, 0, 0, 1)


async def test_a_pasted_sheet_joins_the_battle_at_the_tap(table):
    player = table.players[0]
    await table.start("party vs ogre MR 50")
    form = await table.tap(player, "Type or paste a sheet", answer(await table.tap(player, "Join")))
    await table.tap(player, "Save", draft(await player.submit_modal(form, {"name": "Ida", "sheet": SHEET}), "Save"))
    assert (await table.fighter("Ida")).life == 15


async def test_the_library_and_encounters_store_nothing_before_the_tap(table):
    entry = draft(await table.slash(table.gm, "library add", entry="The gloop is slow. It has 3 hit dice."), "Add")
    fight = draft(await table.slash(table.gm, "encounter save", name="Room", fight=f"party vs {ROOM}"), "Save")
    assert "gloop" not in said(await table.slash(table.gm, "library list"))
    assert "Room" not in said(await table.slash(table.gm, "encounter list"))
    await table.tap(table.gm, "Add", entry)
    await table.tap(table.gm, "Save", fight)
    assert "gloop HD 3" in said(await table.slash(table.gm, "library list"))
    table.dice.load(1)
    await table.slash(table.gm, "encounter start", name="Room")
    assert await monsters(table) == [("Goblin", 15)]


async def test_public_odds_wait_for_the_tap(table):
    result = await table.slash(table.gm, "battle odds", fight="3 orcs vs Two gnolls are here.", public=True)
    assert not table.posts
    await table.tap(table.gm, "Start", draft(result, "Start"))
    assert "Gnolls" in table.story


async def test_a_file_goes_ahead_with_the_draft_as_a_warning(table):
    result = await table.start(scenario="sides: [{troops: 3 orcs}, {troops: Two gnolls are here.}]")
    assert "I read this as: 2 gnolls" in refusal(result)


async def test_the_longest_page_fits_one_message(table):
    page = "An ogre (MR 40) lives here. " + "It is fond of *long* `walks`. " * 130
    shown = draft(await table.slash(table.gm, "battle start", fight=f"party vs {page}"), "Start")
    await table.tap(table.gm, "Start", shown)
    assert await monsters(table) == [("Ogre", 40)]


async def test_fixing_a_started_battle_keeps_its_rolled_count_and_reports_no_end(table):
    table.dice.load(3, 6)
    result = await table.start("party vs 1d6 goblins MR 15, hates bells")
    form = await table.tap(table.gm, "Fix it", answer(result))
    await table.gm.submit_modal(form, {"fight": "party vs 1d6 goblins MR 20"})
    assert await monsters(table) == [("Goblin 1", 20), ("Goblin 2", 20), ("Goblin 3", 20)]
    assert not any(word in table.story for word in ("ends", "ended", "Next fight"))


async def test_fixing_an_arrival_keeps_its_rolled_count(table):
    await table.start("party vs ogre MR 50")
    table.dice.load(2, 6)
    result = await table.slash(table.gm, "battle add", who="1d6 wolves MR 9, hates bells")
    await table.gm.submit_modal(await table.tap(table.gm, "Fix it", answer(result)), {"who": "1d6 wolves MR 8"})
    assert await monsters(table) == [("Ogre", 50), ("Wolf 1", 8), ("Wolf 2", 8)]


async def test_a_band_is_never_recruited_by_a_guess_and_stays_beside_a_draft(table):
    await table.slash(table.gm, "party start")
    guess = await table.slash(table.gm, "party band", name="Red Fang", troops="Six orcs are here, 2 prisoners")
    assert "None yet" in said(await table.slash(table.gm, "party band"))
    await table.tap(table.gm, "Add", draft(guess, "Add"))
    assert "6 orcs (1 HD), 2 non-combatants" in said(await table.slash(table.gm, "party band"))
    await table.start("9 gnolls vs 4 kobolds")
    result = await table.slash(table.gm, "battle add", who="Red Fang and two ogres are cross", side="Kobolds")
    await table.tap(table.gm, "Add", draft(result, "Add"))
    assert (await table.state()).fronts[0].sides[1].standing == 12


async def test_a_hostile_bands_draft_stays_hostile_and_secret(table):
    await table.slash(table.gm, "party start")
    guess = await table.slash(table.gm, "party band", name="Red Fang", troops="Six orcs are here.", hostile=True)
    await table.tap(table.gm, "Add", draft(guess, "Add"))
    assert "Red Fang · hostile" in said(await table.slash(table.gm, "party band"))
    assert "Red Fang" not in table.story
