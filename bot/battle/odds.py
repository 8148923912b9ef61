"""Working out odds within a time budget, and weighing a fight at many strengths to convert or fit it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from random import Random

from bot.games.answers import Forecast
from bot.games.game import GameState, Tagged
from bot.games.registry import game_of
from bot.games.tnt import odds as tnt_odds
from bot.games.tnt.odds import Conversion
from bot.games.tnt.powers import with_powers
from bot.text.markup import Markup
from rules.dice import RandomDice
from rules.errors import Illegal, OverLimit
from rules.estimates import OutOfTime
from rules.searching import Search

BUDGET = 4.7  # seconds of processor time
FIRST_BUDGET = 0.25  # for a first verdict


def forecast(battle: GameState, markup: Markup, budget: float = BUDGET, seed: int | None = None) -> Forecast:
    if battle.over:
        raise Illegal("This battle is over, so there are no odds. /battle log has the record.")
    start = time.thread_time()

    def past(share: float) -> bool:
        return time.thread_time() - start > budget * share

    return game_of(battle).forecast(with_powers(battle), Random(seed), past, markup)


def forecasts(battles: Sequence[GameState], markup: Markup) -> list[Forecast]:
    return [forecast(battle, markup) for battle in battles]


def first_forecasts(battles: Sequence[GameState], markup: Markup) -> list[Forecast]:
    """Rough odds, at once. There are none if a fight is too long to be fought even once in that time."""
    try:
        return [forecast(battle, markup, FIRST_BUDGET / len(battles)) for battle in battles]
    except OverLimit:
        return []


PATIENCE = 25  # seconds of processor time, after which a search is refused
DIFFICULTIES = {"Easy": 0.9, "Even": 0.5, "Deadly": 0.2}  # the party's chance of winning
_NEAR_ENOUGH = 0.1  # to a difficulty's chance
_MOST_NUDGE = 9
_SEED = 0  # always the same, so that a battle starts with the MRs that its odds showed


@dataclass(frozen=True, slots=True)
class Fit:
    difficulty: str
    size: int  # for `resized`, as is the nudge
    nudge: int
    foes: str  # in words
    chance: float  # that the party wins


def converted(battle: GameState) -> Conversion:
    """The battle with its monsters re-rated from standard combat, for this party."""
    _check_running(battle)
    return tnt_odds.converted(battle, RandomDice(Random(_SEED)), _deadline())


def fit(battle: GameState) -> list[Fit]:
    """The foes that make the fight easy, even and deadly. One is left out if no strength comes near it."""
    _check_running(battle)
    fitting = _Fitting(with_powers(battle))
    fits = []
    for difficulty, wanted in DIFFICULTIES.items():
        size, nudge = fitting.nearest(wanted)
        chance = fitting.chance(size, nudge)
        if difficulty == min(DIFFICULTIES, key=lambda other: abs(DIFFICULTIES[other] - chance)):
            foes = game_of(battle).size_words(resized(battle, size, nudge))
            fits.append(Fit(difficulty=difficulty, size=size, nudge=nudge, foes=foes, chance=chance))
    if not fits:
        raise Illegal("No strength of these foes makes a fight of it. Try other foes, like 6 orcs, or ogre MR 50.")
    return fits


class _Fitting:
    """The party's chance against its foes at each size, and with them nudged from a size."""

    def __init__(self, battle: GameState) -> None:
        self._battle = battle
        self._game = game_of(battle)
        self._dice = RandomDice(Random(_SEED))
        self._out_of_time = _deadline()
        self._search = self._game.search(battle, self._dice, self._out_of_time)
        self._nudged: dict[tuple[int, int], Search] = {}

    def nearest(self, wanted: float) -> tuple[int, int]:
        """The size and the nudge that come nearest to a chance."""
        crossing = self._search.crossing(wanted, self._game.size(self._battle))
        if crossing is None:
            return 1, 0

        def distance(tried: tuple[int, int]) -> float:
            return abs(self.chance(*tried) - wanted)

        easier, harder = floor(crossing), ceil(crossing)
        best = min((easier, 0), (harder, 0), key=distance)
        for size, step in ((easier, 1), (harder, -1)):
            if distance(best) > _NEAR_ENOUGH:  # the chance leaps between the two sizes
                best = min([best, *self._nudges(size, step, wanted)[-2:]], key=distance)
        return best

    def chance(self, size: int, nudge: int, *, versus: float | None = None) -> float:
        if not nudge:
            return self._search.chance(size, versus=versus)
        nudged = resized(self._battle, size, nudge)
        if (size, nudge) not in self._nudged:
            self._nudged[size, nudge] = self._game.search(nudged, self._dice, self._out_of_time)
        return self._nudged[size, nudge].chance(self._game.size(nudged), versus=versus)

    def _nudges(self, size: int, step: int, wanted: float) -> list[tuple[int, int]]:
        """Ever larger ones, up to the first that passes the chance, or the last that changes anything."""
        tried = []
        for nudge in range(step, step * (_MOST_NUDGE + 1), step):
            if resized(self._battle, size, nudge) == resized(self._battle, size, nudge - step):
                break
            tried.append((size, nudge))
            if (self.chance(size, nudge, versus=wanted) - wanted) * step <= 0:
                break
        return tried


def resized(battle: GameState, size: int, nudge: int = 0) -> GameState:
    game = game_of(battle)
    return game.nudged(game.scaled(battle, size / game.size(battle)), nudge)


def edits_to_size(battle: GameState, size: int, nudge: int = 0) -> Sequence[Tagged]:
    """The corrections that turn a running battle into the `resized` one."""
    return game_of(battle).edits_to(battle, resized(battle, size, nudge))


def _check_running(battle: GameState) -> None:
    if battle.over:
        raise Illegal("This battle is over. Weigh another, like /battle odds fight: 12 orcs vs 3 ogres.")


def _deadline() -> OutOfTime:
    end = time.thread_time() + PATIENCE
    return lambda: time.thread_time() > end
