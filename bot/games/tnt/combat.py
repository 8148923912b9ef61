"""The `combat` option. It sets one house rule, so a choice travels, and is overridden, as any house rule is."""

from dataclasses import replace
from typing import Literal, get_args

from bot.games.game import GameState, HouseRules
from bot.games.tnt.flow import status
from rules import names
from rules.errors import Invalid
from rules.tnt import Battle
from rules.tnt.setup import with_house

Combat = Literal["saving-rolls", "standard"]
COMBATS: tuple[Combat, ...] = get_args(Combat)
BOTH = "both"  # for odds alone
STANDARD_COMBAT = "standard_combat"


def combat_rule(combat: str | None) -> HouseRules:
    """No choice sets nothing."""
    return {STANDARD_COMBAT: combat == "standard"} if combat else {}


def combat_of(battle: GameState) -> Combat | None:
    return COMBATS[battle.house.standard_combat] if isinstance(battle, Battle) else None


def offers_combat(battle: GameState) -> bool:
    return isinstance(battle, Battle)


def with_combat(battle: GameState, combat: str | None) -> GameState:
    """A command's own choice wins over the file's, the party's and the server's."""
    if combat is None:
        return battle
    if not isinstance(battle, Battle):
        raise Invalid("A d6 battle has only one kind of combat. Leave combat out.")
    return with_house(battle, replace(battle.house, standard_combat=combat == "standard"))


def restart_remarks(before: GameState, after: GameState) -> tuple[str, ...]:
    """What to say where `with_combat` has begun a turn anew."""
    if not (isinstance(before, Battle) and isinstance(after, Battle)):
        return ()
    was = status(before)
    again = [seat.name for seat in was.acted if seat not in status(after).acted]
    if not again:
        return ()
    return (
        f"The kind of combat has changed, so {was.round_name} begins again, for {names.listed(again)} too. "
        "Wounds and costs so far stay.",
    )
