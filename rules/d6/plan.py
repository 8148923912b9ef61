"""A round's dice: what each stands for, who sits out, how they compare, and the exact chance of every score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest
from math import comb

from rules import limits
from rules.d6.model import Battle, Pair, Plan, Side
from rules.dice import Faces
from rules.errors import OverLimit

AIM = (5, 4, 3)
MOST_OUT = 2

# For 0, 1 and 2 troops sitting out, as far as that is allowed: the side's remaining total.
Remainders = tuple[int, ...]


def divide(amount: int, by: int) -> int:
    """`amount` ÷ `by`, rounded half to even."""
    whole, rest = divmod(amount, by)
    rounds_up = 2 * rest > by or (2 * rest == by and whole % 2 == 1)
    return whole + 1 if rounds_up else whole


def remainders(side: Side) -> Remainders:
    """A side's weakest may sit out, while they hold at most a fifth of its total."""
    halves = side.halves
    levels = side.levels
    total = side.total
    weakest = sorted(troop.halves for troop in side.troops for _ in range(min(troop.count, MOST_OUT)))
    totals = [total]
    out = 0
    for each in weakest[:MOST_OUT]:
        out += each
        if 5 * out > 2 * total:
            break
        totals.append((halves - out + 1) // 2 + levels)
    return tuple(totals)


def plan_dice(first: Remainders, second: Remainders, divisor: int | None = None) -> Plan:
    """The GM's divisor; else 1 for totals up to 5; else an exact plan; else a rounded one."""
    totals = first[0], second[0]
    if divisor is not None:
        plan = _rounded(totals, divisor)
        if max(plan.dice) > limits.DICE:
            raise OverLimit(
                f"A divisor of {divisor} means more than {limits.DICE:,} dice, the limit for one roll. "
                f"Try {divide(max(totals), AIM[0])}."
            )
        return plan
    if max(totals) <= AIM[0]:
        return Plan(1, totals)
    for out in range(MOST_OUT + 1):
        if exact := list(_exact(first, second, out)):
            return min(exact, key=lambda p: (_skew(p, totals), -sum(p.dice), -p.sitting_out[0]))
    rounded = (_rounded(totals, divide(max(totals), dice)) for dice in AIM)
    return min(
        (plan for plan in rounded if max(plan.dice) in AIM),
        key=lambda p: (_skew(p, totals), -sum(p.dice), p.divisor),
    )


def plan_for(sides: Pair[Side], divisor: int | None = None) -> Plan:
    """The plan for two sides as they stand."""
    return plan_dice(remainders(sides[0]), remainders(sides[1]), divisor)


def at_slow_pace(battle: Battle) -> Battle:
    """The multiplier is a third of the next round's divisor, rounded, and at least 1. Of several fronts, the largest.

    A side that waits for players is taken to be as strong as its enemy.
    """
    fronts = ([side for side in front.sides if side.total] for front in battle.fronts if not front.decided)
    divisor = max((plan_for((sides[0], sides[-1]), battle.divisor).divisor for sides in fronts if sides), default=1)
    return replace(battle, multiplier=max(1, divide(divisor, 3)))


def bench(side: Side, count: int) -> Side:
    """The side with its `count` weakest sitting out."""
    if not count:
        return side
    troops = list(side.troops)
    for index in sorted(range(len(troops)), key=lambda i: troops[i].halves):
        if out := min(count, troops[index].count):
            troops[index] = replace(troops[index], out=out)
            count -= out
    return replace(side, troops=tuple(troops))


def _exact(first: Remainders, second: Remainders, out: int) -> Iterator[Plan]:
    for ours in range(max(0, out - len(second) + 1), min(out + 1, len(first))):
        left, right = first[ours], second[out - ours]
        for dice in AIM:
            divisor, rest = divmod(max(left, right), dice)
            if not rest and not min(left, right) % divisor:
                yield Plan(divisor, (left // divisor, right // divisor), (ours, out - ours))


def _rounded(totals: Pair[int], divisor: int) -> Plan:
    return Plan(divisor, (max(1, divide(totals[0], divisor)), max(1, divide(totals[1], divisor))))


def _skew(plan: Plan, totals: Pair[int]) -> float:
    # One correctly rounded division of whole numbers, so equal ratios compare equal.
    ours, theirs = plan.dice[0] * totals[1], plan.dice[1] * totals[0]
    return max(ours, theirs) / min(ours, theirs)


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
