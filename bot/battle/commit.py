"""Finishing a transition by appending its entry, and making way for a roster that was misread."""

import asyncio
import logging
from dataclasses import replace
from typing import Protocol

from bot.battle import actions, journal
from bot.battle.library import library_of
from bot.battle.model import Committed, Entry, Record
from bot.battle.resolving import Asked, check_gm
from bot.battle.transition import Transition
from bot.battle.undo import undo
from bot.games.protocol import Tagged
from bot.games.registry import needs_library, with_powers_from
from bot.runner import Actor, Transaction
from rules.errors import Illegal

log = logging.getLogger(__name__)


class Stakes(Protocol):
    """What a battle means outside itself, for saved characters, bands and parties. It runs in its transaction."""

    async def complete(self, tx: Transaction, record: Record, asked: Asked) -> Asked:
        """The request, with any saved character that it involves as that is stored now."""

    async def admit(self, tx: Transaction, transition: Transition, follows: Record | None, *, timed: bool) -> None:
        """Say whose a new battle is, and check those whom it is to seat. If `timed`, it has its deadline already."""

    async def check_replaceable(self, tx: Transaction, battle_id: int) -> None:
        """Refuse to fight again, in its place, a battle that has changed a sheet or a band."""

    async def begun(self, tx: Transaction, record: Record) -> None:
        """The new battle has its id."""

    async def settle(self, tx: Transaction, transition: Transition) -> None:
        """Check whoever has arrived, write an end back, or take one back. It comes before `append`."""


def entry_of(transition: Transition, actor: Actor, action: Tagged) -> Entry:
    return Entry(
        seq=transition.record.seq,
        interaction_id=actor.interaction_id,
        actor_id=actor.author_id,
        at=transition.now,
        action=action,
        events=tuple(transition.events),
        state=transition.record.state,
    )


async def append(tx: Transaction, transition: Transition, action: Tagged) -> Committed:
    await look_up_arrivals(tx, transition)
    record = transition.record
    entry = await journal.append(tx.connection, record, entry_of(transition, tx.actor, action))
    log.debug("Battle %d, entry %d: %s", record.id, entry.seq, action.kind)
    return Committed(record, entry)


async def look_up_arrivals(tx: Transaction, transition: Transition) -> None:
    """Give the battle its own copy of what its newcomers' spells, items and specials mean."""
    record = transition.record
    if needs_library(record.state):
        library = await library_of(tx, record.setup.gm)
        transition.record = replace(record, state=await asyncio.to_thread(with_powers_from, library, record.state))


async def end_unplayed(tx: Transaction, record: Record, stakes: Stakes) -> None:
    check_gm(record, tx.actor)
    if record.top:
        raise Illegal(
            "Something has happened in this battle, so I have not replaced it. "
            "Change it with /battle edit, or take its steps back with /battle undo and tap Fix it again."
        )
    action = record.system.end
    transition = Transition(record, tx.actor.now, tx.dice)
    transition.act(action, tx.actor.user_id)
    await stakes.settle(tx, transition)
    transition.events.clear()  # it was never fought, so it has no end to report
    await append(tx.aside, transition, action)


async def undo_entry(tx: Transaction, record: Record, seq: int, stakes: Stakes) -> Record:
    """Undo that entry, which must be the last one that stands."""
    check_gm(record, tx.actor)
    if record.top != seq:
        raise Illegal("The battle has changed since, so nothing was done. Use /battle edit or /battle remove.")
    transition = Transition(record, tx.actor.now, tx.dice)
    await undo(tx, transition)
    await stakes.settle(tx, transition)
    return (await append(tx.aside, transition, actions.Undo())).record
