import pytest

from bot.games.d6.odds import edits_to
from rules.d6.scaling import at_strength
from rules.estimates import Strength
from tests.rules.d6.armies import War, side, troop

WARS = {
    "across the field": [("orcs", 12), ("orcs", 6)],
    "on another front": [("elves", 12), ("orcs", 6), ("elves", 12), ("orcs", 3)],
}


@pytest.mark.parametrize("namesakes", WARS)
def test_foes_are_fitted_though_other_troops_have_their_name(namesakes):
    game = War(*(side("Blue" if place % 2 else "Red", troop(*kind)) for place, kind in enumerate(WARS[namesakes])))
    wanted = at_strength(game.battle, Strength(10))
    assert wanted != game.battle
    for edit in edits_to(game.battle, wanted):
        game.do(edit)
    assert game.battle == wanted
