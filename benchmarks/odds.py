"""Exact d6 odds against icepool, and simulated T&T odds against an earlier version."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import reference
from benchmarks.report import report, timed
from bot.battle.odds import converted, first_forecasts, fit, forecast
from bot.battle.scenarios import read_scenario
from bot.games.tnt.combat import COMBATS, with_combat
from bot.text.markup import TERMINAL
from rules.d6.plan import score_chances
from rules.estimates import is_sharp
from rules.tnt import Battle
from rules.tnt.fighters import monster
from rules.tnt.setup import set_up
from tests.examples import AMBUSH

ROOT = Path(__file__).parents[1]
EARLIER = "9d64327"  # version 1.2.0
COLD_ODDS = """
import time
from pathlib import Path
from bot.{package}.odds import forecast
from bot.{package}.scenarios import read_scenario
from bot.text.markup import TERMINAL

battle = read_scenario(Path("bot/examples/goblin-ambush.yaml").read_bytes()).battle
start = time.perf_counter()
forecast(battle, TERMINAL, seed={seed})
print(time.perf_counter() - start)
"""


def cold_odds(tree: Path | str, package: str, seed: int) -> float:
    """The seconds that the ambush's odds take in that source tree, in a process of their own."""
    program = COLD_ODDS.format(package=package, seed=seed)
    return float(subprocess.run([sys.executable, "-c", program], cwd=tree, capture_output=True, check=True).stdout)


def ours(ones: int, twos: int) -> tuple[float, float]:
    """The median of five runs, each with nothing cached; and the first side's chance."""
    text = f"options: {{multiplier: 1}}\nsides: [{{troops: {ones} a HD 1}}, {{troops: {twos} b HD 2, home: true}}]"
    battle, times = read_scenario(text.encode()).battle, []
    for _ in range(5):
        score_chances.cache_clear()
        seconds, odds = timed(lambda: forecast(battle, TERMINAL).data)
        assert odds["exact"]
        times.append(seconds)
    return median(times), odds["win"][0]


def theirs(ones: int, twos: int) -> tuple[float, float]:
    seconds, (chance, *_) = timed(lambda: reference.icepool_odds(ones, twos))
    return seconds, chance


(quick, chance), (slow, expected) = ours(24, 11), theirs(24, 11)
assert abs(chance - expected) < 1e-9
figure = f"{slow / quick:.0f} times as fast as icepool ({quick * 1000:.0f} ms, {slow:.1f} s)"
report("exact odds, 24 v 11", figure, "100 times", slow / quick >= 100)

(quick, chance), (slow, _) = ours(100, 45), theirs(20, 9)
figure = f"{chance:.6f}, in {quick / slow:.2f} of icepool's time for 20 v 9 ({quick:.2f} s, {slow:.1f} s)"
report("exact odds, 100 v 45", figure, "0.368754, under 1", quick < slow and round(chance, 6) == 0.368754)

ambush = read_scenario(AMBUSH.read_bytes()).battle
seconds, odds = timed(lambda: forecast(ambush, TERMINAL, seed=1).data)
figure = f"±{odds['margin'] * 100:.1f} and ±{odds['fall_margin'] * 100:.1f} points in {seconds:.1f} s"
sharp = is_sharp(odds["margin"], odds["fall_margin"])
report("the goblin ambush, on winning and on falling", figure, "±2 and ±5", sharp)

with TemporaryDirectory() as folder:
    archive = subprocess.run(["git", "archive", EARLIER, "bot", "rules"], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
    runs = [(cold_odds(folder, "services", seed), cold_odds(ROOT, "battle", seed)) for seed in range(3)]
before, now = map(median, zip(*runs, strict=True))
figure = f"{before / now:.1f} times as fast ({now:.1f} s, {before:.1f} s)"
report("the goblin ambush, against version 1.2.0", figure, "3 times", before / now >= 3)

first, [rough] = timed(lambda: first_forecasts([ambush], TERMINAL))
figure = f"±{rough.data['margin'] * 100:.0f} points in {first:.2f} s"
report("a first verdict on the ambush", figure, "1 s", first <= 1)

converting, _ = timed(lambda: converted(ambush))
fitting, _ = timed(lambda: fit(ambush))
print(f"       converting the ambush takes {converting:.1f} s, and fitting it {fitting:.1f} s")

for combat, rating in zip(COMBATS, (39, 32), strict=True):
    orcs = set_up(Battle(ambush.sides, (*ambush.fighters[:5], *[monster("Orc", 1, rating)] * 5)))
    seconds, odds = timed(partial(forecast, with_combat(orcs, combat), TERMINAL, seed=1))
    figure = f"{odds.data['win'][0]:.0%} ±{odds.data['margin'] * 100:.1f}, from {odds.data['fights']:,} fights"
    print(f"       its delvers against five of MR {rating}, {combat}: {figure} in {seconds:.1f} s")
