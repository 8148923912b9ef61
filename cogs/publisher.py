"""Getting the journal onto Discord, in order, with the card last. What fails stays owed, and is tried again."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.battles import notes
from bot.battles.record import Delivery, Entry, Outcome, Record
from bot.client import Fracas
from bot.storage.faults import StorageFault
from cogs import drawing
from cogs.cards import card
from cogs.posts import Post
from cogs.replies import UNREACHABLE, Interaction, clock, reply_to

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003


class Publisher:
    def __init__(self, bot: Fracas, wake_at: Callable[[int | None], None]) -> None:
        self._bot = bot
        self._wake_at = wake_at
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unsaved: dict[int, Delivery] = {}  # posted, while the database would not take the news

    async def publish(
        self, outcome: Outcome, interaction: Interaction | None = None, *, new_card: bool = False
    ) -> bool:
        """Post whatever the battle owes, up to this outcome's entry. False if some of it is still owed."""
        record, entry = outcome.record, outcome.entry
        if (
            entry
            and record.delivery.due_at is None
            and record.delivery.seq == entry.seq - 1
            and record.id not in self._locks
        ):
            known: tuple[Record, list[Entry]] | None = record, [entry]  # nothing else is owed or under way
        else:
            known = None
        return await self._publish(record.id, known, entry.seq if entry else None, interaction, new_card=new_card)

    async def catch_up(self, battle_id: int) -> None:
        await self._publish(battle_id, None, None, None, new_card=False)

    async def _publish(
        self,
        battle_id: int,
        known: tuple[Record, list[Entry]] | None,
        through: int | None,
        interaction: Interaction | None,
        *,
        new_card: bool,
    ) -> bool:
        lock = self._locks.setdefault(battle_id, asyncio.Lock())
        async with lock:
            if not (owed := known or await self._bot.schedule.backlog(battle_id, through)):
                return True
            record, entries = owed
            if unsaved := self._unsaved.pop(battle_id, None):
                record, entries = replace(record, delivery=unsaved), [e for e in entries if e.seq > unsaved.seq]
            run = _Run(self._bot, record, interaction)
            try:
                return await self._deliver(run, record, entries, new_card=new_card)
            except StorageFault:
                self._unsaved[record.id] = run.delivery
                raise

    async def _deliver(self, run: "_Run", record: Record, entries: list[Entry], *, new_card: bool) -> bool:
        try:
            for entry in entries:
                await run.post_entry(entry)
            if run.delivery.seq == record.seq:
                await run.post_card(anew=new_card)
        except UNREACHABLE as error:
            gone = isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL
            log.warning("Battle %d could not post in channel %d: %s", record.id, record.channel_id, error)
            self._wake_at(await self._bot.schedule.failed(record, run.delivery, clock(), for_good=gone))
            return False
        await self._bot.schedule.delivered(record, run.delivery, clock())
        self._wake_at(record.alarm_at)
        return True


class _Run:
    """One attempt at a battle's posts. `delivery` follows each message as it goes out."""

    def __init__(self, bot: Fracas, record: Record, interaction: Interaction | None) -> None:
        self.delivery = record.delivery
        self._bot, self._record = bot, record
        # Partial, because an archived thread may be missing from the cache. Sending reopens it.
        self._channel = bot.get_partial_messageable(record.channel_id, guild_id=record.guild_id)
        self._interaction = interaction if interaction and interaction.channel_id == record.channel_id else None
        self._card_is_fresh = False

    async def post_entry(self, entry: Entry) -> None:
        record = self._record
        if isinstance(entry.action, notes.Start) and record.prompt == entry.seq:
            # The first card is the opening post too.
            remarks = " ".join(r for event in entry.events if isinstance(event, notes.Started) for r in event.remarks)
            opening = card(record)
            opening.content = f"{opening.content}\n{remarks}".strip()
            posts = [opening, *(p for p in drawing.draw(entry, record) if p.pings)]
        else:
            history = (
                await self._bot.battles.history(record, last=entry.seq) if drawing.wants_history(entry, record) else ()
            )
            heavy = history or len(entry.events) > 200
            posts = (
                await asyncio.to_thread(drawing.draw, entry, record, history) if heavy else drawing.draw(entry, record)
            )
        own = self._interaction is not None and entry.interaction_id == self._interaction.id
        for part, post in list(enumerate(posts))[self.delivery.parts :]:
            message_id = await self._send(post, f"{record.id}.{entry.seq}.{part}", as_answer=own and not part)
            self.delivery = replace(self.delivery, parts=part + 1)
            if isinstance(entry.action, notes.Start) and record.prompt == entry.seq and not part:
                await self._adopt(message_id, stays=True)
        self.delivery = replace(self.delivery, seq=entry.seq, parts=0)

    async def post_card(self, *, anew: bool) -> None:
        """Redraw the card; or, for a new round or where it cannot be edited, post a new one at the bottom."""
        record, old = self._record, self.delivery
        if self._card_is_fresh and not anew:
            return
        if record.state.over and not anew:
            self.delivery = replace(old, card_id=None)
        else:
            if old.card_id and old.card_prompt == record.prompt and not anew and await self._edit(old.card_id):
                return
            nonce = f"{record.id}.{record.seq}.c{(old.card_id or 0) % 100_000}"
            message_id = await self._send(card(record), nonce, as_answer=anew)
            if record.state.over:
                return
            await self._adopt(message_id, stays=False)
        if old.card_id:
            with suppress(*UNREACHABLE):
                message = self._channel.get_partial_message(old.card_id)
                if not old.card_stays:
                    await message.delete()
                elif self._may("pin_messages"):
                    await message.unpin()

    async def _edit(self, card_id: int) -> bool:
        try:
            await self._channel.get_partial_message(card_id).edit(**card(self._record).editing())
        except discord.HTTPException as error:
            # Deleted, in an archived thread (50083), or past the cap on editing old messages (30046).
            log.info("Battle %d needs a new card: %s", self._record.id, error)
            return False
        return True

    async def _adopt(self, message_id: int, *, stays: bool) -> None:
        self.delivery = replace(self.delivery, card_id=message_id, card_prompt=self._record.prompt, card_stays=stays)
        self._card_is_fresh = True
        if self._may("pin_messages"):
            with suppress(*UNREACHABLE):
                await self._pin(message_id)

    async def _pin(self, message_id: int) -> None:
        """Discord's notice of the pin would follow every round, so it is cleared where it can be read."""
        message = self._channel.get_partial_message(message_id)
        await message.pin()
        if self._may("read_message_history"):
            async for later in self._channel.history(after=message, limit=10):
                if later.type is discord.MessageType.pins_add and later.author == self._bot.user:
                    await later.delete()

    async def _send(self, post: Post, nonce: str, *, as_answer: bool) -> int:
        if post.files and not self._may("attach_files"):
            post = post.without_files()
        if interaction := self._interaction:
            reply = reply_to(interaction)
            # A failed answer must not cost the post, which can still go by the channel.
            with suppress(*UNREACHABLE):
                if as_answer and not post.pings and self._can_answer(interaction):
                    if (message_id := await reply.public(post)) is not None:
                        return message_id
                elif as_answer:
                    await reply.defer()
        return (await self._channel.send(**post.sending(), nonce=nonce[-25:])).id

    def _can_answer(self, interaction: Interaction) -> bool:
        """An answer shows what it answers, which must not be a secret, a private panel, or a card about to go."""
        source = interaction.message
        if source is None:
            return not interaction.extras.get("secret")
        doomed = source.flags.ephemeral or (source.id == self.delivery.card_id and not self.delivery.card_stays)
        thread = isinstance(interaction.channel, discord.Thread)
        return not doomed or not self._may("send_messages_in_threads" if thread else "send_messages")

    def _may(self, permission: str) -> bool:
        """As far as is known: a refused request counts against the bot, so none is made in vain."""
        if self._interaction:
            return bool(getattr(self._interaction.app_permissions, permission))
        channel = self._bot.get_channel(self._record.channel_id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return True
        with suppress(discord.ClientException, AttributeError):
            return bool(getattr(channel.permissions_for(channel.guild.me), permission))
        return True
