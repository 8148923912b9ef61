"""A T&T monster's gear and other figures, in a draft. Its own line and labelled lines give them, and no story."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.drafts import english
from rules.drafts.layout import Span, listed
from rules.drafts.page import DraftGroup, Page
from rules.library import Library
from rules.notation.effects import has_effect
from rules.notation.monsters import figure_table
from rules.notation.table import NOTE, Table, TypedField, one_of
from rules.notation.text import clauses

_DICE = re.compile(
    r"\b(?:dice(?: ?\+ ?adds)?[ :=]*(?P<labelled>\d+)|(?P<dice>\d+) ?(?:dice(?!:|\+adds)|die|d6|d)\b)"
    r"(?: ?\+ ?(?P<plus>\d+)(?: adds)?)?",
    re.I,
)
_ADDS = re.compile(r"\b(\d+) adds\b|\badds[ :=+]*(\d+)", re.IGNORECASE)
_CLAUSE_END = re.compile(r" ?(?:[,;.()\n]|$)| at\b")
_CLAUSE_START = re.compile(r"[,;\n(]|\. ")
# After these, gear is a monster's own.
_CARRYING = re.compile(r"\b(?:in(?: the)?|wear(?:s|ing)|wield(?:s|ing)|carr(?:ies|ying)|armed with) ")


def add_figures(group: DraftGroup, page: Page, stretch: Span, library: Library, *, anywhere: bool = False) -> None:
    """The first of each kind. With `anywhere`, each clause that is notation counts, whatever stands before it."""
    assert group.anchor
    taken = _add_dice_and_adds(group, page, stretch) if group.anchor.is_con else set()
    text = page.text[: stretch.end]
    own_sentence = page.sentences[page.sentence_number(group.anchor.start)]
    is_told = re.compile(r"\b(?:has|have|is|are)\b").search(text, stretch.start, group.anchor.start)
    at = group.anchor.end if is_told else stretch.start
    carried = {found.end() for found in _CARRYING.finditer(text, group.anchor.end, own_sentence.end)}
    is_terse = not is_told and all(len(one.split()) < 3 for one in clauses(text[group.anchor.end : own_sentence.end]))
    for start in sorted({group.anchor.end, *carried, *(found.end() for found in _CLAUSE_START.finditer(text, at))}):
        opens_a_sentence = page.sentences[page.sentence_number(start)].start == start
        if start < at or not (anywhere or opens_a_sentence or own_sentence.holds(start - 1)):
            continue
        is_listed = is_terse and group.anchor.end < start < own_sentence.end
        is_sure = anywhere or is_listed or start == group.anchor.end or start in carried
        for fields, span in _run_of_fields(figure_table(library), text, start):
            typed = text[span.start : span.end].lstrip(" ,;:.|/()[]\n").removeprefix("and ").removeprefix("with ")
            is_sure = (is_sure and (anywhere or not re.match(r"\W*[.\n]", text[span.start :][:4]))) or bool(
                re.search(r"[\d:]", typed)
            )
            kinds = set(map(_kind, fields)) - {"special", "effect"}
            is_a_line = typed.casefold().startswith("special")
            is_new = not (kinds & {"MR", NOTE, "plus", "other dice", *taken} or page.left.is_used(span.end - 1))
            if is_sure and (is_a_line or is_new):
                group.extras.append(typed)
                page.left.use(*span)
                taken |= kinds
            at = span.end
    gear = _gear_words(library).finditer(text, stretch.start)
    group.doubts += listed("Gear that I did not use", [one[0] for one in gear if not page.left.is_used(one.start())])


@lru_cache(maxsize=16)
def _gear_words(library: Library) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{one_of([*library.weapons, *library.armor])}|rear)\b", re.IGNORECASE)


def _run_of_fields(table: Table, text: str, at: int) -> Iterator[tuple[list[TypedField], Span]]:
    """The fields that follow one another from here, as far as the last that ends a clause."""
    waiting = []
    while matched := table.match(text, at):
        waiting.append((matched[0], Span(at, matched[1])))
        at = matched[1]
        if _CLAUSE_END.match(text, at):
            yield from waiting
            waiting = []


def _kind(field: TypedField) -> str:
    """A monster has one of each."""
    if field.kind == "weapon" and any(map(english.is_verb, field.value.weapon.name.split()[:1])):
        return "other dice"  # "gets 3 dice"
    if field.kind == "weapon":
        return "other dice" if field.value.sides != 6 else "missile" if field.value.is_missile else "weapon"
    if field.kind == "piece":
        return "shield" if field.value.shield else "armour"
    is_an_effect = field.kind == NOTE and has_effect(field.value)
    is_a_sentence = field.typed.endswith(".") or field.typed.split()[0].casefold() in english.FUNCTION_WORDS
    return "effect" if is_an_effect and not is_a_sentence else field.kind


def _add_dice_and_adds(group: DraftGroup, page: Page, stretch: Span) -> set[str]:
    """A monster with a CON has only the adds that it is given."""
    dice, adds = _DICE.search(page.text, *stretch), _ADDS.search(page.text, *stretch)
    if not dice:
        return set()
    plus = dice["plus"] or (adds and (adds[1] or adds[2])) or 0
    group.extras += [f"{dice['labelled'] or dice['dice']}D", f"adds {plus}"]
    for found in (dice, None if dice["plus"] else adds):
        if found:
            page.left.use(*found.span())
    return {"weapon", "adds"}
