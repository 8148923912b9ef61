"""Refusals: errors whose message is plain text, written for a player."""


class Refusal(Exception):
    """Something was not done, and nothing has changed."""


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
