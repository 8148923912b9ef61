from bot.games.tnt import log, views
from bot.games.tnt.text import events as event_text
from bot.text.markup import TERMINAL
from rules.tnt.actions import Pair
from tests.rules.tnt.skirmish import HIT, Skirmish, attack, hero, hold, orc


def test_a_villains_defence_is_hidden_in_an_attack_on_a_monster_beside_it():
    game = Skirmish(hero(), orc(), hero("Vex", side=1, set_adds=206))
    game.do(Pair(("Vex",), "Ada"))
    game.do(hold("Vex"))
    [roll] = game.rolls(attack(), *HIT)
    assert roll.save.defence == 103

    seen = [views.player_event(roll)]
    [passage] = event_text.tell(seen, TERMINAL, whole=True)
    assert passage.lines == ["Ada misses Orc", "rolled 5+6"]
    assert "total" not in log.data(seen, views.player_view(game.battle))["open_turn"]["rolls"][0]
