"""A d6 battle's rounds as data."""

from collections.abc import Sequence
from typing import Any

from bot.games.answers import Chart, Rout
from bot.games.d6.views import View
from bot.text.markup import without_hidden
from rules.d6.events import Event, RoundSettled


def data(events: Sequence[Event], view: View) -> dict[str, Any]:
    by_round: dict[int, list[RoundSettled]] = {}
    for event in events:
        if isinstance(event, RoundSettled):
            by_round.setdefault(event.throw.round, []).append(event)
    return {"rounds": [_round_data(number, settled) for number, settled in by_round.items()]}


def chart(events: Sequence[Event]) -> Chart:
    return Chart("Hit dice", _strengths(events), _routs(events))


def _strengths(events: Sequence[Event]) -> list[tuple[int, int]]:
    """Each side's hit dice, over all its fronts."""
    settled = [event for event in events if isinstance(event, RoundSettled)]
    if not settled:
        return []
    at_start = [event.throw.totals for event in settled if event.throw.round == settled[0].throw.round]
    latest: dict[int, tuple[int, int]] = {}  # by front
    after_round = {}
    for event in settled:
        latest[event.throw.front] = event.outcomes[0].total, event.outcomes[1].total
        after_round[event.throw.round] = _summed(list(latest.values()))
    return [_summed(at_start), *after_round.values()]


def _routs(events: Sequence[Event]) -> list[Rout]:
    settled = [event for event in events if isinstance(event, RoundSettled)]
    rounds = dict.fromkeys(event.throw.round for event in settled)
    points = {number: point for point, number in enumerate(rounds, 1)}
    return [
        Rout(points[event.throw.round], side)
        for event in settled
        for side, outcome in enumerate(event.outcomes)
        if outcome.morale and outcome.morale.routed
    ]


def _summed(totals: Sequence[tuple[int, int]]) -> tuple[int, int]:
    return sum(first for first, _ in totals), sum(second for _, second in totals)


def _round_data(number: int, settled: list[RoundSettled]) -> dict[str, Any]:
    """The first front's keys stand at the top, so that a battle of one front needs no list."""
    fronts = [_front_data(event) for event in settled]
    hp = {name: left for front in fronts for name, left in front["hp"].items()}
    found = {"round": number, **fronts[0], "hp": hp}
    return found | {"fronts": fronts} if "front" in fronts[0] else found


def _front_data(event: RoundSettled) -> dict[str, Any]:
    throw = event.throw
    outcomes = event.outcomes
    found = {
        "hd": throw.totals,
        "divisor": throw.plan.divisor,
        "multiplier": throw.multiplier,
        "loss": [outcome.loss for outcome in outcomes],
        "dice": throw.plan.dice,
        "sitting_out": throw.plan.sitting_out,
        "rolls": throw.rolls,
        "by_hand": throw.by_hand,
        "wins": [outcome.wins for outcome in outcomes],
        "effects": [outcome.effect for outcome in outcomes],
        "standing": [outcome.standing for outcome in outcomes],
        "hp": without_hidden({hero.name: hero.hp for outcome in outcomes for hero in outcome.heroes}),
        "morale": [side.morale and {"faces": side.morale.faces, "routed": side.morale.routed} for side in outcomes],
    }
    return without_hidden({"front": throw.front_name} | found if throw.front_name else found)
