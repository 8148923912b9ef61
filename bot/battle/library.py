"""A user's library as the readers take it. Entries are stored as text, and read again only when that changes."""

import asyncio
import logging
from collections import OrderedDict
from dataclasses import replace

from bot.battle.model import Record
from bot.battle.resolving import Asked, MoveCall
from bot.games.game import LIBRARY_MOVES, Caller
from bot.runner import Transaction
from bot.storage import library
from bot.storage.library import LibraryRow
from bot.storage.owners import Owner
from rules.errors import Refusal
from rules.library import NO_LIBRARY, Library
from rules.notation.library_entries import with_gear_of
from rules.notation.pasted import read_stored_entry
from rules.notation.reading import Reading

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 128
_remembered: OrderedDict[tuple[LibraryRow, ...], Library] = OrderedDict()  # the last used is last


async def own_library(tx: Transaction) -> Library:
    return await library_of(tx, tx.actor.user_id)


async def library_of(tx: Transaction, user_id: int) -> Library:
    rows = await library.owned(tx.connection, Owner(tx.actor.guild_id, user_id))
    if not rows:
        return NO_LIBRARY
    found = _remembered.pop(rows, None) or await asyncio.to_thread(_read, rows)
    _remembered[rows] = found
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.popitem(last=False)
    return found


async def caller_for(tx: Transaction, record: Record, asked: Asked) -> Caller:
    """The caller, with the library of the battle's GM if the move uses one."""
    caller = record.caller(tx.actor)
    if isinstance(asked, MoveCall) and asked.function_in(record.game) in LIBRARY_MOVES:
        return replace(caller, library=await library_of(tx, record.setup.gm))
    return caller


def _read(rows: tuple[LibraryRow, ...]) -> Library:
    """A damaged entry must not stop every command. It can still be listed, exported and removed."""
    gear = with_gear_of((row.text for row in rows), NO_LIBRARY)
    entries = []
    for row in rows:
        try:
            entries.append(read_stored_entry(row.text, Reading(library=gear)))
        except Refusal:
            log.warning("A library's %s entry cannot be read, and is not used", row.kind)
    return Library(entries)
