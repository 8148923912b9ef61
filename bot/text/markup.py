"""How text is marked up for each medium, how users' words are kept from becoming markup, and hidden numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal

from bot.storage.owners import NOBODY
from rules.d6.events import FrontDice
from rules.names import and_more, without_commands


class Hidden(int):
    """Takes a secret number's place in a player's view. Wording that forgets to leave it out prints only "?"."""

    def __format__(self, spec: str) -> str:
        return "?"

    def __repr__(self) -> str:
        return "?"


HIDDEN = Hidden(0)
_DOWN, _WOUNDED, _UNHURT = Hidden(0), Hidden(1), Hidden(2)


def is_hidden(number: object) -> bool:
    return isinstance(number, Hidden)


def hide_amount(number: int) -> Hidden:
    """Keeps only whether there was any."""
    return Hidden(1) if number > 0 else HIDDEN


def hide_life(life: int, full: int) -> tuple[Hidden, Hidden]:
    """Present and full life that say only what `health_word` does."""
    if life <= 0:
        return _DOWN, _UNHURT
    return (_WOUNDED if life < full else _UNHURT), _UNHURT


def health_word(life: int, full: int) -> str:
    """What players are told in place of a hidden life."""
    if life <= 0:
        return "down"
    return "wounded" if life < full else "unhurt"


def without_hidden(data: dict[str, Any]) -> dict[str, Any]:
    """JSON data without the keys whose value is hidden, or is a list with something hidden."""
    return {key: value for key, value in data.items() if not _holds_hidden(value)}


def _holds_hidden(value: object) -> bool:
    return any(map(is_hidden, value)) if isinstance(value, list | tuple) else is_hidden(value)


_SHOWN = 40  # characters of a name in a post; logs have it whole
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^[-+](?= )|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_LIVE = re.compile(r"(@|:(?=//)|\bwww(?=\.)|\bdiscord(?=\.))", re.IGNORECASE)
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_EMPHASIS = re.compile(r"(\*+|_+|\n+)")


def escape(text: str) -> str:
    """Text that Markdown shows as it is, with no mention or link, and turning nothing round."""
    text = _REORDERING.sub("", text)
    return _LIVE.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", text))


def with_emphasis(text: str) -> str:
    """As `escape`, but italics and bold are kept if they are closed. Each line closes its own, so none can leak out."""
    pieces = _EMPHASIS.split(text)  # plain text and marks take turns
    shown = [escape(piece) for piece in pieces]
    opened: list[int] = []
    for at in range(1, len(pieces), 2):
        mark = pieces[at]
        before = "".join(pieces[max(0, at - 2) : at])[-1:]
        after = "".join(pieces[at + 1 : at + 3])[:1]
        closed = _closed_by(mark, [pieces[start] for start in opened])
        if closed and before.strip() and not after.isalnum():
            shown[at] = mark
            for start in [opened.pop() for _ in range(closed)]:
                shown[start] = pieces[start]
                for end in (place for place in range(start, at) if pieces[place].startswith("\n")):
                    last_line, breaks, next_line = shown[end].partition(pieces[end])
                    shown[end] = last_line + pieces[start] + breaks + pieces[start] + next_line
        elif mark.strip() and len(mark) <= 3 and after.strip() and not before.isalnum():
            opened.append(at)
    return "".join(shown)


def _closed_by(mark: str, opened: list[str]) -> int:
    """How many of the innermost marks this one closes: *** closes both * and **."""
    return next((count for count in (1, 2) if "".join(opened[-count:]) == mark and len(opened) >= count), 0)


def shorten(text: str, most: int = _SHOWN) -> str:
    """Cut from the middle, since numbered monsters differ at the end."""
    return text if len(text) <= most else f"{text[: most - 8]}…{text[-7:]}"


@lru_cache(maxsize=4096)
def _name_in_a_post(name: str) -> str:
    return without_commands(escape(shorten(name)))


@dataclass(frozen=True, slots=True)
class Markup:
    """Writes names, users and times for one medium."""

    medium: Literal["discord", "markdown", "terminal"]
    long_results: bool = False  # a post shows the sums that are otherwise behind Details
    users: Mapping[int, str] | None = field(default=None, compare=False)  # what to call them, in place of mentions

    @property
    def mentions(self) -> bool:
        return self.medium == "discord" and self.users is None

    def text(self, words: str) -> str:
        return words if self.medium == "terminal" else self._without_commands(escape(words))

    def narration(self, words: str) -> list[str]:
        """A user's own words. They are quoted, as no line of the bot's is, so that they cannot pass for a result."""
        if not words:
            return []
        if self.medium == "terminal":
            return f"“{words}”".splitlines()
        return [*(f"> {line}" for line in self._without_commands(with_emphasis(words)).splitlines()), ""]

    def name(self, name: str) -> str:
        name = name.replace("\n", " ")  # as where a stunt's words stand for it
        return _name_in_a_post(name) if self.medium == "discord" else self.text(name)

    def names(self, names: Sequence[str], most: int = 12) -> str:
        most = most if self.medium == "discord" else len(names)
        return " ".join([", ".join(map(self.name, names[:most])), *and_more(len(names) - most)])

    def listed(self, names: Sequence[str], most: int = 12) -> str:
        """For a sentence: "Ada, Bo and Cy"."""
        if len(names) < 2 or (self.medium == "discord" and len(names) > most):
            return self.names(names, most)
        return f"{self.names(names[:-1], most)} and {self.name(names[-1])}"

    def bold(self, marked: str) -> str:
        return marked if self.medium == "terminal" else f"**{marked}**"

    def user(self, user_id: int) -> str:
        if user_id == NOBODY:
            return "a former player"
        return f"<@{user_id}>" if self.mentions else self.name((self.users or {}).get(user_id, "someone"))

    def time(self, at: int) -> str:
        if self.medium == "discord":
            return f"<t:{at}:R> (<t:{at}:f>)"
        return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"

    def _without_commands(self, marked: str) -> str:
        """So that a user's own words never become a mention of a command."""
        return without_commands(marked) if self.medium == "discord" else marked


DISCORD = Markup("discord")
MARKDOWN = Markup("markdown")
TERMINAL = Markup("terminal")


@dataclass(slots=True)
class Passage:
    """A heading and a few short lines, already marked up."""

    title: str = ""
    lines: list[str] = field(default_factory=list)
    tone: Literal["round", "note", "status", "end", "warning"] = "note"
    dice: FrontDice | None = None  # for a picture
    abridged: bool = False  # the sums were left out
    mentions: bool = False  # it names a user or a channel, which an embed may show as a bare number
    log_only: bool = False  # not worth a post


def facts(*parts: str) -> str:
    """Short facts on one line, without the empty ones."""
    return " · ".join(part for part in parts if part)


def paragraphs(*blocks: Sequence[str]) -> list[str]:
    """Blocks of lines with a blank line between them, without the empty ones."""
    return [line for block in blocks if block for line in ("", *block)][1:]
