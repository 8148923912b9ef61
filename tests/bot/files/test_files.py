import codecs
from random import Random

import pytest
from hypothesis import given

from bot.battle.scenarios import read_scenario, write_scenario
from bot.campaign.files import read_characters, write_characters
from bot.files.yaml_tree import MOST_BYTES
from bot.games.registry import game_of
from rules import RandomDice, Refusal, d6, limits
from rules.notation.sheets import read_character
from tests import heavy
from tests.examples import BRION
from tests.rules.strategies import d6_battles, seeds, tnt_battles_of_any_kind

CLEAN = """system: d6
sides:
  - name: Zoë’s band
    troops: 12 orcs
    heroes:
      - {name: Anselm, class: cleric, level: 3, hp: 14}
  - name: Warren
    home: true
    troops: 6 kobolds
"""
SHOUTED = CLEAN.upper().replace("ZOË’S BAND", "Zoë’s band").replace("ANSELM", "Anselm").replace("WARREN", "Warren")
SAVED = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "capitals": SHOUTED.encode(),
    "fenced": f"Here it is:\n```yaml\n{CLEAN}```\n".encode(),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "dashes": CLEAN.replace("- ", "– ").encode(),
    "full stops": CLEAN.replace("cleric", "cleric.").replace("true", "yes.").replace("3", "3.").encode(),
    "yes": CLEAN.replace("true", "Yes").encode(),
}


def read(text):
    return read_scenario(text.encode()).battle


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read_scenario(SAVED[way]).battle == read(CLEAN)


@pytest.mark.parametrize(("name", "encoding"), [("Орки", "cp1251"), ("Épée à deux mains", "utf-8")])
def test_a_name_keeps_its_letters(name, encoding):
    text = CLEAN.replace("Zoë’s band", name)
    assert read_scenario(text.encode(encoding)).battle.fronts[0].sides[0].name == name


def test_fighters_past_the_limit_are_counted_before_any_is_read():
    with pytest.raises(Refusal, match="500 fighters in a battle"):
        read("sides:\n- fighters:\n" + "  - no fighter at all\n" * 600 + "- fighters: rat MR 5")


def test_what_aliases_stand_for_counts_towards_the_limit_on_rosters():
    with pytest.raises(Refusal, match="200,000 characters in a file's rosters"):
        read(heavy.aliased_lines(copies=52))


@pytest.mark.parametrize("name", ["No", "007", "1e3", "off", "12:30", "2024-01-02", "Squad #1"])
def test_a_side_keeps_a_name_that_yaml_would_change(name):
    battle = read(CLEAN.replace("Warren", name))
    assert battle.fronts[0].sides[1].name == name and read(write_scenario(battle)) == battle


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("home", "hoem"), "Line 8: “hoem” is not a key that I know here. Did you mean home?"),
        (CLEAN + "    Troops: 1 orc\n", "Line 10: “Troops” is repeated from line 9"),
        (CLEAN.replace("level: 3", "level: three"), "Line 6: level should be a whole number"),
        (CLEAN.replace("6 kobolds", "6 snarks"), "Line 9: I do not know the hit dice"),
        (CLEAN.replace("    home", "\thome"), "Indent with spaces"),
        (CLEAN.replace("6 kobolds", "[{name: kobolds, hd: 1}]"), "Line 9: how many is “kobolds”?"),
        ("", "empty"),
        ("\x00\x00\x01binary", "not a text file"),
        ("[" * 5000, "nested too deeply"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "aliases expanded"),
        ("sides: &loop [*loop]", "refers to nothing"),
        ("#" * (MOST_BYTES + 1), "too large"),
        (CLEAN.replace("12 orcs", f"{limits.TROOPS + 1} orcs"), "100,000 troops a side"),
        (CLEAN.replace("Warren", "w" * 101), "100 characters in a name"),
        ("sides: [{fighters: [1 imp MR 5]}, {fighters: [500 imps MR 5]}]", "500 fighters"),
        ("sides: [{fighters: [1 imp MR 5]}, {fighters: [imp MR 5 1001D]}]", "1,000 dice in a roll"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_refusal_names_the_line_or_the_limit(text, words):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert words in str(refused.value)


def test_files_well_above_real_use_are_read():
    assert read(CLEAN + "# a remark\n" * 100_000) == read(CLEAN)
    assert read(CLEAN.replace("12 orcs", "100,000 orcs")).fronts[0].sides[0].standing == 100_000
    assert len(read("sides: [{fighters: [250 imps MR 5]}, {fighters: [250 rats MR 5]}]").fighters) == 500


@given(d6_battles() | tnt_battles_of_any_kind(), seeds)
def test_an_exported_position_plays_on_as_the_battle_would(battle, seed):
    game = game_of(battle)
    battle, _ = game.apply(battle, game.status(battle).next_step, RandomDice(Random(seed)))
    if isinstance(battle, d6.Battle) and battle.waiting:
        battle, _ = game.apply(battle, game.status(battle).next_step, RandomDice(Random(seed)))
    if not battle.over:
        again = read(write_scenario(battle))
        ends = [game.apply(state, game.fight_to_end, RandomDice(Random(seed)))[0] for state in (battle, again)]
        assert write_scenario(ends[0]) == write_scenario(ends[1])


def test_a_file_of_sheets_takes_lines_aliases_and_totals():
    keyed = "Name: Brion\nType: Warrior\nLevel: 2\nSTR: 22\nDEX: 16\nLuck: 16\nSpeed: 16\nCON: 14\nweapon: war hammer\n"
    brion = read_character(BRION)
    for text in (
        f"- {BRION}",
        f"- {BRION.replace('ST ', 'ST: ')}",
        f"{keyed.replace('Type', 'Class')}armor: 12\nshield: 6",
        f"{keyed}armour: mail\nshield: kite shield",
        write_characters([brion]),
    ):
        assert read_characters(text.encode()) == [brion]
    assert read_characters(f"{keyed}armor: 36 total".encode())[0].sheet.protection == 36


def test_a_sides_lines_may_together_be_longer_than_one_roster():
    lines = f"  - {'1 orc, ' * 500}\n" * 30
    scenario = read_scenario(f"sides:\n- troops:\n{lines}- troops: 1 orc".encode())
    assert scenario.battle.fronts[0].sides[0].standing == 15_000
