"""What has changed on a sheet, a band or the purse: as sentences for a post, or as a list from what to what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import assert_never

from bot.campaign import events
from bot.campaign.entries import BandChange, Change, Entry, PurseChange, SheetChange
from bot.games.d6 import campaign as d6_campaign
from bot.games.tnt import campaign as tnt_campaign
from bot.text.markup import Markup
from bot.text.phrases import agreeing
from rules.campaign.bands import Band, People, kinds_of
from rules.campaign.goods import Goods, carried, counted, ends_in_a_figure, goods_of
from rules.characters import Character, harm_of, items_less
from rules.notation.lists import write_item
from rules.party import gauges_of
from rules.plurals import singular

Stats = Mapping[str, str | int]  # by label. A number that is missing is 0

_TOLD_AS_AMOUNTS = ("AP", "XP", "spare weapons")


def change_lines(entry: Entry, markup: Markup, *, secrets: bool = False) -> list[str]:
    """With `secrets`, for a GM: the hostile bands too. Nobody is shown a sheet's notes here."""
    lines = []
    for change in entry.changes:
        match change:
            case SheetChange(old=old, new=new):
                is_an_edit = isinstance(entry.event, events.Changed) and not entry.ends_a_battle
                if old and entry.event == events.Changed("armour"):
                    lines += _armor_sentence(old, new, markup)
                elif old:
                    lines += sheet_sentences(old, new, markup, spends=is_an_edit)
            case BandChange():
                lines += _band_sentences(change, _leaders(entry), markup) if secrets or not change.is_secret else []
            case PurseChange(old=old_purse, new=new_purse):
                gained, lost = _goods_more(new_purse, old_purse), _goods_more(old_purse, new_purse)
                lines += _sentence("The purse", [_did("gets", gained), _did("gives up", lost)], markup)
            case _:
                assert_never(change)
    return lines


def sheet_sentences(old: Character, new: Character, markup: Markup, *, spends: bool = False) -> list[str]:
    """First what it has got and lost, in one sentence. Then one for each other figure."""
    name = markup.bold(markup.name(new.name))
    before = {gauge.label: gauge for gauge in gauges_of(old)}
    moved = [gauge for gauge in gauges_of(new) if gauge.label in before and before[gauge.label].full == gauge.full]
    health = [(gauge.now - before[gauge.label].now, f"{gauge.label} ({gauge.now}/{gauge.full})") for gauge in moved]
    lost = _has_more(old, new)
    deeds = [
        _did("gets", _has_more(new, old)),
        _did("spends" if spends and not _items_more(goods_of(old), goods_of(new)) else "loses", lost),
        _did("gets back", [f"{amount:,} {gauge}" for amount, gauge in health if amount > 0]),
        _did("is down" if lost else "loses", [f"{-amount:,} {gauge}" for amount, gauge in health if amount < 0]),
    ]
    lines = [f"{markup.name(old.name)} is now called {name}."] if old.name != new.name else []
    lines += _sentence(name, deeds, markup)
    told = {*_TOLD_AS_AMOUNTS, *(gauge.label for gauge in moved)}
    was, now = _figures(old, private=False), _figures(new, private=False)
    for label in _differing(was, now):
        if label.startswith(("spell ", "talent ")) and not (label in was and label in now):
            lines.append(f"{name} {'now' if label in now else 'no longer'} has the {markup.text(label)}.")
        elif label not in told:
            move = f"{label} {agreeing(label, 'go')} from {was.get(label) or 'none'} to {now.get(label) or 'none'}"
            lines.append(f"{name}'s {markup.text(move)}.")
    return lines


def _armor_sentence(old: Character, new: Character, markup: Markup) -> list[str]:
    deeds = [_did("takes off", _has_more(new, old)), _did("puts on", _has_more(old, new))]
    total = f"has armour {new.sheet.protection - new.sheet.wear} in all" if new.sheet else ""
    return _sentence(markup.bold(markup.name(new.name)), [*deeds, total], markup)


def written_out(goods: Goods) -> str:
    """For a sentence: "5 gold, 2 torches and 1 rope"."""
    return _listed(_goods_more(goods, Goods()))


def listed_changes(entry: Entry, *, secrets: bool) -> list[tuple[Change, str, tuple[str, ...]]]:
    """Each change that may be told, with the name of what it changed, and its differences as plain text."""
    told = []
    for change in entry.changes:
        match change:
            case SheetChange():
                name = change.new.name
                lines = changes_between(change.old, change.new, private=False) if change.old else ()
            case BandChange():
                name = change.name
                old, new = (kinds_of(band.people if band else People()) for band in (change.old, change.new))
                lines = (*_band_news(change, _leaders(entry)), *_differences(old, new))
                lines = lines if secrets or not change.is_secret else ()
            case PurseChange():
                name, lines = "Purse", _differences(_goods_stats(change.old), _goods_stats(change.new))
            case _:
                assert_never(change)
        if lines:
            told.append((change, name, lines))
    return told


def changes_between(old: Character, new: Character, *, private: bool = True) -> tuple[str, ...]:
    """Each difference as plain text, from what to what. Notes and the portrait are `private`."""
    return _differences(_stats(old, private=private), _stats(new, private=private))


def _has_more(character: Character, than: Character) -> list[str]:
    ap = harm_of(character).ap - harm_of(than).ap
    points = [f"{amount:,} {unit}" for amount, unit in ((ap, "AP"), (character.xp - than.xp, "XP")) if amount > 0]
    return [*points, *_goods_more(goods_of(character), goods_of(than))]


def _goods_more(goods: Goods, than: Goods) -> list[str]:
    gold = [f"{goods.gold - than.gold:,} gold"] if goods.gold > than.gold else []
    return [*gold, *_items_more(goods, than)]


def _items_more(goods: Goods, than: Goods) -> list[str]:
    held = {(item.name, item.text): item for item in goods.items}
    differences = items_less(goods.items, than.items)
    more = [counted(held[item.name, item.text], item.count) for item in differences if item.count > 0]
    return [f"1 {write_item(item)}" if _needs_its_count(item.name, item.count) else write_item(item) for item in more]


def _needs_its_count(name: str, count: int) -> bool:
    """ "1 torch", but not "1 Excalibur", "1 boots" or "1 shield 3"."""
    return count == 1 and name[0].islower() and singular(name) == name and not ends_in_a_figure(name)


def _band_sentences(change: BandChange, leaders: Mapping[int, str], markup: Markup) -> list[str]:
    name = markup.bold(markup.name(change.name))
    old, new = (band.people if band else People() for band in (change.old, change.new))
    news = _band_news(change, leaders)
    states = ", ".join(one for one in news if not one.startswith(("has ", "was ")))
    told = [states and f"is {states}", *(one for one in news if one.startswith(("has ", "was ")))]
    lines = _sentence(name, told, markup)
    if change.new is None:
        return lines
    deeds = [_did("gains" if change.old else "has", _people_more(new, old)), _did("loses", _people_more(old, new))]
    wounded = [sum(troop.count for troop in people.troops if troop.wounds) for people in (old, new)]
    deeds += [f"now has {wounded[1] or 'no'} wounded"] if wounded[0] != wounded[1] else []
    return [*lines, *_sentence("It" if lines else name, deeds, markup)]


def _people_more(people: People, than: People) -> list[str]:
    def kinds(some: People) -> Counter[str]:
        return Counter(kinds_of(replace(some, troops=tuple(replace(troop, wounds=0) for troop in some.troops))))

    more = kinds(people) - kinds(than)
    return [f"{count:,} {singular(kind) if count == 1 else kind}" for kind, count in more.items()]


def _band_news(change: BandChange, leaders: Mapping[int, str]) -> list[str]:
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
    return lines


def _leaders(entry: Entry) -> dict[int, str]:
    return dict(entry.event.leaders) if isinstance(entry.event, events.BandsChanged | events.TookBack) else {}


def _did(verb: str, things: Sequence[str]) -> str:
    return f"{verb} {_listed(things)}" if things else ""


def _sentence(subject: str, deeds: Sequence[str], markup: Markup) -> list[str]:
    done = [deed for deed in deeds if deed]
    return [f"{subject} {markup.text(_listed(done))}."] if done else []


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _differing(before: Stats, after: Stats) -> list[str]:
    return [label for label in {**before, **after} if (before.get(label) or None) != (after.get(label) or None)]


def _differences(before: Stats, after: Stats) -> tuple[str, ...]:
    return tuple(
        _change_line(label, before.get(label, ""), after.get(label, "")) for label in _differing(before, after)
    )


def _goods_stats(goods: Goods) -> Stats:
    stats = {"gold": goods.gold}
    for item in goods.items:
        label = f"{singular(item.name)} ({item.text})" if item.text else singular(item.name)
        stats[label] = stats.get(label, 0) + item.count
    return stats


def _figures(character: Character, *, private: bool) -> Stats:
    stats = d6_campaign.stats(character) | tnt_campaign.stats(character)
    if private:
        return stats | {"portrait": character.portrait, "dead": "yes" if character.dead else "no"}
    return {label: value for label, value in stats.items() if not label.startswith(("note ", "d6 note "))}


def _stats(character: Character, *, private: bool) -> Stats:
    stats = {"name": character.name, **_figures(character, private=private)}
    goods = _goods_stats(carried(character))
    return stats | {f"{label} " if label in stats else label: count for label, count in goods.items()}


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
