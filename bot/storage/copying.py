"""Copying every table into an empty database, as from SQLite to PostgreSQL."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from hashlib import blake2b
from typing import Any

from sqlalchemy import Row, Table, func, insert, select, text

from bot.storage.claim import Shards, claimed
from bot.storage.database import Connection, Database
from bot.storage.errors import SetupError, StorageFault
from bot.storage.migrate import migrate, revisions
from bot.storage.tables import metadata

_BATCH = 200  # rows


async def copy_database(source: Database, target: Database) -> dict[str, int]:
    """The count of each table's rows. They are read back and compared, and are committed only if all are the same."""
    if str(source) == str(target):
        raise SetupError(f"DATABASE_URL is {source} too. It must name the database to copy from.")
    if (source.path and not source.path.is_file()) or (await revisions(source))[0] is None:
        raise SetupError(f"There is nothing to copy at {source}. Check DATABASE_URL, like sqlite:///fracas.db.")
    await revisions(target)
    try:
        async with claimed(source, Shards()), claimed(target, Shards()):
            await migrate(source)
            await migrate(target)
            async with source.connect() as reading, target.begin() as writing:
                await _check_empty(writing, target)
                return {table.name: await _copy_table(reading, writing, table) for table in metadata.sorted_tables}
    except StorageFault as error:
        raise SetupError(f"Could not copy {source} to {target}: {error.detail}. No row was copied.") from None


async def _check_empty(connection: Connection, database: Database) -> None:
    for table in metadata.sorted_tables:
        if (await connection.execute(select(table).limit(1))).first():
            raise SetupError(f"{database} already holds {table.name}, and was left as it is. Name an empty database.")


async def _copy_table(source: Connection, target: Connection, table: Table) -> int:
    # Digests are counted, since the two databases may sort text differently.
    sent: Counter[bytes] = Counter()
    async for rows in _batches(source, table):
        await target.execute(insert(table), [row._asdict() for row in rows])
        sent.update(map(_digest, rows))
    arrived: Counter[bytes] = Counter()
    async for rows in _batches(target, table):
        arrived.update(map(_digest, rows))
    if arrived != sent:
        raise SetupError(f"The copy of {table.name} differs from the original, so no row was kept.")
    await _continue_ids(source, target, table)
    return sent.total()


async def _batches(connection: Connection, table: Table) -> AsyncIterator[Sequence[Row[Any]]]:
    async with connection.stream(select(table)) as result:
        async for rows in result.partitions(_BATCH):
            yield rows


def _digest(row: Row[Any]) -> bytes:
    return blake2b(repr(tuple(row)).encode(), digest_size=16).digest()


async def _continue_ids(source: Connection, target: Connection, table: Table) -> None:
    """New ids go on from the last that was ever given, since posted buttons may hold those of deleted rows."""
    column = table.autoincrement_column
    if column is None:
        return
    names = {"table": table.name, "column": column.name}
    if source.engine.name == "sqlite":
        last_given = await source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :table"), names)
    else:
        last_given = await source.scalar(
            text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column))"), names
        )
    last = max(last_given or 0, await source.scalar(select(func.max(column))) or 0)
    if not last:
        return
    if target.engine.name == "sqlite":
        await target.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), names)
        await target.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), names | {"last": last})
    else:
        await target.execute(
            text("SELECT setval(pg_get_serial_sequence(:table, :column), :last)"), names | {"last": last}
        )
