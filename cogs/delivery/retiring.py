"""What becomes of a card once another has taken its place, or its battle is over."""

from collections.abc import Awaitable

from bot.battle.model import Delivery, Record
from bot.text.markup import DISCORD
from cogs.delivery.channel import BattleChannel
from cogs.delivery.tidying import Tidier
from cogs.ui.posts import Post


def retire(
    tidier: Tidier, record: Record, channel: BattleChannel, old: Delivery, editing: Awaitable[object] | None
) -> None:
    """`editing` is an edit of the old card that may yet land."""
    if old.card_id is None:
        return
    if old.card_stays:
        tidier.shrink(record.id, channel, old.card_id, _opening_line(record), after=editing)
    else:
        tidier.delete(record.id, channel, old.card_id)


def retire_left_behind(tidier: Tidier, record: Record, channel: BattleChannel, card_id: int) -> None:
    """In the channel that the battle has moved from."""
    tidier.shrink(record.id, channel, card_id, Post(content=f"Battle {record.id} has moved."))
    tidier.hasten(record.id)


def _opening_line(record: Record) -> Post:
    first, second = record.status.sides
    title = DISCORD.bold(f"{DISCORD.name(first)} v {DISCORD.name(second)}")
    return Post(content=f"{title} · battle {record.id} begins")
