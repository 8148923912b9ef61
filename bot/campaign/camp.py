"""Harm, healing, conditions, spells, items and saving rolls between fights. Each is the request that a battle takes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle import resolving
from bot.battle.library import caller_for, own_library
from bot.battle.resolving import resolve, with_health_rolled
from bot.campaign import access, events
from bot.campaign.access import Which, entrants_of, needed_party
from bot.campaign.action_group import ActionGroup, pitch_camp, sheets_after
from bot.campaign.entries import Entry, Place, SheetChange
from bot.campaign.membership import party_or_own
from bot.campaign.steps import check_out_of_battle, take_step, told_to, told_to_others
from bot.games.protocol import Tagged
from bot.games.requests import ChangeHealth, Request, RollHealth, SetCondition
from bot.runner import Transaction
from bot.text.markup import DISCORD, Passage, paragraphs
from rules.campaign.armor import put_on, wearable
from rules.characters import Character
from rules.errors import Illegal
from rules.party import Entrant, camp, camps, check_in_camp, without_ap

NO_AP = "In a party, only the rolls that the GM asks for earn AP."


async def play(tx: Transaction, why: str, request: Request) -> Entry:
    """A roll that is made here was not asked for by the GM, and so earns no AP."""
    if isinstance(request, ChangeHealth | RollHealth):
        return await _change_health(tx, request)
    party = await party_or_own(tx)
    if isinstance(request, SetCondition):
        party.check_gm(tx.actor, "do that")
    if not any(member.character.sheet for member in party.in_reach(tx.actor)):
        raise Illegal("Between fights that is for T&T characters, and you have none in this party. See /party show.")
    group = await pitch_camp(tx, camp(party.name, entrants_of(party.members)), party.gms)
    caller = await caller_for(tx, group.record, request)
    action = resolve(group.record, caller, request, tx.dice)
    resolving.check(group.record, tx.actor, action)
    reached = [party.member(name) for name in check_in_camp(group.record.state, action, by_gm=caller.is_gm)]
    await check_out_of_battle(tx, reached, "do that from outside it")
    happened = tuple(map(without_ap, group.play(action)))
    state = group.record.state
    remark = "The GM says what comes of it." if group.record.system.status(state).awaits_ruling else ""
    changes = sheets_after([group], party.members, earn_ap=False)
    event = events.Played(why, state.kind, happened, remark)
    also = [member.id for member in reached]
    entry = await take_step(tx, event, changes, told_to(party, tx.actor), also=also)
    return replace(entry, remarks=tuple(caller.remarks))


async def save(tx: Transaction, which: Which, request: Request, *, secret: bool) -> Entry:
    """A saving roll that a user calls for, on a sheet that they may open."""
    saved = await access.find(tx, which)
    if saved.character.sheet is None:
        raise Illegal(f"{saved.name} has no T&T sheet. Give the value instead, like rating: 14.")
    earns_ap = saved.earns_ap_from(tx.actor.user_id)
    entrant = Entrant(saved.character, saved.id, tx.actor.user_id)
    group, happened = await _play_alone(tx, entrant, request)
    happened = happened if earns_ap else tuple(map(without_ap, happened))
    event = events.Played("saving roll", group.record.state.kind, tuple(happened), "" if earns_ap else NO_AP)
    party_id = saved.party_id if saved.in_party and not secret else None
    place = Place(party_id=party_id, channel_id=None if secret else tx.actor.channel_id)
    return await take_step(tx, event, sheets_after([group], [saved], earn_ap=earns_ap), place)


async def save_without_sheet(tx: Transaction, stand_in: Character, request: Request) -> Passage:
    """Nothing is stored, and so no AP are earned."""
    group, happened = await _play_alone(tx, Entrant(stand_in, None, tx.actor.user_id), request)
    told = group.record.system.tell([without_ap(event) for event in happened], DISCORD, True)
    return Passage(lines=paragraphs(*(passage.lines for passage in told)), tone="round")


async def armor_of(tx: Transaction, character: Character) -> list[str]:
    """The names of the items that it could put on."""
    return list(wearable(character, await own_library(tx)))


async def put_on_armor(tx: Transaction, which: Which, armor: str) -> Entry:
    saved = await access.find(tx, which)
    await check_out_of_battle(tx, [saved], "change armour")
    armored = put_on(saved.character, armor, await own_library(tx))
    party = await needed_party(tx, saved.party_id) if saved.in_party else None
    place = told_to_others(party, tx.actor) if party else Place()
    change = SheetChange(saved.id, saved.character, armored)
    return await take_step(tx, events.Changed("armour"), [change], place)


async def _change_health(tx: Transaction, request: ChangeHealth | RollHealth) -> Entry:
    """Dice are rolled once for all. A character who has both CON and hit points loses or gains both."""
    party = await party_or_own(tx)
    party.check_gm(tx.actor, "harm or heal its members")
    members = party.chosen(request.who)
    await check_out_of_battle(tx, members, "heal or harm them from outside it")
    plain, roll = with_health_rolled(request, tx.dice)
    groups = []
    for entrant in entrants_of(members):
        for state in camps(entrant):
            groups.append(await pitch_camp(tx, state, party.gms))
            groups[-1].play(replace(plain, who=entrant.character.name))
    is_harm = request.harm if isinstance(request, RollHealth) else request.change < 0
    event = events.HealthChanged(abs(plain.change), is_harm, roll)
    changes = sheets_after(groups, members, earn_ap=False)
    entry = await take_step(tx, event, changes, told_to(party, tx.actor))
    return replace(entry, remarks=party.passed_over(request.who))


async def _play_alone(tx: Transaction, entrant: Entrant, request: Request) -> tuple[ActionGroup, Sequence[Tagged]]:
    """As a player would, even if the user is a GM."""
    group = await pitch_camp(tx, camp("Camp", [entrant]), [tx.actor.user_id])
    player = replace(group.record.caller(tx.actor), is_gm=False)
    return group, group.play(resolve(group.record, player, request, tx.dice))
