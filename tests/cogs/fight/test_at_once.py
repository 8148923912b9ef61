"""A fight that is settled at once: its one message, its buttons, and the channel that it does not need."""

import discord
import pytest
from simcord import interactions
from simcord.backend.models import Overwrite

from bot.client import PERMISSIONS
from cogs.ui import at_once
from tests.examples import BRION
from tests.table import answer, controls, labels, refusal, said, text

SOLO = "me vs goblin MR 9"


async def fight(table, line, user=None, **options):
    await table.slash(user or table.gm, "fight", fight=line, **options)
    return table.posts[-1]


async def leave_a_solo(table):
    await table.slash(table.gm, "character create", line=BRION)
    await table.slash(table.gm, "fight", fight=SOLO)
    return await table.record()


def pictures(post):
    return [attachment.description for attachment in post.attachments]


async def test_the_result_is_one_message_that_says_each_thing_once(table):
    table.dice.load(6, 4, 2, 5, 5, 2, 1, *(1, 6, 6, 6))
    post = await fight(table, "30 orcs vs 20 gnolls")
    assert len(table.posts) == 1
    assert [line for line in text(post).splitlines() if line] == [
        "30 orcs v 20 gnolls",
        "Orcs 1 HD, gnolls 2 HD (assumed)",
        "Round 1 · each die is 10 HD",
        "6 v 5 Orcs · 4 v 5 Gnolls · 2 v 2 tie",
        "1 unopposed, Gnolls",
        "20 orcs and 5 gnolls fall",
        "Round 2 · each die is 10 HD",
        "1 v 6 Gnolls · 6, 6 unopposed, Gnolls",
        "10 orcs fall",
        "Gnolls win, with 15 of 20 left",
        "They had an 88% chance",
        *("Rematch", "Slower", "Change", "Fight on", "Log"),
    ]
    assert len(pictures(post)) == 2 and all(picture.startswith("Round") for picture in pictures(post))


async def test_a_slow_fight_has_every_comparison_and_a_chart(table):
    post = await fight(table, "100 orcs vs 50 gnolls", pace="slow")
    assert len(table.posts) == 1
    rounds = (await table.log())["rounds"]
    assert len(rounds) > 2 and "a win costs 7" in text(post)
    for played in rounds:
        told = text(post).partition(f"Round {played['round']} ")[2].partition("\nRound ")[0]
        pairs = zip(*(sorted(rolls, reverse=True) for rolls in played["rolls"]), strict=False)
        assert all(f"{first} v {second}" in told for first, second in pairs)
    assert not pictures(post)[-1].startswith("Round") and "Slower" not in labels(post)


async def test_a_fight_too_long_for_a_message_has_its_log_attached(table):
    await table.start(scenario="options: {multiplier: 1}\nsides: [{troops: 300 orcs}, {troops: 300 men}]", auto=True)
    [post] = table.posts
    assert "more are in the log" in text(post) and post.attachments[-1].filename.endswith(".md")


async def test_adding_the_chance_changes_nothing_else(table, monkeypatch):
    await fight(table, "100 orcs vs 50 gnolls", pace="slow")
    record = await table.record()
    opening, fought = await table.env.bot.battles.history(record, last=2)
    cut = set()
    for room in range(400, 2000, 20):
        monkeypatch.setattr(at_once, "_ROOM", room)
        sent, edited = (at_once.draw(opening, fought, record, chance) for chance in ("", "They had an 88% chance"))
        assert (edited.content, edited.embeds[:-1]) == (sent.content, sent.embeds[:-1])
        cut.add(any(file.name.endswith(".md") for file in sent.files))
    assert cut == {True, False}


async def test_monsters_with_an_mr_are_settled_in_one_message_too(table):
    post = await fight(table, "2 orcs MR 20 vs troll MR 40")
    assert len(table.posts) == 1 and "Victory" in text(post) and "Slower" not in labels(post)
    assert "slow pace" in refusal(await table.slash(table.gm, "fight", fight="orc MR 20 vs imp MR 9", pace="slow"))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("10 goblins vs 3 knights", "Goblins ½ HD, knights 3 HD (assumed)"),
        ("a dragon vs 40 peasants", "1 dragon v 40 peasants"),
        ("20 skeleton archers vs 30 men", "Skeleton archers 1 HD as skeletons, men 1 HD (assumed)"),
        ("10 knights CR 3 vs 50 peasants CR 0", "Knights 3 HD, peasants ½ HD\n"),
        ("10 knights level 4 vs 50 peasants", "Knights 4 HD\nPeasants ½ HD (assumed)"),
        ("12 orcs, 19 non-combatants vs 6 kobolds", "Orcs: 19 non-combatants"),
        ("40 dwarves defending vs 120 goblins", "Dwarves: at home"),
        ("Raiders: 12 orcs vs Godzilla", "Raiders: 12 orcs v Godzilla"),
    ],
)
async def test_the_post_shows_what_was_read_and_what_was_assumed(table, line, shown):
    assert shown in text(await fight(table, line)) and (await table.state()).over


async def test_anyone_can_have_it_fought_again_or_slower_after_a_restart(table):
    first = await fight(table, "30 orcs vs 20 gnolls")
    await table.restart()
    await table.tap(table.players[0], "Rematch", first)
    await table.tap(table.players[1], "Slower", first)
    assert ["30 orcs v 20 gnolls" in text(post) for post in table.posts] == [True] * 3
    assert ["a win costs 3" in text(post) for post in table.posts] == [False, False, True]


async def test_what_was_assumed_can_be_changed_from_the_post(table):
    panel = answer(await table.tap(table.players[0], "Change", await fight(table, "9 orc warriors vs 3 knights HD 2")))
    assert panel.ephemeral and "knights" not in text(panel).partition("Taken as")[2]
    panel = answer(await table.pick(table.players[0], "orc warriors: like an ogre (4½ HD)", panel))
    await table.tap(table.players[0], "Rematch", panel)
    assert "Knights 2 HD\nOrc warriors 4½ HD (assumed)" in text(table.posts[-1])


async def test_the_survivors_fight_on_at_once(table):
    form = await table.tap(table.gm, "Fight on", await fight(table, "Godzilla vs 2 rats"))
    await table.fill(table.gm, form, enemy="3 mice")
    assert "Godzilla v 3 mice" in text(table.posts[-1]) and (await table.state()).over


async def test_a_rematch_gives_away_no_secrets(table):
    await table.start("3 orcs HD 7 vs 2 ogres", auto=True, hidden=True)
    hidden = table.posts[-1]
    assert "7 HD" not in text(hidden) and "chance" not in text(hidden)
    assert "GM" in refusal(await table.tap(table.players[0], "Rematch", hidden))
    await table.tap(table.players[0], "Rematch", await fight(table, "3 orcs vs 2 ogres, note: the key is inside"))
    assert not any(troop.notes for troop in (await table.state()).troops)
    assert "key is inside" not in said(await table.slash(table.players[0], "battle status"))


async def test_it_can_be_taken_back_and_fought_by_rounds(table):
    await fight(table, "30 orcs vs 20 gnolls")
    await table.slash(table.gm, "battle undo")
    await table.tap(table.gm, "Next round")
    assert (await table.state()).round == 2


async def test_it_leaves_a_running_battle_alone(table):
    solo = await leave_a_solo(table)
    assert "30 orcs v 20 gnolls" in text(await fight(table, "30 orcs vs 20 gnolls", table.players[0]))
    now = await table.record()
    assert (now.id, now.seq, now.state) == (solo.id, solo.seq, solo.state)


async def test_any_other_fight_is_told_whose_battle_is_there_and_can_go_to_a_thread(table):
    solo = await leave_a_solo(table)
    card = table.card
    offer = answer(await table.slash(table.players[0], "fight", fight="party vs 3 wolves MR 8", combat="standard"))
    assert offer.ephemeral and f"<@{table.gm.id}>'s [battle]" in offer.content and f"/{card.id}" in offer.content
    await table.restart()
    await table.tap(table.players[0], "Start in a thread", offer)
    assert (await table.record()).id == solo.id
    [table.channel] = table.channel.threads
    record = await table.record()
    assert (record.setup.gm, len(record.state.fighters), record.state.house.standard_combat) == (
        table.players[0].id,
        3,
        True,
    )
    assert "Waiting for players" in text(table.card)


async def test_a_second_tap_makes_no_second_thread(table):
    await leave_a_solo(table)
    offer = answer(await table.slash(table.gm, "fight", fight="party vs 3 wolves MR 8"))
    [start] = controls(offer)
    await table.click(table.gm, offer, start["custom_id"])
    second = await table.click(table.gm, offer, start["custom_id"])
    assert len(table.channel.threads) == 1 and "already" in refusal(second)


async def test_the_invite_lets_the_bot_make_threads_where_only_some_members_may(table):
    only_some = {
        table.guild.default_role: discord.PermissionOverwrite(create_public_threads=False),
        table.gm: discord.PermissionOverwrite(create_public_threads=True),
    }
    table.channel = table.guild.create_text_channel("plain", overwrites=only_some)
    overwrite = Overwrite(table.env.bot.user.id, 1, allow=PERMISSIONS.value, deny=0)
    table.env.backend.set_overwrite(table.channel.id, overwrite)
    await table.env.settle()
    await leave_a_solo(table)
    assert labels(answer(await table.slash(table.gm, "fight", fight="party vs wolf MR 8"))) == ["Start in a thread"]


async def test_an_encounter_can_go_to_a_thread_too(table):
    await leave_a_solo(table)
    await table.slash(table.gm, "encounter save", name="Warren", fight="12 orcs vs 6 kobolds")
    offer = answer(await table.slash(table.gm, "encounter start", name="war", deadline="daily 20:00 Europe/Berlin"))
    await table.tap(table.gm, "Start in a thread", offer)
    [table.channel] = table.channel.threads
    assert (await table.record()).setup.deadline.zone == "Europe/Berlin"


async def test_no_thread_is_offered_where_none_may_be_made(table):
    no_threads = {table.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    table.channel = table.guild.create_text_channel("plain", overwrites=no_threads)
    await leave_a_solo(table)
    told = answer(await table.slash(table.players[0], "fight", fight="party vs wolf MR 8"))
    assert "already running" in told.content and not labels(told)
    assert "Create Public Threads" not in table.story, "a battle does not need it"


async def test_fight_this_reads_a_line_or_a_stat_block(table):
    line = await table.players[0].send(table.channel, "ok who would win, 100 men or a gorilla?")
    await table.players[1].context_menu(table.channel, "Fight this", line)
    assert "100 men v 1 gorilla" in text(table.posts[-1])
    chatter = await table.players[0].send(table.channel, "good morning")
    assert "two sides" in refusal(await table.gm.context_menu(table.channel, "Fight this", chatter))
    block = await table.players[0].send(table.channel, "Cave troll\nMonster Rating: 60\nArmor: 6")
    await table.gm.context_menu(table.channel, "Fight this", block)
    assert (await table.fighter("Cave troll")).max_life == 60


async def test_fight_this_reads_a_forwarded_message(table):
    line = await table.gm.send(table.new_channel("chat"), "9 orcs vs 2 wolves")
    await table.gm.context_menu(table.channel, "Fight this", await table.gm.forward(line, table.channel))
    assert "9 orcs v 2 wolves" in text(table.posts[-1])


async def test_odds_can_be_weighed_at_the_slow_pace(table):
    async def rounds(**options):
        told = said(await table.slash(table.gm, "battle odds", fight="30 orcs vs 20 gnolls", **options))
        return float(told.partition(" rounds on average")[0].split()[-1])

    assert await rounds() < 2 and await rounds(pace="slow") > 3


LONG = "_🐉" * 20 + "x" * 50
KINDS = ["k" * length for length in range(1, 7)] + list("abcdefghij")


@pytest.mark.parametrize(
    "line",
    [
        "100000 orcs vs 50000 gnolls",
        " vs ".join(", ".join(f'9 "{side}{kind} {LONG}" HD 2' for kind in "abc") for side in "yz"),
        " vs ".join(", ".join(f'9 "{side}{kind} {LONG}" HD {len(kind)}' for kind in KINDS) for side in "yz"),
        "40 orcs MR 20 vs 40 elves MR 20",
    ],
    ids=["many troops", "long names", "many kinds", "many monsters"],
)
async def test_the_largest_fight_is_still_one_message(table, line):
    post = await fight(table, line, **({} if "MR" in line else {"pace": "slow"}))
    assert len(table.posts) == 1 and (await table.state()).over and "Rematch" in labels(post)


async def test_an_export_keeps_what_was_assumed_and_who_does_not_fight(table):
    await table.start("party vs 20 skeleton archers, 19 non-combatants")
    before = await table.state()
    exported = await table.file(await table.slash(table.gm, "battle export"))
    await table.slash(table.gm, "battle end")
    await table.start(scenario=exported)
    assert (await table.state()).fronts == before.fronts


async def test_a_d6_encounter_that_waits_for_players_takes_the_party(table):
    await table.slash(table.gm, "encounter save", name="Warren", fight="party vs 12 orcs")
    await table.slash(table.gm, "party start")
    await table.slash(table.players[0], "character create", line="Anselm, level 3 cleric, 14 hp")
    await table.slash(table.players[0], "party join")
    await table.slash(table.gm, "encounter start", name="Warren")
    assert [(hero.name, hero.player) for hero in (await table.state()).heroes] == [("Anselm", table.players[0].id)]


async def test_a_mention_is_shown_as_a_name_and_pings_nobody(table, monkeypatch):
    """Discord does not promise to resolve the mentions in a string, so both cases are tried."""
    other = str(table.players[0].id)
    line = f"<@{table.gm.id}> HD 2 vs <@!{other}> HD 1"
    assert "gm v 1 someone" in text(await fight(table, line))
    user = {"id": other, "username": "al", "global_name": "Alan", "discriminator": "0", "avatar": None}
    build = interactions.build_options
    monkeypatch.setattr(interactions, "build_options", lambda *a, **k: (build(*a, **k)[0], {"users": {other: user}}))
    assert "v Alan" in text(await fight(table, line))
    assert other not in table.story and not table.pings


async def test_fight_this_names_those_who_fight_but_not_whoever_was_asked(table):
    question = f"<@{table.players[0].id}> who would win, <@{table.manager.id}> or a bear?"
    await table.gm.context_menu(table.channel, "Fight this", await table.gm.send(table.channel, question))
    assert text(table.posts[-1]).startswith("1 manager v 1 bear")
