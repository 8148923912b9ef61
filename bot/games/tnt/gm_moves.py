"""The moves of a T&T battle's GM: what they ask, turned into actions."""

from dataclasses import replace
from typing import Literal

from bot.games.common import Amount, find_group, find_stat, gm_only, which_side
from bot.games.game import Caller, RoundOptions
from bot.games.tnt import moves, seats
from bot.games.tnt.controls import gm_prompts
from bot.text.controls import Button, NeedsAnswer, item_at
from rules import names
from rules.errors import Illegal, Invalid, quoted
from rules.library import Library
from rules.notation.effects import read_effect
from rules.notation.fights import read_fighters
from rules.notation.gear import read_weapon
from rules.notation.options import read_change, read_faces
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company
from rules.tnt import Battle, actions
from rules.tnt.actions import Action
from rules.tnt.field import Field
from rules.tnt.sheet import attribute_label

_STATS: dict[str, actions.Stat] = {
    "con": "life", "mr": "life", "full": "max_life", "armor": "armor", "shield": "shield", "ca": "ca", "adds": "adds",
    "level": "level", "wiz": "wiz", "ap": "ap", "st": "st", "dex": "dex", "lk": "lk", "spd": "spd", "int": "iq",
    "chr": "cha",
}  # fmt: skip
_OTHER_NAMES = {"armour": "armor", "life": "con", "max con": "full", "max mr": "full"}
EDITABLE_STATS = (*_STATS, "weapon", "missile", "name")


def play_round(state: Battle, caller: Caller, options: RoundOptions = RoundOptions()) -> Action:
    if options.plans_dice or options.falls:
        raise Illegal("Of those options only rolls is for T&T. Close the turn with a plain /battle round.")
    if caller.is_gm and not options.anyway:
        _check_nothing_waits(state, with_dice=bool(options.rolls))
    return actions.CloseTurn(read_faces(options.rolls) if options.rolls else None)


def flee(
    state: Battle, caller: Caller, side: str | int, how: Literal["retreat", "surrender"], anyway: bool = False
) -> Action:
    """A character's name may stand in place of a side's."""
    if isinstance(side, str) and not (caller.is_gm and any(names.is_whole(side, name) for name in state.sides)):
        characters = [fighter.name for fighter in state.fighters if not (fighter.monster or fighter.gone)]
        known = list(dict.fromkeys([*characters, *state.sides]))
        side = known[names.find(side, known, "side or character")]
        if side in characters and how == "retreat":
            return moves.flee_alone(state, caller, side, anyway=anyway)
    if not caller.is_gm:
        raise gm_only("call a whole side's flight or surrender")
    group = find_group(seats.groups(state), side)
    if how == "surrender":
        return actions.Surrender(group.name)
    action = actions.CallFlight(group.name)
    runners = [who for who in Field(state).standing(group.number) if not state.fighters[who].monster]
    if runners and not anyway:
        go_ahead = Button("Flee anyway", "flee", (group.number, "retreat", True), style="danger")
        raise moves.risk_of_flight(state, caller, action, runners, group.name, go_ahead)
    return action


def pair(state: Battle, caller: Caller, who: str, foe: str) -> Action:
    return actions.Pair(tuple(seats.several(state, who)), foe)


def aim(state: Battle, caller: Caller, who: str, foe: str) -> Action:
    return actions.Aim(tuple(seats.several(state, who)), foe)


def allow_stunt(state: Battle, caller: Caller, who: seats.Who, level: int) -> Action:
    """Set the level of a stunt that was proposed, and roll it."""
    if not caller.is_gm:
        raise gm_only()
    who = Field(state).find(who) if isinstance(who, str) else who
    proposal = next((proposal for proposal in state.proposals if who in (None, proposal.who)), None)
    if proposal is None:
        raise Illegal(
            "No such stunt is waiting. A player proposes one like /stunt stunt: trip the chief attribute: DEX."
        )
    name = state.fighters[proposal.who].name
    return actions.Act(actions.Order(name, "stunt", stunt=proposal.stunt, attribute=proposal.attribute, level=level))


def give_ruling(
    state: Battle, caller: Caller, who: seats.Who, ruling: str = "", effect: str | None = None, target: seats.Who = None
) -> Action:
    """With nobody named, it is the only ruling that is due. The target is the effect's."""
    who = item_at(state.fighters, who).name if isinstance(who, int) else who
    if not (ruling or effect):
        raise Invalid("Say what happens, like ruling: The chief falls, or effect: held for 1 turn target: Chief.")
    if (effect is None) != (target is None):
        raise Invalid("An effect and its target go together, like effect: held for 1 turn target: Chief.")
    if effect is None or target is None:
        return actions.Rule(ruling, who=who)
    several = [item_at(state.fighters, target).name] if isinstance(target, int) else seats.several(state, target)
    return actions.Rule(ruling, who=who, effect=read_effect(effect), targets=tuple(several))


def set_condition(
    state: Battle, caller: Caller, who: str, effect: str, turns: int | None = None, remove: bool = False
) -> Action:
    several = tuple(seats.several(state, who))
    if remove:
        return actions.Lift(several, names.clean(effect))
    read = read_effect(effect, turns)
    if all(part.does == "label" for part in read.parts):
        caller.remarks.append(
            f"{quoted(read.condition_name)} is only a label, and changes no roll. "
            f"To stop someone acting, hold them too: /gm condition who: {who} effect: held for 1 turn"
        )
    return actions.Affect(several, read)


def read_arrivals(state: Battle, text: str, side: str | None, lead: bool, company: Company, reading: Reading) -> Action:
    """With no side named, monsters join the monsters and characters the characters."""
    named = {find_group(seats.groups(state), side).number} if side else set()
    empty = {0, 1} - {other.side for other in state.fighters}
    arrivals = []
    for fighter in read_fighters(text, 0, reading):
        alike = {other.side for other in state.fighters if other.secret == fighter.monster}
        sides = named or alike or empty
        if len(sides) != 1:
            raise which_side(seats.groups(state))
        arrivals.append(replace(fighter, side=min(sides)))
    return actions.Enlist(tuple(arrivals))


def assign(state: Battle, caller: Caller, who: str, player: int | None, sheet_id: int | None = None) -> Action:
    return actions.Claim(who, player, sheet_id=sheet_id)


def targets(state: Battle, typed: str, stat: str | None = None) -> list[str]:
    return seats.several(state, typed)


def edit(who: str, stat: str, value: str, library: Library) -> Action:
    typed = names.key(stat.replace("_", " "))
    word = find_stat(_OTHER_NAMES.get(typed) or attribute_label(typed) or typed, EDITABLE_STATS)
    if word == "name":
        return actions.Rename(who, value)
    if word in ("weapon", "missile"):
        return actions.Rearm(who, read_weapon(value, Reading(library=library)), missile=word == "missile")
    return actions.Edit(who, _STATS[word], *read_change(value))


def change_health(state: Battle, who: str, amount: Amount, *, harm: bool) -> list[Action]:
    amount.check_is_for_one(who)
    change = -amount.points if harm else amount.points
    return [actions.Edit(name, "life", change, relative=True) for name in seats.several(state, who)]


def _check_nothing_waits(state: Battle, *, with_dice: bool) -> None:
    """Before a turn is closed over a stunt or a ruling, ask the GM. A button could not carry real dice along."""
    waiting = [f"{state.fighters[one.who].name}'s stunt has no level" for one in state.proposals]
    for ruling in state.rulings:
        whose = "a" if ruling.who is None else f"{state.fighters[ruling.who].name}'s"
        waiting.append(f"{whose} stunt or spell has no ruling")
    if waiting:
        anyway = [] if with_dice else [Button("Close anyway", "next", (True,), style="danger", row=0)]
        raise NeedsAnswer(
            f"The turn stays open: {names.listed(waiting)}. Settle that, or let it lapse: /battle round anyway: True",
            [*anyway, *gm_prompts(Field(state))],
        )
