"""Elves, dwarves, halflings and multiclasses."""

import pytest

from rules.d6 import Hero, Side, Troop
from rules.d6.effects import allowed, strike_worth
from rules.d6.settling import morale_bonus

GHOULS = Side("Ghouls", (Troop("ghouls", 3, 4, undead=True),))
ORCS = Side("Orcs", (Troop("orcs", 3, 2),))


@pytest.mark.parametrize(
    ("role", "enemy", "effects", "strike", "morale"),
    [
        ("elf", ORCS, ("strike", "guard"), 1, 0),
        ("dwarf", ORCS, ("strike",), 2, 1),
        ("halfling", ORCS, ("strike",), 2, 1),
        ("druid/thief", ORCS, ("strike", "guard", "terrain"), 2, 0),
        ("cleric/druid", ORCS, ("guard", "terrain"), 1, 0),
        ("cleric/druid", GHOULS, ("strike", "guard", "terrain"), 1, 0),
    ],
)
def test_a_hero_fights_as_each_of_its_classes(role, enemy, effects, strike, morale):
    hero = Hero("Al", role, 2, 9, 9)
    assert allowed(hero, enemy) == effects
    assert (strike_worth(hero, 2), morale_bonus(Side("Ours", heroes=(hero,)))) == (strike, morale)
