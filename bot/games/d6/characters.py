"""A saved character's d6 hero: in a file, and in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from bot.files.keys import ABSENT, Keys, Unread, key
from bot.files.values import Notes, Whole, typed, within
from bot.files.yaml_tree import Node
from bot.text.markup import Markup, facts
from rules import names
from rules.campaign.goods import MOST
from rules.characters import Character, SheetChanges
from rules.d6 import Hero, actions, lookup
from rules.d6.model import Battle
from rules.d6.setup import check_hero
from rules.errors import Illegal
from rules.notation.sheet_fields import TYPES, read_class


class HeroKeys(Keys):
    role: Annotated[str, typed(read_class)] = key(..., "class", like="cleric")
    level: Whole = key(like="3")
    hp: Whole = key(like="14")
    max_hp: Whole | None = None
    xp: Annotated[int, within(0, MOST)] = 0
    notes: Notes = ()

    def hero(self, name: str, **others: Any) -> Hero:
        hero = self.make(Hero, name=name, max_hp=self.hp if self.max_hp is None else self.max_hp, **others)
        with self.blame("hp"):
            check_hero(hero)
        return hero


class BesideTheNameKeys(HeroKeys):
    """A hero's keys stand under `hero`, or beside the name."""

    under_hero: Unread = key(ABSENT, "hero")


def read(node: Node, beside: Sequence[type[Keys]], character: Character) -> Character:
    hero, xp, notes, role = map(node.get, ("hero", "xp", "notes", "class"))
    has_a_sheet = node.has("con", "cn", "constitution")
    if xp and (hero or not node.get("hp")):
        raise xp.error("xp belongs to a d6 hero, beside its hp. For T&T's adventure points, use ap.")
    if hero and notes and not has_a_sheet:
        raise notes.error("put these notes under hero, beside its hp.")
    if hero:
        return replace(character, hero=HeroKeys.read(hero).hero(character.name))
    is_a_type = has_a_sheet and not node.get("type") and names.key(role.text("")) in TYPES  # as in `class: warrior`
    if not node.get("hp") and (is_a_type or not role):
        return character
    made = HeroKeys.read(node, beside=beside).hero(character.name)
    return replace(character, hero=replace(made, notes=()) if has_a_sheet else made)  # the notes are the sheet's


def data(character: Character) -> dict[str, Any]:
    return BesideTheNameKeys.write(under_hero=character.hero and HeroKeys.write(character.hero))


def lines(character: Character, markup: Markup) -> list[str]:
    hero = character.hero
    if hero is None:
        return []
    xp = f"{hero.xp:,} XP" if hero.xp else ""
    figures = facts(f"In d6 battles: level {hero.level} {hero.role}", f"{hero.hp}/{hero.max_hp} hp", xp)
    return [figures, *(f"Note: {markup.text(note)}" for note in hero.notes)]


def stats(character: Character) -> dict[str, str]:
    hero = character.hero
    if hero is None:
        return {}
    return {
        "class": hero.role,
        "d6 level": str(hero.level),
        "hp": f"{hero.hp}/{hero.max_hp}",
        "XP": f"{hero.xp:,}",
        **{f"d6 note {note}": note for note in hero.notes},
    }


def fits(character: Character) -> bool:
    return character.hero is not None


def sheet_ids(state: Battle) -> frozenset[int]:
    return frozenset(hero.sheet_id for hero in (*state.heroes, *state.departed) if hero.sheet_id is not None)


def sheet_changes(state: Battle) -> dict[int, SheetChanges]:
    return {
        hero.sheet_id: SheetChanges(hp_lost=hero.joined_hp - hero.hp)
        for hero in (*state.heroes, *state.departed)
        if hero.sheet_id is not None
    }


def as_character(state: Battle, name: str) -> Character:
    hero = lookup.find(state, name, "hero").hero_in(state)
    saved = replace(
        hero, player=None, reserved=False, offered=False, joined_hp=0, granted=(), late=False, earlier=0, labels=()
    )
    return Character(hero.name, hero=replace(saved, level_edit=0))


def sheet_update(sheet_id: int, character: Character, changes: tuple[str, ...]) -> actions.Action:
    if character.hero is None:
        raise Illegal(f"{character.name} is in a d6 battle, and needs a class, a level and hit points until it ends.")
    return actions.UpdateHero(character.name, character.hero, changes, sheet_id)
