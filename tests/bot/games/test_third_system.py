"""A system that Fracas has never heard of plays through the real bot once its adapter is registered."""

import pytest

from bot.games.registry import SYSTEMS
from tests.bot.games.tug_of_war import TUG_OF_WAR, Tug
from tests.table import HOUR, refusal, text

FILE = "system: tug\nsides: [Reds, Blues]"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "tug", TUG_OF_WAR)


async def test_it_starts_plays_undoes_and_logs_across_a_restart(table):
    await table.start(scenario=FILE)
    table.dice.load(5, 1, 1, 6, 6, 2)
    await table.tap(table.gm, "Next round")
    await table.slash(table.gm, "battle round")
    assert "The rope is at -1." in text(table.card)

    await table.restart()
    await table.slash(table.gm, "battle undo")
    assert await table.state() == Tug(("Reds", "Blues"), rope=4, round=2)
    assert "Cancelled: Heave\n1 against 6: now -1" in table.story

    await table.slash(table.gm, "battle finish")
    assert "The rope is dropped" in table.story
    log = await table.log()
    assert (log["system"], log["winner"], log["rounds"]) == ("tug", "Reds", [{"rope": 4}, {"rope": 8}])
    assert "## (undone) Heave" in await table.file(await table.slash(table.gm, "battle log"))


async def test_it_gets_deadlines_guards_and_hiding_from_the_application(table):
    await table.start(scenario=FILE, deadline="1h", hidden=True)
    player = table.players[0]
    assert "Only this battle's GM" in refusal(await table.tap(player, "Next round"))
    assert "this one is tug of war" in refusal(await table.slash(player, "attack", target="Reds"))

    table.dice.load(6, 1)
    await table.env.advance_time(HOUR + 1)
    assert "6 against 1: now ?" in table.story and "The rope is at ?." in text(table.card)
    assert (await table.log(player))["rounds"] == [{}]
    assert (await table.log())["rounds"] == [{"rope": 5}]
