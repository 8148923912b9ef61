"""The saving roll."""

from dataclasses import dataclass

from rules import limits
from rules.dice import Dice, Faces, check_faces, spaced
from rules.errors import Invalid


@dataclass(frozen=True, slots=True)
class Save:
    faces: Faces  # in pairs
    attribute: str
    rating: int
    bonus: int  # a character's level
    adds: int
    defence: int
    level: int
    total: int
    needed: int
    fumble: bool
    success: bool


def own_roll_earns_ap(level: int) -> bool:
    """A roll that players call for themselves earns AP only up to level 20."""
    return level <= 20


def target_number(level: int) -> int:
    return 15 + 5 * level


def roll_faces(dice: Dice) -> Faces:
    """Pairs of dice, up to the first pair that is not a double."""
    faces = dice.roll(2)
    while faces[-1] == faces[-2]:
        faces += dice.roll(2)
    return faces


def check_roll(faces: Faces) -> None:
    """Refuse real dice that are not any number of doubles and then one other pair."""
    limits.check(len(faces), limits.DICE, "dice in a roll")
    doubles = [faces[i] == faces[i + 1] for i in range(0, len(check_faces(faces)) - 1, 2)]
    if len(faces) % 2 or not doubles or doubles[-1] or not all(doubles[:-1]):
        raise Invalid(
            f"A saving roll is two dice, and two more after each double, so it cannot be {spaced(faces[:20])}. "
            "Like 5 6, or 4 4 5 6."
        )


def check_level(level: int) -> None:
    if not 0 <= level <= limits.RATING // 10:
        raise Invalid(f"A saving roll's level runs from 0 to {limits.RATING // 10}, like 2.")


def save(
    faces: Faces, attribute: str, rating: int, level: int, bonus: int = 0, adds: int = 0, defence: int = 0
) -> Save:
    """Dice + attribute against 15 + 5 × level. A first roll of 1 and 2 always fails."""
    total = sum(faces) + rating + bonus + adds - defence
    needed = target_number(level)
    fumble = faces[0] + faces[1] == 3
    success = total >= needed and not fumble
    return Save(faces, attribute, rating, bonus, adds, defence, level, total, needed, fumble, success)


def adventure_points(made: Save) -> int:
    """The sum of the dice times the roll's level. Success does not matter."""
    return sum(made.faces) * made.level
