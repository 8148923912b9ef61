"""Playing a scenario outside Discord, by the same rules."""

import os
from pathlib import Path

from bot.battle.scenarios import Scenario, read_scenario
from bot.files.bestiary import bestiary
from bot.files.yaml_tree import MOST_BYTES
from bot.games.game import GameState, Tagged
from bot.games.registry import game_of
from bot.games.tnt.powers import with_powers
from rules.dice import Dice
from rules.errors import Invalid, Refusal
from rules.notation.fights import read_fight
from rules.notation.reading import Reading

_FILE_ENDINGS = (".yaml", ".yml", ".txt", ".json")


def load(source: str, reading: Reading | None = None) -> Scenario:
    """A scenario file, or a fight on one line. A refusal names the file."""
    if not os.path.exists(source) and not source.casefold().endswith(_FILE_ENDINGS):  # noqa: PTH110 (Path.exists raises on a long line)
        # In an ASCII locale, Python hands over a sign such as ½ as escaped bytes.
        return Scenario(
            read_fight(source.encode(errors="surrogateescape").decode(errors="replace"), bestiary(), reading=reading)
        )
    try:
        with Path(source).open("rb") as file:
            return read_scenario(file.read(MOST_BYTES + 1), reading=reading)
    except OSError as error:
        raise Invalid(
            f"{source}: {error.strerror}. Name a scenario file, or a fight like '12 orcs vs 6 kobolds'."
        ) from None
    except Refusal as refusal:
        raise Invalid(f"{source}: {refusal}") from None


def play(scenario: Scenario, dice: Dice) -> tuple[GameState, list[Tagged]]:
    """Stop where the scripted rounds stop; with none, fight to the end, or as far as one such fight may go."""
    state = with_powers(scenario.battle)
    game = game_of(state)
    if not scenario.rounds:
        state, fought = game.apply(state, game.fight_to_end, dice)
        return state, list(fought)
    events: list[Tagged] = []
    for number, (line, action) in enumerate(scenario.rounds, 1):
        try:
            if state.over:
                raise Invalid("the battle is already over. Take this round out.")
            state, happened = game.apply(state, action, dice)
        except Refusal as refusal:
            raise Invalid(f"Line {line}, round {number}: {refusal}") from None
        events += happened
    return state, events
