"""A battle's end: what it writes to sheets and bands, taking that back, and what has been done since."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.battle import events as battle_events
from bot.battle.journal import events_without_the_bulk
from bot.battle.model import Record
from bot.battle.transition import Transition
from bot.campaign import access, entries, events
from bot.campaign.access import find_party, needed_party
from bot.campaign.entries import BandChange, Change, Entry, Placement, SheetChange, entry_of
from bot.campaign.rights import Saved
from bot.campaign.undo_rule import Step, check_unchanged, in_the_way, sheets_of, step_of
from bot.runner import Transaction
from bot.storage import battles, campaign_entries, parties
from rules.campaign.bands import with_troops
from rules.characters import SheetChanges, apply_changes
from rules.errors import Illegal
from rules.party import Entrant


async def write_back(tx: Transaction, transition: Transition) -> None:
    record = transition.record
    linked = await access.linked(tx, record, record.sheet_changes)
    sheets = _pending(record, linked)
    by_party: dict[int | None, list[Change]] = defaultdict(list)  # None: the sheets that are in no party
    if record.party and await find_party(tx, record.party):
        by_party[record.party] = []  # the battle's own party has an entry even if nothing has changed
    for change in sheets:
        by_party[linked[change.id].party_id].append(change)
    returning = {muster.id: people for muster, people in record.game.bands_in(record.state).items()}
    friendly = []
    for saved in (await access.bands_by_id(tx, returning)).values():
        home = with_troops(saved.band, returning[saved.id].troops)
        by_party[saved.party_id].append(BandChange(saved.id, saved.band, home))
        if not home.hostile:
            friendly.append((home.name, saved.band.people.fighters, home.people.fighters))
    await parties.change_bands(tx.connection, returning, battle_id=None)

    ours = {record.party, *(one.party_id for one in linked.values() if record.setup.gm in one.gms)}
    for party_id, changes in by_party.items():
        ended = events.BattleEnded(record.status.sides, record.state.winner, party_id not in ours)
        await entries.append(tx, ended, changes, Placement(party_id=party_id, battle_id=record.id))
    if sheets:
        transition.events.append(battle_events.SheetsWritten(_as_written(sheets)))
    if copies := tuple(seat.name for seat in record.seats if seat.sheet_id in record.setup.copies):
        transition.events.append(battle_events.Copied(copies))
    if friendly:
        transition.events.append(battle_events.BandsWritten(tuple(friendly)))


async def write_so_far(tx: Transaction, transition: Transition, sheet_ids: Collection[int]) -> None:
    """The battle writes to these sheets for the last time, and fights on with copies."""
    record = transition.record
    linked = await access.linked(tx, record, sheet_ids)
    for change in _pending(record, linked):
        if change.old != change.new:
            place = Placement(party_id=linked[change.id].party_id, battle_id=record.id)
            await entries.append(tx, events.BattleLeft(record.seq), [change], place)
    transition.change_setup(copies=tuple(sorted({*record.setup.copies, *sheet_ids})))
    transition.events.append(battle_events.Copied(tuple(saved.name for saved in linked.values()), so_far=True))


def _pending(record: Record, linked: dict[int, Saved]) -> list[SheetChange]:
    return [
        SheetChange(saved.id, saved.character, apply_changes(saved.character, record.sheet_changes[saved.id]))
        for saved in linked.values()
    ]


async def take_back(tx: Transaction, transition: Transition) -> None:
    """By the rule for any step. A sheet that the end did not change, and that has gone since, fights on as a copy."""
    record = transition.record
    standing = await _standing_steps(tx, record.id)
    ends = [step for step in standing if step.entry.ends_a_battle]
    if record.party:
        await needed_party(tx, record.party)
    if later := [step for step in standing if step.entry.row.is_step]:
        raise await in_the_way(tx, later[-1], "More has come of this battle, so nothing was done.")
    for step in ends:
        await check_unchanged(tx, step, await sheets_of(tx, step))

    found = await access.linked(tx, record, record.sheet_ids)
    wrote_in = {change.id: step.entry.row.party_id for step in ends for change in step.entry.sheets}
    ours = {saved.id for saved in found.values() if saved.is_still_with(record, wrote_in.get(saved.id))}
    undone = [change for step in ends for change in step.opposite if isinstance(change, SheetChange)]
    for sheet_id, name in await _written(tx, transition.before):
        if sheet_id not in ours or sheet_id not in wrote_in:
            raise Illegal(f"{name}'s sheet is no longer this battle's to change, so nothing was done. Edit it instead.")
    if gone := {*record.sheet_changes} - ours:
        transition.change_setup(copies=tuple(sorted({*record.setup.copies, *gone})))
        names = tuple(seat.name for seat in record.seats if seat.sheet_id in gone)
        transition.events.append(battle_events.Copied(names, so_far=True))

    for step in ends:
        await campaign_entries.cancel(tx.connection, step.entry_ids)
        changes = [change for change in step.opposite if change.old != change.new]
        place = Placement(party_id=step.entry.row.party_id, battle_id=record.id)
        await entries.append(tx, events.BattleReopened(), changes, place, takes_back=True)
    if undone := [change for change in undone if change.id in ours]:
        transition.events.append(battle_events.SheetsWritten(_as_written(undone), taken_back=True))


async def check_nothing_taken_along(tx: Transaction, transition: Transition) -> None:
    """A step is not undone if someone has since left with what it did to them."""
    before = transition.before
    undone = [event.seq for event in transition.events if isinstance(event, battle_events.Undone)]
    if not (undone and before.setup.copies):
        return
    was, now = (record.game.sheet_changes(record.state) for record in (before, transition.record))
    for step in await _standing_steps(tx, before.id):
        has_left_since = isinstance(step.entry.event, events.BattleLeft) and step.entry.event.seq > undone[0]
        affected = [change.new.name for change in step.entry.sheets if was.get(change.id) != now.get(change.id)]
        if has_left_since and affected:
            raise Illegal(
                f"{affected[0]} has since left with what that step did, so nothing was undone. "
                "Mend the battle with /battle edit instead."
            )


async def check_cost_nothing(tx: Transaction, battle_id: int) -> None:
    """For a battle that has ended, and that another is to replace. Nobody may pay for both."""
    for step in await _standing_steps(tx, battle_id):
        had_a_cost = any(change.old != change.new for change in step.entry.changes)
        if had_a_cost and step.entry.row.guild_id == tx.actor.guild_id:
            raise await in_the_way(tx, step, "That battle has had its cost, so I have not replaced it.")


async def _standing_steps(tx: Transaction, battle_id: int) -> list[Step]:
    return [step_of([rows]) for rows in await campaign_entries.of_battle(tx.connection, battle_id) if rows.entry.stands]


def _as_written(sheets: Sequence[SheetChange]) -> tuple[tuple[int, str, SheetChanges], ...]:
    return tuple((one.id, one.new.name, SheetChanges.between(one.old or one.new, one.new)) for one in sheets)


async def _written(tx: Transaction, ended: Record) -> list[tuple[int, str]]:
    """The sheets that the end changed. The battle's own journal has them even if one was deleted, history and all."""
    [row] = await battles.read_entries(tx.connection, ended.id, ended.last_step, ended.last_step)
    told = [event for event in events_without_the_bulk(row.events) if isinstance(event, battle_events.SheetsWritten)]
    return [(sheet_id, name) for event in told for sheet_id, name, made in event.sheets if made != SheetChanges()]


def check_over(record: Record) -> None:
    if not record.state.over:
        raise Illegal(f"Battle {record.id} is still running. Finish it first, or end it with /battle end.")


async def standing_entries(tx: Transaction, record: Record) -> list[Entry]:
    return [entry_of(rows) for rows in await campaign_entries.of_battle(tx.connection, record.id) if rows.entry.stands]


async def fighting_on(tx: Transaction, record: Record) -> list[Entrant]:
    """Its characters, by their names in it. One that has died, or that the battle has lost its right to, is left out.

    A saved one comes as its sheet now is, and so does one that was on loan and has been kept. Any other comes as the
    battle left it, or as it has rested since.
    """
    since = await standing_entries(tx, record)
    kept = {
        entry.event.name: change.id
        for entry in since
        for change in entry.sheets
        if isinstance(entry.event, events.CharacterKept)
    }
    rests = [rest for entry in since if isinstance(entry.event, events.Rested) for rest in entry.event.on_loan]
    fought = record.game.characters_in(record.state)
    found = await access.by_ids(tx, [*record.sheet_ids, *kept.values()])
    linked = {saved.id: saved for saved in found if not saved.has_left(record)}
    entrants = []
    for entrant in fought:
        saved = linked.get(entrant.sheet_id or kept.get(entrant.fought_as, 0))
        if saved and not saved.character.dead and record.game.fits(saved.character):
            player = saved.player if saved.hireling else entrant.player
            entrants.append(replace(entrant, character=saved.character, sheet_id=saved.id, player=player))
        elif saved is None and entrant.sheet_id is None:
            character = entrant.character
            for before, after in rests:
                character = after if before == character else character
            entrants.append(replace(entrant, character=character))
    return entrants
