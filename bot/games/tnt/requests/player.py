"""What a T&T player asks for one character, turned into actions. A command and its button make the same request."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, get_args

from bot.games.requests import Caller, Request
from bot.games.tnt.seats import Who, check_runs, find_fighter
from bot.text.controls import item_at
from rules import names
from rules.errors import Illegal, Refusal
from rules.notation.gear import read_weapon
from rules.notation.options import read_adds, read_faces
from rules.tnt import Battle, Fighter, actions
from rules.tnt.actions import Act, Action, Order
from rules.tnt.armory import is_missile
from rules.tnt.effects.items import spare_weapons
from rules.tnt.field import Field
from rules.tnt.model import Handful
from rules.tnt.saves import own_roll_earns_ap
from rules.tnt.tactics import advice
from rules.tnt.turn import splits
from rules.tnt.turn.orders import lock

PRESETS = ("auto", *get_args(splits.Preset), *get_args(advice.Goal))


class TntRequest(Request, ABC):
    system = "tnt"

    @abstractmethod
    def resolve(self, state: Battle, caller: Caller) -> Action: ...


@dataclass(frozen=True)
class FighterRequest(TntRequest):
    who: Who
    takes_the_turn: ClassVar[bool] = True

    def resolve(self, state: Battle, caller: Caller) -> Action:
        who = find_fighter(state, caller, self.who, to_act=self.takes_the_turn)
        check_runs(state.fighters[who], caller)
        return self.action(Field(state), who, caller)

    @abstractmethod
    def action(self, field: Field, who: int, caller: Caller) -> Action: ...


@dataclass(frozen=True)
class Attack(FighterRequest):
    target: Who = None
    attack: int | None = None
    damage: int | None = None
    defend: str | None = None
    weapon: str | None = None
    say: str = ""
    level: int | None = None
    hand: Handful = Handful()

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        fighter = field.fighters[who]
        order = Order(
            who=fighter.name,
            deed="attack",
            target=_name(field, self.target),
            adds=read_adds(self.attack, self.damage, self.defend, _names(field)),
            level=self.level,
            hand=self.hand,
            say=self.say,
        )
        if self.weapon:
            order = _armed(order, fighter, self.weapon)
        if order.target and field.house.standard_combat and lock(field, order).target is None:
            caller.remarks.append("In standard combat side fights side, so the target was not used.")
        return Act(order)


@dataclass(frozen=True)
class Fight(TntRequest):
    """The Fight button of standard combat, for one character or several."""

    who: tuple[int, ...]
    say: str = ""

    def resolve(self, state: Battle, caller: Caller) -> Action:
        return actions.Fight(tuple(item_at(state.fighters, who).name for who in self.who), self.say)


@dataclass(frozen=True)
class Hold(FighterRequest):
    defend: str | None = None
    say: str = ""

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        adds = read_adds(None, None, self.defend, _names(field))
        return Act(Order(field.fighters[who].name, "hold", adds=adds, say=self.say))


@dataclass(frozen=True)
class Stunt(FighterRequest):
    """With no level it is only proposed, and the GM sets one."""

    stunt: str
    attribute: str
    level: int | None = None
    hand: Handful = Handful()

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        name = field.fighters[who].name
        if self.level is None and self.hand == Handful():
            return actions.ProposeStunt(name, self.stunt, self.attribute)
        return Act(Order(name, "stunt", stunt=self.stunt, attribute=self.attribute, level=self.level, hand=self.hand))


@dataclass(frozen=True)
class Save(FighterRequest):
    attribute: str
    level: int
    say: str = ""
    hand: Handful = Handful()
    takes_the_turn = False

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        return actions.RollSave(
            who=field.fighters[who].name,
            attribute=self.attribute,
            level=self.level,
            faces=self.hand.roll,
            say=self.say,
            earns_ap=caller.is_gm or own_roll_earns_ap(self.level),
        )


@dataclass(frozen=True)
class ChangeRank(FighterRequest):
    rear: bool

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        return actions.SetRank(field.fighters[who].name, self.rear)


@dataclass(frozen=True)
class SetSplit(FighterRequest):
    """A new standing split: from a preset or an aim, by moving the defence, or else from the numbers."""

    preset: str | None = None
    defence_on: int | Literal["evenly"] | None = None
    attack: int | None = None
    damage: int | None = None
    defend: str | None = None
    hold: bool | None = None
    magic: bool | None = None
    takes_the_turn = False

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        if self.preset or self.defence_on is not None:
            splits.check_adds_are_split(field)
        if self.preset == "auto":
            return actions.SplitAdds(field.fighters[who].name, hold=self.hold, auto=True, magic=self.magic)
        return actions.SplitAdds(field.fighters[who].name, self._adds(field, who, caller), self.hold, magic=self.magic)

    def _adds(self, field: Field, who: int, caller: Caller) -> actions.Adds:
        for preset in get_args(splits.Preset):
            if self.preset == preset:
                return splits.preset(preset, field.adds(who))
        for goal in get_args(advice.Goal):
            if self.preset == goal and caller.hidden:
                raise Illegal("A suggestion would give the monsters' figures away. Try preset: balanced.")
            if self.preset == goal:
                return advice.suggest(field, who, goal)
        if self.defence_on is None:
            return read_adds(self.attack, self.damage, self.defend, _names(field))
        points = field.fighters[who].stance.defence or splits.cap(field.adds(who))
        if self.defence_on == "evenly":
            return actions.Adds(defence=points)
        return actions.Adds(against=((item_at(field.fighters, self.defence_on).name, points),))


def real_roll(typed: str | None) -> Handful:
    """The GM's own dice for a saving roll, if any were typed."""
    return Handful(read_faces(typed) if typed else None)


def _name(field: Field, who: Who) -> str | None:
    return item_at(field.fighters, who).name if isinstance(who, int) else who


def _names(field: Field) -> list[str]:
    return [fighter.name for fighter in field.fighters]


def _armed(order: Order, fighter: Fighter, typed: str) -> Order:
    """One of the fighter's own weapons, or else one that it has picked up."""
    in_hand = [weapon for weapon in (fighter.weapon, fighter.missile) if weapon]
    if any(names.key(typed) in (names.key(weapon.name), names.key(weapon.rating)) for weapon in in_hand):
        return replace(order, weapon=typed)
    spare = next((weapon for weapon in spare_weapons(fighter) if names.is_whole(typed, weapon.name)), None)
    try:
        wielded = spare or read_weapon(typed)
    except Refusal:
        return replace(order, weapon=typed)  # the rules take "melee", "missile" or the start of a name
    return replace(order, wielding=wielded, weapon="missile" if is_missile(wielded) else "melee")
