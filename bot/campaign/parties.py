"""Starting a party, moving it, putting it away, and saying who runs it and how."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.battle.actions import Role
from bot.battle.journal import SETUP
from bot.battle.transition import MOST_CO_GMS
from bot.campaign import battle_hooks, entries, events
from bot.campaign.access import find_party, known_parties, needed_party, party_in_any_state
from bot.campaign.entries import Entry, Placement
from bot.campaign.rights import Party
from bot.campaign.seating import running_with
from bot.campaign.steps import told_to
from bot.runner import Actor, Transaction
from bot.storage import battles, campaign_entries, outbox, parties
from bot.storage.errors import Unreadable
from rules import limits, names
from rules.characters import apply_changes
from rules.errors import Illegal, Offer


async def party_named(tx: Transaction, typed: str | None) -> int | None:
    """The number of the party that an option names. With no name it is None, for the one here."""
    if not typed:
        return None
    known = await known_parties(tx)
    return list(known.values())[names.find(typed, list(known), "party of yours")]


async def as_it_stands(tx: Transaction, party: Party) -> Party:
    """With what running battles have done to its members, and have yet to write to their sheets."""
    standing = {member.id: member.character for member in party.members}
    for record in await running_with(tx, standing):
        for sheet_id, change in record.sheet_changes.items():
            if sheet_id in standing:
                standing[sheet_id] = apply_changes(standing[sheet_id], change)
    return replace(party, members=tuple(replace(one, character=standing[one.id]) for one in party.members))


async def start_party(tx: Transaction, name: str) -> Entry:
    name = names.clean(name)
    place_id = await _free_place(tx)
    party_id = await parties.add(tx.connection, tx.actor.owner, name, place_id=place_id, channel_id=tx.actor.channel_id)
    await _adopt_last_battle(tx, party_id)
    place = Placement(party_id=party_id, channel_id=tx.actor.channel_id)
    return await entries.append(tx, events.Formed(name, tx.actor.user_id), (), place)


async def move_party(tx: Transaction, party_id: int | None) -> Entry:
    """Bring a party here, with whatever it could not post where it was. One that is put away comes back.

    A lone player's own comes back as that. Moving it while it runs opens it to others.
    """
    party = await party_in_any_state(tx, party_id)
    party.check_gm(tx.actor, "move it")
    if party.running and party.place_id in tx.actor.channels:
        raise Illegal(f"{party.name} plays here already. To move it, use /party move where it is to go.")
    stays_own = party.is_own and not party.running
    place_id = None if stays_own else await _free_place(tx)
    await parties.change(tx.connection, party.id, place_id=place_id, running=True, players="")
    await outbox.redirect_party(tx.connection, party.id, tx.actor.channel_id, tx.actor.now)
    members = [member.id for member in party.members]
    reached = await battle_hooks.let_go(tx, members, keeping=party.id)
    moved = events.Moved(party.name, was_put_away=not party.running)
    place = Placement(party_id=party.id, channel_id=tx.actor.channel_id)
    remarks = tuple(
        f"Battle {row.id} stays where it is. To bring it here too: /battle move battle: {row.id}"
        for row in await battles.running_for(tx.connection, party.id)
        if row.channel_id != tx.actor.channel_id
    )
    return replace(await entries.append(tx, moved, (), place), reached=reached, remarks=remarks)


async def end_party(tx: Transaction) -> Entry:
    """Put it away, with all that it owns. The players' characters leave it."""
    party = await needed_party(tx)
    if not party.is_managed_by(tx.actor):
        party.check_gm(tx.actor, "end it")
    if running := await battles.running_for(tx.connection, party.id):
        number = running[0].id
        raise Illegal(f"{party.name} is in battle {number}. End that first, with /battle end battle: {number}")
    players = tuple(sorted(party.players))
    await parties.remove_members(tx.connection, [one.id for one in (*party.members, *party.dead) if one.owner])
    await parties.call_all_off(tx.connection, party.id)
    await parties.change(tx.connection, party.id, running=False, players=parties.write_users(players))
    ended = events.Disbanded(party.name, players)
    return await entries.append(tx, ended, (), told_to(party, tx.actor))


async def appoint(tx: Transaction, user: int, post: Role, party_id: int | None = None) -> Entry:
    """Add or remove a co-GM, or hand the party over. In one that has no GM, whoever is named becomes that."""
    party = await (party_in_any_state if party_id else needed_party)(tx, party_id)
    party.check_may_appoint(tx.actor)
    if party.gms[:1] == (user,):
        raise Illegal("That is the GM already. To step down, hand over: /party gm user: @Sam post: GM.")
    if post != "gm" and (post == "co-gm") == (user in party.gms):
        raise Illegal(
            f"That user is {'a co-GM already' if post == 'co-gm' else 'no co-GM'}. See /party show.",
            offer=Offer.SHOW_PARTY,
        )
    post = post if party.gms else "gm"
    co_gms = [gm for gm in party.gms[1:] if gm != user] + ([user] if post == "co-gm" else [])
    limits.check(len(co_gms), MOST_CO_GMS, "co-GMs")
    gms = [user if post == "gm" else party.gms[0], *co_gms]
    told = () if post == "player" else players_to_tell(party, tx.actor)
    appointed = events.Appointed(user, post, told, replaces=next(iter({*party.gms} - {*gms}), None))
    return await hand_over(tx, party, gms, appointed)


async def configure_party(tx: Transaction, name: str | None, settings: Mapping[str, Any]) -> Entry:
    party = await needed_party(tx)
    party.check_gm(tx.actor, "say how it is run")
    new = replace(party.settings, **settings)
    name = names.clean(name) if name else party.name
    if (new, name) == (party.settings, party.name):
        raise Illegal("The party is run so already. /party set alone shows its settings.")
    await parties.change(tx.connection, party.id, name=name, settings=entries.SETTINGS.dump(new))
    configured = events.Configured(party.settings, new, "" if name == party.name else name)
    return await entries.append(tx, configured, (), told_to(party, tx.actor))


def players_to_tell(party: Party, actor: Actor) -> tuple[int, ...]:
    """Of a change of GM, since a GM can read their sheets."""
    return tuple(sorted(party.players - {actor.user_id, *party.gms}))


async def hand_over(tx: Transaction, party: Party, gms: Sequence[int], event: events.Event) -> Entry:
    """These run the party from now on, and so its battles and its hirelings."""
    await parties.change(tx.connection, party.id, gms=parties.write_users(gms))
    now = await party_in_any_state(tx, party.id)
    reached = await battle_hooks.pass_on(tx, now, party.gms)
    place = told_to(party, tx.actor) if party.running else Placement(party_id=party.id)
    return replace(await entries.append(tx, event, (), place), reached=reached)


async def _free_place(tx: Transaction) -> int:
    """A forum that has no party yet, or else this very channel, thread or post."""
    actor = tx.actor
    near = await find_party(tx)
    if near is None or near.is_own:
        return actor.parent_id if actor.parent_id and actor.in_forum else actor.channel_id
    here = actor.channel_id
    if here == near.place_id or await campaign_entries.has_played_in(tx.connection, near.id, here):
        raise Illegal(
            f"{near.name} plays here already. See /party show. "
            "Another party needs a channel, thread or post of its own.",
            offer=Offer.SHOW_PARTY,
        )
    return here


async def _adopt_last_battle(tx: Transaction, party_id: int) -> None:
    """A GM may start the party only when its first fight is under way, or when there is loot to share."""
    row = await battles.find(tx.connection, channel_id=tx.actor.channel_id)
    if row and row.party_gms is None:
        with suppress(Unreadable):
            setup = SETUP.load(row.setup)
            if (setup.gm, setup.co_gms) == (tx.actor.user_id, ()):
                await battles.change(tx.connection, row.id, party_id=party_id)
