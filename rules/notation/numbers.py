"""How many: in digits, in words, as dice, or as the range that an old module prints."""

import re

from rules import limits
from rules.errors import Invalid, quoted

MOST_DIGITS = 9

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
SPELT = {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_LARGE = {"thousand": 10**3, "k": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES = {"pair": 2, "couple": 2, "dozen": 12, "score": 20, "hundred": 100} | _LARGE

NUMBER = r"(?:\d{1,3}(?:,\d{3})++(?!\d)|[1-9]\d{0,2}(?:[.']\d{3})++(?!\d)|\d++)"  # 1,200, 1.200, 1'200 or 1200
GROUPED = r"(?:\d{1,3}(?:[,.' ]\d{3})++(?![\d/])|\d++)"  # where no other number can follow, 1 200 too

# The shape of dice amid other words. `dice.read_expression` gives them their meaning.
_MODIFIER = r"(?:[kd][hl]?\d++|p[hl]\d++|(?:ro?|e)[<>]?=?\d++|!++(?:[<>]=?\d++)?| (?:daro|taro|adv|dis)\b)"
_KEEP = r" (?:keep|drop) (?:\d )?(?:lowest|highest|best|worst)(?: \d\b)?"
_POOL = rf"(?:\d*+d(?:\d++|%|f\b)|\d++d\b)(?:{_MODIFIER}|{_KEEP})*+"
_SIGN = r"(?:[-+/]| ?[*x×] ?| (?:[-+]|plus|minus) )"
_SUM = rf"\({_POOL}(?:{_SIGN}(?:{_POOL}|\d++)){{0,4}}\)"
DICE = rf"(?:\d++(?:\+| ?[*x×] ?))?(?:{_POOL}|{_SUM}(?={_SIGN}\S))(?:{_SIGN}(?:{_POOL}|{_SUM}|\d++)){{0,4}}"
AMOUNT = rf"(?:{DICE}|{NUMBER})"
RANGE = r"\d{1,4}(?:-| to )\d{1,4}"

_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL[::-1])})\b"
_SCALE = r"(?:dozen|score|hundred|thousand|million|billion|trillion)\b"
IN_WORDS = (
    rf"(?:(?:half an? |an? |{_UNDER_100} )?{_SCALE}(?: (?:and )?{_UNDER_100}(?: hundred)?){{0,2}}"
    rf"|(?:an? )?(?:pair|couple)(?= of\b| [a-z ]{{1,30}}(?:s|men)\b)|{_UNDER_100})"
)
_TENTHS_OF_A_THOUSAND = r"\d{1,2}\.\dk\b"
COUNT = rf"(?:{DICE}|{_TENTHS_OF_A_THOUSAND}|{GROUPED}(?:k\b| {_SCALE})?|{IN_WORDS}|an?(?: single| lone)?\b)"


def whole(digits: str) -> int:
    """A run of digits, which may have separators between its thousands."""
    bare = "".join(filter(str.isdecimal, digits)).lstrip("0")
    limits.check(len(bare), MOST_DIGITS, "digits in a number")
    return int(bare or "0")


def signed(text: str) -> int:
    return -whole(text) if text.startswith("-") else whole(text)


def is_dice(amount: str) -> bool:
    return bool(re.search(r"\dd\b|(?<![a-z])d[\d%f]|[x×]d\d", amount, re.IGNORECASE))


def number_of(count: str) -> int:
    """The value of a `COUNT` that is not dice."""
    if re.fullmatch(_TENTHS_OF_A_THOUSAND, count, re.IGNORECASE):
        return 100 * whole(count)
    words = re.findall(r"\d[\d,.' ]*|[a-z]+", count.casefold())
    thousands = rest = 0
    for word in words:
        if word in _LARGE:
            thousands, rest = thousands + (rest or 1) * _LARGE[word], 0
        elif word in SCALES:
            rest = (rest or 1) * SCALES[word]
        else:
            rest += SPELT.get(word) or whole(word)
    if set(words) <= {"a", "an", "single", "lone"}:
        return 1
    return (thousands + rest) // 2 if "half" in words else thousands + rest


def range_as_dice(least: int, most: int) -> str | None:
    """The dice that old modules mean by a range: 2-8 is 2d4, and 2-5 is 1d4+1."""
    if not 0 < least < most:
        return None
    if most % least == 0 and most // least in (3, 4, 6, 8, 10, 12, 20):
        return f"{least}d{most // least}"
    return f"1d{most - least + 1}+{least - 1}".removesuffix("+0")


def check_count(count: int, name: str, most: int, what: str) -> None:
    if count < 1:
        raise Invalid(f"{quoted(f'{count} {name}')} puts nobody on this side. Give at least 1, like 12 orcs.")
    limits.check(count, most, what)
