"""What waits within a turn: proposed stunts, rulings that are due, declared attacks, and called rolls with their traps.

Each is either carried out or said to have lapsed.
"""

from dataclasses import replace

from rules import limits, names
from rules.dice import Dice
from rules.dice.rolls import roll
from rules.errors import Ambiguous, Illegal
from rules.names import narration
from rules.tnt import actions, events, saves
from rules.tnt.edits import affect, correct_start_of_turn
from rules.tnt.effects.applying import harm
from rules.tnt.effects.conditions import affected_armor, is_held
from rules.tnt.events import LapseReason
from rules.tnt.field import Field, rating, rating_or_none
from rules.tnt.model import Call, Handful, Move, Proposal, Ruling
from rules.tnt.turn import resolving
from rules.tnt.turn.orders import lock


def propose(field: Field, action: actions.ProposeStunt) -> None:
    """A stunt waits for its level, in place of any other that the character had proposed."""
    order = actions.Order(who=action.who, deed="stunt", stunt=action.stunt, attribute=action.attribute, level=1)
    move = lock(field, order)
    take_proposal(field, move)
    field.proposals[move.who] = Proposal(move.who, move.stunt, move.attribute)
    field.events.append(events.StuntProposed(field.fighters[move.who].name, move.stunt, move.attribute))


def take_proposal(field: Field, move: Move) -> None:
    """A move ends the wait for its character's proposal, which lapses unless the move is that stunt."""
    proposal = field.proposals.get(move.who)
    if proposal is None:
        return
    if move.deed == "stunt" and move.stunt == proposal.stunt:
        del field.proposals[move.who]
    else:
        lapse_stunt(field, move.who, "replaced")


def rule(field: Field, action: actions.Rule, dice: Dice) -> None:
    """Answer one ruling that is due. With none due and nobody named, the GM's words are only narration."""
    words = narration(action.ruling)
    ruling = _ruling_meant(field, action.who)
    if ruling is None:
        field.events.append(events.Ruled(words))
    else:
        field.rulings.remove(ruling)
        field.events.append(events.Ruled(ruling=words, who=_name(field, ruling.who), what=ruling.what))
    if action.effect:
        affect(field, action.targets, action.effect, dice, source=ruling.who if ruling else None)


def lapse_stunt(field: Field, who: int, why: LapseReason) -> None:
    proposal = field.proposals.pop(who)
    field.events.append(events.Lapsed(who=_name(field, who), waiting="stunt", what=proposal.stunt, why=why))


def lapse_overtaken(field: Field) -> None:
    """Lapse whatever can no longer happen, because someone is out of the turn or a side is fleeing."""
    for who, proposal in list(field.proposals.items()):
        if why := _why_out(field, who):
            lapse_stunt(field, who, why)
        elif not _has_rating(field, who, proposal.attribute):
            lapse_stunt(field, who, "sheet_changed")
        elif is_held(field.fighters[who]):
            lapse_stunt(field, who, "held")
        elif field.fleeing is not None:
            lapse_stunt(field, who, "flight")
    for ruling in list(field.rulings):
        if ruling.who is not None and field.fighters[ruling.who].gone:
            _lapse_ruling(field, ruling, "removed")
    for who, call in list(field.calls):
        if field.fighters[who].gone:
            _lapse_call(field, who, call, "removed")
        elif not _has_rating(field, who, call.attribute):
            _lapse_call(field, who, call, "sheet_changed")
    for move in _declared(field):
        if why := _why_out(field, move.who):
            _lapse_attack(field, move, why)
        elif move.targets and all(field.fighters[target].gone for target in move.targets):
            _lapse_attack(field, move, "target_removed")
        elif move.target is not None and _have_joined_sides(field, move.who, move.target):
            _lapse_attack(field, move, "changed_side")


def lapse_all(field: Field, why: LapseReason) -> None:
    for who in list(field.proposals):
        lapse_stunt(field, who, why)
    lapse_rulings(field, why)
    for who, call in list(field.calls):
        _lapse_call(field, who, call, why)
    for move in _declared(field):
        _lapse_attack(field, move, why)


def lapse_rulings(field: Field, why: LapseReason) -> None:
    for ruling in list(field.rulings):
        _lapse_ruling(field, ruling, why)


def _ruling_meant(field: Field, typed: str | None) -> Ruling | None:
    waiting = [ruling.who for ruling in field.rulings if ruling.who is not None]
    if not typed:
        if len(field.rulings) > 1:
            due = names.listed([_described(field, ruling) for ruling in field.rulings])
            raise Ambiguous(f"Several rulings are due: {due}. Say whose this is, like {_name(field, waiting[0])}.")
        return field.rulings[0] if field.rulings else None
    who = field.find(typed, waiting)
    for owner in (who, None):
        for ruling in field.rulings:
            if ruling.who == owner:
                return ruling
    hint = f"Name one who waits, like {_name(field, waiting[0])}." if waiting else "To narrate, leave the name out."
    raise Illegal(f"No ruling is due for {_name(field, who)}. {hint}")


def _described(field: Field, ruling: Ruling) -> str:
    name = _name(field, ruling.who) or "an earlier stunt or spell"
    return f"{name} ({ruling.what})" if ruling.what else name


def _name(field: Field, who: int | None) -> str | None:
    return None if who is None else field.fighters[who].name


def _has_rating(field: Field, who: int, label: str) -> bool:
    return label == "CA" or rating_or_none(field, who, label) is not None


def _have_joined_sides(field: Field, who: int, target: int) -> bool:
    one = field.fighters[who]
    other = field.fighters[target]
    return one.side == other.side and (one.turned or other.turned)


def _declared(field: Field) -> list[Move]:
    return [move for move in field.moves.values() if move.due]


def _why_out(field: Field, who: int) -> LapseReason | None:
    """Why a fighter can do nothing more this turn, if that is so."""
    if field.fighters[who].gone:
        return "removed"
    if not field.acts(who):
        return "down"
    return "flight" if field.fighters[who].side == field.fleeing else None


def _lapse_ruling(field: Field, ruling: Ruling, why: LapseReason) -> None:
    field.rulings.remove(ruling)
    field.events.append(events.Lapsed(who=_name(field, ruling.who), waiting="ruling", what=ruling.what, why=why))


def _lapse_call(field: Field, who: int, call: Call, why: LapseReason) -> None:
    field.calls.remove((who, call))
    field.events.append(events.Lapsed(who=_name(field, who), waiting="roll", what=call.attribute, why=why))


def _lapse_attack(field: Field, move: Move, why: LapseReason) -> None:
    """The attack is never rolled, but it was still the fighter's action for the turn."""
    field.moves[move.who] = replace(move, due=False)
    means = move.spell or move.weapon
    what = means.name if means else move.item
    field.events.append(events.Lapsed(_name(field, move.who), "attack", what, why, target=_name(field, move.target)))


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
        if not _owed_by(field, who):
            raise Illegal(f"{field.fighters[who].name} has no roll to make.")
        for owed in _owed_by(field, who):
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


def _owed_by(field: Field, who: int) -> list[Call]:
    return [owed for other, owed in field.calls if other == who]


def find_owed(field: Field, who: int, attribute: str, level: int | None) -> Call | None:
    """The oldest roll that is owed on that attribute, at that level or at any."""
    label, _ = rating(field, who, attribute)
    return next((one for one in _owed_by(field, who) if one.attribute == label and level in (None, one.level)), None)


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
