from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.bestiary import bestiary
from rules import d6
from rules.campaign import awards
from rules.campaign.bands import Band, People, half_of, joined, mustered, picked, rested, write_people
from rules.d6 import actions
from rules.d6.setup import set_up
from rules.dice import ScriptedDice
from rules.errors import Illegal, Invalid
from rules.library import Library
from rules.notation.bands import check_band_name, read_pick, read_recruits
from rules.notation.library_entries import read_entry
from rules.notation.reading import Reading


def band(text):
    return Band("Red Fang", joined(People(), read_recruits(text, bestiary(), Reading())[0]))


@pytest.mark.parametrize(
    ("typed", "staying", "going"),
    [
        ("4 orcs", "8 orcs, 1 ogre, 19 non-combatants", "4 orcs"),
        ("1 orc and 1 non-combatant", "11 orcs, 1 ogre, 18 non-combatants", "1 orc, 1 non-combatant"),
        ("half", "6 orcs, 1 ogre, 19 non-combatants", "6 orcs"),
        ("troops", "19 non-combatants", "12 orcs, 1 ogre"),
        ("", "nobody", "12 orcs, 1 ogre, 19 non-combatants"),
    ],
)
def test_people_are_picked_by_kind(typed, staying, going):
    source = band("12 orcs, 1 ogre and 19 non-combatants")
    assert tuple(map(write_people, picked(source, read_pick(typed, source.people, Reading())))) == (staying, going)


@pytest.mark.parametrize(
    ("typed", "complaint"), [("13 orcs", "only 12 orcs"), ("2 prisoners", "has no non-combatants"), ("1 elf", "elf")]
)
def test_no_more_are_picked_than_there_are(typed, complaint):
    with pytest.raises((Illegal, Invalid), match=complaint):
        picked(band("12 orcs"), read_pick(typed, People(), Reading()))


@given(st.lists(st.integers(1, 50), min_size=1, max_size=5))
def test_halves_lose_nobody_and_differ_by_one_at_most(counts):
    whole = Band("Host", People(tuple(d6.Troop(f"kind {'abcde'[n]}x", count, 2) for n, count in enumerate(counts))))
    staying, going = picked(whole, half_of(whole.people))
    assert 0 <= staying.fighters - going.fighters <= 1
    assert set(joined(staying, going).troops) == set(whole.people.troops)


def test_a_rest_heals_wounds():
    [ogres] = band("3 ogres").people.troops
    hurt = Band("Big", People((replace(ogres, count=1), replace(ogres, count=1, halves=ogres.halves - 4, wounds=4))))
    assert write_people(hurt.people) == "1 ogre, 1 wounded ogre"
    assert rested(hurt).people.troops == (replace(ogres, count=2),)


@pytest.mark.parametrize("name", ["Snarks", "The party", "brion", "me", "12 Swords", "Us vs Them", "Red, White"])
def test_a_name_that_a_fight_would_misread_is_refused(name):
    with pytest.raises(Invalid, match="name of its own"):
        check_band_name(name, ["Brion"], Library([read_entry("snark HD 2")]))


def test_a_battle_keeps_each_bands_troops_apart_and_remembers_one_that_is_gone():
    left, right = mustered(1, band("2 orcs")), mustered(2, band("3 orcs"))
    battle = set_up(d6.Battle((d6.Front((d6.Side("Left", left), d6.Side("Rats", (d6.Troop("rats", 9, 1),)))),)))
    battle, _ = d6.apply(battle, actions.Reinforce("Left", right), ScriptedDice([]))
    assert [(troop.count, troop.band.id) for troop in battle.fronts[0].sides[0].troops] == [(2, 1), (3, 2)]
    battle, _ = d6.apply(battle, actions.Remove("orcs (Left)"), ScriptedDice([]))
    assert ([muster.id for muster in battle.bands], battle.sent_home) == ([1, 2], left)


@pytest.mark.parametrize(
    ("hit_dice", "xp"),
    [
        (0.5, 5), (1, 10), (1.5, 15), (2, 20), (2.5, 25), (3, 35), (3.5, 50), (4, 75), (4.5, 125), (5, 175), (5.5, 225),
        (6, 275), (6.5, 350), (7, 450), (7.5, 450), (8, 650), (9, 900), (10.5, 900), (11, 1100), (13, 1350), (16, 1350),
        (17, 2000), (21, 2500), (22, 2750), (24, 3250),
    ],
)  # fmt: skip
def test_a_foe_is_worth_what_the_table_says(hit_dice, xp):
    assert awards.xp_for(int(2 * hit_dice)) == xp
