"""The one rule for undo: a step is taken back whole, and only if all that it changed is still as it left it.

It holds with or without a party, and for a battle's end. Something that is deleted or gone has changed.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.battle.journal import record_of
from bot.campaign import access, events, rights
from bot.campaign.access import party_in_any_state
from bot.campaign.entries import BandChange, Change, Entry, SheetChange, entry_of
from bot.campaign.rights import Saved
from bot.campaign.text import author, title
from bot.runner import Transaction
from bot.storage import battles, campaign_entries
from bot.storage.campaign_entries import Rows
from rules.campaign.bands import Band
from rules.errors import Illegal


@dataclass(frozen=True, slots=True)
class Step:
    """An entry, with any that go on with it: a call for rolls is one step with all the rolls that answer it."""

    entry: Entry  # the one that began it, with all the changes that still stand
    entry_ids: tuple[int, ...]
    change_ids: tuple[int, ...]
    stands: bool

    @property
    def opposite(self) -> list[Change]:
        return [replace(change, old=change.new, new=change.old) for change in self.entry.changes]  # type: ignore[arg-type]


class InTheWay(Illegal):
    """A later step must be taken back first. The refusal offers that `step`, or the end of that `battle`."""

    def __init__(self, words: str, *, step: int | None = None, battle: int | None = None) -> None:
        super().__init__(words)
        self.step = step
        self.battle = battle


def step_of(rows: Sequence[Rows]) -> Step:
    """The making of a sheet is no part of a step: only deleting it undoes that."""
    standing = [
        change for one in rows for change in one.changes if change.stands and (change.old or change.what != "sheet")
    ]
    return Step(
        entry=entry_of(Rows(rows[0].entry, standing)),
        entry_ids=tuple(one.entry.id for one in rows),
        change_ids=tuple(change.id for change in standing),
        stands=any(one.entry.stands for one in rows),
    )


async def last_step_on(tx: Transaction, what: str, subject_id: int) -> Step | None:
    """The latest that stands, and that changed this sheet, band or purse."""
    step_id = await campaign_entries.last_standing(tx.connection, what, subject_id)
    return step_of(await campaign_entries.of_step(tx.connection, step_id)) if step_id else None


async def sheets_of(tx: Transaction, step: Step) -> list[Saved]:
    """Those that it changed, as they are now."""
    return await access.by_ids(tx, [change.id for change in step.entry.sheets])


async def check_may_take_back(tx: Transaction, step: Step, sheets: Sequence[Saved]) -> None:
    row = step.entry.row
    if step.entry.ends_a_battle:
        words = f"That is the end of battle {row.battle_id}, which its GM takes back with /battle undo."
        raise await _offering_the_end(tx, row.battle_id, words)
    if not row.is_step:
        raise Illegal(f"That ({title(step.entry)}) is no step that can be taken back. Use /character edit instead.")
    if not step.stands:
        raise Illegal("That is taken back already.")
    party = await party_in_any_state(tx, row.party_id) if row.party_id else None
    own = {saved.id for saved in sheets if saved.owner == tx.actor.user_id}
    author_id = None if party and _needs_a_gm(step.entry, own) else row.actor_id
    rights.check_may_take_back(tx.actor, title(step.entry), author_id, party, sheets)
    _check_none_gone(step, sheets)


def _needs_a_gm(entry: Entry, own_sheets: Collection[int]) -> bool:
    """Whether the player of these sheets could not have taken this step. Its author may since have stepped down."""
    are_own = [isinstance(change, SheetChange) and change.id in own_sheets for change in entry.changes]
    match entry.event:
        case events.Gave(giver=None):
            return False
        case events.Gave() | events.Played():
            return not any(are_own)
        case events.Changed() | events.Rested():
            return not all(are_own)
        case _:
            return True


def _check_none_gone(step: Step, found: Iterable[Saved]) -> None:
    parties = {saved.id: saved.party_id for saved in found}
    for change in (change for change in step.entry.sheets if change.old != change.new):
        if change.id not in parties or step.entry.row.party_id not in (None, parties[change.id]):
            fate = "left the party" if change.id in parties else "been deleted"
            raise Illegal(f"{change.new.name} has {fate} since, so nothing was done. Only an edit can mend it now.")


async def check_unchanged(tx: Transaction, step: Step, found: Sequence[Saved]) -> None:
    _check_none_gone(step, found)
    changes = [change for change in step.entry.changes if change.old != change.new]
    sheets = {saved.id: saved for saved in found}
    bands = await access.bands_by_id(tx, [change.id for change in changes if isinstance(change, BandChange)])
    for change in changes:
        now: object
        if isinstance(change, SheetChange):
            now, name = sheets[change.id].character, sheets[change.id].name
        elif isinstance(change, BandChange):
            now, name = bands[change.id].band if change.id in bands else None, public_name(change.new or change.old)
        else:
            now, name = (await party_in_any_state(tx, change.id)).purse, "The purse"
        if now != change.new:
            raise await has_changed(tx, change.what, change.id, name)


def public_name(band: Band | None) -> str:
    """A battle's GM may not be the party's, and so is not told a hostile band's name."""
    return band.name if band and not band.hostile else "A band"


async def has_changed(tx: Transaction, what: str, subject_id: int, name: str) -> Illegal:
    """The refusal for a sheet, band or purse that is not as a step needs it."""
    words = f"{name} has changed since, so nothing was done."
    step = await last_step_on(tx, what, subject_id)
    return await in_the_way(tx, step, words) if step else Illegal(words)


async def in_the_way(tx: Transaction, step: Step, words: str) -> Illegal:
    """It names the step, and offers to take that back if this user may."""
    row = step.entry.row
    if step.entry.ends_a_battle:
        advice = f"In the way: the end of battle {row.battle_id}. Its GM can take that back first."
        return await _offering_the_end(tx, row.battle_id, f"{words} {advice}")
    words = f"{words} In the way: {title(step.entry)}, by {author(row) or 'someone'}."
    with suppress(Illegal):
        await check_may_take_back(tx, step, await sheets_of(tx, step))
        return InTheWay(f"{words} Take that back first.", step=row.id)
    if not row.is_step:
        return Illegal(f"{words} That cannot be taken back.")
    how = "The GM sees it in /party undo." if row.party_id else "They can take that back first, with /character undo."
    return Illegal(f"{words} {how}")


async def _offering_the_end(tx: Transaction, battle_id: int | None, words: str) -> Illegal:
    """Only a battle's GM is offered its undo."""
    row = await battles.find(tx.connection, battle_id=battle_id or 0)
    return InTheWay(words, battle=battle_id) if row and record_of(row).is_gm(tx.actor) else Illegal(words)
