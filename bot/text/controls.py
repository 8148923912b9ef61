"""Buttons and menus as plain data, so that a game system can offer them without knowing Discord."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from rules.errors import Illegal, Invalid, Offer, Refusal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    verb: str
    arguments: tuple[int | str, ...] = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    row: int | None = None
    lasting: bool = False  # it still works after this round


@dataclass(frozen=True, slots=True)
class Menu:
    hint: str
    verb: str
    arguments: tuple[int | str, ...]
    options: Sequence[tuple[str, str]]  # (label, value)
    row: int | None = None
    lasting: bool = False


Control = Button | Menu

JOIN = Button("Join", "join", lasting=True)


def item_at(items: Sequence[T], index: int) -> T:
    """What a number in a button's id refers to."""
    if index >= len(items):
        raise Invalid(
            "That choice is no longer there, so nothing was done. /battle status has fresh buttons.", offer=Offer.HOME
        )
    return items[index]


class NeedsAnswer(Refusal):
    """Nothing was done, because the user must do something else first. The controls lead to that."""

    def __init__(self, question: str, controls: Sequence[Control]) -> None:
        super().__init__(question)
        self.controls = controls

    def __reduce__(self) -> tuple[type["NeedsAnswer"], tuple[str, Sequence[Control]]]:
        """So that it can come back from a worker."""
        return NeedsAnswer, (str(self), self.controls)


class OutOfDate(Illegal):
    """A button has been overtaken. The refusal is shown with the buttons that work now."""


def unknown_control() -> OutOfDate:
    return OutOfDate("That button is out of date, so nothing was done.")
