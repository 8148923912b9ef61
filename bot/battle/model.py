"""A battle as the application holds it: the game's state, and everything that an undo must not bring back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.battle.deadlines import Deadline
from bot.games.answers import Lineup, Seat, Status
from bot.games.game import AnyGame, Caller, GameState, GameView, Tagged
from bot.games.registry import game_of
from bot.jobs import weight_of
from bot.runner import Actor
from bot.storage.owners import NOBODY
from rules.characters import SheetChanges


@dataclass(frozen=True, slots=True)
class ServerSettings:
    gm_role: int | None = None  # its members may run any battle
    deadline: Deadline = 0
    pictures: bool = True
    auto_close: bool = True
    hidden: bool = False
    house_rules: dict[str, bool] = field(default_factory=dict)
    long_results: bool = False


@dataclass(frozen=True, slots=True)
class Setup:
    """How a battle is run, and by whom."""

    gm: int
    co_gms: tuple[int, ...] = ()
    hidden: bool = False
    auto_close: bool = True
    deadline: Deadline = 0
    paused: bool = False
    away: tuple[int, ...] = ()
    acted: tuple[int, ...] = ()  # the players who have acted this round
    idle: int = 0  # rounds in a row that ran out with none of the awaited players acting
    paused_for_ruling: bool = False  # so the ruling starts the clock again
    updated: tuple[int, ...] = ()  # the saved characters that were changed while in this battle
    gathers: bool = False  # it began with a side that waited for players
    unattended: int = 0  # deadlines that have passed since anyone did anything
    undone: tuple[int, ...] = ()  # the entries that can be redone, the next one last
    mustered: tuple[int, ...] = ()  # the saved characters that came as its party's members
    copies: tuple[int, ...] = ()  # the saved characters whose sheets it does not write to
    loot: str = ""  # a saved encounter's, as it was typed
    at_once: bool = False  # its first two entries are its start and its whole fight, and have one post


@dataclass(frozen=True)
class Record:
    """One battle, as of its journal's last entry."""

    id: int
    guild_id: int
    channel_id: int
    state: GameState
    setup: Setup
    server: ServerSettings
    seq: int = 1  # the last entry
    last_step: int = 0  # the entry that an undo would cancel
    prompt: int = 1  # the entry that asked what buttons now answer
    deadline_at: int | None = None
    alarm_at: int | None = None
    size: int = 0  # characters in its journal: states as they are stored, and events at their full length
    party: int | None = None  # whose own battle it is
    has_partys_gms: bool = False

    def with_setup(self, **changes: Any) -> "Record":
        return replace(self, setup=replace(self.setup, **changes))

    def run_by(self, gms: Sequence[int]) -> "Record":
        """A party's battle is run by the party's present GMs, whoever began it."""
        setup = replace(self.setup, gm=gms[0] if gms else NOBODY, co_gms=tuple(gms[1:]))
        return replace(self, setup=setup, has_partys_gms=True)

    @property
    def game(self) -> AnyGame:
        return game_of(self.state)

    @property
    def job_weight(self) -> float:
        return weight_of(self.state)

    def is_gm(self, actor: Actor) -> bool:
        return actor.user_id in (self.setup.gm, *self.setup.co_gms) or self.server.gm_role in actor.roles

    def hidden_from(self, actor: Actor) -> bool:
        return self.setup.hidden and not self.is_gm(actor)

    def caller(self, actor: Actor) -> Caller:
        return Caller(user_id=actor.user_id, is_gm=self.is_gm(actor), hidden=self.hidden_from(actor))

    @cached_property
    def status(self) -> Status[Tagged]:
        return self.game.status(self.state)

    @cached_property
    def lineup(self) -> Lineup:
        return self.game.lineup(self.state, self.setup.hidden)

    @cached_property
    def public_view(self) -> GameView:
        """The state as everyone in the channel may see it."""
        return self.game.view(self.state, self.setup.hidden)

    @property
    def seats(self) -> Sequence[Seat]:
        return self.lineup.seats

    @cached_property
    def sheet_ids(self) -> frozenset[int]:
        """Every saved character that has been seated, the copies too."""
        return self.game.sheet_ids(self.state)

    @cached_property
    def sheet_changes(self) -> dict[int, SheetChanges]:
        """What the battle has to write to each saved character in it."""
        changes = self.game.sheet_changes(self.state)
        return {id_: change for id_, change in changes.items() if id_ not in self.setup.copies}

    @property
    def gathering(self) -> bool:
        """More players may be on their way, so the first round waits for the GM, unless only the GM is playing."""
        if not (self.setup.gathers and self.status.first_round):
            return False
        return bool({seat.player for seat in self.seats} - {None, self.setup.gm})

    @property
    def awaited(self) -> Sequence[Seat]:
        """Who has yet to act."""
        return [] if self.state.over else list(dict.fromkeys(self.status.awaited))

    @property
    def awaited_users(self) -> tuple[int, ...]:
        """The users who answer for those, unless they are away."""
        users = (self.setup.gm if seat.player is None else seat.player for seat in self.awaited)
        return tuple(dict.fromkeys(user for user in users if user not in self.setup.away))

    @property
    def called(self) -> tuple[int, ...]:
        """Whom to ping: the awaited users, or else the GM if nothing but the GM will move the battle on."""
        if self.state.over or self.status.empty_side is not None:
            return ()
        left_to_the_clock = self.deadline_at is not None and not self.status.acted
        return self.awaited_users or (() if left_to_the_clock or self.setup.gm == NOBODY else (self.setup.gm,))

    @property
    def to_move(self) -> tuple[int, ...]:
        """Whom the battle waits for: the awaited users, and every GM when something is for a GM to do."""
        if self.state.over:
            return ()
        users = self.awaited_users
        stalled = self.setup.paused or not (users or self.deadline_at)
        needs_a_gm = stalled or self.status.awaits_ruling or any(seat.player is None for seat in self.awaited)
        gms = (self.setup.gm, *self.setup.co_gms) if needs_a_gm else ()
        return tuple(dict.fromkeys((*users, *gms)))


@dataclass(frozen=True, slots=True)
class BattleEntry:
    """One action in a battle's journal, with its events and the state after it."""

    seq: int
    interaction_id: int | None
    actor_id: int | None
    at: int
    action: Tagged
    events: tuple[Tagged, ...]
    state: GameState


@dataclass(frozen=True, slots=True)
class Committed:
    """A battle just after a commit, with the entry that it added: None if the interaction was a repeat."""

    record: Record
    entry: BattleEntry | None = None
    remarks: tuple[str, ...] = ()  # for the actor alone


@dataclass(frozen=True, slots=True)
class BattleRef:
    """Which battle is meant, and which of its prompts. None is the channel's battle, and any prompt."""

    battle: int | None = None
    prompt: int | None = None
    message: int | None = None  # the id of the post that the button is on


HERE = BattleRef()
