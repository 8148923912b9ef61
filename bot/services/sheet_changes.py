"""Changing a saved character: the change reaches both its sheet and every battle that it is in, or is refused."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.battles import journal, sheets
from bot.battles.actions import Batch
from bot.battles.commit import append_aside, seated
from bot.battles.model import Actor, Record
from bot.battles.transition import Transition
from bot.services.character_text import changes_between
from bot.storage import battles, seats
from bot.storage.battles import BattleRow
from bot.storage.database import Connection, Database
from bot.storage.packing import full_length
from rules.characters import Character, harm_of
from rules.dice import Dice
from rules.errors import Illegal, OverLimit

MOST_BATTLES = 50  # that one change may reach
MOST_SIZE = 2 * 10**6  # characters in their states, if there are several


@dataclass(frozen=True, slots=True)
class Saved:
    id: int
    character: Character


@dataclass(frozen=True, slots=True)
class Changed(Saved):
    changes: tuple[str, ...] = ()  # in words
    battles: tuple[int, ...] = ()  # those that it reached, which now have something to post


async def battles_with(database: Database, sheet_ids: Collection[int]) -> list[Record]:
    """The running battles that any of these saved characters is in."""
    async with database.read() as connection:
        rows = await _rows(connection, await seats.battles_of(connection, sheet_ids))
    records = []
    for row in rows:
        records.append(journal.record_of(row))
        await asyncio.sleep(0)  # so that several large ones do not add up to one stall
    return records


async def check_out_of_battle(connection: Connection, saved: Saved, doing: str) -> None:
    if running := await seats.battles_of(connection, [saved.id]):
        raise _in_battle(saved, running[0], doing)


async def change_sheet(
    connection: Connection, actor: Actor, saved: Saved, new: Character, cause: sheets.Cause, dice: Dice
) -> Changed:
    [changed] = await change_sheets(connection, actor, [(saved, new)], cause, dice)
    return changed


async def change_sheets(
    connection: Connection, actor: Actor, changes: Sequence[tuple[Saved, Character]], cause: sheets.Cause, dice: Dice
) -> list[Changed]:
    """Each battle gets one entry for all of them. The caller has locked the battles, and then the characters."""
    words = {saved.id: changes_between(saved.character, new) for saved, new in changes}
    differing = [(saved, new) for saved, new in changes if new != saved.character]
    reached: defaultdict[int, list[int]] = defaultdict(list)
    for row in await _rows_to_change(connection, [saved.id for saved, _ in differing]):
        record = journal.record_of(row)
        inside = seated(record)
        transition = Transition(record, actor.now, dice)
        updates = []
        for saved, new in differing:
            if saved.id not in inside:
                continue
            _check_harm_untouched(saved, new, record)
            if not _only_ap_differ(saved.character, new):
                updates.append(transition.update_sheet(saved.id, new, words[saved.id]))
                reached[saved.id].append(record.id)
                await asyncio.sleep(0)
        if updates:
            action = updates[0] if len(updates) == 1 else Batch(tuple(updates))
            await append_aside(connection, transition, actor, action)
    for saved, new in differing:
        await sheets.record_change(connection, saved.id, saved.character, new, cause)
    return [Changed(saved.id, new, words[saved.id], tuple(reached[saved.id])) for saved, new in changes]


async def _rows_to_change(connection: Connection, sheet_ids: Collection[int]) -> list[BattleRow]:
    """Every other channel waits while these are rewritten, so there is a limit."""
    battle_ids = await seats.battles_of(connection, sheet_ids) if sheet_ids else []
    rows = await _rows(connection, battle_ids[: MOST_BATTLES + 1])
    if len(rows) > MOST_BATTLES or (len(rows) > 1 and sum(full_length(row.state) for row in rows) > MOST_SIZE):
        raise OverLimit(
            f"That change would have to reach {len(battle_ids):,} running battles, which is too much at once. "
            f"End some first, like /battle end battle: {battle_ids[0]}"
        )
    return rows


async def _rows(connection: Connection, battle_ids: Sequence[int]) -> list[BattleRow]:
    rows = [await battles.find(connection, battle_id=battle_id) for battle_id in battle_ids]
    return [row for row in rows if row]


def _check_harm_untouched(saved: Saved, new: Character, record: Record) -> None:
    """A battle keeps count of its own wounds, WIZ and wear until it ends. New armour comes unworn."""
    before = harm_of(saved.character)
    after = harm_of(new)
    new_armor = saved.character.sheet and new.sheet and saved.character.sheet.armor != new.sheet.armor
    if replace(after, ap=before.ap, wear=before.wear if new_armor else after.wear) != before:
        raise _in_battle(saved, record.id, "heal, harm or repair the sheet")


def _only_ap_differ(old: Character, new: Character) -> bool:
    """The fighter does not use them."""
    return bool(old.sheet and new.sheet and replace(new, sheet=replace(new.sheet, ap=old.sheet.ap)) == old)


def _in_battle(saved: Saved, battle_id: int, doing: str) -> Illegal:
    return Illegal(
        f"{saved.character.name} is in battle {battle_id}, so you cannot {doing} until it ends. "
        "Meanwhile its GM can use /gm heal, /gm harm or /battle end."
    )
