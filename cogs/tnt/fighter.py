"""Which character a command or a tap is for, and answering with one of its panels."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.battle.model import Record
from bot.battle.resolving import MoveCall, check_game, check_running
from bot.games.tnt import seats
from bot.games.tnt.views import view
from bot.runner import Actor
from bot.text.markup import DISCORD
from bot.worker import WorkerLost
from cogs.kit.ctx import Ctx
from cogs.kit.forms import narration, narration_embeds
from cogs.ui.components import any_round, button
from cogs.ui.posts import Post
from rules.errors import OverLimit
from rules.tnt import Battle, Fighter
from rules.tnt.field import Field


def tnt_battle(record: Record) -> Battle:
    """Refuses another system's battle."""
    check_game(record, "tnt")
    assert isinstance(record.state, Battle)
    return record.state


@dataclass(frozen=True, slots=True)
class OwnFighter:
    """A character, on the field as the user who runs it may see it."""

    record: Record
    field: Field
    who: int
    hidden: bool

    @property
    def fighter(self) -> Fighter:
        return self.field.fighters[self.who]

    @property
    def job_weight(self) -> float:
        return self.record.job_weight


def own_fighter(record: Record, actor: Actor, who: seats.Who, *, to_act: bool = True) -> OwnFighter:
    battle = tnt_battle(record)
    caller = record.caller(actor)
    number = seats.find_fighter(battle, caller, who, to_act=to_act)
    seats.check_runs(battle.fighters[number], caller)
    check_running(record)
    return OwnFighter(record, Field(view(battle, caller.hidden)), number, caller.hidden)


async def tapped_fighter(ctx: Ctx, who: int) -> OwnFighter:
    return own_fighter(await ctx.look(), ctx.actor, who)


def back_button(own: OwnFighter, row: int | None = None) -> discord.ui.Button[Any]:
    """To the panel that My turn opens, or from a monster's to the GM's."""
    to = any_round(own.record, "gm") if own.fighter.monster else any_round(own.record, "turn", own.who)
    return button("Back", to, row=row)


async def show_panel(ctx: Ctx, draw: Callable[[OwnFighter], Post], own: OwnFighter, words: str | None = None) -> None:
    """It keeps the narration that the tapped panel held, unless it is given other `words`."""
    await ctx.reply.panel(await _drawn(ctx, draw, own, narration(ctx) if words is None else words))


async def play_and_show_panel(ctx: Ctx, move: MoveCall, draw: Callable[[OwnFighter], Post], who: int) -> None:
    """For a change that does not take the character's turn."""
    committed = await ctx.commit_move(move)
    own = own_fighter(committed.record, ctx.actor, who)
    panel = None
    with suppress(OverLimit, WorkerLost):  # the change is saved, and must be posted even without its panel
        panel = await _drawn(ctx, draw, own, narration(ctx))
    await ctx.publish(committed, panel)


async def _drawn(ctx: Ctx, draw: Callable[[OwnFighter], Post], own: OwnFighter, words: str) -> Post:
    """A panel works out its character's chances, which in a large battle is work for a worker."""
    panel = await ctx.work_out(draw, own)
    if own.who in own.field.proposals:
        warning = DISCORD.bold("Your stunt waits for the GM to set its level. Any other action cancels it.")
        panel.content = f"{warning}\n{panel.content}".strip()
    panel.embeds += narration_embeds(words)
    return panel
