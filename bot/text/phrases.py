"""Wording that every game system uses."""

import re
from collections.abc import Sequence

from bot.text.markup import Markup, Passage
from rules.names import counted
from rules.plurals import is_plural

_CELLS = 5


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely close."""
    if 1e-14 < chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 - 1e-11 else f"{chance:.1%}"


def edit_line(who: str, stat: str, old: str, new: str, markup: Markup) -> str:
    """A player's view of a secret edit has no stat."""
    if not stat:
        return f"The GM adjusts {markup.name(who)}."
    return f"{markup.name(who)}: {stat.replace('_', ' ')} {markup.name(old)} → {markup.name(new)}"


def claim_passage(who: str, player: int | None, markup: Markup, *, linked: bool) -> Passage:
    owner = "The GM" if player is None else markup.user(player) if markup.mentions else "A player"
    link = " What this battle does to them goes to their saved sheet." if linked else ""
    return Passage(lines=[f"{owner} now plays {markup.name(who)}.{link}"], mentions=True)


def sheet_update_lines(who: str, changes: Sequence[str], markup: Markup) -> list[str]:
    """Before format 3 a battle's entry had the changes to notes too, which are private."""
    if shown := [change for change in changes if not re.match(r"\w+: (d6 )?note ", change)]:
        return [f"{markup.name(who)}'s sheet changes:", *map(markup.text, shown)]
    return [f"{markup.name(who)} is brought up to date with the saved sheet."]


def ending_title(winner: str | None, how: str, markup: Markup) -> str:
    if winner is not None:
        return f"Victory: {markup.name(winner)}"
    return {"draw": "A draw", "stalemate": "A stalemate"}.get(how, "The battle is ended")


def bar(now: int, full: int) -> str:
    """Full only for the unhurt, and empty only for those who are down."""
    filled = max(1, min(_CELLS - 1, round(now * _CELLS / max(1, full))))
    if now >= full:
        filled = _CELLS
    elif now <= 0:
        filled = 0
    return "▰" * filled + "▱" * (_CELLS - filled)


def is_many(name: str) -> bool:
    """Whether a side's name takes a plural verb, as "Orcs" and "Ada and Bo" do, and "Party" does not."""
    name = name.partition(" (")[0]  # without its front
    return is_plural(name) or " and " in name or name.casefold().endswith(("folk", "people", "undead", "kin"))


def acting(name: str, verb: str, markup: Markup) -> str:
    """A side's name with a plain verb that agrees with it: "Orcs lose", or "Ogre loses"."""
    return f"{markup.name(name)} {agreeing(name, verb)}"


def agreeing(name: str, verb: str) -> str:
    return verb if is_many(name) else {"have": "has", "are": "is", "go": "goes"}.get(verb, f"{verb}s")


def lasting(marked: str, left: int | None, unit: str) -> str:
    """A condition with the time that it has left, if it ends by itself."""
    return f"{marked} ({counted(left, unit)})" if left else marked


def wears_off(who: Sequence[str], condition: str, markup: Markup) -> str:
    """For a state like "poisoned", or a thing like "Vorpal Blade"."""
    if condition.islower() and condition.endswith(("ed", "held", "asleep", "prone", "blind", "invisible")):
        are = agreeing(who[0], "are") if len(who) == 1 else "are"
        return f"{markup.listed(who)} {are} no longer {markup.name(condition)}"
    return f"{markup.name(condition)} ends for {markup.listed(who)}"
