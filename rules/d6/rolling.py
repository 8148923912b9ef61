"""The first half of a round: the dice, and the leaders who must choose."""

from dataclasses import dataclass, replace

from rules.d6 import effects, lookup
from rules.d6.actions import FrontOrders, PlayRound
from rules.d6.casualties import capacity
from rules.d6.events import FrontDice
from rules.d6.forces import with_member
from rules.d6.model import Battle, Clash, Front, Hero, Pair, Plan, Side, Troop
from rules.d6.plan import Score, bench, duels, plan_dice, plan_for, score
from rules.d6.setup import check_both_sides_came, check_pace
from rules.dice import Dice, Faces, check_faces, spaced
from rules.errors import Illegal, Invalid


@dataclass(frozen=True, slots=True)
class Chooser:
    """A player's leader who has yet to choose."""

    front: int
    side: int
    hero: Hero
    options: tuple[effects.Option, ...]
    may_change: bool = False  # the other leader's pick is not known, so the outcome may differ from the options


def pace(plan: Plan, multiplier: int | None) -> int:
    """What a win costs: a die's worth, or less if the GM has slowed the fight."""
    return min(plan.divisor, multiplier or plan.divisor)


def check_multiplier(multiplier: int, divisor: int) -> None:
    if multiplier > divisor:
        raise Illegal(f"The multiplier can only slow a fight: it cannot be over the divisor, {divisor}. Try 1.")


def orders_by_front(battle: Battle, action: PlayRound) -> dict[int, FrontOrders]:
    fighting = [i for i, front in enumerate(battle.fronts) if not front.decided]
    if action.fronts and len(action.fronts) != len(fighting):
        example = "; ".join(["6 3 2 1 vs 6"] * len(fighting))
        raise Invalid(
            f"Give dice for each front that is fighting: {len(fighting)}, not {len(action.fronts)}. Like {example}"
        )
    return dict(zip(fighting, action.fronts or [FrontOrders()] * len(fighting), strict=True))


def roll(battle: Battle, action: PlayRound, dice: Dice) -> Battle:
    """Plan and roll the dice on every front that is still fighting."""
    check_both_sides_came(battle)
    for typed, count in action.sit_out:
        battle = _sit_out(battle, typed, count)
    fronts = list(battle.fronts)
    for index, orders in orders_by_front(battle, action).items():
        for given in (orders, action):
            check_pace(given.divisor, given.multiplier)
        sides, plan = _plan(fronts[index].sides, orders.divisor or action.divisor or battle.divisor)
        asked = orders.multiplier or action.multiplier
        if asked and len(fronts) == 1:
            check_multiplier(asked, plan.divisor)
        rolls = orders.rolls or (dice.roll(plan.dice[0]), dice.roll(plan.dice[1]))
        if orders.rolls:
            _check_rolls(rolls, plan, sides)
        totals = sides[0].total, sides[1].total
        clash = Clash(totals, plan, pace(plan, asked or battle.multiplier), rolls, by_hand=orders.rolls is not None)
        fronts[index] = Front(sides, fronts[index].name, clash)
    return replace(battle, fronts=tuple(fronts))


def weigh(front: Front, clash: Clash, round_number: int) -> tuple[effects.Stakes, Score]:
    """The stakes and the score of dice that have been rolled."""
    first, second = (
        capacity(side.fighting_hd, side.fighting_hp, clash.multiplier, round_number) for side in front.sides
    )
    stakes = effects.stakes_for(front.sides, clash.totals, clash.multiplier, round_number, (first, second))
    return stakes, score(clash.rolls)


def questions(battle: Battle) -> list[Chooser]:
    """Who the round waits for. NPCs, and leaders with no real choice, are not asked."""
    asked = (_question(battle, index, side) for index in range(len(battle.fronts)) for side in (0, 1))
    return [question for question in asked if question]


def _question(battle: Battle, index: int, side: int) -> Chooser | None:
    """The options include the other leader's default pick, unless that leader is a player with a choice to make.

    They never depend on a pick that has been made, which is secret.
    """
    front = battle.fronts[index]
    leader = front.sides[side].leader
    if front.clash is None or leader is None or leader.player is None or front.clash.picks[side]:
        return None
    stakes, scored = weigh(front, front.clash, battle.round)
    rival = front.sides[1 - side].leader
    against = effects.default_pick(stakes, scored, 1 - side)
    facing_player = rival is not None and rival.player is not None
    if facing_player:
        # Each of two players is judged without the other's pick, or who is asked would be circular.
        if not effects.real_choices(stakes, scored, side):
            return None
        if effects.real_choices(stakes, scored, 1 - side):
            against = None
    choices = effects.real_choices(stakes, scored, side, against)
    if not choices:
        return None
    may_change = facing_player or front.clash.picks[1 - side] is not None
    return Chooser(front=index, side=side, hero=leader, options=choices, may_change=may_change)


def throw(battle: Battle, index: int, clash: Clash, defending: Pair[bool]) -> FrontDice:
    first, second = battle.fronts[index].sides
    return FrontDice(
        round=battle.round,
        front=index,
        front_name=lookup.front_among_several(battle, index),
        names=(first.name, second.name),
        home=(first.home, second.home),
        totals=clash.totals,
        plan=clash.plan,
        multiplier=clash.multiplier,
        sitters=(_sitters(first), _sitters(second)),
        rolls=clash.rolls,
        duels=duels(clash.rolls, defending),
        by_hand=clash.by_hand,
    )


def _sitters(side: Side) -> tuple[Troop, ...]:
    return tuple(replace(troop, count=troop.out, out=0) for troop in side.troops if troop.out)


def _plan(sides: Pair[Side], divisor: int | None) -> tuple[Pair[Side], Plan]:
    """Where the GM has chosen who sits out, nobody else does."""
    out = [sum(troop.out for troop in side.troops) for side in sides]
    if not any(out):
        plan = plan_for(sides, divisor)
        return (bench(sides[0], plan.sitting_out[0]), bench(sides[1], plan.sitting_out[1])), plan
    left = [side.fighting_hd + side.levels for side in sides]
    if not all(left):
        raise Illegal("A whole side cannot sit out. Leave someone to fight, like sit_out: 1 orc.")
    return sides, replace(plan_dice((left[0],), (left[1],), divisor), sitting_out=(out[0], out[1]))


def _sit_out(battle: Battle, typed: str, count: int) -> Battle:
    place = lookup.find(battle, typed, "troop")
    troop = place.troop_in(battle)
    if battle.fronts[place.front].decided:
        raise Illegal(f"The front of {place.label} is decided. Name troops who are still fighting.")
    if not 1 <= count <= troop.count - troop.out:
        raise Illegal(f"From 1 to {troop.count} of {place.label} can sit out, like sit_out: 1 {place.label}.")
    return with_member(battle, place, replace(troop, out=troop.out + count))


def _check_rolls(rolls: Pair[Faces], plan: Plan, sides: Pair[Side]) -> None:
    counts = len(check_faces(rolls[0])), len(check_faces(rolls[1]))
    if counts != plan.dice:
        example = " vs ".join(spaced(tuple(6 - i % 6 for i in range(min(n, 20)))) for n in plan.dice)
        raise Invalid(
            f"This round takes {plan.dice[0]} {'die' if plan.dice[0] == 1 else 'dice'} for {sides[0].name} "
            f"and {plan.dice[1]} for {sides[1].name}, "
            f"not {counts[0]} and {counts[1]}. Like this: {example}"
        )
