"""The `combat` option. It sets one house rule, so a choice travels, and is overridden, as any house rule is."""

from typing import Literal, get_args

from bot.games.requests import HouseRules

Combat = Literal["saving-rolls", "standard"]
COMBATS: tuple[Combat, ...] = get_args(Combat)
BOTH = "both"  # for odds alone
STANDARD_COMBAT = "standard_combat"


def combat_rule(combat: str | None) -> HouseRules:
    """No choice sets nothing."""
    return {STANDARD_COMBAT: combat == "standard"} if combat else {}
