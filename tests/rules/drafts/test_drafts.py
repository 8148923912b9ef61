"""Which texts act at once and which are drafts, and what the drafts say: tests/data/drafts.yaml."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.campaign.library import read_library
from bot.files.bestiary import bestiary
from rules import Refusal, ScriptedDice
from rules.notation.fights import read_fight, read_fighters, read_side, read_sides
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Noted, Reading, Unconfirmed, with_notes
from tests.examples import read

CASES = read("drafts.yaml")
WARRIOR = "Al, warrior, ST 15 DEX 15 LK 14 SPD 12 CON 12\n"


def troops(text, reading):
    side = read_side(text, bestiary(), reading)
    heroes = [replace(hero, notes=()) for hero in side.heroes]
    return [(troop.count, troop.name.strip('"'), troop.halves) for troop in side.troops], heroes


READERS = {
    "monsters": lambda text, reading: read_fighters(text, 1, reading),
    "troops": troops,
    "sheets": lambda text, reading: read_pasted_character(text, None, reading),
    "sheet_fields": lambda text, reading: read_pasted_character(WARRIOR + text, None, reading),
}


def asking():
    return replace(Reading().trial(), asks=True)


def cases(key):
    listed = [(kind, case) for kind in READERS for case in CASES[kind] if key in case]
    return pytest.mark.parametrize(("kind", "case"), listed, ids=[case["text"][:50] for _, case in listed])


def draft_of(reader, text):
    with pytest.raises(Unconfirmed) as stopped:
        reader(text, replace(asking(), dice=ScriptedDice([])))  # no die is rolled for a draft
    return stopped.value.draft


@cases("at_once")
def test_notation_and_stat_lines_act_at_once(kind, case):
    assert READERS[kind](case["text"], asking()) == READERS[kind](case["at_once"], asking())


@cases("draft")
def test_anything_else_is_a_draft_whose_lines_act_at_once(kind, case):
    draft = draft_of(READERS[kind], case["text"])
    assert draft.line == case["draft"]
    assert case.get("doubt", "") in " ".join(draft.doubts)
    assert READERS[kind](draft.joint.join(draft.texts), asking())


def test_with_nobody_to_ask_the_draft_is_a_warning_and_its_notes_stay_words():
    reading = Reading()
    prose = "It breathes fire (damage 3D), has CON 5, and saves vs poison at HD 2 or MR 7."
    [drake] = read_fighters(f"Drake MR 40. {prose}", 1, reading)
    assert reading.remarks[0] == "I read this as: Drake MR 40"
    assert drake == replace(read_fighters("Drake MR 40", 1)[0], notes=(f"“{prose}”",))


def test_each_note_stays_with_its_group():
    thug, boss = read_fighters("A thug (MR 18) sleeps here. He snores.\nBoss MR 30. She is awake.", 1)
    assert (thug.notes, boss.notes) == (("“A thug (MR 18) sleeps here. He snores.”",), ("“She is awake.”",))


@pytest.mark.parametrize(
    ("fight", "lines"),
    [
        ("Two ogres wait. They fight against you at MR 40 each.", "party vs 2 ogres MR 40"),
        ("Six orcs are here. vs Four gnolls are there.", "6 orcs vs 4 gnolls"),
        ("9 orcs vs Imp\nHD 2\nIt is weak vs iron, and strong vs fire.", "9 orcs vs Imp HD 2"),
        (
            "party vs Two imps wait here, MR 9 each surprised at far range",
            "party vs 2 imps MR 9; surprised; at far range",
        ),
    ],
)
def test_a_fight_keeps_its_sides_and_its_ending(fight, lines):
    assert draft_of(lambda text, reading: read_fight(text, bestiary(), reading=reading), fight).line == lines


@pytest.mark.parametrize(
    ("fight", "surprised", "distance"),
    [
        ("party surprised vs imp MR 9", 0, 0),
        ("party vs imp MR 9 at far range, surprised", 1, 1),
    ],
)
def test_a_side_may_be_surprised(fight, surprised, distance):
    battle = read_fight(fight, bestiary(), reading=asking())
    assert (battle.surprised, battle.apart, [one.name for one in battle.fighters]) == (surprised, distance, ["Imp"])


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("troops", "The room is empty, and it smells.", "no MR, hit dice or known monster"),
        ("sheets", "She is tall.\nShe is kind.", "no attributes"),
        ("monsters", "ogre MR 50, 2d8", "six-sided"),
        ("troops", "3 brutes HD 2, 4 snarks", "hit dice of “snarks”"),
    ],
)
def test_text_with_no_anchor_or_a_typed_mistake_is_refused(kind, text, words):
    with pytest.raises(Refusal, match=words):
        READERS[kind](text, asking())


def test_a_library_drafts_only_what_is_no_entry():
    text = "zweihander 6D+2\n\nFen Imps\n\nMonster Rating: 15\n\nThey steal boots.\n\nsnark HD 3"
    draft = draft_of(lambda text, reading: read_library(text.encode(), reading), text)
    assert draft.line == "zweihander 6D+2; Fen Imp MR 15; snark HD 3"
    assert "Fen Imp MR 15\nnote: “They steal boots.”" in [row.text for row in read_library(text.encode(), Reading())]


WORDS = sorted(
    {word for kind in CASES.values() for case in kind for word in case["text"].replace("\n", " \n ").split(" ")}
)


@pytest.mark.parametrize("kind", ["monsters", "troops", "sheets"])
@given(text=st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_a_draft_never_needs_another(kind, text):
    try:
        READERS[kind](text, asking())
    except Unconfirmed as stopped:
        *name, lines = stopped.draft.texts
        answered = replace(asking(), answers=stopped.draft.questions)
        assert read_pasted_character(lines, *name, answered) if name else READERS[kind](lines, answered)
    except Refusal as refusal:
        assert str(refusal)


def test_groups_of_one_name_keep_their_own_notes():
    found = read_fighters("An imp (MR 5) is here.\nAn imp (MR 6) is there.", 1)
    assert [imp.notes for imp in found] == [("“An imp (MR 5) is here.”",), ("“An imp (MR 6) is there.”",)]


def test_a_side_that_waits_for_players_may_have_a_wordy_name():
    assert read_fight("our heroes vs imp MR 5", bestiary(), reading=asking()).sides[0] == "Our heroes"


def accepted(text):
    """Its draft, and the battle that Start then gives."""
    with pytest.raises(Unconfirmed) as stopped:
        read_fight(text, bestiary(), reading=asking())
    draft = stopped.value.draft
    answered = replace(asking(), answers=draft.questions)
    return draft, read_sides(*with_notes(draft.texts, draft.notes), bestiary(), reading=answered)


@pytest.mark.parametrize("name", ["Na", "Iron Shield"])
def test_a_side_whose_name_ends_in_a_label_keeps_it_before_a_drafts_count(name):
    _, battle = accepted(f"party vs {name}: Harpy; MR: 45; Number: 3")
    assert battle.sides[1] == name and len(battle.fighters) == 3


def test_a_draft_that_leaves_out_the_only_mr_guesses_none_and_is_a_d6_fight():
    draft, battle = accepted("5 knights vs 3 orcs (2d4)0MR 20")
    assert not draft.questions and "MR 20" in draft.doubts[0] and battle.kind == "d6"


def test_a_note_goes_under_its_own_name_and_not_a_longer_one():
    sides = with_notes(["3 pirates", "2 rats"], [Noted("rats", "They squeak."), Noted("rat", "One is white.")])
    assert sides == ["3 pirates", "2 rats\nnote: “They squeak.”\nnote: “One is white.”"]
