"""Deleting what is stored about a user or a server, from every table."""

from sqlalchemy import Select, delete, func, or_, select, update

from bot.storage import parties
from bot.storage.database import Connection
from bot.storage.owners import NOBODY, Owner
from bot.storage.tables import battles, characters, encounters, entries, library, seats, servers, sheet_history

_OWNED_TABLES = characters, encounters, library


async def erase_user(connection: Connection, owner: Owner) -> None:
    """What they own goes. Battles belong to the whole table, so those stay, without the user's id."""
    user = str(owner.user_id)
    nobody = str(NOBODY)
    here = entries.c.battle_id.in_(await _lock_battles(connection, owner.guild_id))
    texts = entries.c.action, entries.c.events, entries.c.state
    own_characters = select(characters.c.id).where(owner.owns(characters))
    await parties.erase_user(connection, owner)
    for table in (seats, sheet_history):
        await connection.execute(delete(table).where(table.c.character_id.in_(own_characters)))
    changed_by_them = sheet_history.c.guild_id == owner.guild_id, sheet_history.c.actor_id == owner.user_id
    await connection.execute(update(sheet_history).where(*changed_by_them).values(actor_id=NOBODY))
    for table in _OWNED_TABLES:
        await connection.execute(delete(table).where(owner.owns(table)))
    await connection.execute(update(entries).where(here, entries.c.actor_id == owner.user_id).values(actor_id=NOBODY))
    played = f'"player":{user}'  # so that no undo brings back a character that waits for them
    await connection.execute(
        update(entries)
        .where(here, entries.c.state.contains(played))
        .values(state=func.replace(entries.c.state, played, '"player":null'))
    )
    await connection.execute(
        update(entries)
        .where(here, or_(*(column.contains(user) for column in texts)))
        .values({column: func.replace(column, user, nobody) for column in texts})
    )
    battle_texts = battles.c.setup, battles.c.awaiting, battles.c.above_card
    await connection.execute(
        update(battles)
        .where(battles.c.guild_id == owner.guild_id)
        .values({column: func.replace(column, user, nobody) for column in battle_texts})
    )


async def erase_server(connection: Connection, guild_id: int) -> None:
    await parties.erase_server(connection, guild_id)
    own_battles = await _lock_battles(connection, guild_id)
    for table in (entries, seats):
        await connection.execute(delete(table).where(table.c.battle_id.in_(own_battles)))
    for table in (battles, servers, sheet_history, *_OWNED_TABLES):
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))


async def _lock_battles(connection: Connection, guild_id: int) -> Select[int]:
    """A query for the ids of the server's battles, which are now locked."""
    ids = select(battles.c.id).where(battles.c.guild_id == guild_id)
    await connection.execute(ids.with_for_update())
    return ids
