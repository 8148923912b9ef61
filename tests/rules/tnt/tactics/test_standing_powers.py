from dataclasses import replace
from random import Random

import pytest

from bot.battle.odds import forecast
from bot.battle.scenarios import read_scenario, write_scenario
from bot.files.bestiary import bestiary
from bot.games.tnt.powers import with_powers
from bot.text.markup import TERMINAL
from rules import RandomDice, tnt
from rules.notation.fights import read_sides
from rules.tnt.actions import Adds, CloseTurn, SplitAdds

WIZARD = "Ada, level 3 wizard, ST 9 DEX 12 LK 12 SPD 12 CON 20 INT 30 WIZ 14, javelin"
HEALER = f"{WIZARD}, spells: Poor Baby"
DRINKER = "Ada, warrior, ST 12 DEX 12 LK 12 SPD 12 CON 20, spear, items: potion (heal 2D)"


def battle_of(line, foes="ogre MR 30", *, magic=True, life=20):
    battle = with_powers(read_sides(line, foes, bestiary()))
    ada, *others = battle.fighters
    battle = replace(battle, fighters=(replace(ada, life=life), *others))
    return tnt.apply(battle, SplitAdds("Ada", magic=magic), RandomDice(Random(0)))[0]


def closed(battle):
    after, events = tnt.apply(battle, CloseTurn(), RandomDice(Random(0)))
    return after.fighters[0], events[0]


@pytest.mark.parametrize(("magic", "wiz"), [(True, 8), (False, 14)])
def test_a_standing_order_casts_only_if_allowed(magic, wiz):
    assert closed(battle_of(WIZARD, magic=magic))[0].wiz == wiz


@pytest.mark.parametrize("line", [WIZARD.replace("WIZ 14", "WIZ 5"), WIZARD.replace("ST 9", "ST 90")])
def test_it_attacks_when_the_spell_is_too_dear_or_the_weapon_is_better(line):
    assert closed(battle_of(line))[1].purpose == "attack"


@pytest.mark.parametrize(("magic", "life", "used"), [(True, 10, ("potion",)), (True, 11, ()), (False, 10, ())])
def test_it_drinks_at_half_con(magic, life, used):
    assert closed(battle_of(DRINKER, magic=magic, life=life))[0].used == used


def test_it_heals_before_it_harms():
    _, roll = closed(battle_of(HEALER, life=5))
    assert (roll.what, roll.target, roll.cost) == ("Poor Baby", "Ada", 14)


def test_the_permission_outlasts_a_new_split_and_an_export():
    battle, _ = tnt.apply(battle_of(DRINKER), SplitAdds("Ada", Adds(attack=1)), RandomDice(Random(0)))
    assert read_scenario(write_scenario(battle).encode()).battle.fighters[0].stance.magic


def test_the_odds_play_spells_and_specials():
    def chance(line, foes, magic=False):
        return forecast(battle_of(line, foes, magic=magic), TERMINAL, budget=60, seed=1).data["win"][0]

    assert chance(WIZARD, "ogre MR 19", magic=True) > chance(WIZARD, "ogre MR 19", magic=False) + 0.3
    assert chance(DRINKER, "rat MR 12") > chance(DRINKER, "rat MR 12, 1/venom (damage 20)") + 0.1
