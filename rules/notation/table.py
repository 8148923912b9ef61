"""Reading text by a table of patterns. Every character must belong to a row, or the text is not notation."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rules.errors import Ambiguous
from rules.notation.numbers import signed
from rules.notation.reading import NotNotation

Found = re.Match[str]

# What may stand before a field.
GAP = r"(?:[\s,;:.|/()\[\]·•]|- ){0,20}+(?:(?:and|with|&) )?"
AFTER_A_COMMA = r"[)\]]? ?[,;(] ?"
ON_A_NEW_LINE = r"[ ,;.)\]]*+\n"
# What may stand between a label and its figure: "ST 9", "ST: 9", "ST. 9", "Str-9", "MR of 9".
LINK = r"\.?(?: ?[:=|] ?| - |- ?| of | )?"
# A field ends with its word or its figure, and not inside "2nd", "20-60", "12.5" or "30%".
_END = r"(?![\w%'’′]|(?<=\d)[-+/.,]\d|-\w)"
_NOTHING_MORE = re.compile(r"[\s,;:.!|/)\]]*+")

NOTE = "note"


@dataclass(slots=True)
class TypedField:
    kind: str
    value: Any
    typed: str
    is_also_a_note: bool = False  # it says more than its value does


def as_typed(found: Found) -> str:
    return found["typed"]


def digits(found: Found) -> str:
    return found["n"]


def number(found: Found) -> int:
    return signed(found["n"])


@dataclass(frozen=True, slots=True)
class Row:
    """One form of the notation. Case never matters.

    `read` gives the field's value; or a list of fields in its place; or None, if the text only looks like this form.
    """

    kind: str
    example: str  # which a test holds against the pattern
    pattern: str
    read: Callable[[Found], Any] = as_typed
    after: str = GAP


class Table:
    """The first row that fits is meant."""

    def __init__(self, *rows: Row) -> None:
        self.rows = rows
        self._compiled = [(row, re.compile(rf"(?:{row.after})(?P<typed>{row.pattern}){_END}", re.I)) for row in rows]

    def match(self, text: str, at: int = 0) -> tuple[list[TypedField], int] | None:
        """What stands at this place, and where it ends."""
        for row, pattern in self._compiled:
            found = pattern.match(text, at)
            if found and (value := row.read(found)) is not None:
                return value if isinstance(value, list) else [TypedField(row.kind, value, found["typed"])], found.end()
        return None

    def read(self, text: str, at: int = 0) -> "Fields":
        fields = Fields()
        while not _NOTHING_MORE.fullmatch(text, at):
            matched = self.match(text, at)
            if matched is None:
                raise NotNotation(text[at:])
            fields += matched[0]
            at = matched[1]
        return fields

    def read_if_it_can(self, text: str) -> "Fields | None":
        try:
            return self.read(text)
        except NotNotation:
            return None


class Fields(list[TypedField]):
    """The fields of one monster, troop or sheet, in the order typed."""

    def of(self, *kinds: str) -> list[TypedField]:
        return [field for field in self if field.kind in kinds]

    def values(self, *kinds: str) -> list[Any]:
        return [field.value for field in self if field.kind in kinds]

    def one(self, kind: str) -> Any:
        """The value of this kind, or None. It may be given twice, but not differently."""
        given = self.of(kind)
        for other in given[1:]:
            if other.value != given[0].value:
                what = kind[0].upper() + kind[1:]
                raise Ambiguous(f"{what} is given more than once: {given[0].typed} and {other.typed}. Give it once.")
        return given[0].value if given else None

    def notes(self) -> tuple[str, ...]:
        kept = (field for field in self if field.kind == NOTE or field.is_also_a_note)
        return tuple(dict.fromkeys(field.value if field.kind == NOTE else field.typed for field in kept))

    def only_noted(self) -> list[str]:
        """A note in curly quotation marks was shown in a draft, so it is no news."""
        return [note for note in dict.fromkeys(self.values(NOTE)) if not note.startswith("“")]


def only_note(fields: Iterable[TypedField]) -> None:
    """These have no use where they stand, so their words are kept and change nothing."""
    for field in fields:
        field.kind, field.value = NOTE, field.typed


def one_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of these that fits. A space and a hyphen count alike."""
    patterns = ("[ -]".join(map(re.escape, re.split("[ -]", phrase))) for phrase in set(phrases))
    return f"(?:{'|'.join(sorted(patterns, key=lambda pattern: (-len(pattern), pattern)))})"
