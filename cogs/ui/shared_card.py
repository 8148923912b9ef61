"""A card that shares the message of the post above it, which saves a request and a notification each round."""

import json
from dataclasses import replace

import discord

from bot.battles.model import PostAbove, Record
from cogs.ui import cards
from cogs.ui.components import Components
from cogs.ui.field_picture import FIELD_FILE
from cogs.ui.posts import ALL_EMBEDS, EMBEDS, Post, embed_size

_ROW = 5  # buttons


def share(post: Post, card: Post) -> tuple[Post, PostAbove] | None:
    """Both as one message, and what to remember of it. None if they cannot share one."""
    if post.files and card.files:  # an edit can drop all of a message's files, but not some of them by name
        return None
    above = PostAbove(
        embeds=tuple(json.dumps(embed.to_dict(), ensure_ascii=False) for embed in post.embeds),
        buttons=tuple(_label_and_id(control) for control in post.controls),
        card_has_picture=bool(card.files),
    )
    both = _together(above, card)
    if both is None:
        return None
    return replace(both, content=post.content, files=[*post.files, *card.files], pings=post.pings), above


def redrawn(record: Record, above: PostAbove | None) -> Post | None:
    """The edit that brings a card up to date, and leaves its picture as posted. None if it has outgrown its message."""
    if above is None:
        return replace(cards.card(record), keeps_files=True)
    both = _together(above, cards.bare_card(record))
    return replace(both, keeps_files=True, keeps_content=True) if both else None


def without_card(above: PostAbove) -> Post:
    """The edit that leaves the post alone in its message."""
    return Post(
        _embeds(above), controls=_buttons(above, row=0), keeps_files=not above.card_has_picture, keeps_content=True
    )


def _together(above: PostAbove, card: Post) -> Post | None:
    [position] = card.embeds
    if above.card_has_picture:  # beside the embeds, it would be shown above the post
        position = position.copy().set_image(url=f"attachment://{FIELD_FILE}")
    embeds = [*_embeds(above), position]
    last_row = max(control.row or 0 for control in card.controls)
    controls = [*card.controls, *_buttons(above, last_row)]
    if len(embeds) > EMBEDS or sum(map(embed_size, embeds)) > ALL_EMBEDS:
        return None
    if sum(control.width for control in controls if control.row == last_row) > _ROW:
        return None
    return Post(embeds, controls=controls)


def _embeds(above: PostAbove) -> list[discord.Embed]:
    return [discord.Embed.from_dict(json.loads(stored)) for stored in above.embeds]


def _buttons(above: PostAbove, row: int) -> Components:
    return [discord.ui.Button(label=label, custom_id=custom_id, row=row) for label, custom_id in above.buttons]


def _label_and_id(control: object) -> tuple[str, str]:
    assert isinstance(control, discord.ui.Button), "a post that opens a round has only Details"
    return control.label or "", control.custom_id or ""
