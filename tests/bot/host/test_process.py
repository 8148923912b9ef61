"""Real processes racing for deadlines."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from dataclasses import replace
from pathlib import Path

from bot.battle.scenarios import read_scenario
from bot.battle_runner import StartOptions
from bot.client import create_bot
from bot.runner import Actor
from bot.storage.migrate import migrate
from tests.bot.process import FIGHTS, stored_interactions


async def spawn(folder, *arguments):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    command = sys.executable, "-m", "tests.bot.process", *map(str, arguments)
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=folder, env=env)


async def line(process):
    said = await asyncio.wait_for(process.stdout.readline(), 120)
    assert said, (await process.stderr.read()).decode()
    return said


async def test_two_processes_never_play_one_deadline_twice(database_url, tmp_path):
    bot, gm = create_bot(database_url), Actor(1, 0, 3, now=0)
    await migrate(bot.database)
    for channel in range(40):
        await bot.battles.start(
            replace(gm, channel_id=channel), read_scenario(FIGHTS[0].encode()).battle, StartOptions(60)
        )
    await bot.close()
    processes = [await spawn(tmp_path, database_url, 1000) for _ in range(2)]
    for process in processes:
        await line(process)
    outputs = await asyncio.gather(*(process.communicate(b"go\n") for process in processes))
    assert sorted(int(number) for played, _ in outputs for number in played.split()) == list(range(1, 41)), outputs
    assert await stored_interactions(database_url) == {None}
