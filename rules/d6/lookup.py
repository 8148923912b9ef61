"""Finding groups, heroes, troops and fronts by name, and remembering the names that go out of use."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import assert_never, get_args

from rules import names
from rules.d6.model import Battle, Fate, FormerName, Hero, Side, Troop, What

_FATES = {
    "renamed": "The name {} was changed to {}.",
    "removed": "The GM removed {} from this battle.",
    "fell": "No {} left: the last has fallen.",
}


@dataclass(frozen=True, slots=True)
class Place:
    """Where something stands, with a label that nothing else of its kind has."""

    label: str
    what: What
    front: int
    side: int
    index: int = 0  # among the side's heroes or troops
    aliases: tuple[str, ...] = ()  # the labels that it has when its namesakes are others

    def is_among(self, labels: Collection[str]) -> bool:
        return any(label in labels for label in (self.label, *self.aliases))

    def side_in(self, battle: Battle) -> Side:
        return battle.fronts[self.front].sides[self.side]

    def hero_in(self, battle: Battle) -> Hero:
        return self.side_in(battle).heroes[self.index]

    def troop_in(self, battle: Battle) -> Troop:
        return self.side_in(battle).troops[self.index]

    def member_in(self, battle: Battle) -> Hero | Troop:
        return self.hero_in(battle) if self.what == "hero" else self.troop_in(battle)

    def thing_in(self, battle: Battle) -> Hero | Troop | Side:
        return self.side_in(battle) if self.what == "group" else self.member_in(battle)


def front_name(battle: Battle, index: int) -> str:
    return battle.fronts[index].name or f"Front {index + 1}"


def front_among_several(battle: Battle, index: int) -> str:
    """Its name, or nothing in a battle of one front."""
    return front_name(battle, index) if len(battle.fronts) > 1 else ""


def find_front(battle: Battle, typed: str) -> int:
    return names.find(typed, [front_name(battle, i) for i in range(len(battle.fronts))], "front")


def places(battle: Battle, what: What) -> list[Place]:
    """Everything of one kind. A name that repeats gets its front, its group or both, and then a number."""
    found = [
        Place(label=name, what=what, front=front, side=side, index=index)
        for front in range(len(battle.fronts))
        for side in (0, 1)
        for index, name in enumerate(_names(battle.fronts[front].sides[side], what))
    ]
    namesakes: dict[str, list[Place]] = {}
    for place in found:
        namesakes.setdefault(names.key(place.label), []).append(place)
    alike = [namesakes[names.key(place.label)] for place in found]
    labels = _numbered([_told_apart(battle, place, others) for place, others in zip(found, alike, strict=True)])
    by_group = _numbered([_by_group(battle, place, others) for place, others in zip(found, alike, strict=True)])
    return [
        replace(place, label=label, aliases=(plain, *_by_front(battle, place)))
        for place, label, plain in zip(found, labels, by_group, strict=True)
    ]


def find(battle: Battle, typed: str, *kinds: What) -> Place:
    """Where a name stands. Of two kinds with one name, the earlier in `kinds` is meant."""
    by_label: dict[str, Place] = {}
    for what in kinds:
        for place in places(battle, what):
            by_label.setdefault(names.key(place.label), place)
    candidates = list(by_label.values())
    if names.key(typed) not in by_label:
        by_alias = [place for place in candidates if any(names.is_whole(typed, alias) for alias in place.aliases)]
        if len(by_alias) == 1:
            return by_alias[0]
    labels = [place.label for place in candidates]
    return candidates[names.find(typed, labels, " or ".join(kinds), former=former_names(battle, *kinds))]


def find_hero(battle: Battle, typed: str) -> Hero:
    return find(battle, typed, "hero").hero_in(battle)


def find_together(battle: Battle, typed: str) -> tuple[str, list[Place]]:
    """A hero, a band's troops, a kind of troops with its wounded, or everyone in a group. With what to call them."""
    if in_band := of_band(battle, typed):
        return _band_name(battle, in_band[0]), [p for p in in_band if _side_of(p) == _side_of(in_band[0])]
    place = find(battle, typed, "hero", "troop", "group")
    beside = members(battle, place.front, place.side)
    if place.what == "group" and beside:
        return place.label, beside
    if place.what == "troop" and not (troop := place.troop_in(battle)).wounds:
        troops = [(other, other.troop_in(battle)) for other in beside if other.what == "troop"]
        wounded = [other for other, its in troops if its.wounds and (its.name, its.band) == (troop.name, troop.band)]
        return place.label, [place, *wounded]
    return place.label, [place]


def members(battle: Battle, front: int, side: int) -> list[Place]:
    return [place for place in (*places(battle, "hero"), *places(battle, "troop")) if _side_of(place) == (front, side)]


def of_band(battle: Battle, typed: str) -> list[Place]:
    """The troops of the band that has this whole name."""
    named = ((place, _band_name(battle, place)) for place in places(battle, "troop"))
    return [place for place, band in named if band and names.is_whole(typed, band)]


def names_of(battle: Battle, place: Place) -> list[str]:
    """What something is called apart from its label: its name, and for a troop also the name for one of them."""
    if place.what == "troop" and (troop := place.troop_in(battle)).single:
        return [troop.name, troop.single]
    return [place.thing_in(battle).name]


def all_former_names(battle: Battle) -> list[FormerName]:
    """Those that the battle has noted, and those of the heroes who were removed."""
    return [*(FormerName(hero.name, "hero", "removed") for hero in battle.departed), *battle.former_names]


def former_names(battle: Battle, *kinds: What) -> dict[str, str]:
    """Each name of these kinds that nothing bears any more, with a sentence on what became of it."""
    former = [one for one in all_former_names(battle) if one.what in kinds]
    if not former:
        return {}
    in_use = {names.key(name) for what in kinds for place in places(battle, what) for name in names_of(battle, place)}
    gone = (one for one in former if names.key(one.name) not in in_use)
    return {one.name: _FATES[one.fate].format(one.name, one.new_name) for one in gone}


def _names(side: Side, what: What) -> list[str]:
    match what:
        case "group":
            return [side.name]
        case "hero":
            return [hero.name for hero in side.heroes]
        case "troop":
            return [f"wounded {troop.label}" if troop.wounds else troop.name for troop in side.troops]
        case _:
            assert_never(what)


def _side_of(place: Place) -> tuple[int, int]:
    return place.front, place.side


def _band_name(battle: Battle, place: Place) -> str:
    band = place.troop_in(battle).band if place.what == "troop" else None
    return band.name if band else ""


def _told_apart(battle: Battle, place: Place, namesakes: list[Place]) -> str:
    """The label says where the thing stands, so it cannot pass to one that stands elsewhere."""
    beside_a_namesake = any(_side_of(other) == _side_of(place) for other in namesakes if other is not place)
    if beside_a_namesake and (band := _band_name(battle, place)):
        return f"{place.label} ({band})"
    if all(other.front == place.front for other in namesakes):
        return _by_group(battle, place, namesakes)
    with_front, with_both = _by_front(battle, place)
    faces_a_namesake = any(other.front == place.front and other.side != place.side for other in namesakes)
    return with_both if faces_a_namesake and place.what != "group" else with_front


def _by_group(battle: Battle, place: Place, namesakes: list[Place]) -> str:
    """The label without regard to fronts, which scenario files and stored orders may hold."""
    if len(namesakes) == 1:
        return place.label
    within = front_name(battle, place.front) if place.what == "group" else place.side_in(battle).name
    return f"{place.label} ({within})"


def _by_front(battle: Battle, place: Place) -> tuple[str, ...]:
    if len(battle.fronts) == 1:
        return ()
    front = front_name(battle, place.front)
    return f"{place.label} ({front})", f"{place.label} ({place.side_in(battle).name}, {front})"


def _numbered(labels: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        seen[names.key(label)] += 1
        number = seen[names.key(label)]
        numbered.append(label if number == 1 else f"{label} {number}")
    return numbered


def remember(before: Battle, after: Battle, fate: Fate, new_name: str = "") -> Battle:
    """`after`, with a note of every name that something bore in `before` and has lost."""
    if _all_names(before) == _all_names(after):
        return after
    remaining = {_identity(after, place) for place in _everything(after)}
    former = {(one.what, names.key(one.name)): one for one in after.former_names}
    for place in _everything(before):
        what, side, name, wounded = _identity(before, place)
        # A creature that has only been wounded still answers to its name.
        if (what, side, name, wounded) in remaining or (what, side, name, True) in remaining:
            continue
        for lost in (place.label, *names_of(before, place)):
            former[what, names.key(lost)] = FormerName(name=lost, what=what, fate=fate, new_name=new_name)
    return replace(after, former_names=tuple(former.values()))


def _all_names(battle: Battle) -> list[object]:
    """Quick to compare: if this is the same, nothing has lost its name."""
    return [
        (side.name, [hero.name for hero in side.heroes], [(troop.name, troop.wounds > 0) for troop in side.troops])
        for side in battle.sides
    ]


def _everything(battle: Battle) -> list[Place]:
    return [place for what in get_args(What) for place in places(battle, what)]


def _identity(battle: Battle, place: Place) -> tuple[What, int, str, bool]:
    """Its kind, its side, its name, and whether it is a wounded troop."""
    wounded = place.what == "troop" and place.troop_in(battle).wounds > 0
    return place.what, place.side, names.key(names_of(battle, place)[0]), wounded
