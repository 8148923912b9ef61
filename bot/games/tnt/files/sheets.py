"""A T&T sheet and its conditions, as the keys of a YAML file."""

from typing import Annotated, Any

from bot.files.keys import Keys, Many, Value, key
from bot.files.values import (
    Count,
    Gold,
    Items,
    Listed,
    Name,
    Notes,
    Prose,
    Switch,
    Text,
    Whole,
    at_most,
    line_or_keys,
    listed,
    typed,
    within,
)
from bot.files.yaml_tree import Node
from rules import limits, names
from rules.notation.effects import check_effects, read_effect, write_parts
from rules.notation.gear import Gear, read_armor, read_weapon, wearing, write_weapon
from rules.notation.lists import read_spell, read_talent, write_spell
from rules.notation.sheet_fields import TYPES
from rules.tnt.effects import LASTING, Ongoing
from rules.tnt.sheet import ATTRIBUTES, Item, Sheet, Spell, Weapon, check_sheet


class ConditionKeys(Keys):
    name: Name = ""
    effect: Text = key(like="blinded")
    turns: Whole | None = None
    waits: Switch = key(False, "from_next_turn")


def _condition(node: Node) -> Ongoing:
    keys = ConditionKeys.read(node) if node.is_mapping else ConditionKeys.model_construct(effect=node.text())
    with node.blame():
        effect = read_effect(keys.effect, keys.turns)
    if not all(part.does in LASTING for part in effect.parts):
        raise node.error("a condition is something that lasts, like blinded, or damage 2 each turn for 3 turns.")
    if effect.rolled_turns:
        raise node.error("a condition that has begun has a number of turns left, like held for 2 turns.")
    return keys.make(Ongoing, name=keys.name or effect.condition_name, parts=effect.parts, turns=effect.turns)


def _condition_data(condition: Ongoing) -> dict[str, Any]:
    return ConditionKeys.write(condition, effect=write_parts(condition.parts))


Condition = Annotated[Ongoing, Value(_condition, _condition_data)]
Conditions = Annotated[Many[Condition], at_most(limits.CONDITIONS, "conditions on one fighter")]


class SpellKeys(Keys):
    name: Name = key(like="Whammy")
    level: Annotated[int, within(1, limits.SPELL_LEVEL)] = 1
    cost: Count | None = None
    text: Prose = ""


def read_type(text: str) -> str:
    return TYPES[names.find(text, TYPES, "type")]


def _talents(node: Node) -> tuple[tuple[str, int], ...]:
    if node.is_mapping:
        return tuple((name.read(names.clean), value.number()) for name, value in node.pairs())
    return tuple(item.read(read_talent) for item in listed(node))


def _with_the_library(reader: Any, write: Any = lambda value: value) -> Value:
    return Value(lambda node, reading: node.read(lambda text: reader(text, reading)), write, needs_reading=True)


Spells = Listed[Annotated[Spell, line_or_keys(SpellKeys, Spell, read_spell, write_spell)]]
AWeapon = Annotated[Weapon, _with_the_library(read_weapon, write_weapon)]
Armor = Annotated[Gear, _with_the_library(read_armor)]  # written as a number


class _WhoKeys(Keys):
    name: Name = key(like="Brion")
    type: Annotated[str, typed(read_type)] = ""
    level: Whole | None = None


class FighterKeys(_WhoKeys):
    """What a character and a monster both have."""

    set_ca: Whole | None = key(None, "ca")
    set_adds: Whole | None = key(None, "adds")
    weapon: AWeapon | None = None
    missile: AWeapon | None = None
    armor: Armor | None = key(None, "armor", "armour")
    shield: Armor | None = None
    armor_total: Whole | None = None
    wounds: Whole = 0
    wear: Whole = 0
    notes: Notes = key((), "notes", "note")
    conditions: Conditions = ()

    def gear(self) -> Gear:
        body, shield = self.armor or Gear(), self.shield or Gear()
        total = body.total if self.armor_total is None else self.armor_total
        return Gear(armor=body.armor, shield=shield.shield or shield.armor or body.shield, total=total)


def _attribute(label: str) -> Any:
    return key(0, label.lower(), *ATTRIBUTES[label])


class _AttributeKeys(_WhoKeys):
    st: Whole = _attribute("ST")
    dex: Whole = _attribute("DEX")
    lk: Whole = _attribute("LK")
    spd: Whole = _attribute("SPD")
    con: Whole = _attribute("CON")
    iq: Whole = _attribute("INT")
    wiz: Whole = _attribute("WIZ")
    cha: Whole = _attribute("CHR")


class SheetKeys(FighterKeys, _AttributeKeys):
    """The keys of the last base are written first."""

    gold: Gold = 0
    items: Items = key((), "items", "equipment")
    spells: Spells = ()
    talents: Annotated[tuple[tuple[str, int], ...], Value(_talents, dict)] = ()
    wiz_spent: Whole = 0
    ap: Whole = 0
    kindred: Annotated[str, typed(lambda text: names.clean(text).lower())] = key("", "kindred", "kin", "race")
    spare_weapons: Listed[AWeapon] = key((), "spare_weapons", "spare")

    def sheet(self, kind: str) -> Sheet:
        """`kind` is its type, which may have been given under another key."""
        sheet = wearing(self.make(Sheet, type=kind, shield=0), self.gear())
        with self.blame("name"):
            check_sheet(sheet)
            check_effects((*sheet.spells, *self.items))
        return sheet


def sheet_data(sheet: Sheet, gold: int, items: tuple[Item, ...]) -> dict[str, Any]:
    return SheetKeys.write(
        sheet,
        gold=gold,
        items=items,
        conditions=written_conditions(sheet.conditions),
        armor=None if sheet.doubled_armor else sheet.body_armor,
        armor_total=sheet.protection if sheet.doubled_armor else None,
    )


def written_conditions(conditions: tuple[Ongoing, ...]) -> tuple[Ongoing, ...]:
    """A fighter's own lasting ones are left out, since they come from its notes."""
    return tuple(one for one in conditions if not one.innate or one.turns is not None)
