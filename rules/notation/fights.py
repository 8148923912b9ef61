"""A whole fight, "Raiders: 12 orcs vs 6 kobolds home", and rosters that come alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

import rules.d6.setup
import rules.tnt.setup
from rules import d6, names, tnt
from rules.battle import Battle, Kind
from rules.bestiary import NO_BESTIARY, Bestiary
from rules.errors import Ambiguous, Invalid, quoted
from rules.library import Library
from rules.notation.monsters import has_rating
from rules.notation.reading import Reading
from rules.notation.sheet_fields import has_attributes, has_class_and_hit_points
from rules.notation.sides import (
    PARTY_WORDS,
    Lineup,
    TypedSide,
    check_tags,
    d6_side,
    distinct_names,
    fighter_side_name,
    names_library_monster,
    read_or_draft,
    tnt_fighters,
    typed_side,
)
from rules.notation.text import BRACKETS, tidy, without_notes
from rules.notation.troops import has_hit_dice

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


def with_an_enemy(text: str) -> str:
    """A stat block alone faces the party."""
    try:
        split_sides(text)
    except Invalid:
        return f"party vs\n{text}" if has_rating(text) or has_hit_dice(text) else text
    return text


def read_sides(
    first: str, second: str, bestiary: Bestiary, system: Kind | None = None, reading: Reading | None = None
) -> Battle:
    reading = reading or Reading()
    sides = typed_side(first), typed_side(second)
    kind = system or _system([side.roster for side in sides], reading.library)

    def build(lineups: list[Lineup], reading: Reading) -> Battle:
        match kind:
            case "tnt":
                return tnt_battle(sides, lineups, reading)
            case "d6":
                return rules.d6.setup.set_up(d6.Battle((_front(sides, lineups, bestiary, reading),)))
            case _:
                assert_never(kind)

    return read_or_draft(sides, kind, bestiary, reading, build, may_wait=True)


def read_front(first: str, second: str, bestiary: Bestiary, reading: Reading | None = None) -> d6.Front:
    sides = typed_side(first), typed_side(second)
    return read_or_draft(
        sides, "d6", bestiary, reading or Reading(), lambda lineups, reading: _front(sides, lineups, bestiary, reading)
    )


def read_side(text: str, bestiary: Bestiary, reading: Reading | None = None) -> d6.Side:
    """A d6 side: "Name: troops, tags, led by a hero". Only the troops are needed."""
    return _one_side(typed_side(text), bestiary, reading or Reading())


def read_troops(text: str, bestiary: Bestiary, reading: Reading | None = None) -> Roster:
    """Troops and tags alone."""

    def build(lineups: list[Lineup], reading: Reading) -> d6.Side:
        return d6_side("", lineups[0], bestiary, reading)

    side = read_or_draft([TypedSide(tidy(text))], "d6", bestiary, reading or Reading(), build)
    if not (side.troops or side.heroes or side.non_combatants):
        raise Invalid(_NOBODY)
    if side.heroes:
        raise Invalid(f"{side.heroes[0].name} is a hero, and no troop. List it under heroes.")
    return Roster(side.troops, side.home, side.morale, side.non_combatants)


def read_arrivals(
    text: str, bestiary: Bestiary, reading: Reading | None = None
) -> tuple[tuple[d6.Troop, ...], tuple[d6.Hero, ...]]:
    """d6 reinforcements: troops, troops "led by" an NPC, or an NPC alone."""
    return arrivals_in(_one_side(TypedSide(tidy(text)), bestiary, reading or Reading()))


def arrivals_in(side: d6.Side) -> tuple[tuple[d6.Troop, ...], tuple[d6.Hero, ...]]:
    if side.non_combatants:
        raise Invalid("Non-combatants cannot come into a battle that has begun. Leave them out, like 4 orcs.")
    return side.troops, side.heroes


def read_fighters(text: str, side: int, reading: Reading | None = None) -> tuple[tnt.Fighter, ...]:
    """Monsters, or characters with one to a line."""

    def build(lineups: list[Lineup], reading: Reading) -> tuple[tnt.Fighter, ...]:
        check_tags(lineups[0].tags)
        if fighters := tnt_fighters(lineups[0], side, reading):
            return fighters
        raise Invalid("There is nobody in that. Like 3 goblins MR 15.")

    return read_or_draft([TypedSide(tidy(text))], "tnt", NO_BESTIARY, reading or Reading(), build)


def tnt_battle(sides: Sequence[TypedSide], lineups: Sequence[Lineup], reading: Reading) -> tnt.Battle:
    titles = []
    fighters: list[tnt.Fighter] = []
    for place, (side, lineup) in enumerate(zip(sides, lineups, strict=True)):
        check_tags(lineup.tags, "surprised", "range")
        own = tnt_fighters(lineup, place, reading)
        titles.append(side.name or lineup.waits_as or fighter_side_name(own))
        fighters += own
    surprised = [place for place, lineup in enumerate(lineups) if lineup.tags.of("surprised")]
    if len(surprised) > 1:
        raise Invalid("Only one side can be surprised. Like this: party vs 3 goblins MR 6 surprised")
    battle = tnt.Battle(distinct_names(*titles), tuple(fighters), surprised=min(surprised, default=None))
    distances = {distance for lineup in lineups for distance in lineup.tags.values("range")}
    if len(distances) > 1:
        raise Ambiguous("A fight has one range. Like this: party vs 3 goblins MR 6 at far range")
    return rules.tnt.setup.set_up(replace(battle, distance=distances.pop(), apart=1) if distances else battle)


def front_of(first: d6.Side, second: d6.Side) -> d6.Front:
    one, other = distinct_names(first.name, second.name)
    return d6.Front((replace(first, name=one), replace(second, name=other)))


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


def _one_side(side: TypedSide, bestiary: Bestiary, reading: Reading) -> d6.Side:
    return read_or_draft(
        [side], "d6", bestiary, reading, lambda found, reading: _side(side, found[0], bestiary, reading)
    )


def _front(sides: Sequence[TypedSide], lineups: Sequence[Lineup], bestiary: Bestiary, reading: Reading) -> d6.Front:
    return front_of(*(_side(side, lineup, bestiary, reading) for side, lineup in zip(sides, lineups, strict=True)))


def _side(typed: TypedSide, lineup: Lineup, bestiary: Bestiary, reading: Reading) -> d6.Side:
    side = d6_side(typed.name, lineup, bestiary, reading)
    if not (side.troops or side.heroes or side.for_players):
        raise Invalid(_NOBODY)
    return side
