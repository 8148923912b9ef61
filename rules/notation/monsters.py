"""T&T monsters: "8 goblins MR 15, spear 3D+1, armour 5, shield 4", on one line or as a block of labelled lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from rules import limits, names
from rules.bestiary import NO_BESTIARY, Bestiaries, Bestiary
from rules.errors import Invalid, quoted
from rules.library import Library
from rules.notation import groups
from rules.notation.effects import has_effect
from rules.notation.gear import Arm, gear_rows, protection, worn
from rules.notation.groups import ATTRIBUTE, BETWEEN_GROUPS, GROUP, HEAD, NAME, RATING_LABEL, TypedGroup
from rules.notation.numbers import AMOUNT, NUMBER, check_count, whole
from rules.notation.reading import Noted, NotNotation, Question, Reading
from rules.notation.table import GAP, LINK, NOTE, Fields, Found, Row, Table, TypedField, number, only_note
from rules.notation.text import BRACKETS, capitalised, clauses, tidy, unquote, without_notes
from rules.notation.troops import could_be_troops
from rules.plurals import is_plural, singular
from rules.tnt.fighters import check_fighter, monster, natural_weapon
from rules.tnt.model import Fighter, Special
from rules.tnt.sheet import Weapon

EXAMPLE = "8 goblins MR 15, spear 3D+1, armor 9"

_RATING = rf"{RATING_LABEL}{LINK}(?:(?P<now>\d++)/)?(?P<mr>{AMOUNT})(?: each| apiece)?"
_RATING_AFTER = rf"(?P<mr>{NUMBER})[ -]?mr(?!{LINK}\d)(?: each)?"
_ANY_RATING = re.compile(
    r"\b(?:(?<!armor )(?<!armour )ratings?|mr'?s?|m\.r)\b[^\d\n.]{0,16}\.? ?d?\d|\bmr\d|\d[ -]?mr\b|\brating of ", re.I
)
_SPECIAL = (
    r"(?P<sixes>[1-9]\d?)/(?!(?:day|turn|round|hour|week|battle|combat)\b)"
    r"(?P<name>\d++|[^\W\d_][^\s,;:()]*+(?: (?!-)[^\s\d,;:()]++){0,5}+)"
    rf"(?: ?(?P<inside>{BRACKETS})|(?: - |: )(?P<text>[^,;\n]++))?"
)
_SPECIAL_LABEL = rf"{groups.SPECIAL_LABEL}: ?"
_ARMOR = ("piece", "armour", "total armour")


@dataclass(frozen=True, slots=True)
class Rating:
    full: str  # a number or dice, as typed
    now: int | None = None  # of a monster that is wounded


def figure_rows(library: Library) -> tuple[Row, ...]:
    """All that may be said of a monster after its name."""
    appearing = r"#app(?:earing)?|(?:no\.|number) appearing"
    specials = rf"{_SPECIAL_LABEL}(?P<text>(?:(?!\b{_SPECIAL_LABEL})[^\n])++)"
    any_clause = rf"[^\W_][^,;()\n]{{0,200}}+(?:{BRACKETS})?"
    return (
        Row("MR", "MR 30", _RATING, _rating),
        Row("MR", "30 MR", _RATING_AFTER, _rating),
        groups.LABELLED_NOTE,
        Row("special", "Special Abilities: 3/poison, flies", specials, _specials),
        Row("special", "2/poison (damage 2 each turn)", _SPECIAL, _special),
        Row("level", "level 3", rf"(?:level|lvl){LINK}(?P<n>\d+)", number),
        Row("CA", "CA 18", rf"(?:ca|combat ability){LINK}(?P<n>\d+)", number),
        Row("WIZ", "WIZ 15", rf"wiz(?:ardry)?{LINK}(?P<n>\d+)(?:/\d+)?", number),
        Row("warrior", "warrior", r"(?:type: )?warriors?"),
        Row("rear", "rear", r"(?:at the )?rear(?: rank)?"),
        *gear_rows(library),
        Row("adds", "adds 12", r"(?:combat )?adds?:? ?(?P<n>[-+]?\d+)", number),
        Row("adds", "+12 adds", r"(?P<n>[-+]? ?\d+) adds?", number),
        Row("plus", "+15", r"\+ ?(?P<n>\d+)(?! [a-z])", number),
        Row(NOTE, "#App: 1-2", rf"(?:{ATTRIBUTE}|{appearing}){LINK}\d++(?:-\d+|d\d+)?|undead"),
        Row(NOTE, "breath (damage 6D, all foes)", any_clause, _effect, after=r"[\s,;()]*+(?:and )?"),
    )


@lru_cache(maxsize=16)
def figure_table(library: Library) -> Table:
    return Table(*figure_rows(library))


@lru_cache(maxsize=16)
def monster_table(library: Library, bestiary: Bestiary) -> Table:
    def head(found: Found) -> TypedGroup | None:
        """In "orc spear MR 20" the spear is no part of the name, and in "ogre, spear, MR 20" no monster."""
        group = groups.group_of(found, library.monster)
        if group is None or library.monster(group.name):
            return group
        words = group.name.split()
        ends_in_gear = any(library.gear(" ".join(words[start:])) for start in range(1, len(words)))
        is_a_field = not group.opens_a_line and figure_table(library).read_if_it_can(found["typed"]) is not None
        return None if ends_in_gear or is_a_field else group

    def rating_first(found: Found) -> list[TypedField] | None:
        group = head(found)
        return (
            [TypedField(GROUP, group, found["name"]), TypedField("MR", _rating(found), found["rating"])]
            if group
            else None
        )

    def own_dice(found: Found) -> list[TypedField] | None:
        """After one creature's name, dice like (6D+25) are no count."""
        name = found.string[max(0, found.start() - 30) : found.start()]
        is_a_count = is_plural(name) and "d6" in found["typed"].casefold()
        return None if is_a_count else figure_table(library).read(found["typed"])

    def of_the_library(found: Found) -> TypedGroup | None:
        return head(found) if library.monster(found["name"]) else None

    def could_act(text: str) -> bool:
        words = text.split()
        runs = [*words, *map(" ".join, pairwise(words))]
        return any(library.gear(run) or library.monster(run) for run in runs) or could_be_troops(text, beasts)

    beasts = Bestiaries(NO_BESTIARY, bestiary)
    labelled = rf"(?:(?:creature )?name: )?{HEAD}"
    before_rating = rf"(?=(?: ?\([^()]{{1,20}}\)| [x×]?\d++)?{GAP}(?:{RATING_LABEL}{LINK}d?\d|\d+ ?mr\b))"
    after_rating = rf"(?:{groups.COUNTED}|^)(?P<rating>{_RATING}) (?P<name>{NAME})"
    return Table(
        # Words are a name for certain beside an MR, in the library, or at the start.
        Row(GROUP, "2 MR 30 goblins", after_rating, rating_first, BETWEEN_GROUPS),
        Row(GROUP, "8 goblins MR 15", labelled + before_rating, head, BETWEEN_GROUPS),
        Row(GROUP, "2 cave trolls", HEAD, of_the_library, BETWEEN_GROUPS),
        Row(GROUP, "Name: Ogre", labelled, head, after="^"),
        Row("weapon", "(6D+25)", r"\(\d+d(?:6?\+\d+)?\)", own_dice, after=" ?"),
        *groups.COUNT_ROWS,
        *groups.TNT_TAGS,
        *figure_rows(library),
        groups.BARE_COUNT,
        groups.EACH,
        *groups.note_rows(could_act),
        # Elsewhere they are one only if they are nothing else.
        Row(GROUP, ", 3 goblins", HEAD, head, BETWEEN_GROUPS),
    )


def has_rating(text: str) -> bool:
    """Whether the text seems to give an MR anywhere, as notation or not."""
    return any(not re.match(r"Mrs?\.? [A-Z]", found[0]) for found in _ANY_RATING.finditer(without_notes(text)))


def match_monsters(
    text: str, library: Library, bestiary: Bestiary, *, needs_count: bool = True
) -> tuple[list[TypedGroup], Fields]:
    """The groups of a tidy text, and the tags of their side. Nothing is rolled yet."""
    found, tags = groups.into_groups(
        monster_table(library, bestiary).read(text), "MR", library.monster, needs_count=needs_count
    )
    for group in found:
        limits.check(sum(len(field.typed) for field in group.fields), limits.LINE, "characters for one monster")
        if "d6" in group.count.casefold() and not is_plural(group.name) and f"({group.count})" in text:
            raise NotNotation(group.count)  # after one creature's name, those dice may be its weapon
    return found, tags


def question_about(group: TypedGroup, library: Library, beasts: Bestiaries) -> Question | None:
    """Of a monster that has no MR. The guess is 10 for each of its hit dice, where those are known."""
    name = names.clean(unquote(group.name))
    if group.fields.of("MR") or library.monster(name):
        return None
    beast = beasts.find(name) or beasts.within(name)
    typed = f"{group.count} {group.name}".strip()
    refusal = f"{quoted(typed)} needs a Monster Rating. Like this: {EXAMPLE}"
    return Question(name, "MR", 5 * beast.halves if beast else 10, refusal)


def monsters_of(found: Sequence[TypedGroup], side: int, reading: Reading) -> tuple[Fighter, ...]:
    """One for each head. `setup.set_up` numbers those that share a name."""
    fighters: list[Fighter] = []
    for group in found:
        count = reading.settle(group.count or "1", f"number of {unquote(group.name)}")
        check_count(count, group.name, limits.FIGHTERS - len(fighters), "more fighters in this battle")
        fighters += [_monster(group, side, reading)] * count
    return tuple(fighters)


def read_special(text: str) -> Special:
    """Alone, as a file has it, any words after the stroke are its name."""
    any_name = r"(?P<sixes>\d+)/(?P<name>[^(]+?)(?: (?P<inside>\(.*\)))?(?P<text>)"
    found = re.fullmatch(_SPECIAL, tidy(text)) or re.fullmatch(any_name, tidy(text))
    if not found or not 0 < whole(found["sixes"]) < 100 or len(found["name"]) > limits.NAME:
        raise Invalid(f"I cannot read {quoted(text)} as special damage, like 3/poison. Anything else goes in notes.")
    return _special(found)


def own_weapon(weapon: Weapon | None, mr: int) -> Weapon | None:
    """In "MR 50 (6D+25)" the +25 is the monster's own adds, which must not count twice."""
    if weapon is None or not _is_half(weapon.plus, mr):
        return weapon
    # One sign alone may be chance, as in "MR 10, kukri 2D+5".
    signs = weapon.dice == natural_weapon(mr).dice, not weapon.name, weapon.plus >= 10
    return replace(weapon, plus=0) if sum(signs) >= 2 else weapon


def _rating(found: Found) -> Rating:
    now = found.groupdict().get("now")
    return Rating(found["mr"], whole(now) if now else None)


def _special(found: Found) -> Special:
    text = (found["inside"] or "")[1:-1] or found["text"] or ""
    return Special(whole(found["sixes"]), found["name"].rstrip(".")[: limits.NAME], text)


def _specials(found: Found) -> list[TypedField] | None:
    """After "Special Abilities:" each phrase is a special or a note, and none is a stat."""
    if re.search(rf"\b{RATING_LABEL}{LINK}\d", found["text"], re.I):
        return None
    fields = []
    for phrase in clauses(found["text"]):
        if special := re.fullmatch(_SPECIAL, phrase):
            fields.append(TypedField("special", _special(special), phrase))
        elif phrase.casefold().rstrip(".") != "none":
            fields.append(TypedField(NOTE, phrase, phrase))
    return fields


def _effect(found: Found) -> str | None:
    return found["typed"] if has_effect(found["typed"]) else None


def _is_half(adds: int | None, mr: int) -> bool:
    return adds in (mr // 2, (mr + 1) // 2)


def _monster(group: TypedGroup, side: int, reading: Reading) -> Fighter:
    typed = names.clean(unquote(group.name))
    name = capitalised(typed if group.is_one else singular(typed))
    plural = capitalised(typed) if not group.is_one and is_plural(typed) else ""
    fields = group.fields
    if entry := reading.library.monster(typed):
        fields = _with_entry(fields, figure_table(reading.library).read(entry.block))
        name, plural = capitalised(entry.name), plural or capitalised(entry.plural)
        reading.remark_on_entry(entry)
    rating: Rating = fields.one("MR")
    mr = reading.settle(rating.full, f"MR of {name}")
    fighter = _fighter(name, side, mr, fields, reading)
    life = mr if rating.now is None else rating.now
    if not 0 < life <= mr:
        raise Invalid(f"{name}'s MR now must be from 1 to its full {mr}, like MR {(mr + 1) // 2}/{mr}.")
    fighter = replace(
        fighter,
        life=life,
        rear=bool(fields.of("rear")),
        wiz=fields.one("WIZ") or 0,
        specials=tuple(fields.values("special")),
        notes=fields.notes(),
        plural=plural,
    )
    check_fighter(fighter)
    reading.noted += [Noted(name, note) for note in fields.only_noted() if not has_effect(note)]
    return fighter


def _with_entry(typed: Fields, stored: Fields) -> Fields:
    """The library's fields, except those of a kind that was typed."""
    given = {field.kind for field in typed} - {NOTE, "special"}
    if given & set(_ARMOR):
        given |= set(_ARMOR)
    return Fields([*(field for field in stored if field.kind not in given), *typed])


def _fighter(name: str, side: int, mr: int, fields: Fields, reading: Reading) -> Fighter:
    only_note(field for field in fields.of("plus") if not _is_half(field.value, mr))
    doubling = 2 if fields.of("warrior") else 1
    armor, shield = protection(worn(fields, doubling, reading), doubling)
    melee = _first_arm([field for field in fields.of("weapon") if not field.value.is_missile])
    missile = _first_arm([field for field in fields.of("weapon") if field.value.is_missile])
    ca = fields.one("CA")
    adds = fields.one("adds")
    if adds is not None and not _is_half(adds, mr):
        reading.remark(f"{name} states {adds} adds, and MR {mr} gives {(mr + 1) // 2}. I used {adds}, hurt or not.")
    return monster(
        name,
        side,
        mr,
        weapon=_melee_weapon(melee, name, mr, reading) if melee else None,
        missile=missile.checked() if missile else None,
        armor=armor,
        shield=shield,
        ca=None if ca == mr else ca,
        adds=None if _is_half(adds, mr) else adds,
        level=fields.one("level"),
    )


def _first_arm(given: list[TypedField]) -> Arm | None:
    """A monster uses its first weapon of a kind. Any other is a note."""
    only_note(other for other in given[1:] if other.value.weapon != given[0].value.weapon)
    return given[0].value if given else None


def _melee_weapon(arm: Arm, name: str, mr: int, reading: Reading) -> Weapon | None:
    """Where a block gives dice and adds all told, the weapon gets what the monster's own adds do not cover."""
    weapon = arm.checked()
    half = (mr + 1) // 2
    is_natural = not weapon.name and weapon.dice == natural_weapon(mr).dice
    if not weapon.plus or not (arm.is_all_told or (is_natural and weapon.plus > max(half, 9))):
        return own_weapon(weapon, mr)
    if _is_half(weapon.plus, mr):
        return replace(weapon, plus=0)
    reading.remark(
        f"{name} states +{weapon.plus}, and MR {mr} gives +{half}. "
        f"The difference goes on its weapon, so it has +{weapon.plus} in all when unhurt."
    )
    return replace(weapon, plus=weapon.plus - half)
