"""One action's effect on a battle's record, with all that follows by itself. Nothing here does I/O."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, assert_never

from bot.battle import actions, events
from bot.battle.deadlines import round_end
from bot.battle.model import Record
from bot.battle.resolving import check_running
from bot.games.answers import Seat
from bot.games.game import Caller, GameState, Tagged
from bot.storage.owners import NOBODY
from bot.text.rolls import AmountRoll
from rules import limits, names
from rules.characters import Character
from rules.dice import Dice
from rules.errors import Illegal, Invalid, Refusal

IDLE_ROUNDS = 2
UNATTENDED_ROUNDS = 30
MOST_CO_GMS = 10
MOST_REDONE = 50
MOST_ROUNDS_AT_ONCE = 5


class Transition:
    """Applies one action to a battle and collects its events."""

    def __init__(self, record: Record, now: int, dice: Dice) -> None:
        self.record = replace(record, seq=record.seq + 1)
        self.events: list[Tagged] = []
        self.before = record
        self.restores = False  # an undo or a redo has put a stored state back
        self._game = record.game
        self.now = now
        self._dice = dice

    def start(self, remarks: tuple[str, ...], intro: str = "") -> None:
        if intro:
            self.events.append(events.Narrated(intro))
        self.events.append(events.Started(remarks))
        self.change_setup(gathers=self.record.status.empty_side is not None)
        self._open_prompt()
        self._call_the_newly_awaited(self.record.setup.gm, afresh=True)

    def record_rolls(self, rolls: tuple[AmountRoll, ...]) -> None:
        if rolls:
            self.events.append(events.AmountsRolled(rolls))

    def act(self, action: Tagged, user: int) -> None:
        self.change_setup(unattended=0)
        if not isinstance(action, actions.Configure | actions.Relocate):
            check_running(self.record)
        if isinstance(action, actions.SetupAction):
            self._take_setup_action(action)
            if isinstance(action, actions.MarkAway):
                self._close_rounds(after=None)
        elif isinstance(action, actions.Batch):
            self._play_batch(action)
            self._close_rounds(after=action.actions[-1])
        else:
            self._play(action)
            if self._game.takes_a_turn(action):
                self._mark_acted(user)
            self._close_rounds(after=action)
        self._resume_after_ruling()
        self._pause_for_fallen([seat for seat in self._newly_fallen() if seat.player in self.record.setup.away])
        self._call_whoever_is_next(user)

    def update_sheet(self, sheet_id: int, character: Character, changes: tuple[str, ...]) -> Tagged:
        """Bring in a saved character that has changed. An undo does not cancel this, since the sheet stays changed."""
        action = self._game.sheet_update(sheet_id, character, changes)
        before = self.record
        state, happened = self._game.apply(before.state, action, self._dice)
        self.record = replace(before, state=state)
        self.change_setup(updated=tuple(sorted({*before.setup.updated, sheet_id})))
        if changes or state != before.state:
            self.events += happened
        return action

    def reassign(self, name: str, player: int | None) -> None:
        """Give a character to another player. This is no step, so an undo does not cancel it."""
        gm = Caller(self.record.setup.gm, is_gm=True, hidden=False)
        action = self._game.assign(self.record.state, gm, name, player)
        state, happened = self._game.apply(self.record.state, action, self._dice)
        self.record = replace(self.record, state=state)
        if self.record.setup.gm != NOBODY or player:  # or else they would name a GM who is not there
            self.events += happened

    def leave(self, user: int) -> None:
        """Their characters pass to the GM. The battle passes to a co-GM, or ends."""
        for seat in self.record.seats:
            if seat.player == user:
                self.reassign(seat.name, None)
        setup = self.record.setup
        others = tuple(other for other in setup.co_gms if other != user)
        self.change_setup(co_gms=others, away=tuple(other for other in setup.away if other != user))
        if setup.gm == user and others:
            self.change_setup(gm=others[0], co_gms=others[1:])
            self.events.append(events.GmLeft(others[0]))
        elif setup.gm == user:
            self.events.append(events.GmLeft(None))
            self._play(self._game.end)
        self._call_whoever_is_next(user)

    def undo(self, undone: events.Undone[Tagged], state: GameState, last_step: int, user: int) -> None:
        if self.record.setup.gm == NOBODY:
            self.change_setup(gm=user, co_gms=tuple(other for other in self.record.setup.co_gms if other != user))
        self.record = replace(self.record, state=state, last_step=last_step)
        self.restores = True
        self.events.append(undone)
        self.change_setup(idle=0, undone=(*self.record.setup.undone, undone.seq)[-MOST_REDONE:])
        if self.record.setup.deadline:
            self._pause("undo")
        self._open_prompt()
        self._call_the_newly_awaited(user, afresh=self._question_changed)

    def redo(self, state: GameState, happened: Sequence[Tagged], user: int) -> None:
        """Take the last undone step again, as a new one with the outcome that was stored."""
        self.record = replace(self.record, state=state, last_step=self.record.seq)
        self.restores = True
        self.change_setup(undone=self.record.setup.undone[:-1])
        self.events += happened
        self._open_prompt()
        self._call_the_newly_awaited(user, afresh=self._question_changed)

    def handle_alarm(self) -> None:
        """Remind whoever is still awaited; or, at the deadline, play one round without them."""
        deadline_at = self.record.deadline_at
        if deadline_at is not None and self.now < deadline_at:
            self.record = replace(self.record, alarm_at=deadline_at)
            self._call(self.record.awaited_users, reminder=True)
        elif self.record.status.awaits_ruling:
            # The player has acted in time, and no standing order can stand in for the GM.
            self._pause("ruling")
        else:
            before = self.record
            try:
                self._expire()
            except Refusal:  # as when the GM's divisor has come to mean too many dice
                self.record = before
                self.events = []
                self._pause("stuck")

    def _expire(self) -> None:
        if self.record.status.empty_side is not None:
            self.change_setup(idle=self.record.setup.idle + 1)
        else:
            self._play_without_the_absent()
        if self.record.setup.idle >= IDLE_ROUNDS and self._ticking:
            self._pause("idle")
        self.change_setup(unattended=self.record.setup.unattended + 1)
        if self.record.setup.unattended >= UNATTENDED_ROUNDS and self._ticking:
            self._pause("abandoned")
        if self.before.awaited_users and self._ticking and (opening := self.record.status.opening_step):
            self._play(opening)
        self._open_prompt()

    def _play_without_the_absent(self) -> None:
        acted = self.record.setup.acted
        absent = self.record.awaited
        self._play(self.record.status.next_step)
        if self._round_closes(after=None):  # that step only opened a round, and those whom it asks are away
            absent = self.record.awaited
            self._play(self.record.status.next_step)
        self.events.insert(0, events.Expired(tuple(seat.name for seat in absent)))
        if absent and not acted:
            self.change_setup(idle=self.record.setup.idle + 1)
        self._pause_for_fallen([seat for seat in self._newly_fallen() if seat.player not in acted])

    @property
    def _ticking(self) -> bool:
        return bool(self.record.setup.deadline) and not self.record.setup.paused and not self.record.state.over

    @property
    def _question_changed(self) -> bool:
        return _question(self.record) != _question(self.before)

    def _play(self, action: Tagged) -> None:
        state, happened = self._game.apply(self.record.state, action, self._dice)
        self.record = replace(self.record, state=state, last_step=self.record.seq)
        self.change_setup(undone=())
        self.events += happened

    def _play_batch(self, batch: actions.Batch[Tagged]) -> None:
        if batch.roll:
            self.events.append(events.AmountRolled(batch.roll))
        for action in batch.actions:
            if not self.record.state.over:
                self._play(action)

    def _resume_after_ruling(self) -> None:
        if self.record.setup.paused_for_ruling and not self.record.status.awaits_ruling:
            self.change_setup(paused_for_ruling=False)
            if self.record.setup.paused and not self.record.state.over:
                self.change_setup(paused=False, idle=0)
                self.events.append(events.Resumed())
                if not self._question_changed:
                    self._reset_clock()

    def change_setup(self, **changes: Any) -> None:
        self.record = self.record.with_setup(**changes)

    def _mark_acted(self, user: int) -> None:
        self.change_setup(acted=tuple(sorted({*self.record.setup.acted, user})), idle=0)
        if user in self.record.setup.away:
            self._take_setup_action(actions.MarkAway(user, away=False))

    def _close_rounds(self, after: Tagged | None) -> None:
        for _ in range(MOST_ROUNDS_AT_ONCE):  # the next may close too, where everyone is held
            if not self._round_closes(after):
                break
            self._play(self.record.status.next_step)

    def _round_closes(self, after: Tagged | None) -> bool:
        record = self.record
        if record.state.over:
            return False
        anyone_awaited = bool(record.awaited_users) or record.gathering
        return self._game.closes_round(
            record.state, after, anyone_awaited=anyone_awaited, auto_close=record.setup.auto_close
        )

    def _newly_fallen(self) -> list[Seat]:
        """Who fell in a round that has just ended, while the clock runs."""
        if not (self._ticking and self._question_changed):
            return []
        standing = {seat.name for seat in self.record.lineup.on_their_feet}
        return [seat for seat in self.before.lineup.on_their_feet if seat.name not in standing]

    def _pause_for_fallen(self, absent: Collection[Seat]) -> None:
        if absent:
            self._pause("fell", tuple(seat.name for seat in absent))

    def _call_whoever_is_next(self, actor: int) -> None:
        if self._question_changed:
            self._open_prompt()
        elif self.before.status.empty_side is not None and self.record.status.empty_side is None:
            self._reset_clock()
        self._call_the_newly_awaited(actor, afresh=self._question_changed)

    def _call_the_newly_awaited(self, actor: int, *, afresh: bool) -> None:
        """`afresh`, in a new round, that is all who are awaited. With no deadline, the actor alone is not pinged."""
        if any(isinstance(event, events.Awaited) for event in self.events):  # the clock's start has called them
            return
        asked = {seat.player for seat in Counter(self.record.status.awaited) - Counter(self.before.status.awaited)}
        users = tuple(user for user in self.record.called if afresh or user in asked or user not in self.before.called)
        if self.record.status.awaits_ruling and not self.before.status.awaits_ruling:
            users = tuple(dict.fromkeys((*users, self.record.setup.gm)))
        if users != (actor,) or (self.record.deadline_at and actor in self.record.awaited_users):
            self._call(users)

    def _open_prompt(self) -> None:
        """Put the posted buttons out of date, and ask again."""
        self.record = replace(self.record, prompt=self.record.seq)
        acted = {seat.player or self.record.setup.gm for seat in self.record.status.acted}
        self.change_setup(acted=tuple(sorted(acted)))  # after an undo, some may have acted already
        self._reset_clock()

    def _reset_clock(self) -> None:
        """Give the round its whole time again; or stop the clock, where no deadline runs."""
        if self._ticking:
            self.record = with_clock_started(self.record, self.now)
            self._call(self.record.awaited_users)
        else:
            self.record = replace(self.record, deadline_at=None, alarm_at=None)

    def _call(self, users: tuple[int, ...], *, reminder: bool = False) -> None:
        if users := tuple(user for user in users if user != NOBODY):
            self.events.append(events.Awaited(users, self.record.deadline_at, self.record.prompt, reminder))

    def _pause(self, reason: events.PauseReason, fallen: tuple[str, ...] = ()) -> None:
        self.change_setup(paused=True, paused_for_ruling=reason == "ruling")
        self._reset_clock()
        self.events.append(events.Paused(reason, self.record.setup.gm, fallen))

    def _take_setup_action(self, action: actions.SetupAction) -> None:
        setup = self.record.setup
        match action:
            case actions.Pause():
                if setup.paused:
                    raise Illegal("This battle is already paused. /battle resume starts its deadline again.")
                if not self._ticking:
                    raise Illegal("No deadline is running. Set one, like /battle set deadline: 24h.")
                self._pause("asked")
            case actions.Resume():
                if not setup.paused:
                    raise Illegal("This battle is not paused. To give it a deadline: /battle set deadline: 24h.")
                self.change_setup(paused=False, idle=0)
                self.events.append(events.Resumed())
                self._reset_clock()
            case actions.Configure():
                self._configure(action)
            case actions.Narrate():
                if not (words := names.narration(action.words)):
                    raise Invalid("Give some words to tell, like /gm say words: The torches gutter.")
                self.events.append(events.Narrated(words, action.who))
            case actions.MarkAway(user=user, away=away):
                self.change_setup(away=tuple(sorted({*setup.away, user} if away else {*setup.away} - {user})))
                self.events.append(events.AwayMarked(user, away))
            case actions.Appoint():
                self._appoint(action)
            case actions.Relocate(channel=channel):
                self.events.append(events.Relocated(self.record.channel_id))
                self.record = replace(self.record, channel_id=channel, prompt=self.record.seq)
                self._reset_clock()
            case _:
                assert_never(action)

    def _configure(self, action: actions.Configure) -> None:
        if action.hidden is not None:
            self.change_setup(hidden=action.hidden)
        if action.auto_close is not None:
            self.change_setup(auto_close=action.auto_close)
        self.events.append(events.Configured(action.deadline, action.hidden, action.auto_close))
        if action.deadline is not None:
            self.change_setup(deadline=action.deadline, paused=False, idle=0)
            self._reset_clock()

    def _appoint(self, action: actions.Appoint) -> None:
        setup = self.record.setup
        if action.user == setup.gm:
            raise Illegal("That is the GM already. To step down, hand over: /battle gm user: @Sam post: gm.")
        co_gms = tuple(other for other in setup.co_gms if other != action.user)
        if action.post == "co-gm":
            co_gms = (*co_gms, action.user)
        limits.check(len(co_gms), MOST_CO_GMS, "co-GMs")
        self.change_setup(gm=action.user if action.post == "gm" else setup.gm, co_gms=co_gms)
        self.events.append(events.Appointed(action.user, action.post))


def _question(record: Record) -> tuple[object, ...]:
    """What the battle is asking. When this changes, the buttons that were posted are out of date."""
    return record.status.round_name, record.status.phase, record.state.over


def with_clock_started(record: Record, now: int) -> Record:
    """The round has its whole time from now, with a reminder at three quarters."""
    end = round_end(record.setup.deadline, now)
    return replace(record, deadline_at=end, alarm_at=end - (end - now) // 4)
