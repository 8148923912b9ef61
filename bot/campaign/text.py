"""A party, a character and an entry in words. The same lines serve a post, the chronicle and a sheet's history."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import assert_never

from bot.battle.deadlines import write_deadline
from bot.battle.events import AmountRolled
from bot.battle.narrator import tell_notice
from bot.campaign import events
from bot.campaign.access import SavedBand
from bot.campaign.entries import BandChange, Change, Entry, PurseChange, SheetChange
from bot.campaign.rights import Party, PartySettings, Saved
from bot.games.d6 import characters as d6_characters
from bot.games.game import Tagged
from bot.games.registry import GAMES
from bot.games.tnt import characters as tnt_characters
from bot.storage.campaign_entries import EntryRow
from bot.storage.owners import NOBODY
from bot.text.markup import Markup, Passage, facts, paragraphs
from bot.text.phrases import bar
from bot.text.rolls import amount_lines, roll_line
from rules.campaign.bands import Band, kinds_of, write_people
from rules.campaign.goods import Goods, carried
from rules.characters import Character
from rules.notation.goods import write_goods
from rules.party import Gauge, glance
from rules.plurals import singular

_SHARES = {"full": "a full share", "half": "a half share", "none": "no share"}
_NAMES_SHOWN = 25


def title(entry: Entry) -> str:
    """What happened, in a few plain words."""
    event = entry.event
    match event:
        case events.Formed():
            return "party formed"
        case events.Disbanded():
            return "party put away"
        case events.Moved():
            return "party brought back" if event.was_put_away else "party moved"
        case events.GmGone():
            return "no GM"
        case events.Joined():
            return "joined"
        case events.ShareSet():
            return "share"
        case events.Left():
            return "left"
        case events.Died():
            return "death"
        case events.Appointed():
            return "new GM" if event.post == "gm" else "co-GMs"
        case events.Configured():
            return "settings"
        case events.Changed() | events.Played() | events.BandsChanged():
            return event.why
        case events.Awarded():
            return "award"
        case events.Gave():
            return "gift"
        case events.Rested():
            return "rest"
        case events.HealthChanged():
            return "harm" if event.harm else "healing"
        case events.RollCalled() | events.RollsMade():
            return event.title
        case events.CharacterKept():
            return "kept"
        case events.BattleBegan():
            return f"battle {entry.row.battle_id} begins"
        case events.BattleEnded():
            return f"battle {entry.row.battle_id}"
        case events.BattleLeft():
            return f"battle {entry.row.battle_id} so far"
        case events.BattleReopened():
            return f"undo of battle {entry.row.battle_id}'s end"
        case events.TookBack():
            return f"took back: {event.title}"
        case _:
            assert_never(event)


def author(row: EntryRow) -> str:
    """Who made an entry, by the name that they had then. Before format 3 no name was kept."""
    if row.actor_id is None:
        return "the deadline"
    return row.actor_name or ("a former player" if row.actor_id == NOBODY else "")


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
        case events.Changed() | events.CharacterKept() | events.BattleLeft() | events.BattleReopened():
            return Passage(heading, changed)
        case events.Awarded():
            unshared = markup.text(", ".join(write_goods(event.unshared)))
            to_purse = [f"What would not divide is in the purse: {unshared}"] if event.unshared else []
            return Passage(heading, paragraphs(or_nothing, amount_lines(event.rolls, markup), to_purse))
        case events.Gave():
            return Passage(lines=paragraphs([_gift_line(event, markup)], amount_lines(event.rolls, markup), changed))
        case events.Rested():
            on_loan = [(new.name, changes_between(old, new)) for old, new in event.on_loan]
            down = [f"Still down: {markup.names(event.still_down)}"] if event.still_down else []
            return Passage(heading, paragraphs([*changed, *_blocks(on_loan, markup)] or or_nothing, down))
        case events.HealthChanged():
            dice = [f"🎲 {roll_line(event.roll, markup)}"] if event.roll else []
            return Passage(f"{heading}: {event.amount:,}", paragraphs(or_nothing, dice))
        case events.Played():
            return Passage(
                lines=paragraphs(_played_lines(event, markup), [event.remark] if event.remark else []), tone="round"
            )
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


def change_lines(entry: Entry, markup: Markup, *, secrets: bool = False) -> list[str]:
    return _blocks([(name, lines) for _, name, lines in told_changes(entry, secrets=secrets)], markup)


def told_changes(entry: Entry, *, secrets: bool) -> list[tuple[Change, str, tuple[str, ...]]]:
    """Each change that may be told, with the name of what it changed, and its differences as plain text."""
    event = entry.event
    leaders = dict(event.leaders) if isinstance(event, events.BandsChanged | events.TookBack) else {}
    told = []
    for change in entry.changes:
        match change:
            case SheetChange():
                name = change.new.name
                lines = changes_between(change.old, change.new, private=False) if change.old else ()
            case BandChange():
                name = next(band.name for band in (change.new, change.old) if band)
                lines = _band_differences(change, leaders) if secrets or not change.is_secret else ()
            case PurseChange():
                name, lines = "Purse", differences(goods_stats(change.old), goods_stats(change.new))
            case _:
                assert_never(change)
        if lines:
            told.append((change, name, lines))
    return told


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


def _blocks(named: Sequence[tuple[str, Sequence[str]]], markup: Markup) -> list[str]:
    """A name with its one change, or above its several."""
    blocks = []
    for name, changes in named:
        lines = [markup.text(change) for change in changes]
        if lines:
            blocks.append([facts(_who(name, markup), *lines)] if len(lines) == 1 else [_who(name, markup), *lines])
    return [line for [line] in blocks] if all(len(block) == 1 for block in blocks) else paragraphs(*blocks)


def _band_differences(change: BandChange, leaders: Mapping[int, str]) -> tuple[str, ...]:
    old = change.old or Band("")
    new = change.new or Band("")
    lines = []
    if not (change.old and change.new):
        lines.append("dismissed" if change.old else "a new hostile band" if new.hostile else "a new band")
    elif old.hostile != new.hostile:
        lines.append("now hostile" if new.hostile else "now friendly")
    if old.name and new.name and old.name != new.name:
        lines.append(f"was called {old.name}")
    if change.new and old.leader != new.leader:
        lines.append(f"led by {leaders.get(new.leader, 'a former member')}" if new.leader else "has no leader")
    return (*lines, *differences(kinds_of(old.people), kinds_of(new.people)))


def _who(name: str, markup: Markup) -> str:
    return markup.bold(markup.name(name))


def _gift_line(event: events.Gave, markup: Markup) -> str:
    goods = markup.text(", ".join(f"1 {one}" if one[0].islower() else one for one in write_goods(event.goods)))
    if event.giver is None:
        return f"{_who(event.receiver or '', markup)} gets {goods} from the purse."
    if event.receiver is None:
        return f"{_who(event.giver, markup)} puts {goods} in the purse."
    return f"{_who(event.giver, markup)} gives {goods} to {_who(event.receiver, markup)}."


def _appointed_line(event: events.Appointed, markup: Markup) -> str:
    user = markup.user(event.user)
    if event.post == "player":
        return f"{user} is no longer a co-GM of the party, and cannot read its sheets."
    post = "the party's GM" if event.post == "gm" else "a co-GM of the party"
    return f"{user} is now {post}, and can read and change every member's sheet. /party leave ends that."


Stats = Mapping[str, str | int]  # by label. A number that is missing is 0


def character_passage(character: Character, markup: Markup) -> Passage:
    parts = [d6_characters.lines(character, markup), tnt_characters.lines(character, markup)]
    lines = [line for part in sorted(parts, key=len, reverse=True) for line in part]
    if character.sheet is None and (goods := write_goods(carried(character))):
        lines.append(f"Carries: {markup.text(', '.join(goods))}")
    return Passage(markup.name(character.name), ["Dead", *lines] if character.dead else lines, "status")


def changes_between(old: Character, new: Character, *, private: bool = True) -> tuple[str, ...]:
    """Each difference as plain text, from what to what. Notes and the portrait are `private`."""
    return differences(_stats(old, private=private), _stats(new, private=private))


def differences(before: Stats, after: Stats) -> tuple[str, ...]:
    return tuple(
        _change_line(label, before.get(label, ""), after.get(label, ""))
        for label in {**before, **after}
        if (before.get(label) or None) != (after.get(label) or None)
    )


def goods_stats(goods: Goods) -> Stats:
    stats = {"gold": goods.gold}
    for item in goods.items:
        label = f"{singular(item.name)} ({item.text})" if item.text else singular(item.name)
        stats[label] = stats.get(label, 0) + item.count
    return stats


def _stats(character: Character, *, private: bool) -> Stats:
    stats: dict[str, str | int] = {
        "name": character.name,
        **d6_characters.stats(character),
        **tnt_characters.stats(character),
    }
    if private:
        stats |= {"portrait": character.portrait, "dead": "yes" if character.dead else "no"}
    else:
        stats = {label: value for label, value in stats.items() if not label.startswith(("note ", "d6 note "))}
    goods = {
        f"{label} " if label in stats else label: count for label, count in goods_stats(carried(character)).items()
    }
    return stats | goods


def _change_line(label: str, old: str | int, new: str | int) -> str:
    if isinstance(old, int) or isinstance(new, int):
        return f"{label}: {old or 0:,} → {new or 0:,}"
    if label == "portrait":  # Discord would refuse the whole post for an address that it blocks
        return f"portrait: {'changed' if old and new else 'added' if new else 'taken off'}"
    if not old:
        return f"new: {label}" if label.endswith(new) else f"{label}: none → {new}"
    if not new:
        return f"gone: {label}" if label.endswith(old) else f"{label}: {old} → none"
    return f"{label}: {old} → {new}"


_SHARE_MARKS = {"full": "", "half": "half share", "none": "no share"}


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
    seen = glance(member.character)
    health, *others = seen.gauges
    details = facts(
        "down" if health.now <= 0 else "",
        *map(_gauge, others),
        f"{seen.gold:,} gold" if seen.gold and wealth else "",
        f"{seen.xp:,} XP" if seen.xp and wealth else "",
        *map(markup.name, seen.conditions),
        "hireling" if member.hireling else "",
        _SHARE_MARKS[member.share],
    )
    first = f"{bar(health.now, health.full)} {markup.bold(markup.name(member.name))} {_gauge(health)}"
    return [first, details] if details else [first]


def _gauge(gauge: Gauge) -> str:
    return f"{gauge.label} {gauge.now}/{gauge.full}"
