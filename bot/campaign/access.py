"""Finding saved characters, parties and bands in storage, each with what its rights follow from."""

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import cast

from bot.battle.model import Record
from bot.campaign import entries
from bot.campaign.rights import Party, PartySettings, Saved
from bot.runner import Transaction
from bot.storage import campaign_entries, characters, parties
from bot.storage.characters import CharacterRow
from bot.storage.errors import Unreadable
from bot.storage.owners import Owner
from bot.storage.parties import BandRow, PartyRow, read_users
from rules import names
from rules.campaign.awards import Share
from rules.campaign.bands import Band
from rules.campaign.goods import Goods
from rules.errors import Ambiguous, Invalid, Offer, quoted
from rules.notation.sheet_fields import EXAMPLE
from rules.party import Entrant

log = logging.getLogger(__name__)

Which = str | int | None  # a name, an id, or the character in use


async def linked(tx: Transaction, record: Record, ids: Collection[int]) -> dict[int, Saved]:
    """Those of these sheets that a running battle writes to."""
    return {saved.id: saved for saved in await by_ids(tx, {*ids} - {*record.setup.copies})}


async def owned_by(tx: Transaction, user_id: int | None = None) -> list[Saved]:
    """The actor's, unless another owner is given. The one in use comes first, and the dead last."""
    owned = map(_saved, await characters.owned(tx.connection, Owner(tx.actor.guild_id, user_id or tx.actor.user_id)))
    return sorted(owned, key=lambda saved: saved.character.dead)


async def played_by(tx: Transaction) -> list[Saved]:
    """The user's own characters, and then the hirelings of the parties that they run."""
    hirelings = [saved for saved in await run_by(tx) if saved.hireling]
    return [*await owned_by(tx), *hirelings]


async def in_reach(tx: Transaction) -> list[Saved]:
    """The user's own characters, and then the members of the parties that they run."""
    return [*await owned_by(tx), *await run_by(tx)]


async def run_by(tx: Transaction) -> list[Saved]:
    """Other users' characters, and the hirelings, in the parties that this user runs."""
    members = map(_saved, await characters.under(tx.connection, tx.actor.owner))
    return [saved for saved in members if saved.owner != tx.actor.user_id and saved.is_open_to(tx.actor.user_id)]


async def find(tx: Transaction, which: Which) -> Saved:
    """One that the user may open. With no name it is their own in use; of two with one name, it is their own."""
    owned = await owned_by(tx)
    if which is None or (isinstance(which, str) and any(names.is_whole(which, saved.name) for saved in owned)):
        return pick(owned, which)
    members = await run_by(tx)
    if isinstance(which, str) and sum(names.is_whole(which, saved.name) for saved in members) > 1:
        raise Ambiguous(f"Two of your parties have a {quoted(which)}. Open the sheet from /party show in its channel.")
    return pick([*owned, *members], which)


def pick(among: Sequence[Saved], which: Which) -> Saved:
    """A character by name or id, or the first."""
    if isinstance(which, int):
        among = [saved for saved in among if saved.id == which]
    if not among:
        raise Invalid(
            f"You have no such character here. Make one, like /character create line: {EXAMPLE}",
            offer=Offer.NEW_CHARACTER,
        )
    if isinstance(which, str):
        return among[names.find(which, [saved.name for saved in among], "character")]
    return among[0]


async def members_of(tx: Transaction, party_id: int) -> list[Saved]:
    """With its dead. Show a user only those that are open to them, or else what a card shows."""
    return [_saved(row) for row in await characters.in_party(tx.connection, party_id)]


async def by_ids(tx: Transaction, ids: Collection[int]) -> list[Saved]:
    """For a caller that goes on to check its right to each. One that is damaged or deleted is left out."""
    found = []
    for row in await characters.by_ids(tx.connection, tx.actor.guild_id, ids):
        try:
            found.append(_saved(row))
        except Unreadable:
            log.exception("Character %d is damaged, so it is left as it is", row.id)
    return found


def _saved(row: CharacterRow) -> Saved:
    character = entries.CHARACTER.load(row.data)
    owner = row.user_id if row.user_id > 0 else None
    if row.gms is None:
        return Saved(row.id, character, owner)
    at_a_table = row.place_id is not None
    return Saved(row.id, character, owner, row.party_id, read_users(row.gms), cast("Share", row.share), at_a_table)


@dataclass(frozen=True, slots=True)
class SavedBand:
    id: int
    band: Band
    party_id: int
    battle_id: int | None = None  # the running battle that it is in


def entrants_of(members: Sequence[Saved]) -> list[Entrant]:
    return [Entrant(member.character, member.id, member.player) for member in members]


def no_party() -> Invalid:
    return Invalid("There is no party here. A GM starts one in /fracas, or with /party start.", offer=Offer.START_PARTY)


async def find_party(tx: Transaction, party_id: int | None = None) -> Party | None:
    """The running party of that number on this server, or with None the one here."""
    row = await _find_row(tx, party_id)
    return await read_party(tx, row) if row and row.running else None


async def put_away_party(tx: Transaction) -> Party | None:
    """The one that was last put away here, if none runs here now."""
    row = await _find_row(tx, None)
    return await read_party(tx, row) if row and not row.running else None


async def own_party(tx: Transaction) -> Party | None:
    """The user's own, whatever party is here."""
    return await find_party(tx.by(replace(tx.actor, channel_id=0, parent_id=None)))


async def needed_party(tx: Transaction, party_id: int | None = None) -> Party:
    party = await party_in_any_state(tx, party_id)
    if not party.running and party_id is None:
        raise Invalid(
            f"There is no party here, since {party.name} is put away. "
            f"Its GM brings it back with /party move party: {party.name}\nAnyone can start another with /party start.",
            offer=Offer.START_PARTY,
        )
    party.check_running()
    return party


async def party_in_any_state(tx: Transaction, party_id: int | None) -> Party:
    """It may be put away."""
    if (row := await _find_row(tx, party_id)) is None:
        raise no_party()
    return await read_party(tx, row)


async def known_parties(tx: Transaction) -> dict[str, int]:
    """Those that a user can name: all that they have had a part in, or may manage. Namesakes bear their numbers."""
    theirs = await campaign_entries.last_about(tx.connection, tx.actor.owner)
    rows = [
        row
        for row in await parties.on_server(tx.connection, tx.actor.guild_id)
        if row.id in theirs
        or tx.actor.user_id in read_users(row.gms + row.players)
        or (tx.actor.manager and row.place_id)
    ]
    uses = Counter(names.key(row.name) for row in rows)
    return {row.name if uses[names.key(row.name)] == 1 else f"{row.name} #{row.id}": row.id for row in rows}


async def _find_row(tx: Transaction, party_id: int | None) -> PartyRow | None:
    """The nearest party that runs: the thread's, its channel's, and then the user's own. Or else one that is put away.

    A user can have several of their own from an earlier release, so the one that was last played here comes first.
    """
    if party_id is not None:
        return await parties.by_id(tx.connection, tx.actor.guild_id, party_id)
    actor = tx.actor
    places = [*actor.channels, None]

    def distance(row: PartyRow) -> tuple[bool, int, bool]:
        return not row.running, places.index(row.place_id), row.place_id is None and row.channel_id != actor.channel_id

    return min(await parties.within_reach(tx.connection, actor.owner, actor.channels), key=distance, default=None)


async def read_party(tx: Transaction, row: PartyRow) -> Party:
    everyone = await members_of(tx, row.id)
    return Party(
        id=row.id,
        name=row.name,
        place_id=row.place_id,
        channel_id=row.channel_id,
        running=row.running,
        gms=read_users(row.gms),
        settings=entries.SETTINGS.load(row.settings) if row.settings else PartySettings(),
        purse=entries.PURSE.load(row.purse) if row.purse else Goods(),
        members=tuple(one for one in everyone if not one.character.dead),
        dead=tuple(one for one in everyone if one.character.dead),
        last_players=read_users(row.players),
    )


async def bands_of(tx: Transaction, party: Party) -> list[SavedBand]:
    """All of them, the hostile too."""
    return [_saved_band(row) for row in await parties.bands_of(tx.connection, party.id)]


async def bands_by_id(tx: Transaction, ids: Collection[int]) -> dict[int, SavedBand]:
    """One that is dismissed is left out."""
    return {row.id: _saved_band(row) for row in await parties.bands_by_ids(tx.connection, tx.actor.guild_id, ids)}


def _saved_band(row: BandRow) -> SavedBand:
    return SavedBand(row.id, entries.BAND.load(row.data), row.party_id, row.battle_id)
