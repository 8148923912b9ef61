"""A host's machine, with `fracas run` as a real process, and a table of users on the stand-in."""

import asyncio
import os
import signal
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.table import Table, text
from tests.wire.stand_in import StandIn

PATIENCE = 600  # seconds, which only a failing test waits
# The bot takes nothing for slow, however busy the machine is. A test of one of these waits shortens it.
UNHURRIED = (
    "cogs.kit.router.PATIENCE=1e4",
    "cogs.kit.router._SHUTDOWN_WAIT=1e4",
    "cogs.delivery.battles.OLD=1e4",
    "cogs.delivery.battles.EDIT_PATIENCE=1e4",
    "cogs.delivery.outbox.PATIENCE=1e4",
    "cogs.delivery.outbox.SHUTDOWN_WAIT=1e4",
    "bot.jobs.FIRST_REPORT=1e4",
)
SLOW = "options: {multiplier: 1}\nsides: [{troops: 9000 orcs}, {troops: 9000 bandits}]"


async def until(condition, *, gap=0.01):
    """Its first true value."""
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        await asyncio.sleep(gap)
    return value


class Host:
    def __init__(self, discord, folder, database_url, settings=()):
        self.discord = discord
        self.folder = Path(folder)
        self.database_url = database_url
        self.settings = settings
        self.environment = {"DISCORD_TOKEN": discord.token, "DATABASE_URL": database_url}
        self.process = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    async def spawn(self, module, *arguments, log="log"):
        ours = dict.fromkeys(("SHARD_COUNT", "SHARD_IDS", "RUN_DIR", "WORKERS", "WORKER_MEMORY_MB"), "")
        ours["PYTHONPATH"] = str(Path(__file__).parents[2])
        with (self.folder / log).open("w") as file:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", module, *map(str, arguments)),
                stdin=asyncio.subprocess.PIPE,
                stdout=file,
                stderr=file,
                cwd=self.folder,
                env=os.environ | ours | self.environment,
            )

    async def launch(self, log="log"):
        return await self.spawn("tests.wire.launch", self.discord.port, *self.settings, log=log)

    async def start(self):
        """Returns once the bot has identified itself, which is when commands begin to reach it."""
        logins = len(self.discord.gateway.logins)
        self.process = await self.launch()
        await until(lambda: len(self.discord.gateway.logins) > logins or self.process.returncode is not None)
        assert self.process.returncode is None, self.log

    async def ready(self):
        await until(lambda: "Ready as" in self.log, gap=0.05)

    async def set(self, *settings):
        """Change the running bot's waits, each like `module.NAME=number`."""
        before = self.log.count("Set: ")
        self.process.stdin.write(f"{' '.join(settings)}\n".encode())
        await until(lambda: self.log.count("Set: ") > before)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def terminate(self):
        self.process.terminate()
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    def worker_ids(self):
        children = []
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):  # the thread has just ended
                children += (thread / "children").read_text().split()
        return [int(child) for child in children]

    def kill_workers(self):
        for worker in self.worker_ids():
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)


class WireTable(Table):
    """On the wire nothing settles, so each action waits for its answer, and a test waits for what else it expects."""

    async def slash(self, user, command, /, **options):
        return await answered(await user.slash(self.channel, command, **options))

    async def start(self, fight=None, *, scenario=None, **options):
        options |= {"fight": fight} if fight else {"file": ("fight.yaml", scenario.encode())}
        result = await self.slash(self.gm, "battle start", **options)
        await until(lambda: self.posts)
        return result

    async def click(self, user, message, custom_id):
        return await answered(await super().click(user, message, custom_id))

    async def pick(self, user, label, message=None):
        return await answered(await super().pick(user, label, message))

    async def shows(self, words):
        await until(lambda: words in self.story)

    async def card_shows(self, words):
        await until(lambda: any(words in text(post) for post in self.cards))

    @property
    def cards(self):
        return [post for post in self.posts if post.embeds and post.embeds[-1].footer.text]


async def answered(result):
    """Past any "thinking", and any note of progress."""

    def is_final():
        if not result.acknowledged or result._interaction.loading:
            return False
        return result.response is None or "seconds so far" not in result.response.content

    await until(is_final, gap=0.002)
    return result


@asynccontextmanager
async def hosted(folder, database_url, settings=UNHURRIED):
    """A host whose bot has yet to be started, and is killed at the end if it still runs."""
    async with StandIn() as discord:
        host = Host(discord, folder, database_url, settings)
        try:
            yield host
        finally:
            await host.kill()


def new_table(host):
    """A server of its own."""
    return WireTable(host.discord, host.database_url, None)
