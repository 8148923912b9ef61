"""Saving rolls that a GM asks for: of a party between fights, or of those in a battle. Each of them rolls once."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.battle import corrections
from bot.battle.deadlines import round_end
from bot.battle.journal import record_of
from bot.battle.model import Committed, Record
from bot.battle.resolving import Move, check_game, check_gm, check_running
from bot.battle.transition import Transition
from bot.campaign import access, battle_hooks, entries, events
from bot.campaign.access import entrants_of, find_party, needed_party
from bot.campaign.action_group import ActionGroup, pitch_camp, sheets_after
from bot.campaign.entries import Entry, Place
from bot.campaign.membership import party_or_own
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import check_out_of_battle, take_step, told_to
from bot.games.answers import Seat
from bot.games.tnt import moves, saving_rolls
from bot.games.tnt.saving_rolls import AskedSave
from bot.runner import CLOCK, Actor, Transaction
from bot.storage import battles, campaign_entries, roll_calls, seats
from bot.storage.roll_calls import CallRow
from rules import names
from rules.errors import Illegal
from rules.notation.dice import read_expression
from rules.party import camp

_WHILE_FIGHTING = 3_600  # seconds by which a deadline is put off, if those who have yet to roll are in a battle


@dataclass(frozen=True, slots=True)
class Whose:
    """Whose rolls a user makes. With neither field, their own characters'."""

    name: str | None = None
    everyone: bool = False


@dataclass(frozen=True, slots=True)
class Answered:
    waiting: tuple[str, ...]  # by name
    result: Committed | Entry  # in a battle, or between fights


@dataclass(frozen=True, slots=True)
class OpenCall:
    """One that waits for a user."""

    id: int
    title: str
    channel_id: int
    deadline_at: int | None


async def ask(tx: Transaction, asked: AskedSave) -> Entry:
    """Of the channel's running battle, or else of its party, whose deadline it then has."""
    if record := await _running_here(tx):
        check_gm(record, tx.actor, "ask for a roll")
        check_game(record, "tnt")
        call = saving_rolls.call(record.state, asked)
        waiting = {seat.name: seat for seat in call.seats}
        place = Place(channel_id=tx.actor.channel_id, battle_id=record.id)
    else:
        party = await party_or_own(tx)
        party.check_gm(tx.actor, "ask for a roll")
        members = party.chosen(asked.who)
        state = camp(party.name, entrants_of(members))
        call = saving_rolls.call(state, replace(asked, who=None))
        waiting = {str(seat.sheet_id): seat for seat in call.seats}
        if len(waiting) < len(members) < len(party.members):
            raise Illegal("A saving roll needs a T&T character who stands. For others, use /roll and /gm harm.")
        await _check_can_be_harmed(tx, call.asked.damage, [m for m in members if str(m.id) in waiting])
        deadline = party.settings.deadline
        place = replace(told_to(party, tx.actor), alarm_at=round_end(deadline, tx.actor.now) if deadline else None)
    row = CallRow(tx.actor.guild_id, call.asked.attribute, call.asked.level, call.asked.damage, tuple(waiting))
    row = await roll_calls.add(tx.connection, row._replace(party_id=place.party_id, battle_id=place.battle_id))
    players = tuple(sorted({seat.player for seat in call.seats if seat.player} - {tx.actor.user_id}))
    called = events.RollCalled(row.id, _title(row), tuple(s.name for s in call.seats), call.terms, players)
    entry = await entries.append(tx, called, (), place, is_step=place.party_id is not None)
    await roll_calls.set_step(tx.connection, row.id, entry.id)
    return entry


async def answer(tx: Transaction, call_id: int, whose: Whose, say: str = "") -> Answered:
    if (call := await roll_calls.by_id(tx.connection, tx.actor.guild_id, call_id)) is None:
        raise _closed()
    if call.party_id is None:
        return await _answer_in_battle(tx, call, whose, say)
    party = await needed_party(tx, call.party_id)
    rolling = _rolling(_seats_in(party, call), whose, tx.actor, is_gm=party.is_gm(tx.actor))
    return await _answer_in_camp(tx, call, party, rolling, say)


async def matching(tx: Transaction, asked: AskedSave, level: int | None) -> tuple[int, Whose] | None:
    """The open call here that a user's own saving roll would answer, if there is one."""
    if record := await _running_here(tx):
        calls = await roll_calls.open_in(tx.connection, tx.actor.guild_id, None, record.id)
        waiting = [(call, seat) for call in calls for seat in record.seats if seat.name in call.waiting]
        is_gm = record.is_gm(tx.actor)
    elif party := await find_party(tx):
        calls = await roll_calls.open_in(tx.connection, tx.actor.guild_id, party.id, None)
        waiting = [(call, seat) for call in calls for seat in _seats_in(party, call).values()]
        is_gm = party.is_gm(tx.actor)
    else:
        return None
    for call, seat in waiting:
        is_asked = saving_rolls.means(asked.attribute, call.attribute) and level in (None, call.level)
        is_named = names.key(seat.name).startswith(names.key(asked.who or ""))
        if is_asked and is_named and (seat.player == tx.actor.user_id or (is_gm and asked.who)):
            return call.id, Whose(seat.name)
    return None


async def waiting_for(tx: Transaction) -> list[OpenCall]:
    """The calls between fights, anywhere on the server, that wait for this user."""
    own = [saved for saved in await access.in_reach(tx) if saved.in_party and saved.player == tx.actor.user_id]
    found = []
    for party_id in sorted({saved.party_id or 0 for saved in own}):
        party = await needed_party(tx, party_id)
        for call in await roll_calls.open_in(tx.connection, tx.actor.guild_id, party_id, None):
            rows = await campaign_entries.by_id(tx.connection, call.step_id or 0)
            if rows and any(str(saved.id) in call.waiting for saved in own):
                channel_id = rows.entry.channel_id or party.channel_id
                found.append(OpenCall(call.id, _title(call), channel_id, rows.entry.alarm_at))
    return found


async def handle_alarm(tx: Transaction, entry_id: int) -> Entry | None:
    """At a call's deadline, roll for whoever has not. It may be no longer due: someone else got there first."""
    now = tx.actor.now
    found = await campaign_entries.by_id(tx.connection, entry_id)
    if found is None or found.entry.alarm_at is None or found.entry.alarm_at > now:
        return None
    await campaign_entries.change(tx.connection, [entry_id], alarm_at=None)
    party = await find_party(tx, found.entry.party_id)
    calls = await roll_calls.open_in(tx.connection, tx.actor.guild_id, found.entry.party_id, None)
    call = next((call for call in calls if call.step_id == entry_id), None)
    if party is None or call is None or not (rolling := list(_seats_in(party, call))):
        return None
    if call.damage and await seats.battles_of(tx.connection, [int(key) for key in rolling]):
        await campaign_entries.change(tx.connection, [entry_id], alarm_at=now + _WHILE_FIGHTING)
        return None
    at_the_table = tx.by(replace(tx.actor, parent_id=party.place_id))
    answered = await _answer_in_camp(at_the_table, call, party, rolling, "")
    assert isinstance(answered.result, Entry)
    return answered.result


async def _answer_in_camp(tx: Transaction, call: CallRow, party: Party, rolling: Sequence[str], say: str) -> Answered:
    members = [member for member in party.members if str(member.id) in rolling]
    await _check_can_be_harmed(tx, call.damage, members)
    groups = []
    for member in members:
        state = camp(party.name, entrants_of([member]))
        groups.append(await pitch_camp(tx, state, party.gms))
        await _roll(groups[-1], [member.name], call, say)
    waiting = await _strike_off(tx, call, _seats_in(party, call), rolling)
    if not waiting:
        await campaign_entries.change(tx.connection, [call.step_id or 0], alarm_at=None)
    happened = tuple(event for group in groups for event in group.happened())
    made = events.RollsMade(_title(call), "tnt", happened, waiting, call.id, late=tx.actor.user_id == CLOCK)
    changes = sheets_after(groups, members, earn_ap=True)
    place = replace(told_to(party, tx.actor), step_id=call.step_id)
    also = [member.id for member in members]
    return Answered(waiting, await take_step(tx, made, changes, place, also=also))


async def _answer_in_battle(tx: Transaction, call: CallRow, whose: Whose, say: str) -> Answered:
    row = await battles.find(tx.connection, battle_id=call.battle_id, interaction_id=tx.actor.interaction_id)
    if row is None or row.repeat:
        raise _closed()
    record = record_of(row)
    check_running(record)
    waiting = {seat.name: seat for seat in record.seats if seat.name in call.waiting}
    rolling = _rolling(waiting, whose, tx.actor, is_gm=record.is_gm(tx.actor))
    group = ActionGroup(Transition(record, tx.actor.now, tx.dice), tx.actor.user_id, tx.dice)
    await _roll(group, rolling, call, say)
    left = await _strike_off(tx, call, waiting, rolling)
    committed = await battle_hooks.commit(tx, group.transition, group.actions[0])
    return Answered(left, committed)


def _title(call: CallRow) -> str:
    return f"Level {call.level} {call.attribute} saving roll"


async def _running_here(tx: Transaction) -> Record | None:
    row = await battles.find(tx.connection, channel_id=tx.actor.channel_id)
    return record_of(row) if row and row.running and row.guild_id == tx.actor.guild_id else None


async def _roll(group: ActionGroup, rolling: Sequence[str], call: CallRow, say: str) -> None:
    """The damage for a miss is past any armour."""
    for name in rolling:
        if group.record.state.over:
            break
        happened = group.play(Move(moves.save, name, call.attribute, call.level, say))
        if call.damage and saving_rolls.missed(happened):
            term = read_expression(call.damage).term
            group.play(Move(corrections.change_health, name, term if isinstance(term, int) else call.damage, harm=True))
        await asyncio.sleep(0)  # so that the rolls do not add up to one stall


def _seats_in(party: Party, call: CallRow) -> dict[str, Seat]:
    """Those who have yet to roll, and still can."""
    able = [member for member in party.members if str(member.id) in call.waiting and member.character.sheet]
    return {str(member.id): Seat(member.name, member.player) for member in able}


def _rolling(waiting: Mapping[str, Seat], whose: Whose, actor: Actor, *, is_gm: bool) -> list[str]:
    if not waiting:
        raise _closed()
    if whose.everyone and not is_gm:
        raise Illegal("Only the GM can roll for others. Tap Roll for your own.")
    if whose.everyone:
        return list(waiting)
    if whose.name:
        named = {key: seat for key, seat in waiting.items() if seat.name == whose.name}
        keys = [key for key, seat in named.items() if is_gm or seat.player == actor.user_id]
    else:
        keys = [key for key, seat in waiting.items() if seat.player == actor.user_id or (is_gm and seat.player is None)]
    if not keys:
        left = names.listed([seat.name for seat in waiting.values()])
        raise Illegal(f"You have no roll to make here. Still to roll: {left}.")
    return keys


async def _check_can_be_harmed(tx: Transaction, damage: str, members: Sequence[Saved]) -> None:
    """Before any die is rolled, or else only the failures would be refused."""
    if damage:
        await check_out_of_battle(tx, members, "harm them from outside it")


async def _strike_off(
    tx: Transaction, call: CallRow, waiting: Mapping[str, Seat], rolled: Sequence[str]
) -> tuple[str, ...]:
    left = tuple(key for key in waiting if key not in rolled)
    await roll_calls.set_waiting(tx.connection, call.id, left)
    return tuple(waiting[key].name for key in left)


def _closed() -> Illegal:
    return Illegal("That roll is over: everyone has rolled, or the GM has called it off.")
