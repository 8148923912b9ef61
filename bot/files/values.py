"""The types of value that the files of every system have, and the keys at the top of a scenario."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator

from bot.files.keys import ABSENT, Keys, Many, Unread, Value, key
from bot.files.yaml_tree import Node
from rules import limits, names
from rules.campaign.goods import MOST, Item
from rules.dice import Faces, check_faces
from rules.errors import Refusal
from rules.notation.gear import with_its_gear
from rules.notation.lists import read_item, write_item
from rules.notation.numbers import is_dice
from rules.notation.options import read_faces, read_switch
from rules.notation.reading import Reading
from rules.notation.text import clauses, tidy

T = TypeVar("T")


def typed(reader: Callable[[str], object], write: Callable[[Any], object] = lambda value: value) -> Value:
    """A value that a reader of the notation takes."""
    return Value(lambda node: node.read(reader), write)


def within(least: int, most: int = limits.NUMBER) -> Value:
    def read(node: Node) -> int:
        if not least <= (number := node.number()) <= most:
            raise node.error(f"{node.label} must be from {least} to {most:,}, like {node.label}: {least + 2}.")
        return number

    return Value(read)


def one_of(choices: Sequence[str]) -> Value:
    return Value(lambda node: node.read(lambda text: choices[names.find(text, choices, node.label)]))


def at_most(most: int, what: str, items: Callable[[Node], list[Node]] = Node.items) -> BeforeValidator:
    """Of a list. It is counted before any of it is read."""

    def check(node: Node) -> Node:
        node.check_limit(len(items(node)), most, what)
        return node

    return BeforeValidator(check)


def check_rosters(items: Iterable[Node]) -> None:
    """Lines of notation cost more to read than keys, so they are measured before any is read."""
    length = 0
    for item in items:
        line = item.rejoined().value
        length += len(line) if isinstance(line, str) else 0
        item.check_limit(length, limits.ROSTERS, "characters in a file's rosters")


def amount(node: Node, purpose: str, reading: Reading) -> int:
    """A whole number, or dice that are rolled now."""
    return node.read(lambda text: reading.settle(text, purpose)) if is_dice(node.text()) else node.number()


def faces(node: Node) -> Faces:
    """Dice as a list, or as one line."""
    if isinstance(node.value, str):
        return node.read(read_faces)
    with node.blame():
        return check_faces(item.number() for item in node.items())


def listed(node: Node) -> list[Node]:
    """A list, or one line with commas outside its brackets."""
    if not isinstance(node.value, str):
        return node.items()
    return [Node(node.line, part, label=node.label) for part in clauses(node.read(tidy))]


def prose(node: Node) -> str:
    """Free text on one line, with any quotation marks that it has."""
    text = " ".join((node.value if isinstance(node.value, str) else node.text("")).split())
    node.check_limit(len(text), limits.ROSTER, "characters in a note")
    return text


def line_or_keys(model: type[Keys], cls: type, read: Callable[[str], object], write: Callable[[Any], str]) -> Value:
    """A value that has a line of notation. It is written key by key where that would be read as something else."""

    def written(value: object) -> object:
        with suppress(Refusal):
            if Node(0, write(value)).read(read) == value:
                return write(value)
        return model.write(value)

    return Value(lambda node: model.read(node).make(cls) if node.is_mapping else node.read(read), written)


def _notes(node: Node) -> tuple[str, ...]:
    """One note, a list of them, or labels with their values."""
    found = []
    for item in node.items():
        if item.is_mapping:
            found += [f"{prose(label)}: {', '.join(map(prose, value.items()))}" for label, value in item.pairs()]
        else:
            found.append(prose(item))
    return tuple(filter(None, found))


Text = Annotated[str, Value(Node.text)]
Name = Annotated[str, typed(names.clean)]
Prose = Annotated[str, Value(prose)]
Notes = Annotated[tuple[str, ...], Value(_notes)]
Switch = Annotated[bool, typed(read_switch)]
Whole = Annotated[int, Value(Node.number)]
Count = Annotated[int, within(0)]
Positive = Annotated[int, within(1)]
Dice = Annotated[Faces, Value(faces)]
Listed = Annotated[tuple[T, ...], BeforeValidator(listed)]


class ScenarioKeys(Keys):
    """What `options`, `sides`, `fronts` and `rounds` hold is for the system to say."""

    hidden: Switch | None = None
    system: Unread = ABSENT
    options: Unread = ABSENT
    sides: Unread = ABSENT
    fronts: Annotated[Many[Unread], at_most(limits.FRONTS, "fronts")] = ()
    rounds: Many[Unread] = ()
    fight: Unread = ABSENT

    def pair_of_sides(self, example: str) -> tuple[Node, Node]:
        return (self.sides or Node(self.node.line, label="sides")).pair(example)


class ItemKeys(Keys):
    name: Name = key(like="rope")
    count: Positive = key(1, "count", "number")
    text: Prose = ""


ITEM = line_or_keys(ItemKeys, Item, read_item, write_item)
Items = Annotated[
    Listed[Annotated[Item, ITEM, AfterValidator(with_its_gear)]], at_most(limits.KINDS, "items on a sheet", listed)
]
Gold = Annotated[int, within(0, MOST)]
