"""The exact chance of one saving roll, and the exact mean of one blow."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb

from rules.dice import FACES
from rules.tnt.field import Field, rating
from rules.tnt.fighters import level_bonus
from rules.tnt.saves import target_number

SURE = 4  # the least that a roll which is not a fumble can show
HOPELESS = 300  # past this, the chance is under 1e-30
_MOST_EXACT = 40


@lru_cache(maxsize=1024)
def chance_to_roll(needed: int) -> float:
    """The chance that a saving roll's dice reach `needed`, with doubles adding and 1 and 2 failing."""
    if needed > HOPELESS:
        return 0.0
    return sum(_pair_reaches(a, b, max(0, needed)) for a in FACES for b in FACES if a + b != 3) / 36


def save_chance(field: Field, who: int, attribute: str, level: int) -> float:
    _, value = rating(field, who, attribute)
    return chance_to_roll(target_number(level) - value - level_bonus(field.fighters[who]))


def mean_taken(dice: int, bonus: int, armor: int, *, spite: bool) -> float:
    """The mean of `damage.taken` for a hit, where `bonus` is the weapon's plus and the damage adds.

    With spite, a hit takes its sixes, and beyond them whatever gets through when each six counts as a five.
    """
    faces = (1, 2, 3, 4, 5, 5) if spite else FACES
    shift = bonus - armor
    sixes = dice / 6 if spite else 0.0
    if 6 * dice + shift <= 0:
        return sixes
    if dice + shift >= 0:
        return sixes + dice * sum(faces) / 6 + shift
    return sixes + sum(max(0, total + shift) * chance for total, chance in enumerate(_totals(dice, faces)))


def mean_taken_by_sixes(dice: int, times: int, bonus: int, armor: int, spite: Sequence[int]) -> float:
    """As `mean_taken`, where the dice count several times, or `spite[n]` for n sixes is out of the ordinary.

    Past 40 dice the spread is small beside the mean, and only the mean of each number of sixes is used.
    """
    mean = 0.0
    for sixes in range(dice + 1):
        chance = comb(dice, sixes) * 5 ** (dice - sixes) / 6**dice
        others = enumerate(_totals(dice - sixes, FACES[:5])) if dice <= _MOST_EXACT else [(3 * (dice - sixes), 1.0)]
        mean += chance * sum(
            share * max((total + 6 * sixes) * times + bonus - armor, spite[sixes]) for total, share in others
        )
    return mean


def _pair_reaches(a: int, b: int, needed: int) -> float:
    if a == b:
        return _reroll_reaches(needed - a - b)
    return 1.0 if a + b >= needed else 0.0


@cache
def _reroll_reaches(needed: int) -> float:
    if needed <= 3:
        return 1.0
    # The larger doubles come first, so that the cache fills without deep recursion.
    doubles = sum(_reroll_reaches(needed - 2 * face) for face in reversed(FACES))
    return (doubles + sum(1 for a in FACES for b in FACES if a != b and a + b >= needed)) / 36


@lru_cache(maxsize=64)
def _totals(dice: int, faces: tuple[int, ...]) -> list[float]:
    """The chance of each total, from 0 up."""
    chances = [1.0]
    for _ in range(dice):
        shifted = ([0.0] * face + chances + [0.0] * (6 - face) for face in faces)
        chances = [sum(column) / len(faces) for column in zip(*shifted, strict=True)]
    return chances
