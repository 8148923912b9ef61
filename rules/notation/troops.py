"""One side's troops in the d6 system: from "12 orcs" to a module's whole stat line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules import limits, names
from rules.d6.model import DEFAULT_MORALE, Troop, hit_dice
from rules.d6.muster import merged
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation import counts
from rules.notation.bestiary import Bestiary
from rules.notation.hit_dice import LABEL, MARK, mark, unmark
from rules.notation.plurals import is_plural, singular
from rules.notation.text import masked, tidy, unquote

_PROSE_LABELS = (
    r"#\s?att?s?|atts?|atks?|attacks?|no\.? of attacks|dmg|dam|damage(?:/attack)?|sa|sd|special(?: \w+)?|saves?(?: as)?"
    r"|sv|al|alignment|size|sz|int|intelligence|tt|treasure(?: type)?|frequency|magic resistance"
)
_NUMBER_LABELS = (
    r"ac|armou?r class|hps?|hit points|mv|move(?:ment)?|d|at|ml|mr|thac0|xp|exp|x\.p\.|na|no\.? appearing|% in lair"
)
# Labels that are ordinary words count only in capitals or before a colon or figure: "3 special guards" is a name.
STAT = re.compile(
    rf"(?<![\w'’-])(?:(?:{_NUMBER_LABELS}|{_PROSE_LABELS}) ?(?:[:=]|[-+(]?\d)|(?:{_PROSE_LABELS}) [a-z]\d"
    r"|(?-i:AL|SZ|SA|SD|TT|MR|Att|Save|D(?= by)) \w|\d+ ?(?:hps?|xp)\b)",
    re.IGNORECASE,
)
_PROSE = re.compile(rf"(?:{_PROSE_LABELS}|d|at)\b", re.IGNORECASE)
_HOME = (
    r"(?:(?:at|on|in|defending) (?:their |its )?)?home(?: (?:turf|ground))?|defending(?: (?:their|its|the) \w+)?"
    r"|in (?:their|its) lair"
)
TAG = re.compile(
    rf"(?:^| )(?:(?P<home>{_HOME})|morale(?: ?[:=]? ?(?P<score>\d+)| on)?(?P<morale>)|(?P<undead>undead)|each|apiece)$",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(
    r"\n|;|,(?!\d{3}\b)|(?<!\d),|\+| & | / | \| |:(?=\s)| - (?!\d+$)|\.(?= \d)|\b(?:and|plus)\b|\bwith(?= \d| an? )",
    re.IGNORECASE,
)
_SPELT_AND = re.compile(rf"\b(hundred|thousand) and (?=(?:{'|'.join(counts.WORDS)})\b)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Roster:
    troops: tuple[Troop, ...]
    home: bool = False
    morale: int | None = None


@dataclass(slots=True)
class _Group:
    name: str = ""
    count: int | None = None
    halves: int | None = None
    undead: bool = False
    in_stats: bool = False  # a stat line has begun
    in_prose: bool = False  # the last stat was one that runs on in words, as attacks do


def read_troops(text: str, bestiary: Bestiary) -> Roster:
    return _Reader(bestiary).read(text)


class _Reader:
    """Cuts a roster into clauses. Each clause opens a group, or says more about the last one."""

    def __init__(self, bestiary: Bestiary) -> None:
        self.bestiary = bestiary
        self.groups: list[_Group] = []
        self.home = False
        self.morale: int | None = None

    def read(self, text: str) -> Roster:
        marked = mark(_SPELT_AND.sub(r"\1 ", tidy(text)))
        for separator, clause, aside in _clauses(marked):
            self._clause(separator, clause)
            for _, remark, _ in _clauses(re.sub(r"[()\[\]]", " ", aside)):
                self._remark(remark, alone=not re.search("[,;]", aside))
            limits.check(len(self.groups), 10 * limits.KINDS, "groups in a roster")
        if not self.groups:
            raise Invalid("There is nobody on this side. Give it troops, like 12 orcs.")
        return Roster(merged(self._troop(group) for group in self.groups), self.home, self.morale)

    def _clause(self, separator: str, clause: str) -> None:
        last = self.groups[-1] if self.groups else None
        marks = MARK.findall(clause)
        if len(marks) > 1:
            raise Ambiguous(
                f"{_shown(clause)} gives hit dice twice. Put a comma between groups, like 2 guards HD 1, 1 chief HD 4."
            )
        stat = STAT.search(clause)
        head, stats = (clause[: stat.start()], clause[stat.start() :]) if stat else (clause, "")
        before, _, after = MARK.sub("\n", head).partition("\n")
        before, undead = self._untagged(re.sub(r" (?:at|of|with|@) $", "", before))
        after, undead_after = self._untagged(after)
        if re.search(LABEL, MARK.sub("", clause), re.IGNORECASE):
            raise Invalid(f"I cannot read the hit dice in {_shown(clause)}. Like HD 2, HD 4+1, HD 1-1 or HD 1/2.")
        if after and counts.leading(before)[1] and not re.fullmatch(r"[x×] ?\d+", after, re.IGNORECASE):
            raise Ambiguous(
                f"{_shown(clause)} has words on both sides of its hit dice. "
                "Put a comma and a space between groups, like 12 orcs HD 1, 3 ogres."
            )
        words = f"{before} {after}".strip()
        if words and not (last and self._runs_on(last, separator, words, has_dice=bool(marks))):
            self._name(last, separator, words)
        elif not self.groups and (marks or stats):
            self.groups.append(_Group())
        if self.groups:
            group = self.groups[-1]
            group.undead |= undead or undead_after
            for letters in marks:
                self._set_dice(group, letters)
            if stats:
                group.in_stats, group.in_prose = True, bool(_PROSE.match(stats))

    def _runs_on(self, last: _Group, separator: str, words: str, *, has_dice: bool) -> bool:
        """Whether these words only continue a stat line, as in "hp 4, 8, 9" or "Att 2 claws, 1 bite"."""
        if not last.in_stats or has_dice:
            return False
        if not re.search(r"[^\W\d]{2}", words):
            return separator != "\n"
        name = re.sub(r"^\d+ ?[x×]? ", "", words)
        return last.in_prose and separator not in ("\n", ";") and not self.bestiary.find(name)

    def _name(self, last: _Group | None, separator: str, words: str) -> None:
        count, name = counts.counted(words)
        if last and separator != "\n" and not last.name and (count is None or last.count is None):
            last.name, last.count = name, last.count if count is None else count
        elif last and not name and last.count is None and separator in (",", ":", "-"):
            last.count = count
        elif last and separator in ("and", "&") and count is None and not self._is_whole(last):
            last.name += f" {separator} {name}"
        else:
            self.groups.append(_Group(name, count))

    def _is_whole(self, group: _Group) -> bool:
        return group.halves is not None or self.bestiary.find(group.name) is not None

    def _remark(self, remark: str, *, alone: bool) -> None:
        """Something in brackets: hit dice, a count, a tag, or a detail that the d6 system has no use for."""
        rest, undead = self._untagged(MARK.sub("", remark))
        self.home |= rest.casefold() in ("defender", "defenders")
        if not self.groups:
            return
        group = self.groups[-1]
        group.undead |= undead
        for letters in MARK.findall(remark):
            self._set_dice(group, letters)
        if re.search(LABEL, rest, re.IGNORECASE) and re.search(r"[\d?]", rest):
            raise Invalid(f"I cannot read the hit dice in {_shown(remark)}. Like HD 2, HD 4+1 or HD 1/2.")
        number = re.fullmatch(rf"([x×] ?)?({counts.DIGITS})( ?[x×])?", remark, re.IGNORECASE)
        if number and (number[1] or number[3] or (alone and not group.in_stats and group.halves is None)):
            group.count = counts.agreed(group.count, counts.whole(number[2]), f"{group.name} ({remark})")

    def _set_dice(self, group: _Group, letters: str) -> None:
        if group.halves not in (None, unmark(letters)):
            raise Ambiguous(
                f"{quoted(group.name)} has two different hit dice. Give each group its own line, like 1 chief HD 4."
            )
        group.halves = unmark(letters)

    def _untagged(self, text: str) -> tuple[str, bool]:
        """The text without the tags that end it, and whether one of them was "undead"."""
        text, undead = text.strip().rstrip(" .!-"), False
        while tag := TAG.search(text):
            rest = text[: tag.start()].strip()
            undead |= bool(tag["undead"])
            if tag["undead"] and rest and not counts.leading(rest)[1]:
                break  # "6 undead": the tag is the name
            self.home |= bool(tag["home"])
            if tag["morale"] is not None:
                self.morale = counts.whole(tag["score"]) if tag["score"] else DEFAULT_MORALE
            text = rest
        return text, undead

    def _troop(self, group: _Group) -> Troop:
        if not group.name:
            raise Invalid("A group has a count or hit dice but no name. Like this: 12 orcs HD 1.")
        name = names.clean(unquote(group.name))
        if stray := re.search(r"(?<!level)(?:^| )(\d+|[½¼]|\d+/\d+)(?: |$)", name, re.IGNORECASE):
            raise Ambiguous(
                f"What is the {stray[1]} in {quoted(name)}? Put the count first, label hit dice, and put a comma "
                "between groups, like 12 orcs HD 1, 3 ogres."
            )
        beast = self.bestiary.find(name)
        if group.count is None and is_plural(name) and (beast or name.islower()):
            raise Invalid(f"How many {name}? Put the count first, like 12 {name}.")
        count = 1 if group.count is None else group.count
        counts.check_count(count, name, limits.TROOPS, "troops a side")
        undead = group.undead or "undead" in names.key(name).split() or bool(beast and beast.undead)
        if beast:
            stated = group.halves is not None
            return Troop(beast.plural, count, group.halves or beast.halves, 0, undead, not stated, beast.name)
        if group.halves is None:
            near = self.bestiary.suggest(name)
            hint = (
                f" Did you mean {near.plural if count > 1 else near.name} (HD {hit_dice(near.halves)})?" if near else ""
            )
            raise Invalid(
                f"I do not know the hit dice of {quoted(name)}.{hint} Give them like this: {count} {name} HD 2"
            )
        one = singular(name) if count > 1 else name
        return Troop(name, count, group.halves, undead=undead, single=one if one != name else "")


def _clauses(text: str) -> Iterator[tuple[str, str, str]]:
    """Each clause with the separator before it, and what it has in brackets."""
    mask, start, separator = masked(text), 0, ""
    for cut in (*_SEPARATOR.finditer(mask), None):
        end = cut.start() if cut else len(text)
        spans = [found.span() for found in re.compile("\x01+").finditer(mask, start, end)]
        clause = " ".join(mask[start:end].replace("\x01", " ").split())
        if clause or spans:
            yield separator, clause, "\n".join(text[a:b] for a, b in spans)
        if cut and (clause or spans or separator != "\n"):
            separator = cut[0].strip(" ").casefold()
        start = cut.end() if cut else end


def _shown(clause: str) -> str:
    return quoted(MARK.sub(lambda found: f"HD {hit_dice(unmark(found[1]))}", clause))
