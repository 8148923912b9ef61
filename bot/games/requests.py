"""What a user can ask of a battle in any system, as they typed it.

A request is plain data. The battle's system turns it into an action, inside the transaction that applies it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from rules.characters import Character
from rules.library import NO_LIBRARY, Library
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company

HouseRules = Mapping[str, bool]  # a server's switches, by their keys; one that is absent has its default


@dataclass(frozen=True, slots=True)
class Caller:
    """Who makes a request."""

    user_id: int
    is_gm: bool
    hidden: bool  # the monsters' stats are kept from them
    house_rules: HouseRules
    library: Library = NO_LIBRARY  # the battle's GM's, for a request that `uses_library`
    remarks: list[str] = field(default_factory=list)  # for them alone: what they asked for and did not get


class Request:
    system: ClassVar[str | None] = None  # the kind of battle that it is for; None is any
    uses_library: ClassVar[bool] = False  # `Caller.library` is filled for it


@dataclass(frozen=True)
class Pasted(Request):
    """It comes of a roster. The dice that were rolled in reading that go into the battle's history."""

    reading: Reading = field(default_factory=Reading, kw_only=True, compare=False)

    def reading_with(self, library: Library) -> Reading:
        """The same reading, which falls back on this library."""
        return replace(self.reading, library=Library((*library.entries, *self.reading.library.entries)))


@dataclass(frozen=True)
class PlayRound(Request):
    """Play or close the round. With no options it is the battle's next step."""

    rolls: str | None = None
    divisor: int | None = None
    multiplier: int | None = None
    sit_out: str | None = None
    falls: str | None = None
    wait: bool = False
    anyway: bool = False  # even though something still waits for the GM

    @property
    def plans_dice(self) -> bool:
        return self.divisor is not None or self.multiplier is not None or bool(self.sit_out) or self.wait


@dataclass(frozen=True)
class Flee(Request):
    side: str | int  # a name, or a group's number
    how: Literal["retreat", "surrender"] = "retreat"


@dataclass(frozen=True)
class EditStat(Request):
    uses_library = True

    who: str
    stat: str
    value: str


@dataclass(frozen=True)
class ChangeHealth(Request):
    who: str
    change: int  # under 0 is harm


@dataclass(frozen=True)
class RollHealth(Request):
    """As `ChangeHealth`, by dice that are rolled once for all."""

    who: str
    dice: str
    harm: bool


@dataclass(frozen=True)
class Add(Pasted):
    uses_library = True

    text: str
    side: str | None = None
    lead: bool = False
    company: Company = field(default_factory=Company, kw_only=True, compare=False)  # whom the text may name


@dataclass(frozen=True)
class Remove(Request):
    who: str


@dataclass(frozen=True)
class ChangeSide(Request):
    who: str


@dataclass(frozen=True)
class SetCondition(Request):
    who: str
    effect: str
    turns: int | None = None
    remove: bool = False


@dataclass(frozen=True)
class CallSave(Request):
    """The GM asks for saving rolls. Each is made later, when its player taps."""

    attribute: str
    level: int = 1
    who: str | None = None  # None: all the characters who stand
    damage: str = ""  # for a miss


@dataclass(frozen=True)
class Assign(Request):
    who: str
    player: int | None  # None: the GM
    sheet_id: int | None = None  # the player's saved character that it is to be


@dataclass(frozen=True)
class Join(Request):
    """The caller brings a character of their own."""

    group: int
    character: Character
    sheet_id: int | None
    lead: bool = False


# What the GM can do to a whole list or group at once.
Correction = ChangeHealth | RollHealth | EditStat | Remove | ChangeSide


# What every system must answer. The application rolls a `RollHealth` itself.
Shared = PlayRound | Flee | EditStat | ChangeHealth | Add | Remove | ChangeSide | SetCondition | Assign | Join
