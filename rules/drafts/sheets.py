"""Drafts of characters: the figures of labelled fields, with sentences as notes."""

import re
from collections.abc import Iterator

from rules import limits
from rules.drafts import english
from rules.drafts.layout import Leftovers, Span, fitted, laid_out, listed, sentences
from rules.library import Library
from rules.notation.gear import ROLL, write_weapon
from rules.notation.groups import ATTRIBUTE, TAGS
from rules.notation.reading import Draft, Noted
from rules.notation.sheet_fields import CALLINGS, calling_table, sheet_table
from rules.notation.table import NOTE, Fields, Table, TypedField
from rules.notation.text import BRACKETS, capitalised, in_quotes
from rules.tnt.sheet import ATTRIBUTES

_NAMELESS = "Stranger"
_AVERAGE = 10  # for an attribute that is missing
_HP_A_LEVEL = 4  # likewise
_LISTS = {"spell": "spells", "talent": "talents", "item": "items"}
_OF_A_HERO = (*CALLINGS, "hp", "XP", "gold", "item")
_LABEL = (
    rf"(?:{ATTRIBUTE}|name|type|class|race|kindred|level|weapons?|armou?r|gold|coins|wealth|adds|hp|talents|spells"
    r"|equipment|gear)"
)
_IN_A_LONGER_LABEL = "".join(
    f"(?<!{word})" for word in ("combat", "total", "personal", "warrior", "missile", "melee", "character", "player")
)
_NOT_A_NAME = {"character", "sheet", "attributes", "stats", "statistics", "abilities", "player", "height", "weight"}
# Shapes that sheets have, as the notation has them. What the brackets held besides stays, to be a note.
_REWRITES = (
    (rf"(?<=[^\s(]){_IN_A_LONGER_LABEL} (?={_LABEL}:)", "\n"),  # a command's option loses its line breaks
    (rf"\(({ROLL})(?=[,; ])[,; ]*([^()]+)\)", r"(\1) (\g<5>)"),
    (r"\((\d+ hits?)(?=[,; ])[,; ]*(?!total|doubled\))([^()]+)\)", r"(\1) (\2)"),
    (rf"\b({ATTRIBUTE}[ :]+)(\([^()]*\)|\d+ ?[-+x×*] ?[\d/.]+) ?= ?(\d+)", r"\1\3 (= \2)"),
    (r"(?<=[a-z]), (\d+ hits)\b(?! total)", r" (\1)"),
    (r"\bhp \(\d*d\d+[-+\d]*\)", "hp"),
    (r"\bunarmed:? \d+d6?\b", ""),
)


def has_fighting_attributes(text: str) -> bool:
    labels = "|".join(alias for label in ("ST", "DEX", "LK") for alias in ATTRIBUTES[label])
    figures = re.findall(rf"\b(?:{labels})\b[^\w\n]{{0,8}}\d|\b(?:{labels})\d|\d (?:{labels})\b", text, re.I)
    return len(figures) > 1


def draft_sheet(text: str, name: str | None, library: Library) -> Draft | None:
    """Its texts are the name and the sheet. None if the text has neither attributes nor a class."""
    page = laid_out(text, shortest_wrapped=50)  # a short line is an entry of a list
    for shape, notation in _REWRITES:
        page = re.sub(shape, notation, page, flags=re.IGNORECASE)
    left = Leftovers(page)
    found_name = _take_name(left, name)
    doubts = [] if name or found_name else [f"I found no name, so I put {_NAMELESS}."]
    found = list(_fields(left, sheet_table(library)))
    kinds = {field.kind for field, _ in found}
    is_tnt = bool(kinds & {"LK", "WIZ"}) or (len(kinds & set(ATTRIBUTES)) > 1 and not kinds & {"hp", "class"})
    if not is_tnt and not (kinds & {"class", "type", "kindred"} and kinds & {"hp", "level"}):
        return None
    fields = _first_of_each(found, left, is_tnt=is_tnt)
    missing = _missing(fields, is_tnt=is_tnt)
    doubts += [f"I found no {label}, so I put {figure}." for label, figure in missing.items()]
    name = (name or found_name or _NAMELESS)[: limits.NAME]
    lines = _lines(fields, [f"{label} {figure}" for label, figure in missing.items()])
    said = " ".join(page[one.start : one.end].strip() for one in sentences(page) if left.says_more(one))
    notes = fitted([Noted(name, said)] if said else [], limits.LINE * 3 // 4 - sum(map(len, lines)))
    doubts += listed("Figures that I did not use", left.figures())
    return Draft((name, "\n".join(lines)), notes, tuple(doubts), joint=", ")


def _take_name(left: Leftovers, given: str | None) -> str:
    """The one under a label, or else the words that open one of the first lines."""
    text = left.text
    if labelled := re.search(r"^(?:character )?name ?[:=-] ?([^\n,;(]+)", text, re.IGNORECASE | re.MULTILINE):
        left.use(*labelled.span())
        return labelled[1].strip(" .")
    for line in list(re.finditer(r"[^\n]+", text))[:3]:
        end = line.start()
        for word in re.compile(r"[^\W\d][\w'’-]*\.?( |)").finditer(text, *line.span()):
            key = word[0].strip(" .").casefold()
            is_a_joint = key in ("the", "of") and end > line.start() and text[word.end() :][:1].isupper()
            is_other = (
                key in _NOT_A_NAME or re.fullmatch(_LABEL, key) or (key in english.FUNCTION_WORDS and not is_a_joint)
            )
            is_lower = word[0][0].islower() and line[0][0].isupper() and not is_a_joint
            if word.start() != end or is_other or is_lower or calling_table().match(text, word.start()):
                break
            end = word.end()
            if len(key) > 3 and "." in word[0]:
                break
        name = re.sub(r" (?:the|of)$", "", text[line.start() : end].strip(" ."))
        if name and (not text.startswith(":", end) or re.match(r":[^\n]*\d", text[end:])):
            if given is None or name.casefold() == given.casefold():
                left.use(line.start(), end)
            return capitalised(name) if name.islower() else name
    return ""


def _fields(left: Leftovers, table: Table) -> Iterator[tuple[TypedField, Span]]:
    """Every field that is notation. A sentence gives only a calling or a labelled attribute, and so does an aside."""
    text = left.text
    prose = [one for one in sentences(text) if _is_prose(text[one.start : one.end])]
    at = 0
    for word in re.finditer(rf"(?P<aside>{BRACKETS})|(?<![\w'’])[-+]?[\w\"“]", text):
        start = word.start()
        if start < at or left.is_used(start) or (word["aside"] and not table.read_if_it_can(word[0])):
            continue
        matched = table.match(text, start)
        fields = [field for field in matched[0] if field.kind not in (NOTE, "d6", *TAGS)] if matched else []
        if matched and word["aside"]:
            fields, matched = list(table.read(word[0])), (fields, word.end())
        if any(one.holds(start) for one in prose):
            fields = [field for field in fields if field.kind in (*CALLINGS, *ATTRIBUTES)]
        if matched and (fields or (matched[0][:1] and matched[0][0].kind == NOTE)):
            at = matched[1]
            is_all = len(fields) == len(matched[0]) and not any(field.is_also_a_note for field in fields)
            yield from (
                (field, Span(start, at) if is_all or word["aside"] else _own_span(text, field, start))
                for field in fields
            )


def _own_span(text: str, field: TypedField, start: int) -> Span:
    at = text.find(field.typed, start)
    return Span(at, at + len(field.typed))


def _is_prose(sentence: str) -> bool:
    words = re.findall(r"[a-z']+", re.sub(BRACKETS, "", sentence.partition(":")[0]).casefold())
    return len(words) > 3 and any(word in english.PRONOUNS or word in ("is", "was", "has", "are") for word in words)


def _first_of_each(found: list[tuple[TypedField, Span]], left: Leftovers, *, is_tnt: bool) -> Fields:
    """A sheet has one of each figure, one suit of armour and one shield."""
    fields = Fields()
    taken: set[str] = set()
    for field, span in found:
        kind = field.kind
        if kind == "piece":
            kind = "shield" if field.value.shield else "armour" if field.value.usual or not field.value.name else "part"
        is_usable = field.kind in _OF_A_HERO if not is_tnt else field.kind not in ("hp", "XP", "nothing", NOTE)
        is_odd = (kind == "weapon" and field.value.sides != 6) or (kind == "part" and "armour" in taken)
        is_odd |= kind == "armour" and "part" in taken and not (field.kind == "piece" and field.value.usual)
        has_room = kind not in taken or kind in (*_LISTS, "weapon", "part")
        if is_usable and has_room and not is_odd and kind != "no more":
            fields.append(field)
            taken.add(kind)
            left.use(*span)
    return fields


def _missing(fields: Fields, *, is_tnt: bool) -> dict[str, int]:
    if not is_tnt:
        level = fields.one("level") or 1
        return {label: figure for label, figure in (("level", 1), ("hp", _HP_A_LEVEL * level)) if not fields.of(label)}
    needed = ("ST", "DEX", "LK", "CON", *(["SPD"] if fields.of("WIZ") else []))
    return {label: _AVERAGE for label in needed if not fields.of(label)}


def _lines(fields: Fields, added: list[str]) -> list[str]:
    calling = [_written(field) for kind in CALLINGS for field in fields.of(kind)]
    if len(calling) > 1 and calling[0].startswith("level") and ":" not in calling[1]:
        calling[:2] = [" ".join(calling[:2])]
    figures = [_written(field) for field in fields.of(*ATTRIBUTES, "hp")]
    others = [_written(one) for one in fields if one.kind not in (*CALLINGS, *ATTRIBUTES, "hp", *_LISTS)]
    lists = [
        f"{label}: {', '.join(map(_written, fields.of(kind)))}" for kind, label in _LISTS.items() if fields.of(kind)
    ]
    return [*filter(None, map(", ".join, (calling, [*figures, *added], others))), *lists]


def _written(field: TypedField) -> str:
    value = field.value
    if field.kind in (*ATTRIBUTES, "hp"):
        now, full = value
        runs_down = now is not None and now <= full and field.kind in ("CON", "WIZ", "hp")
        return f"{field.kind} {now}/{full}" if runs_down else f"{field.kind} {full}"
    if field.kind == "level":
        return f"level {value}"
    if field.kind == "kindred":
        return f"kindred: {value if value.isalpha() else in_quotes(value)}"
    if field.kind in ("type", "class"):
        return f"type: {value}" if value == "ranger" and field.kind == "type" else str(value)
    if field.kind == "spell" and value.level > 1 and "(" not in field.typed:
        return f"{value.name} (level {value.level})"
    if field.kind == "weapon" and value.weapon.name and not value.slot and not value.is_all_told:
        return write_weapon(value.weapon)
    return field.typed
