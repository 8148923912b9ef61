"""Getting a battle's journal onto Discord, one attempt at a time. What fails stays owed, and is retried."""

import logging
from dataclasses import replace

import discord

from bot.battle.model import BattleEntry, Committed, Delivery, Record
from bot.battle.transition import after_outage
from bot.client import Fracas
from cogs.delivery.attempt import Attempt, PendingReply
from cogs.delivery.publishing import Published, Publishing
from cogs.delivery.tidying import Tidier
from cogs.ui.discord_errors import UNKNOWN_CHANNEL, UNREACHABLE, Remedy, advice, remedy
from cogs.ui.replies import clock

log = logging.getLogger(__name__)

Owed = tuple[Record, list[BattleEntry]]
OUTAGE = 60  # an attempt that takes this long has hidden its battle, as a failure would


class Publisher(Publishing):
    def __init__(self, bot: Fracas) -> None:
        super().__init__(bot)
        self._tidier = Tidier(self._tasks)
        self._unsaved: dict[int, Delivery] = {}  # posted, by an attempt that failed before it could say so

    async def publish(self, committed: Committed, pending: PendingReply = PendingReply()) -> Published:
        """Post whatever the battle owes, up to the entry that was committed."""
        return await self._within_patience(committed.record.id, lambda: self._publish(committed, pending))

    async def catch_up(self, battle_id: int, /) -> Published:
        async with self._lock(battle_id):
            return await self._deliver(await self._bot.schedule.backlog(battle_id), PendingReply())

    async def handle_alarm(self, battle_id: int, /) -> Published:
        committed = await self._bot.battles.handle_alarm(battle_id, clock())
        return await self.publish(committed) if committed else Published(complete=True)

    async def stop(self) -> None:
        self._tidier.stop()
        await super().stop()

    async def _publish(self, committed: Committed, pending: PendingReply) -> Published:
        record = committed.record
        entry = committed.entry
        idle = record.delivery.due_at is None and record.id not in self._locks
        known = (record, [entry]) if entry and idle and record.delivery.seq == entry.seq - 1 else None
        async with self._lock(record.id):
            owed = known or await self._bot.schedule.backlog(record.id, entry.seq if entry else None)
            return await self._deliver(owed, pending)

    async def _deliver(self, owed: Owed | None, pending: PendingReply) -> Published:
        if owed is None:
            return Published(complete=True)
        record, entries = owed
        record = replace(record, delivery=self._unsaved.pop(record.id, record.delivery))
        shown = after_outage(record, clock())
        attempt = Attempt(self._bot, self._tasks, self._tidier, self._notices, shown, pending)
        self._began[record.id] = clock()
        try:
            try:
                await attempt.post(entries)
            except UNREACHABLE as error:
                log.warning("Battle %d could not post in channel %d: %r", record.id, record.channel_id, error)
                gone = isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL
                what_to_do = _advice(record, error)
                if what_to_do and pending.reply is None:
                    self._tasks.start(self._tell_the_gm(record, what_to_do))
                failed = await self._note_failure(record, attempt.delivery, for_good=gone)
                return replace(failed, advice=what_to_do)
            if record.deadline_at and clock() - self._began[record.id] >= OUTAGE:
                return await self._note_failure(record, attempt.delivery, for_good=False)
            await self._bot.schedule.delivered(record, attempt.delivery, shown)
        except BaseException:
            self._unsaved[record.id] = attempt.delivery
            raise
        finally:
            del self._began[record.id]
        return Published(complete=True, next_due=shown.alarm_at)

    async def _tell_the_gm(self, record: Record, what_to_do: str) -> None:
        if record.guild_id > 0:  # otherwise it is the direct messages that are closed
            words = f"I cannot post battle {record.id} in <#{record.channel_id}>, so it waits. {what_to_do}"
            await self._notices.by_direct_message(record.setup.gm, record.channel_id, words)

    async def _note_failure(self, record: Record, delivery: Delivery, *, for_good: bool) -> Published:
        retry_at = await self._bot.schedule.failed(record, delivery, clock(), for_good=for_good)
        return Published(complete=False, next_due=retry_at)


def _advice(record: Record, error: Exception) -> str:
    if remedy(error) is Remedy.TELL_THE_GM and record.guild_id > 0:
        return f"{advice(error)} To play elsewhere, use /battle move battle: {record.id} there."
    return advice(error)
