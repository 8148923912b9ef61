"""Look-ups and refusals that both games need."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.games.answers import FightingGroup, Seat
from bot.text.controls import JOIN, NeedsAnswer, item_at
from bot.text.markup import shorten
from rules import limits, names
from rules.characters import Character
from rules.d6.model import Unit
from rules.dice import Dice
from rules.dice.rolls import Roll, roll
from rules.errors import Ambiguous, Illegal, Invalid, Offer
from rules.notation.dice import read_expression
from rules.notation.hit_dice import HIT_POINTS, LABEL
from rules.notation.options import split_list

NOTES_LEFT_OUT = "The GM's notes on the monsters are left out."
STAND_INS = "Stand-ins fight in place of the band, which stays as it is."


def find_group(
    groups: Sequence[FightingGroup], which: str | int, former: Mapping[str, str] | None = None
) -> FightingGroup:
    """A group by its typed name, or by the number in a button."""
    if isinstance(which, int):
        return item_at(groups, which)
    return groups[names.find(which, [group.name for group in groups], "side", former=former)]


def which_side(groups: Sequence[FightingGroup]) -> Ambiguous:
    known = [group.name for group in groups]
    return Ambiguous(f"For which side: {names.listed(known)}? Name it, like side: {known[0]}.")


def join_label(group: FightingGroup) -> str:
    return f"{'Lead' if group.leaderless else 'Join'} {shorten(group.name, 24)}"


def spelt_out(typed: str, known: Collection[str], group: Callable[[str], list[str]]) -> list[str]:
    """A list of names and groups, unless the whole is one name. `group` gives a group's members, or none."""
    keys = set(map(names.key, known))
    parts = [typed] if names.key(typed) in keys else split_list(typed) or [typed]
    found = [name for part in parts for name in ([] if names.key(part) in keys else group(part)) or [part]]
    return list({names.key(name): name for name in found}.values())


def find_stat(typed: str, stats: Sequence[str]) -> str:
    return stats[names.find(typed, stats, "figure")]


def check_not_present(character: Character, sheet_id: int | None, present: Sequence[Seat]) -> None:
    if sheet_id is not None and any(seat.sheet_id == sheet_id for seat in present):
        raise Illegal(f"{character.name} is already in this battle. See /battle status.", offer=Offer.HOME)


def lacks_stats(character: Character, example: str) -> Illegal:
    """`example` is a whole character, name first."""
    stats = example.partition(", ")[2]
    return Illegal(f"{character.name} has no figures for this system. Add them, like /character edit changes: {stats}")


def gm_only(doing: str = "do that") -> Illegal:
    return Illegal(f"Only this battle's GM can {doing}. The GM can share the job with /battle gm.")


def check_owner(seat: Seat, user_id: int) -> None:
    if seat.player != user_id:
        raise Illegal(
            f"{seat.name} is not your character: only its player or the GM can move it. Join with /battle join."
        )


def check_claimable(seat: Seat, user_id: int) -> None:
    if not (seat.claimable or seat.player == user_id):
        why = "is the GM's own" if seat.player is None else "is already taken"
        raise Illegal(
            f"{seat.name} {why}. Pick another, or bring your own with /character create.", offer=Offer.NEW_CHARACTER
        )


def not_joined() -> NeedsAnswer:
    return NeedsAnswer("You have no character in this battle yet.", [replace(JOIN, style="success")])


def speaker(happened: Sequence[object]) -> str:
    """The character whose own words are the first in these events, of any system."""
    spoken = (event for event in happened if any(getattr(event, field, "") for field in ("say", "words", "stunt")))
    return next((who for event in spoken if isinstance(who := getattr(event, "who", ""), str)), "")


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
