"""The rows of bands. One that was dismissed keeps its row, without data, so that it can be brought back."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, select, update

from bot.storage.database import Connection, add_row
from bot.storage.tables import bands, battles


class BandRow(NamedTuple):
    id: int
    party_id: int
    battle_id: int | None  # the running battle that it is in
    data: str


async def reserve(connection: Connection, guild_id: int, party_id: int) -> int:
    """The id for a new band."""
    return await add_row(connection, bands, guild_id=guild_id, party_id=party_id)


async def of_party(connection: Connection, party_id: int) -> list[BandRow]:
    return await _read(connection, bands.c.party_id == party_id)


async def by_ids(connection: Connection, guild_id: int, ids: Collection[int]) -> list[BandRow]:
    return await _read(connection, bands.c.guild_id == guild_id, bands.c.id.in_(ids)) if ids else []


async def change(connection: Connection, ids: Collection[int], **columns: object) -> None:
    if ids:
        await connection.execute(update(bands).where(bands.c.id.in_(ids)), columns)


async def _read(connection: Connection, *where: ColumnElement[bool]) -> list[BandRow]:
    query = select(bands.c.id, bands.c.party_id, battles.c.id, bands.c.data).where(*where, bands.c.data.is_not(None))
    query = query.outerjoin(battles, (battles.c.id == bands.c.battle_id) & battles.c.running)
    return [BandRow(*row) for row in await connection.execute(query.order_by(bands.c.id))]
