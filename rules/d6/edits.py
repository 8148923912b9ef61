"""The GM's corrections: any number, any name, a label, or someone taken off the field."""

from dataclasses import replace

from rules import limits, names
from rules.d6 import actions, events, lookup
from rules.d6.casualties import tally
from rules.d6.forces import Result, with_member, without_member
from rules.d6.model import Battle, FormerName, Hero, Label, Side, Troop, What, hit_dice
from rules.d6.setup import check_hero
from rules.errors import Invalid, quoted

_OWNERS: dict[actions.Stat, What] = {
    **dict.fromkeys(("hp", "max_hp", "level"), "hero"),
    **dict.fromkeys(("count", "hd", "undead"), "troop"),
    **dict.fromkeys(("morale", "home"), "group"),
}


def edit(battle: Battle, action: actions.Edit) -> Result:
    """Set one stat of a hero, a troop or a group, or add to it."""
    stat = action.stat
    place = lookup.find(battle, action.who, _OWNERS[stat])
    old = place.thing_in(battle)
    new = _edited(old, action)
    after = with_member(battle, place, new)
    if isinstance(new, Troop) and not new.count:
        after = lookup.remember(battle, after, "fell")
    if action.heals:
        after = _no_longer_beaten(battle, after, place)
    secret = old.player is None if isinstance(old, Hero) else stat in ("hd", "morale")
    return after, [events.Edited(place.label, stat, _shown(old, stat), _shown(new, stat), secret, heals=action.heals)]


def _edited(old: Hero | Troop | Side, action: actions.Edit) -> Hero | Troop | Side:
    """Healing stops at full hit points; a value that is set outright may raise the maximum."""
    value = action.value + (_value(old, action.stat) or 0) if action.relative else action.value
    match old, action.stat:
        case Hero() as hero, "hp":
            hp = max(0, min(value, hero.max_hp) if action.relative else value)
            return replace(hero, hp=hp, max_hp=max(hp, hero.max_hp))
        case Hero() as hero, "max_hp":
            return replace(hero, max_hp=value, hp=min(hero.hp, value))
        case Hero() as hero, "level":
            return replace(hero, level=value, level_edit=hero.level_edit + value - hero.level)
        case Troop() as troop, "count":
            count = max(0, value)
            return replace(troop, count=count, out=min(count, troop.out))
        case Troop() as troop, "hd":
            wounds = max(0, troop.wounds + troop.halves - value) if troop.wounds else 0
            return replace(troop, halves=value, wounds=wounds, assumed=False)
        case Troop() as troop, "undead":
            return replace(troop, undead=bool(action.value))
        case Side() as side, "home":
            return replace(side, home=bool(action.value))
        case Side() as side, "morale":
            return replace(side, morale=value or None)
    raise AssertionError(action.stat)


def _value(owner: Hero | Troop | Side, stat: actions.Stat) -> int | None:
    value: int | None = getattr(owner, "halves" if stat == "hd" else stat)
    return value


def _shown(owner: Hero | Troop | Side, stat: actions.Stat) -> str:
    """A stat's value as the history gives it."""
    value = _value(owner, stat)
    if value is None:
        return "off"
    if stat in ("home", "undead"):
        return "yes" if value else "no"
    return hit_dice(max(0, value)) if stat == "hd" else str(value)


def _no_longer_beaten(before: Battle, battle: Battle, place: lookup.Place) -> Battle:
    """Take what a healing has restored off the tallies. Troops who have marched left their fallen on another front."""
    risen = place.side_in(battle).standing - place.side_in(before).standing
    if not risen:
        regained = place.side_in(battle).worth - place.side_in(before).worth
        return _less_defeated(battle, place.front, 1 - place.side, regained)
    troop = place.troop_in(battle)
    marched_from = [i for i, front in enumerate(battle.fronts) if front.sides[place.side].left == "marched"]
    for index in (place.front, *marched_from):
        side = battle.fronts[index].sides[place.side]
        fallen = tally(side.fallen, (replace(troop, count=-risen),))
        taken_off = sum(kind.count for kind in side.fallen) - sum(kind.count for kind in fallen)
        battle = battle.with_side(index, place.side, replace(side, fallen=fallen))
        battle = _less_defeated(battle, index, 1 - place.side, taken_off * troop.halves)
        risen -= taken_off
    return battle


def _less_defeated(battle: Battle, front: int, position: int, halves: int) -> Battle:
    side = battle.fronts[front].sides[position]
    return battle.with_side(front, position, replace(side, defeated=max(0, side.defeated - halves)))


def update_hero(battle: Battle, action: actions.UpdateHero) -> Result:
    """The hero takes the sheet's name, class, level and full hit points. Its wounds and edits in this battle stay."""
    check_hero(action.hero)
    old = _sheet_owner(battle, action)
    hp = max(0, old.hp + action.hero.max_hp - old.max_hp) if old.hp else 0
    hero = replace(
        old,
        name=action.hero.name,
        role=action.hero.role,
        notes=action.hero.notes,
        xp=action.hero.xp,
        level=min(limits.LEVEL, max(1, action.hero.level + old.level_edit)),
        hp=hp,
        max_hp=action.hero.max_hp,
        joined_hp=old.joined_hp + hp - old.hp,
    )
    if any(old is other for other in battle.departed):
        after = replace(battle, departed=tuple(hero if other is old else other for other in battle.departed))
        if names.key(hero.name) != names.key(old.name):
            was = FormerName(name=old.name, what="hero", fate="renamed", new_name=hero.name)
            after = replace(after, former_names=(*after.former_names, was))
    else:
        after = with_member(battle, lookup.find(battle, old.name, "hero"), hero)
    updated = events.SheetUpdated(who=hero.name, changes=action.changes, secret=hero.player is None)
    return lookup.remember(battle, after, "renamed", hero.name), [updated]


def rename(battle: Battle, action: actions.Rename) -> Result:
    place = lookup.find(battle, action.who, "hero", "group", "troop")
    name = names.clean(action.name)
    old = place.thing_in(battle)
    new = replace(old, name=name, single="") if isinstance(old, Troop) else replace(old, name=name)
    after = with_member(battle, place, new)
    # Those whom the GM has named to fall first are kept by label, and a new name can change several labels.
    labels = zip(lookup.places(battle, "troop"), lookup.places(after, "troop"), strict=True)
    after = replace(after, falls=tuple(now.label for was, now in labels if was.is_among(battle.falls)))
    edited = events.Edited(who=place.label, stat="name", old=place.label, new=name, secret=False)
    return lookup.remember(battle, after, "renamed", name), [edited]


def remove(battle: Battle, action: actions.Remove) -> Result:
    place = lookup.find(battle, action.who, "hero", "troop")
    member = place.member_in(battle)
    after = without_member(battle, place)
    if isinstance(member, Hero):
        after = replace(after, departed=(*after.departed, member))
    elif member.band:
        after = replace(after, sent_home=(*after.sent_home, member))
    return lookup.remember(battle, after, "removed"), [events.Removed(place.label)]


def _sheet_owner(battle: Battle, action: actions.UpdateHero) -> Hero:
    """The hero with that saved sheet; or else the one of that name, on the field or failing that removed."""
    everyone = (*battle.heroes, *battle.departed)
    saved = [hero for hero in everyone if action.sheet_id is not None and hero.sheet_id == action.sheet_id]
    if found := saved or [hero for hero in everyone if names.is_whole(action.who, hero.name)]:
        return found[0]
    return lookup.find_hero(battle, action.who)


def mark(battle: Battle, action: actions.Mark) -> Result:
    """The same label again renews it."""
    changed = []
    for place in [lookup.find(battle, typed, "hero", "troop") for typed in action.who]:
        member = place.member_in(battle)
        old = member.labels
        others = tuple(label for label in old if names.key(label.name) != names.key(action.label.name))
        new = others if action.remove else (*others, action.label)
        limits.check(len(new), limits.CONDITIONS, "labels on one hero or kind of troop")
        if not action.remove or new != old:
            battle = with_member(battle, place, replace(member, labels=new))
            changed.append(place.label)
    if not changed:
        raise Invalid(f"Nobody named has the label {quoted(action.label.name)}. The card shows who has which.")
    return battle, [events.Marked(tuple(changed), action.label, "taken_off" if action.remove else "put_on")]


def count_down(battle: Battle) -> Result:
    """Take a round off every label that has a count."""
    if not any(hero.labels for hero in battle.heroes) and not any(troop.labels for troop in battle.troops):
        return battle, []
    worn_off: dict[str, list[str]] = {}
    for place in (*lookup.places(battle, "hero"), *lookup.places(battle, "troop")):
        member = place.member_in(battle)
        kept = []
        for label in member.labels:
            if label.rounds == 1:
                worn_off.setdefault(label.name, []).append(place.label)
            else:
                kept.append(replace(label, rounds=label.rounds and label.rounds - 1))
        battle = with_member(battle, place, replace(member, labels=tuple(kept)))
    return battle, [events.Marked(tuple(who), Label(name), "wore_off") for name, who in worn_off.items()]
