"""A pasted text: its layout undone, cut into sentences, and what a draft left of it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.drafts import english
from rules.errors import quoted
from rules.notation.groups import ATTRIBUTE
from rules.notation.numbers import IN_WORDS
from rules.notation.reading import Noted
from rules.notation.text import tidy
from rules.plurals import singular

_ROW_NUMBER = re.compile(
    r"^(?:\d{1,3}(?:-\d{1,3})?[A-Za-z]?[.):=] "
    r"|\d+-\d+ (?=[A-Z][a-z]*[^s\W] (?:MR|HD|\()))"
)
_EARLIER_NOTE = re.compile(r"note: “([^”\n]*)”")  # of a draft that was changed, and is drafted again
_HEADING = re.compile(rf"(?:{ATTRIBUTE}|mr|hd|hit dice|monster rating)", re.IGNORECASE)
_COUNT_COLUMN = re.compile(r"no\.?|number|#|count|(?:no\. |number )?appearing", re.IGNORECASE)
_UNLABELLED_COLUMN = re.compile(r"monsters?|creatures?|name|encounter|type|kind|", re.IGNORECASE)
_ROLL_COLUMN = re.compile(r"roll|die|\d*d\d+", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\n|(?<![\s.][A-Z])(?<!\b[A-Z][a-z])[.!?]+[\"”)]* (?=[^a-z])")


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, place: int) -> bool:
        return self.start <= place < self.end


def struck_out(text: str, spans: Iterable[Span]) -> str:
    """The text with a null in place of each character of these, so that places in it stay as they were."""
    letters = list(text)
    for span in spans:
        letters[span.start : span.end] = "\0" * (span.end - span.start)
    return "".join(letters)


def laid_out(text: str, shortest_wrapped: int = 0) -> str:
    lines: list[str] = []
    for line in _without_tables(tidy(_EARLIER_NOTE.sub(r"\1", text)).splitlines()):
        if lines and len(lines[-1]) >= shortest_wrapped and _is_wrapped(lines[-1], line):
            lines[-1] += f" {line}"
        elif line := _ROW_NUMBER.sub("", line):
            lines.append(line)
    page = re.sub(r"\.{3,}+(?= ?\d)", " ", "\n".join(lines))
    return re.sub(r"(?i) (?=headed )", "-", re.sub(r"(?<=\d) times (?=\d)", " × ", page))


def sentences(text: str) -> list[Span]:
    ends = [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    return [Span(start, end) for start, end in zip([0, *ends], ends, strict=False) if start < end]


def _is_wrapped(line: str, following: str) -> bool:
    ending = line[-200:]
    is_unfinished = ending.count("(") > ending.count(")") or re.search(
        r"(?:[,;]|\b(?:AC|HD|MR|hp|of|an?|the))$", ending
    )
    goes_on = following[0].islower() and ":" not in following[:20] and not ending.endswith((".", ":"))
    return bool(is_unfinished or goes_on or line.isdecimal() or (following[0] == "(" and ending[-1].isalpha()))


def _without_tables(lines: list[str]) -> list[str]:
    """Each row under a line of headings becomes a line with a label before each figure."""
    result = []
    headings: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.strip("| ").split("|")] if "|" in line else line.split()
        if re.fullmatch(r"[-|: =_]+", line):
            continue
        is_heading = [bool(_HEADING.fullmatch(cell)) for cell in cells]
        if (
            not re.search(r"\d", re.sub(r"\d*d\d+", "", line))
            and sum(is_heading) > (0 if "|" in line else 2)
            and len(cells) > 1
        ):
            headings = cells
        elif len(cells) == len(headings) and re.search(r"\d", line):
            result.append(_row(headings, cells))
        else:
            headings = []
            result.append((": " if len(cells) == 2 else " ").join(cells) if "|" in line else line)
    return result


def _row(headings: list[str], cells: list[str]) -> str:
    count, parts = "", []
    for heading, cell in zip(headings, cells, strict=True):
        if _COUNT_COLUMN.fullmatch(heading):
            count = f"{cell} "
        elif not _ROLL_COLUMN.fullmatch(heading):
            parts.append(cell if _UNLABELLED_COLUMN.fullmatch(heading) else f"{heading} {cell}")
    return count + ", ".join(parts)


LONGEST_NOTES = 3_000  # characters, in all: a draft must fit one message, and a sheet its form
_LONGEST_LIST = 500  # characters, in one sentence of Check
_CUT = "… (cut short)"
_FIGURE = re.compile(
    rf"[^\s\0(\[]*?[\d½¼][^\s\0]*|\b(?!one\b){IN_WORDS}|\b(?:undead|morale|surprised|(?<=at )home|(?<=from )home)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_NO_NEWS = {"each", "a", "an", "the", "has", "have", "of", "with", "and", "name"}


class Leftovers:
    """A text, from which whatever is used is struck out."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._left = list(text)

    def use(self, start: int, end: int) -> None:
        self._left[start:end] = "\0" * (end - start)

    def use_name(self, start: int, end: int, name: str) -> None:
        """Its count, and those of its words that the name has."""
        kept = {singular(word) for word in _WORD.findall(name.casefold())}
        words = [word for word in _WORD.finditer(self.text, start, end) if singular(word[0].casefold()) not in kept]
        self.use(start, end)
        for word in words:
            if not re.fullmatch(rf"{IN_WORDS}|between|pair|couple|half", word[0], re.IGNORECASE):
                self._left[word.start() : word.end()] = word[0]

    def is_used(self, place: int) -> bool:
        return self._left[place] == "\0"

    def says_more(self, span: Span) -> bool:
        words = re.findall(r"\w+", "".join(self._left[span.start : span.end]).casefold())
        return any(word not in _NO_NEWS for word in words)

    def figures(self, apart_from: Iterable[Span] = ()) -> list[str]:
        """Each number that is left, with its label and what it counts. Those that stand together are one."""
        text = struck_out("".join(self._left), apart_from)
        spans: list[Span] = []
        for found in _FIGURE.finditer(text):
            start, end = _with_its_words(text, *found.span())
            if spans and re.fullmatch(r"[ ,;:()\[\]]*", text[spans[-1].end : start]):
                start = spans.pop().start
            spans.append(Span(start, end))
        return [_trimmed(text[span.start : span.end]) for span in spans]


def listed(heading: str, snippets: Sequence[str]) -> list[str]:
    """One sentence for Check, or none."""
    shown: list[str] = []
    distinct = list(dict.fromkeys(snippets))
    for snippet in distinct:
        if sum(map(len, shown)) > _LONGEST_LIST:
            return [f"{heading}: {', '.join(shown)}, and {len(distinct) - len(shown)} more, which are in the notes."]
        shown.append(quoted(snippet, 80))
    return [f"{heading}: {', '.join(shown)}."] if shown else []


def fitted(notes: Sequence[Noted], room: int = LONGEST_NOTES) -> tuple[Noted, ...]:
    """The longest are cut short until all fit, and end by saying so."""
    most = room
    for left, length in zip(range(len(notes), 0, -1), sorted(len(note.text) for note in notes), strict=True):
        most = room // left
        if length > most:
            break
        room -= length
    return tuple(
        note if len(note.text) <= most else Noted(note.about, f"{note.text[: max(0, most - len(_CUT))]}{_CUT}")
        for note in notes
    )


def _trimmed(snippet: str) -> str:
    """Without the marks at its ends, except a bracket that it has opened."""
    snippet = snippet.strip(" ,;:.{}").lstrip("([")
    return snippet if re.search(r"[(\[]", snippet) else snippet.rstrip(")]")


def _with_its_words(text: str, start: int, end: int) -> tuple[int, int]:
    label = re.search(r"(?<![\w#])(?:[A-Z][a-z]+ (?=[A-Z][a-z]+:))?([\w#]+):? $", text[max(0, start - 20) : start])
    if label and label[1].casefold() not in english.FUNCTION_WORDS and not english.is_verb(label[1]):
        start -= len(label[0])
    for _ in range(2):
        word = re.match(r" ([^\W\d]+)\b(?!:? ?\d)", text[end : end + 30])
        if not word or not text[end - 1].isalnum() or word[1].casefold() in english.FUNCTION_WORDS:
            break
        end += word.end()
    return start, end
