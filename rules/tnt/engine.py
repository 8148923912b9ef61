"""`apply`: the one way in which a T&T battle changes."""

from dataclasses import replace
from typing import assert_never

from rules.dice import Dice
from rules.errors import Illegal, Offer
from rules.tnt import actions, edits, events, rewards, setup
from rules.tnt.actions import Action
from rules.tnt.effects import applying, items
from rules.tnt.events import Event
from rules.tnt.field import Field
from rules.tnt.model import Battle, Stance
from rules.tnt.turn import course, splits, waiting
from rules.tnt.turn.engagement import spread


def apply(battle: Battle, action: Action, dice: Dice) -> tuple[Battle, tuple[Event, ...]]:
    """The battle after an action, and what happened. An action that is not allowed raises `Refusal`."""
    if battle.over:
        raise Illegal(
            "This battle is over. Start another, like /battle start fight: party vs 3 goblins MR 6.",
            offer=Offer.NEW_FIGHT,
        )
    field = Field(battle)
    _perform(field, action, dice)
    waiting.lapse_overtaken(field)
    if field.stopped:
        waiting.lapse_all(field, "battle_ended")
        applying.end_timed_conditions(field)
        if field.house.standard_combat:
            rewards.pay_standard_awards(field)
        field.events.append(_ended(field))
    else:
        spread(field)
    return field.freeze(), tuple(field.events)


def _perform(field: Field, action: Action, dice: Dice) -> None:
    match action:
        case actions.Act():
            course.act(field, action.order, dice)
        case actions.Fight():
            course.fight(field, action, dice)
        case actions.PlayScript():
            course.play_script(field, action, dice)
        case actions.CloseTurn():
            if action.faces is None:
                course.close(field, dice)
            else:
                course.close_by_hand(field, action.faces, dice)
        case actions.FightToEnd():
            course.fight_to_end(field, dice)
        case actions.CallFlight():
            course.call_flight(field, action.side)
        case actions.Surrender():
            course.surrender(field, action.side)
        case actions.SplitAdds():
            _split_adds(field, action)
        case actions.ProposeStunt():
            waiting.propose(field, action)
        case actions.Rule():
            waiting.rule(field, action, dice)
        case actions.RollSave():
            waiting.roll_save(field, action, dice)
        case actions.CallSaves():
            waiting.call(field, action, dice)
        case actions.AnswerCalls():
            waiting.answer(field, action, dice)
        case actions.Enlist():
            setup.enlist(field, action)
        case actions.Claim():
            setup.claim(field, action)
        case actions.Pair() | actions.Aim():
            setup.pair(field, action)
        case actions.SetRange():
            setup.set_range(field, action)
        case actions.SetRank():
            setup.set_rank(field, action)
        case actions.Edit():
            edits.edit(field, action)
        case actions.UpdateSheet():
            edits.update_sheet(field, action)
        case actions.Affect():
            edits.affect(field, action.who, action.effect, dice)
        case actions.Lift():
            edits.lift(field, action)
        case actions.ChangeSide():
            edits.change_side(field, action)
        case actions.DrawWeapon():
            items.draw_weapon(field, action)
        case actions.Rearm():
            edits.rearm(field, action)
        case actions.Rename():
            edits.rename(field, action)
        case actions.Remove():
            edits.remove(field, action)
        case actions.End():
            if course.empty_side(field) is None:
                course.judge(field)
            field.stopped = field.stopped or "ended"
        case _:
            assert_never(action)


def _split_adds(field: Field, action: actions.SplitAdds) -> None:
    who = field.find(action.who)
    fighter = field.fighters[who]
    if fighter.monster:
        raise Illegal(f"{fighter.name} is a monster: all its adds go to damage. Name a character.")
    if action.auto or action.adds != actions.Adds():
        splits.check_adds_are_split(field)
    stance = splits.restance(field, who, action.adds, fighter.stance)
    if action.auto or (fighter.stance.auto and action.adds == actions.Adds()):
        stance = Stance(hold=stance.hold, auto=True)
    stance = replace(stance, magic=fighter.stance.magic if action.magic is None else action.magic)
    if action.hold is not None:
        stance = replace(stance, hold=action.hold)
    field.change(who, stance=stance)
    damage = field.adds(who) - stance.attack - stance.defence
    field.events.append(
        events.AddsSplit(
            who=fighter.name,
            attack=stance.attack,
            damage=damage,
            defence=stance.defence,
            hold=stance.hold,
            reserved=fighter.reserved,
            auto=stance.auto,
            magic=stance.magic,
        )
    )


def _ended(field: Field) -> events.Ended:
    assert field.stopped is not None
    return events.Ended(
        winner=field.freeze().winner,
        how=field.stopped,
        ap=rewards.rolled_for(field),
        awards=rewards.standard_awards(field),
        reserved=tuple(fighter.name for fighter in field.fighters if fighter.reserved),
        awards_paid=field.house.standard_combat,
    )
