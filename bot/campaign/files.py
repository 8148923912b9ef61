"""The files of a campaign: saved characters, and a party's bands and purse."""

from dataclasses import replace
from typing import Annotated, Any

from bot.files.keys import ABSENT, Keys, Unread, key
from bot.files.values import Switch, typed
from bot.files.yaml_tree import Node, dump, parse
from bot.games.d6.scenario import HeroKeys
from bot.games.tnt.files.sheets import SheetKeys, read_type, sheet_data
from rules import limits, names
from rules.characters import Character
from rules.d6 import Hero
from rules.notation.options import read_portrait
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Reading
from rules.notation.sheet_fields import TYPES

_A_CHARACTER = "- {name: Anselm, class: cleric, level: 3, hp: 14}"


class CharactersKeys(Keys):
    characters: Unread = ABSENT


class CharacterKeys(SheetKeys):
    """A T&T sheet's keys, and a d6 hero's. The hero's stand under `hero`, or else beside the name."""

    portrait: Annotated[str, typed(read_portrait)] = ""
    dead: Switch = False
    hero: HeroKeys | None = None
    role: Unread = key(ABSENT, "class")  # a hero's class, or a sheet's type
    hp: Unread = ABSENT
    max_hp: Unread = ABSENT
    xp: Unread = ABSENT


_NEED_NO_SHEET = {*HeroKeys.model_fields, "name", "portrait", "dead", "hero", "gold", "items"}


def read_characters(data: bytes, reading: Reading | None = None) -> list[Character]:
    """One character, a list of them, or that list under `characters`. An item may be a line."""
    reading = reading or Reading()
    document = parse(data, _A_CHARACTER)
    if document.has("characters"):
        document = CharactersKeys.read(document).characters
    document.check_limit(len(document.items()), limits.SHEETS, "characters for one user on a server")
    characters = [_character(item.rejoined(), reading) for item in document.items()]
    with document.blame():
        names.check_distinct(character.name for character in characters)
    if not characters:
        raise document.error(f"there is no character here. Like this: {_A_CHARACTER}")
    return characters


def write_characters(characters: list[Character]) -> str:
    return dump(CharactersKeys.write(characters=[_character_data(character) for character in characters]))


def _character(node: Node, reading: Reading) -> Character:
    """One with no hero must have a sheet."""
    if not node.is_mapping:
        return node.read(lambda text: read_pasted_character(text, None, reading))
    keys = CharacterKeys.read(node, reading)
    hero = _hero(keys)
    if hero and keys.model_fields_set <= _NEED_NO_SHEET:
        return keys.make(Character, hero=hero)
    class_is_its_type = keys.role and not keys.type and (keys.hero or not hero)
    kind = keys.role.read(read_type) if class_is_its_type else keys.type
    return keys.make(Character, hero=hero, sheet=keys.sheet(kind))


def _hero(keys: CharacterKeys) -> Hero | None:
    has_a_sheet = keys.has("con")
    if keys.xp and (keys.hero or not keys.hp):
        raise keys.xp.error("xp belongs to a d6 hero, beside its hp. For T&T's adventure points, use ap.")
    if keys.hero and keys.notes and not has_a_sheet:
        raise keys.at("notes").error("put these notes under hero, beside its hp.")
    if keys.hero:
        return keys.hero.hero(keys.name)
    is_a_type = has_a_sheet and not keys.type and names.key(keys.role.text("")) in TYPES  # as in `class: warrior`
    if not keys.hp and (is_a_type or not keys.role):
        return None
    hero = keys.read_part(HeroKeys).hero(keys.name)
    return replace(hero, notes=()) if has_a_sheet else hero  # the notes are the sheet's


def _character_data(character: Character) -> dict[str, Any]:
    sheet = sheet_data(character.sheet, character.gold, character.items) if character.sheet else {}
    return sheet | CharacterKeys.write(character, hero=character.hero and HeroKeys.write(character.hero))
