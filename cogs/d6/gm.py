"""The subcommands of `/gm` for d6 alone: granting effects, and fronts."""

from discord import app_commands

from bot.battle.model import Record
from bot.battle.resolving import Move
from bot.files.bestiary import bestiary
from bot.games.d6 import moves
from cogs.battle.gm import bring_in
from cogs.d6.leaders import d6_battle
from cogs.kit import autocomplete
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import company_arriving
from cogs.kit.pasting import pasted
from cogs.ui.components import ComponentId, on_component
from rules import names
from rules.d6 import Front, actions
from rules.d6.lookup import front_name
from rules.d6.model import Effect
from rules.notation.fights import split_sides
from rules.notation.saved_characters import read_company_front


@autocomplete.from_battle
def _fronts(record: Record, *_: object) -> list[str]:
    battle = d6_battle(record)
    return [front_name(battle, index) for index in range(len(battle.fronts))]


class D6GmCommands(BaseCog):
    @command()
    @app_commands.autocomplete(hero=autocomplete.mine)
    async def grant(self, ctx: Ctx, hero: str, effect: Effect, reason: str = "") -> None:
        """d6: reward a leader with an effect outside their class, for this round.

        Args:
            hero: The leader
            effect: What they may pick
            reason: Like: She lights the oil
        """
        await ctx.act(actions.Grant(hero, effect, reason))

    @command()
    async def front(self, ctx: Ctx, fight: str, name: str | None = None) -> None:
        """d6: open another front. Allies keep their order: first side with first side.

        Args:
            fight: Like: 8 bandits vs 10 skeletons
            name: Like: The gate
        """
        await self.front_from_form(ctx, ComponentId("front-form", fields={"fight": fight, "name": name or ""}))

    @on_component("front-form")
    async def front_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component) as paste:
            name = component.typed("name")
            typed = split_sides(paste.form.typed("fight"))
            company = await company_arriving(ctx, paste.form.typed("fight"))
            read = await ctx.read_out(read_company_front, *typed, bestiary(), company, reading=paste.reading)
            front = Front(read.sides, names.clean(name) if name else "")
            await bring_in(paste, Move(moves.open_front, front, reading=paste.reading))

    @command()
    @app_commands.autocomplete(source=_fronts, target=_fronts)
    @app_commands.rename(source="from", target="to")
    async def march(self, ctx: Ctx, source: str, target: str) -> None:
        """d6: send a decided front's victors to their allies on another.

        Args:
            source: The front that they won
            target: A front that is still fighting
        """
        await ctx.act(actions.March(source, target))
