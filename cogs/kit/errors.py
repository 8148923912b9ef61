"""The one place where a handler's errors are caught, and where a slow handler is deferred."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.jobs import Progress, on_progress
from bot.text.controls import NeedsAnswer, OutOfDate
from cogs.kit.ctx import Ctx
from cogs.ui import gm_panel
from cogs.ui.cards import next_controls
from cogs.ui.components import components_of, home_button
from cogs.ui.discord_errors import UNREACHABLE, Remedy, remedy
from cogs.ui.refusals import refusal_post
from cogs.ui.replies import Interaction
from rules.errors import Illegal, OverLimit, Refusal

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds of Discord's three after which an answer is promised rather than given
MOST_COMMANDS = 600  # for one user in a minute
_ANSWER_REFUSED = "Discord would not take my answer. This server's AutoMod may have blocked a word or a link in it."


class ErrorBoundary:
    """Runs handlers. A refusal is told in private; anything else is logged, and the user hears that it failed."""

    def __init__(self) -> None:
        self._allowances: OrderedDict[int, app_commands.Cooldown] = OrderedDict()
        self._busy: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def run(self, interaction: Interaction, handler: Callable[[Ctx], Awaitable[None]]) -> None:
        ctx = Ctx(interaction)
        reply = ctx.reply
        defer_later = asyncio.get_running_loop().call_later(PATIENCE, lambda: self._aside(reply.defer()))
        listening = on_progress.set(lambda progress: self._aside(reply.progress(_progress_words(progress))))
        self._track(asyncio.current_task())
        try:
            if self._closing:
                raise Illegal("I am shutting down, so nothing was changed. Try again when I am back.")
            self._count(ctx.user.id)
            await handler(ctx)
        except Refusal as refusal:
            await _quietly(_tell_refusal(ctx, refusal))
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

    async def drain(self, seconds: float) -> None:
        """Let the handlers that are under way finish, and begin no more."""
        self._closing = True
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


async def _tell_refusal(ctx: Ctx, refusal: Refusal) -> None:
    """With the buttons that lead on from it, where it has any. The GM's panel is brought up to date."""
    post = refusal_post(refusal)
    if isinstance(refusal, OutOfDate):
        post.controls = [home_button()]
    if isinstance(refusal, NeedsAnswer | OutOfDate):
        with suppress(Refusal):  # this channel has no battle
            record = await ctx.look()
            if isinstance(refusal, NeedsAnswer):
                post.controls = components_of(refusal.controls, record)
            elif record.is_gm(ctx.actor) and (panel := gm_panel.redrawn(ctx.message, record)):
                await ctx.reply.panel(replace(panel, content=post.content))
                return
            else:
                post.controls = next_controls(record)
    await ctx.reply.private(post)


def _progress_words(progress: Progress) -> str:
    if progress.ahead is None:
        return f"Working on it… {progress.seconds} seconds so far."
    return f"Waiting for my turn to work on it… {progress.seconds} seconds so far. Jobs ahead: {progress.ahead}."


async def _quietly(answer: Awaitable[None]) -> None:
    try:
        await answer
    except UNREACHABLE as error:
        log.warning("Could not answer an interaction: %s", error)
