"""Playing a request out, which a worker can do, and appending its entry. An undo or a redo copies a stored state."""

import asyncio
import logging
import math
from dataclasses import dataclass, replace

from bot.battle import actions, events, journal, resolving
from bot.battle.journal import compacted, events_without_the_bulk, the_bulk
from bot.battle.library import library_of
from bot.battle.model import Committed, Record
from bot.battle.resolving import Asked, resolve
from bot.battle.transition import Transition
from bot.games.game import Tagged
from bot.games.tnt.powers import needs_library, with_powers
from bot.runner import Actor, Transaction
from bot.storage import battles
from bot.text.rolls import AmountRoll
from rules.dice import Dice
from rules.errors import Illegal, OverLimit
from rules.library import NO_LIBRARY, Library

log = logging.getLogger(__name__)


MOST_SIZE = 64 * 10**6  # of one battle's journal, as `Record.size` counts it


@dataclass(frozen=True, slots=True)
class Request:
    """What someone asks of a battle, with all that the outcome depends on, but for the dice."""

    record: Record
    now: int
    actor: Actor | None  # None: the clock
    asked: Asked
    library: Library = NO_LIBRARY
    rolls: tuple[AmountRoll, ...] = ()  # made in reading a roster
    opening: tuple[Tagged, ...] = ()  # the events of its start, if the battle is yet to be stored

    @property
    def job_weight(self) -> float:
        game = self.record.game
        return math.inf if game.is_slow(self.record.state, self.asked == game.fight_to_end) else 0


@dataclass(frozen=True, slots=True)
class PlayedOut:
    action: Tagged
    record: Record
    events: list[Tagged]
    remarks: tuple[str, ...] = ()


def play(request: Request, dice: Dice) -> PlayedOut:
    """An undo or a redo is only checked here, since it reads the journal."""
    record = request.record
    transition = Transition(record, request.now, dice)
    if request.actor is None:
        transition.handle_alarm()
        return PlayedOut(actions.Alarm(), transition.record, transition.events)
    caller = replace(record.caller(request.actor), library=request.library)
    action = resolve(record, caller, request.asked, dice)
    resolving.check(record, request.actor, action)
    if record.size > MOST_SIZE and action != record.game.end:
        raise OverLimit(
            f"This battle's record has reached the limit of {MOST_SIZE // 10**6} MB. "
            "To go on, use /battle export, then /battle end, and start that file."
        )
    transition.record_rolls(request.rolls)
    if not isinstance(action, actions.Undo | actions.Redo):
        transition.act(action, request.actor.user_id)
    return PlayedOut(action, transition.record, transition.events, tuple(caller.remarks))


def play_at_length(request: Request, dice: Dice) -> PlayedOut:
    played = play(request, dice)
    return replace(played, events=compacted(played.events))


async def append(tx: Transaction, transition: Transition, action: Tagged) -> Committed:
    await look_up_arrivals(tx, transition)
    committed = await journal.append(tx, transition.record, action, transition.events)
    log.debug("Battle %d, entry %d: %s", committed.record.id, committed.record.seq, action.kind)
    return committed


async def look_up_arrivals(tx: Transaction, transition: Transition) -> None:
    """Give the battle its own copy of what its newcomers' spells, items and specials mean."""
    record = transition.record
    if needs_library(record.state):
        library = await library_of(tx, record.setup.gm)
        transition.record = replace(record, state=await asyncio.to_thread(with_powers, record.state, library))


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
