"""`fracas prune`, `fracas copy` and `fracas upgrade`, and what they report."""

import time

from bot.storage import pruning
from bot.storage.claim import Shards, claimed
from bot.storage.copying import copy_database
from bot.storage.database import Database
from bot.storage.errors import SetupError
from bot.storage.migrate import migrate, revisions

DAY = 86_400
_MOST_DAYS = 36_500
_MOST_LISTED = 20


async def prune(url: str, *, finished: int | None, left: int | None, dry_run: bool) -> str:
    """`finished` and `left` are ages in days."""
    ages = [days for days in (finished, left) if days is not None]
    if not ages or not all(0 <= days <= _MOST_DAYS for days in ages):
        raise SetupError(
            f"Say what to prune, by an age from 0 to {_MOST_DAYS:,} days. "
            "Like: fracas prune --finished 180 --left 30 --dry-run"
        )
    database = Database(url)
    try:
        await _check_current(database)
        work = pruning.find if dry_run else pruning.prune
        pruned = await work(database, finished_before=_days_ago(finished), left_before=_days_ago(left))
    finally:
        await database.close()
    lines = ["This would delete, but nothing was changed:" if dry_run else "Deleted:"]
    if finished is not None:
        lines.append(f"Battles that finished {finished} days ago or more: {_counted(pruned.battles)}")
    if left is not None:
        lines.append(f"All data of servers that removed the bot {left} days ago or more: {_counted(pruned.servers)}")
    return "\n".join(lines)


async def copy(source_url: str, target_url: str) -> str:
    source = Database(source_url)
    try:
        target = Database(target_url)
    except SetupError as error:
        raise SetupError(str(error).replace("DATABASE_URL", "The target")) from None
    try:
        counts = await copy_database(source, target)
    finally:
        await source.close()
        await target.close()
    return "\n".join(
        [
            f"Copied {source} to {target}, and checked every row:",
            *(f"  {name}: {count:,}" for name, count in counts.items()),
            "Set DATABASE_URL to the new database, and start the bot.",
        ]
    )


async def upgrade(url: str, *, backup: bool) -> str:
    """What the first start of a new release would do to the database."""
    database = Database(url)
    try:
        _, wanted = await revisions(database)
        async with claimed(database, Shards()):
            await migrate(database, backup=backup)
    finally:
        await database.close()
    return f"The database {database} has format {wanted}."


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
