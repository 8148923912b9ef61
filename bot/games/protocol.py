"""All that the application asks of a game system.

A `System` is generic in its own types, so mypy checks each adapter against it. Most of its members have defaults.
The answers that it gives, such as `Status`, are in answers.py.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import UnionType
from typing import Generic, NewType, Protocol, TypeVar

from bot.files.keys import Keys
from bot.files.values import ScenarioKeys
from bot.files.yaml_tree import Node
from bot.games.answers import Chart, Controls, Figures, Forecast, Roster, SaveCall, Status
from bot.games.requests import Caller, CallSave, Correction, HouseRules, Request
from bot.text.battlefield import Battlefield
from bot.text.markup import Markup, Passage
from rules.campaign.awards import Award
from rules.campaign.bands import Muster, People
from rules.characters import Character, SheetChanges
from rules.dice import Dice
from rules.estimates import OutOfTime
from rules.library import Library
from rules.notation.reading import Reading
from rules.party import Entrant
from rules.searching import Search

State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View")  # a state as one kind of reader may see it
_Given = TypeVar("_Given", contravariant=True)
_Made = TypeVar("_Made", covariant=True)


class GameState(Protocol):
    """What the application reads from any system's state."""

    @property
    def kind(self) -> str: ...
    @property
    def over(self) -> bool: ...
    @property
    def winner(self) -> str | None: ...


class Tagged(Protocol):
    """An action or an event: a frozen dataclass, stored under its `kind`."""

    @property
    def kind(self) -> str: ...


# The application reads nothing from a view. It only hands it back to the system that made it.
GameView = NewType("GameView", object)


@dataclass(frozen=True, kw_only=True)
class Types(Generic[State, Event]):
    """The classes that are stored."""

    state: type[State]
    action: UnionType
    event: UnionType
    ending: type[Event]  # the event that ends a battle


@dataclass(frozen=True, kw_only=True)
class Files(Generic[State, Action]):
    """Scenario files."""

    spellings: tuple[str, ...]  # of the system's name in a file, in lower case and without signs
    read_battle: Callable[[ScenarioKeys, HouseRules, Reading], State]
    write_battle: Callable[[State, bool], Mapping[str, object]]  # with its house rules, or without
    read_round: Callable[[Node, Reading], Action] | None = None
    # Whether a file that names no system is this one's.
    recognises: Callable[[ScenarioKeys], bool] = lambda top: False
    # The state as a player may export it, and a sentence for each thing that was left out.
    for_players: Callable[[State], tuple[State, list[str]]] = lambda state: (state, [])


@dataclass(frozen=True, kw_only=True)
class Display(Generic[State, View]):
    """Other ways to show a position. Where a passage is left out, `System.position` serves."""

    glance: Callable[[View, Markup], Passage] | None = None  # for the card
    opening: Callable[[View, Markup], Passage] | None = None  # for the history: only what is stored
    secrets: Callable[[State, Markup], Passage] | None = None  # for the GM: every stat and note
    aftermath: Callable[[View, Markup], list[str]] = lambda view, markup: []  # the top of the end report
    summary: Callable[[State, Markup], list[str]] = lambda state, markup: []  # the figures that were read
    battlefield: Callable[[View], Battlefield | None] = lambda view: None  # the picture on a new round's card


@dataclass(frozen=True, slots=True)
class HouseRule:
    key: str
    label: str
    default: bool


@dataclass(frozen=True, slots=True)
class Table:
    """What the application knows about a round, and the game does not."""

    anyone_awaited: bool  # players who are away do not count
    auto_close: bool


@dataclass(frozen=True, kw_only=True)
class Turns(Generic[State, Action]):
    """How players take part. Without this, only the GM acts."""

    join_form: str  # the verb of the form that makes a character
    # Refuses an action that is not this player's to take. The GM is never checked.
    check_player: Callable[[State, Action, Caller], None]
    is_move: Callable[[Action], bool]  # whether this is a player taking their turn
    # Whether the round now closes by itself, given the action just taken, if any, and who is awaited.
    closes_round: Callable[[State, Action | None, Table], bool]


class Characters(Protocol[_Given, _Made]):
    """The system's part of a saved character: in a file, in words, and in a battle."""

    KEYS: type[Keys]  # those that it adds to a character in a file

    def read(self, node: Node, beside: Sequence[type[Keys]], character: Character, reading: Reading) -> Character: ...

    def data(self, character: Character) -> Mapping[str, object]: ...

    def lines(self, character: Character, markup: Markup) -> list[str]: ...

    def stats(self, character: Character) -> dict[str, str]:
        """Everything on it, by label, for saying what has changed."""

    def fits(self, character: Character) -> bool:
        """Whether it has the stats that this system needs."""

    def sheet_changes(self, state: _Given) -> list[tuple[int, SheetChanges]]:
        """What the battle has done to each saved character in it, by its id."""

    def as_character(self, state: _Given, name: str) -> Character:
        """Someone in the battle as a character to save, apart from what the battle will yet write to its sheet."""

    def sheet_update(self, sheet_id: int, character: Character, changes: tuple[str, ...]) -> _Made:
        """The action that brings a changed character into the battle."""


class Campaign(Protocol[State]):
    """What a battle means for a campaign. A side is 0 or 1."""

    def party_side(self, state: State) -> int: ...

    def characters_in(self, state: State) -> list[Entrant]:
        """Those whom players may play, as the battle has left them."""

    def bands_in(self, state: State) -> dict[Muster, People]:
        """Each band that has come, and who of it is left."""

    def survivors(self, state: State, side: int) -> People:
        """Those who could be kept as a band."""

    def experience(self, state: State, side: int) -> Award:
        """What that side's beaten foes were worth."""

    def as_on_cards(self, state: State, sheet_ids: Collection[int]) -> State:
        """With only what a card shows of these saved characters."""


class SavingRolls(Protocol[_Given]):
    """Rolls that the GM asks for, in a battle or between fights."""

    def call(self, state: _Given, asked: CallSave) -> SaveCall:
        """Refuses what could not be rolled."""

    def roll(self, play: Callable[[Request], Sequence[Tagged]], asked: CallSave, say: str) -> None:
        """Make one character's roll, and what follows from it, by playing requests."""

    def means(self, typed: str, attribute: str) -> bool: ...


class Powers(Protocol[State]):
    """Spells, items and specials, whose meaning is looked up when their owner arrives."""

    def needs_library(self, state: State) -> bool: ...

    def count(self, state: State) -> int: ...

    def with_powers(self, state: State, library: Library) -> State:
        """The battle with its own copy of whatever they mean."""


class Scaling(Protocol[State, _Made]):
    """Making all the party's foes stronger or weaker together. With no party or no foes, each of these refuses."""

    def size(self, state: State) -> int:
        """The largest of the foes' `ratings`."""

    def size_words(self, state: State) -> str: ...

    def ratings(self, state: State) -> dict[str, int]:
        """The number that scaling changes, by each foe's name."""

    def scaled(self, state: State, scale: float, /) -> State: ...

    def nudged(self, state: State, points: int, /) -> State:
        """The foes a little stronger or weaker, without any of the leaps in strength that scaling can bring."""

    def search(self, state: State, dice: Dice, out_of_time: OutOfTime, /) -> Search: ...

    def conversion_scale(self, state: State, dice: Dice, out_of_time: OutOfTime, /) -> float:
        """What turns the ratings of a published adventure into this system's."""

    def edits_to(self, state: State, wanted: State) -> Sequence[_Made]:
        """The corrections that turn a battle into a scaled copy of it."""


@dataclass(frozen=True, kw_only=True)
class System(Generic[State, Action, Event, View]):
    title: str
    types: Types[State, Event]
    files: Files[State, Action]

    # Playing.
    apply: Callable[[State, Action, Dice], tuple[State, tuple[Event, ...]]]
    resolve: Callable[[State, Request, Caller], Action]  # what a user asked for, as an action
    status: Callable[[State], Status[Action]]
    fight_to_end: Action
    end: Action

    # Hiding. Whatever words a battle for players is given only what these return.
    view: Callable[[State, bool], View]  # hidden, or whole
    player_event: Callable[[Event], Event]

    # Wording.
    position: Callable[[View, Markup], Passage]
    tell: Callable[[Sequence[Event], Markup, bool], list[Passage]]  # whole, or without long sums

    # The rest may be left out.
    commands: str = "/battle round"  # to suggest to someone who used another system's
    display: Display[State, View] = Display()
    controls: Callable[[View], Controls] = lambda view: Controls()
    figures: Callable[[State, str, Markup], Figures] = lambda state, name, markup: Figures()
    roster: Callable[[State, bool], Roster] = lambda state, hidden: Roster()
    editable_stats: tuple[str, ...] = ()
    # The names that a correction is for, with each list and group spelt out.
    targets: Callable[[State, Correction], list[str]] = lambda state, request: [request.who]
    # Whether one step, or a fight to the end, is work for a worker process.
    is_slow: Callable[[State, bool], bool] = lambda state, to_the_end: False
    log_data: Callable[[Sequence[Event], View], Mapping[str, object]] = lambda events, view: {}  # its keys in JSON
    chart: Callable[[Sequence[Event]], Chart | None] = lambda events: None
    house_rules: tuple[HouseRule, ...] = ()
    with_house_rules: Callable[[State, HouseRules], State] = lambda state, house_rules: state  # for a typed fight
    turns: Turns[State, Action] | None = None
    characters: Characters[State, Action] | None = None
    campaign: Campaign[State] | None = None
    saving_rolls: SavingRolls[State] | None = None
    powers: Powers[State] | None = None
    scaling: Scaling[State, Action] | None = None
    # The third argument says whether a given share of the time has been used.
    odds: Callable[[State, Random, Callable[[float], bool], Markup], Forecast] | None = None

    def fits(self, character: Character) -> bool:
        return self.characters is not None and self.characters.fits(character)

    def is_ending(self, event: Event) -> bool:
        return isinstance(event, self.types.ending)


# A system as the application sees it.
GameSystem = System[GameState, Tagged, Tagged, GameView]
