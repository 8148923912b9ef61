"""What tests of real processes share. `python -m tests.bot.process DATABASE_URL NOW` plays the deadlines due."""

import asyncio
import sys
from contextlib import suppress

from sqlalchemy import delete, select

from bot.battle import journal
from bot.campaign.entries import entry_of
from bot.client import create_bot
from bot.games.registry import game_of
from bot.storage import campaign_entries, outbox, tables
from bot.storage.database import Database
from bot.storage.errors import StorageFault
from bot.storage.migrate import migrate
from bot.storage.tables import battles, entries
from tests.examples import BRION

HERO = BRION.replace("CON 14", "CON 900000")
FIGHTS = [  # neither can end, however long it is played
    "options: {multiplier: 1}\nsides: [{troops: 90000 orcs}, {troops: 90000 bandits}]",
    f"sides: [{{fighters: ['{HERO}']}}, {{fighters: [9 trolls MR 9000 level 900 1D adds 0 armor 999]}}]",
]


async def stored_interactions(url):
    """Their ids, once every battle is seen to be whole: one round to an entry, and the row at its last entry."""
    database = Database(url)
    async with database.connect() as connection:
        page = (await connection.execute(select(entries).order_by(entries.c.seq))).all()
        heads = (await connection.execute(select(battles.c.id, battles.c.seq))).all()
    await database.close()
    assert {row.battle_id for row in page} == {battle for battle, _ in heads}
    for battle, last in heads:
        states = [journal.StoredEntry(row).state for row in page if row.battle_id == battle]
        rounds = [game_of(state).status(state).round_name.split()[1] for state in states]
        assert rounds == [str(number) for number in range(1, last + 1)]
    return {row.interaction_id for row in page}


async def stored_entries(url):
    """The first party's journal."""
    database = Database(url)
    async with database.connect() as connection:
        found = await campaign_entries.of_party(connection, 1, after=0, most=10**6)
    await database.close()
    return [entry_of(page) for page in found]


async def alarms_due(bot, shards, now):
    """The battles whose alarms the bot would ring, once all that is owed was posted."""
    async with bot.database.begin() as connection:
        await connection.execute(delete(tables.outbox))
    due, _ = await bot.database.read(outbox.due, shards, now, 100)
    return [battle for _, battle in due]


async def ring(url, now):
    """Play every deadline that is due, with no regard for shards, and print each battle played."""
    bot = create_bot(url)
    await migrate(bot.database)
    due = await alarms_due(bot, bot.served, now)
    print("ready", flush=True)
    await asyncio.to_thread(sys.stdin.readline)

    async def one(battle):
        with suppress(StorageFault):  # on a slow machine SQLite gives up waiting, and the other process plays it
            if await bot.battles.handle_alarm(battle, now):
                print(battle)

    await asyncio.gather(*map(one, due))
    await bot.close()


if __name__ == "__main__":
    asyncio.run(ring(sys.argv[1], int(sys.argv[2])))
