"""A party's entries are posted for certain and once, are taken back one step at a time, and make a chronicle."""

import json
from dataclasses import replace

import pytest

from bot.campaign import rewards
from bot.campaign.rewards import TypedAward
from bot.runner import Actor
from rules.errors import Illegal
from tests.cogs.test_guards import dump
from tests.examples import BRION, CIRRETH
from tests.parties import MIRA, form_party, in_thread, sheet, undo
from tests.table import HOUR, answer, labels, refusal, said, text

ANSWERING = "POST", "/interactions/*/*/callback"
SENDING = "POST", "/channels/*/messages"


def gm_actor(table, interaction_id):
    return Actor(table.guild.id, table.channel.id, table.gm.id, 0, interaction_id, name="gm")


async def chronicle(table, user, **options):
    return await table.file(await table.slash(user, "party log", **options))


async def test_an_award_whose_answer_fails_is_posted_once(table):
    await form_party(table)
    table.env.inject_error(*ANSWERING, status=404, code=10062, times=1)
    await table.gm.slash(table.channel, "party award", gold="20")
    await table.env.advance_time(HOUR)
    assert table.story.count("Award") == 1
    assert (await table.saved(table.players[0])).gold == 10


async def test_a_traps_roll_is_posted_after_an_outage(table):
    await form_party(table)
    call = answer(await table.slash(table.gm, "gm save", attribute="LK"))
    table.env.inject_error(*ANSWERING, status=404, code=10062, times=1)
    table.env.inject_error(*SENDING, status=403, code=50001, times=2)
    table.env.inject_error("POST", "/webhooks/*/*", status=404, code=10015, times=1)
    await table.click(table.players[0], call, "f1:called-roll:0:0:1")
    assert "Brion makes" not in table.story and "Brion misses" not in table.story
    await table.env.advance_time(HOUR)
    assert table.story.count("Still to roll: Cirreth") == 1


async def test_what_a_kill_left_unposted_is_posted_in_order_at_the_next_start(table):
    await form_party(table)
    for number, gold in enumerate(("20", "40"), 1):
        await table.env.bot.runner.write(gm_actor(table, number), rewards.award, TypedAward(gold=gold))
    await table.restart()
    await table.env.advance_time(60)
    await table.restart()
    awards = [text(post) for post in table.posts if text(post).startswith("Award")]
    assert ["gets 10 gold" in awards[0], "gets 20 gold" in awards[1], len(awards)] == [True, True, 2]


async def test_an_interaction_that_comes_twice_is_applied_once(table):
    await form_party(table)
    await table.env.bot.runner.write(gm_actor(table, 7), rewards.award, TypedAward(gold="20"))
    with pytest.raises(Illegal, match="done already"):
        await table.env.bot.runner.write(gm_actor(table, 7), rewards.award, TypedAward(gold="20"))
    assert (await table.saved(table.players[0])).gold == 10


async def test_what_a_deleted_thread_was_owed_goes_to_the_partys_channel(table):
    await form_party(table)
    thread = in_thread(table, "Cellar")
    actor = replace(gm_actor(table, 7), channel_id=thread.channel.id, parent_id=table.channel.id)
    await table.env.bot.runner.write(actor, rewards.award, TypedAward(gold="20"))
    table.env.inject_error("POST", f"/channels/{thread.channel.id}/messages", status=404, code=10003, times=None)
    await table.restart()
    await table.env.advance_time(60)
    assert table.story.count("Award") == 1


async def test_a_step_that_changed_nothing_is_not_in_the_way_of_undo(table):
    await form_party(table)
    await table.slash(table.gm, "party award", gold="20")
    assert "Nothing has changed" in said(await table.slash(table.gm, "party rest"))
    offer = answer(await table.slash(table.gm, "party undo"))
    assert offer.ephemeral and "award · gm" in text(offer) and "Brion gets 10 gold" in text(offer)
    assert (await table.saved(table.players[0])).gold == 10
    await table.tap(table.gm, "Take it back", offer)
    assert "Taken back: award" in table.story and (await table.saved(table.players[0])).gold == 0


async def test_undo_takes_back_only_the_step_that_it_named(table):
    await form_party(table)
    await table.slash(table.players[0], "character edit", changes="ST 23")
    offer = answer(await table.slash(table.gm, "party undo"))
    assert "edit · p1" in text(offer)
    await table.slash(table.gm, "party award", who="Cirreth", gold="20")
    await table.tap(table.gm, "Take it back", offer)
    assert ((await sheet(table, table.players[0])).st, (await table.saved(table.players[1])).gold) == (22, 20)
    [choice] = await table.gm.autocomplete(table.channel, "party undo", "step", "")
    await table.slash(table.gm, "party undo", step=choice["value"])
    assert (await table.saved(table.players[1])).gold == 0


@pytest.mark.parametrize("by", ["harm", "battle", "trap", "edit"])
async def test_a_player_cannot_take_back_what_the_gm_did(table, by):
    await form_party(table)
    player = table.players[0]
    if by == "battle":
        await table.start("party vs orc MR 16")
    if by == "trap":
        table.dice.load(1, 2)
        await table.tap(player, "Roll", answer(await table.slash(table.gm, "gm save", attribute="LK", damage="4")))
    elif by == "edit":
        await table.slash(table.gm, "character edit", name="Brion", changes="CON 10/14")
    else:
        await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    if by == "battle":
        await table.slash(table.gm, "battle end")
    before = await dump(table)
    assert "GM" in refusal(await table.slash(player, "character undo"))
    assert "nothing of yours" in refusal(await table.slash(player, "party undo"))
    assert labels(answer(await table.slash(player, "character history"))) == []
    assert await dump(table) == before and (await sheet(table, player)).wounds == 4


async def test_a_player_takes_back_their_own_edit_and_the_party_is_told_of_both(table):
    await form_party(table)
    player = table.players[0]
    await table.slash(player, "character edit", changes="gold 500, note: stole it from Cirreth")
    await table.slash(player, "character edit", changes="note: fears spiders")
    assert "Brion gets 500 gold" in table.story and table.story.count("Edit") == 1
    for _ in range(2):
        await table.slash(player, "character undo")
    assert "Brion loses 500 gold" in table.story and (await sheet(table, player)).notes == ()
    assert "stole" not in table.story + await chronicle(table, table.players[1])
    assert "spiders" not in table.story + await chronicle(table, table.gm, format="json")


async def test_an_award_is_taken_back_whole_even_from_one_sheet(table):
    await form_party(table)
    await table.slash(table.gm, "party award", gold="20")
    offer = answer(await table.slash(table.gm, "character undo", name="Brion"))
    assert "Cirreth" in text(offer)
    await table.tap(table.gm, "Take it back", offer)
    assert [(await table.saved(player)).gold for player in table.players[:2]] == [0, 0]


async def test_a_history_gives_names_and_no_mention(table):
    await form_party(table)
    await table.slash(table.gm, "party award", gold="20")
    shown = said(await table.slash(table.players[0], "character history"))
    assert "award · gm" in shown and "created · p1" in shown and "<@" not in shown


async def test_the_chronicle_is_dated_links_to_posts_and_gives_any_battles_log(table):
    await form_party(table)
    player = table.players[0]
    await table.start("party vs ogre MR 737", hidden=True)
    opening = table.posts[-1]
    await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    await table.slash(table.gm, "battle end")
    await table.env.advance_time(24 * HOUR)
    award = answer(await table.slash(table.gm, "party award", gold="20"))
    await undo(table)
    await table.start("party vs rat MR 4")

    result = await table.slash(player, "party log")
    told = await table.file(result)
    assert answer(result).ephemeral and told.count("\n## 2026-01-0") == 2
    assert "Battle 1 ends" in told and "loses 4 CON (10/14)" in told and "(taken back)" in told
    assert f"/{table.channel.id}/{opening.id})" in told and f"/{table.channel.id}/{award.id})" in told
    data = json.loads(await chronicle(table, player, format="json"))
    assert [entry["kind"] for entry in data["entries"]] == [
        "formed", "joined", "joined", "battle_began", "battle_ended", "awarded", "took_back", "battle_began",
    ]  # fmt: skip
    assert data["entries"][5]["changes"][0] == {"what": "sheet", "name": "Brion", "changes": ["gold: 0 → 10"]}

    picked = await table.file(await table.pick(player, "Battle 1: Iron Rats v Ogre", answer(result)))
    assert "Ogre" in picked and "737" not in picked + told
    assert "737" in await chronicle(table, table.gm, battle="1")


async def test_the_chronicle_is_for_the_party_and_has_only_its_battles(table):
    await form_party(table)
    home = table.channel
    assert "Only those who play" in refusal(await table.slash(table.players[3], "party log"))
    table.channel = table.new_channel("elsewhere")
    await table.slash(table.players[3], "battle start", fight="party vs secret dragon MR 90")
    await table.slash(table.players[0], "battle join")
    await table.slash(table.players[3], "battle end")
    table.channel = home
    assert "no battle 1" in refusal(await table.slash(table.gm, "party log", battle="1"))
    assert "give its number" in refusal(await table.slash(table.gm, "party log", battle="the last"))
    assert "dragon" not in (await chronicle(table, table.gm) + await chronicle(table, table.gm, format="json")).lower()
    await table.slash(table.gm, "party end")
    assert "is put away" in await chronicle(table, table.players[1])


async def test_a_returning_member_sees_what_is_new_and_what_waits(table):
    await form_party(table)
    player = table.players[1]
    assert "Nothing has happened" in said(await table.slash(player, "party log", new=True))
    await table.slash(table.gm, "party award", gold="20")
    await table.slash(table.gm, "gm save", attribute="LK", level=2)
    news = answer(await table.slash(player, "party log", new=True))
    assert "Waiting for you" in text(news) and "Brion gets 10 gold" in text(news) and "joins" not in text(news)
    await table.tap(player, "Roll: Level 2 LK", news)
    assert "Nothing has happened" in said(await table.slash(player, "party log", new=True))


async def test_a_trap_has_the_partys_deadline_and_shows_in_waiting(table):
    await form_party(table)
    brion, cirreth = table.players[:2]
    await table.slash(table.gm, "party set", deadline="2h")
    call = answer(await table.slash(table.gm, "gm save", attribute="LK", level=3, damage="5"))
    assert "or I roll for you" in text(call)
    assert "Level 3 LK saving roll · ends" in said(await table.slash(cirreth, "waiting"))
    table.dice.load(6, 5, 6, 6, 6, 5)
    await table.tap(brion, "Roll", call)
    table.dice.faces.clear()
    assert "Nothing waits" in said(await table.slash(brion, "waiting"))
    await table.restart()
    table.dice.load(1, 2)
    await table.env.advance_time(2 * HOUR + 1)
    assert "The deadline has passed" in table.story and (await sheet(table, cirreth)).wounds == 5
    assert "Nothing waits" in said(await table.slash(cirreth, "waiting"))
    await undo(table)
    assert [(await sheet(table, player)).ap for player in (brion, cirreth)] == [0, 0]
    await table.start("party vs orc MR 16")
    assert (await table.record()).setup.deadline == 2 * HOUR


async def test_a_trap_is_set_from_a_form_and_one_that_is_called_off_has_no_deadline(table):
    await form_party(table)
    await table.slash(table.gm, "party set", deadline="1h")
    form = await table.click(table.gm, table.posts[0], "f1:party-trap:0:0:")
    await table.fill(table.gm, form, attribute="LK", level="2", damage="1d6", who="Brion")
    assert "Level 2 LK saving roll" in table.story
    await undo(table)
    await table.env.advance_time(2 * HOUR)
    assert "deadline has passed" not in table.story


async def test_a_co_gm_and_a_new_gm_get_the_gms_rights_and_the_members_are_told(table):
    await form_party(table, BRION, CIRRETH)
    await table.slash(table.gm, "party hire", name="Bob")
    helper, heir = table.players[2:4]
    assert "Only its GM" in refusal(await table.slash(helper, "party gm", user=helper))
    await table.slash(table.gm, "party gm", user=helper)
    assert "can read and change every member's sheet" in table.story
    assert table.pings[-1] == [player.id for player in table.players[:2]]
    assert "CA 18" in said(await table.slash(helper, "character show", name="Brion"))
    await table.slash(helper, "party award", gold="30")
    await table.start("party vs orc MR 16")
    assert (await table.record()).setup.co_gms == (helper.id,)
    await table.slash(table.gm, "battle end")

    await table.slash(table.gm, "party gm", user=helper, post="player")
    await table.slash(table.gm, "party gm", user=heir, post="GM")
    for former in (helper, table.gm):
        assert "CA 18" not in refusal(await table.slash(former, "character show", name="Brion"))
        assert "Only the party's GM" in refusal(await table.slash(former, "party award", gold="1"))
    await table.slash(heir, "battle start", fight="party vs orc MR 16")
    assert (await table.fighter("Bob")).player == heir.id


async def test_a_portrait_is_shown_beside_its_characters_words_only(table):
    await form_party(table, BRION, MIRA)
    brion, mira = table.players[:2]
    for bad in (
        "http://example.com/a.png",
        "https://",
        "https://exa mple.com/a",
        "javascript:x",
        "https://a.b/" + "c" * 600,
    ):
        assert "https address" in refusal(await table.slash(brion, "character edit", portrait=bad))
    for player in (brion, mira):
        await table.slash(player, "character edit", portrait=f"https://example.com/{player.name}.png")
    assert "https://example.com/p1.png" in await table.file(await table.slash(brion, "character export"))

    def thumbnails():
        return [embed.thumbnail.url for post in table.posts for embed in post.embeds if embed.thumbnail]

    await table.slash(table.gm, "gm harm", who="Mira", amount=2)
    await table.slash(mira, "use", item="healing", say="Down it goes.")
    await table.start("party vs troll MR 900")
    await table.slash(mira, "hold")
    await table.slash(brion, "attack", target="Troll", say="For the *Rats*!")
    assert thumbnails() == ["https://example.com/p2.png", "https://example.com/p1.png"]
