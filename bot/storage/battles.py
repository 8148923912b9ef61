"""The rows of battles, their journals and their seats, read and written inside the caller's transaction."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, bindparam, delete, exists, func, insert, select, true, update

from bot.storage.database import Connection, add_row, fetch
from bot.storage.tables import battles, entries, parties, seats, servers


class BattleRow(NamedTuple):
    """A battle's own columns, as `tables.battles` describes them, and what its last entry, server and party add."""

    id: int
    guild_id: int
    channel_id: int
    running: bool
    seq: int
    prompt: int
    setup: str
    awaiting: str
    updated_at: int
    deadline_at: int | None
    alarm_at: int | None
    card_id: int | None
    card_channel: int
    card_prompt: int
    card_stays: bool
    size: int
    first_post: int | None
    party_id: int | None
    top: int
    state: str
    settings: str | None
    party_gms: str | None  # None: it has no party, or only a lone player's
    first_interaction: int | None  # the one that started it
    repeat: bool  # the interaction that was asked about is in a journal already


class BattleEntryRow(NamedTuple):
    battle_id: int
    seq: int
    interaction_id: int | None
    actor_id: int | None
    at: int
    top: int
    action: str
    events: str
    state: str


class RunningBattle(NamedTuple):
    id: int
    channel_id: int
    deadline_at: int | None


_seen = entries.alias("seen")
_first = entries.alias("opening")
_WHOLE_ROW = (
    select(
        battles,
        entries.c.top,
        entries.c.state,
        servers.c.settings,
        parties.c.gms.label("party_gms"),
        _first.c.interaction_id.label("first_interaction"),
        exists().where(_seen.c.interaction_id == bindparam("interaction")).label("repeat"),
    )
    .select_from(battles)
    .outerjoin(entries, and_(entries.c.battle_id == battles.c.id, entries.c.seq == battles.c.seq))
    .outerjoin(_first, and_(_first.c.battle_id == battles.c.id, _first.c.seq == 1))
    .outerjoin(servers, servers.c.guild_id == battles.c.guild_id)
    .outerjoin(parties, and_(parties.c.id == battles.c.party_id, parties.c.place_id.is_not(None)))
)


def _latest(where: ColumnElement[bool]) -> Select[Any]:
    """The query that reads the latest battle that fits."""
    order = battles.c.running.desc(), battles.c.updated_at.desc(), battles.c.id.desc()
    latest = select(battles.c.id).where(where).order_by(*order).limit(1)
    return _WHOLE_ROW.where(battles.c.id == latest.correlate(None).scalar_subquery())


_BY_ID = _latest(battles.c.id == bindparam("battle"))
_BY_CHANNEL = _latest(battles.c.channel_id == bindparam("channel"))


async def find(
    connection: Connection,
    *,
    battle_id: int | None = None,
    channel_id: int | None = None,
    interaction_id: int | None = None,
) -> BattleRow | None:
    """A battle by its id, or else a channel's running or latest one."""
    query = _BY_CHANNEL if battle_id is None else _BY_ID
    rows = await fetch(connection, BattleRow, query, battle=battle_id, channel=channel_id, interaction=interaction_id)
    return rows[0] if rows else None


async def create(connection: Connection, **columns: object) -> int:
    """The new battle's id."""
    return await add_row(connection, battles, **columns, card_prompt=0, card_stays=False)


async def change(connection: Connection, /, battle_id: int, **columns: object) -> None:
    await connection.execute(update(battles).where(battles.c.id == battle_id), columns)


async def move_deadline(
    connection: Connection, battle_id: int, old: int | None, new: int | None, alarm: int | None
) -> None:
    """Only if the deadline is still the `old` one."""
    unchanged = battles.c.id == battle_id, battles.c.deadline_at == old
    await connection.execute(update(battles).where(*unchanged).values(deadline_at=new, alarm_at=alarm))


async def add_entry(connection: Connection, entry: BattleEntryRow) -> None:
    await connection.execute(insert(entries), entry._asdict())


async def read_entries(connection: Connection, battle_id: int, first: int, last: int) -> list[BattleEntryRow]:
    stretch = and_(entries.c.battle_id == battle_id, entries.c.seq.between(first, last))
    return await fetch(connection, BattleEntryRow, select(entries).where(stretch).order_by(entries.c.seq))


async def first_posts(connection: Connection, ids: Collection[int]) -> dict[int, tuple[int, int | None]]:
    """Each battle's channel, and its first message there."""
    query = select(battles.c.id, battles.c.channel_id, battles.c.first_post).where(battles.c.id.in_(ids))
    return {row.id: (row.channel_id, row.first_post) for row in await connection.execute(query)}


async def count(connection: Connection) -> int:
    return await connection.scalar(select(func.count()).select_from(battles)) or 0


async def running_for(connection: Connection, party_id: int) -> list[BattleRow]:
    query = _WHOLE_ROW.where(battles.c.party_id == party_id, battles.c.running).order_by(battles.c.id)
    return await fetch(connection, BattleRow, query, interaction=None)


async def running(connection: Connection, guild_id: int, awaiting: int | None = None) -> list[RunningBattle]:
    """A server's running battles, or just those that await one user, the most urgent first."""
    query = (
        select(battles.c.id, battles.c.channel_id, battles.c.deadline_at)
        .where(battles.c.guild_id == guild_id, battles.c.running == true())
        .where(true() if awaiting is None else battles.c.awaiting.contains(f" {awaiting} "))
        .order_by(battles.c.deadline_at.is_(None), battles.c.deadline_at, battles.c.id)
    )
    return await fetch(connection, RunningBattle, query)


async def running_ids(connection: Connection) -> list[int]:
    return list(await connection.scalars(select(battles.c.id).where(battles.c.running == true())))


async def set_seats(connection: Connection, battle_id: int, character_ids: Collection[int]) -> None:
    """These are the saved characters that are in it."""
    await connection.execute(delete(seats).where(seats.c.battle_id == battle_id))
    if rows := [{"character_id": id_, "battle_id": battle_id} for id_ in character_ids]:
        await connection.execute(insert(seats), rows)


async def that_seat(connection: Connection, character_ids: Collection[int]) -> list[int]:
    """The running battles that any of these saved characters is in."""
    seated = select(seats.c.battle_id).where(seats.c.character_id.in_(character_ids))
    query = select(battles.c.id).where(battles.c.id.in_(seated), battles.c.running).order_by(battles.c.id)
    return list(await connection.scalars(query))
