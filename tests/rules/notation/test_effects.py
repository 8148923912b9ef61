import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.notation.effects import read_ability, read_effect, read_item_effect, standing_effect, write_parts
from rules.notation.library_entries import read_entry, write_entry
from rules.notation.sheets import read_character
from rules.tnt.effects import LASTING, EffectAmount, Part
from rules.tnt.sheet import Item, Spell


def test_several_effects_share_a_duration_and_a_reach():
    effect = read_effect("Damage 2d6 + INT past armour, held, CA −5 for 2 turns; 3 targets")
    assert effect.parts == (
        Part("damage", EffectAmount(dice=2, stats=("INT",)), past_armor=True),
        Part("held"),
        Part("modify", stat="ca", plus=-5),
    )
    assert (effect.turns, effect.targets) == (2, 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("damage lots", "“damage lots”"),
        ("dammage 3D", "“dammage 3D”"),
        ("heal 1d8", "“heal 1d8” .* six-sided"),
        ("damage 3D quickly", "“damage 3D quickly”"),
        ("armor 10", "“armor 10”"),
        ("weapon x1.5", "a whole number"),
        ("CON +4", "for a time"),
        ("heal", "“heal”"),
        ("self", "does nothing"),
        ("damage 3D for 2 turns", "cannot last"),
        ("held for 1 turn, blinded for 2 turns", "one duration"),
        ("held for 1000 turns", "999"),
        ("weapon x11", "10 at most"),
        ("damage 1001D", "1,000 dice"),
        ("held, 26 targets", "25 targets"),
        (", ".join("abcdefghi"), "8 parts"),
        ("x" * 201, "200 characters"),
    ],
)
def test_a_refusal_names_the_word_or_the_limit(text, words):
    with pytest.raises(Refusal, match=words):
        read_effect(text)


@pytest.mark.parametrize("text", ["damaged", "healthy", "selfish", "cursed"])
def test_a_label_may_begin_as_an_effect_does(text):
    assert read_effect(text).parts == (Part("label", label=text),)


@pytest.mark.parametrize("text", ["50 ft", "worth 250 gp", "1d6 uses", "armor piercing", "STR 12 to lift"])
def test_a_description_is_no_effect(text):
    assert read_item_effect(text) is None and standing_effect(text) is None and read_ability(f"thing ({text})") is None


WORDS = (
    "damage heal held weapon armor CA adds ST x2 x0.5 +3 -1 2D 3 each turn for turns , "
    "regenerates cure blinded INT if flees"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_words_are_read_or_refused_and_a_condition_is_written_back(text):
    try:
        parts = read_effect(text).parts
    except Refusal:
        return
    if all(part.does in LASTING and not (part.amount and part.amount.stats) for part in parts):
        assert read_effect(write_parts(parts)).parts == parts


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("Zap (level 2, cost 3, damage 1D, all foes)", Spell("Zap", 2, 3, "damage 1D, all foes")),
        ("spell: Vorpal Blade (weapon x3 for 1 turn)", Spell("Vorpal Blade", 1, None, "weapon x3 for 1 turn")),
        ("salve (heal 1D)", Item("salve", 1, "heal 1D")),
    ],
)
def test_a_library_entry_can_be_a_spell_or_an_item(typed, entry):
    assert read_entry(typed) == entry == read_entry(write_entry(entry))


@pytest.mark.parametrize("changes", ["spells: Zap (cost 1, damage lots)", "items: bomb (damage lots)"])
def test_a_sheet_with_an_unreadable_effect_is_refused_when_it_is_typed(changes):
    with pytest.raises(Refusal, match="“damage lots”"):
        read_character(f"Al, ST 9 DEX 9 LK 9 SPD 9 CON 9, {changes}")
