"""An entry with its changes, to and from its rows. Appending one is how any sheet, band or purse is written."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, assert_never

from bot.battle.events import AmountRolled
from bot.campaign.events import BandsChanged, BattleEnded, Changed, Event, PlainEvent, Played, RollsMade, TookBack
from bot.campaign.rights import PartySettings
from bot.codec import Codec, by_kind
from bot.games.registry import GAMES
from bot.runner import Transaction
from bot.storage import campaign_entries, characters, outbox, parties
from bot.storage.campaign_entries import ChangeRow, EntryRow, Rows
from bot.storage.outbox import GRACE, Owed
from rules import names
from rules.campaign.bands import Band
from rules.campaign.goods import Goods
from rules.characters import Character

_GAME_EVENT = by_kind(AmountRolled, *(game.event_type for game in GAMES.values()))
_EVENT = by_kind(PlainEvent, Played[_GAME_EVENT], RollsMade[_GAME_EVENT])  # type: ignore[valid-type]


EVENT = Codec[Event]("campaign entry", _EVENT)
CHARACTER = Codec[Character]("character", Character)
BAND = Codec[Band]("band", Band)
PURSE = Codec[Goods]("purse", Goods)
SETTINGS = Codec[PartySettings]("party's settings", PartySettings)


@dataclass(frozen=True, slots=True)
class SheetChange:
    what: ClassVar[str] = "sheet"
    id: int
    old: Character | None  # None: it is new
    new: Character


@dataclass(frozen=True, slots=True)
class BandChange:
    what: ClassVar[str] = "band"
    id: int
    old: Band | None  # None: it is new
    new: Band | None  # None: it is dismissed

    @property
    def name(self) -> str:
        return next(band.name for band in (self.new, self.old) if band)

    @property
    def is_secret(self) -> bool:
        return all(band.hostile for band in (self.old, self.new) if band)


@dataclass(frozen=True, slots=True)
class PurseChange:
    what: ClassVar[str] = "purse"
    id: int  # the party's
    old: Goods
    new: Goods


Change = SheetChange | BandChange | PurseChange
_CHANGES: dict[str, Callable[..., Change]] = {"sheet": SheetChange, "band": BandChange, "purse": PurseChange}
_CODECS: dict[str, Codec[Any]] = {"sheet": CHARACTER, "band": BAND, "purse": PURSE}


@dataclass(frozen=True, slots=True)
class Entry:
    row: EntryRow
    event: Event
    changes: tuple[Change, ...]
    # These two are not stored.
    reached: tuple[int, ...] = ()  # the battles that it has changed, which now have something to post
    remarks: tuple[str, ...] = ()  # for the actor alone

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def sheets(self) -> list[SheetChange]:
        return [change for change in self.changes if isinstance(change, SheetChange)]

    @property
    def ends_a_battle(self) -> bool:
        """Before format 3 a battle's end had only its changes."""
        return self.row.battle_id is not None and isinstance(self.event, BattleEnded | Changed)

    @property
    def is_secret(self) -> bool:
        return is_secret(self.event, self.changes)


@dataclass(frozen=True, kw_only=True)
class Placement:
    """Where an entry belongs."""

    party_id: int | None = None  # None: in the journals of its sheets alone
    channel_id: int | None = None  # None: it is not posted
    battle_id: int | None = None  # the battle that it is about
    step_id: int | None = None  # the entry that began the step which it goes on with
    alarm_at: int | None = None


def is_secret(event: Event, changes: Sequence[Change]) -> bool:
    """Whether there is nothing to tell but changes to hostile bands, which only a GM may see."""
    only_hostile = bool(changes) and all(isinstance(change, BandChange) and change.is_secret for change in changes)
    return only_hostile and isinstance(event, BandsChanged | TookBack)


async def append(
    tx: Transaction,
    event: Event,
    changes: Sequence[Change],
    place: Placement,
    *,
    is_step: bool = False,
    takes_back: bool = False,
) -> Entry:
    """The changes of an entry that `takes_back` cannot be taken back in their turn."""
    row = EntryRow(
        guild_id=tx.actor.guild_id,
        interaction_id=tx.actor.interaction_id,
        actor_id=tx.actor.author_id,
        actor_name=tx.actor.name,
        at=tx.actor.now,
        event=EVENT.dump(event),
        is_step=is_step,
        **asdict(place),
    )
    row = await campaign_entries.add(tx.connection, row)
    if place.channel_id:
        await outbox.add(tx.connection, Owed(row.guild_id, "campaign", place.channel_id, row.id, row.at + GRACE))
    if place.party_id and place.channel_id:
        await parties.change(tx.connection, place.party_id, channel_id=place.channel_id)
    rows = []
    for change in changes:
        old, new = (None if value is None else _CODECS[change.what].dump(value) for value in (change.old, change.new))
        await _write(tx, change, new)
        rows.append(ChangeRow(tx.actor.guild_id, row.id, change.what, change.id, not takes_back, old, new))
    await campaign_entries.add_changes(tx.connection, rows)
    return Entry(row, event, tuple(changes))


def entry_of(rows: Rows) -> Entry:
    return Entry(rows.entry, EVENT.load(rows.entry.event), tuple(map(_change_of, rows.changes)))


def _change_of(row: ChangeRow) -> Change:
    old, new = (_CODECS[row.what].load(text) if text else None for text in (row.old, row.new))
    return _CHANGES[row.what](row.subject_id, old, new)


async def _write(tx: Transaction, change: Change, text: str | None) -> None:
    match change:
        case SheetChange():
            await characters.change(tx.connection, change.id, name_key=names.key(change.new.name), data=text)
        case BandChange():
            await parties.change_bands(tx.connection, [change.id], data=text)
        case PurseChange():
            await parties.change(tx.connection, change.id, purse=text)
        case _:
            assert_never(change)
