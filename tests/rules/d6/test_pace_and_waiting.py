from dataclasses import replace
from random import Random

import pytest

from rules import RandomDice, Refusal, d6
from rules.d6.actions import FightToEnd, PlayRound, Reinforce
from rules.d6.odds import odds
from rules.d6.plan import at_slow_pace
from rules.d6.setup import set_up


def side(name, count):
    return d6.Side(name, (d6.Troop(name.lower(), count, 2),))


def battle(*pairs):
    return set_up(d6.Battle(tuple(d6.Front((side(f"A{a}", a), side(f"B{b}", b))) for a, b in pairs)))


WAITING = set_up(d6.Battle((d6.Front((d6.Side("Party", for_players=True), side("Orcs", 30))),)))


@pytest.mark.parametrize(("counts", "multiplier"), [((3, 2), 1), ((12, 6), 1), ((30, 40), 3), ((100, 100), 7)])
def test_the_slow_pace_is_a_third_of_the_first_divisor(counts, multiplier):
    assert at_slow_pace(battle(counts)).multiplier == multiplier


def test_the_largest_front_sets_the_slow_pace():
    assert at_slow_pace(battle((3, 2), (100, 100))).multiplier == 7


def test_a_close_fight_lasts_four_to_six_rounds_at_the_slow_pace():
    [front] = odds(at_slow_pace(battle((40, 40))), Random(1), lambda: False, lambda: False).fronts
    assert 4 <= front.rounds <= 6.5


def test_a_side_that_waits_for_players_has_not_lost_and_cannot_be_fought():
    assert not WAITING.over and at_slow_pace(WAITING).multiplier == 2
    for action in (PlayRound(), FightToEnd()):
        with pytest.raises(Refusal, match="Nobody fights for Party yet"):
            d6.apply(WAITING, action, RandomDice(Random(1)))
    with pytest.raises(Refusal, match="Nobody fights for Party yet"):
        odds(WAITING, Random(1), lambda: False, lambda: False)


def test_once_joined_it_can_lose():
    [dog] = side("Dogs", 1).troops
    joined, _ = d6.apply(WAITING, Reinforce("Party", (replace(dog, halves=1),)), RandomDice(Random(1)))
    assert d6.apply(joined, FightToEnd(), RandomDice(Random(1)))[0].winner == "Orcs"
