"""Changing a saved character: by a form, by joining two into one, and by putting armour on."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any, TypeVar

from rules.campaign.goods import Goods, added, carried, changed_by, give_up, receive, with_carried
from rules.characters import Character, items_less, renamed
from rules.d6.model import Hero
from rules.errors import Illegal
from rules.library import Library
from rules.tnt.armory import gear_key
from rules.tnt.effects.items import item_key
from rules.tnt.sheet import Armor, Item, Sheet

Part = TypeVar("Part", Character, Sheet, Hero)

_NOT_IN_THE_FORM = ("conditions", "portrait", "dead")
_SPENT = ("gold", "ap", "xp")
_WORN_DOWN = ("wounds", "wiz_spent", "wear", "hp")


def with_edits(now: Character, opened: Character, edited: Character) -> Character:
    """The character as it is now, with only what differs between the form as it was opened and as it was sent."""
    merged = _merged(now, opened, edited)
    if hero := merged.hero:
        merged = replace(merged, hero=replace(hero, hp=min(hero.hp, hero.max_hp)))
    return renamed(merged, merged.name)


def _merged(now: Part, opened: Part, edited: Part) -> Part:
    names = [field.name for field in fields(now) if field.name not in _NOT_IN_THE_FORM]
    values = {name: _value(now, name, getattr(opened, name), getattr(edited, name)) for name in names}
    return replace(now, **values)


def _value(now: Part, name: str, opened: Any, edited: Any) -> Any:
    """Where both have changed a number or a list, both changes count."""
    held = getattr(now, name)
    if edited == opened:
        return held
    if name in ("sheet", "hero") and held and opened and edited:
        return _merged(held, opened, edited)
    if held == opened:
        return edited
    if name in _SPENT:
        return changed_by(held, edited - opened, now.name, name)
    if name in _WORN_DOWN:
        return max(0, held + edited - opened)
    if name == "items":
        return tuple(item for item in items_less(held, items_less(opened, edited)) if item.count > 0)
    if isinstance(held, tuple):
        before, after = Counter(opened), Counter(edited)
        return tuple((Counter(held) - (before - after) + (after - before)).elements())
    return edited


def joined_with(old: Character, new: Character) -> Character:
    """One character with the parts of both, and the goods of both."""
    both = replace(old, sheet=new.sheet or old.sheet, hero=new.hero or old.hero)
    return with_carried(both, added(carried(old), carried(new), old.name))


def wearable(character: Character, library: Library) -> dict[str, Armor]:
    """The armour and shields among its items, by their names. Only a T&T sheet has any use for them."""
    items = character.items if character.sheet else ()
    return {item.name: armor for item in items if (armor := item.armor or _known(item.name, library))}


def put_on(character: Character, name: str, library: Library) -> Character:
    """What it takes the place of becomes an item. New body armour is unworn."""
    armor = {item_key(held): armor for held, armor in wearable(character, library).items()}.get(item_key(name))
    if armor is None:
        raise Illegal(f"{character.name} carries no such armour. See /character show.")
    character, _ = give_up(character, Goods(items=(Item(name),)))
    sheet = character.sheet
    assert sheet is not None
    if armor.shield:
        old = Armor("old shield", sheet.shield, shield=True)
        sheet = replace(sheet, shield=armor.hits)
        sheet = replace(sheet, wear=min(sheet.wear, sheet.protection))
    else:
        old = Armor("old armour", sheet.body_armor + sheet.doubled_armor // sheet.doubling)
        sheet = replace(sheet, body_armor=armor.hits, doubled_armor=0, wear=0)
    taken_off = (Item(f"{old.name} {old.hits}", armor=old),) if old.hits else ()
    return receive(replace(character, sheet=sheet), Goods(items=taken_off))


def _known(name: str, library: Library) -> Armor | None:
    key = gear_key(name).removeprefix("old ")
    spellings = (key, item_key(key), key.removesuffix(" armor").removesuffix(" armour"))
    return next((library.armor[spelling] for spelling in spellings if spelling in library.armor), None)
