"""The extension that the bot loads: every cog, with each system's own."""

from discord.ext import commands

from bot.client import Fracas
from cogs.battle.gm import Editing, GmCommands, GmPanel
from cogs.battle.joining import Joining
from cogs.battle.reports import Reports
from cogs.battle.rounds import Rounds, Undoing
from cogs.battle.settings import Managing
from cogs.characters.advancing import Advancing
from cogs.characters.commands import Characters
from cogs.d6.gm import D6GmCommands
from cogs.d6.leaders import Choosing
from cogs.d6.next_fight import D6BattleCommands
from cogs.delivery.outbox import Outbox
from cogs.delivery.pacing import Pacer
from cogs.fight.encounters import Encounters
from cogs.fight.odds import Odds
from cogs.fight.starting import Fight, Starting
from cogs.help import Greeting, Help
from cogs.home import Home
from cogs.kit.errors import ErrorBoundary
from cogs.kit.router import Router
from cogs.library import LibraryCommands
from cogs.party.bands import BandCommands
from cogs.party.chronicle import Chronicle
from cogs.party.membership import Membership
from cogs.party.rewards import Resting, Rewards
from cogs.party.running import Running, Showing
from cogs.roll import Rolling
from cogs.server import DepartureListener, Forgetting, Settings
from cogs.tnt.gm import Rulings, TntBattleCommands, TntGmCommands
from cogs.tnt.next_fight import TntFollowing
from cogs.tnt.saves import CalledSaves, Saves
from cogs.tnt.spells import CampPowers, Spells
from cogs.tnt.turn import Adds, Attacks, StandardCombat, Stunts
from cogs.waiting import Presence


class Battle(
    Starting,
    Rounds,
    Undoing,
    Joining,
    Reports,
    Odds,
    Editing,
    Managing,
    D6BattleCommands,
    TntBattleCommands,
    TntFollowing,
    commands.GroupCog,
    group_name="battle",
):
    """Run this channel's battle"""


class Gm(GmCommands, TntGmCommands, Rulings, CalledSaves, D6GmCommands, commands.GroupCog, group_name="gm"):
    """The GM's tools"""


class Party(
    Running, Membership, Showing, Resting, Rewards, Chronicle, BandCommands, commands.GroupCog, group_name="party"
):
    """This channel's party"""


class Character(Characters, Advancing, group_name="character"):
    """Your saved characters"""


_SHARED = (
    Fight,
    Home,
    Greeting,
    Battle,
    Gm,
    GmPanel,
    Party,
    Rolling,
    Presence,
    Character,
    Encounters,
    LibraryCommands,
    Settings,
    Forgetting,
    Help,
)
_FOR_ONE_SYSTEM = (Choosing, Attacks, StandardCombat, Adds, Spells, CampPowers, Stunts, Saves)


async def setup(bot: Fracas) -> None:
    bot.before_request = Pacer(bot.served).wait_for_room
    boundary = ErrorBoundary()
    cogs = [make(bot, boundary) for make in (*_SHARED, *_FOR_ONE_SYSTEM)]
    router = Router(bot, boundary, cogs)
    await bot.add_cog(DepartureListener(bot, boundary))
    for cog in (router, *cogs, Outbox(bot)):  # unloaded in this order too, so that the rest outlast the draining
        await bot.add_cog(cog)
    bot.tree.error(router.on_command_fault)
