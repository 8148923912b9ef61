"""Answering an interaction: in private, in public, or with a form."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar, cast

import discord

from bot.client import Fracas
from cogs.ui.components import with_home_button
from cogs.ui.discord_errors import Remedy, remedy
from cogs.ui.posts import Post, with_mentions
from rules.errors import Illegal

Interaction = discord.Interaction[Fracas]
T = TypeVar("T")

_NO_UPLOADS = "Discord would not take the file. Uploads may be limited on this server, so try again later."


def clock() -> int:
    return int(discord.utils.utcnow().timestamp())


class Reply:
    """An interaction's answer. One that is slow is deferred in private, and its public part goes by the channel."""

    def __init__(self, interaction: Interaction, with_next_move: Callable[[Post], Awaitable[Post]]) -> None:
        self.interaction = interaction
        self.secret = False  # anyone can open a public answer and read the command's options, so it gets none
        self.asked_to_be_let_in = False
        self._with_next_move = with_next_move
        self._lock = asyncio.Lock()
        self._note_id: int | None = None  # a private follow-up that shows progress
        self._answer_id: int | None = None  # the follow-up that holds the answer, if the response itself does not
        self._is_announced = False
        self._closed_with: Post | None = None
        self.answered = False

    @property
    def on_panel(self) -> bool:
        """It came from a private message of ours."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def defer(self) -> None:
        async with self._lock:
            await self._defer()

    async def progress(self, words: str) -> None:
        """Say how slow work is going, in a private message that the answer will replace."""
        async with self._lock:
            if self.answered:
                return
            await self._defer()
            post = Post(content=words)
            if not await self._fill_placeholder(post):
                note = await self.interaction.followup.send(**self._linked(post).sending(), ephemeral=True, wait=True)
                self._note_id = note.id

    async def private(self, post: Post) -> None:
        async with self._lock:
            await self._reset_menus()
            await _whole_or_with_less(self._private, post)

    async def panel(self, post: Post) -> None:
        """Show a private panel, in place of the one that was pressed."""
        async with self._lock:
            if not self.on_panel:
                await self._reset_menus()
            await _whole_or_with_less(self._panel, post)

    async def public(self, post: Post) -> int | None:
        """The id of the message, or None if it is too late to answer in public."""
        async with self._lock:
            if self.interaction.response.is_done():
                return None
            sent = await self.interaction.response.send_message(**self._linked(post).sending())
            self.answered = True
            return sent.message_id or 0

    async def follow_up(self, post: Post) -> int:
        """A public message by the interaction's token, which works even where the bot may not post."""
        await self.done()
        self._answer_id = (await self.interaction.followup.send(**self._linked(post).sending(), wait=True)).id
        return self._answer_id

    async def announce(self, post: Post) -> None:
        """Say something in public that is no part of a battle's record. A running battle's next move goes under it."""
        post = await self._with_next_move(post)
        self._is_announced = True
        if await _whole_or_with_less(self.public, post) is None:
            await _whole_or_with_less(self.follow_up, post)

    async def revise(self, post: Post) -> None:
        """Put this in place of what `private` or `announce` has just said."""
        with suppress(discord.NotFound):  # it was dismissed or deleted meanwhile
            await _whole_or_with_less(self._revise, await self._with_next_move(post) if self._is_announced else post)

    async def form(self, modal: discord.ui.Modal) -> None:
        async with self._lock:
            if self.interaction.response.is_done():
                raise Illegal("I was too slow to open the form. Try again.")
            await self.interaction.response.send_modal(modal)
            self.answered = True

    async def done(self, post: Post | None = None) -> None:
        """Close an interaction whose result went elsewhere. A public button needs no word."""
        async with self._lock:
            if self.answered:
                return
            if post or self.interaction.message is None or self.on_panel or self._note_id:
                await _whole_or_with_less(self._panel, post or Post(content="Done."))
                self._closed_with = post
            else:
                await self._defer()
                self.answered = True

    def has_shown(self, post: Post) -> bool:
        """Whether `done` has shown this very post."""
        return self._closed_with is post

    async def _revise(self, post: Post) -> None:
        if self._answer_id:
            await self.interaction.followup.edit_message(self._answer_id, **self._linked(post).editing())
        else:
            await self.interaction.edit_original_response(**self._linked(post).editing())

    def _linked(self, post: Post) -> Post:
        return with_mentions(post, self.interaction.client.command_ids)

    async def _defer(self) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=True, thinking=self.interaction.message is None)

    async def _reset_menus(self) -> None:
        """A menu stays on its choice until its message is edited, and the same choice then sends nothing."""
        interaction = self.interaction
        data = cast("dict[str, object]", interaction.data)
        is_a_button = data.get("component_type") == discord.ComponentType.button.value
        if self.answered or interaction.message is None or is_a_button:
            return
        view = discord.ui.View.from_message(interaction.message, timeout=None)
        view.stop()
        if not any(isinstance(control, discord.ui.Select) for control in view.children):
            return
        with suppress(discord.NotFound):  # the message has gone meanwhile
            if interaction.response.is_done():
                await interaction.edit_original_response(view=view)
            else:
                await interaction.response.edit_message(view=view)

    async def _private(self, post: Post) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.send_message(**self._linked(post).sending(), ephemeral=True)
        elif await self._fill_placeholder(post):
            self._answer_id = self._note_id
        else:
            self._answer_id = (
                await self.interaction.followup.send(**self._linked(post).sending(), ephemeral=True, wait=True)
            ).id
        self._note_id = None
        self.answered = True

    async def _panel(self, post: Post) -> None:
        if not self.on_panel:
            await self._private(post)
            return
        assert self.interaction.message
        post = with_home_button(post, self.interaction.message)
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**self._linked(post).editing())
        else:
            await self.interaction.response.edit_message(**self._linked(post).editing())
        self.answered = True
        if self._note_id:
            await self.interaction.followup.delete_message(self._note_id)
            self._note_id = None

    async def _fill_placeholder(self, post: Post) -> bool:
        """Edit the post into what stands in for the answer: a note of progress, or Discord's "thinking"."""
        if self.answered:
            return False
        if self._note_id:
            await self.interaction.followup.edit_message(self._note_id, **self._linked(post).editing())
            return True
        if self.interaction.message is None:
            await self.interaction.edit_original_response(**self._linked(post).editing())
            return True
        return False


async def _whole_or_with_less(send: Callable[[Post], Awaitable[T]], post: Post) -> T:
    *fuller, least = post.and_with_less(_NO_UPLOADS)
    for version in fuller:
        try:
            return await send(version)
        except discord.HTTPException as error:
            if remedy(error) is not Remedy.SEND_LESS:
                raise
    return await send(least)
