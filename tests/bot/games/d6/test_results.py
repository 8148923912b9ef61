import pytest

from bot.games.d6.text import forces, settled_passage
from bot.games.d6.views import whole_view
from bot.text.markup import TERMINAL
from rules import ScriptedDice, d6
from rules.d6.actions import FrontOrders, PlayRound, Withdraw
from tests.rules.d6.test_labels import gates
from tests.rules.d6.test_names import do


def test_a_decided_front_names_its_winner():
    battle = do(gates("North", "South", "East"), Withdraw("Watch (North)"), Withdraw("Raiders (South)"))
    headings = [line for line in forces(whole_view(battle), TERMINAL) if line.startswith("⚑")]
    assert headings == ["⚑ North · won by Raiders", "⚑ South · won by Watch", "⚑ East"]


@pytest.mark.parametrize(
    ("count", "hp", "verdict"),
    [
        (1, 20, "Watch loses its last troop"),
        (2, 20, "Watch loses its last 2 troops"),
        (1, 0, "Watch: the last one falls"),
    ],
)
def test_a_side_is_not_said_to_have_fallen_while_a_hero_stands(count, hp, verdict):
    watch = d6.Side("Watch", (d6.Troop("spears", count, 2),), (d6.Hero("Berit", "fighter", 1, hp, 20),))
    battle = d6.Battle((d6.Front((watch, d6.Side("Raiders", (d6.Troop("axes", 4, 2),)))),))
    orders = FrontOrders(((1,) * watch.total, (6,) * 4))
    _, events = d6.apply(battle, PlayRound((orders,)), ScriptedDice([]))
    [settled] = [event for event in events if isinstance(event, d6.events.RoundSettled)]
    assert verdict in [line.split(" · ")[0] for line in settled_passage(settled, TERMINAL).lines]
