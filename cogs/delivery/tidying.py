"""Pinning a card, and clearing it away. No post waits for this, and what Discord refuses is let go."""

import logging

import discord

from bot.battle.journal import record_of
from bot.storage import battles
from bot.storage.outbox import Owed
from bot.text.markup import DISCORD
from cogs.delivery.batch import PostBatch, Published
from cogs.delivery.channel import Channel
from cogs.ui.discord_errors import UNREACHABLE, Remedy, remedy
from cogs.ui.posts import Post

log = logging.getLogger(__name__)

_MOST_FAILURES = 7  # about an hour


async def send(batch: PostBatch) -> Published:
    while batch.rows:
        row = batch.rows[0]
        try:
            await _tidy(batch, row)
        except discord.NotFound:
            pass  # someone has deleted it
        except UNREACHABLE as error:
            log.info("Could not %s a card of battle %d: %r", row.job, row.item, error)
            if remedy(error) is Remedy.TRY_AGAIN and row.failures < _MOST_FAILURES:
                await batch.put_off()
                return Published(complete=False)
        await batch.finish_row()
    return Published()


async def _tidy(batch: PostBatch, row: Owed) -> None:
    channel = Channel(batch.bot, row.guild_id, row.channel_id or 0, batch.handler.reply)
    if row.job == "pin" and len(batch.rows) == 1:  # with more to come, it is a card no longer
        await channel.pin(row.subject_id)
    elif row.job == "unpin":
        await channel.unpin(row.subject_id)
    elif row.job == "shrink":
        await _shrink(batch, row, channel)
    elif row.job == "delete":
        await channel.delete(row.subject_id)


async def _shrink(batch: PostBatch, row: Owed, channel: Channel) -> None:
    """Leave one line in the card's place, or failing that, nothing."""
    battle = await batch.bot.database.read(battles.find, battle_id=row.item)
    line = f"Battle {row.item} has moved."
    if battle is None:
        return
    if battle.channel_id == channel.id:
        first, second = map(DISCORD.name, record_of(battle).status.sides)
        line = f"{DISCORD.bold(f'{first} v {second}')} · battle {row.item} begins"
    try:
        # In turn, since a slow edit that landed later would bring the card back.
        await batch.tasks.start_in_turn(row.subject_id, lambda: channel.edit(row.subject_id, Post(content=line)))
    except UNREACHABLE as error:
        if remedy(error) is Remedy.TRY_AGAIN:
            raise
        await channel.delete(row.subject_id)
