"""The real process against the stand-in for Discord, and ways to time it from outside. Linux only."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.wire.host import SLOW, Host, WireTable, hosted, new_table, until


@asynccontextmanager
async def running(*, paced: bool = False, environment: dict[str, str] | None = None) -> AsyncIterator[Host]:
    """Rate limits are lifted, since a benchmark taps faster than any table."""
    settings = ["cogs.kit.router.MOST_COMMANDS=1e9", *([] if paced else ["cogs.delivery.pacing.MOST_A_SECOND=1e6"])]
    with TemporaryDirectory() as folder:
        async with hosted(folder, f"sqlite:///{folder}/fracas.db", settings) as host:
            host.discord.limits.for_a_route = host.discord.limits.for_the_bot = 10**6, 1
            host.discord.late_answers_fail = True
            host.environment |= environment or {}
            await host.start()
            await host.ready()
            yield host
            assert " ERROR " not in host.log, host.log


async def quiet_table(host: Host, scenario: str = SLOW) -> WireTable:
    table = new_table(host)
    await table.slash(table.manager, "settings", pictures=False)
    await table.start(scenario=scenario)
    return table


async def time_a_round(table: WireTable) -> float:
    """From the command until Discord has its result."""
    exchanges = table.env.exchanges
    seen = len(exchanges)
    began = time.monotonic()
    answer = f"/interactions/{(await table.gm.slash(table.channel, 'battle round'))._interaction.id}/"
    [posted] = await until(lambda: [e for e in exchanges[seen:] if e.path.startswith(answer)])
    await asyncio.sleep(0.02)  # for the new card, and for the old one to go
    return posted.at - began


async def ordinary_command(table: WireTable) -> float:
    return median([await time_a_round(table) for _ in range(40)])


def megabytes(host: Host) -> float:
    """Resident now, in the bot and its workers."""
    pages = 0
    with suppress(OSError):  # a thread or a worker has just ended
        for process in (host.process.pid, *host.worker_ids()):
            pages += int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 10**6


class Watch:
    """Pings the bot's websocket, which its event loop answers, and keeps the longest wait and the most memory."""

    def __init__(self, host: Host) -> None:
        self.stall = 0.0
        self.megabytes = 0.0
        self._host = host

    async def __aenter__(self) -> "Watch":
        self._task = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()

    async def _watch(self) -> None:
        while True:
            self.stall = max(self.stall, await self._host.discord.gateway.ping())
            self.megabytes = max(self.megabytes, megabytes(self._host))
            await asyncio.sleep(0.01)
