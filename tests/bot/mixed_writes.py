"""`python -m tests.bot.mixed_writes DATABASE_URL NUMBER WRITES`: one of several processes that write to one party.

It prints what it has added. A deadlock is not retried here, so that any shows as an error.
"""

import asyncio
import json
import sys
from dataclasses import replace
from itertools import count
from random import Random

from bot.battle import actions
from bot.battle.resolving import MoveCall
from bot.battle_runner import StartOptions
from bot.campaign import rewards
from bot.campaign.bands import BandOrder, change_band
from bot.campaign.characters import change_character
from bot.campaign.rewards import TypedAward
from bot.campaign.seating import company_for
from bot.client import create_bot
from bot.files.bestiary import bestiary
from bot.games.game import Game
from bot.runner import Actor
from bot.storage import database, outbox
from bot.storage.errors import StorageFault, Unreadable
from bot.storage.outbox import Queue
from cogs.delivery.batch import Handler, PostBatch
from cogs.delivery.tasks import Tasks
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.notation.fights import read_sides
from rules.notation.reading import Reading

GM = Actor(guild_id=1, channel_id=1, user_id=10**17, now=0)
MEMBERS = ("Ada", "Bo", "Cy")
FIGHTS = {
    2: ("party", "troll MR 90 1D adds 0 armor 99"),
    3: ("party", "imp MR 90 1D adds 0 armor 99"),
    4: ("Reserve", "900 orcs"),
}  # by thread
AT_ONCE = 6


def with_a_coin(character):
    return replace(character, gold=character.gold + 1)


async def start(bot, actor):
    sides = FIGHTS[actor.channel_id]
    company = await bot.runner.read(actor, company_for, " vs ".join(sides))
    await bot.battles.start(actor, read_sides(*sides, bestiary(), None, Reading(), company), StartOptions())


async def fail_to_post(bot, actor):
    rows = await bot.database.read(outbox.read, Queue("campaign", GM.channel_id))
    batch = PostBatch(bot, Tasks(), rows[:5], Handler())
    await batch.put_off()
    await bot.database.write(outbox.hasten_server, GM.guild_id, 0)
    while batch.rows:
        await batch.finish_row()


async def write(bot, actor, chance):
    """Gives the kind of write that it made."""
    who = chance.choice(MEMBERS)
    in_thread = replace(actor, channel_id=chance.choice(list(FIGHTS)), parent_id=GM.channel_id)
    writes = {
        "award": lambda: bot.runner.write(actor, rewards.award, TypedAward(who=who, gold="1")),
        "gift": lambda: bot.runner.write(
            actor, rewards.give, "1 gold", giver=who, receiver=chance.choice(["purse", *MEMBERS])
        ),
        "edit": lambda: bot.runner.write(actor, change_character, who, "edit", with_a_coin),
        "recruit": lambda: bot.runner.write(actor, change_band, BandOrder(band="Left", troops="1 orc")),
        "move": lambda: bot.runner.write(actor, change_band, BandOrder(band="Right", troops="1 orc", source="Left")),
        "start": lambda: start(bot, in_thread),
        "round": lambda: bot.battles.act(in_thread, MoveCall(Game.play_round)),
        "end": lambda: bot.battles.end(in_thread),
        "undo": lambda: bot.battles.act(in_thread, actions.Undo()),
    }
    kind = chance.choice(list(writes))
    if chance.random() < 0.05:
        await fail_to_post(bot, actor)
    await writes[kind]()
    return kind


async def main(url, number, most):
    database.TRIES = 1
    bot = create_bot(url, dice=RandomDice(Random(number)))
    interactions = count(number * 10**9 + 1)
    made = {}

    async def keep_writing(chance):
        while len(made) < most:
            actor = replace(GM, interaction_id=next(interactions))
            try:
                made[actor.interaction_id] = await write(bot, actor, chance)
            except (StorageFault, Unreadable):
                raise
            except Refusal:  # by the rules, as of a round where no battle is running
                continue

    try:
        print("ready", flush=True)
        await asyncio.to_thread(sys.stdin.readline)
        await asyncio.gather(*(keep_writing(Random(number * AT_ONCE + task)) for task in range(AT_ONCE)))
    finally:
        await bot.close()
    print(json.dumps(made))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], *map(int, sys.argv[2:])))
