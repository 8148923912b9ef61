"""The table of types, the house rules that go with it, and the 5th edition's gear, in both kinds of combat."""

import pytest

from rules import tnt
from rules.notation.sheets import read_character, write_character
from rules.tnt.actions import Adds, CloseTurn, Edit
from rules.tnt.field import Field
from rules.tnt.rewards import level_due
from rules.tnt.tactics import advice
from tests.rules.tnt.skirmish import HIT, MISS, SLING, Skirmish, attack, hero, orc

ATTRIBUTES = {"ST": "st", "DEX": "dex", "LK": "lk", "SPD": "spd", "CON": "con", "INT": "iq", "WIZ": "wiz", "CHR": "cha"}
AXE = tnt.Weapon(3, 0, "axe")


@pytest.mark.parametrize(
    ("kind", "armor", "adds", "level_from"),
    [
        ("warrior", 40, 5, "ST DEX LK SPD"),
        ("ranger", 40, 5, "ST DEX LK SPD"),
        ("paragon", 40, 2, "ST LK INT WIZ"),
        ("wizard", 20, 2, "DEX INT WIZ CHR"),
        ("rogue", 20, 2, "DEX LK INT WIZ"),
        ("citizen", 20, 2, "ST LK CON CHR"),
        ("specialist", 20, 2, ""),
    ],
)
def test_what_each_type_changes(kind, armor, adds, level_from):
    character = read_character(f"Ada, level 3 {kind}, ST 14 DEX 10 LK 10 SPD 10 CON 10, plate, tower shield")
    assert (character.sheet.type, character.sheet.protection, character.sheet.adds) == (kind, armor, adds)
    assert read_character(write_character(character), "Ada") == character
    raising = [label for label, field in ATTRIBUTES.items() if level_due(tnt.Sheet("Ada", kind, **{field: 29})) == 2]
    assert raising == level_from.split()


def test_a_ranger_with_hit_points_and_no_attributes_is_a_d6_hero():
    character = read_character("Ada, level 3 ranger, 14 hp")
    assert (character.sheet, character.hero.role) == (None, "ranger")


def test_a_quarterstaff_is_for_melee_and_a_sling_is_a_missile():
    sheet = read_character("Ada, wizard, ST 10 DEX 10 LK 10 SPD 10 CON 10, sling, quarterstaff").sheet
    assert (sheet.weapon, sheet.missile) == (tnt.Weapon(2, 0, "quarterstaff"), tnt.Weapon(2, 0, "sling"))


@pytest.mark.parametrize(
    ("limits", "sheet", "adds"),
    [
        (False, {"type": "citizen"}, 10),
        (False, {"type": "wizard", "weapon": AXE}, 10),
        (True, {"type": "citizen", "set_adds": 9}, 5),
        (True, {"type": "citizen", "set_adds": -3}, -3),
        (True, {"type": "wizard"}, 10),
        (True, {"type": "wizard", "weapon": AXE}, 0),
        (True, {"type": "wizard", "weapon": AXE, "set_adds": -3}, -3),
        (True, {"type": "rogue", "weapon": AXE}, 10),
    ],
)
def test_type_limits(limits, sheet, adds):
    ada = hero(**sheet)
    faces = (3,) * ada.weapon.dice
    by_saves = Skirmish(ada, orc(), house=tnt.HouseRules(type_limits=limits))
    assert advice.preview(Field(by_saves.battle), 0, 1).split.damage == adds
    assert by_saves.do(attack(), *HIT, *faces)[0].blow.adds == adds
    by_the_book = Skirmish(ada, orc(), house=tnt.HouseRules(type_limits=limits, standard_combat=True))
    assert by_the_book.do(attack(), *faces)[0].effort.adds == adds


def test_a_wizards_limit_goes_by_the_weapon_that_is_used():
    game = Skirmish(hero(type="wizard", weapon=AXE, missile=SLING), orc(), house=tnt.HouseRules(type_limits=True))
    game.refuses(attack(adds=Adds(attack=2)), "no adds with a weapon of over 2D")
    assert game.do(attack(weapon="sling"), 6, 6, *HIT, 3)[0].blow.adds == 10


@pytest.mark.parametrize(("lose", "weapon", "dice"), [(False, None, 4), (True, None, 2), (True, AXE, 3)])
def test_a_wounded_monster_may_lose_its_own_dice(lose, weapon, dice):
    for standard in (False, True):
        house = tnt.HouseRules(monsters_lose_dice=lose, standard_combat=standard)
        game = Skirmish(hero(con=99), orc(mr=35, weapon=weapon), house=house)
        game.do(Edit("Orc", "life", -20, relative=True))
        game.do(attack(), *MISS)
        [first, *_] = game.do(CloseTurn(), *(() if standard else HIT), *(2,) * dice)
        assert (first.sides[1].contributions[0].effort if standard else first.blow).faces == (2,) * dice
