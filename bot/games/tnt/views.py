"""A T&T battle as it is shown. In a hidden battle players learn no monster's stats, nor anything that implies one."""

from dataclasses import replace
from typing import assert_never

from bot.games.common import NOTES_LEFT_OUT
from bot.text.markup import HIDDEN, hide_amount, hide_life
from rules.tnt import Battle, Fighter, Sheet, Weapon, events
from rules.tnt.damage import Blow
from rules.tnt.effects import Ongoing
from rules.tnt.model import Effort, Move, Split
from rules.tnt.turn.splits import ATTACKING

_HIDDEN_WEAPON = Weapon(HIDDEN, HIDDEN)
_HIDDEN_EFFORT = Effort(HIDDEN)  # even the number of its dice would give an MR away


def view(state: Battle, hidden: bool) -> Battle:
    return player_view(state) if hidden else state


def player_view(state: Battle) -> Battle:
    fighters = tuple(map(_fighter, state.fighters))
    if not state.over:
        fighters = tuple(replace(fighter, ap=HIDDEN) for fighter in fighters)  # AP are dice × the foe's level
    began = tuple(
        hide_amount(life) if fighter.secret else life for fighter, life in zip(fighters, state.began, strict=True)
    )
    moves = tuple(_move(move) if fighters[move.who].secret else move for move in state.moves)
    efforts = tuple((who, _HIDDEN_EFFORT if fighters[who].secret else effort) for who, effort in state.efforts)
    return replace(state, fighters=fighters, began=began, moves=moves, efforts=efforts)


def player_event(event: events.Event) -> events.Event:
    match event:
        case events.SaveRolled():
            return _roll(event)
        case events.MeleeRolled():
            return replace(event, effort=_HIDDEN_EFFORT) if event.secret else event
        case events.TotalsCompared():
            return _totals(event)
        case events.TurnClosed():
            roster = tuple(map(_condition, event.roster))
            return replace(event, roster=roster, strength_before=(HIDDEN, HIDDEN), strength=(HIDDEN, HIDDEN))
        case events.Enlisted():
            return replace(event, fighters=tuple(map(_fighter, event.fighters)))
        case events.Edited():
            return replace(event, stat="", old="", new="", change=None, life=None) if event.secret else event
        case events.SheetUpdated():
            return replace(event, changes=()) if event.secret else event
        case events.Affected():
            from_secret = event.secret and event.cause != "gm"
            results = tuple(_result(one, from_secret=from_secret) for one in event.results)
            names_its_numbers = event.cause == "gm" and any(one.secret for one in event.results)
            return replace(event, results=results, what=_words_only(event.what) if names_its_numbers else event.what)
        case events.WoreOff():
            return replace(event, results=tuple(_result(one, from_secret=False) for one in event.results))
        case events.WeaponDrawn():
            return replace(event, weapon=replace(_HIDDEN_WEAPON, name=event.weapon.name)) if event.secret else event
        case events.Held():
            return replace(event, defence=()) if event.reserved else event
        case events.AddsSplit():
            return replace(event, attack=HIDDEN, damage=HIDDEN, defence=HIDDEN) if event.reserved else event
        case events.Ended():
            return replace(event, awards=(), ap=tuple(share for share in event.ap if share[0] not in event.reserved))
        case (
            events.Declared()
            | events.Lapsed()
            | events.Stayed()
            | events.Surprised()
            | events.SideChanged()
            | events.StuntProposed()
            | events.SavesCalled()
            | events.Ruled()
            | events.Claimed()
            | events.Paired()
            | events.RangeSet()
            | events.RankSet()
            | events.FlightCalled()
            | events.Removed()
        ):
            return event
        case _:
            assert_never(event)


def for_players(state: Battle) -> tuple[Battle, list[str]]:
    fighters = (replace(f, specials=(), notes=(), powers=None) if f.specials or f.notes else f for f in state.fighters)
    plain = replace(state, fighters=tuple(fighters))
    return plain, [NOTES_LEFT_OUT] if plain != state else []


def _fighter(fighter: Fighter) -> Fighter:
    """Built afresh from what players may know, so that a new stat is hidden until it is listed here."""
    if not fighter.secret:
        return fighter
    life, max_life = hide_life(fighter.life, fighter.max_life)
    return Fighter(
        name=fighter.name,
        side=fighter.side,
        life=life,
        max_life=max_life,
        level=HIDDEN,
        weapon=_HIDDEN_WEAPON,
        missile=fighter.missile and _HIDDEN_WEAPON,
        rear=fighter.rear,
        gone=fighter.gone,
        sheet=fighter.sheet and Sheet(fighter.name),
        reserved=fighter.reserved,
        ap=HIDDEN,
        fled=fighter.fled,
        turned=fighter.turned,
        plural=fighter.plural,
        conditions=_visible(fighter.conditions),
    )


def _move(move: Move) -> Move:
    return Move(move.who, move.deed, move.target, Split(damage=HIDDEN), due=move.due)


def _condition(condition: events.FighterState) -> events.FighterState:
    if not (condition.monster or condition.reserved):
        return condition
    life, max_life = hide_life(condition.life, condition.max_life)
    return replace(condition, life=life, max_life=max_life, armor=HIDDEN, conditions=_visible(condition.conditions))


def _roll(roll: events.SaveRolled) -> events.SaveRolled:
    save = roll.save
    blow = roll.blow
    if roll.purpose in ATTACKING:
        save = replace(save, level=HIDDEN, needed=HIDDEN)
    if roll.monster or roll.reserved:
        roll = replace(roll, defence=(), cost=HIDDEN, wiz=HIDDEN, auto=None)
        save = replace(save, rating=HIDDEN, bonus=HIDDEN, adds=HIDDEN, total=HIDDEN)
        blow = blow and replace(blow, faces=(), plus=HIDDEN, adds=HIDDEN, damage=HIDDEN, spite=HIDDEN, times=HIDDEN)
    target_is_secret = roll.target_monster or roll.target_reserved
    if target_is_secret and save.defence:  # it comes from the adds of the target, or of a villain beside it
        save = replace(save, defence=HIDDEN, total=HIDDEN)
    if blow and target_is_secret:
        blow = _blow_on_monster(blow)
    return replace(roll, save=save, blow=blow, ap=HIDDEN)


def _totals(compared: events.TotalsCompared) -> events.TotalsCompared:
    """A total that a secret fighter is part of stays secret, and so do the margin and the hits that follow from it."""
    implied = any(one.secret for side in compared.sides for one in side.contributions)
    first, second = (_side_total(side, implied=implied) for side in compared.sides)
    return replace(compared, sides=(first, second), margin=HIDDEN if implied else compared.margin)


def _side_total(side: events.SideTotal, *, implied: bool) -> events.SideTotal:
    contributions = tuple(replace(one, effort=_HIDDEN_EFFORT) if one.secret else one for one in side.contributions)
    side = replace(side, contributions=contributions, tolls=tuple(_toll(one, implied=implied) for one in side.tolls))
    if any(one.secret for one in contributions):
        side = replace(side, total=HIDDEN, direct=HIDDEN)
    return replace(side, hits=hide_amount(side.hits), spite=HIDDEN) if implied else side


def _toll(toll: events.Toll, *, implied: bool) -> events.Toll:
    if implied or toll.secret:
        toll = replace(toll, hits=HIDDEN, spite=HIDDEN)
    if not toll.secret:
        return toll
    life, max_life = hide_life(toll.life, toll.max_life)
    return replace(toll, armor=HIDDEN, taken=HIDDEN, life=life, max_life=max_life)


def _blow_on_monster(blow: Blow) -> Blow:
    """What it took would give its armour away, so only whether the blow felled it is kept."""
    life, max_life = hide_life(blow.life, blow.max_life)
    taken = hide_amount(blow.life <= 0 < blow.life + blow.taken)
    return replace(blow, armor=HIDDEN, taken=taken, worn=False, life=life, max_life=max_life, armor_left=HIDDEN)


def _visible(conditions: tuple[Ongoing, ...]) -> tuple[Ongoing, ...]:
    """A monster's own conditions are among its stats."""
    return tuple(_without_numbers(condition) for condition in conditions if not condition.innate)


def _without_numbers(condition: Ongoing) -> Ongoing:
    parts = tuple(part for part in condition.parts if part.does in ("held", "label"))
    return replace(condition, name=_words_only(condition.name), parts=parts)


def _words_only(name: str) -> str:
    return " ".join(word for word in name.split() if not any(map(str.isdecimal, word))) or "an effect"


def _result(result: events.Result, *, from_secret: bool) -> events.Result:
    """A secret fighter's dice stay secret, and so does how much of anything it takes."""
    if from_secret or (result.secret and result.condition):
        result = replace(result, faces=(), amount=HIDDEN, armor=HIDDEN)
    if not result.secret:
        return result
    life, max_life = hide_life(result.life, result.max_life)
    condition = result.condition and _without_numbers(result.condition)
    return replace(result, life=life, max_life=max_life, armor=HIDDEN, change=HIDDEN, condition=condition)
