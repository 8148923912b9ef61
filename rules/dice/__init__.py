"""Six-sided dice, random or scripted."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import Protocol

from rules.errors import Invalid

Faces = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)


class Dice(Protocol):
    """Where the rules get their chance from."""

    def roll(self, count: int) -> Faces:
        """The faces of `count` dice, in the order rolled."""

    def pick(self, among: int) -> int:
        """A fair choice from 0 to `among` - 1."""


class RandomDice:
    """Dice from a generator: `SystemRandom()` for live play, `Random(seed)` to repeat a fight."""

    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def roll(self, count: int) -> Faces:
        # The same faces as `choices` gives, without its overhead on every call.
        random = self._generator.random
        return tuple([int(random() * 6) + 1 for _ in range(count)])

    def pick(self, among: int) -> int:
        return self._generator.randrange(among)


class ScriptedDice:
    """Dice that show the given faces in turn. Picks go to `chooser`, or else to the first candidate."""

    def __init__(self, faces: Iterable[int], chooser: Dice | None = None) -> None:
        self.left = deque(check_faces(faces))
        self._chooser = chooser

    def roll(self, count: int) -> Faces:
        if count > len(self.left):
            raise Invalid(f"Too few dice: the next roll takes {count}, with {len(self.left)} left.")
        return tuple(self.left.popleft() for _ in range(count))

    def pick(self, among: int) -> int:
        return self._chooser.pick(among) if self._chooser else 0


class CountedDice:
    """Other dice, with a count of how many have been rolled."""

    def __init__(self, dice: Dice) -> None:
        self.rolled = 0
        self._dice = dice

    def roll(self, count: int) -> Faces:
        self.rolled += count
        return self._dice.roll(count)

    def pick(self, among: int) -> int:
        return self._dice.pick(among)


def throw(dice: Dice, count: int, sides: int) -> Faces:
    """Dice of any size."""
    return dice.roll(count) if sides == 6 else tuple(dice.pick(sides) + 1 for _ in range(count))


def check_faces(faces: Iterable[int]) -> Faces:
    """The faces, if a d6 can show every one."""
    checked = tuple(faces)
    for face in checked:
        if face not in FACES:
            raise Invalid(f"A d6 cannot show {face}. Give faces from 1 to 6, like 6 3 2 1.")
    return checked


def spaced(faces: Faces) -> str:
    """Faces as they are typed: 6 3 2 1."""
    return " ".join(map(str, faces))
