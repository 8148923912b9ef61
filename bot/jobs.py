"""Where work runs: light work at once, and the rest in a worker, for which servers take turns.

Brief jobs have their own queue, so a first verdict never waits for a long fight. Dice given to `create_bot` cannot
leave their process, so such a bot runs its jobs on threads, with no limit on time or memory. They are still pickled
both ways, which is how the tests find a job that a worker could not take.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import Context, ContextVar
from dataclasses import dataclass, replace
from functools import partial
from typing import ParamSpec, TypeVar

from bot.games.game import GameState
from bot.games.registry import game_of
from bot.worker import SystemDice, WorkerProcess, WorkerThread
from rules.dice import Dice
from rules.errors import Illegal, OverLimit
from rules.notation.reading import Reading

P = ParamSpec("P")
T = TypeVar("T")

SHORT_TEXT = 1_500  # characters, which are read at once
MOST_FOR_A_SERVER = 4  # jobs, the one being done included
MOST_IN_ALL = 50
# An interaction can be answered for 15 minutes, and a worker may take 10 over one job.
MOST_WAIT = 240  # seconds from when a user asks until the last of their jobs must have begun
IDLE = 60  # seconds with no job, after which the workers end and give their memory back
FIRST_REPORT = 2  # seconds
REPORT_GAP = 3


@dataclass(frozen=True, slots=True)
class Workers:
    """How many worker processes there may be, and the memory that each may take."""

    count: int = 2
    megabytes: int = 512


@dataclass(frozen=True, slots=True)
class Requester:
    guild_id: int
    user_id: int | None = None  # None: the bot's own work, such as a deadline's, which is never turned away


@dataclass(frozen=True, slots=True)
class Progress:
    seconds: int
    ahead: int | None  # other jobs, while this one waits


# Whoever handles an interaction sets this, to hear how its work is going.
on_progress: ContextVar[Callable[[Progress], None] | None] = ContextVar("on_progress", default=None)
# And this, to when it came, by the event loop's clock.
asked_at: ContextVar[float | None] = ContextVar("asked_at", default=None)


def is_heavy(*inputs: object) -> bool:
    """Whether working with these may hold up the event loop, which every server shares."""
    return weight_of(inputs) > 1


def weight_of(given: object) -> float:
    """The share that it takes of what the event loop can spare. A class that can grow large has a `job_weight`."""
    match given:
        case bytes():  # a file
            return math.inf
        case str():
            return len(given) / SHORT_TEXT
        case list() | tuple():
            return sum(map(weight_of, given))
        case partial():
            return weight_of(given.args)
        case _ if hasattr(given, "job_weight"):
            return float(given.job_weight)
        case GameState():
            return math.inf if game_of(given).is_slow(given, False) else 0
        case _:
            return 0


@dataclass(eq=False, slots=True)
class Turn:
    """A place in the queue, and then the use of a worker."""

    requester: Requester
    has_come: asyncio.Event
    worker: WorkerProcess | WorkerThread | None = None

    async def run(self, function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        assert self.worker
        job = asyncio.create_task(asyncio.to_thread(self.worker.run, partial(function, *arguments, **options)))
        try:
            result: T = await asyncio.shield(job)
        except asyncio.CancelledError:
            # The worker must be free before the next job is given to it.
            while not job.done():
                self.worker.kill()
                await asyncio.wait([job], timeout=0.1)
            if not job.cancelled():
                job.exception()
            raise
        return result


class Jobs:
    """A job is a top-level function with no side effects. What it takes and returns must pickle.

    A `Refusal` comes through as it was raised.
    """

    def __init__(self, dice: Dice, workers: Workers = Workers()) -> None:
        """With any dice but the system's, threads take the workers' place, and nothing limits time or memory."""

        def new_worker() -> WorkerProcess | WorkerThread:
            return WorkerProcess(workers.megabytes) if isinstance(dice, SystemDice) else WorkerThread(dice)

        self.queue = WorkerQueue([new_worker() for _ in range(workers.count)])
        self._brief_worker = new_worker()
        self._brief_queue = WorkerQueue(
            [self._brief_worker], keeps_workers=True
        )  # starting one takes longer than such a job

    def prepare_for(self, brief_job: Callable[..., object]) -> None:
        """Have the worker for brief jobs start now, and import this one, so that the first does not wait for that."""
        self._brief_worker.start(brief_job.__module__)

    async def run(self, requester: Requester, function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        """For a job that takes as long as its input is heavy: in a worker if it is, and otherwise at once."""
        if is_heavy(*arguments, *options.values()):
            return await self.run_long(requester, function, *arguments, **options)
        return function(*arguments, **options)

    async def run_long(
        self, requester: Requester, function: Callable[P, T], *arguments: P.args, **options: P.kwargs
    ) -> T:
        """For a job that may take long whatever it is given: always in a worker."""
        async with self.queue.turn(requester) as turn:
            return await turn.run(function, *arguments, **options)

    async def run_brief(
        self, requester: Requester, function: Callable[P, T], *arguments: P.args, **options: P.kwargs
    ) -> T:
        """For a job that stops itself within a moment, unless its input is heavy.

        Such jobs have a worker to themselves, so they neither wait for long ones nor count among them.
        """
        if is_heavy(*arguments, *options.values()):
            return await self.run_long(requester, function, *arguments, **options)
        async with self._brief_queue.turn(requester) as turn:
            return await turn.run(function, *arguments, **options)

    def close(self) -> None:
        """Refuse the jobs that are with the workers or waiting for one, and any more."""
        self.queue.close()
        self._brief_queue.close()


class WorkerQueue:
    """Servers take turns, and no server holds more than one worker."""

    def __init__(self, workers: list[WorkerProcess | WorkerThread], *, keeps_workers: bool = False) -> None:
        """Unless it keeps them, its workers end when they have been idle for a while."""
        self._workers = workers
        self._keeps_workers = keeps_workers
        self._turns: list[Turn] = []
        self._stopped = False
        self._when_idle: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, requester: Requester) -> AsyncIterator[Turn]:
        """Wait for a worker, and hold it. Queue nothing more inside this: it would wait for this turn to end."""
        self._check_room(requester)
        turn = Turn(requester, asyncio.Event())
        self._turns.append(turn)
        self._stop_idling()
        stop_reporting = self._start_reporting(turn)
        try:
            self._hand_out()
            await _wait_for(turn)
            if self._stopped:
                raise Illegal("I am shutting down, so nothing was done. Try again when I am back.")
            yield turn
        finally:
            stop_reporting()
            self._turns.remove(turn)
            # Its server goes to the back.
            self._turns.sort(key=lambda other: other.requester.guild_id == requester.guild_id)
            self._hand_out()
            if not self._turns and not self._keeps_workers:
                # In a context of its own, so that it is no part of the command that happened to come last.
                self._when_idle = Context().run(asyncio.get_running_loop().call_later, IDLE, self._end_workers)

    def close(self) -> None:
        self._stopped = True
        self._end_workers()

    def _end_workers(self) -> None:
        self._stop_idling()
        for worker in self._workers:
            worker.close()

    def _stop_idling(self) -> None:
        if self._when_idle:
            self._when_idle.cancel()

    def _check_room(self, requester: Requester) -> None:
        if requester.user_id is None:
            return
        requesters = [turn.requester for turn in self._turns]
        if any(other.user_id == requester.user_id for other in requesters):
            raise OverLimit("I am still working on your last request. Ask again once that is done.")
        from_this_server = sum(other.guild_id == requester.guild_id for other in requesters)
        if from_this_server >= MOST_FOR_A_SERVER or len(requesters) >= MOST_IN_ALL:
            raise OverLimit("I am busy with a lot of long jobs just now. Ask again in half a minute.")

    def _hand_out(self) -> None:
        for turn in self._turns:
            under_way = [other for other in self._turns if other.worker]
            free = [worker for worker in self._workers if all(other.worker is not worker for other in under_way)]
            if free and all(other.requester.guild_id != turn.requester.guild_id for other in under_way):
                turn.worker = free[0]
                turn.has_come.set()

    def _start_reporting(self, turn: Turn) -> Callable[[], None]:
        """Returns what stops it."""
        listener = on_progress.get()
        if listener is None:
            return lambda: None
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def report(seconds: int) -> None:
            nonlocal timer
            timer = loop.call_later(REPORT_GAP, report, seconds + REPORT_GAP)
            listener(Progress(seconds, None if turn.worker else self._ahead_of(turn)))

        timer = loop.call_later(FIRST_REPORT, report, FIRST_REPORT)
        return lambda: timer.cancel()

    def _ahead_of(self, turn: Turn) -> int:
        place = self._turns.index(turn)
        return place + sum(1 for later in self._turns[place:] if later.worker)


async def _wait_for(turn: Turn) -> None:
    """A user's job that cannot begin in time is refused, while they can still be told."""
    asked = asked_at.get()
    try:
        async with asyncio.timeout_at(None if asked is None or turn.requester.user_id is None else asked + MOST_WAIT):
            await turn.has_come.wait()
    except TimeoutError:
        raise OverLimit(
            f"I was busy with other long jobs for {MOST_WAIT // 60} minutes, so that was not done. Ask again later."
        ) from None


def fill_in(reading: Reading, finished_copy: Reading) -> None:
    reading.noted[:] = finished_copy.noted
    reading.remarks[:] = finished_copy.remarks
    reading.rolled[:] = finished_copy.rolled


def read_into_a_copy(reader: Callable[..., T], arguments: tuple[object, ...], reading: Reading) -> tuple[T, Reading]:
    """A job must not change the `Reading` that it is given, so it fills in a copy."""
    copy = replace(reading, noted=list(reading.noted), remarks=list(reading.remarks), rolled=list(reading.rolled))
    return reader(*arguments, copy), copy
