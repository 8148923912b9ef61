"""`apply`: the one way in which a d6 battle changes, and what a change does to a round that waits."""

from dataclasses import replace
from typing import Literal, assert_never

from rules import limits
from rules.d6 import actions, edits, effects, events, forces, lookup, rolling, rulings, setup
from rules.d6.actions import Action
from rules.d6.events import Event
from rules.d6.forces import Result
from rules.d6.model import Battle, Front, Side
from rules.d6.plan import plan_for
from rules.d6.settling import check_pick, settle, with_falls
from rules.dice import Dice
from rules.errors import Illegal, Offer

STALEMATE = 100  # rounds in a row without a loss
# Any other action rearranges the battle, and what comes of it is checked against the limits.
_PLAYING = actions.PlayRound | actions.Choose | actions.Settle | actions.FightToEnd | actions.End


def apply(battle: Battle, action: Action, dice: Dice) -> tuple[Battle, tuple[Event, ...]]:
    """The battle after an action, and what happened. An action that is not allowed raises `Refusal`."""
    if battle.over:
        raise Illegal(
            "This battle is over. Start another, like /battle start fight: 12 orcs vs 6 kobolds.", offer=Offer.NEW_FIGHT
        )
    before = battle
    battle, happened = _perform(battle, action, dice)
    if not isinstance(action, _PLAYING):
        setup.check(battle)
        battle = setup.with_bands_noted(battle)
    renaming = isinstance(action, actions.Rename | actions.UpdateHero)
    battle, lapsed = rulings.follow_ideas(before, battle, renaming=renaming)
    happened += lapsed
    if battle.waiting:
        battle, lapsed = _lapse_overtaken(before, battle, renaming=renaming)
        happened += lapsed
    if battle.waiting and isinstance(action, actions.Choose | actions.Answer) and not _waits_for_anyone(battle):
        battle, settled = settle(battle, dice)
        happened += settled
    if battle.round != before.round:
        battle = lookup.remember(before, battle, "fell")
    if battle.over:
        happened.append(_ended(battle))
    return battle, tuple(happened)


def _perform(battle: Battle, action: Action, dice: Dice) -> Result:
    match action:
        case actions.PlayRound():
            return _play_round(battle, action, dice)
        case actions.Choose():
            return _choose(battle, action)
        case actions.Settle():
            if not battle.waiting:
                raise Illegal("No round is waiting to be settled. Play one with /battle round.")
            return settle(with_falls(battle, action.falls), dice)
        case actions.FightToEnd():
            return _fight_to_end(battle, dice)
        case actions.End():
            return replace(battle, stopped="ended"), []
        case actions.Grant():
            return rulings.grant(battle, action)
        case actions.TryIdea():
            return rulings.try_idea(battle, action)
        case actions.Answer():
            return rulings.answer(battle, action)
        case actions.Harm():
            return rulings.harm(battle, action)
        case actions.Reinforce():
            return forces.reinforce(battle, action)
        case actions.Claim():
            return forces.claim(battle, action)
        case actions.Promote():
            return forces.promote(battle, action)
        case actions.OpenFront():
            return forces.open_front(battle, action)
        case actions.March():
            return forces.march(battle, action)
        case actions.Withdraw():
            return forces.withdraw(battle, action)
        case actions.SetPace():
            return _set_pace(battle, action)
        case actions.Edit():
            return edits.edit(battle, action)
        case actions.UpdateHero():
            return edits.update_hero(battle, action)
        case actions.Mark():
            return edits.mark(battle, action)
        case actions.ChangeSide():
            return forces.change_side(battle, action)
        case actions.Rename():
            return edits.rename(battle, action)
        case actions.Remove():
            return edits.remove(battle, action)
        case actions.StandIn():
            return setup.with_stand_ins(battle), [events.StoodIn()]
        case _:
            assert_never(action)


def _play_round(battle: Battle, action: actions.PlayRound, dice: Dice) -> Result:
    if battle.waiting:
        raise Illegal("This round's dice are already rolled. Settle it with a plain /battle round.")
    orders = rolling.orders_by_front(battle, action)
    battle = rolling.roll(with_falls(battle, action.falls), action, dice)
    scripted = any(given.effects is not None for given in orders.values())
    if scripted or not (action.wait or _waits_for_anyone(battle)):
        return settle(battle, dice, orders)
    return battle, [
        events.DiceRolled(rolling.throw(battle, i, front.clash, (front.sides[0].home, front.sides[1].home)))
        for i, front in enumerate(battle.fronts)
        if front.clash
    ]


def _choose(battle: Battle, action: actions.Choose) -> Result:
    place = lookup.find(battle, action.hero, "hero")
    front = battle.fronts[place.front]
    hero = place.hero_in(battle)
    if front.clash is None:
        raise Illegal("There is nothing to choose yet. Leaders choose once the round's dice are rolled.")
    if hero is not front.sides[place.side].leader:
        raise Illegal(f"{hero.name} does not lead this round. Only a group's leader picks an effect.")
    if front.clash.picks[place.side]:
        raise Illegal(f"{hero.name} has already chosen this round.")
    check_pick(front, place.side, action.effect)
    return battle.with_front(place.front, front.with_pick(place.side, action.effect)), [events.EffectChosen(hero.name)]


def _waits_for_anyone(battle: Battle) -> bool:
    """For a leader's pick, or for the GM's answer to an idea."""
    return bool(battle.waiting_ideas or rolling.questions(battle))


def _fight_to_end(battle: Battle, dice: Dice) -> Result:
    """Everyone takes the default pick. Past the limit on rounds the battle is left running."""
    happened: list[Event] = []
    quiet = 0
    for _ in range(limits.ROUNDS // sum(map(_weight, battle.fronts))):
        if not battle.waiting:
            battle = rolling.roll(battle, actions.PlayRound(), dice)
        battle, settled = settle(battle, dice)
        happened += settled
        lost = any(o.loss for event in settled if isinstance(event, events.RoundSettled) for o in event.outcomes)
        quiet = 0 if lost else quiet + 1
        if quiet == STALEMATE:
            battle = replace(battle, stopped="stalemate")
        if battle.over:
            break
    return battle, happened


def _weight(front: Front) -> int:
    """How many rounds one of this front's counts as: its events list everyone on it."""
    return 1 + sum(len(side.troops) + len(side.heroes) for side in front.sides) // limits.CROWD


def _set_pace(battle: Battle, action: actions.SetPace) -> Result:
    setup.check_pace(action.divisor, action.multiplier)
    if action.divisor and action.multiplier:
        rolling.check_multiplier(action.multiplier, action.divisor)
    for front in battle.fronts:
        if not front.decided:
            plan_for(front.sides, action.divisor)  # refuses a divisor that means too many dice
    battle = replace(battle, divisor=action.divisor, multiplier=action.multiplier)
    return battle, [events.PaceSet(action.divisor, action.multiplier)]


def _ended(battle: Battle) -> events.Ended:
    how: Literal["won", "draw", "stalemate", "ended"] = battle.stopped or ("won" if battle.winner else "draw")
    defeated = ((hero.name, max(0, hero.earlier + side.defeated)) for side in battle.sides for hero in side.heroes)
    return events.Ended(battle.winner, how, tuple(defeated))


def _lapse_overtaken(before: Battle, battle: Battle, *, renaming: bool) -> Result:
    """A front that is decided drops its dice. A pick goes with its leader, or when it is no longer allowed.

    `renaming` says that the change may have renamed a hero, and has moved none.
    """
    happened: list[Event] = []
    for index, (earlier, front) in enumerate(zip(before.fronts, battle.fronts, strict=False)):
        if front.clash and (front.decided or battle.stopped):
            front = Front((_at_rest(front.sides[0]), _at_rest(front.sides[1])), front.name)
            why: Literal["battle_ended", "front_decided"] = "battle_ended" if battle.stopped else "front_decided"
            happened.append(events.RoundLapsed(battle.round, index, lookup.front_among_several(battle, index), why))
        for side, pick in enumerate(front.clash.picks if front.clash else ()):
            chooser = earlier.sides[side].leader
            if pick is None or chooser is None:
                continue
            still_leads = _same_leader(earlier.sides[side], front.sides[side], renaming=renaming)
            if not still_leads or pick not in effects.choices(front.sides[side], front.sides[1 - side]):
                happened.append(events.PickLapsed(chooser.name, "not_allowed" if still_leads else "leader_changed"))
                front = front.with_pick(side, None)
        battle = battle.with_front(index, front)
    return battle if battle.waiting else replace(battle, falls=()), happened


def _at_rest(side: Side) -> Side:
    """The side with nobody sitting out or late."""
    return replace(
        side,
        troops=tuple(replace(troop, out=0) for troop in side.troops),
        heroes=tuple(replace(hero, late=False) for hero in side.heroes),
    )


def _same_leader(before: Side, after: Side, *, renaming: bool) -> bool:
    if before.leader is None or after.leader is None:
        return False
    if renaming:
        return before.heroes.index(before.leader) == after.heroes.index(after.leader)
    return before.leader.name == after.leader.name
