"""The position in a d6 battle. Hit dice are kept as whole halves."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from rules.dice import Faces

T = TypeVar("T")
Pair = tuple[T, T]
Effect = Literal["strike", "guard", "terrain"]
Exit = Literal["routed", "retreated", "surrendered", "marched"]  # marched: won, and went to another front
Unit = Literal["creatures", "HD", "hp"]  # of harm and healing
What = Literal["group", "hero", "troop"]
Fate = Literal["fell", "removed", "renamed"]
DEFAULT_MORALE = 7


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])


def with_side(pair: Pair[T], side: int, item: T) -> Pair[T]:
    """The pair with one side's item replaced."""
    return (item, pair[1]) if side == 0 else (pair[0], item)


def hit_dice(halves: int) -> str:
    """Halves as people write them: ½, 1, 4½."""
    whole, half = divmod(halves, 2)
    if not half:
        return f"{whole:,}"
    return f"{whole:,}½" if whole else "½"


@dataclass(frozen=True, slots=True)
class Label:
    """A word that the GM has put on someone. It is shown and counted down, and changes no rule."""

    name: str
    rounds: int | None = None  # left; None: until it is removed


@dataclass(frozen=True, slots=True)
class Muster:
    """The band that troops belong to, with its strength as it came into the battle."""

    id: int
    fighters: int
    halves: int
    hostile: bool = False
    kinds: int | None = None  # a checksum of its troops' kinds and numbers; None: it was not stored
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Troop:
    """Creatures that are all alike. A wounded one is a troop of its own."""

    name: str
    count: int
    halves: int  # what each counts for now
    wounds: int = 0  # halves that each has lost
    undead: bool = False
    assumed: bool = False  # the hit dice came from the bestiary
    single: str = ""  # the name for one of them, where it differs
    out: int = 0  # how many sit out the round being played
    notes: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()
    band: Muster | None = None
    like: str = ""  # the creatures in its name whose hit dice were assumed: skeletons, for skeleton archers

    @property
    def label(self) -> str:
        return self.single if self.count == 1 and self.single else self.name

    def as_fallen(self) -> "Fallen":
        return Fallen(self.single or self.name, self.halves + self.wounds, self.count)


@dataclass(frozen=True, slots=True)
class Hero:
    name: str
    role: str  # the class: a key of `effects.CLASSES`, or several with slashes between
    level: int
    hp: int
    max_hp: int
    player: int | None = None  # None for an NPC
    reserved: bool = False  # an NPC that no player may claim
    sheet_id: int | None = None
    joined_hp: int = 0  # hit points on the saved sheet when the hero joined
    granted: tuple[Effect, ...] = ()  # by the GM, for one round
    late: bool = False  # joined after this round's dice were rolled
    earlier: int = 0  # halves defeated on fronts that the hero marched from, less those defeated here before that
    offered: bool = False  # the GM's file says that players may claim it, even in a hidden battle
    level_edit: int = 0  # how far the GM has moved `level` from the saved sheet's
    notes: tuple[str, ...] = ()
    xp: int = 0
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True, slots=True)
class Fallen:
    """How many of one kind have fallen."""

    name: str
    halves: int  # of each, before any wound
    count: int


@dataclass(frozen=True, slots=True)
class Idea:
    """Something that a hero tries in this round."""

    hero: str
    words: str
    effect: Effect | None = None  # None: it waits for the GM


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    troops: tuple[Troop, ...] = ()
    heroes: tuple[Hero, ...] = ()  # the first who stands leads
    home: bool = False
    morale: int | None = None  # None: morale is off
    lost: int = 0  # HD off the total so far, so the starting total is `total + lost`
    bloodied: bool = False  # has had its first casualty
    halved: bool = False  # has been down to half its starting total
    left: Exit | None = None
    defeated: int = 0  # halves of the enemy that it has brought down
    fallen: tuple[Fallen, ...] = ()  # its own troops that have fallen
    ideas: tuple[Idea, ...] = ()
    non_combatants: int = 0  # counted, and never in the fight
    for_players: bool = False  # it began with nobody

    @property
    def halves(self) -> int:
        return sum(troop.count * troop.halves for troop in self.troops)

    @property
    def levels(self) -> int:
        return sum(hero.level for hero in self.heroes if hero.hp > 0)

    @property
    def worth(self) -> int:
        """In halves: what the enemy has yet to defeat."""
        return self.halves + 2 * self.levels

    @property
    def total(self) -> int:
        """The troops' hit dice, rounded up, plus the levels of the heroes who stand."""
        return (self.halves + 1) // 2 + self.levels

    @property
    def fighting_hd(self) -> int:
        """The hit dice of the troops who are not sitting out, rounded up."""
        return (sum((troop.count - troop.out) * troop.halves for troop in self.troops) + 1) // 2

    @property
    def fighting_hp(self) -> int:
        """The hit points of the heroes who take part in this round."""
        return sum(hero.hp for hero in self.heroes if not hero.late)

    @property
    def standing(self) -> int:
        return sum(troop.count for troop in self.troops)

    @property
    def heads(self) -> int:
        """The troops and the heroes who stand."""
        return self.standing + sum(hero.hp > 0 for hero in self.heroes)

    @property
    def first_standing(self) -> Hero | None:
        """Who leads the side. Unlike `leader`, it may be a hero who came too late for this round's dice."""
        return next((hero for hero in self.heroes if hero.hp > 0), None)

    @property
    def leader(self) -> Hero | None:
        return next((hero for hero in self.heroes if hero.hp > 0 and not hero.late), None)

    @property
    def awaits_players(self) -> bool:
        return self.for_players and not (self.troops or self.heroes or self.lost or self.left)

    @property
    def granted_idea(self) -> Idea | None:
        return next((idea for idea in self.ideas if idea.effect), None)

    @property
    def beaten(self) -> bool:
        return self.left is not None or not (self.troops or self.levels or self.awaits_players)


@dataclass(frozen=True, slots=True)
class Plan:
    divisor: int
    dice: Pair[int]
    sitting_out: Pair[int] = (0, 0)


@dataclass(frozen=True, slots=True)
class Clash:
    """A front's dice for a round whose losses have not been taken yet."""

    totals: Pair[int]
    plan: Plan
    multiplier: int
    rolls: Pair[Faces]
    by_hand: bool = False
    picks: Pair[Effect | None] = (None, None)  # secret until the round is settled


@dataclass(frozen=True, slots=True)
class Front:
    """One group against one group. Allies have the same position, 0 or 1, on every front."""

    sides: Pair[Side]
    name: str = ""
    clash: Clash | None = None

    @property
    def decided(self) -> bool:
        return self.sides[0].beaten or self.sides[1].beaten

    @property
    def victor(self) -> int | None:
        first, second = (side.beaten and side.left != "marched" for side in self.sides)
        if first == second:
            return None
        return 1 if first else 0

    def with_side(self, index: int, side: Side) -> "Front":
        return replace(self, sides=with_side(self.sides, index, side))

    def with_pick(self, side: int, effect: Effect | None) -> "Front":
        """With no dice rolled there are no picks, and it stays as it is."""
        return replace(self, clash=self.clash and replace(self.clash, picks=with_side(self.clash.picks, side, effect)))


@dataclass(frozen=True, slots=True)
class FormerName:
    """A name that has gone out of use, kept so that it is never taken for part of another."""

    name: str
    what: What
    fate: Fate
    new_name: str = ""  # if it was renamed


@dataclass(frozen=True, slots=True)
class Battle:
    fronts: tuple[Front, ...]
    round: int = 1  # the round being played, or about to be
    divisor: int | None = None  # the GM's, for every round
    multiplier: int | None = None  # the GM's pace, for every round
    falls: tuple[str, ...] = ()  # who the GM wants to take this round's loss first
    stopped: Literal["ended", "stalemate"] | None = None
    departed: tuple[Hero, ...] = ()  # removed by the GM; their harm still goes to their sheets
    kind: Literal["d6"] = "d6"
    former_names: tuple[FormerName, ...] = ()
    bands: tuple[Muster, ...] = ()  # all that have come, even if none of their troops is left
    party_side: int = 0  # as its `bands` show, if it has any
    sent_home: tuple[Troop, ...] = ()  # bands' troops that the GM took off the field, and that are no losses

    @property
    def over(self) -> bool:
        return self.stopped is not None or all(front.decided for front in self.fronts)

    @property
    def waiting(self) -> bool:
        """The dice are rolled and the losses are not yet taken."""
        return any(front.clash for front in self.fronts)

    @property
    def sides(self) -> list[Side]:
        return [side for front in self.fronts for side in front.sides]

    @property
    def empty_side(self) -> Side | None:
        """No round is played until someone has joined it."""
        return next((side for side in self.sides if side.awaits_players), None)

    @property
    def waiting_ideas(self) -> list[Idea]:
        return [idea for side in self.sides for idea in side.ideas if not idea.effect]

    @property
    def heroes(self) -> tuple[Hero, ...]:
        return tuple(hero for side in self.sides for hero in side.heroes)

    @property
    def troops(self) -> tuple[Troop, ...]:
        return tuple(troop for side in self.sides for troop in side.troops)

    @property
    def winning_side(self) -> int | None:
        """Once every front is decided, the position of the allies who hold more of them."""
        victors = [front.victor for front in self.fronts]
        if not all(front.decided for front in self.fronts) or victors.count(0) == victors.count(1):
            return None
        return 0 if victors.count(0) > victors.count(1) else 1

    @property
    def winner(self) -> str | None:
        side = self.winning_side
        return None if side is None else self.allies(side)

    def groups(self, side: int) -> list[Side]:
        """Those who fight on that side, front by front."""
        return [front.sides[side] for front in self.fronts]

    def allies(self, side: int) -> str:
        """One name for everyone who fights on that side."""
        return " and ".join(dict.fromkeys(group.name for group in self.groups(side)))

    def with_front(self, index: int, front: Front) -> "Battle":
        return replace(self, fronts=with_item(self.fronts, index, front))

    def with_side(self, front: int, index: int, side: Side) -> "Battle":
        return self.with_front(front, self.fronts[front].with_side(index, side))

    def with_each_side(self, change: Callable[[Side], Side]) -> "Battle":
        fronts = (replace(front, sides=(change(front.sides[0]), change(front.sides[1]))) for front in self.fronts)
        return replace(self, fronts=tuple(fronts))
