"""Two processes write to one party's sheets, bands and battles at once. WRITES=5000 makes it the full trial."""

import asyncio
import json
import os
import sys
from collections import Counter
from pathlib import Path

import pytest
from sqlalchemy import select, union

from bot.campaign import membership
from bot.campaign.access import find_party
from bot.campaign.bands import BandOrder, change_band, visible_bands
from bot.campaign.membership import Terms
from bot.campaign.parties import start_party
from bot.client import create_bot
from bot.storage.migrate import migrate
from bot.storage.tables import campaign_entries, entries
from rules.notation.sheets import read_character
from tests.bot.mixed_writes import GM, MEMBERS
from tests.conftest import POSTGRES

WRITES = int(os.environ.get("WRITES", "200"))
SHEET = "level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 290, war hammer, mail, 1000 gold"


async def write_from_two_processes(url):
    """The kind of each write, by its interaction's id."""
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "cwd": Path(__file__).parents[3]}
    command = sys.executable, "-m", "tests.bot.mixed_writes", url
    writers = [await asyncio.create_subprocess_exec(*command, number, str(WRITES // 2), **pipes) for number in "12"]
    assert [await writer.stdout.readline() for writer in writers] == [b"ready\n"] * 2
    said = await asyncio.gather(*(writer.communicate(b"go\n") for writer in writers))
    assert [writer.returncode for writer in writers] == [0, 0]
    return {int(number): kind for out, _ in said for number, kind in json.loads(out).items()}


@pytest.mark.skipif(not POSTGRES, reason="only PostgreSQL takes several processes")
async def test_mixed_writes_show_no_error_and_lose_nothing(database_url):
    bot = create_bot(database_url)
    try:
        await migrate(bot.database)
        await bot.runner.write(GM, start_party, "Party")
        party = await bot.runner.read(GM, find_party)
        for name in MEMBERS:
            await bot.runner.write(
                GM, membership.join, party.id, read_character(f"{name}, {SHEET}"), Terms(hireling=True)
            )
        for name in ("Left", "Right", "Reserve"):
            await bot.runner.write(
                GM, change_band, BandOrder(band=name, troops="9000 orcs" if name == "Reserve" else "900 orcs")
            )

        made = await write_from_two_processes(database_url)

        kinds = Counter(made.values())
        print(f"\n{len(made):,} writes: {dict(kinds)}")
        assert len(made) >= WRITES and len(kinds) == 9
        party = await bot.runner.read(GM, find_party)
        gold = party.purse.gold + sum(member.character.gold for member in party.members)
        assert gold == 1000 * len(MEMBERS) + kinds["award"] + kinds["edit"]
        bands = {one.band.name: one.band.people.fighters for one in await bot.runner.read(GM, visible_bands, party)}
        assert (bands["Left"], bands["Right"]) == (900 + kinds["recruit"] - kinds["move"], 900 + kinds["move"])
        async with bot.database.connect() as connection:
            stored = await connection.scalars(union(*(select(t.c.interaction_id) for t in (entries, campaign_entries))))
            assert {number for number in stored if (number or 0) > 0} == set(made)
    finally:
        await bot.close()
