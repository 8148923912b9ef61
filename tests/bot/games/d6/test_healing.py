"""What is healed no longer counts as beaten."""

import pytest

from bot.games.common import Amount
from bot.games.d6.moves import change_health
from rules.campaign.awards import earned
from rules.d6 import actions
from rules.d6.model import Fallen
from tests.rules.d6.armies import War, hero, red, side, troop


def gnolls(*others):
    return side("Blue", troop("gnolls", 6, 2, single="gnoll"), *others)


def heal(war, who, points, unit=None):
    [action] = change_health(war.battle, who, Amount(points, unit), harm=False)
    war.do(action)


@pytest.mark.parametrize(("healed", "beaten"), [(1, 3), (4, 0), (9, 0)])
def test_troops_who_are_brought_back_give_no_xp(healed, beaten):
    war = War(red(), gnolls(troop("rats", 2)))
    war.do(actions.Harm("rats", 1, "creatures"))
    war.do(actions.Harm("gnolls", 4, "creatures"))
    heal(war, "gnolls", healed)
    assert (earned(war.battle, 0), war["Red"].defeated) == (10 + 20 * beaten, 2 + 4 * beaten)
    assert war["Blue"].fallen[1:] == ((Fallen("gnoll", 4, beaten),) if beaten else ())


def test_a_mended_wound_and_a_hero_who_rises_are_not_defeated_twice():
    war = War(red(), gnolls(hero("Chief")))
    war.do(actions.Harm("gnolls", 1, "HD"))
    war.do(actions.Harm("Chief", 20, "hp"))
    assert war["Red"].defeated == 2 + 6
    heal(war, "gnolls", 1, "HD")
    heal(war, "Chief", 1)
    assert war["Red"].defeated == 0


def test_troops_who_have_marched_get_back_those_who_fell_on_their_first_front():
    war = War(red(), gnolls(), side("Left", troop("elves", 3)), side("Right", troop("rats", 3)))
    war.do(actions.Harm("gnolls", 3, "creatures"))
    war.do(actions.Withdraw("Red"))
    war.do(actions.March("Front 1", "Front 2"))
    heal(war, "gnolls", 2)
    assert earned(war.battle, 0) == 20


def test_a_corrected_count_leaves_the_fallen_as_they_are():
    war = War(red(), gnolls())
    war.do(actions.Harm("gnolls", 3, "creatures"))
    war.do(actions.Edit("gnolls", "count", 2, relative=True))
    assert earned(war.battle, 0) == 60
