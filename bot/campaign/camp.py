"""Between fights: harm, healing, conditions, spells, items and saving rolls, each by a battle's own move; and rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.battle import corrections, journal, resolving
from bot.battle.events import AmountRolled, TableEvent
from bot.battle.journal import record_of
from bot.battle.library import caller_for, own_library
from bot.battle.model import Record, Setup
from bot.battle.playing import look_up_arrivals
from bot.battle.resolving import Asked, MoveCall, resolve
from bot.battle.transition import Transition
from bot.campaign import access, events
from bot.campaign.access import Which, bands_of, entrants_of, needed_party
from bot.campaign.aftermath import fighting_on
from bot.campaign.entries import BandChange, Change, Entry, Placement, SheetChange
from bot.campaign.membership import party_for, party_or_own, shared_battle
from bot.campaign.rights import Party, Saved
from bot.campaign.steps import check_out_of_battle, take_step, told_to, told_to_others
from bot.games.common import roll_amount
from bot.games.game import Caller, Game, GameState, Tagged
from bot.runner import Transaction
from bot.storage import battles, campaign_entries
from bot.storage.owners import NOBODY
from bot.text.markup import DISCORD, Passage, paragraphs
from rules import tnt
from rules.campaign.bands import rested
from rules.campaign.editing import put_on, wearable
from rules.characters import Character, SheetChanges, apply_changes, harm_of, has_fallen, rest, spent_gauges
from rules.errors import Illegal, Offer
from rules.party import Entrant, camp_of, camps_of, gauges_of, without_ap
from rules.tnt.camp import check_action

NO_AP = "In a party, only the rolls that the GM asks for earn AP."


async def pitch_camp(tx: Transaction, state: GameState, gms: Sequence[int]) -> Transition:
    """A camp is a battle with no enemy that is never stored, so that the rules between fights are a fight's."""
    server = replace(await journal.server_settings(tx), gm_role=None)  # that role gives no right to a party's sheets
    record = Record(0, tx.actor.guild_id, tx.actor.channel_id, state, Setup(gm=NOBODY, auto_close=False), server)
    camp = Transition(record.run_by(gms), tx.actor.now, tx.dice)
    await look_up_arrivals(tx, camp)
    return camp


def act_in(tx: Transaction, camp: Transition, asked: Asked, *, as_gm: bool = True) -> tuple[Tagged, ...]:
    """Gives the game's own events and the dice of any amount, without the pings and notices of a battle."""
    caller = Caller(camp.record.setup.gm, is_gm=as_gm, hidden=False)
    camp.act(resolve(camp.record, caller, asked, tx.dice), tx.actor.user_id)
    return tuple(one for one in camp.events if isinstance(one, AmountRolled) or not isinstance(one, TableEvent))


def sheets_after(camps: Sequence[Transition], members: Sequence[Saved], *, earn_ap: bool) -> list[SheetChange]:
    """The members as these camps have left them."""
    changes = []
    for member in members:
        character = member.character
        for camp in camps:
            done = camp.record.sheet_changes.get(member.id, SheetChanges())
            character = apply_changes(character, done if earn_ap else replace(done, ap=0))
        changes.append(SheetChange(member.id, member.character, character))
    return changes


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
