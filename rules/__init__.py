"""The games, as pure functions: no I/O, no clock and no global randomness.

Each system offers `apply(state, action, dice) -> (state, events)`.
"""

from rules import d6, tnt
from rules.dice import Dice, RandomDice, ScriptedDice
from rules.errors import Refusal

__all__ = ["Dice", "RandomDice", "Refusal", "ScriptedDice", "d6", "tnt"]
