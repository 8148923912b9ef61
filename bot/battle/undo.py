"""Undo and redo. Each appends a copy of a stored state."""

from bot.battle import events, journal
from bot.battle.journal import events_without_the_bulk, the_bulk
from bot.battle.model import Record
from bot.battle.transition import Transition
from bot.games.game import Tagged
from bot.runner import Transaction
from bot.storage import battles
from rules.errors import Illegal


async def next_to_undo(tx: Transaction, record: Record) -> events.Undone[Tagged]:
    """The last step that still stands, as an undo will report it."""
    if not record.last_step:
        raise Illegal("There is nothing to undo: the battle is at its start.")
    [row] = await battles.read_entries(tx.connection, record.id, record.last_step, record.last_step)
    of_the_game = (event for event in events_without_the_bulk(row.events) if not isinstance(event, events.TableEvent))
    return events.Undone(record.last_step, tuple(of_the_game), too_long=bool(the_bulk(row.events)))


async def undo(tx: Transaction, transition: Transition, shown: int | None = None) -> None:
    """`shown` is the step that the GM agreed to take back, if they were asked."""
    record = transition.record
    if shown not in (None, record.last_step):
        raise Illegal("Something has happened since I showed you that step, so nothing was undone. Tap Undo again.")
    undone = await next_to_undo(tx, record)
    [earlier] = await battles.read_entries(tx.connection, record.id, record.last_step - 1, record.last_step - 1)
    transition.undo(undone, journal.STATE.load(earlier.state), earlier.top, tx.actor.user_id)


async def redo(tx: Transaction, transition: Transition) -> None:
    record = transition.record
    if not record.setup.undone:
        raise Illegal("There is nothing to redo. A step can be restored only until the battle moves on.")
    [row] = await battles.read_entries(tx.connection, record.id, record.setup.undone[-1], record.setup.undone[-1])
    rolls = events.AmountRolled | events.AmountsRolled
    happened = [
        event
        for event in events_without_the_bulk(row.events)
        if isinstance(event, rolls) or not isinstance(event, events.TableEvent)
    ]
    state = journal.STATE.load(row.state)
    transition.redo(state, [*the_bulk(row.events), events.Redone(), *happened], tx.actor.user_id)
