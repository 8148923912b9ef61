"""A T&T battle's odds, and making its monsters stronger or weaker. Their size is the MR of the strongest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from bot.games.answers import Forecast
from bot.games.game import GameState
from bot.games.tnt.powers import with_powers
from bot.games.tnt.text.position import kind_of
from bot.text.markup import Markup, Passage, paragraphs
from bot.text.odds import chance_data, chance_lines, fall_lines, margin_words
from rules.dice import Dice
from rules.errors import Illegal
from rules.estimates import OutOfTime, is_sharp
from rules.tnt import Battle, actions
from rules.tnt.tactics import scaling
from rules.tnt.tactics.odds import odds
from rules.tnt.tactics.standing_orders import never_used

_MOST_NAMED = 6


def forecast(state: Battle, generator: Random, past: Callable[[float], bool], markup: Markup) -> Forecast:
    found = odds(state, generator, lambda: past(1))
    lines = [
        *chance_lines(found, markup),
        f"{found.rounds:,.1f} turns on average",
        *fall_lines(found.falls, markup),
        f"Estimated from {found.fights:,} simulated fights on standing orders. {margin_words(found)}",
    ]
    standing = (fighter for fighter in state.fighters if fighter.stands)
    left_out = {kind_of(one) if one.monster else one.name: unused for one in standing if (unused := never_used(one))}
    title = "Odds in standard combat" if state.house.standard_combat else "Odds by saving rolls"
    passage = Passage(title, paragraphs(lines, _left_out_lines(left_out, markup)), "status")
    data = chance_data(found, exact=False)
    data |= {"expected_rounds": found.rounds, "fights": found.fights, "left_out": left_out}
    return Forecast(passage, data, found.sides, found.survivors, final=is_sharp(found.margin, found.fall_margin))


def _left_out_lines(left_out: Mapping[str, list[str]], markup: Markup) -> list[str]:
    lines = [f"{markup.name(who)}: {markup.names(unused, _MOST_NAMED)}" for who, unused in left_out.items()]
    if len(lines) > _MOST_NAMED:
        lines[_MOST_NAMED:] = [f"and those of {len(lines) - _MOST_NAMED} more"]
    return [markup.bold("Left out of these odds"), *lines] if lines else []


def foes_in_words(state: Battle) -> str:
    different = sorted(set(ratings(state).values()), reverse=True)
    shown = ", ".join(map(str, different[:4]))
    return f"MR {shown}…" if len(different) > 4 else f"MR {shown}"


def ratings(state: Battle) -> dict[str, int]:
    return {state.fighters[i].name: state.fighters[i].max_life for i in scaling.foes(state)}


def edits_to(state: Battle, wanted: Battle) -> list[actions.Edit]:
    now = ratings(state)
    return [actions.Edit(name, "max_life", mr) for name, mr in ratings(wanted).items() if mr != now[name]]


@dataclass(frozen=True, slots=True)
class Conversion:
    battle: GameState
    scale: float
    printed: dict[str, int]  # each monster's MR, by its name
    used: dict[str, int]


def converted(state: GameState, dice: Dice, out_of_time: OutOfTime) -> Conversion:
    powered = with_powers(state)
    if not (isinstance(state, Battle) and isinstance(powered, Battle)):
        raise Illegal("Only T&T monsters are converted, like ogre MR 80, and this fight is d6. Leave convert out.")
    scale = scaling.conversion_scale(powered, dice, out_of_time)
    scaled = scaling.scaled(state, scale)
    return Conversion(battle=scaled, scale=scale, printed=ratings(state), used=ratings(scaled))
