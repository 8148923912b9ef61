"""Rolling up a new T&T character."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil

from rules import names
from rules.characters import Character
from rules.dice import Dice, Faces
from rules.dice.rolls import roll
from rules.notation.dice import read_expression
from rules.notation.sheets import read_character

ORDER = ("ST", "DEX", "LK", "SPD", "CON", "INT", "WIZ", "CHR")
KINDREDS = {
    "human": {},
    "dwarf": {"ST": "2", "CON": "2", "LK": "2/3"},
    "elf": {"CON": "2/3", "INT": "3/2", "LK": "3/2", "CHR": "2", "WIZ": "2"},
    "hobb": {"ST": "1/2", "CON": "2", "DEX": "3/2", "LK": "3/2"},
    "leprechaun": {"ST": "1/2", "DEX": "3/2", "INT": "3/2", "LK": "3/2"},
    "fairy": {"ST": "1/4", "CON": "1/4", "DEX": "2", "LK": "2", "CHR": "2", "WIZ": "2"},
}
# What each type starts with, free of charge.
GEAR = {
    "warrior": "broadsword, leather, buckler",
    "wizard": "dagger, spells: Take That You Fiend, Call Flame, Hold That Pose, Oh Go Away, Vorpal Blade",
    "rogue": "short sword, light bow, leather, spells: Take That You Fiend",
}
SAMPLE = read_character("Delver, ST 10 DEX 10 LK 10 SPD 10 CON 10")  # to ask a system whether it takes such a one

_ATTRIBUTE = read_expression("3d6 taro")


@dataclass(frozen=True, slots=True)
class Throw:
    label: str
    faces: Faces
    times: Fraction

    @property
    def value(self) -> int:
        return ceil(sum(self.faces) * self.times)


@dataclass(frozen=True, slots=True)
class RolledUp:
    character: Character
    calling: str
    kindred: str
    throws: tuple[Throw, ...]
    attempt: int = 1  # counting those that its player set aside

    @property
    def adds(self) -> int:
        return self.character.sheet.adds if self.character.sheet else 0


def roll_up(name: str, calling: str | None, kindred: str, dice: Dice) -> RolledUp:
    """3d6 for each attribute, triples adding and rolling over, times the kindred's share, rounded up. 3d6 × 10 gold.

    With no calling it is the one that suits the dice.
    """
    kindred = list(KINDREDS)[names.find(kindred, list(KINDREDS), "kindred")]
    shares = KINDREDS[kindred]
    throws = [Throw(label, roll(_ATTRIBUTE, dice).faces, Fraction(shares.get(label, 1))) for label in ORDER]
    throws.append(Throw("gold", dice.roll(3), Fraction(10)))
    calling = list(GEAR)[names.find(calling or suited(throws), list(GEAR), "type")]
    stats = ", ".join(f"{throw.label} {throw.value}" for throw in throws)
    character = read_character(f"level 1 {calling}, {kindred}, {stats}, {GEAR[calling]}", name)
    return RolledUp(character, calling, kindred, tuple(throws))


def suited(throws: Sequence[Throw]) -> str:
    """A warrior lives by its adds, and a wizard by INT and WIZ, with the DEX to cast. A rogue has a little of each."""
    values = {throw.label: throw.value for throw in throws}
    fighting = [values[label] for label in ("ST", "DEX", "LK", "SPD")]
    magic = (values["INT"] + values["WIZ"]) / 2
    can_cast = min(values["INT"], values["WIZ"]) >= 10 and values["DEX"] >= 8
    if can_cast and magic > sum(fighting) / 4 + 1:
        return "wizard"
    has_adds = sum(max(0, value - 12) - max(0, 9 - value) for value in fighting) >= 0
    return "warrior" if has_adds else "wizard" if can_cast else "rogue"


def free_name(wanted: str, taken: Sequence[str]) -> str:
    """The name that is wanted, with a number after it if it is taken."""
    wanted = names.one_line(wanted) or "Delver"
    keys = {names.key(name) for name in taken}
    candidates = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in candidates if names.key(name) not in keys)
