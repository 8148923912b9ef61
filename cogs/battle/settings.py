"""How a battle is run: its clock, its settings, its GMs and its channel."""

from typing import Literal

import discord
from discord import app_commands

from bot.battle import actions
from bot.battle.deadlines import read_deadline
from bot.battle.model import BattleRef
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, command
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from rules.errors import Invalid
from rules.notation.options import read_number


@command(BATTLE)
async def pause(ctx: Ctx) -> None:
    """Stop the deadline's clock."""
    await ctx.act(actions.Pause())


@command(BATTLE)
async def resume(ctx: Ctx) -> None:
    """Start the clock again, with the round's whole time."""
    await ctx.act(actions.Resume())


@tap("resume")
async def restart_clock(ctx: Ctx) -> None:
    await ctx.act(actions.Resume())


@command(BATTLE, "set")
async def configure(
    ctx: Ctx, deadline: str | None = None, hidden: bool | None = None, auto_close: bool | None = None
) -> None:
    """Change how this battle is run.

    Args:
        deadline: Time for each round or turn, like 24h, daily 20:00 Europe/Berlin, or off
        hidden: Keep the monsters' figures from the players
        auto_close: T&T: close the turn once everyone has acted
    """
    action = actions.Configure(read_deadline(deadline) if deadline else None, hidden, auto_close)
    if action == actions.Configure():
        raise Invalid("Name something to change, like /battle set deadline: 24h.")
    await ctx.act(action)


@command(BATTLE)
async def gm(ctx: Ctx, user: discord.User, post: Literal["co-gm", "gm", "player"] = "co-gm") -> None:
    """Add a co-GM, or hand the battle over.

    Args:
        user: Who
        post: gm hands over; player takes a co-GM's post away
    """
    if user.bot:
        raise Invalid("A bot cannot run a battle. Name a person.")
    await ctx.act(actions.Appoint(user.id, post))


@command(BATTLE)
@app_commands.autocomplete(battle=autocomplete.running)
async def move(ctx: Ctx, battle: str) -> None:
    """Bring a battle here from another channel, even a locked or deleted one.

    Args:
        battle: The number on its card
    """
    ctx.ref = BattleRef(read_number(battle))
    await ctx.act(actions.Relocate(ctx.actor.channel_id))
