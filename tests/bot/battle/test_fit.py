from itertools import count, cycle
from random import Random

import pytest

from bot.battle.odds import DIFFICULTIES, fit, fit_lines, forecast
from bot.battle.scenarios import read_scenario
from bot.files.bestiary import bestiary
from bot.games.registry import game_of
from bot.text.markup import TERMINAL
from rules import RandomDice
from rules.errors import OverLimit
from rules.estimates import Estimate, Search, Strength
from rules.notation.fights import read_fight
from rules.tnt.tactics.scaling import wins
from tests.examples import BRION

HEROES = "[{name: Hilde, class: paladin, level: 3, hp: 22}, {name: Tam, class: bard, level: 2, hp: 11}]"


def at(battle, strength):
    return game_of(battle).at_strength(battle, strength)


def test_each_offer_is_the_nearest_though_more_orcs_are_not_always_harder():
    battle = read_scenario(f"sides: [{{name: Party, heroes: {HEROES}}}, {{troops: 12 orcs}}]".encode()).battle
    chances = {orcs: forecast(at(battle, Strength(orcs)), TERMINAL, 60).data["win"][0] for orcs in range(1, 21)}
    assert chances[8] > chances[7] and chances[12] > chances[10]
    for offer, aim in zip(fit(battle), DIFFICULTIES.values(), strict=True):
        nearest = min(chances, key=lambda orcs: abs(chances[orcs] - aim))
        assert (offer.foes, offer.chance, offer.margin) == (f"{nearest} orcs", pytest.approx(chances[nearest]), 0)


def test_where_a_new_ten_of_mr_leaps_over_even_the_nearest_is_offered_with_its_real_chance():
    battle = read_fight(f"{BRION} vs troll MR 83", bestiary())
    offers = fit(battle)
    dice = RandomDice(Random(9))
    for offer in offers:
        chance = sum(wins(at(battle, offer.strength), 0, dice) for _ in range(2_000)) / 2_000
        assert offer.chance == pytest.approx(chance, abs=0.04)
    assert (offers[1].title, offers[1].foes) == ("Nearest to even", "MR 50")
    assert "No strength of these foes comes close to even (50%)" in " ".join(fit_lines(offers, TERMINAL))


def test_a_hopeless_party_is_offered_the_weakest_foes_and_told_so():
    offers = fit(read_fight("2 guards HD 1 vs 3 dragons HD 12", bestiary()))
    assert [(offer.foes, offer.is_close) for offer in offers] == [("1 dragon", False)] * 3
    assert "close to easy (90%) or even (50%) or deadly (20%)" in " ".join(fit_lines(offers, TERMINAL))


def search_of(tenths, out_of_time=lambda: False):
    """The party wins just so many fights in ten at each size."""

    def estimate(size):
        return Estimate(cycle([(turn * 3) % 10 < tenths[size - 1] for turn in range(10)]).__next__)

    return Search(
        lambda strength: strength.size, estimate, size=1, largest=len(tenths), fights=200, out_of_time=out_of_time
    )


def test_a_party_that_beats_every_strength_is_offered_its_hardest():
    assert search_of([10, 10, 10, 8, 9]).nearest([0.5]) == [Strength(4)]


def test_time_that_runs_out_refuses_a_search_only_before_the_crossings_are_found():
    outcomes = []
    for allowed in range(0, 1_500, 25):
        looks = count()
        search = search_of([10, 10, 9, 2, 5, 1, 0], lambda looks=looks, allowed=allowed: next(looks) > allowed)
        try:
            [found] = search.nearest([0.5])
            outcomes.append(search.at(found).chance)
        except OverLimit:
            assert not outcomes
    assert 0 < len(outcomes) < 60 and outcomes[-1] == pytest.approx(0.5, abs=0.01)
