"""The position in a T&T battle. A fighter's number is its place in `Battle.fighters`, and never changes."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Faces
from rules.dice.rolls import Expression
from rules.tnt.effects import Ability, Effect, Ongoing
from rules.tnt.sheet import Item, Sheet, Spell, Weapon

Deed = Literal["attack", "shoot", "pursue", "cast", "stunt", "hold", "use", "flee"]
Links = tuple[tuple[int, int], ...]
RANGES = {1: "point blank", 2: "near", 3: "far", 4: "extreme"}
NEAR = 2


@dataclass(frozen=True, slots=True)
class HouseRules:
    armor_wear: bool = True
    spite: bool = True
    half_shield: bool = True
    three_quarter_ca: bool = False
    standard_combat: bool = False  # side fights side, in place of saving rolls
    monsters_lose_dice: bool = False
    type_limits: bool = False


@dataclass(frozen=True, slots=True)
class Stance:
    """A standing order. Adds that are not given to attack or defence go to damage."""

    attack: int = 0
    defence: int = 0
    against: Links = ()  # (foe, adds): the part of `defence` that is meant for certain foes
    hold: bool = False  # left alone, the character holds and does not attack
    auto: bool = False  # the bot splits the adds for each action, and the numbers here are 0
    magic: bool = False  # left alone, the character may cast spells and drink potions


@dataclass(frozen=True, slots=True)
class Split:
    """One turn's adds."""

    attack: int = 0
    damage: int = 0
    defence: Links = ()  # (foe, adds)
    auto: bool = False  # Auto chose it


@dataclass(frozen=True, slots=True)
class Special:
    """A monster's special damage, as modules print it: "3/poison (damage 2 each turn)", or "1/2"."""

    sixes: int
    name: str  # what follows the slash: "poison", or "2"
    text: str = ""  # what stood in its brackets, or after a dash
    effect: Effect | None = None  # in a battle: its text, or the spell that it names, as read

    @property
    def spite(self) -> int | None:
        """The spite for that many 6s, if it is of the kind "1/2"."""
        return int(self.name) if self.name.isdecimal() else None


@dataclass(frozen=True, slots=True)
class Powers:
    """What a fighter can do, with every effect read and looked up. It is the battle's own copy."""

    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    specials: tuple[Special, ...] = ()
    abilities: tuple[Ability, ...] = ()


@dataclass(frozen=True, slots=True)
class Fighter:
    """A character, which has a sheet, or a monster, whose life is its MR.

    Its figures are those in force now, so that a turn treats both alike and works nothing out twice. A character's
    begin as its sheet's, and the difference between the two is what this battle and its GM have done to it.
    """

    name: str
    side: int
    life: int
    max_life: int
    level: int  # the level needed to hit it
    weapon: Weapon
    ca: int | None = None  # None: a monster's, from its MR
    adds: int | None = None  # None: a monster's, from its MR
    missile: Weapon | None = None
    armor: int = 0  # body and shield, after doubling and wear
    full_armor: int = 0
    shield: int = 0  # the shield's part of `full_armor`
    sheet: Sheet | None = None  # as it was on joining or last updated, but for `attribute_edits`
    wiz: int = 0
    ap: int = 0  # earned in this battle
    player: int | None = None  # None: the GM runs it
    sheet_id: int | None = None
    stance: Stance = Stance(auto=True)
    rear: bool = False
    gone: bool = False  # taken off the field by the GM
    carried_ap: int = 0  # the part of `ap` from before an export, which the battle that was exported pays
    former_names: tuple[str, ...] = ()  # what it was called earlier in this battle
    reserved: bool = False  # a character that the GM runs as an NPC, and that no player may claim
    attribute_edits: tuple[tuple[str, int], ...] = ()  # (a field of `sheet`, how far the GM has moved it here)
    specials: tuple[Special, ...] = ()
    notes: tuple[str, ...] = ()  # a monster's; a character's are on its sheet
    plural: str = ""  # of a monster's name, if that was typed
    powers: Powers | None = None  # None: nothing has been looked up yet
    conditions: tuple[Ongoing, ...] = ()
    gold: int = 0
    items: tuple[Item, ...] = ()  # as it came with them
    used: tuple[str, ...] = ()  # the name of each item that it has used up in this battle
    fled: bool = False  # it is `gone` because it ran, or an effect drove it off
    turned: bool = False  # it has changed sides

    @property
    def monster(self) -> bool:
        return self.sheet is None

    @property
    def type(self) -> str:
        return self.sheet.type if self.sheet else ""

    @property
    def secret(self) -> bool:
        """Whether a hidden battle keeps its stats from the players."""
        return self.monster or self.reserved

    @property
    def stands(self) -> bool:
        return self.life > 0 and not self.gone


@dataclass(frozen=True, slots=True)
class Handful:
    """Real dice for one action. Whatever is None is rolled."""

    roll: Faces | None = None
    damage: Faces | None = None
    speed: Faces | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """A fighter's action for the turn, checked and locked."""

    who: int
    deed: Deed
    target: int | None = None
    split: Split = Split()
    weapon: Weapon | None = None
    spell: Spell | None = None
    stunt: str = ""
    attribute: str = ""
    level: int | None = None  # set outright
    hand: Handful = Handful()
    say: str = ""
    standing: bool = False  # made by a standing order
    due: bool = False  # rolled when the turn closes
    other_targets: tuple[int, ...] = ()
    points: int = 0  # of a spell that is paid by the point
    item: str = ""  # or a monster's ability
    effect: Effect | None = None  # the item's

    @property
    def targets(self) -> tuple[int, ...]:
        return () if self.target is None else (self.target, *self.other_targets)


@dataclass(frozen=True, slots=True)
class Effort:
    """What one fighter adds to its side's total in standard combat: its melee roll, or its direct damage."""

    total: int
    what: str = ""  # the weapon, spell or ability
    faces: Faces = ()  # in melee, as are the next three
    plus: int = 0
    times: int = 1  # how many times the dice and the plus counted
    adds: int = 0
    direct: bool = False  # it has landed already
    standing: bool = False  # made by a standing order
    by_hand: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    """A stunt that waits for the GM to set its level."""

    who: int
    stunt: str
    attribute: str


@dataclass(frozen=True, slots=True)
class Ruling:
    """A stunt or spell that has worked, and waits for the GM to say how."""

    who: int | None = None  # None: it is not known whose, as with `ruling_due` in a file
    what: str = ""


@dataclass(frozen=True, slots=True)
class Call:
    """A saving roll that the GM asks for, and what a miss deals."""

    attribute: str
    level: int
    damage: Expression | Literal["missed"] | None = None  # "missed": what the roll was missed by
    armor: bool = False  # it counts against that damage


@dataclass(frozen=True, slots=True)
class Battle:
    sides: tuple[str, str]
    fighters: tuple[Fighter, ...] = ()
    house: HouseRules = HouseRules()
    turn: int = 1
    began: tuple[int, ...] = ()  # each fighter's life at the start of the turn
    moves: tuple[Move, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    engaged: Links = ()  # pairs in melee, the lower number first
    assigned: Links = ()  # (monster, foe): the bot's pairing, for this turn
    aims: Links = ()  # (monster, foe): the GM's
    distance: int = NEAR  # the level of the range
    apart: int = 0  # turns left at range, this one included
    fleeing: int | None = None
    stopped: Literal["won", "draw", "fled", "stalemate", "ended", "surrendered"] | None = None
    victor: int | None = None
    kind: Literal["tnt"] = "tnt"
    rulings: tuple[Ruling, ...] = ()  # those that the GM owes, oldest first
    surprised: int | None = None  # the side that takes no action and no defence in this turn
    efforts: tuple[tuple[int, Effort], ...] = ()  # by fighter: what has been rolled in this turn of standard combat
    calls: tuple[tuple[int, Call], ...] = ()  # by fighter: the rolls that it owes the GM, oldest first

    @property
    def ruling_due(self) -> bool:
        return bool(self.rulings)

    @property
    def over(self) -> bool:
        return self.stopped is not None

    @property
    def winner(self) -> str | None:
        return None if self.victor is None else self.sides[self.victor]
