"""With no party, turn 1 waits for those who have yet to join."""

from tests.examples import BRION
from tests.table import HOUR, text

FIGHT = "party vs ogre MR 9 1D armor 99"


async def test_the_first_to_arrive_cannot_close_turn_1_but_closes_the_next(table):
    await table.start(FIGHT)
    await table.join(table.players[0], BRION)
    await table.slash(table.players[0], "hold")
    assert (await table.state()).turn == 1
    assert "Waiting for the GM to close turn 1" in text(table.card)
    await table.slash(table.gm, "battle round")
    await table.slash(table.players[0], "hold")
    assert (await table.state()).turn == 3


async def test_the_deadline_closes_turn_1(table):
    await table.start(FIGHT, deadline="1h")
    await table.join(table.players[0], BRION)
    await table.slash(table.players[0], "hold")
    await table.env.advance_time(HOUR + 60)
    assert (await table.state()).turn == 2


async def test_a_gm_who_plays_alone_does_not_wait(table):
    await table.start(FIGHT)
    await table.join(table.gm, BRION)
    await table.slash(table.gm, "hold")
    assert (await table.state()).turn == 2
