"""The events that belong to running a battle, and not to any game."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from bot.battle.actions import Role
from bot.battle.deadlines import Deadline
from bot.storage.owners import NOBODY
from bot.text.rolls import AmountRoll
from rules.characters import SheetChanges
from rules.dice.rolls import Roll

GameEvent = TypeVar("GameEvent")
PauseReason = Literal["asked", "undo", "fell", "idle", "ruling", "stuck", "abandoned"]


@dataclass(frozen=True, slots=True)
class Started:
    remarks: tuple[str, ...] = ()
    kind: Literal["started"] = "started"


@dataclass(frozen=True, slots=True)
class Undone(Generic[GameEvent]):
    seq: int
    cancelled: tuple[GameEvent, ...]
    kind: Literal["undone"] = "undone"
    too_long: bool = False  # it was a fight with too many events to repeat in `cancelled`


@dataclass(frozen=True, slots=True)
class Redone:
    """An undone step counts again. Its events follow."""

    kind: Literal["redone"] = "redone"


@dataclass(frozen=True, slots=True)
class Paused:
    reason: PauseReason
    gm: int
    fallen: tuple[str, ...] = ()
    kind: Literal["paused"] = "paused"

    @property
    def calls_the_gm(self) -> bool:
        return self.reason not in ("asked", "undo") and self.gm != NOBODY


@dataclass(frozen=True, slots=True)
class Resumed:
    kind: Literal["resumed"] = "resumed"


@dataclass(frozen=True, slots=True)
class Configured:
    deadline: Deadline | None
    hidden: bool | None
    auto_close: bool | None
    kind: Literal["configured"] = "configured"


@dataclass(frozen=True, slots=True)
class AwayMarked:
    user: int
    away: bool
    kind: Literal["away_marked"] = "away_marked"


@dataclass(frozen=True, slots=True)
class Appointed:
    user: int
    post: Role
    kind: Literal["appointed"] = "appointed"


@dataclass(frozen=True, slots=True)
class Relocated:
    old_channel: int
    kind: Literal["relocated"] = "relocated"


@dataclass(frozen=True, slots=True)
class Expired:
    absent: tuple[str, ...]
    kind: Literal["expired"] = "expired"


@dataclass(frozen=True, slots=True)
class Awaited:
    users: tuple[int, ...]
    until: int | None  # None: there is no deadline
    prompt: int
    reminder: bool
    kind: Literal["awaited"] = "awaited"


@dataclass(frozen=True, slots=True)
class SheetsWritten:
    """What went to each sheet, as (its id, its name, the changes)."""

    sheets: tuple[tuple[int, str, SheetChanges], ...]
    taken_back: bool = False
    kind: Literal["sheets_charged"] = "sheets_charged"


@dataclass(frozen=True, slots=True)
class Copied:
    """From here on these fight as copies, and the battle leaves their sheets alone."""

    names: tuple[str, ...]
    so_far: bool = False  # their sheets have taken what had happened until now
    kind: Literal["copied"] = "copied"


@dataclass(frozen=True, slots=True)
class BandsWritten:
    """Each friendly band's name, with its troops before the battle and after it."""

    bands: tuple[tuple[str, int, int], ...]
    kind: Literal["bands_written"] = "bands_written"


@dataclass(frozen=True, slots=True)
class AmountRolled:
    roll: Roll
    kind: Literal["amount_rolled"] = "amount_rolled"


@dataclass(frozen=True, slots=True)
class GmLeft:
    """The GM has asked to be forgotten."""

    successor: int | None  # None: there was no co-GM, so the battle ends
    kind: Literal["gm_left"] = "gm_left"


@dataclass(frozen=True, slots=True)
class AmountsRolled:
    """A roster had dice for a count or an MR. A hidden battle's players are not shown these."""

    rolls: tuple[AmountRoll, ...]
    kind: Literal["amounts_rolled"] = "amounts_rolled"


@dataclass(frozen=True, slots=True)
class Narrated:
    words: str
    who: str = ""
    kind: Literal["narrated"] = "narrated"


# Each of these is told in a line or two.
Notice = (
    Paused
    | Resumed
    | Redone
    | Configured
    | AwayMarked
    | Appointed
    | Relocated
    | Narrated
    | Expired
    | Awaited
    | SheetsWritten
    | Copied
    | BandsWritten
    | GmLeft
    | AmountRolled
)
TableEvent = Started | Undone | AmountsRolled | Notice  # type: ignore[type-arg]  # isinstance needs the bare class
