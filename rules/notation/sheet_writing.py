"""A character written as text that `read_character` reads back."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.characters import Character
from rules.d6.model import Hero
from rules.errors import Refusal
from rules.library import NO_LIBRARY
from rules.notation.gear import Arm, write_weapon
from rules.notation.lists import Talent, write_item, write_spell
from rules.notation.sheet_fields import sheet_table
from rules.notation.text import in_quotes
from rules.tnt.sheet import ATTRIBUTES, Item, Sheet, Spell, Weapon


def write_character(character: Character) -> str:
    """Everything but the name."""
    sheet = character.sheet
    hero = _hero_lines(character.hero) if character.hero else []
    gold = [f"gold {character.gold}"] if character.gold else []
    items = ["items: " + ", ".join(map(_written_item, character.items))] if character.items else []
    if sheet is None:
        return "\n".join([*hero, *gold, *items])
    return "\n".join([*_sheet_lines(sheet), *gold, *items, *(f"note: {note}" for note in sheet.notes), *hero])


@lru_cache(maxsize=1024)
def _safely(label: str, entry: Any, write: Callable[[Any], str]) -> str:
    """The entry as text. Its name is put in quotation marks if it would be read as something else."""
    plain = write(entry)
    try:
        values = [field.value for field in sheet_table(NO_LIBRARY).read(f"{label}: {plain}, level 1")][:-1]
    except Refusal:
        values = []
    if [value.weapon if isinstance(value, Arm) else value for value in values] == [entry]:
        return plain
    if isinstance(entry, str):
        return in_quotes(entry)
    return write(replace(entry, name=in_quotes(entry.name))) if entry.name else plain


def _weapon_line(slot: str, weapon: Weapon) -> str:
    return f"{slot}: {_safely(slot, weapon, write_weapon)}"


def _written_spell(spell: Spell) -> str:
    return _safely("spells", spell, write_spell)


def _written_talent(talent: tuple[str, int]) -> str:
    return _safely("talents", Talent(*talent), _write_talent)


def _write_talent(talent: Talent) -> str:
    return f"{talent.name} {talent.number}"


def _written_item(item: Item) -> str:
    return _safely("items", item, write_item)


def _gauge(now: int, full: int) -> str:
    return str(full) if now == full else f"{now}/{full}"


def _sheet_lines(sheet: Sheet) -> list[str]:
    spent = {"CON": sheet.wounds, "WIZ": sheet.wiz_spent}
    values = {label: getattr(sheet, aliases[0]) for label, aliases in ATTRIBUTES.items()}
    kind = ", type: ranger" if sheet.type == "ranger" else f" {sheet.type}"  # a bare ranger may be a d6 class
    lines = [f"level {sheet.level}{kind}".strip()]
    if sheet.kindred:
        lines.append("kindred: " + _safely("kindred", sheet.kindred, str))
    lines.append(", ".join(f"{label} {_gauge(n - spent.get(label, 0), n)}" for label, n in values.items() if n))
    lines.append(_weapon_line("melee", sheet.weapon))
    if sheet.missile:
        lines.append(_weapon_line("missile", sheet.missile))
    lines += [_weapon_line("spare", weapon) for weapon in sheet.spare_weapons]
    if sheet.doubled_armor:
        lines.append(f"{sheet.protection} hits total, shield {sheet.shield}")
    else:
        lines.append(f"armor {sheet.body_armor}, shield {sheet.shield}")
    extras = {
        "CA": sheet.set_ca,
        "adds": sheet.set_adds,
        "wear": sheet.wear or None,
        "WIZ spent": None if sheet.wiz else sheet.wiz_spent or None,
        "AP": sheet.ap,
    }
    lines.append(", ".join(f"{label} {value}" for label, value in extras.items() if value is not None))
    if sheet.spells:
        lines.append("spells: " + ", ".join(map(_written_spell, sheet.spells)))
    if sheet.talents:
        lines.append("talents: " + ", ".join(map(_written_talent, sheet.talents)))
    return lines


def _hero_lines(hero: Hero) -> list[str]:
    line = f"d6: level {hero.level} {hero.role}, hp {_gauge(hero.hp, hero.max_hp)}"
    if hero.xp:
        line += f", xp {hero.xp}"
    return [line, *(f"d6 note: {note}" for note in hero.notes)]
