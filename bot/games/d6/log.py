"""A d6 battle's rounds as data."""

from collections.abc import Sequence
from typing import Any

from bot.games.answers import Chart, Rout
from bot.games.d6.views import View
from bot.text.markup import without_hidden
from rules.d6.events import Event, RoundSettled


def data(events: Sequence[Event], view: View) -> dict[str, Any]:
    return {"rounds": [_round_data(number, settled) for number, settled in _by_round(events).items()]}


def chart(events: Sequence[Event]) -> Chart:
    """Each side's hit dice, over all its fronts."""
    rounds = list(_by_round(events).values())
    strengths = [_summed([event.throw.totals for event in rounds[0]])] if rounds else []
    latest: dict[int, tuple[int, int]] = {}  # by front
    routs = []
    for point, settled in enumerate(rounds, 1):
        for event in settled:
            latest[event.throw.front] = event.outcomes[0].total, event.outcomes[1].total
            routs += [Rout(point, side) for side, one in enumerate(event.outcomes) if one.morale and one.morale.routed]
        strengths.append(_summed(list(latest.values())))
    return Chart("Hit dice", strengths, routs)


def _by_round(events: Sequence[Event]) -> dict[int, list[RoundSettled]]:
    by_round: dict[int, list[RoundSettled]] = {}
    for event in events:
        if isinstance(event, RoundSettled):
            by_round.setdefault(event.throw.round, []).append(event)
    return by_round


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
