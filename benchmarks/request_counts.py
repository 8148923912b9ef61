"""How many requests Discord gets for a d6 round, and for a turn of the goblin ambush played by buttons."""

import asyncio

from benchmarks.report import report
from benchmarks.simulated import D6, simulated
from tests.ambush_turn import requests_for_a_turn
from tests.table import Table


async def a_round(table: Table) -> None:
    await table.start(scenario=D6)
    counts = []
    for _ in range(3):
        seen = len(table.env.http_requests)
        await table.tap(table.gm, "Next round")
        counts.append(len(table.env.http_requests) - seen)
    report("requests for each of three rounds", ", ".join(map(str, counts)), "3", max(counts) <= 3)


async def a_turn(table: Table) -> None:
    table.channel = table.new_channel("ambush")
    count = await requests_for_a_turn(table)
    report("requests for the ambush's turn", str(count), "20", count <= 20)


async def main() -> None:
    async with simulated() as table:
        await a_round(table)
        await a_turn(table)


asyncio.run(main())
