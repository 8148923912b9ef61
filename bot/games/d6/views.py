"""A d6 battle as it is shown. In a hidden battle players learn no hit dice, no morale and no NPC's stats."""

from dataclasses import dataclass, replace
from typing import assert_never

from bot.games.common import NOTES_LEFT_OUT
from bot.text.markup import HIDDEN, hide_amount, hide_life
from rules.d6 import Battle, Front, Hero, Side, Troop, events
from rules.d6.model import Plan
from rules.d6.plan import plan_for
from rules.d6.rolling import Chooser, pace, questions
from rules.errors import OverLimit


@dataclass(frozen=True, slots=True)
class NextDice:
    plan: Plan | None  # None: the GM's divisor means too many dice
    multiplier: int = 0


@dataclass(frozen=True, slots=True)
class View:
    """The battle, with what the rules work out from its true stats."""

    battle: Battle
    questions: list[Chooser]
    next_dice: dict[int, NextDice]  # for each front that is about to roll


class _HiddenSide(Side):
    @property
    def total(self) -> int:
        return HIDDEN


def view(state: Battle, hidden: bool) -> View:
    return player_view(state) if hidden else whole_view(state)


def whole_view(state: Battle) -> View:
    will_roll = not (state.over or state.waiting or state.empty_side)
    rolling = [i for i, front in enumerate(state.fronts) if will_roll and not front.decided]
    return View(state, questions(state), {i: _next_dice(state, state.fronts[i]) for i in rolling})


def player_view(state: Battle) -> View:
    whole = whole_view(state)
    battle = replace(state, fronts=tuple(map(_front, state.fronts)), divisor=HIDDEN, multiplier=HIDDEN, departed=())
    asked = [
        replace(question, options=tuple(replace(option, slay=HIDDEN, lose=HIDDEN) for option in question.options))
        for question in whole.questions
    ]
    next_dice = {i: NextDice(dice.plan and _plan(dice.plan), HIDDEN) for i, dice in whole.next_dice.items()}
    return View(battle, asked, next_dice)


def player_event(event: events.Event) -> events.Event:
    match event:
        case events.DiceRolled():
            return replace(event, throw=_throw(event.throw))
        case events.RoundSettled(outcomes=(first, second)):
            return replace(event, throw=_throw(event.throw), outcomes=(_outcome(first), _outcome(second)))
        case events.Harmed():
            return replace(
                event,
                amount=HIDDEN,
                loss=None,
                fallen=_troops(event.fallen),
                wounded=event.wounded and _troop(event.wounded),
                heroes=tuple(map(_hero_harm, event.heroes)),
            )
        case events.Reinforced():
            return replace(event, troops=_troops(event.troops), heroes=tuple(map(_hero, event.heroes)))
        case events.FrontOpened():
            return replace(event, front=_front(event.front))
        case events.PaceSet():
            return events.PaceSet(HIDDEN, HIDDEN)
        case events.Edited():
            return replace(event, stat="", old="", new="") if event.secret else event
        case events.SheetUpdated():
            return replace(event, changes=()) if event.secret else event
        case events.Ended():
            return replace(event, defeated=())
        case (
            events.EffectChosen()
            | events.Marked()
            | events.SideChanged()
            | events.PickLapsed()
            | events.RoundLapsed()
            | events.EffectGranted()
            | events.IdeaTried()
            | events.IdeaAnswered()
            | events.IdeaLapsed()
            | events.Claimed()
            | events.Promoted()
            | events.Withdrew()
            | events.Removed()
            | events.StoodIn()
        ):
            return event
        case _:
            assert_never(event)


def for_players(state: Battle) -> tuple[Battle, list[str]]:
    without_picks = tuple(map(_without_picks, state.fronts))
    plain = tuple(map(_without_notes, without_picks))
    left_out = ["The leaders' secret picks are left out."] if without_picks != state.fronts else []
    return replace(state, fronts=plain), [*left_out, NOTES_LEFT_OUT] if plain != without_picks else left_out


def _without_picks(front: Front) -> Front:
    return replace(front, clash=front.clash and replace(front.clash, picks=(None, None)))


def _without_notes(front: Front) -> Front:
    for index, side in enumerate(front.sides):
        troops = tuple(replace(troop, notes=()) for troop in side.troops)
        heroes = tuple(replace(hero, notes=()) if hero.player is None else hero for hero in side.heroes)
        front = front.with_side(index, replace(side, troops=troops, heroes=heroes))
    return front


def _next_dice(battle: Battle, front: Front) -> NextDice:
    try:
        plan = plan_for(front.sides, battle.divisor)
    except OverLimit:
        return NextDice(None)
    return NextDice(plan, pace(plan, battle.multiplier))


def _front(front: Front) -> Front:
    clash = front.clash and replace(
        front.clash, totals=(HIDDEN, HIDDEN), plan=_plan(front.clash.plan), multiplier=HIDDEN, picks=(None, None)
    )
    return Front((_side(front.sides[0]), _side(front.sides[1])), front.name, clash)


def _side(side: Side) -> Side:
    heroes = tuple(map(_hero, side.heroes))
    fallen = tuple(replace(kind, halves=HIDDEN) for kind in side.fallen)
    return _HiddenSide(
        name=side.name,
        troops=_troops(side.troops),
        heroes=heroes,
        home=side.home,
        left=side.left,
        fallen=fallen,
        ideas=side.ideas,
        non_combatants=side.non_combatants,
        for_players=side.awaits_players,
    )


def _troops(troops: tuple[Troop, ...]) -> tuple[Troop, ...]:
    return tuple(map(_troop, troops))


def _troop(troop: Troop) -> Troop:
    return replace(troop, halves=HIDDEN, wounds=hide_amount(troop.wounds), assumed=False, like="")


def _hero(hero: Hero) -> Hero:
    if hero.player is not None:
        return hero
    hp, max_hp = hide_life(hero.hp, hero.max_hp)
    return replace(
        hero, level=hide_amount(hero.level), hp=hp, max_hp=max_hp, joined_hp=HIDDEN, earlier=HIDDEN, level_edit=HIDDEN
    )


def _plan(plan: Plan) -> Plan:
    return replace(plan, divisor=HIDDEN)


def _throw(throw: events.FrontDice) -> events.FrontDice:
    sitters = _troops(throw.sitters[0]), _troops(throw.sitters[1])
    return replace(throw, totals=(HIDDEN, HIDDEN), plan=_plan(throw.plan), multiplier=HIDDEN, sitters=sitters)


def _outcome(outcome: events.Outcome) -> events.Outcome:
    return replace(
        outcome,
        loss=HIDDEN,
        suffered=HIDDEN,
        total=HIDDEN,
        fallen=_troops(outcome.fallen),
        wounded=outcome.wounded and _troop(outcome.wounded),
        heroes=tuple(map(_hero_harm, outcome.heroes)),
        morale=outcome.morale and replace(outcome.morale, score=HIDDEN, bonus=HIDDEN),
    )


def _hero_harm(harm: events.HeroHarm) -> events.HeroHarm:
    if not harm.npc:
        return harm
    hp, max_hp = hide_life(harm.hp, harm.max_hp)
    return replace(harm, lost=hide_amount(harm.lost), hp=hp, max_hp=max_hp)
