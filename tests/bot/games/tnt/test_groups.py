"""Monsters of one kind, named together."""

import pytest

from bot.games.tnt import seats
from bot.games.tnt.text import position as position_text
from bot.games.tnt.text.position import glance
from bot.text.markup import TERMINAL
from rules.tnt.actions import Enlist
from tests.rules.tnt.skirmish import Skirmish, hero, orc


def test_a_plural_takes_in_the_monster_that_came_first_and_has_no_number():
    game = Skirmish(hero(), orc("Rat"), orc("Ogre"))
    game.do(Enlist((orc("Rat"),)))
    assert seats.several(game.battle, "rats") == ["Rat", "Rat 2"]


@pytest.mark.parametrize("describe", [glance, position_text.position, position_text.secrets])
@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Rat 1", "Rat 2", "Rat 3"], "Rat 1–3"),
        (["Rat 1", "Rat 4"], "Rat 1, 4"),
        (["Rat 1", "Rat 7", "Rat 3"], "Rat 1, 7, 3"),
        (["Rat", "Rat 2"], "Rat, Rat 2"),
        (["Rat", "Rat 2", "Rat 3", "Rat 4"], "Rat, Rat 2–4"),
    ],
)
def test_a_shared_line_names_just_those_who_are_there(describe, names, shown):
    game = Skirmish(hero(), *map(orc, names))
    [line] = [line for line in describe(game.battle, TERMINAL).lines if line.startswith("Rat")]
    assert line.startswith(shown)
