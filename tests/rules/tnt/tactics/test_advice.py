from itertools import count, product
from random import Random

import icepool
import pytest

from bot.battle.scenarios import read_scenario
from bot.files.bestiary import bestiary
from rules import RandomDice, tnt
from rules.notation.fights import read_fight
from rules.tnt.damage import taken
from rules.tnt.field import Field
from rules.tnt.model import Split
from rules.tnt.tactics import advice
from rules.tnt.tactics.chances import chance_to_roll, mean_taken
from rules.tnt.tactics.odds import odds
from tests.examples import AMBUSH, BRION, CIRRETH

BRION_AT, LEADER_AT = 0, 5


@pytest.fixture
def ambush():
    return Field(read_scenario(AMBUSH.read_bytes()).battle)


def test_a_roll_that_needs_9():
    assert round(chance_to_roll(9), 3) == 0.376


def test_saving_rolls_agree_with_icepool():
    later = icepool.Die(
        [a + b + icepool.Again if a == b else a + b for a, b in product(range(1, 7), repeat=2)],
        again_depth=12,
        again_end=0,
    )
    first = icepool.Die(
        [0 if a + b == 3 else later + a + b if a == b else a + b for a, b in product(range(1, 7), repeat=2)]
    )
    for needed in range(1, 25):
        assert chance_to_roll(needed) == pytest.approx(float(first.probability(">=", needed)), abs=1e-9)


@pytest.mark.parametrize(("bonus", "armor", "spite"), list(product((-9, 0, 5), (0, 9, 30), (True, False))))
def test_mean_damage_matches_every_roll(bonus, armor, spite):
    rolls = list(product(range(1, 7), repeat=3))
    mean = sum(taken(max(0, sum(faces) + bonus), armor, faces.count(6) * spite) for faces in rolls) / len(rolls)
    assert mean_taken(3, bonus, armor, spite=spite) == pytest.approx(mean)


def test_brions_12_attack_adds_against_the_leader_buy_no_more_than_6(ambush):
    five, six, twelve = (advice.prospect(ambush, BRION_AT, "attack", LEADER_AT, Split(n)).chance for n in (5, 6, 12))
    assert five < six == twelve == 34 / 36


def test_most_damage_is_the_best_of_every_split():
    field = Field(read_fight(f"{BRION} vs leader MR 30 armor 16", bestiary()))
    best = max(range(13), key=lambda n: advice.prospect(field, 0, "attack", 1, Split(n, 24 - n)).expected)
    assert advice.suggest(field, 0, "most damage").attack == best > 0


def test_least_risk_is_the_best_of_every_sharing():
    field = Field(read_fight(f"{BRION} vs ogre MR 24 9D, wolf MR 21 8D", bestiary()))

    def risk(ogre, wolf):
        return sum(threat.expected for threat in advice.threats(field, 0, Split(defence=((1, ogre), (2, wolf)))))

    shares = dict(advice.suggest(field, 0, "least risk").against)
    assert risk(shares.get("Ogre", 0), shares.get("Wolf", 0)) == pytest.approx(min(risk(n, 12 - n) for n in range(13)))


def test_odds_agree_with_seeded_play():
    battle, dice = read_fight(f"{CIRRETH} vs goblin MR 12 2D armor 9", bestiary()), RandomDice(Random(9))
    found = odds(battle, Random(1), lambda: False)
    ends = [tnt.apply(battle, tnt.actions.FightToEnd(), dice)[0] for _ in range(1500)]
    assert found.margin <= 0.02 and 0.1 < found.win[0] < 0.95
    assert found.win[0] == pytest.approx(sum(end.victor == 0 for end in ends) / 1500, abs=0.045)
    assert found.falls["Cirreth"] == pytest.approx(1 - found.win[0])


def test_odds_stop_when_time_is_up_and_say_how_rough_they_are(ambush):
    ticks = count()
    found = odds(ambush.freeze(), Random(1), lambda: next(ticks) > 200)
    assert 0 < found.fights < 50 and found.margin > 0.1
