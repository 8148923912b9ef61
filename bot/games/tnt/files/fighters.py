"""A T&T sheet or monster as the keys of a file, with what it took from a library, so that the file needs none."""

from dataclasses import replace
from typing import Annotated, Any

from bot.files.bestiary import head_count
from bot.files.keys import (
    ABSENT,
    Count,
    Gold,
    Items,
    Keys,
    Listed,
    Many,
    Name,
    Notes,
    Positive,
    Prose,
    Switch,
    Text,
    Unread,
    Value,
    Whole,
    amount,
    at_most,
    key,
    line_or_keys,
    listed,
    typed,
    within,
)
from bot.files.yaml_tree import Node
from bot.games.tnt.files.turns import Placed, PlaceKeys
from bot.games.tnt.powers import with_own_powers
from rules import limits, names
from rules.library import NO_LIBRARY, Library
from rules.notation.effects import check_effects, read_effect, standing_effect, write_parts
from rules.notation.fights import read_fighters
from rules.notation.gear import Gear, protection, read_armor, read_weapon, wearing, write_weapon
from rules.notation.lists import read_spell, read_talent, write_spell
from rules.notation.monsters import own_weapon, read_special
from rules.notation.numbers import check_count
from rules.notation.reading import Reading
from rules.notation.sheet_fields import TYPES
from rules.notation.text import in_quotes
from rules.plurals import is_plural
from rules.tnt import Fighter, Sheet
from rules.tnt.effects import LASTING, Ongoing
from rules.tnt.effects.items import items_left, spare_weapons
from rules.tnt.fighters import character, monster
from rules.tnt.model import Powers, Special
from rules.tnt.sheet import ATTRIBUTES, Item, Spell, Weapon, character_type, check_sheet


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


class DefinedKeys(Keys):
    spells: Spells = ()
    items: Items = ()


def with_definitions(fighter: Fighter, defined: DefinedKeys) -> Fighter:
    with defined.node.blame():
        return with_own_powers(fighter, Library([*defined.spells, *defined.items]))


def definitions_data(fighter: Fighter) -> dict[str, Any] | None:
    """Only what the fighter's own text and the built-in spells would not give."""
    powers = fighter.powers
    if powers is None:
        return None
    plain = with_own_powers(fighter, NO_LIBRARY).powers or Powers()
    spells = [replace(spell, effect=None) for spell in powers.spells if spell not in plain.spells]
    spells += [
        Spell(one.name, text=one.effect.text) for one in powers.specials if one.effect and one not in plain.specials
    ]
    items = [Item(one.name, text=one.effect.text) for one in powers.items if one.effect and one not in plain.items]
    return DefinedKeys.write(spells=tuple(spells), items=tuple(items))


def write_special(special: Special) -> str:
    line = f"{special.sixes}/{special.name}"
    return f"{line} ({special.text})" if special.text else line


class SpecialKeys(Keys):
    sixes: Positive = key(like="3")
    name: Name = key(like="poison")
    text: Prose = ""


Specials = Listed[Annotated[Special, line_or_keys(SpecialKeys, Special, read_special, write_special)]]


class InBattleKeys(PlaceKeys):
    mr: Unread = key(ABSENT, "mr", "monster_rating")  # a number or dice. With it the fighter is a monster
    count: Unread = key(ABSENT, "count", "number")
    rear: Switch = False
    defined: DefinedKeys | None = None
    earned: Whole = 0
    npc: Switch | None = None


class MonsterKeys(InBattleKeys, FighterKeys):
    weapon_plus: Whole | None = None
    wiz: Whole = 0
    plural: Name = ""
    specials: Specials = key((), "specials", "special")


class CharacterKeys(InBattleKeys, SheetKeys):
    type: Annotated[str, typed(read_type)] = key("", "type", "class")
    wiz_left: Whole | None = None


_NOWHERE = InBattleKeys()


def read_listed(node: Node, side: int, reading: Reading) -> list[Placed]:
    """One entry of a side's `fighters`: a roster, or one kind of fighter's keys."""
    keys: MonsterKeys | CharacterKeys
    if not node.is_mapping:
        return [(fighter, _NOWHERE) for fighter in node.read(lambda text: read_fighters(text, side, reading))]
    if node.has("mr", "monster rating", "monster_rating"):
        keys = MonsterKeys.read(node, reading)
        fighter = _monster(keys, side, reading)
    else:
        keys = CharacterKeys.read(node, reading)
        if keys.model_fields_set <= {"node", "name", "count"} and reading.library.monster(keys.name):
            return read_listed(Node(node.line, f"{_count(keys, reading)}x {in_quotes(keys.name)}"), side, reading)
        fighter = _character(keys, side, reading)
    if keys.defined:
        fighter = with_definitions(fighter, keys.defined)
    count = _count(keys, reading)
    if fighter.sheet and count > 1:
        return [(replace(fighter, name=f"{fighter.name} {n}"), keys) for n in range(1, count + 1)]
    return [(fighter, keys)] * count


def fighter_data(fighter: Fighter) -> dict[str, Any]:
    place = {
        "count": 1 if is_plural(fighter.name) else None,
        "rear": fighter.rear,
        "defined": definitions_data(fighter),
    }
    if fighter.sheet:
        sheet = replace(_present_sheet(fighter, fighter.sheet), conditions=fighter.conditions)
        wiz_left = fighter.wiz if fighter.wiz > sheet.spell_pool else None
        items = items_left(replace(fighter, powers=None))  # as the sheet words them
        return sheet_data(sheet, fighter.gold, items) | CharacterKeys.write(
            wiz_left=wiz_left, earned=fighter.ap, npc=fighter.reserved, **place
        )
    plus_would_be_misread = own_weapon(fighter.weapon, fighter.max_life) != fighter.weapon  # as its own adds
    return MonsterKeys.write(
        fighter,
        mr=fighter.max_life,
        level=None if fighter.level == fighter.max_life // 10 else fighter.level,
        set_ca=fighter.ca,
        set_adds=fighter.adds,
        weapon_plus=fighter.weapon.plus if plus_would_be_misread else None,
        armor=fighter.full_armor - fighter.shield or None,
        shield=fighter.shield or None,
        wounds=fighter.max_life - fighter.life,
        wear=fighter.full_armor - fighter.armor,
        notes=tuple(note for note in fighter.notes if not _is_counted_down(note)),
        conditions=written_conditions(fighter.conditions),
        earned=fighter.ap,
        **place,
    )


def _count(keys: MonsterKeys | CharacterKeys, reading: Reading) -> int:
    with keys.blame("count"):
        count = head_count(keys.name, keys.count, reading)
        check_count(count, keys.name, limits.FIGHTERS, "fighters in a battle")
    return count


def _monster(keys: MonsterKeys, side: int, reading: Reading) -> Fighter:
    if not keys.mr:
        raise keys.node.error("mr is missing. Like this: mr: 15")
    mr = amount(keys.mr, f"MR of {keys.name}", reading)
    armor, shield = protection(keys.gear(), character_type(keys.type).armor_times)
    with keys.blame("mr"):
        made = monster(
            keys.name,
            side,
            mr,
            weapon=own_weapon(keys.weapon, mr),
            missile=keys.missile,
            armor=armor,
            shield=shield,
            ca=keys.set_ca,
            adds=keys.set_adds,
            level=keys.level,
        )
    return replace(
        made,
        weapon=made.weapon if keys.weapon_plus is None else replace(made.weapon, plus=keys.weapon_plus),
        life=mr - keys.wounds,
        armor=max(0, made.armor - max(0, keys.wear)),
        wiz=keys.wiz,
        plural=keys.plural,
        specials=keys.specials,
        notes=keys.notes,
        conditions=keys.conditions,
        rear=keys.rear,
    )


def _character(keys: CharacterKeys, side: int, reading: Reading) -> Fighter:
    sheet = keys.sheet(keys.type)
    lasting = tuple(one for one in sheet.conditions if one.turns is None)
    fighter = character(replace(sheet, conditions=lasting), side, gold=keys.gold, items=keys.items)
    if keys.aim:  # not refused, since a released version took such files
        reading.remark(f"{fighter.name} is a character, and picks its own targets, so aim was not used.")
    return replace(
        fighter,
        conditions=sheet.conditions,
        wiz=fighter.wiz if keys.wiz_left is None else keys.wiz_left,
        ap=keys.earned,
        carried_ap=keys.earned,
        reserved=bool(keys.npc),
        rear=keys.rear,
    )


def _present_sheet(fighter: Fighter, joined: Sheet) -> Sheet:
    """The sheet that would make this fighter as it is now."""
    sheet = replace(
        joined,
        name=fighter.name,
        level=fighter.level,
        con=fighter.max_life,
        wounds=fighter.max_life - fighter.life,
        wiz=0 if joined.fifth_edition else max(joined.wiz, fighter.wiz),
        wiz_spent=max(0, joined.spell_pool - fighter.wiz),
        weapon=fighter.weapon,
        missile=fighter.missile,
        spare_weapons=spare_weapons(fighter),
        wear=fighter.full_armor - fighter.armor,
    )
    if (sheet.protection, sheet.shield * sheet.doubling) != (fighter.full_armor, fighter.shield):
        sheet = wearing(sheet, Gear(shield=fighter.shield // sheet.doubling, total=fighter.full_armor))
    if sheet.ca != fighter.ca:
        sheet = replace(sheet, set_ca=fighter.ca)
    return sheet if sheet.adds == fighter.adds else replace(sheet, set_adds=fighter.adds)


def _is_counted_down(note: str) -> bool:
    """Such a note is written as the condition that is left of it, so that its count does not start again."""
    effect = standing_effect(note)
    return effect is not None and effect.turns is not None
