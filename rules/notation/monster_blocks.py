"""Cutting T&T text into one block for each kind of monster."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules import limits
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation import counts
from rules.notation.counts import Count
from rules.notation.facts import ASIDES, LINKS, only_facts
from rules.notation.library import Library
from rules.notation.monster_facts import SPECIAL_LABELS, MonsterReader
from rules.notation.monster_names import BEFORE_GEAR, NAME_ENDS, inverts, take_count_and_name, take_head, without_gear
from rules.notation.plurals import is_plural
from rules.notation.prose import DESCRIPTIONS, has_verb, is_sentence, is_title, names_things
from rules.notation.ratings import Rating, find_ratings
from rules.notation.reading import MissingRating
from rules.notation.tokens import DICE, NUMBER, WORD, Cursor, words

EXAMPLE = "8 goblins MR 15, spear 3D+1, armor 9"

_SEPARATORS = words("; , and plus & + led .") | {"\n"}
_FARTHEST_NAME = 30  # clauses before its rating


@dataclass(slots=True)
class Block:
    text: Cursor
    rating: Rating | None  # None for a monster of the library
    count: Count | None = None
    name: str = ""
    parts: list[Cursor] = field(default_factory=list)  # what is left to read, around the name and the rating


def blocks(text: Cursor, reader: MonsterReader) -> list[Block]:
    """Each rating belongs to one block, which begins at the clause that holds its name."""
    found = _openings(text, reader)
    if not found:
        name = text.copy().up_to(*NAME_ENDS).typed
        raise MissingRating(f"{quoted(text.typed)} needs a Monster Rating, as one number. Like this: {EXAMPLE}", name)
    heading = text.part(text.at, found[0].text.at)
    if not heading.word_count or only_facts(take_head(found[0].text.copy(), reader), reader.fact):
        found[0].text.at = text.at
        heading.rest()
    for block, following in pairwise(found):
        block.text.end = following.text.at
    for block in found:
        limits.check(block.text.last.end - block.text.peek().start, limits.LINE, "characters for one monster")
        _take_name(block, reader)
    found[0].parts.insert(0, heading)
    return found


def _openings(text: Cursor, reader: MonsterReader) -> list[Block]:
    """A block for each monster, of which only the start and the rating are known so far."""
    ratings = deque(find_ratings(text))
    found: list[Block] = []
    since_rating: list[Cursor] = []
    for clause in _clauses(text, list(ratings)):
        if rating := _take_rating(clause, ratings, is_first=not found):
            named = _naming_clause(clause, rating, since_rating, reader)
            if named is not None or not found:
                found.append(Block(text.part(named.at if named else text.at), rating))
            else:
                _rate_again(found[-1], rating)
            since_rating = []
        elif reader.library.monsters and _names_library_monster(clause, reader.library):
            found.append(Block(text.part(clause.at), None))
            since_rating = []
        else:
            since_rating.append(clause)
        limits.check(len(found), limits.FIGHTERS, "fighters in a battle")
        if not ratings and not reader.library.monsters:
            break
    return found


def _take_rating(clause: Cursor, ratings: deque[Rating], *, is_first: bool) -> Rating | None:
    """Take this clause's ratings off the queue, and give the one that is a monster's own, if any is."""
    own = []
    while ratings and ratings[0].start < clause.end:
        own.append(ratings.popleft())
    if not own or _is_prose(clause, own[0], is_first=is_first):
        return None
    if any(not has_verb(clause.part(own[0].end, other.start)) for other in own[1:]):
        raise _two_ratings(clause)
    if own[0].full is None:
        raise Invalid(f"{quoted(clause.typed)} needs a Monster Rating, as one number or dice. Like this: {EXAMPLE}")
    return own[0]


def _rate_again(block: Block, rating: Rating) -> None:
    """A rating without a name is for the monster before it, which may be the library's."""
    if block.rating is None:
        block.rating = rating
    elif block.rating.full != rating.full:
        raise _two_ratings(block.text.part(block.text.at, rating.end))


def names_library_monster(text: Cursor, library: Library) -> bool:
    return bool(library.monsters) and any(_names_library_monster(part, library) for part in _clauses(text, []))


def _clauses(text: Cursor, ratings: list[Rating]) -> Iterator[Cursor]:
    """A line of specials, notes or description is one clause, so that nothing in it opens a block."""
    cursor = text.copy()
    inside_ratings = {place for rating in ratings for place in range(rating.start + 1, rating.end)}
    start = cursor.at
    while cursor.at < cursor.end:
        key = cursor.tokens[cursor.at].key
        if cursor.at == start and _opens_description(cursor):
            cursor.up_to("\n")
        elif key in _SEPARATORS and cursor.at not in inside_ratings and _separates(cursor):
            if cursor.at > start:
                yield cursor.since(start)
            cursor.at += 2 if key == "led" else 1
            start = cursor.at
        else:
            cursor.skip()
    yield text.part(start)


def _opens_description(cursor: Cursor) -> bool:
    if cursor.peek(1).key != ":" and cursor.peek(2).key != ":":
        return False
    rest = cursor.copy()
    return bool(rest.phrase(SPECIAL_LABELS) or rest.take("note", "notes")) and rest.key == ":"


def _separates(cursor: Cursor) -> bool:
    key = cursor.key
    if key == "+":
        ahead = 2 if cursor.peek(1).kind in (NUMBER, DICE) else 1
        name = cursor.peek(ahead)
        is_name = name.kind == WORD or name.key == "×"
        return cursor.stands_apart() and is_name and name.key not in ("add", "adds", "mr" if ahead > 1 else "")
    if key == "led":
        return cursor.peek(1).key == "by"
    if key == "and":
        return not counts.continues_spelt_count(cursor)
    if key == "&":
        return cursor.stands_apart()
    return cursor.at_full_stop() if key == "." else True


def _two_ratings(text: Cursor) -> Ambiguous:
    return Ambiguous(
        f"{quoted(text.typed)} has two ratings. Put a comma between monsters, like chief MR 30, ogre MR 50."
    )


def _is_prose(clause: Cursor, rating: Rating, *, is_first: bool) -> bool:
    """As "regenerates 5 MR a turn" is."""
    head = clause.part(clause.at, rating.start)
    if _opens_description(clause):
        return True
    head = head.until(lambda at: at.key in ("(", "[") or (at.key in BEFORE_GEAR and at.at > clause.at))
    return has_verb(head) and (not is_first or clause.tokens[rating.start].kind == NUMBER)


def _naming_clause(clause: Cursor, rating: Rating, earlier: list[Cursor], reader: MonsterReader) -> Cursor | None:
    """The clause that holds the name of this rating's monster: its own, or one since the last rating."""
    head = take_head(clause.part(clause.at, rating.start), reader)
    if _is_name(head, clause):
        return _start_of_name(clause, head, earlier, reader)
    places = [place for place in range(len(earlier))[-_FARTHEST_NAME:] if _may_name(earlier[place], reader)]
    after = _after_opening_rating(clause.part(rating.end))
    opens_clause = not head.word_count and rating.start - clause.at < 3
    names_itself = opens_clause and _follows_as_name(after, reader)
    if names_itself and len(earlier) - 1 not in places:
        return clause
    if not places:
        return earlier[-1] if earlier and _is_title_line(earlier[-1]) else None
    place = max(places, key=lambda place: (_likeness_to_name(earlier, place, places), place))
    return _start_of_name(earlier[place], take_head(earlier[place].copy(), reader), earlier[:place], reader)


def _after_opening_rating(after: Cursor) -> Cursor:
    while after.take(",", ":", ")", "each"):
        pass
    return after


def _follows_as_name(after: Cursor, reader: MonsterReader) -> bool:
    """Whether the words after a rating are a name, as in "MR 50 ogre", and no gear or prose."""
    head = take_head(after.copy(), reader)
    return _is_name(head, head) and not has_verb(without_gear(head, reader)) and not only_facts(after, reader.fact)


def _may_name(clause: Cursor, reader: MonsterReader) -> bool:
    head = take_head(clause.copy(), reader)
    name = without_gear(head, reader).copy()
    counts.pass_count(name)
    if name.at > head.at and head.key not in ("a", "an") and clause.peek(-1).key == "+" and names_things(name):
        return False  # the end of "5 dice + 1 tower shield"
    return _is_name(head, clause) and not is_sentence(name) and not only_facts(clause, reader.fact)


def _likeness_to_name(earlier: list[Cursor], place: int, places: list[int]) -> int:
    """A name is likeliest to have a count, then to have a line to itself, then to stand just before the rating."""
    clause = earlier[place]
    opens_line = clause.peek(-1).key in ("", "\n")
    ended_by = clause.tokens[clause.end].key
    is_last = place == len(earlier) - 1
    ends_prose = ended_by == "\n" and place - 1 in places and clause.peek(-1).key in (",", "and", ".")
    if is_last and ended_by != "." and not ends_prose:
        return 4
    if (
        counts.starts_with_count(clause)
        and clause.key not in ("a", "an")
        and not names_things(clause.part(clause.at + 1))
    ):
        return 3
    if opens_line:
        return 2 if ended_by == "\n" else 1
    return 0


def _is_title_line(clause: Cursor) -> bool:
    """As "Pike" is on the line above a rating that has no other name, though it could be a weapon."""
    return clause.peek(-1).key == "\n" and clause.word_count == len(clause) and is_title(clause)


def _start_of_name(clause: Cursor, name: Cursor, earlier: list[Cursor], reader: MonsterReader) -> Cursor:
    """The clause before this one if the name begins there, as "Eel, Giant" and "black and white cat" do."""
    if not earlier or earlier[-1].end != clause.at - 1:
        return clause
    previous = earlier[-1]
    half = previous.copy()
    while half.peek().kind in (NUMBER, DICE):
        half.next()
    opens_monster = half.at > previous.at or previous.peek(-1).key in ("", ":", "\n", ";")
    if not opens_monster or not half.word_count == len(half) <= 2:
        return clause
    if clause.peek(-1).key in ("and", "&"):
        is_whole = is_plural(half.typed) or counts.starts_with_count(name) or name.key == "the"
        is_about_another = previous.peek(-1).key not in ("", ":") and (
            is_sentence(half) or only_facts(previous, reader.fact)
        )
        return clause if not half or is_whole or is_about_another else previous
    return previous if clause.peek(-1).key == "," and inverts(half.typed, name.typed) else clause


def _is_name(head: Cursor, clause: Cursor) -> bool:
    """Whether the head holds a word that is no mere link, and is no label."""
    has_word = any(
        token.kind not in (NUMBER, DICE) and not token.is_punctuation and token.key not in LINKS for token in head
    )
    return (has_word or head.typed == "It") and not _is_label(head, clause.part(head.end))


def _is_label(head: Cursor, after: Cursor) -> bool:
    """As "Type" is in "Type: Fish MR: 90". "Loot goblin: MR 30" only begins like one."""
    if not after.take(":"):
        return False
    has_no_value = after.key in (*LINKS, "mr", "monster", "m")
    rating_follows = has_no_value or not after or after.peek(1).key == "mr"
    more = head.copy()
    if more.phrase(ASIDES) or more.phrase(DESCRIPTIONS):
        return not (more and rating_follows)
    return after.peek().kind == WORD and not has_no_value and head.key != "name"


def _names_library_monster(clause: Cursor, library: Library) -> bool:
    name = clause.copy().up_to(*(NAME_ENDS - {"-"}), *BEFORE_GEAR)
    if not 0 < len(name) <= 12:
        return False
    try:
        return library.monster(counts.counted(name)[1]) is not None
    except Ambiguous:
        return False


def _take_name(block: Block, reader: MonsterReader) -> None:
    """The name stands before the first figure, or just after a rating that opens the block."""
    text = block.text
    rating = block.rating
    before = text.part(text.at, rating.start if rating else text.end)
    after = text.part(rating.end if rating else text.end)
    if before.peek(1).key == ":" and before.take("name"):
        before.next()
    opening = before.copy()
    count = counts.take_count(opening)
    if rating and all(token.is_punctuation for token in opening):
        before.rest()
        block.count, block.name = take_count_and_name(_after_opening_rating(after), count, reader)
    else:
        block.count, block.name = take_count_and_name(before, None, reader)
    if not block.name:
        raise Invalid(f"{quoted(text.typed)} needs a name. Like this: {EXAMPLE}")
    while before.last.key in ("it", "they", "each", "has", "have", "with", "a", "an"):
        before.end -= 1  # these lead into the rating
    block.parts = [before, after]
