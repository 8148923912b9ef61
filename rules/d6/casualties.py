"""Who pays for a loss: heroes in hit points, troops with their lives."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.d6.model import Fallen, Side, Troop, Unit
from rules.d6.plan import divide

# (halves each, how many), weakest first.
Kinds = Sequence[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Casualties:
    """What a loss did to one side."""

    fallen: tuple[Troop, ...] = ()
    wounded: Troop | None = None  # one creature, as it is now
    hp_lost: tuple[int, ...] = ()  # for each of the side's heroes


class Capacity(NamedTuple):
    """How much of a loss a side can really suffer in one round."""

    most: int  # the fighting troops' HD and the heroes' hit points
    # Where the heroes take more up front than they have, the loss between these two harms nobody.
    hit_points: int = 0
    up_front: int = 0

    def suffered(self, loss: int) -> int:
        if self.up_front and loss > self.hit_points:
            loss -= min(loss, self.up_front) - self.hit_points
        return min(loss, self.most)


def capacity(fighting_hd: int, hit_points: int, multiplier: int, round_number: int) -> Capacity:
    """The capacity of a side with these troops fighting, and heroes with these hit points among them."""
    up_front = _up_front(multiplier, round_number)
    if 0 < hit_points < up_front:
        return Capacity(most=fighting_hd + hit_points, hit_points=hit_points, up_front=up_front)
    return Capacity(most=fighting_hd + hit_points)


def suffer(
    side: Side, loss: int, multiplier: int, round_number: int, first: Collection[str] = ()
) -> tuple[Side, Casualties]:
    """Take `loss` HD off a side, and end its sitting out. Troops named in `first` pay before the rest.

    Heroes pay first for one multiplier's worth in even rounds, and always for what the fighting troops cannot.
    """
    exposed = [0 if hero.late else hero.hp for hero in side.heroes]
    share = 0
    if any(exposed):
        share = max(min(loss, _up_front(multiplier, round_number)), loss - side.fighting_hd)
    hp_lost = _deal_out(share, exposed)
    heroes = tuple(
        replace(hero, hp=hero.hp - lost, late=False, granted=()) if lost or hero.late or hero.granted else hero
        for hero, lost in zip(side.heroes, hp_lost, strict=True)
    )
    fighting = [troop.count - troop.out for troop in side.troops]
    troops = tuple(replace(troop, out=0) if troop.out else troop for troop in side.troops)
    troops, fallen, wounded = _take_casualties(troops, fighting, 2 * (loss - share), first)
    harm = Casualties(fallen=fallen, wounded=wounded, hp_lost=tuple(hp_lost))
    return replace(side, troops=troops, heroes=heroes, ideas=()), harm


def wound(
    side: Side, troops: Collection[int], heroes: Collection[int], amount: int, unit: Unit
) -> tuple[Side, int | None, Casualties]:
    """Harm some of a side's troops and heroes, outside a round. The figure is the HD that hit points came to.

    The weakest troops fall first. The heroes take what the troops cannot.
    """
    exposed = [troop.count if i in troops else 0 for i, troop in enumerate(side.troops)]
    each = sorted(troop.halves for troop, count in zip(side.troops, exposed, strict=True) for _ in range(count))
    if unit == "creatures":
        halves, over = sum(each[:amount]), 0
    elif unit == "HD":
        halves, over = 2 * amount, amount - (sum(each) + 1) // 2
    else:
        halves, over = 2 * in_hit_dice(amount), amount - divide(9 * sum(each), 4)
    left, fallen, wounded = _take_casualties(side.troops, exposed, halves, ())
    hp_lost = _deal_out(max(0, over), [hero.hp if i in heroes else 0 for i, hero in enumerate(side.heroes)])
    hurt = tuple(replace(hero, hp=hero.hp - lost) for hero, lost in zip(side.heroes, hp_lost, strict=True))
    loss = halves // 2 if unit == "hp" and troops else None
    return replace(side, troops=left, heroes=hurt), loss, Casualties(fallen, wounded, tuple(hp_lost))


def tally(before: tuple[Fallen, ...], troops: tuple[Troop, ...]) -> tuple[Fallen, ...]:
    """A side's fallen, with these troops among them. A count under 0 takes that many off."""
    if not troops:
        return before
    counts: Counter[tuple[str, int]] = Counter()
    for kind in (*before, *map(Troop.as_fallen, troops)):
        counts[kind.name, kind.halves] += kind.count
    return tuple(Fallen(name, halves, count) for (name, halves), count in counts.items() if count > 0)


def in_hit_dice(hit_points: int) -> int:
    """Troops lose 1 HD for each 4½."""
    return divide(2 * hit_points, 9)


def count_fallen(kinds: Kinds, loss: int) -> tuple[list[int], int]:
    """How many of each kind fall to a loss in halves, and the wound in halves to the next weakest.

    An exact match for the loss is preferred, drawing as far as it can on the weaker kinds. Without one, creatures
    fall from the weakest up, and what is left over is rounded to whole HD as a wound.
    """
    falling = []
    rest = loss
    for halves, count in kinds:
        falling.append(min(count, rest // halves))
        rest -= falling[-1] * halves
    if not rest or all(fall == count for fall, (_, count) in zip(falling, kinds, strict=True)):
        return falling, 0
    if len(kinds) > 1 and (exact := _exact_set(kinds, loss)) is not None:
        return exact, 0
    return falling, 2 * divide(rest, 2)


def _up_front(multiplier: int, round_number: int) -> int:
    """The most that heroes take in place of the troops: one lost die's worth, in even rounds."""
    return multiplier if round_number % 2 == 0 else 0


def _deal_out(share: int, hit_points: Sequence[int]) -> list[int]:
    """What each hero loses when the share is dealt a point at a time, in order, skipping anyone at 0."""
    lost = [0] * len(hit_points)
    while share and (standing := [i for i, hp in enumerate(hit_points) if lost[i] < hp]):
        # Deal as many whole passes at once as everyone can stand, or else the last, partial one.
        standing = standing[:share]
        each = min(share // len(standing), *(hit_points[i] - lost[i] for i in standing))
        for i in standing:
            lost[i] += each
        share -= each * len(standing)
    return lost


def _exact_set(kinds: Kinds, loss: int) -> list[int] | None:
    """How many of each kind add up to exactly the loss, with most of the weakest. None if no set does."""
    # Bit n of sums[i] says that kinds i and later can make up n halves.
    sums = [1]
    mask = (2 << loss) - 1
    for halves, count in reversed(kinds):
        reach = sums[-1]
        left = min(count, loss // halves)
        batch = 1
        while left:
            batch = min(batch, left)
            reach |= (reach << batch * halves) & mask
            left -= batch
            batch *= 2
        sums.append(reach)
    sums.reverse()
    if not sums[0] >> loss:
        return None
    falling = []
    size = loss // 8 + 1
    for (halves, count), later in zip(kinds, sums[1:], strict=True):
        bits = later.to_bytes(size, "little")
        fall = min(count, loss // halves)
        loss -= fall * halves
        while not bits[loss // 8] >> loss % 8 & 1:
            fall -= 1
            loss += halves
        falling.append(fall)
    return falling


def _take_casualties(
    troops: tuple[Troop, ...], exposed: list[int], loss: int, first: Collection[str]
) -> tuple[tuple[Troop, ...], tuple[Troop, ...], Troop | None]:
    """Take a loss in halves off the `exposed` of each kind. Gives those left, the fallen, and any one wounded."""
    exposed = list(exposed)
    falls = [0] * len(troops)
    order = sorted(range(len(troops)), key=lambda i: troops[i].halves)
    if named := [i for i in order if troops[i].name in first]:
        worth = sum(exposed[i] * troops[i].halves for i in named)
        if worth < loss:
            for i in named:
                falls[i] = exposed[i]
                exposed[i] = 0
            loss -= worth
        else:
            order = named
    kinds: dict[int, int] = {}
    for i in order:
        kinds[troops[i].halves] = kinds.get(troops[i].halves, 0) + exposed[i]
    falling, wounding = count_fallen(list(kinds.items()), loss)
    owed = dict(zip(kinds, falling, strict=True))
    for i in order:
        fall = min(exposed[i], owed[troops[i].halves])
        owed[troops[i].halves] -= fall
        falls[i] += fall
        exposed[i] -= fall

    hurt = next(i for i in order if exposed[i]) if wounding else None
    if hurt is not None and wounding >= troops[hurt].halves:
        falls[hurt] += 1
        hurt = None
    left = []
    wounded = None
    for i, troop in enumerate(troops):
        count = troop.count - falls[i]
        if i == hurt:
            count -= 1
        if count:
            left.append(troop if count == troop.count else replace(troop, count=count, out=min(count, troop.out)))
        if i == hurt:
            wounded = replace(troop, count=1, halves=troop.halves - wounding, wounds=troop.wounds + wounding, out=0)
            left.append(wounded)
    fallen = tuple(replace(troop, count=n, out=0) for troop, n in zip(troops, falls, strict=True) if n)
    return tuple(left), fallen, wounded
