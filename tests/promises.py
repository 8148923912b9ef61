"""What a release stores. `python -m tests.promises` freezes it as the present format's fixtures."""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import codec
from bot.client import create_bot
from bot.storage.backup import back_up
from tests.dice import LoadedDice
from tests.examples import BRION, CIRRETH
from tests.simulator import Simulator
from tests.stored_shapes import stored_samples
from tests.table import Table, controls, said

FIXTURES = Path(__file__).parent / "fixtures"
CHANNELS = ("d6-choosing", "d6-finished", "tnt-running", "tnt-finished", "tnt-standard")
_SHOWING = ("party show", "party band", "party set", "library list")


def commands(payloads, prefix=""):
    """Each slash command's full name and options."""
    for payload in payloads:
        options = payload.get("options", [])
        if not payload.get("description"):  # a context menu
            continue
        if options and options[0]["type"] in (1, 2):
            yield from commands(options, f"{prefix}{payload['name']} ")
        else:
            yield prefix + payload["name"], options


async def lay_table(env, url, dice):
    """The same ids every time, however many commands were given ids before."""
    await env.advance_time(1)
    table = Table(env, url, dice)
    channels = {name: table.new_channel(name) for name in CHANNELS}
    await env.settle()
    return table, channels


async def _play(table, name):
    first, second = table.players[:2]
    if name.startswith("d6"):
        await table.start("7 bandits morale 12 vs 10 orcs", deadline="30d")
        await table.tap(first, "Lead Bandits")
        await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2")
    elif name == "tnt-standard":
        await table.start("party vs troll MR 90 1D adds 0", combat="standard")
        for player in (first, second):
            await table.tap(player, "Join")
        await table.slash(table.gm, "battle round")
        await table.tap(second, "Fight")
    else:
        await table.start("party vs chief MR 30 armor 16, 3 goblins MR 15 spear 3D+1", hidden=name == "tnt-finished")
        for player in (first, second):
            await table.tap(player, "Join")
        await table.slash(first, "adds", attack=6, defend="6")
        await table.slash(table.gm, "battle round")
        await table.slash(table.gm, "gm condition", who="chief", effect="CA -2", turns=3)
        await table.slash(table.gm, "gm say", words="The torches *gutter*.")
        await table.slash(second, "cast", target="chief", say="Take that!")
    if name.endswith("finished"):
        await table.slash(table.gm, "battle finish")
    posts = [*table.posts, await table.panel(first)] if name in ("tnt-running", "tnt-standard") else table.posts
    buttons = {one["label"]: one["custom_id"] for post in posts for one in controls(post) if "label" in one}
    return {"id": table.channel.id, "log": await table.log(), "buttons": buttons}


async def freeze():
    if (FIXTURES / f"format-{codec.FORMAT}.db").exists():
        raise SystemExit(f"Format {codec.FORMAT} is frozen already. A released format's fixtures never change.")
    with TemporaryDirectory() as folder:
        url, dice = f"sqlite:///{folder}/fracas.db", LoadedDice()
        async with Simulator(bot := create_bot(url, dice=dice)) as env:
            table, channels = await lay_table(env, url, dice)
            await table.slash(table.players[0], "character create", line=f"{BRION}\nd6: level 3 paladin, hp 20")
            await table.slash(table.players[1], "character create", line=CIRRETH)
            await table.slash(table.manager, "settings", half_shield=False)
            await table.slash(table.gm, "encounter save", name="Warren", fight="12 orcs vs 6 kobolds home")
            await table.slash(table.gm, "library add", entry="cave troll MR 60, club 4D, regenerates 3")
            camp = table.channel
            await table.slash(table.gm, "party start")
            await table.slash(table.players[1], "party join")
            await table.slash(table.gm, "party award", gold="20")
            await table.slash(table.gm, "party award", who="purse", item="3 torches")
            await table.slash(table.gm, "party band", name="Red Fang", troops="12 orcs, 19 non-combatants")
            await table.slash(table.gm, "party band", name="Warren", troops="30 kobolds", hostile=True)
            await table.slash(table.gm, "party set", players_rest=False)
            await table.slash(table.gm, "gm save", attribute="LK", damage="1d6")
            played = {}
            for name, table.channel in channels.items():
                played[name] = await _play(table, name)
            sheets = await table.file(await table.slash(table.players[0], "character export"))
            table.channel = channels["tnt-running"]
            await table.slash(table.players[2], "fight", fight="30 orcs vs 20 gnolls")  # beside the running battle
            table.channel = camp
            played["answers"] = {command: said(await table.slash(table.gm, command)) for command in _SHOWING}
            stem = FIXTURES / f"format-{codec.FORMAT}"
            back_up(bot.database, stem.with_suffix(".db"))
            _write(stem.with_suffix(".json"), played | {"sheets": sheets})
            _write(stem.with_suffix(".samples.json"), stored_samples())


def _write(path, data):
    path.write_text(
        "{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()) + "\n}\n"
    )


if __name__ == "__main__":
    asyncio.run(freeze())
