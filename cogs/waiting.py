"""Being waited for, and saying not to."""

from bot.battle import actions
from bot.battle.journal import running_battles
from bot.campaign import roll_calls
from bot.text.markup import DISCORD, facts
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.tnt.saves import roll_own
from cogs.ui.components import Components, Style, button
from cogs.ui.posts import Post

_PAGE = 10  # lines in a message
_ROLLS = 4


@command()
async def away(ctx: Ctx, away: bool | None = None) -> None:
    """Tell this battle not to wait for you or ping you. Use it again when you are back.

    Args:
        away: Left out, the opposite of now
    """
    if away is None:
        away = ctx.user.id not in (await ctx.look()).setup.away
    await ctx.act(actions.MarkAway(ctx.user.id, away))


@command()
async def waiting(ctx: Ctx) -> None:
    """List every battle and saving roll on this server that waits for you."""
    lines, controls = await waiting_for(ctx)
    lines = lines or ["Nothing waits for you."]
    for start in range(0, len(lines), _PAGE):
        page = "\n".join(lines[start : start + _PAGE])
        await ctx.reply.private(Post(content=page, controls=[] if start else controls))


async def waiting_for(ctx: Ctx) -> tuple[list[str], Components]:
    """A line for each thing that waits for this user, and a button for each of the first few rolls."""
    calls = await ctx.read(roll_calls.waiting_for)
    waiting = [(call.channel_id, DISCORD.text(call.title), call.deadline_at) for call in calls]
    for number, channel, deadline in await ctx.read(running_battles, awaiting=True):
        waiting.append((channel, f"battle {number}", deadline))
    lines = [
        facts(f"<#{channel}>", what, f"ends {DISCORD.time(until)}" if until else "") for channel, what, until in waiting
    ]
    rolls = [button(f"Roll: {call.title}", roll_own.link(call.id), Style.success) for call in calls[:_ROLLS]]
    return lines, [*rolls]
