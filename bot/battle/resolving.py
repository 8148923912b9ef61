"""From what a user asked for to the action that is applied, and who may take it. A GM may do anything."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, Concatenate, ParamSpec

from bot.battle import actions
from bot.battle.model import Record
from bot.games.common import gm_only
from bot.games.game import AnyGame, Caller, Tagged
from bot.games.registry import GAMES
from bot.runner import Actor
from bot.storage.owners import NOBODY
from rules.dice import Dice, RandomDice
from rules.errors import Illegal

P = ParamSpec("P")

# From a state, a caller and what they typed, to an action. Its `state` is annotated with the game that it is for.
MoveFunction = Callable[Concatenate[Any, Caller, P], Tagged]


class MoveCall:
    """A call of a move's function, put off until the transaction that has the battle's state. It pickles."""

    def __init__(self, function: MoveFunction[P], /, *arguments: P.args, **options: P.kwargs) -> None:
        self.function: Callable[..., Tagged] = function
        self.arguments = arguments
        self.options: dict[str, Any] = options

    def function_in(self, game: AnyGame) -> Callable[..., Tagged]:
        """A move of `Game` stands for that of the battle's own game."""
        is_shared = getattr(self.function, "__isabstractmethod__", False)
        return getattr(game, self.function.__name__) if is_shared else self.function


Asked = Tagged | MoveCall  # an action that is complete as it stands, or a move that depends on the battle


def resolve(record: Record, caller: Caller, asked: Asked, dice: Dice) -> Tagged:
    if not isinstance(asked, MoveCall):
        for kind, game in GAMES.items():
            if isinstance(asked, game.action_type):
                check_game(record, kind)
        return asked
    for kind, game in GAMES.items():
        if asked.function.__annotations__["state"] is game.state_type:
            check_game(record, kind)
    check_running(record)
    function = asked.function_in(record.game)
    return function(record.state, replace(caller, dice=dice), *asked.arguments, **asked.options)


def check_possible(record: Record, actor: Actor, move: MoveCall) -> None:
    """Refuse what this user may not do and what the rules would, by trying it with dice that count for nothing."""
    dice = RandomDice(Random(0))
    action = resolve(record, record.caller(actor), move, dice)
    check(record, actor, action)
    record.game.apply(record.state, action, dice)


def check_game(record: Record, kind: str) -> None:
    """Refuse something that is for the other game's battles."""
    if record.state.kind != kind:
        raise record.game.other_games_move()


def check_running(record: Record) -> None:
    if record.state.over:
        raise Illegal("This battle is over. Start another with /battle start, or step back with /battle undo.")


def check(record: Record, actor: Actor, action: Tagged) -> None:
    if isinstance(action, actions.Appoint) and record.has_partys_gms:
        raise Illegal("This is a party's battle, so the party's GMs run it. Change those with /party gm.")
    if record.is_gm(actor) or (_may_rescue(record, actor) and _is_a_rescue(record, action)):
        return
    if isinstance(action, actions.MarkAway) and action.user == actor.user_id:
        if all(seat.player != actor.user_id for seat in record.seats):
            raise Illegal("You have no character in this battle, so it does not wait for you.")
    elif isinstance(action, actions.Narrate) and action.who:
        if all((seat.name, seat.player) != (action.who, actor.user_id) for seat in record.seats):
            raise Illegal(f"{action.who} is not your character.")
    elif isinstance(action, actions.TableAction | actions.Batch):
        raise gm_only()
    else:
        record.game.check_player(record.state, action, record.caller(actor))


def check_gm(record: Record, actor: Actor, doing: str = "do that") -> None:
    if not record.is_gm(actor):
        raise gm_only(doing)


def _may_rescue(record: Record, actor: Actor) -> bool:
    """A server's managers can rescue a battle whose GM has left. So can anyone, where the GM was forgotten.

    A party's battle waits, as its party does, until someone takes the party over.
    """
    is_nobodys = record.setup.gm == NOBODY and not record.setup.co_gms and not record.has_partys_gms
    return actor.manager or is_nobodys


def _is_a_rescue(record: Record, action: Tagged) -> bool:
    return isinstance(action, actions.Relocate | actions.Appoint) or action == record.game.end
