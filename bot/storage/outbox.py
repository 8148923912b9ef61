"""What Discord is still owed, and when that or an alarm is next due.

A row is added in the transaction that gives rise to it, and is removed only once its work is done.

| kind     | one queue for each | item             | job                                     |
|----------|--------------------|------------------|-----------------------------------------|
| battle   | battle             | its entry's seq  | post the entry; or new card             |
| campaign | channel            | the entry's id   | post the entry                          |
| card     | message            | its battle's id  | pin, unpin, shrink or delete the card   |
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    Table,
    bindparam,
    case,
    delete,
    exists,
    literal,
    select,
    true,
    union,
    update,
)

from bot.storage.claim import Shards
from bot.storage.database import Connection, add_rows, fetch, lock_server
from bot.storage.tables import battles, campaign_entries, outbox

GRACE = 30  # seconds that a handler has to post what it committed, before the loop does it
BATTLE_ALARM = "battle alarm"
CALL_ALARM = "call alarm"

Job = Literal["post", "new card", "pin", "unpin", "shrink", "delete"]


class Queue(NamedTuple):
    """The rows of one queue are done in order, and no queue waits for another."""

    kind: str
    subject_id: int


class Owed(NamedTuple):
    guild_id: int
    kind: str
    subject_id: int
    item: int
    due_at: int | None
    job: Job = "post"
    channel_id: int | None = None
    parts: int = 0
    failures: int = 0
    id: int = 0

    @property
    def queue(self) -> Queue:
        return Queue(self.kind, self.subject_id)

    def is_due(self, now: int) -> bool:
        return self.due_at is not None and self.due_at <= now


_IN_QUEUE = (outbox.c.kind == bindparam("queue")) & (outbox.c.subject_id == bindparam("subject"))
_READ = select(outbox).where(_IN_QUEUE).order_by(outbox.c.id)
_REMOVE = delete(outbox).where(outbox.c.id == bindparam("row"))


async def add(connection: Connection, *rows: Owed) -> None:
    await add_rows(connection, outbox, rows)


async def read(connection: Connection, queue: Queue) -> list[Owed]:
    return await fetch(connection, Owed, _READ, queue=queue.kind, subject=queue.subject_id)


async def remove(connection: Connection, row: Owed) -> None:
    await connection.execute(_REMOVE, {"row": row.id})


async def put_off(connection: Connection, rows: Sequence[Owed], failures: int, until: int | None) -> None:
    """These, the first of their queue, have failed. With no time, only a command or `hasten_server` tries again."""
    these = _is_in(rows[0].queue), outbox.c.id <= rows[-1].id
    await connection.execute(update(outbox).where(*these).values(failures=failures, due_at=until))
    await connection.execute(update(outbox).where(outbox.c.id == rows[0].id).values(parts=rows[0].parts))


async def drop_battle(connection: Connection, battle_id: int) -> None:
    await connection.execute(delete(outbox).where(_is_in(Queue("battle", battle_id))))


async def drop_party(connection: Connection, party_id: int) -> None:
    await connection.execute(delete(outbox).where(_is_of_party(party_id)))


async def redirect_party(connection: Connection, party_id: int, channel_id: int, now: int) -> None:
    """What a party has failed to post anywhere is now due in this channel."""
    failed = _is_of_party(party_id), outbox.c.failures > 0
    their_entries = campaign_entries.c.id.in_(select(outbox.c.item).where(*failed))
    await connection.execute(update(campaign_entries).where(their_entries).values(channel_id=channel_id))
    await connection.execute(update(outbox).where(*failed).values(subject_id=channel_id, parts=0, due_at=now))


async def hasten_all(connection: Connection, shards: Shards, now: int) -> None:
    await _hasten(connection, now, _is_served(outbox, shards), outbox.c.due_at > now)


async def hasten_server(connection: Connection, guild_id: int, now: int, *, only_failed: bool = True) -> None:
    await lock_server(connection, guild_id)
    await _hasten(connection, now, outbox.c.guild_id == guild_id, outbox.c.failures > 0 if only_failed else true())


async def hasten_tidying(connection: Connection, battle_id: int, now: int) -> None:
    await _hasten(connection, now, outbox.c.kind == "card", outbox.c.item == battle_id)


async def due(connection: Connection, shards: Shards, now: int, most: int) -> tuple[list[Queue], int | None]:
    """The queues and alarms that are due, and the next time after now at which any is."""
    due_now, next_times = _timetable(shards)
    found = [Queue(*row) for row in await connection.execute(due_now, {"now": now, "most": most})]
    times = (await connection.execute(next_times, {"now": now})).one()
    return found, min((time for time in times if time is not None), default=None)


@cache
def _timetable(shards: Shards) -> tuple[Any, Select[Any]]:
    """The two queries of `due`. An alarm waits while its own post is owed, since nobody has seen the deadline."""
    calls = campaign_entries
    battle_is_owed = exists().where(outbox.c.kind == "battle", outbox.c.subject_id == battles.c.id)
    call_is_owed = exists().where(
        outbox.c.kind == "campaign", outbox.c.subject_id == calls.c.channel_id, outbox.c.item == calls.c.id
    )
    sources = {
        outbox.c.due_at: select(outbox.c.kind, outbox.c.subject_id),
        battles.c.alarm_at: select(literal(BATTLE_ALARM), battles.c.id).where(~battle_is_owed),
        calls.c.alarm_at: select(literal(CALL_ALARM), calls.c.id).where(~call_is_owed),
    }
    due_now = []
    next_times = []
    for time, source in sources.items():
        served = source.where(_is_served(time.table, shards))
        due_now.append(served.where(time <= bindparam("now")))
        later = served.with_only_columns(time).where(time > bindparam("now"))
        next_times.append(later.order_by(time).limit(1).scalar_subquery())
    return union(*due_now).limit(bindparam("most")), select(*next_times)


async def _hasten(connection: Connection, now: int, *where: ColumnElement[bool]) -> None:
    await connection.execute(update(outbox).where(*where).values(due_at=now))


def _is_in(queue: Queue) -> ColumnElement[bool]:
    return (outbox.c.kind == queue.kind) & (outbox.c.subject_id == queue.subject_id)


def _is_of_party(party_id: int) -> ColumnElement[bool]:
    its_entries = select(campaign_entries.c.id).where(campaign_entries.c.party_id == party_id).correlate(None)
    return (outbox.c.kind == "campaign") & outbox.c.item.in_(its_entries)


def _is_served(table: Table, shards: Shards) -> ColumnElement[bool]:
    if shards.ids and shards.count:
        # Shard 0 gets the direct messages, which have no server.
        shard = case((table.c.guild_id > 0, table.c.guild_id // 2**22 % shards.count), else_=0)
        return shard.in_(shards.ids)
    return true()
