"""The real bot on the simulator, with a stopwatch on each interaction."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from bot.client import create_bot
from cogs.kit import router
from tests.examples import BRION
from tests.simulator import Simulator
from tests.table import Table

D6 = "options: {multiplier: 1}\nsides: [{troops: 9000 orcs}, {troops: 9000 bandits}]"
# Nobody can be hurt, and no figure is so large that a step would go to a worker.
TNT = f"""
options: {{spite: false}}
sides:
  - fighters: ["{BRION}", "{BRION.replace("Brion", "Olaf")}"]
  - fighters: [3 trolls MR 90 level 1 1D adds 0 armor 99]
"""


@asynccontextmanager
async def simulated() -> AsyncIterator[Table]:
    router.MOST_COMMANDS = 10**9
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/fracas.db"
        async with Simulator(create_bot(url)) as env:
            table = Table(env, url, None)
            await env.settle()
            yield table


def stopwatch(table: Table) -> list[float]:
    """Times each slash command from its arrival until its handler returns, which leaves out the simulator's waits."""
    tree, times = table.env.bot.tree, list[float]()
    call = tree._call

    async def timed_call(interaction: object) -> None:
        start = time.perf_counter()
        await call(interaction)
        times.append(time.perf_counter() - start)

    tree._call = timed_call
    return times
