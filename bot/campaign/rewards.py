"""Awards, and gifts between members and the purse."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.battle.library import own_library
from bot.battle.model import Record
from bot.campaign import events
from bot.campaign.access import no_party
from bot.campaign.aftermath import check_over, standing_entries
from bot.campaign.entries import Change, Entry, PurseChange, SheetChange
from bot.campaign.membership import newcomers, party_for, party_or_own
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import take_step, told_to
from bot.runner import Actor, Transaction
from bot.text.rolls import rolls_of
from rules import names
from rules.campaign.awards import Award, divisible, share_out
from rules.campaign.goods import Goods, added, give_up, taken
from rules.errors import Ambiguous, Illegal, Invalid, Offer
from rules.notation.goods import read_amount, read_awarded_goods, read_goods, write_goods
from rules.notation.options import split_list
from rules.notation.reading import Reading

_MOST_GOODS = 1_000  # characters in the form's list of gold and items


@dataclass(frozen=True, kw_only=True)
class TypedAward:
    """Each amount may be dice."""

    who: str = ""  # a name, a list or the purse; or everyone
    ap: str = ""
    xp: str = ""
    gold: str = ""
    goods: str = ""  # a list of gold and items
    each: bool = False


async def suggest(tx: Transaction, record: Record) -> tuple[TypedAward, Sequence[Saved]]:
    """The experience for a battle's beaten foes, if a member can take it; and after a win, their gear and the loot.

    With it come the members, and those whom the award would bring into the user's own party.
    """
    party = await party_for(tx, record)
    if party:
        party.check_gm(tx.actor, "give awards")
    members = [*(party.members if party else ())]
    if party is None or party.is_own:
        members += await newcomers(tx, record)
    if not (party or members):
        raise no_party()
    await _check_not_awarded(tx, record)
    side = record.game.party_side(record.state)
    earned = record.game.experience(record.state, side)
    has_won = record.state.winner == record.status.sides[side]
    ap = any(member.character.sheet for member in members) and earned.ap
    xp = any(member.character.hero for member in members) and earned.xp
    goods = for_a_form([record.setup.loot, *write_goods(Goods(earned.gold, earned.items))]) if has_won else ""
    return TypedAward(ap=str(ap or ""), xp=str(xp or ""), goods=goods), members


def for_a_form(things: Sequence[str]) -> str:
    """As many as its box holds."""
    listed: list[str] = []
    for thing in filter(None, things):
        listed += [thing] if len(", ".join([*listed, thing])) <= _MOST_GOODS else []
    return ", ".join(listed)


async def award(tx: Transaction, typed: TypedAward, *, after: Record | None = None) -> Entry:
    """One that is `after` a battle can be given once."""
    party = await party_or_own(tx, after)
    party.check_gm(tx.actor, "give awards")
    if after:
        await _check_not_awarded(tx, after)
    if not any(text.strip() for text in (typed.ap, typed.xp, typed.gold, typed.goods)):
        raise Invalid("Say what they get, like /party award ap: 300 gold: 3d6*10")
    reading = Reading(tx.dice, await own_library(tx))
    amounts = {"AP": typed.ap, "XP": typed.xp, "gold": typed.gold}
    ap, xp, gold = (read_amount(text, what, reading) if text else 0 for what, text in amounts.items())
    goods, gold_each = read_awarded_goods(typed.goods, reading)
    award = Award(ap, xp, gold + goods.gold, goods.items, typed.each, gold_each)
    changes, unshared = _shared(party, typed.who, award)
    place = replace(told_to(party, tx.actor), battle_id=after.id if after else None)
    entry = await take_step(tx, events.Awarded(rolls_of(reading), unshared), changes, place)
    return replace(entry, remarks=party.passed_over(typed.who))


async def give(tx: Transaction, typed_goods: str, *, giver: str = "", receiver: str = "") -> Entry:
    """Either may be the purse.

    The one that is left out is the user's own character; a GM with none gives from the purse.

    `party`, or a list, shares the gift as an award is shared, and what does not divide stays with the giver.
    """
    party = await party_or_own(tx)
    if not party.is_gm(tx.actor) and not party.in_reach(tx.actor):
        raise Illegal("You have no character in this party. Tap Join on /party show.", offer=Offer.JOIN_PARTY)
    plays = any(member.owner == tx.actor.user_id for member in party.members)
    source = _holder(party, tx.actor, giver) if giver or plays else None
    shared = party.names_several(receiver)
    targets = party.chosen(receiver) if shared else [_holder(party, tx.actor, receiver)]
    targets = [target for target in targets if target != source]
    if not targets:
        raise Invalid("That would give it to whoever has it. Give to: purse, or take with character: purse.")
    if source and not source.is_open_to(tx.actor.user_id):
        raise Illegal(f"Only {source.name}'s player and the party's GM can give away what {source.name} has.")
    reading = Reading(tx.dice, await own_library(tx))
    wanted = read_goods(typed_goods, reading)
    if not wanted:
        raise Invalid("Say what is given, like /party give to: purse gold: 20 item: 2 torches")
    members = [target for target in targets if target]
    shares = [member.share for member in members]
    _, offered = _taken_from(party, source, wanted)
    if shared and not (wanted := divisible(offered, shares)):
        raise Invalid(f"That is too little to share among {len(members)}. Give it to one, like to: {members[0].name}.")
    loss, goods = _taken_from(party, source, wanted)
    gains: list[Change]
    if members:
        richer, _ = share_out(Award(gold=goods.gold, items=goods.items), [one.character for one in members], shares)
        gains = [SheetChange(one.id, one.character, new) for one, new in zip(members, richer, strict=True)]
    else:
        gains = [PurseChange(party.id, party.purse, added(party.purse, goods, "The purse"))]
    receiver_name = members[0].name if members and not shared else None
    left, _ = taken(offered, goods, "That list")
    gave = events.Gave(source.name if source else None, receiver_name, goods, rolls_of(reading), shared, left)
    entry = await take_step(tx, gave, [loss, *gains], told_to(party, tx.actor), also=members)
    return replace(entry, remarks=party.passed_over(receiver) if shared else ())


def _taken_from(party: Party, source: Saved | None, wanted: Goods) -> tuple[Change, Goods]:
    """With the goods as their holder had them."""
    if source is None:
        purse, goods = taken(party.purse, wanted, "The purse")
        return PurseChange(party.id, party.purse, purse), goods
    poorer, goods = give_up(source.character, wanted)
    return SheetChange(source.id, source.character, poorer), goods


def _shared(party: Party, who: str, award: Award) -> tuple[list[Change], Goods]:
    """The changes, and what went to the purse because it would not divide. Gold in the purse earns XP too."""
    to_purse = Goods()
    if party.is_the_purse(who):
        to_purse = Goods(award.gold + award.gold_each, award.items)
        earns = party.settings.xp_for_gold and any(member.character.hero for member in party.members)
        award = Award(award.ap, award.xp + (max(0, to_purse.gold) if earns else 0), each=award.each)
        who = ""
    elif any(map(party.is_the_purse, split_list(who))):
        raise Ambiguous("An award goes to members or to the purse, not both. Give two, like who: purse.")
    changes: list[Change] = []
    unshared = Goods()
    if not to_purse or award.ap or award.xp:
        members = party.chosen(who)
        characters = [member.character for member in members]
        shares = [member.share for member in members]
        paid, unshared = share_out(award, characters, shares, xp_for_gold=party.settings.xp_for_gold)
        changes += [SheetChange(one.id, one.character, new) for one, new in zip(members, paid, strict=True)]
    purse = added(added(party.purse, to_purse, "The purse"), unshared, "The purse")
    return [*changes, PurseChange(party.id, party.purse, purse)], unshared


def _holder(party: Party, actor: Actor, typed: str) -> Saved | None:
    """None is the purse."""
    if typed:
        return None if party.is_the_purse(typed) else party.member(typed)
    own = [member for member in party.members if member.owner == actor.user_id]
    if len(own) != 1:
        choice = [member.name for member in own or party.in_reach(actor)] or ["purse"]
        raise Ambiguous(f"Name both who gives and who gets it: {names.listed(choice)}? Like character: {choice[0]}.")
    return own[0]


async def _check_not_awarded(tx: Transaction, record: Record) -> None:
    check_over(record)
    if any(isinstance(one.event, events.Awarded) and one.changes for one in await standing_entries(tx, record)):
        raise Illegal(
            f"The award for battle {record.id} is given already. Take it back with /party undo, "
            "or give more, like /party award gold: 20."
        )
