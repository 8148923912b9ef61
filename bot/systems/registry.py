"""The game systems, by the `kind` on a battle's state. To add a system, add its adapter here."""

from bot.systems.d6.adapter import D6System
from bot.systems.protocol import GameState, System
from bot.systems.tnt.adapter import TntSystem
from rules.notation.library import NO_LIBRARY, Library

SYSTEMS: dict[str, System] = {"d6": D6System(), "tnt": TntSystem()}


def system_of(state: GameState) -> System:
    return SYSTEMS[state.kind]


def with_built_in_powers(state: GameState) -> GameState:
    """For a state that has met no GM's library: one from the command line, or stored before spells had effects."""
    looked_up: GameState = system_of(state).flow.with_library(state, NO_LIBRARY)
    return looked_up


def with_powers_from(library: Library, state: GameState) -> GameState:
    """For a state with newcomers. It can be slow, so it is work for the queue or a thread."""
    flow = system_of(state).flow
    flow.check_size(state)
    looked_up: GameState = flow.with_library(state, library)
    return looked_up
