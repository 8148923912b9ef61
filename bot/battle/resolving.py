"""From what a user asked for to the action that is applied, and who may take it. A GM may do anything."""

from dataclasses import replace
from random import Random

from bot.battle import actions
from bot.battle.actions import Batch
from bot.battle.model import Record
from bot.games.common import gm_only
from bot.games.protocol import Tagged
from bot.games.registry import SYSTEMS
from bot.games.requests import Caller, ChangeHealth, ChangeSide, Correction, EditStat, Remove, Request, RollHealth
from bot.runner import Actor
from bot.storage.owners import NOBODY
from rules import limits
from rules.dice import Dice, RandomDice
from rules.dice.rolls import Roll, roll
from rules.errors import Illegal, Invalid, Refusal
from rules.notation.dice import read_expression, starts_with_dice

# An action that is complete as it stands, or a request that depends on the battle.
Asked = Tagged | Request | actions.ToggleAway


def resolve(record: Record, caller: Caller, asked: Asked, dice: Dice) -> Tagged:
    if isinstance(asked, actions.ToggleAway):
        return actions.MarkAway(caller.user_id, away=caller.user_id not in record.setup.away)
    if isinstance(asked, Request):
        check_system(record, asked.system or record.state.kind)
        check_running(record)
        if isinstance(asked, Correction):
            return resolve_correction(record, caller, asked, dice)
        return record.system.resolve(record.state, asked, caller)
    for kind, system in SYSTEMS.items():
        if isinstance(asked, system.types.action):
            check_system(record, kind)
    return asked


def check_possible(record: Record, actor: Actor, request: Request) -> None:
    """Refuse what this user may not do and what the rules would, by trying it with dice that count for nothing."""
    dice = RandomDice(Random(0))
    action = resolve(record, record.caller(actor), request, dice)
    check(record, actor, action)
    record.system.apply(record.state, action, dice)


def check_system(record: Record, kind: str) -> None:
    """Refuse something that is for another system's battles."""
    if record.state.kind != kind:
        here = record.system
        raise Illegal(
            f"That is for {SYSTEMS[kind].title} battles, and this one is {here.title}. Here, use {here.commands}."
        )


def check_running(record: Record) -> None:
    if record.state.over:
        raise Illegal("This battle is over. Start another with /battle start, or step back with /battle undo.")


_Plain = ChangeHealth | EditStat | Remove | ChangeSide


def resolve_correction(record: Record, caller: Caller, asked: Correction, dice: Dice) -> Tagged:
    if not caller.is_gm:
        raise gm_only()
    names = record.system.targets(record.state, asked)
    plain, rolled = _with_dice_rolled(record, caller, replace(asked, who=names[0]), dice)
    actions = tuple(record.system.resolve(record.state, replace(plain, who=name), caller) for name in names)
    return actions[0] if len(actions) == 1 and rolled is None else Batch(actions, rolled)


def with_health_rolled(asked: ChangeHealth | RollHealth, dice: Dice) -> tuple[ChangeHealth, Roll | None]:
    """Dice that roll under 0 do nothing."""
    if isinstance(asked, ChangeHealth):
        return asked, None
    rolled = roll(read_expression(asked.dice), dice)
    if rolled.total > limits.NUMBER:
        raise Invalid(f"That can come to more than {limits.NUMBER:,}. Give fewer dice, like dice: 3d6.")
    amount = max(0, rolled.total)
    return ChangeHealth(asked.who, -amount if asked.harm else amount), rolled


def _with_dice_rolled(record: Record, caller: Caller, asked: Correction, dice: Dice) -> tuple[_Plain, Roll | None]:
    if isinstance(asked, RollHealth):
        return with_health_rolled(asked, dice)
    if isinstance(asked, EditStat) and starts_with_dice(unsigned := asked.value.strip().lstrip("+-−=")):
        try:
            record.system.resolve(record.state, asked, caller)  # a weapon is dice too, and stays so
        except Refusal:
            rolled = roll(read_expression(unsigned), dice)
            return replace(asked, value=asked.value.strip().removesuffix(unsigned) + str(max(0, rolled.total))), rolled
    return asked, None


def check(record: Record, actor: Actor, action: Tagged) -> None:
    if isinstance(action, actions.Appoint) and record.has_partys_gms:
        raise Illegal("This is a party's battle, so the party's GMs run it. Change those with /party gm.")
    if record.is_gm(actor) or (_may_rescue(record, actor) and _is_a_rescue(record, action)):
        return
    if isinstance(action, actions.MarkAway) and action.user == actor.user_id:
        if all(seat.player != actor.user_id for seat in record.seats):
            raise Illegal("You have no character in this battle, so it does not wait for you.")
    elif isinstance(action, actions.Narrate) and action.who:
        if all((seat.name, seat.player) != (action.who, actor.user_id) for seat in record.seats):
            raise Illegal(f"{action.who} is not your character.")
    elif isinstance(action, actions.TableAction | actions.Batch) or record.system.turns is None:
        raise gm_only()
    else:
        record.system.turns.check_player(record.state, action, record.caller(actor))


def check_gm(record: Record, actor: Actor, doing: str = "do that") -> None:
    if not record.is_gm(actor):
        raise gm_only(doing)


def _may_rescue(record: Record, actor: Actor) -> bool:
    """A server's managers can rescue a battle whose GM has left. So can anyone, where the GM was forgotten.

    A party's battle waits, as its party does, until someone takes the party over.
    """
    is_nobodys = record.setup.gm == NOBODY and not record.setup.co_gms and not record.has_partys_gms
    return actor.manager or is_nobodys


def _is_a_rescue(record: Record, action: Tagged) -> bool:
    return isinstance(action, actions.Relocate | actions.Appoint) or action == record.system.end
