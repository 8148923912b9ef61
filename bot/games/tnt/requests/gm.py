"""What the GM asks of a T&T battle, turned into actions."""

from dataclasses import dataclass, replace

from bot.games import requests
from bot.games.common import find_group, find_stat, gm_only, which_side
from bot.games.requests import Caller
from bot.games.tnt import seats
from bot.games.tnt.controls import gm_prompts
from bot.games.tnt.requests.player import TntRequest
from bot.text.controls import Button, NeedsAnswer, item_at
from rules import names
from rules.errors import Illegal, Invalid, quoted
from rules.notation.effects import read_effect
from rules.notation.fights import read_fighters
from rules.notation.gear import read_weapon
from rules.notation.options import read_change
from rules.notation.reading import Reading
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


@dataclass(frozen=True)
class Pair(TntRequest):
    who: str  # a name, a list or a group
    foe: str
    aim: bool = False

    def resolve(self, state: Battle, caller: Caller) -> Action:
        several = tuple(seats.several(state, self.who))
        return actions.Aim(several, self.foe) if self.aim else actions.Pair(several, self.foe)


@dataclass(frozen=True)
class AllowStunt(TntRequest):
    """Set the level of a stunt that was proposed, and roll it."""

    who: seats.Who
    level: int

    def resolve(self, state: Battle, caller: Caller) -> Action:
        if not caller.is_gm:
            raise gm_only()
        who = Field(state).find(self.who) if isinstance(self.who, str) else self.who
        proposal = next((proposal for proposal in state.proposals if who in (None, proposal.who)), None)
        if proposal is None:
            raise Illegal(
                "No such stunt is waiting. A player proposes one like /stunt stunt: trip the chief attribute: DEX."
            )
        name = state.fighters[proposal.who].name
        return actions.Act(
            actions.Order(name, "stunt", stunt=proposal.stunt, attribute=proposal.attribute, level=self.level)
        )


@dataclass(frozen=True)
class GiveRuling(TntRequest):
    who: seats.Who  # None: the only one that is due
    ruling: str = ""
    effect: str | None = None
    target: str | int | None = None  # of the effect

    def resolve(self, state: Battle, caller: Caller) -> Action:
        who = item_at(state.fighters, self.who).name if isinstance(self.who, int) else self.who
        if not (self.ruling or self.effect):
            raise Invalid("Say what happens, like ruling: The chief falls, or effect: held for 1 turn target: Chief.")
        if (self.effect is None) != (self.target is None):
            raise Invalid("An effect and its target go together, like effect: held for 1 turn target: Chief.")
        if self.effect is None or self.target is None:
            return actions.Rule(self.ruling, who=who)
        if isinstance(self.target, int):
            targets = [item_at(state.fighters, self.target).name]
        else:
            targets = seats.several(state, self.target)
        return actions.Rule(self.ruling, who=who, effect=read_effect(self.effect), targets=tuple(targets))


def set_condition(state: Battle, request: requests.SetCondition, caller: Caller) -> Action:
    who = tuple(seats.several(state, request.who))
    if request.remove:
        return actions.Lift(who, names.clean(request.effect))
    effect = read_effect(request.effect, request.turns)
    if all(part.does == "label" for part in effect.parts):
        caller.remarks.append(
            f"{quoted(effect.condition_name)} is only a label, and changes no roll. "
            f"To stop someone acting, hold them too: /gm condition who: {request.who} effect: held for 1 turn"
        )
    return actions.Affect(who, effect)


def check_nothing_waits(state: Battle, *, with_dice: bool) -> None:
    """Before a turn is closed over a stunt or a ruling, ask the GM. A button could not carry real dice along."""
    waiting = [f"{state.fighters[one.who].name}'s stunt has no level" for one in state.proposals]
    for ruling in state.rulings:
        whose = "a" if ruling.who is None else f"{state.fighters[ruling.who].name}'s"
        waiting.append(f"{whose} stunt or spell has no ruling")
    if waiting:
        anyway = [] if with_dice else [Button("Close anyway", "next", ("anyway",), style="danger", row=0)]
        raise NeedsAnswer(
            f"The turn stays open: {names.listed(waiting)}. Settle that, or let it lapse: /battle round anyway: True",
            [*anyway, *gm_prompts(Field(state))],
        )


def edit(request: requests.EditStat, caller: Caller) -> Action:
    typed = names.key(request.stat.replace("_", " "))
    word = find_stat(_OTHER_NAMES.get(typed) or attribute_label(typed) or typed, EDITABLE_STATS)
    if word == "name":
        return actions.Rename(request.who, request.value)
    if word in ("weapon", "missile"):
        weapon = read_weapon(request.value, Reading(library=caller.library))
        return actions.Rearm(request.who, weapon, missile=word == "missile")
    return actions.Edit(request.who, _STATS[word], *read_change(request.value))


def add(state: Battle, request: requests.Add, caller: Caller) -> Action:
    """With no side named, monsters join the monsters and characters the characters."""
    named = {find_group(seats.groups(state), request.side).number} if request.side else set()
    empty = {0, 1} - {other.side for other in state.fighters}
    arrivals = []
    for fighter in read_fighters(request.text, 0, request.reading_with(caller.library)):
        alike = {other.side for other in state.fighters if other.secret == fighter.monster}
        sides = named or alike or empty
        if len(sides) != 1:
            raise which_side(seats.groups(state))
        arrivals.append(replace(fighter, side=min(sides)))
    return actions.Enlist(tuple(arrivals))
