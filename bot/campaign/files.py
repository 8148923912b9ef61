"""The files of a campaign: saved characters, and a party's bands and purse."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from bot.files.keys import (
    ABSENT,
    ITEM,
    Count,
    Gold,
    ItemKeys,
    Keys,
    Listed,
    Many,
    Name,
    Switch,
    Unread,
    at_most,
    key,
    typed,
)
from bot.files.yaml_tree import Node, dump, parse
from bot.games.d6.scenario import HeroKeys, read_roster, troop_data
from bot.games.tnt.files.fighters import SheetKeys, read_type, sheet_data
from rules import limits, names
from rules.campaign.bands import MOST_BANDS, Band, People, joined
from rules.campaign.goods import Goods, Item, added
from rules.characters import Character
from rules.d6 import Hero
from rules.notation.bands import take_non_combatants
from rules.notation.fights import Roster
from rules.notation.gear import with_its_gear
from rules.notation.goods import read_goods
from rules.notation.options import read_portrait
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Reading
from rules.notation.sheet_fields import TYPES

_A_CHARACTER = "- {name: Anselm, class: cleric, level: 3, hp: 14}"


class CharactersKeys(Keys):
    characters: Unread = ABSENT


class SavedCharacterKeys(SheetKeys):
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
    keys = SavedCharacterKeys.read(node, reading)
    hero = _hero(keys)
    used = set(HeroKeys.model_fields) if hero and not keys.hero else set()
    sheet = None
    if not (hero and keys.model_fields_set <= _NEED_NO_SHEET):
        class_is_its_type = keys.role and not keys.type and "role" not in used
        sheet = keys.sheet(keys.role.read(read_type) if class_is_its_type else keys.type)
        used |= {"level", "role"} if class_is_its_type else {"level"}
    for name in ("role", "level", "hp", "max_hp"):
        if keys.has(name) and name not in used:  # not refused, since a released version took such files
            label = "class" if name == "role" else name
            reading.remark(f"Line {keys.at(name).line}: {label} was not used. Put a d6 hero's figures under hero.")
    return keys.make(Character, hero=hero, sheet=sheet)


def _hero(keys: SavedCharacterKeys) -> Hero | None:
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
    return sheet | SavedCharacterKeys.write(character, hero=character.hero and HeroKeys.write(character.hero))


LedBand = tuple[Band, str]  # with its leader's name

_A_BAND = "bands: [{name: Red Fang, troops: 12 orcs, non_combatants: 19}]"


class HoldingsKeys(Keys):
    purse: Unread = ABSENT  # its keys, or one line like "120 gold, 3 torches"
    bands: Annotated[Many[Unread], at_most(MOST_BANDS, "bands in a party")] = ()


class PurseKeys(Keys):
    gold: Gold = 0
    items: Listed[Unread] = ()  # a line may have dice, and gear of the library


class BandKeys(Keys):
    name: Name = key(like="Red Fang")
    leader: Name = ""
    hostile: Switch = False
    troops: Many[Unread] = ()
    non_combatants: Count = key(0, "non_combatants", "noncombatants")


def read_holdings(data: bytes, reading: Reading) -> tuple[list[LedBand], Goods]:
    top = HoldingsKeys.read(parse(data, _A_BAND))
    if not top.has("purse", "bands"):
        raise top.node.error(f"there is no band or purse here. Like this: {_A_BAND}")
    with top.blame("bands"):
        bands = [_band(BandKeys.read(node), reading) for node in top.bands]
        names.check_distinct(band.name for band, _ in bands)
    return bands, _purse(top.purse, reading)


def write_holdings(bands: Sequence[LedBand], purse: Goods) -> str:
    held = PurseKeys.write(gold=purse.gold, items=tuple(map(ITEM.write, purse.items))) or {"gold": 0}
    return dump(HoldingsKeys.write(purse=held, bands=tuple(map(_band_data, bands))))


def _band(keys: BandKeys, reading: Reading) -> LedBand:
    people = People(non_combatants=keys.non_combatants)
    for item in keys.troops:
        item = item.rejoined()
        if not item.is_mapping:
            troops, others = item.read(lambda text: take_non_combatants(text, reading))
            people = People(people.troops, people.non_combatants + others)
            item = Node(item.line, troops) if troops else ABSENT
        more = read_roster(item, reading, under_way=False) if item else Roster(())
        if more.home or more.morale:  # not refused, since a released version took such files
            reading.remark(f"Line {item.line}: a band keeps no home or morale. Give those in the fight.")
        with item.blame():
            if any(troop.count < 1 or not 1 <= troop.halves <= 2 * limits.HIT_DICE for troop in more.troops):
                raise item.error(f"troops need a count, and from ½ to {limits.HIT_DICE} HD, like 6 kobolds HD 1/2.")
            people = joined(people, People(more.troops, more.non_combatants))
    return Band(keys.name, people, hostile=keys.hostile), keys.leader


def _purse(node: Node, reading: Reading) -> Goods:
    if node and not node.is_mapping:
        return node.read(lambda text: read_goods(text, reading))
    keys = PurseKeys.read(node)
    purse = Goods(keys.gold)
    for item in keys.items:
        if item.is_mapping:
            more = Goods(items=(with_its_gear(ItemKeys.read(item).make(Item)),))
        else:
            more = item.read(lambda text: read_goods(text, reading))
        with item.blame():
            purse = added(purse, more, "The purse")
    return purse


def _band_data(led: LedBand) -> dict[str, Any]:
    band, leader = led
    troops = tuple(map(troop_data, band.people.troops))
    return BandKeys.write(band, leader=leader, troops=troops, non_combatants=band.people.non_combatants)
