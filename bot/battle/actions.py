"""The actions that belong to running a battle, and not to any game."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from bot.battle.deadlines import Deadline
from rules.dice.rolls import Roll

GameAction = TypeVar("GameAction")

Role = Literal["co-gm", "player", "gm"]


@dataclass(frozen=True, slots=True)
class Start:
    kind: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class Undo:
    kind: Literal["undo"] = "undo"
    step: int | None = None  # the entry that the GM was shown, which must still be the last that stands


@dataclass(frozen=True, slots=True)
class Redo:
    kind: Literal["redo"] = "redo"


@dataclass(frozen=True, slots=True)
class Pause:
    kind: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class Resume:
    kind: Literal["resume"] = "resume"


@dataclass(frozen=True, slots=True)
class Configure:
    """None leaves a setting as it is."""

    deadline: Deadline | None = None
    hidden: bool | None = None
    auto_close: bool | None = None
    kind: Literal["configure"] = "configure"


@dataclass(frozen=True, slots=True)
class MarkAway:
    user: int
    away: bool
    kind: Literal["mark_away"] = "mark_away"


@dataclass(frozen=True, slots=True)
class Appoint:
    user: int
    post: Role
    kind: Literal["appoint"] = "appoint"


@dataclass(frozen=True, slots=True)
class Relocate:
    channel: int
    kind: Literal["relocate"] = "relocate"


@dataclass(frozen=True, slots=True)
class Narrate:
    words: str
    who: str = ""  # the character whose words they are; none for the GM's
    kind: Literal["narrate"] = "narrate"


@dataclass(frozen=True, slots=True)
class Batch(Generic[GameAction]):
    """The GM's one correction to several fighters, or by dice. It is one step, for an undo too."""

    actions: tuple[GameAction, ...]
    roll: Roll | None = None
    kind: Literal["batch"] = "batch"


@dataclass(frozen=True, slots=True)
class Alarm:
    """The clock's own action: a reminder, or the deadline."""

    kind: Literal["ring"] = "ring"


@dataclass(frozen=True, slots=True)
class Leave:
    """A user has asked to be forgotten."""

    user: int
    kind: Literal["leave"] = "leave"


SetupAction = Pause | Resume | Configure | MarkAway | Appoint | Relocate | Narrate
TableAction = SetupAction | Start | Undo | Redo | Alarm | Leave
