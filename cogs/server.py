"""A server's settings, deleting what is stored, and hearing that a server has added or removed the bot."""

import logging
from collections.abc import Awaitable
from typing import Any

import discord
from discord.ext import commands

from bot.battle.deadlines import read_deadline, write_deadline
from bot.battle.journal import server_settings
from bot.battle.model import ServerSettings
from bot.client import Fracas
from bot.games.registry import GAMES
from bot.games.tnt.combat import Combat, combat_rule
from bot.servers import configure_server
from bot.storage import servers
from bot.storage.errors import StorageFault
from bot.text.markup import escape
from cogs.kit.commands import FORGET, command
from cogs.kit.ctx import Ctx
from cogs.ui.posts import Post
from cogs.ui.replies import clock
from rules.errors import Ambiguous, Illegal


@command()
async def settings(
    ctx: Ctx,
    gm_role: discord.Role | None = None,
    clear_gm_role: bool = False,
    deadline: str | None = None,
    pictures: bool | None = None,
    auto_close: bool | None = None,
    hidden: bool | None = None,
    morale: bool | None = None,
    armor_wear: bool | None = None,
    spite: bool | None = None,
    half_shield: bool | None = None,
    three_quarter_ca: bool | None = None,
    long_results: bool | None = None,
    combat: Combat | None = None,
    monsters_lose_dice: bool | None = None,
    type_limits: bool | None = None,
) -> None:
    """See this server's defaults and house rules. A server manager can change them.

    Args:
        gm_role: Its members can run any battle
        clear_gm_role: Have no GM role
        deadline: Time for each round or turn, like 24h, daily 20:00 Europe/Berlin, or off
        pictures: Pictures of dice, and charts
        auto_close: T&T: close a turn once everyone has acted
        hidden: Keep monsters' figures from the players
        morale: d6: sides check morale, on 7 unless you give a score
        armor_wear: T&T: a blow that gets through wears armour by 1
        spite: T&T: each 6 on the damage dice always hurts
        half_shield: T&T: a foe in flight loses half its shield
        three_quarter_ca: T&T: a monster's CA is three quarters of its MR
        long_results: T&T: posts show the whole sums, and not two lines an attack
        combat: T&T: blow by blow with saving rolls, or standard, where side fights side
        monsters_lose_dice: T&T: a wounded monster has the dice of its present MR
        type_limits: T&T: a Citizen has half adds, and a Wizard none with a weapon of over 2D
    """
    if gm_role and clear_gm_role:
        raise Ambiguous("Name a GM role or clear it, not both. Like /settings clear_gm_role: True")
    house = _given(armor_wear=armor_wear, spite=spite, half_shield=half_shield, three_quarter_ca=three_quarter_ca)
    house |= _given(monsters_lose_dice=monsters_lose_dice, type_limits=type_limits, morale=morale)
    house |= combat_rule(combat)
    changes: dict[str, Any] = {"gm_role": None} if clear_gm_role else {}
    changes |= _given(pictures=pictures, auto_close=auto_close, hidden=hidden, long_results=long_results)
    changes |= _given(gm_role=gm_role and gm_role.id, deadline=read_deadline(deadline) if deadline else None)
    if changes or house:
        settings = await ctx.commit(configure_server, changes, house)
    else:
        settings = await ctx.read(server_settings)
    await ctx.reply.private(Post(content="\n".join(_lines(settings))))


@command(FORGET)
async def me(ctx: Ctx, confirm: bool, everywhere: bool = False) -> None:
    """Delete what you have saved here, and take your id and words out of this server's records.

    Args:
        confirm: This cannot be undone
        everywhere: On every server, and in direct messages
    """
    _check(confirm)
    privacy = ctx.bot.privacy
    await (privacy.forget_user_everywhere if everywhere else privacy.forget_user)(ctx.actor)
    here = "on this server" if ctx.interaction.guild_id else "from these direct messages"
    where = "on every server and from direct messages" if everywhere else here
    try:
        await ctx.tell(f"Your data {where} is deleted. Messages already posted stay in Discord.")
    finally:
        ctx.outbox.wake()


@command(FORGET)
async def server(ctx: Ctx, confirm: bool) -> None:
    """Server managers: delete every battle, character, encounter, library and setting of this server.

    Args:
        confirm: This cannot be undone
    """
    _check(confirm)
    await ctx.bot.privacy.forget_server(ctx.actor)
    await ctx.tell("This server's data is deleted. Messages already posted stay in Discord.")


def _check(confirm: bool) -> None:
    if not confirm:
        raise Illegal("Nothing was deleted. To go ahead, give confirm: True.")


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _lines(settings: ServerSettings) -> list[str]:
    switches = {
        "Pictures": settings.pictures,
        "Long results": settings.long_results,
        "Hidden monsters": settings.hidden,
        "T&T turns close by themselves": settings.auto_close,
    }
    for game in GAMES.values():
        switches |= {rule.label: settings.house_rules.get(rule.key, rule.default) for rule in game.house_rules}
    return [
        f"GM role: {f'<@&{settings.gm_role}>' if settings.gm_role else 'none'}",
        f"Deadline: {escape(write_deadline(settings.deadline))}",
        *(f"{label}: {'on' if value else 'off'}" for label, value in switches.items()),
        "",
        "A running battle keeps the defaults and house rules that it began with.",
    ]


log = logging.getLogger(__name__)


class Departures(commands.Cog):
    def __init__(self, bot: Fracas) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A server that is in an outage is still among these.
        present = [guild.id for guild in self.bot.guilds]
        await _if_possible(self.bot.database.write_unsynced(servers.catch_up, self.bot.served, present, clock()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _if_possible(self.bot.database.write(servers.forget_departure, guild.id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await _if_possible(self.bot.database.write(servers.note_departure, guild.id, clock()))


async def _if_possible(noting: Awaitable[None]) -> None:
    try:
        await noting
    except StorageFault as fault:
        log.warning("Could not note which servers I am on, and will at the next start: %s", fault)
