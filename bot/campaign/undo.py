"""Taking a step back. That appends an entry, and marks the step's changes as no longer standing."""

from collections.abc import Sequence

from bot.campaign import access, events
from bot.campaign.access import Which, bands_of, find_party, needed_party
from bot.campaign.entries import BandChange, Entry, Placement
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import take_step, told_to, told_to_others
from bot.campaign.text import title
from bot.campaign.undo_rule import (
    Step,
    check_may_take_back,
    check_unchanged,
    has_changed,
    last_step_on,
    sheets_of,
    step_of,
)
from bot.runner import Transaction
from bot.storage import campaign_entries, roll_calls
from rules import limits, names
from rules.campaign.bands import MOST_BANDS
from rules.errors import Illegal

STEPS_OFFERED = 10


async def steps_to_take_back(tx: Transaction, most: int = STEPS_OFFERED) -> list[Step]:
    """The latest that this user may take back, the last first: for a GM anyone's, and for a player their own."""
    party = await needed_party(tx)
    author = None if party.is_gm(tx.actor) else tx.actor.user_id
    ids = await campaign_entries.latest_steps(tx.connection, party.id, author, most)
    if not ids or not party.includes(tx.actor):
        raise Illegal(f"There is nothing {'of yours ' if author else ''}to take back. See /party log.")
    return [step_of(await campaign_entries.of_step(tx.connection, step_id)) for step_id in ids]


async def is_in_plain_sight(tx: Transaction, step: Step) -> bool:
    """Whether it is the user's own, and the last thing that happened, so that nothing else could be meant."""
    [last] = await campaign_entries.latest_of_party(tx.connection, step.entry.row.party_id or 0, most=1)
    return step.entry.row.actor_id == tx.actor.user_id and last.entry.id in step.entry_ids


async def step_to_offer(tx: Transaction, step_id: int) -> tuple[Step, bool]:
    """A step that this user may take back, and whether they may see what it did to hostile bands."""
    step = await _step(tx, step_id)
    await check_may_take_back(tx, step, await sheets_of(tx, step))
    party = await find_party(tx, step.entry.row.party_id or 0)
    return step, bool(party and party.is_gm(tx.actor))


async def last_of_sheet(tx: Transaction, which: Which) -> tuple[Saved, Step]:
    saved = await access.find(tx, which)
    return saved, await last_step(tx, saved)


async def take_back(tx: Transaction, step_id: int) -> Entry:
    return await _undo(tx, await _step(tx, step_id))


async def take_back_from_sheet(tx: Transaction, sheet_id: int, change_id: int) -> Entry:
    """The step that made this change, which must still be the sheet's last."""
    saved = await access.find(tx, sheet_id)
    step = await _last_on_sheet(tx, saved)
    if change_id not in step.change_ids:
        raise await has_changed(tx, "sheet", saved.id, saved.name)
    return await _undo(tx, step)


async def _undo(tx: Transaction, step: Step) -> Entry:
    """It is told where the step was. One from before a sheet joined a party is told to that party."""
    sheets = await sheets_of(tx, step)
    await check_may_take_back(tx, step, sheets)
    await check_unchanged(tx, step, sheets)
    row = step.entry.row
    party_id = row.party_id or next((saved.party_id for saved in sheets if saved.in_party), None)
    place = Placement(channel_id=row.channel_id and tx.actor.channel_id)
    leaders: tuple[tuple[int, str], ...] = ()
    if party_id:
        party = await needed_party(tx, party_id)
        place = told_to(party, tx.actor) if row.channel_id else told_to_others(party, tx.actor)
        if restored := [change for change in step.opposite if isinstance(change, BandChange)]:
            await _check_room_for(tx, party, restored)
            leaders = tuple((member.id, member.name) for member in party.members)
    await campaign_entries.cancel(tx.connection, step.entry_ids)
    await roll_calls.call_off(tx.connection, row.id)
    event = events.TookBack(row.id, title(step.entry), leaders)
    return await take_step(tx, event, step.opposite, place, also=sheets)


async def last_step(tx: Transaction, saved: Saved) -> Step:
    """The last step that changed a sheet and stands, if this user may take it back."""
    step = await _last_on_sheet(tx, saved)
    await check_may_take_back(tx, step, await sheets_of(tx, step))
    return step


async def _last_on_sheet(tx: Transaction, saved: Saved) -> Step:
    if (step := await last_step_on(tx, "sheet", saved.id)) is None:
        raise Illegal(f"There is no change to {saved.name} to take back. See /character history.")
    if step.entry.row.party_id not in (None, saved.party_id):
        raise Illegal(f"{saved.name}'s last change was made in a party that it has left. Use /character edit.")
    return step


async def _step(tx: Transaction, step_id: int) -> Step:
    rows = await campaign_entries.of_step(tx.connection, step_id) if step_id < 2**31 else []
    if rows and rows[0].entry.guild_id == tx.actor.guild_id and not rows[0].entry.step_id:
        return step_of(rows)
    raise Illegal(f"There is no step {step_id}. /party undo shows the last.")


async def _check_room_for(tx: Transaction, party: Party, restored: Sequence[BandChange]) -> None:
    """Other bands may have been made since, with a name or a place that these had."""
    bands = {saved.id: saved.band for saved in await bands_of(tx, party)} | {one.id: one.new for one in restored}
    after = [band.name for band in bands.values() if band]
    names.check_distinct(after)
    limits.check(len(after), MOST_BANDS, "bands in a party")
