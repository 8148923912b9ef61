"""Drawing an entry's posts: here, or in a worker if the entry or the history behind its chart is large."""

import asyncio
import logging
from collections.abc import Sequence

from bot.battle.model import BattleEntry, Record
from bot.campaign.characters import portrait
from bot.client import Fracas
from bot.jobs import Requester, is_heavy
from bot.storage.errors import Unreadable
from bot.worker import WorkerLost
from cogs.ui import announcements
from cogs.ui.campaign_posts import with_portrait
from cogs.ui.cards import with_next_move
from cogs.ui.posts import Post
from rules.errors import OverLimit

log = logging.getLogger(__name__)

_MOST_EVENTS_ON_THE_LOOP = 200


async def draw_entry(bot: Fracas, entry: BattleEntry, record: Record) -> list[Post]:
    if announcements.wants_history(entry, record):
        try:
            return await _draw(bot, entry, record, await bot.battles.history(record, last=entry.seq))
        except (Unreadable, OverLimit, WorkerLost) as error:
            log.warning("Battle %d ends without its chart: %s", record.id, error)
    try:
        return await _draw(bot, entry, record, ())
    except (OverLimit, WorkerLost) as error:
        log.warning("Entry %d of battle %d could not be drawn: %s", entry.seq, record.id, error)
        words = "That step is saved, but I could not draw its post. /battle log has the whole record."
        return [with_next_move(Post(content=words), record)]


async def _draw(bot: Fracas, entry: BattleEntry, record: Record, history: Sequence[BattleEntry]) -> list[Post]:
    if is_heavy(entry, *history):
        return await bot.jobs.run_long(Requester(record.guild_id), announcements.draw, entry, record, history)
    if history or len(entry.events) > _MOST_EVENTS_ON_THE_LOOP:
        return await asyncio.to_thread(announcements.draw, entry, record, history)
    return with_portrait(announcements.draw(entry, record), await portrait(bot.runner, record, entry.events))
