"""T&T's rolls in words, the outcome first and the sum after it: one roll, a run of them, and the close of a turn."""

from collections.abc import Sequence
from itertools import takewhile
from typing import assert_never

from bot.games.tnt.text import effects as effect_text
from bot.games.tnt.text import melee as melee_text
from bot.games.tnt.text.effects import health
from bot.text.markup import Markup, Passage, facts, is_hidden, paragraphs
from rules.names import and_more, listed
from rules.tnt.damage import Blow
from rules.tnt.events import (
    Affected,
    Held,
    MeleeRolled,
    SaveRolled,
    Shares,
    Stayed,
    Surprised,
    TotalsCompared,
    TurnClosed,
    WoreOff,
)
from rules.tnt.saves import Save

_SHARES_SHOWN = 8
_SYMBOLS = {"attack": "⚔️", "pursue": "⚔️", "shoot": "🏹", "cast": "✨"}


def _short(roll: SaveRolled, markup: Markup, *, with_split: bool = True) -> list[str]:
    """Two lines: the outcome, and the dice against their target."""
    blow = roll.blow
    wounded = blow and blow.life > 0 and (is_hidden(blow.taken) or blow.taken)
    left = health(blow.life, blow.max_life, monster=roll.target_monster) if blow and wounded else ""
    dice = facts(
        f"🎲 {_short_sum(roll.save)}",
        "1 and 2 always fail" if roll.save.fumble else "",
        f"{roll.cost} WIZ" if roll.purpose == "cast" and not is_hidden(roll.wiz) else "",
        "by hand" if roll.by_hand else "",
    )
    split = [auto_words(roll)] if with_split and roll.auto else []
    return [*_own_words(roll, markup), facts(_headline(roll, markup), left), dice, *split]


def _full(roll: SaveRolled, markup: Markup) -> list[str]:
    lines = [*_own_words(roll, markup), _headline(roll, markup), _sum_line(roll.save, markup)]
    if roll.blow:
        lines += _blow_lines(roll, roll.blow, markup)
    extras = facts(
        auto_words(roll),
        defence_words(roll.defence, markup),
        f"costs {roll.cost} WIZ, {roll.wiz} left" if roll.purpose == "cast" and not is_hidden(roll.wiz) else "",
        f"+{roll.ap} AP" if roll.ap else "",
        "standing order" if roll.standing else "",
        "dice entered by hand" if roll.by_hand else "",
    )
    return [*lines, extras] if extras else lines


def auto_words(roll: SaveRolled) -> str:
    """The split, if Auto chose it."""
    return "Auto: attack {}, damage {}, defence {}".format(*roll.auto) if roll.auto else ""


def auto_lines(rolls: Sequence[SaveRolled], markup: Markup) -> list[str]:
    """The splits that Auto chose, for the rolls of a turn's close."""
    splits = {roll.who: "/".join(map(str, roll.auto)) for roll in rolls if roll.auto}
    shown = [f"{markup.name(who)} {split}" for who, split in splits.items()]
    shown[_SHARES_SHOWN:] = and_more(len(shown) - _SHARES_SHOWN)
    return [f"Auto's attack/damage/defence: {', '.join(shown)}"] if shown else []


def defence_words(shares: Shares, markup: Markup) -> str:
    against = [f"{points} against {markup.name(foe)}" for foe, points in shares]
    return f"defence {listed(against, _SHARES_SHOWN)}" if shares else ""


def _own_words(roll: SaveRolled, markup: Markup) -> list[str]:
    return [*markup.narration(roll.say), *markup.narration(roll.what if roll.purpose == "stunt" else "")]


def _short_sum(save: Save) -> str:
    if is_hidden(save.total):
        return _faces(save)
    needed = "" if is_hidden(save.needed) else f", needed {save.needed}"
    return f"{_faces(save)} {save.total - sum(save.faces):+} = {save.total}{needed}"


def _faces(save: Save) -> str:
    return " then ".join(f"{a}+{b}" for a, b in zip(save.faces[::2], save.faces[1::2], strict=True))


def _sum_line(save: Save, markup: Markup) -> str:
    if is_hidden(save.total):
        return f"rolled {_faces(save)}"
    terms = f"{_faces(save)} + {markup.name(save.attribute)} {save.rating}"
    terms += _term("level", save.bonus) + _term("adds", save.adds) + _term("defence", -save.defence)
    needed = "" if is_hidden(save.needed) else f", needed {save.needed}"
    return facts(f"{terms} = {save.total}{needed}", "1 and 2 always fail" if save.fumble else "")


def _term(label: str, amount: int) -> str:
    """One part of a sum, like " + adds 6", or nothing for 0."""
    if not amount:
        return ""
    return f" {'+' if amount > 0 else '−'} {label} {abs(amount)}"


def _headline(roll: SaveRolled, markup: Markup) -> str:
    """A wound is bold, a blow that armour stops has a shield, and a miss is plain."""
    words = _deed_words(roll, markup)
    blow = roll.blow
    if not roll.save.success:
        return words
    if blow and not is_hidden(blow.taken):
        if not blow.taken:
            return facts(f"🛡️ {words}", "armour holds" if blow.armor else "no harm")
        words += f" for {blow.taken}"
    if blow and blow.life <= 0 < blow.life + blow.taken:
        words += f": {markup.name(roll.target or '')} is down"
    return f"{_SYMBOLS.get(roll.purpose, '🎯')} {markup.bold(words)}"


def _deed_words(roll: SaveRolled, markup: Markup) -> str:
    who = markup.name(roll.who) + (", while falling," if roll.fallen else "")
    target = markup.name(roll.target or "")
    success = roll.save.success
    if roll.purpose == "speed":
        return f"{who} {'catches' if success else 'cannot catch'} {target}"
    if roll.purpose in ("stunt", "save"):
        what = "stunt" if roll.purpose == "stunt" else "saving roll"
        what += f" on {markup.name(roll.save.attribute)}" if roll.save.attribute else ""
        return f"{who} {'makes' if success else 'misses'} a level {roll.save.level} {what}"
    if roll.purpose == "cast":
        level = f" (level {roll.save.level})" if roll.save.level > 1 else ""
        on_target = f" on {markup.listed([roll.target, *roll.other_targets])}" if roll.target else ""
        return f"{who} {'casts' if success else 'fails to cast'} {markup.name(roll.what)}{level}{on_target}"
    if not success:
        return f"{who} misses {target}"
    return f"{who} {'shoots' if roll.purpose == 'shoot' else 'hits'} {target}"


def _blow_lines(roll: SaveRolled, blow: Blow, markup: Markup) -> list[str]:
    left = health(blow.life, blow.max_life, monster=roll.target_monster)
    after = facts(f"{markup.name(roll.target or '')}: {left}", f"armour worn to {blow.armor_left}" if blow.worn else "")
    if is_hidden(blow.damage):
        return [after]
    if not blow.faces:
        met = f" − {blow.armor} armour" if blow.armor else ", past any armour"
        return [f"{blow.damage} damage{'' if is_hidden(blow.armor) else met}", after]
    terms = "+".join(map(str, blow.faces))
    terms += _term(markup.name(roll.what) or "weapon", blow.plus)
    if blow.times > 1:
        terms = f"({terms}) × {blow.times}"
    terms += _term("adds", blow.adds)
    armor = "" if is_hidden(blow.armor) else f" − {blow.armor} armour"
    spite = f", {blow.spite} spite" if blow.spite else ""
    return [f"{terms} = {blow.damage} damage{armor}{spite}", after]


TurnEvent = SaveRolled | Held | Affected | WoreOff | Stayed | Surprised | MeleeRolled | TotalsCompared


def tell_turn(run: Sequence[TurnEvent], closed: TurnClosed | None, markup: Markup, *, whole: bool) -> list[Passage]:
    """An action that was ordered has its own passage, even where it set off the close of the turn."""
    if not closed:
        return [_action_passage(run, markup, whole=whole)] if run else []
    compared = next((event for event in run if isinstance(event, TotalsCompared)), None)
    if compared:  # it has every melee roll
        run = [event for event in run if not isinstance(event, MeleeRolled) or event.say]
    ordered = [] if whole else _ordered(run)
    closing = _closing_passage(run[len(ordered) :], markup, whole=whole)
    closing.title = melee_text.title(compared, closed.turn, markup) if compared else f"Turn {closed.turn} closes"
    closing.abridged |= compared is not None and not (whole or markup.long_results)
    fallen = [f"Down this turn: {markup.names(closed.fell)}"] if closed.fell else []
    closing.lines = paragraphs(closing.lines, fallen) or ["Nobody else strikes."]
    return [_action_passage(ordered, markup, whole=False), closing] if ordered else [closing]


def _ordered(run: Sequence[TurnEvent]) -> list[TurnEvent]:
    """The opening events that are one character's own action: a pursuit has two rolls, and a spell has its effect."""

    def is_own(event: TurnEvent) -> bool:
        if isinstance(event, Affected):
            return event.cause in ("spell", "item", "pursuit", "trap") and event.who == getattr(run[0], "who", None)
        if isinstance(event, MeleeRolled):
            return True
        if (
            isinstance(event, WoreOff | Stayed | Surprised | TotalsCompared)
            or event.standing
            or event.who != getattr(run[0], "who", None)
        ):
            return False
        return not (isinstance(event, SaveRolled) and event.monster)

    return list(takewhile(is_own, run))


def _lines(event: TurnEvent, markup: Markup, *, whole: bool) -> list[str]:
    match event:
        case SaveRolled():
            return _full(event, markup) if whole else _short(event, markup)
        case Held():
            return _held_lines(event, markup)
        case Affected():
            return [*markup.narration(event.say), *effect_text.affected_lines(event, markup)]
        case WoreOff():
            return effect_text.wore_off_lines(event, markup)
        case Stayed():
            return [f"{markup.name(event.who)} is held, and does nothing"]
        case Surprised():
            return [f"Surprised, and doing nothing: {markup.name(event.side)}"]
        case MeleeRolled():
            return melee_text.roll_lines(event, markup, whole=whole)
        case TotalsCompared():
            return melee_text.totals_lines(event, markup, whole=whole or markup.long_results)
        case _:
            assert_never(event)


def _action_passage(run: Sequence[TurnEvent], markup: Markup, *, whole: bool) -> Passage:
    if whole or markup.long_results:
        return Passage(lines=paragraphs(*(_lines(event, markup, whole=True) for event in run)), tone="round")
    lines = [line for event in run for line in _lines(event, markup, whole=False)]
    return Passage(lines=lines, tone="round", abridged=any(isinstance(event, SaveRolled) for event in run))


def _closing_passage(run: Sequence[TurnEvent], markup: Markup, *, whole: bool) -> Passage:
    """Every roll, in the order rolled. Who was on standing orders, and how Auto split their adds, come last."""
    if whole or markup.long_results:
        return _action_passage(run, markup, whole=True)
    lines: list[str] = []
    for event in run:
        if isinstance(event, SaveRolled):
            lines += _short(event, markup, with_split=False)
        else:
            lines += [""] if isinstance(event, TotalsCompared) and lines else []
            lines += _lines(event, markup, whole=False)
    rolls = [event for event in run if isinstance(event, SaveRolled)]
    if standing := list(dict.fromkeys(roll.who for roll in rolls if roll.standing)):
        lines.append(f"On standing orders: {markup.names(standing)}")
    return Passage(lines=[*lines, *auto_lines(rolls, markup)], tone="round", abridged=bool(rolls))


def _held_lines(held: Held, markup: Markup) -> list[str]:
    holds = markup.bold(f"{markup.name(held.who)} holds")
    if held.defence:
        holds += f", {defence_words(held.defence, markup)}"
    return [*markup.narration(held.say), facts(holds, "standing order" if held.standing else "")]
