"""Cutting a d6 roster into clauses, and recognising a stat line's labels and a side's tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.notation import counts
from rules.notation.text import masked

_PROSE_LABELS = (
    r"#\s?att?s?|atts?|atks?|attacks?|no\.? of attacks|dmg|dam|dg|damage(?:/attack)?|sa|sd|special(?: \w+)?"
    r"|saves?(?: as)?|sv|al|alignment|size|sz|int|intelligence|tt|treasure(?: type)?|frequency|magic resistance"
    r"|psionic ability|attack/defense modes"
)
_APPEARING = r"na|(?:no\.?|number) (?:appearing|encountered|enc\.?)"
_NUMBER_LABELS = (
    rf"ac|armou?r class|hps?|hit points|mv|move(?:ment)?|d|at|ml|mr|thac0|(?:cl/)?xp|exp|x\.p\.|% in lair|{_APPEARING}"
)
# Labels that are ordinary words count only in capitals or before a colon or figure: "3 special guards" is a name.
STAT = re.compile(
    rf"(?<![\w'’-])(?:(?:{_NUMBER_LABELS}|{_PROSE_LABELS}) ?(?:[:=]|[-+(]?\d)|(?:{_PROSE_LABELS}) [a-z]\d"
    r"|(?-i:AL|SZ|SA|SD|TT|MR|INT|Int|Att|Save|D(?= by)) \w|\d+ ?(?:hps?|xp)\b)",
    re.IGNORECASE,
)
PROSE = re.compile(rf"(?:{_PROSE_LABELS}|d|at)\b", re.IGNORECASE)
APPEARING = re.compile(rf"\b(?:{_APPEARING})[ :=]*(?:(?P<count>\d{{1,9}})(?![\d,.]*[-d\d]| ?-| to )|\d)", re.IGNORECASE)
_HOME = (
    r"(?:(?:at|on|in|with|defending) (?:their |its )?)?home(?: (?:turf|ground|advantage|side|team))?"
    r"|defending(?: (?:their|its|the) \w+)?|in (?:their |its )?lair"
)
TAG = re.compile(
    rf"(?:^| )(?:(?P<home>{_HOME})|(?:with )?morale(?: ?[:=]? ?(?P<score>\d+)| on)?(?P<morale>)"
    r"|(?P<undead>undead)|each|apiece)$",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(
    r"\n|;|,(?!\d{3}\b)|(?<!\d),|\+| & | / | \| |:(?=\s)| - (?!\d+$)|\.(?= \d)|\b(?:and|plus)\b|\bwith(?= \d| an? )",
    re.IGNORECASE,
)
_SPELT_AND = re.compile(rf"\b(hundred|thousand) and (?=(?:{'|'.join(counts.WORDS)})\b)", re.IGNORECASE)
_LABEL_COLON = re.compile(rf"(?<![\w'’-])({_NUMBER_LABELS}|{_PROSE_LABELS}|morale) ?: ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Clause:
    separator: str  # what stood before it
    words: str  # without its brackets
    asides: tuple[tuple[str, str], ...]  # for each bracket, the clause's words before it and what it holds


def clauses(roster: str) -> Iterator[Clause]:
    text = _LABEL_COLON.sub(r"\1:", _SPELT_AND.sub(r"\1 ", roster))  # neither of these parts two clauses
    mask, start, separator = masked(text), 0, ""
    for cut in (*_SEPARATOR.finditer(mask), None):
        end = cut.start() if cut else len(text)
        spans = [found.span() for found in re.compile(r"\x01+").finditer(mask, start, end)]
        words = " ".join(mask[start:end].replace("\x01", " ").split())
        if words or spans:
            yield Clause(
                separator, words, tuple((mask[start:a], re.sub(r"[()\[\]]", " ", text[a:b]).strip()) for a, b in spans)
            )
        if cut and (words or spans or separator != "\n"):
            separator = cut[0].strip(" ").casefold()
        start = cut.end() if cut else end
