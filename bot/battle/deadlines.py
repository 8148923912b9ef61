"""How long a round lasts: a length of time, or until a time of day."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules import names
from rules.errors import Ambiguous, Invalid, Refusal, quoted
from rules.notation.options import read_duration, write_duration

LEAST_NOTICE = 6 * 3_600  # seconds; a round that opens nearer than this to the hour runs until the next day's

_EXAMPLE = "daily 20:00 Europe/Berlin"
_DAILY = re.compile(r"\b(?:daily|(?:every|each) ?day)\b", re.IGNORECASE)
_TIME_AND_ZONE = re.compile(
    r"(?:at )?(?P<time>(?P<word>noon|midnight)"
    r"|(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d))?(?: ?(?P<half>[ap])\.?m\b\.?)?)"
    r"(?:,? (?:in )?(?P<zone>.+))?",
    re.IGNORECASE,
)
_OFFSET = re.compile(r"(?:UTC|GMT) ?(?P<sign>[-+−–]) ?(?P<hours>0?\d|1[0-4])(?:[:.]?(?P<minutes>00|30|45))?", re.I)
# Whoever types EST in July means the clock on their wall, so each stands for a zone with its summer time.
_SHORT_NAMES = {
    "America/New_York": "ET EST EDT",
    "America/Chicago": "CT CST CDT",
    "America/Denver": "MT MST MDT",
    "America/Phoenix": "MST",
    "America/Los_Angeles": "PT PST PDT",
    "Europe/London": "BST",
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Berlin": "CET CEST",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK",
    "Asia/Jerusalem": "IST",
    "Asia/Kolkata": "IST",
    "Asia/Shanghai": "CST",
    "Asia/Tokyo": "JST",
    "Australia/Brisbane": "AEST",
    "Australia/Sydney": "AEST AEDT",
    "Pacific/Auckland": "NZST NZDT",
}


@dataclass(frozen=True, slots=True)
class Daily:
    """A time of day on a zone's wall clock."""

    hour: int
    minute: int
    zone: str  # like Europe/Berlin, or UTC+2


Deadline = int | Daily  # a number is the seconds for each round, and 0 is no deadline


def round_end(deadline: Deadline, now: int) -> int:
    """When a round that opens now ends.

    A time that the clocks skip comes as much later as they jump. One that they repeat counts the first time.
    """
    if isinstance(deadline, int):
        return now + deadline
    zone = _clock_of(deadline.zone)
    day = datetime.fromtimestamp(now, zone).date()
    while True:
        end = int(datetime.combine(day, time(deadline.hour, deadline.minute), zone).timestamp())
        if end - now >= LEAST_NOTICE:
            return end
        day += timedelta(days=1)


def _clock_of(zone: str) -> tzinfo:
    offset = _OFFSET.fullmatch(zone)
    if offset is None:
        return ZoneInfo(zone)
    ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
    return timezone(ahead if offset["sign"] == "+" else -ahead)


def write_deadline(deadline: Deadline) -> str:
    if isinstance(deadline, int):
        return write_duration(deadline)
    return f"daily {deadline.hour:02}:{deadline.minute:02} {deadline.zone}"


def read_deadline(text: str) -> Deadline:
    """From "24h", "off" or "daily 8pm Europe/Berlin"."""
    rest = names.one_line(_DAILY.sub(" ", text)).strip(" ,.")
    found = _TIME_AND_ZONE.fullmatch(rest)
    says_daily = bool(rest and _DAILY.search(text))
    if found and (says_daily or _is_time_of_day(found)):
        hour, minute = _read_time(found)
        return Daily(hour, minute, _read_zone(found["zone"] or ""))
    if says_daily:
        raise Invalid(f"I cannot read {quoted(text)} as a time of day and a zone. Like {_EXAMPLE}.")
    try:
        return read_duration(text)
    except Refusal as refusal:
        raise type(refusal)(f"{refusal} Or give a time of day, like {_EXAMPLE}.") from None


def _is_time_of_day(found: re.Match[str]) -> bool:
    """Without the word "daily", "1:30 hours" is a length."""
    return bool(found["word"] or found["half"] or _zones_called(found["zone"] or ""))


def _read_time(found: re.Match[str]) -> tuple[int, int]:
    if found["word"]:
        return (12 if found["word"].casefold() == "noon" else 0), 0
    hour = int(found["hour"])
    minute = int(found["minute"] or 0)
    half = (found["half"] or "").casefold()
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise Invalid(f"{quoted(found['time'])} is not a time of day. Like {_EXAMPLE}, or daily 8pm UTC.")
    if half:
        return hour % 12 + (12 if half == "p" else 0), minute
    if found["minute"] is None and 1 <= hour <= 12:
        raise Ambiguous(f"Is {hour} in the morning or the evening? Like daily {hour}pm UTC, or {_EXAMPLE}.")
    return hour, minute


def _read_zone(typed: str) -> str:
    if not typed:
        raise Invalid(f"A time of day needs its time zone. Like {_EXAMPLE}, or daily 8pm UTC.")
    zones = _zones_called(typed)
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise Ambiguous(f"{quoted(typed)} can be {' or '.join(zones)}. Name one, like {_EXAMPLE}.")
    city = _zone_key(typed).rpartition("/")[2]
    # Etc/GMT+2 is two hours behind, where everyone means ahead.
    meant = [zone for key, zone in _zones().items() if key.endswith(f"/{city}") and not key.startswith("etc/")]
    hint = f"Did you mean {' or '.join(meant)}?" if meant else "Give a region and a city, or an offset like UTC+2."
    raise Invalid(f"I do not know the time zone {quoted(typed)}. {hint} Like {_EXAMPLE}.")


def _zones_called(typed: str) -> list[str]:
    """Each zone that it can mean, as it is stored and shown."""
    if offset := _OFFSET.fullmatch(typed.strip("()")):
        sign = "+" if offset["sign"] == "+" else "-"
        minutes = f":{offset['minutes']}" if int(offset["minutes"] or 0) else ""
        return [f"UTC{sign}{int(offset['hours'])}{minutes}"]
    key = _zone_key(typed)
    if key in _zones():
        return [_zones()[key]]
    return [zone for zone, short in _SHORT_NAMES.items() if key.upper() in short.split()]


def _zone_key(typed: str) -> str:
    return re.sub(" ?/ ?", "/", typed.strip("()")).replace(" ", "_").casefold()


@cache
def _zones() -> dict[str, str]:
    """The database's own short names are left out: its EST has no summer time."""
    return {zone.casefold(): zone for zone in sorted(available_timezones()) if "/" in zone or zone in ("UTC", "GMT")}
