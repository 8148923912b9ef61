"""All that a character's text can say, as a table. `sheets` makes a character of the fields."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial

from rules import limits, names
from rules.d6.effects import CLASSES
from rules.errors import Invalid
from rules.library import Library
from rules.notation import groups, lists
from rules.notation.gear import gear_rows
from rules.notation.groups import ATTRIBUTE, QUOTED, TAG_ROWS
from rules.notation.hit_dice import HIT_POINTS
from rules.notation.numbers import NUMBER, SPELT, signed, whole
from rules.notation.reading import NotNotation
from rules.notation.table import LINK, NOTE, Found, Row, Table, TypedField, number, one_of
from rules.notation.text import BRACKETS, capitalised, unquote, without_notes
from rules.tnt.armory import gear_key
from rules.tnt.sheet import FIEND, Item, attribute_label

EXAMPLE = "Brion, level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail, kite shield"

TYPES = ("warrior-wizard", "warrior", "wizard", "rogue", "citizen", "specialist", "paragon", "ranger")
CALLINGS = ("level", "type", "class", "kindred")
KINDRED_CLASSES = ("elf", "dwarf", "halfling")
_KINDRED = one_of((*KINDRED_CLASSES, "human", "half-elf", "half-orc", "hobb", "hobbit", "gnome", "fairy", "leprechaun"))
_OTHER_NAMES = {
    "mu": "magic-user", "m u": "magic-user", "mage": "wizard", "ftr": "fighter", "clr": "cleric", "thf": "thief",
    "rgr": "ranger", "drd": "druid", "acrobat": "thief-acrobat",
}  # fmt: skip
_ROLES = {gear_key(role): role for role in CLASSES if role not in KINDRED_CLASSES} | _OTHER_NAMES
# As in "C3". A letter that two classes share is left out.
_INITIALS = {
    "f": "fighter", "c": "cleric", "t": "thief", "m": "magic-user", "p": "paladin", "r": "ranger", "i": "illusionist",
    "e": "elf",
}  # fmt: skip
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_GOLD = r"gold(?: pieces| coins)?|gp|g\.p\."
_EARNINGS = {"AP": "ap|adventure points", "XP": "xp|exp|experience(?: points)?", "gold": _GOLD}
_FIGURES = {"CA": "ca|combat ability", "wear": "wear|worn", "WIZ spent": "wiz spent", **_EARNINGS}
_ADDS = {"personal adds": "personal adds|pas?", "warrior adds": "warrior adds?", "adds": "(?:combat )?adds?"}
_LISTS = {
    "spell": "spells known|spells?|knows(?: the)?(?: spells?)?",
    "talent": "talents?",
    "item": "items?|equipment|gear|inventory|possessions",
}

_GAUGE = rf"(?P<label>{ATTRIBUTE}|{HIT_POINTS})"
_NOW_AND_FULL = rf"(?:(?P<now>-?{NUMBER})/)?(?P<full>{NUMBER})"
_UNIT = rf"(?:{ATTRIBUTE}|{HIT_POINTS}|xp|ap|gp|gold|adds?|hits?|dice|d)\b"
# A number after a class is its level, unless it belongs to the word after it, as in "cleric 14 hp".
_LEVELS = rf"(?P<levels>\d{{1,3}}(?:/\d{{1,2}})*+)(?! ?{_UNIT}(?! ?[:=]? ?\d++(?! ?(?:xp|ap|gp|hp)\b(?! ?:? ?\d))))"
_THEN_LEVELS = rf"(?:(?: ?[-,/] ?| |(?=\d)){_LEVELS}(?![\w'’′+]))?"
ROLE = rf"(?:{one_of(_ROLES)}|[{''.join(_INITIALS)}](?=\d))"
_LIST_LABEL = "|".join(_LISTS.values())
_NEXT_LIST = rf" (?:{_LIST_LABEL}|notes?|d6):"
_ENTRY = rf"(?:{BRACKETS}|(?<!\w)(?:{QUOTED})|{lists.FIEND_NAME}|\d,(?=\d{{3}}\b)|(?!{_NEXT_LIST})[^,;\n])++"
_SPELL_LEVEL = r"level (\d+)(?: spells)?: ?"
# A list fills the rest of its line. Under a heading it goes on down the page, as far as a label or a sentence.
_IN_A_LINE = rf"{_ENTRY}(?:(?:,|;(?= [^\W\d][^:,;\n]*+(?:[,;\n]|$)))(?!{_NEXT_LIST}){_ENTRY})*+"
_UNDER_A_HEADING = rf"(?:\n(?:{_SPELL_LEVEL})?(?![^\n(]*:|[^\n]*\.(?:\n|$))[^\n]++)*+"
_ASIDES = r"ac|armou?r class|wis|wisdom|height|weight(?: possible| carried)?|age|missile adds|thac0|mv|move(?:ment)?"
_HAS_CON = re.compile(r"\b(?:con|cn|constitution)\b[^\w\n]{0,8}\d|\b(?:con|cn)\d|\d ?con\b|\bcon\b.*\n[\s|]*\d", re.I)
_HAS_CLASS = re.compile(
    rf"(?<!save )(?<!sv )(?<!as )\b(?:{ROLE}(?![a-z])|(?:{'|'.join(KINDRED_CLASSES)}),? (?:level )?\d)", re.I
)
_HAS_HIT_POINTS = re.compile(rf"(?<![a-z]){HIT_POINTS}(?![a-z])", re.I)
_LONGEST_ENTRY = 7  # words


def read_class(text: str) -> str:
    """A class, or several as "fighter/thief"."""
    known = list(CLASSES)
    parts = [names.key(part) for part in text.split("/")]
    return "/".join(dict.fromkeys(_ROLES.get(gear_key(one)) or known[names.find(one, known, "class")] for one in parts))


def has_attributes(text: str) -> bool:
    """Whether the text seems to give a CON, as every T&T sheet does."""
    return bool(_HAS_CON.search(without_notes(text)))


def has_class_and_hit_points(text: str) -> bool:
    said = without_notes(text)
    return bool(_HAS_HIT_POINTS.search(said) and _HAS_CLASS.search(said))


def calling_rows() -> tuple[Row, ...]:
    """What a character is, and its level."""
    label = rf"(?:(?P<label>type|class){LINK})?"
    a_type = one_of(set(TYPES) - {"ranger"})  # which is read as a d6 class first
    word = r"(?!(?:level|type|class)\b)[^\W\d_]++(?:-[^\W\d_]++)*+(?! ?[:\d])"
    role = rf"{ROLE}(?: ?\d+(?=/{ROLE}))?"
    any_kindred = rf"{QUOTED}|{word}(?: (?!{a_type}|{ROLE}){word}){{0,3}}"
    return (
        Row("level", "level 2", rf"(?:(?:level|lvl|lv){LINK}|l)(?P<n>\d+|{one_of(SPELT)})", _level),
        Row("level", "2nd level", rf"(?P<n>\d+(?:st|nd|rd|th)|{one_of(_ORDINALS)})[ -](?:level|lvl)", _level),
        Row("type", "warrior", rf"{label}(?P<name>{a_type})(?!/{ROLE}){_THEN_LEVELS}", partial(_calling, "type")),
        Row("class", "fighter/thief 2/3", rf"{label}(?P<name>{role}(?:/{role})*+){_THEN_LEVELS}", _classes),
        Row("kindred", "Kindred: lizard man", rf"(?:kindred|kin|race): ?(?P<name>{any_kindred})", _kindred),
        Row("kindred", "elf", rf"{label}(?:the )?(?P<name>{_KINDRED}){_THEN_LEVELS}", partial(_calling, "kindred")),
    )


def figure_rows(library: Library, *, editing: bool = False) -> Iterator[Row]:
    """In an edit a dash is no link: "ST - 2" may mean two less."""
    link = r"(?: ?[:=] ?| )?" if editing else LINK
    n = rf"(?P<n>{NUMBER})"
    alone = r"(?! ?[:=] ?\d)"  # the label is not the next figure's
    yield Row("gauge", "CON 9/14", rf"{_GAUGE}(?: \({ATTRIBUTE}\))?(?: (?=-\d+/)|{link}){_NOW_AND_FULL}", _gauge)
    for kind, label in _FIGURES.items():
        yield Row(kind, f"{kind} 18", rf"(?:{label}){link}{n}(?: (?:{label})(?! ?:? ?\d))?", number)
    yield Row("gold", "Purse: 85", rf"(?:wealth|money|coins|purse|cash): ?{n}(?: ?(?:{_GOLD})|(?! ?[a-z]))", number)
    for kind, label in _EARNINGS.items():
        yield Row(kind, f"300 {kind}", rf"{n} ?(?:{label}){alone}", number)
    yield Row("item", "295 sp", rf"{n} ?(?P<name>sp|cp|(?:silver|copper)(?: pieces| coins)?)(?=[,;.\n]|$)", _coins)
    yield Row("gauge", "14 hp", rf"{_NOW_AND_FULL} ?{_GAUGE}{alone}", _gauge)
    yield from gear_rows(library, any_dice=True)
    for kind, label in _ADDS.items():
        if kind != "warrior adds":  # in "warrior adds 9" the warrior is a type
            yield Row(kind, f"{kind}: +9", rf"(?:{label})(?: ?[:=] ?| )?(?P<n>[-+]?\d+)", number)
        yield Row(kind, f"+9 {kind}", rf"(?P<n>[-+]?\d+) (?:{label}){alone}", number)


@cache
def calling_table() -> Table:
    return Table(*calling_rows())


@lru_cache(maxsize=16)
def _figure_table(library: Library, editing: bool) -> Table:
    """What may stand among the entries of a list."""
    return Table(*(_REMOVALS if editing else ()), *calling_rows(), *figure_rows(library, editing=editing), *TAG_ROWS)


@lru_cache(maxsize=16)
def sheet_table(library: Library, editing: bool = False) -> Table:
    """In an edit, only what is labelled as a note is one."""
    aside = rf"(?:{_ASIDES}){LINK}[-+]?\d[\d'’′\"″ ]*(?<! )(?: ?(?:lbs?|ft|cm|kg)\b)?|male|female"
    fiend = rf"{lists.FIEND_NAME}(?: ?(?:{BRACKETS}))?"
    return Table(
        groups.LABELLED_NOTE,
        Row("d6", "d6: level 2 fighter, 9 hp", r"d6(?:: ?| (?=note:))(?P<line>[^\n]++)", lambda found: found["line"]),
        *(_REMOVALS if editing else ()),
        *(_list_row(kind, _figure_table(library, editing), editing=editing) for kind in _LISTS),
        *calling_rows(),
        Row("spell", "Take That, You Fiend!", fiend, lambda found: lists.spell_of(found["typed"])),
        *figure_rows(library, editing=editing),
        *TAG_ROWS,
        Row("nothing", "Attributes:", r"(?:attributes|stats|weapons?|armou?r):"),
        *(() if editing else (Row(NOTE, "AC 5", aside), *groups.note_rows(library.gear))),
    )


def name_and_rest(text: str, library: Library) -> tuple[str, str]:
    """The name stands first. It runs to a comma, or else to the first figure or calling."""
    found = re.match(rf"(?:name: ?)?(?P<name>(?:{QUOTED})(?=[,\n]|$)|(?:(?! [-/|] |: )[^,;(\n])*)", text, re.I)
    assert found
    name = found["name"]
    if unquote(name) == name:
        rest = text[found.end() :]
        is_called_later = re.search(rf"\b(?:{one_of(TYPES)}|{ROLE})(?![a-z])", rest, re.I)
        name = name[: _first_field(name + rest[:20], len(name), library, figures_only=bool(is_called_later))].rstrip()
    rest = text[found.start("name") + len(name) :]
    name = re.sub(r"(?<=[^\W\d_]{3})\.$| the$", "", name)
    if not name:
        raise Invalid(f"A character begins with its name. Like this: {EXAMPLE}")
    if unquote(name) == name and (len(name.split()) > 7 or re.search(r" an? |^\d+[.)]|[^\W\d]{4}[.!?] ", name)):
        raise NotNotation(name)
    return capitalised(unquote(name)) if name.islower() else unquote(name), rest


def _first_field(text: str, end: int, library: Library, *, figures_only: bool) -> int:
    """Where in a name the fields begin. With `figures_only`, "Black Wizard" is a name."""
    table = _figure_table(library, False)
    for gap in re.finditer(r"^| ", text[: min(end, 2 * limits.NAME)]):
        fields, _ = table.match(text, gap.start()) or ([], 0)
        kinds = {field.kind for field in fields}
        is_a_figure = any(map(str.isdecimal, "".join(field.typed for field in fields)))
        if is_a_figure and not kinds & {"weapon", "piece"} and (gap.start() or not kinds & {"class", "type"}):
            return gap.start()
        is_last = fields and text[gap.start() : end].strip().islower()
        if gap.start() and kinds & set(CALLINGS) and (not figures_only or (is_last and " " in text[gap.end() : end])):
            return gap.start()
    return end


def _list_row(kind: str, figures: Table, *, editing: bool) -> Row:
    def read(found: Found) -> list[TypedField] | None:
        fields = []
        for line in found["entries"].splitlines():
            level = re.match(_SPELL_LEVEL, line, re.I)
            for entry in re.findall(_ENTRY, line[level.end() if level else 0 :], re.I):
                more = _entry(entry.strip().removeprefix("and ").removesuffix("."), kind, figures, editing=editing)
                if more is None:
                    return None
                fields += more if not level else [_at_level(field, whole(level[1])) for field in more]
                limits.check(len(fields), 3 * limits.KINDS, "entries in a list")
        return fields

    label = rf"(?:{_LISTS[kind]})(?:: ?| (?!level|points|of)|(?=\n))"
    return Row(kind, f"{kind}s: none", rf"{label}(?P<entries>{_IN_A_LINE}|{_UNDER_A_HEADING})", read)


def _entry(entry: str, kind: str, figures: Table, *, editing: bool) -> list[TypedField] | None:
    """Gear and figures may stand in a list. What cannot be an entry is a note, and a sentence is no notation."""
    if entry.casefold() in ("none", ""):
        return [TypedField("no more", kind, entry)] if entry else []
    outside = re.sub(rf"{BRACKETS}|(?<!\w)(?:{QUOTED})", "", entry)
    others = None if re.match(rf"(?:\d+ )?(?:{QUOTED})", entry) else figures.read_if_it_can(entry)
    is_gear = others and others[0].kind in ("weapon", "piece")
    is_a_spell = kind == "spell" and is_gear and "(" in entry  # "Zap (4D)"
    is_a_talent = kind == "talent" and is_gear and re.fullmatch(r"(?i)(?!armou?r|shield)\D+\d+", entry)  # "Hide 12"
    is_carried = kind == "item" and is_gear and editing and ":" not in outside  # it takes the place of nothing in use
    if others and not (is_a_spell or is_a_talent or is_carried):
        return others
    if len(outside.split()) > _LONGEST_ENTRY or re.search(r"[a-z]{3}\. [A-Z]", outside):
        return None
    if ":" in outside and kind != "talent":
        return None  # another label
    value = {"spell": lists.spell_of, "talent": lists.talent_of, "item": lists.item_of}[kind](entry)
    if value is None or (
        kind == "spell" and re.search(r"(?i)^(?:all|any)\b(?! (?-i:[A-Z]))|\blevel\b(?! \d)", outside)
    ):
        return [TypedField(NOTE, entry, entry)]
    return [TypedField(kind, value, entry)]


def _at_level(field: TypedField, level: int) -> TypedField:
    is_plain = field.kind == "spell" and field.value.level == 1
    return replace(field, value=replace(field.value, level=level)) if is_plain else field


def _level(found: Found) -> int:
    typed = found["n"].casefold()
    return SPELT.get(typed) or (_ORDINALS.index(typed) + 1 if typed in _ORDINALS else whole(typed))


def _calling(kind: str, found: Found, name: str = "", levels: str = "") -> list[TypedField]:
    """A multiclass counts its highest level. The others are kept as a note."""
    name = name or found["name"].casefold().replace(" ", "-")
    label = (found["label"] or "").casefold()
    if label == "type" and name in TYPES:
        kind = "type"
    elif label == "class" and name in KINDRED_CLASSES:
        kind = "class"
    given = [whole(level) for level in re.findall(r"\d+", f"{levels} {found['levels'] or ''}")]
    fields = [TypedField(kind, name, found["name"] if given else found["typed"])]
    return [*fields, TypedField("level", max(given), found["typed"], len(given) > 1)] if given else fields


def _classes(found: Found) -> list[TypedField]:
    """ "fighter", "fighter/thief 2/3", "C3" or "F2/T3"."""
    typed = [gear_key(role.strip(" 0123456789")) for role in found["name"].split("/")]
    roles = dict.fromkeys(_INITIALS.get(role) or _ROLES[role] for role in typed)
    return _calling("class", found, "/".join(roles), found["name"])


def _kindred(found: Found) -> str:
    name = found["name"]
    return names.clean(name.casefold() if unquote(name) == name else unquote(name))


def _gauge(found: Found) -> list[TypedField]:
    """A figure that can be spent, as (now, full). `now` is None where only one number was given."""
    now = signed(found["now"]) if found["now"] else None
    return [TypedField(attribute_label(found["label"]) or "hp", (now, whole(found["full"])), found["typed"])]


def _coins(found: Found) -> Item | None:
    """Lesser coins are items."""
    return Item(found["name"].casefold(), whole(found["n"])) if whole(found["n"]) else None


def _removal(found: Found) -> str:
    return FIEND if re.fullmatch(lists.FIEND_NAME, found["name"], re.I) else unquote(found["name"].rstrip(". "))


_REMOVALS = (
    Row("removal", "no rope", rf"(?:no|forget|drop|remove) (?P<name>{QUOTED}|{lists.FIEND_NAME}|[^,;\n]++)", _removal),
)
