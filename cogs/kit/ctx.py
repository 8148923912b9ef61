"""What a handler is given: who acts, the way to answer them, and the way from what they ask to its posts."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import ParamSpec, TypeVar

import discord

from bot.battle.model import HERE, BattleRef, Committed, Record
from bot.battle.resolving import Asked, MoveCall, MoveFunction, check_gm
from bot.campaign.entries import Entry
from bot.jobs import fill_in, read_into_a_copy
from bot.runner import Actor, Operation
from bot.text.markup import escape
from cogs.delivery.batch import Published
from cogs.delivery.outbox import Outbox
from cogs.ui import gm_panel
from cogs.ui.campaign_posts import draw
from cogs.ui.cards import with_next_move
from cogs.ui.components import Link
from cogs.ui.gm_panel import gm_secrets
from cogs.ui.posts import CONTENT, Post, clip, kept_texts
from cogs.ui.replies import Interaction, Reply, clock
from rules.errors import Illegal, Invalid, Refusal
from rules.notation.reading import Reading

P = ParamSpec("P")
T = TypeVar("T")


class Ctx:
    """One command, tap, form or autocomplete."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.user = interaction.user
        self.message = interaction.message  # the one that was tapped
        self.reply = Reply(interaction, self._with_next_move)
        self.ref = HERE  # the battle and the prompt that it is for
        self.counts_as = interaction.id  # a journal applies each id once, so taps that share one act once
        self.kept = kept_texts(self.message.embeds) if self.message else {}  # typed earlier, and held by that message
        self.thread: discord.Thread | None = None  # just made, for it to act in
        self.is_from_form = interaction.type == discord.InteractionType.modal_submit

    @property
    def outbox(self) -> Outbox:
        return Outbox.of(self.bot)

    @property
    def actor(self) -> Actor:
        """The user, as of now."""
        interaction = self.interaction
        if interaction.channel_id is None:
            raise Illegal("Use this in a server's channel, or in a direct message with me.")
        # A user's direct messages are stored as a server of their own, under minus the user's id.
        alone = Actor(
            guild_id=-self.user.id,
            channel_id=self.thread.id if self.thread else interaction.channel_id,
            user_id=self.user.id,
            now=clock(),
            interaction_id=self.counts_as,
            manager=True,
            name=self.user.display_name,
        )
        if interaction.guild_id is None:
            return alone
        held = self.user.roles if isinstance(self.user, discord.Member) else []
        return replace(
            alone,
            guild_id=interaction.guild_id,
            manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
            roles=frozenset(role.id for role in held) | {interaction.guild_id},
            parent_id=getattr(self.thread or interaction.channel, "parent_id", None),
            in_forum=isinstance(getattr(interaction.channel, "parent", None), discord.ForumChannel),
        )

    async def tell(self, words: str) -> None:
        """A private line of plain text."""
        await self.reply.private(Post(content=clip(escape(words), CONTENT)))

    # Functions of a transaction

    async def read(self, function: Operation[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        return await self.bot.runner.read(self.actor, function, *arguments, **options)

    async def write(self, function: Operation[P, Entry], /, *arguments: P.args, **options: P.kwargs) -> None:
        """Commit an entry of a campaign, and only then post it."""
        await self.publish(await self.commit(function, *arguments, **options))

    async def commit(self, function: Operation[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """For a handler that words its own answer. Nothing is posted."""
        return await self.bot.runner.write(self.actor, function, *arguments, **options)

    # Battles

    def keep_to(self, record: Record) -> None:
        """From here on it is for this battle, in any round, even if another starts in the channel."""
        self.ref = BattleRef(record.id)

    def link(self, to: Link) -> Link:
        """The link, for the same battle and prompt as this is."""
        return replace(to, battle=self.ref.battle or 0, prompt=self.ref.prompt or 0)

    async def look(self, ref: BattleRef | None = None) -> Record:
        """Refuses if there is no such battle, or if the tap is out of date."""
        return await self.bot.battles.look(self.actor, ref or self.ref)

    async def look_as_gm(self, doing: str = "do that") -> Record:
        record = await self.look()
        check_gm(record, self.actor, doing)
        return record

    async def last_battle(self) -> Record | None:
        """The channel's, whichever battle the tap is for. It may have ended."""
        with suppress(Invalid):
            return await self.look(HERE)
        return None

    async def running_battle(self) -> Record | None:
        record = await self.last_battle()
        return None if record is None or record.state.over else record

    async def play(self, move: MoveFunction[P], /, *arguments: P.args, **options: P.kwargs) -> None:
        """Commit the action that a move gives, and only then post it."""
        await self.act(MoveCall(move, *arguments, **options))

    async def act(self, asked: Asked) -> None:
        """Commit an action, and only then post it."""
        await self.publish(await self.commit_move(asked))

    async def commit_move(self, asked: Asked) -> Committed:
        """For a handler that has more to do with the result. Nothing is posted."""
        return await self.bot.battles.act(self.actor, asked, self.ref)

    # Posting

    async def publish(self, result: Committed | Entry, done: Post | None = None) -> None:
        """Post what was committed, to a battle or a campaign, and close the interaction. `done` is shown in private."""
        if isinstance(result, Committed):
            if result.record.is_gm(self.actor):
                done = done or gm_panel.redrawn(self.message, result.record)
            published = await self._publish_to_battle(result, done)
        else:
            published = await self._publish_to_campaign(result, done)
        if result.remarks:
            await self.tell(" ".join(result.remarks))
        if published.complete:
            await self.reply.done(done)
        else:
            words = f"That is saved, so do not repeat it. I will post it once I can. {published.advice}"
            await self.tell(words.strip())

    async def _publish_to_battle(self, committed: Committed, done: Post | None) -> Published:
        """`done` is shown only where no post is the answer. What is hidden from the players is shown to their GM."""
        reply = self.reply
        if committed.record.is_gm(self.actor):
            reply.secret |= committed.record.setup.hidden  # the command's options may hold a monster's stats
        secrets = gm_secrets(committed, self.actor) if reply.secret and not done else None
        published = await self.outbox.publish(committed, reply, done or secrets)
        if secrets:
            await reply.done(secrets)
            if not reply.has_shown(secrets):
                await reply.panel(secrets)
        return published

    async def _publish_to_campaign(self, entry: Entry, done: Post | None) -> Published:
        """`done` is shown first, so that no post takes its place."""
        if done is None and entry.row.channel_id != self.interaction.channel_id:  # it is secret, or is told elsewhere
            done = replace(draw(entry, secrets=entry.is_secret)[-1], pings=())
        try:
            if done:
                await self.reply.panel(done)
        finally:
            published = await self.outbox.publish(entry, self.reply)
        return published

    async def _with_next_move(self, post: Post) -> Post:
        with suppress(Refusal):  # as where the battle is damaged
            if record := await self.running_battle():
                return with_next_move(post, record)
        return post

    # Jobs. `Jobs` says what one may be, and decides where it runs.

    async def work_out(self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """For a job that takes as long as its input is heavy."""
        return await self.bot.jobs.run(self.actor.requester, function, *arguments, **options)

    async def work_long(self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """For a job that may take long whatever it is given."""
        return await self.bot.jobs.run_long(self.actor.requester, function, *arguments, **options)

    async def read_out(self, reader: Callable[..., T], *arguments: object, reading: Reading) -> T:
        """For a reader whose last argument is the `Reading` that it fills in."""
        result, finished = await self.work_out(read_into_a_copy, reader, arguments, reading)
        fill_in(reading, finished)
        return result
