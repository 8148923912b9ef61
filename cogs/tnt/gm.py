"""What only a T&T GM does: who faces whom, the range, a stunt's level, and rulings; and a turn's details."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands

from bot.battle import log
from bot.battle.model import BattleEntry, Record
from bot.games.tnt import gm_moves
from bot.text.controls import item_at
from bot.text.markup import DISCORD, shorten
from cogs.battle.reports import show_details
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.tnt.fighter import tnt_battle
from cogs.ui.components import ComponentId, Components, Style, any_round, button, menu, on_component, this_round
from cogs.ui.posts import Post
from rules.errors import Invalid
from rules.tnt import actions
from rules.tnt.events import TurnClosed
from rules.tnt.field import Field
from rules.tnt.model import RANGES
from rules.tnt.turn.engagement import facings


class TntGmCommands(BaseCog):
    @command()
    @app_commands.autocomplete(who=autocomplete.anyone, foe=autocomplete.anyone)
    async def pair(self, ctx: Ctx, who: str, foe: str) -> None:
        """T&T: change who faces whom.

        Args:
            who: Who leave their foes, like Soldier 1, Soldier 2
            foe: Whom they face now
        """
        await ctx.play(gm_moves.pair, who, foe)

    @command()
    @app_commands.autocomplete(who=autocomplete.anyone, foe=autocomplete.anyone)
    async def aim(self, ctx: Ctx, who: str, foe: str) -> None:
        """T&T: have monsters attack one foe until it falls.

        Args:
            who: The monsters, like Soldier 1, Soldier 2
            foe: Their target
        """
        await ctx.play(gm_moves.aim, who, foe)

    @command(name="range")
    async def set_range(
        self, ctx: Ctx, distance: Literal["point blank", "near", "far", "extreme"], turns: int = 1
    ) -> None:
        """T&T: set the sides apart, so that only missiles and spells reach.

        Args:
            distance: How far
            turns: How long until melee; 0 is now
        """
        level = next(level for level, word in RANGES.items() if word == distance)
        await ctx.act(actions.SetRange(level, turns))

    @command()
    @app_commands.autocomplete(character=autocomplete.mine)
    async def stunt(self, ctx: Ctx, level: int, character: str | None = None) -> None:
        """T&T: set the level of a stunt that a player proposed, and roll it.

        Args:
            level: The level of the saving roll
            character: Whose, if more than one waits
        """
        await ctx.play(gm_moves.allow_stunt, character or None, level)

    @on_component("level")
    async def pick_level(self, ctx: Ctx, component: ComponentId) -> None:
        who, level = component.numbers(2)
        await ctx.play(gm_moves.allow_stunt, who, level)

    @on_component("face")
    async def pick_foe(self, ctx: Ctx, component: ComponentId) -> None:
        fighters = tnt_battle(await ctx.look_as_gm(component.ref)).fighters
        who, foe = (item_at(fighters, number).name for number in component.numbers(2))
        await ctx.play(gm_moves.pair, who, foe)


# The usual outcomes: each a button's label, and its effect.
_OUTCOMES = (
    ("Held for a turn", "held for 1 turn"),
    ("Harmed: 2D", "damage 2D past armor"),
    ("CA −5 for 2 turns", "CA -5 for 2 turns"),
)


class Rulings(BaseCog):
    @command()
    @app_commands.autocomplete(character=autocomplete.mine, target=autocomplete.anyone)
    async def rule(
        self,
        ctx: Ctx,
        ruling: str = "",
        character: str | None = None,
        effect: str | None = None,
        target: str | None = None,
    ) -> None:
        """T&T: say what came of a stunt or a spell.

        Args:
            ruling: Like: The chief goes down in the mud
            character: Whose, if more than one waits
            effect: Like: held for 1 turn
            target: Whom the effect is on
        """
        await ctx.play(gm_moves.give_ruling, character, ruling, effect, target)

    @on_component("rule")
    async def offer_outcomes(self, ctx: Ctx, component: ComponentId) -> None:
        """The argument is whose ruling it is, and then perhaps its target."""
        record = await ctx.look_as_gm(component.ref)
        numbers = component.numbers_from(0) if component.argument else []
        if numbers:
            await ctx.reply.panel(_outcome_panel(record, *numbers[:2]))
        else:  # it was stored with no name
            await forms.show(ctx, this_round(record, "rule-form"))

    @on_component("outcome")
    async def press_outcome(self, ctx: Ctx, component: ComponentId) -> None:
        who, target, which = component.numbers(3)
        _, effect = item_at(_OUTCOMES, which)
        await ctx.play(gm_moves.give_ruling, who, effect=effect, target=target)

    @on_component("rule-in-words", "rule-by-label")
    async def ask_for_words(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look_as_gm(component.ref)
        form = "rule-form" if component.verb == "rule-in-words" else "label-form"
        await forms.show(ctx, this_round(record, form, component.argument))

    @on_component("rule-form")
    async def rule_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        who = component.numbers(1)[0] if component.argument else None
        async with forms.keeping_text(ctx, component):
            await ctx.play(gm_moves.give_ruling, who, component.typed("ruling"))

    @on_component("label-form")
    async def label_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        who, target = component.numbers(2)
        async with forms.keeping_text(ctx, component):
            await ctx.play(gm_moves.give_ruling, who, component.typed("ruling"), component.typed("effect"), target)


def _outcome_panel(record: Record, who: int, target: int | None = None) -> Post:
    field = Field(tnt_battle(record))
    side = item_at(field.fighters, who).side
    faced = facings(field).get(who, [])
    candidates = [*sorted(field.standing(1 - side), key=lambda foe: foe not in faced), *field.standing(side)] or [who]
    target = candidates[0] if target is None else target
    controls: Components = [
        button(label, this_round(record, "outcome", who, target, which), Style.primary, row=0)
        for which, (label, _) in enumerate(_OUTCOMES)
    ]
    controls.append(button("A label…", this_round(record, "rule-by-label", who, target), row=1))
    controls.append(button("Only words…", this_round(record, "rule-in-words", who), row=1))
    controls.append(button("Back", any_round(record, "gm"), row=1))
    if others := [(shorten(field.fighters[i].name), str(i)) for i in candidates if i != target]:
        controls.append(menu("On someone else…", this_round(record, "rule", who), others, row=2))
    name = DISCORD.bold(DISCORD.name(item_at(field.fighters, target).name))
    return Post(content=f"What does {DISCORD.name(field.fighters[who].name)} do to {name}?", controls=controls)


class TntBattleCommands(BaseCog):
    @command()
    async def details(self, ctx: Ctx, turn: int | None = None) -> None:
        """T&T: every sum in the close of a turn.

        Args:
            turn: Left out, the last one
        """
        record = await ctx.look()
        entries = await ctx.bot.battles.history(record)
        seq = await ctx.work_out(_last_closing, entries, turn)
        await show_details(ctx, record, entries[seq - 1])


def _last_closing(entries: Sequence[BattleEntry], turn: int | None) -> int:
    undone = log.undone(entries)
    for entry in reversed(entries):
        closes = any(isinstance(event, TurnClosed) and turn in (None, event.turn) for event in entry.events)
        if closes and entry.seq not in undone:
            return entry.seq
    raise Invalid("No such T&T turn has closed. /battle log has everything so far.")
