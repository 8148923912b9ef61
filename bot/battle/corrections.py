"""The GM's corrections to a name, a list or a group, as one batch of the game's own actions."""

from collections.abc import Iterable

from bot.battle.actions import Batch
from bot.games.common import gm_only, roll_amount
from bot.games.game import Caller, GameState, Tagged, uses_library
from bot.games.registry import game_of
from rules.dice.rolls import Roll, roll
from rules.errors import Refusal
from rules.notation.dice import read_expression, starts_with_dice


@uses_library
def edit_stat(state: GameState, caller: Caller, who: str, stat: str, value: str) -> Tagged:
    """A value in dice is rolled once for all."""
    assert caller.dice
    game = game_of(state)
    names = _targets(state, caller, who, stat)
    rolled = None
    if starts_with_dice(unsigned := value.strip().lstrip("+-−=")):
        try:
            game.edit(names[0], stat, value, caller.library)  # a weapon is dice too, and stays so
        except Refusal:
            rolled = roll(read_expression(unsigned), caller.dice)
            value = value.strip().removesuffix(unsigned) + str(max(0, rolled.total))
    return _as_one((game.edit(name, stat, value, caller.library) for name in names), rolled)


def change_health(state: GameState, caller: Caller, who: str, amount: int | str, *, harm: bool) -> Tagged:
    """The amount is a number, or dice that are rolled once for all."""
    assert caller.dice
    if not caller.is_gm:
        raise gm_only()
    rolled = roll_amount(amount, caller.dice)
    return _as_one(game_of(state).change_health(state, who, rolled, harm=harm), rolled.roll)


def remove(state: GameState, caller: Caller, who: str) -> Tagged:
    return _as_one(map(game_of(state).remove, _targets(state, caller, who)))


def change_side(state: GameState, caller: Caller, who: str) -> Tagged:
    return _as_one(map(game_of(state).change_side, _targets(state, caller, who)))


def _targets(state: GameState, caller: Caller, typed: str, stat: str | None = None) -> list[str]:
    if not caller.is_gm:
        raise gm_only()
    return game_of(state).targets(state, typed, stat)


def _as_one(actions: Iterable[Tagged], rolled: Roll | None = None) -> Tagged:
    first, *others = actions
    return Batch((first, *others), rolled) if others or rolled else first
