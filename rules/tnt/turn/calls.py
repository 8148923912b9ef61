"""Saving rolls that are not the turn's action: those that the GM calls for, with their traps, and any other."""

from dataclasses import replace

from rules import limits
from rules.dice import Dice
from rules.dice.rolls import roll
from rules.errors import Illegal
from rules.names import narration
from rules.tnt import actions, events, saves
from rules.tnt.edits import correct_start_of_turn
from rules.tnt.effects.applying import harm
from rules.tnt.effects.conditions import affected_armor
from rules.tnt.field import Field, rating
from rules.tnt.model import Call, Handful, Move
from rules.tnt.turn import resolving


def call(field: Field, action: actions.CallSaves, dice: Dice) -> None:
    saves.check_level(action.call.level)
    rollers = list(dict.fromkeys(map(field.find, action.who)))
    limits.check(len(field.calls) + len(rollers), limits.FIGHTERS, "rolls that wait")
    field.events.append(events.SavesCalled(tuple(field.fighters[who].name for who in rollers), action.call))
    for who in rollers:
        owed = replace(action.call, attribute=rating(field, who, action.call.attribute)[0])
        field.calls.append((who, owed))
        if field.fighters[who].monster:
            _answer(field, Move(who, "hold"), owed, dice)


def answer(field: Field, action: actions.AnswerCalls, dice: Dice) -> None:
    say = narration(action.say)
    for who in map(field.find, action.who):
        if not owed_by(field, who):
            raise Illegal(f"{field.fighters[who].name} has no roll to make.")
        for owed in owed_by(field, who):
            _answer(field, Move(who, "hold", say=say), owed, dice)
            say = ""


def answer_the_rest(field: Field, dice: Dice) -> None:
    """A turn never closes over a roll that is owed."""
    for who, owed in list(field.calls):
        _answer(field, Move(who, "hold", standing=True), owed, dice)


def roll_save(field: Field, action: actions.RollSave, dice: Dice) -> None:
    who = field.find(action.who)
    saves.check_level(action.level)
    if action.faces is not None:
        saves.check_roll(action.faces)
    move = Move(who, "hold", hand=Handful(roll=action.faces), say=narration(action.say))
    if owed := find_owed(field, who, action.attribute, action.level):
        _answer(field, move, owed, dice)
    else:
        made = resolving.roll_save(field, who, action.attribute, action.level, action.faces, dice)
        resolving.record(field, move, "save", made, earns_ap=action.earns_ap)


def owed_by(field: Field, who: int) -> list[Call]:
    return [owed for other, owed in field.calls if other == who]


def find_owed(field: Field, who: int, attribute: str, level: int | None) -> Call | None:
    """The oldest roll that is owed on that attribute, at that level or at any."""
    label, _ = rating(field, who, attribute)
    return next((one for one in owed_by(field, who) if one.attribute == label and level in (None, one.level)), None)


def _answer(field: Field, move: Move, owed: Call, dice: Dice) -> None:
    field.calls.remove((move.who, owed))
    made = resolving.roll_save(field, move.who, owed.attribute, owed.level, move.hand.roll, dice)
    resolving.record(field, move, "save", made)
    if not made.success:
        _spring(field, move.who, owed, made, dice)


def _spring(field: Field, who: int, trap: Call, made: saves.Save, dice: Dice) -> None:
    """A 1 and 2 that would have been enough misses by 1. Armour counts only where the GM says so."""
    if trap.damage is None:
        return
    fighter = field.fighters[who]
    rolled = None if trap.damage == "missed" else roll(trap.damage, dice)
    amount = max(0, min(limits.NUMBER, rolled.total)) if rolled else max(1, made.needed - made.total)
    result = harm(field, who, rolled.faces if rolled else (), amount, affected_armor(fighter) if trap.armor else 0)
    correct_start_of_turn(field, who)
    what = rolled.expression if rolled else "missed"
    field.events.append(events.Affected(fighter.name, fighter.secret, "trap", what, (result,)))
