"""How a T&T battle moves on: characters act in any order, and the turn closes."""

from bot.games.answers import Seat, Status
from bot.games.tnt import powers
from bot.games.tnt.text.position import round_name
from rules.names import and_more
from rules.tnt import Battle, actions
from rules.tnt.effects.conditions import is_held
from rules.tnt.field import Field
from rules.tnt.turn.course import empty_side

# A turn is played on the event loop only within all of these.
_MOST_FIGHTERS = 100
_MOST_CHARACTERS = 10  # Auto weighs every split of each one's adds
_MOST_DICE = 30  # of one weapon
_LARGEST_STAT = 300  # MR, CON or adds
_MOST_POWERS = 300


def status(state: Battle) -> Status[actions.Action]:
    field = Field(state)
    empty = empty_side(field)
    return Status(
        sides=state.sides,
        round_name=round_name(state),
        next_step=actions.CloseTurn(),
        gm_task=_gm_task(field),
        phase=state.fleeing,
        awaited=[] if state.over else _awaited(field),
        acted=_acted(state),
        empty_side=None if empty is None else state.sides[empty],
        awaits_ruling=awaits_ruling(state),
        first_round=state.turn == 1 and state.fleeing is None and not state.over,
        fresh=state.turn == 1 and not state.moves,
    )


def is_slow(state: Battle, to_the_end: bool) -> bool:
    fighters = state.fighters
    if to_the_end or len(fighters) > _MOST_FIGHTERS or sum(not f.monster for f in fighters) > _MOST_CHARACTERS:
        return True
    field = Field(state)
    return (
        any(max(fighter.max_life, field.adds(who)) > _LARGEST_STAT for who, fighter in enumerate(fighters))
        or any(weapon and weapon.dice > _MOST_DICE for f in fighters for weapon in (f.weapon, f.missile))
        or powers.count(state) > _MOST_POWERS
    )


def _awaited(field: Field) -> list[Seat]:
    """A character whose stunt has no level yet waits for the GM, and not for its player."""
    seats = [
        Seat(field.fighters[who].name, None if who in field.proposals else field.fighters[who].player)
        for who in field.awaited()
    ]
    seats += [Seat(field.fighters[who].name, field.fighters[who].player) for who, _ in field.calls]
    if field.rulings:
        seats.append(Seat("the GM's ruling", None))
    return seats


def _gm_task(field: Field) -> str:
    tasks = [f"set the level of {field.fighters[who].name}'s stunt" for who in field.proposals]
    for ruling in field.rulings:
        whose = "the" if ruling.who is None else f"{field.fighters[ruling.who].name}'s"
        tasks.append(f"rule on {whose} stunt or spell")
    return ", ".join([tasks[0], *and_more(len(tasks) - 1)]) if tasks else f"close turn {field.turn}"


def _acted(state: Battle) -> list[Seat]:
    movers = [state.fighters[one.who] for one in state.moves] + [state.fighters[one.who] for one in state.proposals]
    return [Seat(fighter.name, fighter.player) for fighter in movers if not fighter.monster]


def awaits_ruling(state: Battle) -> bool:
    return not state.over and bool(state.proposals or state.ruling_due)


def takes_a_turn(action: actions.Action) -> bool:
    return isinstance(action, actions.Act | actions.Fight | actions.ProposeStunt)


def _may_close_the_turn(action: actions.Action, after: Battle) -> bool:
    """Removing the last who stands on a side wins nothing by itself: the GM may be about to add someone."""
    if isinstance(action, actions.Remove | actions.Affect):
        return _both_sides_stand(after)
    answers = actions.AnswerCalls | actions.RollSave | actions.Rule
    return isinstance(action, actions.Act | actions.Fight | actions.CallFlight | actions.CloseTurn | answers)


def closes_round(state: Battle, after: actions.Action | None, *, anyone_awaited: bool, auto_close: bool) -> bool:
    """A turn that has begun closes once everyone has acted, or sooner if a side has nobody left standing."""
    if after and not _may_close_the_turn(after, state):
        return False
    if anyone_awaited and (_both_sides_stand(state) or awaits_ruling(state) or state.calls):
        return False
    begun = state.fleeing is not None or any(not state.fighters[move.who].monster for move in state.moves)
    both_sides_are_there = len({fighter.side for fighter in state.fighters if fighter.fled or not fighter.gone}) == 2
    return (begun or _all_are_held(state)) and auto_close and both_sides_are_there


def _both_sides_stand(state: Battle) -> bool:
    return len({fighter.side for fighter in state.fighters if fighter.stands}) == 2


def _all_are_held(state: Battle) -> bool:
    """Nobody can begin the turn, and it will take only time to free someone."""
    standing = [fighter for fighter in state.fighters if fighter.stands and not fighter.monster]
    timed = any(condition.turns for fighter in standing for condition in fighter.conditions)
    return timed and all(map(is_held, standing))
