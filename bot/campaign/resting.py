"""Resting a party; or, where there is none, those who fought in a battle."""

from collections.abc import Iterable
from dataclasses import replace

from bot.battle.journal import record_of
from bot.battle.model import Record
from bot.campaign import access, events
from bot.campaign.access import bands_of, needed_party
from bot.campaign.aftermath import fighting_on
from bot.campaign.entries import BandChange, Change, Entry, Placement, SheetChange
from bot.campaign.membership import party_for, party_or_own, shared_battle
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import check_out_of_battle, take_step, told_to
from bot.runner import Transaction
from bot.storage import battles, campaign_entries
from rules.campaign.bands import rested
from rules.characters import Character, harm_of, has_fallen, rest, spent_gauges
from rules.errors import Illegal, Offer
from rules.party import gauges_of


async def party_to_rest(tx: Transaction, after: Record | None) -> Party | None:
    """None if it is those who fought who should rest, as where a lone player has just fought beside others."""
    party = await party_for(tx, after if after and after.has_partys_gms else None)
    return None if party and party.is_own and await shared_battle(tx) else party


async def rest_party(tx: Transaction, party_id: int | None, *, repair: bool, revive: bool) -> Entry:
    """The GM rests everyone, and the bands that are in no battle. A player rests their own."""
    party = await needed_party(tx, party_id) if party_id else None
    if party is None or (party.is_own and party.is_gm(tx.actor)):
        party = await party_or_own(tx)
    if revive:
        party.check_gm(tx.actor, "revive the fallen")
    members = party.in_reach(tx.actor)
    bands = await bands_of(tx, party) if party.is_gm(tx.actor) else []
    last = await battles.find(tx.connection, channel_id=tx.actor.channel_id)
    fought = await fighting_on(tx, record_of(last)) if last and last.party_id == party.id and not last.running else []
    theirs = [one for one in fought if party.is_gm(tx.actor) or one.player == tx.actor.user_id]
    loans = [one.character for one in theirs if not one.sheet_id]
    if not (members or bands or loans):
        raise Illegal("You have nobody in this party to rest. See /party show.", offer=Offer.SHOW_PARTY)
    party.check_may_rest(tx.actor)
    await check_out_of_battle(tx, members, "rest")
    event, changes = _rest_all(members, loans, repair=repair, revive=revive)
    changes += [BandChange(one.id, one.band, rested(one.band)) for one in bands if one.battle_id is None]
    place = replace(told_to(party, tx.actor), battle_id=last.id if last and loans else None)
    return await take_step(tx, event, changes, place)


async def rest_after(tx: Transaction, record: Record, *, repair: bool, revive: bool) -> Entry:
    """The battle's GM rests all who fought, those on loan too. A player rests their own.

    Left out are a table's members, and a sheet that has fought elsewhere since, unless it is the user's own.
    """
    is_gm = record.is_gm(tx.actor)
    if revive and not is_gm:
        raise Illegal("Only the GM can revive the fallen.")
    if not record.state.over:
        raise Illegal(f"Battle {record.id} is still running, so nobody in it can rest. Its GM can use /gm heal.")
    fought = [one for one in await fighting_on(tx, record) if is_gm or one.player == tx.actor.user_id]
    found = await access.by_ids(tx, [one.sheet_id for one in fought if one.sheet_id])
    last = await campaign_entries.last_battles(tx.connection, [saved.id for saved in found])
    free = [
        saved
        for saved in found
        if not saved.at_a_table and (saved.owner == tx.actor.user_id or last.get(saved.id, record.id) == record.id)
    ]
    await check_out_of_battle(tx, free, "rest")
    loans = [one.character for one in fought if not one.sheet_id]
    if not (free or loans):
        raise Illegal("Nobody who fought here is yours to rest. A party's members rest in its channel.")
    event, changes = _rest_all(free, loans, repair=repair, revive=revive)
    place = Placement(channel_id=tx.actor.channel_id, battle_id=record.id)
    return await take_step(tx, event, changes, place, also=free)


def _rest_all(
    saved: Iterable[Saved], on_loan: Iterable[Character], *, repair: bool, revive: bool
) -> tuple[events.Rested, list[Change]]:
    """One who is still down in one system only is named with what has run out."""
    sheets = [SheetChange(one.id, one.character, rest(one.character, repair=repair, revive=revive)) for one in saved]
    loans = [(character, rest(character, repair=repair, revive=revive)) for character in on_loan]
    everyone = [*(change.new for change in sheets), *(new for _, new in loans)]
    down = []
    for one in everyone:
        if spent := [gauge for gauge in gauges_of(one) if gauge.label in spent_gauges(one)]:
            down.append(one.name if has_fallen(one) else f"{one.name} ({spent[0].now} {spent[0].label})")
    worn = tuple(one.name for one in everyone if harm_of(one).wear and not has_fallen(one))
    return events.Rested(tuple(down), tuple((old, new) for old, new in loans if old != new), worn), [*sheets]
