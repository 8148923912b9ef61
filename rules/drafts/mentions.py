"""The runs of words in a text that could name a creature, each with its count."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.drafts import english
from rules.drafts.layout import Span, struck_out
from rules.notation.groups import QUALIFIERS, Knows
from rules.notation.numbers import AMOUNT, COUNT, DICE, RANGE, SCALES, SPELT, is_dice, number_of, range_as_dice
from rules.notation.troops import SOME
from rules.plurals import is_plural, singular

_WORD = re.compile(r"(?<![\w#'’])(?<!\d-)(?:\d+-(?=[a-z]{3}))?[^\W\d_]++(?:['’-][^\W\d_]++)*+(?![\w])")
_ANY_COUNT = rf"between \d+ and \d+|{RANGE}|{COUNT}"
_NOT_DAMAGE = "".join(f"(?<!{label}{colon} )" for label in ("dmg", "damage", r"\bD") for colon in ("", ":"))
_SOME_BEFORE = re.compile(rf"\b{SOME} $", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"(?:(?P<more>another|further|additional) )?(?P<the>the |all |these )?"
    rf"(?<![\w.,/+-])(?<!level ){_NOT_DAMAGE}(?P<count>{_ANY_COUNT})"
    r"(?: ?[x×])?(?P<others> more| other)?(?P<part> of (?:the|these|those|them))?(?: of)?"
    r"(?-i: (?!hp)[a-z-]+(?<!s),| surprised| home)? $",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(
    rf" ?\((?!an?\))[x×]?(?P<bracketed>{RANGE}|{COUNT})(?: total| in all)?\)| ?[x×] ?(?P<times>\d+)\b"
    rf"|:? (?P<bare>{RANGE}|{DICE}|{AMOUNT})(?=[,;\n]|$| (?:HD|MR|AC)\b[ :]*\d)",
    re.IGNORECASE,
)
_AFTER_A_VERB = re.compile(r" (?:and|at|up|out|to|towards?|you|the|an?|its|his|her)\b")
_LONGEST = 5  # words


@dataclass(frozen=True, slots=True)
class Mention:
    start: int  # with any count
    end: int
    name: str
    count: str = ""  # as notation. "a" and "an" are 1
    is_creature: bool = False  # by its words, or because the bot knows it
    known_as: str = ""  # the end of its name that the bestiary or the library has
    is_new: bool = True  # not "the 6 orcs", or "4 of the orcs"
    is_more: bool = False  # as "another 4 orcs" are
    is_a_heading: bool = False  # it fills its line

    @property
    def head(self) -> str:
        return head_of(self.name)

    @property
    def is_several(self) -> bool:
        return self.count not in ("", "1")


def mentions(text: str, knows: Knows, figures: Sequence[Span]) -> list[Mention]:
    """`figures` are in no name and no count. A name that stands just before one is taken whole."""
    page = struck_out(text, figures)
    found: list[Mention] = []
    for run in _runs(page, knows):
        mention = _mention(page, text, run, knows, found[-1].end if found else 0)
        if found and (joined := _as_in_an_index(text, found[-1], mention, knows)):
            found[-1] = joined
        else:
            found.append(mention)
    return found


def head_of(name: str) -> str:
    """What it is, for telling that two names are of one kind."""
    return singular(name.casefold().split(" of ")[0].split()[-1])


def count_before(page: str, place: int, earliest: int = 0) -> re.Match[str] | None:
    return _COUNT_BEFORE.search(page, max(earliest, place - 50), place)


def as_notation(count: str) -> str:
    """A count in digits or as dice, or nothing if it is an empty range."""
    if re.fullmatch(rf"between .*|{RANGE}", count, re.IGNORECASE):
        return range_as_dice(*(int(figure[:9]) for figure in re.findall(r"\d+", count))) or ""
    return count if is_dice(count) else str(number_of(count) or "")


def _is_in_no_name(word: str, knows: Knows, *, opens_a_sentence: bool) -> bool:
    key = word.casefold()
    if english.is_creature(key) or knows(word):
        return False
    is_grammar = key in english.FUNCTION_WORDS or key in english.LABELS or key in SPELT or key in SCALES
    may_be_a_verb = word.islower() or opens_a_sentence
    return is_grammar or (len(word) == 1 and word.isascii()) or (may_be_a_verb and english.is_verb(key))


def _runs(page: str, knows: Knows) -> Iterator[list[re.Match[str]]]:
    """Words with one space between them. A plural ends a run, and "of" joins two that have capitals."""
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(page):
        opens = re.search(r"(?:^|[\n.!?] ?)$", page[max(0, word.start() - 2) : word.start()]) is not None
        gap = page[run[-1].end() : word.start()] if run else ""
        last = run[-1][0] if run else ""
        is_title = last[:1].isupper() and word[0][0].isupper()
        if _is_in_no_name(word[0], knows, opens_a_sentence=opens and not page[word.end() + 1 :][:1].isupper()):
            continue
        ends_in_plural = is_plural(last) and (not is_title or english.is_creature(last))
        goes_on = (gap == " " and not ends_in_plural and word[0] != last) or (
            is_title and gap in (" of ", " of the ", " the ")
        )
        if run and not goes_on:
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _mention(page: str, text: str, run: list[re.Match[str]], knows: Knows, earliest: int) -> Mention:
    before = count_before(page, run[0].start(), max(0, earliest - 20))
    count = (
        as_notation(before["count"]) if before and (not before["part"] or singular(run[-1][0]) in english.VAGUE) else ""
    )
    start = before.start("count") if before and count else run[0].start()
    is_before_a_figure = re.match(r"[ :,(\n]*\0", page[run[-1].end() : run[-1].end() + 6]) is not None
    # In "the zorbling hisses and" the last word is a verb, and in "the rust mites are" it is not.
    is_one = (count == "1" and not page[start].isdecimal()) or bool(
        not count and _AFTER_A_VERB.match(page, run[-1].end()) and not english.is_creature(run[-1][0])
    )
    words = _nouns(run, knows, is_one=is_one, is_whole=is_before_a_figure)[-_LONGEST:]
    name, end = text[words[0].start() : words[-1].end()], words[-1].end()
    after = _COUNT_AFTER.match(text, end)
    if (
        after
        and "\0" not in page[end : after.end()]
        and (not after["bare"] or is_plural(name) or is_dice(after["bare"]))
    ):
        own = as_notation(after["bracketed"] or after["times"] or after["bare"])
        is_a_weapon = re.search(r"(?i)d6?\+\d\d|d(?:\+|$)", own)
        if own and not is_a_weapon and not (count and name.islower()):
            count, end = own, after.end()
    tails = (text[word.start() : words[-1].end()] for word in words)
    known_as = next((tail for tail in tails if knows(tail)), "")
    is_vaguely_counted = bool(_SOME_BEFORE.search(text, max(0, start - 15), start)) and is_plural(name)
    looks_alive = name.casefold().startswith("giant ") or (is_vaguely_counted and head_of(name) not in english.THINGS)
    return Mention(
        start,
        end,
        name,
        count,
        is_creature=bool(known_as) or english.is_creature(head_of(name)) or looks_alive,
        known_as=known_as,
        is_new=not (before and (before["the"] or before["part"])),
        is_more=bool(before and (before["more"] or before["others"])),
        is_a_heading=text[start - 1 : start] in ("", "\n") and text[end : end + 2].lstrip(":.")[:1] in ("", "\n"),
    )


def _nouns(run: list[re.Match[str]], knows: Knows, *, is_one: bool, is_whole: bool) -> list[re.Match[str]]:
    """The run without what its creature is doing: "ogre guards", "bogwyrm rushing", "zorbling hisses"."""
    words = list(run)
    if len(words) > 1 and words[0][0].endswith("ly") and words[0][0].istitle():
        del words[0]
    if is_whole or words[-1][0][0].isupper() or singular(words[-1][0]) in english.PLACES:
        return words
    if len(words) > 1 and is_one and is_plural(words[-1][0]):
        del words[-1]
    creatures = [place for place, word in enumerate(words) if english.is_creature(word[0]) or knows(word[0])]
    phrases = [place for place in range(1, len(words)) if knows(f"{words[place - 1][0]} {words[place][0]}")]
    last = max([*creatures, *phrases], default=None)
    if last is not None and (last == len(words) - 1 or words[last][0].casefold() not in QUALIFIERS):
        is_a_thing = singular(words[-1][0]) in english.THINGS  # "orc spears"
        return words if is_a_thing else words[: last + 1]
    while len(words) > 1 and (
        english.is_participle(words[-1][0]) or (words[-2][0][0].isupper() and words[-2].start() > 2)
    ):
        del words[-1]
    return words


def _as_in_an_index(text: str, first: Mention, second: Mention, knows: Knows) -> Mention | None:
    """One name at the start of a line, in two halves: "Rat, Giant", "Lycanthrope, Wererat" or "Old Meg, Ghoul"."""
    is_in_halves = text[first.end : second.start] == ", " and text[first.start - 1 : first.start] in ("", "\n")
    if not (is_in_halves and first.name[0].isupper() and text[second.start].isalpha()):
        return None
    if second.name.islower():  # "Meg, bard:"
        if first.is_creature or first.count or second.count or not text.startswith((":", " ("), second.end):
            return None
        name = first.name
    elif second.name.casefold() in QUALIFIERS or (first.is_creature and not second.is_creature):
        name = f"{second.name} {first.name}"
    elif is_plural(first.name):
        return None
    elif " " in first.name or " " in second.name:
        name = first.name
    else:
        name = second.name if second.known_as and not first.known_as else f"{first.name} {second.name}"
    return replace(
        first,
        end=second.end,
        name=name,
        count=second.count or first.count,
        is_creature=first.is_creature or second.is_creature,
        known_as=name if knows(name) else "",
        is_a_heading=text[second.end : second.end + 1] in ("", "\n"),
    )
