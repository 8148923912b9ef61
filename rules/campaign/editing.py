"""Saving a sheet that was edited whole in a form, while other things may have happened to it."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any, TypeVar

from rules.campaign.goods import added, carried, changed_by, with_carried
from rules.characters import Character, items_less, renamed
from rules.d6.model import Hero
from rules.tnt.sheet import Sheet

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
