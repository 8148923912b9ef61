"""The rows of the campaign's journals: entries, and the changes that each has made."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, exists, func, or_, select, true, update

from bot.storage.database import Connection, add_row, add_rows, fetch
from bot.storage.owners import Owner
from bot.storage.tables import battles, changes
from bot.storage.tables import campaign_entries as entries
from bot.storage.tables import entries as battle_entries

_STEP = func.coalesce(entries.c.step_id, entries.c.id)  # the entry that began its step


class EntryRow(NamedTuple):
    """As `tables.campaign_entries` describes it."""

    guild_id: int
    party_id: int | None
    battle_id: int | None
    step_id: int | None
    interaction_id: int | None
    actor_id: int | None
    actor_name: str
    at: int
    event: str
    is_step: bool
    channel_id: int | None
    alarm_at: int | None = None
    stands: bool = True
    message_id: int | None = None
    id: int = 0


class ChangeRow(NamedTuple):
    """As `tables.changes` describes it."""

    guild_id: int
    entry_id: int
    what: str
    subject_id: int
    stands: bool
    old: str | None
    new: str | None
    id: int = 0


class Rows(NamedTuple):
    entry: EntryRow
    changes: Sequence[ChangeRow]


async def add(connection: Connection, row: EntryRow) -> EntryRow:
    return row._replace(id=await add_row(connection, entries, **row._asdict()))


async def add_changes(connection: Connection, rows: Sequence[ChangeRow]) -> None:
    await add_rows(connection, changes, rows)


async def change(connection: Connection, /, entry_ids: Collection[int], **columns: object) -> None:
    await connection.execute(update(entries).where(entries.c.id.in_(entry_ids)), columns)


async def is_repeat(connection: Connection, interaction_id: int) -> bool:
    return await connection.scalar(select(entries.c.id).where(entries.c.interaction_id == interaction_id)) is not None


async def by_id(connection: Connection, entry_id: int) -> Rows | None:
    found = await _read(connection, entries.c.id == entry_id)
    return found[0] if found else None


async def of_party(connection: Connection, party_id: int, *, after: int, most: int) -> list[Rows]:
    """The earliest of those after an entry."""
    return await _read(connection, entries.c.party_id == party_id, entries.c.id > after, most=most)


async def latest_of_party(
    connection: Connection, party_id: int, most: int, *, since: int = 0, after: int = 0
) -> list[Rows]:
    """The latest of those since a time and after an entry, the oldest first."""
    where = entries.c.party_id == party_id, entries.c.at >= since, entries.c.id > after
    return (await _read(connection, *where, most=most, newest_first=True))[::-1]


async def of_battle(connection: Connection, battle_id: int) -> list[Rows]:
    """Its start and end, and what was done about it afterwards."""
    return await _read(connection, entries.c.battle_id == battle_id)


async def of_step(connection: Connection, step_id: int) -> list[Rows]:
    return await _read(connection, or_(entries.c.id == step_id, entries.c.step_id == step_id))


async def latest_steps(connection: Connection, party_id: int, author: int | None, most: int) -> list[int]:
    """The steps that stand, the last to be added to first. With `author`, only those that this user began."""
    own = true() if author is None else (entries.c.actor_id == author) & entries.c.step_id.is_(None)
    query = select(_STEP).order_by(entries.c.id.desc()).limit(most)
    query = query.where(entries.c.party_id == party_id, entries.c.is_step, entries.c.stands, own)
    return list(dict.fromkeys(await connection.scalars(query)))


async def battles_of_party(connection: Connection, party_id: int, most: int) -> list[int]:
    """The latest first."""
    query = select(entries.c.battle_id).where(entries.c.party_id == party_id, entries.c.battle_id.is_not(None))
    return list(await connection.scalars(query.distinct().order_by(entries.c.battle_id.desc()).limit(most)))


async def last_by(connection: Connection, party_id: int, user_id: int) -> int:
    """The user's last entry, or 0."""
    query = select(func.max(entries.c.id)).where(entries.c.party_id == party_id, entries.c.actor_id == user_id)
    return await connection.scalar(query) or 0


async def last_about(connection: Connection, user: Owner) -> dict[int, int]:
    """For each party that the user has run or played in, its last entry that shows so.

    An event has the ids of a party's own people only. Its author may be anyone, such as a guest who ended a battle.
    """
    came_or_went = or_(*(entries.c.event.contains(f'"kind":"{kind}"') for kind in ("joined", "left")))
    about = entries.c.event.contains(str(user.user_id)) | ((entries.c.actor_id == user.user_id) & came_or_went)
    query = select(entries.c.party_id, func.max(entries.c.id)).group_by(entries.c.party_id)
    query = query.where(entries.c.guild_id == user.guild_id, entries.c.party_id.is_not(None), about)
    return {row[0]: row[1] for row in await connection.execute(query)}


async def has_played_in(connection: Connection, party_id: int, channel_id: int) -> bool:
    posted = exists().where(entries.c.party_id == party_id, entries.c.channel_id == channel_id)
    fought = exists().where(battles.c.party_id == party_id, battles.c.channel_id == channel_id)
    return bool(await connection.scalar(select(posted | fought)))


async def forget_channel(connection: Connection, party_id: int, channel_id: int) -> int | None:
    """A party's posts have gone with a channel. Gives the last other one in which it has a post."""
    ours = entries.c.party_id == party_id
    await connection.execute(update(entries).where(ours, entries.c.channel_id == channel_id).values(message_id=None))
    posted = select(entries.c.channel_id).where(ours, entries.c.message_id.is_not(None))
    found: int | None = await connection.scalar(posted.order_by(entries.c.id.desc()).limit(1))
    return found


async def last_move_at(connection: Connection, battle_ids: Collection[int], user_id: int) -> int:
    """When the user last acted in any of these battles, or 0."""
    where = battle_entries.c.battle_id.in_(battle_ids), battle_entries.c.actor_id == user_id
    return await connection.scalar(select(func.max(battle_entries.c.at)).where(*where)) or 0


async def of_sheet(connection: Connection, sheet_id: int, most: int) -> list[Rows]:
    """A sheet's latest entries, the newest first, each with that sheet's change alone."""
    columns = *(entries.c[name] for name in EntryRow._fields), *(changes.c[name] for name in ChangeRow._fields)
    found = await connection.execute(_history("sheet", sheet_id, *columns).limit(most))
    cut = len(EntryRow._fields)
    return [Rows(EntryRow(*row[:cut]), [ChangeRow(*row[cut:])]) for row in found]


async def last_standing(connection: Connection, what: str, subject_id: int) -> int | None:
    """The latest step that changed a sheet, band or purse that was there, and has not been taken back."""
    is_a_change = changes.c.old.is_not(None) & changes.c.old.is_distinct_from(changes.c.new)
    query = _history(what, subject_id, _STEP).where(changes.c.stands, is_a_change)
    return (await connection.scalars(query.limit(1))).first()


async def sheet_as_left_by(connection: Connection, sheet_id: int, change_id: int) -> str | None:
    """The sheet as it was until the next change after that one. None if there has been none."""
    query = _history("sheet", sheet_id, changes.c.old).where(changes.c.id > change_id)
    return (await connection.scalars(query.order_by(None).order_by(changes.c.id).limit(1))).first()


async def cancel(connection: Connection, entry_ids: Collection[int]) -> None:
    """Mark these entries and their changes as taken back."""
    await connection.execute(update(changes).where(changes.c.entry_id.in_(entry_ids)).values(stands=False))
    await change(connection, entry_ids, stands=False)


async def last_battles(connection: Connection, sheet_ids: Collection[int]) -> dict[int, int]:
    """For each character that has fought, the last battle that its history names."""
    found = {}
    for sheet_id in sheet_ids:
        query = _history("sheet", sheet_id, entries.c.battle_id).where(entries.c.battle_id.is_not(None))
        if battle_id := await connection.scalar(query.limit(1)):
            found[sheet_id] = battle_id
    return found


def _history(what: str, subject_id: int, *columns: ColumnElement[Any]) -> Select[Any]:
    """These columns of the changes to a sheet, band or purse, and of their entries, the newest first."""
    query = select(*columns).join_from(changes, entries, entries.c.id == changes.c.entry_id)
    return query.where(changes.c.what == what, changes.c.subject_id == subject_id).order_by(changes.c.id.desc())


async def _read(
    connection: Connection, *where: ColumnElement[bool], most: int | None = None, newest_first: bool = False
) -> list[Rows]:
    query = select(entries).where(*where).order_by(entries.c.id.desc() if newest_first else entries.c.id).limit(most)
    found = await fetch(connection, EntryRow, query)
    made: dict[int, list[ChangeRow]] = {entry.id: [] for entry in found}
    if found:
        theirs = select(changes).where(changes.c.entry_id.in_(made)).order_by(changes.c.id)
        for row in await fetch(connection, ChangeRow, theirs):
            made[row.entry_id].append(row)
    return [Rows(entry, made[entry.id]) for entry in found]
