"""Stored JSON: `{"format": 4, "data": ...}`, with a `kind` tag wherever there is a choice of types."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, TypeAdapter

from bot.games.registry import SYSTEMS
from bot.storage.errors import Unreadable
from bot.storage.packing import unpack

T = TypeVar("T")

FORMAT = 4  # a migration brings every stored value up to this
_OPENING = f'{{"format":{FORMAT},"data":'


class Codec(Generic[T]):
    def __init__(self, what: str, shape: Callable[[], Any]) -> None:
        """`shape` gives the stored type, which may depend on the systems that are registered."""
        self.what = what
        self._shape = shape
        self._adapters: dict[tuple[str, ...], TypeAdapter[T]] = {tuple(SYSTEMS): TypeAdapter(shape())}

    @property
    def adapter(self) -> TypeAdapter[T]:
        kinds = tuple(SYSTEMS)
        if kinds not in self._adapters:
            self._adapters[kinds] = TypeAdapter(self._shape())
        return self._adapters[kinds]

    def dump(self, value: T) -> str:
        return _OPENING + self.adapter.dump_json(value).decode() + "}"

    def load(self, text: str) -> T:
        try:
            return self.adapter.validate_json(unpack(text).removeprefix(_OPENING)[:-1])
        except ValueError as error:
            raise Unreadable(
                f"The stored {self.what} is damaged. The bot's host can restore a backup; "
                "a damaged battle can be put aside with /battle end."
            ) from error


def by_kind(*types: Any) -> Any:
    return Annotated[reduce(or_, types), Field(discriminator="kind")]
