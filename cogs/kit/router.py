"""Handing buttons, menus and forms to their handlers."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Fracas
from bot.text.controls import unknown_control
from cogs.delivery.outbox import Outbox
from cogs.kit import forms, pasting, questions
from cogs.kit.commands import BaseCog
from cogs.kit.ctx import Ctx
from cogs.kit.errors import ErrorBoundary
from cogs.ui.components import ComponentId, read_component
from cogs.ui.replies import Interaction

log = logging.getLogger(__name__)

_SHUTDOWN_WAIT = 5  # seconds for handlers to finish


class Router(BaseCog):
    def __init__(self, bot: Fracas, boundary: ErrorBoundary, cogs: Iterable[BaseCog]) -> None:
        super().__init__(bot, boundary)
        self.handlers: dict[str, Callable[[Ctx, ComponentId], Awaitable[None]]] = {"again": forms.show_again}
        self.handlers["ask"] = questions.ask
        self.handlers[pasting.ACCEPT] = partial(pasting.accept, self.handlers)
        self.handlers |= dict.fromkeys(("hd-form", "mr-form"), partial(questions.carry_on, self.handlers))
        for cog in cogs:
            for _, method in inspect.getmembers(cog, inspect.ismethod):
                self.handlers |= dict.fromkeys(getattr(method, "verbs", ()), method)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        async def route(ctx: Ctx) -> None:
            message = ctx.message.id if ctx.message else None
            component = read_component(cast("dict[str, Any]", interaction.data), message)
            if component.verb not in self.handlers:
                raise unknown_control()
            ctx.ref = component.ref
            await self.handlers[component.verb](ctx, component)

        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.boundary.run(interaction, route)

    async def on_command_fault(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """What fails before a command begins, as when a user's app has an older list of commands."""
        log.error("A command could not begin: %r", error)
        words = "I could not read that command. Restart your Discord app, and try again."
        await self.boundary.run(interaction, lambda ctx: ctx.tell(words))

    async def cog_unload(self) -> None:
        await self.boundary.drain(_SHUTDOWN_WAIT)
        self.bot.jobs.close()
        await self.boundary.drain(1)  # for those whose work that has ended to be told
        await Outbox.of(self.bot).stop()
