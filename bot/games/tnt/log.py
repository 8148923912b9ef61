"""A T&T battle's turns as data."""

from collections.abc import Sequence
from typing import Any

from bot.games.answers import Chart
from bot.text.markup import is_hidden, without_hidden
from rules.notation.effects import write_parts
from rules.tnt import Battle
from rules.tnt.effects import Ongoing
from rules.tnt.effects.conditions import shown_name
from rules.tnt.events import Affected, Event, Result, SaveRolled, TotalsCompared, TurnClosed, WoreOff
from rules.tnt.model import Effort

# Of a turn of standard combat in which a side was fleeing.
_NO_TOTALS: dict[str, Any] = {"totals": (0, 0), "hits": (0, 0), "spite": (0, 0), "contributions": []}


def data(events: Sequence[Event], view: Battle) -> dict[str, Any]:
    rounds = []
    rolls: list[dict[str, Any]] = []
    effects: list[dict[str, Any]] = []
    totals = _NO_TOTALS if view.house.standard_combat else {}
    for event in events:
        if isinstance(event, TotalsCompared):
            totals = _totals_data(event)
        elif isinstance(event, SaveRolled):
            rolls.append(_roll_data(event))
        elif isinstance(event, Affected):
            cause = {"by": event.who, "cause": event.cause, "name": event.what}
            effects += [cause | _result_data(result) for result in event.results]
        elif isinstance(event, WoreOff):
            effects += [{"by": None, "cause": "close", "name": ""} | _result_data(result) for result in event.results]
        elif isinstance(event, TurnClosed):
            rounds.append({"round": event.turn, "rolls": rolls, "effects": effects, **totals, **_roster_data(event)})
            totals = totals and _NO_TOTALS
            rolls = []
            effects = []
    ap = without_hidden({fighter.name: fighter.ap for fighter in view.fighters if not fighter.monster})
    open_turn = {"rolls": rolls, "effects": effects}
    if view.house.standard_combat:
        open_turn["contributions"] = [_effort_data(view.fighters[who].name, effort) for who, effort in view.efforts]
    return {"ap": ap, "rounds": rounds, "open_turn": open_turn}


def chart(events: Sequence[Event]) -> Chart | None:
    """The CON and MR that stood on each side."""
    closes = [event for event in events if isinstance(event, TurnClosed)]
    return Chart("CON and MR", [closes[0].strength_before, *(close.strength for close in closes)]) if closes else None


def _roll_data(roll: SaveRolled) -> dict[str, Any]:
    found: dict[str, Any] = {
        "who": roll.who,
        "action": roll.purpose,
        "target": roll.target,
        "level": roll.save.level,
        "total": roll.save.total,
        "success": roll.save.success,
        "by_hand": roll.by_hand,
        "faces": roll.save.faces,
    }
    if blow := roll.blow:
        if not is_hidden(blow.damage):
            found |= {"damage_faces": blow.faces, "damage": blow.damage}
        found["taken"] = blow.taken
    return without_hidden(found)


def _totals_data(compared: TotalsCompared) -> dict[str, Any]:
    sides = compared.sides
    found = {
        "totals": [side.total for side in sides],
        "hits": [side.hits for side in sides],
        "spite": [side.spite for side in sides],
        "contributions": [_effort_data(one.who, one.effort) for side in sides for one in side.contributions],
    }
    return without_hidden(found)


def _effort_data(who: str, effort: Effort) -> dict[str, Any]:
    if is_hidden(effort.total):
        return {"who": who}
    return {"who": who, "total": effort.total, "faces": effort.faces, "direct": effort.direct}


def _roster_data(closed: TurnClosed) -> dict[str, Any]:
    return {
        "life": without_hidden({fighter.name: fighter.life for fighter in closed.roster}),
        "armor": without_hidden({fighter.name: fighter.armor for fighter in closed.roster}),
        "conditions": {f.name: list(map(_condition_data, f.conditions)) for f in closed.roster if f.conditions},
    }


def _result_data(result: Result) -> dict[str, Any]:
    found: dict[str, Any] = {"who": result.who, "result": result.what}
    if result.what in ("damage", "heal"):
        found |= {"faces": result.faces, "amount": result.amount, "change": result.change, "life": result.life}
    if result.condition:
        found["condition"] = _condition_data(result.condition)
    return without_hidden(found)


def _condition_data(condition: Ongoing) -> dict[str, Any]:
    return {"name": shown_name(condition), "effect": write_parts(condition.parts), "turns": condition.turns}
