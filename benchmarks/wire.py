"""On the wire: a tap's round trips, and a command while odds are being worked out."""

import asyncio
import time
from collections.abc import Awaitable
from statistics import median

from benchmarks.on_the_wire import quiet_table, running, time_a_round
from benchmarks.report import report
from benchmarks.simulated import TNT
from tests.examples import AMBUSH
from tests.table import answer
from tests.wire.host import SLOW, Host, WireTable, answered, new_table, until

ROUND_TRIP = 0.1  # seconds
TAPS = 15


async def time_to_result(table: WireTable, asking: Awaitable[object]) -> float:
    """From a tap or a command until Discord has the post with the dice."""
    exchanges = table.env.exchanges
    seen = len(exchanges)
    began = time.monotonic()
    await asking
    await until(lambda: any(e.body and e.body.get("data", e.body).get("embeds") for e in exchanges[seen:]))
    bodies = [(e, e.body.get("data", e.body)) for e in exchanges[seen:] if e.body]
    await asyncio.sleep(4 * ROUND_TRIP)  # for the card
    return next(exchange.at for exchange, body in bodies if body.get("embeds")) - began


async def taps(host: Host) -> None:
    d6 = new_table(host)
    await d6.start(scenario=SLOW)
    tnt = new_table(host)
    await tnt.start(scenario=TNT)
    host.discord.round_trip = ROUND_TRIP
    rounds = [await time_to_result(d6, d6.tap(d6.gm, "Next round")) for _ in range(TAPS)]
    attacks = []
    for _ in range(TAPS):
        panel = answer(await tnt.slash(tnt.gm, "attack", character="Brion"))
        attacks.append(await time_to_result(tnt, tnt.tap(tnt.gm, "Troll", panel)))
        await tnt.slash(tnt.gm, "battle round")
        await asyncio.sleep(4 * ROUND_TRIP)
    fights = [await time_to_result(d6, d6.slash(d6.gm, "fight", fight="30 orcs vs 20 gnolls")) for _ in range(TAPS)]
    host.discord.round_trip = 0
    timed = {"Next round, with its picture": rounds, "a target on My turn": attacks, "a fight settled at once": fights}
    for work, times in timed.items():
        trips = median(times) / ROUND_TRIP
        report(f"from tap to result at 100 ms, {work}", f"{trips:.2f} round trips", "1.5", trips <= 1.5)


async def during_odds(host: Host) -> None:
    table = await quiet_table(host)
    other = await quiet_table(host, AMBUSH.read_text())
    idle = []
    waits = []
    first_look = []
    sharpening = []
    for _ in range(3):  # they take turns, so that a change in the machine's pace falls on both
        idle += [await time_a_round(table) for _ in range(60)]
        began = time.monotonic()
        odds = await other.gm.slash(other.channel, "battle odds")
        posted = asyncio.create_task(answered(odds))
        while not posted.done():
            first_look.append(await time_a_round(table))
        waits.append(time.monotonic() - began)
        while "Sharpening" in odds.response.content:
            sharpening.append(await time_a_round(table))
    for stage, times in (("take their first look", first_look), ("are sharpened", sharpening)):
        ratio = median(times) / median(idle)
        figure = f"{ratio:.2f} times as long ({median(times) * 1000:.0f} ms)"
        report(f"a command while odds {stage}", figure, "1.2", ratio <= 1.2)
    cold, *warm = waits
    report("the first verdict after a start", f"{cold:.2f} s, and later ones {median(warm):.2f} s", "1 s", cold <= 1)


async def main() -> None:
    async with running() as host:
        await taps(host)
        await during_odds(host)


asyncio.run(main())
