"""Weapons and armour: "spear", "flail 3D+4", "mail", "brigandine 9", "36 hits total"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from rules import names
from rules.errors import Ambiguous, Invalid, quoted
from rules.library import NO_LIBRARY, Library
from rules.notation.groups import LABELLED_FIGURE, QUOTED
from rules.notation.numbers import NUMBER, signed, whole
from rules.notation.reading import Reading
from rules.notation.table import LINK, NOTE, Fields, Found, Row, Table, TypedField, number, one_of, only_note
from rules.notation.text import tidy, unquote
from rules.plurals import is_plural, singular
from rules.tnt.armory import ARMOR_WORDS, NATURAL_WEAPONS, RESPELT, SHIELD_WORDS, gear_key, is_missile
from rules.tnt.sheet import Armor, Item, Sheet, Weapon, check_weapon

# 3D, 3D+4, 3d6, 3 dice + 4, or 3+4.
_DICE = r"(?P<dice>\d++)(?: ?d(?P<sides>\d++)?(?![a-z])| di(?:ce|e)\b|(?= ?\+ ?\d))"
# In "3D + 12 adds" the adds are the fighter's, and in "axe 3D + 4 adds" the weapon's.
_PLUS = r"(?: ?(?P<plus>[-+] ?\d++)(?! ?(?:hits?|adds?)\b(?! ?:? ?[-+]?\d)|d))?"
ROLL = rf"{_DICE}(?: ?(?P<plus>[-+] ?\d++)(?! ?hits?\b|d)(?: adds?\b(?! ?:? ?[-+]?\d))?)?"
_SLOT = r"(?:(?P<slot>melee|missile|ranged|spare|weapon)s?(?: weapons?)?:? ?)?"
_NO_WEAPON = r"(?:gold|potions?|scrolls?|elixir|salve|ring|amulet|dice|damage|and|with|for|takes|heals?|regenerates?)\b"
_A_SLOT = r"(?:melee|missile|ranged|spare|weapon)s?(?: weapons?)?(?::| \d)"
_WORDS = rf"(?:(?!{_NO_WEAPON}|{_A_SLOT}|{LABELLED_FIGURE})[^\W\d_][\w'’-]*+)"
_OWN_NAME = rf"{_WORDS}(?: {_WORDS}){{0,3}}+"
# After these the plus is everything that the fighter adds, and not the weapon's alone.
_ALL_TOLD = r"(?:combat dice|dice ?(?:\+|&|and|/) ?adds|adds|combat)"
_HITS = r"(?: (?:hits?(?: taken)?|points?|pts?)\b(?!:))?"
_OTHER_UNIT = r" ?(?:d|dice|ap|gp|xp|hp|adds)\b(?! ?:? ?\+?\d)|x"
# 12, (12 hits), 6/12 or 12 (6).
_FIGURE = (
    rf"(?P<open> ?\()?(?(open)|{LINK})(?P<hits>{NUMBER})(?!{_OTHER_UNIT}){_HITS}"
    r"(?:/(?P<double>\d++)| \((?P<half>\d++)\))?(?(open)\))"
)
_HITS_ALONE = re.compile(rf"({NUMBER})(?: hits?)?\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Arm:
    """A weapon as it was given."""

    weapon: Weapon
    slot: str = ""  # melee, missile or spare, if the text said
    sides: int = 6
    is_all_told: bool = False  # its plus includes the fighter's adds

    @property
    def is_missile(self) -> bool:
        return self.slot == "missile" or (self.slot != "melee" and is_missile(self.weapon))

    def checked(self) -> Weapon:
        if self.sides != 6:
            raise Invalid(f"T&T uses six-sided dice only, not d{self.sides}. Like 3D+4.")
        check_weapon(self.weapon)
        return replace(self.weapon, name=self.weapon.name and names.clean(self.weapon.name))


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece of armour as it was given."""

    hits: int
    shield: bool = False
    name: str = ""  # "": all the body armour, or the shield
    usual: int = 0  # what its name alone would give, if it is known
    is_half: bool = False  # of a figure that was given doubled too, as in "12 (6)"


@dataclass(frozen=True, slots=True)
class Gear:
    """What the armour of one text comes to. None is whatever was not mentioned."""

    armor: int | None = None
    shield: int | None = None
    total: int | None = None  # armour and shield together, after any doubling


def weapon_rows(library: Library, *, any_dice: bool = False) -> tuple[Row, ...]:
    """Unless `any_dice`, dice like 2d6 after an unknown name are no weapon: they may be a count or a sum of gold."""
    known = one_of(library.weapons)

    def with_dice(found: Found) -> Arm | None:
        name = found["name"]
        is_marked = found["slot"] or found["open"] or gear_key(name) in library.weapons or unquote(name) != name
        is_likely = any_dice or name.casefold() in NATURAL_WEAPONS or (found["plus"] and not is_plural(name))
        if found["sides"] and not (is_marked or (is_likely and found["sides"] == "6")):
            return None
        first, *others = name.split()
        if others and (gear_key(first) in library.armor or gear_key(" ".join([first, others[0]])) in library.armor):
            return None  # "mail maul 5D+1"
        return _arm(found, _respelt(unquote(name), library))

    def by_name(found: Found) -> list[TypedField]:
        arm = Arm(library.weapons[gear_key(found["name"])], _slot(found))
        return [TypedField("weapon", arm, found["typed"], is_also_a_note=bool(found["several"] or found["times"]))]

    named = rf"{_SLOT}(?:an? )?(?P<name>{QUOTED}|{_OWN_NAME})\*?:? ?(?P<open>\()?{ROLL}(?(open)\))"
    by_its_name = rf"{_SLOT}(?:an? |(?P<several>\d+) )?(?P<name>{known})(?P<times> ?[x×] ?\d+)?"
    return (
        Row("weapon", "Combat Dice: 13D+70", rf"{_ALL_TOLD}{LINK}{ROLL}", _all_told),
        Row("weapon", "Dice: 3D+4", rf"(?:dice{LINK}|damage: ?){ROLL}", _arm),
        Row("weapon", "Dice: 3", rf"(?:combat )?dice{LINK}(?P<n>\d+)", lambda found: Arm(Weapon(number(found)))),
        Row("weapon", "flail 3D+4", named, with_dice),
        # Is that its plus, or so much more than its plus?
        Row(NOTE, "broadsword +2", rf"{known} ?\+\d++(?! ?(?:adds?|hits)\b)"),
        Row("weapon", "spare: dirk", by_its_name, by_name),
        Row("weapon", "3D+4", rf"{_SLOT}{_DICE}{_PLUS}", _bare_dice),
    )


def armor_rows(library: Library) -> tuple[Row, ...]:
    body = r"(?:armou?r|arm|hits taken|protection)"
    in_all = r"(?:total|in total|in all|doubled)"

    def known(found: Found) -> Piece | None:
        armor = library.armor[gear_key(found["name"])]
        usual = Piece(armor.hits, armor.shield, armor.name, armor.hits)
        return _with_hits(found, usual) if found["hits"] else usual

    def named(found: Found) -> list[TypedField] | None:
        """The name is kept as a note."""
        name = found["name"].casefold()
        last, says_hits = name.split()[-1], "hit" in found["typed"][len(name) :].casefold()
        if not (last in SHIELD_WORDS or (last in ARMOR_WORDS and name != "hide") or says_hits):
            return None
        piece = _with_hits(found, Piece(0, last in SHIELD_WORDS, name))
        return [TypedField("piece", piece, found["typed"], is_also_a_note=True)] if piece else None

    total = rf"(?:total (?:{body}|hits)|(?:{body}|hits) \(?total\)?)"
    no_suit = one_of(ARMOR_WORDS - set(library.armor) - {"armor", "armour"})  # "leather cap" is no suit of leather
    suit = rf"(?P<name>{one_of(library.armor)})(?: armou?r\b(?! ?:? ?\d+,? [a-z]))?+(?! {no_suit}\b)"
    so_many = rf"(?:{body}{LINK})?(?P<n>\d+)(?: hits?| armou?r)?"
    return (
        Row("total armour", "total armor: 36", rf"{total}{LINK}(?P<n>\d+){_HITS}", number),
        Row("total armour", "36 hits total", rf"{so_many} (?:{in_all}|\({in_all}\))", number),
        Row("piece", "mail", rf"(?:(?:{body}|shield):? )?(?:an? )?{suit}(?:{_FIGURE})?", known),
        Row("piece", "Armor: 12 (6)", rf"{body}{_FIGURE}", lambda found: _with_hits(found, Piece(0))),
        Row("piece", "5 armor", r"(?P<n>\d++)(?: hits?)? armou?r(?! ?:? ?\d)", lambda found: Piece(number(found))),
        Row("piece", "shield 4", rf"shield{_FIGURE}", lambda found: _with_hits(found, Piece(0, shield=True))),
        Row("armour", "16 hits", rf"(?:takes )?(?P<n>{NUMBER}) hits?(?! points?)", number),
        Row("armour", "Hits: 16", rf"hits{LINK}(?P<n>{NUMBER})", number),
        Row("piece", "brigandine 9", rf"(?:{body}: )?(?P<name>{_OWN_NAME}(?: shield| armou?r)?){_FIGURE}", named),
    )


def gear_rows(library: Library, *, any_dice: bool = False) -> tuple[Row, ...]:
    """Armour of an unknown name comes last, since any words with a number could be that."""
    *known_armor, named_armor = armor_rows(library)
    none = Row("nothing", "Armor: none", r"(?:armou?r|shield|weapons?|missile): ?none")
    return (*known_armor, *weapon_rows(library, any_dice=any_dice), named_armor, none)


def read_weapon(text: str, reading: Reading | None = None) -> Weapon:
    """One weapon: "3D+4", "war hammer" or "flail (4+2)". Before its dice, any words are its name."""
    return _one_weapon(text, reading.library if reading else NO_LIBRARY)


@lru_cache(maxsize=64)  # the fighters of a file share a few weapons
def _one_weapon(text: str, library: Library) -> Weapon:
    typed = tidy(text)
    if known := library.weapons.get(gear_key(re.sub(r"(?i)^an? ", "", typed))):
        return known
    fields = _weapon_table(library).read_if_it_can(typed)
    if fields and len(fields) == 1 and fields[0].kind == "weapon" and not fields[0].value.weapon.name:
        return cast("Arm", fields[0].value).checked()  # dice alone, or under a label
    found = re.fullmatch(rf"(?:(?P<name>.*?[^\s:]):?(?: |(?=\()))??(?P<open>\()?{ROLL}(?(open)\))\.?", typed, re.I)
    if not found:
        raise Invalid(f"I cannot read {quoted(typed)} as one weapon. Like broadsword, or flail 3D+4.")
    return _arm(found, _respelt(unquote(found["name"] or ""), library)).checked()


def with_its_gear(item: Item) -> Item:
    """An item whose name ends in dice is a weapon, and one that is given its hits is armour."""
    one = singular(item.name) if item.count > 1 else item.name
    if not item.text and (dice := re.fullmatch(rf"(?:(?P<name>[^\d:]*[^\s\d:]) )?{ROLL}", one, re.I)):
        arm = _arm(dice, _respelt(dice["name"] or "", NO_LIBRARY))
        return replace(item, weapon=arm.weapon) if arm.sides == 6 and arm.weapon.dice else item
    said = f"{one} ({item.text})" if item.text else one
    fields = _armor_table(NO_LIBRARY).read_if_it_can(said) if re.search(r"\d(?: hits?)?\)?$", said) else None
    if fields and len(fields) == 1 and fields[0].kind == "piece" and fields[0].value.hits:
        return replace(item, armor=Armor(one, fields[0].value.hits, fields[0].value.shield))
    return item


def write_weapon(weapon: Weapon) -> str:
    return f"{weapon.name} {weapon.rating}".strip()


def read_armor(text: str, reading: Reading | None = None) -> Gear:
    """Armour alone: "12", "mail", "36 total" or "steel cap 1, breastplate 5"."""
    typed = text if text.isdecimal() else tidy(text)
    if hits := _HITS_ALONE.fullmatch(typed):
        return Gear(armor=whole(hits[1]))
    if typed.casefold() in ("", "none", "no", "no armor", "no armour"):
        return Gear()
    reading = reading or Reading()
    fields = _armor_table(reading.library).read_if_it_can(typed)
    if not fields:
        raise Invalid(f"I cannot read {quoted(text)} as armour. Give its hits, like 12, mail, or 36 total.")
    return worn(fields, 1, reading)


def worn(fields: Fields, doubling: int, reading: Reading) -> Gear:
    """Named pieces add up. A figure for all the body armour must agree with them."""
    total = fields.one("total armour")
    pieces = list(dict.fromkeys(fields.values("piece")))
    if total is None:
        pieces = _undoubled(pieces, doubling, reading)
    pieces = [replace(piece, hits=piece.hits * 2 // doubling) if piece.is_half else piece for piece in pieces]
    gear = Gear(
        armor=_added([piece for piece in pieces if not piece.shield], "Armour"),
        shield=_added([piece for piece in pieces if piece.shield], "The shield"),
        total=fields.one("armour") if total is None else total,
    )
    if gear.total is not None and gear.total != ((gear.armor or 0) + (gear.shield or 0)) * doubling:
        only_note(field for field in fields.of("piece") if not field.value.shield)  # the total has overruled them
    return gear


def protection(gear: Gear, doubling: int) -> tuple[int, int]:
    """The hits of the body armour and of the shield, after doubling. A total is never doubled again."""
    shield = (gear.shield or 0) * doubling
    if gear.total is None:
        return (gear.armor or 0) * doubling, shield
    return max(0, gear.total - shield), min(gear.total, shield)


def wearing(sheet: Sheet, gear: Gear) -> Sheet:
    """Only what the gear mentions changes. A total stands for armour and shield together."""
    if gear.total is not None:
        sheet = replace(sheet, body_armor=0, doubled_armor=0, shield=0)
    if gear.armor is not None:
        sheet = replace(sheet, body_armor=gear.armor, doubled_armor=0)
    if gear.shield is not None:
        sheet = replace(sheet, shield=gear.shield)
    if gear.total is None or gear.total == sheet.protection:
        return sheet
    shield = min(sheet.shield, gear.total // sheet.doubling)
    body = gear.total - shield * sheet.doubling
    if sheet.doubling == 1:
        return replace(sheet, body_armor=body, shield=shield)
    return replace(sheet, body_armor=0, doubled_armor=body, shield=shield)


@lru_cache(maxsize=16)
def _weapon_table(library: Library) -> Table:
    return Table(*weapon_rows(library))


@lru_cache(maxsize=16)
def _armor_table(library: Library) -> Table:
    return Table(*armor_rows(library))


def _arm(found: Found, name: str = "") -> Arm:
    weapon = Weapon(whole(found["dice"]), signed(found["plus"] or "0"), name)
    return Arm(weapon, _slot(found), whole(found["sides"] or "6"))


def _all_told(found: Found) -> Arm:
    return replace(_arm(found), is_all_told=True)


def _bare_dice(found: Found) -> Arm | None:
    """In "1d6 goblins" they are a count."""
    is_a_count = found["sides"] and re.match(rf" (?!{LABELLED_FIGURE})[a-z]", found.string[found.end() :][:40], re.I)
    return None if is_a_count else _arm(found)


def _slot(found: Found) -> str:
    slot = (found.groupdict().get("slot") or "").casefold()
    return "missile" if slot == "ranged" else slot


def _respelt(name: str, library: Library) -> str:
    known = library.weapons.get(gear_key(name))
    return known.name if known and known.name in RESPELT else name


def _with_hits(found: Found, piece: Piece) -> Piece | None:
    """ "6/12" is before and after doubling, and "12 (6)" after and before."""
    hits = whole(found["hits"])
    if found["half"]:
        return replace(piece, hits=hits // 2, is_half=True) if hits == 2 * whole(found["half"]) else None
    return replace(piece, hits=hits) if not found["double"] or whole(found["double"]) == 2 * hits else None


def _undoubled(pieces: list[Piece], doubling: int, reading: Reading) -> list[Piece]:
    """Known pieces go by the table where their figures are its own, already doubled or added together."""
    changed = [piece for piece in pieces if piece.usual and piece.hits != piece.usual and not piece.is_half]
    usual = sum(piece.usual for piece in pieces)
    if changed and doubling > 1 and all(piece.hits == piece.usual * doubling for piece in changed):
        reason = "twice the usual figure, so I took it as already doubled for a Warrior"
    elif len(changed) == 1 and changed[0].hits in (usual, usual * doubling):
        reason = "what armour and shield come to together, so I took it as their total"
    else:
        return pieces
    for piece in changed:
        reading.remark(f"{piece.name.capitalize()} {piece.hits} is {reason}.")
    return [replace(piece, hits=piece.usual) if piece in changed else piece for piece in pieces]


def _added(pieces: list[Piece], what: str) -> int | None:
    named = [piece for piece in pieces if piece.name]
    figures = {piece.hits for piece in pieces if not piece.name}
    if named:
        figures.add(sum(piece.hits for piece in named))
    whole_ones = [piece for piece in named if piece.usual or piece.shield]
    if len(figures) > 1 or len(whole_ones) > 1:
        raise Ambiguous(f"{what} is given more than once. Give one of each, like armor 12, shield 6.")
    return figures.pop() if figures else None
