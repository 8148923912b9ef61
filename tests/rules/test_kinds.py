"""Lists of kinds that mypy cannot check for a missing one."""

from typing import get_args

import pytest

from rules import ScriptedDice, d6
from rules.d6.effects import EFFECTS
from rules.tnt.effects import LASTING, Does, Effect, EffectAmount, Part
from rules.tnt.effects.applying import Use, apply_effect
from rules.tnt.field import Field
from tests.rules.tnt.skirmish import Skirmish, hero, orc


def apply_to_orc(field, does):
    effect = Effect(does, (Part(does, EffectAmount(plus=3)),))
    return apply_effect(field, Use("test", effect), [1], ScriptedDice(()))


@pytest.mark.parametrize("does", get_args(Does))
def test_every_kind_of_effect_applies_and_only_damage_hurts_at_once(does):
    field = Field(Skirmish(hero(), orc()).battle)
    [result] = apply_to_orc(field, does)
    assert (result.what == "condition") == (does in LASTING)
    assert field.fighters[1].life == (15 if does == "damage" else 18)


def test_an_unknown_kind_of_effect_is_a_fault_and_hurts_nobody():
    field = Field(Skirmish(hero(), orc()).battle)
    with pytest.raises(AssertionError, match="teleport"):
        apply_to_orc(field, "teleport")
    assert field.fighters[1].life == 18


def test_every_d6_effect_can_be_offered():
    assert get_args(d6.model.Effect) == EFFECTS
