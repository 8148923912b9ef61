"""What a reading needs from its caller, and what it has to tell whoever typed the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.bestiary import Beast, name_key
from rules.dice import Dice, Faces
from rules.dice.rolls import Roll, roll
from rules.errors import Ambiguous, Invalid, quoted
from rules.library import NO_LIBRARY, Library, Monster
from rules.notation.dice import read_expression
from rules.notation.numbers import is_dice, number_of


@dataclass(frozen=True, slots=True)
class Noted:
    """Words that were kept as a note, and change no figure."""

    about: str  # the name of the monster, troop or character
    text: str


@dataclass(frozen=True, slots=True)
class Rolled:
    purpose: str  # "number of orcs", "MR of Cutpurse"
    roll: Roll


@dataclass(frozen=True, slots=True)
class Question:
    """A figure that a text leaves out, with a guess at it or with its answer."""

    name: str  # of the creature, as typed
    figure: Literal["count", "HD", "MR"]
    answer: int  # hit dice are in halves
    refusal: str = ""  # what to say where nobody can be asked
    like: str = ""  # what else is that strong, such as the creatures of which it may be a misspelling

    @property
    def key(self) -> tuple[str, str]:
        return name_key(self.name), self.figure


@dataclass(frozen=True, slots=True)
class Draft:
    """Text that is no notation, written out as notation by guesswork."""

    texts: tuple[str, ...]  # one in place of each text that the reader was given
    notes: tuple[Noted, ...] = ()  # all that was left out of them
    doubts: tuple[str, ...] = ()  # sentences about what most needs checking
    joint: str = " vs "  # what stands between the texts, where they are shown as one
    questions: tuple[Question, ...] = ()  # what the texts still leave out

    @property
    def line(self) -> str:
        return "; ".join(filter(None, self.joint.join(self.texts).splitlines()))


@dataclass(slots=True)
class Reading:
    """Give one to a reader, and show what it has collected afterwards. Use it for one command only."""

    dice: Dice | None = None  # None: dice in place of a number are refused
    library: Library = NO_LIBRARY
    noted: list[Noted] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    rolled: list[Rolled] = field(default_factory=list)
    asks: bool = False  # someone can be shown a draft, so none is acted on
    earlier: tuple[Rolled, ...] = ()  # rolls of the text that this one corrects, which stand
    answers: tuple[Question, ...] = ()

    def trial(self) -> "Reading":
        """For finding out whether a text can be read, without rolling or telling anything."""
        return Reading(_MiddlingDice(), self.library, answers=self.answers)

    def go_ahead(self, draft: Draft) -> None:
        """Stop, so that the draft is shown. With nobody to ask, it is a warning."""
        if self.asks:
            raise Unconfirmed(draft)
        self.remarks += [f"I read this as: {draft.line}", *draft.doubts]
        self.noted += draft.notes

    def answer_to(self, question: Question) -> int | None:
        return next((one.answer for one in self.answers if one.key == question.key), None)

    def remark(self, sentence: str) -> None:
        self.remarks.append(sentence)

    def remark_on_entry(self, entry: Beast | Monster) -> None:
        if entry.guess:
            self.remark(f"Your library's {entry.name} is no notation, so I read it as: {entry.guess}")

    def settle(self, count: str, purpose: str) -> int:
        """A number as it is, or dice rolled once and recorded."""
        if not is_dice(count):
            return number_of(count)
        amount = read_expression(count)
        if self.dice is None:
            raise Ambiguous(f"How many is {quoted(amount.text)}, as the {purpose}? Give one whole number, like 12.")
        standing = [one for one in self.earlier if one.roll.expression.casefold() == amount.text.casefold()]
        if standing:
            same = next((one for one in standing if one.purpose == purpose), standing[0])
            self.earlier = tuple(one for one in self.earlier if one is not same)
        made = same.roll if standing else roll(amount, self.dice)
        self.rolled.append(Rolled(purpose, made))
        return made.total


class _MiddlingDice:
    def roll(self, count: int) -> Faces:
        return tuple(4 - place % 2 for place in range(count))

    def pick(self, among: int) -> int:
        return among // 2


def with_notes(texts: Sequence[str], notes: Sequence[Noted]) -> list[str]:
    """Each note under the next line that names whom it is about, or else under the last with a figure."""
    cut = [re.split(r"(\s+vs\s+|\n)", text) for text in texts]
    lines = [(pieces, place, pieces[place]) for pieces in cut for place in range(0, len(pieces), 2)]
    last = next((line for line in lines[::-1] if re.search(r"\d", line[2])), lines[-1])
    # A line takes a second note only when its namesakes have one each. One with no figure may be a side's name.
    free = sorted(lines * 2, key=lambda line: not re.search(r"\d", line[2]))
    for note in notes:
        name = re.compile(rf"(?<!\w){re.escape(note.about)}(?:e?s)?(?!\w)")
        named = next((n for n, line in enumerate(free) if note.about and name.search(line[2])), None)
        pieces, place, _ = last if named is None else free.pop(named)
        pieces[place] += f"\nnote: “{note.text.replace('”', chr(34))}”"
    return ["".join(pieces) for pieces in cut]


class NotNotation(Ambiguous):
    """No row of a table fits this text. Where a draft can be made, it is made instead."""

    @property
    def clause(self) -> str:
        return re.split(r"[,;\n]", str(self.args[0]).lstrip(" ,;.:)\n"))[0]

    def __str__(self) -> str:
        return f"I cannot read {quoted(self.clause)}. Give a figure with its label, like ST 22, and words after note:"


class Unconfirmed(Ambiguous):
    """The draft must be shown, and accepted, before anything is done."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft

    def __str__(self) -> str:
        return f"I would have to guess at that. Give it like this: {self.draft.line}"


class MissingCount(NotNotation):
    """A name in the plural has no count."""

    def __str__(self) -> str:
        return f"How many {self.args[0]}? Put the count first, like 12 {self.args[0]}."


class Unanswered(Invalid):
    """The text leaves out figures that cannot be looked up."""

    def __init__(self, questions: tuple[Question, ...]) -> None:
        super().__init__(questions)
        self.questions = questions

    def __str__(self) -> str:
        return self.questions[0].refusal
