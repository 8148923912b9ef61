"""Getting a campaign's entries onto Discord, in order for each channel. What fails stays owed, and is retried."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.campaign import roll_calls
from bot.campaign.characters import portrait_in
from bot.campaign.entries import Entry, entry_of
from bot.runner import Actor
from bot.storage.campaign_entries import EntryRow, Rows
from bot.storage.errors import StorageFault, Unreadable
from cogs.delivery.channel import BattleChannel
from cogs.delivery.publishing import Published, Publishing
from cogs.ui.campaign_posts import draw, with_portrait
from cogs.ui.cards import with_next_move
from cogs.ui.components import home_button
from cogs.ui.discord_errors import UNKNOWN_CHANNEL, UNREACHABLE, Remedy, advice, remedy
from cogs.ui.posts import Post
from cogs.ui.replies import Reply, clock
from rules.errors import Refusal

log = logging.getLogger(__name__)


class CampaignPublisher(Publishing):
    async def publish(self, entry: Entry, reply: Reply | None = None) -> Published:
        """Post it, after whatever its channel is still owed."""
        return await self._within_patience(entry.id, lambda: self._deliver(entry.row, reply, fresh=True))

    async def catch_up(self, entry_id: int, /) -> Published:
        row = await self._bot.outbox.find(entry_id)
        return await self._deliver(row, None, fresh=False) if row else Published(complete=True)

    async def handle_alarm(self, entry_id: int, /) -> Published:
        if (row := await self._bot.outbox.find(entry_id)) is None:
            return Published(complete=True)
        deadline = Actor.clock(row.guild_id, row.channel_id or 0, clock())
        entry = await self._bot.runner.write(deadline, roll_calls.handle_alarm, entry_id)
        return await self.publish(entry) if entry else Published(complete=True)

    async def _deliver(self, last: EntryRow, reply: Reply | None, *, fresh: bool) -> Published:
        """Unless `last` is `fresh`, the process may have died between posting it and noting that."""
        if last.channel_id is None:
            return Published(complete=True)
        channel = BattleChannel(self._bot, last.guild_id, last.channel_id, reply, partial(self._warn, last))
        alarms = []
        self._began[last.id] = clock()
        try:
            async with self._lock(last.channel_id):
                owed = await self._bot.outbox.owed(last.channel_id, last.id)
                if not fresh and owed and owed[0].entry.failures and (owed[0].entry.post_at or 0) > clock():
                    return Published(complete=False, next_due=owed[0].entry.post_at)  # another has just tried
                for place, rows in enumerate(owed):
                    try:
                        alarms.append(await self._post(channel, rows, fresh=fresh and rows.entry.id == last.id))
                    except UNREACHABLE as error:
                        log.warning("Entry %d could not be posted in %d: %r", rows.entry.id, last.channel_id, error)
                        gone = isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL
                        if remedy(error) is Remedy.TELL_THE_GM and reply is None:
                            self._tasks.start(self._tell_the_gm(rows.entry, advice(error)))
                        left = [one.entry for one in owed[place:]]
                        retry_at = await self._bot.outbox.failed(left, clock(), for_good=gone)
                        return Published(complete=False, next_due=retry_at, advice=advice(error))
        finally:
            self._began.pop(last.id, None)
        return Published(complete=True, next_due=min(filter(None, alarms), default=None))

    async def _warn(self, row: EntryRow, channel: discord.PartialMessageable, words: str) -> None:
        await self._notices.in_channel(await self._bot.outbox.gm_of(row), channel, words)

    async def _tell_the_gm(self, row: EntryRow, what_to_do: str) -> None:
        if row.guild_id > 0 and row.channel_id:  # otherwise it is the direct messages that are closed
            words = f"I cannot post your party's news in <#{row.channel_id}>, so it waits. {what_to_do}"
            with suppress(StorageFault):
                await self._notices.by_direct_message(await self._bot.outbox.gm_of(row), row.channel_id, words)

    async def _post(self, channel: BattleChannel, rows: Rows, *, fresh: bool) -> int | None:
        """Gives the entry's alarm, if it has one."""
        row = rows.entry
        posts = await self._draw(rows)
        alarm_at = None
        for part, post in list(enumerate(posts))[min(row.posted_parts, len(posts) - 1) :]:
            message_id = None
            if part == 0 and fresh:
                message_id = await _answer(channel, post)
            elif part == 0 and not row.failures and (row.interaction_id or 0) > 0:
                message_id = await channel.find_answer(row.interaction_id or 0, post)
            if message_id is None:
                message_id = await _send(channel, post, f"e{row.id}.{part}")
            alarm_at = await self._bot.outbox.posted(row, part + 1, message_id, clock(), done=post is posts[-1])
        return alarm_at

    async def _draw(self, rows: Rows) -> list[Post]:
        """A running battle's next move goes under it."""
        try:
            entry = entry_of(rows)
        except Unreadable:
            log.exception("Entry %d is damaged", rows.entry.id)
            return [Post(content="Something was saved here that I can no longer read. See /party show.")]
        *first, last = with_portrait(draw(entry), await portrait_in(self._bot.runner, entry))
        record = None
        with suppress(Refusal):  # as where there is no battle
            record = await self._bot.battles.look(Actor.clock(entry.row.guild_id, entry.row.channel_id or 0))
        if record and not record.state.over:
            return [*first, with_next_move(last, record)]
        return [*first, replace(last, controls=[*last.controls, home_button()])]


async def _answer(channel: BattleChannel, post: Post) -> int | None:
    """A slash command's own answer does ping, so a call for rolls needs no second message."""
    reply = channel.reply
    if reply and post.pings and reply.interaction.message is None and not reply.secret:
        with suppress(*UNREACHABLE):
            return await reply.public(post)
    return await channel.answer(post, doomed=None)


async def _send(channel: BattleChannel, post: Post, nonce: str) -> int:
    """Where the bot may not post, an interaction's token still can."""
    try:
        return await channel.send(post, nonce)
    except discord.Forbidden:
        if channel.reply is None:
            raise
        return await channel.reply.follow_up(post)
