"""A campaign belongs to its table: no one person, tap or deleted channel can lose it."""

import pytest

from bot.campaign.steps import steps_to_take_back
from bot.runner import Actor
from tests.cogs.test_guards import dump, forged
from tests.examples import BRION, CIRRETH
from tests.parties import ANSELM, MIRA, bands, form_party, in_forum, in_thread, sheet, undo
from tests.table import HOUR, answer, labels, refusal, said, text

MAUD = "Maud, level 2 warrior, ST 18 DEX 12 LK 13 SPD 12 CON 16, broadsword, mail"


@pytest.fixture
async def rich(table):
    """A party with gold in its purse, a band, a hostile band and a hireling."""
    await form_party(table, f"{BRION}, gold 600", f"{CIRRETH}, gold 40")
    await table.slash(table.players[0], "party give", to="purse", gold="500")
    await table.slash(table.gm, "party band", name="Red Fang", troops="12 orcs")
    await table.slash(table.gm, "party band", name="Warren", troops="100 kobolds", hostile=True)
    await table.slash(table.gm, "party hire", name="Bob")
    return table


async def check_whole(table, gm, **which):
    exported = answer(await table.slash(gm, "party export", **which))
    holdings, hirelings = [(await file.read()).decode() for file in exported.attachments]
    assert [part for part in ("gold: 500", "orcs", "count: 100") if part not in holdings] == []
    assert "Bob" in hirelings
    assert "puts 500 gold in the purse" in await table.file(await table.slash(gm, "party log", **which))


async def win(table, fight="party vs rat MR 4", **options):
    await table.start(fight, **options)
    await table.slash(table.gm, "gm harm", who="monsters", amount=999)
    await table.slash(table.gm, "battle round")
    assert (await table.state()).over
    return table.posts[-1]


# Ownership.


async def test_a_party_whose_only_gm_is_forgotten_waits_and_a_member_takes_it_over(rich):
    brion, cirreth, outsider = rich.players[:3]
    await rich.slash(rich.gm, "forget me", confirm=True)
    await rich.env.advance_time(60)
    waiting = rich.posts[-1]
    assert "has lost its GM" in text(waiting) and rich.pings[-1] == [brion.id, cirreth.id]
    assert "Any member can take it over" in refusal(await rich.slash(brion, "party award", gold="5"))
    assert "Take over as GM" in labels(answer(await rich.slash(brion, "fracas")))
    assert "takes nobody new" in refusal(await rich.slash(outsider, "party join"))
    assert "Only its members" in refusal(await rich.tap(outsider, "Take over", waiting))
    await rich.tap(cirreth, "Take over", waiting)
    assert "has a GM again" in refusal(await rich.tap(brion, "Take over", waiting))
    await check_whole(rich, cirreth)


async def test_a_manager_hands_over_a_party_whose_gm_has_left_the_server(rich):
    rich.guild.remove_member(rich.gm)
    await rich.slash(rich.manager, "party gm", user=rich.players[2], post="GM")
    await check_whole(rich, rich.players[2])


@pytest.mark.parametrize("was", ["GM", "co-GM"])
async def test_a_former_gm_has_no_right_to_its_battles_or_their_buttons(rich, was):
    former, heir = (rich.gm, rich.players[2]) if was == "GM" else (rich.players[2], rich.gm)
    if was == "co-GM":
        await rich.slash(rich.gm, "party gm", user=former)
    report = await win(rich)
    running = in_thread(rich, "Cellar")
    await running.slash(former, "battle start", fight="party vs troll MR 40")
    await rich.slash(rich.gm, "party gm", user=rich.players[2], post="GM" if was == "GM" else "player")

    before = await dump(rich)
    for label in ("Next fight", "Award", "Keep as a band"):
        if label in labels(report):
            assert "GM" in refusal(await rich.tap(former, label, report))
    assert "GM" in refusal(await running.slash(former, "gm harm", who="Brion", amount=3))
    assert "not your character" in refusal(await running.slash(former, "hold", character="Bob"))
    assert "/party gm" in refusal(await running.slash(heir, "battle gm", user=former))
    assert await dump(rich) == before
    assert (await running.fighter("Bob")).player == heir.id
    await running.slash(heir, "battle end")
    assert (await running.state()).over


async def test_a_gm_who_has_become_a_player_cannot_take_back_what_they_did_as_gm(rich):
    await rich.slash(rich.gm, "character create", line=MAUD)
    await rich.slash(rich.gm, "party join")
    await rich.slash(rich.gm, "party award", gold="40")
    await rich.slash(rich.gm, "party band", name="Den", troops="3 ogres", hostile=True)
    steps = await rich.env.bot.runner.read(
        Actor(rich.guild.id, rich.channel.id, rich.gm.id, 0), steps_to_take_back, most=2
    )
    await rich.slash(rich.gm, "party gm", user=rich.players[2], post="GM")
    for step in steps:
        assert "only the party's GM" in refusal(await rich.slash(rich.gm, "party undo", step=str(step.entry.id)))


async def test_an_undo_does_not_give_a_hireling_back_to_a_former_gm(rich):
    heir = rich.players[2]
    await rich.start("party vs troll MR 40")
    await rich.slash(rich.gm, "gm harm", who="Brion", amount=3)
    await rich.slash(rich.gm, "party gm", user=heir, post="GM")
    await rich.slash(heir, "battle undo")
    assert (await rich.fighter("Bob")).player == heir.id and (await rich.fighter("Brion")).life == 14


async def test_a_hireling_is_the_partys_and_is_not_lost_when_sent_away(rich):
    heir = rich.players[2]
    await rich.slash(rich.gm, "party gm", user=heir, post="GM")
    assert refusal(await rich.slash(rich.gm, "party give", character="purse", to="Bob", gold="500"))
    assert refusal(await rich.slash(rich.gm, "party leave", character="Bob"))
    assert refusal(await rich.slash(rich.gm, "character delete", name="Bob"))
    await rich.slash(rich.gm, "forget me", confirm=True)
    await check_whole(rich, heir)
    assert "one of your own" in said(await rich.slash(heir, "party leave", character="Bob"))
    assert (await rich.saved(heir, "Bob")).gold > 0


@pytest.mark.parametrize("by", ["gm", "manager"])
async def test_an_ended_party_is_read_exported_and_brought_back_though_another_has_its_channel(rich, by):
    gm, brion = rich.gm, rich.players[0]
    await rich.slash(getattr(rich, by), "party end")
    await rich.slash(rich.players[2], "party start", name="Newcomers")
    await check_whole(rich, gm, party="Iron Rats")
    chronicle = await rich.file(await rich.slash(brion, "party log", party="Iron"))
    assert "Red Fang" in chronicle and "Warren" not in chronicle
    assert "no party of yours" in refusal(await rich.slash(rich.players[3], "party log", party="Iron Rats"))
    assert "Newcomers plays here already" in refusal(await rich.slash(gm, "party move", party="Iron Rats"))

    rich.channel = rich.new_channel("second")
    assert "Only the party's GM" in refusal(await rich.slash(brion, "party move", party="Iron Rats"))
    await rich.tap(brion, "Join", answer(await rich.slash(gm, "party move", party="Iron Rats")))
    assert "Brion" in said(await rich.slash(gm, "party show"))
    await check_whole(rich, gm)


async def test_a_party_is_not_ended_in_the_middle_of_a_battle(rich):
    await rich.start("Red Fang vs Warren")
    assert "/battle end battle: 1" in refusal(await rich.slash(rich.gm, "party end"))


async def test_an_outsider_sees_what_a_card_shows_and_members_see_each_others_goods(rich):
    outsider = rich.players[2]
    home = answer(await rich.slash(outsider, "fracas"))
    for shown in (await rich.slash(outsider, "party show"), await rich.tap(outsider, "Party", home)):
        assert "Brion CON 14/14" in said(shown)
        assert [word for word in ("gold", "Purse", "Red Fang") if word in said(shown)] == []
    for command in ("party give", "party band", "party export", "party log"):
        for user in (outsider, rich.manager):
            assert "Only those who play" in refusal(await rich.slash(user, command))
    assert "Cirreth · 40 gold" in said(await rich.slash(rich.players[0], "party give"))


@pytest.mark.parametrize("then_ended", [False, True])
async def test_someone_who_has_left_reads_the_chronicle_up_to_their_leaving(rich, then_ended):
    await rich.slash(rich.gm, "party leave", character="Cirreth")
    await rich.slash(rich.gm, "party award", who="purse", item="jade idol")
    await win(rich)
    if then_ended:
        await rich.slash(rich.gm, "party end")
    chronicle = await rich.file(await rich.slash(rich.players[1], "party log"))
    assert "Cirreth** leaves" in chronicle and "jade idol" not in chronicle
    assert "no battle 1" in refusal(await rich.slash(rich.players[1], "party log", battle="1"))


@pytest.mark.parametrize("where", ["here", "elsewhere"])
async def test_a_members_private_fight_uses_a_copy_and_says_so(rich, where):
    player = rich.players[0]
    before = await rich.saved(player)
    rich.channel = rich.channel if where == "here" else rich.new_channel("own")
    await rich.slash(player, "fight", fight="me vs dragon MR 5000", combat="standard")
    assert "Brion is a copy here" in rich.story
    await rich.slash(player, "gm harm", who="Brion", amount=3)
    await rich.slash(player, "battle flee", side="Dragon", how="surrender")
    assert (await rich.state()).over and (await rich.fighter("Brion")).ap == 5000
    assert await rich.saved(player) == before and "is a copy here" in text(rich.posts[-1])


async def test_someone_who_leaves_in_mid_battle_takes_along_what_has_happened(table):
    await form_party(table, MIRA.replace("CON 9", "CON 20"), BRION)
    player = table.players[0]
    await table.start("party vs troll MR 40")
    await table.slash(table.gm, "gm harm", who="Mira", amount=9)
    table.dice.load(1, 2)
    await table.slash(player, "use", item="healing potion")
    await table.slash(player, "party leave")
    assert "From here on a copy fights" in table.story
    await table.slash(player, "party join")
    await table.slash(table.gm, "gm harm", who="Mira", amount=5)
    await table.slash(table.gm, "battle end")
    mira = await table.saved(player)
    assert (mira.sheet.wounds, mira.items[0].count) == (6, 1)


async def test_a_party_that_is_started_during_a_fight_has_that_fight(table):
    player = table.players[0]
    await table.start("party vs troll MR 40")
    await table.join(player, BRION)
    await table.tap(player, "Join", answer(await table.slash(table.gm, "party start")))
    await table.slash(table.gm, "gm harm", who="Brion", amount=5)
    await table.slash(table.gm, "battle end")
    assert (await sheet(table, player)).wounds == 5 and "copy" not in table.story


async def test_having_written_an_entry_gives_nobody_the_chronicle(rich):
    """Not a guest whose blow ends a battle, a manager who names a GM, or a GM whose battle a lone player joined."""
    guest = rich.players[2]
    await rich.slash(guest, "character create", line=MAUD)
    home, rich.channel = rich.channel, rich.new_channel("own")
    await rich.slash(guest, "party award", gold="777")
    rich.channel = home
    await rich.start("Brion vs rat MR 4")
    await rich.slash(guest, "battle join")
    await rich.slash(rich.players[0], "hold")
    rich.dice.load(6, 5)
    await rich.slash(guest, "attack", target="Rat")
    assert (await rich.state()).over
    await rich.start("Brion vs rat MR 4")
    await rich.slash(guest, "battle join")
    await rich.slash(rich.gm, "battle end")
    await rich.slash(rich.manager, "party gm", user=rich.players[3])
    for user in (guest, rich.manager):
        assert "Only those who play" in refusal(await rich.slash(user, "party log"))
    assert "no party of yours" in refusal(await rich.slash(rich.gm, "party log", party="Party"))


async def test_the_players_of_a_party_that_is_put_away_can_export_it_and_take_it_over(rich):
    player = rich.players[0]
    await rich.slash(rich.gm, "party end")
    assert "Iron Rats is put away" in refusal(await rich.slash(player, "party show"))
    assert "gold: 500" in await rich.file(await rich.slash(player, "party export"))
    await rich.slash(rich.gm, "forget me", confirm=True)
    assert "Any member can take it over" in refusal(await rich.slash(player, "party move", party="Iron Rats"))
    await rich.slash(player, "party gm", user=player, party="Iron Rats")
    await rich.slash(player, "party move", party="Iron Rats")
    await check_whole(rich, player)


async def test_the_player_of_a_dead_character_can_leave(table):
    await form_party(table, BRION.replace("CON 14", "CON 0/14"))
    await table.slash(table.gm, "party leave", character="Brion", dead=True)
    await table.slash(table.players[0], "party leave")
    assert "Only those who play" in refusal(await table.slash(table.players[0], "party give"))


async def test_a_lone_players_award_is_their_own_even_in_a_partys_channel(rich):
    player = rich.players[2]
    await rich.slash(player, "character create", line=MAUD)
    await rich.slash(player, "fight", fight="me vs rat MR 400")
    await rich.slash(player, "battle flee", side="Rat", how="surrender")
    report = rich.posts[-1]
    assert "Only this battle's GM" in refusal(await rich.tap(rich.gm, "Award", report))
    await rich.fill(player, await rich.tap(player, "Award", report))
    assert [(await sheet(rich, one)).ap for one in (player, rich.players[0])] == [400, 0]
    form = await rich.tap(player, "Recruit: Rat", answer(await rich.tap(player, "Keep as a band", report)))
    await rich.fill(player, form, name="Pets")
    assert "Pets" in rich.story and "Pets" not in await bands(rich)


# Place.


async def test_nobody_takes_a_post_where_the_forums_party_has_played(table):
    first, second, third = in_forum(table, "One", "Two", "Three")
    await form_party(first)
    await second.start("party vs troll MR 40")
    await third.slash(table.gm, "party award", gold="5")
    for post in (first, second):
        assert "plays here already" in refusal(await post.slash(table.players[3], "party start"))
    assert "/battle move battle: 1" in said(await table.slash(table.gm, "party move", party="Iron Rats"))


async def test_a_lone_players_party_comes_back_as_their_own(table):
    player = table.players[0]
    await table.slash(player, "character create", line=BRION)
    await table.slash(player, "party award", who="purse", gold="5")
    await table.slash(player, "party end")
    await table.slash(player, "party move", party="Party")
    assert "Purse · 5 gold" in said(await table.slash(player, "party give"))
    assert "gathers" in said(await table.slash(table.gm, "party start"))


async def test_a_party_is_moved_out_of_a_deleted_channel_with_the_news_that_waited(rich):
    gone = rich.channel
    rich.channel = rich.new_channel("second")
    rich.env.backend.delete_channel(gone.id)
    await rich.slash(rich.players[1], "character edit", changes="gold 41")
    await rich.slash(rich.gm, "party move", party="Iron Rats")
    await rich.env.advance_time(HOUR)
    assert rich.story.count("gets 1 gold") == 1 and "plays here now" in rich.story
    await check_whole(rich, rich.gm)


async def test_a_forums_first_party_serves_every_post_and_a_second_its_own(table):
    first, second, third = in_forum(table, "One", "Two", "Three")
    await form_party(first)
    assert "plays here already" in refusal(await first.slash(table.gm, "party start"))
    await second.slash(table.gm, "party award", gold="20")
    await third.slash(table.players[2], "party start", name="Rivals")
    shown = [said(await post.slash(table.gm, "party show")) for post in (first, second, third)]
    assert ["Iron Rats" in one for one in shown] == [True, True, False]

    await table.slash(table.players[0], "character edit", changes="gold 11")
    assert "gets 1 gold" in second.story
    table.env.backend.delete_channel(second.channel.id)
    await table.slash(table.players[0], "character edit", changes="gold 12")
    await table.env.advance_time(HOUR)
    assert "gets 1 gold" in first.story


async def test_playing_alone_takes_no_channel_and_the_party_follows_its_player(table):
    for player, line in zip(table.players, (BRION, CIRRETH), strict=False):
        await table.slash(player, "character create", line=line)
        await table.slash(player, "fight", fight="me vs rat MR 4")
        await table.slash(player, "battle end")
        await table.slash(player, "gm save", attribute="LK")
        await table.slash(player, "party award", who="purse", gold="7")
    brion = table.players[0]
    invitation = answer(await table.slash(table.gm, "party start", name="Iron Rats"))
    assert "one player's own" in refusal(await forged(table, table.players[1], "f1:party-join:0:0:1"))
    await table.tap(brion, "Join", invitation)
    assert "Brion" in said(await table.slash(table.gm, "party show"))
    table.channel = table.new_channel("second")
    assert "Purse · 7 gold" in said(await table.slash(brion, "party give"))


async def test_on_a_server_a_lone_players_party_does_not_stand_for_those_who_will_join(table):
    await table.slash(table.gm, "character create", line=BRION)
    await table.slash(table.gm, "party award", gold="7")
    await table.start("party vs rat MR 4")
    assert [fighter.name for fighter in (await table.state()).fighters] == ["Rat"]


async def test_a_new_character_retires_the_fallen_one_of_a_lone_player(table):
    player = table.players[0]
    await table.slash(player, "character create", line=BRION)
    await table.slash(player, "gm harm", who="Brion", amount=14)
    await table.slash(player, "character create", line=CIRRETH)
    await table.slash(player, "party award", gold="100")
    await table.slash(player, "gm heal", who="party", amount=5)
    brion, cirreth = [await table.saved(player, name) for name in ("Brion", "Cirreth")]
    assert (brion.gold, brion.sheet.wounds, cirreth.gold) == (0, 14, 100)


async def test_the_fallen_get_nothing_unless_named(table):
    await form_party(table, BRION.replace("CON 14", "CON 0/14"), CIRRETH)
    assert "Brion is down, and was left out" in said(await table.slash(table.gm, "party award", gold="100"))
    await table.slash(table.gm, "gm heal", who="party", amount=5)
    await table.slash(table.gm, "party award", who="Brion", gold="7")
    assert [(one.gold, one.sheet.wounds) for one in [await table.saved(p) for p in table.players[:2]]] == [
        (7, 14),
        (100, 0),
    ]


# Undo.


async def test_a_refusal_offers_only_what_can_be_taken_back(rich):
    brion, cirreth = rich.players[:2]
    gift = answer(await rich.slash(brion, "party give", to="purse", gold="5"))
    await rich.slash(cirreth, "party give", to="purse", gold="5")
    assert "The GM sees it in /party undo" in refusal(await rich.tap(brion, "Undo", gift))
    await rich.slash(cirreth, "party leave")
    assert "Take that back" not in refusal(await rich.tap(rich.gm, "Undo", gift))
    await win(rich, combat="standard")
    assert "Take that back…" not in refusal(await rich.slash(brion, "character undo"))


async def test_a_step_is_not_undone_after_someone_has_left_with_what_it_did(rich):
    await rich.start("party vs troll MR 40")
    await rich.slash(rich.gm, "gm harm", who="Brion", amount=9)
    await rich.slash(rich.gm, "gm harm", who="Cirreth", amount=1)
    await rich.slash(rich.players[0], "party leave")
    await rich.slash(rich.gm, "battle undo")
    assert (await rich.fighter("Cirreth")).life == 10
    assert "Brion has since left with" in refusal(await rich.slash(rich.gm, "battle undo"))


async def test_an_undo_never_overwrites_anothers_later_edit(rich):
    brion, cirreth = rich.players[:2]
    await rich.slash(brion, "party give", to="Cirreth", gold="10")
    await rich.slash(rich.gm, "forget me", confirm=True)
    await rich.slash(cirreth, "character edit", changes="ST 19")
    before = await dump(rich)
    offer = answer(await rich.slash(brion, "character undo"))
    assert "In the way: edit, by p2" in refusal(await rich.tap(brion, "Take it back", offer))
    assert await dump(rich) == before


async def test_a_gift_to_someone_who_was_deleted_stays_given_and_stays_in_the_chronicle(rich):
    brion, cirreth = rich.players[:2]
    gift = answer(await rich.slash(brion, "party give", to="Cirreth", gold="30"))
    file = await rich.file(await rich.slash(cirreth, "character delete", name="Cirreth"))
    await rich.slash(cirreth, "character import", file=("characters.yaml", file.encode()))
    assert "Cirreth has been deleted since" in refusal(await rich.tap(brion, "Undo", gift))
    assert [(await rich.saved(player)).gold for player in (brion, cirreth)] == [70, 70]
    assert "gives 30 gold to **Cirreth**" in await rich.file(await rich.slash(brion, "party log"))


async def test_with_no_party_wounds_are_dealt_once_whatever_is_undone(table):
    player = table.players[0]
    await table.start("party vs troll MR 40")
    await table.join(player, BRION)
    await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    await table.slash(table.gm, "battle end")
    await table.slash(player, "character edit", changes="items: rope")
    assert "In the way: edit, by p1" in refusal(await table.slash(table.gm, "battle undo"))
    await table.slash(player, "character undo")
    await table.slash(table.gm, "battle undo")
    assert (await sheet(table, player)).wounds == 0
    await table.slash(table.gm, "battle end")
    assert (await sheet(table, player)).wounds == 4


@pytest.mark.parametrize("later", ["raise", "award", "award to the purse"])
async def test_an_end_is_undone_only_after_what_came_of_it_and_the_refusal_offers_that(table, later):
    await form_party(table, BRION)
    player = table.players[0]
    report = await win(table, "party vs troll MR 180", combat="standard")
    won = await sheet(table, player)
    if later == "raise":
        await table.slash(player, "character raise", attribute="DEX")
    else:
        form = await table.tap(table.gm, "Award", report)
        await table.fill(table.gm, form, goods="50 gold", who="purse" if "purse" in later else "")
    before = await dump(table)
    refused = await table.slash(table.gm, "battle undo")
    assert f"In the way: {later.split()[0]}" in refusal(refused) and await dump(table) == before

    await table.tap(table.gm, "Take it back", answer(await table.tap(table.gm, "Take that back", answer(refused))))
    await table.slash(table.gm, "battle undo")
    assert (await sheet(table, player)).ap == 0
    await table.slash(table.gm, "battle undo", redo=True)
    assert await sheet(table, player) == won and won.ap == 180


async def test_a_redo_is_refused_if_the_band_has_other_troops_now(rich):
    await rich.start("4 elves vs 20 goblins")
    await rich.slash(rich.gm, "battle add", who="Red Fang", side="Elves")
    await rich.slash(rich.gm, "battle undo")
    await rich.slash(rich.gm, "party band", name="Red Fang", troops="-12 orcs, 12 bandits")
    assert "Red Fang has changed since" in refusal(await rich.slash(rich.gm, "battle undo", redo=True))
    await undo(rich)
    await rich.slash(rich.gm, "battle undo", redo=True)
    await rich.slash(rich.gm, "battle end")
    assert (await bands(rich))["Red Fang"] == "12 orcs"


async def test_a_redo_is_refused_if_its_potion_or_its_character_has_gone(table):
    await form_party(table, MIRA.replace("2 healing potions", "healing potion").replace("CON 9", "CON 4/9"))
    mira, guest = table.players[:2]
    await table.start("party vs troll MR 40")
    await table.slash(mira, "use", item="healing potion")
    await table.slash(table.gm, "battle undo")
    await table.slash(mira, "party give", to="purse", item="healing potion")
    assert "no longer has the item" in refusal(await table.slash(table.gm, "battle undo", redo=True))
    await table.join(guest, BRION)
    await table.slash(table.gm, "battle undo")
    await table.slash(guest, "character delete", name="Brion")
    assert "has gone from here since" in refusal(await table.slash(table.gm, "battle undo", redo=True))


# Bands and characters that a battle must not lose.


@pytest.mark.parametrize("started", [True, False])
async def test_fitting_a_battle_leaves_the_band_as_it_is(rich, started):
    if started:
        await rich.start("Red Fang vs Warren")
    odds = answer(await rich.slash(rich.gm, "battle odds", **({} if started else {"fight": "Red Fang vs Warren"})))
    await rich.tap(rich.gm, "Easy", answer(await rich.tap(rich.gm, "Fit", odds)))
    assert (await rich.state()).fronts[0].sides[1].standing < 50 and "Stand-ins fight" in rich.story
    await rich.slash(rich.gm, "battle finish")
    assert (await bands(rich))["Warren"] == "100 kobolds"


async def test_fixing_a_fight_that_was_settled_does_not_cost_the_band_twice(rich):
    rich.dice.load(*[1] * 4)
    started = await rich.slash(rich.gm, "fight", fight="Red Fang vs 3 ogres, note: hungry")
    [check] = [post for post in started.followups if "Fix it" in labels(post)]
    form = await rich.tap(rich.gm, "Fix it", check)
    await rich.slash(rich.gm, "party band", name="Red Fang", troops="5 orcs")
    before = await dump(rich)
    assert "I have not replaced it" in refusal(await rich.fill(rich.gm, form, fight="Red Fang vs 2 ogres"))
    assert await dump(rich) == before


@pytest.mark.parametrize("with_party", [False, True])
async def test_a_fallen_character_on_loan_stays_for_the_next_fight_and_can_be_revived(table, with_party):
    if with_party:
        await form_party(table, BRION)
    await table.start("party vs rat MR 4")
    if not with_party:
        await table.join(table.players[0], BRION)
    await table.slash(table.gm, "battle add", who=MAUD, side=(await table.state()).sides[0])
    await table.slash(table.players[1], "battle join", character="Maud")
    await table.slash(table.gm, "gm harm", who="Maud", amount=16)
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "battle next", enemy="rat MR 4")
    assert (await table.fighter("Maud")).life == 0
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "party rest", revive=True)
    await table.slash(table.gm, "battle next", enemy="rat MR 4")
    maud = await table.fighter("Maud")
    assert (maud.life, maud.player) == (16, table.players[1].id)


async def test_a_fallen_hero_on_loan_stays_too(table):
    await table.start("8 elves vs 8 orcs")
    await table.slash(table.gm, "battle add", who=ANSELM, side="Elves")
    await table.slash(table.gm, "gm assign", character="Anselm", player=table.players[0])
    await table.slash(table.gm, "gm harm", who="Anselm", amount=14)
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "battle next", enemy="2 orcs", side="Elves")
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "party rest", revive=True)
    await table.slash(table.gm, "battle next", enemy="2 orcs", side="Elves")
    assert [(hero.name, hero.hp) for hero in (await table.state()).heroes] == [("Anselm", 14)]


async def test_a_dead_character_is_dead_in_its_file(table):
    await form_party(table, BRION.replace("CON 14", "CON 0/14"))
    await table.slash(table.gm, "party leave", character="Brion", dead=True)
    file = await table.file(await table.slash(table.players[0], "character export"))
    await table.slash(table.players[1], "character import", file=("characters.yaml", file.encode()))
    assert (await table.saved(table.players[1])).dead
