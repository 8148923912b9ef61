"""`/battle next`: the fight after the one that has ended. Each system's cog says who fights on."""

from discord import app_commands

from bot.battle.model import HERE, BattleRef, Record
from cogs.kit import autocomplete
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from rules.errors import Illegal


class Following(BaseCog):
    @command(name="next")
    @app_commands.autocomplete(side=autocomplete.sides)
    async def next_battle(self, ctx: Ctx, enemy: str, side: str | None = None) -> None:
        """The last battle's survivors, or the party, fight on.

        Args:
            enemy: Like: 19 giant rats home, or for T&T: 2 wolves MR 8
            side: Who fights on; left out, the winners or the players
        """
        await self.follow(ctx, await self.ended_battle(ctx, HERE), enemy, side)

    async def ended_battle(self, ctx: Ctx, ref: BattleRef) -> Record:
        record = await ctx.look_as_gm(ref)
        if not record.state.over:
            raise Illegal("This battle is still running. Finish it first, or bring in more foes with /battle add.")
        return record

    async def follow(self, ctx: Ctx, record: Record, enemy: str, side: str | None) -> None:
        """A system's cog starts the fight if the battle is its own, and otherwise passes the call on."""
        raise Illegal(f"A {record.game.title} battle has no next fight. Start one with /battle start.")
