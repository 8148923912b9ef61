"""Undo names its step, and Redo restores it."""

from tests.examples import BRION, SLOW_FIGHT
from tests.table import answer, labels, refusal, said, text


async def test_undo_asks_first_when_narration_has_come_after_the_step(table):
    await table.start(scenario=SLOW_FIGHT)
    await table.slash(table.gm, "battle round")
    played = await table.state()
    await table.slash(table.gm, "gm say", words="Drums.")
    question = await table.slash(table.gm, "battle undo")
    assert "Undo this step?\nRound 1" in refusal(question) and await table.state() == played
    await table.tap(table.gm, "Take it back", answer(question))
    assert (await table.state()).round == 1
    await table.tap(table.gm, "Redo", table.posts[-1])
    assert await table.state() == played and len((await table.log())["rounds"]) == 1


async def test_undo_asks_first_about_a_step_that_had_no_post(table):
    await table.start(f"{BRION} vs troll MR 90")
    await table.slash(table.gm, "adds", preset="guard")
    assert "standing split" in refusal(await table.slash(table.gm, "battle undo"))


async def test_the_step_that_was_shown_is_the_only_one_taken_back(table):
    await table.start(scenario=SLOW_FIGHT)
    await table.slash(table.gm, "battle round")
    question = answer(await table.gm_tap("Undo"))
    await table.slash(table.gm, "battle round")
    assert "nothing was undone" in refusal(await table.tap(table.gm, "Take it back", question))
    assert (await table.state()).round == 3


async def test_several_steps_are_redone_in_order_until_the_battle_moves_on(table):
    await table.start(scenario=SLOW_FIGHT)
    states = []
    for _ in range(3):
        await table.slash(table.gm, "battle round")
        states.append(await table.state())
    for _ in range(3):
        await table.slash(table.gm, "battle undo")
    await table.restart()
    assert "Only this battle's GM" in refusal(await table.tap(table.players[0], "Redo"))
    for state in states[:2]:
        await table.slash(table.gm, "battle undo", redo=True)
        assert await table.state() == state
    await table.slash(table.gm, "battle round")
    assert "Redo" not in labels(table.card)
    assert "nothing to redo" in refusal(await table.slash(table.gm, "battle undo", redo=True))
    await table.slash(table.gm, "battle undo")
    assert await table.state() == states[1]


async def test_a_redone_ending_writes_to_the_sheet_once(table):
    player = table.players[0]
    await table.start("party vs troll MR 90")
    await table.join(player, BRION)
    await table.slash(table.gm, "gm harm", who="Brion", amount=5)
    await table.slash(table.gm, "battle end")
    for redo, wounds in ((False, 0), (True, 5), (False, 0)):
        await table.slash(table.gm, "battle undo", redo=redo)
        assert (await table.saved(player)).sheet.wounds == wounds and (await table.state()).over == redo


async def test_a_long_fight_is_redone_whole(table):
    await table.start(scenario="options: {multiplier: 1}\nsides: [{troops: 2000 orcs}, {troops: 2000 bandits}]")
    await table.slash(table.gm, "battle finish")
    log = await table.log()
    assert "every round of it is cancelled" in said(await table.slash(table.gm, "battle undo"))
    await table.slash(table.gm, "battle undo", redo=True)
    assert await table.log() == log and "Survivors fight on" in text(table.posts[-1])
