"""Rosters as people type them: tests/data/inputs.yaml, and more of each kind."""

from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.bestiary import bestiary
from rules import Refusal
from rules.notation import options
from rules.notation.fights import read_fight, read_fighters, read_troops
from rules.notation.sheets import read_character, write_character
from tests.examples import read
from tests.readers import TEXT_READERS

INPUTS = read("inputs.yaml")


def pasted(text):
    """The text, and the same as phones and editors change it."""
    return [
        text,
        text.replace(" ", "\u00a0"),
        f"  {text}  \r\n",
        f"```\n{text}\n```",
        text.upper() if "ë" not in text else text,
    ]


@pytest.mark.parametrize("case", INPUTS["troops"], ids=lambda case: case["text"])
def test_troops(case):
    for text in pasted(case["text"]):
        if "refused" in case:
            with pytest.raises(Refusal, match=case["refused"]):
                read_troops(text, bestiary())
        else:
            assert [[troop.count, troop.halves / 2] for troop in read_troops(text, bestiary()).troops] == case["is"], (
                text
            )


@pytest.mark.parametrize("line", INPUTS["fights"])
def test_fights(line):
    for text in pasted(line):
        sides = read_fight(text, bestiary()).fronts[0].sides
        assert [(side.standing, side.halves, side.home) for side in sides] == [(12, 24, False), (6, 6, True)], text


@pytest.mark.parametrize("case", INPUTS["monsters"], ids=lambda case: case["text"])
def test_monsters(case):
    for text in pasted(case["text"]):
        if "refused" in case:
            with pytest.raises(Refusal, match=case["refused"]):
                read_fighters(text, 1)
            continue
        found = read_fighters(text, 1)
        one = found[0]
        figures = {"count": len(found), "mr": one.max_life, "weapon": one.weapon.rating}
        figures |= {"armor": one.armor - one.shield, "shield": one.shield, "adds": one.adds}
        assert figures == {"armor": 0, "shield": 0, "adds": None} | case["is"], text


@pytest.mark.parametrize("line", INPUTS["characters"])
def test_characters(line):
    for text in pasted(line):
        character = read_character(text)
        sheet = character.sheet
        assert (sheet.name.title(), sheet.level, sheet.ca, sheet.adds, sheet.protection, sheet.weapon.rating) == (
            "Brion",
            2,
            18,
            24,
            36,
            "5D+1",
        ), text
        assert read_character(write_character(character), character.name) == character


@pytest.mark.parametrize("line", INPUTS["deadlines"])
def test_deadlines(line):
    assert {options.read_duration(text) for text in pasted(line)} == {36 * 3600}


@pytest.mark.parametrize("text", ["6 3 2 1 vs 6", "6,3,2,1 v 6", "6321 / 6", "[6, 3, 2, 1] versus [6]", "⚅⚂⚁⚀ vs ⚅"])
def test_real_dice(text):
    assert options.read_rolls(text) == (((6, 3, 2, 1), (6,)),)


@pytest.mark.parametrize(
    ("text", "change"), [("12", (12, False)), ("+ 3", (3, True)), ("– 3", (-3, True)), ("=-3", (-3, False))]
)
def test_a_value_or_a_change(text, change):
    assert options.read_change(text) == change


def test_defence_after_a_numbered_name():
    assert options.read_defence("Sergeant 3, Soldier 2 2").against == (("Sergeant", 3), ("Soldier 2", 2))
    with pytest.raises(Refusal, match="How many adds against Soldier 2"):
        options.read_defence("Soldier 2", ["Soldier 2"])


@pytest.mark.parametrize(
    ("reader", "text", "words"),
    [
        ("deadline", "36", "Add a unit"),
        ("deadline", "3 months", "cannot read"),
        ("fight", "12 orcs", "two sides"),
        ("fight", "1 orc vs 2 orcs vs 3 orcs", "that has 3"),
        ("fight", "3 brutes HD 2 vs ogre MR 50", "both HD and MR"),
        ("fight", "5 orcs vs ogre MR 50", "needs a Monster Rating"),
        ("character", "Brion, warrior, ST 22 DEX 16 CON 14", "needs LK, SPD"),
        ("character", "Brion, ST 22 STR 12 DEX 16 LK 16 SPD 16 CON 14", "more than once"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(reader, text, words):
    with pytest.raises(Refusal, match=words):
        TEXT_READERS[reader](text)


@pytest.mark.parametrize("joint", [", ", "; ", " + ", " and ", " plus ", " led by ", "\n• "])
def test_groups_of_monsters(joint):
    found = read_fighters(f"2 goblins MR 15 spear 3D+1{joint}1 chief MR 30", 1)
    assert [(one.name, one.life, one.weapon.rating) for one in found] == [
        *[("Goblin", 15, "3D+1")] * 2,
        ("Chief", 30, "4D"),
    ]


BODIES = {"": 0, "mail": 12, "mail 12": 12, "leather": 5, "armor 9": 9, "plate 18": 18, "Armour: scale": 8}
SHIELDS = {"": 0, "buckler": 3, "kite shield": 6, "shield 5": 5, "shield 12": 12, "tower shield (7 hits)": 7}
WEAPONS = {"": None, "spear": "3D+1", "flail 4D+2": "4D+2", "club (3 dice)": "3D", "2d6+5": "2D+5"}


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_gear_in_any_mix_and_order(order):
    for pieces in product(BODIES, SHIELDS, WEAPONS):
        gear = ", ".join(filter(None, (pieces[place] for place in order)))
        sheet = read_character(f"Al, warrior, ST 9 DEX 9 LK 9 SPD 9 CON 9, {gear}").sheet
        [imp] = read_fighters(f"imp MR 4, {gear}", 1)
        expected = BODIES[pieces[0]], SHIELDS[pieces[1]], WEAPONS[pieces[2]] or "1D"
        assert (sheet.body_armor, sheet.shield, sheet.weapon.rating) == expected, gear
        assert (imp.armor - imp.shield, imp.shield, imp.weapon.rating) == expected, gear


def test_a_monster_called_special_is_not_taken_for_a_stat_line():
    assert [one.name for one in read_fighters("orc MR 20\nSpecial guard: MR 30", 1)] == ["Orc", "Special guard"]


def test_the_bestiary():
    halves = {"orc": 2, "kobold": 1, "giant rat": 1, "goblin": 1, "hobgoblin": 3, "ogre": 9, "bandit": 2}
    assert {name: bestiary().find(name).halves for name in halves} == halves and len(bestiary().beasts) >= 60
    for beast in bestiary().beasts:
        [troop] = read_troops(f"3 {beast.plural}", bestiary()).troops
        assert (troop.count, troop.halves, troop.undead, troop.assumed) == (3, beast.halves, beast.undead, True)
    [stated] = read_troops("2 ghouls HD 5", bestiary()).troops
    assert (stated.halves, stated.undead, stated.assumed) == (10, True, False)


WORDS = [
    word
    for kind in INPUTS.values()
    for case in kind
    for word in (case["text"] if isinstance(case, dict) else case).split()
]
NEARLY_RIGHT = st.lists(
    st.sampled_from([*WORDS, "vs", "led by", "\n", ",", "(", ")"]) | st.text(max_size=3), max_size=14
).map(" ".join)


@pytest.mark.parametrize("reader", TEXT_READERS)
@given(text=st.text() | NEARLY_RIGHT)
def test_any_text_gives_a_reading_or_a_refusal(reader, text):
    try:
        assert TEXT_READERS[reader](text) is not None
    except Refusal as refusal:
        assert str(refusal)
