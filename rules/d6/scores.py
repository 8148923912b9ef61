"""Comparing the dice, highest with highest, and the exact chance of every score."""

from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from math import comb

from rules.d6.model import Pair
from rules.dice import Faces


@dataclass(frozen=True, slots=True)
class Duel:
    """One die against one die. An unopposed die faces None."""

    faces: Pair[int | None]
    winner: int | None


@dataclass(frozen=True, slots=True)
class Score:
    """All that matters about a roll: each side's outright wins, and the ties."""

    wins: Pair[int]
    ties: int


def tie_winner(defending: Pair[bool]) -> int | None:
    """The side that is defending, if just one is."""
    if defending[0] == defending[1]:
        return None
    return 0 if defending[0] else 1


def duels(rolls: Pair[Faces], defending: Pair[bool] = (False, False)) -> tuple[Duel, ...]:
    """The higher die wins, and so does each unopposed die."""
    on_tie = tie_winner(defending)
    paired = zip_longest(sorted(rolls[0], reverse=True), sorted(rolls[1], reverse=True))
    return tuple(Duel((a, b), on_tie if a == b else _higher(a, b)) for a, b in paired)


def score(rolls: Pair[Faces]) -> Score:
    winners = [duel.winner for duel in duels(rolls)]
    return Score((winners.count(0), winners.count(1)), winners.count(None))


def _higher(first: int | None, second: int | None) -> int:
    return 0 if (first or 0) > (second or 0) else 1


@cache
def score_chances(first: int, second: int) -> tuple[tuple[Score, float], ...]:
    """Each score that `first` dice against `second` can make, with its chance.

    Deals the faces out from 6 down. A die loses when the place opposite was filled by a higher face. For
    each (dice placed, dice placed), the counts of rolls by (wins, wins) are packed into one integer, so a
    win is a shift.
    """
    if first < second:
        return tuple((Score((s.wins[1], s.wins[0]), s.ties), p) for s, p in score_chances(second, first))
    rolls = 6 ** (first + second)
    width = rolls.bit_length()
    row = width * (second + 1)
    ways = {(0, 0): 1}
    for face in range(6, 0, -1):
        placed: dict[tuple[int, int], int] = {}
        for (i, j), packed in ways.items():
            for a in range(first - i + 1) if face > 1 else (first - i,):
                after_a = (packed * comb(first - i, a)) << width * max(0, min(i + a, j) - i)
                for b in range(second - j + 1) if face > 1 else (second - j,):
                    after_b = (after_a * comb(second - j, b)) << row * max(0, min(j + b, i) - j)
                    placed[i + a, j + b] = placed.get((i + a, j + b), 0) + after_b
        ways = placed
    packed = ways[first, second]
    mask = (1 << width) - 1
    return tuple(
        (Score((won + first - second, lost), second - won - lost), count / rolls)
        for won in range(second + 1)
        for lost in range(second + 1 - won)
        if (count := packed >> (row * won + width * lost) & mask)
    )
