"""Checking an order against the rules, and locking it as a move."""

from dataclasses import replace
from typing import assert_never

from rules import names
from rules.dice import check_faces, spaced
from rules.errors import Illegal, Invalid
from rules.names import counted, narration
from rules.tnt import saves
from rules.tnt.actions import Adds, Order
from rules.tnt.effects.casting import lock_spell, lock_use
from rules.tnt.effects.conditions import is_held
from rules.tnt.field import Field, rating
from rules.tnt.model import Deed, Fighter, Move, Split
from rules.tnt.sheet import Weapon, check_weapon
from rules.tnt.tactics.auto import standing_split
from rules.tnt.tactics.standing_orders import weakest_target
from rules.tnt.turn.engagement import attack_kind, facings, find_foe, foes_after, keeps_away, must_chase, sheltered
from rules.tnt.turn.splits import ATTACKING, check_adds_are_split, split_for

_MISSILE_WORDS = ("missile", "ranged", "shoot", "bow")


def lock(field: Field, order: Order, *, scripted: bool = False) -> Move:
    """The move that an order comes to. A script may aim at anyone who began the turn, at any range."""
    who = field.find(order.who)
    side = field.fighters[who].side
    check_free(field, who)
    deed, weapon = _deed(field, who, order, scripted=scripted)
    match deed:
        case "cast":
            move = lock_spell(field, who, order, scripted=scripted)
        case "use":
            move = lock_use(field, who, order, scripted=scripted)
        case "attack" if field.house.standard_combat:
            _check_melee(field, who, order, scripted=scripted)
            move = Move(who, deed)
        case "shoot" | "pursue" if field.house.standard_combat and not order.target and field.standing(1 - side):
            move = Move(who, deed, weakest_target(field, who, deed, []))
        case "attack" | "shoot" | "pursue":
            move = Move(who, deed, find_foe(field, who, deed, order.target, scripted=scripted))
        case "flee":
            move = Move(who, deed, _pursuer(field, who))
        case "stunt" | "hold":
            move = Move(who, deed, field.find(order.target) if order.target else None)
        case _:
            assert_never(deed)
    attribute = ""
    if deed == "stunt":
        attribute, _ = rating(field, who, order.attribute)
        if order.level is None:
            raise Invalid("A stunt needs a level, which the GM sets, like level: 2.")
    if order.level is not None:
        saves.check_level(order.level)
    _check_hand(order, weapon)
    if order.hand.speed and deed == "pursue" and move.target is not None and not must_chase(field, move.target):
        raise Invalid(f"{field.fighters[move.target].name} is held, and needs no catching. Leave the speed roll out.")
    return replace(
        move,
        split=_split(field, move, order.adds, weapon, scripted=scripted),
        weapon=weapon,
        stunt=narration(order.stunt),
        attribute=attribute,
        level=order.level,
        hand=order.hand,
        say=narration(order.say),
    )


def check_free(field: Field, who: int) -> None:
    """Refuse a fighter who has no action left this turn."""
    fighter = field.fighters[who]
    if not field.acts(who):
        raise Illegal(f"{fighter.name} is down and cannot act.")
    if is_held(fighter):
        raise Illegal(f"{fighter.name} is held, and takes no action until that ends.")
    if fighter.side == field.surprised:
        raise Illegal(f"{fighter.name} is surprised, and takes no action in this turn.")
    if who in field.moves:
        raise Illegal(f"{fighter.name} has already acted in turn {field.turn}. It is one action a turn.")
    if fighter.side == field.fleeing:
        raise Illegal(f"{fighter.name} is fleeing, and the fleeing side does not strike.")


def _pursuer(field: Field, who: int) -> int | None:
    """In standard combat, where nobody is paired, one who runs is pursued by the strongest monster that is free to."""
    fighter = field.fighters[who]
    if fighter.monster:
        raise Illegal(f"{fighter.name} is a monster. To drive it off: /gm condition who: {fighter.name} effect: flees")
    if not field.house.standard_combat:
        return None
    busy = {*field.moves, *(move.target for move in field.moves.values() if move.deed == "flee")}
    foes = [foe for foe in field.standing(1 - fighter.side) if field.fighters[foe].monster and foe not in busy]
    free = [foe for foe in foes if field.can_move(foe) and not keeps_away(field, foe)]
    return max(free, key=lambda foe: field.fighters[foe].life, default=None)


def _split(field: Field, move: Move, given: Adds, weapon: Weapon | None, *, scripted: bool) -> Split:
    who = move.who
    foes = foes_after(facings(field).get(who, []), move.deed, move.target)
    forfeits = field.forfeits_adds(who, weapon)
    if given != Adds():
        check_adds_are_split(field)
        if forfeits:
            name = field.fighters[who].name
            raise Illegal(f"{name} is a Wizard, and has no adds with a weapon of over 2D. Leave the adds out.")
    elif forfeits or not scripted:
        return standing_split(field, who, move.deed, move.target, foes, weapon)
    return split_for(field, who, move.deed, given, foes, scripted=scripted)


def _check_melee(field: Field, who: int, order: Order, *, scripted: bool) -> None:
    """In standard combat there is no roll to hit. A script steps out of the rear by attacking."""
    if order.hand.roll or order.hand.speed or order.level is not None:
        raise Invalid("Melee in standard combat has no saving roll. Give only the weapon's dice, as its damage roll.")
    if not scripted and sheltered(field, who):
        name = field.fighters[who].name
        raise Illegal(f"{name} is in the rear, and adds no melee dice while the front stands. Try /rank rank: front.")


def _deed(field: Field, who: int, order: Order, *, scripted: bool) -> tuple[Deed, Weapon | None]:
    """The kind of action that an order comes to, and its weapon if it has one."""
    deed = order.deed
    fighter = field.fighters[who]
    missile = None
    if deed == "attack" and not scripted:
        if order.weapon:
            missile = _names_missile(fighter, order.weapon)
        elif order.wielding:
            missile = field.apart > 0
        deed = attack_kind(field, who, missile=missile)
        if deed == "attack" and field.apart:
            raise Illegal("The foe is too far away for melee. Shoot, /cast or /hold.")
    if field.fleeing is not None and deed not in ("pursue", "hold"):
        raise Illegal("The other side is fleeing. Pursue one of them with /attack, or /hold.")
    if deed == "pursue" and field.fleeing is None:
        raise Illegal("Nobody is fleeing, so there is nobody to pursue. Attack instead.")
    if deed not in ATTACKING:
        return deed, None
    weapon = order.wielding or (fighter.missile if missile else field.weapon_for(who, deed))
    if weapon is None:
        raise Illegal(f"{fighter.name} has no missile weapon. At range, /cast or /hold instead.")
    check_weapon(weapon)
    return deed, weapon


def _names_missile(fighter: Fighter, typed: str) -> bool:
    wanted = names.key(typed)
    for missile, weapon in ((False, fighter.weapon), (True, fighter.missile)):
        if weapon and wanted in (names.key(weapon.name), weapon.rating.casefold()):
            return missile
    if wanted == "melee" or wanted in _MISSILE_WORDS:
        return wanted != "melee"
    carried = [fighter.weapon.name or "melee"]
    if fighter.missile:
        carried.append(fighter.missile.name or "missile")
    return names.find(typed, carried, "weapon") == 1


def _check_hand(order: Order, weapon: Weapon | None) -> None:
    hand = order.hand
    for faces in (hand.roll, hand.speed):
        if faces is not None:
            saves.check_roll(faces)
    if order.deed in ("hold", "use", "flee") and hand.roll is not None:
        raise Invalid("That action takes no dice. Leave the roll out, or give an action, like attack: Leader.")
    if hand.speed is not None and order.deed not in ("attack", "pursue"):
        raise Invalid("Only a pursuit takes a speed roll. Leave it out.")
    if hand.damage is None:
        return
    if weapon is None:
        raise Invalid("Only a weapon rolls damage dice. Leave the damage roll out.")
    if len(check_faces(hand.damage)) != weapon.dice:
        raise Invalid(
            f"The weapon rolls {counted(weapon.dice, 'die', 'dice')} for damage, not {len(hand.damage)}. "
            f"Like this: {spaced((4,) * min(weapon.dice, 20))}"
        )
