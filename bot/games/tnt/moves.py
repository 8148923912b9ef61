"""The moves of a T&T player: what they ask for one character, turned into actions."""

from dataclasses import replace
from random import Random
from typing import get_args

from bot.games.common import check_not_present, find_group, lacks_stats
from bot.games.game import Caller, uses_library
from bot.games.tnt import seats
from bot.games.tnt.powers import defined_spells
from bot.games.tnt.seats import Who
from bot.games.tnt.text.advice import flight_lines
from bot.text.controls import Button, NeedsAnswer, item_at
from rules import names
from rules.characters import Character
from rules.dice import RandomDice
from rules.errors import Illegal, Invalid, Refusal
from rules.notation.gear import read_weapon
from rules.notation.options import read_adds, read_faces
from rules.notation.sheet_fields import EXAMPLE
from rules.party import fighter_of
from rules.plurals import singular
from rules.tnt import Battle, Fighter, actions, apply
from rules.tnt.actions import Act, Action, Order
from rules.tnt.armory import ARMOR, gear_key, is_missile
from rules.tnt.effects.casting import find_known, known_spells, may_cast_unlisted, spell_key
from rules.tnt.effects.items import find_item, items_left, spare_weapons, used_up
from rules.tnt.field import Field
from rules.tnt.model import Handful
from rules.tnt.saves import own_roll_earns_ap
from rules.tnt.sheet import Item, Spell
from rules.tnt.tactics import advice
from rules.tnt.turn import splits, waiting
from rules.tnt.turn.orders import lock

NO_LEADERS = "T&T has no leaders, so lead did nothing."

Targets = str | tuple[int, ...] | None  # typed: a name, a group or a list; or the numbers from a button


def join(
    state: Battle, caller: Caller, group: int, character: Character, sheet_id: int | None, lead: bool = False
) -> Action:
    if lead:
        caller.remarks.append(NO_LEADERS)
    side = find_group(seats.groups(state), group).number
    check_not_present(character, sheet_id, seats.present(state))
    if character.sheet is None:
        raise lacks_stats(character, EXAMPLE)
    fighter = fighter_of(character, side)
    return actions.Enlist((replace(fighter, player=caller.user_id, sheet_id=sheet_id),))


def attack(
    state: Battle,
    caller: Caller,
    who: Who,
    target: Who = None,
    *,
    attack: int | None = None,
    damage: int | None = None,
    defend: str | None = None,
    weapon: str | None = None,
    say: str = "",
    level: int | None = None,
    hand: Handful = Handful(),
) -> Action:
    fighter = state.fighters[_acting(state, caller, who)]
    order = Order(
        who=fighter.name,
        deed="attack",
        target=item_at(state.fighters, target).name if isinstance(target, int) else target,
        adds=read_adds(attack, damage, defend, _names(state)),
        level=level,
        hand=hand,
        say=say,
    )
    if weapon:
        order = _armed(order, fighter, weapon)
    if order.target and state.house.standard_combat and lock(Field(state), order).target is None:
        caller.remarks.append("In standard combat side fights side, so the target was not used.")
    return Act(order)


def fight(state: Battle, caller: Caller, several: tuple[int, ...], say: str = "") -> Action:
    """The Fight button of standard combat, for one character or several."""
    return actions.Fight(tuple(item_at(state.fighters, who).name for who in several), say)


def hold(state: Battle, caller: Caller, who: Who, defend: str | None = None, say: str = "") -> Action:
    name = state.fighters[_acting(state, caller, who)].name
    return Act(Order(name, "hold", adds=read_adds(None, None, defend, _names(state)), say=say))


def flee_alone(state: Battle, caller: Caller, who: Who, *, anyway: bool = False, say: str = "") -> Action:
    who = _acting(state, caller, who)
    name = state.fighters[who].name
    action = Act(Order(name, "flee", say=say))
    if not anyway:
        raise risk_of_flight(state, caller, action, [who], name, Button("Flee anyway", "run", (who, True), "danger"))
    return action


def risk_of_flight(
    state: Battle, caller: Caller, action: Action, runners: list[int], name: str, go_ahead: Button
) -> NeedsAnswer:
    """Whoever would have a character flee sees this first."""
    called, _ = apply(state, action, RandomDice(Random(0)))  # calling a flight rolls nothing
    lines = flight_lines(called, runners, hidden=caller.hidden)
    return NeedsAnswer("\n".join([*lines, f"To go ahead: /battle flee side: {name} anyway: True"]), [go_ahead])


def stunt(
    state: Battle,
    caller: Caller,
    who: Who,
    stunt: str,
    attribute: str,
    level: int | None = None,
    hand: Handful = Handful(),
) -> Action:
    """With no level it is only proposed, and the GM sets one."""
    if not attribute:
        raise Invalid("A T&T stunt is a saving roll. Say on what, like /stunt stunt: I leap the pit attribute: DEX")
    name = state.fighters[_acting(state, caller, who)].name
    if level is None and hand == Handful():
        return actions.ProposeStunt(name, stunt, attribute)
    return Act(Order(name, "stunt", stunt=stunt, attribute=attribute, level=level, hand=hand))


def save(
    state: Battle,
    caller: Caller,
    who: Who,
    attribute: str,
    level: int | None,
    say: str = "",
    *,
    hand: Handful = Handful(),
    why_no_ap: str = "",
) -> Action:
    """A roll that the GM makes or has asked for always earns AP. A player is told `why_no_ap`, if there is a reason."""
    who = _acting(state, caller, who, to_act=False)
    name = state.fighters[who].name
    if owed := waiting.find_owed(Field(state), who, attribute, level):
        return actions.RollSave(who=name, attribute=attribute, level=owed.level, faces=hand.roll, say=say)
    level = 1 if level is None else level
    if why_no_ap and not caller.is_gm:
        caller.remarks.append(why_no_ap)
    earns_ap = caller.is_gm or (not why_no_ap and own_roll_earns_ap(level))
    return actions.RollSave(who=name, attribute=attribute, level=level, faces=hand.roll, say=say, earns_ap=earns_ap)


def change_rank(state: Battle, caller: Caller, who: Who, *, rear: bool) -> Action:
    return actions.SetRank(state.fighters[_acting(state, caller, who)].name, rear)


def set_split(
    state: Battle,
    caller: Caller,
    who: Who,
    preset: str | None = None,
    *,
    attack: int | None = None,
    damage: int | None = None,
    defend: str | None = None,
    hold: bool | None = None,
    magic: bool | None = None,
) -> Action:
    """A new standing split: from a preset or an aim, or else from the numbers."""
    field = Field(state)
    who = _acting(state, caller, who, to_act=False)
    name = state.fighters[who].name
    if not preset:
        return actions.SplitAdds(name, read_adds(attack, damage, defend, _names(state)), hold, magic=magic)
    splits.check_adds_are_split(field)
    if preset == "auto":
        return actions.SplitAdds(name, hold=hold, auto=True, magic=magic)
    for ready in get_args(splits.Preset):
        if preset == ready:
            return actions.SplitAdds(name, splits.preset(ready, field.adds(who)), hold, magic=magic)
    if caller.hidden:
        raise Illegal("A suggestion would give the monsters' figures away. Try preset: balanced.")
    [goal] = (goal for goal in get_args(advice.Goal) if goal == preset)
    return actions.SplitAdds(name, advice.suggest(field, who, goal), hold, magic=magic)


def move_defence(state: Battle, caller: Caller, who: Who, foe: int | None) -> Action:
    """Put the standing split's defence on one foe, or with none share it evenly."""
    field = Field(state)
    who = _acting(state, caller, who, to_act=False)
    splits.check_adds_are_split(field)
    fighter = state.fighters[who]
    points = fighter.stance.defence or splits.cap(field.adds(who))
    if foe is None:
        return actions.SplitAdds(fighter.name, actions.Adds(defence=points))
    return actions.SplitAdds(fighter.name, actions.Adds(against=((item_at(state.fighters, foe).name, points),)))


@uses_library
def cast(
    state: Battle,
    caller: Caller,
    who: Who,
    spell: str,
    targets: Targets = None,
    *,
    level: int | None = None,
    points: int | None = None,
    cost: int | None = None,
    say: str = "",
    hand: Handful = Handful(),
) -> Action:
    caster = state.fighters[_acting(state, caller, who)]
    found = _spell(caster, caller, spell, cost)
    if level is not None and level < found.level and not caller.is_gm and not _doubles(found):
        raise Illegal(f"{found.name} is a level {found.level} spell, and cannot be cast lower. Leave level out.")
    if cost is not None and found.cost is not None and (_doubles(found) or not caller.is_gm):
        caller.remarks.append(f"{found.name} has its own cost, so cost: {cost} was not used.")
        cost = None
    first, *others = _target_names(state, targets) or [""]
    order = Order(
        who=caster.name,
        deed="cast",
        target=first or None,
        other_targets=tuple(others),
        spell=found.name,
        definition=found if found.effect and not find_known(caster, found.name) else None,
        cost=cost,
        level=level,
        points=points,
        hand=hand,
        say=say,
    )
    return Act(order)


def use(state: Battle, caller: Caller, who: Who, item: str, targets: Targets = None, say: str = "") -> Action:
    """An item, a spare weapon, or a monster's ability."""
    fighter = state.fighters[_acting(state, caller, who)]
    weapons = {weapon.name or weapon.rating: weapon for weapon in spare_weapons(fighter)}
    carried = list(dict.fromkeys([*(one.name for one in items_left(fighter)), *weapons]))
    if not fighter.monster:
        item = carried[names.find(item, carried, "item", former=used_up(fighter))]
    if weapon := weapons.get(item):
        if targets or say:
            caller.remarks.append("Changing weapons takes no target or narration. Give those with your attack.")
        return actions.DrawWeapon(fighter.name, weapon, missile=is_missile(weapon))
    if not (fighter.monster or targets or say) and _is_only_armor(find_item(fighter, item)):
        raise Illegal("Armour is put on between fights. To do something else with it now, try a /stunt.")
    first, *others = _target_names(state, targets) or [""]
    return Act(Order(fighter.name, "use", first or None, other_targets=tuple(others), item=item, say=say))


def real_roll(typed: str | None) -> Handful:
    """The GM's own dice for a saving roll, if any were typed."""
    return Handful(read_faces(typed) if typed else None)


def _acting(state: Battle, caller: Caller, who: Who, *, to_act: bool = True) -> int:
    """The fighter that is meant, if the caller runs it."""
    found = seats.find_fighter(state, caller, who, to_act=to_act)
    seats.check_runs(state.fighters[found], caller)
    return found


def _names(state: Battle) -> list[str]:
    return [fighter.name for fighter in state.fighters]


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


def _is_only_armor(item: Item) -> bool:
    return item.effect is None and (item.armor is not None or gear_key(singular(item.name)) in ARMOR)


def _doubles(spell: Spell | None) -> bool:
    return bool(spell and spell.effect and spell.effect.doubles)


def _target_names(state: Battle, targets: Targets) -> list[str]:
    if isinstance(targets, tuple):
        return [item_at(state.fighters, who).name for who in targets]
    return seats.several(state, targets) if targets else []


def _spell(caster: Fighter, caller: Caller, typed: str, cost: int | None) -> Spell:
    """One of the caster's, by its name or its start. With a cost it may be a spell that nobody has defined."""
    definitions = defined_spells(caller.library)
    may_cast_any = caller.is_gm or (caster.sheet is not None and may_cast_unlisted(caster.sheet))
    own = {spell_key(spell.name): spell for spell in known_spells(caster)}
    castable = (definitions if may_cast_any else {}) | own
    if whole := castable.get(spell_key(typed)):
        return whole
    if cost is not None and not _doubles(definitions.get(spell_key(typed))):
        return Spell(names.clean(typed))
    if unknown := definitions.get(spell_key(typed)):
        raise Illegal(f"{caster.name} does not know {unknown.name}. List it on the sheet, like spells: {unknown.name}.")
    for choice in (list(own.values()), list(castable.values())):
        try:
            return choice[names.find(typed, [spell.name for spell in choice], "spell")]
        except Invalid:
            continue
    return Spell(names.clean(typed))  # the rules will ask what it costs
