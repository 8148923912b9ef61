"""Where every command, tap and form comes in: the one place where errors are caught, and a slow handler is deferred."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.model import BattleRef
from bot.client import Fracas
from bot.jobs import Progress, asked_at, on_progress
from bot.text.controls import unknown_control
from cogs.delivery.outbox import Outbox
from cogs.kit.ctx import Ctx
from cogs.kit.refusals import tell_refusal
from cogs.kit.taps import HANDLERS
from cogs.ui.components import read_link
from cogs.ui.discord_errors import UNREACHABLE, Remedy, remedy
from cogs.ui.replies import Interaction
from rules.errors import Illegal, OverLimit, Refusal

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds of Discord's three after which an answer is promised rather than given
MOST_COMMANDS = 600  # for one user in a minute
_SHUTDOWN_WAIT = 5  # seconds for handlers to finish
_ANSWER_REFUSED = "Discord would not take my answer. This server's AutoMod may have blocked a word or a link in it."


class Router(commands.Cog):
    def __init__(self, bot: Fracas) -> None:
        self.bot = bot
        self._allowances: OrderedDict[int, app_commands.Cooldown] = OrderedDict()
        self._busy: set[asyncio.Task[Any]] = set()
        self._closing = False

    @staticmethod
    def of(bot: Fracas) -> "Router":
        return cast("Router", bot.get_cog("Router"))

    async def run(self, interaction: Interaction, handler: Callable[[Ctx], Awaitable[None]]) -> None:
        """A refusal is told in private. Anything else is logged, and the user hears that it failed."""
        ctx = Ctx(interaction)
        reply = ctx.reply
        defer_later = asyncio.get_running_loop().call_later(PATIENCE, lambda: self._aside(reply.defer()))
        listening = on_progress.set(lambda progress: self._aside(reply.progress(_progress_words(progress))))
        asking = asked_at.set(asyncio.get_running_loop().time())
        self._track(asyncio.current_task())
        try:
            if self._closing:
                raise Illegal("I am shutting down, so nothing was changed. Try again when I am back.")
            self._count(ctx.user.id)
            await handler(ctx)
        except Refusal as refusal:
            await _quietly(tell_refusal(ctx, refusal))
        except UNREACHABLE as error:
            log.warning("Could not answer interaction %d: %s", interaction.id, error)
            if remedy(error) is Remedy.SEND_LESS:
                await _quietly(ctx.tell(_ANSWER_REFUSED))
        except Exception:
            log.exception("Interaction %d failed in channel %s", interaction.id, interaction.channel_id)
            await _quietly(ctx.tell("Something went wrong on my side. /battle status shows where things stand."))
        finally:
            defer_later.cancel()
            on_progress.reset(listening)
            asked_at.reset(asking)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """discord.py's own routing would drop a tap whose button has left its message, and a form after a restart."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.run(interaction, _follow_link)

    async def on_command_fault(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """What fails before a command begins, as when a user's app has an older list of commands."""
        log.error("A command could not begin: %r", error)
        words = "I could not read that command. Restart your Discord app, and try again."
        await self.run(interaction, lambda ctx: ctx.tell(words))

    async def cog_unload(self) -> None:
        """Let the handlers that are under way finish, and begin no more."""
        self._closing = True
        await self._drain(_SHUTDOWN_WAIT)
        self.bot.jobs.close()
        await self._drain(1)  # for those whose work that has ended to be told
        await Outbox.of(self.bot).stop()

    async def _drain(self, seconds: float) -> None:
        if busy := self._busy - {asyncio.current_task()}:
            await asyncio.wait(busy, timeout=seconds)

    def _aside(self, answer: Awaitable[None]) -> None:
        self._track(asyncio.create_task(_quietly(answer)))

    def _track(self, task: asyncio.Task[Any] | None) -> None:
        if task:
            self._busy.add(task)
            task.add_done_callback(self._busy.discard)

    def _count(self, user_id: int) -> None:
        allowance = self._allowances.pop(user_id, None) or app_commands.Cooldown(MOST_COMMANDS, 60)
        self._allowances[user_id] = allowance
        if len(self._allowances) > 10_000:
            self._allowances.popitem(last=False)
        if allowance.update_rate_limit(time.time()):
            raise OverLimit(f"That is more than {MOST_COMMANDS} commands in a minute. Try again in a minute.")


async def _follow_link(ctx: Ctx) -> None:
    data = cast("dict[str, Any]", ctx.interaction.data)
    link = read_link(data["custom_id"], data.get("values", ()))
    if link.verb not in HANDLERS:
        raise unknown_control()
    if link.battle:
        ctx.ref = BattleRef(link.battle, link.prompt or None, ctx.message.id if ctx.message else None)
    await HANDLERS[link.verb](ctx, link.arguments)


def _progress_words(progress: Progress) -> str:
    if progress.ahead is None:
        return f"Working on it… {progress.seconds} seconds so far."
    return f"Waiting for my turn to work on it… {progress.seconds} seconds so far. Jobs ahead: {progress.ahead}."


async def _quietly(answer: Awaitable[None]) -> None:
    try:
        await answer
    except UNREACHABLE as error:
        log.warning("Could not answer an interaction: %s", error)
