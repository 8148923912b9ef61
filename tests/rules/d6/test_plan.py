from fractions import Fraction
from itertools import product

import pytest

from rules import limits
from rules.d6.actions import FrontOrders, PlayRound, SetPace
from rules.d6.model import Plan, hit_dice
from rules.d6.plan import Duel, plan_for
from tests.rules.d6.armies import EVEN, TIED, War, blue, hero, muster, red, side, troop
from tests.rules.d6.playing import assert_has


def plan_by_the_book(first, second):
    """The plan for two sides of 1 HD creatures, found by listing every candidate."""

    def skew(dice):
        ratio = Fraction(*dice) / Fraction(first, second)
        return max(ratio, 1 / ratio)

    if max(first, second) <= 5:
        return Plan(1, (first, second))
    exact = []
    for ours, theirs, divisor in product(range(3), range(3), range(1, max(first, second))):
        left, right = first - ours, second - theirs
        if ours + theirs > 2 or 5 * ours > first or 5 * theirs > second or left % divisor or right % divisor:
            continue
        if 3 <= max(left, right) // divisor <= 5:
            exact.append(Plan(divisor, (left // divisor, right // divisor), (ours, theirs)))
    if exact:
        return min(exact, key=lambda p: (sum(p.sitting_out), skew(p.dice), -sum(p.dice), -p.sitting_out[0]))
    divisors = [round(max(first, second) / dice) for dice in (5, 4, 3)]
    rounded = [Plan(by, (max(1, round(first / by)), max(1, round(second / by)))) for by in divisors]
    return min((p for p in rounded if 3 <= max(p.dice) <= 5), key=lambda p: (skew(p.dice), -sum(p.dice), p.divisor))


def test_every_small_plan_is_the_one_that_the_rules_prefer():
    for first, second in product(range(1, 33), repeat=2):
        sides = side("Red", troop("spears", first)), side("Blue", troop("axes", second))
        assert plan_for(sides) == plan_by_the_book(first, second), (first, second)


@pytest.mark.parametrize(("halves", "written"), [(0, "0"), (1, "½"), (2, "1"), (9, "4½"), (2001, "1,000½")])
def test_hit_dice_are_written_with_halves(halves, written):
    assert hit_dice(halves) == written


def test_a_total_is_the_troops_rounded_up_and_the_heroes_who_stand():
    assert side("Red", troop("rats", 3, 0.5), troop("orcs", 2), hero(hp=1), hero("Bo", hp=0)).total == 7


@pytest.mark.parametrize(
    ("members", "out"),
    [
        ((troop("ogres", 3, 5), troop("spears", 1)), [("spears", 1, 1)]),
        ((troop("ogres", 3, 5), troop("spears", 1), troop("rats", 1, 0.5)), [("spears", 1, 1), ("rats", 1, 0.5)]),
        ((troop("rats", 3, 0.5), troop("ogres", 2, 4), hero(level=6)), [("rats", 1, 0.5)]),
    ],
)
def test_the_weakest_sit_out_for_one_round(members, out):
    war = War(side("Red", *members), side("Blue", troop("axes", 15)))
    throw = war.play(((3,) * 5, (3,) * 5)).throw
    assert (throw.plan.divisor, muster(throw.sitters[0]), throw.sitters[1]) == (3, out, ())
    assert not any(one.out for one in (*war["Red"].troops, *throw.sitters[0]))


def test_the_second_side_may_sit_out():
    throw = War(side("Red", troop("spears", 15)), side("Blue", troop("axes", 16))).play(TIED).throw
    assert throw.sitters == ((), (troop("axes", 1),))


def test_the_throw_shows_every_die():
    war = War(side("Red", troop("spears", 12)), side("Blue", troop("axes", 6), home=True), round=3)
    throw = war.do(PlayRound(), 2, 6, 4, 1, 4, 5)[0].throw
    assert_has(throw, round=3, front=0, front_name="", names=("Red", "Blue"), home=(False, True), totals=(12, 6))
    assert_has(throw, plan=Plan(3, (4, 2)), multiplier=3, rolls=((2, 6, 4, 1), (4, 5)), by_hand=False)
    assert throw.duels == (Duel((6, 5), 0), Duel((4, 4), 1), Duel((2, None), 0), Duel((1, None), 0))


def test_the_second_sides_unopposed_1_wins():
    settled = War(side("Red", troop("spears", 1)), side("Blue", troop("axes", 2))).play(((6,), (1, 1)))
    assert ([outcome.wins for outcome in settled.outcomes], settled.throw.by_hand) == ([1, 1], True)


@pytest.mark.parametrize(
    ("battle", "action", "divisor", "dice", "multiplier"),
    [
        ({"divisor": 4}, PlayRound(), 4, 2, 4),
        ({"divisor": 4, "multiplier": 3}, PlayRound(), 4, 2, 3),
        ({"multiplier": 3}, PlayRound(), 2, 5, 2),
        ({"divisor": 4, "multiplier": 3}, PlayRound(divisor=3, multiplier=2), 3, 3, 2),
        ({}, PlayRound((FrontOrders(divisor=30, multiplier=1),), divisor=3, multiplier=2), 30, 1, 1),
        ({}, PlayRound(multiplier=2), 2, 5, 2),
    ],
)
def test_the_gms_most_particular_pace_holds(battle, action, divisor, dice, multiplier):
    throw = War(red(), blue(), **battle).do(action, *[3] * 2 * dice)[0].throw
    assert_has(throw, plan=Plan(divisor, (dice, dice)), multiplier=multiplier)


def test_a_pace_lasts_until_it_is_lifted():
    war = War(red(), blue())
    assert_has(war.do(SetPace(5, 1))[0], divisor=5, multiplier=1)
    assert_has(war.play(((3, 3), (3, 3))).throw, plan=Plan(5, (2, 2)), multiplier=1)
    war.do(SetPace(None, 9))
    assert_has(war.play(EVEN).throw, plan=Plan(2, (5, 5)), multiplier=2)


def test_a_divisor_may_not_call_for_too_many_dice():
    war = War(side("Red", troop("spears", 2 * limits.DICE)), blue())
    war.refuses(SetPace(1, None), "the limit for one roll")
    assert war.do(SetPace(2, None))[0].divisor == 2


@pytest.mark.parametrize(("divisor", "plan"), [(None, Plan(2, (4, 3), (3, 4))), (3, Plan(3, (3, 2), (3, 4)))])
def test_where_the_gm_names_who_sits_out_nobody_else_does(divisor, plan):
    war = War(side("Red", troop("ogres", 4, 2), troop("rats", 5, 0.5), hero()), blue())
    sit_out = (("ogres", 1), ("axes", 4), ("ogres", 2))
    throw = war.play(tuple((3,) * count for count in plan.dice), sit_out=sit_out, divisor=divisor).throw
    assert (throw.plan, [muster(out) for out in throw.sitters]) == (plan, [[("ogres", 3, 2)], [("axes", 4, 1)]])


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (PlayRound(sit_out=(("spears", 10),)), "whole side"),
        (PlayRound(sit_out=(("spears", 0),)), "can sit out"),
        (PlayRound(sit_out=(("spears", 6), ("spears", 5))), "can sit out"),
        (PlayRound(divisor=0), "divisor must be"),
        (PlayRound((FrontOrders(multiplier=0),)), "multiplier must be"),
        (PlayRound((FrontOrders(((6,), (6,) * 5)),)), "takes 5 dice for Red"),
        (PlayRound((FrontOrders(((6,) * 5, (7,) * 5)),)), "cannot show 7"),
        (PlayRound((FrontOrders(), FrontOrders())), "each front"),
        (SetPace(2, 3), "only slow"),
        (SetPace(None, 0), "multiplier must be"),
        (SetPace(0, None), "divisor must be"),
    ],
)
def test_a_round_that_cannot_be_planned_is_refused(action, words):
    War(red(), blue()).refuses(action, words)


def test_dice_that_do_not_fit_are_answered_with_some_that_do():
    War(red(), blue()).refuses(PlayRound((FrontOrders(EVEN),), divisor=5), "Like this: 6 5 vs 6 5$")
