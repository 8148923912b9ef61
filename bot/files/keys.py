"""The keys of a file, as models. Each key is declared once, with its type, its default and its other spellings.

A key that has the name of a field of one of the rules' classes is copied to and from that field, so a reader or a
writer mentions only the keys that need more.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from functools import cache
from itertools import chain
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import core_schema

from bot.files.yaml_tree import Node, repeated
from rules import limits, names
from rules.campaign.goods import MOST, Item
from rules.dice import Faces, check_faces
from rules.errors import Refusal, quoted
from rules.notation.gear import with_its_gear
from rules.notation.lists import read_item, write_item
from rules.notation.numbers import is_dice
from rules.notation.options import read_faces, read_switch
from rules.notation.reading import Reading
from rules.notation.text import clauses, tidy

T = TypeVar("T")
Model = TypeVar("Model", bound="Keys")

ABSENT = Node(0)


@dataclass(frozen=True)
class Value:
    """How a type is read from its node, and written back. Put it in `Annotated`."""

    read: Callable[..., object]
    write: Callable[[Any], object] = lambda value: value
    needs_reading: bool = False  # `read` is also given the `Reading`, for its library and its dice

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(self.write)
        if self.needs_reading:
            return core_schema.with_info_plain_validator_function(
                lambda node, info: self.read(node, info.context), serialization=written
            )
        return core_schema.no_info_plain_validator_function(self.read, serialization=written)


# A node as it stands, for what can be read only once more is known, such as a fighter's name.
Unread = Annotated[Node, Value(lambda node: node)]
Many = Annotated[tuple[T, ...], BeforeValidator(Node.items)]


def key(default: Any = ..., *spellings: str, like: str = "") -> Any:
    """The first of the `spellings` is written, if it is not the field's name. `like` is shown if the key is missing."""
    if not spellings:
        return Field(default, examples=[like])
    return Field(default, validation_alias=AliasChoices(*spellings), serialization_alias=spellings[0], examples=[like])


def for_each_side(example: str) -> BeforeValidator:
    return BeforeValidator(lambda node: node.pair(example))


class Keys(BaseModel):
    """One mapping of a file. A key that is unknown, repeated or missing is refused, with its line."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, validate_by_alias=False, defer_build=True)

    node: Unread = Field(default=ABSENT, exclude=True)

    @classmethod
    def read(cls, node: Node, reading: Reading | None = None) -> Self:
        return cls.model_validate(node, context=reading)

    def read_part(self, model: type[Model]) -> Model:
        """Those keys of this mapping that another model has, read as that."""
        pairs = (pair for pair in self.node.pairs() if _plain(pair[0]) in _spellings(model))
        return model.read(replace(self.node, value=tuple(chain(*pairs))))

    @classmethod
    def write(cls, source: Any = None, /, **values: Any) -> dict[str, Any]:
        """The keys that differ from their defaults. Those that are not given are taken from `source`."""
        shared = {name: getattr(source, name) for name in _shared(cls, source.__class__)} if source is not None else {}
        assert values.keys() <= _labels(cls).keys(), values.keys()
        given = {name: value for name, value in (shared | values).items() if value not in (None, [], {})}
        return cls.model_construct(**given).model_dump(by_alias=True, exclude_defaults=True, warnings=False)

    def make(self, cls: type[T], /, **values: Any) -> T:
        """One of the rules' classes. The fields that are not given are taken from these keys."""
        return cls(**self.shared_with(cls) | values)

    def shared_with(self, cls: type) -> dict[str, Any]:
        """The keys that are given, of those that are fields of this class too."""
        given = self.model_fields_set
        return {name: getattr(self, name) for name in _shared(type(self), cls) if name in given}

    def has(self, *given: str) -> bool:
        return not self.model_fields_set.isdisjoint(given)

    def at(self, name: str) -> Node:
        """Where a key stands, or else where its mapping does."""
        spellings = _spellings(type(self))
        found = (value for typed, value in self.node.pairs() if spellings.get(_plain(typed)) == name)
        return next(found, self.node)

    @contextmanager
    def blame(self, name: str) -> Iterator[None]:
        """Put the line of this key on any refusal from inside."""
        try:
            yield
        except Refusal:
            with self.at(name).blame():
                raise

    @model_validator(mode="before")
    @classmethod
    def _from_a_node(cls, value: Any) -> Any:
        return _given(cls, value) if isinstance(value, Node) else value


def _given(model: type[Keys], node: Node) -> dict[str, Node]:
    """The node of each key that has a value, by its field's name."""
    spellings = _spellings(model)
    given = {"node": node}
    seen: dict[str, Node] = {}
    for spelling, (typed, value) in node.by_key().items():
        name = spellings.get(spelling) or spellings.get(_plain(typed))
        if name is None:
            raise _unknown(typed, model)
        if name in seen:
            raise repeated(typed, seen[name])
        seen[name] = typed
        if value:
            given[name] = Node(value.line, value.value, value.is_mapping, _labels(model)[name])
    for name, example in _needed(model).items():
        if name not in given:
            label = _labels(model)[name]
            raise node.error(f"{label} is missing. Like this: {label}: {example}")
    return given


def _unknown(typed: Node, model: type[Keys]) -> Refusal:
    close = get_close_matches(_plain(typed)[:40], _spellings(model), n=1)
    hint = f"Did you mean {close[0]}?" if close else f"The keys here are {', '.join(_labels(model).values())}."
    return typed.error(f"{quoted(typed.text())} is not a key that I know here. {hint}")


def _plain(typed: Node) -> str:
    spelling = names.key(typed.text())
    return spelling if spelling.isidentifier() else re.sub(r"[ -]", "_", spelling)


@cache
def _labels(model: type[Keys]) -> dict[str, str]:
    return {name: field.serialization_alias or name for name, field in model.model_fields.items() if name != "node"}


@cache
def _spellings(model: type[Keys]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for name, label in _labels(model).items():
        alias = model.model_fields[name].validation_alias
        spellings |= dict.fromkeys(map(str, alias.choices if isinstance(alias, AliasChoices) else [label]), name)
    return spellings


@cache
def _needed(model: type[Keys]) -> dict[str, str]:
    return {name: (field.examples or [""])[0] for name, field in model.model_fields.items() if field.is_required()}


@cache
def _shared(model: type[Keys], cls: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(cls) if field.name in _labels(model))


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
