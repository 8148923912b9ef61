"""An extension that only the demo loads: the buttons of its first post."""

from dataclasses import replace
from typing import cast

from bot.battle.scenarios import read_scenario, write_fight
from bot.battle_runner import StartOptions
from bot.campaign import membership
from bot.campaign.access import find_party
from bot.campaign.encounters import find_encounter, save_encounter
from bot.campaign.parties import end_party, start_party
from bot.client import Fracas
from cogs.fight.opening import begin
from cogs.kit.ctx import Ctx
from cogs.kit.here import running_battle
from cogs.kit.inputs import house_rules_here
from cogs.kit.router import Router
from cogs.ui.components import ComponentId, Style, button
from cogs.ui.posts import Post

_TRIBES_FIGHTS = {  # each with its intro and its loot
    "Orc chief": ("party vs orc chief HD 3", "The chief gets up from his seat of shields.", "100 gold, broadsword"),
    "Kobolds": ("Red Fang vs 20 kobolds home", "Small eyes shine all down the tunnel.", "3d6*10 gold"),
    "Bugbears": ("Red Fang vs 2 bugbears", "Two ways lead into the den.", "400 gold, 2 healing potions (heal 2D)"),
}
_TRIBES_STORY = """**A campaign in three fights.** Play each to its end, and tap **Award** on the report.
1. Beat the chief, with the button below.
2. His tribe is yours: `/party band name: Red Fang troops: 12 orcs, 19 non-combatants leader: Hilde`
3. Send it against the kobolds: `/encounter start name: Kobolds`
4. Rest: `/party rest`
5. Give Tam half of those who are left: `/party band name: Left Wing from: Red Fang troops: half leader: Tam`
6. Attack the bugbears: `/encounter start name: Bugbears`
7. Open a second front: `/gm front fight: Left Wing vs 2 bugbears`
8. Read the chronicle: `/party log`

Each step but the second front is also a tap in /fracas: **Bands**, a saved encounter, **Rest** and **Chronicle**."""


async def setup(bot: Fracas) -> None:
    router = cast("Router", bot.get_cog("Router"))

    async def start_showcase(ctx: Ctx, component: ComponentId) -> None:
        text = (await ctx.read(find_encounter, component.argument)).scenario
        scenario = read_scenario(text.encode(), await house_rules_here(ctx))
        await _clear_channel(ctx)
        await begin(ctx, scenario, StartOptions())

    async def start_campaign(ctx: Ctx, component: ComponentId) -> None:
        """Whoever taps runs a new party. The id lists its players."""
        gm = replace(ctx.actor, interaction_id=None)
        await _clear_channel(ctx)
        entries = []
        if await ctx.read(find_party):
            entries.append(await bot.runner.write(replace(gm, manager=True), end_party))
        entries.append(formed := await bot.runner.write(gm, start_party, "The Orc Tribe"))
        for user_id in map(int, component.parts):
            player = replace(gm, user_id=user_id, name="")
            _, joined = await bot.runner.write(player, membership.join, formed.row.party_id or 0, None)
            entries.append(joined)
        for entry in entries:
            await ctx.outbox.publish(entry)
        for name, (fight, intro, loot) in _TRIBES_FIGHTS.items():
            await bot.runner.write(gm, save_encounter, name, write_fight(fight), intro, loot)
        first = button("Fight the orc chief", ComponentId("encounter", argument="Orc chief"), Style.primary)
        await ctx.reply.public(Post(content=_TRIBES_STORY, controls=[first]))

    router.handlers["showcase"] = start_showcase
    router.handlers["showcase-campaign"] = start_campaign


async def _clear_channel(ctx: Ctx) -> None:
    """End any running battle in its GM's name, since one person plays everyone here."""
    if record := await running_battle(ctx):
        await ctx.bot.battles.end(replace(ctx.actor, user_id=record.setup.gm, interaction_id=None))
        await ctx.outbox.publish_battles([record.id])
