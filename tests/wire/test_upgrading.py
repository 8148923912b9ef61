"""Each earlier release, from git's history, is stopped in mid-play. This one then plays on from its posts."""

import re
import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

from bot.storage.database import Database
from tests.examples import BRION, CIRRETH
from tests.table import answer, labels, said, text
from tests.wire.host import SLOW, UNHURRIED, new_table, until
from tests.wire.stand_in import Fault

ROOT = Path(__file__).parents[2]
RELEASES = {"format 1": "ff7ff8c", "format 2": "4371de9", "format 3": "9d64327"}


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit, "bot", "cogs", "rules"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


async def start_release(host, release, folder):
    host.environment["PYTHONPATH"] = f"{check_out(RELEASES[release], folder / 'old')}:{ROOT}"
    host.settings = ()
    await host.start()


async def start_this_release(host):
    host.discord.faults.clear()
    del host.environment["PYTHONPATH"]
    host.settings = UNHURRIED
    await host.start()


def refuse_all_posts(host):
    host.discord.faults.append(Fault("POST", "/interactions/*", (404, {"message": "Too late", "code": 10062})))
    host.discord.faults.append(Fault("POST", "/channels/*", (503, {"message": "Unavailable"}), times=100))


async def pass_the_deadlines(host):
    """As if the bot had been down for long."""
    database = Database(host.database_url)
    async with database.begin() as connection:
        await connection.exec_driver_sql("UPDATE battles SET alarm_at = 1, deadline_at = 2 WHERE alarm_at > 0")
        await connection.exec_driver_sql("UPDATE campaign_entries SET alarm_at = 1 WHERE alarm_at > 0")
    await database.close()


async def gather_party(host):
    table = new_table(host)
    await table.slash(table.gm, "party start")
    for player, line in zip(table.players, (BRION, CIRRETH), strict=False):
        await table.slash(player, "character create", line=re.sub(r"CON \d+", "CON 90", line))
        await table.slash(player, "party join")
    return table


async def spring_trap(table):
    """Gives the call's post, once Brion has rolled and Cirreth has not. Nobody makes a roll of this level."""
    await table.slash(table.gm, "gm save", attribute="LK", level=20, damage="3")
    call = await until(lambda: next((post for post in table.posts if "Roll" in labels(post)), None))
    await table.tap(table.players[0], "Roll", call)
    await table.shows("Brion misses")
    return call


async def life_of(table, player):
    return re.search(r"CON (\d+)", said(await table.slash(player, "character show")))[1]


def live_cards(table):
    return [card.id for card in table.cards if "Next round" in labels(card)]


@pytest.mark.parametrize("release", RELEASES)
async def test_battles_go_on_across_an_upgrade(host, tmp_path, release):
    await start_release(host, release, tmp_path)
    d6, owed, tnt = (new_table(host) for _ in range(3))
    for table in (d6, owed):
        await table.start(scenario=SLOW, deadline="1d")
    await d6.tap(d6.gm, "Next round")
    await d6.card_shows("round 2")
    player = tnt.players[0]
    await tnt.slash(player, "character create", line=BRION.replace("CON 14", "CON 900"))
    await tnt.start("party vs troll MR 900 1D adds 0 level 2")
    await tnt.slash(player, "battle join", character="Brion")
    await tnt.slash(tnt.gm, "battle round")
    await tnt.card_shows("turn 2")
    panel = answer(await tnt.slash(player, "attack"))
    # One round is saved, and Discord takes neither its answer nor its post.
    refuse_all_posts(host)
    await owed.gm.slash(owed.channel, "battle round")
    await until(lambda: host.discord.statuses(f"/channels/{owed.channel.id}/messages")[503])
    await host.kill()
    # Format 2 put a round's result and the next card in one message, which stays as it is.
    shared = d6.card if release == "format 2" else None
    old_cards = {card.id for card in (owed.card, d6.card) if not (shared and card.id == shared.id)}

    await start_this_release(host)
    await owed.card_shows("round 2")
    await d6.tap(d6.gm, "Next round")
    await d6.card_shows("round 3")
    if shared:
        assert "out of date" in said(await d6.tap(d6.gm, "Next round", shared))
    for table, rounds in ((owed, 1), (d6, 2)):
        await until(lambda table=table: not old_cards & set(live_cards(table)))
        assert [table.story.count(f"Round {number + 1}\n") for number in range(rounds)] == [1] * rounds

    await tnt.press(player, "Troll", panel)
    await tnt.card_shows("turn 3")
    await tnt.slash(tnt.gm, "battle end")
    await until(lambda: "Log" in labels(tnt.posts[-1]))
    assert "Brion" in text(tnt.posts[-1]) and " AP" in said(await tnt.slash(player, "character show"))
    assert " ERROR " not in host.log


@pytest.mark.parametrize("release", ["format 2", "format 3"])  # format 1 had no parties
async def test_traps_go_on_across_an_upgrade(host, tmp_path, release):
    await start_release(host, release, tmp_path)
    camp = await gather_party(host)
    fight = await gather_party(host)
    await fight.start("party vs troll MR 900 1D adds 0 level 2")
    await fight.card_shows("turn 1")
    calls = {table: await spring_trap(table) for table in (camp, fight)}
    await host.terminate()

    await start_this_release(host)
    # A battle's old button is out of date, and its refusal has the one that works.
    calls[fight] = answer(await fight.tap(fight.players[1], "Roll", calls[fight]))
    for table, call in calls.items():
        await table.tap(table.players[1], "Roll", call)
        await table.shows("Cirreth misses")
        assert table.story.count("Brion misses") == 1
    await fight.slash(fight.gm, "battle end")
    for table in calls:
        assert [await life_of(table, player) for player in table.players[:2]] == ["87", "87"]
    assert " ERROR " not in host.log


async def test_owed_posts_and_deadlines_come_through_an_upgrade(host, tmp_path):
    await start_release(host, "format 3", tmp_path)
    trapped = await gather_party(host)
    await trapped.slash(trapped.gm, "party set", deadline="1d")
    await spring_trap(trapped)
    timed = new_table(host)
    await timed.start(scenario=SLOW, deadline="1d")
    await until(timed.channel.pinned_messages)
    owed = await gather_party(host)
    refuse_all_posts(host)
    await owed.gm.slash(owed.channel, "party award", gold="20")
    await until(lambda: host.discord.statuses(f"/channels/{owed.channel.id}/messages")[503])
    await host.kill()
    await pass_the_deadlines(host)

    await start_this_release(host)
    await trapped.shows("Cirreth misses")
    await timed.card_shows("round 2")
    await owed.shows("10 gold")
    assert await host.terminate() == 0
    told = trapped.story.count("Brion misses"), timed.story.count("Round 1\n"), owed.story.count("Award")
    assert told == (1, 1, 1) and " ERROR " not in host.log
