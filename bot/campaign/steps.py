"""Taking a step, and taking it back.

A step is one entry, whose changes are all checked and reach every battle concerned, or are all refused. Taking it back
appends another, and marks the step's changes as no longer standing.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.battle.actions import Batch
from bot.battle.model import Record
from bot.battle.transition import Transition
from bot.campaign import access, battle_hooks, entries, events
from bot.campaign.access import Which, bands_of, find_party, needed_party
from bot.campaign.changes import changes_between
from bot.campaign.entries import BandChange, Change, Entry, Placement, SheetChange, is_secret
from bot.campaign.rights import Party, Saved
from bot.campaign.seating import copy_for, running_with, update_quietly, used_up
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
from bot.runner import Actor, Transaction
from bot.storage import battles, campaign_entries, parties
from bot.storage.owners import Owner
from rules import limits, names
from rules.campaign.bands import MOST_BANDS
from rules.characters import Character, SheetChanges, harm_of, is_healed, is_raised, lacks_for
from rules.errors import Illegal, Offer
from rules.tnt.effects.items import text_of

STEPS_OFFERED = 10


async def take_step(
    tx: Transaction, event: events.Event, changes: Sequence[Change], place: Placement, *, also: Sequence[Saved] = ()
) -> Entry:
    """`also` are sheets that the step may change though the actor may not open them, such as a gift's receiver.

    One that changes nothing is told, but is no step: undo passes over it.
    """
    takes_back = isinstance(event, events.TookBack)
    changes = [change for change in changes if change.old != change.new]
    sheets = {change.id: change for change in changes if isinstance(change, SheetChange)}
    for saved in await access.by_ids(tx, sheets):
        if all(saved.id != other.id for other in also):
            saved.check_open(tx.actor, "change that sheet")
        await _check_name_free(tx, saved, sheets[saved.id])
        if saved.in_party and not saved.is_under(tx.actor.user_id) and not takes_back:
            await _check_a_players_healing(tx, saved, sheets[saved.id], event)
    for one in (await access.bands_by_id(tx, [one.id for one in changes if isinstance(one, BandChange)])).values():
        if one.battle_id is not None:
            raise Illegal(
                f"{one.band.name} is in battle {one.battle_id}, so it cannot change until that ends. "
                "Meanwhile use /battle edit."
            )
    if is_secret(event, changes):
        place = replace(place, channel_id=None)
    is_step = not takes_back and any(change.old or not isinstance(change, SheetChange) for change in changes)
    entry = await entries.append(tx, event, changes, place, is_step=is_step, takes_back=takes_back)
    return replace(entry, reached=await _update_battles(tx, entry.sheets, place.channel_id))


def told_to(party: Party, actor: Actor) -> Placement:
    """It is posted where the user is, if the party is there too, or else where the party last was."""
    is_here = party.is_own or party.place_id in actor.channels
    return Placement(party_id=party.id, channel_id=actor.channel_id if is_here else party.channel_id)


def told_to_others(party: Party, actor: Actor) -> Placement:
    """For what is posted only so that the rest of the party knows. A lone player has nobody to tell."""
    return Placement(party_id=party.id) if party.is_own else told_to(party, actor)


async def _check_name_free(tx: Transaction, saved: Saved, change: SheetChange) -> None:
    """Among its owner's characters, and among the living of its party."""
    if (change.new.name, change.new.dead) == (saved.name, saved.character.dead):
        return
    others = await access.owned_by(tx, saved.owner or Owner.party(tx.actor.guild_id, saved.party_id or 0).user_id)
    if saved.party_id and not change.new.dead:
        others += [one for one in await access.members_of(tx, saved.party_id) if one.in_party]
    for other in others:
        if other.id != saved.id:
            names.check_distinct([other.name, change.new.name])


async def _check_a_players_healing(tx: Transaction, saved: Saved, change: SheetChange, event: events.Event) -> None:
    """Between fights only the GM raises the fallen, by any means. The GM may keep free healing to themselves too."""
    if is_raised(saved.character, change.new):
        raise Illegal(
            f"{saved.name} is down, and between fights only the GM can raise the fallen: "
            f"with /party rest revive: True, /gm heal, or /use with a potion and target: {saved.name}.",
            offer=Offer.REVIVE,
        )
    if is_healed(saved.character, change.new) and not isinstance(event, events.Played):
        (await needed_party(tx, saved.party_id)).check_may_rest(tx.actor)


async def check_out_of_battle(tx: Transaction, several: Sequence[Saved], doing: str) -> None:
    for saved in several:
        if running := await battles.that_seat(tx.connection, [saved.id]):
            raise _in_battle(saved.name, running[0], doing)


async def _update_battles(tx: Transaction, changes: Sequence[SheetChange], posted_in: int | None) -> tuple[int, ...]:
    """Each battle gets one entry for all of them, which it posts unless the step is posted there. Gives the battles."""
    running = await running_with(tx, [change.id for change in changes if change.old], to_change=True)
    reached = []
    for record in running:
        transition = Transition(record, tx.actor.now, tx.dice)
        linked = await access.linked(tx, record, {one.id for one in changes} & set(record.sheet_changes))
        updates = []
        for change in changes:
            if change.old is None or change.id not in linked:
                continue
            _check_battle_untouched(change.old, change.new, record, used_up(change.id, running))
            old, new = _as_fought_with(change.old), _as_fought_with(change.new)
            if old == new:
                continue
            copy = copy_for(record, change.id, change.new, running)
            shown = changes_between(_without_loot(old), _without_loot(new), private=False)
            if shown and record.channel_id != posted_in:
                updates.append(transition.update_sheet(change.id, copy, shown))
            else:
                updates.append(update_quietly(transition, change.id, copy))
            await asyncio.sleep(0)  # so that a party's updates do not add up to one stall
        if updates:
            await battle_hooks.commit(tx.aside, transition, Batch(tuple(updates)))
            reached.append(record.id)
    return tuple(reached)


def _as_fought_with(character: Character) -> Character:
    """Without what no battle uses: AP, XP, gold, a portrait, and the items of a d6 hero."""
    sheet = character.sheet
    hero = character.hero
    items = character.items if sheet else ()
    return Character(character.name, sheet and replace(sheet, ap=0), hero and replace(hero, xp=0), items=items)


def _without_loot(character: Character) -> Character:
    """Everyone in a battle learns of a new bomb. A pearl does nothing there, and so stays the party's business."""
    return replace(character, items=tuple(filter(text_of, character.items)))


def _check_battle_untouched(old: Character, new: Character, record: Record, used: SheetChanges) -> None:
    """A battle keeps count of its own wounds, WIZ, wear and used items until it ends. New armour comes unworn."""
    before = harm_of(old)
    after = harm_of(new)
    new_armor = old.sheet and new.sheet and not new.sheet.has_the_armor_of(old.sheet)
    if replace(after, ap=before.ap, wear=before.wear if new_armor else after.wear) != before:
        raise _in_battle(old.name, record.id, "heal, harm or repair the sheet")
    if gone := lacks_for(new, used) - lacks_for(old, used):
        raise Illegal(f"{old.name} has used that {min(gone)} in battle {record.id}, so it is no longer there to take.")


def _in_battle(name: str, battle_id: int, doing: str) -> Illegal:
    return Illegal(
        f"{name} is in battle {battle_id}, so you cannot {doing} until it ends. "
        "Meanwhile its GM can use /gm heal, /gm harm or /battle end."
    )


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
    await parties.call_off(tx.connection, row.id)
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
