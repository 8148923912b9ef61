"""A worker process, from both ends: the bot's handle on it, and the loop that it runs.

A library's pool does less. Pebble's, like all that are built on `multiprocessing`, runs an embedder's main module
again, and starts each worker with the token in its environment. Loky's keeps 30 MB of helper processes for good.
In both, a worker that dies while idle breaks the pool.
"""

import logging
import mmap
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import SystemRandom
from typing import Any

from rules.dice import Dice, RandomDice
from rules.errors import OverLimit, Refusal

log = logging.getLogger(__name__)

Job = Callable[[], Any]

MOST_SECONDS = 30  # of processor time, so that a busy host refuses no more than an idle one
_MOST_WAIT = 600  # seconds by the clock, for a worker that hangs, and on Windows
_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")
_OUT_OF_MEMORY = 12  # the exit code
_NICENESS = 5  # so that commands come first when every core is busy
_MOST_KEPT = 130 * 2**20  # bytes; Python seldom gives memory back, so a worker that has grown past this is replaced


@dataclass(frozen=True, slots=True)
class JobResult:
    result: Any = None
    refusal: Refusal | None = None
    fault: str | None = None  # a traceback
    has_grown: bool = False


class SystemDice(RandomDice):
    """The operating system's generator, which has no state, and so is the same in any process."""

    def __init__(self) -> None:
        super().__init__(SystemRandom())

    def __reduce__(self) -> tuple[type["SystemDice"], tuple[()]]:
        return SystemDice, ()


class WorkerLost(Refusal):
    """The worker died with the job unfinished."""


class WorkerProcess:
    """Starts with its first job, and is replaced when it dies."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, module: str) -> None:
        """Ahead of its first job, whose module it imports meanwhile. This does not wait."""
        with suppress(WorkerLost):  # the job will try again
            self._started(module)

    def run(self, job: Job) -> Any:
        """Do one job. This blocks, so it is called on a thread."""
        outcome = self._exchange(pickle.dumps((job, MOST_SECONDS)))
        if outcome.has_grown:
            self.close()
        if outcome.refusal:
            raise outcome.refusal
        if outcome.fault:
            raise RuntimeError(f"A job failed in its worker:\n{outcome.fault}")
        return outcome.result

    def kill(self) -> None:
        """End the job that is under way. Any thread may call this."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process = self._process
        self._process = None
        if process:
            process.kill()
            with suppress(OSError), process:  # leaving this closes its pipes, and waits for it
                pass

    def _exchange(self, job: bytes) -> JobResult:
        process = self._started()
        assert process.stdin and process.stdout
        timer = threading.Timer(_MOST_WAIT, process.kill)
        timer.start()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            outcome: JobResult = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=1)  # for its own exit code
            self.close()
            raise self._cause_of_death(process.returncode) from None
        finally:
            timer.cancel()
        return outcome

    def _cause_of_death(self, code: int) -> Refusal:
        advice = "so nothing was done. Try it with fewer fighters or fewer dice, or a round at a time."
        if sys.platform != "win32" and code == -signal.SIGPROF:
            return OverLimit(f"That takes more than the limit of {MOST_SECONDS} seconds, {advice}")
        if code in (_OUT_OF_MEMORY, -signal.SIGABRT):  # pydantic's core aborts when it cannot have memory
            return OverLimit(f"That needs more than this bot's limit of {self._megabytes} MB of memory, {advice}")
        log.warning("A worker died with code %s, and will be replaced", code)
        return WorkerLost("The process that was working on that stopped, so nothing was done. Try again.")

    def _started(self, module: str = __name__) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.close()
            try:
                self._process = _start(self._megabytes, module)
            except OSError as error:
                log.warning("Could not start a worker: %s", error)
                raise WorkerLost("I could not start a process to work on that. Try again, or tell my host.") from None
        return self._process


class WorkerThread:
    """Takes a worker process's place in a bot that was given its own dice, which cannot leave this process.

    All else is pickled both ways, so a job that passes a test here can also go to a process.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def run(self, job: Job) -> Any:
        try:
            return _copy(_copy(job, self._dice)(), self._dice)
        except Refusal as refusal:
            raise _copy(refusal, self._dice) from None

    def start(self, module: str) -> None:
        """There is nothing to start or to import."""

    def kill(self) -> None:
        """A thread cannot be stopped, so its job runs to its end."""

    close = kill


def _copy(value: object, dice: Dice) -> Any:
    """By pickling. The copy shares the dice."""

    class Writer(pickle.Pickler):
        def persistent_id(self, part: object) -> str | None:
            return "dice" if part is dice else None

    class Reader(pickle.Unpickler):
        def persistent_load(self, _name: str) -> Dice:
            return dice

    pickled = BytesIO()
    Writer(pickled).dump(value)
    return Reader(BytesIO(pickled.getvalue())).load()


def _start(megabytes: int, module: str) -> subprocess.Popen[bytes]:
    """Not by multiprocessing, which would run the main module of whoever embeds the bot a second time."""
    environment = {name: value for name, value in os.environ.items() if name not in _SECRETS}
    environment["PYTHONPATH"] = os.pathsep.join(entry or os.curdir for entry in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from bot.worker import serve; serve({megabytes}, {module!r})"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        # Ctrl-C is for the bot, which lets work under way finish. Windows has its own way to say so.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def serve(megabytes: int, module: str) -> None:
    """Do the jobs on standard input, one by one. A job that passes a limit ends the process with its own code."""
    _confine(megabytes)
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print must not get among the answers
    try:
        import_module(module)
        while True:
            answers.write(_answer(*pickle.load(sys.stdin.buffer)))
            answers.flush()
    except (EOFError, BrokenPipeError):  # the bot has gone
        return
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)


def _confine(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # these two are for Linux
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20, megabytes * 2**20))
            Path("/proc/self/oom_score_adj").write_text("1000")  # a machine out of memory ends this, and not the bot


def _answer(job: Job, seconds: float) -> bytes:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)  # counts processor time, and then the system ends the process
    try:
        return pickle.dumps(JobResult(result=job(), has_grown=_has_grown()))
    except Refusal as refusal:
        return pickle.dumps(JobResult(refusal=refusal, has_grown=_has_grown()))
    except MemoryError:
        raise
    except Exception:
        return pickle.dumps(JobResult(fault=traceback.format_exc()))


def _has_grown() -> bool:
    try:
        resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    except OSError:  # only Linux says
        return False
    return resident_pages * mmap.PAGESIZE > _MOST_KEPT
