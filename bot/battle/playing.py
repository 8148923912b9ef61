"""Playing a request out, which a worker can do, and then appending its entry."""

import asyncio
import logging
import math
from dataclasses import dataclass, replace

from bot.battle import actions, journal, resolving
from bot.battle.journal import compacted
from bot.battle.library import library_of
from bot.battle.model import Committed, Record
from bot.battle.resolving import Asked, resolve
from bot.battle.transition import Transition
from bot.games.game import Tagged
from bot.games.tnt.powers import needs_library, with_powers
from bot.runner import Actor, Transaction
from bot.text.rolls import AmountRoll
from rules.dice import Dice
from rules.errors import OverLimit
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
