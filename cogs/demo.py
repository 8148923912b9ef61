"""An extension that only the demo loads: the buttons of its first post."""

from dataclasses import replace

from bot.battle.scenarios import read_scenario, write_fight
from bot.battle_runner import StartOptions
from bot.campaign import membership
from bot.campaign.access import find_party
from bot.campaign.library import find_encounter, save_encounter
from bot.campaign.parties import end_party, start_party
from bot.client import Fracas
from cogs.fight.encounters import start_marked
from cogs.fight.opening import begin, house_rules_here
from cogs.kit.ctx import Ctx
from cogs.kit.taps import HANDLERS, tap
from cogs.ui.components import Style, button, name_mark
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
    """Loading the module has declared its taps."""


async def teardown(bot: Fracas) -> None:
    del HANDLERS[start_showcase.verb], HANDLERS[start_campaign.verb]


@tap("showcase")
async def start_showcase(ctx: Ctx, name: str) -> None:
    text = (await ctx.read(find_encounter, name)).scenario
    scenario = read_scenario(text.encode(), await house_rules_here(ctx))
    await _clear_channel(ctx)
    await begin(ctx, scenario, StartOptions())


@tap("showcase-campaign")
async def start_campaign(ctx: Ctx, *players: str) -> None:
    """Whoever taps runs a new party. `players` are their ids."""
    gm = replace(ctx.actor, interaction_id=None)
    await _clear_channel(ctx)
    entries = []
    if await ctx.read(find_party):
        entries.append(await ctx.bot.runner.write(replace(gm, manager=True), end_party))
    entries.append(formed := await ctx.bot.runner.write(gm, start_party, "The Orc Tribe"))
    for user_id in map(int, players):
        player = replace(gm, user_id=user_id, name="")
        _, joined = await ctx.bot.runner.write(player, membership.join, formed.row.party_id or 0, None)
        entries.append(joined)
    for entry in entries:
        await ctx.outbox.publish(entry)
    for name, (fight, intro, loot) in _TRIBES_FIGHTS.items():
        await ctx.bot.runner.write(gm, save_encounter, name, write_fight(fight), intro, loot)
    first = button("Fight the orc chief", start_marked.link(name_mark("Orc chief")), Style.primary)
    await ctx.reply.public(Post(content=_TRIBES_STORY, controls=[first]))


async def _clear_channel(ctx: Ctx) -> None:
    """End any running battle in its GM's name, since one person plays everyone here."""
    if record := await ctx.running_battle():
        await ctx.bot.battles.end(replace(ctx.actor, user_id=record.setup.gm, interaction_id=None))
        await ctx.outbox.publish_battles([record.id])
