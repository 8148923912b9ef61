"""The goblin ambush's first turn, played by buttons, for the test and the benchmark that count its requests."""

from tests.examples import AMBUSH
from tests.table import controls


async def requests_for_a_turn(table):
    """Five players each open their panel and tap its first target."""
    await table.start(scenario=AMBUSH.read_text())
    delvers = [fighter.name for fighter in (await table.state()).fighters if not fighter.monster]
    for player, name in zip(table.players, delvers, strict=True):
        await table.slash(player, "battle join", character=name)
    before = len(table.env.http_requests)
    for player in table.players:
        panel = await table.panel(player)
        await table.tap(player, controls(panel)[0]["label"], panel)
    assert (await table.state()).turn == 2
    return len(table.env.http_requests) - before
