"""The timer: it sleeps until the next deadline, reminder or retry, so an idle bot does nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.schedule import Timetable
from bot.storage.errors import StorageFault
from bot.worker import WorkerLost
from cogs.delivery.publishing import Published, Publishing
from cogs.delivery.tasks import Tasks
from cogs.ui.replies import clock
from rules.errors import Illegal, Refusal

log = logging.getLogger(__name__)

Handler = Callable[[int], Awaitable[Published]]

AFTER_A_FAULT = 60  # seconds before the database is tried again
AFTER_DAMAGE = 3_600  # and before a row that failed is
PATIENCE = 1  # seconds that a sweep waits for the rows that it has begun
LOOK_AGAIN = 10  # seconds for which one that takes longer is put off, while it goes on
_SHUTDOWN_WAIT = 1


class Timers:
    """There is one for battles, and one for the entries of campaigns. `what` is for the log."""

    def __init__(self, what: str, schedule: Timetable, publisher: Publishing) -> None:
        self._what = what
        self._schedule = schedule
        self._publisher = publisher
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None
        self._sweep: asyncio.Task[None] | None = None
        self._asked_meanwhile: list[int] = []
        self._tasks = Tasks()
        self._in_hand: set[int] = set()
        self._fault: StorageFault | None = None  # met by one of those, for the sweep to raise
        self._stopped = False
        publisher.wake_at = self.wake_at

    def wake_at(self, at: int | None) -> None:
        """Be awake at this time, or sooner."""
        if at is None or self._stopped:
            return
        if self._sweep:
            self._asked_meanwhile.append(at)
        elif self._alarm is None or at < self._alarm[0]:
            if self._alarm:
                self._alarm[1].cancel()
            self._alarm = at, asyncio.get_running_loop().call_later(max(0, at - clock()), self._wake)

    async def hasten(self, guild_id: int | None = None) -> None:
        """Try what is owed at once: everything at start, or a server's posts when its permissions change."""
        try:
            if not await self._schedule.hasten(clock(), guild_id) and guild_id:
                return
        except Refusal as fault:
            log.warning("Could not look for posts left behind: %s", fault)
        self._wake()

    async def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm[1].cancel()
        await self._tasks.stop(_SHUTDOWN_WAIT)
        await self._publisher.stop()

    def _wake(self) -> None:
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = None
        if self._sweep:
            self._asked_meanwhile.append(clock())
        elif not self._stopped:
            self._sweep = self._tasks.start(self._sweep_until_idle())

    async def _sweep_until_idle(self) -> None:
        schedule = self._schedule
        upcoming = None
        try:
            while not self._stopped and (upcoming := await schedule.next_time()) is not None and upcoming <= clock():
                await self._each(await schedule.unposted(clock()), self._publisher.catch_up)
                await self._each(await schedule.alarms(clock()), self._handle_alarm)
        except Refusal as fault:
            log.warning("The timer could not use the database, and will try again: %s", fault)
            upcoming = clock() + AFTER_A_FAULT
        finally:
            self._sweep = None
        asked = self._asked_meanwhile
        self._asked_meanwhile = []
        for at in (upcoming, *asked):
            self.wake_at(at)

    async def _handle_alarm(self, row_id: int) -> Published:
        try:
            return await self._publisher.handle_alarm(row_id)
        except (Illegal, WorkerLost) as refusal:  # a long round was overtaken by a player, or lost its worker
            log.info("The deadline of %s %d will be tried again: %s", self._what, row_id, refusal)
            await self._schedule.postpone(row_id, clock() + LOOK_AGAIN)
            return Published(complete=False, next_due=clock() + LOOK_AGAIN)

    async def _each(self, row_ids: list[int], handle: Handler) -> None:
        """Each gets a task of its own, so that a slow channel delays no other."""
        if self._stopped:
            return
        free = [number for number in row_ids if number not in self._in_hand]
        begun = [number for number in free if not self._publisher.is_held_up(number)]
        self._in_hand.update(begun)
        if begun:
            await asyncio.wait([self._tasks.start(self._guarded(number, handle)) for number in begun], timeout=PATIENCE)
        for number in row_ids:
            if number in self._in_hand or number not in begun:
                await self._schedule.postpone(number, clock() + LOOK_AGAIN)
        if fault := self._fault:
            self._fault = None
            raise fault

    async def _guarded(self, row_id: int, handle: Handler) -> None:
        """One that fails is put off, so that it stops neither the others nor the timer."""
        try:
            try:
                published = await handle(row_id)
            except StorageFault:
                raise
            except Exception:
                log.exception("Could not handle %s %d, so it is put off for an hour", self._what, row_id)
                await self._schedule.postpone(row_id, clock() + AFTER_DAMAGE)
            else:
                self.wake_at(published.next_due)
        except StorageFault as fault:
            self._fault = fault
        finally:
            self._in_hand.discard(row_id)
