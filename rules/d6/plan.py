"""Planning the dice: what each die stands for, and who sits the round out."""

from collections.abc import Iterator
from dataclasses import replace

from rules import limits
from rules.d6.model import Battle, Pair, Plan, Side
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
