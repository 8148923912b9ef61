"""Tunnels & Trolls combat by saving rolls, after The Lone Delver's system."""

from rules.tnt import actions, events
from rules.tnt.engine import apply
from rules.tnt.model import Battle, Fighter, HouseRules
from rules.tnt.sheet import Sheet, Weapon

__all__ = ["Battle", "Fighter", "HouseRules", "Sheet", "Weapon", "actions", "apply", "events"]
