"""Monsters of one kind, named together."""

from bot.systems.tnt import seats
from rules.tnt.actions import Enlist
from tests.rules.tnt.skirmish import Skirmish, hero, orc


def test_a_plural_takes_in_the_monster_that_came_first_and_has_no_number():
    game = Skirmish(hero(), orc("Rat"), orc("Ogre"))
    game.do(Enlist((orc("Rat"),)))
    assert seats.several(game.battle, "rats") == ["Rat", "Rat 2"]
