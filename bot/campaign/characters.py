"""Saved characters. Each belongs to one user on one server. `access` says who else may read and change it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.battle.model import Record
from bot.campaign import access, entries, events
from bot.campaign.access import Which, needed_party
from bot.campaign.aftermath import fighting_on
from bot.campaign.changes import changes_between
from bot.campaign.entries import Entry, Placement, SheetChange, entry_of
from bot.campaign.rights import Saved
from bot.campaign.steps import check_out_of_battle, last_step, take_step, told_to_others
from bot.campaign.undo_rule import Step
from bot.games.common import check_owner, speaker
from bot.games.game import GameState, Tagged
from bot.runner import Actor, Runner, Transaction
from bot.storage import campaign_entries, characters
from bot.storage.owners import Owner
from rules import limits, names
from rules.campaign.editing import with_edits
from rules.characters import Character, rest, spent_gauges
from rules.errors import Ambiguous, Illegal, Offer, Refusal, quoted

HISTORY_SHOWN = 10


@dataclass(frozen=True, slots=True)
class History:
    entries: Sequence[Entry]  # the newest first, each with this sheet's change alone
    last: Step | None  # if this user may take it back


async def as_seen_by(tx: Transaction, record: Record, state: GameState) -> GameState:
    """A state of that battle, with only what a card shows of each sheet that this user may not open."""
    seated = record.game.sheet_ids(state)
    found = await access.by_ids(tx, seated)
    closed = seated - {saved.id for saved in found if saved.is_open_to(tx.actor.user_id)}
    return record.game.as_on_cards(state, closed) if closed else state


async def portrait(runner: Runner, record: Record, happened: Sequence[Tagged]) -> str:
    """That of the character who speaks in these events of a battle, if one does. Most posts need no query."""
    name = speaker(happened)
    ids = [seat.sheet_id for seat in record.seats if seat.name == name and seat.sheet_id]
    if not ids:
        return ""
    found = await runner.read(Actor.clock(record.guild_id), access.by_ids, ids)
    return "".join(one.character.portrait for one in found)


async def portrait_in(runner: Runner, entry: Entry) -> str:
    """That of the party's member who speaks in an entry, if one does."""
    event = entry.event
    name = speaker(event.events) if isinstance(event, events.Played | events.RollsMade) else ""
    if not name:
        return ""
    row = entry.row
    members = await runner.read(Actor.clock(row.guild_id), access.members_of, row.party_id) if row.party_id else []
    known = [*(member.character for member in members), *(change.new for change in entry.sheets)]
    return next((character.portrait for character in known if character.name == name), "")


async def earns_ap_from(tx: Transaction, sheet_id: int | None) -> bool:
    """Whether a saving roll that this user calls for earns AP for that sheet."""
    found = await access.by_ids(tx, [sheet_id or 0])
    return all(one.earns_ap_from(tx.actor.user_id) for one in found)


async def add_characters(tx: Transaction, new: Sequence[Character], *, overwrite: bool = False) -> list[Entry]:
    """All of them or none, with the last as the one in use. With `overwrite`, one of the same name is replaced.

    There is an entry for each party that a replaced one is in, and the last is for all the others.
    """
    known = {names.key(saved.name): saved for saved in reversed(await access.played_by(tx))}
    by_party: dict[int | None, list[SheetChange]] = {}
    for character in new:
        if (old := known.get(names.key(character.name))) and overwrite:
            replaced = replace(character, dead=old.character.dead) if old.party_id else character
            party_id = old.party_id if old.in_party else None
            by_party.setdefault(party_id, []).append(SheetChange(old.id, old.character, replaced))
            await characters.choose(tx.connection, tx.actor.owner, old.id)
        else:
            by_party.setdefault(None, []).append(await create(tx, tx.actor.owner, character))
    made = []
    for party_id, changes in by_party.items():
        why = "replaced" if any(change.old for change in changes) else "created"
        entry = await _edit(tx, party_id, why, changes)
        made.append(replace(entry, changes=tuple(changes)))
        tx = tx.aside
    return made


async def add_character(tx: Transaction, character: Character) -> Saved:
    [entry] = await add_characters(tx, [character])
    return Saved(entry.sheets[0].id, character, tx.actor.user_id)


async def keep_character(tx: Transaction, record: Record, typed: str) -> Saved:
    """Save as the user's own a character that they play on loan in a battle."""
    seat = record.seats[names.find(typed, [seat.name for seat in record.seats], "character")]
    check_owner(seat, tx.actor.user_id)
    if seat.sheet_id is not None:
        raise Illegal(f"{seat.name} is a saved character already. See /character list.")
    since = await fighting_on(tx, record) if record.state.over else []
    character = record.game.as_character(record.state, seat.name)
    character = next((one.character for one in since if one.fought_as == seat.name), character)
    change = await create(tx, tx.actor.owner, character)
    await entries.append(tx, events.CharacterKept(seat.name), [change], Placement(battle_id=record.id))
    return Saved(change.id, character, tx.actor.user_id)


async def change_character(
    tx: Transaction, which: Which, why: str, change: Callable[[Character], Character]
) -> tuple[Saved, Entry | None]:
    """The character afterwards, and the entry if anything has changed."""
    saved = await access.find(tx, which)
    return await _change(tx, saved, why, change(saved.character))


async def sheet_version(tx: Transaction, saved: Saved) -> int:
    """A mark of the sheet as it now is, for `rewrite_character`."""
    latest = await campaign_entries.of_sheet(tx.connection, saved.id, 1)
    return latest[0].changes[0].id if latest else 0


async def rewrite_character(
    tx: Transaction, sheet_id: int, edited: Character, version: int
) -> tuple[Saved, Entry | None]:
    """Save a sheet that was typed afresh in a form. What has happened to it since that `version` is kept."""
    saved = await access.find(tx, sheet_id)
    stored = await campaign_entries.sheet_as_left_by(tx.connection, saved.id, version)
    opened = entries.CHARACTER.load(stored) if stored else saved.character
    return await _change(tx, saved, "edit", with_edits(saved.character, opened, edited))


async def rest_character(tx: Transaction, which: Which, *, repair: bool) -> tuple[Saved, Entry | None]:
    saved = await access.find(tx, which)
    await check_out_of_battle(tx, [saved], "rest")
    if spent_gauges(saved.character) and rest(saved.character, repair=repair) == saved.character:
        how = "/party rest revive: True" if saved.in_party else "/character edit, to give them 1 CON or hp"
        raise Illegal(
            f"{saved.name} is down, and rest does not revive the fallen: that is for the GM to rule. "
            f"If they live, use {how}.",
            offer=Offer.REVIVE if saved.in_party else None,
        )
    return await _change(tx, saved, "rest", rest(saved.character, repair=repair))


async def history_of(tx: Transaction, saved: Saved) -> History:
    rows = await campaign_entries.of_sheet(tx.connection, saved.id, HISTORY_SHOWN)
    last = None
    with suppress(Refusal):
        last = await last_step(tx, saved)
    return History(list(map(entry_of, rows)), last)


async def choose_character(tx: Transaction, which: str) -> Saved:
    """Make it the character that Join and commands without a name use."""
    saved = access.pick(await access.owned_by(tx), which)
    await characters.choose(tx.connection, tx.actor.owner, saved.id)
    return saved


async def remove_character(tx: Transaction, which: str) -> tuple[Saved, Entry | None]:
    """With the entry that tells its party, if it was in one."""
    saved = access.pick(await access.owned_by(tx), which)
    if names.key(saved.name) != names.key(which):
        raise Ambiguous(f"To delete a character, give its whole name, like name: {saved.name}.")
    await check_out_of_battle(tx, [saved], "delete it")
    await characters.remove(tx.connection, [saved.id])
    if not saved.in_party:
        return saved, None
    party = await needed_party(tx, saved.party_id)
    left = events.Left(saved.name, party.name, saved.owner)
    return saved, await entries.append(tx, left, (), told_to_others(party, tx.actor))


async def _change(tx: Transaction, saved: Saved, why: str, new: Character) -> tuple[Saved, Entry | None]:
    if new == saved.character:
        return saved, None
    entry = await _edit(
        tx, saved.party_id if saved.in_party else None, why, [SheetChange(saved.id, saved.character, new)]
    )
    return replace(saved, character=new), entry


async def _edit(tx: Transaction, party_id: int | None, why: str, changes: Sequence[SheetChange]) -> Entry:
    """The party is told, unless only notes have changed."""
    place = Placement(party_id=party_id)
    if party_id and any(changes_between(one.old or one.new, one.new, private=False) for one in changes):
        place = told_to_others(await needed_party(tx, party_id), tx.actor)
    return await take_step(tx, events.Changed(why), changes, place)


async def create(tx: Transaction, owner: Owner, character: Character) -> SheetChange:
    """Save one new character. The change is for the caller's entry."""
    await check_room(tx, owner, character.name)
    sheet_id = await characters.add(tx.connection, owner, names.key(character.name), entries.CHARACTER.dump(character))
    return SheetChange(sheet_id, None, character)


async def check_room(tx: Transaction, owner: Owner, name: str) -> None:
    """For one more character of a user's, or one more hireling of a party's."""
    taken = await characters.name_keys(tx.connection, owner)
    if names.key(name) in taken:
        whose = "You already have a character" if owner.user_id > 0 else "The party already has a hireling"
        raise Illegal(f"{whose} called {quoted(name)}. Change it with /character edit, or give this one another name.")
    limits.check(len(taken) + 1, limits.SHEETS, "characters for one user on a server")
