"""`fracas play`, `odds` and `convert`: a fight in the terminal, by the same rules."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom

from bot.battle import log
from bot.battle.narrator import Narrator
from bot.battle.odds import converted, forecast
from bot.battle.scenarios import Scenario, read_scenario
from bot.files.bestiary import bestiary
from bot.files.yaml_tree import MOST_BYTES
from bot.games.game import GameState, Tagged
from bot.games.registry import game_of
from bot.games.tnt.combat import BOTH, COMBATS, restart_remarks, with_combat
from bot.games.tnt.powers import with_powers
from bot.text.markup import TERMINAL
from bot.text.odds import conversion_lines
from bot.text.rolls import amount_lines, remark_lines, rolls_of
from rules.dice import Dice, RandomDice
from rules.errors import Invalid, Refusal
from rules.notation.fights import read_fight
from rules.notation.reading import Reading

_FILE_ENDINGS = (".yaml", ".yml", ".txt", ".json")


def print_fight(fight: str, as_json: bool, seed: int | None, combat: str | None) -> None:
    dice = _dice(seed)
    scenario = _load_aloud(fight, dice)
    battle = with_combat(scenario.battle, combat)
    for remark in restart_remarks(scenario.battle, battle):
        print(remark, file=sys.stderr)
    state, events = play(replace(scenario, battle=battle), dice)
    if as_json:
        print(json.dumps(log.as_json(events, state), indent=2))
        return
    narrator = Narrator(TERMINAL)
    passages = [narrator.position(battle), *narrator.tell(events, state)]
    if not state.over:
        passages.append(narrator.position(state))
    print(log.as_text(passages, TERMINAL), end="")


def print_odds(fight: str, as_json: bool, seed: int | None, combat: str | None, seconds: float) -> None:
    battle = _load_aloud(fight, _dice(seed)).battle
    kinds = COMBATS if combat == BOTH else (combat,)
    odds = {kind: forecast(with_combat(battle, kind), TERMINAL, seconds, seed) for kind in kinds}
    if as_json:
        data = {kind: one.data for kind, one in odds.items()}
        print(json.dumps(data if combat == BOTH else data[combat], indent=2))
    else:
        print(log.as_text([one.passage for one in odds.values()], TERMINAL).strip())


def print_conversion(fight: str, as_json: bool, combat: str | None) -> None:
    conversion = converted(with_combat(_load_aloud(fight, _dice(None)).battle, combat))
    if as_json:
        print(json.dumps({"scale": conversion.scale, "mr": conversion.used, "printed": conversion.printed}, indent=2))
    else:
        print("\n".join(conversion_lines(conversion.scale, conversion.printed, conversion.used)))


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


def _dice(seed: int | None) -> Dice:
    return RandomDice(SystemRandom() if seed is None else Random(seed))


def _load_aloud(source: str, dice: Dice) -> Scenario:
    """Rolls, remarks and notes go to standard error, which leaves JSON whole."""
    reading = Reading(dice)
    scenario = load(source, reading)
    for line in (*amount_lines(rolls_of(reading), TERMINAL), *remark_lines(reading, TERMINAL)):
        print(line, file=sys.stderr)
    return scenario
