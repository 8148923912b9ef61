"""One front as a Markov chain, built from the rule functions that play uses.

A position is a pair of `SideState`s. What a loss does to one side does not depend on the other, so each
side's states and their successors are worked out once and shared by every position.
"""

from dataclasses import dataclass, field, replace
from itertools import product

from rules.d6 import effects, settling
from rules.d6.casualties import Capacity, capacity, suffer
from rules.d6.model import Battle, Clash, Front, Pair, Side
from rules.d6.plan import Remainders, Score, bench, plan_dice, remainders, score_chances
from rules.d6.rolling import pace, weigh
from rules.dice import FACES

Losses = list[tuple[int, int, float]]
Aftermath = tuple["SideState", float, "SideState"]  # after the loss; the chance that it routs; after routing


@dataclass(slots=True, eq=False)
class SideState:
    """One state of one side."""

    side: Side
    remainders: Remainders
    beaten: bool
    levels: int
    hit_points: int
    strength: int  # falls with every loss, so positions can be visited in order
    aftermaths: dict[tuple[int, int, int, int], Aftermath] = field(default_factory=dict)


Position = tuple[SideState, SideState]
Transitions = tuple[float, list[tuple[Position, float]]]  # the chance of no loss at all, and everything else


class Chain:
    """The positions that one front can reach, and the chances of moving between them."""

    def __init__(self, battle: Battle, front: Front) -> None:
        self._divisor = battle.divisor
        self._multiplier = battle.multiplier
        self._states: dict[Side, SideState] = {}
        self._losses: dict[tuple[object, ...], Losses] = {}
        self.heroic = any(side.heroes for side in front.sides)  # only heroes make even rounds differ
        self.start: Position = self._state_of(front.sides[0]), self._state_of(front.sides[1])

    def transitions(self, position: Position, round_number: int) -> Transitions:
        """Where one round leads, with every leader on the default pick."""
        first, second = position
        plan = plan_dice(first.remainders, second.remainders, self._divisor)
        multiplier = pace(plan, self._multiplier)
        # A total matters only where it caps the loss.
        totals = (
            min(first.remainders[0], plan.dice[0] * multiplier),
            min(second.remainders[0], plan.dice[1] * multiplier),
        )
        sides = first.side, second.side
        stakes = None
        if self.heroic:
            capacities = (
                _capacity(first, plan.sitting_out[0], totals[1], multiplier, round_number),
                _capacity(second, plan.sitting_out[1], totals[0], multiplier, round_number),
            )
            stakes = effects.stakes_for(sides, totals, multiplier, round_number, capacities)
        key = plan.dice, multiplier, totals, stakes
        if key not in self._losses:
            capacities = Capacity(totals[1]), Capacity(totals[0])  # with no heroes, nobody has a pick to weigh
            stakes = stakes or effects.stakes_for(sides, totals, multiplier, round_number, capacities)
            self._losses[key] = _losses(stakes, score_chances(*plan.dice))
        return self._follow(position, self._losses[key], plan.sitting_out, multiplier, round_number)

    def settle(self, front: Front, clash: Clash, round_number: int) -> Transitions:
        """Where a waiting round leads. Picks already made are secret, so the defaults stand in for them."""
        stakes, score = weigh(front, clash, round_number)
        return self._follow(self.start, _losses(stakes, ((score, 1.0),)), (0, 0), clash.multiplier, round_number)

    def _follow(self, position: Position, losses: Losses, out: Pair[int], multiplier: int, number: int) -> Transitions:
        quiet = 0.0
        onward = []
        parity = number % 2 if self.heroic else 1
        for ours, theirs, chance in losses:
            first, first_routs, first_routed = self._aftermath(position[0], (out[0], ours, multiplier, parity))
            second, second_routs, second_routed = self._aftermath(position[1], (out[1], theirs, multiplier, parity))
            if first is position[0] and second is position[1]:
                quiet += chance
            elif not (first_routs or second_routs) or first.beaten or second.beaten:
                onward.append(((first, second), chance))
            else:
                ends = product(
                    ((first, 1 - first_routs), (first_routed, first_routs)),
                    ((second, 1 - second_routs), (second_routed, second_routs)),
                )
                onward += [((a, b), chance * p * q) for (a, p), (b, q) in ends if p and q]
        return quiet, onward

    def _aftermath(self, state: SideState, blow: tuple[int, int, int, int]) -> Aftermath:
        """What a loss does to one side. `blow` is (sitting out, loss, multiplier, the round's parity)."""
        if known := state.aftermaths.get(blow):
            return known
        out, loss, multiplier, parity = blow
        after, harm = suffer(bench(state.side, out), loss, multiplier, parity)
        routs = 0.0
        if after.morale is not None:
            after, shaken = settling.shake(after, state.side.total, harm)
            if shaken:
                routs = sum(1 for a in FACES for b in FACES if settling.routs(after, a + b)) / 36
        held = self._state_of(after)
        routed = self._state_of(replace(after, left="routed")) if routs else held
        state.aftermaths[blow] = held, routs, routed
        return held, routs, routed

    def _state_of(self, side: Side) -> SideState:
        if not (known := self._states.get(side)):
            known = SideState(side, remainders(side), side.beaten, side.levels, side.fighting_hp, _strength(side))
            self._states[side] = known
        return known


def _capacity(state: SideState, out: int, enemy_total: int, multiplier: int, round_number: int) -> Capacity:
    """A side's capacity, cut to the most that the enemy can deal so that large sides share their table of losses."""
    full = capacity(state.remainders[out] - state.levels, state.hit_points, multiplier, round_number)
    return Capacity(min(full.most, enemy_total + effects.BEST_STRIKE), full.hit_points, full.up_front)


def _strength(side: Side) -> int:
    """A count of everything that a round can use up, so that any change to a side lowers it."""
    hit_points = sum(hero.hp for hero in side.heroes)
    grants = sum(len(hero.granted) for hero in side.heroes) + len(side.ideas)
    latecomers = sum(1 for hero in side.heroes if hero.late)
    sitters = sum(troop.out for troop in side.troops)
    checks_to_come = [side.bloodied, side.halved].count(False)
    return side.halves + hit_points + grants + latecomers + sitters + checks_to_come


def _losses(stakes: effects.Stakes, scores: tuple[tuple[Score, float], ...]) -> Losses:
    chances: dict[Pair[int], float] = {}
    for score, chance in scores:
        picks = effects.default_pick(stakes, score, 0), effects.default_pick(stakes, score, 1)
        loss = effects.losses(stakes, score, picks)
        chances[loss] = chances.get(loss, 0.0) + chance
    return [(*loss, chance) for loss, chance in chances.items()]
