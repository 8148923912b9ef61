"""Refusals: errors whose message is plain text, written for a player."""

from enum import Enum, auto


class Offer(Enum):
    """The way on from a refusal, where its words advise something that a button can do."""

    HOME = auto()
    NEW_FIGHT = auto()
    NEW_CHARACTER = auto()
    START_PARTY = auto()
    JOIN_PARTY = auto()
    SHOW_PARTY = auto()
    BANDS = auto()
    REVIVE = auto()
    TRY = auto()


class Refusal(Exception):
    """Something was not done, and nothing has changed."""

    def __init__(self, *words: object, offer: Offer | None = None) -> None:
        super().__init__(*words)
        self.offer = offer


class Invalid(Refusal):
    """The input cannot be read, or names something that does not exist."""


class Illegal(Refusal):
    """The input is understood, but the rules do not allow it now."""


class Ambiguous(Refusal):
    """The input has more than one reading."""


class OverLimit(Refusal):
    """The input is past one of the limits in `rules.limits`."""


def quoted(text: str, most: int = 60) -> str:
    """Someone's own words, on one line and short enough for a message."""
    line = " ".join(text.split())
    return f"“{line if len(line) <= most else line[: most - 1] + '…'}”"
