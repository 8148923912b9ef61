"""A T&T battle as its picture shows it."""

from collections.abc import Callable, Hashable

from bot.games.answers import MOST_FIGURES, Battlefield, Figure
from bot.games.tnt.text.effects import condition_list
from bot.games.tnt.text.position import kind_of
from bot.text.markup import TERMINAL, health_word, is_hidden
from rules.tnt import Battle, Fighter
from rules.tnt.field import Field
from rules.tnt.turn.engagement import facings

_MOST_NUMBERS = 3  # listed in a run's name, as in "Rat 1, 4, 6"

Run = list[int]  # the numbers of the fighters who are drawn as one figure


def field(view: Battle) -> Battlefield | None:
    """None until both sides have someone."""
    faced = facings(Field(view))
    first, second = (_runs(view, side, faced) for side in (0, 1))
    if not (first and second):
        return None
    places = {who: place for place, run in enumerate(second) for who in run}
    pairs = {
        (place, places[foe])
        for place, run in enumerate(first)
        for who in run
        for foe in faced.get(who, ())
        if foe in places and view.fighters[who].stands and view.fighters[foe].stands
    }
    return Battlefield(
        caption=f"During turn {view.turn}" if view.moves else f"Start of turn {view.turn}",
        sides=view.sides,
        figures=(tuple(_figure(view, run) for run in first), tuple(_figure(view, run) for run in second)),
        facings=tuple(sorted(pairs)),
    )


def _runs(view: Battle, side: int, faced: dict[int, list[int]]) -> list[Run]:
    """The finest grouping that fits the picture. The fallen come last, and characters have figures of their own."""
    fighters = view.fighters
    present = [who for who, fighter in enumerate(fighters) if fighter.side == side and not fighter.gone]
    present.sort(key=lambda who: (not fighters[who].stands, fighters[who].monster))

    def kind(who: int) -> Hashable:
        fighter = fighters[who]
        if not fighter.monster:
            return who
        return (kind_of(fighter), fighter.rear) if fighter.stands else "down"

    def state(who: int) -> Hashable:
        return kind(who), _health([fighters[who]]), _labels(view, who)

    def state_and_foes(who: int) -> Hashable:
        return state(who), tuple(faced.get(who, ())) if fighters[who].stands else ()

    def kind_and_wounds(who: int) -> Hashable:
        return kind(who), health_word(fighters[who].life, fighters[who].max_life)

    for likeness in (state_and_foes, state, kind_and_wounds, kind):
        runs = _grouped(present, likeness)
        if len(runs) <= MOST_FIGURES:
            return runs
    standing = [run for run in runs if fighters[run[0]].stands]
    fallen = [who for who in present if not fighters[who].stands]
    room = MOST_FIGURES - (2 if fallen else 1)
    others = [who for run in standing[room:] for who in run]
    return [run for run in (*standing[:room], others, fallen) if run]


def _grouped(numbers: list[int], likeness: Callable[[int], Hashable]) -> list[Run]:
    runs: dict[Hashable, Run] = {}
    for who in numbers:
        runs.setdefault(likeness(who), []).append(who)
    return list(runs.values())


def _figure(view: Battle, run: Run) -> Figure:
    """A figure of several says only what is true of them all, and has their life in sum."""
    fighters = [view.fighters[who] for who in run]
    shared = [label for label in _labels(view, run[0]) if all(label in _labels(view, who) for who in run)]
    return Figure(
        name=_name(fighters),
        health=_health(fighters),
        rear=all(fighter.rear and fighter.stands for fighter in fighters),
        labels=tuple(shared),
    )


def _labels(view: Battle, who: int) -> tuple[str, ...]:
    fighter = view.fighters[who]
    if not fighter.stands:
        return ()
    conditions = tuple(condition_list([one], TERMINAL) for one in fighter.conditions)
    return ("fleeing", *conditions) if fighter.side == view.fleeing else conditions


def _health(fighters: list[Fighter]) -> float | str:
    life = sum(max(0, fighter.life) for fighter in fighters)
    full = sum(fighter.max_life for fighter in fighters)
    if any(is_hidden(fighter.max_life) for fighter in fighters):
        return health_word(life, full)
    return min(1.0, life / full) if life else 0.0


def _name(fighters: list[Fighter]) -> str:
    """As in "Rat 3–8", "Rat 1, 4", "Rat ×40" or "12 others"."""
    if len(fighters) == 1:
        return fighters[0].name
    stem = kind_of(fighters[0])
    if any(kind_of(fighter) != stem for fighter in fighters):
        return f"{len(fighters)} others" if fighters[0].stands else f"{len(fighters)} fallen"
    if all(fighter.name != stem for fighter in fighters):
        numbers = sorted(int(fighter.name.removeprefix(stem)) for fighter in fighters)
        if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
            return f"{stem} {numbers[0]}–{numbers[-1]}"
        if len(numbers) <= _MOST_NUMBERS:
            return f"{stem} {', '.join(map(str, numbers))}"
    return f"{stem} ×{len(fighters)}"
