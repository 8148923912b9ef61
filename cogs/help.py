"""`/help`, with the rules and the commands in brief; and saying hello to a server that has just added the bot."""

import logging
import re
from importlib.resources import files
from typing import Literal, get_args

import discord
from discord.ext import commands

from bot.client import Fracas
from bot.text.markup import Passage
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from cogs.ui.components import button, home_button
from cogs.ui.discord_errors import UNREACHABLE
from cogs.ui.posts import Post, post_of, with_mentions

# help.md has a page under each heading of the form "# topic: Title".
_PAGES = dict(
    page.split(": ", 1) for page in re.split(r"(?m)^# ", files(__package__).joinpath("help.md").read_text("utf-8"))[1:]
)


Topic = Literal["start", "player", "gm", "solo", "campaign", "d6", "tnt", "standard", "slow", "privacy"]
THREE_COMMANDS = """/fight starts a fight. Try 30 orcs vs 20 gnolls, or me vs goblin MR 9.
/fracas opens your own panel: your turn, your sheet, the party.
/roll rolls any dice, like 3d6+2."""


@command(name="help")
async def show_help(ctx: Ctx, topic: Topic = "start") -> None:
    """How to use Fracas, and the rules in brief.

    Args:
        topic: Which page
    """
    await ctx.reply.private(_page(topic))


@tap("help")
async def turn_page(ctx: Ctx, topic: Topic, from_home: bool = False) -> None:
    """`from_home` only marks the home panel's own button."""
    await ctx.reply.panel(_page(topic))


def _page(topic: Topic) -> Post:
    title, *lines = _PAGES[topic].replace("{three commands}", THREE_COMMANDS).splitlines()
    others = [button(_PAGES[one].splitlines()[0], turn_page.link(one)) for one in get_args(Topic) if one != topic]
    return post_of(Passage(title, lines, "status"), controls=others)


log = logging.getLogger(__name__)


class Greeting(commands.Cog):
    def __init__(self, bot: Fracas) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """In the server's own channel for notices, or else the first that is open. With none, it keeps quiet."""
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            allowed = channel.permissions_for(guild.me)
            if allowed.view_channel and allowed.send_messages:
                words = f"Hello! I run tabletop battles.\n\n{THREE_COMMANDS}\n\n/help has the rest."
                post = with_mentions(Post(content=words, controls=[home_button("Open my panel")]), self.bot.command_ids)
                try:
                    await channel.send(**post.sending(), nonce=f"hi.{guild.id}")
                except UNREACHABLE as error:
                    log.info("Could not say hello on server %d: %s", guild.id, error)
                return
