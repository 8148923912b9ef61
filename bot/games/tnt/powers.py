"""Looking up what fighters can do. What a sheet says wins over the GM's library, and that over what is built in."""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated

from bot.files.keys import Keys, Whole, key, typed
from bot.files.yaml_tree import Node, parse
from bot.games.game import GameState
from rules import limits
from rules.library import NO_LIBRARY, Library
from rules.notation.effects import read_ability, read_effect, read_item_effect, read_spell_effect, standing_effect
from rules.tnt import Battle, Fighter
from rules.tnt.effects import Ability, Effect, Ongoing
from rules.tnt.effects.casting import defined, listed_spells, spell_key
from rules.tnt.effects.items import item_key, text_of
from rules.tnt.model import Powers, Special
from rules.tnt.sheet import Item, Spell


@cache
def built_in_spells() -> tuple[Spell, ...]:
    document = parse(files(__package__).joinpath("spells.yaml").read_bytes(), "Zap: {level: 1, cost: 2}")
    return tuple(_built_in(name.text(), entry) for name, entry in document.pairs())


def defined_spells(library: Library) -> dict[str, Spell]:
    """Every spell that has a definition, by its key."""
    spells = {spell_key(spell.name): spell for spell in built_in_spells()}
    for entry in library.entries:
        if isinstance(entry, Spell):
            spells[spell_key(entry.name)] = defined(_with_effect(entry), spells.get(spell_key(entry.name)))
    return spells


def needs_library(state: GameState) -> bool:
    """Whether someone has arrived whose spells, items or specials have yet to be looked up."""
    return isinstance(state, Battle) and any(map(needs_looking_up, state.fighters))


def needs_looking_up(fighter: Fighter) -> bool:
    return fighter.powers is None and bool(_count_powers(fighter) or fighter.notes)


def count(state: Battle) -> int:
    return sum(map(_count_powers, state.fighters))


def _count_powers(fighter: Fighter) -> int:
    """Without looking anything up, so any note with a bracket counts as an ability."""
    if sheet := fighter.sheet:
        return len(listed_spells(sheet)) + len(fighter.items)
    return len(fighter.specials) + sum("(" in note for note in fighter.notes)


def with_powers(state: GameState, library: Library = NO_LIBRARY) -> GameState:
    """The battle with its own copy of what its newcomers' spells, items and specials mean. A d6 battle has none."""
    if not isinstance(state, Battle) or not needs_library(state):
        return state
    limits.check(count(state), limits.POWERS, "spells, items and specials in a battle")
    spells = defined_spells(library)
    items = _defined_items(library)
    fighters = (_looked_up(f, spells, items) if needs_looking_up(f) else f for f in state.fighters)
    return replace(state, fighters=tuple(fighters))


def with_own_powers(fighter: Fighter, library: Library) -> Fighter:
    """One fighter, looked up afresh."""
    return _looked_up(fighter, defined_spells(library), _defined_items(library))


def _defined_items(library: Library) -> dict[str, Item]:
    return {item_key(entry.name): entry for entry in library.entries if isinstance(entry, Item)}


def _looked_up(fighter: Fighter, spells: dict[str, Spell], items: dict[str, Item]) -> Fighter:
    if sheet := fighter.sheet:
        powers = Powers(
            spells=tuple(defined(_with_effect(one), spells.get(spell_key(one.name))) for one in listed_spells(sheet)),
            items=tuple(_item(item, items) for item in fighter.items),
        )
        return replace(fighter, powers=powers)
    specials = tuple(_special(special, spells) for special in fighter.specials)
    abilities, innate = _read_notes(fighter.notes)
    conditions = (*innate, *fighter.conditions)[: limits.CONDITIONS]
    return replace(fighter, powers=Powers(specials=specials, abilities=abilities), conditions=conditions)


@lru_cache(maxsize=8)  # monsters of one kind stand together, and have the same notes
def _read_notes(notes: tuple[str, ...]) -> tuple[tuple[Ability, ...], tuple[Ongoing, ...]]:
    effects = {note: standing_effect(note) for note in notes}
    innate = (Ongoing(note, effect.parts, effect.turns, innate=True) for note, effect in effects.items() if effect)
    return tuple(filter(None, map(read_ability, notes))), tuple(innate)


class BuiltInKeys(Keys):
    level: Whole = 1
    cost: Whole | None = None
    effect: Annotated[Effect, typed(read_effect)] = key(like="damage 1D")


def _built_in(name: str, entry: Node) -> Spell:
    keys = BuiltInKeys.read(entry)
    return keys.make(Spell, name=name, text=keys.effect.text)


def _with_effect(spell: Spell) -> Spell:
    return replace(spell, effect=read_spell_effect(spell.text)) if spell.text else spell


def _item(item: Item, items: dict[str, Item]) -> Item:
    text = item.text or text_of(items.get(item_key(item.name), item))
    return replace(item, effect=read_item_effect(text) if text else None)


def _special(special: Special, spells: dict[str, Spell]) -> Special:
    """It has the effect that it gives, or that of the spell that it names. Its text may be only a description."""
    named = spells.get(spell_key(special.name))
    return replace(special, effect=read_item_effect(special.text) or (named.effect if named else None))
