from collections import Counter
from itertools import count, product
from random import Random

import pytest

from benchmarks.reference import icepool_odds
from bot.battle.scenarios import read_scenario
from bot.files.bestiary import bestiary
from rules import RandomDice, d6
from rules.d6 import odds as solver
from rules.d6.actions import FightToEnd, FrontOrders, PlayRound
from rules.d6.plan import score, score_chances
from rules.notation.fights import read_fight

HEROIC = "9 bandits, 1 ogre morale 8 led by Ada, level 3 bard, 9 hp vs 6 zombies home led by Bo, level 2 fighter, 5 hp"


def solve(battle, late=lambda: False):
    return solver.odds(battle, Random(0), late, lambda: False)


def slow(first, second):
    text = f"options: {{multiplier: 1}}\nsides: [{{troops: {first} a HD 1}}, {{troops: {second} b HD 2, home: true}}]"
    return read_scenario(text.encode()).battle


@pytest.mark.parametrize(("first", "second"), [(1, 1), (3, 2), (1, 4), (3, 3)])
def test_score_chances_match_every_roll(first, second):
    rolls = Counter(score((faces[:first], faces[first:])) for faces in product(range(1, 7), repeat=first + second))
    assert dict(score_chances(first, second)) == pytest.approx({s: n / rolls.total() for s, n in rolls.items()})


@pytest.mark.parametrize(("first", "second"), [(4, 2), (9, 4), (11, 5)])
def test_exact_odds_agree_with_icepool(first, second):
    odds = solve(slow(first, second))
    assert odds.exact and (*odds.win, odds.expected_survivors[0]) == pytest.approx(
        icepool_odds(first, second), abs=1e-9
    )


def test_a_hundred_against_forty_five():
    odds = solve(slow(100, 45))
    assert odds.exact and round(odds.win[0], 6) == 0.368754


def on_their_feet(side):
    return side.standing + sum(hero.hp > 0 for hero in side.heroes)


def waiting():
    action = PlayRound((FrontOrders(((6, 3, 3, 1), (5, 3, 2, 2)), divisor=4),), wait=True)
    return d6.apply(read_fight(HEROIC, bestiary()), action, RandomDice(Random(0)))[0]


def fronts():
    lines = (HEROIC, "5 orcs vs 2 gnolls", "1 troll vs 7 elves")
    return d6.Battle(tuple(read_fight(line, bestiary()).fronts[0] for line in lines))


@pytest.mark.parametrize("battle", [slow(12, 5), read_fight(HEROIC, bestiary()), waiting(), fronts()])
def test_exact_odds_agree_with_seeded_play(battle):
    odds, dice = solve(battle), RandomDice(Random(5))
    ends = [d6.apply(battle, FightToEnd(), dice)[0] for _ in range(2000)]
    assert odds.exact
    for side in (0, 1):
        assert odds.win[side] == pytest.approx(sum(end.winner == battle.allies(side) for end in ends) / 2000, abs=0.035)
        left = sum(on_their_feet(front.sides[side]) for end in ends for front in end.fronts) / 2000
        assert odds.expected_survivors[side] == pytest.approx(left, abs=0.25)
    fallen = Counter(hero.name for end in ends for hero in end.heroes if hero.hp <= 0)
    assert odds.falls == pytest.approx({hero.name: fallen[hero.name] / 2000 for hero in battle.heroes}, abs=0.035)
    if len(battle.fronts) == 1:
        assert odds.fronts[0].rounds == pytest.approx(sum(end.round - 1 for end in ends) / 2000, rel=0.04)


def test_past_its_size_or_time_it_simulates_and_gives_a_margin(monkeypatch):
    exact, ticks = solve(slow(24, 11)), count()
    late = solve(slow(24, 11), lambda: next(ticks) > 10)
    monkeypatch.setattr(solver, "MOST_POSITIONS", 10)
    for estimate in (late, solve(slow(24, 11))):
        assert not estimate.exact and 0 < estimate.margin <= 0.02
        assert estimate.win[0] == pytest.approx(exact.win[0], abs=2 * estimate.margin)


def test_a_stalemate_counts_as_a_draw():
    sides = tuple(d6.Side(name, heroes=(d6.Hero(name, "cleric", 1, 5, 5),)) for name in "AB")
    odds = solve(d6.Battle((d6.Front(sides),)))
    assert (odds.draw, odds.fronts[0].rounds) == pytest.approx((1, 100))
