"""Spells, items and abilities as the turn's action: which are known, what they cost, and checking the order."""

from dataclasses import replace

from rules import limits, names
from rules.dice import Dice
from rules.errors import Illegal, Invalid, quoted
from rules.tnt.actions import Order
from rules.tnt.effects import Ability, Effect, EffectAmount, Part
from rules.tnt.effects.applying import Use, announce, apply_effect, reached
from rules.tnt.effects.items import find_item
from rules.tnt.events import Result
from rules.tnt.field import Field
from rules.tnt.model import Fighter, Move
from rules.tnt.sheet import FIEND, Sheet, Spell, is_fiend
from rules.tnt.turn.engagement import check_needed, find_targets

WIZARDS = ("wizard", "warrior-wizard", "paragon")

# The one spell of the combat system itself, for a caller of the rules who has defined none.
_FIEND_TEXT = "damage INT past armor, doubles each level"
_FIEND_PART = Part("damage", EffectAmount(stats=("INT",)), past_armor=True)
_FIEND_EFFECT = Effect(_FIEND_TEXT, (_FIEND_PART,), name="damage INT past armor", doubles=True)
BASIC_SPELL = Spell(FIEND, level=1, cost=6, text=_FIEND_TEXT, effect=_FIEND_EFFECT)


def spell_key(name: str) -> str:
    """Without the hyphens and marks that people leave out."""
    return "".join(filter(str.isalnum, names.key(FIEND if is_fiend(name) else name)))


def defined(spell: Spell, definition: Spell | None) -> Spell:
    """What a sheet says of a spell wins over its definition elsewhere."""
    if definition is None:
        return spell
    source = spell if spell.effect else definition
    return Spell(
        name=definition.name,
        level=source.level if spell.level == 1 else spell.level,
        cost=definition.cost if spell.cost is None else spell.cost,
        text=source.text or spell.text,
        effect=source.effect,
    )


def listed_spells(sheet: Sheet) -> tuple[Spell, ...]:
    """The sheet's own spells, in its order, and then the basic spell for a Wizard who does not list it."""
    if sheet.type in WIZARDS and not any(_is_basic(spell) for spell in sheet.spells):
        return (*sheet.spells, Spell(BASIC_SPELL.name))
    return sheet.spells


def known_spells(fighter: Fighter) -> tuple[Spell, ...]:
    if fighter.powers:
        return fighter.powers.spells
    return tuple(map(with_basic_effect, listed_spells(fighter.sheet))) if fighter.sheet else ()


def find_known(fighter: Fighter, typed: str) -> Spell | None:
    return next((spell for spell in known_spells(fighter) if spell_key(spell.name) == spell_key(typed)), None)


def may_cast_unlisted(sheet: Sheet) -> bool:
    """Wizards may. So may anyone but a Warrior whose sheet lists no spells, since it may just omit them."""
    return sheet.type in WIZARDS or (sheet.type != "warrior" and not sheet.spells)


def with_basic_effect(spell: Spell) -> Spell:
    return defined(spell, BASIC_SPELL) if spell.effect is None and _is_basic(spell) else spell


def cost_of(spell: Spell, level: int, points: int) -> int:
    """A spell that doubles costs its WIZ for each level, and one that is paid by the point for each point."""
    cost = spell.cost or 0
    if spell.effect and spell.effect.doubles:
        cost *= level
    return cost * points if spell.effect and spell.effect.is_paid_by_the_point else cost


def spell_for(fighter: Fighter, order: Order, *, scripted: bool) -> Spell:
    """The spell that an order means, at the level that it asks for, with its cost for one level and one point."""
    sheet = fighter.sheet
    if sheet is None or not sheet.iq:
        raise Illegal(f"{fighter.name} has no INT to cast with. A caster's sheet needs both, like INT 14 WIZ 12.")
    name = names.clean(order.spell)
    spell = find_known(fighter, name) or _unlisted(fighter, sheet, order, scripted=scripted)
    if scripted and not _is_basic(spell):
        spell = _as_scripted(sheet, spell, order)
    level = spell.level if order.level is None else order.level
    if not 1 <= level <= limits.SPELL_LEVEL:
        raise Invalid(f"A spell's level runs from 1 to {limits.SPELL_LEVEL}, like level: 1.")
    doubles = spell.effect is not None and spell.effect.doubles
    cost = spell.cost if order.cost is None or doubles else order.cost
    if cost is None or cost < 0:
        raise Invalid(f"What does {quoted(name)} cost? Give its WIZ, like cost: 8.")
    return replace(spell, level=level, cost=cost)


def _unlisted(fighter: Fighter, sheet: Sheet, order: Order, *, scripted: bool) -> Spell:
    spell = order.definition or with_basic_effect(Spell(names.clean(order.spell)))
    if order.definition is None and spell.effect and not (scripted or may_cast_unlisted(sheet)):
        raise Illegal(f"{fighter.name} does not know {spell.name}. List it on the sheet, like spells: {spell.name}.")
    return spell


def _as_scripted(sheet: Sheet, spell: Spell, order: Order) -> Spell:
    """A script that prices a spell itself, and gives it no effect, leaves the effect to the GM."""
    own = next((one for one in sheet.spells if spell_key(one.name) == spell_key(spell.name)), Spell(order.spell))
    return own if not own.text and (own.cost is not None or order.cost is not None) else spell


def _is_basic(spell: Spell) -> bool:
    return spell_key(spell.name) == spell_key(BASIC_SPELL.name)


def lock_spell(field: Field, who: int, order: Order, *, scripted: bool) -> Move:
    """The move's spell has the whole cost of this casting."""
    caster = field.fighters[who]
    spell = spell_for(caster, order, scripted=scripted)
    move = _aimed(field, Move(who, "cast", spell=spell), order, scripted=scripted)
    points = 0
    if spell.effect and spell.effect.is_paid_by_the_point:
        points = usual_points(field, who, spell, move.targets) if order.points is None else order.points
        if points < 1:
            raise Invalid(f"{spell.name} is cast for 1 point or more, like points: 4.")
    elif order.points is not None:
        raise Invalid(f"{spell.name} is not paid by the point. Leave points out.")
    cost = cost_of(spell, spell.level, points)
    if cost > caster.wiz:
        raise Illegal(f"{spell.name} costs {cost} WIZ, and {caster.name} has {caster.wiz}.")
    return replace(move, spell=replace(spell, cost=cost), points=points)


def usual_points(field: Field, who: int, spell: Spell, targets: tuple[int, ...]) -> int:
    """As many as the target has lost, or as the caster can pay for. A secret fighter's wounds are not given away."""
    wounds = [field.fighters[i].max_life - field.fighters[i].life for i in targets if not field.fighters[i].secret]
    wanted = max(wounds, default=1)
    return max(1, min(wanted, field.fighters[who].wiz // spell.cost) if spell.cost else wanted)


def lock_use(field: Field, who: int, order: Order, *, scripted: bool) -> Move:
    """A character uses an item, and a monster one of its abilities."""
    fighter = field.fighters[who]
    thing = find_ability(fighter, order.item) if fighter.monster else find_item(fighter, order.item)
    move = Move(who, "use", item=thing.name, effect=thing.effect)
    return _aimed(field, move, order, scripted=scripted)


def abilities(fighter: Fighter) -> tuple[Ability, ...]:
    return fighter.powers.abilities if fighter.powers else ()


def may_use_ability(field: Field) -> list[int]:
    """The monsters that have an ability, and have yet to act."""
    able = (who for who, fighter in enumerate(field.fighters) if abilities(fighter))
    return [who for who in able if field.can_move(who) and who not in field.moves]


def find_ability(fighter: Fighter, typed: str) -> Ability:
    known = abilities(fighter)
    return known[names.find(typed, [ability.name for ability in known], "ability")]


def effect_of(move: Move) -> Effect | None:
    return with_basic_effect(move.spell).effect if move.spell else move.effect


def use_of(move: Move) -> Use | None:
    effect = effect_of(move)
    if effect is None:
        return None
    name = move.spell.name if move.spell else move.item
    return Use(name, effect, move.who, level=move.spell.level if move.spell else 1, points=move.points)


def resolve_use(field: Field, move: Move, dice: Dice) -> list[Result]:
    """There is no roll. An item is used up if it has an effect."""
    fighter = field.fighters[move.who]
    use = use_of(move)
    if use is None:
        announce(field, Use(move.item, Effect("", ()), move.who), "item", (), move.say)
        return []
    if not fighter.monster:
        field.change(move.who, used=(*fighter.used, move.item))
    results = apply_effect(field, use, reached(field, use, move.targets), dice)
    announce(field, use, "ability" if fighter.monster else "item", results, move.say)
    return results


def _aimed(field: Field, move: Move, order: Order, *, scripted: bool) -> Move:
    """A script may waste a turn. A monster's ability waits for the close, by when it may be needed."""
    typed = [*filter(None, [order.target]), *order.other_targets]
    use = use_of(move)
    if use is None:
        targets = tuple(field.find(name) for name in typed)
    else:
        targets = find_targets(field, move.who, use.effect, typed, scripted=scripted)
        if not (scripted or field.fighters[move.who].monster):
            check_needed(field, move.who, use.name, use.effect, reached(field, use, targets))
    return replace(move, target=targets[0] if targets else None, other_targets=targets[1:])
