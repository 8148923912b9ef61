"""Working out odds within a time budget, and weighing a fight at many strengths to convert or fit it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import Literal

from bot.games.answers import Forecast
from bot.games.game import GameState
from bot.games.registry import game_of
from bot.games.tnt import odds as tnt_odds
from bot.games.tnt.odds import Conversion
from bot.games.tnt.powers import with_powers
from bot.text.markup import Markup, paragraphs
from bot.text.phrases import percent
from rules.dice import RandomDice
from rules.errors import Illegal, OverLimit
from rules.estimates import CLOSE, OutOfTime, Strength

BUDGET = 4.7  # seconds of processor time
FIRST_BUDGET = 0.25  # for a first verdict
PATIENCE = 25  # seconds of processor time, for a search
Difficulty = Literal["Easy", "Even", "Deadly"]
DIFFICULTIES: dict[Difficulty, float] = {"Easy": 0.9, "Even": 0.5, "Deadly": 0.2}  # the party's chance of winning
_SEED = 0  # always the same, so that a battle starts with the MRs that its odds showed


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


@dataclass(frozen=True, slots=True)
class Fit:
    """The foes that come nearest to a difficulty."""

    difficulty: Difficulty
    strength: Strength
    foes: str  # in words
    chance: float  # that the party wins
    margin: float  # 0 where the chance is exact

    @property
    def is_close(self) -> bool:
        return abs(self.chance - DIFFICULTIES[self.difficulty]) <= CLOSE

    @property
    def title(self) -> str:
        return self.difficulty if self.is_close else f"Nearest to {self.difficulty.lower()}"


def converted(battle: GameState) -> Conversion:
    """The battle with its monsters re-rated from standard combat, for this party."""
    _check_running(battle)
    return tnt_odds.converted(battle, RandomDice(Random(_SEED)), _deadline())


def fit(battle: GameState) -> list[Fit]:
    _check_running(battle)
    game = game_of(battle)
    search = game.search(with_powers(battle), RandomDice(Random(_SEED)), _deadline())
    fits = []
    for difficulty, strength in zip(DIFFICULTIES, search.nearest(list(DIFFICULTIES.values())), strict=True):
        foes = game.foes_in_words(game.at_strength(battle, strength))
        fits.append(Fit(difficulty, strength, foes, search.at(strength).chance, search.at(strength).margin))
    return fits


def fit_lines(fits: Sequence[Fit], markup: Markup) -> list[str]:
    offers = [[f"{markup.bold(one.title)}: {markup.text(one.foes)}", f"The party wins {_chance(one)}"] for one in fits]
    missed = [f"{one.difficulty.lower()} ({DIFFICULTIES[one.difficulty]:.0%})" for one in fits if not one.is_close]
    notes = [f"No strength of these foes comes close to {' or '.join(missed)}. Other foes might."] if missed else []
    if margin := max(one.margin for one in fits):
        notes.append(f"Estimated from simulated fights, ±{ceil(margin * 100)} points.")
    return paragraphs(*offers, notes)


def _chance(fit: Fit) -> str:
    """An exact one is as the odds give it."""
    if not fit.margin:
        return percent(fit.chance)
    if fit.chance > 0.99:
        return "almost always"
    return "almost never" if fit.chance < 0.01 else f"about {fit.chance:.0%}"


def _check_running(battle: GameState) -> None:
    if battle.over:
        raise Illegal("This battle is over. Weigh another, like /battle odds fight: 12 orcs vs 3 ogres.")


def _deadline() -> OutOfTime:
    end = time.thread_time() + PATIENCE
    return lambda: time.thread_time() > end
