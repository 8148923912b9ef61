"""What is due in the journals of one table: alarms, and posts that were left behind."""

from bot.storage import schedule
from bot.storage.database import Database
from bot.storage.schedule import Shards, Timed

GRACE = 30  # seconds that a handler has to post before the timer does it
FIRST_RETRY = 30  # seconds, doubling each time
LAST_RETRY = 3_600
MOST_FAILURES = 175  # about a week; after that only a command, or a change on the server, tries again


def retry_time(failures: int, now: int) -> int | None:
    """When to try again after so many failures in a row."""
    return None if failures >= MOST_FAILURES else now + min(LAST_RETRY, FIRST_RETRY << min(failures - 1, 16))


class Timetable:
    """The ids that it gives and takes are those of the table's rows."""

    def __init__(self, database: Database, shards: Shards, table: Timed) -> None:
        self._database = database
        self._shards = shards
        self._table = table

    async def next_time(self) -> int | None:
        """The earliest time at which anything is due."""
        return await self._database.read(schedule.next_time, self._table, self._shards)

    async def alarms(self, now: int) -> list[int]:
        return await self._database.read(schedule.with_alarm_due, self._table, self._shards, now)

    async def unposted(self, now: int) -> list[int]:
        return await self._database.read(schedule.with_posts_due, self._table, self._shards, now)

    async def hasten(self, now: int, guild_id: int | None = None) -> bool:
        """Make what is left behind due now: all of it after a start, or a server's failures after a change there."""
        if guild_id is None:
            return await self._database.write(schedule.make_all_posts_due, self._table, self._shards, now)
        return await self._database.write(schedule.make_failed_posts_due, self._table, guild_id, now)

    async def postpone(self, row_id: int, until: int) -> None:
        """Put off one that cannot be handled, so that it holds up no other."""
        await self._database.write(schedule.postpone, self._table, row_id, until)
