"""The real client, rate limiter and websocket, on a real clock."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
import simcord

from tests.examples import BRION
from tests.table import answer, labels, said
from tests.wire.host import PATIENCE, SLOW, answered, new_table, until
from tests.wire.launch import HOST, guard
from tests.wire.stand_in import PRIVATE_THREAD

pytestmark = pytest.mark.asyncio(loop_scope="module")


def open_thread(table, **options):
    thread = table.env.backend.create_thread(table.channel.id, "The siege", table.gm.id, **options)
    table.channel = simcord.ChannelHandle(table.env, table.guild, thread)
    return thread


async def test_the_guard_lets_only_the_stand_in_through():
    check = guard([8000])  # called as a plain function: nothing is connected to
    check("socket.connect", (None, (HOST, 8000)))
    for event, arguments in (("socket.connect", (None, (HOST, 8001))), ("socket.getaddrinfo", ("host.invalid", 443))):
        with pytest.raises(PermissionError):
            check(event, arguments)


async def test_it_logs_in_with_one_intent_and_registers_its_commands(running):
    [login] = running.discord.gateway.logins
    assert (login["intents"], login["shard"]) == (discord.Intents(guilds=True).value, [0, 1])
    assert {"battle", "attack", "help"} <= {name for name, _ in running.discord.backend.commands[None]}
    await running.ready()
    assert running.discord.token not in running.log


async def test_a_d6_battle_with_latency(table):
    table.env.round_trip = 0.1
    await table.start(scenario=SLOW.replace("9000", "60"))
    await until(table.channel.pinned_messages)
    [picture] = answer(await table.tap(table.gm, "Next round")).attachments
    assert table.env.backend.cdn.get(picture.url).startswith(b"\x89PNG") and "Round 1" in picture.description
    await table.slash(table.gm, "battle finish")
    await until(lambda: "Log" in labels(table.posts[-1]) and not table.cards and not table.channel.pinned_messages())
    assert set(table.env.statuses()) <= {200, 204}


async def test_a_tnt_battle(table):
    player = table.players[0]
    await table.start(f"{BRION} vs troll MR 900 1D adds 0 level 2")
    await table.slash(player, "battle join", character="Brion")
    await table.press(player, "Troll", answer(await table.slash(player, "attack")))
    await table.card_shows("turn 2")
    await table.slash(table.gm, "battle end")
    await table.shows("The battle is ended")
    [log] = answer(await table.slash(player, "battle log")).attachments
    assert b"Brion" in table.env.backend.cdn.get(log.url)


async def test_a_slow_command_is_acknowledged_and_its_placeholder_is_edited(table, running):
    await table.start(scenario=SLOW)
    await until(lambda: table.channel.pinned_messages())
    await running.set("cogs.kit.router.PATIENCE=0")
    with closing(sqlite3.connect(running.folder / "fracas.db", timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        result = await table.slash(table.gm, "battle round")
    assert "locked by another program" in said(result)
    assert set(table.env.statuses("/interactions/*")) == {200}
    webhooks = {(e.method, e.path.rpartition("/")[2]) for e in table.env.exchanges if "/webhooks/" in e.path}
    assert webhooks == {("PATCH", "@original")}


async def test_an_answer_that_misses_the_three_seconds_goes_by_the_channel(table):
    await table.start(scenario=SLOW)
    result = await table.gm.slash(table.channel, "battle round")
    result._interaction.initial_response_deadline = table.env.backend.now_iso()
    await table.card_shows("round 2")
    assert table.story.count("Round 1\n") == 1 and table.env.statuses("/interactions/*")[404]


async def test_a_dropped_socket_is_resumed_and_what_was_missed_is_played_once(table):
    await table.start(scenario=SLOW)
    gateway = table.env.gateway
    gateway.drop()
    await table.gm.slash(table.channel, "battle round")
    await table.card_shows("round 2")
    await table.slash(table.gm, "battle round")
    await table.card_shows("round 3")
    assert (len(gateway.logins), gateway.resumes) == (1, 1) and table.story.count("Round 1\n") == 1


async def test_an_archived_thread_gets_a_new_card(table):
    thread = open_thread(table)
    await table.start(scenario=SLOW)
    await until(table.channel.pinned_messages)
    table.env.set_archived(thread, True)
    await table.slash(table.gm, "gm heal", who="orcs", amount=1)
    await table.card_shows("9,001 orcs")
    await until(lambda: len(table.cards) == 1)
    assert table.env.statuses("/channels/*")[400] == 1


async def test_a_private_thread_is_told_to_mention_the_bot_and_sees_its_rounds_meanwhile(table):
    thread = open_thread(table, type=PRIVATE_THREAD, broadcast=False)
    started = await table.start(scenario=SLOW)
    mention = f"Mention <@{table.env.backend.bot_user.id}> here"
    await until(lambda: mention in said(started))
    for number in (2, 3):
        await table.tap(table.gm, "Next round")
        await table.card_shows(f"round {number}")
    assert "Round 1\n" in table.story and "Round 2\n" in table.story
    table.env.mention_bot_in(thread)
    played = await table.slash(table.gm, "battle round")
    await table.card_shows("round 4")
    assert not played.followups


async def test_one_servers_long_fights_do_not_hold_up_anothers(table, running):
    other = new_table(running)
    await table.start(scenario=SLOW.replace("9000", "100000"))
    await other.start("300 orcs vs 300 bandits")
    taps = [await table.gm.slash(table.channel, "battle finish") for _ in range(6)]
    await other.slash(other.gm, "battle finish")
    await until(lambda: "Log" in labels(other.posts[-1]))
    results = await asyncio.gather(*map(answered, taps))
    assert sum("still working on your last" in said(result) for result in results) == 5
    await table.shows("as far as one tap goes")
