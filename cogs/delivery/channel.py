"""A channel: sending, editing and pinning there, within the bot's permissions."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.client import PERMISSIONS, Fracas
from bot.storage.errors import StorageFault
from cogs.ui.discord_errors import (
    DIRECT_MESSAGES_CLOSED,
    MISSING_ACCESS,
    MISSING_PERMISSIONS,
    UNREACHABLE,
    Remedy,
    advice,
    remedy,
)
from cogs.ui.posts import Post, with_mentions
from cogs.ui.replies import Reply

log = logging.getLogger(__name__)

_RATE_LIMITED = 429
_STAND_IN = "Discord would not take this post. /battle log has the whole record."
_NO_UPLOADS = (
    "Discord is refusing my pictures or files here, so posts go without. Uploads may be limited on this server."
)
_NO_EMBEDS = "I lack Embed Links here, so posts are plain text. A server manager can grant it."
_VOICE = (discord.VoiceChannel, discord.StageChannel)
_LOOK_AT = 10  # messages after a command, among which its answer would be


class Channel:
    def __init__(
        self,
        bot: Fracas,
        guild_id: int,
        channel_id: int,
        reply: Reply | None = None,
        find_gm: Callable[[], Awaitable[int]] | None = None,
    ) -> None:
        """`find_gm` gives whom to tell of what is wrong here."""
        self.id = channel_id
        self._bot = bot
        # Partial, because an archived thread may be missing from the cache. Sending reopens it.
        self._channel = bot.get_partial_messageable(channel_id, guild_id=guild_id if guild_id > 0 else None)
        self._find_gm = find_gm
        self.reply = reply if reply and reply.interaction.channel_id == channel_id else None

    async def send(self, post: Post, nonce: str) -> int:
        """The new message's id. What Discord will not take is sent with less, down to one plain line."""
        post = self._allowed(post)
        await self._warn_of_plain_text(post)
        lighter = post.and_with_less()
        versions = [self._pages(version) for version in lighter]  # each the messages that it takes
        versions += [lighter[-1].as_text()] if post.embeds and self._may("embed_links") else []
        versions += [[Post(content=_STAND_IN, controls=post.controls)]] if post.controls else []
        for version in versions:
            try:
                message_id = await self._send_pages(version, nonce)
            except discord.HTTPException as error:
                if not self._may_take_less(error):
                    raise
                log.warning("Discord refused a post in channel %d: %s", self.id, error)
                continue
            if post.files and version is versions[1]:
                await self.tell_the_gm(_NO_UPLOADS)
            return message_id
        return await self._send(Post(content=_STAND_IN), nonce)

    async def answer(self, interaction_id: int, post: Post, doomed: int | None = None) -> int | None:
        """The post's id, if it can be that interaction's answer, or was before a crash.

        `doomed` is a card that is about to be deleted.
        """
        with suppress(*UNREACHABLE):  # a failed answer must not cost the post, which can still go by the channel
            if not self.is_answering(interaction_id):
                return await self._find_answer(interaction_id, self._allowed(post))
            if self.reply and self._can_answer(self.reply, doomed):
                return await self.reply.public(self._allowed(post))
        return None

    def is_answering(self, interaction_id: int | None) -> bool:
        return self.reply is not None and self.reply.interaction.id == interaction_id

    async def edit(self, message_id: int, post: Post) -> bool:
        """False if it is left as it was: without Embed Links an edit drops embeds, and their text may not fit."""
        post = self._allowed(post)
        *overflow, last = self._pages(post)
        if not overflow:
            await self._channel.get_partial_message(message_id).edit(**last.editing())
        await self._warn_of_plain_text(post)
        return not overflow

    async def try_to_edit(self, message_id: int, post: Post) -> bool:
        """False if it is deleted, in an archived thread (50083), or cannot be edited for any other reason."""
        try:
            return await self.edit(message_id, post)
        except UNREACHABLE as error:
            log.info("Could not edit a card in channel %d: %r", self.id, error)
            return False

    async def revise(self, message_id: int, post: Post) -> None:
        """Replace a message and its files, with less if need be, so that it never shows a file that it lacks."""
        with suppress(*UNREACHABLE):  # it stands as it was
            for version in post.and_with_less():
                try:
                    await self.edit(message_id, version)
                    return
                except discord.HTTPException as error:
                    if not self._may_take_less(error):
                        raise

    async def pin(self, message_id: int) -> None:
        """Discord's notice of the pin is cleared, where it can be read."""
        if not self.may_pin():
            return
        message = self._channel.get_partial_message(message_id)
        try:
            await message.pin()
        except discord.Forbidden as error:
            if self._is_shut_out(error) and self.reply:
                await self._ask_to_be_let_in(self.reply, error)
            raise
        if self._may("read_message_history"):
            async for later in self._channel.history(after=message, limit=50):
                is_our_notice = later.type is discord.MessageType.pins_add and later.author == self._bot.user
                if is_our_notice:
                    await later.delete()

    async def unpin(self, message_id: int) -> None:
        if self.may_pin():
            await self._channel.get_partial_message(message_id).unpin()

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()

    def may_pin(self) -> bool:
        return self._may("pin_messages") and needed_in(self._known_channel()).pin_messages

    async def tell_the_gm(self, words: str, *, directly: bool = False) -> None:
        """Once, and again only after a restart. It goes `directly` where the channel takes no posts."""
        if self._find_gm is None or (self.id, words) in self._bot.told_gms:
            return
        self._bot.told_gms.add((self.id, words))
        try:
            gm = await self._find_gm()
            if directly:
                await (await self._bot.create_dm(discord.Object(gm))).send(**Post(content=words).sending())
            else:
                await self._channel.send(**Post(content=f"<@{gm}> {words}", pings=(gm,)).sending())
        except (*UNREACHABLE, StorageFault) as error:
            log.info("Could not tell the GM of channel %d: %r", self.id, error)

    def _allowed(self, post: Post) -> Post:
        """The post as it is sent here."""
        post = with_mentions(post, self._bot.command_ids)
        return post.without_files() if post.files and not self._may("attach_files") else post

    def _pages(self, post: Post) -> list[Post]:
        return post.as_text() if post.embeds and not self._may("embed_links") else [post]

    async def _warn_of_plain_text(self, post: Post) -> None:
        if post.embeds and not self._may("embed_links"):
            await self.tell_the_gm(_NO_EMBEDS)

    async def _find_answer(self, interaction_id: int, post: Post) -> int | None:
        """An answer has no nonce to drop a repeat. Only its heading is compared, since the next move may differ now."""
        if self._may("read_message_history"):
            async for message in self._channel.history(after=discord.Object(interaction_id), limit=_LOOK_AT):
                answers_it = message.interaction_metadata and message.interaction_metadata.id == interaction_id
                if answers_it and _heading(message.embeds) == _heading(post.embeds):
                    return message.id
        return None

    async def _send_pages(self, pages: list[Post], nonce: str) -> int:
        *first, last = pages
        for number, page in enumerate(first):
            await self._send(page, f"{nonce}p{number}")
        return await self._send(last, nonce)

    async def _send(self, post: Post, nonce: str) -> int:
        try:
            return await self._post(post, nonce)
        except discord.HTTPException as error:
            if not (self._is_shut_out(error) and self.reply):
                raise
            await self._ask_to_be_let_in(self.reply, error)
            return await self.reply.follow_up(post)

    async def _post(self, post: Post, nonce: str) -> int:
        watch = self._bot.delivery_watch
        watch.tried()
        try:
            message = await self._channel.send(**post.sending(), nonce=nonce[-25:])
        except discord.HTTPException as error:
            if error.status < 500 and error.status != _RATE_LIMITED:
                watch.answered()
            raise
        watch.answered()
        return message.id

    def _may_take_less(self, error: discord.HTTPException) -> bool:
        """Where permissions are not known, the one that is missing may be for files or embeds."""
        return remedy(error) is Remedy.SEND_LESS or (error.code == MISSING_PERMISSIONS and self._permissions() is None)

    def _is_shut_out(self, error: discord.HTTPException) -> bool:
        """Commands arrive from a private thread or a voice channel that is shut to the bot, and from closed DMs."""
        can_be_shut = isinstance(self._known_channel(), (discord.Thread, *_VOICE))
        return error.code in DIRECT_MESSAGES_CLOSED or (can_be_shut and error.code == MISSING_ACCESS)

    async def _ask_to_be_let_in(self, reply: Reply, error: discord.HTTPException) -> None:
        if reply.asked_to_be_let_in or self._bot.user is None:
            return
        reply.asked_to_be_let_in = True
        how = f"I am not in this private thread. Mention {self._bot.user.mention} here once to add me."
        if isinstance(reply.interaction.channel, _VOICE):
            how = "I lack Connect in this voice channel. A server manager can grant it."
        elif error.code in DIRECT_MESSAGES_CLOSED:
            how = advice(error)
        words = f"{how} Until then I can only answer commands, so deadlines wait and old cards stay."
        await reply.private(Post(content=words))

    def _can_answer(self, reply: Reply, doomed: int | None) -> bool:
        """An answer shows what it answers, which must not be a secret, a private panel, or a card about to go."""
        source = reply.interaction.message
        if source is None:
            return not reply.secret
        thread = isinstance(reply.interaction.channel, discord.Thread)
        may_send = self._may("send_messages_in_threads" if thread else "send_messages")
        return not (source.flags.ephemeral or source.id == doomed) or not may_send

    def _known_channel(self) -> object:
        return self.reply.interaction.channel if self.reply else self._bot.get_channel(self.id)

    def _may(self, permission: str) -> bool:
        """As far as is known: a refused request counts against the bot, so none is made in vain."""
        known = self._permissions()
        return known is None or bool(getattr(known, permission))

    def _permissions(self) -> discord.Permissions | None:
        if self._channel.guild_id is None:  # a direct message has none
            return None
        if self.reply:
            return self.reply.interaction.app_permissions
        channel = self._known_channel()
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.ClientException, AttributeError):
                return channel.permissions_for(channel.guild.me)
        return None


def needed_in(channel: object) -> discord.Permissions:
    """What a battle needs in this kind of channel. A voice channel's chat needs Connect, and has no pins."""
    needed = discord.Permissions(PERMISSIONS.value)
    in_thread = isinstance(channel, discord.Thread)
    needed.update(send_messages=not in_thread, send_messages_in_threads=in_thread, create_public_threads=False)
    if isinstance(channel, _VOICE):
        needed.update(connect=True, pin_messages=False)
    return needed


def _heading(embeds: Sequence[discord.Embed]) -> str:
    return (embeds[0].title or embeds[0].description or "").partition("\n")[0] if embeds else ""
