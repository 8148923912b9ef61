"""`fracas doctor`: checks the set-up without asking Discord, and without changing the database."""

import os
from collections.abc import Callable
from pathlib import Path

import discord

from bot.battle import journal
from bot.client import PERMISSIONS
from bot.host.config import Settings
from bot.storage import battles
from bot.storage.database import Database
from bot.storage.errors import SetupError, StorageFault, Unreadable
from bot.storage.migrate import revisions


async def examine(settings: Settings, say: Callable[[str], None]) -> None:
    """Say what is well, and then raise `SetupError` with everything that is not."""
    faults = []
    try:
        link = discord.utils.oauth_url(settings.application_id(), permissions=PERMISSIONS)
        say(f"Token: it has the right shape. Only Discord can say that it is current.\nInvite link: {link}")
    except SetupError as error:
        faults.append(str(error))
    try:
        say(await _examine_database(Database(settings.database_url)))
    except SetupError as error:
        faults.append(str(error))
    if settings.run_dir and not os.access(settings.run_dir, os.W_OK):
        faults.append(f"Cannot write to RUN_DIR, {settings.run_dir}. Check the folder.")
    if faults:
        raise SetupError("\n".join(faults))


async def _examine_database(database: Database) -> str:
    try:
        return f"Database: {database} {await _condition(database)}"
    except StorageFault as error:
        raise SetupError(f"The database {database} failed: {error.detail}. Restore a backup.") from None
    finally:
        await database.close()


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
