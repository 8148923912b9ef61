"""Sentences that must read well with one subject or several, and with any number."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.battle import events
from bot.battle.narrator import tell_notice
from bot.text.markup import DISCORD, TERMINAL
from bot.text.phrases import acting, lasting, wears_off
from rules import names
from rules.characters import SheetChanges
from rules.dice.rolls import Roll


@pytest.mark.parametrize(
    ("side", "words"),
    [("Orcs", "flee"), ("Fang", "flees"), ("Ada and Bo", "flee"), ("Men-at-arms", "flee"), ("Lizardfolk", "flee")],
)
def test_a_verb_agrees_with_its_side(side, words):
    assert acting(side, "flee", TERMINAL) == f"{side} {words}"


def test_conditions():
    assert [lasting("CA -5", left, "turn") for left in (None, 1, 2)] == ["CA -5", "CA -5 (1 turn)", "CA -5 (2 turns)"]
    assert wears_off(["Fenn"], "poisoned", TERMINAL) == "Fenn is no longer poisoned"
    assert wears_off(["Ada", "Bo", "Cy"], "held", TERMINAL) == "Ada, Bo and Cy are no longer held"
    assert wears_off(["Fenn"], "Vorpal Blade", TERMINAL) == "Vorpal Blade ends for Fenn"


@pytest.mark.parametrize(
    ("owners", "lines"),
    [((), []), (("Ada",), ["Written to the sheet of Ada."]), (("Ada", "Bo"), ["Written to the sheets of Ada and Bo."])],
)
def test_sheets(owners, lines):
    written = events.SheetsWritten(tuple((1, name, SheetChanges()) for name in owners))
    assert tell_notice(written, TERMINAL).lines == lines


def test_what_is_left_of_a_band():
    written = events.BandsWritten((("Fang", 4, 0), ("Wolves", 4, 1), ("Fang", 1, 1), ("Fang", 1, 2)))
    assert tell_notice(written, TERMINAL).lines == [
        "Fang has no troops left.",
        "Wolves have 1 of 4 troops left.",
        "Fang has lost no troops.",
        "Fang has grown to 2 troops.",
    ]


def test_an_amount_with_no_dice_shows_no_roll():
    assert tell_notice(events.AmountRolled(Roll("7", (), 7)), TERMINAL).lines == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('*He reels. "For **Wren**!" he roars.*', ['*He reels. "For **Wren**!" he roars.*']),
        ("*One.*\n\n\n\n**Two.**", ["*One.*", "", "**Two.**"]),
        ("*One,\n\ntwo.*", ["*One,*", "", "*two.*"]),
        ("*a **b***", ["*a **b***"]),
        ("*never closed", [r"\*never closed"]),
        ("2*3*4 snake_case_name", [r"2\*3\*4 snake\_case\_name"]),
        ("one\n# two\n> three", ["one", r"\# two", r"\> three"]),
    ],
)
def test_narration_is_shown_as_discord_would_show_it(typed, shown):
    assert DISCORD.narration(names.narration(typed)) == [*(f"> {line}" for line in shown), ""]


@given(st.text(alphabet="*_~| a\n\\", max_size=24))
def test_no_emphasis_leaks_out_of_a_line_of_narration(typed):
    for line in DISCORD.narration(names.narration(typed)):
        live = line.replace("\\\\", "")
        for mark in "*_~|":
            assert (live.count(mark) - live.count(f"\\{mark}")) % 2 == 0
