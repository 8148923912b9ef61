"""A T&T sheet as a saved character, and what a battle means for a campaign: who is left, and what was won."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from bot.games.tnt import seats
from bot.games.tnt.text.effects import condition_list
from bot.games.tnt.text.position import kind_of
from bot.text.markup import TERMINAL, Markup, facts
from rules import limits, names
from rules.campaign.awards import Award
from rules.campaign.bands import People, Troop
from rules.campaign.goods import counted, weapon_as_item
from rules.characters import Character, SheetChanges, apply_changes, items_less
from rules.errors import Illegal
from rules.notation.gear import write_weapon
from rules.notation.lists import write_item, write_spell
from rules.party import Entrant
from rules.plurals import plural, singular
from rules.tnt import Battle, Fighter, Sheet, actions
from rules.tnt.armory import ARMOR, WEAPONS
from rules.tnt.effects.items import item_key, items_left
from rules.tnt.field import Field
from rules.tnt.fighters import natural_weapon
from rules.tnt.rewards import is_beaten, standard_awards
from rules.tnt.sheet import UNARMED, Item

_LISTED = 30  # talents


def lines(character: Character, markup: Markup) -> list[str]:
    sheet = character.sheet
    if sheet is None:
        return []
    armour = _gauge(sheet.protection, sheet.wear)
    found = [
        " ".join(filter(None, (f"Level {sheet.level}", markup.name(sheet.kindred.title()), sheet.type.capitalize()))),
        markup.bold(f"CA {sheet.ca} · {names.counted(sheet.adds, 'add')} · armour {armour}"),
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


_WEAPON_NOUNS = {item_key(weapon.name).rpartition(" ")[2] for weapon in WEAPONS.values()} | {"knife", "sling", "staff"}


def party_side(state: Battle) -> int:
    """The side with a player's character; failing that, with any character who is no villain; or else the first."""
    characters = sorted((f for f in state.fighters if not f.secret), key=lambda fighter: fighter.player is None)
    return characters[0].side if characters else 0


def characters_in(state: Battle) -> list[Entrant]:
    return [
        Entrant(as_character(state, fighter.name), fighter.sheet_id, fighter.player, state, fought_as=fighter.name)
        for fighter in state.fighters
        if not fighter.secret and (fighter.fled or not fighter.gone)
    ]


def survivors(state: Battle, side: int) -> People:
    """The monsters and villains who are alive, as d6 troops. Each has its level as its hit dice, and at least 1."""
    alive = [f for f in state.fighters if f.side == side and f.secret and f.life > 0 and (f.fled or not f.gone)]
    kinds = Counter((kind_of(fighter), max(1, min(limits.HIT_DICE, fighter.level))) for fighter in alive)
    troops = (Troop(plural(one), count, 2 * hit_dice, single=one) for (one, hit_dice), count in kinds.items())
    return People(tuple(troops))


def experience(state: Battle, side: int) -> Award:
    """The beaten monsters' MR, unless standard combat has paid that already, and the gear of those who are left."""
    awards = () if state.house.standard_combat else standard_awards(Field(state))
    field = Field(state)
    foes = [foe for foe in state.fighters if foe.side != side and foe.secret and not foe.gone]
    left = [foe for foe in foes if foe.life <= 0 or (is_beaten(field, foe) and state.fleeing is None)]
    gear = Counter(item for foe in left for item in _gear_of(foe))
    return Award(
        ap=sum(award.total for award in awards if award.side == state.sides[side]),
        gold=sum(foe.gold for foe in left),
        items=tuple(counted(item, item.count * number) for item, number in gear.items()),
    )


def _gear_of(foe: Fighter) -> list[Item]:
    """A foe with no shield, and no weapon that a smith would know, has only claws and hide."""
    arms = [arm for arm in (foe.weapon, foe.missile) if arm and arm not in (UNARMED, natural_weapon(foe.max_life))]
    made = [arm for arm in arms if item_key(arm.name).rpartition(" ")[2] in _WEAPON_NOUNS]
    if not (made or foe.shield or foe.sheet):
        return []
    shield, body = (foe.sheet.shield, foe.sheet.body_armor) if foe.sheet else (foe.shield, foe.full_armor - foe.shield)
    weapons = [arm for arm in arms if arm in made or foe.sheet or not arm.name]
    return [
        *(weapon_as_item(replace(arm, name=singular(arm.name) or "weapon")) for arm in weapons),
        *(_piece(hits, shield=is_shield) for hits, is_shield in ((shield, True), (body, False)) if hits),
        *(replace(item, effect=None) for item in items_left(foe)),
    ]


def _piece(hits: int, *, shield: bool) -> Item:
    """A fighter keeps only its armour's hits, so it goes by the name of any that has as many."""
    alike = (known.name for known in ARMOR.values() if (known.hits, known.shield) == (hits, shield))
    return Item(next(alike, f"{'shield' if shield else 'armour'} {hits}"))


def as_on_cards(state: Battle, sheet_ids: Collection[int]) -> Battle:
    return replace(state, fighters=tuple(_as_on_a_card(f) if f.sheet_id in sheet_ids else f for f in state.fighters))


def _as_on_a_card(fighter: Fighter) -> Fighter:
    """Only the figures that a battle's posts show. It can still fight, but has no spells, items or attributes."""
    whole = fighter.sheet
    if whole is None:
        return fighter
    shown = ("type", "level", "con", "weapon", "missile", "body_armor", "shield", "doubled_armor", "wounds", "wear")
    sheet = Sheet(whole.name, wiz=whole.spell_pool, wiz_spent=whole.wiz_spent, set_ca=whole.ca, set_adds=whole.adds)
    sheet = replace(sheet, **{name: getattr(whole, name) for name in shown})
    return replace(fighter, sheet=sheet, powers=None, gold=0, items=(), used=(), attribute_edits=(), notes=())
