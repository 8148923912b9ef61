"""A character sheet, and the stats that follow from it and from its type, as in the 7.5 edition."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rules import limits, names
from rules.errors import Invalid
from rules.tnt.effects import Effect, Ongoing


@dataclass(frozen=True, slots=True)
class CharacterType:
    armor_times: int = 1
    adds_level: bool = False  # its level counts among its adds
    level_from: tuple[str, ...] = ()  # its level is a tenth of the highest of these attributes


_WARRIOR = CharacterType(armor_times=2, adds_level=True, level_from=("ST", "DEX", "SPD", "LK"))
_TYPES = {
    "warrior": _WARRIOR,
    "ranger": _WARRIOR,
    "paragon": CharacterType(armor_times=2, level_from=("ST", "INT", "WIZ", "LK")),
    "wizard": CharacterType(level_from=("DEX", "INT", "WIZ", "CHR")),
    "rogue": CharacterType(level_from=("DEX", "INT", "WIZ", "LK")),
    "citizen": CharacterType(level_from=("ST", "CON", "LK", "CHR")),
}


def character_type(name: str) -> CharacterType:
    """A type that is not in the table changes nothing."""
    return _TYPES.get(name, CharacterType())


FIEND = "Take That You Fiend"

# Each attribute's field on the sheet, and the other names that it goes by.
ATTRIBUTES = {
    "ST": ("st", "str", "strength"),
    "DEX": ("dex", "dx", "dexterity"),
    "LK": ("lk", "lck", "luck"),
    "SPD": ("spd", "sp", "speed"),
    "CON": ("con", "cn", "constitution"),
    "INT": ("iq", "int", "intelligence"),
    "WIZ": ("wiz", "wizardry"),
    "CHR": ("cha", "chr", "ch", "charisma"),
}


@dataclass(frozen=True, slots=True)
class Weapon:
    dice: int
    plus: int = 0
    name: str = ""

    @property
    def rating(self) -> str:
        """As the game writes it: 3D+4."""
        return f"{self.dice}D{self.plus:+}" if self.plus else f"{self.dice}D"


UNARMED = Weapon(1, 0, "bare hands")


@dataclass(frozen=True, slots=True)
class Armor:
    name: str
    hits: int
    shield: bool = False


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    level: int = 1
    cost: int | None = None  # None: given when it is cast
    text: str = ""  # the rest of its brackets, such as "damage 4D past armor"
    effect: Effect | None = None  # in a battle: its text, or its definition, as read


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    count: int = 1
    text: str = ""  # what stood in its brackets, such as "heal 2D"
    effect: Effect | None = None  # in a battle: its text, or its definition, as read
    # The gear that its own figures make it, as in "flail 3D+4". Gear that is known by name needs none.
    weapon: Weapon | None = field(default=None, compare=False)
    armor: Armor | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Sheet:
    """An attribute of 0 was not given."""

    name: str
    type: str = ""  # in lower case
    level: int = 1
    st: int = 0
    dex: int = 0
    lk: int = 0
    spd: int = 0
    con: int = 0
    iq: int = 0
    wiz: int = 0
    cha: int = 0
    weapon: Weapon = UNARMED
    missile: Weapon | None = None
    body_armor: int = 0  # before its type's doubling
    shield: int = 0  # likewise
    doubled_armor: int = 0  # in place of `body_armor`, where that was given after doubling, as in "36 hits total"
    spells: tuple[Spell, ...] = ()
    talents: tuple[tuple[str, int], ...] = ()
    set_ca: int | None = None
    set_adds: int | None = None
    wounds: int = 0  # CON lost
    wiz_spent: int = 0
    wear: int = 0  # armour lost
    ap: int = 0
    kindred: str = ""  # in lower case; the attributes already allow for it
    spare_weapons: tuple[Weapon, ...] = ()  # carried besides `weapon` and `missile`
    notes: tuple[str, ...] = ()
    conditions: tuple[Ongoing, ...] = ()  # those that outlast a battle

    @property
    def fifth_edition(self) -> bool:
        """A 5th-edition sheet has ST, DEX and LK, and no SPD or WIZ. One with CA and adds set outright needs none."""
        set_outright = self.set_ca is not None and self.set_adds is not None
        return bool(self.st and self.dex and self.lk) and not (self.spd or self.wiz or set_outright)

    @property
    def spell_pool(self) -> int:
        """What spells are paid from: WIZ, or on a 5th-edition sheet a pool equal to ST."""
        return self.st if self.fifth_edition else self.wiz

    @property
    def ca(self) -> int:
        """Combat Ability: the mean of ST, DEX, LK and SPD, a half rounding up. The 5th edition has no SPD."""
        if self.set_ca is not None:
            return self.set_ca
        if self.fifth_edition:
            return (self.st + self.dex + self.lk + 1) // 3
        return (self.st + self.dex + self.lk + self.spd + 2) // 4

    @property
    def adds(self) -> int:
        """+1 a point over 12 and -1 a point under 9 in the same four; some types add their level."""
        if self.set_adds is not None:
            return self.set_adds
        personal = sum(max(0, a - 12) - max(0, 9 - a) for a in (self.st, self.dex, self.lk, self.spd) if a)
        return personal + self.type_adds

    @property
    def type_adds(self) -> int:
        return self.level if character_type(self.type).adds_level else 0

    @property
    def doubling(self) -> int:
        return character_type(self.type).armor_times

    @property
    def protection(self) -> int:
        """Body armour and shield, doubled for some types, before wear."""
        return (self.body_armor + self.shield) * self.doubling + self.doubled_armor

    def has_the_armor_of(self, other: "Sheet") -> bool:
        """The same body armour, whatever its wear."""
        return (self.body_armor, self.doubled_armor) == (other.body_armor, other.doubled_armor)

    def ratings(self) -> dict[str, int]:
        """Everything that a saving roll can be made on: attributes, then talents."""
        attributes = {label: getattr(self, aliases[0]) for label, aliases in ATTRIBUTES.items()}
        return {label: value for label, value in attributes.items() if value} | dict(self.talents)


def drawn(sheet: Sheet, weapon: Weapon | None, slot: Literal["weapon", "missile"]) -> Sheet:
    """If that is one of its spares, it is now in hand, and the weapon that was there is put away."""
    if weapon is None or weapon not in sheet.spare_weapons:
        return sheet
    spares = list(sheet.spare_weapons)
    spares[spares.index(weapon)] = getattr(sheet, slot)
    kept = tuple(spare for spare in spares if spare not in (None, UNARMED))
    return replace(sheet, spare_weapons=kept, **{slot: weapon})  # type: ignore[arg-type]


def attribute_label(typed: str) -> str | None:
    """ST for "strength", and so on; None for anything that is not an attribute."""
    return next((label for label, aliases in ATTRIBUTES.items() if names.key(typed) in aliases), None)


def is_fiend(spell: str) -> bool:
    return "".join(filter(str.isalpha, spell.casefold())) in ("takethatyoufiend", "ttyf")


def check_weapon(weapon: Weapon) -> None:
    if weapon.dice < 1 or abs(weapon.plus) > limits.NUMBER:
        raise Invalid(f"A weapon has at least 1 die and a plus of at most {limits.NUMBER:,}, like 3D+4.")
    limits.check(weapon.dice, limits.DICE, "dice in a roll")


def check_sheet(sheet: Sheet) -> None:
    """Refuse a sheet that cannot fight, or is past a limit."""
    needed = ["CON"] if sheet.set_ca is not None and sheet.set_adds is not None else ["ST", "DEX", "LK", "SPD", "CON"]
    if sheet.fifth_edition:
        needed.remove("SPD")
    if missing := [label for label in needed if label not in sheet.ratings()]:
        raise Invalid(
            f"{sheet.name} needs {', '.join(missing)}. "
            "Like this: Brion, level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail"
        )
    if not 0 <= sheet.level <= limits.LEVEL:
        raise Invalid(f"{sheet.name}'s level must be from 0 to {limits.LEVEL}, like level 2.")
    stats = (*sheet.ratings().values(), sheet.body_armor, sheet.doubled_armor, sheet.shield, sheet.ca, abs(sheet.adds))
    if not all(0 <= n <= limits.NUMBER for n in (*stats, sheet.wounds, sheet.wiz_spent, sheet.wear)):
        raise Invalid(f"{sheet.name}'s figures must be from 0 to {limits.NUMBER:,}, like ST 22.")
    limits.check(len(sheet.spells) + len(sheet.talents), limits.KINDS, "spells and talents on a sheet")
    limits.check(len(sheet.spare_weapons), limits.KINDS, "spare weapons on a sheet")
    for weapon in (sheet.weapon, sheet.missile, *sheet.spare_weapons):
        if weapon:
            check_weapon(weapon)
