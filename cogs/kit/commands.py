"""Slash commands. Discord shows a command's docstring to users, with the options under `Args`."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, cast

import discord
from discord import app_commands
from discord.utils import MISSING

from cogs.kit.router import Router
from cogs.ui.replies import Interaction
from rules.notation.fights import with_names

Handler = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]

BATTLE = app_commands.Group(name="battle", description="Run this channel's battle")
GM = app_commands.Group(name="gm", description="The GM's tools")
PARTY = app_commands.Group(name="party", description="This channel's party")
CHARACTER = app_commands.Group(name="character", description="Your saved characters")
ENCOUNTER = app_commands.Group(name="encounter", description="Your saved fights")
LIBRARY = app_commands.Group(name="library", description="Your own monsters and gear")
FORGET = app_commands.Group(name="forget", description="Delete stored data")

COMMANDS: list[Command | app_commands.Group | app_commands.ContextMenu]
COMMANDS = [BATTLE, GM, PARTY, CHARACTER, ENCOUNTER, LIBRARY, FORGET]


def command(group: app_commands.Group | None = None, name: str = MISSING) -> Callable[[Handler], Command]:
    """Make a slash command of a function that takes a `Ctx` and the options."""

    def declare(handler: Handler) -> Command:
        @wraps(handler)  # discord.py reads the options and their descriptions from the handler
        async def routed(interaction: Interaction, **options: Any) -> None:
            names = _names_in(interaction)
            options |= {key: with_names(value, names) for key, value in options.items() if isinstance(value, str)}
            await Router.of(interaction.client).run(interaction, lambda ctx: handler(ctx, **options))

        made: Command = app_commands.command(name=name)(routed)
        if group:
            group.add_command(made)
        else:
            COMMANDS.append(made)
        return made

    return declare


def _names_in(interaction: Interaction) -> dict[int, str]:
    """By id. Discord may resolve the mentions in a string option, but does not promise to."""
    resolved = cast("dict[str, Any]", interaction.data).get("resolved", {})
    names = {int(key): role["name"] for key, role in resolved.get("roles", {}).items()}
    for key, user in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(key, {}).get("nick")
        names[int(key)] = nickname or user.get("global_name") or user["username"]
    return names | {interaction.user.id: interaction.user.display_name}


def on_messages(name: str) -> Callable[[Handler], Handler]:
    """Put a function that takes a `Ctx` and a message in the context menu of every message."""

    def declare(handler: Handler) -> Handler:
        async def routed(interaction: Interaction, message: discord.Message) -> None:
            await Router.of(interaction.client).run(interaction, lambda ctx: handler(ctx, message))

        COMMANDS.append(app_commands.ContextMenu(name=name, callback=routed))
        return handler

    return declare
