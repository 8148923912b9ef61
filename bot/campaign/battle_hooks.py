"""What a battle's start and each of its entries mean for the campaign. `Battles` calls these in its transaction."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from bot.battle.actions import Batch
from bot.battle.journal import SETUP, record_of
from bot.battle.model import Committed, Record
from bot.battle.playing import append
from bot.battle.transition import Transition
from bot.campaign import access, aftermath, entries, events, seating
from bot.campaign.access import find_party
from bot.campaign.aftermath import fighting_on
from bot.campaign.entries import Placement
from bot.campaign.rights import Party
from bot.campaign.seating import copy_for, running_with, update_quietly
from bot.games.game import Tagged
from bot.runner import Transaction
from bot.storage import battles, parties
from rules.characters import items_less
from rules.errors import Refusal


async def before_start(tx: Transaction, transition: Transition, follows: Record | None, *, timed: bool) -> None:
    """Say whose a new battle is, and check those whom it is to seat. If `timed`, it has its deadline already."""
    if party := await _party_of(tx, transition.record, follows):
        record = replace(transition.record, party=party.id)
        transition.record = record if party.is_own else record.run_by(party.gms)
        if not timed and party.settings.deadline is not None:
            transition.change_setup(deadline=party.settings.deadline)
    carried_over = [one.sheet_id or 0 for one in await fighting_on(tx, follows)] if follows else []
    await seating.admit_sheets(tx, transition, transition.record.sheet_ids, carried_over)


async def after_start(tx: Transaction, record: Record) -> None:
    """The new battle has its id."""
    if record.sheet_changes:
        await seating.reseat(tx, record)
    await seating.seat_bands(tx, record, record.game.bands_in(record.state))
    if record.party:
        await parties.change(tx.connection, record.party, channel_id=record.channel_id)
        began = events.BattleBegan(record.status.sides)
        place = Placement(party_id=record.party, battle_id=record.id)
        await entries.append(tx.aside, began, (), place)


async def before_entry(tx: Transaction, transition: Transition) -> None:
    """Check whoever has arrived, write an end back, or take one back."""
    tx = tx.aside
    before = transition.before
    reopens = before.state.over and not transition.record.state.over
    ends = transition.record.state.over and not before.state.over
    was = before.sheet_changes
    arrived = transition.record.sheet_ids - before.sheet_ids

    if transition.restores:
        if reopens:
            await aftermath.take_back(tx, transition)
        await aftermath.check_nothing_taken_along(tx, transition)
        await seating.check_may_return(tx, transition)
        await _bring_up_to_date(tx, transition, {*before.setup.updated, *arrived, *(was if reopens else ())})
        if before.party and (party := await find_party(tx, before.party)):
            seating.hand_over_hirelings(transition, party)
    elif arrived:
        await seating.admit_sheets(tx, transition, arrived, ())
    await _move_bands(tx, transition)
    if ends:
        await aftermath.write_back(tx, transition)
    now = transition.record.sheet_changes
    if set(now) != set(was) or (now and (reopens or ends)):
        await seating.reseat(tx, transition.record)
    used = {id_ for id_ in was if id_ not in now or items_less(now[id_].items_lost, was[id_].items_lost)}
    if used:
        await _update_other_battles(tx, transition.record, used)


async def commit(tx: Transaction, transition: Transition, action: Tagged) -> Committed:
    """For an entry that the campaign adds to a battle."""
    await before_entry(tx, transition)
    return await append(tx, transition, action)


async def let_go(tx: Transaction, sheet_ids: Collection[int], *, keeping: int | None = None) -> tuple[int, ...]:
    """These sheets are leaving a party, or joining the party whose battles they are `keeping`.

    They take along what their other battles have done to them so far, and those go on with copies.
    Gives the battles, which now have something to post.
    """
    tx = tx.aside
    reached = []
    for battle_id in await battles.that_seat(tx.connection, sheet_ids):
        row = await battles.find(tx.connection, battle_id=battle_id)  # afresh: letting one go may change the next
        assert row is not None
        transition = Transition(record_of(row), tx.actor.now, tx.dice)
        going = {*sheet_ids} & {*transition.record.sheet_changes}
        if keeping and row.party_id == keeping:
            mustered = tuple(sorted({*transition.record.setup.mustered, *going}))
            setup = replace(transition.before.setup, mustered=mustered)
            await battles.change(tx.connection, row.id, setup=SETUP.dump(setup))
        else:
            await aftermath.write_so_far(tx, transition, going)
            await commit(tx, transition, Batch(()))
            reached.append(battle_id)
    return tuple(reached)


async def pass_on(tx: Transaction, party: Party, former_gms: Collection[int]) -> tuple[int, ...]:
    """The party has other GMs now. Gives its running battles, whose hirelings and cards follow."""
    rows = await battles.running_for(tx.connection, party.id)
    for row in rows:
        transition = Transition(record_of(row), tx.actor.now, tx.dice)
        seating.hand_over_hirelings(transition, party, former_gms)
        await append(tx.aside, transition, Batch(()))
    return tuple(row.id for row in rows)


async def _update_other_battles(tx: Transaction, record: Record, sheet_ids: Collection[int]) -> None:
    others = [other for other in await running_with(tx, sheet_ids) if other.id != record.id]
    running = others if record.state.over else [record, *others]
    for other in others:
        transition = Transition(other, tx.actor.now, tx.dice)
        linked = await access.linked(tx, other, set(sheet_ids) & set(other.sheet_changes))
        updates = [
            update_quietly(transition, saved.id, copy_for(other, saved.id, saved.character, running))
            for saved in linked.values()
        ]
        await append(tx, transition, Batch(tuple(updates)))


async def _party_of(tx: Transaction, record: Record, follows: Record | None) -> Party | None:
    """A battle is a party's if it follows one of the party's, or if its GM starts it where the party is.

    A lone player's party has only the battles that it fights in.
    """
    if follows and follows.party and (party := await find_party(tx, follows.party)):
        return party
    party = await find_party(tx)
    if party is None or not party.is_gm(tx.actor):
        return None
    fights = record.game.bands_in(record.state) or any(member.id in record.sheet_ids for member in party.members)
    return party if fights or not party.is_own else None


async def _bring_up_to_date(tx: Transaction, transition: Transition, sheet_ids: Collection[int]) -> None:
    """An earlier state has come back, with its old copies of sheets that have changed since."""
    record = transition.record
    sheet_ids = set() if record.state.over else set(sheet_ids) & set(record.sheet_changes)
    running = await running_with(tx, sheet_ids)
    for saved in (await access.linked(tx, record, sheet_ids)).values():
        if record.game.fits(saved.character):
            with suppress(Refusal):  # as when the character's new name is someone else's here
                transition.update_sheet(saved.id, copy_for(record, saved.id, saved.character, running), changes=())


async def _move_bands(tx: Transaction, transition: Transition) -> None:
    """Seat those that have come, and free those whose coming was undone."""
    before = transition.before.state
    was = set() if before.over else set(transition.record.game.bands_in(before))
    now = set(transition.record.game.bands_in(transition.record.state))
    await parties.change_bands(tx.connection, [muster.id for muster in was - now], battle_id=None)
    if now - was and not (before.over and transition.record.state.over):
        await seating.seat_bands(tx, transition.record, now - was)
