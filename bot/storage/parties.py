"""The rows of parties and their members."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from bot.storage.database import Connection, add_row, fetch
from bot.storage.owners import Owner
from bot.storage.tables import parties, party_members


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
