"""The moves of a d6 battle: what users ask of it, turned into its actions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from bot.files.bestiary import bestiary
from bot.games.common import (
    Amount,
    check_not_present,
    find_stat,
    gm_only,
    lacks_stats,
    not_joined,
    roll_amount,
    which_side,
)
from bot.games.d6 import seats
from bot.games.d6.controls import answer_buttons
from bot.games.game import Caller, RoundOptions
from bot.text.controls import Button, NeedsAnswer, item_at, unknown_control
from rules import names
from rules.characters import Character
from rules.d6 import Battle, actions, lookup
from rules.d6.actions import Action
from rules.d6.casualties import in_hit_dice
from rules.d6.effects import EFFECTS
from rules.d6.model import DEFAULT_MORALE, Effect, Label, Unit
from rules.d6.rolling import Chooser, questions
from rules.errors import Ambiguous, Illegal, Invalid
from rules.library import Library
from rules.notation import fights
from rules.notation.effects import read_effect
from rules.notation.hit_dice import read_hit_dice
from rules.notation.options import read_change, read_picked, read_rolls, read_switch, split_list
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company
from rules.notation.sheets import HERO_EXAMPLE

_STATS: dict[str, actions.Stat] = {stat.replace("_", " "): stat for stat in get_args(actions.Stat)}
EDITABLE_STATS = (*_STATS, "name", "leader")


def choose(state: Battle, caller: Caller, effect: Effect, leader: str | tuple[int, int] | None = None) -> Action:
    """The leader is a name, a button's (front, side), or the caller's only one."""
    if isinstance(leader, tuple):
        front, side = leader
        hero = item_at(item_at(state.fronts, front).sides, side).leader
        if hero is None:
            raise unknown_control()
        return actions.Choose(hero.name, effect)
    if leader:
        return actions.Choose(leader, effect)
    first, *others = own_questions(questions(state), caller)
    if others:
        raise Ambiguous(f"For which leader? Name one, like character: {first.hero.name}.")
    return actions.Choose(first.hero.name, effect)


def own_questions(asked: list[Chooser], caller: Caller) -> list[Chooser]:
    """The choices that wait for the caller. A GM with no leader of their own may answer for any."""
    own = [question for question in asked if question.hero.player == caller.user_id]
    if not own and not (asked and caller.is_gm):
        raise Illegal(
            "You have nothing to choose now. A group's leader picks after the dice, when it makes a difference."
        )
    return own or asked


def try_idea(state: Battle, caller: Caller, words: str, hero: str | None = None) -> Action:
    """With no name, for the caller's only hero."""
    first, *others = [hero] if hero else own_heroes(state, caller)
    if others:
        raise Ambiguous(f"Which of your heroes? Name one, like character: {first}.")
    return actions.TryIdea(first, words)


def own_heroes(state: Battle, caller: Caller) -> list[str]:
    """Those who could try something. A GM with none may speak for any."""
    own = [hero for hero in state.heroes if hero.player == caller.user_id]
    if not own and not (caller.is_gm and state.heroes):
        raise not_joined()
    if standing := [hero.name for hero in own or state.heroes if hero.hp]:
        return standing
    raise Illegal(f"{(own or state.heroes)[0].name} is down, and can try nothing until the GM heals them.")


def answer(state: Battle, caller: Caller, hero: str | int | None, outcome: str, ruling: str = "") -> Action:
    """The hero is a name, a button's number, or the one whom the post names. The outcome is an effect or harm."""
    assert caller.dice
    if not caller.is_gm:
        raise gm_only("say what comes of an idea")
    if not state.waiting_ideas:
        raise Illegal("No idea waits for an answer. To deal harm, use /gm harm.")
    hero = item_at(state.heroes, hero).name if isinstance(hero, int) else hero or state.waiting_ideas[-1].hero
    word = names.key(outcome)
    if word in (*EFFECTS, "nothing", ""):
        return actions.Answer(hero, next((effect for effect in EFFECTS if effect == word), None), ruling=ruling)
    if not any(map(str.isdecimal, word)):
        raise Invalid("An idea earns strike, guard, terrain, nothing, or harm like 5d6 hp or 2d4 creatures.")
    amount = roll_amount(outcome, caller.dice)
    place = lookup.find(state, hero, "hero")
    enemy = state.fronts[place.front].sides[1 - place.side].name
    unit = _unit(amount, enemy, lookup.members(state, place.front, 1 - place.side))
    return actions.Answer(hero, harm=(amount.points, unit), roll=amount.roll, ruling=ruling)


def join(
    state: Battle, caller: Caller, group: int, character: Character, sheet_id: int | None, lead: bool = False
) -> Action:
    name = seats.find_group(state, group).name
    check_not_present(character, sheet_id, seats.present(state, hidden=False))
    if character.hero is None:
        raise lacks_stats(character, HERO_EXAMPLE)
    hero = replace(character.hero, player=caller.user_id, sheet_id=sheet_id, joined_hp=character.hero.hp)
    return actions.Reinforce(name, heroes=(hero,), lead=lead)


def assign(state: Battle, caller: Caller, who: str, player: int | None, sheet_id: int | None = None) -> Action:
    return actions.Claim(who, player, sheet_id=sheet_id)


def play_round(state: Battle, caller: Caller, options: RoundOptions = RoundOptions()) -> Action:
    falls = split_list(options.falls or "")
    if state.waiting and not (options.plans_dice or options.rolls):
        if state.waiting_ideas and caller.is_gm and not options.anyway:
            raise NeedsAnswer(
                f"{state.waiting_ideas[-1].hero}'s idea has no answer. Give one, or let it lapse: "
                "/battle round anyway: True",
                [Button("Settle anyway", "next", ("anyway",), style="danger", row=0), *answer_buttons(state, row=1)],
            )
        return actions.Settle(falls)
    return actions.PlayRound(
        fronts=tuple(map(actions.FrontOrders, read_rolls(options.rolls) if options.rolls else ())),
        divisor=options.divisor,
        multiplier=options.multiplier,
        sit_out=read_picked(options.sit_out or ""),
        falls=falls,
        wait=options.wait,
    )


def flee(
    state: Battle, caller: Caller, side: str | int, how: Literal["retreat", "surrender"], anyway: bool = False
) -> Action:
    group = side if isinstance(side, str) else seats.find_group(state, side).name
    return actions.Withdraw(group, "retreated" if how == "retreat" else "surrendered")


def read_arrivals(state: Battle, text: str, side: str | None, lead: bool, company: Company, reading: Reading) -> Action:
    if not side:
        raise which_side(seats.groups(state))
    group = seats.find_group(state, side).name
    arrivals = fights.read_arrivals(text, bestiary(), reading, company)
    return actions.Reinforce(group, *arrivals, lead=lead)


def march(state: Battle, caller: Caller, source: int, target: int) -> Action:
    """By the numbers in a button."""
    fronts = [lookup.front_name(state, index) for index in range(len(state.fronts))]
    return actions.March(item_at(fronts, source), item_at(fronts, target))


def set_condition(
    state: Battle, caller: Caller, who: str, effect: str, turns: int | None = None, remove: bool = False
) -> Action:
    read = read_effect(effect, turns)
    if len(read.parts) > 1 or not read.does("label", "held"):
        raise Invalid("A d6 battle has only plain labels, like effect: blinded. For damage, use /gm harm.")
    if read.rolled_turns:
        raise Invalid("A d6 label lasts a number of rounds. Roll that first, like blinded for 2 rounds.")
    return actions.Mark(tuple(seats.several(state, who)), Label(read.condition_name, read.turns), remove=remove)


def targets(state: Battle, typed: str, stat: str | None = None) -> list[str]:
    """A group's name is not spelt out where the stat may be the group's own."""
    if stat is not None and _stat_word(stat) in ("morale", "home", "name"):
        return [typed]
    return seats.several(state, typed)


def edit(who: str, stat: str, value: str, library: Library) -> Action:
    value = value.strip()
    word = _stat_word(stat)
    if word == "name":
        return actions.Rename(who, value)
    if word == "leader":
        if not read_switch(value):
            raise Invalid("Name the hero who is to lead instead, like who: Anselm stat: leader value: yes.")
        return actions.Promote(who)
    figure = _STATS[word]
    if figure == "hd" and value[:1] in ("+", "-", "−"):
        halves = read_hit_dice(value[1:])
        return actions.Edit(who, figure, halves if value[0] == "+" else -halves, relative=True)
    if figure == "hd":
        return actions.Edit(who, figure, read_hit_dice(value))
    if figure in ("home", "undead"):
        return actions.Edit(who, figure, int(read_switch(value)))
    if figure == "morale" and not any(map(str.isdecimal, value)):
        return actions.Edit(who, figure, DEFAULT_MORALE if read_switch(value) else 0)
    return actions.Edit(who, figure, *read_change(value))


def change_health(state: Battle, who: str, amount: Amount, *, harm: bool) -> list[Action]:
    """A band or a side takes harm once, between them all. Healing is for each."""
    if harm:
        named = seats.several(state, who, together=True)
        return [actions.Harm(name, amount.points, _unit(amount, *lookup.find_together(state, name))) for name in named]
    return [_heal(state, name, amount) for name in seats.several(state, who)]


def _heal(state: Battle, who: str, amount: Amount) -> Action:
    """A hero's hit points, a wounded creature's HD, or the number of troops."""
    name, places = lookup.find_together(state, who)
    unit = _unit(amount, name, places)
    if places[0].what != "troop":
        amount.check_is_for_one(name)
        return actions.Edit(name, "hp", amount.points, relative=True, heals=True)
    wounded = places[-1].troop_in(state)
    if amount.unit is None and places[0].troop_in(state).wounds:
        unit = "HD"
    if unit == "creatures":
        return actions.Edit(name, "count", amount.points, relative=True, heals=True)
    if not wounded.wounds:
        raise Illegal(f"None of the {name} is wounded. To bring back the fallen, count them, like dice: 2d4 creatures.")
    halves = 2 * (amount.points if unit == "HD" else in_hit_dice(amount.points))
    return actions.Edit(places[-1].label, "hd", min(wounded.wounds, halves), relative=True, heals=True)


def _unit(amount: Amount, who: str, places: Sequence[lookup.Place]) -> Unit:
    """A plain number counts creatures. Dice might as well be a spell's damage, so they must say."""
    if all(place.what != "troop" for place in places):
        return amount.unit or "hp"
    if amount.roll and not amount.unit:
        dice = amount.roll.expression
        raise Ambiguous(
            f"What does {dice} count, for {who}? Give its unit: {dice} hp for damage, {dice} HD, or {dice} creatures."
        )
    return amount.unit or "creatures"


def _stat_word(typed: str) -> str:
    word = names.key(typed.replace("_", " "))
    return find_stat("hd" if word == "hit dice" else word, EDITABLE_STATS)
