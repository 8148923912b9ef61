"""Deleting old finished battles, and all that servers which removed the bot left behind."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, false, select

from bot.storage import erasure, outbox, servers, tables
from bot.storage.database import Database, lock_server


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
                await erasure.erase_idle_entries(connection, tables.campaign_entries.c.battle_id == battle_id)
                await connection.execute(delete(tables.battles).where(tables.battles.c.id == battle_id))
                pruned.battles.append(battle_id)
        await database.give_way()
    for guild_id in found.servers:
        still_gone = select(tables.departures).where(tables.departures.c.guild_id == guild_id, _left(left_before))
        async with database.begin(durable=False) as connection:
            await lock_server(connection, guild_id)
            if await connection.scalar(still_gone.with_for_update()):
                await erasure.erase_server(connection, guild_id)
                await servers.forget_departure(connection, guild_id)
                pruned.servers.append(guild_id)
        await database.give_way()
    return pruned


def _finished(before: int | None) -> ColumnElement[bool]:
    return false() if before is None else ~tables.battles.c.running & (tables.battles.c.updated_at <= before)


def _left(before: int | None) -> ColumnElement[bool]:
    return false() if before is None else tables.departures.c.at <= before
