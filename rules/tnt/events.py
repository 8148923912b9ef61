"""What has happened in a T&T battle. Events carry every number, so drawing them computes nothing."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Faces
from rules.tnt.damage import Blow
from rules.tnt.effects import Ongoing
from rules.tnt.model import Call, Deed, Effort, Fighter
from rules.tnt.saves import Save
from rules.tnt.sheet import Weapon

Purpose = Literal["attack", "shoot", "pursue", "speed", "cast", "stunt", "save"]
LapseReason = Literal[
    "turn_closed", "battle_ended", "removed", "down", "target_removed", "replaced", "flight", "held", "changed_side",
    "sheet_changed",
]  # fmt: skip
LifeChange = Literal["wounded", "healed", "rerated"]
Cause = Literal["spell", "item", "special", "ability", "gm", "close", "pursuit", "trap"]
ResultKind = Literal["damage", "heal", "condition", "no_room", "cured", "not_cured", "fled", "enraged", "unmoved"]
Shares = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class SaveRolled:
    who: str
    monster: bool
    purpose: Purpose
    save: Save
    ap: int
    target: str | None = None
    target_monster: bool = False
    what: str = ""  # the weapon, spell or stunt
    blow: Blow | None = None
    defence: Shares = ()  # what the roller put up this turn
    cost: int = 0
    wiz: int = 0  # left after the cost
    say: str = ""
    standing: bool = False
    by_hand: bool = False
    kind: Literal["tnt.save_rolled"] = "tnt.save_rolled"
    reserved: bool = False
    target_reserved: bool = False
    other_targets: tuple[str, ...] = ()
    auto: tuple[int, int, int] | None = None  # the attack, damage and defence adds, if Auto chose them
    fallen: bool = False  # the roller has gone down in this turn, and still has its action


@dataclass(frozen=True, slots=True)
class Held:
    who: str
    defence: Shares
    say: str
    standing: bool
    kind: Literal["tnt.held"] = "tnt.held"
    reserved: bool = False


@dataclass(frozen=True, slots=True)
class MeleeRolled:
    """A fighter who was told to fight has rolled its dice, in standard combat."""

    who: str
    secret: bool
    effort: Effort
    say: str = ""
    kind: Literal["tnt.melee_rolled"] = "tnt.melee_rolled"


@dataclass(frozen=True, slots=True)
class Contribution:
    who: str
    secret: bool
    effort: Effort
    fallen: bool = False  # it had gone down before the totals were compared


@dataclass(frozen=True, slots=True)
class Toll:
    """One fighter's share of its side's hits and spite, and its life after that."""

    who: str
    monster: bool
    secret: bool
    hits: int
    armor: int
    spite: int
    taken: int
    life: int
    max_life: int


@dataclass(frozen=True, slots=True)
class SideTotal:
    """One side's turn of standard combat."""

    name: str
    contributions: tuple[Contribution, ...]
    total: int
    direct: int  # the part of `total` that had landed already
    hits: int  # that it shares, before armour
    spite: int  # that it shares
    tolls: tuple[Toll, ...]


@dataclass(frozen=True, slots=True)
class TotalsCompared:
    sides: tuple[SideTotal, SideTotal]
    winner: int | None
    margin: int
    by_hand: bool = False  # the dice that the close itself rolled
    kind: Literal["tnt.totals_compared"] = "tnt.totals_compared"


@dataclass(frozen=True, slots=True)
class Result:
    """What one part of an effect did to one fighter, and its life after that."""

    who: str
    monster: bool
    secret: bool  # a hidden battle keeps its stats from the players
    what: ResultKind
    life: int
    max_life: int
    faces: Faces = ()
    amount: int = 0  # with the dice
    armor: int = 0  # that the damage met
    change: int = 0  # taken or healed
    condition: Ongoing | None = None  # put on or ended, or the cause of harm or healing each turn


@dataclass(frozen=True, slots=True)
class Affected:
    """An effect was applied. A spell's comes after its saving roll."""

    who: str | None  # None: the GM, or the close of the turn
    secret: bool
    cause: Cause
    what: str
    results: tuple[Result, ...]
    say: str = ""
    kind: Literal["tnt.affected"] = "tnt.affected"


@dataclass(frozen=True, slots=True)
class WoreOff:
    results: tuple[Result, ...]
    kind: Literal["tnt.wore_off"] = "tnt.wore_off"


@dataclass(frozen=True, slots=True)
class Stayed:
    """A fighter who was held took no action."""

    who: str
    kind: Literal["tnt.stayed"] = "tnt.stayed"


@dataclass(frozen=True, slots=True)
class Surprised:
    """A side that was surprised took no action."""

    side: str
    kind: Literal["tnt.surprised"] = "tnt.surprised"


@dataclass(frozen=True, slots=True)
class WeaponDrawn:
    who: str
    weapon: Weapon
    secret: bool
    kind: Literal["tnt.weapon_drawn"] = "tnt.weapon_drawn"


@dataclass(frozen=True, slots=True)
class SideChanged:
    who: str
    side: str  # that it is on now
    kind: Literal["tnt.side_changed"] = "tnt.side_changed"


@dataclass(frozen=True, slots=True)
class Declared:
    """An attack that will be rolled when the turn closes."""

    who: str
    deed: Deed
    target: str
    say: str
    kind: Literal["tnt.declared"] = "tnt.declared"
    what: str = ""  # a monster's ability


@dataclass(frozen=True, slots=True)
class AddsSplit:
    who: str
    attack: int
    damage: int
    defence: int
    hold: bool
    kind: Literal["tnt.adds_split"] = "tnt.adds_split"
    reserved: bool = False
    auto: bool = False
    magic: bool = False


@dataclass(frozen=True, slots=True)
class StuntProposed:
    who: str
    stunt: str
    attribute: str
    kind: Literal["tnt.stunt_proposed"] = "tnt.stunt_proposed"


@dataclass(frozen=True, slots=True)
class SavesCalled:
    who: tuple[str, ...]
    call: Call
    kind: Literal["tnt.saves_called"] = "tnt.saves_called"


@dataclass(frozen=True, slots=True)
class Ruled:
    ruling: str
    kind: Literal["tnt.ruled"] = "tnt.ruled"
    who: str | None = None  # None: no ruling was due, or it had no name
    what: str = ""  # the stunt or spell


@dataclass(frozen=True, slots=True)
class Lapsed:
    """What was waiting will not happen: a proposed stunt, a ruling, a declared attack or a called roll."""

    who: str | None  # None: a ruling that had no name
    waiting: Literal["stunt", "ruling", "attack", "roll"]
    what: str  # the stunt, spell or weapon, which may have no name
    why: LapseReason
    target: str | None = None  # of an attack
    kind: Literal["tnt.lapsed"] = "tnt.lapsed"


@dataclass(frozen=True, slots=True)
class FighterState:
    name: str
    monster: bool
    life: int
    max_life: int
    armor: int
    reserved: bool = False
    conditions: tuple[Ongoing, ...] = ()


@dataclass(frozen=True, slots=True)
class TurnClosed:
    turn: int
    roster: tuple[FighterState, ...]
    fell: tuple[str, ...]
    strength_before: tuple[int, int]  # the life that stood on each side
    strength: tuple[int, int]
    kind: Literal["tnt.turn_closed"] = "tnt.turn_closed"


@dataclass(frozen=True, slots=True)
class Enlisted:
    side: str
    fighters: tuple[Fighter, ...]
    kind: Literal["tnt.enlisted"] = "tnt.enlisted"


@dataclass(frozen=True, slots=True)
class Claimed:
    who: str
    player: int | None
    kind: Literal["tnt.claimed"] = "tnt.claimed"
    linked: bool = False  # to the player's saved character


@dataclass(frozen=True, slots=True)
class Paired:
    who: tuple[str, ...]
    foe: str
    aimed: bool
    kind: Literal["tnt.paired"] = "tnt.paired"


@dataclass(frozen=True, slots=True)
class RangeSet:
    distance: int
    turns: int
    kind: Literal["tnt.range_set"] = "tnt.range_set"


@dataclass(frozen=True, slots=True)
class RankSet:
    who: str
    rear: bool
    kind: Literal["tnt.rank_set"] = "tnt.rank_set"


@dataclass(frozen=True, slots=True)
class FlightCalled:
    side: str
    kind: Literal["tnt.flight_called"] = "tnt.flight_called"
    held: tuple[str, ...] = ()  # those who cannot go with it


@dataclass(frozen=True, slots=True)
class Edited:
    who: str
    stat: str
    old: str
    new: str
    secret: bool  # a stat that a hidden battle keeps from players
    kind: Literal["tnt.edited"] = "tnt.edited"
    change: LifeChange | None = None  # for an edit of life or of full life
    life: tuple[int, int] | None = None  # likewise: the life and the full life after it


@dataclass(frozen=True, slots=True)
class SheetUpdated:
    who: str  # as it is called now
    changes: tuple[str, ...]
    secret: bool = False  # a hidden battle keeps the changes from players
    kind: Literal["tnt.sheet_updated"] = "tnt.sheet_updated"


@dataclass(frozen=True, slots=True)
class Removed:
    who: str
    kind: Literal["tnt.removed"] = "tnt.removed"


@dataclass(frozen=True, slots=True)
class StandardAward:
    """The standard award for one side's characters: the foes' starting MR, shared equally."""

    side: str
    total: int
    each: int


@dataclass(frozen=True, slots=True)
class Ended:
    winner: str | None
    how: Literal["won", "draw", "fled", "stalemate", "ended", "surrendered"]
    ap: Shares
    awards: tuple[StandardAward, ...]
    kind: Literal["tnt.ended"] = "tnt.ended"
    reserved: tuple[str, ...] = ()  # those in `ap` who are reserved
    awards_paid: bool = False  # `ap` includes them, as in standard combat


Event = (
    SaveRolled
    | Held
    | MeleeRolled
    | TotalsCompared
    | Affected
    | WoreOff
    | Stayed
    | Surprised
    | WeaponDrawn
    | SideChanged
    | Declared
    | AddsSplit
    | StuntProposed
    | SavesCalled
    | Ruled
    | Lapsed
    | TurnClosed
    | Enlisted
    | Claimed
    | Paired
    | RangeSet
    | RankSet
    | FlightCalled
    | Edited
    | SheetUpdated
    | Removed
    | Ended
)
