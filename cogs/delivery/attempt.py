"""One attempt at the posts that a battle owes: its entries in order, and the card last."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.battles import actions, events
from bot.battles.model import Delivery, Entry, PostAbove, Record
from bot.client import Fracas
from bot.text.markup import DISCORD
from cogs.delivery.channel import BattleChannel
from cogs.delivery.drawing import draw_entry
from cogs.delivery.tasks import Tasks
from cogs.delivery.tidying import Tidier
from cogs.ui import announcements, shared_card
from cogs.ui.cards import bare_card, card
from cogs.ui.field_picture import with_field
from cogs.ui.posts import Post
from cogs.ui.replies import UNREACHABLE, Interaction, reply_to

# Discord caps the edits of old messages (30046) with a 429, which discord.py sleeps through.
EDIT_PATIENCE = 2  # seconds, after which a new card is posted


@dataclass(frozen=True, slots=True)
class Occasion:
    """What the posts answer, if anything."""

    interaction: Interaction | None = None
    done: Post | None = None  # shown in private where no post is the answer
    new_card: bool = False


class Attempt:
    """`delivery` follows each message as it goes out."""

    def __init__(self, bot: Fracas, tasks: Tasks, tidier: Tidier, record: Record, occasion: Occasion) -> None:
        self.delivery = record.delivery
        self._bot = bot
        self._tasks = tasks
        self._tidier = tidier
        self._record = record
        self._occasion = occasion
        self._channel = BattleChannel(bot, record.guild_id, record.channel_id, occasion.interaction)
        self._card_is_fresh = False
        self._acknowledged = False

    async def post(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.seq > self.delivery.seq:
                await self._post_entry(entry)
                if entry is not entries[-1]:
                    await self._bot.schedule.posted_so_far(self._record.id, self.delivery)
        if self.delivery.seq == self._record.seq and (self._occasion.new_card or not self._card_is_fresh):
            await self._post_card()

    async def _post_entry(self, entry: Entry) -> None:
        record = self._record
        interaction = self._channel.interaction
        opens = isinstance(entry.action, actions.Start) and record.prompt == entry.seq
        posts = announcements.draw_opening(entry, record) if opens else await draw_entry(self._bot, entry, record)
        own = interaction is not None and entry.interaction_id == interaction.id
        above_old_card = self.delivery.above_card
        brings_new_card = entry.seq == record.prompt == record.seq and not (opens or record.state.over)
        for part, post in list(enumerate(posts))[self.delivery.parts :]:
            nonce = f"{record.id}.{entry.seq}.{part}"
            as_answer = own and part == 0
            may_share = brings_new_card and post is posts[-1] and not self._occasion.new_card
            if not (may_share and await self._send_with_card(post, nonce, as_answer=as_answer)):
                message_id = await self._answer(post, as_answer) or await self._channel.send(post, nonce)
                if opens and part == 0:
                    self._adopt(message_id, opening=True)
            self.delivery = replace(self.delivery, parts=part + 1)
        self.delivery = replace(self.delivery, seq=entry.seq, parts=0)
        if isinstance(entry.action, actions.Relocate):
            self._retire_card_left_behind(entry, above_old_card)

    async def _send_with_card(self, post: Post, nonce: str, *, as_answer: bool) -> bool:
        """False if the post and the new card have to go one by one."""
        allowed = self._channel.allowed
        shared = shared_card.share(allowed(post), allowed(with_field(bare_card(self._record), self._record)))
        if shared is None:
            return False
        both, above = shared
        message_id = await self._answer(both, as_answer) or await self._channel.offer(both, nonce)
        if message_id is None:
            return False
        self._retire(self.delivery)
        self._adopt(message_id, above=above)
        return True

    async def _post_card(self) -> None:
        """Redraw the card; or, for a new round or where it cannot be edited, post a new one at the bottom."""
        record = self._record
        anew = self._occasion.new_card
        old = self.delivery
        if record.state.over and not anew:
            self.delivery = replace(old, card_id=None, above_card=None)
            self._retire(old)
            self._tidier.hasten(record.id)
            return
        editing = None
        is_this_rounds = old.card_prompt == record.prompt and not anew
        if old.card_id and is_this_rounds and (edit := shared_card.redrawn(record, old.above_card)):
            self._acknowledge()
            editing = self._tasks.start(self._channel.try_to_edit(old.card_id, edit))
            await asyncio.wait([editing], timeout=EDIT_PATIENCE)
            if editing.done() and editing.result():
                return
        post = with_field(card(record), record)
        nonce = f"{record.id}.{record.seq}.c{(old.card_id or 0) % 100_000}"
        message_id = await self._answer(post, anew) or await self._channel.send(post, nonce)
        if record.state.over:
            return
        self._adopt(message_id)
        if editing and old.above_card:  # the edit may yet land, and would bring the card back
            editing.add_done_callback(lambda _: self._retire(old))
        else:
            self._retire(replace(old, card_stays=False) if editing else old)

    def _retire(self, old: Delivery) -> None:
        record = self._record
        if old.card_id is None:
            return
        if old.above_card:
            self._tidier.strip(record.id, self._channel, old.card_id, shared_card.without_card(old.above_card))
        elif old.card_stays:
            self._tidier.shrink(record.id, self._channel, old.card_id, _opening_line(record))
        else:
            self._tidier.delete(record.id, self._channel, old.card_id)

    def _retire_card_left_behind(self, entry: Entry, above: PostAbove | None) -> None:
        record = self._record
        words = f"Battle {record.id} has moved."
        for event in entry.events:
            if isinstance(event, events.Relocated) and event.old_card:
                channel = BattleChannel(self._bot, record.guild_id, event.old_channel)
                if above:
                    left = replace(shared_card.without_card(above), content=words, keeps_content=False)
                    self._tidier.strip(record.id, channel, event.old_card, left)
                else:
                    self._tidier.shrink(record.id, channel, event.old_card, Post(content=words))
                self._tidier.hasten(record.id)

    def _adopt(self, message_id: int, *, opening: bool = False, above: PostAbove | None = None) -> None:
        self.delivery = replace(
            self.delivery, card_id=message_id, card_prompt=self._record.prompt, card_stays=opening, above_card=above
        )
        self._card_is_fresh = True
        self._tidier.pin(self._record.id, self._channel, message_id, at_once=opening)

    async def _answer(self, post: Post, wanted: bool) -> int | None:
        """The message's id, if the post could be the interaction's answer."""
        if not wanted:
            return None
        old = self.delivery
        doomed = None if old.card_stays or old.above_card else old.card_id
        message_id = await self._channel.answer(post, doomed=doomed)
        if message_id is None:
            self._acknowledge()
        return message_id

    def _acknowledge(self) -> None:
        """Close the interaction alongside the next request, which need not wait a round trip for that."""
        interaction = self._channel.interaction
        if interaction and not self._acknowledged and not reply_to(interaction).answered:
            self._acknowledged = True
            self._tasks.start(_close(interaction, self._occasion.done))


async def _close(interaction: Interaction, done: Post | None) -> None:
    with suppress(*UNREACHABLE):  # the handler tries once more when the posts are out
        await reply_to(interaction).done(done)


def _opening_line(record: Record) -> Post:
    first, second = record.system.position_text.side_names(record.state)
    title = DISCORD.bold(f"{DISCORD.name(first)} v {DISCORD.name(second)}")
    return Post(content=f"{title} · battle {record.id} begins")
