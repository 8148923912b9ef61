"""Finding someone by the name that was typed."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from rules import limits
from rules.errors import Ambiguous, Illegal, Invalid, quoted

_TYPED_ALIKE = str.maketrans("’‘ʼ", "'''", "\u200b")
_INVISIBLE = {"Cc", "Cs"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200b\ufeff")
_LIKE_A_COMMAND = re.compile(r"(?<![^\s(*])/(?=[a-z])")


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without the differences that typing brings: case, spacing and curly apostrophes."""
    plain = name if name.isascii() else unicodedata.normalize("NFKC", name).translate(_TYPED_ALIKE)
    return " ".join(plain.casefold().split())


def one_line(text: str) -> str:
    """Text with single spaces, and without control characters."""
    kept = (
        char
        for char in text
        if char.isspace() or (unicodedata.category(char) not in _INVISIBLE and char not in _DIRECTION_MARKS)
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def clean(name: str) -> str:
    """A name fit to keep: one line, not empty and not too long. Any message may hold it, so it holds no command."""
    tidy = one_line(name)
    if not tidy:
        raise Invalid("A name cannot be empty. Give one, like Brion.")
    limits.check(len(tidy), limits.NAME, "characters in a name")
    return without_commands(tidy)


def without_commands(text: str) -> str:
    """A zero-width space after its slash keeps `/party end` from being shown as that command."""
    return _LIKE_A_COMMAND.sub("/\u200b", text)


def and_more(left_out: int, what: str = "") -> list[str]:
    """What ends a list that was cut short: "and 3 more", or nothing."""
    return [f"and {left_out} more {what}".rstrip()] if left_out > 0 else []


def listed(names: Sequence[str], most: int = 8) -> str:
    """The first few names, and how many more there are."""
    return " ".join([", ".join(names[:most]), *and_more(len(names) - most)])


def is_whole(typed: str, name: str) -> bool:
    """Whether what was typed is the whole name. A phone may end it with a full stop."""
    return key(typed) in (key(name), f"{key(name)}.")


def find(
    typed: str,
    names: Sequence[str],
    what: str,
    *,
    former: Mapping[str, str] | None = None,
    prefer: Collection[int] = (),
) -> int:
    """The position of a name. The whole name is tried first, then its start, then the start of a later word.

    `former` maps each name that has gone out of use to a sentence on what became of it. Such a name is refused with
    that sentence, and never taken as part of another. Short of a whole name, the positions in `prefer` are tried first.
    """
    former = former or {}
    found = _whole_matches(typed, names)
    if not found:
        for name, fate in former.items():
            if is_whole(typed, name):
                raise Invalid(f"{fate} {_choices(names)}")
        found = _part_matches(typed, names, prefer) or _part_matches(typed, names, range(len(names)))
    if len(found) == 1:
        return found[0]
    if found:
        matches = [names[i] for i in found]
        raise Ambiguous(f"{quoted(typed)} could be {listed(matches)}. Give one in full, like {matches[0]}.")
    fates = list(former.values())
    if gone := _part_matches(typed, list(former), range(len(former))):
        raise Invalid(f"{fates[gone[0]]} {_choices(names)}")
    keys = [key(name) for name in names]
    close = get_close_matches(key(typed)[: limits.NAME], keys, n=1)
    hint = f"Did you mean {names[keys.index(close[0])]}?" if close else _choices(names)
    raise Invalid(f"There is no {what} called {quoted(typed)}. {hint}")


def check_distinct(names: Iterable[str]) -> None:
    """Refuse two of one name, which nobody could tell apart."""
    seen: set[str] = set()
    for name in names:
        if key(name) in seen:
            raise Illegal(f"The name {quoted(name)} is taken. Give another, like {quoted(name + ' II')}.")
        seen.add(key(name))


def _whole_matches(typed: str, names: Sequence[str]) -> list[int]:
    wanted = key(typed)
    exact = [i for i, name in enumerate(names) if key(name) == wanted]
    whole = exact or [i for i, name in enumerate(names) if is_whole(typed, name)]
    return whole or [i for i, name in enumerate(names) if is_whole(_unaccented(typed), _unaccented(name))]


@lru_cache(maxsize=4096)
def _unaccented(name: str) -> str:
    """The key of a name as a keyboard without accents has it: Eowyn for Éowyn."""
    return re.sub("[\\u0300-\\u036f]", "", unicodedata.normalize("NFD", key(name)))


def _part_matches(typed: str, names: Sequence[str], among: Collection[int]) -> list[int]:
    """The names that start with what was typed, or else those with a later word that does. Numbers match whole."""
    wanted = _unaccented(typed)
    if not wanted:
        return []
    pattern = re.escape(wanted)
    if wanted[-1].isdecimal():
        pattern += r"(?!,?\d)"
    at_start = [i for i in among if re.match(pattern, _unaccented(names[i]))]
    return at_start or [i for i in among if re.search(f" {pattern}", _unaccented(names[i]))]


def _choices(names: Sequence[str]) -> str:
    return f"Choose from {listed(names)}." if names else "There is none to choose from."


def narration(text: str) -> str:
    """A user's own words, with their line breaks, and one blank line at most between paragraphs."""
    words = re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.splitlines()))).strip()
    limits.check(len(words), limits.NARRATION, "characters of narration")
    return words


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
