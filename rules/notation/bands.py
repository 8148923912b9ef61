"""A band's people as a GM types them: "12 orcs, 19 non-combatants", "-2 orcs", or out of another band "half"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules import names
from rules.bestiary import Bestiary
from rules.campaign.bands import People, Pick, all_of, half_of
from rules.errors import Invalid, quoted
from rules.library import Library
from rules.notation.fights import read_side
from rules.notation.goods import read_amount
from rules.notation.options import read_picked
from rules.notation.reading import Reading, Unconfirmed
from rules.notation.sides import PARTY_WORDS
from rules.notation.text import clauses, plain_marks
from rules.notation.troops import NON_COMBATANT

EXAMPLE = "12 orcs, 19 non-combatants"

_NON_COMBATANTS = re.compile(rf"(\S+) (?:{NON_COMBATANT}|prisoners?|civilians?)\.?", re.IGNORECASE)
_NOTE = "note: “"  # of a draft
_BEFORE_A_COUNT = re.compile(r" (?:and|&) (?=[-+]?\d)")


def read_recruits(text: str, bestiary: Bestiary, reading: Reading) -> tuple[People, Pick]:
    """Who joins, and after a minus who leaves."""
    parts = _parts(text)
    leaving = _pick([part[1:].strip() for part in parts if part.startswith("-")], reading)
    troops, non_combatants = _sorted([part.lstrip("+ ") for part in parts if not part.startswith("-")], reading)
    if not troops:
        return People((), non_combatants), leaving
    try:
        roster = "".join(f"\n{part}\n" if part.startswith(_NOTE) else f"{part}, " for part in troops)
        side = read_side(roster.replace(", \n", "\n").removesuffix(", "), bestiary, reading)
    except Unconfirmed as stopped:
        others = [part for part in parts if part.startswith("-") or _NON_COMBATANTS.fullmatch(part.lstrip("+ "))]
        raise Unconfirmed(replace(stopped.draft, texts=("\n".join([*stopped.draft.texts, *others]),))) from None
    if side.heroes or side.home or side.morale:
        raise Invalid(
            f"A band keeps only troops and non-combatants, like troops: {EXAMPLE}. "
            "Name its leader with leader, and give home or morale in the fight."
        )
    return People(side.troops, non_combatants + side.non_combatants), leaving


def read_pick(text: str, source: People, reading: Reading) -> Pick:
    """Who is moved out of a band. Nothing, or "all", is everyone."""
    if names.key(text) in ("", "all", "everyone", "rest", "the rest"):
        return all_of(source)
    if names.key(text) == "half":
        return half_of(source)
    if names.key(text) in ("troops", "all troops"):
        return all_of(People(source.troops))
    if any(part.startswith("-") for part in _parts(text)):
        raise Invalid(f"To move {quoted(text)}, leave the minus out, like troops: 4 orcs from: Red Fang.")
    return _pick(_parts(text), reading)


def take_non_combatants(text: str, reading: Reading) -> tuple[str, int]:
    """A line without its non-combatants, and how many they are."""
    troops, non_combatants = _sorted(_parts(text), reading)
    return ", ".join(troops) if non_combatants else text, non_combatants


def looks_like_troops(name: str) -> bool:
    """As "12 orcs" does, and no name of one person."""
    return bool(re.match(r"\s*(?:\d[\d,]*|\d*d\d+) +\S", name, re.IGNORECASE))


def check_band_name(name: str, taken: Sequence[str], library: Library) -> None:
    """A fight must be able to tell a band from a member, the party and the GM's own monsters.

    A band may be called Ravens: it comes before the bestiary, whose creatures are then given with a count.
    """
    if library.bestiary.find(name) or library.monster(name):
        meaning = "a monster"
    elif names.key(name) in (*PARTY_WORDS, "purse", "me", "myself", *map(names.key, taken)):
        meaning = "the party or one of its members"
    elif re.search(r"^\W*(?!\d+(?:st|nd|rd|th)\b)\d|[,;:]|\b(?:vs?|versus|against)\b", name, re.IGNORECASE):
        meaning = "part of a fight"
    else:
        return
    raise Invalid(
        f"In a fight, {quoted(name)} would be read as {meaning}. Give the band a name of its own, like Red Fang."
    )


def _parts(text: str) -> list[str]:
    """A clause that opens with no count may be a sentence, and stays whole."""
    parts: list[str] = []
    for clause in clauses(plain_marks(text)):
        parts += _BEFORE_A_COUNT.split(clause) if re.match(r"[-+]? ?d?\d", clause) else [clause]
    return parts


def _pick(parts: list[str], reading: Reading) -> Pick:
    troops, non_combatants = _sorted(parts, reading)
    return Pick(tuple(kind for part in troops for kind in read_picked(part, reading)), non_combatants)


def _sorted(parts: list[str], reading: Reading) -> tuple[list[str], int]:
    """The parts that are troops, and how many non-combatants the others come to."""
    troops = []
    non_combatants = 0
    for part in parts:
        if found := _NON_COMBATANTS.fullmatch(part):
            non_combatants += read_amount(found[1], "number of non-combatants", reading)
        else:
            troops.append(part)
    return troops, non_combatants
