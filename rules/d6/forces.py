"""Changing who fights where: heroes, reinforcements, fronts and withdrawals."""

from collections.abc import Iterable
from dataclasses import replace

from rules import names
from rules.d6 import actions, events, lookup
from rules.d6.events import Event
from rules.d6.model import Battle, Front, Hero, Side, Troop, with_item
from rules.d6.setup import merged, set_up
from rules.errors import Illegal

Result = tuple[Battle, list[Event]]


def with_member(battle: Battle, place: lookup.Place, member: Hero | Troop | Side) -> Battle:
    """Put a hero, a troop or a whole group in that place. A troop with a count of 0 is taken off its side."""
    side = place.side_in(battle)
    if isinstance(member, Hero):
        member = replace(side, heroes=with_item(side.heroes, place.index, member))
    elif isinstance(member, Troop):
        member = replace(side, troops=tuple(kept for kept in with_item(side.troops, place.index, member) if kept.count))
    return battle.with_side(place.front, place.side, member)


def without_member(battle: Battle, place: lookup.Place) -> Battle:
    if place.what == "troop":
        return with_member(battle, place, replace(place.troop_in(battle), count=0))
    side = place.side_in(battle)
    heroes = side.heroes[: place.index] + side.heroes[place.index + 1 :]
    return with_member(battle, place, replace(side, heroes=heroes))


def reinforce(battle: Battle, action: actions.Reinforce) -> Result:
    place = lookup.find(battle, action.group, "group")
    if place.side_in(battle).left:
        raise Illegal(f"{place.label} already {place.side_in(battle).left}. Join a group that is still fighting.")
    _check_bands_are_new(battle, action.troops)
    # A saved hero who was taken off the field comes back as they left.
    away = {hero.sheet_id: hero for hero in battle.departed if hero.sheet_id is not None}
    heroes = tuple(away.get(hero.sheet_id or 0, hero) for hero in action.heroes)
    battle = replace(battle, departed=tuple(hero for hero in battle.departed if hero not in heroes))
    return _arrive(battle, place.front, place.side, action.troops, heroes, lead=action.lead)


def march(battle: Battle, action: actions.March) -> Result:
    source, target = lookup.find_front(battle, action.source), lookup.find_front(battle, action.target)
    victor = battle.fronts[source].victor
    if victor is None:
        raise Illegal(f"Nobody has won {lookup.front_name(battle, source)}. Only a decided front's victors can march.")
    if battle.fronts[target].decided:
        raise Illegal(f"{lookup.front_name(battle, target)} is decided. March to a front that is still fighting.")
    side = battle.fronts[source].sides[victor]
    if side.left:
        raise Illegal(f"{side.name} already marched. Name another front that is decided.")
    credit = side.defeated - battle.fronts[target].sides[victor].defeated
    heroes = tuple(replace(hero, earlier=hero.earlier + credit) for hero in side.heroes if hero.hp > 0)
    down = tuple(hero for hero in side.heroes if hero.hp <= 0)
    battle = battle.with_side(source, victor, replace(side, troops=(), heroes=down, left="marched"))
    return _arrive(battle, target, victor, side.troops, heroes, lead=False)


def open_front(battle: Battle, action: actions.OpenFront) -> Result:
    _check_bands_are_new(battle, set_up(Battle((action.front,))).troops)
    front = _lined_up(battle, action.front)
    battle = replace(battle, fronts=(*battle.fronts, front))
    named = replace(front, name=lookup.front_name(battle, len(battle.fronts) - 1))
    return battle, [events.FrontOpened(named)]


def withdraw(battle: Battle, action: actions.Withdraw) -> Result:
    place = lookup.find(battle, action.group, "group")
    if battle.fronts[place.front].decided:
        raise Illegal(f"The fight of {place.label} is already decided. Name a group that is still fighting.")
    side = replace(place.side_in(battle), left=action.how)
    return with_member(battle, place, side), [events.Withdrew(place.label, action.how)]


def claim(battle: Battle, action: actions.Claim) -> Result:
    place = lookup.find(battle, action.hero, "hero")
    hero = replace(place.hero_in(battle), player=action.player)
    linked = action.sheet_id is not None
    if linked:
        hero = replace(hero, sheet_id=action.sheet_id, joined_hp=hero.hp)
    return with_member(battle, place, hero), [events.Claimed(hero.name, action.player, linked=linked)]


def change_side(battle: Battle, action: actions.ChangeSide) -> Result:
    """They go over as they are. Like any who arrive, they take no part in a round whose dice are rolled."""
    place = lookup.find(battle, action.who, "hero", "troop")
    if battle.fronts[place.front].decided:
        raise Illegal(f"The fight of {place.label} is already decided. Name someone who is still fighting.")
    member = place.member_in(battle)
    troops = (member,) if isinstance(member, Troop) else ()
    heroes = (member,) if isinstance(member, Hero) else ()
    battle, _ = _arrive(without_member(battle, place), place.front, 1 - place.side, troops, heroes, lead=False)
    return battle, [events.SideChanged(place.label, battle.fronts[place.front].sides[1 - place.side].name)]


def promote(battle: Battle, action: actions.Promote) -> Result:
    place = lookup.find(battle, action.hero, "hero")
    side = place.side_in(battle)
    hero = side.heroes[place.index]
    if hero.hp <= 0:
        raise Illegal(f"{hero.name} is down. Only a hero who stands can lead.")
    heroes = (hero, *(other for other in side.heroes if other is not hero))
    return with_member(battle, place, replace(side, heroes=heroes)), [events.Promoted(hero.name, side.name)]


def _check_bands_are_new(battle: Battle, arriving: Iterable[Troop]) -> None:
    """A band comes whole, so its second coming would count its troops twice."""
    if {troop.band.id for troop in arriving if troop.band} & {muster.id for muster in battle.bands}:
        raise Illegal("That band is in this battle already. To send it to another front, use /gm march.")


def _lined_up(battle: Battle, front: Front) -> Front:
    """The front with each side in the position of the allies whose name it bears. New names keep their order."""
    first, second = front.sides
    if _may_stand(battle, first, 0) and _may_stand(battle, second, 1):
        return front
    if _may_stand(battle, first, 1) and _may_stand(battle, second, 0):
        return replace(front, sides=(second, first))
    raise Illegal(
        f"{first.name} and {second.name} are allies in this battle, so they cannot face each other. "
        "Give one side a name of its own, like Rebels: 4 orcs."
    )


def _may_stand(battle: Battle, side: Side, position: int) -> bool:
    """Whether a side's name is new to the battle, or is already used in that position."""
    used = {i for front in battle.fronts for i in (0, 1) if _name_forms(front.sides[i]) & _name_forms(side)}
    return not used or position in used


def _name_forms(side: Side) -> set[str]:
    """A side's name. One that is named after its troops goes by their singular and their plural."""
    name = names.key(side.name)
    for troop in side.troops:
        forms = {names.key(troop.name), names.key(troop.single or troop.name)}
        if name in forms:
            return forms
    return {name}


def _arrive(
    battle: Battle, front: int, index: int, troops: tuple[Troop, ...], heroes: tuple[Hero, ...], *, lead: bool
) -> Result:
    """Whoever arrives after a round's dice are rolled takes no part in that round."""
    side = battle.fronts[front].sides[index]
    late = battle.fronts[front].clash is not None
    arriving = tuple(replace(hero, late=late) for hero in heroes)
    fresh = (replace(troop, out=troop.count if late else 0) for troop in troops)
    side = replace(
        side,
        troops=merged((*side.troops, *fresh)),
        heroes=(*arriving[:1], *side.heroes, *arriving[1:]) if lead else (*side.heroes, *arriving),
    )
    leader = side.first_standing
    arrived = events.Reinforced(group=side.name, troops=troops, heroes=heroes, leader=leader.name if leader else None)
    return battle.with_side(front, index, side), [arrived]
