"""Stat blocks and sheets as they are pasted: tests/data/pasted.yaml."""

from dataclasses import fields, replace

import pytest

from bot.files.bestiary import bestiary
from rules import Refusal
from rules.notation.fights import fighter_side_name, read_fight, read_fighters, read_troops
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Noted, Reading, Unanswered
from rules.notation.sheets import read_character, read_hero, write_character
from tests.dice import GivenFaces
from tests.examples import read

PASTED = read("pasted.yaml")


def cases(kind):
    return pytest.mark.parametrize("case", PASTED[kind], ids=lambda case: case["text"][:50])


def reading_of(case, reader):
    """What the reader gives, or None if it is refused as it should be. Checks the dice and any remark."""
    reading = Reading(GivenFaces(case.get("faces", ())))
    if "refused" in case:
        with pytest.raises(Refusal, match=case["refused"]):
            reader(case["text"], reading)
        return None
    found = reader(case["text"], reading)
    assert [face for rolled in reading.rolled for face in rolled.roll.faces] == case.get("faces", [])
    assert case.get("remark", "") in " ".join(reading.remarks)
    return found


def plain(value):
    if hasattr(value, "__dataclass_fields__"):
        value = [getattr(value, field.name) for field in fields(value) if field.compare and field.name != "effect"]
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def check(case, subject, **derived):
    found = {key: derived[key] if key in derived else getattr(subject, key) for key in case["is"]}
    assert {key: plain(value) for key, value in found.items()} == case["is"]


@cases("troops")
def test_troops(case):
    if roster := reading_of(case, lambda text, reading: read_troops(text, bestiary(), reading)):
        assert [[troop.count, troop.halves / 2] for troop in roster.troops] == case["is"]
        if "names" in case:
            assert [troop.name for troop in roster.troops] == case["names"]
        if "notes" in case:
            assert list(roster.troops[0].notes) == case["notes"]


@cases("heroes")
def test_heroes(case):
    check(case, reading_of(case, read_hero))


@cases("monsters")
def test_monsters(case):
    if found := reading_of(case, lambda text, reading: read_fighters(text, 1, reading)):
        one = found[0]
        check(case, one, count=len(found), mr=one.max_life, weapon=one.weapon.rating, side=fighter_side_name(found))


@cases("characters")
def test_characters(case):
    if character := reading_of(case, lambda text, reading: read_pasted_character(text, None, reading)):
        sheet = character.sheet
        spare = [weapon.name for weapon in sheet.spare_weapons]
        check(case, sheet, weapon=sheet.weapon.rating, spare=spare, gold=character.gold, items=character.items)
        assert read_character(write_character(character), character.name) == character


def test_a_fight_reports_its_dice_and_notes_once():
    reading = Reading(GivenFaces([2, 3, 4]))
    battle = read_fight("party vs 1d6 cutpurses MR 2d6 × 2, lisp", bestiary(), reading=reading)
    assert [fighter.life for fighter in battle.fighters] == [14, 14]
    assert [(one.purpose, one.roll.expression, one.roll.faces, one.roll.total) for one in reading.rolled] == [
        ("number of cutpurses", "1d6", (2,), 2),
        ("MR of Cutpurse", "2d6 × 2", (3, 4), 14),
    ]
    assert reading.noted == [Noted("Cutpurse", "lisp")]


@pytest.mark.parametrize("text", ["Orc (2d4) vs 3 orcs", "party vs ogre MR 3d6"])
def test_dice_are_refused_where_the_caller_gives_none(text):
    with pytest.raises(Refusal, match="How many is"):
        read_fight(text, bestiary())


def test_all_that_is_missing_is_asked_at_once_and_the_answers_are_used():
    line = "orcs, 3 gobilns vs snarks home"
    with pytest.raises(Unanswered, match="How many orcs") as missing:
        read_fight(line, bestiary())
    asked = missing.value.questions
    assert [(one.name, one.figure, one.answer) for one in asked] == [
        ("orcs", "count", 10),
        ("gobilns", "HD", 1),
        ("snarks", "count", 10),
        ("snarks", "HD", 2),
    ]
    answers = tuple(replace(one, answer=7) for one in asked)
    troops = read_fight(line, bestiary(), reading=Reading(answers=answers)).troops
    assert [(troop.count, troop.halves) for troop in troops] == [(7, 2), (3, 7), (7, 7)]


def test_the_vs_of_a_bonus_parts_no_sides():
    [wyrm] = read_fight("party vs Wyrm MR 90\nSpecial: +2 vs poison", bestiary()).fighters
    assert wyrm.notes == ("+2 vs poison",)


def test_a_note_that_acts_is_not_called_only_a_note():
    reading = Reading(asks=True)
    read_fighters("troll MR 36, regenerates 5, breath (damage 2D each turn for 3 turns, all foes)", 1, reading)
    assert (reading.remarks, reading.noted) == ([], [])
