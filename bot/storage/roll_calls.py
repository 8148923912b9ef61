"""The rows of rolls that a GM has asked for."""

from typing import NamedTuple

from sqlalchemy import delete, select, update

from bot.storage.database import Connection, add_row, fetch
from bot.storage.tables import roll_calls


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


async def add(connection: Connection, call: CallRow) -> int:
    return await add_row(connection, roll_calls, **call._asdict())


async def by_id(connection: Connection, guild_id: int, call_id: int) -> CallRow | None:
    query = select(roll_calls).where(roll_calls.c.guild_id == guild_id, roll_calls.c.id == call_id)
    return next(iter(await fetch(connection, CallRow, query)), None)


async def open_in(connection: Connection, guild_id: int, party_id: int) -> list[CallRow]:
    """The newest first."""
    query = select(roll_calls).where(roll_calls.c.guild_id == guild_id, roll_calls.c.party_id == party_id)
    return await fetch(connection, CallRow, query.order_by(roll_calls.c.id.desc()))


async def set_waiting(connection: Connection, call_id: int, waiting: str) -> None:
    """A call that waits for nobody is deleted."""
    statement = update(roll_calls).values(waiting=waiting) if waiting else delete(roll_calls)
    await connection.execute(statement.where(roll_calls.c.id == call_id))


async def set_step(connection: Connection, call_id: int, step_id: int) -> None:
    await connection.execute(update(roll_calls).where(roll_calls.c.id == call_id).values(step_id=step_id))


async def call_off(connection: Connection, step_id: int) -> None:
    await connection.execute(delete(roll_calls).where(roll_calls.c.step_id == step_id))


async def call_all_off(connection: Connection, party_id: int) -> None:
    await connection.execute(delete(roll_calls).where(roll_calls.c.party_id == party_id))
