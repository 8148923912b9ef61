"""How far an estimate from simulated fights can be trusted."""

from collections.abc import Callable, Iterable
from math import sqrt

from rules.errors import OverLimit

# The rules have no clock, so whoever asks for odds says when time is up.
OutOfTime = Callable[[], bool]
OUTCOME_MARGIN = 0.02  # to which odds give the chances of a win and of a draw
FALL_MARGIN = 0.05  # and each character's chance of falling
_Z = 1.96


def margin(successes: int, trials: int) -> float:
    """How far the 95% Wilson interval reaches from the observed share, on its longer side."""
    share = successes / trials
    spread = _Z * _Z / trials
    centre = (share + spread / 2) / (1 + spread)
    half = _Z * sqrt(share * (1 - share) / trials + spread / trials / 4) / (1 + spread)
    return half + abs(centre - share)


def widest_margin(counts: Iterable[int], trials: int) -> float:
    return max((margin(count, trials) for count in counts), default=0.0)


def is_sharp(outcome_margin: float, fall_margin: float) -> bool:
    return outcome_margin <= OUTCOME_MARGIN and fall_margin <= FALL_MARGIN


def check_fought(fights: int) -> None:
    """Refuse to estimate from no fights at all."""
    if not fights:
        raise OverLimit("That fight is too long to estimate: not one run of it ended in time. Try a faster pace.")
