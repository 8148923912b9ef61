"""The publishers of battles and of campaigns, each with the timer that posts what it could not."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

import discord
from discord.ext import commands

from bot.battle.model import Committed
from bot.campaign.entries import Entry
from bot.client import Fracas
from bot.schedule import GRACE
from bot.storage.errors import StorageFault
from cogs.delivery.attempt import PendingReply
from cogs.delivery.campaign import CampaignPublisher
from cogs.delivery.publisher import Publisher
from cogs.delivery.publishing import Published
from cogs.delivery.timers import Timers
from cogs.ui.replies import Reply, clock


class Publishers(commands.Cog):
    """It listens for whatever may have opened a channel again."""

    def __init__(self, bot: Fracas) -> None:
        self._battles = Publisher(bot)
        self._campaigns = CampaignPublisher(bot)
        self.battle_timers = Timers("battle", bot.schedule, self._battles)
        self.campaign_timers = Timers("entry", bot.outbox, self._campaigns)

    @classmethod
    def of(cls, bot: Fracas) -> "Publishers":
        return cast("Publishers", bot.cogs[cls.__cog_name__])

    async def publish(self, committed: Committed, pending: PendingReply) -> Published:
        """Post what a battle owes."""
        published = Published(complete=False, next_due=clock() + GRACE)  # should this fail, the timer posts it
        try:
            published = await self._battles.publish(committed, pending)
        except StorageFault:
            published = Published(complete=bool(pending.reply and pending.reply.answered), next_due=clock() + GRACE)
        finally:
            self.battle_timers.wake_at(published.next_due)
        return published

    async def publish_elsewhere(self, battle_ids: Iterable[int]) -> None:
        """Post what a command has added to battles that it was not addressed to."""
        for battle_id in battle_ids:
            published = Published(complete=False, next_due=clock() + GRACE)
            try:
                with suppress(StorageFault):
                    published = await self._battles.publish_owed(battle_id)
            finally:
                self.battle_timers.wake_at(published.next_due)

    async def tell_party(self, entry: Entry | None, reply: Reply | None = None) -> Published:
        """Post an entry, if it is one that is posted, and what it has added to battles."""
        published = Published(complete=entry is None, next_due=clock() + GRACE)
        if entry:
            try:
                with suppress(StorageFault):
                    published = await self._campaigns.publish(entry, reply)
            finally:
                self.campaign_timers.wake_at(published.next_due)
            await self.publish_elsewhere(entry.reached)
        return published

    async def _hasten(self, guild_id: int | None = None) -> None:
        await self.battle_timers.hasten(guild_id)
        await self.campaign_timers.hasten(guild_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._hasten()

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self._hasten(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        """Raw, since a thread that was archived is not in the cache."""
        await self._hasten(payload.guild_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Someone has mentioned the bot in a private thread, where it can now post."""
        await self._hasten(thread.guild.id)

    async def stop(self) -> None:
        await self.campaign_timers.stop()
        await self.battle_timers.stop()
