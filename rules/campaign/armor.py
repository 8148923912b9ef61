"""Putting on armour that is carried as an item."""

from dataclasses import replace

from rules.campaign.goods import Goods, give_up, receive
from rules.characters import Character
from rules.errors import Illegal
from rules.library import Library
from rules.tnt.armory import gear_key
from rules.tnt.effects.items import item_key
from rules.tnt.sheet import Armor, Item


def wearable(character: Character, library: Library) -> dict[str, Armor]:
    """The armour and shields among its items, by their names. Only a T&T sheet has any use for them."""
    items = character.items if character.sheet else ()
    return {item.name: armor for item in items if (armor := item.armor or _known(item.name, library))}


def put_on(character: Character, name: str, library: Library) -> Character:
    """What it takes the place of becomes an item. New body armour is unworn."""
    armor = {item_key(held): armor for held, armor in wearable(character, library).items()}.get(item_key(name))
    if armor is None:
        raise Illegal(f"{character.name} carries no such armour. See /character show.")
    character, _ = give_up(character, Goods(items=(Item(name),)))
    sheet = character.sheet
    assert sheet is not None
    if armor.shield:
        old = Armor("old shield", sheet.shield, shield=True)
        sheet = replace(sheet, shield=armor.hits)
        sheet = replace(sheet, wear=min(sheet.wear, sheet.protection))
    else:
        old = Armor("old armour", sheet.body_armor + sheet.doubled_armor // sheet.doubling)
        sheet = replace(sheet, body_armor=armor.hits, doubled_armor=0, wear=0)
    taken_off = (Item(f"{old.name} {old.hits}", armor=old),) if old.hits else ()
    return receive(replace(character, sheet=sheet), Goods(items=taken_off))


def _known(name: str, library: Library) -> Armor | None:
    key = gear_key(name).removeprefix("old ")
    spellings = (key, item_key(key), key.removesuffix(" armor").removesuffix(" armour"))
    return next((library.armor[spelling] for spelling in spellings if spelling in library.armor), None)
