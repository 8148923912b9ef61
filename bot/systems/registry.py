"""The game systems, by the `kind` on a battle's state. To add a system, add its adapter here."""

from bot.systems.d6.adapter import D6System
from bot.systems.protocol import GameState, System
from bot.systems.tnt.adapter import TntSystem
from rules.notation.library import NO_LIBRARY

SYSTEMS: dict[str, System] = {"d6": D6System(), "tnt": TntSystem()}


def system_of(state: GameState) -> System:
    return SYSTEMS[state.kind]


def with_built_in_powers(state: GameState) -> GameState:
    """For a state that has met no GM's library: one from the command line, or stored before spells had effects."""
    looked_up: GameState = system_of(state).flow.with_library(state, NO_LIBRARY)
    return looked_up
