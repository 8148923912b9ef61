"""The connection, and transactions that lose nothing."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar
from urllib.parse import urlencode

from sqlalchemy import URL, BigInteger, ColumnElement, Executable, Table, event, func, insert, literal, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.storage.errors import Collision, SetupError, StorageFault, fault

log = logging.getLogger(__name__)

Connection = AsyncConnection  # what the rest of the application hands to the functions of this package
P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], Awaitable[T]]

TRIES = 5  # at a transaction that PostgreSQL ends for a deadlock or a serialization failure
_OLDEST_SQLITE = (3, 26)  # RHEL 8's. It has no RETURNING and no DROP COLUMN, so use neither
_BUSY_MS = 1_200  # that SQLite waits for its lock: short enough to tell the user within Discord's three seconds
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
# PostgreSQL's own options, which hosts put in the URLs that they hand out. asyncpg reads these only from a DSN.
_FOR_THE_DSN = (
    "sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl", "sslpassword", "sslnegotiation",
    "ssl_min_protocol_version", "ssl_max_protocol_version", "application_name", "options",
)  # fmt: skip
_NOT_FOR_ASYNCPG = ("channel_binding", "connect_timeout")


def read_url(text: str) -> URL:
    """The URL with the asynchronous driver that Fracas uses."""
    try:
        url = make_url(text)
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SetupError(
            "DATABASE_URL must name SQLite or PostgreSQL, like sqlite:///fracas.db or postgresql://user:secret@host/fracas"
        ) from None


class Database:
    """SQLite gets one connection, taken in turn, and `BEGIN IMMEDIATE`. PostgreSQL gets a pool, and `lock_server`."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._turn: AbstractAsyncContextManager[object] = asyncio.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            _check_sqlite_version()
            self.engine = create_async_engine(self.url, hide_parameters=True)
            event.listen(self.engine.sync_engine, "connect", _set_up_sqlite)
            return
        try:
            self.engine = create_async_engine(
                self.url.difference_update_query(_FOR_THE_DSN + _NOT_FOR_ASYNCPG),
                pool_pre_ping=True,
                isolation_level="READ COMMITTED",  # so that what is read after a lock is what its last holder wrote
                hide_parameters=True,
                connect_args=_postgres_arguments(self.url),
            )
        except ImportError:
            raise SetupError(
                "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
            ) from None

    def __str__(self) -> str:
        return str(self.path or self.url.set(query={}).render_as_string(hide_password=True))

    @property
    def path(self) -> Path | None:
        """The SQLite file, if that is what this is."""
        return Path(self.url.database) if self.is_sqlite and self.url.database not in (None, "", ":memory:") else None

    async def read(self, function: Query[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        async with self.connect() as connection:
            return await function(connection, *arguments, **options)

    async def write(self, function: Query[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """Call it in one transaction, and commit. If PostgreSQL ends that to let another through, call it again."""
        return await self._write(lambda connection: function(connection, *arguments, **options), durable=True)

    async def write_unsynced(self, function: Query[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """As `write`, but SQLite does not wait for the disk: the write outlasts a crash, but may not a power cut."""
        return await self._write(lambda connection: function(connection, *arguments, **options), durable=False)

    async def _write(self, function: Callable[[Connection], Awaitable[T]], *, durable: bool) -> T:
        for _ in range(TRIES - 1):
            with suppress(Collision):
                async with self.begin(durable=durable) as connection:
                    return await function(connection)
        async with self.begin(durable=durable) as connection:
            return await function(connection)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        with _as_storage_faults():
            async with self._turn, self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def begin(self, *, durable: bool = True) -> AsyncIterator[AsyncConnection]:
        """One try at a transaction. Outside this package, use `write`."""
        with _as_storage_faults():
            async with self._turn, self.engine.begin() as connection:
                if self.is_sqlite:
                    await connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    async def flush(self) -> None:
        """Empty SQLite's log into its file. Until then both hold what has been deleted."""
        if self.is_sqlite:
            async with self.connect() as connection:
                if (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar():
                    log.warning("Another process is reading the database, so deleted data stays in its log for now")

    async def give_way(self) -> None:
        """Pause between many transactions. Another process only polls for SQLite's lock, and could miss every gap."""
        if self.is_sqlite:
            await asyncio.sleep(0.01)

    async def damage(self) -> str | None:
        """What SQLite's own check finds wrong with the file, if anything."""
        if not self.is_sqlite:
            return None
        async with self.connect() as connection:
            verdict = (await connection.exec_driver_sql("PRAGMA quick_check")).scalar()
        return None if verdict == "ok" else str(verdict)

    async def close(self) -> None:
        async with self._turn:
            await self.engine.dispose()


async def lock_server(connection: Connection, guild_id: int | ColumnElement[int]) -> None:
    """Until the transaction ends. Take it before reading what is to be changed.

    A battle's end writes battles, parties, bands and sheets, and so can an edit of a sheet. With one lock for them all,
    two such writers cannot deadlock. SQLite needs none, since it has a single writer.
    """
    if connection.engine.name != "sqlite":
        key = literal(guild_id, BigInteger) if isinstance(guild_id, int) else guild_id
        await connection.execute(select(func.pg_advisory_xact_lock(key)))


async def fetch(connection: Connection, row_type: Callable[..., T], query: Executable, **values: object) -> list[T]:
    """The query's rows, as a type whose fields have the names of its columns."""
    return [row_type(**row._asdict()) for row in await connection.execute(query, values)]


async def add_row(connection: Connection, table: Table, **columns: object) -> int:
    """The new row's id, which the database chooses."""
    key = (await connection.execute(insert(table), _without_id(columns))).inserted_primary_key
    assert key is not None
    return int(key[0])


async def add_rows(connection: Connection, table: Table, rows: Sequence[NamedTuple]) -> None:
    if rows:
        await connection.execute(insert(table), [_without_id(row._asdict()) for row in rows])


def _without_id(columns: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in columns.items() if name != "id"}


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Fracas needs {'.'.join(map(str, _OLDEST_SQLITE))} "
            "or later. Use a newer Python, or give DATABASE_URL a PostgreSQL database."
        )


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # the driver would otherwise begin transactions late, and lose writes
    cursor = connection.cursor()
    cursor.execute(f"PRAGMA busy_timeout={_BUSY_MS}")
    cursor.execute("PRAGMA secure_delete=ON")
    cursor.close()


@contextmanager
def _as_storage_faults() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise StorageFault("Someone else got there first, so nothing was changed. Try again.") from error
    except (DBAPIError, PoolTimeout, OSError, sqlite3.Error) as error:
        log.warning("The database failed: %s", getattr(error, "orig", error))
        raise fault(error) from error


def _postgres_arguments(url: URL) -> dict[str, Any]:
    for option in _NOT_FOR_ASYNCPG:
        if option in url.query:
            log.warning("The database's driver has no %s, so only backups use that option", option)
    options = {key: value for key, value in url.query.items() if key in _FOR_THE_DSN}
    dsn = f"postgresql://?{urlencode(options, doseq=True)}"
    return {"dsn": dsn, "timeout": 10, "server_settings": {"lock_timeout": "10s"}}
