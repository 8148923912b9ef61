"""One entry of a GM's library as it is typed, and the same written back."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import assert_never

from rules import limits, names
from rules.bestiary import NO_BESTIARY, Beast
from rules.d6.model import hit_dice
from rules.errors import Ambiguous, Invalid, Refusal, quoted
from rules.library import Entry, Library, Monster
from rules.notation import groups, monsters, troops
from rules.notation.effects import has_effect, read_effect, read_item_effect
from rules.notation.gear import read_weapon, write_weapon
from rules.notation.groups import TypedGroup
from rules.notation.lists import item_of, read_item, read_spell, spell_of, write_item, write_spell
from rules.notation.numbers import NUMBER, whole
from rules.notation.reading import Noted, NotNotation, Reading
from rules.notation.table import NOTE, Fields
from rules.notation.text import in_quotes, tidy, unquote
from rules.plurals import is_plural, plural, singular
from rules.tnt.armory import SHIELD_WORDS
from rules.tnt.sheet import Armor, Item, Spell, Weapon

EXAMPLES = (
    "snark HD 3; cave troll MR 60, club 4D, armor 6; zweihander 6D+2; dragon scale 14 hits; "
    "Zap (cost 2, damage 1D); salve (heal 1D)"
)

_POWER = re.compile(r"(?:(?P<label>spell|item): ?)?(?P<body>.+?)\.?", re.IGNORECASE)
_ARMOR = re.compile(
    rf"(?P<name>[^\d(:\n]+?)[ :(]+(?P<hits>{NUMBER}) ?hits?\)?(?:,? (?P<shield>shield))?\.?", re.IGNORECASE
)


def read_entry(text: str, reading: Reading | None = None) -> Entry:
    """A d6 monster, a T&T monster, a spell, an item, a weapon or armour. Its figures tell which."""
    reading = reading or Reading()
    typed = tidy(text)
    if power := _spell_or_item(typed):
        return power
    if troops.has_hit_dice(typed):
        return _beast(typed, reading)
    if monsters.has_rating(typed):
        return _monster(typed, reading)
    return _gear(typed)


def with_gear_of(texts: Iterable[str], library: Library) -> Library:
    """The library, and the weapons and armour among these entries, so that the monsters among them may carry those."""
    gear = []
    for text in texts:
        if not (troops.has_hit_dice(text) or monsters.has_rating(text)):
            with suppress(Refusal):
                gear.append(read_entry(text))
    return Library((*library.entries, *(entry for entry in gear if isinstance(entry, Weapon | Armor))))


def write_entry(entry: Entry) -> str:
    if isinstance(entry, Spell):
        return f"spell: {write_spell(entry)}"
    if isinstance(entry, Item):
        return f"item: {write_item(entry)}"
    if isinstance(entry, Weapon):
        return write_weapon(entry)
    if isinstance(entry, Armor):
        marks_shield = entry.shield and entry.name.split()[-1].casefold() not in SHIELD_WORDS
        return f"{entry.name} {entry.hits} hits" + (", shield" if marks_shield else "")
    if isinstance(entry, Monster):
        return f"{_written_name(entry)} {entry.block}"
    if isinstance(entry, Beast):
        line = f"{_written_name(entry)} HD {hit_dice(entry.halves)}" + (", undead" if entry.undead else "")
        return "\n".join((line, *(f"note: {note}" for note in entry.notes)))
    assert_never(entry)


def _written_name(entry: Beast | Monster) -> str:
    """A count is how a plural of its own is typed."""
    if _name_and_plural(TypedGroup(entry.name, "", Fields())) == (entry.name, entry.plural):
        count, name = "", entry.name
    else:
        count, name = ("1x ", entry.name) if entry.plural == plural(entry.name) else ("2x ", entry.plural)
    return count + (name if groups.needs_no_quotes(name) else in_quotes(name))


def _name_and_plural(group: TypedGroup) -> tuple[str, str]:
    name = names.clean(unquote(group.name))
    if not group.is_one or (not group.count and name.islower() and is_plural(name)):
        return singular(name), name
    return name, plural(name)


def _spell_or_item(text: str) -> Spell | Item | None:
    """A name and an effect in brackets. With a cost, or after "spell:", it is a spell."""
    found = _POWER.fullmatch(text)
    label, body = ((found["label"] or "").casefold(), found["body"]) if found else ("", "")
    if not label and (not body.endswith(")") or monsters.has_rating(body) or troops.has_hit_dice(body)):
        return None
    spell = spell_of(body)
    if label == "spell" or (not label and spell and spell.cost is not None):
        spell = read_spell(body)
        if spell.text:
            read_effect(spell.text)
        return spell
    item = read_item(body) if label else item_of(body)
    if item and read_item_effect(item.text):
        return replace(item, count=1)
    if label:
        raise Invalid(f"{quoted(body)} needs its effect in brackets. Like item: healing potion (heal 2D).")
    return None


def _gear(text: str) -> Weapon | Armor:
    """ "zweihander 6D+2", "dragon scale 14 hits", "tower shield (7 hits)" or "pavise 8 hits, shield"."""
    if (armor := _ARMOR.fullmatch(text)) and whole(armor["hits"]) <= limits.NUMBER:
        name = names.clean(armor["name"])
        return Armor(name, whole(armor["hits"]), bool(armor["shield"]) or name.split()[-1].casefold() in SHIELD_WORDS)
    if re.search(r"\d ?(?:d|\+)", text, re.IGNORECASE) and (weapon := read_weapon(text)).name:
        return weapon
    raise Invalid(f"{quoted(text)} needs a name, and hit dice, an MR, dice or hits. Like one of these: {EXAMPLES}")


def _the_one(found: list[TypedGroup], tags: Fields, figure: str, text: str) -> TypedGroup:
    if len(found) > 1 and all(group.fields.of(figure) for group in found):
        raise Ambiguous(f"{quoted(text)} has several monsters. Give one a line, like cave troll MR 60.")
    if tags or len(found) != 1 or not found[0].fields.of(figure):
        raise NotNotation(text)
    return found[0]


def _beast(text: str, reading: Reading) -> Beast:
    group = _the_one(*troops.match_troops(text, reading.library, NO_BESTIARY, needs_count=False), "hit dice", text)
    if group.fields[0].kind == NOTE and f"{group.name} {group.fields[0].typed}" in text:
        raise NotNotation(text)  # "man in black HD 5" is not about every man
    name, many = _name_and_plural(group)
    notes = troops.notes_of(group.fields)
    reading.noted += [Noted(name, note) for note in notes if not note.startswith("“")]
    return Beast(name, many, group.fields.one("hit dice"), bool(group.fields.of("undead")), notes=notes)


def _monster(text: str, reading: Reading) -> Monster:
    library = reading.library.only_gear
    group = _the_one(*monsters.match_monsters(text, library, NO_BESTIARY, needs_count=False), "MR", text)
    name, many = _name_and_plural(group)
    notes = [note for note in group.fields.values(NOTE) if not has_effect(note)]
    figures = [
        one.typed for one in group.fields if one.kind != "each" and not (one.kind == NOTE and one.value in notes)
    ]
    block = "\n".join((", ".join(figures), *(f"note: {note}" for note in notes)))
    # The block is what a fight will read, so its figures are checked as a fight would check them.
    stored = TypedGroup(in_quotes(name), "", monsters.figure_table(library).read(block))
    monsters.monsters_of([stored], 1, replace(reading, dice=reading.trial().dice, library=library, rolled=[]))
    return Monster(name, many, block)
