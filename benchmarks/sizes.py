"""Cost at ten times the size, and the slowest that the limits allow."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks.report import report, timed
from bot.battle.scenarios import read_scenario
from bot.files.bestiary import bestiary
from bot.files.yaml_tree import MOST_BYTES
from bot.games.registry import game_of
from rules import RandomDice, Refusal, limits
from rules.notation.fights import read_fight
from tests.examples import BRION

Work = Callable[[], object]


def growth(small: Work, large: Work) -> float:
    """The median of pairs taken back to back, with the small case run ten times so that both last as long."""
    return median(10 * timed(large)[0] / timed(lambda: [small() for _ in range(10)])[0] for _ in range(21))


def a_round(line: str) -> Work:
    battle = read_fight(line, bestiary())
    game = game_of(battle)
    return lambda: [game.apply(battle, game.status(battle).next_step, RandomDice(Random(seed))) for seed in range(10)]


def mixed(each: int, kinds: int) -> str:
    side = "\n".join(f"{each} kind{n} HD {n % 9 + 2}+{n % 2}" for n in range(kinds))
    return f"A: {side}\nvs B: {side}"


def melee(monsters: int) -> str:
    return "\n".join(BRION.replace("Brion", f"Hero{n}") for n in range(monsters // 4)) + f" vs {monsters} goblins MR 15"


def a_file(fighters: int) -> Work:
    side = "".join(f"  - {{name: Imp{n}, mr: 15, armor: 5, weapon: 3D+1}}\n" for n in range(fighters // 2))
    return lambda: read_scenario(f"sides:\n- fighters:\n{side}- fighters:\n{side.replace('Imp', 'Rat')}".encode())


def a_roster(fighters: int) -> Work:
    side = "\n".join(f"Imp{n} MR 15, spear 3D+1, armor 5" for n in range(fighters // 2))
    return lambda: read_fight(f"{side}\nvs {side.replace('Imp', 'Rat')}", bestiary())


def rooms(count: int) -> str:
    furniture = "There is a chair, a desk, a rug, a lamp, a bed, a jug, a stool, a box, a bell and a broom."
    return "party vs " + "".join(f"{furniture} Two imps wait here, MR {n + 5} each.\n" for n in range(count))


for name, make in {
    "a d6 round, 1,000 to 10,000 troops of 5 hit dice": lambda n: a_round(mixed(200 * n, 5)),
    "a d6 round, 10 to 100 kinds of troop": lambda n: a_round(mixed(10, 10 * n)),
    "a T&T turn, 20 to 200 fighters": lambda n: a_round(melee(16 * n)),
    "reading a roster, 10 to 100 lines a side": lambda n: lambda: read_fight(mixed(10, 10 * n), bestiary()),
    "reading a roster, 50 to 500 fighters": lambda n: a_roster(50 * n),
    "drafting a page, 10 to 100 rooms": lambda n: lambda: read_fight(rooms(10 * n), bestiary()),
    "reading a file, 50 to 500 fighters": lambda n: a_file(50 * n),
}.items():
    ratio = growth(make(1), make(10))
    report(name, f"{ratio:.1f} times the cost", "10, give or take a fifth for noise", ratio <= 12)


def refuse(text: str) -> None:
    with suppress(Refusal):
        read_scenario(text.encode())


for name, text in {
    "a file of nothing but values": "- a\n" * (MOST_BYTES // 4),
    "an alias bomb": "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
    "a file full of rosters": "sides:\n- troops:\n" + f"  - {'1 orc, ' * 500}\n" * 590 + "- troops: 1 orc",
    "a file full of stat lines": "sides:\n- fighters:\n"
    + f"  - imp MR 5{', a' * 1300}\n" * 499
    + "- fighters: rat MR 5",
    "a file full of figures": "sides:\n- fighters:\n"
    + f"  - imp MR 5{', armor 5' * 90}{', a' * 1000}\n" * 499
    + "- fighters: rat MR 5",
}.items():
    print(f"       {name}: read or refused in {timed(lambda text=text: refuse(text))[0]:.2f} s", flush=True)
for name, line in {
    "d6": f"{limits.TROOPS} orcs vs {limits.TROOPS} elves",
    "T&T": "250 a MR 50 1D armor 999 vs 250 b MR 50 1D armor 999",
}.items():
    battle = read_fight(line, bestiary())
    battle = replace(battle, multiplier=1) if name == "d6" else battle
    seconds, _ = timed(lambda b=battle: game_of(b).apply(b, game_of(b).fight_to_end, RandomDice(Random(0))))
    print(f"       one tap of Fight to the end at the limits, {name}: {seconds:.2f} s", flush=True)
