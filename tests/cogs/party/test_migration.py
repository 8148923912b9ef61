"""Campaigns that earlier releases stored in mid-play: their parties, steps, histories and posted buttons all carry on.

Each fixture was made by its release, and never changes. `party-in-format-2` has the steps that `HISTORY` shows.

In `campaigns-in-format-N`, the Iron Rats have a hireling, Bob, with 30 gold. Two battles were ended, and reopened
after a rest: Brion's with 4 and then 6 wounds, and in the next channel Ada's with 5. In format 3 the Iron Rats were
then handed to p5. p4 has a party of one with 7 gold and a hireling, and a party that has ended, the Old Guard.
"""

import json
from contextlib import AsyncExitStack

import pytest
import yaml

from bot.client import create_bot
from tests.dice import LoadedDice
from tests.frozen_database import lay_down
from tests.parties import sheet, undo
from tests.promises import FIXTURES, lay_table
from tests.simulator import Simulator
from tests.table import refusal, said
from tests.test_promises import tap_old

FROZEN = json.loads((FIXTURES / "party-in-format-2.json").read_text())
HISTORY = ["Level 3 LK saving roll", "award", "took back: award", "award", "battle 1", "created"]


@pytest.fixture
async def upgrade(database_url, tmp_path, monkeypatch, logged_errors):
    """Gives a table with that fixture's database, and its other channels in `channels`."""
    monkeypatch.chdir(tmp_path)  # where PostgreSQL's backup goes
    async with AsyncExitStack() as running:

        async def start(name):
            await lay_down(FIXTURES / f"{name}.db", database_url, tmp_path)
            dice = LoadedDice()
            env = await running.enter_async_context(Simulator(create_bot(database_url, dice=dice)))
            table, channels = await lay_table(env, database_url, dice)
            table.channels = list(channels.values())
            await env.advance_time(3600)
            return table

        yield start


@pytest.fixture
async def old(upgrade):
    return await upgrade("party-in-format-2")


async def tap(table, user, post, label):
    return await tap_old(table, user, FROZEN["buttons"][post][label])


async def test_sheets_histories_and_steps_come_through_whole_and_nothing_is_posted_again(old):
    assert old.posts == []
    for user in (old.gm, *old.players[:3]):
        exported = await old.file(await old.slash(user, "character export"))
        assert yaml.safe_load(exported) == yaml.safe_load(FROZEN["sheets"][user.name])
    history = said(await old.slash(old.players[0], "character history")).split("\n", 1)[1].split("\n\n")
    assert [block.split(" · ")[0] for block in history] == HISTORY
    assert "CON: 10/14 → 7/14\nAP: 100 → 109" in history[0] and "taken back" in history[3]
    told = json.loads(await old.file(await old.slash(old.players[0], "party log", format="json")))["entries"]
    assert [(entry["title"], entry["taken_back"]) for entry in told if entry["title"] != "battle 1"] == [
        ("award", True), ("award", False), ("rest", False), ("Level 3 LK saving roll", False),
    ]  # fmt: skip
    assert "Orc" in await old.file(await old.slash(old.players[0], "party log", battle="1"))


async def test_its_posted_buttons_still_work(old):
    brion, mira, anselm, newcomer = old.players[:4]
    assert "taken back already" in refusal(await tap(old, old.gm, "taken back", "GM: undo"))
    assert "Brion has changed since" in refusal(await tap(old, old.gm, "award", "GM: undo"))
    assert "no roll to make" in refusal(await tap(old, brion, "trap", "Roll"))
    old.dice.load(1, 2)
    await tap(old, mira, "trap", "Roll")
    assert (await sheet(old, mira)).wounds == 3
    await undo(old)
    assert [(await sheet(old, player)).wounds for player in (brion, mira)] == [4, 0]
    await tap(old, old.gm, "award", "GM: undo")
    assert [(await sheet(old, user)).ap for user in (brion, mira, old.gm)] == [0, 0, 0]
    await tap(old, anselm, "edit", "Take back: edit")
    assert (await old.saved(anselm)).hero.level == 3
    assert "Who will you play" in said(await tap(old, newcomer, "invitation", "Join"))
    await old.slash(old.gm, "battle undo")
    assert (await sheet(old, brion)).wounds == 0
    await old.slash(old.gm, "party award", gold="40")
    assert (await old.saved(brion)).gold == 10


@pytest.mark.parametrize("number", [2, 3])
@pytest.mark.parametrize("undone", [0, 1])
async def test_a_half_undone_battle_does_not_deal_its_healed_wounds_again(upgrade, number, undone):
    table = await upgrade(f"campaigns-in-format-{number}")
    gm = table.gm if number == 2 else table.players[4]
    for _ in range(undone):
        await table.slash(gm, "battle undo")
    assert (await table.fighter("Brion")).life == (10 if undone else 4)
    await table.slash(gm, "gm harm", who="Brion", amount=1)
    await table.slash(gm, "battle end")
    assert (await sheet(table, table.players[0])).wounds == 1

    table.channel = table.channels[0]
    await table.slash(table.gm, "gm harm", who="Ada", amount=2)
    await table.slash(table.gm, "battle end")
    assert (await table.saved(table.players[2])).hero.hp == 12


@pytest.mark.parametrize("number", [2, 3])
async def test_a_hireling_and_a_battle_become_the_partys(upgrade, number):
    table = await upgrade(f"campaigns-in-format-{number}")
    heir = table.players[4]
    if number == 2:
        await table.slash(table.gm, "party gm", user=heir, post="GM")
    assert "GM" in refusal(await table.slash(table.gm, "battle end"))
    await table.slash(table.gm, "forget me", confirm=True)
    assert (await table.saved(heir, "Bob")).gold == 30
    await table.slash(heir, "battle end")
    assert "Bob gets 30 gold" in (await table.file(await table.slash(heir, "party log"))).replace("**", "")


async def test_a_party_of_one_gives_up_its_channel_and_an_ended_party_comes_back(upgrade):
    table = await upgrade("campaigns-in-format-3")
    owner = table.players[3]
    table.channel = table.channels[1]
    assert "gathers" in said(await table.slash(table.gm, "party start"))
    table.channel = table.new_channel("new")
    own = said(await table.slash(owner, "party show"))
    assert [part for part in ("Cirreth", "Pip", "Purse · 7 gold") if part not in own] == []
    await table.slash(owner, "party move", party="Old Guard")
    assert "Purse · 99 gold" in said(await table.slash(owner, "party show"))
    assert "30 kobolds" in said(await table.slash(owner, "party band"))
