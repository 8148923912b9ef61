"""One side of a fight: "Name: its roster, and tags". A roster that is no notation is drafted here."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules import d6, limits, names, tnt
from rules.bestiary import Bestiaries, Bestiary
from rules.drafts.rosters import draft_roster
from rules.errors import Invalid, Refusal, quoted
from rules.library import Library
from rules.notation import groups, monsters, troops
from rules.notation.groups import ATTRIBUTE, COUNTED, LABELLED_FIGURE, TAGS, TypedGroup
from rules.notation.numbers import AMOUNT
from rules.notation.reading import Draft, MissingCount, NotNotation, Question, Reading, Unanswered, with_notes
from rules.notation.sheet_fields import ROLE, TYPES, has_attributes, has_class_and_hit_points
from rules.notation.sheets import character_of, hero_of, match_character
from rules.notation.table import NOTE, Fields, Table, TypedField, one_of
from rules.notation.text import capitalised, in_quotes, tidy, unquote, without_notes
from rules.party import BandEntrant, Entrant, Kind, fighter_of
from rules.plurals import is_plural, plural

T = TypeVar("T")

PARTY_WORDS = ("party", "the party", "players", "pcs", "delvers", "heroes", "us")
_TAG_TABLE = Table(*groups.TAG_ROWS)
_USUAL_COUNT = {"d6": 10, "tnt": 3}
_LONGEST_NAME = 6  # words, of a side that waits
_NAME_AND_COLON = re.compile(r"(?P<name>(?:<[^\s<>]+>|://|[^:\n]){1,120}?):(?!//)(?![^\s<>]*>)(?:\s+|$|(?=\d+ \w))")
# After a monster's or a character's name, a colon opens its figures.
_FIGURES = (
    rf"{LABELLED_FIGURE}|(?:#at|d|att|dmg) ?\d|\d+ ?(?:mr|hd)\b(?! [a-z])|[x×]?{AMOUNT}(?:[,;\n]|$)"
    rf"|(?:{ROLE}|{one_of(TYPES)})[ ,]+(?:level )?\d"
)
_LABELS = (
    r"(?:(?:creature |character )?name|mr|monster rating|hd|hit dice|morale|level|type|class|notes?|d6|spells|items)"
)


@dataclass(frozen=True, slots=True)
class TypedSide:
    """`before` and `after` are what stood around the roster: the side's name, and any saved characters."""

    roster: str  # troops or monsters, new characters, and tags
    name: str = ""
    before: str = ""
    after: str = ""
    named: tuple[Entrant, ...] = ()
    bands: tuple[BandEntrant, ...] = ()
    has_party: bool = False

    @property
    def brings(self) -> bool:
        return self.has_party or bool(self.named or self.bands)

    @property
    def has_others(self) -> bool:
        return tags_alone(self.roster) is None


@dataclass(slots=True)
class Listing:
    """What a roster says. Nothing in it has been rolled or looked up."""

    groups: list[TypedGroup] = field(default_factory=list)
    characters: list[tuple[str, Fields]] = field(default_factory=list)
    tags: Fields = field(default_factory=Fields)
    waits_as: str = ""  # the name of a side that has nobody yet


def typed_side(text: str) -> TypedSide:
    typed = tidy(text)
    found = _NAME_AND_COLON.match(typed)
    if not found:
        return TypedSide(typed)
    name, roster = found["name"].strip(), typed[found.end() :]
    is_a_group = re.match(COUNTED, name, re.I) and not re.match(COUNTED, roster, re.I)
    is_a_label = re.search(rf"\b{_LABELS}$|^[\d -]+$", name, re.I)
    holds_figures = re.search(rf"\b{LABELLED_FIGURE}", typed[: found.end() + 2], re.I)
    is_prose = re.search(r"\b[a-z]+ [a-z]+[.!?] ", name)
    if is_a_group or is_a_label or is_prose or holds_figures or re.match(_FIGURES, roster, re.I):
        return TypedSide(typed)
    bracketed = re.fullmatch(r"(.+?) ?\((.+)\)", name)
    if bracketed and tags_alone(bracketed[2]):  # "Warren (home): 6 kobolds"
        name, roster = bracketed[1], f"{roster}\n{bracketed[2]}"
    # A draft may have a count where the text had none, or the other way round.
    could_be_a_figure = re.match(COUNTED, name, re.I) or re.search(rf"\b{LABELLED_FIGURE}", f"{name}: 1", re.I)
    before_a_draft = in_quotes(name) if could_be_a_figure else name
    return TypedSide(roster, names.clean(unquote(name)), f"{before_a_draft}: ")


def tags_alone(text: str) -> Fields | None:
    """The tags, if the text has nothing else."""
    return _TAG_TABLE.read_if_it_can(text)


def has_fighters(text: str, library: Library) -> bool:
    """Whether the text seems to give an MR or a sheet, or names a T&T monster of the library."""
    return monsters.has_rating(text) or has_attributes(text) or names_library_monster(text, library)


def names_library_monster(text: str, library: Library) -> bool:
    if not library.monsters:
        return False
    words = re.findall(r"[^\s,;:.()\"“”]+", without_notes(text))
    longest = max(len(monster.name.split()) for monster in library.monsters.values())
    runs = (words[start : start + length] for start in range(len(words)) for length in range(1, min(longest, 6) + 1))
    return any(library.monster(" ".join(run)) for run in runs)


def read_or_draft(
    sides: Sequence[TypedSide],
    kind: Kind,
    bestiary: Bestiary,
    reading: Reading,
    build: Callable[[list[Listing], Reading], T],
    *,
    may_wait: bool = False,
) -> T:
    """What `build` makes of the sides. A draft or a guess is tried out first, so that accepting it always acts."""

    def listing(roster: str) -> Listing:
        waiting = _waiting(roster, kind, bestiary, reading.library) if may_wait else None
        return waiting or (_tnt_listing if kind == "tnt" else _d6_listing)(roster, bestiary, reading)

    found: dict[int, Listing] = {}
    drafts: dict[int, Draft] = {}
    for place, side in enumerate(sides):
        try:
            found[place] = listing(side.roster)
        except NotNotation as why:
            if (draft := draft_roster(side.roster, kind, bestiary, reading.library)) is None:
                raise _refusal(why) from None
            drafts[place] = draft
    if drafts:
        rosters = [drafts[place].texts[0] if place in drafts else side.roster for place, side in enumerate(sides)]
        on_trial = list(map(listing, rosters))
        questions = _fill_gaps(on_trial, kind, bestiary, reading)
        build(on_trial, reading.trial())
        reading.go_ahead(
            Draft(
                tuple(f"{side.before}{roster}{side.after}" for side, roster in zip(sides, rosters, strict=True)),
                tuple(note for draft in drafts.values() for note in draft.notes),
                tuple(doubt for draft in drafts.values() for doubt in draft.doubts),
                questions=questions,
            )
        )
        found |= {place: listing(with_notes(draft.texts, draft.notes)[0]) for place, draft in drafts.items()}
    listings = [found[place] for place in range(len(sides))]
    if questions := _fill_gaps(listings, kind, bestiary, reading):
        build(listings, reading.trial())
        raise Unanswered(questions)
    return build(listings, reading)


def _fill_gaps(listings: Sequence[Listing], kind: Kind, bestiary: Bestiary, reading: Reading) -> tuple[Question, ...]:
    """Give each group the figures that it lacks, from the answers or by a guess. Gives what was guessed."""
    beasts = Bestiaries(reading.library.bestiary, bestiary)
    guessed: dict[tuple[str, str], Question] = {}

    def answer(question: Question) -> int:
        return reading.answer_to(question) or guessed.setdefault(question.key, question).answer

    for group in (group for listing in listings for group in listing.groups):
        is_a_full_name = " " in group.name and group.name.istitle() and not beasts.within(group.name)  # Sherlock Holmes
        if group.lacks_count and not is_a_full_name:
            group.count = str(answer(Question(group.name, "count", _USUAL_COUNT[kind], str(MissingCount(group.name)))))
        if kind == "d6" and (question := troops.question_about(group, beasts)):
            group.fields += [TypedField("hit dice", answer(question), ""), TypedField("assumed", True, "")]
        if kind == "tnt" and (question := monsters.question_about(group, reading.library, beasts)):
            group.fields.append(TypedField("MR", monsters.Rating(str(answer(question))), ""))
    return tuple(guessed.values())


def d6_side(name: str, listing: Listing, bestiary: Bestiary, reading: Reading) -> d6.Side:
    """It may have nobody, and then has no name but the one that is given."""
    check_tags(listing.tags, "home", "morale", "non-combatants")
    listed = troops.troops_of(listing.groups, bestiary, reading)
    heroes = tuple(replace(hero_of(character_of(*one, reading), reading), reserved=True) for one in listing.characters)
    others = [reading.settle(count, "number of non-combatants") for count in listing.tags.values("non-combatants")]
    return d6.Side(
        name or listing.waits_as or (troop_side_name(listed) if listed else heroes[0].name if heroes else ""),
        listed,
        heroes,
        home=bool(listing.tags.of("home")),
        morale=listing.tags.one("morale"),
        non_combatants=sum(others),
        for_players=bool(listing.waits_as),
    )


def tnt_fighters(listing: Listing, side: int, reading: Reading) -> tuple[tnt.Fighter, ...]:
    fighters = []
    for name, fields in listing.characters:
        character = character_of(name, fields, reading)
        if character.sheet is None:
            raise Invalid(f"{quoted(name)} is not a T&T character. It needs ST, DEX, LK, SPD and CON.")
        fighters.append(fighter_of(character, side))
    return (*fighters, *monsters.monsters_of(listing.groups, side, reading))


def check_tags(tags: Fields, *usable: str) -> None:
    for tag in tags:
        if tag.kind not in usable:
            raise Invalid(
                f"I cannot use {quoted(tag.typed)} there. Like 12 orcs vs 6 kobolds home, "
                "or party vs 3 goblins MR 6 at far range"
            )


def distinct_names(one: str, other: str) -> tuple[str, str]:
    return (f"{one} A", f"{other} B") if names.key(one) == names.key(other) else (one, other)


def troop_side_name(listed: tuple[d6.Troop, ...]) -> str:
    """A side without a name goes by its first group, if that is most of it."""
    heads: Counter[str] = Counter()
    for troop in listed:
        heads[troop.label] += troop.count
    return capitalised(_name_for_all(heads, [listed[0].label]))


def fighter_side_name(fighters: tuple[tnt.Fighter, ...]) -> str:
    """A side without a name is the party, or goes by its commonest monster, and by a mightier kind too."""
    if not fighters or not fighters[0].monster:
        return "Party"
    heads = Counter(fighter.name for fighter in fighters)
    might: Counter[str] = Counter()
    for fighter in fighters:
        might[fighter.name] += fighter.max_life if fighter.monster else 0
    [(commonest, count)] = heads.most_common(1)
    mightiest = max(might, key=lambda name: (might[name], name == commonest))
    typed = {fighter.name: fighter.plural for fighter in fighters}
    titles = {name: _kind(name, count, typed[name]) for name, count in heads.items()}
    chosen = [titles[name] for name in heads if name == commonest or (name == mightiest and count > 1)]
    return _name_for_all({titles[name]: count for name, count in heads.items()}, chosen)


def _name_for_all(heads: Mapping[str, int], chosen: list[str]) -> str:
    """The chosen kinds, if they are most of the side. Otherwise both of two kinds, or the first "and allies"."""
    if 2 * sum(heads[kind] for kind in chosen) <= sum(heads.values()):
        chosen = list(heads) if len(heads) == 2 else [chosen[0], "allies"]
    title = " and ".join(chosen)
    return title if len(title) <= limits.NAME else chosen[0]


def _kind(name: str, count: int, typed_plural: str) -> str:
    if count == 1:
        return name
    return typed_plural or (plural(name) if name.isascii() and name[-1].islower() else name)


def _refusal(why: NotNotation) -> Refusal:
    """Of a roster that cannot even be drafted."""
    if isinstance(why, MissingCount):
        return why
    return Invalid(
        f"I find no MR, hit dice or known monster in {quoted(why.clause)}. "
        "Like 3 goblins MR 15, 12 orcs, or 4 snarks HD 2."
    )


def _lines(roster: str) -> list[str]:
    """Each with any notes that stand under it."""
    return re.split(r"\n(?!note:)", roster) if roster else []


def _with_characters(listing: Listing, texts: Sequence[str], reading: Reading) -> Listing:
    for text in texts:
        name, fields = match_character(text, None, reading)
        listing.characters.append((name, Fields(one for one in fields if one.kind not in TAGS)))
        listing.tags += fields.of(*TAGS)
    return listing


def _d6_listing(roster: str, bestiary: Bestiary, reading: Reading) -> Listing:
    """A hero follows "led by", or has a line of its own, or else is all the text."""

    def is_hero(text: str) -> bool:
        is_counted = re.search(rf"^{COUNTED}", text, re.I | re.M)
        return has_class_and_hit_points(text) and not troops.has_hit_dice(text) and not is_counted

    def is_a_leader(text: str) -> bool:
        """ "Led by an ogre" is more troops."""
        is_counted = re.match(COUNTED, text, re.I) and not has_class_and_hit_points(text)
        return not (is_counted or troops.has_hit_dice(text) or beasts.find(text))

    beasts = Bestiaries(reading.library.bestiary, bestiary)
    if tags := tags_alone(roster):  # its people are saved ones
        return Listing(tags=tags)
    others, heroes = [], []
    for line in _lines(roster):
        led = re.search(r"(?:^|(?<![ ,(])[ ,(]++)led by ", without_notes(line), re.I)
        if led and is_a_leader(leader := line[led.end() :]):
            others.append(line[: led.start()])
            heroes.append(leader)
        else:
            (heroes if is_hero(line) else others).append(line)
    if not heroes and is_hero(roster):
        others, heroes = [], [roster]
    limits.check(len(heroes), limits.HEROES, "heroes a side")
    found, tags = troops.match_troops("\n".join(filter(None, others)), reading.library, bestiary)
    listing = _with_characters(Listing(found, tags=tags), heroes, reading)
    for _, fields in listing.characters:
        for note in fields.of(NOTE):
            if troops.could_be_troops(note.typed, beasts):
                raise NotNotation(note.typed)  # more troops, after their leader
    return listing


def _tnt_listing(roster: str, bestiary: Bestiary, reading: Reading) -> Listing:
    """A character has a line of its own, or else is all the text."""

    def is_sheet(line: str) -> bool:
        if not has_attributes(line) or monsters.has_rating(line):
            return False
        figures = re.findall(rf"\b(?:{ATTRIBUTE}|ca)\b[ :=]*\d|\b{ATTRIBUTE}\d|\d {ATTRIBUTE}\b", line, re.I)
        is_whole = len(figures) > 2 or re.search(r"\bca\b", line, re.I)
        return bool(is_whole) and not re.match(rf"{LABELLED_FIGURE}|attributes:|stats:", line, re.I)

    others: list[str] = []
    sheets: list[str] = []
    for line in _lines(roster):
        (sheets if is_sheet(line) else others).append(line)
    limits.check(len(sheets), limits.FIGHTERS, "fighters in a battle")
    rest = "\n".join(others)
    has_monsters = monsters.has_rating(rest) or names_library_monster(rest, reading.library)
    if len(sheets) < 2 and not has_monsters and has_attributes(roster):
        rest, sheets = "", [roster]
    found, tags = monsters.match_monsters(rest, reading.library, bestiary)
    listing = _with_characters(Listing(found, tags=tags), sheets, reading)
    for name, fields in listing.characters:
        can_fight = fields.of("ST", "DEX", "LK", "SPD") or (fields.of("CA") and fields.of("adds"))
        if fields.of("weapon") and not can_fight:
            raise NotNotation(name)  # a monster of a solo, with a CON and dice in place of an MR
    return listing


def _waiting(roster: str, kind: Kind, bestiary: Bestiary, library: Library) -> Listing | None:
    """A word for the party is a side that waits for players. In T&T so is any bare name that is no monster's."""
    if len(roster) > 2 * limits.NAME:
        return None
    ends = [*(gap.start() for gap in re.finditer(r"^|,? |\n", roster)), len(roster)]
    name, tags = next((roster[:end], tags) for end in ends if (tags := tags_alone(roster[end:])) is not None)
    if names.key(name) in PARTY_WORDS or (kind == "tnt" and not name):
        return Listing(tags=tags, waits_as=capitalised(name.casefold().removeprefix("the ") or "party"))
    if kind == "d6" or re.search(rf"\d|\n|^{COUNTED}", name, re.I) or has_fighters(name, library):
        return None
    beast = Bestiaries(library.bestiary, bestiary).within(name)
    is_a_title = name.istitle() and (" " in name or is_plural(name))  # "The Ravens"
    if (beast and not beast.is_person and not is_a_title) or len(name.split()) > _LONGEST_NAME:
        return None
    return Listing(tags=tags, waits_as=capitalised(names.clean(name)))
