"""Doing what the outbox holds: at once for the handler that committed it, and otherwise by one loop.

The loop also rings the alarms of battles and of calls for rolls. It sleeps until the next thing is due, so an idle bot
does nothing.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import cast

import discord
from discord.ext import commands

from bot.battle.model import Committed, Record
from bot.campaign import roll_calls
from bot.campaign.entries import Entry
from bot.client import Fracas
from bot.runner import Actor
from bot.storage import campaign_entries, outbox
from bot.storage.errors import StorageFault
from bot.storage.outbox import Queue
from bot.worker import WorkerLost
from cogs.delivery import battles, campaigns, tidying
from cogs.delivery.batch import Handler, PostBatch, Published
from cogs.delivery.tasks import Tasks
from cogs.ui.posts import Post
from cogs.ui.replies import Reply, clock
from rules.errors import Illegal

log = logging.getLogger(__name__)

# All in seconds.
PATIENCE = 10  # that a handler waits for its posts, which then go on without it
SHUTDOWN_WAIT = 3
AFTER_A_SETBACK = 10
AFTER_A_FAULT = 60  # of the database
AFTER_DAMAGE = 3_600

_MOST_AT_ONCE = 100  # that the loop begins in a second, so that commands get their turn
_EVERYTHING = 2**31  # more than any item
_SENDERS = {"battle": battles.send, "campaign": campaigns.send, "card": tidying.send}


class Outbox(commands.Cog):
    def __init__(self, bot: Fracas) -> None:
        self._bot = bot
        self._tasks = Tasks()
        self._in_hand: set[Queue] = set()  # what the loop has begun, or is leaving alone after an error
        self._timer: asyncio.TimerHandle | None = None
        self._is_awake = False
        self._looks_again = False
        self._is_stopped = False

    @classmethod
    def of(cls, bot: Fracas) -> "Outbox":
        return cast("Outbox", bot.cogs[cls.__cog_name__])

    async def publish(
        self, result: Committed | Entry, reply: Reply | None = None, done: Post | None = None
    ) -> Published:
        """Post what was committed, after whatever its queue owes from before. Later rows are left to their handlers."""
        if isinstance(result, Committed):
            handler = Handler(reply, done, result)
            return await self._wait_for(Queue("battle", result.record.id), result.record.seq, handler)
        published = Published()
        if result.row.channel_id:
            published = await self._wait_for(Queue("campaign", result.row.channel_id), result.id, Handler(reply))
        await self.publish_battles(result.reached)
        return published

    async def publish_battles(self, battle_ids: Iterable[int]) -> None:
        """Post what a command has added to battles that it was not addressed to."""
        for battle_id in battle_ids:
            await self._wait_for(Queue("battle", battle_id), _EVERYTHING, Handler())

    async def revise(self, record: Record, post: Post) -> None:
        """Put this in place of a battle's first message, if that is out and can be edited."""
        await battles.revise(self._bot, record, post)

    async def stop(self) -> None:
        self._is_stopped = True
        self._set_timer(None)
        await self._tasks.stop(SHUTDOWN_WAIT)

    async def _wait_for(self, queue: Queue, through: int, handler: Handler) -> Published:
        """The sending is a task of its own, so that it is not cancelled when the wait ends."""

        async def send() -> Published:
            try:
                return await self._send(queue, through, handler)
            except StorageFault:  # whose words would say that nothing was changed
                return Published(complete=False)
            finally:
                self.wake()

        sending = self._tasks.start_in_turn(queue, send)
        await asyncio.wait([sending], timeout=PATIENCE)
        return sending.result() if sending.done() else Published(complete=False)

    async def _send(self, queue: Queue, through: int | None, handler: Handler) -> Published:
        """The queue's rows up to that item, or else up to the last that is due."""
        rows = await self._bot.database.read(outbox.read, queue)
        while rows and not (rows[-1].is_due(clock()) if through is None else rows[-1].item <= through):
            rows.pop()
        if not rows:
            return Published()
        batch = PostBatch(self._bot, self._tasks, rows, handler)
        try:
            return await _SENDERS[queue.kind](batch)
        except Exception:
            await batch.put_off()  # so that the messages that are out are not posted again
            raise
        finally:
            for card in batch.to_tidy:
                self._begin(card, Handler(handler.reply))

    # The loop

    def wake(self) -> None:
        """Look at what is due, and when the next thing is."""
        self._looks_again = True
        if not (self._is_awake or self._is_stopped):
            self._is_awake = True
            self._tasks.start(self._loop())

    async def _loop(self) -> None:
        try:
            while self._looks_again and not self._is_stopped:
                self._looks_again = False
                await self._begin_what_is_due()
        except StorageFault as fault:
            log.warning("The outbox could not be read, and will be tried again: %s", fault)
            self._set_timer(clock() + AFTER_A_FAULT)
        finally:
            self._is_awake = False

    async def _begin_what_is_due(self) -> None:
        most = len(self._in_hand) + _MOST_AT_ONCE
        due, next_time = await self._bot.database.read(outbox.due, self._bot.served, clock(), most)
        self._set_timer(next_time)
        for queue in due:
            self._begin(queue, Handler())
        if len(due) == most:
            self._looks_again = True
            await asyncio.sleep(1)

    def _set_timer(self, at: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        if at is not None and not self._is_stopped:
            self._timer = asyncio.get_running_loop().call_later(max(0, at - clock()), self.wake)

    def _begin(self, queue: Queue, handler: Handler) -> None:
        """Each gets a task of its own, so that a slow channel delays no other."""
        if queue not in self._in_hand:
            self._in_hand.add(queue)
            self._tasks.start(self._handle(queue, handler))

    async def _handle(self, queue: Queue, handler: Handler) -> None:
        """One that fails is left alone for a while, so that it stops neither the others nor the loop."""
        try:
            if queue.kind in _SENDERS:
                await self._tasks.start_in_turn(queue, lambda: self._send(queue, None, handler))
            elif result := await self._ring(*queue):
                await self.publish(result)
        except (Illegal, WorkerLost) as refusal:  # a long round was overtaken by a player, or lost its worker
            log.info("%s %d will be tried again: %s", *queue, refusal)
            pause = AFTER_A_SETBACK
        except StorageFault:
            pause = AFTER_A_FAULT
        except Exception:
            log.exception("Could not handle %s %d, so it is put off for an hour", *queue)
            pause = AFTER_DAMAGE
        else:
            self._let_go(queue)
            return
        asyncio.get_running_loop().call_later(pause, self._let_go, queue)

    def _let_go(self, queue: Queue) -> None:
        self._in_hand.discard(queue)
        self.wake()

    async def _ring(self, alarm: str, subject_id: int) -> Committed | Entry | None:
        if alarm == outbox.BATTLE_ALARM:
            return await self._bot.battles.handle_alarm(subject_id, clock())
        if (found := await self._bot.database.read(campaign_entries.by_id, subject_id)) is None:
            return None
        deadline = Actor.clock(found.entry.guild_id, found.entry.channel_id or 0, clock())
        return await self._bot.runner.write(deadline, roll_calls.handle_alarm, subject_id)

    # Whatever may have opened a channel again

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        with suppress(StorageFault):  # each row is then tried at its own time
            await self._bot.database.write(outbox.hasten_all, self._bot.served, clock())
        self.wake()

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self._try_again(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        """Raw, since a thread that was archived is not in the cache."""
        await self._try_again(payload.guild_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Someone has mentioned the bot in a private thread, where it can now post."""
        await self._try_again(thread.guild.id)

    async def _try_again(self, guild_id: int) -> None:
        with suppress(StorageFault):
            await self._bot.database.write(outbox.hasten_server, guild_id, clock())
        self.wake()
