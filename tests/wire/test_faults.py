"""Rate limits, errors and slow channels, which the real client waits out or retries."""

import asyncio
import os
import time

import pytest

from bot.host import process
from bot.host.config import read_settings
from tests.heavy import ENDLESS
from tests.table import labels, said
from tests.wire.host import SLOW, answered, new_table, until
from tests.wire.limits import too_many
from tests.wire.stand_in import Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")

SETTINGS = (
    "bot.delivery_watch.STUCK_AFTER=0.1",
    "bot.host.process.BEAT=0.1",
    "cogs.delivery.batch.FIRST_RETRY=1",
)


def posting(table):
    return f"/channels/{table.channel.id}/messages"


async def round_by_the_channel(table):
    """From the GM's private panel, so that the post is not an interaction's answer, which no limit applies to."""
    return await table.gm_tap("Next round")


async def test_a_long_global_limit_fails_the_health_check_and_then_passes(table, running, monkeypatch):
    monkeypatch.setenv("RUN_DIR", str(running.folder))
    await table.start(scenario=SLOW)
    await until(lambda: table.channel.pinned_messages() and process.trouble(read_settings()) is None)
    await running.set("cogs.delivery.outbox.PATIENCE=0.1")  # so it runs out while discord.py sleeps
    retry = Fault("POST", posting(table), held=True)
    table.env.faults += [Fault("POST", posting(table), too_many(0.5, is_global=True)), retry]
    result = await round_by_the_channel(table)
    await until(lambda: "stuck" in (process.trouble(read_settings()) or ""))
    await until(lambda: "That is saved" in said(result))
    retry.released.set()
    await table.card_shows("round 2")
    await until(lambda: process.trouble(read_settings()) is None)
    await running.set(*running.settings)
    await round_by_the_channel(table)
    await table.card_shows("round 3")
    assert "Global rate limit has been hit" in running.log and table.env.statuses()[429] == 1


async def test_a_routes_limit_and_a_429_are_waited_out(table):
    table.env.limits.for_a_route = 2, 0.5
    table.env.faults.append(Fault("POST", posting(table), too_many(0.3)))
    await table.start(scenario=SLOW)
    for number in range(2, 7):
        await round_by_the_channel(table)
        await table.card_shows(f"round {number}")
    await until(lambda: len(table.cards) == 1)
    assert [table.story.count(f"Round {number}\n") for number in range(1, 6)] == [1] * 5
    assert table.env.statuses(posting(table))[429]


@pytest.mark.parametrize("status", [502, 503])  # discord.py retries the first, and leaves the second to us
async def test_a_server_error_loses_nothing(table, status):
    await table.start(scenario=SLOW)
    table.env.faults.append(Fault("POST", posting(table), (status, {"message": "Unavailable"})))
    await round_by_the_channel(table)
    await table.card_shows("round 2")
    assert table.env.statuses()[status] == 1 and table.story.count("Round 1\n") == 1


async def test_the_cap_on_editing_old_messages_gets_a_new_card(table, running):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    await table.card_shows("round 2")
    await until(lambda: len(table.cards) == 1)
    capped = table.card.id
    await running.set("cogs.delivery.battles.OLD=-10", "cogs.delivery.battles.EDIT_PATIENCE=0.1")
    table.env.faults.append(Fault("PATCH", f"{posting(table)}/*", too_many(3_000, code=30046), times=100))
    await table.slash(table.gm, "gm heal", who="orcs", amount=1)
    await until(lambda: len(table.cards) == 1 and table.card.id != capped)
    await table.slash(table.gm, "battle round")
    await table.card_shows("round 3")


async def test_limited_uploads_cost_a_round_only_its_picture(table):
    await table.start(scenario=SLOW)
    table.env.faults.append(Fault("POST", posting(table), (403, {"message": "Uploads are limited", "code": 400001})))
    await round_by_the_channel(table)
    await table.card_shows("round 2")
    assert table.story.count("Round 1\n") == 1 and "refusing my pictures" in table.story


async def test_slow_pins_and_tidying_hold_up_no_round(table):
    for method in ("PUT", "PATCH", "DELETE"):
        table.env.faults.append(Fault(method, f"{posting(table)}/*", held=True, times=100))
    await table.start(scenario=SLOW)
    for number in (2, 3, 4):
        await table.slash(table.gm, "battle round")
        await table.card_shows(f"round {number}")


async def test_one_slow_channel_delays_no_other(table, running):
    other = new_table(running)
    await asyncio.gather(table.start(scenario=SLOW), other.start(scenario=SLOW))
    refused = 503, {"message": "Unavailable"}
    slow = Fault("POST", posting(table), held=True)
    table.env.faults += [Fault("POST", posting(table), refused), slow, Fault("POST", posting(other), refused)]
    await round_by_the_channel(table)
    await until(lambda: not slow.times)  # the timer's own retry now hangs
    await round_by_the_channel(other)
    await other.card_shows("round 2")


@pytest.mark.skipif(not os.path.exists("/proc/self/task"), reason="finds the worker through /proc")  # noqa: PTH110
async def test_a_worker_that_is_killed_is_replaced_and_its_user_told(table, running):
    await table.start(scenario=ENDLESS)
    await running.set("bot.jobs.FIRST_REPORT=0")
    asked = await table.gm.slash(table.channel, "battle finish")
    await until(lambda: asked.response and "Working on it…" in asked.response.content)
    # The note can come before the job reaches a worker, and one that dies idle is replaced with nothing lost.
    answer = asyncio.create_task(answered(asked))
    while not answer.done():
        running.kill_workers()
        await asyncio.sleep(0.01)
    assert "stopped, so nothing was done" in said(await answer)
    await running.set(*running.settings)
    assert "Orcs win" in said(await table.slash(table.gm, "battle odds", fight="60 orcs vs 50 bandits"))


async def test_a_long_fight_from_a_button_shows_its_progress_in_one_private_note(table, running):
    await table.start(scenario=SLOW.replace("9000", "2000"))
    await running.set("bot.jobs.FIRST_REPORT=0")
    result = await table.tap(table.gm, "Fight to the end")
    await until(lambda: any("seconds so far" in str(exchange.body) for exchange in table.env.exchanges))
    await until(lambda: "seconds so far" not in said(result) and "Log" in labels(table.posts[-1]))
    assert [note.ephemeral for note in result.followups] == [True]


async def test_a_burst_is_spread_out(table):
    channels = [table.new_channel("crowd") for _ in range(20)]
    began = time.monotonic()
    await asyncio.gather(
        *(table.gm.slash(channel, "battle start", fight="12 orcs vs 9 bandits") for channel in channels)
    )

    def paced():
        return [exchange.at for exchange in table.env.exchanges if exchange.path.startswith("/channels/")]

    # Each is pinned, and its notice is found and deleted. A busy machine can only make these later.
    await until(lambda: len(paced()) >= 3 * len(channels))
    assert paced()[3 * len(channels) - 1] - began >= 1
