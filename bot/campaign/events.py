"""What an entry says has happened. What it did to sheets, bands and the purse is in its changes."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from bot.battle.actions import Role
from bot.campaign.rights import PartySettings
from bot.games.game import Tagged
from bot.text.rolls import AmountRoll
from rules.campaign.awards import Share
from rules.campaign.goods import Goods
from rules.characters import Character
from rules.dice.rolls import Roll

GameEvent = TypeVar("GameEvent")


@dataclass(frozen=True, slots=True)
class Formed:
    name: str
    gm: int
    kind: Literal["formed"] = "formed"


@dataclass(frozen=True, slots=True)
class Disbanded:
    name: str
    players: tuple[int, ...] = ()  # at that time
    kind: Literal["disbanded"] = "disbanded"


@dataclass(frozen=True, slots=True)
class Moved:
    name: str
    was_put_away: bool
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class GmGone:
    """The party's last GM has asked to be forgotten, so it waits for another."""

    name: str
    players: tuple[int, ...]  # who are told
    kind: Literal["gm_gone"] = "gm_gone"


@dataclass(frozen=True, slots=True)
class Joined:
    name: str
    party: str
    hireling: bool = False
    share: Share = "full"
    rolled: tuple[str, ...] = ()  # a new character's dice, as lines
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class ShareSet:
    name: str
    share: Share
    kind: Literal["share_set"] = "share_set"


@dataclass(frozen=True, slots=True)
class Left:
    name: str
    party: str
    player: int | None = None  # None: a hireling, or it was not stored
    kind: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Died:
    name: str
    player: int | None  # None: a hireling
    kind: Literal["died"] = "died"


@dataclass(frozen=True, slots=True)
class Appointed:
    user: int
    post: Role
    players: tuple[int, ...]  # who are told
    replaces: int | None = None  # the GM before
    kind: Literal["appointed"] = "appointed"


@dataclass(frozen=True, slots=True)
class Configured:
    old: PartySettings
    new: PartySettings
    name: str = ""  # the party's, if that is new
    kind: Literal["configured"] = "configured"


@dataclass(frozen=True, slots=True)
class Changed:
    """A step that its changes tell in full, such as an edit. Every step from before format 3 is one of these."""

    why: str
    kind: Literal["changed"] = "changed"


@dataclass(frozen=True, slots=True)
class Awarded:
    rolls: tuple[AmountRoll, ...] = ()
    unshared: Goods = Goods()  # went to the purse, since it would not divide
    kind: Literal["awarded"] = "awarded"


@dataclass(frozen=True, slots=True)
class Gave:
    giver: str | None  # None: the purse
    receiver: str | None
    goods: Goods
    rolls: tuple[AmountRoll, ...] = ()
    shared: bool = False  # among several members, whom its changes name. There is then no `receiver`
    unshared: Goods = Goods()  # stayed with the giver, since it would not divide
    kind: Literal["gave"] = "gave"


@dataclass(frozen=True, slots=True)
class Rested:
    still_down: tuple[str, ...] = ()
    # Those of the entry's battle who have no saved sheet, before and after.
    on_loan: tuple[tuple[Character, Character], ...] = ()
    still_worn: tuple[str, ...] = ()  # whose armour is
    kind: Literal["rested"] = "rested"


@dataclass(frozen=True, slots=True)
class HealthChanged:
    amount: int
    harm: bool
    roll: Roll | None = None
    kind: Literal["health_changed"] = "health_changed"


@dataclass(frozen=True, slots=True)
class Played(Generic[GameEvent]):
    """A spell, an item, a condition or a saving roll, by a battle's rules."""

    why: str
    system: str
    events: tuple[GameEvent, ...]
    remark: str = ""
    kind: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class RollCalled:
    call: int
    title: str
    names: tuple[str, ...]
    terms: tuple[str, ...]  # what is needed, and what a miss costs
    players: tuple[int, ...]  # who are pinged
    kind: Literal["roll_called"] = "roll_called"


@dataclass(frozen=True, slots=True)
class RollsMade(Generic[GameEvent]):
    title: str
    system: str
    events: tuple[GameEvent, ...]
    waiting: tuple[str, ...]
    call: int
    late: bool = False  # the deadline rolled them
    kind: Literal["rolls_made"] = "rolls_made"


@dataclass(frozen=True, slots=True)
class BandsChanged:
    why: str
    leaders: tuple[tuple[int, str], ...] = ()  # the name of each sheet that leads one of them
    rolls: tuple[AmountRoll, ...] = ()
    kept: tuple[int, int] | None = None  # the side of the entry's battle whose survivors these are, and their band
    kind: Literal["bands_changed"] = "bands_changed"


@dataclass(frozen=True, slots=True)
class CharacterKept:
    """One that was on loan in the entry's battle is now the saved sheet that the entry made."""

    name: str
    kind: Literal["character_kept"] = "character_kept"


@dataclass(frozen=True, slots=True)
class BattleBegan:
    sides: tuple[str, str]
    kind: Literal["battle_began"] = "battle_began"


@dataclass(frozen=True, slots=True)
class BattleEnded:
    sides: tuple[str, str]
    winner: str | None
    elsewhere: bool = False  # a member fought in it, but it was not the party's
    kind: Literal["battle_ended"] = "battle_ended"


@dataclass(frozen=True, slots=True)
class BattleLeft:
    """Sheets have taken what the entry's battle had done to them so far, since it writes to them no more."""

    seq: int  # the battle's entry that says so
    kind: Literal["battle_left"] = "battle_left"


@dataclass(frozen=True, slots=True)
class BattleReopened:
    kind: Literal["battle_reopened"] = "battle_reopened"


@dataclass(frozen=True, slots=True)
class TookBack:
    step: int
    title: str
    leaders: tuple[tuple[int, str], ...] = ()
    kind: Literal["took_back"] = "took_back"


PlainEvent = (
    Formed
    | Disbanded
    | Moved
    | GmGone
    | Joined
    | ShareSet
    | Left
    | Died
    | Appointed
    | Configured
    | Changed
    | Awarded
    | Gave
    | Rested
    | HealthChanged
    | RollCalled
    | BandsChanged
    | CharacterKept
    | BattleBegan
    | BattleEnded
    | BattleLeft
    | BattleReopened
    | TookBack
)
Event = PlainEvent | Played[Tagged] | RollsMade[Tagged]
