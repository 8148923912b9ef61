"""The games, by the `kind` on a battle's state."""

from typing import cast

from bot.games.d6.game import D6
from bot.games.game import AnyGame, GameState
from bot.games.tnt.game import TnT

# The cast is sound because a game is found by a state's kind, and is only handed that battle's own values.
GAMES = cast(dict[str, AnyGame], {"d6": D6(), "tnt": TnT()})


def game_of(state: GameState) -> AnyGame:
    return GAMES[state.kind]


def has_no_players(state: GameState) -> bool:
    """Whether no player is in the battle, and no side waits for one."""
    game = game_of(state)
    is_played = any(seat.player is not None for seat in game.lineup(state, False).seats)
    return not is_played and game.status(state).empty_side is None
