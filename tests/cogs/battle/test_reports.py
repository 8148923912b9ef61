"""Logs and exports say what they hold, and hold no more than their reader may see."""

from tests.examples import BRION
from tests.table import answer, labels, said


async def test_a_battle_hidden_after_converting_keeps_its_mrs_out_of_the_players_log(table):
    await table.start(f"{BRION} vs ogre MR 737", convert=True)
    await table.slash(table.gm, "battle set", hidden=True)
    logs = [await table.file(await table.slash(user, "battle log")) for user in (table.gm, table.players[0])]
    assert ["737" in log for log in logs] == [True, False] and "MR" not in logs[1]


async def test_the_export_of_a_decided_battle_says_that_it_cannot_start_and_offers_the_next(table):
    await table.start("12 orcs vs 2 kobolds", auto=True)
    exported = await table.slash(table.gm, "battle export")
    assert "cannot be started" in said(exported) and "already decided" in said(exported)
    assert "Survivors fight on" in labels(answer(exported))


async def test_the_export_of_a_battle_that_was_only_stopped_starts(table):
    await table.start("12 orcs vs 9 bandits")
    await table.slash(table.gm, "battle end")
    exported = await table.slash(table.gm, "battle export")
    assert "/battle start takes this" in said(exported)
    await table.start(scenario=await table.file(exported))
    assert not (await table.state()).over
