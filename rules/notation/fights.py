"""A whole fight, "Raiders: 12 orcs vs 6 kobolds home", and rosters that come alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

import rules.d6.setup
import rules.tnt.setup
from rules import d6, names, tnt
from rules.bestiary import NO_BESTIARY, Bestiary
from rules.campaign.bands import mustered
from rules.errors import Ambiguous, Illegal, Invalid, Offer, quoted
from rules.library import Library
from rules.notation.monsters import has_rating
from rules.notation.reading import Reading, Unconfirmed
from rules.notation.saved_characters import (
    NO_COMPANY,
    Company,
    company_side_name,
    entrants_by_side,
    system_for_company,
    with_saved_names,
)
from rules.notation.sheet_fields import has_attributes, has_class_and_hit_points
from rules.notation.sides import (
    PARTY_WORDS,
    Listing,
    TypedSide,
    check_tags,
    d6_side,
    distinct_names,
    fighter_side_name,
    has_fighters,
    names_library_monster,
    read_or_draft,
    tnt_fighters,
)
from rules.notation.text import BRACKETS, tidy, without_notes
from rules.notation.troops import has_hit_dice
from rules.party import Battle, Kind, fighters_of, heroes_of

# The first of these that the text has parts its sides. One after "save" or a bonus is part of a stat line.
_VERSUS = tuple(
    re.compile(rf"{BRACKETS}|(?:saves?|(?<=[ :(])[-+]\d+) (?:vs?|versus|against)\b|(?P<cut>{word})", re.IGNORECASE)
    for word in (
        r"-vs-|(?<![^\s])(?:vs\.?|v\.s\.?|versus|verses|v/s|⚔\ufe0f?)(?![^\W\d]|[-'’])",
        r"(?<![^\s])(?:(?:fights?|fighting|up|win) )?against(?![^\s])",
        r"(?<![^\s])v\.?(?![^\s])",
    )
)
# A line with none of those may be parted by a verb, or after "who would win" by its only "or" or "and".
_VERB = re.compile(
    r" (?:fight(?:s|ing)?|fought|attack(?:s|ed|ing)?|ambush(?:es|ed)?|beats?|defeats?|kills?|charges?"
    r"|battles?|raids?|storms?|survives?|(?:takes?|took|taking) (?:on|down)|faces?) ",
    re.IGNORECASE,
)
_CHOICES = (re.compile(",? or ", re.IGNORECASE), re.compile(" and ", re.IGNORECASE))
_WHO_WINS = r"(?:who|which)(?:'d|’d| do you think)?(?: would| will)? wins?(?: in a (?:fight|battle))?"
_QUESTION = re.compile(
    rf"^(?:(?:ok|okay|so|hey|but|<@[!&]?\d+>)[, ]+)*+"
    rf"(?:1v1|(?P<choice>{_WHO_WINS}(?: between)?|(?:a )?(?:fight|battle) between)"
    r"|what (?:if|about)|how about|can|could|would"
    r"|(?:fight|simulate|let['’]?s (?:see|do|try))(?= \d| an? ))[ :,.?!-]++"
    rf"|(?<![ ,.?!-])[ ,.?!-]++(?P<last>{_WHO_WINS})[.?!]*+$"
    r"|[,.?!] (?:fight|go|discuss)[.!]*+$|(?<![\d ?!]) ?[?!]++$|\?$",
    re.IGNORECASE,
)
_MENTION = re.compile(r"<@[!&]?(\d{17,20})>")
_COMMAND = re.compile(r"^(?:/fight |(?:/battle start )?fight: ?)", re.IGNORECASE)  # pasted from the manual
_SENTENCE = re.compile(r"\b[a-z]+ [a-z]+[.!?](?:\s|$)|[.!?] [A-Z][a-z]* [a-z]+ [a-z]")
_NOBODY = "There is nobody on this side. Give it troops, like 12 orcs."


@dataclass(frozen=True, slots=True)
class Roster:
    troops: tuple[d6.Troop, ...]
    home: bool = False
    morale: int | None = None
    non_combatants: int = 0


def read_fight(text: str, bestiary: Bestiary, system: Kind | None = None, reading: Reading | None = None) -> Battle:
    return read_sides(*split_sides(text), bestiary, system, reading)


def split_sides(text: str) -> tuple[str, str]:
    typed = _COMMAND.sub("", tidy(text))
    whole = typed if "\n" in typed else _QUESTION.sub("", typed)
    said = without_notes(whole)
    for versus in _VERSUS:
        cuts = [found for found in versus.finditer(said) if found["cut"]]
        if not cuts:
            continue
        is_pasted = _SENTENCE.search(said) or said.count("\n") > 1
        if len(cuts) > 1 and not is_pasted:
            raise Ambiguous(f"A fight has two sides, and that has {len(cuts) + 1}. Like this: 12 orcs vs 6 kobolds")
        opens_with_the_paste = _SENTENCE.search(said, 0, cuts[0].start()) or said.count("\n", 0, cuts[0].start()) > 1
        cut = cuts[-1] if opens_with_the_paste else cuts[0]  # the others are in the paste
        if versus is _VERSUS[0] or not _SENTENCE.search(said, 0, cut.start()):
            return whole[: cut.start()].strip(), whole[cut.end() :].strip()
    if _SENTENCE.search(said) and has_rating(said):
        return "party", whole  # a paragraph of a solo, which will be shown as a draft
    is_a_choice = typed.endswith("?") or any(found["choice"] or found["last"] for found in _QUESTION.finditer(typed))
    for joint in (_VERB, *_CHOICES) if is_a_choice else (_VERB,):
        if len(parts := joint.split(whole)) == 2 and "\n" not in whole:
            return parts[0], parts[1]
    raise Invalid(f"{quoted(text)} needs two sides with vs between them. Like this: 12 orcs vs 6 kobolds home")


def with_names(text: str, known: Mapping[int, str]) -> str:
    """Each mention as its name, by id. Whoever a question is put to is left for `split_sides` to drop."""
    start = question.end() if (question := _QUESTION.match(text)) else 0
    return text[:start] + _MENTION.sub(lambda found: known.get(int(found[1]), "someone"), text[start:])


def with_an_enemy(text: str) -> str:
    """A stat block alone faces the party."""
    try:
        split_sides(text)
    except Invalid:
        return f"party vs\n{text}" if has_rating(text) or has_hit_dice(text) else text
    return text


def read_sides(
    first: str,
    second: str,
    bestiary: Bestiary,
    system: Kind | None = None,
    reading: Reading | None = None,
    company: Company = NO_COMPANY,
) -> Battle:
    reading = reading or Reading()
    sides = with_saved_names(first, company), with_saved_names(second, company)
    kind = system or _system_of(sides, company, reading)
    # A bare name that faces saved characters is a monster, unless something else has made the fight T&T.
    is_tnt = system == "tnt" or any(has_fighters(side.roster, reading.library) for side in sides)
    may_wait = is_tnt or not any(side.brings for side in sides)

    def build(listings: list[Listing], reading: Reading) -> Battle:
        match kind:
            case "tnt":
                return _tnt_battle(sides, listings, company, reading)
            case "d6":
                front = front_of(*_d6_sides(sides, listings, company, bestiary, reading))
                return rules.d6.setup.set_up(d6.Battle((front,)))
            case _:
                assert_never(kind)

    try:
        return read_or_draft(sides, kind, bestiary, reading, build, may_wait=may_wait)
    except Unconfirmed as stopped:
        # It is the draft's lines that are accepted, and they may lack the figure that chose the system.
        first_line, second_line = (with_saved_names(text, company) for text in stopped.draft.texts)
        drafted = system or _system_of((first_line, second_line), company, reading)
        if drafted == kind:
            raise
    return read_sides(first, second, bestiary, drafted, reading, company)


def read_front(first: str, second: str, bestiary: Bestiary, company: Company, reading: Reading) -> d6.Front:
    sides = with_saved_names(first, company), with_saved_names(second, company)
    return front_of(*_read_d6_sides(sides, company, bestiary, reading))


def read_side(text: str, bestiary: Bestiary, reading: Reading, company: Company = NO_COMPANY) -> d6.Side:
    """A d6 side: "Name: troops, tags, led by a hero". Only the troops are needed."""
    return _read_d6_sides([with_saved_names(text, company)], company, bestiary, reading)[0]


def read_troops(text: str, bestiary: Bestiary, reading: Reading | None = None) -> Roster:
    """Troops and tags alone."""

    def build(listings: list[Listing], reading: Reading) -> d6.Side:
        return d6_side("", listings[0], bestiary, reading)

    side = read_or_draft([TypedSide(tidy(text))], "d6", bestiary, reading or Reading(), build)
    if not (side.troops or side.heroes or side.non_combatants):
        raise Invalid(_NOBODY)
    if side.heroes:
        raise Invalid(f"{side.heroes[0].name} is a hero, and no troop. List it under heroes.")
    return Roster(side.troops, side.home, side.morale, side.non_combatants)


def read_arrivals(
    text: str, bestiary: Bestiary, reading: Reading, company: Company = NO_COMPANY
) -> tuple[tuple[d6.Troop, ...], tuple[d6.Hero, ...]]:
    """d6 reinforcements: troops, troops "led by" an NPC, an NPC alone, or any of the company."""
    typed = with_saved_names(text, company)
    [side] = _read_d6_sides([typed if typed.brings else TypedSide(tidy(text))], company, bestiary, reading)
    if side.non_combatants:
        raise Invalid("Non-combatants cannot come into a battle that has begun. Leave them out, like 4 orcs.")
    return side.troops, side.heroes


def read_fighters(text: str, side: int, reading: Reading | None = None) -> tuple[tnt.Fighter, ...]:
    """Monsters, or characters with one to a line."""

    def build(listings: list[Listing], reading: Reading) -> tuple[tnt.Fighter, ...]:
        check_tags(listings[0].tags)
        if fighters := tnt_fighters(listings[0], side, reading):
            return fighters
        raise Invalid("There is nobody in that. Like 3 goblins MR 15.")

    return read_or_draft([TypedSide(tidy(text))], "tnt", NO_BESTIARY, reading or Reading(), build)


def front_of(first: d6.Side, second: d6.Side) -> d6.Front:
    one, other = distinct_names(first.name, second.name)
    return d6.Front((replace(first, name=one), replace(second, name=other)))


def _system_of(sides: tuple[TypedSide, TypedSide], company: Company, reading: Reading) -> Kind:
    if any(side.brings for side in sides):
        return system_for_company(sides, company, reading)
    return _system([side.roster for side in sides], reading.library)


def _system(rosters: Sequence[str], library: Library) -> Kind:
    """Hit dice mean the d6 system, and an MR or a sheet T&T."""
    rated = any(map(has_rating, rosters))
    if any(map(has_hit_dice, rosters)):
        if rated and not any(re.search(r"(?i)\bac\b|armou?r class", roster) for roster in rosters):  # magic resistance
            raise Ambiguous(
                "That fight has both HD and MR. Use HD on both sides for the d6 system, "
                "like 12 orcs vs 3 brutes HD 3, or MR for T&T, like party vs 3 goblins MR 6."
            )
        return "d6"
    if rated or any(has_attributes(roster) and not has_class_and_hit_points(roster) for roster in rosters):
        return "tnt"
    # Without figures it is T&T if each side is the party or has a T&T monster of the library.
    known = [names_library_monster(roster, library) for roster in rosters]
    waits = [names.key(roster) in ("", *PARTY_WORDS) for roster in rosters]
    return "tnt" if any(known) and all(map(any, zip(known, waits, strict=True))) else "d6"


def _tnt_battle(sides: Sequence[TypedSide], listings: list[Listing], company: Company, reading: Reading) -> tnt.Battle:
    entrants = entrants_by_side(sides, company, "tnt", reading)
    titles = []
    fighters: list[tnt.Fighter] = []
    for place, (side, listing) in enumerate(zip(sides, listings, strict=True)):
        if side.brings and side.has_others and listing.waits_as:
            raise Invalid(f"{quoted(side.roster)} is no saved character. An ally needs an MR, like wolf MR 20.")
        check_tags(listing.tags, "surprised", "range")
        own = tnt_fighters(listing, place, reading)
        titles.append(side.name or company_side_name(side, company) or listing.waits_as or fighter_side_name(own))
        fighters += [*fighters_of(entrants[place], place), *own]
    surprised = [place for place, listing in enumerate(listings) if listing.tags.of("surprised")]
    if len(surprised) > 1:
        raise Invalid("Only one side can be surprised. Like this: party vs 3 goblins MR 6 surprised")
    battle = tnt.Battle(distinct_names(*titles), tuple(fighters), surprised=min(surprised, default=None))
    distances = {distance for listing in listings for distance in listing.tags.values("range")}
    if len(distances) > 1:
        raise Ambiguous("A fight has one range. Like this: party vs 3 goblins MR 6 at far range")
    return rules.tnt.setup.set_up(replace(battle, distance=distances.pop(), apart=1) if distances else battle)


def _read_d6_sides(sides: Sequence[TypedSide], company: Company, bestiary: Bestiary, reading: Reading) -> list[d6.Side]:
    def build(listings: list[Listing], reading: Reading) -> list[d6.Side]:
        return _d6_sides(sides, listings, company, bestiary, reading)

    return read_or_draft(sides, "d6", bestiary, reading, build)


def _d6_sides(
    sides: Sequence[TypedSide], listings: list[Listing], company: Company, bestiary: Bestiary, reading: Reading
) -> list[d6.Side]:
    """A side goes by the party or its bands before its troops, and by its troops before one saved character."""
    made = []
    for typed, listing, entrants in zip(sides, listings, entrants_by_side(sides, company, "d6", reading), strict=True):
        side = d6_side(typed.name, listing, bestiary, reading)
        if not (entrants or typed.bands or side.troops or side.heroes or side.for_players):
            if typed.has_party:
                nobody = f"Nobody has joined {company.party_name} yet. Players tap Join on /party show."
                raise Illegal(nobody, offer=Offer.JOIN_PARTY)
            raise Invalid(_NOBODY)
        keeps_name = typed.name or (side.name and not (typed.has_party or typed.bands))
        name = side.name if keeps_name else company_side_name(typed, company)
        troops = (*(troop for entrant in typed.bands for troop in mustered(entrant.id, entrant.band)), *side.troops)
        made.append(replace(side, name=name, troops=troops, heroes=(*heroes_of(entrants), *side.heroes)))
    return made
