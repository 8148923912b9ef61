"""The short things typed into options: real dice, defence, names, numbers, switches, deadlines and portraits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules import limits, names
from rules.dice import Faces, check_faces
from rules.errors import Ambiguous, Invalid, OverLimit, quoted
from rules.notation.groups import counted
from rules.notation.numbers import GROUPED, IN_WORDS, NUMBER, number_of, signed, whole
from rules.notation.reading import Reading
from rules.notation.text import tidy
from rules.tnt.actions import Adds

_PIPS = str.maketrans({pips: f" {face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_FACES = re.compile(r"(?:[\d\s,.;+/&()\[\]-]|and)*+", re.IGNORECASE)
_VERSUS = re.compile(r"(?<![a-z])(?:versus|against|vs?)(?![a-z])", re.IGNORECASE)
_BETWEEN_FRONTS = re.compile(r"[;|\n]")
_BETWEEN_SIDES = re.compile(r"[/|;\n]|(?<=\]),? ?(?=\[)")  # where there is no "vs"
_BETWEEN_NAMES = re.compile(r"[;\n]|(?<!\d),|,(?!\d{3}(?!\d))| (?:and|&|\+) ")
_ALL_FOES = re.compile(rf"\+? ?(?P<adds>{NUMBER}|none)", re.IGNORECASE)
_SHARES = (
    re.compile(rf"(?P<adds>{NUMBER}) (?:vs?|against|on|to)\b\.? ?(?P<name>[^.].*)", re.IGNORECASE),
    re.compile(rf"(?P<name>.*[^ +(:=])[ +(:=]{{1,4}}(?P<adds>{NUMBER})\)?"),
)
_BATTLE = re.compile(rf"(?:battle ?)?#? ?({NUMBER})(?: in\b.*)?", re.IGNORECASE)
_CHANGE = re.compile(rf"(?P<outright>=)? ?(?P<amount>(?P<sign>[-+])? ?{GROUPED})")
_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0")


def read_faces(text: str) -> Faces:
    """Faces of d6s: "5 6", "5,6", "5+6" or "56"."""
    typed = tidy(text).translate(_PIPS)
    runs = re.findall(r"\d+", typed)
    if not runs or not _FACES.fullmatch(typed):
        raise Invalid(f"I cannot read {quoted(text)} as dice. Give each die's face, like 6 3 2 1.")
    # Faces may be run together, but "11" alone is more likely a total than two ones.
    digits = list(runs[0]) if len(runs) == 1 and runs[0] not in ("11", "12") else runs
    limits.check(len(digits), 10 * limits.DICE, "dice")
    return check_faces(whole(face) for face in digits)


def read_rolls(text: str) -> tuple[tuple[Faces, Faces], ...]:
    """Both sides' dice for each front: "6 3 2 1 vs 6; 5 4 vs 2"."""
    typed = tidy(text)
    if _VERSUS.search(typed):
        fronts = [_VERSUS.split(front) for front in _BETWEEN_FRONTS.split(typed) if front.strip()]
    else:
        fronts = [_BETWEEN_SIDES.split(typed)]
    if any(len(sides) != 2 for sides in fronts):
        raise Invalid(f"{quoted(text)} needs both sides' dice with vs between them. Like this: 6 3 2 1 vs 6")
    return tuple((read_faces(first), read_faces(second)) for first, second in fronts)


def read_defence(text: str, known: Sequence[str] = ()) -> Adds:
    """Defence adds: "6" to share among all foes, or "Sergeant 3, Soldier 2 2". `known` names the fighters."""
    typed = re.sub(r"(?i) ?\badds$", "", tidy(text).strip(". "))
    if alone := _ALL_FOES.fullmatch(typed):
        return Adds(defence=whole(alone["adds"]))
    fighters = set(map(names.key, known))
    shares = []
    for part in split_list(typed):
        if names.key(part) in fighters:
            raise Ambiguous(f"How many adds against {part}? Put them after the name, like {part} 3.")
        share = next(filter(None, (form.fullmatch(part) for form in _SHARES)), None)
        if share is None:
            raise Invalid(f"I cannot read {quoted(part)} as defence. Like 6, or Sergeant 3, Soldier 2 2.")
        shares.append((share["name"], whole(share["adds"])))
    if not shares:
        raise Invalid("Defence needs a number. Like 6, or Sergeant 3, Soldier 2 2.")
    return Adds(against=tuple(shares))


def read_adds(attack: int | None, damage: int | None, defend: str | None, known: Sequence[str]) -> Adds:
    return replace(read_defence(defend, known) if defend else Adds(), attack=attack, damage=damage)


def read_number(text: str) -> int:
    """A battle's number, alone or as autocomplete offers it: "7 in #tavern"."""
    found = _BATTLE.fullmatch(tidy(text))
    if not found:
        raise Invalid(f"{quoted(text)} is not a battle's number. It is at the foot of the card, like battle: 7.")
    return whole(found[1])


def split_list(text: str) -> tuple[str, ...]:
    parts = tuple(name for part in _BETWEEN_NAMES.split(tidy(text)) if (name := part.strip()))
    limits.check(len(parts), limits.FIGHTERS, "names in a list")
    return parts


def read_picked(text: str, reading: Reading | None = None) -> tuple[tuple[str, int], ...]:
    """Troops and how many of each: "2 orcs, chief"."""
    reading = reading or Reading()
    picked = map(counted, split_list(text))
    return tuple((name, reading.settle(count or "1", f"number of {name}")) for count, name in picked)


def read_change(text: str) -> tuple[int, bool]:
    """A new value, "12", or a change to the old one, "+3" or "-3"; and whether it is a change."""
    found = _CHANGE.fullmatch(tidy(text, keep_bullets=True))  # "- 3" is no item of a list
    if not found:
        raise Invalid(f"I cannot read {quoted(text)} as a number. Give a value, like 12, or a change, like +3 or -3.")
    return signed(found["amount"]), bool(found["sign"]) and not found["outright"]


def read_switch(text: str) -> bool:
    word = names.key(tidy(text)).rstrip(".")
    if word not in _YES and word not in _NO:
        raise Invalid(f"{quoted(text)} should be yes or no, like yes.")
    return word in _YES


MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
SHORTEST_DEADLINE = MINUTE
LONGEST_DEADLINE = 30 * DAY

_WORDS = {"hourly": HOUR, "daily": DAY, "weekly": WEEK, "off": 0, "none": 0, "no": 0, "never": 0, "0": 0}
_UNITS = {"w": WEEK, "d": DAY, "h": HOUR, "m": MINUTE}
_HALF = r"and a half|half an?|1/2|½"
_PART = re.compile(
    rf"(?:(?P<whole>(?!1/2){NUMBER}|{IN_WORDS}|an?\b)?(?:[.,](?P<decimals>\d\d?))?)[ -]?(?P<half>{_HALF})? ?"
    r"(?P<unit>weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z])"
    r"(?P<more> and a half)?(?:[ ,+]|and\b)*"
)


def read_duration(text: str) -> int:
    """Seconds, from "36h", "1d 12h" or "1,5 days". "off" is 0."""
    typed = re.sub(r"^(?:in|every|after) ", "", " ".join(tidy(text).casefold().split()).rstrip("."))
    if typed in _WORDS:
        return _WORDS[typed]
    if re.fullmatch(r"[\d.,: ]+", typed):
        raise Ambiguous(f"{quoted(text)} of what? Add a unit, like 36h or 2 days.")
    amounts = _amounts(re.sub(r"(?<=h)\d\d$", r"\g<0>m", typed))
    if not amounts:
        raise Invalid(f"I cannot read {quoted(text)} as a length of time. Like 36h, 1d 12h, 90 minutes, or off.")
    seconds = sum(unit * amount for unit, amount in amounts.items())
    if not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise OverLimit("A deadline runs from 1 minute to 30 days. Like 36h, or off.")
    return int(seconds)


def write_duration(seconds: int) -> str:
    parts = ((seconds // DAY, "d"), (seconds % DAY // HOUR, "h"), (seconds % HOUR // MINUTE, "m"))
    return " ".join(f"{amount}{unit}" for amount, unit in parts if amount) or "off"


def _amounts(typed: str) -> dict[int, Fraction] | None:
    """How much of each unit, if that is all that the text says and no unit comes twice."""
    amounts: dict[int, Fraction] = {}
    at = 0
    while at < len(typed):
        part = _PART.match(typed, at)
        if not part or not (part["whole"] or part["decimals"] or part["half"]) or _UNITS[part["unit"][0]] in amounts:
            return None
        decimals = part["decimals"] or "0"
        halves = bool(part["half"]) + bool(part["more"])
        amount = number_of(part["whole"] or "0") + Fraction(whole(decimals), 10 ** len(decimals)) + Fraction(halves, 2)
        amounts[_UNITS[part["unit"][0]]] = amount
        at = part.end()
    return amounts


LONGEST_ADDRESS = 500  # characters. A portrait's is only ever handed to Discord, which fetches it

_HTTPS = re.compile(
    r"https://(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}(?:/[\w.~:/?#@!$&'()*+,;=%-]*)?", re.I | re.A
)


def read_portrait(typed: str) -> str:
    """Discord refuses a whole post for an address that is not well formed, so this is strict. "none" takes it off."""
    address = typed.strip().removeprefix("<").removesuffix(">")
    if address.casefold() in ("none", "no", "off", ""):
        return ""
    if len(address) > LONGEST_ADDRESS or not _HTTPS.fullmatch(address):
        raise Invalid(
            f"{quoted(typed)} is not a picture's https address of up to {LONGEST_ADDRESS} characters. "
            "Like portrait: https://example.com/brion.png, or none to take it off."
        )
    return f"https{address[len('https') :]}"
