"""The rows of parties, and of their members, bands and calls for rolls.

A band that was dismissed keeps its row, without data, so that it can be brought back.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from bot.storage.database import Connection, add_row, fetch
from bot.storage.owners import Owner
from bot.storage.tables import bands, battles, parties, party_members, roll_calls


class PartyRow(NamedTuple):
    """As `tables.parties` describes it."""

    id: int
    guild_id: int
    channel_id: int
    place_id: int | None
    name: str
    running: bool
    gms: str
    settings: str | None
    purse: str | None
    players: str


def read_users(stored: str) -> tuple[int, ...]:
    return tuple(map(int, stored.split()))


def write_users(users: Sequence[int]) -> str:
    return f" {' '.join(map(str, users))} "


def is_run_by(gm: Owner) -> ColumnElement[bool]:
    return (parties.c.guild_id == gm.guild_id) & parties.c.gms.contains(write_users([gm.user_id]))


async def add(connection: Connection, gm: Owner, name: str, *, place_id: int | None, channel_id: int) -> int:
    gms = write_users([gm.user_id])
    return await add_row(
        connection, parties, guild_id=gm.guild_id, gms=gms, name=name, place_id=place_id, channel_id=channel_id
    )


async def change(connection: Connection, party_id: int, **columns: object) -> None:
    await connection.execute(update(parties).where(parties.c.id == party_id), columns)


async def by_id(connection: Connection, guild_id: int, party_id: int) -> PartyRow | None:
    found = await _read(connection, parties.c.guild_id == guild_id, parties.c.id == party_id)
    return found[0] if found else None


async def within_reach(connection: Connection, user: Owner, place_ids: Sequence[int]) -> list[PartyRow]:
    """Those that serve these places or did, and the user's own. The newest comes first."""
    is_own = parties.c.place_id.is_(None) & is_run_by(user)
    return await _read(connection, parties.c.guild_id == user.guild_id, parties.c.place_id.in_(place_ids) | is_own)


async def on_server(connection: Connection, guild_id: int) -> list[PartyRow]:
    return await _read(connection, parties.c.guild_id == guild_id)


async def run_by(connection: Connection, gm: Owner) -> list[PartyRow]:
    """Those of which this user is the GM or a co-GM, put away or not."""
    return await _read(connection, is_run_by(gm))


async def add_member(connection: Connection, guild_id: int, party_id: int, character_id: int, share: str) -> None:
    await add_row(
        connection, party_members, guild_id=guild_id, party_id=party_id, character_id=character_id, share=share
    )


async def set_share(connection: Connection, character_id: int, share: str) -> None:
    member = party_members.c.character_id == character_id
    await connection.execute(update(party_members).where(member).values(share=share))


async def remove_members(connection: Connection, character_ids: Collection[int]) -> None:
    await connection.execute(delete(party_members).where(party_members.c.character_id.in_(character_ids)))


async def _read(connection: Connection, *where: ColumnElement[bool]) -> list[PartyRow]:
    return await fetch(connection, PartyRow, select(parties).where(*where).order_by(parties.c.id.desc()))


class BandRow(NamedTuple):
    id: int
    party_id: int
    battle_id: int | None  # the running battle that it is in
    data: str


async def reserve_band(connection: Connection, guild_id: int, party_id: int) -> int:
    """The id for a new band."""
    return await add_row(connection, bands, guild_id=guild_id, party_id=party_id)


async def bands_of(connection: Connection, party_id: int) -> list[BandRow]:
    return await _read_bands(connection, bands.c.party_id == party_id)


async def bands_by_ids(connection: Connection, guild_id: int, ids: Collection[int]) -> list[BandRow]:
    return await _read_bands(connection, bands.c.guild_id == guild_id, bands.c.id.in_(ids)) if ids else []


async def change_bands(connection: Connection, ids: Collection[int], **columns: object) -> None:
    if ids:
        await connection.execute(update(bands).where(bands.c.id.in_(ids)), columns)


async def _read_bands(connection: Connection, *where: ColumnElement[bool]) -> list[BandRow]:
    query = select(bands.c.id, bands.c.party_id, battles.c.id, bands.c.data).where(*where, bands.c.data.is_not(None))
    query = query.outerjoin(battles, (battles.c.id == bands.c.battle_id) & battles.c.running)
    return [BandRow(*row) for row in await connection.execute(query.order_by(bands.c.id))]


class CallRow(NamedTuple):
    """As `tables.roll_calls` describes it."""

    guild_id: int
    party_id: int
    attribute: str
    level: int
    damage: str
    armor: bool
    waiting: str
    step_id: int | None = None
    id: int = 0


async def add_call(connection: Connection, call: CallRow) -> int:
    return await add_row(connection, roll_calls, **call._asdict())


async def call_by_id(connection: Connection, guild_id: int, call_id: int) -> CallRow | None:
    query = select(roll_calls).where(roll_calls.c.guild_id == guild_id, roll_calls.c.id == call_id)
    return next(iter(await fetch(connection, CallRow, query)), None)


async def open_calls(connection: Connection, guild_id: int, party_id: int) -> list[CallRow]:
    """The newest first."""
    query = select(roll_calls).where(roll_calls.c.guild_id == guild_id, roll_calls.c.party_id == party_id)
    return await fetch(connection, CallRow, query.order_by(roll_calls.c.id.desc()))


async def set_waiting(connection: Connection, call_id: int, waiting: str) -> None:
    """A call that waits for nobody is deleted."""
    statement = update(roll_calls).values(waiting=waiting) if waiting else delete(roll_calls)
    await connection.execute(statement.where(roll_calls.c.id == call_id))


async def set_call_step(connection: Connection, call_id: int, step_id: int) -> None:
    await connection.execute(update(roll_calls).where(roll_calls.c.id == call_id).values(step_id=step_id))


async def call_off(connection: Connection, step_id: int) -> None:
    await connection.execute(delete(roll_calls).where(roll_calls.c.step_id == step_id))


async def call_all_off(connection: Connection, party_id: int) -> None:
    await connection.execute(delete(roll_calls).where(roll_calls.c.party_id == party_id))
