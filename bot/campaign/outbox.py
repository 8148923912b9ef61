"""The entries that are still to be posted. A channel's are posted in order, and a closed one holds up no other."""

from collections.abc import Sequence

from bot.schedule import Timetable, retry_time
from bot.storage import campaign_entries, parties
from bot.storage.campaign_entries import EntryRow, Rows
from bot.storage.database import Connection, Database
from bot.storage.locks import lock_server
from bot.storage.schedule import Shards


class Outbox(Timetable):
    def __init__(self, database: Database, shards: Shards) -> None:
        super().__init__(database, shards, "campaign_entries")

    async def find(self, entry_id: int) -> EntryRow | None:
        rows = await self._database.read(campaign_entries.by_id, entry_id)
        return rows.entry if rows else None

    async def owed(self, channel_id: int, through: int) -> list[Rows]:
        return await self._database.read(campaign_entries.owed, channel_id, through)

    async def gm_of(self, row: EntryRow) -> int:
        """Whom to tell that it cannot be posted: its party's GM, or else its author."""
        party = await self._database.read(parties.by_id, row.guild_id, row.party_id or 0)
        return next(iter(parties.read_users(party.gms) if party else ()), row.actor_id or 0)

    async def posted(self, row: EntryRow, parts: int, message_id: int, now: int, *, done: bool) -> int | None:
        """Note how many of its messages are out. Gives its alarm, which is as much later as failures made the post."""
        alarm_at = row.alarm_at
        columns: dict[str, object] = {"posted_parts": parts, "message_id": message_id}
        if done:
            columns |= {"post_at": None, "failures": 0}
        if done and alarm_at and row.failures:
            alarm_at = columns["alarm_at"] = alarm_at + now - row.at
        await self._database.write_unsynced(campaign_entries.change, [row.id], **columns)  # a loss only repeats a post
        return alarm_at

    async def failed(self, rows: Sequence[EntryRow], now: int, *, for_good: bool) -> int | None:
        """Say when to try again. What a deleted channel cannot take goes to where its party played before.

        With no such place it waits, until the party is moved.
        """
        return await self._database.write(_note_failure, rows, now, for_good=for_good)


async def _note_failure(connection: Connection, rows: Sequence[EntryRow], now: int, *, for_good: bool) -> int | None:
    first = rows[0]
    failures = first.failures + 1
    columns: dict[str, object] = {"failures": failures}
    retry_at = None if for_good else retry_time(failures, now)
    await lock_server(connection, first.guild_id)
    party = await parties.by_id(connection, first.guild_id, first.party_id or 0)
    if for_good and party and first.channel_id:
        earlier = await campaign_entries.forget_channel(connection, party.id, first.channel_id)
        if other := earlier if party.channel_id == first.channel_id else party.channel_id:
            await parties.change(connection, party.id, channel_id=other)
            columns |= {"channel_id": other, "posted_parts": 0}
            retry_at = now
    await campaign_entries.change(connection, [row.id for row in rows], **columns, post_at=retry_at)
    return retry_at
