"""A refusal as a private post, with the buttons that lead on from it."""

from dataclasses import replace

from bot.battle_runner import ChannelBusy
from bot.campaign.undo_rule import InTheWay
from bot.text.controls import NeedsAnswer, OutOfDate
from bot.text.markup import DISCORD, escape
from cogs.kit.ctx import Ctx
from cogs.ui import gm_panel
from cogs.ui.cards import next_controls
from cogs.ui.components import Components, Link, Style, button, components_of, home_button, link
from cogs.ui.posts import CONTENT, Post, clip
from rules.errors import Offer, Refusal

_BUTTONS = {  # the label and the verb
    Offer.HOME: ("What next?", "home"),
    Offer.NEW_FIGHT: ("New fight", "new-fight"),
    Offer.NEW_CHARACTER: ("Make a character", "home-character"),
    Offer.START_PARTY: ("Start a party", "party-start"),
    Offer.JOIN_PARTY: ("Join", "party-join"),
    Offer.SHOW_PARTY: ("Show party", "party-show"),
    Offer.BANDS: ("Bands", "party-bands"),
    Offer.REVIVE: ("GM: revive", "party-revive"),
    Offer.TRY: ("Try something…", "try"),
}


async def tell_refusal(ctx: Ctx, refusal: Refusal) -> None:
    """A GM's panel that is out of date is drawn again, under the words."""
    post = await refusal_post(ctx, refusal)
    record = await ctx.last_battle() if isinstance(refusal, OutOfDate) else None
    if record and record.is_gm(ctx.actor) and (panel := gm_panel.redrawn(ctx.message, record)):
        await ctx.reply.panel(replace(panel, content=post.content))
    else:
        await ctx.reply.private(post)


async def refusal_post(ctx: Ctx, refusal: Refusal) -> Post:
    if isinstance(refusal, ChannelBusy):
        return Post(content=_whose_battle(ctx, refusal))
    return Post(content=clip(escape(str(refusal)), CONTENT), controls=await _controls(ctx, refusal))


def _whose_battle(ctx: Ctx, busy: ChannelBusy) -> str:
    actor = ctx.actor
    owner = "Your" if busy.gm == actor.user_id else f"{DISCORD.user(busy.gm)}'s" if busy.gm else "A party's"
    place = f"{ctx.interaction.guild_id or '@me'}/{busy.channel}/{busy.post or ''}".rstrip("/")
    return (
        f"{owner} [battle](https://discord.com/channels/{place}) is already running in this channel. "
        "Use a thread or another channel, or its GM or a server manager can end it with /battle end."
    )


async def _controls(ctx: Ctx, refusal: Refusal) -> Components:
    if refusal.offer:
        label, verb = _BUTTONS[refusal.offer]
        return [button(label, link(verb))]
    if isinstance(refusal, InTheWay):
        first = Link("gm-undo", battle=refusal.battle) if refusal.battle else link("undo-first", refusal.step)
        return [button("Take that back…", first, Style.primary)]
    if isinstance(refusal, NeedsAnswer) and (record := await ctx.last_battle()):
        return components_of(refusal.controls, record)
    if isinstance(refusal, OutOfDate):
        record = await ctx.last_battle()
        return next_controls(record) if record else [home_button()]
    return []
