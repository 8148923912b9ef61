"""Handlers of buttons and menus. A handler's signature writes its link's arguments, and reads them back.

An argument is an `int`, a `bool`, a `str`, a `Literal`, any of those or None, or a dataclass of them.
"""

import re
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Any, Concatenate, Generic, Literal, ParamSpec, Union, get_args, get_origin

from bot.battle.model import Record
from bot.text.controls import unknown_control
from cogs.kit.ctx import Ctx
from cogs.ui.components import Link, any_round, link, this_round

P = ParamSpec("P")

# By verb: every tap and form. Each is given its link's arguments.
HANDLERS: dict[str, Callable[[Ctx, Sequence[str]], Awaitable[None]]] = {}


class Tap(Generic[P]):
    """A handler, which can be called as it was written, and which makes the links that lead to it."""

    def __init__(self, verb: str, handler: Callable[Concatenate[Ctx, P], Awaitable[None]]) -> None:
        self.verb = verb
        self._handler: Callable[..., Awaitable[None]] = handler
        self._signature = signature(handler)
        self._parameters = list(self._signature.parameters.values())[1:]
        HANDLERS[verb] = lambda ctx, arguments: self._handler(ctx, *read_arguments(self._parameters, arguments))

    async def __call__(self, ctx: Ctx, *arguments: P.args, **options: P.kwargs) -> None:
        await self._handler(ctx, *arguments, **options)

    def link(self, *arguments: P.args, **options: P.kwargs) -> Link:
        """It belongs to no battle."""
        return link(self.verb, *self._values(arguments, options))

    def any_round(self, record: Record, /, *arguments: P.args, **options: P.kwargs) -> Link:
        return any_round(record, self.verb, *self._values(arguments, options))

    def this_round(self, record: Record, /, *arguments: P.args, **options: P.kwargs) -> Link:
        """It goes out of date with the round."""
        return this_round(record, self.verb, *self._values(arguments, options))

    def _values(self, arguments: Sequence[object], options: Mapping[str, object]) -> Iterator[object]:
        return written_values(self._parameters, self._signature.bind(None, *arguments, **options).arguments)


def tap(verb: str) -> Callable[[Callable[Concatenate[Ctx, P], Awaitable[None]]], Tap[P]]:
    """Posted buttons outlast an upgrade, so keep a verb and the order of its arguments where you can."""
    return lambda handler: Tap(verb, handler)


def written_values(parameters: Iterable[Parameter], given: Mapping[str, Any]) -> Iterator[object]:
    """One after another. A default is None, which is written as nothing."""
    for parameter in parameters:
        value = given.get(parameter.name, parameter.default)
        if parameter.kind is Parameter.VAR_POSITIONAL:
            yield from given.get(parameter.name, ())
        elif is_dataclass(parameter.annotation):
            yield from written_values(_fields_of(parameter.annotation), vars(value))
        else:
            yield None if value == parameter.default else value


def read_arguments(parameters: Iterable[Parameter], arguments: Iterable[str]) -> list[Any]:
    """Refuses any that does not fit its parameter, as a button from another release may not."""
    return _read(parameters, deque(arguments))


def _read(parameters: Iterable[Parameter], left: deque[str]) -> list[Any]:
    values = []
    for parameter in parameters:
        kind = parameter.annotation
        if parameter.kind is Parameter.VAR_POSITIONAL:
            values += [_value(kind, text) for text in left]
        elif isinstance(kind, type) and is_dataclass(kind):
            values.append(kind(*_read(_fields_of(kind), left)))
        else:
            text = left.popleft() if left else ""
            values.append(_value(kind, text) if text or parameter.default is Parameter.empty else parameter.default)
    return values


def _value(kind: Any, text: str) -> object:
    if get_origin(kind) in (Union, UnionType):
        [kind] = set(get_args(kind)) - {NoneType}
        return _value(kind, text) if text else None
    if kind is bool:
        return text not in ("", "0")
    if kind is int and re.fullmatch(r"[0-9]{1,9}", text):
        return int(text)
    if kind is str:
        return text
    for choice in get_args(kind) if get_origin(kind) is Literal else ():
        if str(choice) == text:
            return choice
    raise unknown_control()


def _fields_of(kind: Any) -> Iterable[Parameter]:
    return signature(kind).parameters.values()
