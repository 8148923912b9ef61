"""200 channels play a round at the same moment, with pictures on."""

import asyncio
import resource
import sys
import time
from unittest.mock import AsyncMock, patch

import discord
from simcord.actors import _slash

from benchmarks.report import report
from benchmarks.simulated import D6, simulated, stopwatch

CHANNELS = 200


async def main() -> None:
    async with simulated() as table:
        channels = []
        for _ in range(CHANNELS):
            table.channel = table.new_channel("crowd")
            await table.start(scenario=D6)
            channels.append(table.channel)
        finished = stopwatch(table)
        answered, send = list[float](), discord.InteractionResponse.send_message

        async def sending(response: object, **options: object) -> object:
            sent = await send(response, **options)
            answered.append(time.perf_counter() - start)
            return sent

        # The simulator lets one user act at a time, and waits after each. Without that wait all arrive together.
        with patch.object(discord.InteractionResponse, "send_message", sending):
            with patch.object(table.env, "_settle_internal", AsyncMock()):
                start = time.perf_counter()
                results = [await _slash(table.gm, channel, "battle round", {}) for channel in channels]
                while len(finished) < CHANNELS:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            whole = time.perf_counter() - start
            await table.env.settle()
        assert all(result.response.attachments for result in results) and len(answered) == CHANNELS
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    figure = f"the last round posted after {max(answered):.2f} s, and the last card after {whole:.2f} s"
    report(f"{CHANNELS} channels at once", figure, "answered in 3 s", max(answered) < 3)
    report("resident memory, the simulator's included", f"{megabytes:.0f} MB", "200 MB", megabytes < 200)


asyncio.run(main())
