"""Plain dice in words, the total first; and what a reading has rolled, or has to tell whoever typed the text."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.text.markup import Markup, paragraphs, shorten
from rules import names
from rules.dice.rolls import Die, PoolRoll, Roll
from rules.notation.dice_words import COMPARE
from rules.notation.reading import Reading, Rolled

_NEEDED = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "exactly {}"}


def roll_lines(roll: Roll, markup: Markup, *, named: bool = False) -> list[str]:
    """`named`: it stands among other rolls, so it says which it is."""
    total = f"🎲 {f'{markup.text(roll.expression)} = ' if named else ''}{markup.bold(f'{roll.total:,}')}"
    if len(roll.pools) == 1:
        return [" · ".join([total, faces(roll.pools[0]), *_remarks(roll)])]
    pools = [f"{markup.text(one.text)}: {faces(one)}" for one in roll.pools]
    return [" · ".join([total, *_remarks(roll)]), *pools]


def roll_line(roll: Roll, markup: Markup) -> str:
    """A roll that settles something else, like "🎲 gold 3d6*10 = 110 · 2 4 5"."""
    rounding = " · rounded down" if roll.rounded else ""
    return f"{markup.text(roll.expression)} = {roll.total:,} · {', '.join(map(faces, roll.pools))}{rounding}"


def faces(rolled: PoolRoll) -> str:
    """Dice that were dropped are in brackets, and those that were earned follow "then"."""
    first = [_face(die) for die in rolled.dice if not die.extra]
    earned = [_face(die) for die in rolled.dice if die.extra]
    shown = " ".join([*first, "then", *earned] if earned else first)
    return f"{shown}, as tens and units" if rolled.kind == "d66" else shown


def _face(die: Die) -> str:
    return str(die.face) if die.kept else f"({die.face})"


def _remarks(roll: Roll) -> list[str]:
    """Whatever dice bots differ on, and the verdict."""
    remarks = ["rounded down"] if roll.rounded else []
    for pool in roll.pools:
        if pool.rerolls not in ((), (1,)):
            remarks.append(f"rerolls {_span(pool.rerolls)}")
        if pool.explodes not in ((), (pool.sides,)):
            remarks.append(f"explodes on {_span(pool.explodes)}")
    if spite := sum(die.face == 6 and die.kept for one in roll.pools if one.kind == "T&T" for die in one.dice):
        remarks.append(f"{spite} spite")
    if roll.target:
        reached = COMPARE[roll.target.comparison](roll.total, roll.target.number)
        needed = _NEEDED[roll.target.comparison].format(roll.target.number)
        remarks.append(f"{'success' if reached else 'failure'}, needed {needed}")
    return remarks


def _span(faces: tuple[int, ...]) -> str:
    return names.listed([str(face) for face in faces])


_ROLLS_SHOWN = 8  # in a post; logs have them all
_FACES_SHOWN = 20


@dataclass(frozen=True, slots=True)
class AmountRoll:
    """Dice that stood for a count or an MR."""

    purpose: str
    expression: str
    faces: tuple[int, ...]
    total: int

    def as_rolled(self) -> Rolled:
        """For a reading in which it stands. Only its faces were kept, so they pass for one pool."""
        pool = PoolRoll(self.expression, max(self.faces, default=0), tuple(map(Die, self.faces)))
        return Rolled(self.purpose, Roll(self.expression, (pool,), self.total))


def rolls_of(reading: Reading) -> tuple[AmountRoll, ...]:
    return tuple(
        AmountRoll(purpose=one.purpose, expression=one.roll.expression, faces=one.roll.faces, total=one.roll.total)
        for one in reading.rolled
    )


def amount_lines(rolls: Sequence[AmountRoll], markup: Markup) -> list[str]:
    shown = rolls[:_ROLLS_SHOWN] if markup.medium == "discord" else rolls
    return [*(_amount_line(roll, markup) for roll in shown), *names.and_more(len(rolls) - len(shown), "rolls")]


def remark_lines(reading: Reading, markup: Markup) -> list[str]:
    """The remarks, and then what was only noted."""
    by_name: dict[str, list[str]] = {}
    for noted in dict.fromkeys(reading.noted):
        by_name.setdefault(noted.about, []).append(noted.text)
    notes = [f"{markup.name(name)}: {markup.text('; '.join(texts))}" for name, texts in by_name.items()]
    remarks = [markup.text(remark) for remark in dict.fromkeys(reading.remarks)]
    return paragraphs(remarks, [markup.bold("Kept only as notes"), *notes] if notes else [])


def _amount_line(roll: AmountRoll, markup: Markup) -> str:
    shown = roll.faces[:_FACES_SHOWN] if markup.medium == "discord" else roll.faces
    faces = " ".join(map(str, shown)) + (" …" if len(shown) < len(roll.faces) else "")
    purpose = markup.name(roll.purpose[:1].upper() + roll.purpose[1:])
    return f"🎲 {purpose}: {roll.total:,} ({markup.text(shorten(roll.expression, 20))}: {faces})"
