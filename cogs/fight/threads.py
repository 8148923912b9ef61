"""A fight that finds its channel busy is offered a thread of its own."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs.kit.ctx import Ctx
from cogs.kit.refusals import refusal_post
from cogs.ui.components import Link, Style, button, links_on
from cogs.ui.discord_errors import UNREACHABLE
from cogs.ui.posts import Post, clip
from rules.errors import Illegal, Refusal

_NEEDED = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)


async def offer_thread(ctx: Ctx, busy: Refusal, to: Link, kept: Sequence[discord.Embed] | None = ()) -> None:
    """`kept` holds the fight for the link's handler, or is None if the fight is too long for that."""
    if kept is None or _channel_for_thread(ctx) is None:
        raise busy
    told = await refusal_post(ctx, busy)
    await ctx.reply.private(Post(list(kept), told.content, controls=[button("Start in a thread", to, Style.primary)]))


async def move_to_new_thread(ctx: Ctx) -> None:
    """Whatever the handler starts from here on is there. The offer is used up."""
    if ctx.message is None or not links_on(ctx.message):
        raise Illegal("That fight has its thread already.")
    if (channel := _channel_for_thread(ctx)) is None:
        raise Illegal("I may not make a thread here. Start the fight in another channel.")
    ctx.counts_as = ctx.message.id
    name = clip(f"{ctx.user.display_name}'s battle", 100)
    try:
        ctx.thread = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
    except UNREACHABLE:
        raise Illegal("Discord would not make the thread. Make one yourself, and start the fight there.") from None
    await ctx.reply.panel(Post(content=f"Your battle has a thread: {ctx.thread.mention}"))
    with suppress(*UNREACHABLE):
        await ctx.thread.add_user(ctx.user)


def _channel_for_thread(ctx: Ctx) -> discord.TextChannel | None:
    """Nobody gets a thread from the bot that they could not have made themselves."""
    interaction = ctx.interaction
    may = interaction.app_permissions >= _NEEDED and interaction.permissions >= _NEEDED
    channel = interaction.channel
    return channel if may and isinstance(channel, discord.TextChannel) and not channel.is_news() else None
