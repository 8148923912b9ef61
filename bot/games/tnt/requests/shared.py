"""The requests that every system takes, as T&T actions."""

from dataclasses import replace
from typing import assert_never

from bot.games import requests
from bot.games.common import check_not_present, find_group, lacks_stats
from bot.games.requests import Caller
from bot.games.tnt import seats
from bot.games.tnt.requests import gm as gm_requests
from bot.games.tnt.requests.player import TntRequest
from rules.errors import Illegal
from rules.notation import sheets as characters
from rules.notation.options import read_faces
from rules.tnt import Battle, actions, fighters


def resolve(state: Battle, request: requests.Request, caller: Caller) -> actions.Action:
    assert isinstance(request, requests.Shared | TntRequest)
    match request:
        case TntRequest():
            return request.resolve(state, caller)
        case requests.PlayRound():
            if request.plans_dice or request.falls:
                raise Illegal("Of those options only rolls is for T&T. Close the turn with a plain /battle round.")
            if caller.is_gm and not request.anyway:
                gm_requests.check_nothing_waits(state, with_dice=bool(request.rolls))
            return actions.CloseTurn(read_faces(request.rolls) if request.rolls else None)
        case requests.Flee(side=side):
            name = find_group(seats.groups(state), side).name
            return actions.Surrender(name) if request.how == "surrender" else actions.CallFlight(name)
        case requests.EditStat():
            return gm_requests.edit(request, caller)
        case requests.ChangeHealth():
            return actions.Edit(request.who, "life", request.change, relative=True)
        case requests.Add():
            _remark_on_lead(request.lead, caller)
            return gm_requests.add(state, request, caller)
        case requests.Remove():
            return actions.Remove(request.who)
        case requests.ChangeSide():
            return actions.ChangeSide(request.who)
        case requests.SetCondition():
            return gm_requests.set_condition(state, request, caller)
        case requests.Assign():
            return actions.Claim(request.who, request.player, sheet_id=request.sheet_id)
        case requests.Join():
            _remark_on_lead(request.lead, caller)
            return _join(state, request, caller)
        case _:
            assert_never(request)


def _join(state: Battle, request: requests.Join, caller: Caller) -> actions.Action:
    group = find_group(seats.groups(state), request.group)
    check_not_present(request, seats.present(state))
    if request.character.sheet is None:
        raise lacks_stats(request.character, characters.EXAMPLE)
    fighter = fighters.character(request.character.sheet, group.number)
    return actions.Enlist((replace(fighter, player=caller.user_id, sheet_id=request.sheet_id),))


def _remark_on_lead(lead: bool, caller: Caller) -> None:
    if lead:
        caller.remarks.append("T&T has no leaders, so lead did nothing.")
