"""The odds of a T&T battle, by fighting it many times on standing orders."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from rules.dice import RandomDice
from rules.estimates import OutOfTime, check_fought, is_sharp, widest_margin
from rules.tnt.field import Field
from rules.tnt.model import Battle
from rules.tnt.turn import course

_LOOK_EVERY = 50  # fights between looks at the margin


@dataclass(frozen=True, slots=True)
class Odds:
    sides: tuple[str, str]
    win: tuple[float, float]
    draw: float  # stalemates included
    expected_survivors: tuple[float, float]
    survivors: tuple[dict[int, float], dict[int, float]]  # the chance of each number being left
    falls: dict[str, float]  # each character's chance of going down
    rounds: float
    fights: int
    margin: float  # the widest, among the chances of a win and of a draw
    fall_margin: float


def odds(battle: Battle, generator: Random, out_of_time: OutOfTime) -> Odds:
    """Fights until every chance is within its margin, or time is up."""
    dice = RandomDice(generator)
    characters = [i for i, fighter in enumerate(battle.fighters) if not fighter.monster and fighter.stands]
    victors = Counter[int | None]()
    falls = Counter[int]()
    left = Counter[int](), Counter[int]()
    fights = turns = 0

    def margins() -> tuple[float, float]:
        return widest_margin(victors.values(), fights), widest_margin((falls[i] for i in characters), fights)

    while not (fights and fights % _LOOK_EVERY == 0 and is_sharp(*margins())):
        field = Field(battle, silent=True)
        for _ in course.turns(field, dice):
            if out_of_time():
                break
        if not field.stopped:
            break
        fights += 1
        turns += field.turn - battle.turn
        victors[field.victor] += 1
        falls.update(i for i in characters if not field.fighters[i].stands)
        for side in (0, 1):
            left[side][len(field.standing(side))] += 1
        if out_of_time():
            break
    check_fought(fights)
    margin, fall_margin = margins()
    first, second = ({n: count / fights for n, count in tally.items()} for tally in left)
    return Odds(
        sides=battle.sides,
        win=(victors[0] / fights, victors[1] / fights),
        draw=victors[None] / fights,
        expected_survivors=(sum(n * p for n, p in first.items()), sum(n * p for n, p in second.items())),
        survivors=(first, second),
        falls={battle.fighters[i].name: falls[i] / fights for i in characters},
        rounds=turns / fights,
        fights=fights,
        margin=margin,
        fall_margin=fall_margin,
    )
