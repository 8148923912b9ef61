"""A battle of either system, and saved characters as a group: seating them in one, and how each is faring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from rules import d6, tnt
from rules.campaign.bands import Band
from rules.characters import Character
from rules.errors import Illegal, Offer
from rules.tnt.events import SaveRolled
from rules.tnt.fighters import character as sheet_as_fighter
from rules.tnt.setup import set_up

Battle = d6.Battle | tnt.Battle
Kind = Literal["d6", "tnt"]


Event = TypeVar("Event")


@dataclass(frozen=True, slots=True)
class Entrant:
    """A character on its way into a battle."""

    character: Character
    sheet_id: int | None
    player: int | None
    last: object = None  # the end of its last battle, from which it keeps its rank and split
    fought_as: str = ""  # its name in that battle


@dataclass(frozen=True, slots=True)
class BandEntrant:
    """A band on its way into a battle."""

    id: int
    band: Band


@dataclass(frozen=True, slots=True)
class Gauge:
    label: str
    now: int
    full: int


def gauges_of(character: Character) -> list[Gauge]:
    """Its health comes first."""
    gauges = []
    if sheet := character.sheet:
        gauges.append(Gauge("CON", sheet.con - sheet.wounds, sheet.con))
        if sheet.spell_pool and (sheet.spells or sheet.wiz_spent):
            gauges.append(Gauge("WIZ", sheet.spell_pool - sheet.wiz_spent, sheet.spell_pool))
    if hero := character.hero:
        gauges.append(Gauge("hp", hero.hp, hero.max_hp))
    return gauges


def fights_no_more(name: str) -> Illegal:
    return Illegal(
        f"{name} is dead, and fights no more. Roll up another with /character roll.", offer=Offer.NEW_CHARACTER
    )


def why_left_out(character: Character, kind: str) -> str:
    """Why a character cannot fight in a battle of that kind, or nothing if it can."""
    if kind == "tnt":
        if character.sheet is None:
            return f"{character.name} has no T&T sheet"
        return f"{character.name} is down" if character.sheet.wounds >= character.sheet.con else ""
    if character.hero is None:
        return f"{character.name} has no d6 class and hit points"
    return f"{character.name} is down" if character.hero.hp <= 0 else ""


def heroes_of(entrants: Sequence[Entrant]) -> tuple[d6.Hero, ...]:
    return tuple(
        replace(hero, player=entrant.player, sheet_id=entrant.sheet_id, joined_hp=hero.hp)
        for entrant in entrants
        if (hero := entrant.character.hero)
    )


def fighter_of(character: Character, side: int) -> tnt.Fighter:
    assert character.sheet is not None
    return sheet_as_fighter(character.sheet, side, gold=character.gold, items=character.items)


def fighters_of(entrants: Sequence[Entrant], side: int) -> tuple[tnt.Fighter, ...]:
    return tuple(
        _with_habits(replace(fighter_of(one.character, side), player=one.player, sheet_id=one.sheet_id), one.last)
        for one in entrants
        if one.character.sheet
    )


def with_fighters(battle: tnt.Battle, arriving: Sequence[tnt.Fighter]) -> tnt.Battle:
    """A battle that has yet to begin, paired off afresh with these fighters first on their sides."""
    fighters = sorted((*arriving, *battle.fighters), key=lambda fighter: fighter.side)
    return set_up(replace(battle, fighters=tuple(fighters), engaged=(), assigned=(), aims=()))


def camp_of(name: str, entrants: Sequence[Entrant]) -> tnt.Battle:
    """Those with T&T sheets as one side of a battle with no enemy. The fallen are there too."""
    fighters = fighters_of(entrants, 0)
    return tnt.Battle(sides=(name, ""), fighters=fighters, began=tuple(fighter.life for fighter in fighters))


def camps_of(entrant: Entrant) -> list[Battle]:
    """A camp of one in each system that it has a part for. A sentry on each side keeps a d6 camp from being decided."""
    sentry = (d6.Troop("sentry", 1, 2),)
    sides = d6.Side("Camp", sentry, heroes_of([entrant])), d6.Side("Outside", sentry)
    in_d6 = [d6.Battle((d6.Front(sides),))] if entrant.character.hero else []
    return [camp_of("Camp", [entrant]), *in_d6] if entrant.character.sheet else [*in_d6]


def without_ap(event: Event) -> Event:
    return replace(event, ap=0) if isinstance(event, SaveRolled) else event


def waiting_side(battle: object) -> int | None:
    """The one side that is empty, and so waits for players."""
    if isinstance(battle, d6.Battle):
        return next((place for place, side in enumerate(battle.fronts[0].sides) if side.awaits_players), None)
    if not isinstance(battle, tnt.Battle) or battle.turn > 1:
        return None
    empty = {0, 1} - {fighter.side for fighter in battle.fighters}
    return empty.pop() if len(empty) == 1 else None


def with_waiting_side_filled(battle: object, entrants: Sequence[Entrant]) -> Battle:
    """Everyone keeps the number that the battle has given them, so whatever it has arranged still holds."""
    side = waiting_side(battle)
    if side is not None and isinstance(battle, d6.Battle):
        return battle.with_side(0, side, replace(battle.fronts[0].sides[side], heroes=heroes_of(entrants)))
    if side is None or not isinstance(battle, tnt.Battle):
        raise Illegal("No side of that battle waits for players.")
    return set_up(replace(battle, fighters=(*battle.fighters, *fighters_of(entrants, side))), reserve=False)


def _with_habits(fighter: tnt.Fighter, last: object) -> tnt.Fighter:
    """Its rank and standing split, without the defence that was meant for foes of that battle."""
    for earlier in last.fighters if isinstance(last, tnt.Battle) else ():
        is_same = earlier.name == fighter.name if fighter.sheet_id is None else earlier.sheet_id == fighter.sheet_id
        if is_same and not earlier.monster and not earlier.gone:
            return replace(fighter, rear=earlier.rear, stance=replace(earlier.stance, against=()))
    return fighter
