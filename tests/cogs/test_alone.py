"""Playing alone, in a direct message."""

from tests.cogs.test_guards import dump, forged
from tests.examples import BRION
from tests.parties import Alone
from tests.table import answer, refusal, said

FANG = BRION.replace("Brion", "Fang")


async def test_a_whole_game_in_a_direct_message(table):
    alone = Alone(table, table.players[0])
    me = alone.gm
    table.dice.load(*[6, 6, 5] * 9)
    assert "ST 17 · 6+6+5" in said(await alone.slash(me, "character roll", name="Fang"))
    assert "rolls 3d6" in said(await alone.slash(me, "roll", dice="3d6"))
    assert "Fang" in said(await alone.slash(me, "battle odds", fight="Fang vs orc MR 16"))
    await alone.start("Fang vs ogre MR 9 1D armor 99", deadline="1h")
    assert "lack these permissions" not in alone.story
    await alone.slash(me, "hold")
    assert (await alone.state()).turn == 2
    await alone.restart()
    await table.env.advance_time(3700)
    assert (await alone.state()).turn == 3
    assert "turn 3" in alone.story.casefold()
    await alone.slash(me, "battle end")
    await alone.slash(me, "party rest", revive=True)
    before = (await alone.saved(me)).sheet.ap
    await alone.start("Fang vs rat MR 10", auto=True)
    assert (await alone.state()).winner == "Fang"
    assert (await alone.saved(me)).sheet.ap > before
    form = await alone.tap(me, "Next fight", alone.posts[-1])
    await me.submit_modal(form, {"enemy": "orc MR 16"})
    assert (await alone.fighter("Fang")).sheet_id == 1


async def test_direct_messages_are_apart_from_servers_and_other_users_and_are_forgotten_whole(table):
    await table.slash(table.players[0], "character create", line=BRION)
    other = Alone(table, table.players[1])
    await other.slash(other.gm, "character create", line=BRION)
    before = await dump(table)
    alone = Alone(table, table.players[0])
    assert "None yet" in said(await alone.slash(alone.gm, "character list"))
    await alone.slash(alone.gm, "character create", line=FANG)
    await alone.slash(alone.gm, "settings", spite=False)
    await alone.start("Fang vs orc MR 16")
    assert not (await alone.state()).house.spite
    assert "Fang" not in said(await table.slash(table.players[0], "character list"))
    assert "no such character" in refusal(await forged(table, table.players[0], "f1:sheet:0:0:3"))
    assert "no battle with that number" in refusal(await other.slash(other.gm, "battle end", battle="1"))
    assert answer(await alone.slash(alone.gm, "forget me", confirm=True))
    assert await dump(table) == before


async def test_saving_a_battle_says_that_its_saved_characters_are_copied(table):
    await table.slash(table.gm, "character roll", name="Fang")
    await table.start("Fang vs orc MR 16")
    assert "It holds copies" in said(await table.slash(table.gm, "encounter save", name="Orc"))
