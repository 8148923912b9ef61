"""What only a d6 GM does: the pace, granting effects, and fronts."""

from typing import Annotated

from discord import app_commands

from bot.battle.model import Record
from bot.files.bestiary import bestiary
from bot.games.d6 import moves
from bot.games.d6.scenario import front_with_house_rules
from cogs.battle.gm import Arrivals
from cogs.d6.heroes import d6_battle
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, GM, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box
from cogs.kit.pasting import FightForm
from cogs.kit.taps import tap
from rules import names
from rules.d6 import Front, actions
from rules.d6.lookup import front_name
from rules.d6.model import Effect
from rules.notation.fights import read_front, split_sides
from rules.notation.reading import Reading


@autocomplete.from_battle
def _fronts(record: Record, *_: object) -> list[str]:
    battle = d6_battle(record)
    return [front_name(battle, index) for index in range(len(battle.fronts))]


@command(BATTLE)
async def pace(ctx: Ctx, divisor: int | None = None, multiplier: int | None = None) -> None:
    """d6: fix the dice for every round. What you leave out goes back to the rules.

    Args:
        divisor: The HD that each die stands for
        multiplier: The HD that each win costs; 1 is the slowest
    """
    await ctx.act(actions.SetPace(divisor, multiplier))


@command(GM)
@app_commands.autocomplete(hero=autocomplete.mine)
async def grant(ctx: Ctx, hero: str, effect: Effect, reason: str = "") -> None:
    """d6: reward a leader with an effect outside their class, for this round.

    Args:
        hero: The leader
        effect: What they may pick
        reason: Like: She lights the oil
    """
    await ctx.act(actions.Grant(hero, effect, reason))


@command(GM)
async def front(ctx: Ctx, fight: str, name: str = "") -> None:
    """d6: open another front. Allies keep their order: first side with first side.

    Args:
        fight: Like: 8 bandits vs 10 skeletons
        name: Like: The gate
    """
    await NewFront(fight=fight, name=name).send(ctx)


class NewFront(Arrivals, FightForm, verb="front-form", title="Open a front"):
    name: Annotated[str, Box("Name", "The gate", required=False)] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        company = await self.company(ctx, self.fight)
        read = await ctx.read_out(read_front, *split_sides(self.fight), bestiary(), company, reading=reading)
        front = Front(read.sides, names.clean(self.name) if self.name else "")
        record = await ctx.look_as_gm()
        action = actions.OpenFront(front_with_house_rules(front, record.server.house_rules))
        await self.bring_in(ctx, reading, record, action)


@command(GM)
@app_commands.autocomplete(source=_fronts, target=_fronts)
@app_commands.rename(source="from", target="to")
async def march(ctx: Ctx, source: str, target: str) -> None:
    """d6: send a decided front's victors to their allies on another.

    Args:
        source: The front that they won
        target: A front that is still fighting
    """
    await ctx.act(actions.March(source, target))


@tap("march")
async def march_on(ctx: Ctx, source: int, target: int) -> None:
    await ctx.play(moves.march, source, target)
