"""The game systems, by the `kind` on a battle's state. To add a system, add its adapter here."""

from typing import cast

from bot.games.d6.game import D6
from bot.games.protocol import Campaign, Characters, GameState, GameSystem, Tagged
from bot.games.tnt.game import TNT
from rules import limits
from rules.campaign.bands import Muster, People
from rules.characters import SheetChanges
from rules.errors import Illegal
from rules.library import NO_LIBRARY, Library

# The cast is sound because a system is found by a state's kind, and is only handed that battle's own values.
SYSTEMS = cast(dict[str, GameSystem], {"d6": D6, "tnt": TNT})


def system_of(state: GameState) -> GameSystem:
    return SYSTEMS[state.kind]


def has_no_players(state: GameState) -> bool:
    """Whether no player is in the battle, and no side waits for one."""
    system = system_of(state)
    is_played = any(seat.player is not None for seat in system.roster(state, False).seats)
    return not is_played and system.status(state).empty_side is None


def characters_of(state: GameState) -> Characters[GameState, Tagged]:
    system = system_of(state)
    if system.characters is None:
        raise Illegal(f"A {system.title} battle has no saved characters.")
    return system.characters


def campaign_of(state: GameState) -> Campaign[GameState]:
    system = system_of(state)
    if system.campaign is None:
        raise Illegal(f"A {system.title} battle has no part in a campaign.")
    return system.campaign


def bands_in(state: GameState) -> dict[Muster, People]:
    campaign = system_of(state).campaign
    return campaign.bands_in(state) if campaign else {}


def character_parts() -> list[Characters[GameState, Tagged]]:
    return [system.characters for system in SYSTEMS.values() if system.characters]


def sheet_changes_in(state: GameState) -> list[tuple[int, SheetChanges]]:
    characters = system_of(state).characters
    return characters.sheet_changes(state) if characters else []


def needs_library(state: GameState) -> bool:
    """Whether someone has arrived whose spells, items or specials have yet to be looked up."""
    powers = system_of(state).powers
    return powers is not None and powers.needs_library(state)


def with_built_in_powers(state: GameState) -> GameState:
    """For a state that has met no GM's library: one from the command line, or one that is only weighed."""
    powers = system_of(state).powers
    return powers.with_powers(state, NO_LIBRARY) if powers else state


def with_powers_from(library: Library, state: GameState) -> GameState:
    """For a state with newcomers."""
    powers = system_of(state).powers
    if powers is None:
        return state
    limits.check(powers.count(state), limits.POWERS, "spells, items and specials in a battle")
    return powers.with_powers(state, library)
