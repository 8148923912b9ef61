"""A party, a character and an entry in words. The same lines serve a post, the chronicle and a sheet's history."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from bot.battle.deadlines import write_deadline
from bot.battle.events import AmountRolled
from bot.battle.narrator import tell_notice
from bot.campaign import events
from bot.campaign.access import SavedBand
from bot.campaign.changes import change_lines, sheet_sentences, written_out
from bot.campaign.entries import Entry
from bot.campaign.rights import Party, PartySettings, Saved
from bot.games.d6 import campaign as d6_campaign
from bot.games.game import Tagged
from bot.games.registry import GAMES
from bot.games.tnt import campaign as tnt_campaign
from bot.storage.campaign_entries import EntryRow
from bot.storage.owners import NOBODY
from bot.text.markup import Markup, Passage, facts, paragraphs
from bot.text.phrases import bar
from bot.text.rolls import amount_lines, roll_line
from rules import names
from rules.campaign.bands import write_people
from rules.campaign.goods import Goods, carried
from rules.characters import Character
from rules.notation.goods import write_goods
from rules.party import Gauge, gauges_of
from rules.tnt.effects.conditions import shown_name

_SHARES = {"full": "a full share", "half": "a half share", "none": "no share"}
_SHARE_MARKS = {"full": "", "half": "half share", "none": "no share"}
_NAMES_SHOWN = 25
_TITLES = {
    events.Formed: "party formed",
    events.Disbanded: "party put away",
    events.GmGone: "no GM",
    events.Joined: "joined",
    events.ShareSet: "share",
    events.Left: "left",
    events.Died: "death",
    events.Configured: "settings",
    events.Awarded: "award",
    events.Gave: "gift",
    events.Rested: "rest",
    events.CharacterKept: "kept",
    events.BattleBegan: "battle {battle} begins",
    events.BattleEnded: "battle {battle}",
    events.BattleLeft: "battle {battle} so far",
    events.BattleReopened: "undo of battle {battle}'s end",
}


def title(entry: Entry) -> str:
    """What happened, in a few plain words."""
    event = entry.event
    match event:
        case events.Moved():
            return "party brought back" if event.was_put_away else "party moved"
        case events.Appointed():
            return "new GM" if event.post == "gm" else "co-GMs"
        case events.Changed() | events.Played() | events.BandsChanged():
            return event.why
        case events.HealthChanged():
            return "harm" if event.harm else "healing"
        case events.RollCalled() | events.RollsMade():
            return event.title
        case events.TookBack():
            return f"took back: {event.title}"
        case _:
            return _TITLES[type(event)].format(battle=entry.row.battle_id)


def author(row: EntryRow) -> str:
    """Who made an entry, by the name that they had then. Before format 3 no name was kept."""
    if row.actor_id is None:
        return "the deadline"
    return names.one_line(row.actor_name) or ("a former player" if row.actor_id == NOBODY else "")


def tell(entry: Entry, markup: Markup, *, secrets: bool = False) -> Passage:
    """With `secrets`, for a GM: the hostile bands too. Nobody is shown a sheet's notes here."""
    event = entry.event
    heading = markup.text(capitalised(title(entry)))
    changed = change_lines(entry, markup, secrets=secrets)
    or_nothing = changed or ["Nothing has changed."]
    match event:
        case events.Formed():
            lines = ["A party gathers. Tap **Join** to bring a character, or to roll one up.", ""]
            lines.append("Joining lets the GM read and change that sheet, until you leave.")
            return Passage(markup.name(event.name), lines if markup.medium == "discord" else [], "status")
        case events.Disbanded():
            kept = "Its purse, bands, hirelings and chronicle are kept, and /party move brings it back."
            return Passage(lines=[f"{_who(event.name, markup)} is put away. Everyone keeps their sheets.", kept])
        case events.Moved():
            back = "is back, with all that it had. Players tap **Join**." if event.was_put_away else "plays here now."
            return Passage(lines=[f"{_who(event.name, markup)} {back}"])
        case events.GmGone():
            lines = [f"{_who(event.name, markup)} has lost its GM, and waits with all that it has."]
            return Passage(lines=[*lines, "Any member can take it over, and can then read every sheet."])
        case events.Joined():
            how = " as a hireling" if event.hireling else ""
            share = "" if event.share == "full" else f", with {_SHARES[event.share]}"
            joins = f"{_who(event.name, markup)} joins {markup.name(event.party)}{how}{share}."
            return Passage(lines=paragraphs([joins], [markup.text(line) for line in event.rolled]))
        case events.ShareSet():
            return Passage(lines=[f"{_who(event.name, markup)} now has {_SHARES[event.share]} of awards."])
        case events.Left():
            return Passage(lines=[f"{_who(event.name, markup)} leaves {markup.name(event.party)}."])
        case events.Died():
            return Passage(lines=paragraphs([f"{_who(event.name, markup)} is dead."], changed), tone="warning")
        case events.Appointed():
            return Passage(lines=[_appointed_line(event, markup)], mentions=True)
        case events.Configured():
            renamed = [f"The party is now {_who(event.name, markup)}."] if event.name else []
            lines = [line for line in setting_lines(event.new) if line not in setting_lines(event.old)]
            return Passage(heading, [*renamed, *map(markup.text, lines)])
        case events.Changed():
            edited = [change.new.name for change in entry.sheets]
            return Passage(heading, changed or [f"Only the notes or portrait of {markup.listed(edited)}."])
        case events.CharacterKept() | events.BattleLeft() | events.BattleReopened():
            return Passage(heading, changed)
        case events.Awarded():
            if event.unshared:
                to_purse = f"What would not divide is in the purse: {markup.text(written_out(event.unshared))}."
                or_nothing = [*change_lines(replace(entry, changes=tuple(entry.sheets)), markup), to_purse]
            return Passage(heading, paragraphs(or_nothing, amount_lines(event.rolls, markup)))
        case events.Gave():
            return Passage(lines=paragraphs(_gift_lines(entry, event, markup), amount_lines(event.rolls, markup)))
        case events.Rested():
            on_loan = [line for old, new in event.on_loan for line in sheet_sentences(old, new, markup)]
            left = {"Still down": event.still_down, "Armour still worn": event.still_worn}
            unmended = [f"{what}: {markup.names(who)}" for what, who in left.items() if who]
            restored = [*changed, *on_loan] or ["Nothing has changed: there was nothing that a rest could heal."]
            return Passage(heading, paragraphs(restored, unmended))
        case events.HealthChanged():
            dice = [f"🎲 {roll_line(event.roll, markup)}"] if event.roll else []
            return Passage(f"{heading}: {event.amount:,}", paragraphs(or_nothing, dice))
        case events.Played():
            remark = [event.remark] if event.remark else []
            return Passage(lines=paragraphs(_played_lines(event, markup), remark), tone="round")
        case events.RollCalled():
            until = [f"Roll {markup.time(entry.row.alarm_at)}, or I roll for you."] if entry.row.alarm_at else []
            lines = [markup.names(event.names, _NAMES_SHOWN), *map(markup.text, event.terms), *until]
            return Passage(heading, lines, "warning")
        case events.RollsMade():
            late = ["The deadline has passed, so I roll for the rest."] if event.late else []
            waiting = [f"Still to roll: {markup.names(event.waiting)}"] if event.waiting else []
            return Passage(lines=paragraphs(late, _played_lines(event, markup), waiting), tone="round")
        case events.BandsChanged():
            return Passage(heading, paragraphs(or_nothing, amount_lines(event.rolls, markup)))
        case events.BattleBegan():
            return Passage(heading, [" v ".join(map(markup.name, event.sides))])
        case events.BattleEnded():
            outcome = f"Victory: {markup.name(event.winner)}" if event.winner else "Nobody won"
            lines = [" v ".join(map(markup.name, event.sides)), outcome]
            return Passage(f"{heading} ends", paragraphs(["Fought elsewhere."] if event.elsewhere else lines, changed))
        case events.TookBack():
            raised = [one.new.name for one in entry.sheets if one.old and one.old.dead and not one.new.dead]
            lines = paragraphs([f"{_who(name, markup)} is no longer dead." for name in raised], changed)
            return Passage(f"Taken back: {markup.text(event.title)}", lines, "warning")
        case _:
            assert_never(event)


def setting_lines(settings: PartySettings) -> list[str]:
    deadline = "as the server has it" if settings.deadline is None else write_deadline(settings.deadline)
    return [
        f"T&T combat: {(settings.combat or 'as the server has it').replace('-', ' ')}",
        f"Deadline: {deadline}",
        f"1 XP for each gold piece: {'on' if settings.xp_for_gold else 'off'}",
        f"Who calls a rest: {'anyone' if settings.players_rest else 'the GM'}",
    ]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _played_lines(event: events.Played[Tagged] | events.RollsMade[Tagged], markup: Markup) -> list[str]:
    blocks = []
    for is_amount, run in groupby(event.events, lambda one: isinstance(one, AmountRolled)):
        if is_amount:
            blocks += [tell_notice(one, markup).lines for one in run if isinstance(one, AmountRolled)]
        else:
            blocks += [passage.lines for passage in GAMES[event.system].tell(list(run), markup, True)]
    return paragraphs(*blocks)


def _who(name: str, markup: Markup) -> str:
    return markup.bold(markup.name(name))


def _gift_lines(entry: Entry, event: events.Gave, markup: Markup) -> list[str]:
    goods = markup.text(written_out(event.goods))
    if event.shared:
        shares = [change for change in entry.sheets if change.new.name != event.giver]
        giver = _who(event.giver, markup) if event.giver else "The purse"
        kept = [f"Left over: {markup.text(written_out(event.unshared))}."] if event.unshared else []
        return [f"{giver} shares out {goods}.", *change_lines(replace(entry, changes=tuple(shares)), markup), *kept]
    if event.giver is None:
        return [f"{_who(event.receiver or '', markup)} gets {goods} from the purse."]
    if event.receiver is None:
        return [f"{_who(event.giver, markup)} puts {goods} in the purse."]
    return [f"{_who(event.giver, markup)} gives {goods} to {_who(event.receiver, markup)}."]


def _appointed_line(event: events.Appointed, markup: Markup) -> str:
    user = markup.user(event.user)
    if event.post == "player":
        return f"{user} is no longer a co-GM of the party, and cannot read its sheets."
    post = "the party's GM" if event.post == "gm" else "a co-GM of the party"
    return f"{user} is now {post}, and can read and change every member's sheet. /party leave ends that."


def character_passage(character: Character, markup: Markup) -> Passage:
    parts = [d6_campaign.lines(character, markup), tnt_campaign.lines(character, markup)]
    lines = [line for part in sorted(parts, key=len, reverse=True) for line in part]
    if character.sheet is None and (goods := write_goods(carried(character))):
        lines.append(f"Carries: {markup.text(', '.join(goods))}")
    return Passage(markup.name(character.name), ["Dead", *lines] if character.dead else lines, "status")


def party_passage(party: Party, bands: Sequence[SavedBand], markup: Markup) -> Passage:
    members = [line for member in party.members for line in _member_lines(member, markup)]
    purse = [purse_line(party.purse, markup)] if party.purse else []
    dead = [f"Dead: {markup.names([one.name for one in party.dead])}"] if party.dead else []
    in_bands = [line for saved in bands for line in band_lines(saved, party, markup)]
    lines = paragraphs(members or ["Nobody has joined yet."], purse, in_bands, dead)
    return Passage(markup.name(party.name), lines, "status")


def seen_from_outside(party: Party, markup: Markup) -> Passage:
    """Only what a battle's card would show."""
    members = [line for member in party.members for line in _member_lines(member, markup, wealth=False)]
    return Passage(markup.name(party.name), members or ["Nobody has joined yet."], "status")


def purse_line(purse: Goods, markup: Markup) -> str:
    return facts(markup.bold("Purse"), markup.text(", ".join(write_goods(purse))) or "empty")


def band_lines(saved: SavedBand, party: Party, markup: Markup) -> list[str]:
    band = saved.band
    leaders = [f"led by {markup.name(member.name)}" for member in party.members if member.id == band.leader]
    where = f"in battle {saved.battle_id}" if saved.battle_id else ""
    heading = facts(markup.bold(markup.name(band.name)), *leaders, "hostile" if band.hostile else "", where)
    return [heading, markup.text(write_people(band.people, with_hit_dice=True))]


def _member_lines(member: Saved, markup: Markup, *, wealth: bool = True) -> list[str]:
    character = member.character
    health, *others = gauges_of(character)
    conditions = character.sheet.conditions if character.sheet else ()
    details = facts(
        "down" if health.now <= 0 else "",
        *map(_gauge, others),
        f"{character.gold:,} gold" if character.gold and wealth else "",
        f"{character.xp:,} XP" if character.xp and wealth else "",
        *(markup.name(shown_name(one)) for one in conditions),
        "hireling" if member.hireling else "",
        _SHARE_MARKS[member.share],
    )
    first = f"{bar(health.now, health.full)} {markup.bold(markup.name(member.name))} {_gauge(health)}"
    return [first, details] if details else [first]


def _gauge(gauge: Gauge) -> str:
    return f"{gauge.label} {gauge.now}/{gauge.full}"
