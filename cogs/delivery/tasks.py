"""Tasks that outlive whoever began them.

A request to Discord is never cancelled while the bot runs. discord.py sleeps through a global rate limit with a gate
shut behind it, and if that sleep is cancelled the gate stays shut, and no request is ever made again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._last_in_line: WeakValueDictionary[Hashable, asyncio.Task[Any]] = WeakValueDictionary()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    def start_in_turn(self, line: Hashable, work: Callable[[], Awaitable[T]]) -> asyncio.Task[T]:
        """The work begins when all that was started before it in this line has ended."""

        async def after(previous: asyncio.Task[Any] | None) -> T:
            if previous and not previous.done():
                await asyncio.wait([previous])
            return await work()

        task = self._last_in_line[line] = self.start(after(self._last_in_line.get(line)))
        return task

    async def stop(self, patience: float) -> None:
        """Give them, and any that they start, this many seconds to finish. Then cancel the rest."""
        loop = asyncio.get_running_loop()
        until = loop.time() + patience
        while self._running and loop.time() < until:
            await asyncio.wait(self._running, timeout=until - loop.time())
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running)
