"""Secrets survive exports and villains, and nobody acts for or waits for someone who is gone."""

import asyncio
import shutil
import threading
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.runner import Actor
from bot.servers import configure_server
from bot.storage.backup import back_up
from bot.storage.tables import metadata
from rules import Refusal
from tests.cogs.test_hidden import everything, numbers
from tests.examples import BRION, CIRRETH
from tests.table import answer, labels, refusal, said, text

VILLAIN = "Vex, level 7 wizard, ST 313 DEX 12 LK 12 SPD 12 CON 737 INT 677 WIZ 419, 1D, armor 211"


async def export(table, user=None):
    return await table.file(await table.slash(user or table.gm, "battle export"))


async def stored_text(table):
    async with table.env.bot.database.connect() as connection:
        return str([(await connection.execute(select(stored))).all() for stored in metadata.tables.values()])


@pytest.mark.parametrize("saved", [False, True])
async def test_a_hidden_battle_comes_back_hidden(table, saved):
    await table.start("party vs ogre MR 737", hidden=True)
    scenario = await export(table)
    await table.slash(table.gm, "encounter save", name="Lair")
    table.channel = table.new_channel("second")
    await (table.slash(table.gm, "encounter start", name="Lair") if saved else table.start(scenario=scenario))
    assert "Ogre · unhurt" in text(table.card) and 737 not in numbers(await everything(table, table.players[0]))


async def test_a_villain_with_a_sheet_is_hidden_and_cannot_be_claimed(table):
    player = table.players[0]
    await table.start("party vs imp MR 5", hidden=True)
    await table.slash(table.gm, "battle add", who=VILLAIN, side="Imp")
    assert "Vex" not in said(await table.tap(player, "Join"))
    assert "is the GM's own" in refusal(await table.slash(player, "battle join", character="Vex"))
    await table.join(player, BRION.replace("CON 14", "CON 9000"))
    await table.slash(table.gm, "adds", character="Vex", attack=101, defend="103")
    await table.slash(table.gm, "cast", character="Vex", target="Brion")
    await table.slash(player, "attack", target="Vex")
    await table.slash(table.gm, "hold", character="Vex")
    await table.slash(table.gm, "battle end")
    assert not numbers(await everything(table, player)) & {313, 737, 419, 413, 211, 101, 103}


async def test_in_a_hidden_battle_an_enemy_hero_from_a_file_cannot_be_claimed(table):
    ours = "{troops: 9 elves, heroes: ['Ada, level 2 bard, 9 hp']}"
    theirs = "{troops: 9 orcs, heroes: ['Vex, level 47 wizard, 419 hp']}"
    await table.start(scenario=f"sides: [{ours}, {theirs}]", hidden=True)
    player = table.players[0]
    assert [label for label in labels(answer(await table.slash(player, "battle join"))) if "Play" in label] == [
        "Play Ada"
    ]
    assert "is the GM's own" in refusal(await table.slash(player, "battle join", character="Vex"))
    assert not numbers(await everything(table, player)) & {47, 419}


async def test_the_gms_save_by_rating_is_private_in_a_hidden_battle(table):
    await table.start("party vs ogre MR 50", hidden=True)
    assert "LK 15" in refusal(await table.slash(table.gm, "save", attribute="LK", rating=15))
    assert not answer(await table.slash(table.players[0], "save", attribute="LK", rating=15)).ephemeral


async def test_the_gm_sees_a_hidden_edit_and_can_bring_the_card_down(table):
    await table.start("party vs ogre MR 50", hidden=True)
    shown = refusal(await table.slash(table.gm, "battle edit", who="ogre", stat="ca", value="44"))
    assert "CA 50 → 44" in shown and "MR 50/50 · CA 44 · level 5 · 25 adds" in shown
    old_card = table.card
    assert "CA 44 · level 5" in refusal(await table.slash(table.gm, "battle status"))
    assert table.card.id != old_card.id and 44 not in numbers(table.story)


async def test_an_export_in_mid_turn_resumes_there_and_links_the_sheet(table):
    first, second = table.players[:2]
    await table.start("party vs 3 ogres MR 30")
    await table.join(first, BRION)
    await table.join(second, CIRRETH)
    await table.slash(table.gm, "gm harm", who="Brion", amount=3)
    table.dice.load(1, 3)
    await table.slash(first, "attack", target="Ogre 3")
    card = table.card.embeds[0].description.rpartition("\n\n")[0]  # without whom it waits for
    scenario = await export(table)
    await table.slash(table.gm, "battle end")
    table.channel = table.new_channel("second")
    await table.start(scenario=scenario)
    assert table.card.embeds[0].description.rpartition("\n\n")[0] == card

    await table.slash(first, "battle join", character="Brion")
    assert "goes to their saved sheet" in table.story
    assert "already acted" in refusal(await table.slash(first, "attack", target="Ogre 1"))
    await table.slash(table.gm, "gm harm", who="Brion", amount=2)
    table.dice.load(2, 3)
    await table.slash(first, "save", attribute="LK")
    await table.slash(table.gm, "battle end")
    sheet = (await table.saved(first)).sheet
    assert (sheet.wounds, sheet.ap) == (3 + 2, 4 * 3 + 5), "each battle pays for its own part, once"


async def test_a_players_export_leaves_out_the_secret_picks(table):
    await table.start("7 bandits vs 7 orcs")
    for player, side in zip(table.players, ("Bandits", "Orcs"), strict=False):
        await table.slash(player, "character create", line=f"{side[:3]}, level 3 paladin, 20 hp")
        await table.tap(player, f"Lead {side}")
    await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2")
    assert "may change the outcome" in text(table.card)
    await table.slash(table.players[0], "choose", effect="guard")
    assert "guard" in await export(table) and "guard" not in await export(table, table.players[1])


@pytest.mark.parametrize("after_the_end", [False, True])
async def test_a_claimed_character_can_be_kept(table, after_the_end):
    player = table.players[0]
    await table.start(f"{BRION} vs ogre MR 30")
    offer = answer(await table.slash(player, "battle join", character="Brion"))
    assert "not your character" in refusal(await table.slash(table.players[1], "character keep", name="Brion"))
    await table.slash(table.gm, "gm harm", who="Brion", amount=3)
    if not after_the_end:
        await table.tap(player, "Keep Brion", offer)
    await table.slash(table.gm, "gm harm", who="Brion", amount=2)
    await table.slash(table.gm, "battle end")
    if after_the_end:
        await table.slash(player, "character keep", name="Brion")
    assert (await table.saved(player)).sheet.wounds == 5


async def test_a_forgotten_players_character_passes_to_the_gm(table):
    player = table.players[0]
    await table.start("party vs ogre MR 30 armor 30", deadline="1h")
    await table.join(player, BRION.replace("CON 14", "CON 900"))
    await table.slash(table.gm, "battle round")
    await table.slash(player, "forget me", confirm=True)
    assert "The GM now plays Forgotten 1" in table.story and str(player.id) not in await stored_text(table)
    await table.slash(table.gm, "battle undo")
    assert (await table.state()).turn == 1 and (await table.record()).awaited_users == (table.gm.id,)
    assert "<@1>" not in table.story and [1] not in table.pings


@pytest.mark.parametrize("has_co_gm", [False, True])
async def test_a_forgotten_gms_battle_passes_on_or_ends(table, has_co_gm):
    await table.start("12 orcs vs 9 elves")
    if has_co_gm:
        await table.slash(table.gm, "battle gm", user=table.players[0])
    await table.slash(table.gm, "forget me", confirm=True)
    record = await table.record()
    assert record.state.over != has_co_gm and (record.setup.gm == table.players[0].id) == has_co_gm
    assert "The GM has left" in table.story and str(table.gm.id) not in await stored_text(table)


async def test_a_long_fight_stores_nothing_for_someone_forgotten_meanwhile(table):
    await table.start("120 orcs vs 90 elves")
    bot = table.env.bot
    by_role = Actor(table.guild.id, table.channel.id, table.players[0].id, 0, 99, roles=frozenset({7}))
    await bot.runner.write(replace(by_role, manager=True), configure_server, {"gm_role": 7}, {})
    rolling, forgotten = threading.Event(), threading.Event()
    roll = table.dice.roll
    table.dice.roll = lambda count: (rolling.set(), forgotten.wait(20), roll(count))[-1]
    fight = asyncio.create_task(bot.battles.fight_to_end(by_role))
    await asyncio.to_thread(rolling.wait, 20)
    await bot.privacy.forget_user(by_role)
    forgotten.set()
    with pytest.raises(Refusal, match="nothing was done"):
        await fight
    assert str(by_role.user_id) not in await stored_text(table)


async def test_a_lost_battles_button_does_not_act_on_the_one_with_its_number(table, tmp_path):
    database = table.env.bot.database
    if not database.is_sqlite:
        pytest.skip("this restores a file")
    back_up(database, tmp_path / "backup.db")
    await table.start("12 orcs vs 9 elves")
    lost_channel, lost_card = table.channel, table.card
    await table.env.bot.close()
    shutil.copy(tmp_path / "backup.db", database.path)
    await table.restart()
    table.channel = table.new_channel("second")
    await table.start("5 goblins vs 5 dwarves")
    assert (await table.record()).id == 1
    new_channel, table.channel = table.channel, lost_channel
    assert "no longer have" in said(await table.tap(table.gm, "Next round", lost_card))
    table.channel = new_channel
    assert (await table.state()).round == 1
