"""Simulated odds against an exact calculation, and what they leave out."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from bot.games.tnt.powers import with_powers
from rules import tnt
from rules.notation.fights import read_fighters
from rules.tnt.model import Stance
from rules.tnt.setup import set_up
from rules.tnt.tactics.odds import odds
from rules.tnt.tactics.standing_orders import never_used
from tests.rules.tnt.skirmish import hero, orc


def throws(dice):
    """The chance of each sum and number of 6s."""
    counts = Counter((sum(faces), faces.count(6)) for faces in product(range(1, 7), repeat=dice))
    return [(total, sixes, count / 6**dice) for (total, sixes), count in counts.items()]


def exact_duel(con, bonus, armor, rating, spite):
    """The chances that a delver with 2D, or a monster with 2D, is left standing alone. It uses none of the rules."""
    pairs = list(product(throws(2), repeat=2))

    @cache
    def chances(con, mr):
        if con <= 0 or mr <= 0:
            return float(con > 0), float(mr > 0)
        after = Counter()
        for (ours, our_sixes, p), (theirs, their_sixes, q) in pairs:
            lead = ours + bonus - theirs - (mr + 1) // 2
            after[con - max(-lead - armor, their_sixes * spite), mr - max(lead, our_sixes * spite)] += p * q
        moves_on = 1 - after.pop((con, mr), 0)
        return tuple(sum(p * chances(*state)[side] for state, p in after.items()) / moves_on for side in (0, 1))

    return chances(con, rating)


@pytest.mark.parametrize(("adds", "armor", "spite"), [(6, 0, True), (4, 4, True), (5, 2, False)])
def test_the_odds_of_a_standard_duel_agree_with_an_exact_calculation(adds, armor, spite):
    house = tnt.HouseRules(standard_combat=True, spite=spite)
    battle = set_up(tnt.Battle(("Ada", "Orc"), (hero(con=8, set_adds=adds, armor=armor), orc(mr=16)), house))
    exact = exact_duel(8, adds + 1, armor, 16, spite)
    found = odds(battle, Random(1), lambda: False)
    assert 0.2 < exact[0] < 0.8 and found.margin <= 0.02
    assert found.win == pytest.approx(exact, abs=found.margin)


def test_what_standing_orders_never_use():
    wizard = "Wiz, wizard, ST 9 DEX 9 LK 9 SPD 9 CON 9 INT 14 WIZ 9, spells: Vorpal Blade, items: salve (heal 1D), rope"
    drake = "drake MR 40, 1/2, 2/fear, 3/bite (damage 2), breath (damage 2D, all foes)"
    battle = set_up(tnt.Battle(("Us", "Them"), (*read_fighters(wizard, 0), *read_fighters(drake, 1))))
    caster, monster = with_powers(battle).fighters
    assert never_used(caster) == ["Vorpal Blade", "Take That You Fiend", "salve"]
    assert never_used(replace(caster, stance=Stance(magic=True))) == ["Vorpal Blade"]
    assert never_used(monster) == ["breath", "fear"]
