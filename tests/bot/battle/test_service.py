"""Races, repeats and faults, on the service itself: the simulator does not let users overlap."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from bot.battle.journal import running_battles
from bot.battle.model import BattleRef
from bot.battle.resolving import MoveCall
from bot.battle.scenarios import read_scenario
from bot.battle_runner import StartOptions
from bot.campaign.characters import add_characters
from bot.campaign.library import MOST_ENCOUNTERS, save_encounter
from bot.client import create_bot
from bot.games.game import Game
from bot.runner import Actor
from bot.storage.claim import Shards
from bot.storage.errors import StorageFault
from bot.storage.migrate import migrate
from rules import RandomDice, Refusal, d6, limits
from rules.notation.sheets import read_character
from tests.bot.process import alarms_due
from tests.examples import BRION

GM = Actor(guild_id=1 << 22, channel_id=2, user_id=3, now=1000)
SLOW = read_scenario(b"options: {multiplier: 1}\nsides: [{troops: 900 orcs}, {troops: 900 bandits}]").battle


@pytest.fixture
async def bot(database_url):
    bot = create_bot(database_url, dice=RandomDice(Random(0)))
    await migrate(bot.database)
    await bot.battles.start(GM, SLOW, StartOptions(deadline=400))
    yield bot
    await bot.close()


async def rounds(bot):
    return (await bot.battles.look(GM)).state.round - 1


async def test_50_simultaneous_actions_on_one_battle_lose_nothing(bot):
    one_more = d6.actions.Edit("orcs", "count", 1, relative=True)
    await asyncio.gather(*(bot.battles.act(replace(GM, interaction_id=n), one_more) for n in range(1, 51)))
    record = await bot.battles.look(GM)
    assert [entry.state.fronts[0].sides[0].standing for entry in await bot.battles.history(record)] == list(
        range(900, 951)
    )


async def test_a_repeated_interaction_changes_nothing(bot):
    outcomes = await asyncio.gather(
        *(bot.battles.act(replace(GM, interaction_id=9), MoveCall(Game.play_round)) for _ in range(10))
    )
    assert sum(outcome.entry is not None for outcome in outcomes) == await rounds(bot) == 1


async def test_simultaneous_taps_on_one_button_play_one_round(bot):
    taps = (
        bot.battles.act(replace(GM, interaction_id=n), MoveCall(Game.play_round), BattleRef(1, prompt=1))
        for n in range(1, 11)
    )
    refused = [result for result in await asyncio.gather(*taps, return_exceptions=True) if isinstance(result, Refusal)]
    assert (len(refused), await rounds(bot)) == (9, 1)


async def test_simultaneous_starts_make_one_battle(bot):
    starts = (
        bot.battles.start(replace(GM, channel_id=5, interaction_id=n), SLOW, StartOptions()) for n in range(1, 11)
    )
    results = await asyncio.gather(*starts, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 9
    assert len(await bot.runner.read(GM, running_battles)) == 2


async def test_a_deadline_rung_many_times_plays_once(bot):
    await asyncio.gather(*(bot.battles.handle_alarm(1, 99_999) for _ in range(10)))
    assert await rounds(bot) == 1


async def test_each_shard_sees_only_its_own_deadlines(bot):
    await bot.battles.start(replace(GM, guild_id=2 << 22, channel_id=5), SLOW, StartOptions(deadline=400))
    assert [await alarms_due(bot, Shards(2, (shard,)), 9999) for shard in (0, 1)] == [[2], [1]]


async def test_the_limits_on_sheets_and_encounters(bot):
    await bot.runner.write(
        GM, add_characters, [read_character(BRION.partition(",")[2], f"B{n}") for n in range(limits.SHEETS)]
    )
    with pytest.raises(Refusal, match="100 characters for one user"):
        await bot.runner.write(GM, add_characters, [read_character(BRION)])
    for number in range(MOST_ENCOUNTERS):
        await bot.runner.write(GM, save_encounter, str(number), "text")
    with pytest.raises(Refusal, match="200 encounters"):
        await bot.runner.write(GM, save_encounter, "one more", "text")


async def test_a_locked_database_is_a_clear_refusal_that_changes_nothing(bot):
    if not bot.database.is_sqlite:
        pytest.skip("a lock on the whole database is SQLite's")
    with closing(sqlite3.connect(bot.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageFault, match="locked by another program"):
            await bot.battles.act(GM, MoveCall(Game.play_round))
    await bot.battles.act(GM, MoveCall(Game.play_round))
    assert await rounds(bot) == 1
