"""A fight that names the party or saved characters: "party vs 8 goblins MR 15", "8 bandits led by Anselm vs 9 orcs"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from rules import d6, limits, names, tnt
from rules.battle import Battle, Kind
from rules.bestiary import Bestiary
from rules.campaign.bands import mustered
from rules.characters import Character
from rules.d6.setup import set_up
from rules.errors import Ambiguous, Illegal, Invalid, Offer, quoted
from rules.notation.fights import arrivals_in, front_of, read_arrivals, read_front, read_sides, tnt_battle
from rules.notation.reading import Reading
from rules.notation.sides import (
    PARTY_WORDS,
    Lineup,
    TypedSide,
    d6_side,
    distinct_names,
    has_fighters,
    read_or_draft,
    tags_alone,
    typed_side,
)
from rules.notation.table import one_of
from rules.notation.text import tidy, without_notes
from rules.notation.troops import has_hit_dice
from rules.party import BandEntrant, Entrant, fighters_of, fights_no_more, heroes_of, why_left_out, with_fighters

PARTY = "party"
_ME = ("me", "myself", "i")
_AND = r",? (?:and|&|\+|plus) "
_LINK = rf"(?:{_AND}|,? (?:with|led by) |,?\n|, ?)"


@dataclass(frozen=True, slots=True)
class _Namesakes:
    """A band, and a character who has since come with its name."""

    name: str


@dataclass(frozen=True, slots=True)
class _Dead:
    name: str


_Meaning = Entrant | BandEntrant | _Namesakes | _Dead | str


@dataclass(frozen=True, slots=True)
class Company:
    """Whom a fight may bring by naming them."""

    party_name: str = ""  # empty: there is no party
    party: tuple[Entrant, ...] = ()
    own: tuple[Entrant, ...] = ()
    party_barred: str = ""  # if the party is not this user's to bring, why not
    bands: tuple[BandEntrant, ...] = ()
    in_the_battle: frozenset[int] = frozenset()  # the sheets that are seated already, where more are arriving
    me: Entrant | None = None  # whom "me" stands for, where it is to be read so
    dead: tuple[str, ...] = ()  # names that are refused, so that they are not taken for new monsters


@dataclass(slots=True)
class _Roster:
    """One side as typed, with the names taken out of it."""

    side: TypedSide  # its `roster` has only troops or monsters, and tags
    named: list[Entrant] = field(default_factory=list)
    bands: list[BandEntrant] = field(default_factory=list)
    has_party: bool = False

    @property
    def brings(self) -> bool:
        return self.has_party or bool(self.named or self.bands)

    @property
    def has_others(self) -> bool:
        return tags_alone(self.side.roster) is None


def read_company_fight(
    first: str, second: str, bestiary: Bestiary, system: Kind | None, reading: Reading, company: Company
) -> Battle:
    """As `read_sides`. A name that is followed by stats is no saved character, but a new one."""
    rosters = [_roster(text, company) for text in (first, second)]
    if not any(roster.brings for roster in rosters):
        return read_sides(first, second, bestiary, system, reading)
    kind = system or _system(rosters, company, reading)

    def build(lineups: list[Lineup], reading: Reading) -> Battle:
        entrants = _entrants(rosters, company, kind, reading)
        match kind:
            case "tnt":
                return _tnt_battle(rosters, lineups, entrants, company, reading)
            case "d6":
                sides = zip(rosters, lineups, entrants, strict=True)
                return set_up(d6.Battle((front_of(*(_d6_side(*side, company, bestiary, reading) for side in sides)),)))
            case _:
                assert_never(kind)

    # A bare name that faces saved characters is a monster, unless something else has made the fight T&T.
    may_wait = system == "tnt" or any(has_fighters(roster.side.roster, reading.library) for roster in rosters)
    return read_or_draft([roster.side for roster in rosters], kind, bestiary, reading, build, may_wait=may_wait)


def read_company_front(first: str, second: str, bestiary: Bestiary, company: Company, reading: Reading) -> d6.Front:
    if not any(_roster(text, company).brings for text in (first, second)):
        return read_front(first, second, bestiary, reading)
    battle = read_company_fight(first, second, bestiary, "d6", reading, company)
    assert isinstance(battle, d6.Battle)
    return battle.fronts[0]


def read_company_side(text: str, bestiary: Bestiary, company: Company, reading: Reading) -> d6.Side:
    roster = _roster(text, company)

    def build(lineups: list[Lineup], reading: Reading) -> d6.Side:
        entrants, _ = _entrants([roster, _Roster(TypedSide(""))], company, "d6", reading)
        return _d6_side(roster, lineups[0], entrants, company, bestiary, reading)

    return read_or_draft([roster.side], "d6", bestiary, reading, build)


def read_company_arrivals(
    text: str, bestiary: Bestiary, reading: Reading, company: Company
) -> tuple[tuple[d6.Troop, ...], tuple[d6.Hero, ...]]:
    if not _roster(text, company).brings:
        return read_arrivals(text, bestiary, reading)
    return arrivals_in(read_company_side(text, bestiary, company, reading))


def brings_to_d6(sides: tuple[str, str], company: Company, reading: Reading) -> bool:
    """Whether it is a d6 fight that names any of the company. Such a fight cannot be written down without them."""
    rosters = [_roster(text, company) for text in sides]
    return any(roster.brings for roster in rosters) and _system(rosters, company, reading) == "d6"


def system_for_me(sides: tuple[str, str], company: Company, reading: Reading) -> Kind | None:
    """The system of a fight that says "me", for a user who has no character yet. None if it does not say so."""
    nobody = Entrant(Character("me"), None, None)
    rosters = [_roster(text, replace(company, me=nobody)) for text in sides]
    return _system(rosters, company, reading) if any(nobody in roster.named for roster in rosters) else None


def able_members(party: Sequence[Entrant], kind: str, reading: Reading) -> list[Entrant]:
    """Those who can fight. A party with nobody able is refused."""
    if party and all(why_left_out(entrant.character, kind) for entrant in party):
        raise _cannot_fight(party, kind)
    return _able(party, kind, reading)


def _able(entrants: Sequence[Entrant], kind: str, reading: Reading) -> list[Entrant]:
    """The others are remarked on."""
    for entrant in entrants:
        if why := why_left_out(entrant.character, kind):
            reading.remark(f"{why}, and stays out.")
    return [entrant for entrant in entrants if not why_left_out(entrant.character, kind)]


def _roster(text: str, company: Company) -> _Roster:
    """Saved names stand first, as in "Fang and 3 wolves MR 9", or last, as in "8 bandits led by Anselm"."""
    side = typed_side(text)
    known = _known(company)
    name = rf"{one_of(known)}(?![\w'’-])"
    run = rf"(?P<names>{name}(?:{_LINK}{name}){{0,{limits.SHEETS}}})"
    said = without_notes(side.roster)
    if first := re.match(run, said, re.IGNORECASE):
        rest = side.roster[first.end() :]
        link = re.match(_LINK, rest, re.IGNORECASE)
        meanings = _meanings(first["names"], name, known)
        # After a character's name, a comma may open its stats. It is then a new character.
        may_go_on = link and (
            re.match(_AND, rest, re.I) or not all(isinstance(one, Entrant | _Dead) for one in meanings)
        )
        if tags_alone(rest) is not None or may_go_on:
            at = first.end() + (link.end() if link else 0)
            return _brought(
                replace(side, roster=side.roster[at:], before=side.before + side.roster[:at]), meanings, company, side
            )
    for last in re.finditer(rf"(?:,? (?:led by|and) |\nled by ){run}", said, re.IGNORECASE):
        if tags_alone(said[last.end() :]) is not None:
            roster = f"{side.roster[: last.start()]}\n{side.roster[last.end() :].strip(' ,.')}".strip()
            meanings = _meanings(last["names"], name, known)
            return _brought(replace(side, roster=roster, after=f"\nled by {last['names']}"), meanings, company, side)
    return _Roster(side)


def _known(company: Company) -> dict[str, _Meaning]:
    """A user's own character wins over a member of the same name, and either wins over a word for the party."""
    meanings: dict[str, _Meaning] = {_key(name): _Dead(name) for name in company.dead}
    meanings |= dict.fromkeys((*PARTY_WORDS, _key(company.party_name)), PARTY)
    meanings |= dict.fromkeys(_ME, company.me) if company.me else {}
    bands = {_key(entrant.band.name): entrant for entrant in company.bands}
    meanings |= {f"the {name}": entrant for name, entrant in bands.items()} | bands
    for entrant in (*company.party, *company.own):
        name = _key(entrant.character.name)
        meanings[name] = _Namesakes(entrant.character.name) if name in bands and not company.party_barred else entrant
    return {name: meaning for name, meaning in meanings.items() if name}


def _key(name: str) -> str:
    return tidy(name).lower().replace("-", " ")


def _meanings(run: str, name: str, known: dict[str, _Meaning]) -> list[_Meaning]:
    found = re.findall(rf"(?:^|{_LINK})({name})", run, re.IGNORECASE)
    return [known[key] for typed in found if (key := typed.lower().replace("-", " ")) in known]


def _brought(rest: TypedSide, meanings: list[_Meaning], company: Company, whole: TypedSide) -> _Roster:
    """With no party, a word for it is only the name of a side."""
    roster = _Roster(rest)
    for meaning in meanings:
        if isinstance(meaning, _Namesakes):
            raise Ambiguous(
                f"{meaning.name} is both a character and a band. "
                f"Rename the band, like /party band name: {meaning.name} rename: The Vanguard"
            )
        if isinstance(meaning, _Dead):
            raise fights_no_more(meaning.name)
        if isinstance(meaning, Entrant):
            roster.named.append(meaning)
        elif isinstance(meaning, BandEntrant):
            roster.bands.append(meaning)
        else:
            roster.has_party = bool(company.party_name)
    return roster if roster.brings else _Roster(whole)


def _system(rosters: list[_Roster], company: Company, reading: Reading) -> Kind:
    """The monsters decide it. Between characters alone it is T&T, unless one of them has no sheet.

    Monsters with no figures are fought in the only system that the characters have.
    """
    others = [roster.side.roster for roster in rosters if roster.has_others]
    if not others and any(roster.bands for roster in rosters):
        return "d6"
    if not others:
        named = [entrant for roster in rosters for entrant in roster.named] or company.party
        return "tnt" if all(entrant.character.sheet for entrant in named) else "d6"
    if any(has_fighters(text, reading.library) for text in others):
        return "tnt"
    party = company.party if any(roster.has_party for roster in rosters) else ()
    brought = [entrant.character for entrant in (*party, *(one for roster in rosters for one in roster.named))]
    are_delvers = brought and all(one.sheet and not one.hero for one in brought)
    is_d6 = any(roster.bands for roster in rosters) or any(map(has_hit_dice, others))
    return "tnt" if are_delvers and not is_d6 else "d6"


def _entrants(rosters: list[_Roster], company: Company, kind: Kind, reading: Reading) -> list[list[Entrant]]:
    """Each side's. A member who is named fights where it is named, and not with the rest of the party."""
    named = [entrant for roster in rosters for entrant in roster.named]
    if all(roster.has_party for roster in rosters):
        raise Invalid("The party cannot be on both sides. Like this: party vs 3 goblins MR 6")
    own_ids = {entrant.sheet_id for entrant in company.own}
    if company.party_barred and (any(r.has_party for r in rosters) or any(e.sheet_id not in own_ids for e in named)):
        raise Illegal(company.party_barred)
    for entrant in named:
        if why_left_out(entrant.character, kind):
            raise _cannot_fight([entrant], kind)
    _check_bands([band for roster in rosters for band in roster.bands], company, kind, reading)
    placed = {*company.in_the_battle, *(entrant.sheet_id for entrant in named)}
    sides = [[*roster.named, *_leaders(roster, company, placed, reading)] for roster in rosters]
    others = [entrant for entrant in company.party if entrant.sheet_id not in placed]
    for roster, side in zip(rosters, sides, strict=True):
        if roster.has_party and (side or roster.bands):
            side += _able(others, kind, reading)
        elif roster.has_party:
            side += able_members(others, kind, reading)
    return sides


def _check_bands(bands: list[BandEntrant], company: Company, kind: Kind, reading: Reading) -> None:
    if bands and company.party_barred:
        raise Illegal(company.party_barred)
    for entrant in bands:
        name = entrant.band.name
        if kind != "d6":
            raise Illegal(
                f"{name} is a band of d6 troops, and cannot fight monsters with an MR. Like {name} vs 12 orcs"
            )
        if bands.count(entrant) > 1:
            raise Invalid(f"{name} is named twice. To put part of it elsewhere, split it first with /party band.")
        if reading.library.bestiary.find(name):
            raise Ambiguous(
                f"{name} is both a band and a monster of your library. "
                f"Rename the band, like /party band name: {name} rename: Red Fang"
            )


def _leaders(roster: _Roster, company: Company, placed: set[int | None], reading: Reading) -> list[Entrant]:
    """Those of its bands who can come. They are added to `placed`."""
    leaders = []
    for band in (entrant.band for entrant in roster.bands):
        for leader in (member for member in company.party if member.sheet_id == band.leader):
            if leader.sheet_id not in placed:
                leaders += _able([leader], "d6", reading)
                placed.add(leader.sheet_id)
            elif leader not in (*roster.named, *leaders):
                reading.remark(f"{leader.character.name} fights elsewhere, so {band.name} comes without its leader.")
    return leaders


def _cannot_fight(entrants: Sequence[Entrant], kind: str) -> Illegal:
    reasons = names.listed([why_left_out(entrant.character, kind) for entrant in entrants], 3)
    if kind == "d6" and all(entrant.character.hero is None for entrant in entrants):
        return Illegal(f"{reasons}. For a T&T fight, give the monsters' MR, like 8 goblins MR 15.")
    if kind == "tnt" and all(entrant.character.sheet is None for entrant in entrants):
        return Illegal(f"{reasons}. For a d6 fight, leave MR out, like 12 orcs.")
    return Illegal(f"{reasons}. A party's GM can raise the fallen with /party rest revive: True.", offer=Offer.REVIVE)


def _side_name(roster: _Roster, company: Company) -> str:
    if roster.side.name or roster.has_party:
        return roster.side.name or company.party_name
    if roster.bands:
        return " and ".join(entrant.band.name for entrant in roster.bands)[: limits.NAME]
    return roster.named[0].character.name if len(roster.named) == 1 else "Party"


def _tnt_battle(
    rosters: list[_Roster], lineups: list[Lineup], entrants: list[list[Entrant]], company: Company, reading: Reading
) -> tnt.Battle:
    for roster, lineup in zip(rosters, lineups, strict=True):
        if roster.brings and roster.has_others and lineup.waits_as:
            raise Invalid(f"{quoted(roster.side.roster)} is no saved character. An ally needs an MR, like wolf MR 20.")
    battle = tnt_battle([roster.side for roster in rosters], lineups, reading)
    one, other = (
        _side_name(roster, company) if roster.brings else battle.sides[side] for side, roster in enumerate(rosters)
    )
    arriving = [fighter for side in (0, 1) for fighter in fighters_of(entrants[side], side)]
    return with_fighters(replace(battle, sides=distinct_names(one, other)), arriving)


def _d6_side(
    roster: _Roster, lineup: Lineup, entrants: list[Entrant], company: Company, bestiary: Bestiary, reading: Reading
) -> d6.Side:
    side = d6_side(roster.side.name, lineup, bestiary, reading)
    if not (entrants or roster.bands or side.troops or side.heroes or side.for_players):
        if roster.has_party:
            raise Illegal(
                f"Nobody has joined {company.party_name} yet. Players tap Join on /party show.", offer=Offer.JOIN_PARTY
            )
        raise Invalid("There is nobody on this side. Give it troops, like 12 orcs.")
    keeps_name = side.name and not (roster.has_party or roster.bands)
    name = side.name if keeps_name else _side_name(roster, company)
    troops = (*(troop for entrant in roster.bands for troop in mustered(entrant.id, entrant.band)), *side.troops)
    return replace(side, name=name, troops=troops, heroes=(*heroes_of(entrants), *side.heroes))
