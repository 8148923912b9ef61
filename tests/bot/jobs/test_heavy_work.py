"""Costly input, with the system's dice and real workers. benchmarks/stalls.py times it at full size."""

import asyncio
import pickle
import subprocess
import sys
from random import Random

import pytest
from sqlalchemy import func, select

from bot.battle import journal, playing, transition
from bot.battle.resolving import MoveCall
from bot.campaign import seating
from bot.games.game import Game
from bot.games.registry import GAMES
from bot.games.tnt import powers
from bot.runner import Actor
from bot.storage import packing
from bot.storage.errors import Unreadable
from bot.storage.tables import entries
from bot.text.controls import Button, NeedsAnswer
from bot.worker import WorkerProcess
from rules import RandomDice, Refusal, limits
from tests import heavy
from tests.examples import BRION
from tests.parties import form_party
from tests.table import HOUR, answer, labels, refusal, said, text

SLOW = "options: {multiplier: 1}\nsides: [{troops: 900 orcs}, {troops: 900 bandits}]"


@pytest.fixture
def jobs(monkeypatch):
    """The names of the functions that have gone to a worker."""
    sent = []
    run = WorkerProcess.run

    def noting(worker, job):
        sent.append(job.func.__name__)
        return run(worker, job)

    monkeypatch.setattr(WorkerProcess, "run", noting)
    return sent


@pytest.fixture
async def live(table):
    """The table, with the dice of real play."""
    table.dice = None
    await table.restart()
    return table


@pytest.fixture
def everything_is_slow(monkeypatch):
    for game in GAMES.values():
        monkeypatch.setattr(game, "is_slow", lambda state, to_the_end: True)
    monkeypatch.setattr("bot.jobs.SHORT_TEXT", 1)


async def stored_size(table, seq=None):
    length = func.length(entries.c.action) + func.length(entries.c.events) + func.length(entries.c.state)
    query = select(func.sum(length)).where(entries.c.seq == seq) if seq else select(func.sum(length))
    async with table.env.bot.database.connect() as connection:
        return await connection.scalar(query)


async def test_ordinary_play_starts_no_worker(live, jobs):
    await live.start(f"{BRION} vs ogre MR 30")
    await live.slash(live.gm, "attack", character="Brion")
    await live.slash(live.gm, "battle round")
    live.channel = live.new_channel("second")
    await live.start("30 orcs vs 20 gnolls", auto=True)
    assert (await live.state()).over and jobs == ["first_forecasts"]  # for the winner's chance, once the post is out


async def test_first_odds_are_worked_out_in_a_worker(live, jobs):
    assert "Orcs win" in said(await live.slash(live.gm, "battle odds", fight="12 orcs vs 6 kobolds"))
    assert jobs[0] == "first_forecasts"


async def test_all_that_may_be_slow_can_be_done_in_a_worker(live, jobs, everything_is_slow):
    player = live.players[0]
    await live.start(f"{BRION} vs 3 trolls MR 90 1D adds 0 level 2", hidden=True, deadline="1h")
    await live.slash(player, "battle join", character="Brion")
    assert "There is no" in refusal(await live.slash(live.gm, "gm pair", who="nobody", foe="Brion"))
    await live.slash(live.gm, "gm pair", who="trolls", foe="Brion")
    await live.slash(player, "adds", preset="guard")
    panel = answer(await live.slash(player, "attack"))
    assert "%" not in text(panel), "the monsters are still hidden"
    await live.press(player, "Troll 1", panel)
    await live.env.advance_time(HOUR)
    assert (await live.state()).turn == 3 and "needed" in said(await live.slash(live.gm, "battle details"))
    await live.slash(live.gm, "battle undo")
    await live.slash(live.gm, "encounter save", name="Lair")
    assert "Troll" in await live.file(await live.slash(live.gm, "battle export"))
    assert len((await live.log())["rounds"]) == 1
    live.channel = live.new_channel("second")
    await live.slash(live.gm, "encounter start", name="Lair")
    assert "turn 1" in text(live.card) and {"play_at_length", "attack_panel", "write"} <= set(jobs)


async def test_a_long_fight_is_played_drawn_and_undone_without_its_events_being_decoded_here(live, jobs, monkeypatch):
    decoded = []
    load = journal.EVENTS.load
    monkeypatch.setattr(
        journal.EVENTS, "load", lambda stored: decoded.append(packing.full_length(stored)) or load(stored)
    )
    await live.start(scenario=SLOW.replace("900", "2000"))
    start = await live.state()
    await live.slash(live.gm, "battle finish")
    assert (await live.state()).over and "Log" in labels(live.posts[-1])
    assert {file.filename.rpartition(".")[2] for file in live.posts[-1].attachments} == {"png", "md"}
    rounds = (await live.log())["rounds"]
    assert len(rounds) > 500 and len({str(played["rolls"]) for played in rounds}) > 50
    size = await stored_size(live)
    assert "every round of it is cancelled" in said(await live.slash(live.gm, "battle undo"))
    assert await live.state() == start and await stored_size(live) - size < 2_000
    assert max(decoded) < 1_000 and {"play_at_length", "draw", "write"} <= set(jobs)


async def test_undoing_a_long_fight_takes_back_what_it_wrote_to_a_sheet(live, everything_is_slow):
    player = live.players[0]
    await live.slash(player, "character import", file=("brion.txt", BRION.replace("CON 14", "CON 25000").encode()))
    sheet = await live.file(await live.slash(player, "character export"))
    await live.start("party vs 9 trolls MR 900 level 1 9D adds 0 armor 999")
    await live.slash(player, "battle join", character="Brion")
    await live.slash(live.gm, "battle finish")
    assert "Written to the sheet of Brion" in live.story
    async with live.env.bot.database.connect() as connection:
        assert "\r" in await connection.scalar(select(entries.c.events).where(entries.c.seq == 3)), "in two parts"
    await live.slash(live.gm, "battle undo")
    assert await live.file(await live.slash(player, "character export")) == sheet


async def test_a_slow_step_uses_the_callers_dice_in_order(table):
    await table.start(heavy.horde(300))
    record = await table.record()
    expected, _ = record.game.apply(record.state, record.status.next_step, RandomDice(Random(1)))
    await table.slash(table.gm, "battle round")
    assert await table.state() == expected


async def test_slow_steps_wait_their_turn_and_one_user_gets_one(live, everything_is_slow):
    await live.start(scenario=SLOW)
    for player in live.players[:2]:
        await live.slash(live.gm, "battle gm", user=player)
    battles = live.env.bot.battles
    users = [live.gm, live.gm, *live.players[:2]]
    taps = (battles.act(Actor(live.guild.id, live.channel.id, user.id, 0), MoveCall(Game.play_round)) for user in users)
    results = await asyncio.gather(*taps, return_exceptions=True)
    [refused] = [result for result in results if isinstance(result, Refusal)]
    assert "still working on your last" in str(refused) and (await live.state()).round == 4


async def test_one_tap_stops_at_the_limit_on_dice_and_sooner_on_a_crowded_front(table, monkeypatch):
    monkeypatch.setattr(limits, "DICE_IN_A_FIGHT", 5_000)
    monkeypatch.setattr(limits, "ROUNDS", 44)
    await table.start(heavy.giants(2))
    await table.slash(table.gm, "battle finish")
    assert (await table.state()).turn == 3 and "as far as one tap goes" in table.story
    table.channel = table.new_channel("second")
    await table.start(scenario=heavy.crowded_fronts(2))
    await table.slash(table.gm, "battle finish")
    assert (await table.state()).round == 3


async def test_a_group_that_is_named_many_times_is_paired_once(table):
    await table.start(heavy.horde(3))
    paired = await table.slash(table.gm, "gm pair", who=", ".join(["orcs"] * 99 + ["Orc 2"]), foe="Brion")
    assert said(paired).count("Orc 2") == 1


async def test_an_abandoned_battle_stops_by_itself(table, monkeypatch):
    monkeypatch.setattr(transition, "UNATTENDED_ROUNDS", 5)
    await table.start(heavy.UNHURT.replace("250", "2"), deadline="1m")
    await table.env.advance_time(24 * HOUR)
    assert (await table.state()).turn == 6 and "nobody has done anything here" in table.story
    assert table.pings == [[table.gm.id]]
    await table.slash(table.gm, "battle resume")
    await table.env.advance_time(HOUR)
    assert (await table.state()).turn == 11


async def test_a_battle_at_its_size_limit_can_only_be_ended(table, monkeypatch):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    assert (await table.record()).size == await stored_size(table)
    monkeypatch.setattr(playing, "MOST_SIZE", await stored_size(table) - 1)
    for command in ("battle round", "battle finish", "battle undo"):
        assert "/battle export" in refusal(await table.slash(table.gm, command))
    await table.slash(table.gm, "battle end")
    assert (await table.state()).over


async def test_an_action_among_200_fighters_stores_under_18_kb_and_a_user_in_it_can_be_forgotten(table):
    heroes = [BRION.replace("Brion", f"Hero{n}").replace("CON 14", f"CON {20 + n}") for n in range(100)]
    await table.start(scenario=f"sides: [{{fighters: {heroes}}}, {{fighters: 100 goblins MR 15}}]")
    player = table.players[0]
    await table.slash(player, "battle join", character="Hero7")
    await table.slash(player, "attack", target="Goblin 1")
    await table.slash(table.gm, "battle round")
    record = await table.record()
    assert record.seq == 4 and max([await stored_size(table, seq) for seq in (2, 3, 4)]) < 17_900
    await table.slash(player, "forget me", confirm=True)
    for entry in await table.env.bot.battles.history(record):
        assert str(player.id) not in f"{entry.action}{entry.events}{entry.state}"
        assert not any(fighter.player for fighter in entry.state.fighters)


async def test_a_log_decodes_only_the_states_that_it_shows(table, monkeypatch):
    await table.start(scenario=SLOW)
    for command in ("round", "round", "round", "end"):
        await table.slash(table.gm, f"battle {command}")
    decoded = []
    load = journal.STATE.load
    monkeypatch.setattr(journal.STATE, "load", lambda stored: decoded.append(stored) or load(stored))
    assert "The battle is ended" in await table.file(await table.slash(table.gm, "battle log"))
    assert len(set(decoded)) == 2, "the opening and the ending"


@pytest.mark.parametrize("body", ["", "é😀", '"player":123456789012345678,"x":[0.12345678901234567]'])
def test_packed_text_comes_back_whole_and_damage_is_noticed(body):
    whole = f"{body}{'orc ' * 3000}{body}"
    packed = packing.pack(whole)
    assert packing.unpack(packed) == whole and packing.full_length(packed) == len(whole) > 10 * len(packed)
    with pytest.raises(Unreadable):
        journal.STATE.load(packed[:20])


def test_a_question_comes_back_from_a_worker_with_its_buttons():
    question = pickle.loads(pickle.dumps(NeedsAnswer("Which?", [Button("This", "this")])))
    assert (str(question), question.controls) == ("Which?", [Button("This", "this")])


async def test_exports_and_looking_up_a_battles_spells_can_be_done_in_a_worker(live, jobs, everything_is_slow):
    await live.slash(live.gm, "character create", line=heavy.laden(0))
    await live.slash(live.gm, "library add", entry="snark HD 3")
    assert "Mageaa" in await live.file(await live.slash(live.gm, "character export"))
    assert "snark" in await live.file(await live.slash(live.gm, "library export"))
    await live.start("Mageaa vs orc MR 30")
    assert len((await live.fighter("Mageaa")).powers.items) == 100
    assert {"write_characters", "write_library", "with_powers"} <= set(jobs)


async def test_a_battle_holds_only_so_many_spells_and_items(table, monkeypatch):
    monkeypatch.setattr(limits, "POWERS", 200)
    too_many = "the limit is 200 spells, items and specials"
    await table.slash(table.gm, "character import", file=("mages.yaml", heavy.laden_sheets(2).encode()))
    assert too_many in refusal(await table.slash(table.gm, "battle start", fight="Mageaa and Mageab vs orc MR 30"))
    await table.start("Mageaa vs orc MR 30")
    assert too_many in refusal(await table.slash(table.gm, "battle join", character="Mageab"))
    assert len((await table.state()).fighters) == 2


async def test_an_award_is_one_entry_in_a_battle_however_many_members_are_in_it(table):
    await form_party(table)
    await table.start("party vs orc MR 30")
    for step, command, options, kinds in ((2, "party award", {"item": "2 ropes"}, 1), (3, "party undo", {}, 0)):
        await table.slash(table.gm, command, **options)
        assert (await table.record()).seq == step
        assert [len((await table.fighter(name)).items) for name in ("Brion", "Cirreth")] == [kinds, kinds]
        assert "Brion" in text(table.posts[-1]) and "Cirreth" in text(table.posts[-1])


@pytest.mark.parametrize(("limit", "most"), [("MOST_BATTLES", 1), ("MOST_SIZE", 100)])
async def test_a_change_to_a_sheet_reaches_only_so_many_battles(table, monkeypatch, limit, most):
    monkeypatch.setattr(seating, limit, most)
    await table.slash(table.gm, "character create", line=BRION)
    for name in ("first", "second"):
        table.channel = table.new_channel(name)
        await table.start("Brion vs orc MR 30")
    assert "reach 2 running battles" in refusal(await table.slash(table.gm, "character edit", changes="ST 23"))
    assert (await table.saved(table.gm)).sheet.st == 22
    await table.slash(table.gm, "battle end", battle="1")
    await table.slash(table.gm, "character edit", changes="ST 23")
    assert (await table.fighter("Brion")).sheet.st == 23


async def test_one_call_for_a_saving_roll_is_for_fifty_at_most(table):
    await table.start(heavy.horde(51))
    assert "at most 50" in refusal(await table.slash(table.gm, "gm save", attribute="LK", who="orcs"))
    await table.slash(table.gm, "battle remove", who="Orc 51")
    await table.slash(table.gm, "gm save", attribute="LK", who="orcs")
    assert len((await table.log())["open_turn"]["rolls"]) == 50


async def test_whatever_is_typed_can_be_read_in_a_worker(live, jobs, everything_is_slow):
    await live.slash(live.gm, "character create", line=f"{BRION}, likes ale")
    await live.slash(live.gm, "library add", entry="snark HD 3")
    await live.start("9 orcs vs 9 bandits")
    await live.slash(live.gm, "gm front", fight="2 snarks vs 3 wolves")
    assert (await live.state()).fronts[1].sides[0].total == 6
    await live.slash(live.gm, "battle end")
    live.channel = live.new_channel("second")
    assert "Kept only as notes" in said(await live.start("Brion vs orc MR 9, hates fire"))
    assert {"read_into_a_copy", "summary"} <= set(jobs)


async def test_the_notes_of_a_kind_of_monster_are_read_once(table, monkeypatch):
    read = []
    monkeypatch.setattr(powers, "standing_effect", read.append)
    await table.start("rat MR 5 vs 40 imps MR 5, hates red skies")
    assert read == ["hates red skies"]


def test_a_worker_that_reads_a_fight_or_works_out_odds_loads_no_large_library():
    check = (
        "import sys, bot.jobs, bot.battle.scenarios, bot.battle.odds;"
        "print(sorted({'discord', 'sqlalchemy', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"
