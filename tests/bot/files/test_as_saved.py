"""Each kind of file, as people save and type it."""

import re
import textwrap
import unicodedata
from dataclasses import replace

import pytest

from bot.battle.scenarios import read_scenario
from bot.campaign.files import read_characters, read_holdings, write_characters
from bot.campaign.library import read_library
from rules import Refusal
from rules.notation.reading import Reading

FILES = {
    "d6": """
sides:
  - name: Zoë’s Watch
    troops: [1200 men-at-arms, {name: orcs, count: 1500}]
    heroes:
      - {name: Berit, class: fighter, level: 3, hp: 20, xp: 4000}
  - troops:
      - 6 orcs
      - 1 chief HD 4
""",
    "tnt": """
sides:
  - name: Zoë’s Watch
    fighters: [dragon MR 1200]
  - fighters:
      - wolf MR 20
      - {name: Spider, mr: 1500, specials: ["3/poison (damage 1D, held)"]}
""",
    "sheets": """
characters:
  - Anselm, level 3 cleric, 14 hp
  - name: Zoë’s friend
    class: bard
    level: 2
    hp: 11
    items: [1200 arrows, "Fenn's salve (heal 1D, in Fenn's jar)"]
""",
    "party": """
purse: {gold: 1200, items: [1500 gold, "potion (heal 2D, green)"]}
bands:
  - name: Zoë’s Watch
    troops:
      - 1200 orcs
      - 2 ogres
""",
    "library": """
library:
  - snark HD 3
  - "Zap (cost 2, damage 1D)"
  - Zoë’s troll MR 60, club 4D, armor 6
""",
    "library as text": """
snark HD 3
Zap (cost 2, damage 1D)
Zoë’s troll MR 60, club 4D, armor 6
""",
}
READERS = {
    "d6": lambda data: read_scenario(data).battle,
    "tnt": lambda data: read_scenario(data).battle,
    "sheets": read_characters,
    "party": lambda data: read_holdings(data, Reading()),
    "library": lambda data: read_library(data, Reading()),
    "library as text": lambda data: read_library(data, Reading()),
}
TYPED = {
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "a word processor's line breaks": lambda text: text.replace("\n", "\u2028"),
    "a word processor's bullets": lambda text: re.sub(r"(?m)^( *)- (?!name|troops|fighters)", "\\1•\t", text),
    "marks of direction": lambda text: text.replace(": ", ": \u200e"),
    "separate accents": lambda text: unicodedata.normalize("NFD", text),
    "indented": lambda text: textwrap.indent(text, "    "),
    "fenced": lambda text: f"Here:\n```{text}```",
    "commas in thousands": lambda text: re.sub(r"\b(\d)(\d{3})\b", r"\1,\2", text),
    "no quotes": lambda text: text.replace('"', ""),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
}


@pytest.mark.parametrize("way", TYPED)
@pytest.mark.parametrize("kind", FILES)
def test_it_reads_the_same_however_it_was_typed(kind, way):
    read, clean = READERS[kind], FILES[kind]
    assert read(TYPED[way](clean).encode()) == read(clean.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("kind", FILES)
def test_it_reads_the_same_in_each_encoding(kind, encoding):
    read, clean = READERS[kind], FILES[kind]
    assert read(clean.encode(encoding)) == read(clean.encode())


@pytest.mark.parametrize("kind", FILES)
def test_rich_text_is_named(kind):
    with pytest.raises(Refusal, match="rich text"):
        READERS[kind](rf"{{\rtf1\ansi {FILES[kind]}}}".encode())


@pytest.mark.parametrize(("kind", "line"), [("d6", 8), ("tnt", 6), ("party", 6), ("library", 3)])
def test_items_whose_hyphens_have_no_space_are_not_run_together(kind, line):
    tight = re.sub(r"(?m)^( *)- (?!name|troops|fighters|{name: Berit)", r"\1-", FILES[kind])
    with pytest.raises(Refusal, match=f"Line {line}: put a space after the hyphen"):
        READERS[kind](tight.encode())


@pytest.mark.parametrize("purse", ["1,200 gold", "1.200 gold", "1 200 gp", "gold 1'200", "{items: [1,200 gold]}"])
def test_gold_with_its_thousands_apart_is_gold(purse):
    _, goods = read_holdings(f"purse: {purse}".encode(), Reading())
    assert (goods.gold, goods.items) == (1200, ())


@pytest.mark.parametrize("others", [", 19 prisoners", " with 19 non-combatants", " (19 non-combatants)"])
def test_a_band_keeps_its_non_combatants_however_they_are_given(others):
    [(band, _)], _ = read_holdings(f"bands:\n  name: Red Fang\n  troops: 12 orcs{others}".encode(), Reading())
    assert ([troop.count for troop in band.people.troops], band.people.non_combatants) == ([12], 19)


@pytest.mark.parametrize("tag", ["home", "morale 8"])
def test_what_a_band_does_not_keep_is_named(tag):
    reading = Reading()
    read_holdings(f"bands: {{name: Red Fang, troops: 12 orcs {tag}}}".encode(), reading)
    assert reading.remarks == ["Line 1: a band keeps no home or morale. Give those in the fight."]


def test_a_pair_of_numbers_with_no_space_is_still_a_pair():
    waiting = "{rolls: [[6],[5,4]], hd: [12,300], divisor: 12}"
    text = f"options: {{under_way: true}}\nfronts: {{sides: [troops: 12 orcs, troops: 300 orcs], waiting: {waiting}}}"
    assert read_scenario(text.encode()).battle.fronts[0].clash.totals == (12, 300)


@pytest.mark.parametrize("notes", [("sad (at times", "tall)"), ("“hello", "bye”"), ("owes 1", "200 gold")])
def test_an_export_keeps_apart_what_could_be_read_as_one(notes):
    [anselm] = read_characters(b"- Anselm, level 3 cleric, 14 hp")
    anselm = replace(anselm, hero=replace(anselm.hero, notes=notes))
    assert read_characters(write_characters([anselm]).encode()) == [anselm]


def test_a_heros_note_is_kept():
    [anselm] = read_characters(b"{name: Anselm, class: cleric, level: 3, hp: 14, note: left-handed}")
    assert anselm.hero.notes == ("left-handed",)


HERO = "hero: {class: bard, level: 2, hp: 11}"
SHEET = "st: 9, dex: 9, lk: 9, spd: 9, con: 9"


@pytest.mark.parametrize(
    ("keys", "unused"),
    [
        (f"{HERO}, class: cleric, level: 3, hp: 14, max_hp: 20", ["class", "level", "hp", "max_hp"]),
        (f"{HERO}, {SHEET}, type: rogue, class: cleric, level: 3", ["class"]),
        (f"{SHEET}, max_hp: 20", ["max_hp"]),
        (f"{HERO}, {SHEET}, class: rogue, level: 3", []),
        (f"{SHEET}, class: cleric, level: 3, hp: 14, max_hp: 20", []),
    ],
)
def test_a_heros_figure_that_was_not_used_is_named(keys, unused):
    reading = Reading()
    read_characters(f"{{name: Tam, {keys}}}".encode(), reading)
    assert [re.match(r"Line 1: (\w+) was not used", remark)[1] for remark in reading.remarks] == unused
