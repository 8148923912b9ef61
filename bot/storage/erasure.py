"""Deleting from every table: what is stored about a user or a server, and what a host prunes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Table, Text, delete, exists, false, func, or_, select, update

from bot.storage import characters as character_rows
from bot.storage import outbox, servers, tables
from bot.storage.database import Connection, Database, lock_server
from bot.storage.owners import NOBODY, Owner
from bot.storage.parties import is_run_by
from bot.storage.tables import (
    bands,
    battles,
    campaign_entries,
    changes,
    characters,
    departures,
    encounters,
    entries,
    library,
    metadata,
    parties,
    roll_calls,
    seats,
)

_BATTLE_TEXTS = entries.c.action, entries.c.events, entries.c.state


async def battles_with(connection: Connection, owner: Owner) -> list[int]:
    """Those in which the user has acted, or which name them."""
    user = str(owner.user_id)
    in_entry = or_(entries.c.actor_id == owner.user_id, *(column.contains(user) for column in _BATTLE_TEXTS))
    involved = or_(battles.c.setup.contains(user), exists().where(entries.c.battle_id == battles.c.id, in_entry))
    return list(await connection.scalars(select(battles.c.id).where(battles.c.guild_id == owner.guild_id, involved)))


async def knows(connection: Connection, owner: Owner) -> bool:
    """Whether the user's id is anywhere in what is stored of that server."""
    found = []
    for table in (table for table in metadata.sorted_tables if "guild_id" in table.c):
        as_number = [table.c[name] == owner.user_id for name in ("user_id", "actor_id") if name in table.c]
        as_text = [column.contains(str(owner.user_id)) for column in table.c if isinstance(column.type, Text)]
        found.append(exists().where(table.c.guild_id == owner.guild_id, or_(false(), *as_number, *as_text)))
    return bool(await connection.scalar(select(or_(*found))) or await battles_with(connection, owner))


async def campaign_entries_with(connection: Connection, owner: Owner, battle_ids: Collection[int]) -> list[int]:
    """The entries that are by the user, or about their sheets or these battles; and all others of the same parties."""
    table = campaign_entries
    own_sheets = select(characters.c.id).where(owner.owns(characters))
    about_them = select(changes.c.entry_id).where(changes.c.what == "sheet", changes.c.subject_id.in_(own_sheets))
    theirs = (table.c.guild_id == owner.guild_id) & or_(
        table.c.actor_id == owner.user_id, table.c.id.in_(about_them), table.c.battle_id.in_(battle_ids)
    )
    their_parties = select(table.c.party_id).where(theirs).correlate(None)
    query = select(table.c.id).where(or_(theirs, table.c.party_id.in_(their_parties))).order_by(table.c.id)
    return list(await connection.scalars(query))


async def read_rows(connection: Connection, /, table_name: str, **among: Collection[int]) -> list[dict[str, Any]]:
    """The rows of any table that have these values, in the order of its key."""
    table = metadata.tables[table_name]
    query = select(table).where(*(table.c[name].in_(values) for name, values in among.items()))
    return [dict(row) for row in (await connection.execute(query.order_by(*table.primary_key))).mappings()]


async def rewrite_rows(
    connection: Connection, table_name: str, rows: Sequence[dict[str, Any]], rewritten: Sequence[dict[str, Any]]
) -> None:
    """Store those of each row's new values that differ."""
    table = metadata.tables[table_name]
    for row, new in zip(rows, rewritten, strict=True):
        if differing := {name: value for name, value in new.items() if value != row[name]}:
            this = (key == row[key.name] for key in table.primary_key)
            await connection.execute(update(table).where(*this), differing)


async def sheet_names(connection: Connection, owner: Owner) -> dict[int, str]:
    """The key of each of the user's characters' names, by its id."""
    rows = await connection.execute(select(characters.c.id, characters.c.name_key).where(owner.owns(characters)))
    return {row.id: row.name_key for row in rows}


async def own_parties(connection: Connection, owner: Owner) -> dict[int, str]:
    """The names of those that the user has to themselves, by id."""
    query = select(parties.c.id, parties.c.name).where(is_run_by(owner), parties.c.place_id.is_(None))
    return {row.id: row.name for row in await connection.execute(query)}


async def others_sheets(connection: Connection, owner: Owner) -> set[int]:
    others = characters.c.guild_id == owner.guild_id, characters.c.user_id != owner.user_id
    return set(await connection.scalars(select(characters.c.id).where(*others)))


async def _erase_party(connection: Connection, guild_id: int, party_id: int) -> None:
    """What it did to sheets that are still there stays in their own histories."""
    await outbox.drop_party(connection, party_id)
    await connection.execute(update(battles).where(battles.c.party_id == party_id).values(party_id=None))
    kept = update(campaign_entries).where(campaign_entries.c.party_id == party_id)
    of_party = select(campaign_entries.c.id).where(campaign_entries.c.party_id == party_id)
    await character_rows.remove(connection, await sheet_names(connection, Owner.party(guild_id, party_id)))
    is_anyones = (changes.c.what == "sheet") & changes.c.subject_id.in_(select(characters.c.id))
    await connection.execute(delete(changes).where(changes.c.entry_id.in_(of_party), ~is_anyones))
    has_changes = exists().where(changes.c.entry_id == campaign_entries.c.id)
    await connection.execute(delete(campaign_entries).where(campaign_entries.c.party_id == party_id, ~has_changes))
    await connection.execute(kept.values(party_id=None, alarm_at=None))
    for table in (bands, roll_calls):
        await connection.execute(delete(table).where(table.c.party_id == party_id))
    await connection.execute(delete(parties).where(parties.c.id == party_id))


async def erase_idle_entries(connection: Connection, where: ColumnElement[bool]) -> None:
    """Those of these that are in no party's journal, nor in any sheet's."""
    has_changes = exists().where(changes.c.entry_id == campaign_entries.c.id)
    await connection.execute(delete(campaign_entries).where(where, campaign_entries.c.party_id.is_(None), ~has_changes))


async def erase_user(connection: Connection, owner: Owner) -> None:
    """What they own goes, their own party too. A table's journals stay, without the user's id and name."""
    own = list(await sheet_names(connection, owner))
    await connection.execute(delete(seats).where(seats.c.character_id.in_(own)))
    await character_rows.remove(connection, own)
    for party_id in await own_parties(connection, owner):
        await _erase_party(connection, owner.guild_id, party_id)
    for table in (encounters, library):
        await connection.execute(delete(table).where(owner.owns(table)))

    here = campaign_entries.c.guild_id == owner.guild_id
    theirs = campaign_entries.c.actor_id == owner.user_id
    await erase_idle_entries(connection, here & theirs)
    await connection.execute(update(campaign_entries).where(here, theirs).values(actor_id=NOBODY, actor_name=""))
    await _replace_id(connection, owner, campaign_entries, here, "event")

    await _replace_id(connection, owner, parties, parties.c.guild_id == owner.guild_id, "players")
    here = entries.c.battle_id.in_(select(battles.c.id).where(battles.c.guild_id == owner.guild_id))
    await connection.execute(update(entries).where(here, entries.c.actor_id == owner.user_id).values(actor_id=NOBODY))
    played = f'"player":{owner.user_id}'  # so that no undo brings back a character that waits for them
    await connection.execute(
        update(entries)
        .where(here, entries.c.state.contains(played))
        .values(state=func.replace(entries.c.state, played, '"player":null'))
    )
    await _replace_id(connection, owner, entries, here, "action", "events", "state")
    await _replace_id(connection, owner, battles, battles.c.guild_id == owner.guild_id, "setup", "awaiting")


async def erase_server(connection: Connection, guild_id: int) -> None:
    await lock_server(connection, guild_id)
    own_battles = select(battles.c.id).where(battles.c.guild_id == guild_id)
    for table in (entries, seats):
        await connection.execute(delete(table).where(table.c.battle_id.in_(own_battles)))
    for table in metadata.sorted_tables:
        if "guild_id" in table.c and table is not departures:
            await connection.execute(delete(table).where(table.c.guild_id == guild_id))


async def _replace_id(
    connection: Connection, owner: Owner, table: Table, where: ColumnElement[bool], *names: str
) -> None:
    user = str(owner.user_id)
    columns = [table.c[name] for name in names]
    await connection.execute(
        update(table)
        .where(where, or_(*(column.contains(user) for column in columns)))
        .values({column: func.replace(column, user, str(NOBODY)) for column in columns})
    )


@dataclass(frozen=True, slots=True)
class Prunable:
    battles: list[int]  # on servers that are not pruned whole
    servers: list[int]


async def find(database: Database, *, finished_before: int | None, left_before: int | None) -> Prunable:
    """None prunes none of that kind."""
    gone = select(tables.departures.c.guild_id).where(_left(left_before))
    old = select(tables.battles.c.id).where(_finished(finished_before), tables.battles.c.guild_id.not_in(gone))
    async with database.connect() as connection:
        return Prunable(sorted(await connection.scalars(old)), sorted(await connection.scalars(gone)))


async def prune(database: Database, *, finished_before: int | None, left_before: int | None) -> Prunable:
    """What was deleted. Each gets a short transaction that checks it again, since the bot may be running."""
    found = await find(database, finished_before=finished_before, left_before=left_before)
    pruned = Prunable([], [])
    for battle_id in found.battles:
        still_old = select(tables.battles.c.id).where(tables.battles.c.id == battle_id, _finished(finished_before))
        async with database.begin(durable=False) as connection:
            await lock_server(connection, still_old.with_only_columns(tables.battles.c.guild_id).scalar_subquery())
            if await connection.scalar(still_old):
                await connection.execute(delete(tables.entries).where(tables.entries.c.battle_id == battle_id))
                await outbox.drop_battle(connection, battle_id)
                await erase_idle_entries(connection, tables.campaign_entries.c.battle_id == battle_id)
                await connection.execute(delete(tables.battles).where(tables.battles.c.id == battle_id))
                pruned.battles.append(battle_id)
        await database.give_way()
    for guild_id in found.servers:
        still_gone = select(tables.departures).where(tables.departures.c.guild_id == guild_id, _left(left_before))
        async with database.begin(durable=False) as connection:
            await lock_server(connection, guild_id)
            if await connection.scalar(still_gone.with_for_update()):
                await erase_server(connection, guild_id)
                await servers.forget_departure(connection, guild_id)
                pruned.servers.append(guild_id)
        await database.give_way()
    return pruned


def _finished(before: int | None) -> ColumnElement[bool]:
    return false() if before is None else ~tables.battles.c.running & (tables.battles.c.updated_at <= before)


def _left(before: int | None) -> ColumnElement[bool]:
    return false() if before is None else tables.departures.c.at <= before
