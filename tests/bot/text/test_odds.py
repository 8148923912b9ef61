from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.battle.odds import forecast
from bot.battle.scenarios import read_scenario
from bot.files.bestiary import bestiary
from bot.text.markup import TERMINAL
from bot.text.odds import verdict
from cogs.ui.pictures.charts import _bars, draw_survivors
from rules import d6
from rules.d6 import odds as solver
from rules.notation.fights import read_fight
from tests.examples import AMBUSH


@pytest.mark.parametrize(
    ("win", "words"),
    [
        ((0.97, 0.03), "An almost certain win for Elves."),
        ((0.2, 0.8), "A likely win for Orcs."),
        ((0.6, 0.4), "A close fight, with the edge to Elves."),
        ((0.45, 0.5), "An even fight."),
        ((0.1, 0.2), "Most likely a draw."),
    ],
)
def test_the_verdict(win, words):
    assert verdict(SimpleNamespace(sides=("Elves", "Orcs"), win=win, draw=1 - sum(win)), TERMINAL) == words


def test_d6_odds_open_with_the_verdict_and_name_who_will_fall():
    odds = forecast(read_fight("1 elf led by Ada, level 1 thief, 2 hp vs 30 orcs", bestiary()), TERMINAL)
    lines = odds.passage.lines
    assert lines[0] == "An almost certain win for Orcs." and lines[1] == "Ada will probably fall."
    assert any(line.startswith("Ada falls ") for line in lines)


def test_the_chart_has_the_fronts_that_are_still_fighting():
    lines = ("2 elves vs 2 orcs", "3 dwarves vs 3 goblins", "4 bandits vs 4 kobolds")
    over, *others = (read_fight(line, bestiary()).fronts[0] for line in lines)
    over = over.with_side(1, replace(over.sides[1], left="routed"))
    odds = forecast(d6.Battle((over, *others)), TERMINAL)
    alt = draw_survivors(odds.groups, odds.survivors).alt
    assert [name in alt for name in ("Elves", "Dwarves", "Kobolds")] == [False, True, True]


def test_bars_that_share_are_labelled_with_their_range():
    bars = _bars(dict.fromkeys(range(23), 1 / 23))
    assert list(bars)[:3] == ["0", "1–3", "4–6"] and list(bars)[-1] == "22"
    assert sum(bars.values()) == pytest.approx(1)


def test_the_ambush_stops_once_its_winner_is_sharp_and_states_both_margins():
    odds = forecast(read_scenario(AMBUSH.read_bytes()).battle, TERMINAL, budget=600, seed=1)
    data = odds.data
    assert odds.final and data["fights"] <= 450 and data["margin"] <= 0.02 < data["fall_margin"] <= 0.05
    words = f"Winning is ±{data['margin'] * 100:.1f} points, and falling ±{data['fall_margin'] * 100:.1f} points"
    assert words in " ".join(odds.passage.lines)


def test_simulated_d6_odds_go_on_until_a_heros_fall_is_within_its_margin(monkeypatch):
    battle = read_fight("Ada, level 1 thief, 2 hp\nBo, level 6 fighter, 60 hp vs 6 orcs", bestiary())
    exact = forecast(battle, TERMINAL, budget=600).data
    monkeypatch.setattr(solver, "MOST_POSITIONS", 0)
    estimate = forecast(battle, TERMINAL, budget=600, seed=1).data
    assert estimate["margin"] < estimate["fall_margin"] <= 0.05
    assert estimate["falls"]["Ada"] == pytest.approx(exact["falls"]["Ada"], abs=estimate["fall_margin"])
