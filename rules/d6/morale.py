"""Morale: when a side checks, and against what."""

from dataclasses import replace

from rules.d6.casualties import Harm
from rules.d6.effects import classes_of
from rules.d6.model import Side

FEARLESS = 12
INSPIRING_CLASSES = ("fighter", "ranger")


def bonus(side: Side) -> int:
    """+1 under a fighter or a ranger."""
    leader = side.leader
    return 1 if leader is not None and not classes_of(leader).isdisjoint(INSPIRING_CLASSES) else 0


def shake(side: Side, total_before: int, harm: Harm) -> tuple[Side, bool]:
    """Note a round's harm, and say whether it calls for a check.

    A side checks after its first casualty, and on coming down to half its starting total: once, if both
    come together. A score of 12 never checks.
    """
    total = side.total
    lost = side.lost + total_before - total
    downed = any(hp and hero.hp <= 0 for hero, hp in zip(side.heroes, harm.hp_lost, strict=True))
    bloodied = side.bloodied or bool(harm.fallen or side.fallen) or downed
    halved = side.halved or total <= lost
    shaken = (bloodied, halved) != (side.bloodied, side.halved)
    side = replace(side, lost=lost, bloodied=bloodied, halved=halved)
    return side, shaken and side.morale is not None and side.morale + bonus(side) < FEARLESS


def routs(side: Side, rolled: int) -> bool:
    """A side routs on 2d6 over its score."""
    return side.morale is not None and rolled > side.morale + bonus(side)
