"""How many: in digits or words, before the name or after it."""

import re

from rules import limits
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation.plurals import is_plural

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_SCALES = {"pair": 2, "couple": 2, "dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}
_WORD = "|".join([*WORDS, *_SCALES])

DIGITS = r"\d{1,3}(?:[,.' ]\d{3})+(?![\d/])|\d+"
_LEADING = re.compile(
    rf"(?:[x×] ?)?(?P<digits>{DIGITS})(?! ?-\w|st\b|nd\b|rd\b|th\b|\d)"
    r"(?: ?(?P<scale>k|dozen|score|hundred|thousand)\b)?(?: ?×| \* |\*(?!\*)| ?x(?![^\W\d]|[*|_~`]))?"
    rf"|(?P<words>(?:half an? |an? half[ -]|an? )?(?:{_WORD})(?:(?:[ -]|(?<=[d]) and )(?:{_WORD}))*|an?)(?= |$)",
    re.IGNORECASE,
)
_TRAILING = re.compile(rf"(?:(?<![^\W\d])x|[×*:]| -) ?({DIGITS})$| ({DIGITS}) ?[x×]$", re.IGNORECASE)
_BARE_TRAILING = re.compile(rf"(?<!level) ({DIGITS})$", re.IGNORECASE)
_UNSETTLED = re.compile(
    r"\d*d\d+\b|\d+ ?(?:-|to|or) ?\d+\b|-\d|\d+[.,]\d{1,2}\b|\d+/\d|[½~]|\d+\+"
    r"|(?:some|several|many|a few|about|lots of) ",
    re.IGNORECASE,
)


def whole(digits: str) -> int:
    """A run of digits, which may have separators between its thousands."""
    bare = re.sub(r"\D", "", digits)
    limits.check(len(bare.lstrip("0")), 9, "digits in a number")
    return int(bare.lstrip("0") or "0")


def starts_with_count(text: str) -> bool:
    return _LEADING.match(text) is not None


def leading(text: str) -> tuple[int | None, str]:
    """The count that opens the text, if one does, and the rest."""
    if _UNSETTLED.match(text):
        raise Ambiguous(f"How many is {quoted(text)}? Give one whole number, like 12 orcs.")
    if re.match(r"\w+ headed ", text, re.IGNORECASE):
        return None, text.replace(" ", "-", 1)
    found = _LEADING.match(text)
    if not found:
        return None, text
    rest = re.sub(r"^of (?:the )?", "", text[found.end() :].lstrip(" ,"), flags=re.IGNORECASE)
    if found["digits"]:
        scale = (found["scale"] or "").casefold()
        return whole(found["digits"]) * (_SCALES | {"k": 1000}).get(scale, 1), rest
    return _spelt(found["words"].casefold()), rest


def counted(text: str) -> tuple[int | None, str]:
    """The count on either side of a name, and the name. "Soldier 2" is a name; "soldiers 2" is a count."""
    count, name = leading(re.sub(r"^the ", "", text.strip(), flags=re.IGNORECASE))
    after = _TRAILING.search(name)
    bare = _BARE_TRAILING.search(name)
    if not after and bare and count is None and is_plural(name[: bare.start()]):
        after = bare
    if after:
        count = agreed(count, whole(after[after.lastindex or 1]), text)
        name = name[: after.start()]
    return count, name.strip(" ,:")


def agreed(count: int | None, other: int, text: str) -> int:
    """One count, where a group may have given two."""
    if count is not None and count != other:
        raise Ambiguous(f"{quoted(text)} has two counts, {count} and {other}. Give one, like 12 orcs.")
    return other


def check_count(count: int, name: str, most: int, what: str) -> None:
    if count < 1:
        raise Invalid(f"{quoted(f'{count} {name}')} puts nobody on this side. Give at least 1, like 12 orcs.")
    limits.check(count, most, what)


def _spelt(words: str) -> int:
    total, current, last = 0, 0, 100
    for word in re.split(r"[ -]", words):
        if word in WORDS:
            if last < 20 or (last < 100 and WORDS[word] > 9):
                raise Ambiguous(f"How many is {quoted(words)}? Give the count in digits, like 12 orcs.")
            current, last = current + WORDS[word], WORDS[word]
        elif word == "thousand":
            total, current, last = total + (current or 1) * 1000, 0, 100
        elif word in _SCALES:
            current, last = (current or 1) * _SCALES[word], 100
    amount = total + current if words not in ("a", "an") else 1
    return amount // 2 if "half" in words else amount
