"""What posting any journal has in common: attempts go on in tasks of their own, and nobody waits long for one."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from bot.client import Fracas
from bot.schedule import GRACE
from cogs.delivery.gm_notices import GmNotices
from cogs.delivery.tasks import Tasks
from cogs.ui.replies import clock

log = logging.getLogger(__name__)

PATIENCE = 10  # seconds that anyone waits for a journal's posts; the attempt itself goes on
_SHUTDOWN_WAIT = 2


@dataclass(frozen=True, slots=True)
class Published:
    complete: bool  # nothing is still owed
    next_due: int | None = None  # when it next needs the timer
    advice: str = ""  # what a GM can do about a channel that is closed


class Publishing(ABC):
    """Its ids are those that its timetable gives: of battles, or of a campaign's entries."""

    def __init__(self, bot: Fracas) -> None:
        self.wake_at: Callable[[int | None], None] = lambda _: None  # the timer's, for an attempt that ends late
        self._bot = bot
        self._tasks = Tasks()
        self._notices = GmNotices(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._began: dict[int, int] = {}  # when each attempt that is under way did

    @abstractmethod
    async def catch_up(self, row_id: int, /) -> Published:
        """Post what it owes."""

    @abstractmethod
    async def handle_alarm(self, row_id: int, /) -> Published:
        """Act on its alarm, and post what comes of that."""

    async def publish_owed(self, row_id: int) -> Published:
        return await self._within_patience(row_id, lambda: self.catch_up(row_id))

    def is_held_up(self, row_id: int) -> bool:
        """Whether an attempt has been waiting on Discord for longer than anyone would wait for it."""
        return row_id in self._began and clock() - self._began[row_id] >= PATIENCE

    async def stop(self) -> None:
        await self._tasks.stop(_SHUTDOWN_WAIT)

    async def _within_patience(self, row_id: int, work: Callable[[], Coroutine[Any, Any, Published]]) -> Published:
        if not self.is_held_up(row_id):
            publishing = self._tasks.start(work())
            await asyncio.wait([publishing], timeout=PATIENCE)
            if publishing.done():
                return publishing.result()
            publishing.add_done_callback(self._ended_late)
        return Published(complete=False, next_due=clock() + GRACE)

    def _lock(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def _ended_late(self, publishing: asyncio.Task[Published]) -> None:
        if publishing.cancelled():
            return
        if error := publishing.exception():
            log.warning("A slow attempt at posting failed, and is left to the timer", exc_info=error)
        else:
            self.wake_at(publishing.result().next_due)
