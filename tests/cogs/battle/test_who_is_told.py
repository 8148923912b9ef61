import pytest

from tests.cogs.battle.test_deadlines import TROLL, seat
from tests.examples import BRION
from tests.table import refusal, said


@pytest.mark.parametrize("fight", ["party vs troll MR 90", TROLL])
async def test_everyone_who_joins_is_told_to_move_once(table, fight):
    await table.start(fight, deadline="24h")
    before = len(table.pings)
    first, second = table.players[:2]
    if fight == TROLL:
        await seat(table, "Brion", "Olaf")
    else:
        await table.join(first, BRION)
        await table.join(second, BRION.replace("Brion", "Olaf"))
    assert table.pings[before:] == [[first.id], [second.id]]


async def test_a_co_gm_is_shown_what_waits_for_a_gm(table):
    await table.start(TROLL, deadline="24h")
    brion, _ = await seat(table, "Brion", "Olaf")
    co_gm = table.players[2]
    await table.slash(table.gm, "battle gm", user=co_gm)
    assert "Nothing" in said(await table.slash(co_gm, "waiting"))
    await table.slash(brion, "stunt", stunt="swing from the rope", attribute="DEX")
    assert "battle 1" in said(await table.slash(co_gm, "waiting"))


async def test_pausing_a_paused_battle_says_so(table):
    await table.start(TROLL, deadline="24h")
    await table.slash(table.gm, "battle pause")
    assert "already paused" in refusal(await table.slash(table.gm, "battle pause"))
    await table.slash(table.gm, "battle set", deadline="off")
    assert "No deadline is running" in refusal(await table.slash(table.gm, "battle pause"))
