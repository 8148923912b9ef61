"""Exact d6 odds against icepool, and simulated T&T odds against the clock."""

from functools import partial
from importlib.resources import files
from statistics import median

from benchmarks import reference
from benchmarks.report import report, timed
from bot.battle.odds import BUDGET, converted, first_forecasts, forecast
from bot.battle.scenarios import read_scenario
from bot.games.tnt.combat import COMBATS, with_combat
from bot.text.markup import TERMINAL
from rules.d6.scores import score_chances
from rules.tnt import Battle
from rules.tnt.fighters import monster
from rules.tnt.setup import set_up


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

ambush = read_scenario(files("bot").joinpath("examples", "goblin-ambush.yaml").read_bytes()).battle
seconds, odds = timed(lambda: forecast(ambush, TERMINAL, BUDGET, seed=1).data)
figure = f"±{odds['margin'] * 100:.2f} points in {seconds:.1f} s, {odds['fights'] / seconds:.0f} fights a second"
report("the goblin ambush", figure, "±2 points in 5 s", odds["margin"] <= 0.02 and seconds <= 5)

converting, _ = timed(lambda: converted(ambush))
figure = f"{converting / seconds:.2f} times as long as its odds ({converting:.1f} s)"
report("converting the ambush", figure, "2 times", converting <= 2 * seconds)


first, [rough] = timed(lambda: first_forecasts([ambush], TERMINAL))
figure = f"±{rough.data['margin'] * 100:.0f} points in {first:.2f} s"
report("a first verdict on the ambush", figure, "1 s", first <= 1)

delvers = ambush.fighters[:5]
for name, battle in {
    "the ambush": ambush,
    "its delvers against 5 of MR 30": set_up(Battle(ambush.sides, (*delvers, *[monster("Orc", 1, 30)] * 5))),
    "Freya and Olaf against MR 56": set_up(Battle(ambush.sides, (*delvers[1:3], monster("Troll", 1, 56)))),
}.items():
    (slow, _), (quick, odds) = (
        timed(partial(forecast, with_combat(battle, combat), TERMINAL, 60, seed=1)) for combat in COMBATS
    )
    figure = (
        f"{quick / slow:.2f} of the time by saving rolls ({quick:.2f} s for {odds.data['fights']} fights, {slow:.2f} s)"
    )
    report(f"standard odds to ±2, {name}", figure, "0.2", quick / slow <= 0.2)
