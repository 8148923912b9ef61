from sqlalchemy import event, update

from bot.storage.tables import entries
from tests.examples import BRION
from tests.table import HOUR, refusal, said, text

DAY = 24 * HOUR
SLOW = "options: {multiplier: 1}\nsides: [{troops: 90 orcs}, {troops: 90 bandits}]"
LEADERS = """
options: {multiplier: 1}
sides:
  - {name: Red, troops: 47 bandits, heroes: ["Berit, level 3 paladin, 20 hp"]}
  - {name: Blue, troops: 47 orcs, heroes: ["Grish, level 3 paladin, 20 hp"]}
"""
TROLL = f"{BRION}\n{BRION.replace('Brion', 'Olaf')} vs troll MR 900 1D adds 0 level 2"
EVEN = (6, 6, 6, 1, 1, 5, 5, 5, 2, 2)  # both sides win a die, so both leaders have a choice


async def seat(table, *characters):
    for name, player in zip(characters, table.players, strict=False):
        await table.slash(player, "battle join", character=name)
    return table.players[: len(characters)]


async def test_three_days_of_tnt(table):
    await table.start(TROLL, deadline="24h")
    here, absent = await seat(table, "Brion", "Olaf")
    assert f"<t:{(await table.record()).deadline_at}:R>" in text(table.card)

    # The first day: only the absent player is reminded, and then plays by standing order.
    await table.on_panel(here, "Hold")
    await table.env.advance_time(19 * HOUR)
    assert table.pings[-1] == [absent.id] and "Reminder" in table.posts[-1].content
    await table.env.advance_time(5 * HOUR)
    assert "The deadline has passed. Standing orders or default effects are used for Olaf." in table.story
    assert table.pings[-1] == [here.id, absent.id] and "turn 2" in text(table.card)

    # The second day: the card is deleted, a post fails, and the bot is down for the deadline and long after.
    await table.card.delete()
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.slash(here, "attack", target="troll")
    await table.env.advance_time(60)
    assert "✅ Brion" in text(table.card) and "turn 2" in text(table.card)
    await table.restart(downtime=3 * DAY)
    assert (await table.state()).turn == 3 and table.story.count("Turn 2 closes") == 1

    # The third day: the GM takes that turn back, which stops the clock.
    undone = said(await table.slash(table.gm, "battle undo"))
    assert "Cancelled: Turn 2 closes" in undone and "paused" in undone
    await table.env.advance_time(5 * DAY)
    assert [played["round"] for played in (await table.log())["rounds"]] == [1]
    assert "(undone) Turn 2 closes" in await table.file(await table.slash(here, "battle log"))
    await table.slash(table.gm, "battle resume")
    await table.env.advance_time(DAY)
    assert (await table.state()).turn == 3


async def test_three_days_of_d6(table):
    await table.start(scenario=LEADERS, deadline="1d")
    here, absent = await seat(table, "Berit", "Grish")
    table.dice.load(*EVEN)
    await table.tap(table.gm, "Next round")
    assert table.pings[-1] == [here.id, absent.id]
    await table.tap(here, "Berit · Guard")
    table.dice.load(*EVEN)
    await table.env.advance_time(DAY)
    assert "Berit guards.\nGrish strikes (by default)." in table.story and "Round 2 · the dice" in table.story

    await table.card.delete()
    await table.slash(here, "choose", effect="strike")
    assert "Grish must choose" in text(table.card) and "Berit must" not in text(table.card)
    table.dice.load(*EVEN)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.restart(downtime=2 * DAY)
    assert "Round 2\n" not in table.story
    await table.env.advance_time(60)
    assert table.story.count("Round 2\n") == 1 and (await table.state()).round == 3

    assert "Cancelled: Round 2" in said(await table.slash(table.gm, "battle undo"))
    await table.env.advance_time(DAY)
    assert len((await table.log())["rounds"]) == 1 and "Paused" in text(table.card)


async def test_a_d6_battle_that_awaits_nobody_plays_a_round_at_each_deadline(table):
    await table.slash(table.manager, "settings", deadline="12h")
    await table.start(scenario=SLOW)
    await table.env.advance_time(3 * DAY + HOUR)
    assert len((await table.log())["rounds"]) == 6 and not table.pings
    await table.slash(table.gm, "battle pause")
    await table.env.advance_time(3 * DAY)
    assert len((await table.log())["rounds"]) == 6


async def test_two_rounds_with_nobody_acting_pause_the_battle(table):
    await table.start(TROLL, deadline="1h")
    await seat(table, "Brion", "Olaf")
    await table.env.advance_time(DAY)
    assert (await table.state()).turn == 3
    assert "two rounds in a row" in table.story and table.pings[-1] == [table.gm.id]


async def test_an_absent_players_fall_pauses_the_battle(table):
    await table.start(TROLL.replace("adds 0", "adds 90"), deadline="1h")
    here, _ = await seat(table, "Brion", "Olaf")
    await table.slash(table.gm, "gm aim", who="troll", foe="Olaf")
    await table.on_panel(here, "Hold")
    await table.env.advance_time(DAY)
    assert (await table.state()).turn == 2
    assert "Olaf fell with no player at the table" in table.story and table.pings[-1] == [table.gm.id]


async def test_a_player_who_is_away_is_neither_awaited_nor_pinged(table):
    await table.start(TROLL, deadline="1h")
    here, away = await seat(table, "Brion", "Olaf")
    await table.slash(away, "away")
    await table.on_panel(here, "Hold")
    assert (await table.state()).turn == 2 and table.pings[-1] == [here.id]
    assert "is back" in said(await table.slash(away, "away"))


async def test_waiting_lists_what_awaits_me_on_the_server(table):
    first = table.channel
    await table.start(TROLL, deadline="1h")
    [player] = await seat(table, "Brion")
    table.channel = table.new_channel("second")
    await table.start(TROLL)
    await seat(table, "Brion")
    listed = said(await table.slash(player, "waiting"))
    assert f"<#{first.id}> · battle 1 · ends <t:" in listed and f"<#{table.channel.id}>" in listed
    await table.on_panel(player, "Hold")
    assert f"<#{table.channel.id}>" not in said(await table.slash(player, "waiting"))
    assert "Nothing" in said(await table.slash(table.players[1], "waiting"))


async def test_an_idle_bot_does_no_work(table):
    await table.start(scenario=SLOW, deadline="30d")
    statements = []
    event.listen(
        table.env.bot.database.engine.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2])
    )
    await table.env.advance_time(20 * DAY)
    assert not statements
    await table.env.advance_time(11 * DAY)
    assert statements


async def test_a_damaged_battle_stops_neither_the_others_nor_the_timer(table, logged_errors):
    await table.start(scenario=SLOW, deadline="1h")
    damaged, table.channel = table.channel, table.new_channel("sound")
    await table.start(scenario=SLOW, deadline="1h")
    async with table.env.bot.database.begin() as connection:
        await connection.execute(update(entries).where(entries.c.battle_id == 1).values(state='{"format":1,"data":7}'))
    await table.env.advance_time(3 * HOUR + 60)
    assert (await table.state()).round == 4
    assert {record.getMessage() for record in logged_errors} == {
        "Could not handle battle alarm 1, so it is put off for an hour"
    }
    logged_errors.clear()
    table.channel = damaged
    assert "damaged" in refusal(await table.slash(table.gm, "battle round"))
    assert "put aside" in refusal(await table.slash(table.gm, "battle end"))
    await table.start("1 orc vs 1 ogre")
    assert "Orc v Ogre" in text(table.card)


async def test_a_stunt_that_waits_for_the_gm_calls_them_and_outlasts_the_deadline(table):
    await table.start(TROLL, deadline="1h")
    player, _ = await seat(table, "Brion", "Olaf")
    await table.slash(player, "stunt", stunt="leap", attribute="DEX")
    assert table.pings[-1] == [table.gm.id]
    await table.env.advance_time(DAY)
    assert "what a player tries waits for you" in table.story and (await table.state()).proposals


async def test_the_first_round_gets_its_whole_time_once_somebody_joins(table):
    await table.slash(table.players[0], "character create", line=BRION)
    await table.start("party vs ogre MR 50", deadline="24h")
    await table.env.advance_time(23 * HOUR)
    await table.tap(table.players[0], "Join")
    await table.env.advance_time(23 * HOUR)
    assert (await table.state()).turn == 1 and table.pings[0] == [table.players[0].id]


async def test_acting_brings_back_a_player_who_was_away(table):
    await table.start(TROLL)
    player, _ = await seat(table, "Brion", "Olaf")
    assert "no character in this battle" in refusal(await table.slash(table.players[2], "away"))
    await table.slash(player, "away")
    assert "Nothing" in said(await table.slash(player, "waiting"))
    await table.on_panel(player, "Hold")
    assert (await table.record()).setup.away == ()


async def test_a_round_that_cannot_be_played_calls_the_gm(table):
    await table.start("400 orcs vs 400 bandits", deadline="1h")
    await table.slash(table.gm, "battle pace", divisor=1)
    await table.slash(table.gm, "battle add", who="2000 orcs", side="Orcs")
    await table.env.advance_time(DAY)
    assert table.pings == [[table.gm.id]] and "the round cannot be played" in table.story
