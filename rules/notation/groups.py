"""What the rosters of both systems share: a group's count and name, the tags of a side, and notes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.d6.model import DEFAULT_MORALE
from rules.notation import hit_dice
from rules.notation.numbers import AMOUNT, COUNT, GROUPED, IN_WORDS, NUMBER, is_dice, number_of
from rules.notation.reading import MissingCount, NotNotation
from rules.notation.table import (
    AFTER_A_COMMA,
    NOTE,
    ON_A_NEW_LINE,
    Fields,
    Found,
    Row,
    TypedField,
    digits,
    number,
    one_of,
)
from rules.notation.text import QUOTES, unquote
from rules.plurals import is_plural, singular
from rules.tnt.armory import ARMOR, ARMOR_WORDS, SHIELD_WORDS, WEAPONS, gear_key
from rules.tnt.model import NEAR, RANGES
from rules.tnt.sheet import ATTRIBUTES

Knows = Callable[[str], object]  # whether a name is a creature's, or a piece of gear's

ATTRIBUTE = one_of(alias for aliases in ATTRIBUTES.values() for alias in aliases)
RATING_LABEL = r"(?:monster rating(?: \(mr\))?|mr|m\.r\.?)"
SPECIAL_LABEL = r"specials?(?: (?:damage|abilit(?:y|ies)|attacks?|defen[cs]es?))?"
# Each of these ends a name, if a figure follows it.
_LABEL = (
    rf"(?:{RATING_LABEL}|{hit_dice.LABEL}|{hit_dice.HIT_POINTS}|{ATTRIBUTE}|cr|ac|armou?r(?: class)?|mv|move|ml"
    r"|level|lvl|lv|challenge(?: rating)?|ca|adds?|shield|(?:combat )?dice"
    r"|(?:no\.?|number) (?:appearing|encountered)|na|#app)"
)
LABELLED_FIGURE = rf"(?:{_LABEL}\.?(?: ?[:=-]| of)? ?[-+]?[\d½¼]|\b(?:[fctm]|ftr|clr|mu|thf)\d)"
# The notation's own words, which are in no name and no note.
_KEYWORD = (
    rf"(?:and|with|plus|led by|vs|versus|no|not|each|apiece|an?(?= (?!{LABELLED_FIGURE}))|{IN_WORDS}|headed"
    r"|[x×]?\d*d?\d+|[x×](?= \d)|many|several|some|total|combined"
    r"|home|defending|in lair|morale|surprised|at (?:home|range|\S+ range)"
    rf"|(?:notes?|{SPECIAL_LABEL})(?=:))(?![\w'’-])"
)
# A word of a name may be in any script, or an emoji, a mention or a link. Only "3rd" and "5-headed" open with a digit.
_FIRST_LETTER = r'(?:\d+(?:st|nd|rd|th|-(?!hd)[a-z])|[^\s\d,;:.()\[\]|/+&=×½¼·•"“-])'
_LATER_LETTER = r"(?:<[^\s<>]+>|://|\.(?=\w)|[^\s,;:.()\[\]|+=])"
_WORD = rf"(?!{_KEYWORD}|{LABELLED_FIGURE}){_FIRST_LETTER}{_LATER_LETTER}*+"
_WORDS = rf"{_WORD}(?: (?!undead\b){_WORD}){{0,7}}+"
QUOTED = "|".join(f"{opener}[^{closer}\\n]{{1,100}}{closer}" for opener, closer in QUOTES.items())
NAME = rf"(?:{QUOTED}|{_WORDS})"
COUNTED = (
    rf"(?:the |~ ?)?(?P<count>{COUNT})(?: ?[x×](?![a-z])|(?:\+|-?ish| or so)(?= [a-z]))?"
    r",?(?: of(?: the)?)?(?: |(?<=[\dx×])(?=[a-z]{3}))"
)
_BEFORE_A_NAME = rf"(?:{COUNTED}|the (?=\S))?"
HEAD = rf"{_BEFORE_A_NAME}(?P<name>{NAME})"
BETWEEN_GROUPS = r"^|[ .)\]]*+(?:[,;]?\n|(?:[,;] ?)?(?:and |plus |with (?=\d)|led by |& |\+ ?)|[,;] ?)"

# An index prints these after the name, as in "Rat, Giant".
QUALIFIERS = (
    "giant", "huge", "large", "small", "great", "greater", "lesser", "dire", "common", "normal", "wild", "young",
    "cave", "hill", "mountain", "forest", "swamp", "sea", "water", "fire", "frost", "ice", "stone", "rock", "iron",
    "black", "white", "red", "green", "blue", "brown", "gray", "grey", "poisonous", "flying",
)  # fmt: skip
# These are counted, and are no creatures.
_UNIT = re.compile(r"[gscx]p|ap|hp|gold|hits|attacks|adds|dice|armou?r", re.IGNORECASE)

GROUP = "group"
COUNT_ROWS = (
    Row("count", "x12", rf"[x×] ?(?P<n>{GROUPED})", digits),
    Row("count", "12x", rf"(?P<n>{NUMBER})[x×](?! ?[a-z])", digits),
    Row("count of the name", "(2d4)", rf"\((?!an?\))(?P<n>{COUNT})\)", digits, after=r"(?<!\d) ?"),
)
BARE_COUNT = Row("count of the plural", ": 12", rf":? (?P<n>{AMOUNT})(?=[,;\n]|$| {LABELLED_FIGURE})", digits, after="")
EACH = Row("each", "each", "each|apiece")

_DISTANCES = {"range": NEAR} | {f"{word} range": level for level, word in RANGES.items()}
D6_TAGS = (
    Row("home", "at home", r"(?:(?:at|on|in) (?:their |its )?)?home(?: (?:turf|ground|advantage))?"),
    Row("home", "defending", r"defending|in (?:their |its )?lair"),
    Row("morale", "morale 8", r"morale:? ?(?P<n>\d+)", number),
    Row("morale", "morale", "morale", lambda _: DEFAULT_MORALE),
)
TNT_TAGS = (
    Row("surprised", "surprised", "surprised"),
    Row(
        "range", "at far range", rf"at (?P<far>{one_of(_DISTANCES)})", lambda found: _DISTANCES[gear_key(found["far"])]
    ),
)
TAG_ROWS = (*D6_TAGS, *TNT_TAGS)
TAGS = ("home", "morale", "non-combatants", "surprised", "range")

LABELLED_NOTE = Row(NOTE, "note: owes 5 gold", r"notes?: ?(?P<text>“[^”\n]*+”|[^\n]++)", lambda found: found["text"])
_PLAIN_WORDS = r"[^\W\d_]++(?:['’ -][^\W\d_]++){0,5}+(?=[,;)\n]|\.?$|\.\n)"
_OTHER_LINE = r"(?P<label>[^\W\d_][^\d:,;()\n]{0,30}): ?(?P<value>[^\n]++)"
_FIGURE_THAT_ACTS = rf"\b{LABELLED_FIGURE}|^(?:{_LABEL}|gold):.*\d|\d ?(?:mr|hd|hits|adds|dice)\b|\dd\b|\(\d ?\+ ?\d"


@dataclass(slots=True)
class TypedGroup:
    """A count and a name, with all that is said of them."""

    name: str  # in quotation marks, if it was typed in them
    count: str  # as typed; empty if there is none
    fields: Fields
    opens_a_line: bool = False
    ends_at_a_comma: bool = False
    has_times: bool = False  # its count is marked as one, as in "7x" and "(7)"

    @property
    def lacks_count(self) -> bool:
        return not self.count and is_plural(self.name) and not self.fields.of("appearing")

    @property
    def is_one(self) -> bool:
        return not self.count or (not is_dice(self.count) and number_of(self.count) == 1)


def head(ends_before: str) -> str:
    """As `HEAD`, for a name that has none of these words."""
    return rf"{_BEFORE_A_NAME}(?P<name>{_WORD}(?: (?!undead\b|{ends_before}){_WORD}){{0,7}}+)"


def counted(text: str) -> tuple[str, str]:
    """The count and the name of "2 orcs" or "orcs x2". Any words are a name here."""
    found = re.fullmatch(rf"{COUNTED}(?P<name>.+)", text, re.I)
    found = found or re.fullmatch(rf"(?P<name>.+?) ?(?:(?:\bx|×) ?|\(|: )(?P<count>{AMOUNT})\)?", text, re.I)
    return (found["count"], found["name"]) if found else ("", text)


def is_name(name: str) -> bool:
    """Whether the words have the shape of a name: a title, or up to three words of which only the last is plural."""
    words = name.split()
    if unquote(name) != name or len(words) == 1:
        return True
    small = [word for word in words if word[0].islower()]
    if not name.isupper() and words[0] not in small and words[-1] not in small and all(len(one) < 4 for one in small):
        return True
    if len(words) == 3 and words[0] not in small and words[1] == "the":
        return not is_plural(name)  # "Grak the orc", and not "Kill the orcs"
    head, _, tail = re.sub(r"(?i) of (?:the )?| at (?=arms)", "\n", name).partition("\n")
    *before, last = head.split()
    is_short = any(word.isascii() and (len(word) < 3 or word.casefold() == "the") for word in [*before[1:], last])
    return len(before) < 3 and len(tail.split()) < 3 and not is_short and not any(map(is_plural, before))


def needs_no_quotes(name: str) -> bool:
    """Whether these words would be read as this name wherever they stood."""
    words = gear_key(name).split()
    has_gear = any(word in WEAPONS or word in ARMOR or word in ARMOR_WORDS | SHIELD_WORDS for word in words)
    is_plain = re.fullmatch(rf"(?!the |undead$|{COUNTED}){_WORDS}", name, re.I)
    return bool(is_plain) and is_name(name) and not has_gear and not words[-1].endswith(("bow", "sword", "axe"))


def group_of(found: Found, knows: Knows) -> TypedGroup | None:
    """The group that a match of `HEAD` opens, unless its words could be anything else."""
    name, count = found["name"], found["count"] or ""
    opens_a_line = found.start() == 0 or "\n" in found.string[found.start() : found.start("typed")]
    group = TypedGroup(name, count, Fields(), opens_a_line, found.string.startswith(",", found.end()))
    group.has_times = bool(count) and found.string[found.end("count") :][:2].strip().casefold() in ("x", "×")
    if knows(name):
        return group
    is_about_one = count.casefold() in ("a", "an") or (not count and " " in name and knows(name.split()[-2]))
    is_a_sentence = is_about_one and is_plural(name) and not knows(name.split()[-1])  # "a troll lurks"
    return group if is_name(name) and not is_a_sentence and not _UNIT.fullmatch(name) else None


def note_rows(knows: Knows, least_words: int = 1) -> tuple[Row, Row]:
    """A few plain words after a comma, and a line with a label of its own. Neither holds anything that could act."""

    def plain_words(found: Found) -> str | None:
        words = found["typed"].split()
        could_act = re.search(rf"\b(?:{_KEYWORD}|undead\b)", found["typed"], re.I) or knows(found["typed"])
        return None if could_act or len(words) < least_words else found["typed"]

    def other_line(found: Found) -> str | None:
        count, name = counted(found["value"])
        is_a_group = knows(found["label"]) or (count and (knows(name) or is_plural(name.split()[0].strip(",;."))))
        has_a_figure = re.search(_FIGURE_THAT_ACTS, found["typed"], re.I)
        return None if is_a_group or has_a_figure else found["typed"]

    return (
        Row(NOTE, ", hates bells", _PLAIN_WORDS, plain_words, after=AFTER_A_COMMA),
        Row(NOTE, "\nHobby: kites", _OTHER_LINE, other_line, after=ON_A_NEW_LINE),
    )


def into_groups(fields: Fields, figure: str, knows: Knows, *, needs_count: bool) -> tuple[list[TypedGroup], Fields]:
    """The groups, each with the fields that follow it, and the tags of the whole side.

    `figure` is the kind of field that gives a creature its strength.
    """
    groups: list[TypedGroup] = []
    tags = Fields()
    for field in fields:
        if field.kind == GROUP:
            groups.append(field.value)
            continue
        if field.kind in TAGS:
            tags.append(field)
        elif not groups:
            raise NotNotation(field.typed)
        if groups and field.kind != "non-combatants":
            _add(groups[-1], field)
    is_a_page = any(group.opens_a_line for group in groups[1:])
    for place, group in enumerate(groups):
        if len(set(group.fields.values(figure))) > 1:
            raise NotNotation(group.fields.of(figure)[-1].typed)
        if needs_count:
            _check_name_and_count(group, knows, may_ask=not (group.fields.of(figure) or is_a_page))
        if len(groups) > 1 and not group.fields.of(figure):
            _check_is_no_scrap(group, groups[place + 1 : place + 2], figure, knows, is_a_page)
            follows_a_figure = place and groups[place - 1].fields.of(figure)
            if follows_a_figure and group.name.islower() and not (group.count or knows(group.name)):
                raise NotNotation(group.name)  # "3 brutes HD 2, fearless"
    return groups, tags


def _add(group: TypedGroup, field: TypedField) -> None:
    if not field.kind.startswith("count"):
        group.fields.append(field)
    elif field.kind == "count of the plural" and not is_plural(group.name) and not group.fields:
        if not (field.typed[1:].isdecimal() and group.name[0].isupper()):
            raise NotNotation(field.typed)
        group.name += f" {field.value}"  # "Soldier 2"
    elif (field.kind != "count" and group.fields) or (group.count and group.count != field.value):
        raise NotNotation(field.typed)
    else:
        group.count = field.value
        group.has_times = True


def _check_name_and_count(group: TypedGroup, knows: Knows, *, may_ask: bool) -> None:
    """ "Goblins" may be any number of them, and "7 Cave bear" the seventh row of a table."""
    name = group.name
    if group.lacks_count and not may_ask:
        raise MissingCount(name)
    is_singular = name.isascii() and name[0].isupper() and not is_plural(name) and not knows(name)
    if is_singular and group.opens_a_line and group.count.isdecimal() and not (group.is_one or group.has_times):
        raise NotNotation(f"{group.count} {name}")


def _check_is_no_scrap(
    group: TypedGroup, following: list[TypedGroup], figure: str, knows: Knows, is_a_page: bool
) -> None:
    """Among other groups, words with no figure may be no group at all."""
    is_a_title = group.name[0].isupper()
    is_known = knows(group.name)
    is_a_stray = bool(group.fields) or (is_a_title and is_a_page)  # the "not" of "not undead", or a heading
    opens_a_description = is_a_page and group.count in ("A", "An")
    doubts = [is_a_stray and not (group.count or is_known), opens_a_description and not is_known]
    for other in following:
        is_rated = bool(other.fields.of(figure))
        doubts += [
            _is_in_halves(group, other, knows)
            and (is_rated or not (is_known and knows(other.name)) or other.name == "Giant"),
            is_rated and not group.count and ((is_a_title and other.opens_a_line) or not is_known),  # a heading
            is_rated and other.opens_a_line and singular(other.name).casefold() == singular(group.name).casefold(),
            not (is_known or other.count or group.is_one or is_plural(group.name)),  # "4 black and white cats"
            is_rated and other.ends_at_a_comma and not knows(other.name),  # "3 ogres, 10 feet tall, HD 5"
        ]
    if any(doubts):
        raise NotNotation(group.name)


def _is_in_halves(first: TypedGroup, second: TypedGroup, knows: Knows) -> bool:
    """Whether the two have the shape of one name in an index: "Rat, Giant"."""
    is_whole = first.count and is_plural(first.name) and knows(first.name) and second.name.casefold() not in QUALIFIERS
    is_counted = second.count and not second.has_times
    have_capitals = first.name[0].isupper() and second.name[0].isupper()
    return first.ends_at_a_comma and have_capitals and not (is_whole or is_counted)
