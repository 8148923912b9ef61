"""What a game tells the application about a battle. Each answer is plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.text.controls import Control
from bot.text.markup import Passage

MOST_FIGURES = 10  # on one side: more would not be legible on a phone


@dataclass(frozen=True, slots=True)
class Figure:
    """One fighter, or several who are drawn as one."""

    name: str
    health: float | str  # the share of life left; or, where that is hidden, "unhurt", "wounded" or "down"
    rear: bool = False
    labels: tuple[str, ...] = ()  # short conditions

    @property
    def down(self) -> bool:
        return self.health in (0, "down")


@dataclass(frozen=True, slots=True)
class Battlefield:
    """Who stands where, how hurt they are, and who faces whom."""

    caption: str
    sides: tuple[str, str]
    figures: tuple[tuple[Figure, ...], tuple[Figure, ...]]
    facings: tuple[tuple[int, int], ...]  # (a place among the first side's figures, one among the second's)


@dataclass(frozen=True, slots=True)
class Rout:
    """A mark on the chart of strengths."""

    point: int  # its place in the series, where 0 is the start
    side: int


Action = TypeVar("Action", covariant=True)


@dataclass(frozen=True, slots=True)
class Seat:
    """Someone in a battle, and who plays them."""

    name: str
    player: int | None  # None: the GM
    sheet_id: int | None = None
    claimable: bool = False
    leads: bool = False


@dataclass(frozen=True, slots=True)
class FightingGroup:
    """Those who fight together: a side, or one side of a front. Its number is in buttons' ids."""

    number: int
    name: str
    is_open: bool = True  # it is offered to players who join
    leaderless: bool = False


@dataclass(frozen=True, kw_only=True)
class Status(Generic[Action]):
    """Where a battle stands, and what it waits for."""

    sides: tuple[str, str]
    round_name: str  # like "turn 3"
    next_step: Action  # what moves the battle on without anyone's orders
    gm_task: str = "play the round"  # what a GM does next, to follow "Waiting for the GM to"
    phase: object = None  # within the round; when this or the round changes, posted buttons are out of date
    opening_step: Action | None = None  # what must be played before players have anything to decide in a new round
    awaited: Sequence[Seat] = ()  # who has yet to act, once for each thing that is asked of them
    acted: Sequence[Seat] = ()  # who has taken their turn in this round
    empty_side: str | None = None  # a side that cannot fight until someone joins it
    awaits_ruling: bool = False  # something waits that only the GM can decide
    first_round: bool = False
    fresh: bool = False  # no blow has been struck


@dataclass(frozen=True, kw_only=True)
class Lineup:
    """Who is in a battle."""

    groups: Sequence[FightingGroup] = ()
    seats: Sequence[Seat] = ()  # in a hidden battle the enemy cannot be claimed, since that would show their stats
    on_their_feet: Sequence[Seat] = ()  # the characters whose fall a table would mind
    names: Sequence[str] = ()  # everything that the GM's commands can name
    troop_names: Sequence[str] = ()  # the kinds of troops that can sit a round out, or fall first
    has_notes: bool = False  # there is something for the GM alone, even in an open battle


@dataclass(frozen=True, kw_only=True)
class Controls:
    """A battle's buttons."""

    next_step: Sequence[Control]  # what the GM taps when no player is awaited
    next_tap: Sequence[Control] = ()  # what a player taps, if anything is asked of players
    card: Sequence[Control] | None = None  # in place of those two; its last row has room for the GM's button
    gm: Sequence[Control]  # the system's part of the GM's panel, in rows 0 to 2
    end_report: Sequence[Control] = ()


@dataclass(frozen=True, kw_only=True)
class Figures:
    """One of those on the field, for the GM's panel."""

    lines: Sequence[str] = ()
    unit: str = "points"  # what harm and healing count, like "hit points"
    controls: Sequence[Control] = ()  # what can be done to them in this system alone, in rows 1 and 2


@dataclass(frozen=True, slots=True)
class Chart:
    """Each side's strength at the start and after each round."""

    unit: str
    strengths: Sequence[tuple[int, int]]
    routs: Sequence[Rout] = ()  # where among those a side's morale broke


@dataclass(frozen=True, slots=True)
class Forecast:
    """A battle's odds."""

    passage: Passage
    data: Mapping[str, object]  # for JSON
    groups: Sequence[str]  # in the chart; the sides alternate
    survivors: Sequence[Mapping[int, float]]  # for each of those, its chance of each number being left
    final: bool = True  # more time would not make it sharper
