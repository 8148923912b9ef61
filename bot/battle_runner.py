"""Starting, reading and changing battles. Each change is checked, applied and journalled in a single transaction."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from bot.battle import actions, journal
from bot.battle.deadlines import Deadline
from bot.battle.library import caller_for, library_of
from bot.battle.model import HERE, BattleEntry, BattleRef, Committed, Record, ServerSettings, Setup
from bot.battle.playing import PlayedOut, Request, append, look_up_arrivals, play, play_at_length, redo, undo
from bot.battle.resolving import Asked, check_gm
from bot.battle.transition import Transition
from bot.campaign import battle_hooks
from bot.campaign.aftermath import check_cost_nothing
from bot.games.game import GameState, Tagged
from bot.games.tnt.powers import needs_library, with_powers
from bot.jobs import Jobs, Turn, is_heavy
from bot.runner import Actor, Runner, Transaction
from bot.storage import battles, outbox
from bot.storage.battles import BattleRow
from bot.storage.errors import Unreadable
from bot.storage.owners import Owner
from bot.text.controls import OutOfDate
from bot.text.rolls import AmountRoll
from rules.errors import Illegal, Invalid, Offer

log = logging.getLogger(__name__)

_PAGE = 200  # entries
_Prepare = Callable[[Transaction], Awaitable[Request | None]]
_Commit = Callable[[Transaction, Request, PlayedOut], Awaitable[Committed | None]]


@dataclass(frozen=True, slots=True)
class StartOptions:
    """How a battle is to be run. None takes the server's default."""

    deadline: Deadline | None = None
    hidden: bool | None = None
    remarks: tuple[str, ...] = ()
    follows: Record | None = None  # the battle before this one, whose GMs and settings it keeps
    rolls: tuple[AmountRoll, ...] = ()  # made in reading the fight
    replaces: int | None = None  # a battle to end first, if nothing has happened in it
    intro: str = ""
    loot: str = ""


class ChannelBusy(Illegal):
    """A channel holds one running battle."""

    def __init__(self, row: BattleRow) -> None:
        super().__init__("A battle is already running in this channel. End it with /battle end, or use a new thread.")
        self.gm = journal.gm_of(row)
        self.channel = row.channel_id
        self.post = row.card_id or row.first_post


class Battles:
    def __init__(self, runner: Runner, jobs: Jobs) -> None:
        self._runner = runner
        self._jobs = jobs
        self._at_work: list[Actor] = []  # whose requests are with the workers

    async def look(self, actor: Actor, ref: BattleRef = HERE) -> Record:
        return _current_record(await self._runner.read(actor, _find, ref), ref)

    async def history(self, record: Record, first: int = 1, last: int | None = None) -> list[BattleEntry]:
        """Nothing is decoded until it is used. A long journal is read by pages, with other work between them."""
        last = last or record.seq
        entries: list[BattleEntry] = []
        for start in range(first, last + 1, _PAGE):
            end = min(last, start + _PAGE - 1)
            page = await self._runner.database.read(battles.read_entries, record.id, start, end)
            entries += map(journal.StoredEntry, page)
        return entries

    async def start(self, actor: Actor, state: GameState, options: StartOptions) -> Committed:
        return await self._runner.locked(actor, _start, await self._with_powers(actor, state, options), options)

    async def settle(self, actor: Actor, state: GameState, options: StartOptions) -> Committed:
        """Start a battle and fight it out, in one transaction. It never runs, so the channel need not be free."""
        state = await self._with_powers(actor, state, options)

        async def prepare(tx: Transaction) -> Request | None:
            row = await _here(tx)
            if row and row.repeat:
                return None
            opening = await _opening(tx, state, options)
            record = opening.record
            return Request(record, actor.now, actor, record.game.fight_to_end, opening=tuple(opening.events))

        async def commit(tx: Transaction, request: Request, played: PlayedOut) -> Committed | None:
            is_over = played.record.state.over  # one that is too long for a tap goes on as any battle does
            await _make_way(tx, await _here(tx), options, needs_channel=not is_over)
            record = (await _create(tx, request.record.with_setup(at_once=is_over), request.opening)).record
            fought = replace(played.record.with_setup(at_once=is_over), id=record.id)
            return await _commit(tx.aside, replace(request, record=record), replace(played, record=fought))

        return await self._play(actor, prepare, commit) or Committed(await self.look(actor))

    async def _with_powers(self, actor: Actor, state: GameState, options: StartOptions) -> GameState:
        if not needs_library(state):
            return state
        gm = options.follows.setup.gm if options.follows else actor.user_id
        library = await self._runner.read(actor, library_of, gm)
        return await self._jobs.run(actor.requester, with_powers, state, library)

    async def act(
        self,
        actor: Actor,
        asked: Asked,
        ref: BattleRef = HERE,
        *,
        replaces: int | None = None,
        rolls: tuple[AmountRoll, ...] = (),
    ) -> Committed:
        """Do what was asked to the battle as it stands. A repeated interaction changes nothing.

        `replaces` is an entry to undo first. `rolls` were made in reading the roster that the action brings.
        """

        async def prepare(tx: Transaction) -> Request | None:
            row = await _find(tx, ref)
            if row.repeat:
                return None
            record = _current_record(row, ref)
            if replaces:
                record = await _undo_entry(tx, record, replaces)
            library = (await caller_for(tx, record, asked)).library
            return Request(record, actor.now, actor, asked, library, rolls)

        # The undo and what takes its place must share one transaction, so they never wait for a worker.
        committed = await self._play(actor, prepare, _commit, may_wait=not replaces)
        return committed or Committed(await self.look(actor, replace(ref, prompt=None)))

    async def fight_to_end(self, actor: Actor, ref: BattleRef = HERE) -> Committed:
        record = await self.look(actor, replace(ref, prompt=None))
        return await self.act(actor, record.game.fight_to_end, replace(ref, battle=record.id))

    def abandon_fights(self, owner: Owner) -> None:
        """Whatever this user has under way will store nothing."""
        self._at_work = [actor for actor in self._at_work if actor.owner != owner]

    async def end(self, actor: Actor, ref: BattleRef = HERE) -> Committed | None:
        """End a battle. One too damaged to read is put aside, to free its channel, and gives None."""
        try:
            record = await self.look(actor, ref)
        except Unreadable:
            if await self._runner.locked(actor, _put_aside, ref):
                return None
            raise
        return await self.act(actor, record.game.end, replace(ref, battle=record.id))

    async def handle_alarm(self, battle_id: int, now: int) -> Committed | None:
        """Act on a battle's alarm, unless it is no longer due: someone, or another process, got there first."""

        async def prepare(tx: Transaction) -> Request | None:
            row = await battles.find(tx.connection, battle_id=battle_id)
            if row is None or row.alarm_at is None or row.alarm_at > now:
                return None
            return Request(journal.record_of(row), now, None, actions.Alarm())

        found = await self._runner.database.read(battles.find, battle_id=battle_id)  # for the server to lock
        return await self._play(Actor.clock(found.guild_id, found.channel_id, now), prepare, _commit) if found else None

    async def _play(
        self, actor: Actor, prepare: _Prepare, commit: _Commit, *, may_wait: bool = True
    ) -> Committed | None:
        """`prepare` reads the battle and gives the request, or None if there is nothing to do."""

        async def play_unless_slow(tx: Transaction) -> Committed | Request | None:
            request = await prepare(tx)
            if request is None or (may_wait and is_heavy(request)):
                return request
            return await commit(tx, request, play(request, tx.dice))

        outcome = await self._runner.locked(actor, play_unless_slow)
        if not isinstance(outcome, Request):
            return outcome
        self._at_work.append(actor)
        try:
            async with self._jobs.queue.turn(actor.requester) as turn:
                return await self._play_in_a_worker(actor, prepare, commit, turn)
        finally:
            self._at_work = [other for other in self._at_work if other is not actor]

    async def _play_in_a_worker(self, actor: Actor, prepare: _Prepare, commit: _Commit, turn: Turn) -> Committed | None:
        """No transaction is open while the worker plays, so the result counts only if the battle has stood still."""
        request = await self._runner.locked(actor, prepare)  # afresh: others may have acted during the wait
        if request is None:
            return None
        played = await turn.run(play_at_length, request, self._runner.dice)

        async def commit_if_unchanged(tx: Transaction) -> Committed | None:
            latest = await prepare(tx)
            if latest is None:
                return None
            if latest.record != request.record or actor not in self._at_work:
                raise Illegal("The battle changed while I was working that out, so nothing was done. Try again.")
            return await commit(tx, latest, played)

        return await self._runner.locked(actor, commit_if_unchanged)


async def _start(tx: Transaction, state: GameState, options: StartOptions) -> Committed:
    row = await _here(tx)
    if row and row.repeat:
        return Committed(journal.record_of(row))
    await _make_way(tx, row, options, needs_channel=True)
    opening = await _opening(tx, state, options)
    return await _create(tx, opening.record, opening.events)


async def _here(tx: Transaction) -> BattleRow | None:
    return await battles.find(tx.connection, channel_id=tx.actor.channel_id, interaction_id=tx.actor.interaction_id)


async def _make_way(tx: Transaction, here: BattleRow | None, options: StartOptions, *, needs_channel: bool) -> None:
    if here and here.running and here.id == options.replaces:
        await _end_unplayed(tx, journal.record_of(here))
        return
    if needs_channel:
        _check_channel_free(here)
    if options.replaces:
        await check_cost_nothing(tx, options.replaces)


async def _opening(tx: Transaction, state: GameState, options: StartOptions) -> Transition:
    """The start of a battle. Nothing is stored yet."""
    actor = tx.actor
    server = await journal.server_settings(tx)
    unsaved = Record(
        id=0,
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        state=state,
        setup=_first_setup(actor, server, options),
        server=server,
        seq=0,
    )
    transition = Transition(unsaved, actor.now, tx.dice)
    timed = options.deadline is not None or options.follows is not None
    await battle_hooks.before_start(tx, transition, options.follows, timed=timed)
    await look_up_arrivals(tx, transition)
    transition.start(options.remarks, options.intro)
    transition.record_rolls(options.rolls)
    return transition


async def _create(tx: Transaction, record: Record, events: Sequence[Tagged]) -> Committed:
    created = await journal.create(tx, record, events)
    await battle_hooks.after_start(tx, created.record)
    log.info("Battle %d began in channel %d: %s", created.record.id, record.channel_id, record.state.kind)
    return created


async def _commit(tx: Transaction, request: Request, played: PlayedOut) -> Committed | None:
    record = request.record
    transition = Transition(record, request.now, tx.dice)
    transition.record = played.record
    transition.events = played.events
    action = played.action
    if request.actor is None and not transition.events and transition.record.prompt == record.prompt:
        await battles.change(tx.connection, record.id, alarm_at=transition.record.alarm_at)  # nobody to remind
        return None
    if isinstance(action, actions.Undo):
        if record.state.over:
            _check_channel_free(await battles.find(tx.connection, channel_id=record.channel_id))
        await undo(tx, transition, action.step)
    if isinstance(action, actions.Redo):
        await redo(tx, transition)
    if isinstance(action, actions.Relocate):
        _check_channel_free(await battles.find(tx.connection, channel_id=action.channel))
    return replace(await battle_hooks.commit(tx, transition, action), remarks=played.remarks)


async def _put_aside(tx: Transaction, ref: BattleRef) -> bool:
    """Whether the actor may: only its GM and the server's managers do."""
    row = await _find(tx, ref)
    if not tx.actor.manager and journal.SETUP.load(row.setup).gm != tx.actor.user_id:
        return False
    await battles.change(tx.connection, row.id, running=False, alarm_at=None)
    await outbox.drop_battle(tx.connection, row.id)
    return True


def _first_setup(actor: Actor, server: ServerSettings, options: StartOptions) -> Setup:
    afresh = Setup(gm=actor.user_id, hidden=server.hidden, auto_close=server.auto_close, deadline=server.deadline)
    base = options.follows.setup if options.follows else afresh
    return Setup(
        gm=base.gm,
        co_gms=base.co_gms,
        hidden=base.hidden if options.hidden is None else options.hidden,
        auto_close=base.auto_close,
        deadline=base.deadline if options.deadline is None else options.deadline,
        away=base.away,
        loot=options.loot,
    )


async def _find(tx: Transaction, ref: BattleRef) -> BattleRow:
    """A battle on another server is never found, even by its number."""
    actor = tx.actor
    row = None
    if ref.battle is None or 0 < ref.battle < 2**31:
        row = await battles.find(
            tx.connection, battle_id=ref.battle, channel_id=actor.channel_id, interaction_id=actor.interaction_id
        )
    if row is None or row.guild_id != actor.guild_id:
        where = "in this channel" if ref.battle is None else "with that number on this server"
        raise Invalid(
            f"There is no battle {where}. Start one, like /battle start fight: 12 orcs vs 6 kobolds home",
            offer=Offer.NEW_FIGHT,
        )
    if ref.message and row.first_interaction and ref.message < row.first_interaction:
        # Discord's ids grow with time. After a backup is restored, a new battle can get a lost one's number.
        raise Invalid(
            "That button is from a battle that I no longer have, so nothing was done. See /battle status.",
            offer=Offer.HOME,
        )
    return row


def _current_record(row: BattleRow, ref: BattleRef) -> Record:
    """The record, unless `ref` is from a button that is out of date."""
    record = journal.record_of(row)
    if ref.prompt is not None and ref.prompt != record.prompt:
        now = "The battle is over." if record.state.over else f"It is now {record.status.round_name}."
        raise OutOfDate(f"That button is out of date, so nothing was done. {now}")
    return record


def _check_channel_free(row: BattleRow | None) -> None:
    if row and row.running:
        raise ChannelBusy(row)


async def _end_unplayed(tx: Transaction, record: Record) -> None:
    check_gm(record, tx.actor)
    if record.last_step:
        raise Illegal(
            "Something has happened in this battle, so I have not replaced it. "
            "Change it with /battle edit, or take its steps back with /battle undo and tap Fix it again."
        )
    action = record.game.end
    transition = Transition(record, tx.actor.now, tx.dice)
    transition.act(action, tx.actor.user_id)
    await battle_hooks.before_entry(tx, transition)
    transition.events.clear()  # it was never fought, so it has no end to report
    await append(tx.aside, transition, action)


async def _undo_entry(tx: Transaction, record: Record, seq: int) -> Record:
    """Undo that entry, which must be the last one that stands."""
    check_gm(record, tx.actor)
    if record.last_step != seq:
        raise Illegal("The battle has changed since, so nothing was done. Use /battle edit or /battle remove.")
    transition = Transition(record, tx.actor.now, tx.dice)
    await undo(tx, transition)
    return (await battle_hooks.commit(tx.aside, transition, actions.Undo())).record
