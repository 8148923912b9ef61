"""Hit dice in all their spellings, read as whole halves."""

import re
from fractions import Fraction

from rules import limits
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation.counts import WORDS, whole
from rules.notation.text import tidy

LABEL = r"(?<![^\W\d_])(?:hds?|h\.d\.?|hit[ -]?di(?:ce|e))(?![^\W\d_])"
_HP = r"(?:hps?|hit points?)\b"
_FRACTION = r"(?:[½¼¾⅓⅛]|\d+ ?/ ?\d+)"
# A word that may follow hit dice. After any other word's number, "+ 3" is the count of the next group.
_FOLLOWER = (
    r"(?:and|plus|with|each|apiece|home|at|on|defending|undead|morale|led|v|vs|versus|against"
    r"|hps?|hit points?|ac|mv|move|att?|d|dmg|dam|ml|thac0|save|sv|al|xp|x\d+)\b"
)
_MODIFIER = (
    r"(?:[+-]\d+(?:[-d]\d+)?"
    rf"| ?[+-] ?\d+(?:[-d]\d+)?(?![\d/×]|[,.]\d{{3}}|, ?\d| ?x\b)(?= ?(?:$|[^\w ½]|{_FOLLOWER}))"
    r"|\+(?=$|[,;)\n]))"
)
_VALUE = (
    rf"(?:\d+(?: ?- ?\d+|d\d+)? ?{_HP}(?! ?[:=(]? ?\d)"
    rf"|\d+ ?(?:to|or) ?\d+|\d+(?:/\d+){{2,}}"
    rf"|\d+(?: ?[-+]? ?[½¼¾]|(?: ?[-+] ?| )[13]/[24]| and a half)"
    rf"|{_FRACTION}|(?:one[ -]|a )?half\b|< ?1|\d*d\d+{_MODIFIER}?"
    rf"|\d*\.\d+|\d+,50?(?!\d)|\d+{_MODIFIER}?|(?:{'|'.join(WORDS)})\b)"
)
_AFTER_LABEL = re.compile(rf"{LABEL}(?: ?[:=]| of)? ?(?P<value>{_VALUE})(?![\d/])\**", re.IGNORECASE)
_BEFORE_LABEL = re.compile(rf"(?<![\w./+-])(?P<value>{_VALUE}|\d+ [+-] \d+)\** ?-? ?{LABEL}", re.IGNORECASE)
_OPENS_GROUP = re.compile(r"(?:^|[\n,;:+&]|\b(?:and|plus|with)) ?$", re.IGNORECASE)
_EXAMPLE = "Like HD 2, HD 4+1, HD 1-1 or HD 1/2."

# In marked text, hit dice are these two around their halves, so nothing in them can pass for a separator.
MARK = re.compile("\x02([a-j]+)\x03")


def mark(text: str) -> str:
    """The text with each statement of hit dice replaced by a `MARK`."""

    def before_label(found: re.Match[str]) -> str:
        value = found["value"]
        count, _, fraction = value.partition(" ")
        # At the head of a group, "6 ½ HD kobolds" is six of them.
        if re.fullmatch(_FRACTION, fraction) and _OPENS_GROUP.search(found.string[: found.start()][-8:]):
            return f"{count} {_marked(fraction)}"
        return _marked(value)

    # In "1 HD 4 hp" the label belongs to the number before it, but not in "AC 6 HD 1 hp 4".
    text = re.sub(rf"([\d½] ?{LABEL})(?= \d+ ?{_HP}(?! ?[:=(]? ?\d))", r"\1,", text, flags=re.IGNORECASE)
    text = _AFTER_LABEL.sub(lambda found: _marked(found["value"]), text)
    return _BEFORE_LABEL.sub(before_label, text)


def unmark(letters: str) -> int:
    return int("".join(str(ord(letter) - ord("a")) for letter in letters))


def read_hit_dice(text: str) -> int:
    """Hit dice alone, with or without their label."""
    value = re.sub(LABEL, "", tidy(text), flags=re.IGNORECASE).strip(" :*")
    if not re.fullmatch(_VALUE, value, re.IGNORECASE):
        raise Invalid(f"I cannot read {quoted(text)} as hit dice. {_EXAMPLE}")
    return _halves(value)


def _marked(value: str) -> str:
    return "\x02" + "".join(chr(ord("a") + int(digit)) for digit in str(_halves(value))) + "\x03"


def _halves(typed: str) -> int:
    """A plus is half a die more and a minus half a die less. Nothing counts less than ½."""
    halves = max(1, _unbounded(typed))
    limits.check(halves // 2, limits.HIT_DICE, "hit dice a creature")
    return halves


def _unbounded(typed: str) -> int:
    value = typed.casefold()
    numbers = [whole(digits) for digits in re.findall(r"\d+", value)]
    if value in WORDS:
        return 2 * WORDS[value]
    if "half" in value or "<" in value:
        return 2 * numbers[0] + 1 if "and" in value else 1
    if re.search(_HP, value):
        most = numbers[-1] * (numbers[0] if re.match(r"\d+d", value) else 1)
        if most > 8:
            raise Ambiguous(f"{quoted(typed)} gives hit points, not hit dice. {_EXAMPLE}")
        return 2 if most == 8 else 1
    if dice := re.match(r"(\d*)d(\d+) ?([+-]?)", value):
        count = whole(dice[1] or "1")
        return 1 if count == 1 and whole(dice[2]) < 8 else 2 * count + _shift(dice[3], numbers[-1])
    ranged = re.fullmatch(r"\d+ ?- ?\d+", value) and numbers[1] > numbers[0]
    if ranged or re.search(r"to|or|/\d+/", value):
        raise Ambiguous(f"HD {typed} is a range: which number? Give one, like HD {numbers[0]}.")
    if (amount := _fractional(value, numbers)) is not None:
        if amount > Fraction(1, 2) and (2 * amount).denominator != 1:
            raise Ambiguous(f"HD {typed} is not a whole number of halves. {_EXAMPLE}")
        return int(2 * amount)
    sign = re.search(r"[+-]", value)
    return 2 * numbers[0] + _shift(sign[0] if sign else "", numbers[1] if len(numbers) > 1 else 1)


def _shift(sign: str, amount: int) -> int:
    return 0 if not amount else {"+": 1, "-": -1}.get(sign, 0)


def _fractional(value: str, numbers: list[int]) -> Fraction | None:
    glyphs = {"½": Fraction(1, 2), "¼": Fraction(1, 4), "¾": Fraction(3, 4), "⅓": Fraction(1, 3), "⅛": Fraction(1, 8)}
    if value[-1] in glyphs:
        return sum(numbers) + glyphs[value[-1]]
    if "/" in value:
        if not 0 < numbers[-2] < numbers[-1]:
            raise Ambiguous(f"HD {value} could be read in more than one way. {_EXAMPLE}")
        return sum(numbers[:-2]) + Fraction(numbers[-2], numbers[-1])
    if decimal := re.fullmatch(r"(\d*)[.,](\d+)", value):
        return whole(decimal[1] or "0") + Fraction(whole(decimal[2]), 10 ** len(decimal[2]))
    return None
