"""The part of a battle's odds that every system has, in words and as JSON; and printed MRs beside those used."""

from collections.abc import Mapping
from typing import Any

from bot.text.markup import Markup
from bot.text.phrases import acting, is_many, percent
from rules.d6 import odds as d6_odds
from rules.names import listed
from rules.tnt.tactics import odds as tnt_odds

Chances = d6_odds.Odds | tnt_odds.Odds


def verdict(odds: Chances, markup: Markup) -> str:
    """The chances in a few words."""
    best = max(odds.win)
    favourite = markup.name(odds.sides[odds.win.index(best)])
    if odds.draw > best:
        return "Most likely a draw."
    if best >= 0.95:
        return f"An almost certain win for {favourite}."
    if best >= 0.75:
        return f"A likely win for {favourite}."
    if best - min(odds.win) >= 0.15:
        return f"A close fight, with the edge to {favourite}."
    return "An even fight."


def fall_lines(falls: Mapping[str, float], markup: Markup) -> list[str]:
    return [f"{markup.name(name)} falls {percent(chance)}" for name, chance in falls.items()]


def chance_lines(odds: Chances, markup: Markup) -> list[str]:
    """The verdict, with whom the fight will probably cost, and then each side's chance."""
    lines = [markup.bold(verdict(odds, markup))]
    if doomed := [name for name, chance in odds.falls.items() if chance > 0.5]:
        lines.append(f"{markup.listed(doomed)} will probably fall.")
    for name, chance, left in zip(odds.sides, odds.win, odds.expected_survivors, strict=True):
        wins = markup.bold(f"{acting(name, 'win', markup)} {percent(chance)}")
        lines.append(f"{wins} · {left:,.1f} left on average")
    return [*lines, f"Draw {percent(odds.draw)}"]


def margin_words(odds: Chances) -> str:
    falling = f", and falling ±{odds.fall_margin * 100:.1f} points" if odds.falls else ""
    return f"Winning is ±{odds.margin * 100:.1f} points{falling} (95%)."


def winners_chance(data: Mapping[str, Any], winner: str | None) -> str:
    """From the `chance_data` of a fight's start: "They had an 88% chance"."""
    chance = data["win"][data["sides"].index(winner)] if winner else data["draw"]
    who = "They" if winner and is_many(winner) else "That"
    points = round(100 * chance)
    if points in (0, 100):
        return f"{who} had {'over a 99%' if points else 'under a 1%'} chance"
    article = "an" if points in (8, 11, 18) or 80 <= points < 90 else "a"
    return f"{who} had {'' if data['exact'] else 'about '}{article} {points}% chance"


def chance_data(odds: Chances, *, exact: bool) -> dict[str, Any]:
    data = {
        "sides": odds.sides,
        "win": odds.win,
        "draw": odds.draw,
        "expected_survivors": odds.expected_survivors,
        "falls": odds.falls,
        "exact": exact,
    }
    return data if exact else data | {"margin": odds.margin, "fall_margin": odds.fall_margin}


_MOST_LINES = 12


def conversion_lines(scale: float, printed: Mapping[str, int], used: Mapping[str, int]) -> list[str]:
    """Plain text, with one line for each printed MR."""
    alike: dict[tuple[int, int], list[str]] = {}
    for name, rating in printed.items():
        alike.setdefault((rating, used[name]), []).append(name)
    lines = [f"{_few(names)}: printed MR {old}, here MR {new}" for (old, new), names in alike.items()]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"Other MRs scaled likewise: {len(lines) - _MOST_LINES}."]
    return [f"Converted for this party: every MR × {scale:.2f}.", *lines]


def _few(names: list[str]) -> str:
    return " and ".join(names) if len(names) <= 2 else listed(names, 1)
