"""Harm, healing, conditions, spells, items and saving rolls between fights. Each is the move that a battle takes."""

from dataclasses import replace

from bot.battle import corrections, resolving
from bot.battle.library import caller_for, own_library
from bot.battle.resolving import MoveCall, resolve
from bot.campaign import access, events
from bot.campaign.access import Which, entrants_of, needed_party
from bot.campaign.action_group import act_in, pitch_camp, sheets_after
from bot.campaign.entries import Entry, Placement, SheetChange
from bot.campaign.membership import party_or_own
from bot.campaign.steps import check_out_of_battle, take_step, told_to, told_to_others
from bot.games.amounts import roll_amount
from bot.games.game import Game
from bot.runner import Transaction
from bot.text.markup import DISCORD, Passage, paragraphs
from rules import tnt
from rules.campaign.editing import put_on, wearable
from rules.characters import Character
from rules.errors import Illegal, Offer
from rules.party import Entrant, camp_of, camps_of, without_ap
from rules.tnt.camp import check_action

NO_AP = "In a party, only the rolls that the GM asks for earn AP."


async def play(tx: Transaction, why: str, move: MoveCall) -> Entry:
    """A roll that is made here was not asked for by the GM, and so earns no AP."""
    party = await party_or_own(tx)
    if move.function is Game.set_condition:
        party.check_gm(tx.actor, "do that")
    if not any(member.character.sheet for member in party.in_reach(tx.actor)):
        raise Illegal(
            "Between fights that is for T&T characters, and you have none in this party. See /party show.",
            offer=Offer.SHOW_PARTY,
        )
    camp = await pitch_camp(tx, camp_of(party.name, entrants_of(party.members)), party.gms)
    caller = await caller_for(tx, camp.record, move)
    action = resolve(camp.record, caller, move, tx.dice)
    resolving.check(camp.record, tx.actor, action)
    assert isinstance(camp.record.state, tnt.Battle)
    reached = [party.member(name) for name in check_action(camp.record.state, action, by_gm=caller.is_gm)]
    await check_out_of_battle(tx, reached, "do that from outside it")
    happened = tuple(map(without_ap, act_in(tx, camp, action)))
    remark = "The GM says what comes of it." if camp.record.status.awaits_ruling else ""
    changes = sheets_after([camp], party.members, earn_ap=False)
    event = events.Played(why, "tnt", happened, remark)
    entry = await take_step(tx, event, changes, told_to(party, tx.actor), also=reached)
    return replace(entry, remarks=tuple(caller.remarks))


async def change_health(tx: Transaction, who: str, amount: int | str, *, harm: bool) -> Entry:
    """Dice are rolled once for all. A character who has both CON and hit points loses or gains both."""
    party = await party_or_own(tx)
    party.check_gm(tx.actor, "harm or heal its members")
    members = party.chosen(who)
    await check_out_of_battle(tx, members, "heal or harm them from outside it")
    rolled = roll_amount(amount, tx.dice)
    rolled.check_is_for_one("the party")
    camps = []
    for entrant in entrants_of(members):
        move = MoveCall(corrections.change_health, entrant.character.name, rolled.points, harm=harm)
        for state in camps_of(entrant):
            camps.append(await pitch_camp(tx, state, party.gms))
            act_in(tx, camps[-1], move)
    event = events.HealthChanged(rolled.points, harm, rolled.roll)
    changes = sheets_after(camps, members, earn_ap=False)
    entry = await take_step(tx, event, changes, told_to(party, tx.actor))
    return replace(entry, remarks=party.passed_over(who))


async def save(tx: Transaction, which: Which, move: MoveCall, *, secret: bool) -> Entry:
    """A saving roll that a user calls for, on a sheet that they may open."""
    saved = await access.find(tx, which)
    if saved.character.sheet is None:
        raise Illegal(f"{saved.name} has no T&T sheet. Give the value instead, like rating: 14.")
    earns_ap = saved.earns_ap_from(tx.actor.user_id)
    entrant = Entrant(saved.character, saved.id, tx.actor.user_id)
    camp = await pitch_camp(tx, camp_of("Camp", [entrant]), [tx.actor.user_id])
    happened = act_in(tx, camp, move, as_gm=False)
    happened = happened if earns_ap else tuple(map(without_ap, happened))
    event = events.Played("saving roll", "tnt", happened, "" if earns_ap else NO_AP)
    party_id = saved.party_id if saved.in_party and not secret else None
    place = Placement(party_id=party_id, channel_id=None if secret else tx.actor.channel_id)
    return await take_step(tx, event, sheets_after([camp], [saved], earn_ap=earns_ap), place)


async def save_without_sheet(tx: Transaction, stand_in: Character, move: MoveCall) -> Passage:
    """Nothing is stored, and so no AP are earned."""
    camp = await pitch_camp(tx, camp_of("Camp", [Entrant(stand_in, None, tx.actor.user_id)]), [tx.actor.user_id])
    happened = act_in(tx, camp, move, as_gm=False)
    told = camp.record.game.tell([without_ap(event) for event in happened], DISCORD, True)
    return Passage(lines=paragraphs(*(passage.lines for passage in told)), tone="round")


async def armor_of(tx: Transaction, character: Character) -> list[str]:
    """The names of the items that it could put on."""
    return list(wearable(character, await own_library(tx)))


async def put_on_armor(tx: Transaction, which: Which, armor: str) -> Entry:
    saved = await access.find(tx, which)
    await check_out_of_battle(tx, [saved], "change armour")
    armored = put_on(saved.character, armor, await own_library(tx))
    party = await needed_party(tx, saved.party_id) if saved.in_party else None
    place = told_to_others(party, tx.actor) if party else Placement()
    change = SheetChange(saved.id, saved.character, armored)
    return await take_step(tx, events.Changed("armour"), [change], place)
