"""The private answer that says what was read from a text, and what was only noted."""

from collections.abc import Sequence

import discord

from bot.text.markup import DISCORD, Passage, paragraphs
from bot.text.rolls import amount_lines, remark_lines, rolls_of
from cogs.ui.posts import ALL_EMBEDS, DESCRIPTION, clip, embed_size, embeds_of, size
from rules.notation.reading import Reading

_TITLE = "What I read"
_LONGEST_LINE = 600
_MOST_READ = 20  # lines, so that the remarks under them are not pushed out


def has_remarks(reading: Reading) -> bool:
    return bool(reading.noted or reading.remarks)


def room_beside(embeds: Sequence[discord.Embed]) -> int:
    """How much of a message these leave."""
    return ALL_EMBEDS - sum(map(embed_size, embeds))


def read_back(reading: Reading, read: Sequence[str] = (), beside: Sequence[discord.Embed] = ()) -> discord.Embed:
    """`read` is the figures. It is cut to share a message with `beside`."""
    room = min(DESCRIPTION - 1200, room_beside(beside)) - 100
    figures = _cut(read[:_MOST_READ], len(read), room // 3)
    rolls = amount_lines(rolls_of(reading), DISCORD)
    lines = paragraphs(figures, rolls, remark_lines(reading, DISCORD))
    return embeds_of(Passage(_TITLE, _cut(lines, len(lines), room), "warning" if reading.remarks else "note"))[0]


def _cut(lines: Sequence[str], total: int, room: int) -> list[str]:
    kept = []
    for line in (clip(line, _LONGEST_LINE) for line in lines):
        room -= size(line) + 1
        if room < 0:
            break
        kept.append(line)
    return kept if len(kept) == total else [*kept, f"… and {total - len(kept)} more lines"]
