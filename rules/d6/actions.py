"""What can be done in a d6 battle. Names are as typed; the rules look them up."""

from dataclasses import dataclass
from typing import Literal

from rules.d6.model import Effect, Exit, Front, Hero, Label, Pair, Troop, Unit
from rules.dice import Faces
from rules.dice.rolls import Roll

Stat = Literal["count", "hd", "hp", "max_hp", "level", "morale", "home", "undead"]


@dataclass(frozen=True, slots=True)
class FrontOrders:
    """What is given outright for one front's round."""

    rolls: Pair[Faces] | None = None
    divisor: int | None = None
    multiplier: int | None = None
    effects: Pair[Effect | None] | None = None  # if given, only these are used and nobody is asked
    morale_rolls: Pair[Faces | None] = (None, None)


@dataclass(frozen=True, slots=True)
class PlayRound:
    """Roll a round, and settle it unless a player has a real choice or `wait` is set."""

    fronts: tuple[FrontOrders, ...] = ()  # none, or one for each front that is still fighting
    divisor: int | None = None
    multiplier: int | None = None
    sit_out: tuple[tuple[str, int], ...] = ()  # (troop, how many)
    falls: tuple[str, ...] = ()
    wait: bool = False
    kind: Literal["d6.play_round"] = "d6.play_round"


@dataclass(frozen=True, slots=True)
class Choose:
    hero: str
    effect: Effect
    kind: Literal["d6.choose"] = "d6.choose"


@dataclass(frozen=True, slots=True)
class Settle:
    """Take the waiting round's losses, with the default pick for whoever has not chosen."""

    falls: tuple[str, ...] = ()
    kind: Literal["d6.settle"] = "d6.settle"


@dataclass(frozen=True, slots=True)
class FightToEnd:
    kind: Literal["d6.fight_to_end"] = "d6.fight_to_end"


@dataclass(frozen=True, slots=True)
class Grant:
    hero: str
    effect: Effect
    reason: str = ""
    kind: Literal["d6.grant"] = "d6.grant"


@dataclass(frozen=True, slots=True)
class TryIdea:
    """Any hero tries something, before or after the dice. The round then waits for the GM."""

    hero: str
    words: str
    kind: Literal["d6.try_idea"] = "d6.try_idea"


@dataclass(frozen=True, slots=True)
class Answer:
    """What comes of a hero's idea: an effect, harm to the enemy, or nothing."""

    hero: str
    effect: Effect | None = None
    harm: tuple[int, Unit] | None = None
    roll: Roll | None = None  # that the harm came of
    ruling: str = ""  # the GM's own words
    kind: Literal["d6.answer"] = "d6.answer"


@dataclass(frozen=True, slots=True)
class Harm:
    """Harm outside a round, to a hero, a kind of troops, a band or a group."""

    who: str
    amount: int
    unit: Unit
    kind: Literal["d6.harm"] = "d6.harm"


@dataclass(frozen=True, slots=True)
class Reinforce:
    group: str
    troops: tuple[Troop, ...] = ()
    heroes: tuple[Hero, ...] = ()
    lead: bool = False  # the first of the heroes takes the lead
    kind: Literal["d6.reinforce"] = "d6.reinforce"


@dataclass(frozen=True, slots=True)
class Claim:
    """Give a hero to a player, or with None make it an NPC."""

    hero: str
    player: int | None
    kind: Literal["d6.claim"] = "d6.claim"
    sheet_id: int | None = None  # the saved character that it is from now on


@dataclass(frozen=True, slots=True)
class Promote:
    hero: str
    kind: Literal["d6.promote"] = "d6.promote"


@dataclass(frozen=True, slots=True)
class OpenFront:
    front: Front
    kind: Literal["d6.open_front"] = "d6.open_front"


@dataclass(frozen=True, slots=True)
class March:
    """The survivors of a decided front join their allies on another."""

    source: str
    target: str
    kind: Literal["d6.march"] = "d6.march"


@dataclass(frozen=True, slots=True)
class Withdraw:
    group: str
    how: Exit = "retreated"
    kind: Literal["d6.withdraw"] = "d6.withdraw"


@dataclass(frozen=True, slots=True)
class SetPace:
    """Fix the divisor and multiplier for every round. None leaves each to the rules."""

    divisor: int | None
    multiplier: int | None
    kind: Literal["d6.set_pace"] = "d6.set_pace"


@dataclass(frozen=True, slots=True)
class Edit:
    """Set a number, or add to it. `hd` is in halves; a morale of 0 is off."""

    who: str
    stat: Stat
    value: int
    relative: bool = False
    kind: Literal["d6.edit"] = "d6.edit"
    heals: bool = False  # it is no correction, so what it restores no longer counts as beaten


@dataclass(frozen=True, slots=True)
class UpdateHero:
    """Put a changed sheet into the fight, for a hero on the field or removed from it."""

    who: str
    hero: Hero
    changes: tuple[str, ...] = ()  # in words, for the history
    sheet_id: int | None = None  # tells apart two heroes that have borne one name
    kind: Literal["d6.update_hero"] = "d6.update_hero"


@dataclass(frozen=True, slots=True)
class Mark:
    """Put a label on heroes or troops, or take it off."""

    who: tuple[str, ...]
    label: Label
    remove: bool = False
    kind: Literal["d6.mark"] = "d6.mark"


@dataclass(frozen=True, slots=True)
class ChangeSide:
    """A hero or a kind of troop goes over to the other side of its front."""

    who: str
    kind: Literal["d6.change_side"] = "d6.change_side"


@dataclass(frozen=True, slots=True)
class Rename:
    who: str
    name: str
    kind: Literal["d6.rename"] = "d6.rename"


@dataclass(frozen=True, slots=True)
class Remove:
    who: str
    kind: Literal["d6.remove"] = "d6.remove"


@dataclass(frozen=True, slots=True)
class StandIn:
    """The bands among the party's foes go home unharmed, and as many others like them fight in their place."""

    kind: Literal["d6.stand_in"] = "d6.stand_in"


@dataclass(frozen=True, slots=True)
class End:
    kind: Literal["d6.end"] = "d6.end"


Action = (
    PlayRound
    | Choose
    | Settle
    | FightToEnd
    | Grant
    | TryIdea
    | Answer
    | Harm
    | Reinforce
    | Claim
    | Promote
    | OpenFront
    | March
    | Withdraw
    | SetPace
    | Edit
    | UpdateHero
    | Mark
    | ChangeSide
    | Rename
    | Remove
    | StandIn
    | End
)
