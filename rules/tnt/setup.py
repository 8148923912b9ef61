"""Arranging the field: who is on it, who faces whom, and at what range."""

from collections.abc import Sequence
from dataclasses import replace

from rules import limits, names
from rules.errors import Illegal, Invalid
from rules.tnt import actions, events
from rules.tnt.field import Field
from rules.tnt.fighters import check_fighter, numbered
from rules.tnt.model import RANGES, Battle, Fighter, HouseRules, Split
from rules.tnt.turn.engagement import disengage, link, spread, take_shares


def set_up(battle: Battle, *, reserve: bool = True) -> Battle:
    """A battle that is fit to start: monsters numbered and paired off. A side may wait for players.

    With `reserve` off, each character is reserved or not just as given, as a saved position needs.
    """
    names.check_distinct(battle.sides)
    _check_range(battle.distance, battle.apart)
    field = Field(replace(battle, fighters=(), began=()))
    _admit(field, _with_villains_reserved((), battle.fighters) if reserve else battle.fighters)
    for side, name in enumerate(battle.sides):
        if not field.standing(side) and any(fighter.side == side for fighter in field.fighters):
            raise Invalid(f"That battle is already decided: nobody stands for {name}.")
    spread(field)
    return field.freeze()


def with_house(battle: Battle, house: HouseRules) -> Battle:
    """The position under other house rules. Another kind of combat pairs everyone afresh, and begins the turn anew."""
    field = Field(replace(battle, house=house))
    if house.standard_combat != battle.house.standard_combat:
        field.moves, field.efforts = {}, {}
        if battle.moves:
            field.began = [fighter.life for fighter in field.fighters]
        spread(field)
    return field.freeze()


def enlist(field: Field, action: actions.Enlist) -> None:
    """A saved character who was taken off the field comes back as it left. One who is down arrives down."""
    away = {f.sheet_id: who for who, f in enumerate(field.fighters) if f.gone and f.sheet_id is not None}
    returned = [_bring_back(field, away[f.sheet_id], f) for f in action.fighters if f.sheet_id in away]
    fresh = tuple(fighter for fighter in action.fighters if fighter.sheet_id not in away)
    first_new = len(field.fighters)
    arrived = (*returned, *_admit(field, _with_villains_reserved(field.fighters, fresh)))
    for who in range(first_new, len(field.fighters)):
        _carry_action_over(field, who)
    for side in sorted({fighter.side for fighter in arrived}):
        field.events.append(events.Enlisted(field.sides[side], tuple(f for f in arrived if f.side == side)))
    characters = {fighter.name for fighter in arrived if not fighter.monster}
    take_shares(field, [who for who, f in enumerate(field.fighters) if f.stands and f.name in characters])


def claim(field: Field, action: actions.Claim) -> None:
    """A reserved character that the GM gives to a player is reserved no longer."""
    who = field.find(action.who)
    if field.fighters[who].monster:
        raise Illegal(f"{field.fighters[who].name} is a monster. Only a character can be claimed.")
    if action.player is not None:
        field.change(who, reserved=False)
    linked = action.sheet_id is not None
    if linked:
        field.change(who, sheet_id=action.sheet_id)
    field.events.append(events.Claimed(field.change(who, player=action.player).name, action.player, linked=linked))


def pair(field: Field, action: actions.Pair | actions.Aim) -> None:
    """At range there is nobody to engage, so pairing a monster aims it."""
    if field.house.standard_combat:
        raise Illegal(
            "This battle is standard combat, where side fights side and nobody is paired. To shelter someone, "
            "use /rank. To aim a monster's shot, use /attack with its name as character."
        )
    foe = field.find(action.foe)
    sent = [field.find(typed) for typed in action.who]
    for who in (foe, *sent):
        if not field.acts(who):
            raise Illegal(f"{field.fighters[who].name} is down. Name someone who stands.")
    aimed = isinstance(action, actions.Aim) or field.apart > 0
    for who in sent:
        fighter = field.fighters[who]
        if fighter.side == field.fighters[foe].side:
            raise Illegal(f"{fighter.name} and {field.fighters[foe].name} are on the same side. Name a foe.")
        if aimed and not fighter.monster:
            raise Illegal(f"{fighter.name} is a character, and picks a target with /attack. Name a monster.")
        if aimed:
            field.assigned.pop(who, None)
            field.aims[who] = foe
        else:
            disengage(field, who)
            field.engaged.add(link(who, foe))
    field.events.append(events.Paired(tuple(field.fighters[i].name for i in sent), field.fighters[foe].name, aimed))


def set_range(field: Field, action: actions.SetRange) -> None:
    _check_range(action.distance, action.turns)
    if bool(action.turns) != bool(field.apart):
        field.engaged.clear()
        field.assigned.clear()
        field.aims.clear()
    field.distance = action.distance
    field.apart = action.turns
    field.events.append(events.RangeSet(action.distance, action.turns))


def set_rank(field: Field, action: actions.SetRank) -> None:
    who = field.find(action.who)
    if not field.acts(who):
        raise Illegal(f"{field.fighters[who].name} is down and cannot move.")
    if who in field.moves:
        raise Illegal(f"{field.fighters[who].name} has acted this turn. Change rank before acting, next turn.")
    steps_up = field.fighters[who].rear and not action.rear
    field.events.append(events.RankSet(field.change(who, rear=action.rear).name, action.rear))
    if action.rear:
        disengage(field, who)
    elif steps_up:
        take_shares(field, [who])


def _bring_back(field: Field, who: int, joining: Fighter) -> Fighter:
    reserved = joining.reserved or (field.fighters[who].reserved and joining.player is None)
    return field.change(who, gone=False, fled=False, player=joining.player, reserved=reserved)


def _with_villains_reserved(present: Sequence[Fighter], arriving: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """A character with no player is reserved if it joins monsters, or reserved characters, against the party."""
    party = _party_sides(present, arriving)
    enemy = {fighter.side for fighter in (*present, *arriving) if fighter.secret} - party
    return tuple(
        replace(f, reserved=True) if f.side in enemy and not f.monster and f.player is None else f for f in arriving
    )


def _party_sides(present: Sequence[Fighter], arriving: Sequence[Fighter]) -> set[int]:
    """The sides where a character has a player, or is already open to one.

    Failing that, a side that is empty and so waits for players; and failing that, the first side with a character.
    """
    played = {f.side for f in present if not f.secret} | {f.side for f in arriving if f.player is not None}
    empty = {0, 1} - {fighter.side for fighter in (*present, *arriving)}
    first = min((fighter.side for fighter in arriving if not fighter.secret), default=0)
    return played or empty or {first}


def _admit(field: Field, fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
    limits.check(len(field.fighters) + len(fighters), limits.FIGHTERS, "fighters in a battle")
    present = [fighter for fighter in field.fighters if not fighter.gone]
    arrived = numbered(fighters, field.fighters)
    names.check_distinct(fighter.name for fighter in (*present, *arrived))
    for fighter in arrived:
        check_fighter(fighter)
        field.fighters.append(fighter)
        field.began.append(fighter.life)
    return arrived


def _carry_action_over(field: Field, who: int) -> None:
    """A character that acted, was removed, and joins afresh under its name has had its action for this turn."""
    newcomer = field.fighters[who]
    for move in list(field.moves.values()):
        earlier = field.fighters[move.who]
        if newcomer.monster or earlier.monster or not earlier.gone:
            continue
        if any(names.key(name) == names.key(newcomer.name) for name in (earlier.name, *earlier.former_names)):
            split = move.split if earlier.side == newcomer.side else Split()
            field.moves[who] = replace(move, who=who, split=split)


def _check_range(distance: int, turns: int) -> None:
    if distance not in RANGES or not 0 <= turns <= limits.LEVEL:
        raise Invalid(f"A range is {', '.join(RANGES.values())}, for 0 to {limits.LEVEL} turns. Like near, 1 turn.")
