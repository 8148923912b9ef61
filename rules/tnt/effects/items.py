"""What a fighter carries: items to use, and weapons to take in hand."""

from collections import Counter
from dataclasses import replace

from rules import names
from rules.errors import Illegal
from rules.plurals import singular
from rules.tnt import actions, events
from rules.tnt.field import Field
from rules.tnt.model import Fighter
from rules.tnt.sheet import UNARMED, Item, Weapon

# What `singular` leaves of boxes, cookies, loaves and potatoes.
_LOOSE_ENDS = {"xe": "x", "ie": "y", "ve": "f", "oe": "o"}
_USUAL_EFFECTS = {"healing potion": "heal 2D", "potion of healing": "heal 2D"}


def item_key(name: str) -> str:
    """The key under which "torch" and "Torches" are one thing."""
    one = names.key(singular(name))
    return next((one.removesuffix(end) + stem for end, stem in _LOOSE_ENDS.items() if one.endswith(end)), one)


def text_of(item: Item) -> str:
    """What is written in its brackets, or else what such a thing usually does."""
    return item.text or _USUAL_EFFECTS.get(item_key(item.name), "")


def items_left(fighter: Fighter) -> tuple[Item, ...]:
    """Its items, less those that were used up in this battle."""
    used = Counter(map(item_key, fighter.used))
    left = []
    for item in (fighter.powers or fighter).items:
        key = item_key(item.name)
        gone = min(item.count, used[key])
        used[key] -= gone
        if gone < item.count:
            left.append(replace(item, count=item.count - gone) if gone else item)
    return tuple(left)


def find_item(fighter: Fighter, typed: str) -> Item:
    """Of two items with one name, the first is meant."""
    by_name: dict[str, Item] = {}
    for item in items_left(fighter):
        by_name.setdefault(names.key(item.name), item)
    kinds = list(by_name.values())
    return kinds[names.find(typed, [item.name for item in kinds], "item", former=used_up(fighter))]


def used_up(fighter: Fighter) -> dict[str, str]:
    """What to say of each item that the fighter has used, should there be no more."""
    return {name: f"{fighter.name} has no {name} left." for name in fighter.used}


def spare_weapons(fighter: Fighter) -> tuple[Weapon, ...]:
    """Those on the sheet that are not in hand."""
    sheet = fighter.sheet
    if sheet is None:
        return ()
    carried = [weapon for weapon in (sheet.weapon, sheet.missile, *sheet.spare_weapons) if weapon and weapon != UNARMED]
    for weapon in (fighter.weapon, fighter.missile):
        if weapon in carried:
            carried.remove(weapon)
    return tuple(carried)


def draw_weapon(field: Field, action: actions.DrawWeapon) -> None:
    """Changing weapons is free, before the turn's action."""
    who = field.find(action.who)
    fighter = field.fighters[who]
    if action.weapon not in spare_weapons(fighter):
        raise Illegal(f"{fighter.name} carries no such weapon. See /character show.")
    if who in field.moves or not field.can_move(who):
        raise Illegal(f"{fighter.name} cannot change weapons now. Do it before acting, next turn.")
    field.change(who, **{"missile" if action.missile else "weapon": action.weapon})
    field.events.append(events.WeaponDrawn(fighter.name, action.weapon, fighter.secret))
