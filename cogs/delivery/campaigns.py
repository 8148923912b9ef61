"""Posting the entries of campaigns that a channel is owed."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.campaign.characters import portrait_in
from bot.campaign.entries import entry_of
from bot.client import Fracas
from bot.runner import Actor
from bot.storage import campaign_entries, outbox, parties
from bot.storage.campaign_entries import EntryRow, Rows
from bot.storage.database import Connection
from bot.storage.errors import Unreadable
from cogs.delivery.batch import PostBatch, Published
from cogs.delivery.channel import Channel
from cogs.ui.campaign_posts import draw, with_portrait
from cogs.ui.cards import with_next_move
from cogs.ui.components import home_button
from cogs.ui.discord_errors import UNREACHABLE, is_channel_gone
from cogs.ui.posts import Post
from cogs.ui.replies import clock
from rules.errors import Refusal

log = logging.getLogger(__name__)


async def send(batch: PostBatch) -> Published:
    bot = batch.bot
    while batch.rows:
        row = batch.rows[0]
        if (found := await bot.database.read(campaign_entries.by_id, row.item)) is None:  # it has been deleted
            await batch.finish_row()
            continue
        find_gm = partial(bot.database.read, _gm_of, found.entry)
        channel = Channel(bot, row.guild_id, row.subject_id, batch.handler.reply, find_gm)
        try:
            await _send_entry(batch, channel, found)
        except UNREACHABLE as error:
            published = await batch.failed(error, channel, "your party's news")
            if is_channel_gone(error):
                await batch.note(partial(_send_elsewhere, found.entry, channel.id))
            return published
    return Published()


async def _send_entry(batch: PostBatch, channel: Channel, found: Rows) -> None:
    entry = found.entry
    alarm_at = entry.alarm_at
    if alarm_at and batch.rows[0].failures:  # a call for rolls gets its whole time
        found = found._replace(entry=entry._replace(alarm_at=alarm_at + clock() - entry.at))
    message_id = None
    for part, post in batch.unposted(await _draw(batch.bot, found)):
        answers = entry.interaction_id if part == 0 else None
        message_id = await channel.answer(answers, post) if answers else None
        if message_id is None:
            message_id = await _send_post(channel, post, f"e{entry.id}.{part}")

    async def note(connection: Connection) -> None:
        await campaign_entries.change(connection, [entry.id], message_id=message_id)
        if found.entry.alarm_at != alarm_at:
            await campaign_entries.change(connection, [entry.id], alarm_at=found.entry.alarm_at)

    await batch.finish_row(note)


async def _send_post(channel: Channel, post: Post, nonce: str) -> int:
    """Where the bot may not post, an interaction's token still can."""
    try:
        return await channel.send(post, nonce)
    except discord.Forbidden:
        if channel.reply is None:
            raise
        return await channel.reply.follow_up(post)


async def _draw(bot: Fracas, found: Rows) -> list[Post]:
    """A running battle's next move goes under it."""
    try:
        entry = entry_of(found)
    except Unreadable:
        log.exception("Entry %d is damaged", found.entry.id)
        return [Post(content="Something was saved here that I can no longer read. See /party show.")]
    *first, last = with_portrait(draw(entry), await portrait_in(bot.runner, entry))
    record = None
    with suppress(Refusal):  # as where there is no battle
        record = await bot.battles.look(Actor.clock(entry.row.guild_id, entry.row.channel_id or 0))
    if record and not record.state.over:
        return [*first, with_next_move(last, record)]
    return [*first, replace(last, controls=[*last.controls, home_button()])]


async def _gm_of(connection: Connection, entry: EntryRow) -> int:
    """Its party's GM, or else its author."""
    party = await parties.by_id(connection, entry.guild_id, entry.party_id or 0)
    return next(iter(parties.read_users(party.gms) if party else ()), entry.actor_id or 0)


async def _send_elsewhere(entry: EntryRow, gone: int, connection: Connection) -> None:
    """What a deleted channel cannot take goes to where its party played before, or waits until the party is moved."""
    if party := await parties.by_id(connection, entry.guild_id, entry.party_id or 0):
        earlier = await campaign_entries.forget_channel(connection, party.id, gone)
        if other := earlier if party.channel_id == gone else party.channel_id:
            await parties.change(connection, party.id, channel_id=other)
            await outbox.redirect_party(connection, party.id, other, clock())
