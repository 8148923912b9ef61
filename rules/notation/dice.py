"""Reading dice. docs/dice.md lists the forms.

rolls   = [repeats] sum [target] {";" [repeats] sum [target]} [label]
sum     = product {("+" | "-") product}
product = atom {("*" | "/") atom}
atom    = ("-" atom | "(" sum ")" | dice | number) {modifier | tag}
"""

from dataclasses import replace

from rules import limits
from rules.dice.rolls import Expression, Operation, Operator, Pool, PoolKind, RollRequest, Target, Term, Thrown
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation.dice_words import (
    COMPARISONS,
    DICE,
    MODIFYING_WORDS,
    NUMBER,
    PUNCTUATION,
    WORD,
    Cursor,
    Phrases,
    at_modifier,
    take_modifier,
)
from rules.notation.numbers import whole

MOST_REPEATS = 20
MOST_TERMS = 50  # numbers, dice and brackets in one expression
MOST_SIDES = 10_000

_EXAMPLE = "Like 3d6+2, 4d6kh3, 2d6 daro or 6x 3d6."
_COMMANDS = Phrases(dict.fromkeys(("/r", "/roll", "!r", "!roll", "roll"), True))
_TIMES = ("*", "x", "×")
_SUMS: dict[str, Operator] = {"+": "+", "plus": "+", "-": "-", "minus": "-"}
_PRODUCTS: dict[str, Operator] = {**dict.fromkeys((*_TIMES, "times"), "*"), "/": "/", "÷": "/"}
_OPERATORS = {*_SUMS, *_PRODUCTS, *"<>=≤≥", "^", "%"}
_SEPARATORS = (";", ",", "\n", "and")
# Modifiers of other dice bots that this one does not have.
_UNKNOWN = frozenset((
    "b", "c", "cf", "cs", "f", "h", "km", "l", "m", "ma", "max", "mi", "min", "mt", "nr", "p", "ra", "s", "sa", "sd",
    "t", "u", "ul",
))  # fmt: skip
_SCALES = frozenset(["half", "halved", "double", "doubled", "twice"])  # as the whole of a label
_LONGEST_TAG = 4  # words


def read_roll(text: str) -> RollRequest:
    """One or more plain rolls, and perhaps a label."""
    cursor = Cursor.of(text)
    cursor.phrase(_COMMANDS)
    start = cursor.at
    if cursor.key in ("+", "-") and cursor.peek(1).key == "d20":
        raise Ambiguous(f"Is {quoted(cursor.rest, 20)} advantage or disadvantage? Like d20 adv, d20 dis, or -1d20.")
    expressions = _take_repeated(cursor)
    while _at_next_roll(cursor):
        cursor.next()
        expressions += _take_repeated(cursor)
        limits.check(len(expressions), MOST_REPEATS, "repeats of a roll")
    return RollRequest(cursor.since(start), tuple(expressions), _label(cursor))


def read_expression(text: str) -> Expression:
    """An amount and nothing else: "12", or "2d6+3"."""
    cursor = Cursor.of(text)
    expression = _Parser(cursor).expression()
    if cursor:
        raise _fault(cursor, "a sign or the end")
    return expression


def starts_with_dice(text: str) -> bool:
    """Whether it opens as "2d4", "10 × 1d6" or "(1d4+1)*10" does."""
    return any(token.kind == DICE for token in Cursor.of(text).tokens[:4])


def _take_repeated(cursor: Cursor) -> list[Expression]:
    """Repeats are "6x 3d6", "6#3d6" or "6 3d6"."""
    times = 1
    following = cursor.peek(1)
    has_own_count = following.kind == DICE and following.key[0] != "d"
    if cursor.peek().kind == NUMBER and (following.key in ("x", "#") or has_own_count):
        times = whole(cursor.next().key)
        cursor.take("x", "#")
        if times < 1:
            raise Invalid(f"A roll is made at least once. {_EXAMPLE}")
        limits.check(times, MOST_REPEATS, "repeats of a roll")
    start = cursor.at
    expression = _Parser(cursor).expression()
    if not expression.pools:
        raise Invalid(f"{quoted(expression.text)} has no dice. {_EXAMPLE}")
    if sign := cursor.phrase(COMPARISONS):
        if cursor.peek().kind != NUMBER:
            raise _fault(cursor, "a number")
        target = Target(sign, whole(cursor.next().key))
        expression = replace(expression, text=cursor.since(start), target=target)
    return [expression] * times


def _at_next_roll(cursor: Cursor) -> bool:
    return cursor.key in _SEPARATORS and cursor.peek(1).kind in (NUMBER, DICE) and _has_dice(cursor)


def _has_dice(cursor: Cursor) -> bool:
    return any(token.kind == DICE for token in cursor)


def _label(cursor: Cursor) -> str:
    """What is left. Unless # or ! marks it as a label, it may hold nothing that could have changed the total."""
    if cursor and not cursor.take("#", "!"):
        if not cursor.take(",", ":", ";", "\n") and not _opens_label(cursor):
            raise _fault(cursor, "a sign or a label")
        if (notation := _first_notation(cursor)) is not None:
            raise Invalid(
                f"I do not know what {quoted(notation.rest, 20)} does in that roll. {_EXAMPLE} A label can go after #."
            )
    label = " ".join(cursor.rest.split())
    limits.check(len(label), limits.REMARK, "characters in a comment")
    return label


def _opens_label(cursor: Cursor) -> bool:
    token = cursor.peek()
    if cursor.glued() or token.kind in (NUMBER, DICE):
        return False
    if token.key == "(":
        return cursor.peek(1).kind == WORD
    return token.key not in PUNCTUATION or token.key in ('"', "“")


def _first_notation(tail: Cursor) -> Cursor | None:
    """The words from the first that looks like notation."""
    if _at_unknown_modifier(tail) or at_modifier(tail) or tail.rest.casefold() in _SCALES:
        return tail
    for place in map(tail.moved_to, range(tail.at, len(tail.tokens))):
        is_operator = place.key in _OPERATORS and place.peek(1).kind == NUMBER
        if place.peek().kind == DICE or place.key in MODIFYING_WORDS or is_operator:
            return place
    return None


def _at_unknown_modifier(cursor: Cursor) -> bool:
    """A capital alone may open a name, as in "Max", and "L1" is a saving roll's level."""
    return cursor.peek().text in _UNKNOWN or (cursor.key in _UNKNOWN - {"l"} and cursor.peek(1).kind == NUMBER)


def _fault(cursor: Cursor, wanted: str) -> Invalid:
    before = cursor.since(0)
    place = f"after {quoted(before[-40:])}" if before else "at the start"
    found = f"not {quoted(cursor.rest, 20)}" if cursor else "but it ends there"
    return Invalid(f"That roll needs {wanted} {place}, {found}. {_EXAMPLE}")


class _Parser:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.terms = 0
        self.pools: list[Pool] = []
        self.has_tags = False

    def expression(self) -> Expression:
        start = self.cursor.at
        term = self._sum()
        return Expression(self.cursor.since(start), term, tuple(self.pools))

    def _operator(self, operators: dict[str, Operator]) -> Operator | None:
        cursor = self.cursor
        following = cursor.peek(1)
        has_operand = following.kind in (NUMBER, DICE) or following.key == "("
        is_word = cursor.peek().kind == WORD and cursor.key != "x"
        if cursor.key not in operators or (is_word and not has_operand):
            return None
        return operators[cursor.next().key]

    def _sum(self) -> Term:
        term = self._product()
        while operator := self._operator(_SUMS):
            term = Operation(term, operator, self._product())
        return term

    def _product(self) -> Term:
        term = self._atom()
        while operator := self._operator(_PRODUCTS):
            term = Operation(term, operator, self._atom())
        return term

    def _atom(self) -> Term:
        cursor = self.cursor
        self.terms += 1
        limits.check(self.terms, MOST_TERMS, "numbers, dice and brackets in a roll")
        term: Term
        if cursor.key in ("+", "-"):
            return Operation(0, _SUMS[cursor.next().key], self._atom())
        if cursor.take("(", "["):
            term = self._sum()
            if not cursor.take(")", "]"):
                raise _fault(cursor, "a closing bracket")
        elif cursor.peek().kind == DICE or "df" in (cursor.key, cursor.peek(1).key):
            self.pools.append(self._dice())
            term = Thrown(len(self.pools) - 1)
        elif cursor.peek().kind == NUMBER:
            term = whole(cursor.next().key)
        else:
            raise _fault(cursor, "dice or a number")
        self._take_suffixes(follows_dice=isinstance(term, Thrown))
        return term

    def _dice(self) -> Pool:
        cursor = self.cursor
        start = cursor.at
        token = cursor.next()
        kind: PoolKind
        if token.kind == DICE:
            digits, _, faces = token.key.partition("d")
            count, sides = whole(digits or "1"), 100 if faces == "%" else whole(faces or "6")
            kind = "T&T" if token.key.endswith("d") else "d66" if sides == 66 else "plain"
        else:
            count = whole(token.key) if token.kind == NUMBER and cursor.take("df") else 1
            sides, kind = 3, "fate"
        if count < 1 or sides < 1:
            raise Invalid(f"{quoted(token.text)} needs at least one die, with at least one side. {_EXAMPLE}")
        limits.check(count, limits.DICE, "dice in a roll")
        limits.check(sides, MOST_SIDES, "sides on a die")
        return Pool(cursor.since(start), count, sides, kind)

    def _take_suffixes(self, *, follows_dice: bool) -> None:
        """A modifier after a number, as in "2d6+14 daro", is for the dice before it."""
        cursor = self.cursor
        while True:
            start = cursor.at
            if self.pools and at_modifier(cursor):
                if len(self.pools) > 1 and not follows_dice:
                    raise Ambiguous(f"Which dice is {quoted(cursor.rest, 20)} for? Put it just after them. {_EXAMPLE}")
                pool = take_modifier(cursor, self.pools[-1])
            elif self.pools and self._take_tag():
                pool = self.pools[-1]
                if not follows_dice:
                    continue
            else:
                return
            gap = "" if follows_dice and cursor.moved_to(start).glued() else " "
            self.pools[-1] = replace(pool, text=pool.text + gap + cursor.since(start))

    def _take_tag(self) -> bool:
        """Words in square brackets, or plain words that the roll goes on after. The last words of all are the label."""
        cursor = self.cursor
        rest = cursor.moved_to(cursor.at)
        if cursor.key == "[":
            while rest and rest.key != "]" and rest.peek().kind != DICE:
                rest.next()
            is_tag = rest.take("]")
        else:
            while rest.at - cursor.at < _LONGEST_TAG and rest.peek().kind == WORD and not rest.glued():
                if rest.key in MODIFYING_WORDS or rest.key in _PRODUCTS or _at_next_roll(rest):
                    break
                rest.next()
            goes_on = rest.key in (*_SUMS, *_PRODUCTS) and rest.peek(1).kind in (NUMBER, DICE)
            is_tag = rest.at > cursor.at and not _at_unknown_modifier(cursor)
            is_tag &= goes_on or _at_next_roll(rest) or (self.has_tags and not rest)
        if is_tag:
            cursor.at = rest.at
            self.has_tags = True
        return is_tag
