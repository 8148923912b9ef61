from random import Random

import pytest

from bot.battle.scenarios import read_scenario, write_scenario
from rules import RandomDice, tnt
from rules.tnt.actions import Adds, CloseTurn, Order, PlayScript, SplitAdds
from rules.tnt.field import Field
from rules.tnt.model import Handful
from rules.tnt.setup import set_up
from rules.tnt.tactics import advice
from rules.tnt.turn import splits
from tests.rules.tnt.skirmish import MISS, Skirmish, attack, hero, orc


def on_auto(*fighters):
    game = Skirmish(*fighters)
    game.do(SplitAdds("Ada", auto=True))
    return game


def test_a_new_character_is_on_auto():
    assert hero().stance.auto


def test_against_a_foe_that_cannot_miss_it_attacks_and_does_not_defend():
    [roll] = on_auto(hero(), orc(mr=39)).rolls(attack(), *MISS)
    assert roll.auto == (5, 5, 0) and roll.save.adds == 5


def test_against_a_weak_foe_it_defends():
    [roll] = on_auto(hero(), orc(mr=14)).rolls(attack(), *MISS)
    assert roll.defence == (("Orc", roll.auto[2]),) and roll.auto[2] > 0


def test_adds_that_are_given_mean_just_what_they_say():
    [roll] = on_auto(hero(), orc(mr=14)).rolls(attack(adds=Adds(attack=1)), *MISS)
    assert (roll.save.adds, roll.defence, roll.auto) == (1, (), None)


def test_a_script_is_never_on_auto():
    script = PlayScript((Order("Ada", "attack", "Orc", hand=Handful(MISS)),))
    [roll] = on_auto(hero(), orc(mr=39)).rolls(script)
    assert (roll.save.adds, roll.auto) == (0, None)


def test_a_split_ends_auto_but_choosing_to_hold_does_not():
    game = on_auto(hero(), orc())
    game.do(SplitAdds("Ada", hold=True))
    assert game["Ada"].stance.auto and game["Ada"].stance.hold
    game.split("Ada", attack=0)
    assert not game["Ada"].stance.auto


@pytest.mark.parametrize("split", [SplitAdds("Ada", auto=True), SplitAdds("Ada", Adds(attack=0, defence=0))])
def test_an_export_tells_auto_from_all_on_damage(split):
    game = Skirmish(hero(), orc())
    game.do(split)
    assert read_scenario(write_scenario(game.battle).encode()).battle.fighters[0].stance == game["Ada"].stance


@pytest.mark.parametrize("seed", range(40))
def test_its_split_is_legal_and_is_the_one_previewed(seed):
    generator = Random(seed)
    adds = generator.choice([1, 2, 7, 24, 301])
    foes = [orc(f"Orc{letter}", generator.randint(1, 300 if seed % 2 else 25)) for letter in "abcdefgh"[: seed % 8 + 1]]
    battle = set_up(tnt.Battle(("Party", "Foes"), (hero(set_adds=adds), *foes)))
    shown = advice.standing_split(Field(battle), 0, "attack", advice.usual_target(Field(battle), 0))
    attack_adds, damage, defence = tnt.apply(battle, CloseTurn(), RandomDice(generator))[1][0].auto
    assert (attack_adds, damage) == (shown.attack, shown.damage)
    assert attack_adds + damage + defence == adds and damage >= 0
    assert max(attack_adds, defence) <= splits.cap(adds)
