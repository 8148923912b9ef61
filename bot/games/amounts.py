"""An amount of harm or healing, as the GM gives it."""

import re
from dataclasses import dataclass

from rules import limits
from rules.d6.model import Unit
from rules.dice import Dice
from rules.dice.rolls import Roll, roll
from rules.errors import Invalid
from rules.notation.dice import read_expression
from rules.notation.hit_dice import HIT_POINTS, LABEL

_UNITS: dict[Unit, str] = {"creatures": "creatures?|troops?", "HD": LABEL, "hp": f"{HIT_POINTS}|damage"}


@dataclass(frozen=True, slots=True)
class Amount:
    points: int
    unit: Unit | None = None
    roll: Roll | None = None  # None: it was given as a plain number

    def check_is_for_one(self, who: str) -> None:
        if self.unit not in (None, "hp"):
            raise Invalid(f"Only d6 troops are counted in {self.unit}. For {who}, give plain dice, like dice: 3d6.")


def roll_amount(amount: int | str, dice: Dice) -> Amount:
    """A number, or dice with perhaps a unit after them. Dice that roll under 0 do nothing."""
    if isinstance(amount, int):
        return Amount(amount)
    expression, unit = _without_unit(amount)
    rolled = roll(read_expression(expression), dice)
    if rolled.total > limits.NUMBER:
        raise Invalid(f"That can come to more than {limits.NUMBER:,}. Give fewer dice, like dice: 3d6.")
    return Amount(max(0, rolled.total), unit, rolled)


def _without_unit(typed: str) -> tuple[str, Unit | None]:
    for unit, spellings in _UNITS.items():
        if found := re.search(rf"(?<![a-z])(?:{spellings})\.?$", typed.strip(), re.IGNORECASE):
            return typed.strip()[: found.start()].strip(), unit
    return typed, None
