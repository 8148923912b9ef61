"""The bot itself: Discord's client, holding the application's services."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.odds import first_forecasts
from bot.battle_runner import Battles
from bot.delivery_watch import DeliveryWatch
from bot.forgetting import Privacy
from bot.jobs import Jobs, Workers
from bot.runner import Runner
from bot.storage.claim import Shards
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.worker import SystemDice
from rules.dice import Dice

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

EXTENSION = "cogs.extension"
# A pin costs three requests and helps only in slow play, so a card is pinned once it has stood this many seconds.
PIN_AFTER = 120
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice to warn about


class Fracas(commands.AutoShardedBot):
    def __init__(self, database_url: str, shards: Shards, dice: Dice, workers: Workers = Workers()) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._request_starts)
        super().__init__(
            command_prefix=[],
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=trace,
            shard_count=shards.count,
            shard_ids=list(shards.ids) if shards.ids else None,  # type: ignore[arg-type]
        )
        self.served = shards
        # Given each request's path, and may delay it.
        self.before_request: Callable[[str], Awaitable[None]] | None = None
        self.database = Database(database_url)
        self.jobs = Jobs(dice, workers)
        self.runner = Runner(self.database, dice)
        self.battles = Battles(self.runner, self.jobs)
        self.privacy = Privacy(self.runner, self.battles)
        self.delivery_watch = DeliveryWatch()
        self.told_gms: set[tuple[int, str]] = set()  # each a channel, and what is wrong with it
        self.characters_rolled = Counter[tuple[int, int, int]]()  # by server, user and newest sheet
        self.pin_after = PIN_AFTER
        self.command_ids: dict[str, int] = {}  # by whole name, like "battle start"
        self._logged_in = False

    async def setup_hook(self) -> None:
        self._logged_in = True
        await migrate(self.database)
        self.jobs.prepare_for(first_forecasts)
        await self.load_extension(EXTENSION)
        for command in await self._commands_on_discord():
            parts = [option.name for option in command.options if isinstance(option, app_commands.AppCommandGroup)]
            self.command_ids |= dict.fromkeys(
                [f"{command.name} {part}" for part in parts] or [command.name], command.id
            )

    async def _commands_on_discord(self) -> list[app_commands.AppCommand]:
        """Send ours, and learn their ids. A failure stops nothing, since Discord still has the last start's."""
        sends_them = self.shard_ids is None or 0 in self.shard_ids  # they are global, so one process is enough
        for request in (self.tree.sync, self.tree.fetch_commands) if sends_them else (self.tree.fetch_commands,):
            try:
                return await request()
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Could not sync the commands, so Discord keeps those it has until a restart: %s", error)
        return []

    async def _request_starts(self, _session: object, _context: object, sent: aiohttp.TraceRequestStartParams) -> None:
        if self.before_request:
            await self.before_request(sent.url.path)

    async def on_ready(self) -> None:
        log.info("Ready as %s on %d servers, with the database %s", self.user, len(self.guilds), self.database)

    async def close(self) -> None:
        """Finish what is under way, disconnect, and let the database go."""
        try:
            if EXTENSION in self.extensions:
                await self.unload_extension(EXTENSION)
            # discord.py's sharded client cannot close before it has logged in.
            await (super().close() if self._logged_in else self.http.close())
        finally:
            self.jobs.close()
            await self.database.close()


def create_bot(
    database_url: str, *, shards: Shards = Shards(), dice: Dice | None = None, workers: Workers = Workers()
) -> Fracas:
    """The bot, not yet connected. `close()` releases all that it holds. Dice come from the system by default."""
    return Fracas(database_url, shards, dice or SystemDice(), workers)
