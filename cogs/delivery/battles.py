"""Posting what a battle owes: its entries in order, and then its card."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from discord.utils import snowflake_time

from bot.battle import actions, journal
from bot.battle.model import BattleEntry, Record
from bot.battle.transition import with_clock_started
from bot.campaign.characters import portrait
from bot.client import Fracas
from bot.jobs import Requester, is_heavy
from bot.storage import battles, outbox
from bot.storage.battles import BattleRow
from bot.storage.database import Connection
from bot.storage.errors import Unreadable
from bot.storage.outbox import Job, Owed
from bot.worker import WorkerLost
from cogs.delivery.batch import PostBatch, Published
from cogs.delivery.channel import Channel
from cogs.ui import announcements
from cogs.ui.campaign_posts import with_portrait
from cogs.ui.cards import card, with_field, with_next_move
from cogs.ui.discord_errors import UNREACHABLE
from cogs.ui.posts import Post
from cogs.ui.replies import Reply, clock
from rules.errors import OverLimit

log = logging.getLogger(__name__)

OUTAGE = 60  # seconds. Posting that takes this long has hidden the battle, as a failure would
# Discord caps the edits of old messages (30046) with a 429, which discord.py sleeps through, so it looks like a slow
# answer. A new card is posted once such an edit has taken longer than the ordinary limit on edits could make it.
OLD = 3_600  # seconds
EDIT_PATIENCE = 8
_MOST_EVENTS_ON_THE_LOOP = 200


class Card(NamedTuple):
    id: int
    channel_id: int
    prompt: int
    is_opening: bool  # so it is never deleted


async def send(batch: PostBatch) -> Published:
    if found := await batch.bot.database.read(_read, batch):
        return await _Posting(batch, *found).send()
    while batch.rows:  # the battle has been deleted
        await batch.finish_row()
    return Published()


async def revise(bot: Fracas, record: Record, post: Post) -> None:
    row = await bot.database.read(battles.find, battle_id=record.id)
    if row and row.first_post:
        await Channel(bot, record.guild_id, record.channel_id).revise(row.first_post, post)


async def _read(connection: Connection, batch: PostBatch) -> tuple[BattleRow, Record, Sequence[BattleEntry]] | None:
    """What a handler has just committed is not decoded again, if the battle has stood still since."""
    first = batch.rows[0]
    if (row := await battles.find(connection, battle_id=first.subject_id)) is None:
        return None
    known = batch.handler.committed
    if known and known.entry and known.entry.seq == first.item == row.seq and known.record.alarm_at == row.alarm_at:
        return row, known.record, [known.entry]
    items = [owed.item for owed in batch.rows]
    page = await battles.read_entries(connection, row.id, min(items), max(items))
    return row, journal.record_of(row), [journal.StoredEntry(stored) for stored in page]


class _Posting:
    def __init__(self, batch: PostBatch, row: BattleRow, record: Record, entries: Sequence[BattleEntry]) -> None:
        self._batch = batch
        self._stored = row
        self._entries = {entry.seq: entry for entry in entries}
        self._card = Card(row.card_id, row.card_channel, row.card_prompt, row.card_stays) if row.card_id else None
        self._first_post = row.first_post
        self._record = self._after_outage(record) if any(owed.failures for owed in batch.rows) else record
        self._channel = Channel(batch.bot, record.guild_id, record.channel_id, batch.handler.reply, self._gm)
        self._tidying: list[Owed] = []  # not yet stored
        self._is_acknowledged = False

    async def send(self) -> Published:
        batch = self._batch
        record = self._record
        began = clock()
        try:
            while batch.rows:
                await self._send_row(batch.rows[0])
                if len(batch.rows) == 1 and record.deadline_at and clock() - began >= OUTAGE:
                    raise TimeoutError("its deadline must be looked at again")
                await batch.finish_row(self._note)
                self._hand_over_tidying()
        except UNREACHABLE as error:
            await batch.note(self._note)
            self._hand_over_tidying()
            way_on = f"To play elsewhere, use /battle move battle: {record.id} there."
            return await batch.failed(error, self._channel, f"battle {record.id}", way_on)
        return Published()

    def _after_outage(self, record: Record) -> Record:
        """A round gets its whole time again if failed posts hid its opening, or lasted past its deadline."""
        is_unseen = self._card is None or self._card.prompt != record.prompt
        if record.deadline_at and (is_unseen or record.deadline_at <= clock()):
            return with_clock_started(record, clock())
        return record

    async def _send_row(self, row: Owed) -> None:
        """The card comes after the last row, unless the battle has moved on, and so has another row to come."""
        record = self._record
        is_last = len(self._batch.rows) == 1
        if self._card and self._card.channel_id != record.channel_id:
            self._retire_card()
        if row.job == "new card":
            if is_last:
                reply = self._channel.reply
                await self._post_card(answers=reply.interaction.id if reply else None)
            return
        has_posted_card = await self._post_entry(self._entries[row.item])
        if has_posted_card or not is_last or row.item < record.seq:
            return
        if record.state.over:
            self._retire_card()
        elif not await self._edit_card():
            await self._post_card()

    async def _post_entry(self, entry: BattleEntry) -> bool:
        """Whether that has posted the card, which is the opening post too."""
        record = self._record
        opens = isinstance(entry.action, actions.Start) and record.prompt == entry.seq and not record.state.over
        posts = announcements.draw_opening(entry, record) if opens else await _draw(self._batch.bot, entry, record)
        message_id = None
        for part, post in self._batch.unposted(posts):
            nonce = f"{record.id}.{entry.seq}.{part}"
            message_id = await self._post(post, nonce, answers=entry.interaction_id if part == 0 else None)
            if (entry.seq, part) == (1, 0):
                self._first_post = message_id
        if opens and message_id is not None:
            self._adopt_card(message_id, is_opening=True)
            return True
        return False

    async def _edit_card(self) -> bool:
        """False if it is an earlier round's, or could not be edited in time."""
        if self._card is None or self._card.prompt != self._record.prompt:
            return False
        card_id = self._card.id
        edit = partial(self._channel.try_to_edit, card_id, replace(card(self._record), keeps_files=True))
        self._acknowledge()
        editing = self._batch.tasks.start_in_turn(card_id, edit)
        is_old = clock() - snowflake_time(card_id).timestamp() >= OLD
        await asyncio.wait([editing], timeout=EDIT_PATIENCE if is_old else None)
        return editing.done() and editing.result()

    async def _post_card(self, answers: int | None = None) -> None:
        record = self._record
        nonce = f"{record.id}.{record.seq}.c{self._card.id % 100_000 if self._card else 0}"
        message_id = await self._post(with_field(card(record), record), nonce, answers)
        self._retire_card()
        if not record.state.over:
            self._adopt_card(message_id, is_opening=False)

    def _adopt_card(self, message_id: int, *, is_opening: bool) -> None:
        self._card = Card(message_id, self._record.channel_id, self._record.prompt, is_opening)
        if self._channel.may_pin():
            self._tidy(self._card, "pin", 0 if is_opening else self._batch.bot.pin_after)

    def _retire_card(self) -> None:
        """A line stays in place of the opening card, or of one that the battle has moved away from."""
        if (old := self._card) is None:
            return
        self._card = None
        if old.is_opening or old.channel_id != self._record.channel_id:
            self._tidy(old, "shrink", 0)
            self._tidy(old, "unpin", self._batch.bot.pin_after)  # as long as the next card may go without a pin
        else:
            self._tidy(old, "delete", 0)

    def _tidy(self, card: Card, job: Job, wait: int) -> None:
        record = self._record
        self._tidying.append(Owed(record.guild_id, "card", card.id, record.id, clock() + wait, job, card.channel_id))

    def _hand_over_tidying(self) -> None:
        self._batch.to_tidy += [row.queue for row in self._tidying if row.is_due(clock())]
        self._tidying.clear()

    async def _note(self, connection: Connection) -> None:
        record = self._record
        card = self._card or Card(0, 0, 0, is_opening=False)
        await battles.change(
            connection,
            record.id,
            card_id=card.id or None,
            card_channel=card.channel_id,
            card_prompt=card.prompt,
            card_stays=card.is_opening,
            first_post=self._first_post,
        )
        if record.deadline_at != (old := self._stored.deadline_at):
            await battles.move_deadline(connection, record.id, old, record.deadline_at, record.alarm_at)
        await outbox.add(connection, *self._tidying)
        if record.state.over or any(row.channel_id != record.channel_id for row in self._tidying):
            await outbox.hasten_tidying(connection, record.id, clock())  # no next card will be pinned there

    async def _post(self, post: Post, nonce: str, answers: int | None) -> int:
        doomed = self._card.id if self._card and not self._card.is_opening else None
        if answers and (message_id := await self._channel.answer(answers, post, doomed)) is not None:
            return message_id
        if self._channel.is_answering(answers):
            self._acknowledge()
        return await self._channel.send(post, nonce)

    def _acknowledge(self) -> None:
        """Close the interaction alongside the next request, which need not wait a round trip for that."""
        reply = self._channel.reply
        if reply and not self._is_acknowledged and not reply.answered:
            self._is_acknowledged = True
            self._batch.tasks.start(_close(reply, self._batch.handler.done))

    async def _gm(self) -> int:
        return self._record.setup.gm


async def _close(reply: Reply, done: Post | None) -> None:
    with suppress(*UNREACHABLE):  # the handler tries once more when the posts are out
        await reply.done(done)


async def _draw(bot: Fracas, entry: BattleEntry, record: Record) -> list[Post]:
    """With less, if need be: a post that cannot be drawn must not hold up those behind it."""
    if announcements.wants_history(entry, record):
        try:
            return await _draw_with(bot, entry, record, await bot.battles.history(record, last=max(entry.seq, 2)))
        except (Unreadable, OverLimit, WorkerLost) as error:
            log.warning("Battle %d ends without its chart: %s", record.id, error)
    try:
        return await _draw_with(bot, entry, record, ())
    except (OverLimit, WorkerLost) as error:
        log.warning("Entry %d of battle %d could not be drawn: %s", entry.seq, record.id, error)
        return [with_next_move(Post(content=announcements.UNDRAWN), record)]


async def _draw_with(bot: Fracas, entry: BattleEntry, record: Record, history: Sequence[BattleEntry]) -> list[Post]:
    if is_heavy(entry, *history):
        return await bot.jobs.run_long(Requester(record.guild_id), announcements.draw, entry, record, history)
    if history or len(entry.events) > _MOST_EVENTS_ON_THE_LOOP:
        return await asyncio.to_thread(announcements.draw, entry, record, history)
    return with_portrait(announcements.draw(entry, record), await portrait(bot.runner, record, entry.events))
