"""Stored JSON: `{"format": 4, "data": ...}`, with a `kind` tag wherever there is a choice of types."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, TypeAdapter

from bot.storage.errors import Unreadable
from bot.storage.packing import unpack

T = TypeVar("T")

FORMAT = 4  # a migration brings every stored value up to this
_OPENING = f'{{"format":{FORMAT},"data":'


class Codec(Generic[T]):
    def __init__(self, what: str, shape: Any) -> None:
        self.what = what
        self.adapter: TypeAdapter[T] = TypeAdapter(shape)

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
