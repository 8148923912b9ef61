"""The subcommands of `/battle` for d6 alone: the pace, and the survivors' next fight."""

from dataclasses import replace

from bot.battle.model import Record
from bot.battle.scenarios import typed_scenario
from bot.battle_runner import StartOptions
from bot.campaign import aftermath
from bot.campaign.company import bands_after
from bot.files.bestiary import bestiary
from bot.games.d6 import seats
from bot.games.d6.campaign import fighting_on
from bot.text.controls import item_at
from bot.text.markup import shorten
from cogs.d6.leaders import d6_battle
from cogs.fight.next_fight import Following
from cogs.fight.opening import begin_pasted
from cogs.kit import forms
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import company_here
from cogs.kit.pasting import Paste, pasted
from cogs.ui.components import ComponentId, choices, on_component, this_round
from cogs.ui.posts import Post
from rules.d6 import Battle, Side, actions
from rules.d6.setup import fight_on
from rules.errors import Ambiguous
from rules.notation.saved_characters import read_company_side


class D6BattleCommands(Following):
    @command()
    async def pace(self, ctx: Ctx, divisor: int | None = None, multiplier: int | None = None) -> None:
        """d6: fix the dice for every round. What you leave out goes back to the rules.

        Args:
            divisor: The HD that each die stands for
            multiplier: The HD that each win costs; 1 is the slowest
        """
        await ctx.act(actions.SetPace(divisor, multiplier))

    async def follow(self, ctx: Ctx, record: Record, enemy: str, side: str | None) -> None:
        if not isinstance(record.state, Battle):
            await super().follow(ctx, record, enemy, side)
            return
        picked = () if side is None else (seats.find_group(d6_battle(record), side).number % 2,)
        form = replace(this_round(record, "fight-on-form", *picked), fields={"enemy": enemy})
        await self.fight_on_from_form(ctx, form)

    @on_component("fight-on")
    async def ask_for_enemy(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look_as_gm(component.ref)
        last = d6_battle(record)
        try:
            await self._side_now(ctx, record, _side_of(component))  # refuses before anything is typed
        except Ambiguous:
            sides = [(shorten(last.allies(side)), str(side)) for side in (0, 1)]
            controls = choices("Pick a side", this_round(record, "fight-on"), sides, 0)
            await ctx.reply.private(Post(content="Nobody won. Who fights on?", controls=controls))
        else:
            await forms.show(ctx, this_round(record, "fight-on-form", component.argument))

    @on_component("fight-on-form")
    async def fight_on_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component) as paste:
            await self._fight_on(paste, _side_of(paste.form))

    async def _fight_on(self, paste: Paste, side: int | None) -> None:
        record = await self.ended_battle(paste.ctx, paste.form.ref)
        last = d6_battle(record)
        ours = await self._side_now(paste.ctx, record, side)
        typed = paste.form.typed("enemy")
        company = await company_here(paste.ctx, typed)
        enemy = await paste.ctx.read_out(read_company_side, typed, bestiary(), company, reading=paste.reading)
        scenario = typed_scenario(fight_on(last, ours, enemy), record.server.house_rules)
        await begin_pasted(paste, scenario, StartOptions(follows=record))

    async def _side_now(self, ctx: Ctx, record: Record, side: int | None) -> Side:
        characters = await ctx.read(aftermath.fighting_on, record)
        bands, kept = await ctx.read(bands_after, record)
        return fighting_on(d6_battle(record), side, characters, bands, kept)


def _side_of(component: ComponentId) -> int | None:
    return item_at((0, 1), component.numbers(1)[0]) if component.argument else None
