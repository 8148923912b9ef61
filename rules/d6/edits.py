"""The GM's corrections: any number, any name, or someone taken off the field."""

from dataclasses import replace

from rules import names
from rules.d6 import actions, events, lookup
from rules.d6.forces import Result, with_hero
from rules.d6.model import Battle, Troop, hit_dice

OWNERS: dict[actions.Stat, lookup.What] = {
    "count": "troop",
    "hd": "troop",
    "undead": "troop",
    "hp": "hero",
    "max_hp": "hero",
    "level": "hero",
    "morale": "group",
    "home": "group",
}


def edit(battle: Battle, action: actions.Edit) -> Result:
    place = lookup.find(battle, action.who, OWNERS[action.stat])
    side = place.side_in(battle)

    def changed(old: int) -> int:
        return old + action.value if action.relative else action.value

    old: object
    new: object
    secret = action.stat in ("hd", "morale")
    if place.what == "hero":
        hero = side.heroes[place.index]
        secret, old = hero.player is None, getattr(hero, action.stat)
        if action.stat == "hp":
            hp = max(0, min(hero.max_hp, changed(hero.hp)) if action.relative else action.value)
            hero = replace(hero, hp=hp, max_hp=max(hp, hero.max_hp))
        elif action.stat == "max_hp":
            hero = replace(hero, max_hp=changed(hero.max_hp), hp=min(hero.hp, changed(hero.max_hp)))
        else:
            hero = replace(hero, level=changed(hero.level))
        battle, new = with_hero(battle, place, hero), getattr(hero, action.stat)
    elif place.what == "troop":
        troop = side.troops[place.index]
        if action.stat == "count":
            count = max(0, changed(troop.count))
            old, new, troop = troop.count, count, replace(troop, count=count, out=min(count, troop.out))
        elif action.stat == "hd":
            halves = changed(troop.halves)
            wounds = max(0, troop.wounds + troop.halves - halves) if troop.wounds else 0
            old, new = hit_dice(troop.halves), hit_dice(max(0, halves))
            troop = replace(troop, halves=halves, wounds=wounds, assumed=False)
        else:
            old, new, troop = (
                _yes(troop.undead),
                _yes(action.value),
                replace(troop, undead=bool(action.value)),
            )
        battle = _with_troop(battle, place, troop)
    else:
        if action.stat == "home":
            old, new, side = _yes(side.home), _yes(action.value), replace(side, home=bool(action.value))
        else:
            score = changed(side.morale or 0) or None
            old, new, side = side.morale or "off", score or "off", replace(side, morale=score)
        battle = battle.with_side(place.front, place.side, side)
    return battle, [events.Edited(place.label, action.stat, str(old), str(new), secret)]


def rename(battle: Battle, action: actions.Rename) -> Result:
    place, name = lookup.find(battle, action.who, "hero", "group", "troop"), names.clean(action.name)
    side = place.side_in(battle)
    if place.what == "hero":
        battle = with_hero(battle, place, replace(side.heroes[place.index], name=name))
    elif place.what == "troop":
        battle = _with_troop(battle, place, replace(side.troops[place.index], name=name, single=""))
    else:
        battle = battle.with_side(place.front, place.side, replace(side, name=name))
    return battle, [events.Edited(place.label, "name", place.label, name, secret=False)]


def remove(battle: Battle, action: actions.Remove) -> Result:
    place = lookup.find(battle, action.who, "hero", "troop")
    side = place.side_in(battle)
    if place.what == "troop":
        battle = _with_troop(battle, place, replace(side.troops[place.index], count=0))
    else:
        hero = side.heroes[place.index]
        side = replace(side, heroes=tuple(other for other in side.heroes if other is not hero))
        battle = replace(battle.with_side(place.front, place.side, side), departed=(*battle.departed, hero))
    return battle, [events.Removed(place.label)]


def _with_troop(battle: Battle, place: lookup.Place, troop: Troop) -> Battle:
    side = place.side_in(battle)
    troops = (*side.troops[: place.index], *([troop] if troop.count else []), *side.troops[place.index + 1 :])
    return battle.with_side(place.front, place.side, replace(side, troops=troops))


def _yes(flag: int) -> str:
    return "yes" if flag else "no"
