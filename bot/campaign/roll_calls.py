"""Saving rolls that a GM asks of a party between fights. In a battle, its own state holds them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.battle.deadlines import round_end
from bot.campaign import access, entries, events
from bot.campaign.access import entrants_of, find_party, needed_party
from bot.campaign.camp import act_in, pitch_camp, sheets_after
from bot.campaign.entries import Entry
from bot.campaign.membership import party_or_own
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import check_out_of_battle, take_step, told_to
from bot.games.game import Caller, Tagged
from bot.games.tnt import saving_rolls
from bot.games.tnt.saving_rolls import AskedSave, roll_is_over, write_damage
from bot.games.tnt.text.effects import call_terms, call_title
from bot.runner import CLOCK, Transaction
from bot.storage import battles, campaign_entries, parties
from bot.storage.parties import CallRow
from rules import names
from rules.errors import Illegal
from rules.party import camp_of
from rules.tnt.actions import AnswerCalls
from rules.tnt.model import Call

_WHILE_FIGHTING = 3_600  # seconds by which a deadline is put off, if those who have yet to roll are in a battle


@dataclass(frozen=True, slots=True)
class Whose:
    """Whose rolls a user makes. With neither field, their own characters'."""

    name: str | None = None
    everyone: bool = False


@dataclass(frozen=True, slots=True)
class OpenCall:
    """One that waits for a user."""

    id: int
    title: str
    channel_id: int
    deadline_at: int | None


async def ask(tx: Transaction, asked: AskedSave) -> Entry:
    """It has the party's deadline."""
    party = await party_or_own(tx)
    party.check_gm(tx.actor, "ask for a roll")
    members = party.chosen(asked.who or "")
    gm = Caller(tx.actor.user_id, is_gm=True, hidden=False)
    called = saving_rolls.call(camp_of(party.name, entrants_of(members)), gm, replace(asked, who=None))
    rollers = [member for member in members if member.name in called.who]
    if len(rollers) < len(members) < len(party.members):
        raise Illegal("A saving roll needs a T&T character who stands. For others, use /roll and /gm harm.")
    call = called.call
    waiting = "\n".join(str(member.id) for member in rollers)
    row = CallRow(tx.actor.guild_id, party.id, call.attribute, call.level, write_damage(call), call.armor, waiting)
    await _check_can_be_harmed(tx, row.damage, rollers)
    call_id = await parties.add_call(tx.connection, row)
    deadline = party.settings.deadline
    place = replace(told_to(party, tx.actor), alarm_at=round_end(deadline, tx.actor.now) if deadline else None)
    players = tuple(sorted({member.player for member in rollers if member.player} - {tx.actor.user_id}))
    event = events.RollCalled(call_id, call_title(call), called.who, tuple(call_terms(call)), players)
    entry = await entries.append(tx, event, (), place, is_step=True)
    await parties.set_call_step(tx.connection, call_id, entry.id)
    return entry


async def answer(tx: Transaction, call_id: int, whose: Whose, say: str = "") -> Entry:
    if (call := await parties.call_by_id(tx.connection, tx.actor.guild_id, call_id)) is None:
        raise roll_is_over()
    party = await needed_party(tx, call.party_id)
    rolling = _rolling(_yet_to_roll(party, call), whose, tx.actor.user_id, is_gm=party.is_gm(tx.actor))
    return await _roll(tx, call, party, rolling, say)


async def matching(tx: Transaction, asked: AskedSave, level: int | None) -> tuple[int, Whose] | None:
    """The open call here that a user's own saving roll would answer, if there is one."""
    if (party := await find_party(tx)) is None:
        return None
    for call in await parties.open_calls(tx.connection, tx.actor.guild_id, party.id):
        is_asked = saving_rolls.means(asked.attribute, call.attribute) and level in (None, call.level)
        for member in _yet_to_roll(party, call) if is_asked else ():
            is_named = names.key(member.name).startswith(names.key(asked.who or ""))
            if is_named and (member.player == tx.actor.user_id or (party.is_gm(tx.actor) and asked.who)):
                return call.id, Whose(member.name)
    return None


async def waiting_for(tx: Transaction) -> list[OpenCall]:
    """The calls between fights, anywhere on the server, that wait for this user."""
    own = [saved for saved in await access.in_reach(tx) if saved.in_party and saved.player == tx.actor.user_id]
    found = []
    for party_id in sorted({saved.party_id or 0 for saved in own}):
        party = await needed_party(tx, party_id)
        for call in await parties.open_calls(tx.connection, tx.actor.guild_id, party_id):
            rows = await campaign_entries.by_id(tx.connection, call.step_id or 0)
            if rows and any(str(saved.id) in call.waiting.split() for saved in own):
                channel_id = rows.entry.channel_id or party.channel_id
                found.append(OpenCall(call.id, call_title(_terms(call)), channel_id, rows.entry.alarm_at))
    return found


async def handle_alarm(tx: Transaction, entry_id: int) -> Entry | None:
    """At a call's deadline, roll for whoever has not. It may be no longer due: someone else got there first."""
    now = tx.actor.now
    found = await campaign_entries.by_id(tx.connection, entry_id)
    if found is None or found.entry.alarm_at is None or found.entry.alarm_at > now:
        return None
    await campaign_entries.change(tx.connection, [entry_id], alarm_at=None)
    party = await find_party(tx, found.entry.party_id)
    calls = await parties.open_calls(tx.connection, tx.actor.guild_id, party.id) if party else []
    call = next((call for call in calls if call.step_id == entry_id), None)
    if party is None or call is None or not (rolling := _yet_to_roll(party, call)):
        return None
    if call.damage and await battles.that_seat(tx.connection, [member.id for member in rolling]):
        await campaign_entries.change(tx.connection, [entry_id], alarm_at=now + _WHILE_FIGHTING)
        return None
    at_the_table = tx.by(replace(tx.actor, parent_id=party.place_id))
    return await _roll(at_the_table, call, party, rolling, "")


async def _roll(tx: Transaction, call: CallRow, party: Party, rolling: Sequence[Saved], say: str) -> Entry:
    await _check_can_be_harmed(tx, call.damage, rolling)
    terms = _terms(call)
    camps = []
    happened: tuple[Tagged, ...] = ()
    for member in rolling:
        state = replace(camp_of(party.name, entrants_of([member])), calls=((0, terms),))
        camps.append(await pitch_camp(tx, state, party.gms))
        happened += act_in(tx, camps[-1], AnswerCalls((member.name,), say))
        await asyncio.sleep(0)  # so that the rolls do not add up to one stall
    left = [member for member in _yet_to_roll(party, call) if member not in rolling]
    await parties.set_waiting(tx.connection, call.id, "\n".join(str(member.id) for member in left))
    if not left:
        await campaign_entries.change(tx.connection, [call.step_id or 0], alarm_at=None)
    waiting = tuple(member.name for member in left)
    made = events.RollsMade(call_title(terms), "tnt", happened, waiting, call.id, late=tx.actor.user_id == CLOCK)
    place = replace(told_to(party, tx.actor), step_id=call.step_id)
    return await take_step(tx, made, sheets_after(camps, rolling, earn_ap=True), place, also=rolling)


def _terms(call: CallRow) -> Call:
    return saving_rolls.read_call(call.attribute, call.level, call.damage, armor=call.armor)


def _yet_to_roll(party: Party, call: CallRow) -> list[Saved]:
    """Those who still can."""
    return [member for member in party.members if str(member.id) in call.waiting.split() and member.character.sheet]


def _rolling(waiting: list[Saved], whose: Whose, user_id: int, *, is_gm: bool) -> list[Saved]:
    if not waiting:
        raise roll_is_over()
    if whose.everyone and not is_gm:
        raise Illegal("Only the GM can roll for others. Tap Roll for your own.")
    if whose.name:
        rolling = [one for one in waiting if one.name == whose.name and (is_gm or one.player == user_id)]
    else:
        rolling = [one for one in waiting if whose.everyone or one.player == user_id]
    if not rolling:
        raise Illegal(f"You have no roll to make here. Still to roll: {names.listed([one.name for one in waiting])}.")
    return rolling


async def _check_can_be_harmed(tx: Transaction, damage: str, members: Sequence[Saved]) -> None:
    """Before any die is rolled, or else only the failures would be refused."""
    if damage:
        await check_out_of_battle(tx, members, "harm them from outside it")
