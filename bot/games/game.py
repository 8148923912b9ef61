"""All that the application asks of a game. The answers that are records, such as `Status`, are in answers.py."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from types import UnionType
from typing import Any, Generic, Literal, NewType, Protocol, TypeVar, runtime_checkable

from bot.files.keys import ScenarioKeys
from bot.files.yaml_tree import Node
from bot.games.answers import Battlefield, Chart, Controls, Figures, Forecast, Lineup, Status
from bot.games.common import Amount
from bot.text.markup import Markup, Passage, paragraphs
from rules.campaign.awards import Award
from rules.campaign.bands import Muster, People
from rules.characters import Character, SheetChanges
from rules.dice import Dice
from rules.errors import Refusal
from rules.estimates import OutOfTime, Search, Strength
from rules.library import NO_LIBRARY, Library
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company
from rules.party import Entrant

State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View")  # a state as one kind of reader may see it
Function = TypeVar("Function")

HouseRules = Mapping[str, bool]  # a server's switches, by their keys; one that is absent has its default


@runtime_checkable
class GameState(Protocol):
    """What the application reads from any game's state."""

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


# The application reads nothing from a view. It only hands it back to the game that made it.
GameView = NewType("GameView", object)


@dataclass(frozen=True, slots=True)
class Caller:
    """Who makes a move."""

    user_id: int
    is_gm: bool
    hidden: bool  # the monsters' stats are kept from them
    library: Library = NO_LIBRARY  # the battle's GM's, for a move that `uses_library`
    dice: Dice | None = None  # None: they are only looking
    remarks: list[str] = field(default_factory=list)  # for them alone: what they asked for and did not get


LIBRARY_MOVES: set[object] = set()


def uses_library(move: Function) -> Function:
    """Have `Caller.library` filled for this move. The others are spared that query."""
    LIBRARY_MOVES.add(move)
    return move


@dataclass(frozen=True, kw_only=True)
class RoundOptions:
    """Those of `/battle round`. With none it plays the battle's next step."""

    rolls: str | None = None
    divisor: int | None = None
    multiplier: int | None = None
    sit_out: str | None = None
    falls: str | None = None
    wait: bool = False
    anyway: bool = False  # even though something still waits for the GM

    @property
    def plans_dice(self) -> bool:
        return self.divisor is not None or self.multiplier is not None or bool(self.sit_out) or self.wait


@dataclass(frozen=True, slots=True)
class HouseRule:
    key: str
    label: str
    default: bool


class Game(ABC, Generic[State, Action, Event, View]):
    """A game holds nothing. Each subclass names the functions of its own folder that do these things."""

    title: str
    spellings: tuple[str, ...]  # of its name in a file, in lower case and without signs
    editable_stats: tuple[str, ...]
    house_rules: tuple[HouseRule, ...]

    state_type: type[State]
    action_type: UnionType
    event_type: UnionType
    ending_type: type[Event]  # the event that ends a battle

    fight_to_end: Action
    end: Action

    # Playing

    @abstractmethod
    def apply(self, state: State, action: Action, dice: Dice, /) -> tuple[State, tuple[Event, ...]]: ...

    @abstractmethod
    def status(self, state: State) -> Status[Action]: ...

    @abstractmethod
    def lineup(self, state: State, hidden: bool) -> Lineup: ...

    @abstractmethod
    def check_player(self, state: State, action: Action, caller: Caller) -> None:
        """Refuse an action that is not this player's to take. The GM is never checked."""

    @abstractmethod
    def takes_a_turn(self, action: Action) -> bool: ...

    @abstractmethod
    def closes_round(self, state: State, after: Action | None, *, anyone_awaited: bool, auto_close: bool) -> bool:
        """Whether the round now closes by itself, `after` the action just taken. Nobody who is away is awaited."""

    @abstractmethod
    def is_slow(self, state: State, to_the_end: bool) -> bool:
        """Whether one step, or a fight to the end, is work for a worker process."""

    @abstractmethod
    def other_games_move(self) -> Refusal:
        """For someone who has used a command of the other game."""

    def is_ending(self, event: Event) -> bool:
        return isinstance(event, self.ending_type)

    # The moves that every game has. `ctx.play(Game.flee, side)` plays that of the battle's own game.

    @staticmethod
    @abstractmethod
    def play_round(state: State, caller: Caller, options: RoundOptions = RoundOptions()) -> Action: ...

    @staticmethod
    @abstractmethod
    def flee(
        state: State, caller: Caller, side: str | int, how: Literal["retreat", "surrender"], anyway: bool = False
    ) -> Action:
        """`side` is a name, or a group's number. Unless `anyway`, a game may first show what the flight risks."""

    @staticmethod
    @abstractmethod
    def join(
        state: State, caller: Caller, group: int, character: Character, sheet_id: int | None, lead: bool = False
    ) -> Action:
        """The caller brings a character of their own."""

    @staticmethod
    @abstractmethod
    def assign(state: State, caller: Caller, who: str, player: int | None, sheet_id: int | None = None) -> Action:
        """With no player it goes to the GM. `sheet_id` is the player's saved character that it is to be."""

    @staticmethod
    @abstractmethod
    def set_condition(
        state: State, caller: Caller, who: str, effect: str, turns: int | None = None, remove: bool = False
    ) -> Action: ...

    @abstractmethod
    def read_arrivals(
        self, state: State, text: str, side: str | None, lead: bool, company: Company, reading: Reading
    ) -> Action:
        """The action that brings a roster in. It is read ahead of the transaction, since that may be slow."""

    # The GM's corrections, each to one name. bot/battle/corrections.py applies them to lists and groups.

    @abstractmethod
    def targets(self, state: State, typed: str, stat: str | None = None) -> list[str]:
        """The names that a correction is for, with each list and group spelt out."""

    @abstractmethod
    def edit(self, who: str, stat: str, value: str, library: Library) -> Action: ...

    @abstractmethod
    def change_health(self, state: State, who: str, amount: Amount, *, harm: bool) -> Sequence[Action]:
        """`who` is as it was typed, since a group may take harm as one."""

    @abstractmethod
    def remove(self, who: str) -> Action: ...

    @abstractmethod
    def change_side(self, who: str) -> Action: ...

    # Hiding. Whatever words a battle for players is given only what these return.

    @abstractmethod
    def view(self, state: State, hidden: bool) -> View: ...

    @abstractmethod
    def player_event(self, event: Event) -> Event: ...

    # Words, buttons and pictures

    @abstractmethod
    def position(self, view: View, markup: Markup) -> Passage: ...

    def glance(self, view: View, markup: Markup) -> Passage:
        """The position, for the card."""
        return self.position(view, markup)

    def opening(self, view: View, markup: Markup) -> Passage:
        """The position, for the history: only what is stored."""
        return self.position(view, markup)

    @abstractmethod
    def secrets(self, state: State, markup: Markup) -> Passage:
        """The position, for the GM: every stat and note."""

    @abstractmethod
    def summary(self, state: State, markup: Markup) -> list[str]:
        """The figures that were read."""

    @abstractmethod
    def tell(self, events: Sequence[Event], markup: Markup, whole: bool) -> list[Passage]:
        """Unless `whole`, long sums may be left out."""

    @abstractmethod
    def aftermath(self, view: View, markup: Markup) -> list[str]:
        """The top of the end report."""

    def digest(self, before: View, happened: Sequence[Event], after: View, markup: Markup) -> list[Passage]:
        """A fight that was settled at once: its opening, what happened, and last its outcome."""
        [report] = self.tell(happened[-1:], markup, True)
        report.lines = paragraphs(self.aftermath(after, markup), report.lines)
        return [self.opening(before, markup), *self.tell(happened[:-1], markup, False), report]

    @abstractmethod
    def controls(self, view: View) -> Controls: ...

    @abstractmethod
    def figures(self, state: State, name: str, markup: Markup) -> Figures: ...

    def battlefield(self, view: View) -> Battlefield | None:
        """The picture on a new round's card."""
        return None

    @abstractmethod
    def chart(self, events: Sequence[Event]) -> Chart | None: ...

    @abstractmethod
    def log_data(self, events: Sequence[Event], view: View) -> Mapping[str, object]:
        """Its keys in the JSON log."""

    # Scenario files

    @abstractmethod
    def read_battle(self, top: ScenarioKeys, house_rules: HouseRules, reading: Reading) -> State: ...

    @abstractmethod
    def read_round(self, node: Node, reading: Reading) -> Action: ...

    @abstractmethod
    def write_battle(self, state: State, house: bool) -> Mapping[str, object]:
        """With its house rules, or without."""

    @abstractmethod
    def for_players(self, state: State) -> tuple[State, list[str]]:
        """The state as a player may export it, and a sentence for each thing that was left out."""

    @abstractmethod
    def with_house_rules(self, state: State, house_rules: HouseRules) -> State: ...

    # Saved characters and campaigns. A side is 0 or 1.

    @abstractmethod
    def fits(self, character: Character) -> bool:
        """Whether it has the stats that this game needs."""

    @abstractmethod
    def sheet_ids(self, state: State) -> frozenset[int]:
        """Every saved character that has been in the battle."""

    @abstractmethod
    def sheet_changes(self, state: State) -> dict[int, SheetChanges]:
        """What the battle has done to each of those."""

    @abstractmethod
    def as_character(self, state: State, name: str) -> Character:
        """Someone in the battle as a character to save, apart from what the battle will yet write to its sheet."""

    @abstractmethod
    def sheet_update(self, sheet_id: int, character: Character, changes: tuple[str, ...]) -> Action:
        """The action that brings a changed character into the battle."""

    @abstractmethod
    def as_on_cards(self, state: State, sheet_ids: Collection[int]) -> State:
        """With only what a card shows of these saved characters."""

    @abstractmethod
    def party_side(self, state: State, /) -> int: ...

    @abstractmethod
    def characters_in(self, state: State) -> list[Entrant]:
        """Those whom players may play, as the battle has left them."""

    def bands_in(self, state: State) -> dict[Muster, People]:
        """Each band that has come, and who of it is left."""
        return {}

    @abstractmethod
    def survivors(self, state: State, side: int) -> People:
        """Those who could be kept as a band."""

    @abstractmethod
    def experience(self, state: State, side: int) -> Award:
        """What that side's beaten foes were worth."""

    # Odds, and making all the party's foes stronger or weaker together. With no party or no foes, scaling refuses.

    @abstractmethod
    def forecast(self, state: State, generator: Random, past: Callable[[float], bool], markup: Markup) -> Forecast:
        """`past` says whether a given share of the time has been used."""

    @abstractmethod
    def foes_in_words(self, state: State) -> str: ...

    @abstractmethod
    def at_strength(self, state: State, strength: Strength, /) -> State: ...

    @abstractmethod
    def search(self, state: State, dice: Dice, out_of_time: OutOfTime, /) -> Search[Any]: ...

    @abstractmethod
    def edits_to(self, state: State, wanted: State) -> Sequence[Action]:
        """The corrections that turn a battle into a scaled copy of it."""


# A game as the application sees it.
AnyGame = Game[GameState, Tagged, Tagged, GameView]
