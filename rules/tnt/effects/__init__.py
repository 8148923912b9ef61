"""Effects as data. One notation serves spells, conditions, monsters' specials and items."""

from dataclasses import dataclass
from typing import Literal

Does = Literal["damage", "heal", "flees", "cure", "held", "modify", "damage_each_turn", "regenerate", "label"]
Reach = Literal["targets", "self", "all foes", "all allies"]
Attribute = Literal["st", "dex", "lk", "spd", "iq", "cha"]  # as the sheet's fields; CON and WIZ are spent, so differ
ModifiedStat = Literal["weapon", "armor", "ca", "adds", Attribute, "con"]

LASTING: tuple[Does, ...] = ("held", "modify", "damage_each_turn", "regenerate", "label")


@dataclass(frozen=True, slots=True)
class EffectAmount:
    """Dice, a number, and stats of whoever causes the effect, all added together."""

    dice: int = 0
    plus: int = 0
    stats: tuple[str, ...] = ()  # attributes' labels, "adds" or "level"
    dice_per_level: int = 0
    chosen: bool = False  # the caster says how many points, and pays for each


@dataclass(frozen=True, slots=True)
class Part:
    """One thing that an effect does."""

    does: Does
    amount: EffectAmount | None = None  # for "flees": what must reach the target's MR
    past_armor: bool = False
    stat: ModifiedStat | None = None
    plus: int = 0
    percent: int = 100
    label: str = ""  # for "cure": the condition that it ends

    @property
    def helps(self) -> bool:
        if self.does == "modify":
            return self.plus > 0 or self.percent > 100
        return self.does in ("heal", "regenerate", "cure")

    @property
    def harms(self) -> bool:
        return self.does != "label" and not self.helps


@dataclass(frozen=True, slots=True)
class RolledTurns:
    """A duration such as 1d6+1, which is rolled each time that its effect is applied."""

    count: int
    sides: int
    plus: int = 0


@dataclass(frozen=True, slots=True)
class Effect:
    text: str  # as it was written
    parts: tuple[Part, ...]
    turns: int | None = None  # None: until it is removed
    reach: Reach = "targets"
    targets: int = 1
    name: str = ""  # its parts as they were written, without the duration and the reach
    doubles: bool = False  # each level past the first costs as much again, and doubles the amounts
    rolled_turns: RolledTurns | None = None  # then `turns` is the most that they can come to

    @property
    def is_helpful(self) -> bool:
        return any(part.helps for part in self.parts) and not self.is_harmful

    @property
    def is_harmful(self) -> bool:
        return any(part.harms for part in self.parts) and not any(part.helps for part in self.parts)

    @property
    def is_paid_by_the_point(self) -> bool:
        return any(part.amount and part.amount.chosen for part in self.parts)

    @property
    def condition_name(self) -> str:
        """Where no spell, item or special names it: its label, or else its parts."""
        return next((part.label for part in self.parts if part.does == "label"), self.name)

    def does(self, *kinds: Does) -> bool:
        return any(part.does in kinds for part in self.parts)


@dataclass(frozen=True, slots=True)
class Ongoing:
    """A condition: the lasting parts of an effect, on a fighter. Its amounts no longer depend on its source."""

    name: str
    parts: tuple[Part, ...]
    turns: int | None = None  # left, this one included
    waits: bool = False  # it came after its bearer had acted, so the count starts next turn
    innate: bool = False  # a monster's own, like regeneration


@dataclass(frozen=True, slots=True)
class Ability:
    """Something that a monster can do in place of its attack."""

    name: str
    effect: Effect


def label_effect(label: str) -> Effect:
    return Effect(label, (Part("label", label=label),))
