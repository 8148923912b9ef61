"""Autocomplete for a party's commands."""

from bot.campaign import access, chronicle
from bot.campaign.access import known_parties
from bot.campaign.bands import visible_bands
from bot.campaign.parties import party_named
from bot.campaign.text import title
from bot.campaign.undo import steps_to_take_back
from cogs.kit.autocomplete import completer
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here, party_of, running_battle
from rules.campaign.goods import goods_of


async def member_names(ctx: Ctx) -> list[str]:
    party = await party_here(ctx)
    return ["party", *(member.name for member in party.members)] if party else ["party"]


async def band_names(ctx: Ctx) -> list[str]:
    party = await party_here(ctx)
    return [saved.band.name for saved in await ctx.read(visible_bands, party)] if party else []


@completer
async def in_reach(ctx: Ctx) -> list[str]:
    return [saved.name for saved in await ctx.read(access.in_reach)]


@completer
async def anyone(ctx: Ctx) -> list[str]:
    """Those in the running battle, or between fights the party."""
    if record := await running_battle(ctx):
        return list(record.roster.names)
    return await member_names(ctx)


@completer
async def paid(ctx: Ctx) -> list[str]:
    return [*await member_names(ctx), "purse"]


@completer
async def holders(ctx: Ctx) -> list[str]:
    return ["purse", *(member.name for member in (await party_of(ctx)).members)]


@completer
async def leaders(ctx: Ctx) -> list[str]:
    return [*(member.name for member in (await party_of(ctx)).members if member.character.hero), "none"]


@completer
async def items_held(ctx: Ctx) -> list[str]:
    party = await party_of(ctx)
    party.check_includes(ctx.actor, "see its goods")
    if party.is_the_purse(ctx.interaction.namespace.character or ""):
        return [item.name for item in party.purse.items]
    return [item.name for member in party.in_reach(ctx.actor) for item in goods_of(member.character).items]


@completer
async def parties(ctx: Ctx) -> list[str]:
    return list(await ctx.read(known_parties))


@completer
async def steps(ctx: Ctx) -> list[str]:
    return [f"{step.entry.id} {title(step.entry)}" for step in await ctx.read(steps_to_take_back)]


@completer
async def battles(ctx: Ctx) -> list[str]:
    party_id = await ctx.read(party_named, ctx.interaction.namespace.party)
    found = await ctx.read(chronicle.battles_fought, party_id)
    return [f"{number} {sides}" for number, sides in found.items()]


bands = completer(band_names)
