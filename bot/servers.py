"""A server's settings, and who may change them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.battle import journal
from bot.battle.journal import server_settings
from bot.battle.model import ServerSettings
from bot.runner import Actor, Transaction
from bot.storage import servers
from rules.errors import Illegal


async def configure_server(tx: Transaction, changes: Mapping[str, Any], house: Mapping[str, bool]) -> ServerSettings:
    """`changes` are fields of `ServerSettings`, and `house` are keys of its `house_rules`."""
    check_manager(tx.actor, "change its settings")
    old = await server_settings(tx)
    settings = replace(old, **changes, house_rules={**old.house_rules, **house})
    await servers.write_settings(tx.connection, tx.actor.guild_id, journal.SETTINGS.dump(settings))
    return settings


def check_manager(actor: Actor, doing: str) -> None:
    if not actor.manager:
        raise Illegal(f"Only someone with the Manage Server permission can {doing}.")
