"""A d6 hero as a saved character, and what a battle means for a campaign: who is left, and what was won."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bot.text.markup import Markup, facts
from rules.campaign.awards import Award, earned
from rules.campaign.bands import People, mustered
from rules.characters import Character, SheetChanges
from rules.d6 import actions, lookup, setup
from rules.d6.model import Battle, Hero, Muster, Side, Troop
from rules.errors import Illegal
from rules.party import BandEntrant, Entrant


def lines(character: Character, markup: Markup) -> list[str]:
    hero = character.hero
    if hero is None:
        return []
    xp = f"{hero.xp:,} XP" if hero.xp else ""
    figures = facts(f"In d6 battles: level {hero.level} {hero.role}", f"{hero.hp}/{hero.max_hp} hp", xp)
    return [figures, *(f"Note: {markup.text(note)}" for note in hero.notes)]


def stats(character: Character) -> dict[str, str]:
    hero = character.hero
    if hero is None:
        return {}
    return {
        "class": hero.role,
        "d6 level": str(hero.level),
        "hp": f"{hero.hp}/{hero.max_hp}",
        "XP": f"{hero.xp:,}",
        **{f"d6 note {note}": note for note in hero.notes},
    }


def fits(character: Character) -> bool:
    return character.hero is not None


def sheet_ids(state: Battle) -> frozenset[int]:
    return frozenset(hero.sheet_id for hero in (*state.heroes, *state.departed) if hero.sheet_id is not None)


def sheet_changes(state: Battle) -> dict[int, SheetChanges]:
    return {
        hero.sheet_id: SheetChanges(hp_lost=hero.joined_hp - hero.hp)
        for hero in (*state.heroes, *state.departed)
        if hero.sheet_id is not None
    }


def as_character(state: Battle, name: str) -> Character:
    hero = lookup.find_hero(state, name)
    saved = replace(
        hero, player=None, reserved=False, offered=False, joined_hp=0, granted=(), late=False, earlier=0, labels=()
    )
    return Character(hero.name, hero=replace(saved, level_edit=0))


def sheet_update(sheet_id: int, character: Character, changes: tuple[str, ...]) -> actions.Action:
    if character.hero is None:
        raise Illegal(f"{character.name} is in a d6 battle, and needs a class, a level and hit points until it ends.")
    return actions.UpdateHero(character.name, character.hero, changes, sheet_id)


def characters_in(state: Battle) -> list[Entrant]:
    return [
        Entrant(as_character(state, hero.name), hero.sheet_id, hero.player, state, fought_as=hero.name)
        for hero in state.heroes
        if not hero.reserved or hero.player is not None
    ]


def bands_in(state: Battle) -> dict[Muster, People]:
    troops = (*state.troops, *state.sent_home)
    return {muster: People(tuple(troop for troop in troops if troop.band == muster)) for muster in state.bands}


def survivors(state: Battle, side: int) -> People:
    """A hero whom nobody plays becomes a troop of one, with its level as its hit dice."""
    groups = state.groups(side)
    heroes = [hero for group in groups for hero in group.heroes if hero.hp > 0 and not (hero.player or hero.sheet_id)]
    troops = [troop for group in groups for troop in group.troops]
    return People((*troops, *(Troop(hero.name, 1, 2 * hero.level) for hero in heroes)))


def experience(state: Battle, side: int) -> Award:
    return Award(xp=earned(state, side))


def as_on_cards(state: Battle, sheet_ids: Collection[int]) -> Battle:
    shown = {hero.name: replace(hero, notes=(), xp=0) for hero in state.heroes if hero.sheet_id in sheet_ids}
    return replace(_with_heroes(state, shown), departed=tuple(h for h in state.departed if h.sheet_id not in sheet_ids))


def fighting_on(
    state: Battle,
    side: int | None,
    characters: Sequence[Entrant],
    bands: Sequence[BandEntrant],
    kept: Mapping[int, int],
) -> Side:
    """The survivors, with these characters and bands as they are now. `kept` has the band that a side became.

    A fallen hero whom a player has on loan comes along, since only a battle keeps it.
    """
    side = setup.side_to_fight_on(state) if side is None else side
    now = {entrant.fought_as: entrant for entrant in characters}
    heroes = {hero.name: _as_now(hero, now.get(hero.name)) for hero in state.heroes}
    ours = [troop for group in state.groups(side) for troop in group.troops]
    band_ids = {kept[side]} if side in kept else {troop.band.id for troop in ours if troop.band}
    survivors = setup.survivors(_with_heroes(state, heroes), side)
    loose = [] if side in kept else [troop for troop in survivors.troops if not troop.band]
    coming = [one for one in bands if one.id in band_ids and one.band.people.troops]
    troops = (*(troop for one in coming for troop in mustered(one.id, one.band)), *loose)
    theirs = [heroes[hero.name] for group in state.groups(side) for hero in group.heroes]
    down_on_loan = [
        replace(hero, granted=(), late=False) for hero in theirs if hero.player and not (hero.hp or hero.sheet_id)
    ]
    return replace(survivors, troops=troops, heroes=(*survivors.heroes, *down_on_loan))


def _as_now(hero: Hero, entrant: Entrant | None) -> Hero:
    """A saved hero who may not come is left behind, as the fallen are."""
    now = entrant.character.hero if entrant else None
    if entrant is None or now is None:
        return replace(hero, hp=0) if hero.sheet_id else hero
    return replace(hero, hp=now.hp, max_hp=now.max_hp, sheet_id=entrant.sheet_id, player=entrant.player)


def _with_heroes(state: Battle, by_name: Mapping[str, Hero]) -> Battle:
    return state.with_each_side(lambda side: replace(side, heroes=tuple(by_name.get(h.name, h) for h in side.heroes)))
