"""What is due across battles: alarms, posts that were left behind, and whom each battle waits for."""

from bot.battle import journal
from bot.battle.model import BattleEntry, Delivery, Record
from bot.runner import Actor
from bot.schedule import Timetable, retry_time
from bot.storage import battles, schedule
from bot.storage.database import Connection, Database
from bot.storage.schedule import RunningBattle, Shards


class Schedule(Timetable):
    def __init__(self, database: Database, shards: Shards) -> None:
        super().__init__(database, shards, "battles")

    async def backlog(self, battle_id: int, through: int | None = None) -> tuple[Record, list[BattleEntry]] | None:
        """The battle, and its entries that have not been posted."""
        return await self._database.read(_backlog, battle_id, through)

    async def delivered(self, record: Record, delivery: Delivery, shown: Record) -> None:
        """Note what is out, and the deadline that was shown, if an outage has made it later than the record's."""
        await self._database.write_unsynced(_note_delivered, record, delivery, shown)  # losing this only repeats a post

    async def posted_so_far(self, battle_id: int, delivery: Delivery) -> None:
        """In the middle of a backlog, so that a crash there repeats one post and not all of them."""
        await self._database.write_unsynced(battles.change, battle_id, **_columns(delivery))

    async def failed(self, record: Record, delivery: Delivery, now: int, *, for_good: bool) -> int | None:
        """Note a post that failed, and say when to try again. A deleted channel waits for `/battle move`."""
        failures = record.delivery.failures + 1
        retry_at = None if for_good else retry_time(failures, now)
        await self._database.write(battles.change, record.id, **_columns(delivery), failures=failures, post_at=retry_at)
        return retry_at

    async def running(self, actor: Actor, *, awaiting: bool = False) -> list[RunningBattle]:
        """The server's running battles, or just those that wait for this user."""
        return await self._database.read(schedule.running, actor.guild_id, actor.user_id if awaiting else None)


async def _backlog(
    connection: Connection, battle_id: int, through: int | None
) -> tuple[Record, list[BattleEntry]] | None:
    if (row := await battles.find(connection, battle_id=battle_id)) is None:
        return None
    last = min(through or row.seq, row.seq)
    page = await battles.read_entries(connection, battle_id, row.posted_seq + 1, last)
    return journal.record_of(row), [journal.entry_of(stored) for stored in page]


async def _note_delivered(connection: Connection, record: Record, delivery: Delivery, shown: Record) -> None:
    if shown.deadline_at != record.deadline_at:
        await schedule.move_deadline(
            connection, record.id, record.deadline_at, deadline_at=shown.deadline_at, alarm_at=shown.alarm_at
        )
    await schedule.mark_delivered(connection, record.id, delivery.seq, **_columns(delivery))


def _columns(delivery: Delivery) -> dict[str, object]:
    return {
        "posted_seq": delivery.seq,
        "posted_parts": delivery.parts,
        "card_id": delivery.card_id,
        "card_prompt": delivery.card_prompt,
        "card_stays": delivery.card_stays,
        "first_post": delivery.first_post,
    }
