import asyncio
import re

import simcord
from simcord.backend import serializers
from sqlalchemy import update

from bot.battle.resolving import MoveCall
from bot.client import PIN_AFTER
from bot.games.game import Game
from bot.runner import Actor
from bot.storage import outbox
from bot.storage.errors import StorageFault
from bot.storage.outbox import Owed
from bot.storage.tables import entries
from cogs.delivery.batch import MOST_FAILURES
from cogs.delivery.battles import EDIT_PATIENCE
from tests.bot.process import stored_entries
from tests.examples import BRION
from tests.parties import form_party
from tests.table import HOUR, answer, labels, refusal, said, text

SLOW = "options: {multiplier: 1}\nsides: [{troops: 90 orcs}, {troops: 90 bandits}]"
SENDING = "POST", "/channels/*/messages"


def sends(table):
    """But for a direct message to the GM."""
    direct = f"/channels/{table.env.backend.dm_channels.get(table.gm.id)}/messages"
    return [
        r for r in table.env.http_requests if r.method == "POST" and r.path.endswith("/messages") and r.path != direct
    ]


def cards_with_buttons(table):
    return [post.id for post in table.posts if "Next round" in labels(post) and post.embeds[-1].footer.text]


def pinned(table):
    return [message.id for message in table.channel.pinned_messages()]


async def test_one_card_follows_each_round_to_the_bottom_and_is_pinned_once_it_has_stood(table):
    await table.start(scenario=SLOW)
    assert pinned(table) == [table.card.id]
    for number in (2, 3):
        await table.tap(table.gm, "Next round")
        assert cards_with_buttons(table) == [table.posts[-1].id] and f"round {number}" in text(table.card)
        await table.env.advance_time(PIN_AFTER + 30)
        assert pinned(table) == [table.card.id]
    assert text(table.posts[0]) == "Orcs v Bandits · battle 1 begins"
    assert "round 2" not in table.story and len(table.channel.history()) == len(table.posts), "no notice of a pin"
    card = table.card
    await table.slash(table.gm, "gm harm", who="orcs", amount=50)
    assert table.card.id == card.id and text(table.card) != text(card)
    await table.slash(table.players[0], "battle status")
    assert table.posts[-1].id == table.card.id != card.id
    await table.slash(table.gm, "battle end")
    await table.env.advance_time(PIN_AFTER + 30)
    assert not pinned(table) and not cards_with_buttons(table)


async def test_a_round_and_then_its_card_go_below_what_was_said(table):
    await table.start(scenario=SLOW)
    await table.tap(table.gm, "Next round")
    await table.players[0].send(table.channel, "Charge!")
    await table.tap(table.gm, "Next round")
    await table.slash(table.gm, "battle round")
    firsts = [post.embeds[0].title if post.embeds else post.content for post in table.posts[1:]]
    assert firsts == ["Round 1", "Charge!", "Round 2", "Round 3", "Orcs v Bandits · round 4"]
    assert cards_with_buttons(table) == [table.posts[-1].id]


async def test_an_old_card_that_could_not_be_cleared_is_tried_again(table):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    await table.env.advance_time(PIN_AFTER + 30)
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=500)
    await table.slash(table.gm, "battle round")
    assert len(cards_with_buttons(table)) == 2
    await table.env.advance_time(PIN_AFTER + 30)
    assert cards_with_buttons(table) == pinned(table) == [table.card.id]


async def test_tidying_that_was_put_off_outlasts_a_restart(table):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    await table.restart()
    assert pinned(table) == [table.card.id]


async def test_a_private_threads_deadline_goes_on_once_the_bot_is_added(table):
    thread = table.env.backend.create_thread(table.channel.id, "secret", table.gm.id, type=12, broadcast=False)
    table.channel = simcord.ChannelHandle(table.env, table.guild, thread)
    table.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=50001, times=None)
    assert "Mention" in said(await table.start(scenario=SLOW, deadline="1h"))
    await table.env.advance_time(5 * HOUR)
    table.env.backend.faults.clear()
    table.env.backend.emit("THREAD_CREATE", serializers.thread_payload(table.env.backend, thread))
    await table.env.settle()
    assert "Round 1\n" in table.story and (await table.state()).round == 2


async def test_a_card_that_cannot_be_edited_is_posted_anew(table):
    await table.start(scenario=SLOW)
    for code in (50083, 30046):
        card = table.card
        table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code)
        await table.slash(table.gm, "gm heal", who="orcs", amount=1)
        assert table.card.id != card.id
    assert "92 orcs" in text(table.card) and text(table.posts[0]) == "Orcs v Bandits · battle 1 begins"


def slow_edits(table, monkeypatch, seconds):
    edit = table.env.bot.http.edit_message

    async def editing(*arguments, **options):
        await asyncio.sleep(seconds)
        return await edit(*arguments, **options)

    monkeypatch.setattr(table.env.bot.http, "edit_message", editing)


async def test_a_slow_edit_is_waited_for(table, monkeypatch):
    await table.start(scenario=SLOW)
    opening = table.card.id
    slow_edits(table, monkeypatch, 20)
    await table.slash(table.gm, "gm heal", who="orcs", amount=1)
    await table.env.advance_time(25)
    assert cards_with_buttons(table) == pinned(table) == [opening] and "91 orcs" in text(table.card)


async def test_an_old_card_whose_edit_is_capped_is_replaced_and_the_opening_outlasts_that(table, monkeypatch):
    await table.start(scenario=SLOW)
    opening = table.card.id
    await table.env.advance_time(2 * HOUR)
    slow_edits(table, monkeypatch, 40)
    await table.slash(table.gm, "gm heal", who="orcs", amount=1)
    await table.env.advance_time(EDIT_PATIENCE)
    assert table.card.id != opening and "91 orcs" in text(table.card)
    await table.env.advance_time(HOUR)
    assert table.posts[0].id == opening and text(table.posts[0]) == "Orcs v Bandits · battle 1 begins"
    assert cards_with_buttons(table) == pinned(table) == [table.card.id]


async def test_an_answer_that_went_out_just_before_a_crash_is_not_posted_again(table):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "gm harm", who="orcs", amount=7)
    before = table.story
    await table.env.bot.database.write(outbox.add, Owed(table.guild.id, "battle", 1, 2, due_at=0))
    await table.restart()
    assert table.story == before and not await table.owed()


async def test_missing_permissions_are_named_and_never_tried(table):
    table.channel = table.new_channel("bare", attach_files=False, pin_messages=False)
    await table.start(scenario=SLOW)
    assert "I lack these permissions here: Attach Files, Pin Messages." in table.card.content
    await table.slash(table.gm, "battle round")
    assert "Round 1" in table.story and not any(post.attachments for post in table.posts)
    assert not any("/pins" in request.path for request in table.env.http_requests)


async def test_an_outage_loses_nothing_and_is_not_hammered(table):
    await table.start(scenario=SLOW, deadline="1h")
    table.env.inject_error(*SENDING, status=403, code=50013, times=None)
    await table.env.advance_time(24 * HOUR)
    assert len(sends(table)) < 35 and (await table.state()).round == 2, "the clock waits while nobody can see"
    table.env.backend.faults.clear()
    await table.env.advance_time(HOUR)
    assert table.story.count("Round 1\n") == 1 and (await table.state()).round == 2


async def test_what_is_owed_is_posted_in_order_before_the_next_action(table):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle status")
    table.env.inject_error(*SENDING, status=403, code=50013)
    assert "That is saved" in refusal(await table.tap(table.gm, "Next round"))
    await table.slash(table.gm, "battle round")
    assert [post.embeds[0].title for post in table.posts[1:-1]] == ["Round 1", "Round 2"]


async def test_a_commit_that_a_crash_left_unposted_is_posted_at_the_next_start(table):
    await table.start(scenario=SLOW)
    actor = Actor(table.guild.id, table.channel.id, table.gm.id, int(table.env.now().timestamp()))
    await table.env.bot.battles.act(actor, MoveCall(Game.play_round))
    assert "Round 1\n" not in table.story
    await table.restart()
    await table.restart()
    assert table.story.count("Round 1\n") == 1 and "round 2" in text(table.card)
    assert len({request.json["nonce"] for request in sends(table)}) == len(sends(table))


async def test_a_backlog_is_noted_as_it_goes_out(table, monkeypatch):
    await table.start(scenario=SLOW)
    actor = Actor(table.guild.id, table.channel.id, table.gm.id, int(table.env.now().timestamp()))
    for _ in range(3):
        await table.env.bot.battles.act(actor, MoveCall(Game.play_round))
    noted = []
    send = table.env.bot.http.send_message

    async def sending(*arguments, **options):
        noted.append([seq for _, seq in await table.owed()])
        return await send(*arguments, **options)

    monkeypatch.setattr(table.env.bot.http, "send_message", sending)
    await table.slash(table.gm, "battle status")
    assert noted == [[2, 3, 4, 4], [3, 4, 4], [4, 4]]


async def test_a_battle_runs_in_a_forum_post_that_is_archived_and_uncached(table):
    forum = table.guild.create_forum_channel("campaign")
    thread = table.env.backend.create_thread(forum.id, "The siege", table.gm.id)
    await table.env.settle()
    table.channel = simcord.ChannelHandle(table.env, table.guild, thread)
    await table.start(scenario=SLOW, deadline="2d")
    await table.env.bot.get_channel(thread.id).edit(archived=True)
    await table.env.settle()
    assert table.env.bot.get_channel(thread.id) is None
    await table.env.advance_time(48 * HOUR)
    assert "Round 1\n" in table.story and "round 2" in text(table.card)


async def test_a_battle_in_a_deleted_channel_is_moved_with_what_it_owes(table):
    await table.start(scenario=SLOW, deadline="1h")
    table.env.backend.delete_channel(table.channel.id)
    await table.env.advance_time(24 * HOUR)
    assert len(sends(table)) == 1
    table.channel = table.new_channel("new")
    [offered] = await table.gm.autocomplete(table.channel, "battle move", "battle", "")
    assert "Only this battle's GM" in refusal(await table.slash(table.players[0], "battle move", battle="1"))
    await table.slash(table.gm, "battle move", battle=offered["value"])
    assert "Round 1\n" in table.story and "The battle moves here" in table.story
    await table.tap(table.gm, "Next round")
    assert (await table.state()).round == 3


async def test_a_manager_ends_a_battle_in_a_locked_channel_from_another(table):
    await table.start(f"{BRION} vs ogre MR 50")
    locked, table.channel = table.channel, table.new_channel("office")
    table.env.inject_error("POST", f"/channels/{locked.id}/messages", status=403, code=50013, times=None)
    assert "That is saved" in refusal(await table.slash(table.manager, "battle end", battle="1 in #battle"))
    await table.env.advance_time(30 * 24 * HOUR)
    assert len(sends(table)) == MOST_FAILURES
    await table.slash(table.manager, "battle move", battle="1")
    assert "The battle is ended" in table.story


async def test_pictures_have_alt_text_and_can_be_turned_off(table):
    await table.start(scenario=SLOW)
    [picture] = answer(await table.slash(table.gm, "battle round")).attachments
    assert picture.description.startswith("Round 1 dice: ") and (await picture.read()).startswith(b"\x89PNG")
    [chart] = answer(await table.slash(table.gm, "battle end")).attachments
    assert chart.description.startswith("Line chart of Hit dice")
    assert "Pictures: off" in said(await table.slash(table.manager, "settings", pictures=False))
    await table.start("12 orcs vs 6 kobolds")
    assert not answer(await table.slash(table.gm, "battle odds")).attachments
    assert not answer(await table.slash(table.gm, "battle finish")).attachments


async def test_a_round_that_an_outage_hid_gets_its_whole_time_and_shows_it(table):
    await table.start(f"{BRION} vs troll MR 900 1D adds 0 level 2", deadline="1h")
    await table.env.advance_time(50 * 60)
    table.env.inject_error(*SENDING, status=403, code=50013, times=None)
    await table.env.advance_time(30 * 60)
    table.env.backend.faults.clear()
    await table.env.advance_time(15 * 60)
    record = await table.record()
    assert record.state.turn == 2 and record.deadline_at > table.env.now().timestamp() + 45 * 60
    assert text(*table.posts[-2:]).count(f"<t:{record.deadline_at}:R>") == 2, "in the ping and on the card"


async def test_a_slow_channel_delays_no_other_deadline_and_loses_no_time_of_its_own(table, monkeypatch):
    slow = table.channel
    await table.start(scenario=SLOW, deadline="1m")
    table.channel = table.new_channel("quick")
    await table.start(scenario=SLOW, deadline="1m")
    send = table.env.bot.http.send_message

    async def sending(channel_id, **options):
        if channel_id == slow.id:
            await asyncio.sleep(200)
        return await send(channel_id, **options)

    with monkeypatch.context() as slowed:
        slowed.setattr(table.env.bot.http, "send_message", sending)
        await table.env.advance_time(4 * 60 + 5)
    assert "round 5" in text(table.card)
    table.channel = slow
    await table.env.advance_time(50)
    record = await table.record()
    assert table.story.count("Round 1\n") == 1 and record.state.round == 2
    assert f"<t:{record.deadline_at}:R>" in text(table.card) and record.deadline_at > table.env.now().timestamp()


async def test_damage_in_an_old_entry_costs_the_ending_only_its_chart(table):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    async with table.env.bot.database.begin() as connection:
        await connection.execute(update(entries).where(entries.c.seq == 1).values(events="{"))
    ended = await table.slash(table.gm, "battle end")
    assert "The battle is ended" in said(ended) and not answer(ended).attachments


async def test_moving_unpins_the_old_card_and_a_private_threads_name_is_not_offered(table):
    await table.start(scenario=SLOW)
    old = table.channel
    thread = table.env.backend.create_thread(old.id, "traitor", table.gm.id, type=12)
    await table.env.settle()
    table.channel = simcord.ChannelHandle(table.env, table.guild, thread)
    await table.slash(table.gm, "battle move", battle="1")
    assert not old.pinned_messages() and "round 1" in text(table.card)
    assert [choice["value"] for choice in await table.players[0].autocomplete(old, "battle end", "battle", "")] == ["1"]


async def test_a_partys_answer_is_not_posted_again_though_the_battle_has_moved_on(table):
    await form_party(table)
    await table.start("party vs troll MR 900 1D adds 0 level 2")
    assert "Waiting for Brion and Cirreth" in said(await table.slash(table.gm, "party award", gold="20"))
    await table.on_panel(table.players[0], "Hold")
    before = table.story
    award = (await stored_entries(table.database_url))[-1]
    await table.env.bot.database.write(outbox.add, Owed(table.guild.id, "campaign", table.channel.id, award.id, 0))
    await table.restart()
    assert table.story == before and not await table.owed()


async def test_a_battles_answer_is_not_posted_again_though_it_has_moved_on(table):
    await form_party(table)
    await table.start("party vs troll MR 900 1D adds 0 level 2")
    assert "Waiting for Brion and Cirreth" in said(await table.slash(table.gm, "gm harm", who="troll", amount=7))
    await table.on_panel(table.players[0], "Hold")
    before = table.story
    await table.env.bot.database.write(outbox.add, Owed(table.guild.id, "battle", 1, 2, due_at=0))
    await table.restart()
    assert table.story == before and not await table.owed()


async def test_a_post_that_cannot_be_noted_for_an_hour_is_sent_once(table, monkeypatch):
    async def full(*_):
        raise StorageFault("The bot's disk is full.")

    await table.start(scenario=SLOW, deadline="1h")
    with monkeypatch.context() as failing:
        failing.setattr(table.env.bot.database, "write_unsynced", full)
        await table.env.advance_time(HOUR + 300)
    assert len(sends(table)) == 2 and await table.owed(), "the round and its card"
    await table.env.advance_time(60)
    assert len(sends(table)) == 2 and not await table.owed() and cards_with_buttons(table) == [table.card.id]


async def test_an_old_card_that_a_crash_left_is_cleared_at_the_next_start(table):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=500)
    await table.slash(table.gm, "battle round")
    assert len(cards_with_buttons(table)) == 2
    await table.restart()
    assert cards_with_buttons(table) == [table.card.id]


async def test_a_call_for_rolls_that_an_outage_hid_gets_its_whole_time(table):
    await form_party(table)
    await table.slash(table.gm, "party set", deadline="1h")
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    table.env.inject_error(*SENDING, status=500, times=None)
    await table.gm.slash(table.channel, "gm save", attribute="LK")
    await table.env.advance_time(90 * 60)
    table.env.backend.faults.clear()
    await table.env.advance_time(70 * 60)
    assert "Level 1 LK saving roll" in table.story and "The deadline has passed" not in table.story
    [shown] = re.findall(r"Roll <t:(\d+):R>", table.story)
    assert int(shown) > table.env.now().timestamp()
    await table.env.advance_time(HOUR)
    assert "The deadline has passed" in table.story


async def test_more_deadlines_than_the_loop_begins_at_once_are_all_played(table, monkeypatch):
    monkeypatch.setattr("cogs.delivery.outbox._MOST_AT_ONCE", 2)
    channels = [table.new_channel("one of many") for _ in range(5)]
    for table.channel in channels:
        await table.start(scenario=SLOW, deadline="1h")
    await table.restart(downtime=3 * HOUR)
    await table.env.advance_time(10)
    for table.channel in channels:
        assert table.story.count("Round 1\n") == 1 and "round 2" in text(table.card)
