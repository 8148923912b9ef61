"""Group combat by hit dice, after gsllc's Risk-like system for AD&D."""

from rules.d6 import actions, events
from rules.d6.engine import apply
from rules.d6.model import Battle, Front, Hero, Side, Troop

__all__ = ["Battle", "Front", "Hero", "Side", "Troop", "actions", "apply", "events"]
