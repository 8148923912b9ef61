from dataclasses import replace

import pytest

from rules import Refusal, limits, tnt
from rules.notation.fights import read_fighters
from rules.notation.reading import Reading
from rules.tnt.actions import CloseTurn, Enlist, Remove
from rules.tnt.setup import set_up
from rules.tnt.sheet import Spell
from tests.rules.d6.playing import assert_has
from tests.rules.tnt.skirmish import ADA, HIT, MISS, SLING, SWORD, Skirmish, hero, hold, orc


@pytest.mark.parametrize(
    ("four", "ca", "adds"),
    [
        ((12, 12, 9, 9), 11, 0),
        ((13, 12, 12, 12), 12, 1),
        ((8, 9, 9, 9), 9, -1),
        ((10, 14, 16, 10), 13, 6),
        ((22, 16, 5, 17), 15, 15),
    ],
)
def test_ca_and_adds_come_from_four_attributes(four, ca, adds):
    st, dex, lk, spd = four
    assert_has(hero(st=st, dex=dex, lk=lk, spd=spd, set_adds=None), ca=ca, adds=adds)


@pytest.mark.parametrize(
    ("sheet", "adds", "armor", "shield"),
    [
        ({"type": "rogue"}, 0, 8, 3),
        ({"type": "warrior"}, 3, 16, 6),
        ({"type": "warrior", "doubled_armor": 1}, 3, 17, 6),
    ],
)
def test_a_warrior_adds_its_level_and_doubles_its_armour(sheet, adds, armor, shield):
    made = hero(level=3, armor=5, shield=3, set_adds=None, **sheet)
    assert_has(made, level=3, adds=adds, armor=armor, full_armor=armor, shield=shield)


@pytest.mark.parametrize(("spent", "armor", "wiz"), [(2, 3, 4), (9, 0, 0)])
def test_a_character_joins_as_its_sheet_left_it(spent, armor, wiz):
    made = hero(wounds=7, armor=5, wear=spent, wiz=6, wiz_spent=spent, missile=SLING)
    assert_has(made, life=13, max_life=20, armor=armor, full_armor=5, wiz=wiz, weapon=SWORD, missile=SLING)


def test_a_sheet_with_ca_and_adds_outright_needs_only_con():
    assert_has(hero(st=0, dex=0, lk=0, spd=0, set_ca=15, set_adds=4), ca=15, adds=4)


@pytest.mark.parametrize(("mr", "level", "dice"), [(1, 0, 1), (9, 0, 1), (10, 1, 2), (39, 3, 4), (9999, 999, 1000)])
def test_a_monsters_level_and_dice_come_from_its_rating(mr, level, dice):
    assert_has(orc(mr=mr), life=mr, max_life=mr, level=level, weapon=tnt.Weapon(dice), armor=0, shield=0)


@pytest.mark.parametrize(("kind", "armor", "shield"), [("", 8, 3), (", warrior", 16, 6)])
def test_a_monsters_armour_is_doubled_if_it_is_a_warrior(kind, armor, shield):
    [made] = read_fighters(f"orc MR 18, armor 5, shield 3{kind}", 1, Reading())
    assert_has(made, armor=armor, full_armor=armor, shield=shield)


@pytest.mark.parametrize(
    ("figures", "three_quarters", "ca", "adds"),
    [
        ({"mr": 18}, False, 18, 9),
        ({"mr": 19}, False, 19, 10),
        ({"mr": 18}, True, 14, 9),
        ({"mr": 19}, True, 14, 10),
        ({"ca": 25, "adds": 2}, True, 25, 2),
    ],
)
def test_a_monsters_ca_and_adds(figures, three_quarters, ca, adds):
    game = Skirmish(hero(), orc(**figures), house=tnt.HouseRules(three_quarter_ca=three_quarters))
    game.do(hold())
    [swing] = game.rolls(CloseTurn(), *HIT, 1, 1)
    assert (swing.save.rating, swing.blow.adds) == (ca, adds)


def test_a_monsters_level_and_weapon_may_be_set_outright():
    assert_has(orc(level=4, weapon=SWORD), level=4, weapon=SWORD)


@pytest.mark.parametrize(
    ("present", "arriving", "named"),
    [
        (["Rat"], ["Orc"], ["Orc"]),
        (["Rat"], ["Orc", "Orc", "Orc"], ["Orc 1", "Orc 2", "Orc 3"]),
        (["Orc"], ["Orc"], ["Orc 2"]),
        (["Cave orc"] * 3, ["Cave orc"], ["Cave orc 4"]),
        (["Orc chief"], ["Orc"], ["Orc"]),
        (["Rat"], ["Orc 1", "Orc", "Orc"], ["Orc 1", "Orc 2", "Orc 3"]),
    ],
)
def test_monsters_that_share_a_name_are_numbered(present, arriving, named):
    game = Skirmish(hero(), *map(orc, present))
    [event] = game.do(Enlist(tuple(map(orc, arriving))))
    assert (event.side, [fighter.name for fighter in event.fighters]) == ("Foes", named)


def test_setting_up_twice_changes_nothing():
    battle = Skirmish(hero(), orc(), orc()).battle
    assert set_up(battle) == battle


def test_a_removed_monsters_number_is_not_used_again():
    game = Skirmish(hero(), orc(), orc())
    game.do(Remove("Orc 2"))
    assert game.do(Enlist((orc(),)))[0].fighters[0].name == "Orc 3"


def test_whoever_joins_in_mid_turn_acts_in_it():
    game = Skirmish(hero(), orc())
    game.do(hold())
    game.do(Enlist((orc("Rat"),)))
    assert [roll.who for roll in game.rolls(CloseTurn(), *MISS, *MISS)] == ["Orc", "Rat"]


def test_a_saved_character_comes_back_as_it_left():
    game = Skirmish(replace(hero(wounds=5), sheet_id=3, player=7), hero("Bo"), orc())
    game.do(Remove("Ada"))
    [event] = game.do(Enlist((replace(hero(), sheet_id=3, player=8),)))
    assert_has(game["Ada"], life=15, player=8, gone=False)
    assert (event.side, event.fighters, len(game.battle.fighters)) == ("Party", (game["Ada"],), 3)


def test_a_character_joins_as_it_is_if_it_has_its_own_name():
    game = Skirmish(hero(), orc())
    game.refuses(Enlist((hero(),)), "is taken")
    assert len(game.do(Enlist((hero("Bo", wounds=20),)))) == 1
    game.refuses(hold("Bo"), "is down")


@pytest.mark.parametrize("side", [(hero(wounds=20), orc()), (hero(), hero("Bo", side=1, wounds=20))])
def test_a_battle_cannot_start_with_a_side_all_down(side):
    with pytest.raises(Refusal, match="already decided"):
        Skirmish(*side)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"con": 0}, "needs CON"),
        ({"st": 0, "spd": 0}, "needs ST, SPD"),
        ({"dex": 0, "set_ca": 9, "set_adds": None}, "needs DEX"),
        ({"level": -1}, "level"),
        ({"level": limits.LEVEL + 1}, "level"),
        ({"armor": -1}, "figures"),
        ({"wounds": limits.NUMBER + 1}, "figures"),
        ({"weapon": tnt.Weapon(0)}, "at least 1 die"),
        ({"missile": tnt.Weapon(1, -limits.NUMBER - 1)}, "a plus of at most"),
        ({"weapon": tnt.Weapon(limits.DICE + 1)}, "dice in a roll"),
        ({"spells": (Spell("Mirage"),) * limits.KINDS, "talents": (("Riding", 9),)}, "spells and talents"),
    ],
)
def test_an_impossible_sheet_is_refused(sheet, words):
    with pytest.raises(Refusal, match=words):
        hero(**sheet)


@pytest.mark.parametrize(
    "sheet",
    [{"level": 0}, {"level": limits.LEVEL}, {"con": limits.NUMBER}, {"weapon": tnt.Weapon(1, limits.NUMBER)}],
)
def test_a_sheet_may_reach_the_limits(sheet):
    assert Skirmish(hero(**sheet), orc())["Ada"].sheet == replace(ADA, **sheet)


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ({"mr": 0}, "MR must be"),
        ({"mr": limits.RATING + 1}, "MR must be"),
        ({"armor": -1}, "figures"),
        ({"ca": -1}, "figures"),
        ({"adds": 5 * limits.NUMBER}, "figures"),
        ({"level": -1}, "level"),
        ({"level": 1000}, "level"),
        ({"missile": tnt.Weapon(0)}, "at least 1 die"),
    ],
)
def test_an_impossible_monster_is_refused(figures, words):
    with pytest.raises(Refusal, match=words):
        orc(**figures)


def test_a_battle_holds_no_more_than_the_limit_of_fighters(monkeypatch):
    monkeypatch.setattr(limits, "FIGHTERS", 3)
    game = Skirmish(hero(), orc())
    game.do(Enlist((orc(),)))
    game.refuses(Enlist((orc(),)), "3 fighters in a battle")


def test_a_warriors_armour_and_shield_may_both_reach_the_limit():
    assert orc(armor=2 * limits.NUMBER, shield=2 * limits.NUMBER).armor == 4 * limits.NUMBER
