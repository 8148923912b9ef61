"""Autocomplete for T&T's own commands."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from discord.app_commands import Choice

from bot.battle.model import Record
from bot.campaign import access
from bot.games.tnt.powers import built_in_spells
from cogs.kit.autocomplete import Completer, completer, from_battle, mine, own_names, saved_names
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here
from cogs.tnt.fighter import tnt_battle
from cogs.ui.replies import Interaction
from rules import names
from rules.characters import Character
from rules.errors import Refusal
from rules.tnt import Fighter
from rules.tnt.effects import Ability
from rules.tnt.effects.casting import abilities, known_spells, may_cast_unlisted
from rules.tnt.effects.items import items_left, spare_weapons
from rules.tnt.field import Field
from rules.tnt.sheet import ATTRIBUTES, Item, Weapon
from rules.tnt.tactics import advice


def _acting(record: Record, ctx: Ctx) -> Fighter | None:
    """Whom the command being typed is for: the character that it names, or else the user's."""
    named = names.key(ctx.interaction.namespace.character or "")
    is_gm = record.is_gm(ctx.actor)
    own = [f for f in tnt_battle(record).fighters if not f.gone and (is_gm or f.player == ctx.user.id)]
    chosen = [f for f in own if named and names.key(f.name).startswith(named)]
    likely = chosen or [f for f in own if f.player == ctx.user.id] or [f for f in own if not f.monster]
    return likely[0] if likely else None


@from_battle
def targets(record: Record, ctx: Ctx) -> list[str]:
    field = Field(tnt_battle(record))
    acting = _acting(record, ctx)
    if acting is None:
        return [fighter.name for fighter in field.fighters if fighter.stands and fighter.monster]
    _, reachable = advice.reach(field, field.fighters.index(acting))
    return [field.fighters[foe].name for foe in (*reachable, *field.standing(1 - acting.side))]


@from_battle
def weapons(record: Record, ctx: Ctx) -> list[str]:
    acting = _acting(record, ctx)
    carried = {"melee": acting.weapon, "missile": acting.missile} if acting else {}
    return [weapon.name or use for use, weapon in carried.items() if weapon]


@from_battle
def _spells_in_battle(record: Record, ctx: Ctx) -> list[str]:
    acting = _acting(record, ctx)
    if acting is None or acting.sheet is None:
        return []
    others = built_in_spells() if may_cast_unlisted(acting.sheet) else ()
    return [spell.name for spell in (*known_spells(acting), *others)]


@from_battle
def _items_in_battle(record: Record, ctx: Ctx) -> list[str]:
    acting = _acting(record, ctx)
    things: tuple[Item | Weapon | Ability, ...] = (
        (*items_left(acting), *spare_weapons(acting), *abilities(acting)) if acting else ()
    )
    return [thing.name for thing in things if thing.name]


@completer
async def savers(ctx: Ctx) -> list[str]:
    own = await saved_names(ctx)
    with suppress(Refusal):
        return [*own_names(await ctx.look(), ctx), *own]
    return own


@completer
async def ratings(ctx: Ctx) -> list[str]:
    sheets = (saved.character.sheet for saved in await ctx.read(access.played_by))
    return [*ATTRIBUTES, *(name for sheet in sheets if sheet for name, _ in sheet.talents)]


def _or_from_sheets(in_battle: Completer, pick: Callable[[Character], Iterable[str]]) -> Completer:
    """The battle's while one runs, and the party's otherwise."""

    @completer
    async def between_fights(ctx: Ctx) -> list[str]:
        party = None if await ctx.running_battle() else await party_here(ctx)
        members = party.in_reach(ctx.actor) if party else []
        return [name for member in members if member.character.sheet for name in pick(member.character)]

    async def complete(interaction: Interaction, current: str) -> list[Choice[str]]:
        return await between_fights(interaction, current) or await in_battle(interaction, current)

    return complete


spells = _or_from_sheets(_spells_in_battle, lambda one: (spell.name for spell in one.sheet.spells) if one.sheet else ())
items = _or_from_sheets(_items_in_battle, lambda one: (item.name for item in one.items))
users = _or_from_sheets(mine, lambda one: [one.name])
