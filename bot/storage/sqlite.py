"""SQLite's one connection, and the short way to it for the statements that every action makes.

SQLAlchemy's pool and cursor, and each trip to the connection's thread, cost more than such a statement does.
So a read goes straight to aiosqlite, and a write is queued, to go along with whatever is asked next.
"""

import sqlite3
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import Any

from sqlalchemy import URL, Boolean, Insert, Select, Update, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

_BUSY_MS = 1_200  # short enough to tell the user within Discord's three seconds

Queued = list[tuple[str, list[object]]]


class SqliteLink:
    """Whoever uses it must hold the database's turn."""

    def __init__(self, url: URL) -> None:
        self._queued: Queued = []
        self._driver: Any = None  # aiosqlite's connection, while there is one
        self.engine = create_async_engine(
            url,
            pool_reset_on_return=None,
            hide_parameters=True,
            connect_args={"factory": partial(_QueueingConnection, self._queued)},
        )
        event.listen(self.engine.sync_engine, "connect", self._connected)
        event.listen(self.engine.sync_engine, "close", self._closed)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator["SqliteConnection"]:
        connection = SqliteConnection(self)
        try:
            if self._driver is None:
                await connection.check_out()
            yield connection
        finally:
            self._queued.clear()
            if connection.is_checked_out:
                await connection.__aexit__(None, None, None)

    @asynccontextmanager
    async def transaction(self, *, durable: bool) -> AsyncIterator["SqliteConnection"]:
        mode = "FULL" if durable else "NORMAL"
        async with self.connect() as connection:
            try:
                if self._driver.in_transaction:  # a rollback has failed, and `executescript` would commit instead
                    await self._driver.rollback()
                await self._driver.executescript(f"PRAGMA synchronous={mode}; BEGIN IMMEDIATE")
                yield connection
                await (connection if connection.is_checked_out else self._driver).commit()
            except BaseException:
                if self._driver:
                    await self._driver.rollback()
                raise

    def queue(self, statement: Insert | Update, values: Mapping[str, object]) -> None:
        """If it fails, the next statement or the commit raises the error."""
        sql, order = _compiled(statement, tuple(values))
        self._queued.append((sql, [values[name] for name in order]))

    async def store_alone(self, statement: Insert | Update, values: Mapping[str, object]) -> None:
        """Outside any transaction, and without waiting for the disk."""
        async with self.connect():
            self._queued.append(("PRAGMA synchronous=NORMAL", []))
            self.queue(statement, values)
            await self._driver.commit()

    async def fetch_row(self, query: Select[Any], values: Mapping[str, object]) -> dict[str, Any] | None:
        sql, order, constants, switches = _compiled_query(query)
        parameters = {**constants, **values}
        rows = await self._driver.execute_fetchall(sql, [parameters[name] for name in order])
        if not rows:
            return None
        row = dict(zip(query.selected_columns.keys(), rows[0], strict=True))
        return row | {name: bool(row[name]) for name in switches}

    def _connected(self, connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver would otherwise begin transactions late, and lose writes
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA busy_timeout={_BUSY_MS}")
        cursor.execute("PRAGMA secure_delete=ON")
        cursor.close()
        self._driver = connection.driver_connection

    def _closed(self, _connection: object, _record: object) -> None:
        self._driver = None


class SqliteConnection(AsyncConnection):
    """It is taken from SQLAlchemy's pool only when a statement needs SQLAlchemy."""

    def __init__(self, link: SqliteLink) -> None:
        super().__init__(link.engine)
        self.link = link

    @property
    def is_checked_out(self) -> bool:
        return self.sync_connection is not None

    async def check_out(self) -> None:
        if not self.is_checked_out:
            await self.start()
            await self.begin()  # or Alembic would take the transaction for its own, and commit it

    async def execute(self, *arguments: Any, **options: Any) -> Any:
        await self.check_out()
        return await super().execute(*arguments, **options)

    async def exec_driver_sql(self, *arguments: Any, **options: Any) -> Any:
        await self.check_out()
        return await super().exec_driver_sql(*arguments, **options)

    async def run_sync(self, *arguments: Any, **options: Any) -> Any:
        await self.check_out()
        return await super().run_sync(*arguments, **options)

    @asynccontextmanager
    async def stream(self, *arguments: Any, **options: Any) -> AsyncIterator[Any]:  # type: ignore[override]
        await self.check_out()
        async with super().stream(*arguments, **options) as result:
            yield result


class _QueueingConnection(sqlite3.Connection):
    """Runs what is queued before anything else that it is asked to do."""

    def __init__(self, queued: Queued, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._queued = queued

    def cursor(self, *arguments: Any) -> Any:
        self._run_queued()
        return super().cursor(*arguments)

    def execute(self, *arguments: Any) -> sqlite3.Cursor:
        self._run_queued()
        return super().execute(*arguments)

    def commit(self) -> None:
        self._run_queued()
        super().commit()

    def _run_queued(self) -> None:
        writes = self._queued.copy()
        self._queued.clear()
        for sql, parameters in writes:
            super().execute(sql, parameters)


@cache
def _compiled(statement: Insert | Update, keys: tuple[str, ...]) -> tuple[str, list[str]]:
    compiled = statement.compile(dialect=sqlite.dialect(), column_keys=list(keys))
    return compiled.string, compiled.positiontup or []


@cache
def _compiled_query(query: Select[Any]) -> tuple[str, list[str], Mapping[str, Any], list[str]]:
    """Its SQL, the order of its parameters, those that are constant, and the columns that are true or false."""
    compiled = query.compile(dialect=sqlite.dialect())
    switches = [name for name, column in query.selected_columns.items() if isinstance(column.type, Boolean)]
    return compiled.string, compiled.positiontup or [], compiled.params, switches
