"""Gold and items: what a character or a purse holds, and moving it without making or losing any."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from rules import limits, names
from rules.characters import Character
from rules.errors import Illegal, Invalid, quoted
from rules.plurals import is_plural, plural, singular
from rules.tnt.armory import WEAPONS, gear_key
from rules.tnt.effects.items import item_key, text_of
from rules.tnt.sheet import Item, Weapon, check_weapon

__all__ = ["MOST", "Goods", "Item"]

MOST = 10**9 - 1  # of AP, XP or gold in one place


@dataclass(frozen=True, slots=True)
class Goods:
    gold: int = 0
    items: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.gold or self.items)


def added(held: Goods, more: Goods, holder: str) -> Goods:
    """Like items stack, whatever their number and case."""
    kinds = _by_kind(held.items)
    for item in more.items:
        kinds[item_key(item.name)] = _stacked(kinds.get(item_key(item.name), []), item, holder)
    items = tuple(item for namesakes in kinds.values() for item in namesakes)
    limits.check(len(items), limits.KINDS, "kinds of item in one place")
    return Goods(changed_by(held.gold, more.gold, holder, "gold"), items)


def taken(held: Goods, wanted: Goods, holder: str) -> tuple[Goods, Goods]:
    """What is left, and what was taken, as the holder had it: with its full name and its effect."""
    kinds = _by_kind(held.items)
    gone = []
    for item in wanted.items:
        key = _held_key(kinds, item, holder)
        # Namesakes with other brackets are meant only if there is none that is just as it was typed.
        meant = [one for one in kinds[key] if _are_alike(one, item)] or kinds[key]
        if (count := sum(one.count for one in meant)) < item.count:
            name = meant[0].name
            raise _too_little(holder, count, singular(name) if count == 1 else name, item.count)
        owed = item.count
        left = []
        for one in kinds[key]:
            part = min(owed, one.count) if one in meant else 0
            owed -= part
            gone += [counted(one, part)] if part else []
            left += [counted(one, one.count - part)] if part < one.count else []
        kinds[key] = left
        if not left:
            del kinds[key]
    items = tuple(item for namesakes in kinds.values() for item in namesakes)
    return Goods(changed_by(held.gold, -wanted.gold, holder, "gold"), items), Goods(wanted.gold, tuple(gone))


def changed_by(held: int, amount: int, holder: str, what: str) -> int:
    """Nobody can spend more than they have."""
    if held + amount < 0:
        raise _too_little(holder, held, what, -amount)
    limits.check(held + amount, MOST, f"{what} in one place")
    return held + amount


def carried(character: Character) -> Goods:
    """Its gold and items, without its weapons."""
    return Goods(character.gold, character.items)


def with_carried(character: Character, goods: Goods) -> Character:
    return replace(character, gold=goods.gold, items=goods.items)


def goods_of(character: Character) -> Goods:
    """All that it can part with: its gold, its items and its spare weapons."""
    goods = carried(character)
    spares = character.sheet.spare_weapons if character.sheet else ()
    return replace(goods, items=(*goods.items, *map(weapon_as_item, spares)))


def receive(character: Character, goods: Goods) -> Character:
    """On a T&T sheet a weapon becomes a spare."""
    items = []
    spares = list(character.sheet.spare_weapons) if character.sheet else []
    for item in goods.items:
        if character.sheet and (weapon := item_as_weapon(item)):
            limits.check(len(spares) + item.count, limits.KINDS, "spare weapons on a sheet")
            check_weapon(weapon)
            spares += [weapon] * item.count
        else:
            items.append(item)
    character = _with_spares(character, spares)
    return with_carried(character, added(carried(character), Goods(goods.gold, tuple(items)), character.name))


def give_up(character: Character, wanted: Goods) -> tuple[Character, Goods]:
    """The character without these goods, and the goods as it had them."""
    _, gone = taken(goods_of(character), wanted, character.name)
    # Of one kind, `taken` has the items first and the spare weapons last.
    held = Counter[str]()
    for item in character.items:
        held[item_key(item.name)] += item.count
    items = []
    weapons = Counter[str]()
    for item in gone.items:
        key = item_key(item.name)
        if held[key]:
            held[key] -= item.count
            items.append(item)
        else:
            weapons[key] += item.count
    spares = []
    for spare in character.sheet.spare_weapons if character.sheet else ():
        key = item_key(weapon_as_item(spare).name)
        weapons[key] -= 1
        spares += [spare] if weapons[key] < 0 else []
    left, _ = taken(carried(character), Goods(wanted.gold, tuple(items)), character.name)
    return with_carried(_with_spares(character, spares), left), added(Goods(), gone, character.name)


def weapon_as_item(weapon: Weapon) -> Item:
    """Its dice are part of its name, unless the name alone gives them."""
    is_known = WEAPONS.get(gear_key(weapon.name)) == weapon
    return Item(weapon.name) if is_known else Item(f"{weapon.name} {weapon.rating}".strip(), weapon=weapon)


def item_as_weapon(item: Item) -> Weapon | None:
    return None if item.text else item.weapon or WEAPONS.get(gear_key(item.name))


def _with_spares(character: Character, spares: list[Weapon]) -> Character:
    return replace(character, sheet=character.sheet and replace(character.sheet, spare_weapons=tuple(spares)))


def _by_kind(items: tuple[Item, ...]) -> dict[str, list[Item]]:
    kinds: dict[str, list[Item]] = {}
    for item in items:
        kinds.setdefault(item_key(item.name), []).append(item)
    return kinds


def _stacked(namesakes: list[Item], given: Item, holder: str) -> list[Item]:
    """A plain ruby is not a "ruby (500 gp)". The one with brackets stands first, and so is the one that is used."""
    for place, held in enumerate(namesakes):
        if _are_alike(held, given):
            limits.check(held.count + given.count, limits.NUMBER, "of one item")
            named = given if held.count == 1 and is_plural(given.name) else held
            stack = replace(counted(named, held.count + given.count), text=held.text or given.text)
            return [*namesakes[:place], replace(stack, armor=held.armor or given.armor), *namesakes[place + 1 :]]
    if given.text and any(held.text for held in namesakes):
        raise Illegal(f"{holder} has a different {namesakes[0].name} already. Give this one another name.")
    return [given, *namesakes] if given.text else [*namesakes, given]


def _are_alike(one: Item, other: Item) -> bool:
    return names.key(text_of(one)) == names.key(text_of(other))


def counted(item: Item, count: int) -> Item:
    """Its name follows its number, where it is a plain noun."""
    name = item.name
    is_plain = name[-1].islower() and " of " not in name and not ends_in_a_figure(name)
    if count == 1 and item.count > 1:
        name = singular(name)
    elif count > 1 and item.count == 1 and is_plain and not is_plural(name):
        name = plural(name)
    return replace(item, name=name if item_key(name) == item_key(item.name) else item.name, count=count)


def ends_in_a_figure(name: str) -> bool:
    """A weapon's dice, or armour's hits."""
    return bool(re.search(r" \d\S*$", name))


def _held_key(kinds: dict[str, list[Item]], wanted: Item, holder: str) -> str:
    """The kind that is meant, by its whole name or a part of it."""
    if item_key(wanted.name) in kinds:
        return item_key(wanted.name)
    if not kinds:
        raise Illegal(f"{holder} has no {quoted(wanted.name)}, nor any other item.")
    held = [namesakes[-1].name for namesakes in kinds.values()]
    try:
        return list(kinds)[names.find(singular(wanted.name), held, "item")]
    except Invalid:
        raise Illegal(f"{holder} has no {quoted(wanted.name)}. Choose from {names.listed(held)}.") from None


def _too_little(holder: str, held: int, what: str, wanted: int) -> Illegal:
    return Illegal(f"{holder} has {f'only {held:,}' if held else 'no'} {what}, and cannot give up {wanted:,}.")
