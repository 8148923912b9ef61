"""`/fight`: settled at once with no players, opened with them, and "me" for the user's own character."""

import pytest

from tests.examples import BRION, SLOW_FIGHT
from tests.table import answer, controls, labels, refusal, said, text


@pytest.mark.parametrize(
    "fight", ["party vs orc MR 20", "me vs orc MR 20", "I vs orc MR 20", "Brion and wolf MR 9 vs orc MR 20"]
)
async def test_a_fight_with_players_is_opened(table, fight):
    await table.slash(table.gm, "character create", line=BRION)
    await table.slash(table.gm, "fight", fight=fight, combat="standard")
    state = await table.state()
    assert (state.turn, state.over, state.house.standard_combat) == (1, False, True)
    assert [fighter.player for fighter in state.fighters if fighter.sheet] == (
        [] if "party" in fight else [table.gm.id]
    )


async def test_me_with_no_character_rolls_one_up_and_goes_on_across_a_restart(table):
    offer = answer(await table.slash(table.gm, "fight", fight="me vs troll MR 30", combat="standard"))
    assert offer.ephemeral and table.posts == []
    again = answer(await table.tap(table.gm, "Roll again", answer(await table.tap(table.gm, "Roll up", offer))))
    await table.restart()
    await table.tap(table.gm, "Keep as warrior", again)
    own = await table.fighter("gm")
    assert own.sheet == (await table.saved(table.gm)).sheet and own.player == table.gm.id
    assert "Fight" in labels(table.posts[-1]) and (await table.fighter("Troll")).life == 30


@pytest.mark.parametrize(
    ("fight", "offered", "sheet"),
    [
        ("me vs troll MR 30", "Type or paste", BRION.partition(", ")[2]),
        ("6 bandits led by me vs 9 orcs", "Make a hero", "level 3 cleric, 14 hp"),
    ],
)
async def test_me_with_no_character_takes_a_typed_one_and_goes_on(table, fight, offered, sheet):
    form = await table.tap(table.gm, offered, answer(await table.slash(table.gm, "fight", fight=fight)))
    await table.fill(table.gm, form, name="Ada", sheet=sheet)
    assert [(seat.name, seat.player) for seat in (await table.record()).seats if seat.sheet_id] == [
        ("Ada", table.gm.id)
    ]


async def test_a_pasted_sheet_is_a_draft_first_and_the_fight_still_goes_on(table):
    offer = answer(await table.slash(table.gm, "fight", fight="me vs troll MR 30"))
    prose = "She is a brave warrior of the north who has ST 14, DEX 12, LK 13, SPD 10 and CON 11. She fears nothing."
    draft = answer(await table.fill(table.gm, await table.tap(table.gm, "Type", offer), name="Ada", sheet=prose))
    assert table.posts == []
    await table.tap(table.gm, "Save", draft)
    assert (await table.fighter("Ada")).sheet.st == 14 and not (await table.fighter("Troll")).notes


async def test_new_fight_opens_the_form_and_a_draft_is_still_settled_at_once(table):
    form = await table.tap(table.gm, "New fight", answer(await table.slash(table.gm, "fracas")))
    draft = await table.fill(table.gm, form, first="12 bandits", second="In this room are 4 orcs (HD 1) who wait.")
    assert "I read this as" in refusal(draft)
    await table.tap(table.gm, "Start", answer(draft))
    assert (await table.state()).over


async def test_battle_start_still_reads_me_as_a_sides_name(table):
    await table.slash(table.gm, "character create", line=BRION)
    await table.start("me vs orc MR 20")
    assert (await table.record()).status.empty_side is not None


async def test_it_never_replaces_a_running_battle(table):
    await table.start(scenario=SLOW_FIGHT)
    assert "already running" in refusal(await table.slash(table.gm, "fight", fight="party vs 3 elves"))
    assert "90 orcs" in text(table.card) and "Orcs" in said(await table.slash(table.gm, "fracas"))


async def test_with_no_party_a_d6_fight_waits_for_players(table):
    await table.slash(table.gm, "fight", fight="party vs 12 orcs, 19 non-combatants")
    assert "Waiting for players to join Party" in text(table.card) and "19 non-combatants" in text(table.card)
    assert "Next round" not in labels(table.card)
    assert "Nobody fights for Party yet" in said(await table.slash(table.gm, "battle round"))
    await table.slash(table.players[0], "character create", line="Anselm, level 3 cleric, 14 hp")
    await table.tap(table.players[0], "Lead Party")
    await table.tap(table.gm, "Fight to the end", table.card)
    assert (await table.state()).over


async def test_the_wounded_fall_with_the_rest_of_their_kind(table):
    table.dice.load(*(6, 6, 2, 2, 1), *(6, 5, 5, 3), *(6, 6, 6), *(1, 1))
    await table.slash(table.gm, "fight", fight="10 orcs vs 5 elves")
    assert "Wounded: 1 elf" in table.story and "\n3 elves fall" in table.story


async def test_someone_with_a_name_is_wounded_without_a_count(table):
    table.dice.load(6, *(1, 1, 1, 1, 1))
    await table.slash(table.gm, "fight", fight="Batman vs Superman")
    assert "Wounded: Superman, now 70 HD" in table.story


@pytest.mark.parametrize(
    ("fight", "title"), [("me vs a goose", "1 person v 1 goose"), ("3 cats vs 2 dogs and me", "2 dogs, 1 person")]
)
async def test_someone_with_no_character_can_fight_as_a_plain_person(table, fight, title):
    offer = answer(await table.slash(table.gm, "fight", fight=fight))
    [button] = [one["custom_id"] for one in controls(offer) if one["label"] == "Fight as a plain person"]
    await table.click(table.gm, offer, button)
    assert title in table.story and (await table.state()).over
    assert "already" in refusal(await table.click(table.gm, offer, button)) and len(table.posts) == 1
