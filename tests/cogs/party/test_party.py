"""Forming a party, seating it, and what is done to it between fights."""

from tests.examples import BRION, CIRRETH
from tests.parties import ANSELM, form_party, in_thread, roll_up, sheet, undo
from tests.table import answer, labels, refusal, said, text


async def test_the_party_at_a_glance_counts_a_running_battles_wounds(table):
    await form_party(table, BRION, f"{CIRRETH}, gold 12", ANSELM)
    await table.start("party vs orc MR 16")
    await table.slash(table.gm, "gm harm", who="Brion", amount=8)
    assert said(await table.slash(table.players[0], "party show")).splitlines()[1:6] == [
        "Iron Rats",
        "▰▰▱▱▱ Brion CON 6/14",
        "▰▰▰▰▰ Cirreth CON 10/10",
        "WIZ 12/12 · 12 gold",
        "▰▰▰▰▰ Anselm hp 14/14",
    ]


async def test_a_sheet_is_typed_into_the_form_and_a_bad_one_saves_nothing(table):
    invitation = await form_party(table, BRION)
    player = table.players[1]
    offer = answer(await table.tap(player, "Join", invitation))
    stats = BRION.partition(", ")[2]
    twin = await player.submit_modal(await table.tap(player, "Type or paste", offer), {"name": "Brion", "sheet": stats})
    assert "The party has a Brion already" in refusal(twin)
    assert "None yet" in said(await table.slash(player, "character list"))
    await player.submit_modal(await table.tap(player, "Fix it", answer(twin)), {"name": "Olaf", "sheet": stats})
    assert "Olaf joins Iron Rats" in table.story


async def test_the_gm_opens_edits_and_takes_back_a_members_sheet_until_it_leaves(table):
    await form_party(table)
    player = table.players[0]
    card = answer(await table.slash(table.gm, "party show"))
    opened = answer(await table.press(table.gm, "Brion", answer(await table.tap(table.gm, "Sheet", card))))
    assert opened.ephemeral
    assert "ST 22" in text(opened)
    await table.slash(table.gm, "character edit", name="Brion", changes="ST 30")
    assert "edit · gm ·" in said(await table.slash(player, "character history"))
    await table.tap(table.gm, "Take back", answer(await table.tap(table.gm, "History", opened)))
    assert (await sheet(table, player)).st == 22
    form = await table.tap(table.gm, "Edit", opened)

    table.channel = table.new_channel("elsewhere")
    assert "Brion leaves Iron Rats" in said(await table.slash(player, "party leave"))
    late = await table.gm.submit_modal(form, {"name": "Brion", "sheet": "ST 1 DEX 1 LK 1 SPD 1 CON 1"})
    assert "no such character" in refusal(late)
    assert "no character called" in refusal(await table.slash(table.gm, "character edit", name="Brion", changes="ST 3"))
    assert (await sheet(table, player)).st == 22


async def test_the_party_keeps_its_ranks_and_splits_from_fight_to_fight(table):
    await form_party(table)
    await table.start("party vs orc MR 16")
    await table.slash(table.players[0], "adds", attack=3, defend="4")
    await table.slash(table.players[1], "rank", rank="rear")
    await table.slash(table.gm, "battle end")
    thread = in_thread(table, "Cellar")
    await thread.start("party vs 2 rats MR 5")
    brion = await thread.fighter("Brion")
    assert (brion.player, brion.stance.attack, brion.stance.defence) == (table.players[0].id, 3, 4)
    assert (await thread.fighter("Cirreth")).rear


async def test_the_party_fights_as_heroes_in_d6_and_shares_xp(table):
    await form_party(table, ANSELM, BRION)
    await table.start("party and 8 bandits vs 12 orcs")
    [hero] = (await table.state()).heroes
    assert (hero.name, hero.player) == ("Anselm", table.players[0].id)
    await table.slash(table.gm, "battle finish")
    await table.slash(table.gm, "party award", xp="120")
    assert (await table.saved(table.players[0])).hero.xp == 120


async def test_a_saved_encounter_seats_the_party_when_it_is_started(table):
    await form_party(table)
    await table.slash(table.gm, "encounter save", name="Den", fight="party vs 2 wolves MR 12")
    await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    await table.slash(table.gm, "encounter start", name="Den")
    assert [(f.name, f.life) for f in (await table.state()).fighters if f.sheet_id] == [("Brion", 10), ("Cirreth", 10)]


async def test_an_award_includes_hirelings_shows_its_dice_and_is_taken_back_whole(table):
    await form_party(table)
    await table.slash(table.gm, "party hire", name="Bob", sheet="ST 12 DEX 9 LK 9 SPD 9 CON 11, spear")
    table.dice.load(1, 4, 5)
    award = answer(await table.slash(table.gm, "party award", ap="300", gold="3d6*10"))
    assert "Gold: 100 (3d6\\*10: 1 4 5)" in text(award)
    paid = [await table.saved(user) for user in (*table.players[:2], table.gm)]
    assert [(one.sheet.ap, one.gold) for one in paid] == [(100, 33)] * 3
    assert "in the purse: 1 gold" in text(award)
    assert "Taken back: award" in said(await table.tap(table.gm, "GM: undo", award))
    assert [(await table.saved(user)).gold for user in (*table.players[:2], table.gm)] == [0, 0, 0]
    assert "taken back already" in refusal(await table.tap(table.gm, "GM: undo", award))


async def test_an_award_that_was_spent_is_not_taken_back_from_anyone(table):
    await form_party(table)
    award = answer(await table.slash(table.gm, "party award", ap="300", each=True))
    await table.slash(table.players[0], "character raise", attribute="ST")
    assert "Brion has changed since" in refusal(await table.tap(table.gm, "GM: undo", award))
    assert [(await sheet(table, player)).ap for player in table.players[:2]] == [80, 300]


async def test_six_raises_are_one_post(table):
    await form_party(table, BRION)
    player = table.players[0]
    panel = answer(await table.tap(player, "Spend AP", answer(await table.slash(table.gm, "party award", ap="2000"))))
    posts = len(table.posts)
    for attribute in ("ST", "ST", "LK", "ST", "DEX", "LK"):
        panel = answer(await table.tap(player, f"{attribute} +1", panel))
    assert "Nothing is spent until" in text(panel) and (await sheet(table, player)).ap == 2000
    await table.tap(player, "Confirm", panel)
    await table.slash(player, "character raise", attribute="SPD, SPD")
    saved = await sheet(table, player)
    assert (saved.st, saved.lk, saved.dex, saved.spd, saved.ap) == (25, 18, 17, 18, 2000 - 690 - 330 - 160 - 330)
    assert len(table.posts) == posts + 2


async def test_raises_are_bought_once_and_a_new_level_is_offered(table):
    await form_party(table, BRION.replace("ST 22", "ST 29"))
    player = table.players[0]
    award = answer(await table.slash(table.gm, "party award", ap="1000"))
    panels = [answer(await table.tap(player, "Spend AP", award)) for _ in range(2)]
    raised, twin = [answer(await table.tap(player, "ST +1 · 290", panel)) for panel in panels]
    assert "Brion has earned level 3" in text(raised)
    await table.tap(player, "Confirm, and go up to level 3", raised)
    assert "out of date" in refusal(await table.tap(player, "Confirm", twin))
    saved = await sheet(table, player)
    assert (saved.st, saved.ap, saved.level) == (30, 710, 3)


async def test_rest_leaves_the_fallen_until_the_gm_revives_them(table):
    await form_party(table, BRION.replace("CON 14", "CON 0/14"), CIRRETH.replace("CON 10", "CON 4/10"))
    assert "Only the party's GM" in refusal(await table.slash(table.players[0], "party rest", revive=True))
    rest = answer(await table.slash(table.gm, "party rest"))
    assert "Still down: Brion" in text(rest)
    assert [(await sheet(table, player)).wounds for player in table.players[:2]] == [14, 0]
    await table.tap(table.gm, "GM: revive", rest)
    assert (await sheet(table, table.players[0])).wounds == 0


async def test_a_change_during_a_battle_reaches_the_fighter_or_is_refused(table):
    await form_party(table)
    thread = in_thread(table, "Fight")
    await thread.start("party vs orc MR 16")
    await table.slash(table.gm, "party award", who="Brion", item="healing potion (heal 2D)")
    assert [item.name for item in (await thread.fighter("Brion")).items] == ["healing potion"]
    assert "is in battle 1" in refusal(await table.slash(table.gm, "party rest"))
    assert "is in battle 1" in refusal(await table.slash(table.gm, "gm save", attribute="LK", damage="3"))


async def test_a_trap_hurts_those_who_miss_and_each_rolls_once(table):
    await form_party(table)
    brion, cirreth = table.players[:2]
    call = answer(await table.slash(table.gm, "gm save", attribute="luck", level=2, damage="2d6"))
    assert table.pings[-1] == [brion.id, cirreth.id]
    table.dice.load(5, 6)
    assert "Still to roll: Cirreth" in said(await table.tap(brion, "Roll", call))
    assert "no roll to make" in refusal(await table.tap(brion, "Roll", call))
    assert "Only the GM" in refusal(await table.tap(brion, "GM: roll the rest", call))
    table.dice.load(1, 3, 2, 5)
    last = answer(await table.tap(table.gm, "GM: roll the rest", call))
    sheets = [await sheet(table, player) for player in (brion, cirreth)]
    assert [(one.wounds, one.ap) for one in sheets] == [(0, 22), (7, 8)]
    assert labels(next(post for post in table.posts if post.id == call.id)) == []
    await table.tap(table.gm, "GM: undo", last)
    sheets = [await sheet(table, player) for player in (brion, cirreth)]
    assert [(one.wounds, one.ap) for one in sheets] == [(0, 0), (0, 0)]


async def test_the_save_command_answers_a_call_and_otherwise_earns_a_member_no_ap(table):
    await form_party(table)
    player = table.players[0]
    table.dice.load(5, 6, 5, 6, 5, 6, 5, 6, 5, 6)
    assert "only the rolls that the GM asks for" in said(await table.slash(player, "save", attribute="LK"))
    assert (await sheet(table, player)).ap == 0
    await table.slash(table.gm, "gm save", attribute="LK", level=2)
    await table.slash(player, "save", attribute="luck")
    await table.slash(table.gm, "save", attribute="LK", character="Cirreth")
    assert [(await sheet(table, one)).ap for one in table.players[:2]] == [22, 22]
    await table.start("party vs orc MR 16")
    await table.slash(player, "save", attribute="LK")
    assert (await table.fighter("Brion")).ap == 0
    await table.slash(table.gm, "battle end")
    await table.slash(player, "party leave")
    await table.slash(player, "save", attribute="LK")
    assert (await sheet(table, player)).ap == 33


async def test_a_call_is_called_off_by_undo(table):
    await form_party(table)
    call = answer(await table.slash(table.gm, "gm save", attribute="LK"))
    await undo(table)
    assert "called it off" in refusal(await table.tap(table.players[0], "Roll", call))


async def test_a_saving_roll_in_a_battle_is_one_step_of_that_battle(table):
    await table.start("party vs orc MR 16")
    await table.join(table.players[0], BRION)
    call = answer(await table.slash(table.gm, "gm save", attribute="DEX", level=3, damage="5"))
    table.dice.load(1, 3)
    await table.tap(table.players[0], "Roll", call)
    brion = await table.fighter("Brion")
    assert (brion.life, brion.ap) == (9, 12)
    await table.slash(table.gm, "battle undo")
    brion = await table.fighter("Brion")
    assert (brion.life, brion.ap) == (14, 0)


async def test_with_no_party_the_survivors_rest_and_fight_on(table):
    player = table.players[0]
    await table.start("party vs orc MR 16", deadline="2h")
    await table.join(player, BRION)
    await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    await table.slash(table.gm, "battle end")
    end = table.posts[-1]
    assert "yours to rest" in refusal(await table.tap(table.players[1], "Rest", end))
    assert "gets back 4 CON (14/14)" in said(await table.tap(player, "Rest", end))
    assert "Only this battle's GM" in refusal(await table.tap(player, "Next fight", end))
    await table.slash(table.gm, "battle next", enemy="troll MR 40")
    brion = await table.fighter("Brion")
    assert (brion.life, brion.player, (await table.record()).setup.deadline) == (14, player.id, 7200)


async def test_a_newcomer_rolls_a_character_up_to_join_a_battle(table):
    await table.start("party vs orc MR 16")
    player = table.players[0]
    table.dice.load(*[2, 4, 5] * 9)
    await roll_up(table, player, answer(await table.tap(player, "Join")), "rogue")
    fighter = await table.fighter("p1")
    assert (fighter.player, fighter.life, fighter.sheet_id) == (player.id, 11, 1)
    assert (await sheet(table, player)).type == "rogue"
    assert "CON 11 · 2+4+5" in table.story
