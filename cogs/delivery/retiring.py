"""What becomes of a card once another has taken its place, or its battle is over."""

from dataclasses import replace

from bot.battles.model import Delivery, PostAbove, Record
from bot.text.markup import DISCORD
from cogs.delivery.channel import BattleChannel
from cogs.delivery.tidying import Tidier
from cogs.ui.posts import Post
from cogs.ui.shared_card import without_card


def retire(tidier: Tidier, record: Record, channel: BattleChannel, old: Delivery) -> None:
    if old.card_id is None:
        return
    if old.above_card:
        tidier.strip(record.id, channel, old.card_id, without_card(old.above_card))
    elif old.card_stays:
        tidier.shrink(record.id, channel, old.card_id, _opening_line(record))
    else:
        tidier.delete(record.id, channel, old.card_id)


def retire_left_behind(
    tidier: Tidier, record: Record, channel: BattleChannel, card_id: int, above: PostAbove | None
) -> None:
    """In the channel that the battle has moved from."""
    words = f"Battle {record.id} has moved."
    if above:
        tidier.strip(record.id, channel, card_id, replace(without_card(above), content=words, keeps_content=False))
    else:
        tidier.shrink(record.id, channel, card_id, Post(content=words))
    tidier.hasten(record.id)


def _opening_line(record: Record) -> Post:
    first, second = record.system.position_text.side_names(record.state)
    title = DISCORD.bold(f"{DISCORD.name(first)} v {DISCORD.name(second)}")
    return Post(content=f"{title} · battle {record.id} begins")
