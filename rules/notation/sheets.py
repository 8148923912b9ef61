"""A character from its text, and written back as text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules import limits, names
from rules.characters import Character
from rules.d6.effects import CLASSES
from rules.d6.model import Hero
from rules.d6.setup import check_hero
from rules.errors import Ambiguous, Invalid, Refusal, quoted
from rules.library import NO_LIBRARY
from rules.notation.gear import Arm, write_weapon
from rules.notation.groups import TAGS
from rules.notation.lists import Talent, write_item, write_spell
from rules.notation.reading import Noted, NotNotation, Reading
from rules.notation.sheet_fields import KINDRED_CLASSES, TYPES, name_and_rest, sheet_table
from rules.notation.table import NOTE, Fields, only_note
from rules.notation.text import in_quotes, tidy
from rules.notation.tnt_sheets import same_name, sheet_from, sheet_without, with_goods_from
from rules.tnt.sheet import ATTRIBUTES, UNARMED, Sheet, check_sheet

HERO_EXAMPLE = "Anselm, level 3 cleric, 14 hp"
_OF_A_HERO = ("class", "level", "hp", "XP")
_OF_GOODS = ("gold", "item", "no more")
_OF_ANYONE = (NOTE, "d6", "removal", "nothing")


def read_character(text: str, name: str | None = None, reading: Reading | None = None) -> Character:
    """A new character. Unless `name` is given, the text opens with it."""
    reading = reading or Reading()
    name, fields = match_character(tidy(text), name, reading)
    only_note(fields.of(*TAGS))
    return character_of(name, fields, reading)


def read_hero(text: str, reading: Reading | None = None) -> Hero:
    reading = reading or Reading()
    return hero_of(read_character(text, None, reading), reading)


def read_changes(text: str, character: Character, reading: Reading | None = None) -> Character:
    """The character with whatever the text names, and nothing else, changed: "ST 23, spells: Whammy, no rope"."""
    reading = reading or Reading()
    typed = tidy(text)
    limits.check(len(typed), limits.LINE, "characters on a sheet")
    try:
        return _changed(character, sheet_table(reading.library, editing=True).read(typed), reading, editing=True)
    except NotNotation as unread:
        raise Invalid(
            f"I cannot read {quoted(unread.clause)} as a change. Like ST 23, maul 5D+1, spells: Whammy, "
            "items: rope, no rope, or note: owes the guild."
        ) from None


def match_character(text: str, name: str | None, reading: Reading) -> tuple[str, Fields]:
    """The name and the fields of a tidy text."""
    limits.check(len(text), limits.LINE, "characters on a sheet")
    if name is None:
        name, text = name_and_rest(text, reading.library)
    return names.clean(name), sheet_table(reading.library).read(text)


def character_of(name: str, fields: Fields, reading: Reading) -> Character:
    character = _changed(Character(name), fields, reading)
    sheet = character.sheet
    if sheet and sheet.weapon == UNARMED and not sheet.missile and fields.only_noted():
        reading.remark(f"{name} has no weapon that I know. If a note names one, give its dice, like maul 5D+1.")
    return character


def hero_of(character: Character, reading: Reading) -> Hero:
    """In a fight a hero has no goods, so they are kept as notes."""
    if character.hero is None:
        raise Invalid(f"{character.name} needs a class, a level and hit points. Like this: {HERO_EXAMPLE}")
    goods = [*([f"{character.gold} gold"] if character.gold else []), *map(write_item, character.items)]
    reading.noted += [Noted(character.name, note) for note in goods]
    return replace(character.hero, notes=(*character.hero.notes, *goods))


def _changed(
    character: Character, fields: Fields, reading: Reading, *, editing: bool = False, is_d6_line: bool = False
) -> Character:
    labelled_notes = [field.value for field in fields.of(NOTE) if field.typed != field.value]
    for name in fields.values("removal"):
        character = _without(character, name)
    if not is_d6_line and _is_for_a_sheet(fields, character):
        character = _with_sheet(character, fields, reading)
    else:
        character = _with_hero_alone(character, fields)
    character = with_goods_from(fields, character)
    for line in fields.values("d6"):
        own = sheet_table(reading.library, editing).read(line)
        only_note(own.of("d6"))
        character = _changed(character, own, reading, editing=editing, is_d6_line=True)
    only_note(fields.of(*TAGS) if editing else ())
    if editing and (unused := [note for note in fields.values(NOTE) if note not in labelled_notes]):
        raise NotNotation(unused[0])
    reading.noted += [Noted(character.name, note) for note in fields.only_noted()]
    character = _with_notes(character, fields.notes(), on_hero=is_d6_line)
    # What is kept must fit the form in which it is edited.
    limits.check(len(write_character(character)), limits.LINE, "characters on a sheet")
    return character


def _is_for_a_sheet(fields: Fields, character: Character) -> bool:
    """An AD&D sheet has attributes too, but it has hit points, and neither Luck nor Speed."""
    if character.sheet:
        return True
    if fields.of(*ATTRIBUTES):
        return not (fields.of("hp") or character.hero) or bool(fields.of("LK", "SPD"))
    if {"warrior", "rogue"} & set(fields.values("type")) and not fields.of("hp"):
        check_sheet(Sheet(character.name))
    return False


def _with_sheet(character: Character, fields: Fields, reading: Reading) -> Character:
    name = character.name
    if not character.sheet and fields.of("CON") and not fields.of("ST", "DEX", "LK", "SPD", "CA"):
        raise Invalid(
            f"{name} needs an MR to fight as a monster, or else a CA, or ST, DEX and LK. "
            f"Add one and keep the rest, like {name} MR 30."
        )
    hero = character.hero
    if fields.of("hp") or (hero and fields.of("class", "XP")):
        hero = _hero(fields, name, hero)
    else:
        for field in fields.of("class"):
            if field.value in TYPES and not fields.of("type"):
                field.kind = "type"
        only_note(fields.of("class", "XP"))
    return replace(character, sheet=sheet_from(fields, character.sheet or Sheet(name), reading), hero=hero)


def _with_hero_alone(character: Character, fields: Fields) -> Character:
    hero = character.hero
    if fields.of(*_OF_A_HERO) or not fields.of("d6"):
        hero = _hero(fields, character.name, hero)
    used = (*_OF_A_HERO, *_OF_ANYONE, *TAGS, *(() if character.sheet else _OF_GOODS))
    only_note([field for field in fields if field.kind not in used and not (hero and field.value == hero.role)])
    return replace(character, hero=hero)


def _hero(fields: Fields, name: str, old: Hero | None) -> Hero:
    """Whatever is not given comes from `old`. New full hit points keep the wounds that the hero has."""
    role = _role(fields, name, old)
    level = fields.one("level")
    if level is None and old:
        level = old.level
    gauge = fields.one("hp") or (old and (old.hp, old.max_hp))
    if not role or level is None or not gauge:
        lack = f"a class ({', '.join(CLASSES)})" if not role else "a level" if level is None else "hit points"
        raise Invalid(f"{name} needs {lack}. Like this: {HERO_EXAMPLE}")
    hp, max_hp = gauge
    if hp is None:
        hp = max(0, max_hp - (old.max_hp - old.hp if old else 0))
    hero = replace(old or Hero(name, role, level, hp, max_hp), role=role, level=level, hp=hp, max_hp=max_hp)
    if (xp := fields.one("XP")) is not None:
        hero = replace(hero, xp=xp)
    check_hero(hero)
    return hero


def _role(fields: Fields, name: str, old: Hero | None) -> str | None:
    """A T&T wizard is a wizard here too. An elf, dwarf or halfling with no other class has that one."""
    roles: set[str] = set(fields.values("class"))
    if len(roles) > 1:
        raise Ambiguous(f"{name} has more than one class. Pick one, or join them like fighter/thief 2/3.")
    if roles:
        return roles.pop()
    if "wizard" in fields.values("type"):
        return "wizard"
    if old:
        return old.role
    return next((kindred for kindred in fields.values("kindred") if kindred in KINDRED_CLASSES), None)


def _with_notes(character: Character, notes: tuple[str, ...], *, on_hero: bool) -> Character:
    sheet, hero = character.sheet, character.hero
    if sheet and not on_hero:
        return replace(character, sheet=replace(sheet, notes=tuple(dict.fromkeys((*sheet.notes, *notes)))))
    return replace(character, hero=hero and replace(hero, notes=tuple(dict.fromkeys((*hero.notes, *notes)))))


def _without(character: Character, name: str) -> Character:
    """The character without the spell, talent, item, weapon, condition, note, armour or shield of this name."""
    key = same_name(name)

    def without_note(notes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(note for note in notes if key not in ("note", same_name(note), same_name(note.rstrip("."))))

    if (items := tuple(item for item in character.items if same_name(item.name) != key)) != character.items:
        return replace(character, items=items)
    sheet, hero = character.sheet, character.hero
    if sheet and (changed := sheet_without(sheet, key) or replace(sheet, notes=without_note(sheet.notes))) != sheet:
        return replace(character, sheet=changed)
    if sheet and key in ("armor", "armour", "shield", "weapon"):
        return character  # it has none already
    if hero and (notes := without_note(hero.notes)) != hero.notes:
        return replace(character, hero=replace(hero, notes=notes))
    raise Invalid(f"{character.name} has no {quoted(name)} to remove. Name it as the sheet does, like no rope.")


def write_character(character: Character) -> str:
    """Everything but the name."""
    sheet = character.sheet
    hero = _hero_lines(character.hero) if character.hero else []
    gold = [f"gold {character.gold}"] if character.gold else []
    items = _list_line("items", character.items, write_item)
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


def _list_line(label: str, entries: Sequence[Any], write: Callable[[Any], str]) -> list[str]:
    return [f"{label}: {', '.join(_safely(label, entry, write) for entry in entries)}"] if entries else []


def _write_talent(talent: Talent) -> str:
    return f"{talent.name} {talent.number}"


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
    weapons = [("melee", sheet.weapon), ("missile", sheet.missile), *(("spare", one) for one in sheet.spare_weapons)]
    lines += [f"{slot}: {_safely(slot, weapon, write_weapon)}" for slot, weapon in weapons if weapon]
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
    lines += _list_line("spells", sheet.spells, write_spell)
    lines += _list_line("talents", [Talent(*talent) for talent in sheet.talents], _write_talent)
    return lines


def _hero_lines(hero: Hero) -> list[str]:
    line = f"d6: level {hero.level} {hero.role}, hp {_gauge(hero.hp, hero.max_hp)}"
    if hero.xp:
        line += f", xp {hero.xp}"
    return [line, *(f"d6 note: {note}" for note in hero.notes)]
