"""A band: a named body of d6 troops that lasts between fights."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from zlib import crc32

from rules import limits, names
from rules.d6.model import Muster, Troop, hit_dice
from rules.d6.setup import merged
from rules.errors import Illegal, Offer
from rules.plurals import singular
from rules.tnt.effects.items import item_key

__all__ = ["MOST_BANDS", "Band", "Muster", "People", "Pick", "Troop"]

MOST_BANDS = 50  # in one party


@dataclass(frozen=True, slots=True)
class People:
    troops: tuple[Troop, ...] = ()
    non_combatants: int = 0  # counted, and never in a fight

    @property
    def fighters(self) -> int:
        return sum(troop.count for troop in self.troops)

    @property
    def halves(self) -> int:
        return sum(troop.count * troop.halves for troop in self.troops)

    def __bool__(self) -> bool:
        return bool(self.troops or self.non_combatants)


@dataclass(frozen=True, slots=True)
class Band:
    name: str
    people: People = People()
    leader: int | None = None  # the id of a member's sheet
    hostile: bool = False


@dataclass(frozen=True, slots=True)
class Pick:
    """Some of a band's people, by the name of their kind."""

    troops: tuple[tuple[str, int], ...] = ()
    non_combatants: int = 0


def joined(people: People, more: People) -> People:
    troops = _at_home((*people.troops, *more.troops))
    together = People(troops, people.non_combatants + more.non_combatants)
    limits.check(together.fighters, limits.TROOPS, "troops in a band")
    limits.check(len(troops), limits.KINDS, "kinds of troops in a band")
    limits.check(together.non_combatants, limits.NUMBER, "non-combatants in a band")
    return together


def picked(band: Band, pick: Pick) -> tuple[People, People]:
    """Those who stay, and those who go. Of one kind, the unwounded go first."""
    if pick.non_combatants > band.people.non_combatants:
        raise _too_few(band, band.people.non_combatants, "non-combatants", pick.non_combatants)
    staying = list(band.people.troops)
    going = []
    for typed, count in pick.troops:
        places = _of_kind(band, typed)
        if (held := sum(staying[place].count for place in places)) < count:
            raise _too_few(band, held, staying[places[0]].name, count)
        for place in places:
            part = min(count, staying[place].count)
            going.append(replace(staying[place], count=part))
            staying[place] = replace(staying[place], count=staying[place].count - part)
            count -= part
    left = band.people.non_combatants - pick.non_combatants
    return People(_at_home(staying), left), People(_at_home(going), pick.non_combatants)


def half_of(people: People) -> Pick:
    """Half of each kind of troops. Odd ones go and stay by turns, so that the halves differ by one at most."""
    troops = []
    odd = 0
    for troop in people.troops:
        count, odd = divmod(troop.count + odd, 2)
        troops.append((troop.name, count))
    return Pick(tuple(troops))


def all_of(people: People) -> Pick:
    return Pick(tuple((troop.name, troop.count) for troop in people.troops), people.non_combatants)


def rested(band: Band) -> Band:
    """A rest heals wounds, and never raises the dead."""
    healed = (replace(troop, halves=troop.halves + troop.wounds, wounds=0) for troop in band.people.troops)
    return with_troops(band, healed)


def with_troops(band: Band, troops: Iterable[Troop]) -> Band:
    return replace(band, people=replace(band.people, troops=_at_home(troops)))


def muster_of(band_id: int, band: Band) -> Muster:
    kinds = [(troop.name, troop.count, troop.halves, troop.wounds, troop.undead) for troop in band.people.troops]
    checksum = crc32(repr(kinds).encode())
    return Muster(band_id, band.people.fighters, band.people.halves, band.hostile, checksum, name=band.name)


def is_as_mustered(band: Band, muster: Muster) -> bool:
    now = muster_of(muster.id, band)
    return muster in (now, replace(now, kinds=None))


def mustered(band_id: int, band: Band) -> tuple[Troop, ...]:
    """Its troops as they go into a battle, each marked as the band's."""
    if not band.people.troops:
        raise Illegal(f"{band.name} has no troops to fight with. Add some, like /party band troops: 6 orcs.")
    return tuple(replace(troop, band=muster_of(band_id, band)) for troop in band.people.troops)


def write_people(people: People, *, with_hit_dice: bool = False) -> str:
    """Like "12 orcs, 1 wounded ogre, 19 non-combatants"."""
    troops = [
        f"{troop.count:,} {_kind(troop, troop.count)}" + (f" ({hit_dice(troop.halves)} HD)" if with_hit_dice else "")
        for troop in people.troops
    ]
    others = f"{people.non_combatants:,} non-combatant{'' if people.non_combatants == 1 else 's'}"
    return ", ".join([*troops, *([others] if people.non_combatants else [])]) or "nobody"


def kinds_of(people: People) -> dict[str, int]:
    """How many there are of each kind, by its name."""
    counts = Counter[str]()
    for troop in people.troops:
        counts[_kind(troop, 2)] += troop.count
    counts["non-combatants"] = people.non_combatants
    return +counts


def _kind(troop: Troop, count: int) -> str:
    name = troop.single if count == 1 and troop.single else troop.name
    return f"wounded {name}" if troop.wounds else name


def _at_home(troops: Iterable[Troop]) -> tuple[Troop, ...]:
    """Without what only a battle has, and with one name for each kind, so that "1 orc" joins "11 orcs"."""
    first: dict[str, Troop] = {}
    home = []
    for troop in troops:
        if troop.count:
            named = first.setdefault(item_key(troop.name), troop)
            home.append(replace(troop, name=named.name, single=named.single, out=0, labels=(), band=None))
    return merged(home)


def _of_kind(band: Band, typed: str) -> list[int]:
    """The places of the troops that a name means. "wounded orcs" means only those."""
    troops = band.people.troops
    if not troops:
        raise Illegal(f"{band.name} has no troops. See /party band.", offer=Offer.BANDS)
    kinds = {item_key(troop.name): troop.name for troop in troops}
    name = typed if item_key(typed) in kinds else names.key(typed).removeprefix("wounded ")
    only_wounded = names.key(name) != names.key(typed)
    key = item_key(name)
    if key not in kinds:
        key = list(kinds)[names.find(name, list(kinds.values()), f"kind of troops in {band.name}")]
    places = [place for place, troop in enumerate(troops) if item_key(troop.name) == key]
    places = [place for place in places if troops[place].wounds or not only_wounded]
    if not places:
        raise Illegal(f"{band.name} has no wounded {kinds[key]}. See /party band.", offer=Offer.BANDS)
    return sorted(places, key=lambda place: troops[place].wounds)


def _too_few(band: Band, held: int, what: str, wanted: int) -> Illegal:
    some = f"only {held:,} {singular(what) if held == 1 else what}" if held else f"no {what}"
    return Illegal(f"{band.name} has {some}, so {wanted:,} cannot be taken. See /party band.", offer=Offer.BANDS)
