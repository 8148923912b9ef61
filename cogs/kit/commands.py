"""What every cog is made from."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from discord import app_commands
from discord.ext import commands
from discord.utils import MISSING

from bot.client import Fracas
from cogs.kit.errors import ErrorBoundary
from cogs.ui.replies import Interaction

Handler = Callable[..., Awaitable[None]]


class BaseCog(commands.Cog):
    def __init__(self, bot: Fracas, boundary: ErrorBoundary) -> None:
        self.bot = bot
        self.boundary = boundary


def command(*, name: str = MISSING) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Make a slash command of a cog's method, which takes a `Ctx` and the options. It runs inside the boundary."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)  # discord.py reads the options and their descriptions from the method
        async def bounded(cog: BaseCog, interaction: Interaction, **options: Any) -> None:
            await cog.boundary.run(interaction, lambda ctx: handler(cog, ctx, **options))

        return app_commands.command(name=name)(bounded)

    return declare
