"""The chain of N × 1 HD against M × 2 HD at home, multiplier 1, solved by icepool in exact fractions.

Only the dice plan comes from Fracas. The comparing of dice and the casualties are written again here.
"""

from functools import cache

import icepool

from rules.d6.plan import plan_dice


@cache
def _wins(attack: int, defend: int) -> icepool.Die:
    """The attacker's wins. Every other die is the defender's, since ties go to the side at home."""

    def compare(ours: tuple[int, ...], theirs: tuple[int, ...]) -> int:
        return sum(a > b for a, b in zip(ours[::-1], theirs[::-1], strict=False)) + max(0, attack - defend)

    return icepool.map(compare, icepool.d6.pool(attack), icepool.d6.pool(defend))


def _totals(sizes: list[int], total: int) -> tuple[int, ...]:
    """What is left with none, one and two of the weakest out, while they hold at most a fifth."""
    return tuple(total - sum(sizes[:out]) for out in range(min(2, len(sizes)) + 1) if 5 * sum(sizes[:out]) <= total)


def _round(ones: int, twos: int, wounded: int) -> icepool.Die | tuple[int, int, int]:
    """`wounded` counts the defenders who are down to 1 HD."""
    totals = ones, 2 * twos + wounded
    if not all(totals):
        return ones, twos, wounded
    plan = plan_dice(_totals([1] * ones, totals[0]), _totals([1] * wounded + [2] * twos, totals[1]))
    wounded_out = min(wounded, plan.sitting_out[1])
    weak, strong = wounded - wounded_out, twos - (plan.sitting_out[1] - wounded_out)

    def after(wins: int) -> tuple[int, int, int]:
        ours, loss = min(max(plan.dice) - wins, totals[1], ones - plan.sitting_out[0]), min(wins, totals[0])
        exact = [(w, s) for w in range(weak + 1) for s in range(min(strong, 3) + 1) if w + 2 * s == loss]
        weak_fall, strong_fall = max(exact) if exact else (min(weak, loss), min(strong, max(0, loss - weak) // 2))
        wound = int(weak_fall + 2 * strong_fall < loss and strong_fall < strong)
        return ones - ours, twos - strong_fall - wound, wounded - weak_fall + wound

    return _wins(*plan.dice).map(after)


def icepool_odds(ones: int, twos: int) -> tuple[float, float, float]:
    """Each side's chance to win, and the first side's expected survivors."""
    ends = icepool.Die([(ones, twos, 0)]).map(_round, repeat="inf")
    first = ends.map(lambda a, b, c: a > 0 and b + c == 0).probability(True)
    second = ends.map(lambda a, b, c: a == 0 and b + c > 0).probability(True)
    return float(first), float(second), float(ends.marginals[0].mean())
