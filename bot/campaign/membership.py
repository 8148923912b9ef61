"""Joining and leaving a party, and the party that someone who plays alone has without asking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.battle import journal
from bot.battle.model import Record
from bot.battle.resolving import check_gm
from bot.campaign import access, battle_hooks, entries, events
from bot.campaign.access import Which, find_party, needed_party, no_party, own_party, party_in_any_state
from bot.campaign.characters import check_room, create
from bot.campaign.entries import Change, Entry, Placement, PurseChange, SheetChange
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import check_out_of_battle, take_step, told_to, told_to_others
from bot.runner import Transaction
from bot.storage import battles, characters, parties
from bot.storage.owners import Owner
from rules import limits, names
from rules.campaign.awards import Share
from rules.campaign.goods import added, give_up, goods_of
from rules.characters import Character, has_fallen, spent_gauges
from rules.errors import Ambiguous, Illegal, Offer

MOST_MEMBERS = limits.HEROES  # so that all of them fit one side of a d6 battle


@dataclass(frozen=True, kw_only=True)
class Terms:
    """How someone joins."""

    hireling: bool = False
    share: Share = "full"
    rolled: tuple[str, ...] = ()  # a new character's dice, as lines


AS_A_PLAYER = Terms()


async def is_alone(tx: Transaction) -> bool:
    """Whether this user would get a party of their own, as soon as they did something that needs a party."""
    return not await find_party(tx) and await _lone_character(tx) is not None


async def join(
    tx: Transaction, party_id: int, which: Which | Character, terms: Terms = AS_A_PLAYER
) -> tuple[Saved, Entry]:
    """With one of the user's saved characters, or with a new one, which is saved only if it can join."""
    party = await needed_party(tx, party_id)
    party.check_may_join(tx.actor)
    if terms.hireling:
        party.check_gm(tx.actor, "add hirelings")
    made = []
    if isinstance(which, Character):
        owner = Owner.party(tx.actor.guild_id, party.id) if terms.hireling else tx.actor.owner
        made.append(await create(tx, owner, which))
        saved = Saved(made[0].id, which, None if terms.hireling else tx.actor.user_id)
    else:
        saved = access.pick(await access.owned_by(tx), which)
    _check_may_join(party, saved)
    reached = () if party.is_own else await battle_hooks.let_go(tx, [saved.id], keeping=party.id)
    entry = await _add(tx, party, saved, terms, told_to(party, tx.actor), made)
    [member] = await access.by_ids(tx, [saved.id])
    return member, replace(entry, reached=reached)


async def set_share(tx: Transaction, name: str, share: Share) -> Entry:
    party = await needed_party(tx)
    party.check_gm(tx.actor, "set a hireling's share")
    member = party.member(name)
    if not member.hireling:
        raise Illegal(f"{member.name} is no hireling, and has a full share. To pay some only, use award's who.")
    await parties.set_share(tx.connection, member.id, share)
    return await entries.append(tx, events.ShareSet(member.name, share), (), told_to(party, tx.actor))


async def leave(tx: Transaction, which: Which) -> Entry:
    """A player can leave from any channel, since the party's may be gone. Its GM can send any member away."""
    among = [saved for saved in await access.owned_by(tx) if saved.party_id]
    if which is None:  # the dead leave only by name, or when there is nobody else
        among = [saved for saved in among if saved.in_party] or among
    among += [] if which is None else await access.run_by(tx)
    here = await find_party(tx)
    local = [saved for saved in among if here and saved.party_id == here.id]
    if local and (which is None or any(names.is_whole(str(which), saved.name) for saved in local)):
        among = local
    saved = _who_leaves(among, which)
    party = await needed_party(tx, saved.party_id)
    if saved.hireling:  # so that it is not lost, with all that it carries
        await check_room(tx, tx.actor.owner, saved.name)
    entry = await leave_party(tx, party, saved)
    if saved.hireling:
        await characters.give(tx.connection, saved.id, tx.actor.owner)
        return replace(entry, remarks=(f"{saved.name} is one of your own saved characters now.",))
    return entry


async def declare_dead(tx: Transaction, party_id: int | None, which: str | int, *, to_purse: bool) -> Entry:
    """It leaves the party, and stays in the chronicle."""
    party = await needed_party(tx, party_id)
    party.check_gm(tx.actor, "declare a character dead")
    member = party.member(which) if isinstance(which, str) else access.pick(party.members, which)
    await check_out_of_battle(tx, [member], "declare it dead")
    if not spent_gauges(member.character):
        raise Illegal(f"{member.name} still stands, and only the fallen can die. See /gm harm.")
    body = replace(member.character, dead=True)
    purse = party.purse
    if to_purse:
        body, goods = give_up(body, goods_of(body))
        purse = added(purse, goods, "The purse")
    changes: list[Change] = [SheetChange(member.id, member.character, body), PurseChange(party.id, party.purse, purse)]
    return await take_step(tx, events.Died(member.name, member.owner), changes, told_to(party, tx.actor))


async def leave_party(tx: Transaction, party: Party, saved: Saved) -> Entry:
    """Someone who leaves in mid-battle takes along what has happened to them so far."""
    reached = () if party.is_own else await battle_hooks.let_go(tx, [saved.id])
    await parties.remove_members(tx.connection, [saved.id])
    left = events.Left(saved.name, party.name, saved.owner)
    return replace(await entries.append(tx, left, (), told_to_others(party, tx.actor)), reached=reached)


async def party_or_own(tx: Transaction, after: Record | None = None) -> Party:
    """The party of the battle that this comes `after`, or else the one here.

    Someone who plays alone needs no set-up: they get a party of their own, and it always has their character in use.
    That is part of the caller's transaction, so a refusal leaves no party behind.
    """
    party = await party_for(tx, after)
    if party and not party.is_own:
        return party
    coming = await newcomers(tx, after)
    if not (party or coming or after):
        raise no_party()
    party_id = party.id if party else await _form_own(tx.aside)
    for saved in coming:
        party = await needed_party(tx, party_id)
        _check_may_join(party, saved)
        await _add(tx.aside, party, saved, AS_A_PLAYER, Placement(party_id=party_id))
    return await needed_party(tx, party_id)


async def party_for(tx: Transaction, after: Record | None) -> Party | None:
    """What comes after a private fight is for the user's own party, even in another's channel."""
    if after and after.has_partys_gms:
        return await needed_party(tx, after.party)
    party = await find_party(tx)
    if after and party and not (party.is_gm(tx.actor) and after.is_gm(tx.actor)):
        return await own_party(tx)
    return party


async def newcomers(tx: Transaction, after: Record | None) -> list[Saved]:
    """Who would come into the user's own party: those of theirs who fought that battle, or the one in use."""
    if after is None:
        return [saved] if (saved := await _lone_character(tx)) else []
    check_gm(after, tx.actor)
    owned = await access.owned_by(tx)
    return [saved for saved in owned if saved.id in after.sheet_changes and saved.is_free and not saved.party_id]


async def _lone_character(tx: Transaction) -> Saved | None:
    """The user's character in use, if it is in no party, and the user has not just fought here with others."""
    if await shared_battle(tx):
        return None
    owned = await access.owned_by(tx)
    return owned[0] if owned and owned[0].is_free and not owned[0].party_id else None


async def shared_battle(tx: Transaction) -> bool:
    """Whether the channel's last battle had both this user and others in it."""
    if (row := await battles.find(tx.connection, channel_id=tx.actor.channel_id)) is None:
        return False
    last = journal.record_of(row)
    return {last.setup.gm, *(seat.player for seat in last.seats)} - {None} > {tx.actor.user_id}


async def _form_own(tx: Transaction) -> int:
    """Its chronicle has this, and nothing is posted."""
    party_id = await parties.add(tx.connection, tx.actor.owner, "Party", place_id=None, channel_id=tx.actor.channel_id)
    await entries.append(tx, events.Formed("Party", tx.actor.user_id), (), Placement(party_id=party_id))
    return party_id


def _check_may_join(party: Party, saved: Saved) -> None:
    if saved.character.dead:
        raise Illegal(f"{saved.name} is dead. Tap Join on /party show to roll up another.", offer=Offer.JOIN_PARTY)
    if saved.party_id == party.id:
        raise Illegal(f"{saved.name} is in this party already. See /party show.", offer=Offer.SHOW_PARTY)
    if saved.at_a_table:
        raise Illegal(f"{saved.name} is in another party. Leave that first, with /party leave character: {saved.name}")
    if any(names.key(member.name) == names.key(saved.name) for member in party.members):
        raise Illegal(
            f"The party has a {saved.name} already. Rename yours, like /character edit rename: {saved.name} II"
        )
    limits.check(len(party.members) + 1, MOST_MEMBERS, "members in a party")


async def _add(
    tx: Transaction, party: Party, saved: Saved, terms: Terms, place: Placement, changes: Sequence[Change] = ()
) -> Entry:
    """It leaves its player's own party for this one. In that party, a newcomer retires the fallen."""
    leaving = [saved] if saved.party_id else []
    if party.is_own and not terms.hireling:
        leaving += [member for member in party.members if has_fallen(member.character) and not member.hireling]
    for one in leaving:
        old = await party_in_any_state(tx, one.party_id)
        await parties.remove_members(tx.connection, [one.id])
        left = events.Left(one.name, old.name, one.owner)
        await entries.append(tx.aside, left, (), Placement(party_id=old.id))
    if terms.hireling and not saved.hireling:
        await check_room(tx, Owner.party(tx.actor.guild_id, party.id), saved.name)
        await characters.give(tx.connection, saved.id, Owner.party(tx.actor.guild_id, party.id))
    await parties.add_member(tx.connection, tx.actor.guild_id, party.id, saved.id, terms.share)
    joined = events.Joined(saved.name, party.name, terms.hireling, terms.share, terms.rolled)
    return await entries.append(tx, joined, changes, place)


def _who_leaves(among: Sequence[Saved], which: Which) -> Saved:
    known = [saved.name for saved in among]
    if not known:
        raise Illegal("You have no such character in a party. See /party show.", offer=Offer.SHOW_PARTY)
    if which is not None:
        return among[names.find(str(which), known, "member of yours")]
    if len(known) > 1:
        raise Ambiguous(f"Who leaves: {names.listed(known)}? Name one, like character: {known[0]}.")
    return among[0]
