"""How a d6 battle moves on: the dice are rolled, leaders choose, and the round is settled."""

from bot.systems.protocol import Seat
from rules.d6 import Battle, actions, engine, events
from rules.d6.rolling import questions
from rules.notation.library import Library

apply = engine.apply


def needs_library(state: Battle) -> bool:
    return False  # troops get their hit dice as they are read


def check_size(state: Battle) -> None:
    """The rules' own limits keep a d6 battle small."""


def with_library(state: Battle, library: Library) -> Battle:
    return state


def next_step(state: Battle) -> actions.Action:
    return actions.Settle() if state.waiting else actions.PlayRound()


def opening_step(state: Battle) -> actions.Action:
    """A round opens with its dice, so that leaders have the whole deadline to choose."""
    return actions.PlayRound(wait=True)


def fight_to_end() -> actions.Action:
    return actions.FightToEnd()


def end() -> actions.Action:
    return actions.End()


def is_ending(event: events.Event) -> bool:
    return isinstance(event, events.Ended)


def question(state: Battle) -> tuple[object, ...]:
    return state.round, state.waiting, state.over


def awaited(state: Battle) -> list[Seat]:
    return [Seat(asked.hero.name, asked.hero.player) for asked in questions(state)]


def acted(state: Battle) -> list[Seat]:
    leaders = [
        side.leader
        for front in state.fronts
        if front.clash
        for side, pick in zip(front.sides, front.clash.picks, strict=True)
        if pick
    ]
    return [Seat(leader.name, leader.player) for leader in leaders if leader]


def lacks_players(state: Battle) -> bool:
    return False  # troops fight with or without heroes


def is_first_round(state: Battle) -> bool:
    return state.round == 1


def check_ready(state: Battle) -> None:
    """A d6 battle needs no players."""


def awaits_ruling(state: Battle) -> bool:
    return False


def is_move(action: actions.Action) -> bool:
    return isinstance(action, actions.Choose)


def may_complete_round(action: actions.Action, after: Battle) -> bool:
    return isinstance(action, actions.PlayRound | actions.Choose)


def is_complete(state: Battle, *, anyone_awaited: bool, auto_close: bool) -> bool:
    """A round that waits only for leaders who are away is settled without them."""
    return bool(questions(state)) and not anyone_awaited
