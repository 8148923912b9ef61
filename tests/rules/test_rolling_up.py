import pytest

from rules.dice import ScriptedDice
from rules.errors import Invalid
from rules.rolling_up import GEAR, free_name, roll_up
from rules.tnt.sheet import UNARMED

ELEVENS = [2, 4, 5] * 9


def ratings(rolled):
    sheet = rolled.character.sheet
    return sheet.st, sheet.con, sheet.dex, sheet.iq, sheet.lk, sheet.cha, sheet.wiz, sheet.spd


@pytest.mark.parametrize(
    ("kindred", "expected"),
    [
        ("human", (11, 11, 11, 11, 11, 11, 11, 11)),
        ("dwarf", (22, 22, 11, 11, 8, 11, 11, 11)),
        ("elf", (11, 8, 11, 17, 17, 22, 22, 11)),
        ("hobb", (6, 22, 17, 11, 17, 11, 11, 11)),
        ("leprechaun", (6, 11, 17, 17, 17, 11, 11, 11)),
        ("fairy", (3, 3, 22, 11, 22, 22, 22, 11)),
    ],
)
def test_a_kindred_multiplies_and_rounds_up(kindred, expected):
    rolled = roll_up("Fang", "warrior", kindred, ScriptedDice(ELEVENS))
    assert ratings(rolled) == expected
    assert (rolled.character.sheet.kindred, rolled.character.gold) == (kindred, 110)


def test_triples_add_and_roll_over_for_attributes_but_not_for_gold():
    dice = ScriptedDice([1, 1, 1, 6, 6, 6, 1, 2, 3, *ELEVENS[:21], 2, 2, 2])
    fang = roll_up("Fang", "warrior", "human", dice).character
    assert (fang.sheet.st, fang.gold, len(dice.left)) == (27, 60, 0)


@pytest.mark.parametrize("calling", GEAR)
def test_every_type_starts_armed_and_all_its_gear_is_understood(calling):
    made = roll_up("level 9 ST 3", calling, "human", ScriptedDice(ELEVENS)).character
    sheet = made.sheet
    assert (sheet.name, sheet.type, sheet.level, sheet.notes, made.items) == ("level 9 ST 3", calling, 1, (), ())
    assert sheet.weapon != UNARMED
    assert bool(sheet.spells) == (calling != "warrior")


def test_an_unknown_type_is_refused():
    with pytest.raises(Invalid, match="warrior, wizard, rogue"):
        roll_up("Fang", "pirate", "human", ScriptedDice(ELEVENS))


def test_a_taken_name_gets_a_number():
    assert free_name("Ann", ["ann", "Ann 2"]) == "Ann 3"
