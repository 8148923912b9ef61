"""A server's settings, and whether it still has the bot. A host can prune those that have removed it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from bot.battle import journal
from bot.battle.journal import server_settings
from bot.battle.model import ServerSettings
from bot.runner import Actor, Transaction
from bot.storage import departures, servers
from bot.storage.claim import Shards
from bot.storage.database import Connection
from rules.errors import Illegal


async def configure_server(tx: Transaction, changes: Mapping[str, Any], house: Mapping[str, bool]) -> ServerSettings:
    """`changes` are fields of `ServerSettings`, and `house` are keys of its `house`."""
    check_manager(tx.actor, "change its settings")
    old = await server_settings(tx)
    settings = replace(old, **changes, house={**old.house, **house})
    await servers.write_settings(tx.connection, tx.actor.guild_id, journal.SETTINGS.dump(settings))
    return settings


def check_manager(actor: Actor, doing: str) -> None:
    if not actor.manager:
        raise Illegal(f"Only someone with the Manage Server permission can {doing}.")


async def left(connection: Connection, guild_id: int, now: int) -> None:
    await departures.note(connection, [guild_id], now)


async def joined(connection: Connection, guild_id: int) -> None:
    await departures.forget(connection, [guild_id])


async def catch_up(connection: Connection, shards: Shards, present: Collection[int], now: int) -> None:
    """For the servers that removed the bot, or added it again, while it was not connected."""
    noted = await departures.noted(connection)
    absent = await departures.servers_with_data(connection) - set(present) - noted
    await departures.note(connection, [guild_id for guild_id in absent if _serves(shards, guild_id)], now)
    await departures.forget(connection, noted & set(present))


def _serves(shards: Shards, guild_id: int) -> bool:
    return not (shards.ids and shards.count) or (guild_id >> 22) % shards.count in shards.ids
