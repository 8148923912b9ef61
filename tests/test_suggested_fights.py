"""Every T&T fight that Fracas suggests is one that the characters whom it rolls up usually win."""

import re
from dataclasses import replace
from random import Random
from statistics import median

import pytest

from bot.battle.scenarios import Scenario
from bot.games.tnt.combat import with_combat
from bot.host.play import load, play
from rules import RandomDice, tnt
from rules.rolling_up import roll_up
from rules.tnt.fighters import character
from tests.printed import GUIDES, texts

FIGHTS = 150  # for each figure
NAMES = ("Ada", "Bo", "Cy", "Di")
_SUGGESTION = re.compile(r"(?:\b(me|party) vs|for T&T:) ([^`.\n]*?MR \d[^`.\n]*?)(?=[`.\n)]|, or | [a-z]+:|$)")
# Where a fight is offered to be played. The other pages, and the readers' refusals, only show how one is written.
_SUGGESTING = (*GUIDES, "docs/hosting.md", "cogs/", "bot/", "rules/tnt/", "rules/d6/")
SUGGESTED = sorted(
    {
        (who or "party", foes)
        for source, text in texts()
        if source.startswith(_SUGGESTING)
        for who, foes in _SUGGESTION.findall(text)
    }
)
README_PARTY_FIGHT = next(foes for who, foes in _SUGGESTION.findall(dict(texts())["README.md"]) if who == "party")


def endings(foes, size, combat=None):
    """Each fight has newly rolled characters, of the type that suits their dice, on standing orders."""
    dice = RandomDice(Random(1))
    empty = with_combat(load(f"party vs {foes}").battle, combat)
    for _ in range(FIGHTS):
        sheets = [roll_up(name, None, "human", dice).character.sheet for name in NAMES[:size]]
        party = tuple(replace(character(sheet, 0), player=number) for number, sheet in enumerate(sheets, 1))
        battle, _ = tnt.apply(empty, tnt.actions.Enlist(party), dice)
        yield play(Scenario(battle), dice)[0]


def share_won(foes, size, combat=None):
    return sum(ending.victor == 0 for ending in endings(foes, size, combat)) / FIGHTS


def test_suggestions_are_found_in_commands_and_in_hints():
    assert {("me", "goblin MR 9"), ("party", README_PARTY_FIGHT), ("party", "2 wolves MR 8")} <= set(SUGGESTED)


@pytest.mark.parametrize(("who", "foes"), SUGGESTED)
def test_new_characters_win_two_times_in_three(who, foes):
    if who == "me":
        assert min(share_won(foes, 1), share_won(foes, 1, "standard")) >= 2 / 3
    else:
        assert share_won(foes, 2) >= 2 / 3
        assert share_won(foes, 1) > 1 / 2, "whoever tries it first is often alone"


@pytest.mark.parametrize("size", [2, 3])
def test_the_readmes_party_fight_lasts_a_few_turns(size):
    assert 3 <= median(ending.turn - 1 for ending in endings(README_PARTY_FIGHT, size)) <= 6


def test_the_gms_guide_is_right_about_what_a_new_character_can_face():
    assert 0.4 <= share_won("orc MR 16", 1) <= 0.6 and share_won("troll MR 30", 1) <= 0.05
