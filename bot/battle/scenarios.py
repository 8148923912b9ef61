"""A battle's starting position, from a typed fight or a scenario file, and back to a file."""

import re
from dataclasses import dataclass

from bot.files.bestiary import bestiary
from bot.files.keys import ScenarioKeys
from bot.files.yaml_tree import dump, parse
from bot.games.game import AnyGame, GameState, HouseRules, Tagged
from bot.games.registry import GAMES, game_of
from bot.text.markup import DISCORD
from rules import names
from rules.errors import Invalid, Refusal, quoted
from rules.notation.fights import read_sides, split_sides
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company
from rules.party import Battle, Kind

_EXAMPLE = "sides: [{troops: 12 orcs}, {troops: 6 kobolds}]"


@dataclass(frozen=True, slots=True)
class Scenario:
    battle: GameState
    rounds: tuple[tuple[int, Tagged], ...] = ()  # a script: each action with its line in the file
    hidden: bool | None = None  # None: as the server has it
    names_combat: bool = False  # its kind of combat is the file's own choice


def typed_scenario(battle: GameState, house_rules: HouseRules) -> Scenario:
    """A fight that was typed takes all the server's house rules."""
    return Scenario(game_of(battle).with_house_rules(battle, house_rules))


def read_scenario(
    data: bytes, house_rules: HouseRules | None = None, reading: Reading | None = None, company: Company | None = None
) -> Scenario:
    """`house_rules` apply where the file names none. Its `fight` may bring those of `company` by name."""
    top = ScenarioKeys.read(parse(data, _EXAMPLE))
    reading = reading or Reading()
    battle = _battle(top, house_rules or {}, company or Company(), reading)
    rounds = tuple((node.line, game_of(battle).read_round(node, reading)) for node in top.rounds)
    return Scenario(battle, rounds, top.hidden, top.options.has("combat"))


def read_typed_sides(sides: tuple[str, str], system: Kind | None, company: Company, reading: Reading) -> Battle:
    return read_sides(*sides, bestiary(), system, reading, company)


def write_scenario(battle: GameState, *, house: bool = True, combat: bool = True, hidden: bool | None = None) -> str:
    """The position as a file. Who plays whom is left out, and so may its house rules or its kind of combat be."""
    data = {**ScenarioKeys.write(hidden=hidden), **game_of(battle).write_battle(battle, house)}
    if not combat and isinstance(options := data.get("options"), dict):
        options.pop("combat", None)
    return dump(data)


def why_it_cannot_start(scenario: str) -> str | None:
    try:
        read_scenario(scenario.encode())
    except Refusal as refusal:
        return re.sub(r"^Line \d+: ", "", str(refusal))
    return None


def summary(battle: GameState) -> list[str]:
    """Who is in it, with the stats that were read, for a post."""
    return game_of(battle).summary(battle, DISCORD)


def write_fight(fight: str) -> str:
    """A file that holds a fight as it was typed, so that its dice are rolled at each reading."""
    return dump(ScenarioKeys.write(fight=fight))


def _battle(top: ScenarioKeys, house_rules: HouseRules, company: Company, reading: Reading) -> GameState:
    if not top.fight:
        game = top.system.read(_named_game) if top.system else _likely_game(top)
        return game.read_battle(top, house_rules, reading)
    for key in ("system", "options", "sides", "fronts"):
        if top.has(key):
            raise top.at(key).error(f"give fight or {key}, not both. Like fight: 2d6 orcs vs 6 kobolds")
    typed = top.fight.read(lambda text: read_typed_sides(split_sides(text), None, company, reading))
    return typed_scenario(typed, house_rules).battle


def _named_game(text: str) -> AnyGame:
    typed = re.sub(r"\W", "", names.key(text).replace("&", "n").replace("and", "n"))
    for game in GAMES.values():
        if typed in game.spellings:
            return game
    raise Invalid(f"There is no system called {quoted(text)}. Use {' or '.join(GAMES)}.")


def _likely_game(top: ScenarioKeys) -> AnyGame:
    return GAMES["tnt" if any(side.has("fighters") for side in top.sides.items()) else "d6"]
