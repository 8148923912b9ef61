"""What conditions do to a fighter's stats. Attacks, advice and odds all ask here."""

from dataclasses import replace
from typing import get_args

from rules import names
from rules.tnt.effects import Attribute, ModifiedStat, Ongoing
from rules.tnt.model import Fighter
from rules.tnt.sheet import Sheet, Weapon

ATTRIBUTE_STATS: tuple[Attribute, ...] = get_args(Attribute)
MOST_TIMES = 1_000  # however many multipliers are piled up


def is_held(fighter: Fighter) -> bool:
    """A fighter who is held takes no action and no defence. A hold that counts from next turn has yet to begin."""
    return bool(fighter.conditions) and any(
        part.does == "held" for condition in fighter.conditions if not condition.waits for part in condition.parts
    )


def modified(fighter: Fighter, stat: ModifiedStat, value: int) -> int:
    """A stat under its conditions: everything added first, then multiplied, rounding up."""
    plus, percent = _modifiers(fighter, stat)
    return -(-(value + plus) * percent // 100)


def affected_sheet(fighter: Fighter, sheet: Sheet) -> Sheet:
    """The sheet with its attributes under their conditions. None goes under 1."""
    changed = {
        stat: max(1, modified(fighter, stat, getattr(sheet, stat))) for stat in ATTRIBUTE_STATS if getattr(sheet, stat)
    }
    return replace(sheet, **changed)  # type: ignore[arg-type]


def affected_ca(fighter: Fighter, ca: int) -> int:
    if fighter.sheet:
        ca += _worked_out(affected_sheet(fighter, fighter.sheet)).ca - _worked_out(fighter.sheet).ca
    return max(0, modified(fighter, "ca", ca))


def affected_adds(fighter: Fighter, adds: int) -> int:
    if fighter.sheet:
        adds += _worked_out(affected_sheet(fighter, fighter.sheet)).adds - _worked_out(fighter.sheet).adds
    return modified(fighter, "adds", adds)


def affected_armor(fighter: Fighter) -> int:
    return max(0, modified(fighter, "armor", fighter.armor)) if fighter.conditions else fighter.armor


def affected_weapon(fighter: Fighter, weapon: Weapon) -> tuple[int, int]:
    """The weapon's plus, and how many times its dice and plus count."""
    if not fighter.conditions:
        return weapon.plus, 1
    plus, percent = _modifiers(fighter, "weapon")
    return weapon.plus + plus, percent // 100


def shown_name(condition: Ongoing) -> str:
    """Its label, if it has one: "poisoned", and not the name of the spell."""
    return next((part.label for part in condition.parts if part.does == "label"), condition.name)


def answers_to(condition: Ongoing, typed: str) -> bool:
    """By its name or any label, with or without an ending: "poisoned" is "poison"."""
    words = {"held": "held", "regenerate": "regenerates"}
    labels = (words.get(part.does, part.label) for part in condition.parts)
    return _stem(typed) in map(_stem, filter(None, (condition.name, *labels)))


def _stem(name: str) -> str:
    return names.key(name).removesuffix("d").removesuffix("e")


def _worked_out(sheet: Sheet) -> Sheet:
    """An attribute moves CA and adds even where those were set outright, if the sheet has what they come from."""
    return replace(sheet, set_ca=None, set_adds=None)


def _modifiers(fighter: Fighter, stat: ModifiedStat) -> tuple[int, int]:
    plus = 0
    percent = 100
    for condition in fighter.conditions:
        for part in condition.parts:
            if part.stat == stat:
                plus += part.plus
                percent = min(100 * MOST_TIMES, percent * part.percent // 100)
    return plus, percent
