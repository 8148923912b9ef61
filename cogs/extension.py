"""The extension that the bot loads. Importing a feature declares its commands, taps and forms."""

from importlib import import_module
from pkgutil import walk_packages

import cogs
from bot.client import Fracas
from bot.files.bestiary import bestiary
from cogs.delivery.outbox import Outbox
from cogs.delivery.pacing import Pacer
from cogs.help import Greeting
from cogs.kit.commands import COMMANDS
from cogs.kit.router import Router
from cogs.server import Departures
from rules.notation.fights import read_fight


async def setup(bot: Fracas) -> None:
    for module in walk_packages(cogs.__path__, "cogs."):
        if module.name != "cogs.demo":  # which is an extension of its own
            import_module(module.name)
    for command in COMMANDS:
        bot.tree.add_command(command)
    read_fight("1 orc vs 1 elf", bestiary())  # or the first fight would stall everyone while its patterns compile
    bot.before_request = Pacer(bot.served).wait_for_room
    router = Router(bot)
    bot.tree.error(router.on_command_fault)
    for cog in (router, Greeting(bot), Departures(bot), Outbox(bot)):  # unloaded in this order too
        await bot.add_cog(cog)
