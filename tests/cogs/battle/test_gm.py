import pytest

from tests.examples import AMBUSH, BRION
from tests.table import answer, refusal, said, text

D6 = "Red: 12 orcs led by Berit, level 3 fighter, 20 hp vs Blue: 9 bandits, 2 ogres"
TNT = f"{BRION} vs 2 goblins MR 15 armor 9"


@pytest.mark.parametrize(
    ("fight", "who", "stat", "value", "shown"),
    [
        (D6, "orcs", "count", "+3", "15 orcs"),
        (D6, "orcs", "hd", "2+1", "12 orcs, 2½ HD each"),
        (D6, "ogres", "hd", "-1", "2 ogres, 3½ HD each"),
        (D6, "orcs", "undead", "yes", "(assumed), undead"),
        (D6, "orcs", "name", "uruks", "12 uruks"),
        (D6, "Berit", "hp", "7", "7/20 hp"),
        (D6, "Berit", "max hp", "30", "20/30 hp"),
        (D6, "Berit", "level", "5", "Red · 17 HD"),
        (D6, "Blue", "home", "yes", "Blue · 18 HD · home"),
        (D6, "Blue", "morale", "on", "morale 7"),
        (TNT, "Goblin 1", "MR", "-4", "Goblin 1 ▰▰▰▰▱ 11/15"),
        (TNT, "Goblin 1", "full", "40", "Goblin 1 ▰▰▰▰▰ 40/40"),
        (TNT, "Goblin 2", "armour", "3", "Goblin 2 ▰▰▰▰▰ 15/15 · armour 3"),
        (TNT, "Goblin 2", "weapon", "broadsword", "broadsword 3D+4"),
        (TNT, "Goblin 2", "name", "Snag", "Snag ▰▰▰▰▰ 15/15"),
        (TNT, "Brion", "constitution", "=-2", "💀 Brion ▱▱▱▱▱ -2/14"),
    ],
)
async def test_any_figure_can_be_changed_and_changed_back(table, fight, who, stat, value, shown):
    await table.start(fight)
    before = await table.state()
    await table.slash(table.gm, "battle edit", who=who, stat=stat, value=value)
    assert shown in text(table.card)
    await table.slash(table.gm, "battle undo")
    assert await table.state() == before


async def test_undo_steps_back_to_the_start_and_shows_the_dice_it_cancels(table):
    await table.start("12 orcs vs 6 kobolds home")
    start = await table.state()
    await table.slash(table.gm, "battle add", who="1 kobold", side="Kobolds")
    await table.slash(table.gm, "battle remove", who="kobolds")
    await table.slash(table.gm, "battle undo")
    await table.slash(table.gm, "battle round", rolls="6 3 2 vs 6")
    undone = await table.slash(table.gm, "battle undo")
    assert not answer(undone).ephemeral and "Cancelled: Round 1" in said(undone) and "6 v 6" in said(undone)
    await table.slash(table.gm, "battle undo")
    assert await table.state() == start and (await table.log())["rounds"] == []
    assert "nothing to undo" in refusal(await table.slash(table.gm, "battle undo"))


async def test_co_gms_and_handing_over(table):
    await table.start(TNT)
    helper, heir = table.players[:2]

    async def may(user):
        return not answer(await table.slash(user, "gm heal", who="Brion", amount=1)).ephemeral

    await table.slash(table.gm, "battle gm", user=helper)
    assert await may(helper)
    await table.slash(table.gm, "battle gm", user=helper, post="player")
    await table.slash(table.gm, "battle gm", user=heir, post="gm")
    assert [await may(user) for user in (helper, table.gm, table.manager, heir)] == [False, False, False, True]
    await table.slash(table.manager, "battle end")
    assert (await table.state()).over


async def test_the_servers_gm_role_and_house_rules(table):
    role = table.guild.create_role("Referees")
    referee = table.guild.add_member(table.env.create_user("referee"), roles=[role])
    assert "Manage Server" in refusal(await table.slash(table.gm, "settings", spite=False))
    await table.slash(table.manager, "settings", gm_role=role, spite=False)
    await table.start(TNT)
    await table.slash(table.manager, "settings", spite=True)
    await table.slash(referee, "battle round")
    state = await table.state()
    assert state.turn == 2 and not state.house.spite
    assert "GM role: none" in said(await table.slash(table.manager, "settings", clear_gm_role=True))


async def test_an_encounter_is_saved_and_started_later(table):
    await table.slash(table.gm, "encounter save", name="Ambush", file=("a.yaml", AMBUSH.read_bytes()))
    await table.slash(table.gm, "encounter save", name="Warren", fight="12 orcs vs 6 kobolds home")
    assert "no saved encounter" in refusal(await table.slash(table.players[0], "encounter start", name="Ambush"))
    await table.restart()
    await table.slash(table.gm, "encounter start", name="amb", deadline="2h")
    assert "Delvers v Goblins" in text(table.card) and "Turn 1 ends" in text(table.card)
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "encounter save", name="Again")
    await table.slash(table.gm, "encounter delete", name="ambush")
    listed = answer(await table.slash(table.gm, "encounter list"))
    assert listed.embeds[0].description == "Again\nWarren"
    await table.pick(table.gm, "Warren", listed)
    assert "Orcs v Kobolds" in text(table.card)


@pytest.mark.parametrize("fight", [D6, f"{BRION} vs troll MR 90 2D adds 9 armor 20, 2 rats MR 4"])
async def test_an_export_starts_again_as_it_stood(table, fight):
    await table.start(fight)
    await table.slash(table.gm, "battle round")
    await table.slash(table.gm, "battle status")
    card, exported = text(table.card), await table.file(await table.slash(table.gm, "battle export"))
    table.channel = table.new_channel("again")
    await table.start(scenario=exported)
    assert text(table.card) == card


async def test_odds_come_with_a_chart(table):
    shown = answer(await table.slash(table.gm, "battle odds", fight="1 orc vs 1 bandit home"))
    assert "Orc wins 41.7%" in text(shown) and "Exact." in text(shown) and shown.ephemeral
    assert shown.attachments[0].description.startswith("Bar charts")
    await table.start(f"{BRION} vs rat MR 1")
    shown = answer(await table.slash(table.players[0], "battle odds", public=True))
    assert "Brion falls" in text(shown) and "points (95%)" in text(shown) and not shown.ephemeral


async def test_healing_a_wounded_creature_mends_it(table):
    await table.start("1 troll vs 6 orcs")
    await table.slash(table.gm, "battle round", rolls="1 1 vs 6 6", divisor=3, multiplier=1)
    await table.slash(table.gm, "gm heal", who="troll", amount=9)
    assert "1 troll, 6½ HD\n" in text(table.card)


async def test_a_large_file_starts(table):
    result = await table.start(scenario="sides: [{troops: 12 orcs}, {troops: 6 kobolds}]\n" + "# a remark\n" * 100_000)
    assert result.acknowledged and "Orcs v Kobolds" in text(table.card)
