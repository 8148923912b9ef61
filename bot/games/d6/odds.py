"""A d6 battle's odds, and making its foes more or fewer. Their size is the number of the most numerous kind."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from bot.games.answers import Forecast
from bot.text.markup import Markup, Passage
from bot.text.odds import chance_data, chance_lines, fall_lines, margin_words
from bot.text.phrases import percent
from rules.d6 import Battle, actions, lookup, scaling, setup
from rules.d6.odds import Odds, odds

EXACT_SHARE = 0.65  # of the time; the rest is kept for simulating


def forecast(state: Battle, generator: Random, past: Callable[[float], bool], markup: Markup) -> Forecast:
    found = odds(state, generator, lambda: past(EXACT_SHARE), lambda: past(1))
    return Forecast(_tell(found, markup), _data(found), *_survivors(found), final=found.exact)


def _tell(odds: Odds, markup: Markup) -> Passage:
    lines = chance_lines(odds, markup)
    for front in odds.fronts:
        line = f"{front.rounds:,.1f} rounds on average"
        if len(odds.fronts) > 1:
            line = f"{markup.name(front.name)}: {percent(front.win[0])} v {percent(front.win[1])}, {line}"
        lines.append(line)
    lines += fall_lines(odds.falls, markup)
    if odds.exact:
        lines.append("Exact.")
    else:
        fights = max(front.fights for front in odds.fronts)
        lines.append(f"Too large to solve exactly: estimated from {fights:,} simulated fights. {margin_words(odds)}")
    return Passage("Odds", lines, "status")


def _data(odds: Odds) -> dict[str, Any]:
    found = chance_data(odds, exact=odds.exact)
    if len(odds.fronts) == 1:
        return found | {"expected_rounds": odds.fronts[0].rounds}
    fronts = [{"name": front.name, "win": front.win, "expected_rounds": front.rounds} for front in odds.fronts]
    return found | {"fronts": fronts}


def _survivors(odds: Odds) -> tuple[Sequence[str], Sequence[Mapping[int, float]]]:
    """Both sides of each front that is still fighting."""
    fronts = [front for front in odds.fronts if not front.decided]
    labels = [f"{name}, {front.name}" if len(odds.fronts) > 1 else name for front in fronts for name in front.sides]
    return labels, [chances for front in fronts for chances in front.survivors]


def foes_in_words(state: Battle) -> str:
    troops = scaling.foes(state)
    shown = ", ".join(f"{troop.count:,} {troop.label}" for troop in troops[:3])
    return f"{shown}…" if len(troops) > 3 else shown


def ratings(state: Battle) -> dict[str, int]:
    """By label, since troops on another side or front may have the same name."""
    enemy = 1 - setup.party_side(state)
    labels = [place.label for place in lookup.places(state, "troop") if place.side == enemy]
    return {label: troop.count for label, troop in zip(labels, scaling.foes(state), strict=True)}


def edits_to(state: Battle, wanted: Battle) -> list[actions.Action]:
    standing_in = setup.with_stand_ins(state)
    now = ratings(standing_in)
    edits = [actions.Edit(label, "count", count) for label, count in ratings(wanted).items() if count != now[label]]
    return [actions.StandIn(), *edits] if edits and standing_in != state else [*edits]
