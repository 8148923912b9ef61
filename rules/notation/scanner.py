"""Picking labelled figures out of a stat line, until nothing that matters is left."""

import re
from collections.abc import Iterator

from rules.errors import Ambiguous, Invalid, quoted

NUMBER = r"\d{1,9}(?!\d|\.\d|,\d{1,2}(?![\d]| ?[^\W\d]))"
IS = r"\.?(?: ?[:=]| of| is| -(?= ))? ?"  # between a label and its figure
START = r"(?<![^\W\d_])"  # of a word, which may follow a digit: ST22DEX16
END = r"(?![^\W\d_])"
TAKEN = "\x00"

_FILLER = re.compile(
    r"\b(?:an?|the|and|with|in|of|is|are|has|have|he|she|they|it|each|also|led by|plus"
    r"|takes?|wields?|wielding|wears?|wearing"
    r"|carr(?:y|ies|ying)|armed|armou?r|weapons?|gear|equipment|attributes|stats|none|no)\b",
    re.IGNORECASE,
)


class Scanner:
    def __init__(self, text: str, example: str) -> None:
        self.text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
        self.example = example

    def take(self, pattern: str) -> Iterator[re.Match[str]]:
        """Every match, each leaving a `TAKEN` in its place."""
        compiled = re.compile(pattern, re.IGNORECASE)
        found = list(compiled.finditer(self.text))
        self.text = compiled.sub(TAKEN, self.text)
        return iter(found)

    def figure(self, what: str, *patterns: str) -> int | None:
        """The one number that these patterns give, each in its first group."""
        values = {int(found[1].replace(" ", "")) for pattern in patterns for found in self.take(pattern)}
        if len(values) > 1:
            given = " and ".join(map(str, sorted(values)[:4]))
            raise Ambiguous(f"{what} is given more than once: {given}. Give it once, like this: {self.example}")
        return values.pop() if values else None

    def labelled(self, what: str, labels: str) -> int | None:
        return self.figure(what, rf"{START}(?:{labels}){IS}({NUMBER})")

    def has(self, words: str) -> bool:
        return any(self.take(rf"\b(?:{words})\b"))

    def finish(self) -> None:
        """Refuse whatever is still unread, since it may be a figure that matters."""
        for piece in re.split(rf"[{TAKEN},;\n()\[\]]", self.text):
            if re.search(r"[^\W_]", _FILLER.sub("", piece)):
                raise Invalid(
                    f"I cannot read {quoted(piece.strip(' /:.|'))}. Label each figure, and give an unknown weapon "
                    f"its dice and unknown armour its hits. Like this: {self.example}"
                )
