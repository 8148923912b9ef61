"""Battles and their entries, to and from their rows. An entry's stored text is read only as far as it is used.

Its events may be stored in two parts. The first is then a long fight as a worker encoded it, which the event loop
never decodes, and the second is what the commit added.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.battle.actions import Batch, Start, TableAction
from bot.battle.events import AmountsRolled, Notice, Started, Undone
from bot.battle.model import BattleEntry, Committed, Record, ServerSettings, Setup
from bot.codec import Codec, by_kind
from bot.games.game import GameState, Tagged
from bot.games.registry import GAMES
from bot.runner import Actor, Transaction
from bot.storage import battles, outbox, servers
from bot.storage.battles import BattleEntryRow, BattleRow
from bot.storage.outbox import GRACE, Owed
from bot.storage.owners import NOBODY
from bot.storage.packing import BETWEEN_PARTS, full_length, pack
from bot.storage.parties import read_users

_ACTIONS = [game.action_type for game in GAMES.values()]
_EVENTS = [game.event_type for game in GAMES.values()]
_BATCH = Batch[by_kind(*_ACTIONS)]  # type: ignore[misc, valid-type]
_UNDONE = Undone[by_kind(*_EVENTS)]  # type: ignore[misc, valid-type]
_EVENT = by_kind(Started, _UNDONE, AmountsRolled, Notice, *_EVENTS)


STATE = Codec[GameState]("battle", by_kind(*(game.state_type for game in GAMES.values())))
ACTION = Codec[Tagged]("action", by_kind(TableAction, _BATCH, *_ACTIONS))
EVENTS = Codec[tuple[Tagged, ...]]("history", tuple[_EVENT, ...])  # type: ignore[valid-type]
SETUP = Codec[Setup]("battle set-up", Setup)
SETTINGS = Codec[ServerSettings]("server's settings", ServerSettings)


LARGE = 250_000  # characters of events, which take about as long to decode as the event loop can spare


@dataclass(frozen=True, slots=True)
class EncodedEvents:
    """Stands first among a transition's events, for a great many that are already in their stored form."""

    text: str
    kind: str = "encoded"


class StoredEntry(BattleEntry):
    """Its action, its events and its state are each decoded when first used, and only then may prove damaged."""

    __slots__ = ("row",)
    row: BattleEntryRow

    def __init__(self, row: BattleEntryRow) -> None:
        object.__setattr__(self, "row", row)

    def __getattr__(self, name: str) -> Any:
        value: object
        if name == "action":
            value = ACTION.load(self.row.action)
        elif name == "events":
            value = tuple(event for part in self.row.events.split(BETWEEN_PARTS) for event in EVENTS.load(part))
        elif name == "state":
            value = STATE.load(self.row.state)
        else:
            value = getattr(self.row, name)
        object.__setattr__(self, name, value)
        return value

    @property
    def job_weight(self) -> float:
        return _events_length(self.row.events) / LARGE

    def __reduce__(self) -> tuple[type["StoredEntry"], tuple[BattleEntryRow]]:
        return StoredEntry, (self.row,)


def compacted(events: list[Tagged]) -> list[Tagged]:
    """For a worker to send back: these events, or if they are large, their stored form."""
    text = EVENTS.dump(tuple(events))
    return [EncodedEvents(pack(text))] if len(text) > LARGE else events


def _encode_events(events: Sequence[Tagged]) -> str:
    if events and isinstance(events[0], EncodedEvents):
        return BETWEEN_PARTS.join([events[0].text, _encode_events(events[1:])])
    return pack(EVENTS.dump(tuple(events)))


def events_without_the_bulk(stored: str) -> tuple[Tagged, ...]:
    """All of them, or where there are two parts, only what the commit added."""
    return EVENTS.load(stored.rpartition(BETWEEN_PARTS)[2])


def the_bulk(stored: str) -> list[EncodedEvents]:
    """The first of two parts, still encoded; or nothing."""
    return [EncodedEvents(part) for part in stored.split(BETWEEN_PARTS)[:-1]]


def _events_length(stored: str) -> int:
    return sum(map(full_length, stored.split(BETWEEN_PARTS)))


def settings_of(stored: str | None) -> ServerSettings:
    return SETTINGS.load(stored) if stored else ServerSettings()


async def server_settings(tx: Transaction) -> ServerSettings:
    return settings_of(await servers.read_settings(tx.connection, tx.actor.guild_id))


def record_of(row: BattleRow) -> Record:
    record = Record(
        id=row.id,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        state=STATE.load(row.state),
        setup=SETUP.load(row.setup),
        server=settings_of(row.settings),
        seq=row.seq,
        last_step=row.top,
        prompt=row.prompt,
        deadline_at=row.deadline_at,
        alarm_at=row.alarm_at,
        size=row.size,
        party=row.party_id,
    )
    return record if row.party_gms is None else record.run_by(read_users(row.party_gms))


def gm_of(row: BattleRow) -> int:
    """Without decoding the battle."""
    return SETUP.load(row.setup).gm if row.party_gms is None else next(iter(read_users(row.party_gms)), NOBODY)


async def create(tx: Transaction, record: Record, events: Sequence[Tagged]) -> Committed:
    """Store a new battle with its start. The record that comes back has its id."""
    entry, row = _new_entry(tx.actor, record, Start(), events)
    record = replace(record, id=await battles.create(tx.connection, guild_id=record.guild_id, **_columns(record, row)))
    await battles.add_entry(tx.connection, row._replace(battle_id=record.id))
    await outbox.add(tx.connection, _owed(tx, record))
    return Committed(record, entry)


async def append(tx: Transaction, record: Record, action: Tagged, events: Sequence[Tagged]) -> Committed:
    """The entry comes back in a form whose events can be read even if some came already encoded."""
    entry, row = _new_entry(tx.actor, record, action, events)
    await battles.add_entry(tx.connection, row)
    await battles.change(tx.connection, record.id, **_columns(record, row))
    await outbox.add(tx.connection, _owed(tx, record))
    return Committed(record, StoredEntry(row) if the_bulk(row.events) else entry)


async def running_battles(tx: Transaction, *, awaiting: bool = False) -> list[battles.RunningBattle]:
    """The server's, or just those that wait for this user."""
    return await battles.running(tx.connection, tx.actor.guild_id, tx.actor.user_id if awaiting else None)


async def ask_for_card(tx: Transaction, record: Record) -> Committed:
    """Owe a new card, at the bottom of the channel."""
    await outbox.add(tx.connection, _owed(tx, record)._replace(job="new card"))
    return Committed(record)


def _columns(record: Record, entry: BattleEntryRow) -> dict[str, object]:
    return {
        "channel_id": record.channel_id,
        "party_id": record.party,
        "running": not (record.state.over or (record.setup.at_once and record.seq == 1)),
        "alarm_at": record.alarm_at,
        "seq": record.seq,
        "prompt": record.prompt,
        "setup": SETUP.dump(record.setup),
        "awaiting": f" {' '.join(map(str, record.to_move))} ",
        "updated_at": entry.at,
        "deadline_at": record.deadline_at,
        "size": record.size + len(entry.action) + _events_length(entry.events) + len(entry.state),
    }


def _new_entry(
    actor: Actor, record: Record, action: Tagged, events: Sequence[Tagged]
) -> tuple[BattleEntry, BattleEntryRow]:
    row = BattleEntryRow(
        battle_id=record.id,
        seq=record.seq,
        interaction_id=actor.interaction_id,
        actor_id=actor.author_id,
        at=actor.now,
        top=record.last_step,
        action=pack(ACTION.dump(action)),
        events=_encode_events(events),
        state=pack(STATE.dump(record.state)),
    )
    return BattleEntry(row.seq, row.interaction_id, row.actor_id, row.at, action, tuple(events), record.state), row


def _owed(tx: Transaction, record: Record) -> Owed:
    return Owed(record.guild_id, "battle", record.id, record.seq, tx.actor.now + GRACE)
