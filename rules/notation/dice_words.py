"""The words of a roll: its tokens, and the modifiers that may follow dice, as the common dice bots spell them."""

import re
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from operator import eq, ge, gt, le, lt
from typing import Generic, TypeVar

from rules.dice.rolls import Comparison, Pool
from rules.errors import Invalid, quoted
from rules.notation.numbers import SPELT, whole
from rules.notation.text import tidy

T = TypeVar("T")

WORD, NUMBER, DICE, MARK = "word", "number", "dice", "mark"
PUNCTUATION = frozenset(string.punctuation + "\n“”„‘’«»·•")

_LETTER = r"[^\W\d_½¼¾⅓⅛]"
_TOKEN = re.compile(
    rf"(?P<dice>\d*+[dD](?:\d+|%)|\d++[dD](?!{_LETTER}))"
    rf"|(?P<word>{_LETTER}+(?:['’]{_LETTER}+)*)"
    r"|(?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
    r"|(?P<mark>[^ ])"
)


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    text: str
    key: str  # the text in lower case
    start: int
    end: int


NOTHING = Token(kind="", text="", key="", start=-1, end=-1)


def tokenize(text: str) -> list[Token]:
    """Only spaces are in no token."""
    found = _TOKEN.finditer(text)
    return [Token(one.lastgroup or MARK, one[0], one[0].casefold(), one.start(), one.end()) for one in found]


class Phrases(Generic[T]):
    """Phrases of one or more tokens, and what each means."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        keyed = [([token.key for token in tokenize(phrase)], meaning) for phrase, meaning in meanings.items()]
        self.longest_first = sorted(keyed, key=lambda pair: -len(pair[0]))


@dataclass(slots=True)
class Cursor:
    """The tokens of a text from `at` on. Taking a token moves past it; a method that finds nothing stays put."""

    text: str
    tokens: list[Token]
    at: int = 0

    @staticmethod
    def of(text: str) -> "Cursor":
        plain = tidy(text)
        return Cursor(plain, tokenize(plain))

    def __bool__(self) -> bool:
        return self.at < len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return (self.tokens[place] for place in range(self.at, len(self.tokens)))

    @property
    def key(self) -> str:
        return self.peek().key

    @property
    def rest(self) -> str:
        """What is left, as it was typed."""
        return self.text[self.peek().start :] if self else ""

    def since(self, start: int) -> str:
        """What has been taken from that token on, as it was typed."""
        return self.text[self.tokens[start].start : self.peek(-1).end] if start < self.at else ""

    def moved_to(self, at: int) -> "Cursor":
        return Cursor(self.text, self.tokens, at)

    def peek(self, ahead: int = 0) -> Token:
        place = self.at + ahead
        return self.tokens[place] if 0 <= place < len(self.tokens) else NOTHING

    def glued(self) -> bool:
        """Whether the next token touches the one before it."""
        return self.key not in ("", "\n") and self.peek(-1).end == self.peek().start

    def next(self) -> Token:
        token = self.peek()
        self.at += bool(self)
        return token

    def take(self, *keys: str) -> bool:
        """Take the next token if it is one of these."""
        return self.key in keys and bool(self.next())

    def phrase(self, known: Phrases[T]) -> T | None:
        """Take the longest of the phrases that stands here, and give its meaning."""
        for keys, meaning in known.longest_first:
            if all(self.peek(ahead).key == key for ahead, key in enumerate(keys)):
                self.at += len(keys)
                return meaning
        return None

    def sees(self, known: Phrases[T]) -> bool:
        return self.moved_to(self.at).phrase(known) is not None


_ENDS = {"highest": "h", "high": "h", "best": "h", "lowest": "l", "low": "l", "worst": "l"}
_SPELLINGS = {
    "kh": "k, kh, keep",
    "kl": "kl",
    "dh": "dh, ph",
    "dl": "dl, pl, drop",
    "explode": "!, !!, e, ie, explode, exploding",
    "reroll": "r, rr, ir, reroll, rerolling",
    "reroll once": "ro",
    "adv": "adv, advantage, with advantage",
    "dis": "dis, disadv, disadvantage, with disadvantage",
    "daro": "daro",
    "taro": "taro",
}
MODIFIERS = Phrases({spelling: meaning for meaning, listed in _SPELLINGS.items() for spelling in listed.split(", ")})
# No label holds one of these, since whoever typed it meant it to change the total.
MODIFYING_WORDS = (
    "keep", "drop", "highest", "lowest", "explode", "exploding", "reroll", "rerolling", "adv", "advantage", "dis",
    "disadv", "disadvantage", "daro", "taro", "plus", "minus", "kh", "kl", "dh", "dl",
)  # fmt: skip
_SIGNS: dict[str, Comparison] = {">=": ">=", "≥": ">=", "<=": "<=", "≤": "<=", ">": ">", "<": "<", "=": "="}
COMPARISONS = Phrases(_SIGNS)
COMPARE = {">=": ge, "<=": le, ">": gt, "<": lt, "=": eq}


def at_modifier(cursor: Cursor) -> bool:
    """An exclamation mark after a space opens a comment, and "d2" is a drop only where it touches its dice."""
    if cursor.peek().kind == DICE:
        return cursor.key == "d1" or (cursor.glued() and cursor.key[0] == "d" and cursor.key != "d%")
    return cursor.sees(MODIFIERS) and (cursor.key != "!" or cursor.glued())


def take_modifier(cursor: Cursor, pool: Pool) -> Pool:
    """The pool under the modifier that `at_modifier` has seen."""
    if pool.kind in ("fate", "d66"):
        raise Invalid(f"{quoted(pool.text)} cannot take {quoted(cursor.peek().text)}. Roll them plain, like 4dF+1.")
    if cursor.peek().kind == DICE:
        return _keeping(pool, "dl", whole(cursor.next().key))
    word = cursor.phrase(MODIFIERS) or ""
    if word in ("daro", "taro"):
        count = 2 if word == "daro" else 3
        if pool.count != count:
            raise Invalid(f"{word} needs {count} dice, not {pool.text}. Like {count}d6 {word}.")
        return _rolling_over(pool, frozenset())
    if word == "explode":
        return _rolling_over(pool, _take_faces(cursor, pool, default=pool.sides))
    if word in ("reroll", "reroll once"):
        faces = pool.rerolls | _take_faces(cursor, pool, default=1)
        once = cursor.take("once") or word == "reroll once"
        if len(faces) == pool.sides and not once:
            raise _endless(pool)
        return replace(pool, rerolls=faces, rerolls_once=once)
    if word in ("adv", "dis"):
        if pool.count > 2:
            raise Invalid(f"{word} is for one die, not {pool.text}. Like d20 {word}, or 3d20kh1.")
        return _keeping(replace(pool, count=2), "kh" if word == "adv" else "kl", 1)
    return _take_keep(cursor, pool, word)


def _take_keep(cursor: Cursor, pool: Pool, word: str) -> Pool:
    """ "kh3", "keep the best 3" or "drop 2 lowest"."""
    is_spelt = cursor.peek(-1).key in ("keep", "drop")
    cursor.take("the")
    number = _take_number(cursor)
    if cursor.key in _ENDS:
        word = word[0] + _ENDS[cursor.next().key]
        number = _take_number(cursor) if number is None else number
    elif number is None and cursor.sees(COMPARISONS):
        raise Invalid(f"{quoted(pool.text)} can keep or drop so many dice, but not by their faces. Like 4d6kh3.")
    elif is_spelt and number is None:
        raise Invalid(f"Which dice should {pool.text} keep or drop? Like 4d6 drop lowest. A label goes after #.")
    return _keeping(pool, word, 1 if number is None else number)


def _take_number(cursor: Cursor) -> int | None:
    if cursor.key in SPELT:
        return SPELT[cursor.next().key]
    return whole(cursor.next().key) if cursor.peek().kind == NUMBER else None


def _keeping(pool: Pool, word: str, number: int) -> Pool:
    """kh and kl keep the highest or lowest. dh and dl drop them."""
    if pool.keep is not None:
        raise Invalid(f"{quoted(pool.text)} can keep or drop only once. Like 4d6kh3.")
    if word[0] == "d" and pool.matches:
        raise Invalid("Dice that roll over can be kept but not dropped. Like 3d6 taro kh3.")
    keep = pool.count - number if word[0] == "d" else number
    if not 1 <= keep <= pool.count:
        raise Invalid(f"{quoted(f'{pool.text}{word}{number}')} must keep from 1 to {pool.count} dice. Like 4d6kh3.")
    return replace(pool, keep=keep, keep_lowest=word in ("kl", "dh"))


def _take_faces(cursor: Cursor, pool: Pool, default: int) -> frozenset[int]:
    """The faces that "1", "1s", "ones" or "<3" stands for."""
    sign = cursor.phrase(COMPARISONS)
    face = 1 if cursor.take("ones") else _take_number(cursor)
    if face is not None and cursor.glued():
        cursor.take("s")
    faces = frozenset(n for n in range(1, pool.sides + 1) if COMPARE[sign or "="](n, default if face is None else face))
    if not faces or (sign and face is None):
        raise Invalid(f"No face of {quoted(pool.text)} fits {quoted(cursor.since(0)[-20:])}. Like 4d6r1 or 3d6!.")
    return faces


def _rolling_over(pool: Pool, explodes: frozenset[int]) -> Pool:
    """With no faces to explode on, it rolls over when all its dice match."""
    if pool.explodes or pool.matches:
        raise Invalid(f"{quoted(pool.text)} can explode or roll over in only one way. Like 3d6! or 2d6 daro.")
    if pool.sides in (1, len(explodes)):
        raise _endless(pool)
    return replace(pool, explodes=explodes, matches=not explodes)


def _endless(pool: Pool) -> Invalid:
    return Invalid(f"{quoted(pool.text)} would roll over for ever. Like 3d6! or 4d6r1.")
