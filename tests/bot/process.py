"""Real processes for test_process.py: `python -m tests.bot.process play|ring DATABASE_URL NUMBER`."""

import asyncio
import os
import sys
from itertools import count

import simcord

from bot.battles.record import Actor
from bot.client import Fracas, create_bot
from bot.storage.migrate import migrate
from tests.examples import BRION
from tests.table import Table, answer

FIGHTS = [
    "options: {multiplier: 1}\nsides: [{troops: 90000 orcs}, {troops: 90000 bandits}]",
    f"sides: [{{fighters: ['{BRION.replace('CON 14', 'CON 900000')}']}}, {{fighters: [9 trolls MR 900 1D armor 999]}}]",
]


async def play(bot, life):
    """Play rounds in both systems until stopped, and print the id of each interaction that is answered."""
    async with simcord.run(bot, settle_timeout=25) as env:
        table = Table(env, None, None)
        channels = [table.channel, table.new_channel("second")]
        await env.advance_time(life * 3600)  # ids come from the clock, and real ones never repeat
        for channel, fight in zip(channels, FIGHTS, strict=True):
            if not await bot.schedule.running(Actor(table.guild.id, 0, 0, 0)) or life == 0:
                await table.gm.slash(channel, "battle start", file=("fight.yaml", fight.encode()))
        send = env.backend.create_message
        for number in count():
            result = await table.gm.slash(channels[number % 2], "battle round")
            print("answered", answer(result).message.interaction_metadata.id, flush=True)


async def ring(url, now):
    """Play every deadline that is due, with no regard for shards, and print each battle played."""
    bot = create_bot(url)
    await migrate(bot.database)
    due = await bot.schedule.alarms(now)
    print("ready", flush=True)
    await asyncio.to_thread(sys.stdin.readline)
    for outcome in await asyncio.gather(*(bot.battles.ring(battle, now) for battle in due)):
        if outcome:
            print(outcome.record.id)
    await bot.close()


if __name__ == "__main__":
    role, url, number = sys.argv[1:]
    if role == "ring":
        asyncio.run(ring(url, int(number)))
    else:
        # `fracas run` itself, with the simulator where the connection to Discord would be.
        Fracas.start = lambda bot, _token: play(bot, int(number))
        os.environ |= {"DATABASE_URL": url, "DISCORD_TOKEN": "MQ.not.real"}
        sys.exit(main(["run"]))
