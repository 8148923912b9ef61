"""The figures that a draft is built around: an MR, a CON with dice, hit dice, or a class and level."""

import re
from dataclasses import dataclass
from typing import Any

from rules.d6.model import hit_dice
from rules.drafts import english
from rules.errors import Refusal, quoted
from rules.notation.hit_dice import HIT_POINTS, LABEL, VALUE, read_hit_dice
from rules.notation.numbers import AMOUNT, IN_WORDS, NUMBER, is_dice, number_of
from rules.notation.sheet_fields import ROLE, calling_table

_RATING = re.compile(
    r"(?P<shared>\b(?:combined|total|collective|joint) )?"
    r"\b(?:(?:monster |(?<![a-z]{3} )|(?<=its |the |ned ))ratings?(?: \(mr\))?|mr'?s?|m\.r\.?)"
    r"(?:[ :=.*-]|\b(?:of|is|are|each|only|just|about|now|at least|equal to|equals)\b){0,8}+"
    rf"(?:(?P<list>\d+(?:, \d+)*,? and \d+)(?! ?(?:di|add|d\b))"
    rf"|(?P<mr>\d \d{{3}}(?![^.,;)\n])|(?:\d+/(?=\d+\b(?!/)))?{AMOUNT}|(?<=of ){IN_WORDS}))(?![\d%])"
    r"(?P<or>(?:-| to | or )\d+\b(?! ?d))?(?P<total> (?:total|in all|combined|together))?(?: each| apiece)?"
    rf"|(?<![\w+-])(?P<before>{NUMBER})[ -]?mr\b(?![ :=]*\d)",
    re.IGNORECASE,
)
_CON = re.compile(r"\b(?:con|constitution)(?:[ :=]|\bof\b)*(\d+)\b", re.IGNORECASE)
_HIT_DICE = re.compile(
    rf"(?<![a-z])(?:{LABEL}|cr)(?:[ :=.]|\bof\b)*+(?P<hd>{VALUE})(?P<or>(?:, \d+)*(?:,? or | to |-|/)\d+\b)?"
    rf"|(?<![\w+/-])(?P<before>{VALUE})[ -]?{LABEL}\b(?![ :=]*\d(?!\d* ?hp))",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"\d+(?:[-+/]\d+)?")
_CALLING = re.compile(rf"(?<!save )(?<!sv )(?<!as )(?<!save: )(?<![\w-])(?:level \d+ |\d+\w\w[ -]level )?{ROLE}", re.I)
_HIT_POINTS = re.compile(rf"\b{HIT_POINTS}[ :=]*(\d+)|(\d+) ?{HIT_POINTS}\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Anchor:
    start: int
    end: int
    figures: tuple[str, ...]  # as notation. Several are one creature's each
    doubt: str = ""
    is_shared: bool = False  # one MR for a whole group
    is_con: bool = False  # a CON, which stands for an MR
    level: int = 0  # of a hero
    also_used: tuple[int, int] = (0, 0)


def rating_anchors(text: str) -> list[Anchor]:
    anchors = []
    for found in _RATING.finditer(text):
        word_before = text[max(0, found.start() - 20) : found.start()].split()[-1:]
        is_an_amount = found["before"] and word_before and english.is_verb(word_before[0].casefold())  # "heals 5 MR"
        if is_an_amount or (re.match(r"Mrs?\.? ", found[0]) and found["before"]):
            continue
        typed = found["mr"] or found["before"]
        if found["list"]:
            ratings = re.findall(r"\d+", found["list"])
        else:
            ratings = [typed if is_dice(typed) or "/" in typed else str(number_of(typed))]
        doubt = f"Which MR? The text has {quoted(found[0])}, and I took the first." if found["or"] else ""
        is_shared = bool(found["shared"] or found["total"]) and ratings[0].isdecimal()
        anchors.append(Anchor(*found.span(), tuple(f"MR {mr}" for mr in ratings), doubt, is_shared))
    return anchors


def constitution_anchors(text: str) -> list[Anchor]:
    """Some solos give a monster a CON and dice, and no MR."""
    if not re.search(r"\d ?(?:d\b|d6|dice|die)|\bdice\b\W*(?:adds\W*)?\d", text, re.IGNORECASE):
        return []
    doubt = "It has no MR, so I took its CON for one."
    return [Anchor(*found.span(), (f"MR {found[1]}",), doubt, is_con=True) for found in _CON.finditer(text)]


def troop_anchors(text: str) -> list[Anchor]:
    anchors = [anchor for found in _HIT_DICE.finditer(text) if (anchor := _hit_dice(found))]
    heroes = [anchor for found in _CALLING.finditer(text) if (anchor := _hero(text, found.start()))]
    merged: list[Anchor] = []
    for anchor in sorted([*anchors, *heroes], key=lambda anchor: anchor.start):
        if not merged or anchor.start >= merged[-1].end:
            merged.append(anchor)
    return merged


def _hit_dice(found: re.Match[str]) -> Anchor | None:
    """Of a range or a choice, the first."""
    typed = found["hd"] or found["before"]
    for figure in (typed, *re.findall(r"\d+", typed)[:1]):
        try:
            halves = read_hit_dice(figure)
        except Refusal:
            continue
        is_a_guess = figure != typed or found["or"]
        doubt = f"Which hit dice? The text has {quoted(found[0])}, and I took the first." if is_a_guess else ""
        if re.match(r" (?:total|in all)", found.string[found.end() : found.end() + 8]):
            doubt = f"I took {quoted(found[0])} for each one's hit dice, and not for their total."
        return Anchor(*found.span(), (f"HD {figure if _PLAIN.fullmatch(figure) else hit_dice(halves)}",), doubt)
    return None


def _hero(text: str, start: int) -> Anchor | None:
    """A class and a level, in a stat line that has hit points and no hit dice."""
    end = start
    given: dict[str, Any] = {}
    while len(given) < 2 and (matched := calling_table().match(text, end)) and matched[1] - end < 40:
        if given.keys() & {field.kind for field in matched[0]}:
            break
        given |= {field.kind: field.value for field in matched[0]}
        end = matched[1]
    before = re.split(r"[\n)]|\. ", text[max(0, start - 100) : start])[-1]
    after = re.split(r"\n|\. |\)(?! ?:)", text[end : end + 150])[0]
    hit_points = _HIT_POINTS.search(after)
    role = given.get("class") or given.get("type")
    if not (role and given.get("level") and hit_points) or _HIT_DICE.search(f"{before} {after}"):
        return None
    figure = f"level {given['level']} {role}, {hit_points[1] or hit_points[2]} hp"
    return Anchor(
        start, end, (figure,), level=given["level"], also_used=(end + hit_points.start(), end + hit_points.end())
    )
