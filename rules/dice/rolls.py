"""Dice expressions as data, and rolling them. `rules.notation.dice` reads them from text."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import add, floordiv, mul, sub
from typing import Literal

from rules import limits
from rules.dice import Dice, throw
from rules.errors import Invalid, quoted

MOST_TOTAL = 10**12

Operator = Literal["+", "-", "*", "/"]
Comparison = Literal[">=", "<=", ">", "<", "="]
# T&T: spelt as 3D, so that its sixes are counted. fate: faces of -1, 0 and 1. d66: two d6 as tens and units
PoolKind = Literal["plain", "T&T", "fate", "d66"]
_OPERATIONS: dict[Operator, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one size: 4d6kh3."""

    text: str
    count: int
    sides: int
    kind: PoolKind = "plain"
    keep: int | None = None  # None: all of them
    keep_lowest: bool = False
    explodes: frozenset[int] = frozenset()  # a die that shows one of these grows by another
    matches: bool = False  # when all are alike, add and roll over
    rerolls: frozenset[int] = frozenset()
    rerolls_once: bool = False


@dataclass(frozen=True, slots=True)
class Thrown:
    """The total of one of an expression's pools."""

    place: int


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Term"
    operator: Operator
    right: "Term"


Term = int | Thrown | Operation


@dataclass(frozen=True, slots=True)
class Target:
    comparison: Comparison
    number: int


@dataclass(frozen=True, slots=True)
class Expression:
    text: str  # as typed
    term: Term
    pools: tuple[Pool, ...] = ()
    target: Target | None = None


@dataclass(frozen=True, slots=True)
class RollRequest:
    """All that a plain roll may say: "6x 4d6kh3 for attributes"."""

    text: str  # as typed, without the comment
    expressions: tuple[Expression, ...]  # one for each roll to be made
    comment: str = ""


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    kept: bool = True
    extra: bool = False  # earned by an explosion, a double, a triple or a reroll


@dataclass(frozen=True, slots=True)
class PoolRoll:
    """Stored, as part of a `Roll`."""

    text: str
    sides: int
    dice: tuple[Die, ...]  # in the order rolled
    kind: PoolKind = "plain"
    explodes: tuple[int, ...] = ()
    rerolls: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        faces = [die.face for die in self.dice if die.kept]
        return 10 * sum(faces[::2]) + sum(faces[1::2]) if self.kind == "d66" else sum(faces)


@dataclass(frozen=True, slots=True)
class Roll:
    expression: str
    pools: tuple[PoolRoll, ...]  # in the order typed and rolled
    total: int
    rounded: bool = False  # it has a division, which rounds down
    target: Target | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, kept or dropped."""
        return tuple(die.face for pool in self.pools for die in pool.dice)


def roll(expression: Expression, dice: Dice) -> Roll:
    return _Roller(dice).roll(expression)


def roll_request(request: RollRequest, dice: Dice) -> tuple[Roll, ...]:
    """The limit on dice is for all its rolls together."""
    return tuple(map(_Roller(dice).roll, request.expressions))


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.thrown = 0

    def roll(self, expression: Expression) -> Roll:
        pools = tuple(map(self._pool, expression.pools))
        try:
            total = _value(expression.term, pools)
        except ZeroDivisionError:
            raise Invalid(f"{quoted(expression.text)} divides by zero. Like 1d6/2.") from None
        limits.check(abs(total), MOST_TOTAL, "as the total of a roll")
        return Roll(expression.text, pools, total, _divides(expression.term), expression.target)

    def _pool(self, pool: Pool) -> PoolRoll:
        if pool.kind == "fate":
            dice = [Die(face - 2) for face in self._throw(pool.count, 3)]
        elif pool.kind == "d66":
            dice = [Die(face) for face in self._throw(2 * pool.count, 6)]
        else:
            dice = self._dice(pool)
        explodes, rerolls = (tuple(sorted(faces)) for faces in (pool.explodes, pool.rerolls))
        return PoolRoll(pool.text, pool.sides, tuple(dice), pool.kind, explodes, rerolls)

    def _dice(self, pool: Pool) -> list[Die]:
        """Rerolls come first, then explosions, then keeping. A die is kept or dropped with all that it grew by."""
        dice = [Die(face) for face in self._throw(pool.count, pool.sides)]

        def throw_more(count: int) -> range:
            dice.extend(Die(face, extra=True) for face in self._throw(count, pool.sides))
            return range(len(dice) - count, len(dice))

        chains = [[place] for place in range(pool.count)]  # each die, as its places in `dice`
        while again := [chain for chain in chains if dice[chain[0]].face in pool.rerolls]:
            for chain, place in zip(again, throw_more(len(again)), strict=True):
                dice[chain[0]] = replace(dice[chain[0]], kept=False)
                chain[0] = place
            if pool.rerolls_once:
                break
        while growing := [chain for chain in chains if dice[chain[-1]].face in pool.explodes]:
            for chain, place in zip(growing, throw_more(len(growing)), strict=True):
                chain.append(place)
        while pool.matches and len({dice[chain[0]].face for chain in chains[-pool.count :]}) == 1:
            chains += [[place] for place in throw_more(pool.count)]
        if pool.keep is not None:
            chains.sort(key=lambda chain: sum(dice[place].face for place in chain), reverse=not pool.keep_lowest)
            for place in (place for chain in chains[pool.keep :] for place in chain):
                dice[place] = replace(dice[place], kept=False)
        return dice

    def _throw(self, count: int, sides: int) -> tuple[int, ...]:
        self.thrown += count
        limits.check(self.thrown, limits.DICE, "dice in a roll")
        return throw(self.dice, count, sides)


def _value(term: Term, pools: tuple[PoolRoll, ...]) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Thrown):
        return pools[term.place].total
    return _OPERATIONS[term.operator](_value(term.left, pools), _value(term.right, pools))


def _divides(term: Term) -> bool:
    return isinstance(term, Operation) and (term.operator == "/" or _divides(term.left) or _divides(term.right))
