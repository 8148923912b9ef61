"""Making sure that only one bot serves each shard from a database. A claim ends with its process, however that dies."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.storage.database import Connection, Database
from bot.storage.errors import SetupError, fault

# A PostgreSQL advisory lock has two keys: here this number plus the count of shards, and a shard's id.
_FIRST_KEY = 0x46520000
_LAST_KEY = _FIRST_KEY + 100_000
_TAKE = text("SELECT bool_and(pg_try_advisory_lock(:key, shard)) FROM unnest(CAST(:shards AS integer[])) AS shard")
_HELD_WITH_ANOTHER_COUNT = text(f"""
    SELECT count(*) FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND classid::bigint BETWEEN {_FIRST_KEY} AND {_LAST_KEY} AND classid::bigint <> :key
""")
# So that a host that vanishes frees its shards in about a minute, and not after the usual two hours.
_KEEP_ALIVE = {"tcp_keepalives_idle": 30, "tcp_keepalives_interval": 10, "tcp_keepalives_count": 3}


@dataclass(frozen=True, slots=True)
class Shards:
    """The part of Discord that this process serves. With no ids it serves all."""

    count: int | None = 1
    ids: tuple[int, ...] | None = None

    def serves(self, guild_id: int) -> bool:
        return not (self.ids and self.count) or (guild_id >> 22) % self.count in self.ids


class InUse(SetupError):
    def __init__(self, database: Database) -> None:
        super().__init__(
            f"Another Fracas is running on the database {database}, with the same shards or another SHARD_COUNT. "
            "Stop it first, like: systemctl stop fracas"
        )


class DatabaseClaim:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database = database
        self._shards = shards
        self._file: sqlite3.Connection | None = None
        self._session: Connection | None = None

    async def renew(self) -> None:
        """Take the claim, unless it is still held. PostgreSQL forgets it when it restarts, or drops the connection."""
        if self._database.is_sqlite:
            self._lock_file()
            return
        if self._session:
            with suppress(DBAPIError, OSError):
                await self._session.exec_driver_sql("SELECT 1")
                return
            await self.release()
        try:
            await self._lock_shards()
        except (DBAPIError, OSError) as error:
            await self.release()
            raise fault(error) from error

    async def release(self) -> None:
        if self._file:
            self._file.close()
        if self._session:
            await self._session.invalidate()  # back in the pool it would keep its locks
            await self._session.close()
        self._file = None
        self._session = None

    def _lock_file(self) -> None:
        """An empty database beside the real one, since SQLite's locks work on every system."""
        if self._file or self._database.path is None:
            return
        path = f"{self._database.path.resolve()}.lock"
        try:
            self._file = sqlite3.connect(path, timeout=0, isolation_level=None)
            self._file.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(self._database) from None
            raise SetupError(f"Cannot write to {path}: {error}. Check the folder's permissions.") from None

    async def _lock_shards(self) -> None:
        count = self._shards.count or 1
        key = _FIRST_KEY + count
        self._session = await self._database.engine.connect()
        session = await self._session.execution_options(isolation_level="AUTOCOMMIT")
        for name, value in _KEEP_ALIVE.items():
            await session.exec_driver_sql(f"SET {name} = {value}")
        taken = await session.scalar(_TAKE, {"key": key, "shards": list(self._shards.ids or range(count))})
        if not taken or await session.scalar(_HELD_WITH_ANOTHER_COUNT, {"key": key}):
            await session.exec_driver_sql("SELECT pg_advisory_unlock_all()")
            await self.release()
            raise InUse(self._database)


@asynccontextmanager
async def claimed(database: Database, shards: Shards) -> AsyncIterator[DatabaseClaim]:
    claim = DatabaseClaim(database, shards)
    try:
        await claim.renew()
        yield claim
    finally:
        await claim.release()
