"""`fracas demo`: the bot as it is, with a throwaway database, served to a browser by the simulator."""

import threading
import webbrowser
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.campaign.characters import add_characters
from bot.campaign.library import save_encounter
from bot.client import PERMISSIONS, Fracas, create_bot
from bot.host.demo.page import DemoPage
from bot.runner import Actor
from bot.storage.errors import SetupError
from rules.notation.sheets import read_character

_TITLES = {"wizards-stand.yaml": "Wizard's stand"}  # where a file's name does not spell it
ENCOUNTERS = {
    _TITLES.get(file, file.removesuffix(".yaml").replace("-", " ").capitalize()): file
    for file in sorted(path.name for path in files("bot").joinpath("examples").iterdir())
    if file.endswith(".yaml")
}
_SHEETS = {  # as strong in T&T as a character that is rolled up, so that a fight goes here as it would on a server
    "Player 1": "Hilde, level 1 warrior, ST 14 DEX 11 LK 10 SPD 9 CON 14, broadsword, leather, buckler\n"
    "d6: level 3 paladin, hp 22",
    "Player 2": "Tam, level 1 rogue, ST 9 DEX 13 LK 13 SPD 10 CON 13 INT 15 WIZ 14, short sword, leather, TTYF\n"
    "d6: level 2 bard, hp 11",
}
_WELCOME = """This is Fracas on a simulated Discord. You are Morgan, the **GM**. Change **Viewing as** to be a player.

There are three commands to remember. Type one:
`/fight 30 orcs vs 20 gnolls`
`/fracas`
`/roll 3d6`

**Or tap a showcase below.** Any battle that is running here ends first. Players then tap **Join**."""


async def run_demo(port: int | None, *, open_browser: bool) -> None:
    with TemporaryDirectory(prefix="fracas-demo-") as folder:
        bot = create_bot(f"sqlite:///{Path(folder) / 'demo.db'}")
        try:
            async with simcord.run(bot, settle_timeout=20, check_errors=False) as env:
                channel, viewers = await set_table(env, bot)
                await _serve(env, channel, viewers, port, open_browser=open_browser)
        finally:
            await bot.close()


async def set_table(env: simcord.Env, bot: Fracas) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """A GM, two players with a character each, the example encounters, and a first post."""
    await bot.load_extension("cogs.demo")
    bot.pin_after = 0  # the simulator would make a command wait for a pin that is nearly due
    if bot.user:
        await bot.user.edit(username="Fracas")
    owner = env.create_user("Morgan")
    guild = env.create_guild("Fracas demo", owner=owner)
    channel = guild.create_text_channel(
        "battle", overwrites={guild.default_role: discord.PermissionOverwrite(**dict(p for p in PERMISSIONS if p[1]))}
    )
    viewers = [guild.add_member(user) for user in (owner, *map(env.create_user, _SHEETS))]
    await env.settle()
    for viewer in viewers:
        actor = Actor(guild.id, channel.id, viewer.id, now=0)
        if viewer.name in _SHEETS:
            await bot.runner.write(actor, add_characters, [read_character(_SHEETS[viewer.name])])
        for name, file in ENCOUNTERS.items():
            await bot.runner.write(
                actor, save_encounter, name, files("bot").joinpath("examples", file).read_text("utf-8")
            )
    view = discord.ui.View(timeout=None)
    for name in ENCOUNTERS:
        view.add_item(
            discord.ui.Button(label=name, custom_id=f"f1:showcase:0:0:{name}", style=discord.ButtonStyle.primary)
        )
    players = ".".join(str(viewer.id) for viewer in viewers if viewer.name in _SHEETS)
    view.add_item(discord.ui.Button(label="A campaign: the orc tribe", custom_id=f"f1:showcase-campaign:0:0:{players}"))
    view.stop()
    await bot.get_partial_messageable(channel.id).send(
        embed=discord.Embed(title="What to try", description=_WELCOME), view=view
    )
    return channel, viewers


async def _serve(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewers: list[simcord.MemberActor],
    port: int | None,
    *,
    open_browser: bool,
) -> None:
    try:
        async with DemoPage(env, channel, viewers, port or 0) as preview:
            print(f"The demo is at {preview.url}\nCtrl-C stops it, and nothing from it is kept.")
            if open_browser:
                # On a thread, since a text-mode browser does not return.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await preview.wait_closed()
    except (OSError, OverflowError, simcord.SetupError) as error:
        raise SetupError(f"Cannot serve the demo: {error}. Try another port, like --port 8080.") from None
