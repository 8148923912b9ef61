"""The short things typed into options: real dice, defence, lists of names, and durations."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules import limits, names
from rules.dice import Faces, check_faces
from rules.errors import Ambiguous, Invalid, OverLimit, quoted
from rules.notation import counts
from rules.notation.text import tidy
from rules.tnt.actions import Adds

_PIPS = str.maketrans({pips: f" {face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_UNITS = {"w(?:ee)?ks?|w": 604_800, "days?|d": 86_400, "h(?:ou)?rs?|h": 3_600, "min(?:ute)?s?|m": 60}
_TENS = "|".join(word for word, value in counts.WORDS.items() if value >= 20)
SHORTEST_DEADLINE, LONGEST_DEADLINE = 60, 30 * 86_400


def read_faces(text: str) -> Faces:
    """Faces of d6s: "5 6", "5,6", "5+6" or "56"."""
    plain = re.sub(r"\band\b", " ", tidy(text).translate(_PIPS))
    if not re.fullmatch(r"[\d\s,.;+/&()\[\]-]+", plain) or not re.search(r"\d", plain):
        raise Invalid(f"I cannot read {quoted(text)} as dice. Give each die's face, like 6 3 2 1.")
    runs = re.findall(r"\d+", plain)
    # Faces may be run together, but "11" alone is more likely a total than two ones.
    digits = list(runs[0]) if len(runs) == 1 and runs[0] not in ("11", "12") else runs
    limits.check(len(digits), 10 * limits.DICE, "dice")
    return check_faces(counts.whole(face) for face in digits)


def read_rolls(text: str) -> tuple[tuple[Faces, Faces], ...]:
    """Both sides' dice for each front: "6 3 2 1 vs 6; 5 4 vs 2"."""
    plain = tidy(text)
    versus = re.compile(r"vs\.?|versus|against|v\.?", re.IGNORECASE)
    fronts = (
        re.split(r"[;|\n]", plain) if versus.search(plain) else [re.sub(r"[/|;\n]|(?<=\]),? ?(?=\[)", " vs ", plain)]
    )
    sides = [versus.split(front) for front in fronts if front.strip()]
    if not sides or any(len(pair) != 2 for pair in sides):
        raise Invalid(f"{quoted(text)} needs both sides' dice with vs between them. Like this: 6 3 2 1 vs 6")
    return tuple((read_faces(first), read_faces(second)) for first, second in sides)


def read_defence(text: str, known: Sequence[str] = ()) -> Adds:
    """Defence adds: "6" to share among all foes, or "Sergeant 3, Soldier 2 2". `known` names the fighters."""
    plain = tidy(text).rstrip(".").removesuffix(" adds")
    if re.fullmatch(r"\+?\d+", plain) or names.key(plain) == "none":
        return Adds(defence=counts.whole(plain))
    shares = []
    for part in split_list(plain):
        if names.key(part) in map(names.key, known):
            raise Ambiguous(f"How many adds against {part}? Put them after the name, like {part} 3.")
        if after := re.fullmatch(r"(\d+) (?:vs\.?|v|against|on|to) (.+)", part, re.IGNORECASE):
            shares.append((after[2], counts.whole(after[1])))
        elif before := re.fullmatch(r"(.+?)(?: ?[:=] ?| \(?)\+?(\d+)\)?", part):
            shares.append((before[1], counts.whole(before[2])))
        else:
            raise Invalid(f"I cannot read {quoted(part)} as defence. Like 6, or Sergeant 3, Soldier 2 2.")
    if not shares:
        raise Invalid("Defence needs a number. Like 6, or Sergeant 3, Soldier 2 2.")
    return Adds(against=tuple(shares))


def read_adds(attack: int | None, damage: int | None, defend: str | None, known: Sequence[str]) -> Adds:
    return replace(read_defence(defend, known) if defend else Adds(), attack=attack, damage=damage)


def read_number(text: str) -> int:
    """A battle's number, alone or as autocomplete offers it: "7 in #tavern"."""
    found = re.match(r"(?:battle )?#?(\d+)(?: in |$)", tidy(text), re.IGNORECASE)
    if not found:
        raise Invalid(f"{quoted(text)} is not a battle's number. It is at the foot of the card, like battle: 7.")
    return counts.whole(found[1])


def split_list(text: str) -> tuple[str, ...]:
    parts = tuple(part.strip() for part in re.split(r"[,;\n]| and | & | \+ ", tidy(text)) if part.strip())
    limits.check(len(parts), limits.FIGHTERS, "names in a list")
    return parts


def read_picked(text: str) -> tuple[tuple[str, int], ...]:
    """Troops and how many of each: "2 orcs, chief"."""
    return tuple((name, 1 if count is None else count) for count, name in map(counts.counted, split_list(text)))


def read_change(text: str) -> tuple[int, bool]:
    """A new value, "12", or a change to the old one, "+3" or "-3"; and whether it is a change."""
    found = re.fullmatch(rf"(=?) ?([+-]?) ?({counts.DIGITS})", tidy(re.sub(r"(?<=[-+–—−])\s+", "", text)))
    if not found:
        raise Invalid(f"I cannot read {quoted(text)} as a number. Give a value, like 12, or a change, like +3 or -3.")
    amount = counts.whole(found[3])
    return -amount if found[2] == "-" else amount, bool(found[2]) and not found[1]


def read_switch(text: str) -> bool:
    word = names.key(tidy(text)).rstrip(".")
    if word not in ("true", "yes", "y", "on", "1", "false", "no", "n", "off", "0"):
        raise Invalid(f"{quoted(text)} should be yes or no, like yes.")
    return word in ("true", "yes", "y", "on", "1")


def read_duration(text: str) -> int:
    """Seconds, from "36h", "1d 12h" or "1,5 days". "off" is 0."""
    plain = re.sub(r"^(?:in|every|after) ", "", tidy(text).casefold().rstrip("."))
    plain = {"hourly": "1h", "daily": "1d", "weekly": "1w"}.get(plain, re.sub(r"(?<=\dh)(\d\d)$", r"\1m", plain))
    if plain in ("off", "none", "no", "never", "0"):
        return 0
    if re.fullmatch(r"[\d.,:]+", plain):
        raise Ambiguous(f"{quoted(text)} of what? Add a unit, like 36h or 2 days.")
    plain = re.sub(r"(?: ?½| 1/2| and a half)(?= ?[a-z])", ".5", re.sub(r"^(?:half an?|1/2) ", "0.5 ", plain))
    plain = re.sub(
        rf"\b(?:({_TENS})[ -](?=\w+ ))?({'|'.join(counts.WORDS)}|an?(?! half))\b",
        lambda found: str(counts.WORDS.get(found[1], 0) + counts.WORDS.get(found[2], 1)),
        plain,
    )
    seconds = Fraction(0)
    for unit, length in _UNITS.items():
        part = re.compile(
            rf"(?<![\d.])(\d{{1,3}},\d{{3}}|\d{{0,9}}[.,]\d{{1,2}}|\d{{1,9}})[ -]?(?:{unit})(?![a-z])( and a half)?"
        )
        if found := part.search(re.sub(r"(?<=[a-z]),", " ", plain)):
            number = re.sub(r",(?=\d{3})", "", found[1]).replace(",", ".")
            seconds += (Fraction(number) + Fraction(bool(found[2]), 2)) * length
            plain = plain[: found.start()] + " " + plain[found.end() :]
    if re.sub(r"\band\b|[ ,+]", "", plain) or not text.strip():
        raise Invalid(f"I cannot read {quoted(text)} as a length of time. Like 36h, 1d 12h, 90 minutes, or off.")
    if not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise OverLimit("A deadline runs from 1 minute to 30 days. Like 36h, or off.")
    return int(seconds)


def write_duration(seconds: int) -> str:
    parts = ((seconds // 86_400, "d"), (seconds % 86_400 // 3_600, "h"), (seconds % 3_600 // 60, "m"))
    return " ".join(f"{amount}{unit}" for amount, unit in parts if amount) or "off"
