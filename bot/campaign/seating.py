"""Saved characters and bands as they come into a battle, and the copy that each running battle has of a character.

A battle counts its own wounds and used items until it ends. So that one potion is not drunk in two battles, each
one's copy lacks the items that the others have used.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.battle.events import Copied
from bot.battle.journal import record_of
from bot.battle.model import Record
from bot.battle.transition import Transition
from bot.campaign import access, events
from bot.campaign.access import bands_of, entrants_of, find_party
from bot.campaign.aftermath import standing_entries
from bot.campaign.rights import Party
from bot.campaign.undo_rule import has_changed, public_name
from bot.games.game import Tagged
from bot.runner import Transaction
from bot.storage import battles, campaign_entries, parties
from bot.storage.errors import Unreadable
from bot.storage.packing import full_length
from rules import names
from rules.campaign.bands import Muster, is_as_mustered
from rules.characters import (
    Character,
    SheetChanges,
    apply_changes,
    has_same_harm,
    is_same_character,
    lacks_for,
    with_parts_of,
)
from rules.errors import Illegal, OverLimit, Refusal
from rules.notation.saved_characters import Company
from rules.party import BandEntrant, Entrant

MOST_BATTLES = 50  # that one change may reach
MOST_SIZE = 2 * 10**6  # characters in their states, if there are several


async def company_for(tx: Transaction, text: str, *, only_weighing: bool = False, with_me: bool = False) -> Company:
    """Only those that the text could name are read. Odds change nothing, so a member may weigh the party.

    `with_me`, "me" is the user's character in the party here, or else the one in use.
    """
    typed = names.key(text)
    owned = await access.owned_by(tx)
    party = await find_party(tx)
    living = [one for one in owned if not one.character.dead]
    here = [one for one in living if party and one.party_id == party.id and one.at_a_table]
    me = [*here, *living][:1] if with_me else []
    own = entrants_of([*me, *(one for one in living if names.key(one.name) in typed and one not in me)])
    entrants = await _with_last_battles(tx, [*own, *entrants_of(party.members if party else ())])
    saved_bands = await bands_of(tx, party) if party and typed else []
    dead = tuple(one.name for one in (*owned, *(party.dead if party else ())) if one.character.dead)
    company = Company(own=tuple(entrants[: len(own)]), me=entrants[0] if me else None, dead=dead)
    if party is None:
        return company
    may_bring = party.is_gm(tx.actor) or (only_weighing and bool(party.in_reach(tx.actor)))
    # A lone member is "me", so on a server "party" still waits for whoever joins.
    is_only_me = party.is_own and len(party.members) < 2 and tx.actor.guild_id > 0
    barred = f"Only the GM of {party.name} can take its members or bands into a fight. Yours can fight by name."
    named = [saved for saved in saved_bands if names.key(saved.band.name) in typed]
    return replace(
        company,
        party_name="" if is_only_me else party.name,
        party=tuple(entrants[len(own) :]),
        party_barred="" if may_bring else barred,
        bands=tuple(BandEntrant(one.id, one.band) for one in named if party.shows_band(tx.actor, one.band)),
    )


async def bands_after(tx: Transaction, record: Record) -> tuple[list[BandEntrant], dict[int, int]]:
    """The bands that fought in a battle or were made of its survivors, as they are now; and the latter by side."""
    told = [entry.event for entry in await standing_entries(tx, record)]
    kept = dict(event.kept for event in told if isinstance(event, events.BandsChanged) and event.kept)
    ids = [*(muster.id for muster in record.game.bands_in(record.state)), *kept.values()]
    return [BandEntrant(saved.id, saved.band) for saved in (await access.bands_by_id(tx, ids)).values()], kept


async def _with_last_battles(tx: Transaction, entrants: Sequence[Entrant]) -> list[Entrant]:
    last = await campaign_entries.last_battles(tx.connection, [one.sheet_id for one in entrants if one.sheet_id])
    states = {}
    for battle_id in set(last.values()):
        if row := await battles.find(tx.connection, battle_id=battle_id):
            with suppress(Unreadable):  # a damaged battle costs only a rank and a split
                states[battle_id] = record_of(row).state
    return [replace(entrant, last=states.get(last.get(entrant.sheet_id or 0, 0))) for entrant in entrants]


async def admit_sheets(
    tx: Transaction, transition: Transition, ids: Collection[int], carried_over: Collection[int]
) -> None:
    """The battle's copy of each may have been made a while ago. It is brought up to date, or the seating is refused.

    One whose sheet this battle may not write to fights as a copy.
    """
    record = transition.record
    found = {saved.id: saved for saved in await access.by_ids(tx, ids)}
    running = await running_with(tx, ids)
    for seat in record.seats:
        if seat.sheet_id not in ids:
            continue
        if (saved := found.get(seat.sheet_id or 0)) is None:
            raise Illegal(f"{seat.name} is no longer saved, so nothing was done. Try again.")
        saved.check_may_seat(tx.actor, carried_over)
        seated = record.game.as_character(record.state, seat.name)
        wanted = copy_for(record, saved.id, saved.character, running)
        if not has_same_harm(seated, wanted):
            raise Illegal(
                f"{saved.name}'s saved sheet has other wounds or WIZ than this battle was given, so nothing was done. "
                "If the sheet has just changed, try again."
            )
        if with_parts_of(wanted, seated) != with_parts_of(seated, seated):
            update_quietly(transition, saved.id, wanted)
    members = {saved.id for saved in found.values() if saved.at_a_table and saved.party_id == record.party}
    copies = {saved.id: saved.name for saved in found.values() if not saved.is_written_by(record)}
    transition.change_setup(
        mustered=tuple(sorted({*record.setup.mustered} - {*ids} | members)),
        copies=tuple(sorted({*record.setup.copies} - {*ids} | {*copies})),
    )
    if copies:
        transition.events.append(Copied(tuple(copies.values())))


async def check_may_return(tx: Transaction, transition: Transition) -> None:
    """A redo is refused if it would seat a sheet that has gone since, or use up an item that has."""
    record = transition.record
    was = transition.before.sheet_changes
    linked = await access.linked(tx, record, record.sheet_changes)
    for sheet_id, pending in record.sheet_changes.items():
        saved = linked.get(sheet_id)
        is_ours = saved and saved.is_written_by(record) and not (saved.has_left(record) or saved.character.dead)
        if sheet_id not in was and not is_ours:
            name = next((seat.name for seat in record.seats if seat.sheet_id == sheet_id), "Someone")
            raise Illegal(f"{name}'s sheet has gone from here since, so nothing was done. They can tap Join again.")
        if saved and pending.items_lost != was.get(sheet_id, SheetChanges()).items_lost:
            others = [other for other in await running_with(tx, [sheet_id]) if other.id != record.id]
            if lacks_for(saved.character, used_up(sheet_id, [record, *others])):
                raise Illegal(f"{saved.name} no longer has the item that this step used, so nothing was done.")


async def seat_bands(tx: Transaction, record: Record, musters: Collection[Muster]) -> None:
    """A band is in one battle at a time, and must still be as the battle has it."""
    found = await access.bands_by_id(tx, [muster.id for muster in musters])
    for muster in musters:
        saved = found.get(muster.id)
        if saved is None or not is_as_mustered(saved.band, muster):
            raise await has_changed(tx, "band", muster.id, public_name(saved.band if saved else None))
        party = await parties.by_id(tx.connection, record.guild_id, saved.party_id)
        if party and (not party.running or (party.place_id and party.id != record.party)):
            raise Illegal(f"That band fights only in the battles of {party.name}, which its GM starts where it plays.")
        if saved.battle_id is not None:
            raise Illegal(f"{saved.band.name} is in battle {saved.battle_id}, and a band is in one battle at a time.")
    await parties.change_bands(tx.connection, found, battle_id=record.id)


async def reseat(tx: Transaction, record: Record) -> None:
    """Note which saved characters the battle will write to."""
    linked = () if record.state.over else await access.linked(tx, record, record.sheet_changes)
    await battles.set_seats(tx.connection, record.id, list(linked))


def hand_over_hirelings(transition: Transition, party: Party, former_gms: Collection[int] = ()) -> None:
    """The GM plays them, unless they were given to someone else who is still in the party."""
    may_keep = {*party.gms, *(party.players - {*former_gms})}
    hirelings = {member.id: member for member in party.members if member.hireling}
    for seat in transition.record.seats:
        hireling = hirelings.get(seat.sheet_id or 0)
        if hireling and seat.player not in (hireling.player, *may_keep):
            transition.reassign(seat.name, hireling.player)


async def saved_twin(tx: Transaction, record: Record, who: str, player: int) -> int | None:
    """A character with no sheet is the player's saved one, if that is the same in name, figures and wounds."""
    try:
        seat = record.seats[names.find(who, [seat.name for seat in record.seats], "character")]
        seated = record.game.as_character(record.state, seat.name)
    except Refusal:  # a monster; or else the rules will say what is wrong with the name
        return None
    for saved in () if seat.sheet_id else await access.owned_by(tx, player):
        is_free = saved.is_open_to(tx.actor.user_id) and saved.id not in record.sheet_ids and not saved.character.dead
        if is_free and is_same_character(seated, saved.character):
            return saved.id
    return None


async def running_with(tx: Transaction, sheet_ids: Collection[int], *, to_change: bool = False) -> list[Record]:
    """The running battles that any of these is in. Every other channel waits for a change, so that has a limit."""
    battle_ids = await battles.that_seat(tx.connection, sheet_ids) if sheet_ids else []
    if to_change and len(battle_ids) > MOST_BATTLES:
        raise _too_much(battle_ids)
    rows = [row for battle_id in battle_ids if (row := await battles.find(tx.connection, battle_id=battle_id))]
    if to_change and len(rows) > 1 and sum(full_length(row.state) for row in rows) > MOST_SIZE:
        raise _too_much(battle_ids)
    records = []
    for row in rows:
        records.append(record_of(row))
        await asyncio.sleep(0)  # so that several large ones do not add up to one stall
    return records


def used_up(sheet_id: int, records: Sequence[Record]) -> SheetChanges:
    """The items that these battles have used, and have yet to take off the sheet."""
    pending = (record.sheet_changes.get(sheet_id, SheetChanges()) for record in records)
    return SheetChanges(items_lost=tuple(item for change in pending for item in change.items_lost))


def copy_for(record: Record, sheet_id: int, character: Character, running: Sequence[Record]) -> Character:
    elsewhere = used_up(sheet_id, [other for other in running if other.id != record.id])
    return apply_changes(character, elsewhere) if elsewhere.items_lost else character


def update_quietly(transition: Transition, sheet_id: int, character: Character) -> Tagged:
    """For a change that a card does not show, and so is not posted."""
    told = len(transition.events)
    action = transition.update_sheet(sheet_id, character, changes=())
    if not transition.record.state.over:
        del transition.events[told:]
    return action


def _too_much(battle_ids: Sequence[int]) -> OverLimit:
    return OverLimit(
        f"That change would have to reach {len(battle_ids):,} running battles, which is too much at once. "
        f"End some first, like /battle end battle: {battle_ids[0]}"
    )
