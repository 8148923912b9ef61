"""Short ways to form a party, and a table for one user's direct messages."""

import copy

import simcord

from bot.campaign import access
from bot.campaign.access import find_party
from bot.campaign.bands import visible_bands
from bot.runner import Actor
from rules.campaign.bands import write_people
from tests.examples import BRION, CIRRETH
from tests.table import Table, answer, labels

ANSELM = "Anselm, level 3 cleric, 14 hp"
MIRA = (
    "Mira, level 2 wizard, ST 9 DEX 12 LK 12 SPD 10 CON 9 INT 20 WIZ 20, dagger, spells: Poor Baby, Call Flame, "
    "items: 2 healing potions (heal 2D)"
)


async def form_party(table, *lines):
    """The players join in order, each with one of these characters. Gives the party's opening post."""
    invitation = answer(await table.slash(table.gm, "party start", name="Iron Rats"))
    for player, line in zip(table.players, lines or (BRION, CIRRETH), strict=False):
        await table.slash(player, "character create", line=line)
        await table.tap(player, "Join", invitation)
    return invitation


async def sheet(table, user):
    return (await table.saved(user)).sheet


async def bands(table):
    """Who is in each of the party's bands, by its name."""
    gm = Actor(table.guild.id, table.channel.id, table.gm.id, 0)
    found = await table.env.bot.runner.read(gm, visible_bands, await table.env.bot.runner.read(gm, find_party))
    return {saved.band.name: write_people(saved.band.people) for saved in found}


async def undo(table, user=None):
    """Take back the last step, and agree if asked."""
    user = user or table.gm
    result = await table.slash(user, "party undo")
    return await table.tap(user, "Take it back", answer(result)) if "Take it back" in labels(answer(result)) else result


async def roll_up(table, user, offer, calling):
    """From the panel that Join opens, with the next dice."""
    return await table.tap(user, f"Keep as {calling}", answer(await table.tap(user, "Roll up", offer)))


async def hold_through_turn_1(table, players):
    """With no party, the GM closes turn 1. Up to three monsters attack in it, and miss."""
    for player in players:
        await table.slash(player, "hold")
    table.dice.load(*[1, 2] * 3)
    await table.slash(table.gm, "battle round")
    table.dice.faces.clear()


def in_thread(table, name):
    """The same table, in a new thread of its channel."""
    threaded = copy.copy(table)
    thread = table.env.backend.create_thread(table.channel.id, name, table.gm.id)
    threaded.channel = simcord.ChannelHandle(table.env, table.guild, thread)
    return threaded


def in_forum(table, *names):
    """The same table, in each of these posts of a new forum."""
    forum = table.guild.create_forum_channel("campaigns")
    posts = []
    for name in names:
        posts.append(copy.copy(table))
        thread = table.env.backend.create_thread(forum.id, name, table.gm.id)
        posts[-1].channel = simcord.ChannelHandle(table.env, table.guild, thread)
    return posts


class Alone(Table):
    """One user's direct messages with the bot. That user is `gm`."""

    def __init__(self, table, member):
        self.env = table.env
        self.database_url = table.database_url
        self.dice = table.dice
        self.gm = member.user
        self.channel = member.user.dm_channel

    async def slash(self, user, command, /, **options):
        result = await user.slash(command, **options)
        assert result.acknowledged
        return result

    @property
    def actor(self):
        return Actor(-self.gm.id, self.channel.id, self.gm.id, 0)

    async def record(self):
        return await self.env.bot.battles.look(self.actor)

    async def saved(self, user):
        return (await self.env.bot.runner.read(self.actor, access.played_by))[0].character
