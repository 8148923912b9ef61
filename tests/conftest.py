import asyncio
import logging
import os
import re
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Engine, event
from sqlalchemy.dialects.sqlite.base import SQLiteDialect
from sqlalchemy.ext.asyncio import create_async_engine

from bot.client import create_bot
from bot.storage.database import Database, read_url
from bot.storage.migrate import migrate
from tests.dice import LoadedDice
from tests.discord_limits import check_requests
from tests.simulator import Simulator
from tests.table import Table

settings.register_profile(
    "quick", max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=3000, derandomize=False)
settings.load_profile("quick")

# A server on which the tests may create databases. With it, every test that takes `database_url` uses PostgreSQL.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")

SQLiteDialect.insert_returning = False  # as SQLAlchemy finds by itself on an old SQLite


@event.listens_for(Engine, "before_cursor_execute")
def _keep_to_the_oldest_sqlite(connection, _cursor, statement, *_):
    """This machine's SQLite may take what the oldest that Fracas runs on does not."""
    if connection.dialect.name == "sqlite":
        assert not re.search(r"\b(RETURNING|DROP COLUMN|NULLS (FIRST|LAST))\b", statement), statement


def pytest_collection_modifyitems(items):
    for item in items:
        if "database_url" in item.fixturenames:
            item.add_marker(pytest.mark.database)


async def _on_postgres(statement):
    engine = create_async_engine(read_url(POSTGRES), isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.exec_driver_sql(statement)
    await engine.dispose()


@pytest.fixture
async def database_url(tmp_path):
    if not POSTGRES:
        yield f"sqlite:///{tmp_path / 'fracas.db'}"
        return
    name = f"fracas_test_{uuid.uuid4().hex}"
    await _on_postgres(f"CREATE DATABASE {name}")
    yield read_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await _on_postgres(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def logged_errors():
    """discord.py and the error boundary only log what goes wrong, so a test fails on any error left in this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = errors.append
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not [logging.Formatter().format(record) for record in errors]


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """An SQLite file as the bot makes it. Copying that is much quicker than making it for each test."""
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('new') / 'fracas.db'}")

    async def make():
        await migrate(database)
        await database.close()

    with ThreadPoolExecutor() as thread:  # so that it leaves the tests' event loop alone
        thread.submit(asyncio.run, make()).result()
    return database.path


@pytest.fixture
async def table(database_url, logged_errors, new_database):
    if not POSTGRES and not (path := Path(read_url(database_url).database)).exists():
        shutil.copy(new_database, path)
    dice = LoadedDice()
    async with Simulator(create_bot(database_url, dice=dice)) as env:
        table = Table(env, database_url, dice)
        await env.settle()
        yield table
    env.raise_errors()
    check_requests(env.http_requests)
