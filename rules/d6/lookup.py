"""Finding groups, heroes, troops and fronts by name."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from rules import names
from rules.d6.model import Battle, Side

What = Literal["group", "hero", "troop"]


@dataclass(frozen=True, slots=True)
class Place:
    """Where something stands, with a label that nothing else of its kind has."""

    label: str
    what: What
    front: int
    side: int
    index: int = 0  # among the side's heroes or troops

    def side_in(self, battle: Battle) -> Side:
        return battle.fronts[self.front].sides[self.side]


def front_name(battle: Battle, index: int) -> str:
    return battle.fronts[index].name or f"Front {index + 1}"


def find_front(battle: Battle, typed: str) -> int:
    return names.find(typed, [front_name(battle, i) for i in range(len(battle.fronts))], "front")


def places(battle: Battle, what: What) -> list[Place]:
    """Everything of one kind. A name that repeats gets its group or front, and then a number."""
    found: list[tuple[str, str, int, int, int]] = []
    for f, front in enumerate(battle.fronts):
        for s, side in enumerate(front.sides):
            if what == "group":
                found.append((side.name, front_name(battle, f), f, s, 0))
            elif what == "hero":
                found += [(hero.name, side.name, f, s, i) for i, hero in enumerate(side.heroes)]
            else:
                found += [
                    (f"wounded {troop.label}" if troop.wounds else troop.name, side.name, f, s, i)
                    for i, troop in enumerate(side.troops)
                ]
    repeats = Counter(names.key(name) for name, *_ in found)
    seen: Counter[str] = Counter()
    labelled = []
    for name, within, f, s, i in found:
        label = name if repeats[names.key(name)] == 1 else f"{name} ({within})"
        seen[names.key(label)] += 1
        number = seen[names.key(label)]
        labelled.append(Place(label if number == 1 else f"{label} {number}", what, f, s, i))
    return labelled


def find(battle: Battle, typed: str, *kinds: What) -> Place:
    """Where a name stands. Of two kinds with one name, the earlier in `kinds` is meant."""
    by_label: dict[str, Place] = {}
    for what in kinds:
        for place in places(battle, what):
            by_label.setdefault(names.key(place.label), place)
    candidates = list(by_label.values())
    return candidates[names.find(typed, [place.label for place in candidates], " or ".join(kinds))]
