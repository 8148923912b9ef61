"""A saved character's d6 hero: in words, and in a battle."""

from dataclasses import replace

from bot.text.markup import Markup, facts
from rules.characters import Character, SheetChanges
from rules.d6 import actions, lookup
from rules.d6.model import Battle
from rules.errors import Illegal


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
