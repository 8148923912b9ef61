"""Saving rolls that the GM asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.games.answers import Seat
from bot.games.game import GameState, Tagged
from bot.games.tnt.seats import several
from rules import limits, names
from rules.dice import RandomDice, rolls
from rules.errors import Illegal, Invalid, OverLimit, quoted
from rules.notation.dice import read_expression
from rules.tnt import Battle, Fighter, events, saves
from rules.tnt.field import Field
from rules.tnt.sheet import attribute_label

MOST_ROLLERS = 50


@dataclass(frozen=True, slots=True)
class AskedSave:
    """What the GM asks for. Each roll is made later, when its player taps."""

    attribute: str
    level: int = 1
    who: str | None = None  # None: all the characters who stand
    damage: str = ""  # for a miss


@dataclass(frozen=True, slots=True)
class SaveCall:
    """A call for saving rolls that can be made."""

    asked: AskedSave  # with the attribute as sheets write it
    seats: Sequence[Seat]  # who roll
    terms: tuple[str, ...]  # what is needed and what a miss costs, as plain lines


def call(state: GameState, asked: AskedSave) -> SaveCall:
    """Refuses what could not be rolled."""
    assert isinstance(state, Battle)
    saves.check_level(asked.level)
    damage = asked.damage.strip()
    if damage:  # tried with dice that count for nothing, so that it is not the first to miss who is refused
        total = rolls.roll(read_expression(damage), RandomDice(Random(0))).total
        limits.check(total, limits.NUMBER // 100, "points of damage for a missed roll")
    fighters = _rollers(state, asked.who)
    attribute = _rating_name(asked.attribute, fighters)
    terms = [f"Needs {saves.target_number(asked.level)} on 2d6 + {attribute} + level"]
    terms += [f"A miss takes {damage} damage"] if damage else []
    seats = [Seat(fighter.name, fighter.player, fighter.sheet_id) for fighter in fighters]
    return SaveCall(replace(asked, attribute=attribute, damage=damage), seats, tuple(terms))


def missed(happened: Sequence[Tagged]) -> bool:
    return any(isinstance(event, events.SaveRolled) and not event.save.success for event in happened)


def means(typed: str, attribute: str) -> bool:
    return names.key(attribute_label(typed) or typed) == names.key(attribute)


def _rollers(state: Battle, who: str | None) -> list[Fighter]:
    """When the GM names nobody, the characters who stand, apart from the GM's villains."""
    if who is None:
        fighters = [fighter for fighter in state.fighters if fighter.stands and not fighter.secret]
    else:
        places = dict.fromkeys(map(Field(state).find, several(state, who)))
        fighters = [state.fighters[place] for place in places]
    if not fighters:
        raise Illegal(
            "A saving roll needs a T&T character who stands. In a battle, name a monster, like who: Troll. "
            "For anyone else, use /roll and /gm harm."
        )
    if len(fighters) > MOST_ROLLERS:
        raise OverLimit(f"One call is for at most {MOST_ROLLERS}. Name some of them, like who: {fighters[0].name}")
    return fighters


def _rating_name(typed: str, fighters: list[Fighter]) -> str:
    """The attribute or talent as sheets write it. Every character must have it; a monster rolls on its CA."""
    label = attribute_label(typed)
    sheets = [fighter.sheet for fighter in fighters if fighter.sheet]
    if label is None and sheets:
        known = list(dict.fromkeys(name for sheet in sheets for name in sheet.ratings()))
        label = known[names.find(typed, known, "attribute or talent")]
    label = label or names.clean(typed)
    lacking = [sheet.name for sheet in sheets if names.key(label) not in map(names.key, sheet.ratings())]
    if lacking:
        raise Invalid(
            f"There is no {quoted(label)} on the sheet of {names.listed(lacking)}. "
            "Name those who roll with who, or ask for another attribute, like LK."
        )
    return label
