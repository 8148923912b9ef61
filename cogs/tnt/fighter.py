"""Which character a command or a tap is for, and answering with one of its panels."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from bot.battle.model import Committed, Record
from bot.battle.resolving import check_game, check_running
from bot.games.tnt import seats
from bot.games.tnt.seats import Who
from bot.games.tnt.views import view
from bot.runner import Actor
from bot.text.markup import DISCORD, shorten
from bot.worker import WorkerLost
from cogs.kit.ctx import Ctx
from cogs.kit.forms import carrying_narration
from cogs.ui.components import ComponentId, choices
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


async def tapped_fighter(ctx: Ctx, component: ComponentId, *, to_act: bool = True) -> OwnFighter | None:
    """The character that a tap is for. A user who runs several is asked, and gives None."""
    record = await ctx.look(component.ref)
    battle = tnt_battle(record)
    own = (
        component.numbers(1)
        if component.argument
        else seats.own_fighters(battle, record.caller(ctx.actor), to_act=to_act)
    )
    if len(own) == 1:
        return own_fighter(record, ctx.actor, own[0])
    options = [(shorten(battle.fighters[who].name, 24), str(who)) for who in own]
    await ctx.reply.panel(Post(content="For whom?", controls=choices("Pick a character", component, options, 0)))
    return None


P = ParamSpec("P")


async def show_panel(
    ctx: Ctx,
    draw: Callable[Concatenate[OwnFighter, P], Post],
    own: OwnFighter,
    *arguments: P.args,
    **options: P.kwargs,
) -> None:
    await ctx.reply.panel(carrying_narration(await drawn(ctx, draw, own, *arguments, **options), ctx))


async def drawn(
    ctx: Ctx,
    draw: Callable[Concatenate[OwnFighter, P], Post],
    own: OwnFighter,
    *arguments: P.args,
    **options: P.kwargs,
) -> Post:
    """A panel works out its character's chances, which in a large battle is work for a worker."""
    panel = await ctx.work_out(draw, own, *arguments, **options)
    if own.who in own.field.proposals:
        warning = DISCORD.bold("Your stunt waits for the GM to set its level. Any other action cancels it.")
        panel.content = f"{warning}\n{panel.content}".strip()
    return panel


async def publish_and_show_panel(ctx: Ctx, committed: Committed, draw: Callable[[OwnFighter], Post], who: Who) -> None:
    """For a change that does not take the character's turn."""
    own = own_fighter(committed.record, ctx.actor, who)
    panel = None
    with suppress(OverLimit, WorkerLost):  # the change is saved, and must be posted even without its panel
        panel = carrying_narration(await drawn(ctx, draw, own), ctx)
    await ctx.publish(committed, panel)
