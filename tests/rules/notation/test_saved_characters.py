from dataclasses import replace

import pytest

from bot.files.bestiary import bestiary
from rules.errors import Refusal
from rules.notation.fights import read_fight, read_sides, split_sides
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company
from rules.notation.sheets import read_changes, read_character
from rules.party import Entrant
from tests.examples import BRION, CIRRETH

BOTH = Entrant(read_changes("d6: level 2 fighter, 9 hp", read_character(BRION)), 1, 11)
ROGUE = Entrant(read_character(CIRRETH), 2, 12)
CLERIC = Entrant(read_character("Anselm, level 3 cleric, 14 hp"), 3, 13)
FANG = Entrant(read_character(BRION.replace("Brion", "Fang")), 4, 10)
COMPANY = Company("Iron Rats", party=(BOTH, ROGUE, CLERIC), own=(FANG,))


def read(line, company=COMPANY, reading=None):
    return read_sides(*split_sides(line), bestiary(), None, reading or Reading(), company)


def sides(battle):
    if battle.kind == "tnt":
        return {name: [f.name for f in battle.fighters if f.side == side] for side, name in enumerate(battle.sides)}
    return {
        side.name: [*(hero.name for hero in side.heroes), *(troop.count for troop in side.troops)]
        for side in battle.fronts[0].sides
    }


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("party vs orc MR 16", {"Iron Rats": ["Brion", "Cirreth"], "Orc": ["Orc"]}),
        ("orc MR 16 vs the party", {"Orc": ["Orc"], "Iron Rats": ["Brion", "Cirreth"]}),
        ("iron rats vs orc MR 16", {"Iron Rats": ["Brion", "Cirreth"], "Orc": ["Orc"]}),
        ("Us: party, wolf MR 9 vs orc MR 16", {"Us": ["Brion", "Cirreth", "Wolf"], "Orc": ["Orc"]}),
        ("fang vs orc MR 16", {"Fang": ["Fang"], "Orc": ["Orc"]}),
        ("Fang, Brion and Cirreth vs orc MR 16", {"Party": ["Fang", "Brion", "Cirreth"], "Orc": ["Orc"]}),
        ("party vs Brion", {"Iron Rats": ["Cirreth"], "Brion": ["Brion"]}),
        ("party vs 12 orcs", {"Iron Rats": ["Brion", "Anselm"], "Orcs": [12]}),
        ("party with 8 bandits vs 12 orcs", {"Iron Rats": ["Brion", "Anselm", 8], "Orcs": [12]}),
        ("8 bandits led by Anselm vs 12 orcs", {"Bandits": ["Anselm", 8], "Orcs": [12]}),
    ],
)
def test_names_bring_their_characters(line, expected):
    assert sides(read(line)) == expected


@pytest.mark.parametrize(
    "line",
    [
        f"{BRION} vs orc MR 16",
        "Fang MR 30 vs orc MR 16",
        "Fang, MR 30 vs orc MR 16",
        "8 bandits led by Anselm, level 5 cleric, 20 hp vs 12 orcs",
    ],
)
def test_a_name_with_stats_is_a_new_character(line):
    assert read(line) == read_fight(line, bestiary())


def test_with_no_party_the_side_waits():
    assert read("party vs orc MR 16", Company()) == read_fight("party vs orc MR 16", bestiary())


def test_what_is_said_of_the_whole_side_still_counts():
    assert read("party home vs 12 orcs").fronts[0].sides[0].home
    assert read("orc MR 16 vs party at far range").distance == 3


def test_whoever_cannot_fight_is_named():
    reading = Reading()
    fallen = replace(ROGUE, character=read_changes("CON 0/10", ROGUE.character))
    battle = read("party vs orc MR 16", replace(COMPANY, party=(BOTH, fallen, CLERIC)), reading)
    assert [(f.name, f.player, f.sheet_id) for f in battle.fighters] == [("Brion", 11, 1), ("Orc", None, None)]
    assert reading.remarks == ["Cirreth is down, and stays out.", "Anselm has no T&T sheet, and stays out."]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("party vs party", "both sides"),
        ("Fang vs Fang", "is taken"),
        ("Fang vs 12 orcs HD 1", "give the monsters' MR"),
        ("Fang vs goblin", "“goblin” needs a Monster Rating"),
        ("Anselm vs orc MR 16", "has no T&T sheet"),
        ("party home vs orc MR 16", "cannot use “home”"),
        ("party surprised vs 12 orcs", "cannot use “surprised”"),
        ("Fang and Zed vs orc MR 16", "“Zed” is no saved character"),
    ],
)
def test_nothing_is_dropped_in_silence(line, complaint):
    with pytest.raises(Refusal, match=complaint):
        read(line)
