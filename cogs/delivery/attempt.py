"""One attempt at the posts that a battle owes: its entries in order, and the card last."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from discord.utils import snowflake_time

from bot.battle import actions, events
from bot.battle.model import BattleEntry, Record
from bot.client import Fracas
from cogs.delivery.channel import BattleChannel
from cogs.delivery.drawing import draw_entry
from cogs.delivery.gm_notices import GmNotices
from cogs.delivery.retiring import retire, retire_left_behind
from cogs.delivery.tasks import Tasks
from cogs.delivery.tidying import Tidier
from cogs.ui import announcements
from cogs.ui.cards import card, with_field
from cogs.ui.discord_errors import UNREACHABLE
from cogs.ui.posts import Post
from cogs.ui.replies import Reply, clock

# Discord caps the edits of old messages (30046) with a 429, which discord.py sleeps through, so it looks like a slow
# answer. A new card is posted once such an edit has taken longer than the ordinary limit on edits could make it.
OLD = 3_600  # seconds
EDIT_PATIENCE = 8


@dataclass(frozen=True, slots=True)
class PendingReply:
    """The command or tap that is waiting for these posts, if any."""

    reply: Reply | None = None
    done: Post | None = None  # shown in private where no post is the answer
    new_card: bool = False


class Attempt:
    """`delivery` follows each message as it goes out."""

    def __init__(
        self, bot: Fracas, tasks: Tasks, tidier: Tidier, notices: GmNotices, record: Record, pending: PendingReply
    ) -> None:
        self.delivery = record.delivery
        self._bot = bot
        self._tasks = tasks
        self._tidier = tidier
        self._record = record
        self._pending = pending
        warn = partial(notices.in_channel, record.setup.gm)
        self._channel = BattleChannel(bot, record.guild_id, record.channel_id, pending.reply, warn)
        self._card_is_fresh = False
        self._acknowledged = False
        self._editing: asyncio.Task[bool] | None = None  # an edit of the card, which may be slow to land

    async def post(self, entries: Sequence[BattleEntry]) -> None:
        for entry in entries:
            if entry.seq > self.delivery.seq:
                await self._post_entry(entry)
                if entry is not entries[-1]:
                    await self._bot.schedule.posted_so_far(self._record.id, self.delivery)
        if self.delivery.seq == self._record.seq and (self._pending.new_card or not self._card_is_fresh):
            await self._post_card()

    async def _post_entry(self, entry: BattleEntry) -> None:
        record = self._record
        reply = self._channel.reply
        opens = isinstance(entry.action, actions.Start) and record.prompt == entry.seq
        posts = announcements.draw_opening(entry, record) if opens else await draw_entry(self._bot, entry, record)
        own = reply is not None and entry.interaction_id == reply.interaction.id
        for part, post in list(enumerate(posts))[self.delivery.parts :]:
            message_id = await self._posted_before_a_crash(entry, post) if part == 0 and not own else None
            if message_id is None:
                message_id = await self._send(post, f"{record.id}.{entry.seq}.{part}", as_answer=own and part == 0)
            if (entry.seq, part) == (1, 0):
                self.delivery = replace(self.delivery, first_post=message_id)
            if opens and post is posts[-1]:
                self._adopt(message_id, opening=True)
            self.delivery = replace(self.delivery, parts=part + 1)
        self.delivery = replace(self.delivery, seq=entry.seq, parts=0)
        if isinstance(entry.action, actions.Relocate):
            self._retire_card_left_behind(entry)

    async def _posted_before_a_crash(self, entry: BattleEntry, post: Post) -> int | None:
        """Only the first entry that is owed can have gone out without that being noted."""
        noted = self._record.delivery
        if entry.interaction_id is None or entry.seq != noted.seq + 1 or noted.failures:
            return None
        return await self._channel.find_answer(entry.interaction_id, post)

    async def _post_card(self) -> None:
        """Redraw the card; or, for a new round or where it cannot be edited, post a new one at the bottom."""
        record = self._record
        anew = self._pending.new_card
        if record.state.over and not anew:
            self._retire_card()
            self._tidier.hasten(record.id)
        elif anew or not await self._redraw_card():
            nonce = f"{record.id}.{record.seq}.c{(self.delivery.card_id or 0) % 100_000}"
            message_id = await self._send(with_field(card(record), record), nonce, as_answer=anew)
            if not record.state.over:
                self._retire_card()
                self._adopt(message_id)

    async def _redraw_card(self) -> bool:
        """False if it is an earlier round's, or could not be edited in time."""
        old = self.delivery
        if not old.card_id or old.card_prompt != self._record.prompt:
            return False
        edit = replace(card(self._record), keeps_files=True)
        self._acknowledge()
        self._editing = self._tasks.start(self._channel.try_to_edit(old.card_id, edit))
        is_old = clock() - snowflake_time(old.card_id).timestamp() >= OLD
        await asyncio.wait([self._editing], timeout=EDIT_PATIENCE if is_old else None)
        return self._editing.done() and self._editing.result()

    def _retire_card(self) -> None:
        old = self.delivery
        self.delivery = replace(old, card_id=None)
        retire(self._tidier, self._record, self._channel, old, self._editing)

    def _retire_card_left_behind(self, entry: BattleEntry) -> None:
        for event in entry.events:
            if isinstance(event, events.Relocated) and event.old_card:
                channel = BattleChannel(self._bot, self._record.guild_id, event.old_channel)
                retire_left_behind(self._tidier, self._record, channel, event.old_card)

    def _adopt(self, message_id: int, *, opening: bool = False) -> None:
        self.delivery = replace(self.delivery, card_id=message_id, card_prompt=self._record.prompt, card_stays=opening)
        self._card_is_fresh = True
        self._tidier.pin(self._record.id, self._channel, message_id, at_once=opening)

    async def _send(self, post: Post, nonce: str, *, as_answer: bool) -> int:
        message_id = await self._answer(post) if as_answer else None
        return await self._channel.send(post, nonce) if message_id is None else message_id

    async def _answer(self, post: Post) -> int | None:
        """The message's id, if the post could be the interaction's answer."""
        old = self.delivery
        doomed = None if old.card_stays else old.card_id
        message_id = await self._channel.answer(post, doomed=doomed)
        if message_id is None:
            self._acknowledge()
        return message_id

    def _acknowledge(self) -> None:
        """Close the interaction alongside the next request, which need not wait a round trip for that."""
        reply = self._channel.reply
        if reply and not self._acknowledged and not reply.answered:
            self._acknowledged = True
            self._tasks.start(_close(reply, self._pending.done))


async def _close(reply: Reply, done: Post | None) -> None:
    with suppress(*UNREACHABLE):  # the handler tries once more when the posts are out
        await reply.done(done)
