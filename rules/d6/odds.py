"""The odds of a d6 battle: exact up to a size, and by simulation past it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from rules.d6.actions import FightToEnd
from rules.d6.engine import STALEMATE, apply
from rules.d6.lookup import front_name
from rules.d6.markov import Chain, Position, Transitions
from rules.d6.model import Battle, Front, Pair
from rules.d6.plan import plan_for
from rules.d6.setup import check_both_sides_came
from rules.dice import RandomDice
from rules.estimates import OutOfTime, check_fought, is_sharp, widest_margin

MOST_POSITIONS = 50_000  # on one front
MOST_DICE = 12  # a side, which only the GM's divisor can pass


class Ending(NamedTuple):
    victor: int | None
    stalemate: bool
    left: Pair[int]  # troops and heroes
    fallen: tuple[str, ...]  # heroes


@dataclass(frozen=True, slots=True)
class FrontOdds:
    name: str
    sides: Pair[str]
    win: Pair[float]
    stalemate: float
    rounds: float
    survivors: Pair[dict[int, float]]  # the chance of each number of troops and heroes being left
    fights: int = 0  # simulated; 0 where the odds are exact
    margin: float = 0.0  # the widest, among the chances of a win and of a draw
    fall_margin: float = 0.0
    falls: dict[str, float] = field(default_factory=dict)  # the chance for each hero who stands now
    decided: bool = False


@dataclass(frozen=True, slots=True)
class Odds:
    sides: Pair[str]
    win: Pair[float]
    draw: float  # stalemates included
    expected_survivors: Pair[float]
    fronts: tuple[FrontOdds, ...]
    exact: bool
    margin: float
    fall_margin: float

    @property
    def falls(self) -> dict[str, float]:
        return {name: chance for front in self.fronts for name, chance in front.falls.items()}


def odds(battle: Battle, generator: Random, exact_is_late: OutOfTime, out_of_time: OutOfTime) -> Odds:
    """The chances from here, with every leader on the default pick."""
    check_both_sides_came(battle)
    solved = [_solve(battle, front, exact_is_late) for front in battle.fronts]
    sampled = _simulate(battle, [i for i, result in enumerate(solved) if result is None], generator, out_of_time)
    return _together(battle, tuple(_summary(battle, i, *(result or sampled[i])) for i, result in enumerate(solved)))


def exact_odds(battle: Battle, too_late: OutOfTime) -> Odds | None:
    """None if any front is too much to solve."""
    fronts = []
    for index, front in enumerate(battle.fronts):
        if (solved := _solve(battle, front, too_late)) is None:
            return None
        fronts.append(_summary(battle, index, *solved))
    return _together(battle, tuple(fronts))


def _together(battle: Battle, fronts: tuple[FrontOdds, ...]) -> Odds:
    leads = {0: 1.0}  # the chance of each lead in fronts won; a stalemate anywhere drops out as a draw
    for front in fronts:
        after: defaultdict[int, float] = defaultdict(float)
        for lead, chance in leads.items():
            after[lead + 1] += chance * front.win[0]
            after[lead - 1] += chance * front.win[1]
            after[lead] += chance * max(0.0, 1 - sum(front.win) - front.stalemate)
        leads = after
    win = sum(p for lead, p in leads.items() if lead > 0), sum(p for lead, p in leads.items() if lead < 0)
    first, second = (sum(n * p for front in fronts for n, p in front.survivors[side].items()) for side in (0, 1))
    return Odds(
        sides=(battle.allies(0), battle.allies(1)),
        win=win,
        draw=max(0.0, 1 - sum(win)),
        expected_survivors=(first, second),
        fronts=fronts,
        exact=not any(front.fights for front in fronts),
        margin=min(1.0, sum(front.margin for front in fronts)),
        fall_margin=max(front.fall_margin for front in fronts),
    )


def _ending(position: Position, *, stalemate: bool = False) -> Ending:
    return _ending_of(Front((position[0].side, position[1].side)), stalemate=stalemate)


def _ending_of(front: Front, *, stalemate: bool) -> Ending:
    fallen = tuple(hero.name for side in front.sides for hero in side.heroes if hero.hp <= 0)
    return Ending(front.victor, stalemate, (front.sides[0].heads, front.sides[1].heads), fallen)


def _fits(battle: Battle, front: Front) -> bool:
    return front.decided or max(plan_for(front.sides, battle.divisor).dice) <= MOST_DICE


def _opening(chain: Chain, battle: Battle, front: Front) -> tuple[list[tuple[Position, float]], int]:
    """The positions that fresh dice are first rolled from, and how many rounds it takes to reach them."""
    if front.clash is None:
        return [(chain.start, 1.0)], 0
    quiet, onward = chain.settle(front, front.clash, battle.round)
    return [*onward, (chain.start, quiet)] if quiet else onward, 1


def _solve(battle: Battle, front: Front, too_late: OutOfTime) -> tuple[dict[Ending, float], float, int] | None:
    """The exact endings and mean rounds, visiting positions from the strongest down. None if that is too much."""
    if not _fits(battle, front):
        return None
    chain = Chain(battle, front)
    opening, played = _opening(chain, battle, front)
    masses: dict[Position, list[float]] = {}  # by the parity of the round that is played from there
    queue: list[tuple[int, int, Position]] = []
    endings: defaultdict[Ending, float] = defaultdict(float)
    rounds = float(played)
    found = 0

    def add_chances(onward: Iterable[tuple[Position, float]], amount: float, parity: int) -> None:
        nonlocal found
        for position, chance in onward:
            if not (mass := masses.get(position)):
                mass = masses[position] = [0.0, 0.0]
                found += 1
                heappush(queue, (-position[0].strength - position[1].strength, found, position))
            mass[parity] += amount * chance

    add_chances(opening, 1.0, (battle.round + played) % 2)
    while queue:
        if found > MOST_POSITIONS or too_late():
            return None
        position = heappop(queue)[2]
        mass = masses.pop(position)
        if position[0].beaten or position[1].beaten:
            endings[_ending(position)] += sum(mass)
            continue
        odd = chain.transitions(position, 1)
        even = chain.transitions(position, 2) if chain.heroic else odd
        # Rounds without a loss come back here, on alternate parities, until the stalemate stops them.
        twice = even[0] * odd[0]
        stuck = twice ** (STALEMATE // 2)
        returns = (1 - stuck) / (1 - twice) if twice < 1 - 1e-12 else STALEMATE // 2
        visits = (mass[0] + mass[1] * odd[0]) * returns, (mass[1] + mass[0] * even[0]) * returns
        rounds += sum(visits)
        if stuck > 1e-18:
            endings[_ending(position, stalemate=True)] += sum(mass) * stuck
        if chain.heroic:
            add_chances(even[1], visits[0], 1)
            add_chances(odd[1], visits[1], 0)
        else:
            add_chances(odd[1], sum(visits), 0)
    return endings, rounds, 0


def _simulate(
    battle: Battle, indexes: list[int], generator: Random, out_of_time: OutOfTime
) -> dict[int, tuple[dict[Ending, float], float, int]]:
    chains = {i: Chain(battle, battle.fronts[i]) for i in indexes}
    tallies = {i: Counter[Ending]() for i in indexes}
    rounds = Counter[int]()
    open_fronts = list(indexes)
    while open_fronts and not out_of_time():
        for i in list(open_fronts):
            front = battle.fronts[i]
            if _fits(battle, front):
                fought = _walk(chains[i], battle, front, generator, out_of_time)
            else:
                fought = _play_out(battle, front, generator)
            if fought:
                tallies[i][fought[0]] += 1
                rounds[i] += fought[1]
                if tallies[i].total() % 100 == 0:
                    margin, fall_margin = _margins(front, tallies[i], tallies[i].total())
                    if is_sharp(margin * len(indexes), fall_margin):  # the fronts' margins add up
                        open_fronts.remove(i)
    results = {}
    for i, tally in tallies.items():
        check_fought(fights := tally.total())
        results[i] = {ending: count / fights for ending, count in tally.items()}, rounds[i] / fights, fights
    return results


def _margins(front: Front, counts: Mapping[Ending, int], fights: int) -> tuple[float, float]:
    """On the outcome, and on the heroes' falls."""
    outcomes = (sum(n for end, n in counts.items() if end.victor == victor) for victor in (0, 1, None))
    falls = (sum(n for end, n in counts.items() if name in end.fallen) for name in _standing_heroes(front))
    return widest_margin(outcomes, fights), widest_margin(falls, fights)


def _standing_heroes(front: Front) -> list[str]:
    return [hero.name for side in front.sides for hero in side.heroes if hero.hp > 0]


def _walk(chain: Chain, battle: Battle, front: Front, generator: Random, late: OutOfTime) -> tuple[Ending, int] | None:
    """One simulated fight along the chain: its ending and its rounds. None if time ran out."""
    opening, played = _opening(chain, battle, front)
    position = _draw((0.0, opening), generator) or chain.start
    quiet = 0
    while not (position[0].beaten or position[1].beaten or quiet == STALEMATE):
        if late():
            return None
        after = _draw(chain.transitions(position, battle.round + played), generator)
        position = after or position
        quiet = 0 if after else quiet + 1
        played += 1
    return _ending(position, stalemate=quiet == STALEMATE), played


def _draw(transitions: Transitions, generator: Random) -> Position | None:
    """The next position, picked by chance. None for a round without a loss."""
    left = generator.random()
    for position, chance in transitions[1]:
        if (left := left - chance) < 0:
            return position
    return None


def _play_out(battle: Battle, front: Front, generator: Random) -> tuple[Ending, int] | None:
    """Too many dice for the table of scores: roll them."""
    alone = Battle(fronts=(front,), round=battle.round, divisor=battle.divisor, multiplier=battle.multiplier)
    after, _ = apply(alone, FightToEnd(), RandomDice(generator))
    [end] = after.fronts
    ending = _ending_of(end, stalemate=after.stopped == "stalemate")
    return (ending, after.round - battle.round) if after.over else None


def _summary(battle: Battle, index: int, endings: dict[Ending, float], rounds: float, fights: int) -> FrontOdds:
    survivors: Pair[defaultdict[int, float]] = defaultdict(float), defaultdict(float)
    for end, chance in endings.items():
        survivors[0][end.left[0]] += chance
        survivors[1][end.left[1]] += chance
    win = [sum(chance for end, chance in endings.items() if end.victor == side) for side in (0, 1)]
    front = battle.fronts[index]
    heroes = _standing_heroes(front)
    counts = {end: round(chance * fights) for end, chance in endings.items()}
    margin, fall_margin = _margins(front, counts, fights) if fights else (0.0, 0.0)
    return FrontOdds(
        name=front_name(battle, index),
        sides=(front.sides[0].name, front.sides[1].name),
        win=(win[0], win[1]),
        stalemate=sum(chance for end, chance in endings.items() if end.stalemate),
        rounds=rounds,
        survivors=(dict(survivors[0]), dict(survivors[1])),
        fights=fights,
        margin=margin,
        fall_margin=fall_margin,
        falls={name: sum((p for end, p in endings.items() if name in end.fallen), 0.0) for name in heroes},
        decided=front.decided,
    )
