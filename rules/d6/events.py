"""What has happened in a d6 battle. Events carry every number, so drawing them computes nothing."""

from dataclasses import dataclass
from typing import Literal

from rules.d6.model import Effect, Exit, Front, Hero, Idea, Label, Pair, Plan, Troop, Unit
from rules.d6.plan import Duel
from rules.dice import Faces
from rules.dice.rolls import Roll


@dataclass(frozen=True, slots=True)
class FrontDice:
    """One front's dice in one round."""

    round: int
    front: int
    front_name: str  # empty in a battle of one front
    names: Pair[str]
    home: Pair[bool]
    totals: Pair[int]
    plan: Plan
    multiplier: int
    sitters: Pair[tuple[Troop, ...]]
    rolls: Pair[Faces]
    duels: tuple[Duel, ...]
    by_hand: bool


@dataclass(frozen=True, slots=True)
class HeroHarm:
    name: str
    lost: int
    hp: int
    max_hp: int
    npc: bool


@dataclass(frozen=True, slots=True)
class MoraleCheck:
    faces: Faces
    score: int
    bonus: int
    routed: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a round went for one side."""

    wins: int
    loss: int
    leader: str | None
    effect: Effect | None
    defaulted: bool  # a player had a choice and did not make it
    fallen: tuple[Troop, ...]
    mixed: bool  # the side had more than one kind of troop
    wounded: Troop | None
    heroes: tuple[HeroHarm, ...]
    standing: int
    total: int
    morale: MoraleCheck | None
    suffered: int  # as much of `loss` as the side could suffer
    idea: Idea | None = None  # that gave the effect, in place of the leader's pick


@dataclass(frozen=True, slots=True)
class DiceRolled:
    """The dice of a round that now waits."""

    throw: FrontDice
    kind: Literal["d6.dice_rolled"] = "d6.dice_rolled"


@dataclass(frozen=True, slots=True)
class EffectChosen:
    """Which effect it was stays out of the history until the round is settled."""

    hero: str
    kind: Literal["d6.effect_chosen"] = "d6.effect_chosen"


@dataclass(frozen=True, slots=True)
class RoundSettled:
    throw: FrontDice
    outcomes: Pair[Outcome]
    kind: Literal["d6.round_settled"] = "d6.round_settled"


@dataclass(frozen=True, slots=True)
class PickLapsed:
    """A change by the GM has discarded a leader's pick. Which effect it was stays secret."""

    hero: str
    why: Literal["leader_changed", "not_allowed", "granted"]
    kind: Literal["d6.pick_lapsed"] = "d6.pick_lapsed"


@dataclass(frozen=True, slots=True)
class RoundLapsed:
    """A front's dice, and any picks, are discarded with no loss taken."""

    round: int
    front: int
    front_name: str  # empty in a battle of one front
    why: Literal["front_decided", "battle_ended"]
    kind: Literal["d6.round_lapsed"] = "d6.round_lapsed"


@dataclass(frozen=True, slots=True)
class EffectGranted:
    hero: str
    effect: Effect
    reason: str
    kind: Literal["d6.effect_granted"] = "d6.effect_granted"


@dataclass(frozen=True, slots=True)
class IdeaTried:
    who: str
    words: str
    kind: Literal["d6.idea_tried"] = "d6.idea_tried"


@dataclass(frozen=True, slots=True)
class IdeaAnswered:
    idea: Idea  # with its effect, if it was given one
    harms: bool  # a `Harmed` follows
    roll: Roll | None  # that the harm came of
    ruling: str
    kind: Literal["d6.idea_answered"] = "d6.idea_answered"


@dataclass(frozen=True, slots=True)
class IdeaLapsed:
    hero: str
    why: Literal["unanswered", "replaced", "overtaken", "dropped"]
    kind: Literal["d6.idea_lapsed"] = "d6.idea_lapsed"


@dataclass(frozen=True, slots=True)
class Harmed:
    who: str
    amount: int
    unit: Unit
    loss: int | None  # the HD that hit points came to, for troops
    fallen: tuple[Troop, ...]
    wounded: Troop | None
    standing: int  # of the troops that were meant
    mixed: bool  # those were of more than one kind
    heroes: tuple[HeroHarm, ...]
    kind: Literal["d6.harmed"] = "d6.harmed"


@dataclass(frozen=True, slots=True)
class Reinforced:
    group: str
    troops: tuple[Troop, ...]
    heroes: tuple[Hero, ...]
    leader: str | None
    kind: Literal["d6.reinforced"] = "d6.reinforced"


@dataclass(frozen=True, slots=True)
class Claimed:
    hero: str
    player: int | None
    kind: Literal["d6.claimed"] = "d6.claimed"
    linked: bool = False  # to the player's saved character


@dataclass(frozen=True, slots=True)
class Promoted:
    hero: str
    group: str
    kind: Literal["d6.promoted"] = "d6.promoted"


@dataclass(frozen=True, slots=True)
class FrontOpened:
    front: Front
    kind: Literal["d6.front_opened"] = "d6.front_opened"


@dataclass(frozen=True, slots=True)
class Withdrew:
    group: str
    how: Exit
    kind: Literal["d6.withdrew"] = "d6.withdrew"


@dataclass(frozen=True, slots=True)
class PaceSet:
    divisor: int | None
    multiplier: int | None
    kind: Literal["d6.pace_set"] = "d6.pace_set"


@dataclass(frozen=True, slots=True)
class Edited:
    who: str
    stat: str
    old: str
    new: str
    secret: bool  # a stat that a hidden battle keeps from players
    kind: Literal["d6.edited"] = "d6.edited"
    heals: bool = False


@dataclass(frozen=True, slots=True)
class SheetUpdated:
    who: str  # as the hero is called now
    changes: tuple[str, ...]
    secret: bool = False  # a hidden battle keeps the changes from players
    kind: Literal["d6.sheet_updated"] = "d6.sheet_updated"


@dataclass(frozen=True, slots=True)
class Marked:
    who: tuple[str, ...]
    label: Label
    how: Literal["put_on", "taken_off", "wore_off"]
    kind: Literal["d6.marked"] = "d6.marked"


@dataclass(frozen=True, slots=True)
class SideChanged:
    who: str
    group: str  # that it has joined
    kind: Literal["d6.side_changed"] = "d6.side_changed"


@dataclass(frozen=True, slots=True)
class Removed:
    who: str
    kind: Literal["d6.removed"] = "d6.removed"


@dataclass(frozen=True, slots=True)
class StoodIn:
    kind: Literal["d6.stood_in"] = "d6.stood_in"


@dataclass(frozen=True, slots=True)
class Ended:
    winner: str | None
    how: Literal["won", "draw", "stalemate", "ended"]
    defeated: tuple[tuple[str, int], ...]  # (hero, halves that the hero's fronts defeated)
    kind: Literal["d6.ended"] = "d6.ended"


Event = (
    DiceRolled
    | EffectChosen
    | RoundSettled
    | PickLapsed
    | RoundLapsed
    | EffectGranted
    | IdeaTried
    | IdeaAnswered
    | IdeaLapsed
    | Harmed
    | Reinforced
    | Claimed
    | Promoted
    | FrontOpened
    | Withdrew
    | PaceSet
    | Edited
    | SheetUpdated
    | Marked
    | SideChanged
    | Removed
    | StoodIn
    | Ended
)
