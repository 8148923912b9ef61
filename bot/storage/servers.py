"""A server's settings, and which servers have removed the bot. A host can prune those."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select, union

from bot.storage.claim import Shards
from bot.storage.database import Connection
from bot.storage.tables import departures, metadata, servers


async def read_settings(connection: Connection, guild_id: int) -> str | None:
    found: str | None = await connection.scalar(select(servers.c.settings).where(servers.c.guild_id == guild_id))
    return found


async def write_settings(connection: Connection, guild_id: int, settings: str) -> None:
    await connection.execute(delete(servers).where(servers.c.guild_id == guild_id))
    await connection.execute(insert(servers).values(guild_id=guild_id, settings=settings))


async def known(connection: Connection) -> list[int]:
    """All of which anything is stored. Direct messages are no server's, and are stored under negative ids."""
    columns = [table.c.guild_id for table in metadata.sorted_tables if "guild_id" in table.c]
    return sorted(await connection.scalars(union(*(select(column).where(column > 0) for column in columns))))


async def departed(connection: Connection) -> set[int]:
    return set(await connection.scalars(select(departures.c.guild_id)))


async def note_departure(connection: Connection, guild_id: int, now: int) -> None:
    await forget_departure(connection, guild_id)
    await connection.execute(insert(departures).values(guild_id=guild_id, at=now))


async def forget_departure(connection: Connection, guild_id: int) -> None:
    await connection.execute(delete(departures).where(departures.c.guild_id == guild_id))


async def catch_up(connection: Connection, shards: Shards, present: Collection[int], now: int) -> None:
    """For the servers that removed the bot, or added it again, while it was not connected."""
    noted = await departed(connection)
    for guild_id in set(await known(connection)) - set(present) - noted:
        if shards.serves(guild_id):
            await note_departure(connection, guild_id, now)
    for guild_id in noted & set(present):
        await forget_departure(connection, guild_id)
