"""Whom a fight may bring by name: the party, its bands, and the user's own characters."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.battle import journal
from bot.battle.model import Record
from bot.campaign import access, events
from bot.campaign.access import bands_of, entrants_of, find_party
from bot.campaign.aftermath import standing_entries
from bot.runner import Transaction
from bot.storage import battles, campaign_entries
from bot.storage.errors import Unreadable
from rules import names
from rules.notation.saved_characters import Company
from rules.party import BandEntrant, Entrant


async def company_for(tx: Transaction, text: str, *, only_weighing: bool = False, with_me: bool = False) -> Company:
    """Only those that the text could name are read. Odds change nothing, so a member may weigh the party.

    `with_me`, "me" is the user's character in the party here, or else the one in use.
    """
    typed = names.key(text)
    owned = await access.owned_by(tx)
    party = await find_party(tx)
    living = [one for one in owned if not one.character.dead]
    here = [one for one in living if party and one.party_id == party.id and one.at_a_table]
    me = [*here, *living][:1] if with_me else []
    own = entrants_of([*me, *(one for one in living if names.key(one.name) in typed and one not in me)])
    entrants = await _with_last_battles(tx, [*own, *entrants_of(party.members if party else ())])
    saved_bands = await bands_of(tx, party) if party and typed else []
    dead = tuple(one.name for one in (*owned, *(party.dead if party else ())) if one.character.dead)
    company = Company(own=tuple(entrants[: len(own)]), me=entrants[0] if me else None, dead=dead)
    if party is None:
        return company
    may_bring = party.is_gm(tx.actor) or (only_weighing and bool(party.in_reach(tx.actor)))
    # A lone member is "me", so on a server "party" still waits for whoever joins.
    is_only_me = party.is_own and len(party.members) < 2 and tx.actor.guild_id > 0
    barred = f"Only the GM of {party.name} can take its members or bands into a fight. Yours can fight by name."
    named = [saved for saved in saved_bands if names.key(saved.band.name) in typed]
    return replace(
        company,
        party_name="" if is_only_me else party.name,
        party=tuple(entrants[len(own) :]),
        party_barred="" if may_bring else barred,
        bands=tuple(BandEntrant(one.id, one.band) for one in named if party.shows_band(tx.actor, one.band)),
    )


async def bands_after(tx: Transaction, record: Record) -> tuple[list[BandEntrant], dict[int, int]]:
    """The bands that fought in a battle or were made of its survivors, as they are now; and the latter by side."""
    told = [entry.event for entry in await standing_entries(tx, record)]
    kept = dict(event.kept for event in told if isinstance(event, events.BandsChanged) and event.kept)
    ids = [*(muster.id for muster in record.game.bands_in(record.state)), *kept.values()]
    return [BandEntrant(saved.id, saved.band) for saved in (await access.bands_by_id(tx, ids)).values()], kept


async def _with_last_battles(tx: Transaction, entrants: Sequence[Entrant]) -> list[Entrant]:
    last = await campaign_entries.last_battles(tx.connection, [one.sheet_id for one in entrants if one.sheet_id])
    states = {}
    for battle_id in set(last.values()):
        if row := await battles.find(tx.connection, battle_id=battle_id):
            with suppress(Unreadable):  # a damaged battle costs only a rank and a split
                states[battle_id] = journal.record_of(row).state
    return [replace(entrant, last=states.get(last.get(entrant.sheet_id or 0, 0))) for entrant in entrants]
