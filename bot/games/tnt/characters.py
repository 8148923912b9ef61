"""A saved character's T&T sheet: in words, and in a battle."""

from dataclasses import replace

from bot.games.tnt import seats
from bot.games.tnt.text.effects import condition_list
from bot.text.markup import TERMINAL, Markup, facts
from rules.characters import Character, SheetChanges, apply_changes, items_less
from rules.errors import Illegal
from rules.names import counted
from rules.notation.sheets import write_item, write_spell, write_weapon
from rules.tnt import Sheet, actions
from rules.tnt.effects.items import items_left
from rules.tnt.field import Field
from rules.tnt.model import Battle, Fighter

_LISTED = 30  # talents


def lines(character: Character, markup: Markup) -> list[str]:
    sheet = character.sheet
    if sheet is None:
        return []
    found = [
        " ".join(filter(None, (f"Level {sheet.level}", markup.name(sheet.kindred.title()), sheet.type.capitalize()))),
        markup.bold(f"CA {sheet.ca} · {counted(sheet.adds, 'add')} · armour {_gauge(sheet.protection, sheet.wear)}"),
        facts(*(f"{label} {value}" for label, value in _attributes(sheet).items())),
    ]
    if sheet.fifth_edition:
        found.append(f"5th edition: no SPD, and spells are paid from {_spell_pool(sheet)} ST")
    spares = [("Spare", weapon) for weapon in sheet.spare_weapons]
    for use, weapon in (("Melee", sheet.weapon), ("Missile", sheet.missile), *spares):
        if weapon:
            found.append(f"{use}: {markup.name(weapon.name)} {weapon.rating}")
    if sheet.doubling > 1 and sheet.protection and not sheet.doubled_armor:
        found.append(f"Armour {sheet.body_armor} + shield {sheet.shield}, doubled for a Warrior")
    if sheet.spells:
        found.append(f"Spells: {_in_full([write_spell(spell) for spell in sheet.spells], markup)}")
    if sheet.talents:
        found.append(f"Talents: {markup.names([f'{name} {value}' for name, value in sheet.talents], _LISTED)}")
    if sheet.conditions:
        found.append(f"Conditions: {condition_list(sheet.conditions, markup)}")
    if character.items:
        found.append(f"Items: {_in_full([write_item(item) for item in character.items], markup)}")
    found.append(facts(f"{sheet.ap:,} AP", f"{character.gold:,} gold" if character.gold else ""))
    return [*found, *(f"Note: {markup.text(note)}" for note in sheet.notes)]


def stats(character: Character) -> dict[str, str]:
    sheet = character.sheet
    if sheet is None:
        return {}
    return {
        "type": sheet.type,
        "kindred": sheet.kindred,
        "level": str(sheet.level),
        **_attributes(sheet),
        "CA": str(sheet.ca),
        "adds": str(sheet.adds),
        "melee": write_weapon(sheet.weapon),
        "missile": write_weapon(sheet.missile) if sheet.missile else "",
        "armour": _gauge(sheet.protection, sheet.wear),
        "shield": str(sheet.shield),
        **{f"spell {spell.name}": write_spell(spell) for spell in sheet.spells},
        **{f"talent {name}": str(value) for name, value in sheet.talents},
        "conditions": condition_list(sheet.conditions, TERMINAL),
        "AP": f"{sheet.ap:,}",
        "ST for spells": _spell_pool(sheet) if sheet.fifth_edition else "",
        "spare weapons": ", ".join(map(write_weapon, sheet.spare_weapons)),
        **{f"note {note}": note for note in sheet.notes},
    }


def _in_full(entries: list[str], markup: Markup) -> str:
    """Not cut as names are, since the brackets say what each does."""
    return markup.text(", ".join(entries))


def _spell_pool(sheet: Sheet) -> str:
    return _gauge(sheet.spell_pool, sheet.wiz_spent)


def _attributes(sheet: Sheet) -> dict[str, str]:
    spent = {"CON": sheet.wounds, "WIZ": sheet.wiz_spent}
    talents = dict(sheet.talents)
    attributes = {label: value for label, value in sheet.ratings().items() if label not in talents}
    return {label: _gauge(value, spent.get(label, 0)) for label, value in attributes.items()}


def _gauge(full: int, spent: int) -> str:
    return f"{full - spent}/{full}" if spent else str(full)


def fits(character: Character) -> bool:
    return character.sheet is not None


def sheet_ids(state: Battle) -> frozenset[int]:
    return frozenset(fighter.sheet_id for fighter in state.fighters if fighter.sheet_id is not None and fighter.sheet)


def sheet_changes(state: Battle) -> dict[int, SheetChanges]:
    return {
        fighter.sheet_id: _changes_since(fighter.sheet, fighter)
        for fighter in state.fighters
        if fighter.sheet_id is not None and fighter.sheet
    }


def as_character(state: Battle, name: str) -> Character:
    fled = [one for one in state.fighters if one.fled and one.name == name and name not in seats.names(state)]
    fighter = fled[-1] if fled else state.fighters[Field(state).find(name)]
    if fighter.sheet is None:
        raise Illegal(f"{fighter.name} is a monster, and has no sheet to keep.")
    sheet = replace(fighter.sheet, name=fighter.name, ap=fighter.sheet.ap + fighter.carried_ap)
    character = Character(fighter.name, sheet, gold=fighter.gold, items=fighter.items)
    return apply_changes(character, _changes_since(fighter.sheet, fighter)) if state.over else character


def sheet_update(sheet_id: int, character: Character, changes: tuple[str, ...]) -> actions.Action:
    if character.sheet is None:
        raise Illegal(f"{character.name} is in a T&T battle, and needs its attributes until that ends.")
    return actions.UpdateSheet(
        character.name, character.sheet, changes, sheet_id, gold=character.gold, items=character.items
    )


def _changes_since(joined: Sheet, fighter: Fighter) -> SheetChanges:
    """Harm is counted down from the full value, so that the GM's edit of a maximum is no wound and heals none."""
    lasting = [condition for condition in fighter.conditions if condition.turns is None]
    spares = set(joined.spare_weapons)
    return SheetChanges(
        wounds=fighter.max_life - fighter.life - joined.wounds,
        wiz_spent=max(0, joined.spell_pool - joined.wiz_spent) - fighter.wiz,
        wear=fighter.full_armor - fighter.armor - min(joined.wear, joined.protection),
        ap=fighter.ap - fighter.carried_ap,
        items_lost=items_less(fighter.items, (replace(item, effect=None) for item in items_left(fighter))),
        conditions_gained=tuple(one for one in lasting if one not in joined.conditions),
        conditions_lost=tuple(one for one in joined.conditions if one not in lasting),
        weapon=fighter.weapon if fighter.weapon in spares - {joined.weapon} else None,
        missile=fighter.missile if fighter.missile in spares - {joined.missile} else None,
    )
