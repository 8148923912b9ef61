"""Standard combat, surprise and surrender, through Discord."""

import re

import pytest

from tests.examples import BRION
from tests.parties import form_party
from tests.table import HOUR, labels, refusal, said, text

ASH = "Ash, level 1 rogue, ST 19 DEX 10 LK 10 SPD 10 CON 12, broadsword, sling"
WREN = "Wren, level 1 wizard, ST 12 DEX 10 LK 10 SPD 10 CON 14 INT 15 WIZ 12, dagger"
TROLL = f"Delvers: {ASH}\n{WREN} vs troll MR 40"
OGRE_FILE = f"sides: [{{fighters: ['{BRION}']}}, {{fighters: [ogre MR 90]}}]"


async def seat(table, fight=TROLL, names=("Ash", "Wren"), **options):
    await table.start(fight, combat="standard", **options)
    for player, name in zip(table.players, names, strict=False):
        await table.slash(player, "battle join", character=name)
    return table.players[: len(names)]


async def is_standard(table):
    return (await table.state()).house.standard_combat


async def test_a_turn_shows_every_die_both_totals_and_who_took_what(table):
    ash, wren = await seat(table)
    table.dice.load(2, 3, 4, 3, 4, *[4] * 5)
    assert "Ash rolls 20\n🎲 2+3+4 +11 = 20" in said(await table.tap(ash, "Fight"))
    assert "Fight" in labels(table.posts[-1])
    await table.slash(wren, "cast", spell="ttyf", target="Troll")
    for line in (
        "Turn 1 · Troll wins by 5",
        "⚔️ Delvers 35\nAsh: 2+3+4 +11 = 20\nWren's Take That You Fiend 15\n⚔️ Troll 40\nTroll: 4+4+4+4+4 +20 = 40",
        "5 hits on Delvers\nAsh takes 3 · CON 9/12\nWren takes 2 · CON 12/14",
    ):
        assert line in table.story
    assert "Fight" in labels(table.posts[-1])
    assert "Ash: 2+3+4 +4 broadsword +7 adds = 20" in said(await table.slash(table.gm, "battle details"))
    [turn] = (await table.log())["rounds"]
    assert (turn["totals"], turn["hits"]) == ([35, 40], [5, 0])


async def test_a_lone_players_tap_plays_the_whole_turn_and_a_double_tap_no_more(table):
    await table.start(TROLL, combat="standard")
    card = table.card
    await table.tap(table.gm, "Fight", card)
    assert (await table.state()).turn == 2 and "standing order" not in table.story
    assert table.story.count("Ash: ") == table.story.count("Wren: ") == 1
    await table.tap(table.gm, "Fight", card)
    assert (await table.state()).turn == 2


async def test_fight_opens_the_panel_of_one_who_cannot_and_it_offers_a_shot_to_one_who_can(table):
    ash, wren = await seat(table)
    await table.slash(wren, "rank", rank="rear")
    assert "In the rear you add no melee dice" in refusal(await table.tap(wren, "Fight"))
    table.dice.load(6, 6, 6, 5, 3, 3)
    await table.on_panel(ash, "Troll")
    assert (await table.fighter("Troll")).life == 40 - 13 and (await table.state()).turn == 1


async def test_a_plain_attack_fights_and_a_target_is_said_to_be_unused(table):
    ash, wren = await seat(table)
    assert "Ash rolls" in said(await table.slash(ash, "attack"))
    assert "target was not used" in refusal(await table.slash(wren, "attack", target="Troll"))
    assert (await table.state()).turn == 2


async def test_what_has_no_meaning_says_so_and_what_to_do(table):
    ash, _ = await seat(table)
    before = await table.state()
    for options in ({"attack": 2}, {"preset": "guard"}, {"preset": "most damage"}):
        assert "not split" in (words := refusal(await table.slash(ash, "adds", **options))) and "Tap Fight" in words
    assert "not split" in refusal(await table.slash(ash, "adds"))
    for command in ("gm pair", "gm aim"):
        assert "nobody is paired" in refusal(await table.slash(table.gm, command, who="Troll", foe="Ash"))
    assert await table.state() == before


async def test_at_the_deadline_the_absent_follow_their_standing_orders(table):
    _, wren = await seat(table, deadline="1h")
    await table.slash(wren, "adds", if_late="hold")
    await table.env.advance_time(HOUR + 60)
    assert "On standing orders: Ash" in table.story and "Wren holds" in table.story


async def test_real_dice_across_a_restart_and_an_undo(table):
    await seat(table)
    await table.slash(table.gm, "attack", character="Ash", damage_roll="5 5 5")
    await table.restart()
    rolled = await table.state()
    assert "Too few dice" in refusal(await table.slash(table.gm, "battle round", rolls="1 1"))
    await table.slash(table.gm, "battle round", rolls="1 2 1 1 1 1 1")
    assert "Delvers win by 4" in table.story and "Dice entered by hand" in table.story
    await table.slash(table.gm, "battle undo")
    assert await table.state() == rolled


async def test_a_hidden_battle_keeps_the_monsters_dice_and_total(table):
    [brion] = await seat(table, f"{BRION.replace('CON 14', 'CON 9999')} vs dragon MR 7342", ["Brion"], hidden=True)
    await table.tap(brion, "Fight")
    [turn] = (await table.log(table.gm))["rounds"]
    secrets = {7342, 3671, 735, turn["totals"][1], turn["hits"][0], turn["life"]["Dragon"]}
    seen = [table.story, said(await table.slash(brion, "battle details")), str(await table.log(brion))]
    seen.append(await table.file(await table.slash(brion, "battle log")))
    assert "Dragon wins" in table.story and "Brion takes" in table.story
    assert not secrets & set(map(int, re.findall(r"[0-9]+", " ".join(seen).replace(",", ""))))


@pytest.mark.parametrize(("foes", "dice"), [("100 rats MR 2", 100), ("dragon MR 4990", 500)])
async def test_a_post_shows_every_die_that_it_can_hold(table, foes, dice):
    await table.start(f"{BRION} vs {foes}", combat="standard")
    await table.tap(table.gm, "Fight")
    rolls = re.findall(r"^(?:Rat [0-9]+|Dragon): ([1-6+]+) ", table.story, re.MULTILINE)
    assert len("+".join(rolls).split("+")) == dice


async def test_a_crowds_rolls_fold_and_details_has_them_all(table):
    await table.start(f"{BRION} vs 300 rats MR 2", combat="standard")
    await table.tap(table.gm, "Fight")
    assert re.search(r"Rat 1–300: [0-9]+ on 300 dice \+300 = ", table.story)
    assert re.search(r"Brion: [1-6]\+", table.story)
    assert "Rat 300: " in await table.file(await table.slash(table.gm, "battle log"))


@pytest.mark.parametrize(("combat", "restarts"), [("standard", True), ("saving-rolls", False), (None, False)])
async def test_a_turn_that_begins_again_in_the_other_combat_says_so(table, combat, restarts):
    await table.start("party vs ogre MR 90")
    await table.join(table.players[0], BRION)
    await table.slash(table.players[0], "hold")
    exported = await table.file(await table.slash(table.gm, "battle export"))
    await table.slash(table.gm, "settings", combat="standard")
    table.channel = table.new_channel("again")
    started = await table.start(scenario=exported, **({"combat": combat} if combat else {}))
    assert (
        "turn 1 begins again, for Brion too" in text(*filter(None, [started.response, *started.followups]))
    ) == restarts
    assert bool((await table.state()).moves) != restarts


@pytest.mark.parametrize("combat", ["saving-rolls", "standard"])
async def test_a_surprised_side_does_nothing_in_turn_1_and_may_then_surrender(table, combat):
    scenario = f"sides: [{{fighters: ['{BRION}']}}, {{name: Ogres, surprised: true, fighters: [2 ogres MR 90]}}]"
    await table.start(scenario=scenario, combat=combat)
    assert "Surprised" in text(table.card)
    await table.slash(table.gm, "battle round")
    assert (await table.fighter("Brion")).life == 14 and "Surprised" not in text(table.card)
    earned = (await table.fighter("Brion")).ap
    await table.slash(table.gm, "battle flee", side="Ogres", how="surrender")
    assert "Victory: Party" in table.story and "Ogres · surrendered" in table.story
    assert (await table.fighter("Brion")).ap == earned + (180 if combat == "standard" else 0)


async def test_the_beaten_foes_ratings_reach_the_sheet(table):
    await table.start("party vs rat MR 7", combat="standard")
    await table.join(table.players[0], BRION)
    await table.slash(table.gm, "battle finish")
    assert (await table.saved(table.players[0])).sheet.ap == 7 and "includes 7 AP for" in table.story
    await table.slash(table.gm, "battle next", enemy="wolf MR 20")
    assert await is_standard(table)


@pytest.mark.parametrize(
    ("server", "party", "file", "command", "standard"),
    [
        (None, None, None, None, False),
        ("standard", None, None, None, True),
        ("standard", "saving-rolls", None, None, False),
        (None, "standard", None, None, True),
        (None, "standard", "saving-rolls", None, False),
        ("saving-rolls", None, "standard", None, True),
        ("standard", "standard", "standard", "saving-rolls", False),
    ],
)
async def test_the_nearest_choice_of_combat_wins(table, server, party, file, command, standard):
    if server:
        await table.slash(table.manager, "settings", combat=server)
    if party:
        await table.slash(table.gm, "party start")
        await table.slash(table.gm, "party set", combat=party)
    options = f"options: {{combat: {file}}}\n" if file else ""
    await table.start(scenario=options + OGRE_FILE, **({"combat": command} if command else {}))
    assert await is_standard(table) == standard
    assert bool((await table.state()).assigned) != standard


@pytest.mark.parametrize(("options", "standard"), [("", True), ("options: {combat: saving rolls}\n", False)])
async def test_a_saved_encounter_follows_the_party_unless_its_file_chose(table, options, standard):
    await table.slash(table.gm, "encounter save", name="Den", file=("den.yaml", (options + OGRE_FILE).encode()))
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "party set", combat="standard")
    await table.slash(table.gm, "encounter start", name="Den")
    assert await is_standard(table) == standard


async def test_a_party_that_is_surprised_waits_for_the_gm(table):
    await form_party(table, BRION)
    await table.slash(table.gm, "party set", combat="standard")
    await table.start("party surprised vs rat MR 4")
    assert "is surprised" in refusal(await table.tap(table.players[0], "Fight"))
    await table.tap(table.gm, "Close turn")
    assert "Rat wins" in table.story and (await table.fighter("Rat")).life == 4


@pytest.mark.parametrize(
    ("fight", "options", "words"),
    [("12 orcs vs 6 kobolds", {}, "only one kind of combat"), (TROLL, {"convert": True}, "nothing to convert")],
)
async def test_what_cannot_be_fought_in_standard_combat_is_not_started(table, fight, options, words):
    assert words in refusal(await table.slash(table.gm, "battle start", fight=fight, combat="standard", **options))
    assert not table.posts


@pytest.mark.parametrize("combat", ["saving-rolls", "standard"])
async def test_the_gms_panel_takes_a_surrender(table, combat):
    await table.start(f"{BRION} vs 2 orcs MR 20", combat=combat)
    await table.gm_tap("Orcs surrender")
    assert "Orcs · surrendered" in table.story and (await table.state()).over
