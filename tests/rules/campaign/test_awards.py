from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.awards import Award, share_out
from rules.campaign.goods import Goods, carried
from rules.errors import Illegal, Invalid
from rules.notation.lists import read_item
from rules.notation.sheets import read_character
from rules.tnt import rewards
from tests.examples import BRION, CIRRETH

PAIR = [read_character(BRION), read_character(CIRRETH)]
HERO = read_character("Anselm, level 3 cleric, 14 hp")


@given(st.integers(0, 10**6), st.integers(1, 25))
def test_shares_of_gold_are_equal_and_lose_nothing(amount, among):
    paid, left = share_out(Award(gold=amount), PAIR[:1] * among)
    assert ({carried(one).gold for one in paid}, left.gold) == ({amount // among}, amount % among)


def test_a_half_share_is_half_and_the_odd_points_go_to_the_first():
    paid, left = share_out(Award(gold=101), [HERO] * 4, ["none", "full", "full", "half"], xp_for_gold=True)
    assert ([one.gold for one in paid], left.gold) == ([0, 40, 40, 20], 1)
    assert [one.hero.xp for one in paid] == [0, 41, 40, 20]


def test_an_odd_point_and_an_odd_piece_do_not_both_go_to_the_first():
    paid, _ = share_out(Award(xp=225, gold=101), [HERO] * 2, xp_for_gold=True)
    assert [one.hero.xp for one in paid] == [163, 163]


def test_xp_go_to_heroes_ap_to_sheets_and_gold_to_both():
    (brion, anselm), _ = share_out(Award(ap=100, xp=50, gold=30), [PAIR[0], HERO])
    assert (brion.sheet.ap, anselm.hero.xp, carried(brion).gold, carried(anselm).gold) == (100, 50, 15, 15)
    with pytest.raises(Illegal, match="XP are for d6 heroes"):
        share_out(Award(xp=50), PAIR)
    with pytest.raises(Illegal, match="go on T&T sheets"):
        share_out(Award(ap=50), [HERO])


@pytest.mark.parametrize(("gold", "xp"), [(30, 35), (-30, 5)])
def test_each_gold_piece_that_a_hero_gets_is_one_xp(gold, xp):
    [paid], _ = share_out(Award(xp=5, gold=gold), [replace(HERO, gold=30)], xp_for_gold=True)
    assert paid.hero.xp == xp


def test_nobody_pays_more_than_they_have():
    with pytest.raises(Illegal, match="Brion has no gold"):
        share_out(Award(gold=-2), PAIR)


def test_items_are_shared_only_if_they_divide_and_add_to_those_carried():
    potions = read_item("2 healing potions (heal 2D)")
    once, left = share_out(Award(items=(potions, read_item("rope"))), PAIR)
    assert left == Goods(items=(read_item("rope"),))
    again, _ = share_out(Award(items=(potions,), each=True), once)
    assert [one.items for one in again] == [(replace(potions, count=3),)] * 2


def test_a_raise_costs_ten_times_the_present_value():
    sheet = replace(PAIR[0].sheet, ap=220)
    assert rewards.raised(sheet, "strength") == replace(sheet, st=23, ap=0)
    with pytest.raises(Illegal, match="costs 220 AP, and Brion has 219"):
        rewards.raised(replace(sheet, ap=219), "ST")
    with pytest.raises(Invalid, match="has no attribute"):
        rewards.raised(sheet, "WIZ")


@pytest.mark.parametrize(
    ("changes", "due"), [({"st": 29}, None), ({"spd": 30}, 3), ({"con": 40}, None), ({"st": 30, "type": "rogue"}, None)]
)
def test_a_warriors_level_follows_its_best_fighting_attribute(changes, due):
    assert rewards.level_due(replace(PAIR[0].sheet, **changes)) == due
