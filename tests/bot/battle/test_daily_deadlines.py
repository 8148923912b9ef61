from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.battle.deadlines import Daily, read_deadline, round_end, write_deadline
from rules.errors import Refusal
from tests.cogs.battle.test_deadlines import DAY, SLOW, TROLL, seat
from tests.table import HOUR, refusal, said, text

BERLIN = Daily(20, 0, "Europe/Berlin")


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


def in_berlin(moment):
    return f"{datetime.fromtimestamp(moment, ZoneInfo('Europe/Berlin')):%H:%M}"


@pytest.mark.parametrize(
    ("typed", "deadline"),
    [
        ("daily 20:00 Europe/Berlin", BERLIN),
        ("Daily at 8 P.M. europe/berlin.", BERLIN),
        ("8pm EUROPE/BERLIN every day", BERLIN),
        ("20.00 Europe/Berlin", BERLIN),
        ("daily 12am utc", Daily(0, 0, "UTC")),
        ("daily 12:30pm America/New York", Daily(12, 30, "America/New_York")),
        ("daily noon Asia/Kolkata", Daily(12, 0, "Asia/Kolkata")),
        ("20:00 cet", BERLIN),
        ("daily 8pm (EST)", Daily(20, 0, "America/New_York")),
        ("daily 20:00 gmt +02:00", Daily(20, 0, "UTC+2")),
        ("daily", DAY),
        ("24h", DAY),
        ("2 days", 2 * DAY),
        ("off", 0),
    ],
)
def test_reading(typed, deadline):
    assert read_deadline(typed) == deadline == read_deadline(write_deadline(deadline))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("daily 20:00", "needs its time zone"),
        ("8pm", "needs its time zone"),
        ("daily 20:00 Mordor/Gorgoroth", "do not know the time zone"),
        ("daily 20:00 Berlin", "Did you mean Europe/Berlin?"),
        ("daily 8pm CST", "America/Chicago or Asia/Shanghai"),
        ("daily 8pm GMT+20", "an offset like UTC+2"),
        ("daily 8pm UTC+5.5", "an offset like UTC+2"),
        ("daily 8pm Europe/GMT+2", "an offset like UTC+2"),
        ("daily 24:00 UTC", "not a time of day"),
        ("daily 13pm UTC", "not a time of day"),
        ("daily 8:60 UTC", "not a time of day"),
        ("daily 8 UTC", "morning or the evening"),
        ("daily at dusk", "cannot read"),
        ("20:00", "Or give a time of day"),
    ],
)
def test_refusals_show_an_example(typed, cause):
    with pytest.raises(Refusal) as refused:
        read_deadline(typed)
    assert cause in str(refused.value) and "daily 20:00 Europe/Berlin" in str(refused.value)


@pytest.mark.parametrize(
    ("deadline", "opens", "ends"),
    [
        (BERLIN, "2027-01-10T14:00+01:00", "2027-01-10T20:00+01:00"),
        (BERLIN, "2027-01-10T14:01+01:00", "2027-01-11T20:00+01:00"),
        (BERLIN, "2027-01-10T20:00+01:00", "2027-01-11T20:00+01:00"),
        (BERLIN, "2027-03-27T20:00+01:00", "2027-03-28T20:00+02:00"),
        (BERLIN, "2027-10-30T20:00+02:00", "2027-10-31T20:00+01:00"),
        (Daily(2, 30, "Europe/Berlin"), "2027-03-27T02:30+01:00", "2027-03-28T03:30+02:00"),
        (Daily(2, 30, "Europe/Berlin"), "2027-10-30T02:30+02:00", "2027-10-31T02:30+02:00"),
        (Daily(2, 30, "Europe/Berlin"), "2027-10-31T02:30+02:00", "2027-11-01T02:30+01:00"),
        (Daily(1, 0, "UTC"), "2027-01-10T23:00Z", "2027-01-12T01:00Z"),
    ],
)
def test_when_a_round_ends(deadline, opens, ends):
    assert round_end(deadline, at(opens)) == at(ends)


@pytest.mark.parametrize(
    ("zone", "in_january", "in_july"),
    [
        ("GMT+2", "18:00", "18:00"),
        ("UTC+2", "18:00", "18:00"),
        ("UTC−3", "23:00", "23:00"),
        ("UTC+5:30", "14:30", "14:30"),
        ("GMT-0330", "23:30", "23:30"),
        ("EST", "01:00", "00:00"),
        ("ET", "01:00", "00:00"),
        ("PST", "04:00", "03:00"),
        ("CET", "19:00", "18:00"),
        ("BST", "20:00", "19:00"),
    ],
)
def test_eight_in_the_evening_as_people_name_their_zone_is_this_hour_of_utc(zone, in_january, in_july):
    deadline = read_deadline(f"daily 20:00 {zone}")
    ends = [round_end(deadline, at(f"2027-{month}-10T00:00Z")) for month in ("01", "07")]
    assert [f"{datetime.fromtimestamp(end, ZoneInfo('UTC')):%H:%M}" for end in ends] == [in_january, in_july]


@given(st.integers(at("2026-01-01T00:00Z"), at("2030-01-01T00:00Z")))
def test_a_round_ends_on_the_hour_with_fair_notice(now):
    end = round_end(BERLIN, now)
    assert in_berlin(end) == "20:00" and 6 * HOUR <= end - now <= 31 * HOUR


async def test_the_hour_holds_through_a_reminder_downtime_and_a_pause(table):
    await table.start(TROLL, deadline="daily 8pm europe/berlin")
    here, absent = await seat(table, "Brion", "Olaf")
    first = (await table.record()).deadline_at
    assert in_berlin(first) == "20:00"
    await table.on_panel(here, "Hold")
    await table.env.advance_time(first - table.env.now().timestamp() - HOUR)
    assert table.pings[-1] == [absent.id] and "Reminder" in table.posts[-1].content
    await table.env.advance_time(HOUR + 5)
    record = await table.record()
    assert (record.state.turn, record.deadline_at) == (2, first + DAY)

    await table.on_panel(here, "Hold")
    await table.restart(downtime=3 * DAY + 2 * HOUR)
    record = await table.record()
    assert (record.state.turn, record.deadline_at) == (3, first + 4 * DAY)

    await table.slash(table.gm, "battle pause")
    assert "daily 20:00 Europe/Berlin" in text(table.card)
    await table.env.advance_time(DAY + 21 * HOUR)  # to an hour before the hour
    await table.slash(table.gm, "battle resume")
    record = await table.record()
    assert (record.state.turn, record.deadline_at) == (3, first + 6 * DAY)


async def test_a_server_and_a_battle_can_each_set_one(table):
    settings = await table.slash(table.manager, "settings", deadline="daily 20:00 Europe/Berlin")
    assert "Deadline: daily 20:00 Europe/Berlin" in said(settings)
    await table.start(scenario=SLOW)
    assert "time zone" in refusal(await table.slash(table.gm, "battle set", deadline="daily 9:30"))
    assert (await table.record()).setup.deadline == BERLIN
    await table.slash(table.gm, "battle set", deadline="daily 9:30 utc")
    assert "The deadline is now daily 09:30 UTC." in table.story
    assert (await table.record()).deadline_at % DAY == 9.5 * HOUR


async def test_the_start_form_takes_one(table):
    form = await table.slash(table.gm, "battle start")
    await table.gm.submit_modal(form, {"first": "9 orcs", "second": "9 elves", "deadline": "daily 8pm Europe/Berlin"})
    assert (await table.record()).setup.deadline == BERLIN
