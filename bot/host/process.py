"""`fracas run`, `demo` and `health`: the bot as a process, with its log, signals, heartbeat and logins."""

import asyncio
import gc
import logging
import signal
import sys
import time
from collections.abc import Coroutine
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.client import EXTENSION, Fracas, create_bot
from bot.host.config import WHERE_TOKEN, Settings, read_settings
from bot.storage import outbox
from bot.storage.claim import DatabaseClaim
from bot.storage.errors import SetupError, StorageFault
from bot.storage.migrate import migrate, revisions

log = logging.getLogger(__name__)

HEARTBEAT = "heartbeat"
LAST_LOGIN = "last-login"
BEAT = 30  # seconds
LOGIN_GAP = 120  # seconds for each shard: at most 720 logins a day, where Discord resets the token at 1,000
_STUCK = "Delivery is stuck: Discord has taken no post for two minutes. Look in the log for a rate limit."
_CERTIFICATE_ADVICE = (
    "On macOS, open Install Certificates.command in Python's folder under Applications. "
    "Elsewhere, install the ca-certificates package, and check the clock."
)


async def run(or_demo: bool) -> int:
    settings = read_settings()
    if or_demo and not settings.token:
        print("There is no DISCORD_TOKEN in the environment or in .env, so this is the demo.")
        await demo(port=None, no_browser=False)
        return 0
    start_log(settings.log_level, settings.token)
    try:
        await until_stopped(serve(settings))
    except aiohttp.ClientConnectorCertificateError as error:
        print(f"fracas: Could not check Discord's certificate: {error}. {_CERTIFICATE_ADVICE}", file=sys.stderr)
        return 1
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        print(f"fracas: Could not stay connected to Discord: {error}. Check the network.", file=sys.stderr)
        return 1
    return 0


async def demo(port: int | None, no_browser: bool) -> None:
    try:
        from bot.host.demo import run_demo
    except ImportError:
        raise SetupError("The demo needs the demo extra. In the checkout: pip install '.[demo]'") from None
    start_log("WARNING")
    await until_stopped(run_demo(port, open_browser=not no_browser))


def health() -> int:
    found = trouble(read_settings())
    print(found or "Connected.")
    return 1 if found else 0


class Redacting(logging.Formatter):
    """Keeps a secret out of every line, whichever library wrote it, tracebacks included."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "[token]") if self._secret else line


def start_log(level: str, secret: str = "") -> None:
    """Only Fracas's own loggers go below INFO: the libraries would write out what users type."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secret))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("discord").setLevel("INFO" if level == "DEBUG" else level)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run until it ends, or until SIGTERM or Ctrl-C cancels it."""
    task = asyncio.create_task(work)
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows
            loop.add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


async def serve(settings: Settings) -> None:
    settings.application_id()
    bot = create_bot(settings.database_url, shards=settings.shards, workers=settings.workers)
    claim = DatabaseClaim(bot.database, settings.shards)
    watching = None
    try:
        # Before Discord is asked, so that a bad database or a second bot costs no login.
        await revisions(bot.database)
        await claim.renew()
        await migrate(bot.database)
        await asyncio.sleep(login_wait(settings))
        _note_login(settings)
        _freeze_loaded_code()
        watching = asyncio.create_task(watch(bot, claim, settings.run_dir))
        # `wait` cancels neither, so a signal leaves the connection up while `close` finishes what is under way.
        ended, _ = await asyncio.wait(
            [asyncio.create_task(bot.start(settings.token)), watching], return_when=asyncio.FIRST_COMPLETED
        )
        ended.pop().result()
    except discord.LoginFailure:
        raise SetupError(f"Discord refused DISCORD_TOKEN. It may have been reset. {WHERE_TOKEN}") from None
    finally:
        if watching:
            watching.cancel()
        await bot.close()
        await claim.release()
        log.info("Stopped")


def login_wait(settings: Settings) -> float:
    """Seconds to wait, so that no restart policy can use up the day's logins."""
    if settings.run_dir is None:
        return 0
    gap = LOGIN_GAP * (settings.shards.count or 1)
    wait = min(gap, max(0.0, gap - _age(settings.run_dir / LAST_LOGIN)))
    if wait:
        log.info("Waiting %.0f seconds to log in, since the last login was so recent", wait)
    return wait


async def watch(bot: Fracas, claim: DatabaseClaim, run_dir: Path | None) -> None:
    """Keep the claim on the database, and the heartbeat. This ends only if another bot has taken the claim."""
    while True:
        with suppress(StorageFault, OSError):
            await claim.renew()
            if run_dir:
                await beat(bot, run_dir)
        await asyncio.sleep(BEAT)


async def beat(bot: Fracas, run_dir: Path) -> None:
    """Write the heartbeat if every shard is connected and the database answers. It is empty unless posts are stuck."""
    if bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values()):
        await bot.database.read(outbox.due, bot.served, now=0, most=1)
        (run_dir / HEARTBEAT).write_text(_STUCK if bot.delivery_watch.is_stuck else "")


def trouble(settings: Settings) -> str | None:
    """What is wrong with the running bot, if anything."""
    if settings.run_dir is None:
        raise SetupError("The health check reads a file that the bot keeps in RUN_DIR. Set it, like RUN_DIR=/data.")
    heartbeat = settings.run_dir / HEARTBEAT
    if _age(heartbeat) >= 3 * BEAT:
        return "No recent heartbeat: the bot is stopped, or cannot reach Discord or its database."
    return _STUCK if heartbeat.stat().st_size else None


def _freeze_loaded_code() -> None:
    """A full garbage collection stops the event loop, and would spend most of its time on what never goes."""
    import_module(EXTENSION)
    gc.freeze()


def _note_login(settings: Settings) -> None:
    try:
        if settings.run_dir:
            (settings.run_dir / LAST_LOGIN).touch()
    except OSError as error:
        raise SetupError(f"Cannot write to RUN_DIR, {settings.run_dir}: {error.strerror}. Check the folder.") from None


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return float("inf")
