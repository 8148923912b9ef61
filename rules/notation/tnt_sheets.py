"""A T&T sheet from fields. Whatever they do not give stays as it was."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules import limits, names
from rules.characters import Character
from rules.errors import Invalid
from rules.notation.effects import check_effects
from rules.notation.gear import Arm, wearing, worn
from rules.notation.lists import Talent
from rules.notation.reading import Reading
from rules.notation.table import Fields, only_note
from rules.plurals import singular
from rules.tnt.effects.conditions import answers_to
from rules.tnt.sheet import ATTRIBUTES, UNARMED, Item, Sheet, check_sheet

T = TypeVar("T")

_ATTACK = ("attack", "total attack", "attack total", "combat total")
_SPENT = {"CON": "wounds", "WIZ": "wiz_spent"}
_PLAIN_FIGURES = {"type": "type", "level": "level", "wear": "wear", "AP": "ap", "WIZ spent": "wiz_spent"}
# A talent whose bonus needs no attribute named. It rests on the best of these.
_TALENT_BASES = {"roguery": ("INT", "LK", "CHR")}


def sheet_from(fields: Fields, old: Sheet, reading: Reading) -> Sheet:
    sheet = _with_attributes(old, fields)
    sheet = _with_weapons(sheet, fields)
    changes = {name: value for label, name in _PLAIN_FIGURES.items() if (value := fields.one(label)) is not None}
    changes["kindred"] = _first(fields, "kindred") or sheet.kindred
    sheet = _with_armor(replace(sheet, **changes), fields, reading)
    sheet = _with_lists(sheet, fields)
    sheet = _with_stated_figures(sheet, fields, reading)
    sheet = replace(sheet, wiz_spent=min(sheet.wiz_spent, sheet.spell_pool))
    check_sheet(sheet)
    check_effects(sheet.spells)
    if sheet.fifth_edition and not old.fifth_edition:
        reading.remark(
            f"{sheet.name} has no SPD or WIZ, so this is a 5th-edition sheet: CA and adds come from ST, DEX and LK, "
            "DEX is rolled to pursue, and spells are paid from a pool equal to ST."
        )
    return sheet


def with_goods_from(fields: Fields, character: Character) -> Character:
    gold = _first(fields, "gold")
    items = _with_items(() if "item" in fields.values("no more") else character.items, fields.values("item"))
    limits.check(len(items), limits.KINDS, "kinds of item on a sheet")
    if character.sheet:
        check_effects(items)
    return replace(character, gold=character.gold if gold is None else gold, items=items)


def sheet_without(sheet: Sheet, key: str) -> Sheet | None:
    """None if it has nothing under this `same_name`."""
    spare = [same_name(weapon.name) for weapon in sheet.spare_weapons]
    if key in spare:
        place = spare.index(key)
        return replace(sheet, spare_weapons=sheet.spare_weapons[:place] + sheet.spare_weapons[place + 1 :])
    shorter = replace(
        sheet,
        spells=tuple(spell for spell in sheet.spells if same_name(spell.name) != key),
        talents=tuple(talent for talent in sheet.talents if same_name(talent[0]) != key),
        conditions=tuple(one for one in sheet.conditions if not answers_to(one, key)),
    )
    if shorter != sheet:
        return shorter
    if key in ("weapon", same_name(sheet.weapon.name)):
        return replace(sheet, weapon=UNARMED)
    if sheet.missile and key in ("missile", same_name(sheet.missile.name)):
        return replace(sheet, missile=None)
    if key in ("armor", "armour"):
        return replace(sheet, body_armor=0, doubled_armor=0, wear=0)
    if key == "shield":
        unshielded = replace(sheet, shield=0)
        return replace(unshielded, wear=min(sheet.wear, unshielded.protection))
    return None


def same_name(name: str) -> str:
    """The key under which "torch" and "Torches" are one thing."""
    return names.key(singular(name))


def _first(fields: Fields, label: str) -> Any:
    """The first value under this label. Others are only noted."""
    given = fields.of(label)
    for other in given[1:]:
        if other.value != given[0].value or label == "gold":
            only_note([other])
    return given[0].value if given else None


def _with_attributes(sheet: Sheet, fields: Fields) -> Sheet:
    """ "CON 31" keeps the wounds that there are, and "CON 31/31" heals them."""
    changes: dict[str, Any] = {}
    for label, aliases in ATTRIBUTES.items():
        if gauge := fields.one(label):
            now, full = gauge
            if now is not None and (now > full or (now != full and label not in _SPENT)):
                raise Invalid(f"{label} {now}/{full} is not possible. Only CON and WIZ run down, like CON 9/14.")
            changes[aliases[0]] = full
            if now is not None and label in _SPENT:
                changes[_SPENT[label]] = full - now
    return replace(sheet, **changes)


def _with_weapons(sheet: Sheet, fields: Fields) -> Sheet:
    """The first melee weapon is in hand and the first missile is ready. The rest are spare."""
    ready: dict[str, Any] = {}
    spare = list(sheet.spare_weapons)
    for field in fields.of("weapon"):
        arm: Arm = field.value
        weapon = arm.checked()
        slot = "missile" if arm.is_missile else "weapon"
        if arm.slot != "spare" and slot not in ready:
            ready[slot] = weapon
            if weapon in sheet.spare_weapons and weapon in spare:
                spare[spare.index(weapon)] = getattr(sheet, slot)  # it is drawn, and the other is put away
        elif arm.slot == "spare" or weapon.name:
            spare.append(weapon)
        elif weapon.rating != ready[slot].rating:
            only_note([field])
    return replace(sheet, **ready, spare_weapons=tuple(filter(None, spare)))


def _with_armor(sheet: Sheet, fields: Fields, reading: Reading) -> Sheet:
    """New body armour is unworn."""
    gear = worn(fields, sheet.doubling, reading)
    keeps_wear = fields.of("wear") or (gear.armor is None and gear.total is None)
    return replace(wearing(sheet, gear), wear=sheet.wear if keeps_wear else 0)


def _with_lists(sheet: Sheet, fields: Fields) -> Sheet:
    emptied = fields.values("no more")
    talents = []
    for field in fields.of("talent"):
        rating = _rating(field.value, sheet)
        if rating is None:
            only_note([field])
        else:
            talents.append((field.value.name, rating))
    return replace(
        sheet,
        spells=_updated(() if "spell" in emptied else sheet.spells, fields.values("spell"), lambda spell: spell.name),
        talents=_updated(() if "talent" in emptied else sheet.talents, talents, lambda talent: talent[0]),
    )


def _updated(old: Sequence[T], given: Sequence[T], name_of: Callable[[T], str]) -> tuple[T, ...]:
    """An entry replaces the one of its name, or else joins the list."""
    return tuple({names.key(name_of(entry)): entry for entry in (*old, *given)}.values())


def _with_items(old: Sequence[Item], given: Sequence[Item]) -> tuple[Item, ...]:
    """Naming an item that the sheet has says how many there are now, and keeps its text unless it gives another."""
    items = list(old)
    places = {same_name(item.name): place for place, item in enumerate(old)}
    for item in given:
        place = places.pop(same_name(item.name), None)
        if place is None:
            items.append(item)
        else:
            items[place] = replace(item, text=item.text or old[place].text)
    return tuple(items)


def _rating(talent: Talent, sheet: Sheet) -> int | None:
    """None for a bonus to an attribute that is not named, or that the sheet lacks."""
    if not talent.is_bonus:
        return talent.number
    bases = (talent.attribute,) if talent.attribute else _TALENT_BASES.get(names.key(talent.name), ())
    best = max((getattr(sheet, ATTRIBUTES[label][0]) for label in bases if label in ATTRIBUTES), default=0)
    return best + talent.number if best else None


def _with_stated_figures(sheet: Sheet, fields: Fields, reading: Reading) -> Sheet:
    """CA and adds that differ from those that follow from the attributes are set outright."""
    plain = replace(sheet, set_ca=None, set_adds=None)
    warrior_adds = sheet.type_adds
    adds = fields.one("adds")
    personal = fields.one("personal adds")
    if adds is None and personal is not None:
        adds = personal + warrior_adds
    for field in fields.of("warrior adds", "personal adds"):
        if field.value != (warrior_adds if field.kind == "warrior adds" else adds - warrior_adds):
            only_note([field])
    sheet = _without_adds_in_attack(sheet, fields, plain.adds if adds is None else adds, stated=adds is not None)
    if adds is None:
        sheet, adds = _adds_in_dice(sheet, fields)
    ca = fields.one("CA")
    follows = sheet.st and sheet.dex and sheet.lk
    if ca is not None:
        sheet = replace(sheet, set_ca=None if follows and ca == plain.ca else ca)
    if adds is not None:
        sheet = replace(sheet, set_adds=None if follows and adds == plain.adds else adds)
    if follows and adds is not None and adds != plain.adds:
        reading.remark(f"{sheet.name} states {adds} adds, and the attributes give {plain.adds}. I used {adds}.")
    return sheet


def _without_adds_in_attack(sheet: Sheet, fields: Fields, adds: int, *, stated: bool) -> Sheet:
    """ "Attack: 3D+13" holds the character's adds too, and so does "Combat Dice" beside stated adds."""
    weapon = sheet.weapon
    all_told = stated and any(arm.is_all_told and arm.weapon == weapon for arm in fields.values("weapon"))
    is_attack = weapon.name.casefold() in _ATTACK and any(arm.weapon == weapon for arm in fields.values("weapon"))
    if (all_told or is_attack) and weapon.plus >= adds:
        weapon = replace(weapon, name="", plus=weapon.plus - adds)
    spare = tuple(one for one in sheet.spare_weapons if one.name.casefold() not in _ATTACK)
    for field in fields.of("weapon"):
        if field.value.weapon in sheet.spare_weapons and field.value.weapon not in spare:
            only_note([field])
    return replace(sheet, weapon=weapon, spare_weapons=spare)


def _adds_in_dice(sheet: Sheet, fields: Fields) -> tuple[Sheet, int | None]:
    """In "Dice+Adds: 4+12" the 12 are all the adds, and not the weapon's."""
    for arm in fields.values("weapon"):
        if arm.is_all_told and arm.weapon == sheet.weapon and arm.weapon.plus:
            return replace(sheet, weapon=replace(sheet.weapon, plus=0)), arm.weapon.plus
    return sheet, None
