"""Reading a party's journal: the whole chronicle, its battles, and what is new for one member.

Its GMs read it, and so do its players. Someone who has left reads it up to their leaving.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.battle import journal as battle_rows
from bot.battle.model import Record
from bot.campaign import events
from bot.campaign.access import party_in_any_state
from bot.campaign.changes import listed_changes
from bot.campaign.entries import EVENT, Entry, entry_of
from bot.campaign.rights import Party
from bot.campaign.text import author, capitalised, tell, title
from bot.runner import Actor, Runner, Transaction
from bot.storage import battles, campaign_entries
from bot.storage.campaign_entries import Rows
from bot.text.markup import MARKDOWN, TERMINAL, facts
from rules.errors import Invalid

BATTLES_OFFERED = 25
NEWS_SHOWN = 12
_PAGE = 200  # entries
_LONG = 100  # entries, past which a chronicle is work for a worker
_ALL = 2**31  # past the last entry's id


@dataclass(frozen=True, slots=True)
class Chronicle:
    """Still encoded, since decoding a long one is work for a worker."""

    party_id: int
    name: str
    rows: Sequence[Rows]
    first_posts: Mapping[int, tuple[int, int | None]]  # each battle's channel, and its first message there
    for_a_gm: bool

    @property
    def users(self) -> dict[int, str]:
        """The latest name of each who has done anything in the party."""
        return {one.entry.actor_id: author(one.entry) for one in self.rows if one.entry.actor_id and author(one.entry)}

    @property
    def job_weight(self) -> float:
        return len(self.rows) / _LONG


@dataclass(frozen=True, slots=True)
class News:
    party: Party
    entries: Sequence[Entry]  # the latest of what has happened since the user last acted, the oldest first
    has_more: bool


async def read(runner: Runner, actor: Actor, party_id: int | None = None) -> Chronicle:
    """By pages, with other work between them."""
    party, through = await runner.read(actor, _open, party_id)
    rows: list[Rows] = []
    first_posts: dict[int, tuple[int, int | None]] = {}
    while True:
        after = rows[-1].entry.id if rows else 0
        page = await runner.database.read(campaign_entries.of_party, party.id, after=after, most=_PAGE)
        first_posts |= await runner.database.read(battles.first_posts, {one.entry.battle_id or 0 for one in page})
        rows += [one for one in page if one.entry.id <= through]
        if len(page) < _PAGE or page[-1].entry.id >= through:
            return Chronicle(party.id, party.name, rows, first_posts, party.is_gm(actor))


async def battles_fought(tx: Transaction, party_id: int | None = None) -> dict[int, str]:
    """The sides of its latest battles, by their numbers, the last first."""
    party, through = await _open(tx, party_id)
    ids = await campaign_entries.battles_of_party(tx.connection, party.id, BATTLES_OFFERED)
    return {id_: sides for id_ in ids if (sides := await _sides_if_ours(tx, party, id_, through))}


async def battle(tx: Transaction, party_id: int | None, battle_id: int) -> Record:
    party, through = await _open(tx, party_id)
    if not (0 < battle_id < 2**31 and await _sides_if_ours(tx, party, battle_id, through)):
        raise Invalid(f"{party.name} has fought no battle {battle_id}. /party log lists its battles.")
    if (row := await battles.find(tx.connection, battle_id=battle_id)) is None:
        raise Invalid(f"Battle {battle_id} is no longer kept: the bot's host has pruned it.")
    return battle_rows.record_of(row)


async def news(tx: Transaction, party_id: int | None = None) -> News:
    """What has happened since the user's last entry, or their last move in one of the party's battles."""
    party = await party_in_any_state(tx, party_id)
    party.check_includes(tx.actor, "read what is new")
    last = await campaign_entries.last_by(tx.connection, party.id, tx.actor.user_id)
    recent = await campaign_entries.battles_of_party(tx.connection, party.id, NEWS_SHOWN)
    moved_at = await campaign_entries.last_move_at(tx.connection, recent, tx.actor.user_id)
    rows = await campaign_entries.latest_of_party(tx.connection, party.id, NEWS_SHOWN + 1, since=moved_at, after=last)
    return News(party, _told(rows[-NEWS_SHOWN:], for_a_gm=party.is_gm(tx.actor)), has_more=len(rows) > NEWS_SHOWN)


def as_markdown(chronicle: Chronicle) -> str:
    """Dated entries, with what was taken back still there and marked."""
    blocks = [f"# {MARKDOWN.name(chronicle.name)}\n\nTimes are UTC."]
    markup = replace(MARKDOWN, users=chronicle.users)
    day = None
    for entry in _entries(chronicle):
        when = datetime.fromtimestamp(entry.row.at, UTC)
        if when.date() != day:
            day = when.date()
            blocks.append(f"## {day}")
        passage = tell(entry, markup, secrets=chronicle.for_a_gm)
        what = "Party formed" if isinstance(entry.event, events.Formed) else passage.title
        heading = facts(
            MARKDOWN.bold(f"{when:%H:%M} {what or MARKDOWN.text(capitalised(title(entry)))}"),
            MARKDOWN.text(author(entry.row)),
            "" if entry.row.stands else "(taken back)",
            f"[post]({link})" if (link := _link(entry, chronicle)) else "",
        )
        lines = [heading, *filter(None, passage.lines)]
        if isinstance(entry.event, events.BattleEnded) and not entry.event.elsewhere:
            lines.append(f"Its full log: `/party log battle: {entry.row.battle_id}`")
        blocks.append("  \n".join(lines))
    return "\n\n".join(blocks) + "\n"


def as_json(chronicle: Chronicle) -> str:
    """The format in docs/scenarios.md."""
    markup = replace(TERMINAL, users=chronicle.users)
    told = [
        {
            "id": entry.id,
            "at": datetime.fromtimestamp(entry.row.at, UTC).isoformat(),
            "kind": entry.event.kind,
            "title": title(entry),
            "by": author(entry.row) or None,
            "taken_back": not entry.row.stands,
            "battle": entry.row.battle_id,
            "link": _link(entry, chronicle),
            "text": [line for line in tell(entry, markup, secrets=chronicle.for_a_gm).lines if line],
            "changes": [
                {"what": change.what, "name": name, "changes": lines}
                for change, name, lines in listed_changes(entry, secrets=chronicle.for_a_gm)
            ],
        }
        for entry in _entries(chronicle)
    ]
    return json.dumps({"party": chronicle.name, "entries": told}, ensure_ascii=False)


async def _open(tx: Transaction, party_id: int | None) -> tuple[Party, int]:
    """The party, and the last entry that this user may read."""
    party = await party_in_any_state(tx, party_id)
    if party.includes(tx.actor):
        return party, _ALL
    last = await campaign_entries.last_about(tx.connection, tx.actor.owner)
    if party.id not in last:
        party.check_includes(tx.actor, "read its chronicle")
    return party, last[party.id]


async def _sides_if_ours(tx: Transaction, party: Party, battle_id: int, through: int) -> str:
    for rows in await campaign_entries.of_battle(tx.connection, battle_id):
        is_read = rows.entry.party_id == party.id and rows.entry.id <= through
        event = EVENT.load(rows.entry.event) if is_read else None
        if isinstance(event, events.BattleBegan) or (isinstance(event, events.BattleEnded) and not event.elsewhere):
            return " v ".join(event.sides)
        if isinstance(event, events.Changed):  # its end, from before format 3
            return party.name
    return ""


def _entries(chronicle: Chronicle) -> list[Entry]:
    return sorted(_told(chronicle.rows, for_a_gm=chronicle.for_a_gm), key=lambda entry: (entry.row.at, entry.id))


def _told(rows: Sequence[Rows], *, for_a_gm: bool) -> list[Entry]:
    """A battle or a rest is told to all, though the hostile bands' part in it is not."""
    return [entry for entry in map(entry_of, rows) if for_a_gm or not entry.is_secret]


def _link(entry: Entry, chronicle: Chronicle) -> str | None:
    row = entry.row
    channel_id, message_id = row.channel_id, row.message_id
    if isinstance(entry.event, events.BattleBegan):
        channel_id, message_id = chronicle.first_posts.get(row.battle_id or 0, (None, None))
    if not (channel_id and message_id):
        return None
    return f"https://discord.com/channels/{row.guild_id if row.guild_id > 0 else '@me'}/{channel_id}/{message_id}"
