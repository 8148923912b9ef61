"""Saving rolls that the GM asks for."""

import re
from dataclasses import dataclass
from random import Random

from bot.games.common import gm_only
from bot.games.game import Caller
from bot.games.tnt.seats import several
from bot.text.controls import OutOfDate
from rules import limits, names
from rules.dice import RandomDice, rolls
from rules.errors import Illegal, Invalid, OverLimit, quoted
from rules.notation.dice import read_expression
from rules.tnt import Battle, Fighter, actions, saves
from rules.tnt.field import Field
from rules.tnt.model import Call
from rules.tnt.sheet import attribute_label

MOST_ROLLERS = 50
_MISSED = re.compile(r"(?:(?:what|the amount)(?: \w+){0,3} )?miss(?:ed)?(?: by)?|(?:the )?difference", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class AskedSave:
    """What the GM asks for. Each roll is made later, when its player taps."""

    attribute: str
    level: int = 1
    who: str | None = None  # None: all the characters who stand
    damage: str = ""  # for a miss: dice, a number, or "missed"
    armor: bool = False


def call(state: Battle, caller: Caller, asked: AskedSave) -> actions.CallSaves:
    if not caller.is_gm:
        raise gm_only("ask for a roll")
    fighters = _rollers(state, asked.who)
    terms = read_call(_rating_name(asked.attribute, fighters), asked.level, asked.damage, armor=asked.armor)
    return actions.CallSaves(tuple(fighter.name for fighter in fighters), terms)


def answer(state: Battle, caller: Caller, everyone: bool = False) -> actions.Action:
    """The rolls that the caller's characters owe. A GM's are those with no player, or else everyone's."""
    owing = [state.fighters[who] for who in dict(state.calls)]
    if not owing:
        raise roll_is_over()
    if everyone and not caller.is_gm:
        raise Illegal("Only the GM can roll for others. Tap Roll for your own.")
    players = (caller.user_id, None) if caller.is_gm else (caller.user_id,)
    if own := tuple(fighter.name for fighter in owing if everyone or fighter.player in players):
        return actions.AnswerCalls(own)
    raise Illegal(f"You have no roll to make here. Still to roll: {names.listed([one.name for one in owing])}.")


def read_call(attribute: str, level: int, damage: str, *, armor: bool) -> Call:
    """Refuses what could not be rolled."""
    saves.check_level(level)
    damage = damage.strip()
    if not damage:
        if armor:
            raise Invalid("Armour counts against damage, and there is none. Give some, like damage: missed.")
        return Call(attribute, level)
    if _MISSED.fullmatch(damage.removesuffix(".")):
        return Call(attribute, level, "missed", armor)
    if not re.search(r"\d", damage):
        raise Invalid(f"I cannot read {quoted(damage)} as damage. Like 2d6, 5, or missed for what the roll missed by.")
    expression = read_expression(damage)
    total = rolls.roll(expression, RandomDice(Random(0))).total  # so that it is not the first to miss who is refused
    limits.check(total, limits.NUMBER // 100, "points of damage for a missed roll")
    return Call(attribute, level, expression, armor)


def write_damage(call: Call) -> str:
    return call.damage.text if isinstance(call.damage, rolls.Expression) else call.damage or ""


def means(typed: str, attribute: str) -> bool:
    return names.key(attribute_label(typed) or typed) == names.key(attribute)


def roll_is_over() -> OutOfDate:
    return OutOfDate("That roll is over: everyone has rolled, or the GM has called it off.")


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
