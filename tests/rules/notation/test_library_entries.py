"""A GM's library: its entries, and their use in rosters and sheets."""

import pytest

from bot.files.bestiary import bestiary
from rules import Refusal, ScriptedDice
from rules.bestiary import Beast
from rules.library import Library, Monster
from rules.notation.fights import read_fight, read_fighters, read_troops
from rules.notation.library_entries import read_entry, with_gear_of, write_entry
from rules.notation.pasted import read_stored_entry
from rules.notation.reading import Reading
from rules.notation.sheets import read_character
from rules.tnt import Weapon
from rules.tnt.sheet import Armor

ENTRIES = {
    "snark HD 3": Beast("snark", "snarks", 6),
    "snarks (HD 3+1, undead, AC 5)": Beast("snark", "snarks", 7, undead=True, notes=("AC 5",)),
    "2 dwarfs HD 1": Beast("dwarf", "dwarfs", 2),
    "cave troll MR 60, club 4D, armor 6": Monster("cave troll", "cave trolls", "MR 60, club 4D, armor 6"),
    "Sea Ogre\nMR: 3d6*10\n3/drown, hates bells": Monster(
        "Sea Ogre", "Sea Ogres", "MR: 3d6*10, 3/drown\nnote: hates bells"
    ),
    "zweihander 6D+2": Weapon(6, 2, "zweihander"),
    "dragon scale 14 hits": Armor("dragon scale", 14),
    "tower shield (7 hits)": Armor("tower shield", 7, shield=True),
    "pavise 8 hits, shield": Armor("pavise", 8, shield=True),
}


def with_library(*lines, faces=()):
    return Reading(ScriptedDice(faces), Library(map(read_entry, lines)))


@pytest.mark.parametrize(("text", "entry"), ENTRIES.items())
def test_an_entry_is_read_and_written_back(text, entry):
    assert read_entry(text) == entry
    assert read_entry(write_entry(entry)) == entry


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rope", "needs a name, and hit dice"),
        ("4D+2", "needs a name"),
        ("snark HD 3-9", "cannot read “HD 3-9”"),
        ("orc MR 10, 2d8", "six-sided"),
    ],
)
def test_a_bad_entry_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read_entry(text)


def test_the_library_is_preferred_to_what_is_built_in():
    reading = with_library("orc HD 2", "snark HD 3", "spear 4D", "mail 11 hits", "dragon scale 14 hits")
    assert [troop.halves for troop in read_troops("2 orcs, 3 snarks, 1 orc HD 5", bestiary(), reading).troops] == [
        4,
        6,
        10,
    ]
    sheet = read_character("Al, ST 9 DEX 9 LK 9 SPD 9 CON 9, spear, mail", reading=reading).sheet
    [imp] = read_fighters("imp MR 5, dragon scale", 1, reading)
    assert (sheet.weapon.rating, sheet.body_armor, imp.armor) == ("4D", 11, 14)


def test_a_library_monster_needs_only_its_name():
    reading = with_library("cave troll MR 60, club 4D, armor 6, regenerates 5")
    battle = read_fight("party vs 2 cave trolls and a cave troll MR 80, armor 9", bestiary(), reading=reading)
    assert [(one.life, one.weapon.rating, one.armor, one.notes) for one in battle.fighters] == [
        (60, "4D", 6, ("regenerates 5",)),
        (60, "4D", 6, ("regenerates 5",)),
        (80, "4D", 9, ("regenerates 5",)),
    ]
    assert read_fight("party vs cave troll", bestiary(), reading=reading).sides == ("Party", "Cave troll")


def test_a_library_monsters_dice_are_rolled_at_each_use():
    reading = with_library("thug MR 2d6", faces=[1, 2, 5, 6])
    assert [read_fighters("thug", 1, reading)[0].life for _ in range(2)] == [3, 11]


# As release 1.2.0 stored them.
STORED = {
    "In this room MR 15 each. He wields a club.": ("In this room", 15, "2D", 0),
    "bog hag MR 45, hates fire and 3 other things, club, armor 6": ("Bog hag", 45, "3D", 6),
    "2 men in black MR 20\nThey wear hats.": ("Man in black", 20, "3D", 0),
}


@pytest.mark.parametrize(("text", "figures"), STORED.items())
def test_a_stored_monster_that_is_no_notation_keeps_its_name_and_says_how_it_is_read(text, figures):
    entry = read_stored_entry(text, Reading())
    reading = Reading(library=Library([entry]), asks=True)
    [monster] = read_fighters(f'1 "{entry.name}"', 1, reading)
    assert (monster.name, monster.max_life, monster.weapon.rating, monster.armor) == figures
    assert f"library's {entry.name} is no notation, so I read it as" in reading.remarks[0]


def test_a_stored_beast_keeps_its_hit_dice_and_its_words():
    beast = read_stored_entry("husk HD 2½, undead, it is 7 feet tall", Reading())
    assert (beast.name, beast.halves, beast.undead) == ("husk", 5, True) and "7 feet tall" in beast.notes[0]


def test_a_monster_may_carry_gear_that_is_listed_after_it():
    library = with_gear_of(["imp MR 5, dragon scale", "dragon scale 14 hits"], Library())
    assert read_stored_entry("imp MR 5, dragon scale", Reading(library=library)) == Monster(
        "imp", "imps", "MR 5, dragon scale"
    )
