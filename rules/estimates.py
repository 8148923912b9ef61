"""How far an estimate from simulated fights can be trusted, and finding the foes that leave a given chance."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from typing import Generic, NamedTuple, TypeVar

from rules.errors import OverLimit

# The rules have no clock, so whoever asks for odds says when time is up.
OutOfTime = Callable[[], bool]
OUTCOME_MARGIN = 0.02  # to which odds give the chances of a win and of a draw
FALL_MARGIN = 0.05  # and each character's chance of falling
CLOSE = 0.1  # to the chance that was aimed at
_Z = 1.96
_BATCH = 8  # fights between looks at the margin
_GROWTH = 1.5
_NEIGHBOURS = 6  # the sizes that are looked at, to each side of where an aim is crossed
_MOST_NUDGE = 9

Battle = TypeVar("Battle", bound=Hashable)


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


class Strength(NamedTuple):
    """Of the foes. A size is a whole number that makes them stronger on the whole, such as an MR or a count."""

    size: int
    nudge: int = 0  # a change that is finer than the next size, where the game has one


@dataclass(slots=True)
class Estimate:
    """A party's chance of winning one fight: as the rules worked it out, or from the fights so far."""

    trial: Callable[[], bool]  # fights once, and says whether the party won
    exact: float | None = None
    fights: int = 0
    wins: int = 0

    @property
    def chance(self) -> float:
        return self.wins / self.fights if self.exact is None else self.exact

    @property
    def margin(self) -> float:
        return margin(self.wins, self.fights) if self.exact is None else 0.0

    def is_clear_of(self, chance: float) -> bool:
        return self.exact is not None or (self.fights > 0 and abs(self.chance - chance) > self.margin)

    def fight(self, in_all: int, out_of_time: OutOfTime) -> None:
        while self.exact is None and self.fights < in_all and not out_of_time():
            self.wins += self.trial()
            self.fights += 1


class Search(Generic[Battle]):
    """One party's chance against its foes at many strengths. The same dice and time enough give the same answers."""

    def __init__(
        self,
        battle_at: Callable[[Strength], Battle],
        estimate: Callable[[Battle], Estimate],
        *,
        size: int,
        largest: int,
        fights: int,
        out_of_time: OutOfTime,
    ) -> None:
        """`size` is the foes' present one. `fights` is the most that are fought to compare a strength with another."""
        self._battle_at = cache(battle_at)
        self._estimate = cache(estimate)
        self._size = size
        self._largest = largest
        self._fights = fights
        self._out_of_time = out_of_time

    def at(self, strength: Strength) -> Estimate:
        return self._estimate(self._battle_at(strength))

    def crossing(self, chance: float) -> float | None:
        """The size, between whole numbers, at which the party has that chance. None if no size is like that."""
        easier = self._last_easier(chance)
        if easier in (0, self._largest):
            return None
        above, below = (self.at(Strength(size)).chance for size in (easier, easier + 1))
        return easier + (above - chance) / (above - below)

    def is_hopeless(self, chance: float) -> bool:
        """Whether not even the weakest foes leave the party a better chance."""
        return not self._is_better(1, chance)

    def nearest(self, aims: Sequence[float]) -> list[Strength]:
        """The strength nearest to each chance. Once the crossings are found, lack of time only blurs the answer."""
        crossings = [self._last_easier(aim) for aim in aims]
        found = [self._nearest_around(easier, aim) for easier, aim in zip(crossings, aims, strict=True)]
        for strength in found:  # it may have come nearest by luck
            self.at(strength).fight(3 * self._fights, self._out_of_time)
        return found

    def _nearest_around(self, easier: int, aim: float) -> Strength:
        """More foes are not always harder, so the sizes to both sides of the crossing are looked at too.

        A nudge changes the foes' proportions, so it is tried only where no size comes close.
        """
        step = max(1, easier // 25)
        below = range(easier, 0, -step)[:_NEIGHBOURS]
        above = range(easier + 1, self._largest + 1, step)[:_NEIGHBOURS]
        best = self._race([Strength(size) for size in (*below, *above)], aim)
        if abs(self.at(best).chance - aim) <= CLOSE:
            return best
        nudges = range(1, _MOST_NUDGE + 1)
        harder = [Strength(size, nudge) for size in below[:1] for nudge in nudges]
        softer = [Strength(size, -nudge) for size in above[:1] for nudge in nudges]
        return self._race([best, *harder, *softer], aim)

    def _race(self, strengths: list[Strength], aim: float) -> Strength:
        """The nearer half go on to twice as many fights, until one is left."""
        distinct = {self._battle_at(strength): strength for strength in reversed(strengths)}
        left = sorted(distinct.values(), key=strengths.index)
        fights = max(_BATCH, self._fights // 8)
        while len(left) > 1:
            for strength in left:
                self.at(strength).fight(min(fights, self._fights), self._out_of_time)
            tried = [strength for strength in left if self.at(strength).fights or self.at(strength).exact is not None]
            left = sorted(tried, key=lambda strength: abs(self.at(strength).chance - aim))[: (len(left) + 1) // 2]
            fights *= 2
        return left[0]

    def _last_easier(self, chance: float) -> int:
        """A size that leaves a better chance, where the next does not. 0 if the smallest does not."""
        easier = 0
        harder = self._largest + 1
        size = min(self._size, self._largest)
        while harder - easier > 1:
            if self._is_better(size, chance):
                easier = size
            else:
                harder = size
            grown = min(self._largest, int(easier * _GROWTH) + 1)
            size = grown if harder > self._largest else (easier + harder) // 2
        return easier

    def _is_better(self, size: int, chance: float) -> bool:
        """Fighting stops once the answer is clear."""
        estimate = self.at(Strength(size))
        while estimate.fights < self._fights and not estimate.is_clear_of(chance):
            estimate.fight(estimate.fights + _BATCH, self._out_of_time)
            if self._out_of_time():
                raise OverLimit("That fight is too large to weigh at many strengths. Try it with fewer foes.")
        return estimate.chance > chance
