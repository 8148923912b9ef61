from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest

from bot.battle.scenarios import read_scenario
from rules import RandomDice, tnt
from rules.errors import OverLimit
from rules.tnt.setup import set_up
from rules.tnt.tactics import scaling
from tests.rules.tnt.skirmish import SWORD, hero, orc

AMBUSH = read_scenario(files("bot").joinpath("examples", "goblin-ambush.yaml").read_bytes()).battle


def battle_of(*fighters):
    return set_up(tnt.Battle(("Party", "Foes"), fighters))


@pytest.mark.parametrize(("count", "printed", "here"), [(1, 173, 59), (5, 30, 38), (10, 15, 29)])
def test_the_delvers_even_points(count, printed, here):
    battle = battle_of(*AMBUSH.fighters[:5], *[orc(mr=printed)] * count)
    scale = scaling.conversion_scale(battle, RandomDice(Random(1)), lambda: False)
    assert printed * scale == pytest.approx(here, rel=0.08)


def test_scaling_re_rates_the_foes_and_keeps_their_gear():
    battle = battle_of(hero(), orc("Dog", side=0), orc(mr=20), orc("Chief", 30, weapon=SWORD, armor=4))
    _, dog, plain, chief = scaling.scaled(battle, 2).fighters
    assert dog == battle.fighters[1] and plain == orc(mr=40)
    assert chief == replace(battle.fighters[3], life=60, max_life=60, level=6)


def test_a_search_that_runs_out_of_time_is_refused():
    with pytest.raises(OverLimit):
        scaling.conversion_scale(AMBUSH, RandomDice(Random(1)), lambda: True)
