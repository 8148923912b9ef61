"""What users ask of a d6 battle, turned into its actions."""

from dataclasses import dataclass, replace
from typing import assert_never, get_args

from bot.files.bestiary import bestiary
from bot.games import requests
from bot.games.common import check_not_present, find_stat, lacks_stats, which_side
from bot.games.d6 import seats
from bot.games.d6.scenario import front_with_house_rules
from bot.games.requests import Caller
from bot.text.controls import item_at, unknown_control
from rules import names
from rules.d6 import Battle, Front, actions, lookup
from rules.d6.model import DEFAULT_MORALE, Effect, Label
from rules.d6.rolling import Question, questions
from rules.errors import Ambiguous, Illegal, Invalid
from rules.notation.effects import read_effect
from rules.notation.hit_dice import read_hit_dice
from rules.notation.options import read_change, read_picked, read_rolls, read_switch, split_list
from rules.notation.saved_characters import read_company_arrivals
from rules.notation.sheets import HERO_EXAMPLE

_STATS: dict[str, actions.Stat] = {stat.replace("_", " "): stat for stat in get_args(actions.Stat)}
EDITABLE_STATS = (*_STATS, "name", "leader")


class D6Request(requests.Request):
    system = "d6"


@dataclass(frozen=True)
class Choose(D6Request):
    effect: Effect
    leader: str | tuple[int, int] | None = None  # a name, a button's (front, side), or the caller's only one


@dataclass(frozen=True)
class OpenFront(D6Request, requests.Pasted):
    front: Front


def resolve(state: Battle, request: requests.Request, caller: Caller) -> actions.Action:
    assert isinstance(request, requests.Shared | Choose | OpenFront)
    match request:
        case requests.PlayRound():
            return _play_round(state, request)
        case requests.Flee(side=side, how=how):
            group = side if isinstance(side, str) else seats.find_group(state, side).name
            return actions.Withdraw(group, "retreated" if how == "retreat" else "surrendered")
        case requests.EditStat():
            return _edit(request)
        case requests.ChangeHealth():
            return _change_health(state, request)
        case requests.Add():
            if not request.side:
                raise which_side(seats.groups(state))
            group = seats.find_group(state, request.side).name
            arrivals = read_company_arrivals(
                request.text, bestiary(), request.reading_with(caller.library), request.company
            )
            return actions.Reinforce(group, *arrivals, lead=request.lead)
        case requests.Remove():
            return actions.Remove(request.who)
        case requests.ChangeSide():
            return actions.ChangeSide(request.who)
        case requests.SetCondition():
            return _mark(state, request)
        case requests.Assign():
            return actions.Claim(request.who, request.player, sheet_id=request.sheet_id)
        case requests.Join():
            return _join(state, request, caller)
        case Choose():
            return actions.Choose(_leader(state, request, caller), request.effect)
        case OpenFront():
            return actions.OpenFront(front_with_house_rules(request.front, caller.house_rules))
        case _:
            assert_never(request)


def targets(state: Battle, request: requests.Correction) -> list[str]:
    """A group's name is not spelt out where the stat may be the group's own."""
    if isinstance(request, requests.EditStat) and _stat_word(request.stat) in ("morale", "home", "name"):
        return [request.who]
    return seats.several(state, request.who)


def own_questions(asked: list[Question], caller: Caller) -> list[Question]:
    """The choices that wait for the caller. A GM with no leader of their own may answer for any."""
    own = [question for question in asked if question.hero.player == caller.user_id]
    if not own and not (asked and caller.is_gm):
        raise Illegal(
            "You have nothing to choose now. A group's leader picks after the dice, when it makes a difference."
        )
    return own or asked


def _play_round(state: Battle, request: requests.PlayRound) -> actions.Action:
    falls = split_list(request.falls or "")
    if state.waiting and not (request.plans_dice or request.rolls):
        return actions.Settle(falls)
    return actions.PlayRound(
        fronts=tuple(map(actions.FrontOrders, read_rolls(request.rolls) if request.rolls else ())),
        divisor=request.divisor,
        multiplier=request.multiplier,
        sit_out=read_picked(request.sit_out or ""),
        falls=falls,
        wait=request.wait,
    )


def _stat_word(typed: str) -> str:
    word = names.key(typed.replace("_", " "))
    return find_stat("hd" if word == "hit dice" else word, EDITABLE_STATS)


def _edit(request: requests.EditStat) -> actions.Action:
    who = request.who
    value = request.value.strip()
    word = _stat_word(request.stat)
    if word == "name":
        return actions.Rename(who, value)
    if word == "leader":
        if not read_switch(value):
            raise Invalid("Name the hero who is to lead instead, like who: Anselm stat: leader value: yes.")
        return actions.Promote(who)
    stat = _STATS[word]
    if stat == "hd" and value[:1] in ("+", "-", "−"):
        halves = read_hit_dice(value[1:])
        return actions.Edit(who, stat, halves if value[0] == "+" else -halves, relative=True)
    if stat == "hd":
        return actions.Edit(who, stat, read_hit_dice(value))
    if stat in ("home", "undead"):
        return actions.Edit(who, stat, int(read_switch(value)))
    if stat == "morale" and not any(map(str.isdecimal, value)):
        return actions.Edit(who, stat, DEFAULT_MORALE if read_switch(value) else 0)
    return actions.Edit(who, stat, *read_change(value))


def _change_health(state: Battle, request: requests.ChangeHealth) -> actions.Action:
    """A hero's hit points, a wounded creature's HD, or the number of troops."""
    place = lookup.find(state, request.who, "hero", "troop")
    if place.what == "hero":
        return actions.Edit(place.label, "hp", request.change, relative=True)
    wounds = place.troop_in(state).wounds
    if wounds and request.change > 0:
        return actions.Edit(place.label, "hd", min(wounds, 2 * request.change), relative=True)
    return actions.Edit(place.label, "count", request.change, relative=True)


def _mark(state: Battle, request: requests.SetCondition) -> actions.Action:
    effect = read_effect(request.effect, request.turns)
    if len(effect.parts) > 1 or not effect.does("label", "held"):
        raise Invalid("A d6 battle has only plain labels, like effect: blinded. For damage, use /gm harm.")
    if effect.rolled_turns:
        raise Invalid("A d6 label lasts a number of rounds. Roll that first, like blinded for 2 rounds.")
    label = Label(effect.condition_name, effect.turns)
    return actions.Mark(tuple(seats.several(state, request.who)), label, remove=request.remove)


def _join(state: Battle, request: requests.Join, caller: Caller) -> actions.Action:
    group = seats.find_group(state, request.group)
    check_not_present(request, seats.present(state, hidden=False))
    hero = request.character.hero
    if hero is None:
        raise lacks_stats(request.character, HERO_EXAMPLE)
    hero = replace(hero, player=caller.user_id, sheet_id=request.sheet_id, joined_hp=hero.hp)
    return actions.Reinforce(group.name, heroes=(hero,), lead=request.lead)


def _leader(state: Battle, request: Choose, caller: Caller) -> str:
    if isinstance(request.leader, tuple):
        front, side = request.leader
        leader = item_at(item_at(state.fronts, front).sides, side).leader
        if leader is None:
            raise unknown_control()
        return leader.name
    if request.leader:
        return request.leader
    first, *others = own_questions(questions(state), caller)
    if others:
        raise Ambiguous(f"For which leader? Name one, like character: {first.hero.name}.")
    return first.hero.name
