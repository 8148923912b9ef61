"""A key that would do nothing where it stands is not passed over in silence."""

import pytest

from bot.battle.scenarios import read_scenario
from rules import Refusal
from rules.notation.reading import Reading

D6 = "sides: [{troops: 12 orcs}, {troops: 6 kobolds}]\n"
TNT = "sides: [{fighters: [{name: Ada, ca: 12, adds: 4, con: 9, aim: Ogre}]}, {fighters: [ogre MR 20]}]\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (D6 + "options: {falls: [orcs]}", "Line 2: falls goes with under_way"),
        (D6 + "options: {former_names: [{name: rats, was: troop, fate: fell}]}", "former_names goes with under_way"),
        (TNT + "rounds: [{orders: [{who: Ada, attack: Ogre, points: 3}]}]", "Line 2: points goes with cast"),
    ],
)
def test_a_misplaced_key_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read_scenario(text.encode())


def test_a_characters_aim_is_said_to_be_unused():
    reading = Reading()
    assert read_scenario(TNT.encode(), reading=reading).battle.aims == ()
    assert reading.remarks == ["Ada is a character, and picks its own targets, so aim was not used."]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (D6 + "rounds: [{rolls: 6 3 2 1 vs 6 2; 5 vs 4}]", "Line 2: only the first front's dice were used."),
        (TNT + "rounds: [{orders: [{who: Ada, attack: Ogre, cost: 3}]}]", "Line 2: cost goes with cast"),
        (TNT + "rounds: [{orders: [{who: Ada, attack: Ogre, attribute: LK}]}]", "Line 2: attribute goes with stunt"),
    ],
)
def test_what_a_script_does_not_use_is_said(text, remark):
    reading = Reading()
    assert len(read_scenario(text.encode(), reading=reading).rounds) == 1
    assert reading.remarks[-1].startswith(remark)
