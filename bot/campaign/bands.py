"""A party's bands: recruiting, moving troops between them, keeping a battle's survivors, and dismissing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.battle.library import own_library
from bot.battle.model import Record
from bot.campaign import events
from bot.campaign.access import SavedBand, bands_of, party_in_any_state
from bot.campaign.aftermath import check_over, standing_entries
from bot.campaign.entries import BandChange, Change, Entry, PurseChange
from bot.campaign.membership import party_or_own
from bot.campaign.rights import Party
from bot.campaign.steps import take_step, told_to
from bot.files.bestiary import bestiary
from bot.runner import Transaction
from bot.storage import parties
from bot.text.rolls import rolls_of
from rules import limits, names
from rules.campaign.bands import MOST_BANDS, Band, People, Pick, joined, picked
from rules.campaign.goods import Goods, added
from rules.characters import Character
from rules.errors import Ambiguous, Illegal, Invalid, Offer, quoted
from rules.notation.bands import EXAMPLE, check_band_name, read_pick, read_recruits
from rules.notation.reading import Reading

_NO_LEADER = ("none", "nobody", "no one", "-")


@dataclass(frozen=True, kw_only=True)
class BandOrder:
    """What a GM asks for one band, as typed. Whatever is left out stays as it is."""

    band: str | int  # a name, for a band that is made if need be; or an id
    troops: str = ""
    source: str | int | None = None  # the band that the troops come out of
    leader: str = ""
    hostile: bool | None = None
    rename: str = ""


@dataclass(frozen=True, slots=True)
class Holdings:
    """A party's bands and purse, as a file has them."""

    bands: Sequence[tuple[Band, str]] = ()  # each with its leader's name
    purse: Goods = Goods()
    hirelings: Sequence[Character] = ()  # these have a file of their own


class _Draft:
    """A party's bands while a step changes them."""

    def __init__(self, tx: Transaction, party: Party, saved: list[SavedBand], reading: Reading) -> None:
        self.party = party
        self.reading = reading
        self.bands = {one.id: one.band for one in saved}
        self._before = dict(self.bands)
        self._tx = tx

    def find(self, which: str | int) -> int:
        if isinstance(which, str):
            return list(self.bands)[names.find(which, [band.name for band in self.bands.values()], "band")]
        if which not in self.bands:
            raise Invalid("That band is dismissed. See /party band.", offer=Offer.BANDS)
        return which

    def named(self, name: str) -> int | None:
        return next((id_ for id_, band in self.bands.items() if names.is_whole(name, band.name)), None)

    async def find_or_make(self, which: str | int, *, hostile: bool = False) -> int:
        """Only a whole name finds one, so that "Red" can be made beside "Red Fang"."""
        if isinstance(which, int):
            return self.find(which)
        if band_id := self.named(which):
            return band_id
        limits.check(len(self.bands) + 1, MOST_BANDS, "bands in a party")
        band = Band(self.free_name(which), hostile=hostile)
        band_id = await parties.reserve_band(self._tx.connection, self._tx.actor.guild_id, self.party.id)
        self.bands[band_id] = band
        return band_id

    def free_name(self, typed: str) -> str:
        name = names.clean(typed)
        taken = [self.party.name, *(member.name for member in self.party.members)]
        check_band_name(name, taken, self.reading.library)
        return name

    def add(self, band_id: int, people: People) -> None:
        self.bands[band_id] = replace(self.bands[band_id], people=joined(self.bands[band_id].people, people))

    def take(self, band_id: int, pick: Pick) -> People:
        staying, going = picked(self.bands[band_id], pick)
        self.bands[band_id] = replace(self.bands[band_id], people=staying)
        return going

    def lead(self, band_id: int, typed: str) -> None:
        leader = None if names.key(typed) in _NO_LEADER else self.party.member(typed)
        if leader and leader.character.hero is None:
            raise Illegal(
                f"{leader.name} has no d6 class, and so cannot lead a band. "
                "Add one, like /character edit changes: d6: level 3 fighter, hp 20"
            )
        if leader and self.bands[band_id].hostile:
            raise Illegal("No member can lead a hostile band. Leave leader out, or give hostile: False.")
        self.bands[band_id] = replace(self.bands[band_id], leader=leader.id if leader else None)

    def set_allegiance(self, band_id: int, order: BandOrder) -> None:
        """Whether it is hostile, and who leads it."""
        if order.hostile is not None:
            band = self.bands[band_id]
            self.bands[band_id] = replace(band, hostile=order.hostile, leader=None if order.hostile else band.leader)
        if order.leader:
            self.lead(band_id, order.leader)

    async def commit(self, event: events.BandsChanged, *more: Change, battle_id: int | None = None) -> Entry:
        names.check_distinct(band.name for band in self.bands.values())
        drafted = (BandChange(id_, self._before.get(id_), self.bands.get(id_)) for id_ in self._before | self.bands)
        changes = [change for change in (*drafted, *more) if change.old != change.new]
        if not changes:
            raise Illegal("That would change nothing. /party band alone shows the bands.")
        led = {change.new.leader for change in changes if isinstance(change, BandChange) and change.new}
        leaders = tuple((member.id, member.name) for member in self.party.members if member.id in led)
        event = replace(event, leaders=leaders, rolls=rolls_of(self.reading))
        place = replace(told_to(self.party, self._tx.actor), battle_id=battle_id)
        noted = [f"Kept as a note on {note.about}: {note.text}" for note in self.reading.noted]
        return replace(await take_step(self._tx, event, changes, place), remarks=(*self.reading.remarks, *noted))


async def visible_bands(tx: Transaction, party: Party) -> list[SavedBand]:
    return [one for one in await bands_of(tx, party) if party.shows_band(tx.actor, one.band)]


async def change_band(tx: Transaction, order: BandOrder) -> Entry:
    """Nobody is made or lost by a move."""
    draft = await _open(tx)
    source = None if order.source is None else draft.find(order.source)
    is_new = isinstance(order.band, str) and draft.named(order.band) is None
    if is_new and source is None and not order.troops:
        raise Invalid(f"There is no band called {quoted(str(order.band))}. To make it, give troops: {EXAMPLE}")
    band_id = await draft.find_or_make(order.band, hostile=source is not None and draft.bands[source].hostile)
    if source == band_id:
        raise Invalid("That would move them to where they are. Name another band, like name: Left Wing.")
    if source is not None:
        going = draft.take(source, read_pick(order.troops, draft.bands[source].people, draft.reading))
        if not going:
            raise Illegal(f"{draft.bands[source].name} has nobody to spare. See /party band.", offer=Offer.BANDS)
        draft.add(band_id, going)
    elif order.troops:
        coming, leaving = read_recruits(order.troops, bestiary(), draft.reading)
        draft.add(band_id, coming)
        draft.take(band_id, leaving)
    draft.set_allegiance(band_id, order)
    if order.rename:
        draft.bands[band_id] = replace(draft.bands[band_id], name=draft.free_name(order.rename))
    why = "troops moved" if source else "recruits" if is_new else "band changed"
    return await draft.commit(events.BandsChanged(why))


async def dismiss_band(tx: Transaction, which: str | int) -> Entry:
    draft = await _open(tx)
    band = draft.bands.pop(draft.find(which))
    if isinstance(which, str) and not names.is_whole(which, band.name):
        raise Ambiguous(f"To dismiss a band, give its whole name, like name: {band.name}.")
    return await draft.commit(events.BandsChanged("band dismissed"))


async def keep_survivors(tx: Transaction, record: Record, side: int, order: BandOrder, *, prisoners: bool) -> Entry:
    """A side's survivors join a band, those who routed or surrendered too. Any that are in a band leave it."""
    check_over(record)
    survivors = record.game.survivors(record.state, side)
    if not survivors:
        raise Illegal("Nobody on that side is left to keep.")
    draft = await _open(tx, after=record)
    for entry in await standing_entries(tx, record):
        if isinstance(entry.event, events.BandsChanged) and entry.event.kept and entry.event.kept[0] == side:
            raise Illegal("Those survivors are kept already. Move them with /party band, or use /party undo.")
    band_id = await draft.find_or_make(order.band, hostile=bool(order.hostile))
    for troop in survivors.troops:
        people = People((troop,))
        if troop.band:
            people = draft.take(draft.find(troop.band.id), Pick(((troop.name, troop.count),)))
        draft.add(band_id, People(non_combatants=people.fighters) if prisoners else people)
    draft.set_allegiance(band_id, order)
    event = events.BandsChanged("prisoners taken" if prisoners else "survivors kept", kept=(side, band_id))
    return await draft.commit(event, battle_id=record.id)


async def holdings_of(tx: Transaction, party_id: int | None) -> Holdings:
    """What this user may see of a party's, even if it is put away."""
    party = await party_in_any_state(tx, party_id)
    party.check_includes(tx.actor, "export its bands and purse")
    leaders = {member.id: member.name for member in party.members}
    seen = [(one.band, leaders.get(one.band.leader or 0, "")) for one in await visible_bands(tx, party)]
    return Holdings(seen, party.purse, [one.character for one in party.in_reach(tx.actor) if one.hireling])


async def import_holdings(tx: Transaction, holdings: Holdings, reading: Reading, *, overwrite: bool) -> Entry:
    """All or nothing. With `overwrite`, the purse and any band of the same name are replaced."""
    draft = await _open(tx)
    party = draft.party
    draft.reading = reading
    for band, leader in holdings.bands:
        if draft.named(band.name) and not overwrite:
            raise Illegal(f"{party.name} has a band called {band.name} already. To replace it: replace: True.")
        band_id = await draft.find_or_make(band.name)
        draft.bands[band_id] = replace(band, name=draft.bands[band_id].name)
        if any(names.is_whole(leader, member.name) and member.character.hero for member in party.members):
            draft.lead(band_id, leader)
        elif leader:
            draft.reading.remark(f"The party has no d6 hero called {leader}, so {band.name} has no leader.")
    purse = added(Goods() if overwrite else party.purse, holdings.purse, "The purse")
    return await draft.commit(events.BandsChanged("import"), PurseChange(party.id, party.purse, purse))


async def _open(tx: Transaction, after: Record | None = None) -> _Draft:
    party = await party_or_own(tx, after)
    party.check_gm(tx.actor, "change its bands")
    reading = Reading(tx.dice, await own_library(tx), asks=True)
    return _Draft(tx, party, await bands_of(tx, party), reading)
