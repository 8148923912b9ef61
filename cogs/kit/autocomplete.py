"""Autocomplete. A choice's label is its value, since a phone may send either, and neither holds a stat."""

import asyncio
import unicodedata
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from bot.battle.journal import running_battles
from bot.battle.model import Record
from bot.campaign import access, chronicle
from bot.campaign.access import known_parties
from bot.campaign.bands import visible_bands
from bot.campaign.library import encounter_titles
from bot.campaign.parties import party_named
from bot.campaign.steps import steps_to_take_back
from bot.campaign.text import title
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here, party_of
from cogs.ui.posts import size
from cogs.ui.replies import Interaction
from rules import names
from rules.campaign.goods import goods_of
from rules.errors import Refusal

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Source = Callable[[Ctx], Awaitable[Iterable[str]]]

# The letters that have no accent to take off.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})


def matching(typed: str, offered: Iterable[str]) -> list[str]:
    """The names that hold what is typed, or its words in order, whatever the accents. The closest come first."""
    wanted = _plain(typed)
    words = wanted.split()
    ranks = {}
    for name in offered:
        plain = _plain(name)
        if wanted in plain or _words_begin(words, plain):
            ranks[name] = (names.key(name) != names.key(typed), plain != wanted, not plain.startswith(wanted))
    return sorted(ranks, key=ranks.__getitem__)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", names.key(text)).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words_begin(typed: list[str], name: str) -> bool:
    """Whether each typed word begins a later word of the name than the one before it did."""
    remaining = iter(name.split())
    return all(any(word.startswith((start, f"({start}")) for word in remaining) for start in typed)


def completer(source: Source) -> Completer:
    """Offer the source's names that match what is typed."""

    async def complete(interaction: Interaction, current: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(2):  # autocomplete cannot be deferred
                offered = dict.fromkeys(await source(Ctx(interaction)))
        except (Refusal, TimeoutError):
            return []
        matches = matching(current, offered)
        # A name that is too long to offer whole is still found by its beginning.
        values = (name if size(name) <= 100 else name[:50] for name in matches[:25])
        return [Choice(name=value, value=value) for value in values]

    return complete


def from_battle(pick: Callable[[Record, Ctx], Iterable[str]]) -> Completer:
    async def source(ctx: Ctx) -> Iterable[str]:
        return pick(await ctx.look(), ctx)

    return completer(source)


def own_names(record: Record, ctx: Ctx) -> list[str]:
    """Those whom the user may act for, characters first."""
    is_gm = record.is_gm(ctx.actor)
    own = [seat for seat in record.seats if is_gm or seat.player == ctx.user.id]
    return [seat.name for seat in sorted(own, key=lambda seat: seat.player is None and not seat.claimable)]


async def saved_names(ctx: Ctx) -> list[str]:
    return [saved.character.name for saved in await ctx.read(access.played_by)]


async def _joinable(ctx: Ctx) -> list[str]:
    record = await ctx.look()
    return [*await saved_names(ctx), *(seat.name for seat in record.seats if seat.claimable)]


async def _running(ctx: Ctx) -> list[str]:
    channels = ctx.bot.get_channel
    running = await ctx.read(running_battles)
    seen = ((number, channels(channel)) for number, channel, _ in running)
    return [
        f"{number} in #{name}" if (name := _visible_name(ctx, channel)) else str(number) for number, channel in seen
    ]


def _visible_name(ctx: Ctx, channel: object) -> str:
    """A private thread's permissions are its parent's, and do not say who is in it."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not isinstance(ctx.user, discord.Member):
        return ""
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return "" if private or not channel.permissions_for(ctx.user).view_channel else channel.name[:80]


anyone = from_battle(lambda record, _: record.lineup.names)
mine = from_battle(own_names)
stats = from_battle(lambda record, _: record.game.editable_stats)
sides = from_battle(lambda record, _: [group.name for group in record.lineup.groups])
troops = from_battle(lambda record, _: record.lineup.troop_names)
sheets = completer(saved_names)
joinable = completer(_joinable)
running = completer(_running)
encounters = completer(lambda ctx: ctx.read(encounter_titles))


# A party


async def _member_names(ctx: Ctx) -> list[str]:
    party = await party_here(ctx)
    return ["party", *(member.name for member in party.members)] if party else ["party"]


@completer
async def bands(ctx: Ctx) -> list[str]:
    party = await party_here(ctx)
    return [saved.band.name for saved in await ctx.read(visible_bands, party)] if party else []


@completer
async def in_reach(ctx: Ctx) -> list[str]:
    return [saved.name for saved in await ctx.read(access.in_reach)]


@completer
async def anyone_or_party(ctx: Ctx) -> list[str]:
    """Those in the running battle, or between fights the party."""
    if record := await ctx.running_battle():
        return list(record.lineup.names)
    return await _member_names(ctx)


@completer
async def paid(ctx: Ctx) -> list[str]:
    return [*await _member_names(ctx), "purse"]


@completer
async def holders(ctx: Ctx) -> list[str]:
    return ["purse", *(member.name for member in (await party_of(ctx)).members)]


@completer
async def receivers(ctx: Ctx) -> list[str]:
    return ["purse", "party", *(member.name for member in (await party_of(ctx)).members)]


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
