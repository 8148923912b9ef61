"""The commands for looking after a bot: `fracas doctor`, `backup`, `prune`, `copy` and `upgrade`."""

import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord

from bot.battle import journal
from bot.client import PERMISSIONS
from bot.host.config import read_settings
from bot.storage import battles, erasure
from bot.storage.backup import back_up
from bot.storage.claim import Shards, claimed
from bot.storage.copying import copy_database
from bot.storage.database import Database, read_url
from bot.storage.errors import SetupError, StorageFault, Unreadable
from bot.storage.migrate import migrate, revisions

DAY = 86_400
_MOST_DAYS = 36_500
_MOST_LISTED = 20


async def doctor() -> None:
    """Say what is well, and then refuse with all that is not. Discord is not asked, nor the database changed."""
    settings = read_settings()
    faults = []
    try:
        link = discord.utils.oauth_url(settings.application_id(), permissions=PERMISSIONS)
        print(f"Token: it has the right shape. Only Discord can say that it is current.\nInvite link: {link}")
    except SetupError as error:
        faults.append(str(error))
    try:
        async with _opened(settings.database_url) as database:
            print(f"Database: {database} {await _condition(database)}")
    except StorageFault as error:
        faults.append(f"The database {database} failed: {error.detail}. Restore a backup.")
    except SetupError as error:
        faults.append(str(error))
    if settings.run_dir and not os.access(settings.run_dir, os.W_OK):
        faults.append(f"Cannot write to RUN_DIR, {settings.run_dir}. Check the folder.")
    if faults:
        raise SetupError("\n".join(faults))


async def _condition(database: Database) -> str:
    path = database.path
    if path and not _can_write(path):
        raise SetupError(f"Cannot write to {path}. Check DATABASE_URL, and that the folder is there and is yours.")
    found, wanted = (None, None) if path and not path.exists() else await revisions(database)
    if found is None:
        return "is new, and will be set up at the first start."
    if found != wanted:
        return f"has format {found}. The next start will back it up, and upgrade it to {wanted}."
    if damage := await database.damage():
        raise SetupError(f"The database {database} is damaged: {damage}. Restore a backup.")
    async with database.connect() as connection:
        total = await battles.count(connection)
        running = await battles.running_ids(connection)
        damaged = []
        for number in running:
            try:
                if row := await battles.find(connection, battle_id=number):
                    journal.record_of(row)
            except Unreadable:
                damaged.append(str(number))
    if damaged:
        raise SetupError(f"These battles cannot be read: {', '.join(damaged)}. Restore a backup, or use /battle end.")
    return f"has format {found}. Battles: {total:,}, of which {len(running):,} running."


def _can_write(path: Path) -> bool:
    return os.access(path.parent, os.W_OK) and (not path.exists() or os.access(path, os.W_OK))


def backup(file: Path) -> None:
    database = Database(read_settings().database_url)
    back_up(database, file)
    print(f"Backed {database} up to {file}.")


async def prune(finished: int | None, left: int | None, dry_run: bool) -> None:
    """`finished` and `left` are ages in days."""
    ages = [days for days in (finished, left) if days is not None]
    if not ages or not all(0 <= days <= _MOST_DAYS for days in ages):
        raise SetupError(
            f"Say what to prune, by an age from 0 to {_MOST_DAYS:,} days. "
            "Like: fracas prune --finished 180 --left 30 --dry-run"
        )
    async with _opened(read_settings().database_url) as database:
        await _check_current(database)
        work = erasure.find if dry_run else erasure.prune
        pruned = await work(database, finished_before=_days_ago(finished), left_before=_days_ago(left))
    print("This would delete, but nothing was changed:" if dry_run else "Deleted:")
    if finished is not None:
        print(f"Battles that finished {finished} days ago or more: {_counted(pruned.battles)}")
    if left is not None:
        print(f"All data of servers that removed the bot {left} days ago or more: {_counted(pruned.servers)}")


async def copy(target_url: str) -> None:
    try:
        read_url(target_url)
    except SetupError as error:
        raise SetupError(str(error).replace("DATABASE_URL", "The target")) from None
    async with _opened(read_settings().database_url) as source, _opened(target_url) as target:
        counts = await copy_database(source, target)
    print(f"Copied {source} to {target}, and checked every row:")
    for name, count in counts.items():
        print(f"  {name}: {count:,}")
    print("Set DATABASE_URL to the new database, and start the bot.")


async def upgrade(no_backup: bool) -> None:
    """What the first start of a new release would do to the database."""
    async with _opened(read_settings().database_url) as database:
        _, wanted = await revisions(database)
        async with claimed(database, Shards()):
            await migrate(database, backup=not no_backup)
    print(f"The database {database} has format {wanted}.")


@asynccontextmanager
async def _opened(url: str) -> AsyncIterator[Database]:
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


async def _check_current(database: Database) -> None:
    if database.path and not database.path.is_file():
        raise SetupError(f"There is no database at {database}. Check DATABASE_URL, like sqlite:///fracas.db.")
    found, wanted = await revisions(database)
    if found != wanted:
        raise SetupError(f"The database {database} is not set up for this release. Start the bot once, and try again.")


def _days_ago(days: int | None) -> int | None:
    return None if days is None else int(time.time()) - days * DAY


def _counted(ids: list[int]) -> str:
    if not ids:
        return "none"
    more = ", …" if len(ids) > _MOST_LISTED else ""
    return f"{len(ids):,} ({', '.join(map(str, ids[:_MOST_LISTED]))}{more})"
