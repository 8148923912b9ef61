"""The rows of saved characters, each read with its party, if it is in one."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, select, update

from bot.storage.database import Connection, add_row, fetch
from bot.storage.owners import Owner
from bot.storage.parties import is_run_by
from bot.storage.tables import campaign_entries, changes, characters, parties, party_members


class CharacterRow(NamedTuple):
    id: int
    user_id: int
    data: str
    party_id: int | None
    share: str | None
    gms: str | None
    place_id: int | None


async def owned(connection: Connection, owner: Owner) -> list[CharacterRow]:
    """The one last made or chosen comes first."""
    return await _read(connection, owner.owns(characters), order=[characters.c.chosen.desc()])


async def by_ids(connection: Connection, guild_id: int, ids: Collection[int]) -> list[CharacterRow]:
    """Those that still exist."""
    where = characters.c.guild_id == guild_id, characters.c.id.in_(ids)
    return await _read(connection, *where, order=[characters.c.id]) if ids else []


async def in_party(connection: Connection, party_id: int) -> list[CharacterRow]:
    """In the order of joining, with hirelings last."""
    return await _read(connection, parties.c.id == party_id, order=[characters.c.user_id < 0, party_members.c.id])


async def under(connection: Connection, gm: Owner) -> list[CharacterRow]:
    """The members of every running party of which this user is the GM or a co-GM."""
    return await _read(connection, is_run_by(gm) & parties.c.running, order=[party_members.c.id])


async def name_keys(connection: Connection, owner: Owner) -> set[str]:
    return set(await connection.scalars(select(characters.c.name_key).where(owner.owns(characters))))


async def add(connection: Connection, owner: Owner, name_key: str, data: str) -> int:
    """The new character's id. It becomes the chosen one."""
    rank = await _next_rank(connection, owner)
    return await add_row(connection, characters, **owner._asdict(), name_key=name_key, data=data, chosen=rank)


async def change(connection: Connection, character_id: int, **columns: object) -> None:
    await connection.execute(update(characters).where(characters.c.id == character_id), columns)


async def choose(connection: Connection, owner: Owner, character_id: int) -> None:
    await change(connection, character_id, chosen=await _next_rank(connection, owner))


async def give(connection: Connection, character_id: int, owner: Owner) -> None:
    """It does not become the new owner's chosen one."""
    await change(connection, character_id, user_id=owner.user_id, chosen=0)


async def remove(connection: Connection, character_ids: Collection[int]) -> None:
    """With their places in parties, and their histories but for what is in a party's record."""
    in_a_record = exists().where(campaign_entries.c.id == changes.c.entry_id, campaign_entries.c.party_id.is_not(None))
    theirs = changes.c.what == "sheet", changes.c.subject_id.in_(character_ids)
    await connection.execute(delete(changes).where(*theirs, ~in_a_record))
    await connection.execute(delete(party_members).where(party_members.c.character_id.in_(character_ids)))
    await connection.execute(delete(characters).where(characters.c.id.in_(character_ids)))


async def _read(
    connection: Connection, *where: ColumnElement[bool], order: list[ColumnElement[Any]]
) -> list[CharacterRow]:
    own = characters.c.id, characters.c.user_id, characters.c.data
    membership = party_members.c.party_id, party_members.c.share
    query = (
        select(*own, *membership, parties.c.gms, parties.c.place_id)
        .outerjoin_from(characters, party_members, characters.c.id == party_members.c.character_id)
        .outerjoin(parties, parties.c.id == party_members.c.party_id)
        .where(*where)
        .order_by(*order)
    )
    return await fetch(connection, CharacterRow, query)


async def _next_rank(connection: Connection, owner: Owner) -> int:
    return 1 + (await connection.scalar(select(func.max(characters.c.chosen)).where(owner.owns(characters))) or 0)
