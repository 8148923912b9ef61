"""A d6 leader's choice after the dice."""

from dataclasses import replace

from discord import app_commands

from bot.battle.actions import Narrate
from bot.battle.model import HERE, BattleRef, Record
from bot.battle.resolving import check_game
from bot.games.common import not_joined
from bot.games.d6 import moves
from bot.games.d6.controls import choice_buttons
from bot.games.d6.moves import own_questions
from bot.games.d6.views import view
from bot.text.controls import unknown_control
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.ui.components import ComponentId, components_of, on_component
from cogs.ui.posts import Post
from rules.d6 import Battle
from rules.d6.effects import EFFECTS
from rules.d6.model import Effect
from rules.errors import Illegal


def d6_battle(record: Record) -> Battle:
    """Refuses another system's battle."""
    check_game(record, "d6")
    assert isinstance(record.state, Battle)
    return record.state


_ROWS = 5


class Choosing(BaseCog):
    @command()
    @app_commands.autocomplete(character=autocomplete.mine)
    async def choose(self, ctx: Ctx, effect: Effect | None = None, character: str | None = None) -> None:
        """d6: pick your leader's effect, in secret. With none, shows what each would do.

        Args:
            effect: Your pick
            character: Which leader, if you run several
        """
        if effect is None:
            await self._show(ctx, HERE)
            return
        ctx.reply.secret = True  # a public answer would show the effect that was typed
        await ctx.play(moves.choose, effect, character)

    @on_component("choices")
    async def show_choices(self, ctx: Ctx, component: ComponentId) -> None:
        await self._show(ctx, component.ref)

    @on_component("choose")
    async def press_choice(self, ctx: Ctx, component: ComponentId) -> None:
        front, side = component.numbers(2)
        effect = next((effect for effect in EFFECTS if effect == component.word), None)
        if effect is None:
            raise unknown_control()
        await ctx.play(moves.choose, effect, (front, side))

    @on_component("hero-say")
    async def ask_for_narration(self, ctx: Ctx, component: ComponentId) -> None:
        await self._own_hero(ctx, component.ref)
        await forms.show(ctx, replace(component, verb="hero-say-form"))

    @on_component("hero-say-form")
    async def narrate(self, ctx: Ctx, component: ComponentId) -> None:
        """It is posted at once, and apart from the pick, which is secret."""
        async with forms.keeping_text(ctx, component):
            hero = await self._own_hero(ctx, component.ref)
            await ctx.act(Narrate(component.typed("words"), hero))

    async def _own_hero(self, ctx: Ctx, ref: BattleRef) -> str:
        record = await ctx.look(ref)
        for seat in record.seats:
            if seat.player == ctx.user.id:
                return seat.name
        raise Illegal("You have no hero in this battle. Join it, or as the GM use /gm say.")

    async def _show(self, ctx: Ctx, ref: BattleRef) -> None:
        record = await ctx.look(ref)
        caller = record.caller(ctx.actor)
        if not caller.is_gm and all(seat.player != caller.user_id for seat in record.seats):
            raise not_joined()
        asked = own_questions(view(d6_battle(record), caller.hidden).questions, caller)
        controls = components_of(choice_buttons(asked[:_ROWS]), record)
        await ctx.reply.private(Post(content="Your pick stays secret until the round is settled.", controls=controls))
