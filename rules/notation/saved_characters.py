"""The party, bands and saved characters that a fight names: "party vs 8 goblins MR 15", "8 bandits led by Anselm"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import limits, names
from rules.characters import Character
from rules.errors import Ambiguous, Illegal, Invalid, Offer
from rules.notation.reading import Reading
from rules.notation.sides import (
    PARTY_WORDS,
    TypedSide,
    has_fighters,
    tags_alone,
    typed_side,
)
from rules.notation.table import one_of
from rules.notation.text import tidy, without_notes
from rules.notation.troops import has_hit_dice
from rules.party import BandEntrant, Entrant, Kind, fights_no_more, why_left_out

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


NO_COMPANY = Company()


def brings_to_d6(texts: tuple[str, str], company: Company, reading: Reading) -> bool:
    """Whether it is a d6 fight that names any of the company. Such a fight cannot be written down without them."""
    sides = [with_saved_names(text, company) for text in texts]
    return any(side.brings for side in sides) and system_for_company(sides, company, reading) == "d6"


def system_for_me(texts: tuple[str, str], company: Company, reading: Reading) -> Kind | None:
    """The system of a fight that says "me", for a user who has no character yet. None if it does not say so."""
    nobody = Entrant(Character("me"), None, None)
    sides = [with_saved_names(text, replace(company, me=nobody)) for text in texts]
    return system_for_company(sides, company, reading) if any(nobody in side.named for side in sides) else None


def with_a_person_for_me(side: str) -> str:
    return re.sub(rf"(^|: |{_LINK}){one_of(_ME)}(?![\w'’-])", r"\1a person", side, flags=re.IGNORECASE)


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


def with_saved_names(text: str, company: Company) -> TypedSide:
    """Saved names stand first, as in "Fang and 3 wolves MR 9", or last, as in "8 bandits led by Anselm".

    A name that is followed by stats is no saved character, but a new one.
    """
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
            rest = f"{side.roster[: last.start()]}\n{side.roster[last.end() :].strip(' ,.')}".strip()
            meanings = _meanings(last["names"], name, known)
            return _brought(replace(side, roster=rest, after=f"\nled by {last['names']}"), meanings, company, side)
    return side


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


def _brought(rest: TypedSide, meanings: list[_Meaning], company: Company, whole: TypedSide) -> TypedSide:
    """With no party, a word for it is only the name of a side."""
    for meaning in meanings:
        if isinstance(meaning, _Namesakes):
            raise Ambiguous(
                f"{meaning.name} is both a character and a band. "
                f"Rename the band, like /party band name: {meaning.name} rename: The Vanguard"
            )
        if isinstance(meaning, _Dead):
            raise fights_no_more(meaning.name)
    side = replace(
        rest,
        named=tuple(one for one in meanings if isinstance(one, Entrant)),
        bands=tuple(one for one in meanings if isinstance(one, BandEntrant)),
        has_party=PARTY in meanings and bool(company.party_name),
    )
    return side if side.brings else whole


def system_for_company(sides: Sequence[TypedSide], company: Company, reading: Reading) -> Kind:
    """The monsters decide it. Between characters alone it is T&T, unless one of them has no sheet.

    Monsters with no figures are fought in the only system that the characters have.
    """
    others = [side.roster for side in sides if side.has_others]
    if not others and any(side.bands for side in sides):
        return "d6"
    if not others:
        named = [entrant for side in sides for entrant in side.named] or company.party
        return "tnt" if all(entrant.character.sheet for entrant in named) else "d6"
    if any(has_fighters(text, reading.library) for text in others):
        return "tnt"
    party = company.party if any(side.has_party for side in sides) else ()
    brought = [entrant.character for entrant in (*party, *(one for side in sides for one in side.named))]
    are_delvers = brought and all(one.sheet and not one.hero for one in brought)
    is_d6 = any(side.bands for side in sides) or any(map(has_hit_dice, others))
    return "tnt" if are_delvers and not is_d6 else "d6"


def entrants_by_side(sides: Sequence[TypedSide], company: Company, kind: Kind, reading: Reading) -> list[list[Entrant]]:
    """Each side's. A member who is named fights where it is named, and not with the rest of the party."""
    named = [entrant for side in sides for entrant in side.named]
    if sum(side.has_party for side in sides) > 1:
        raise Invalid("The party cannot be on both sides. Like this: party vs 3 goblins MR 6")
    own_ids = {entrant.sheet_id for entrant in company.own}
    if company.party_barred and (any(one.has_party for one in sides) or any(e.sheet_id not in own_ids for e in named)):
        raise Illegal(company.party_barred)
    for entrant in named:
        if why_left_out(entrant.character, kind):
            raise _cannot_fight([entrant], kind)
    _check_bands([band for side in sides for band in side.bands], company, kind, reading)
    placed = {*company.in_the_battle, *(entrant.sheet_id for entrant in named)}
    brought = [[*side.named, *_leaders(side, company, placed, reading)] for side in sides]
    others = [entrant for entrant in company.party if entrant.sheet_id not in placed]
    for side, entrants in zip(sides, brought, strict=True):
        if side.has_party and (entrants or side.bands):
            entrants += _able(others, kind, reading)
        elif side.has_party:
            entrants += able_members(others, kind, reading)
    return brought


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


def _leaders(side: TypedSide, company: Company, placed: set[int | None], reading: Reading) -> list[Entrant]:
    """Those of its bands who can come. They are added to `placed`."""
    leaders = []
    for band in (entrant.band for entrant in side.bands):
        for leader in (member for member in company.party if member.sheet_id == band.leader):
            if leader.sheet_id not in placed:
                leaders += _able([leader], "d6", reading)
                placed.add(leader.sheet_id)
            elif leader not in (*side.named, *leaders):
                reading.remark(f"{leader.character.name} fights elsewhere, so {band.name} comes without its leader.")
    return leaders


def _cannot_fight(entrants: Sequence[Entrant], kind: str) -> Illegal:
    reasons = names.listed([why_left_out(entrant.character, kind) for entrant in entrants], 3)
    if kind == "d6" and all(entrant.character.hero is None for entrant in entrants):
        return Illegal(f"{reasons}. For a T&T fight, give the monsters' MR, like 8 goblins MR 15.")
    if kind == "tnt" and all(entrant.character.sheet is None for entrant in entrants):
        return Illegal(f"{reasons}. For a d6 fight, leave MR out, like 12 orcs.")
    return Illegal(f"{reasons}. A party's GM can raise the fallen with /party rest revive: True.", offer=Offer.REVIVE)


def company_side_name(side: TypedSide, company: Company) -> str:
    """After whom it brings. Empty if it brings nobody."""
    if side.has_party:
        return company.party_name
    if side.bands:
        return " and ".join(entrant.band.name for entrant in side.bands)[: limits.NAME]
    return "Party" if len(side.named) > 1 else side.named[0].character.name if side.named else ""
