"""Keeping under Discord's limit on a bot's requests, which discord.py learns of only by being refused.

Enough refusals get the host's address blocked, and a request that is refused five times fails.
"""

import asyncio
import time
from collections import deque

from bot.storage.claim import Shards

MOST_A_SECOND = 45  # of Discord's 50, since requests do not arrive as evenly as they leave


class Pacer:
    def __init__(self, shards: Shards) -> None:
        share = len(shards.ids) / shards.count if shards.ids and shards.count else 1  # the limit is for all processes
        self._latest: deque[float] = deque(maxlen=max(1, int(MOST_A_SECOND * share)))  # when they left
        self._in_line = asyncio.Lock()

    async def wait_for_room(self, path: str) -> None:
        """Answers to interactions are exempt, and never wait."""
        if "/channels/" not in path:
            return
        async with self._in_line:
            if len(self._latest) == self._latest.maxlen and (wait := self._latest[0] + 1 - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._latest.append(time.monotonic())
