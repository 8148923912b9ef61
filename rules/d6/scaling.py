"""Scaling the numbers of all the foes' troops together, to fit a party."""

from dataclasses import replace
from functools import partial
from itertools import count
from math import inf

from rules import limits
from rules.d6.actions import FightToEnd
from rules.d6.engine import apply
from rules.d6.model import Battle, Troop
from rules.d6.odds import exact_odds
from rules.d6.setup import party_side, with_stand_ins
from rules.dice import Dice
from rules.errors import Illegal
from rules.estimates import Estimate, OutOfTime, Search, Strength

_FIGHTS = 320  # at one strength, on one front
_MOST_POSITIONS = 1_500  # of a fight that is solved exactly; a larger one is quicker to simulate


def foes(battle: Battle) -> list[Troop]:
    troops = [troop for group in battle.groups(1 - party_side(battle)) for troop in group.troops]
    if not troops:
        raise Illegal("The party faces no troops whose number could change. Give it some, like 6 orcs.")
    return troops


def top_count(battle: Battle) -> int:
    return max(troop.count for troop in foes(battle))


def at_strength(battle: Battle, strength: Strength) -> Battle:
    """The size is the number of the most numerous kind of foe, and every kind keeps at least one.

    A band is not scaled, since that would cost it troops or make some.
    """
    battle = with_stand_ins(battle)
    scale = strength.size / top_count(battle)
    enemy = 1 - party_side(battle)
    for index, side in enumerate(battle.groups(enemy)):
        troops = tuple(replace(troop, count=max(1, round(troop.count * scale))) for troop in side.troops)
        battle = battle.with_side(index, enemy, replace(side, troops=troops))
    return battle


def wins(battle: Battle, side: int, dice: Dice) -> bool:
    after, _ = apply(battle, FightToEnd(), dice)
    return after.winning_side == side


def search(battle: Battle, dice: Dice, out_of_time: OutOfTime) -> Search[Battle]:
    battle = with_stand_ins(battle)
    side = party_side(battle)
    size = top_count(battle)
    troops = foes(battle)
    too_many = inf  # foes, for the fight to be solved exactly

    def estimate(resized: Battle) -> Estimate:
        nonlocal too_many
        trial = partial(wins, resized, side, dice)
        positions = count()
        if top_count(resized) < too_many:
            if exact := exact_odds(resized, lambda: next(positions) > _MOST_POSITIONS or out_of_time()):
                return Estimate(trial, exact.win[side])
            too_many = top_count(resized)
        return Estimate(trial)

    return Search(
        partial(at_strength, battle),
        estimate,
        size=size,
        largest=max(1, (limits.TROOPS - len(troops)) * size // sum(troop.count for troop in troops)),
        fights=_FIGHTS // len(battle.fronts),
        out_of_time=out_of_time,
    )
