"""How a d6 battle moves on: the dice are rolled, leaders choose, and the round is settled."""

from dataclasses import replace
from typing import Literal

from bot.games.answers import Seat, Status
from bot.games.d6.text import round_name, side_names
from bot.games.game import GameState
from rules.d6 import Battle, actions
from rules.d6.plan import at_slow_pace
from rules.d6.rolling import questions
from rules.errors import Invalid

Pace = Literal["quick", "slow"]

_MOST_KINDS = 100  # of troops and heroes, in a battle whose round is played on the event loop
_MOST_DICE = 200  # likewise, when the GM has set a divisor
_MOST_HIT_DICE = 200  # in a battle that is fought to the end there


def status(state: Battle) -> Status[actions.Action]:
    clashes = [(front.sides, front.clash.picks) for front in state.fronts if front.clash]
    choosers = [side.leader for sides, picks in clashes for side, pick in zip(sides, picks, strict=True) if pick]
    return Status(
        sides=side_names(state),
        round_name=round_name(state),
        next_step=actions.Settle() if state.waiting else actions.PlayRound(),
        gm_task=_gm_task(state),
        phase=state.waiting,
        # A round opens with its dice, so that leaders have the whole deadline to choose.
        opening_step=actions.PlayRound(wait=True),
        empty_side=state.empty_side.name if state.empty_side else None,
        awaited=[Seat(asked.hero.name, asked.hero.player) for asked in questions(state)],
        acted=[Seat(leader.name, leader.player) for leader in choosers if leader],
        awaits_ruling=bool(state.waiting_ideas),
        first_round=state.round == 1,
        fresh=state.round == 1 and not state.waiting,
    )


def with_pace(state: GameState, pace: Pace | None) -> GameState:
    """With none, it keeps any multiplier that it has."""
    if not isinstance(state, Battle):
        if pace == "slow":
            raise Invalid("Only a d6 fight has a slow pace, and this one is T&T. Leave pace out.")
        return state
    return state if pace is None else at_slow_pace(state) if pace == "slow" else replace(state, multiplier=None)


def is_slow(state: Battle, to_the_end: bool) -> bool:
    hit_dice = sum(side.total for side in state.sides)
    return (
        len(state.troops) + len(state.heroes) > _MOST_KINDS
        or bool(state.divisor and hit_dice // state.divisor > _MOST_DICE)
        or (to_the_end and hit_dice > _MOST_HIT_DICE)
    )


def _gm_task(state: Battle) -> str:
    if state.waiting_ideas:
        return f"answer {state.waiting_ideas[-1].hero}'s idea"
    return f"{'settle' if state.waiting else 'play'} {round_name(state)}"


def takes_a_turn(action: actions.Action) -> bool:
    return isinstance(action, actions.Choose | actions.TryIdea)


def closes_round(state: Battle, after: actions.Action | None, *, anyone_awaited: bool, auto_close: bool) -> bool:
    """A round that waits only for leaders who are away is settled without them."""
    may_close = isinstance(after, actions.PlayRound | actions.Choose | actions.Answer | None)
    return may_close and bool(questions(state)) and not (anyone_awaited or state.waiting_ideas)
