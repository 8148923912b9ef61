"""The process: killed at random, stopped politely, refused a login, and started twice."""

import asyncio
import os
import re
from itertools import cycle, islice, repeat
from random import Random

import pytest

from bot.campaign import events
from cogs.ui.campaign_posts import draw
from tests.bot.process import FIGHTS, HERO, stored_entries, stored_interactions
from tests.table import answer
from tests.wire.host import PATIENCE, new_table, until
from tests.wire.stand_in import Fault

KILLS = int(os.environ.get("KILLS", "3"))
MOST_ROUNDS = 200  # in one life, which is far more than it has time for
ROUNDS = repeat(("battle round", {}))
BETWEEN_FIGHTS = (
    ("party award", {"gold": "1"}),
    ("gm save", {"attribute": "LK", "level": 9, "damage": "1"}),
    ("save", {"attribute": "LK", "character": "Brion"}),
    ("character edit", {"name": "Brion", "changes": "gold +1000"}),
    ("party rest", {}),
)


async def start_both_systems(host):
    tables = [new_table(host) for _ in FIGHTS]
    for table, fight in zip(tables, FIGHTS, strict=True):
        await table.start(scenario=fight)
    return tables


async def start_a_party(host):
    table = new_table(host)
    await table.slash(table.gm, "party start")
    await table.slash(table.players[0], "character create", line=HERO)
    await table.slash(table.players[0], "party join")
    return table


async def play(table, results, commands):
    for command, options in islice(commands, MOST_ROUNDS):
        results.append(result := await table.gm.slash(table.channel, command, **options))
        await until(lambda result=result: result.acknowledged, gap=0.002)


async def play_until_stopped(tables, results, stop, delay, commands=ROUNDS):
    """The tables play without a pause, and the bot is stopped some time after it has answered."""
    before = len(results)
    playing = [asyncio.create_task(play(table, results, commands)) for table in tables]
    try:
        await until(lambda: any(result.acknowledged for result in results[before:]), gap=0.002)
        await asyncio.sleep(delay)
        return await stop()
    finally:
        for task in playing:
            task.cancel()


def answered_in_public(results):
    return {result._interaction.id for result in results if result.response and not result.response.ephemeral}


def rounds_posted(table):
    messages = table.env.backend.messages[table.channel.id].values()
    titles = [embed.get("title") or "" for message in messages for embed in message.embeds]
    return [int(found[1]) for title in titles if (found := re.match(r"(?:Round|Turn) (\d+)", title))]


async def test_a_bot_killed_at_random_loses_nothing(host):
    chance = Random(8)
    results = []
    await host.start()
    tables = await start_both_systems(host)
    for _ in range(KILLS):
        await play_until_stopped(tables, results, host.kill, chance.uniform(0, 0.15))
        assert "Traceback" not in host.log
        await host.start()
    stored = await stored_interactions(host.database_url)
    answered = answered_in_public(results)
    assert answered <= stored

    # With no further command, the next start posts every round that was saved.
    repeats = 0
    for table in tables:
        played = sum(r._interaction.id in stored and r._interaction.channel_id == table.channel.id for r in results)
        await until(lambda table=table, played=played: len(set(rounds_posted(table))) == played, gap=0.1)
        assert list(dict.fromkeys(rounds_posted(table))) == list(range(1, played + 1))
        repeats += len(rounds_posted(table)) - played
    print(f"\n{KILLS} kills: {len(stored) - len(tables)} rounds saved, and all posted; {repeats} posts repeated")
    assert not repeats


async def test_a_bot_killed_between_fights_stores_and_posts_each_step_once(host):
    chance = Random(8)
    results = []
    commands = cycle(BETWEEN_FIGHTS)
    await host.start()
    table = await start_a_party(host)
    for _ in range(KILLS):
        await play_until_stopped([table], results, host.kill, chance.uniform(0, 0.3), commands)
        assert "Traceback" not in host.log
        await host.start()
    stored = await stored_entries(host.database_url)
    assert {result._interaction.id for result in results if result.response} <= {e.row.interaction_id for e in stored}

    # The sheet has the gold of each stored award and edit, once.
    awards = sum(isinstance(entry.event, events.Awarded) for entry in stored)
    edits = sum(isinstance(entry.event, events.Changed) for entry in stored)
    assert [change for entry in stored for change in entry.sheets][-1].new.gold == awards + 1000 * edits

    # With no further command, the next start posts every entry, in order.
    told = [draw(entry)[0].embeds[0].description for entry in stored]
    await until(lambda: len(table.posts) >= len(told), gap=0.1)
    print(f"\n{KILLS} kills: {len(told)} entries of a party saved, and {len(table.posts)} posted")
    assert [post.embeds[0].description for post in table.posts] == told


async def test_sigterm_finishes_what_is_under_way(host):
    results = []
    await host.start()
    tables = await start_both_systems(host)
    assert await play_until_stopped(tables, results, host.terminate, 0.1) == 0
    assert "Stopped" in host.log and "Traceback" not in host.log and not list(host.folder.glob("*-wal"))
    stored = await stored_interactions(host.database_url)
    assert answered_in_public(results) <= stored
    assert sum(len(rounds_posted(table)) for table in tables) == len(stored) - len(tables), "each once"


async def test_a_second_bot_on_the_same_database_refuses_to_start(host):
    await host.start()
    second = await host.launch(log="second")
    try:
        assert await asyncio.wait_for(second.wait(), PATIENCE) == 2
    finally:
        if second.returncode is None:
            second.kill()
    assert "Another Fracas is running" in (host.folder / "second").read_text()
    assert len(host.discord.gateway.logins) == 1


async def test_a_refused_token_says_where_to_get_another(host):
    host.environment["DISCORD_TOKEN"] = "MQ.was.reset"
    host.process = await host.launch()
    assert await asyncio.wait_for(host.process.wait(), PATIENCE) == 2
    assert "Discord refused DISCORD_TOKEN" in host.log and host.discord.statuses() == {401: 1}


@pytest.mark.parametrize("failing", [("PUT",), ("PUT", "GET")])
async def test_a_failed_sync_is_logged_and_the_commands_that_discord_has_go_on(host, failing):
    await host.start()
    await host.terminate()
    host.discord.faults += [Fault(method, "/applications/*/commands", (503, {"message": "Down"})) for method in failing]
    await host.start()
    shown = answer(await (table := new_table(host)).slash(table.gm, "help")).embeds[0].description
    assert "Could not sync the commands" in host.log and host.discord.statuses()[503] == len(failing)
    assert ("</fight:" in shown) == ("GET" not in failing), "with their ids, commands are links"
