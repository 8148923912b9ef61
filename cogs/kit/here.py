"""The party that an interaction is for, and whether that is between fights."""

from bot.battle.resolving import MoveCall
from bot.campaign import camp, membership
from bot.campaign.access import find_party, needed_party
from bot.campaign.rights import Party
from cogs.kit.ctx import Ctx


async def party_here(ctx: Ctx) -> Party | None:
    return await ctx.read(find_party)


async def party_of(ctx: Ctx, party_id: int | None = None) -> Party:
    """With no id, the channel's. Refuses if there is none."""
    return await ctx.read(needed_party, party_id)


async def is_between_fights(ctx: Ctx) -> bool:
    """Whether what is asked here is for a party, which may be this user alone, and not for a battle."""
    if await ctx.running_battle():
        return False
    return bool(await party_here(ctx)) or await ctx.read(membership.is_alone)


async def members_run_here(ctx: Ctx, doing: str) -> list[str]:
    """For a form that only a party's GM may open: the names to offer. Someone alone has nobody to choose among."""
    if await ctx.read(membership.is_alone):
        return []
    party = await party_of(ctx)
    party.check_gm(ctx.actor, doing)
    return [member.name for member in party.members]


async def play_anywhere(ctx: Ctx, why: str, move: MoveCall) -> None:
    """In the channel's running battle, or else on its party. `why` is for the party's journal."""
    if await is_between_fights(ctx):
        await ctx.write(camp.play, why, move)
    else:
        await ctx.act(move)
