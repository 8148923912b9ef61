"""A server's defaults, its GM role and its house rules."""

from dataclasses import dataclass

from rules.tnt import HouseRules


@dataclass(frozen=True, slots=True)
class ServerSettings:
    gm_role: int | None = None  # its members may run any battle
    deadline: int = 0  # seconds; 0 is none
    pictures: bool = True
    auto_close: bool = True
    hidden: bool = False
    morale: bool = False  # on for a d6 side that gives no score, in a fight typed as a line or into the form
    house: HouseRules = HouseRules()
