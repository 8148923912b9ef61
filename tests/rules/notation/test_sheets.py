"""Editing a character, and writing one back."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal
from rules.characters import Character
from rules.d6 import Hero
from rules.notation.sheet_fields import TYPES
from rules.notation.sheets import read_changes, read_character, write_character
from rules.tnt.armory import ALL_ARMOR, ALL_WEAPONS
from rules.tnt.sheet import UNARMED, Item, Sheet, Spell, Weapon
from tests.readers import EDITED

SHEET = EDITED.sheet
ROPE, POTIONS = EDITED.items


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("CON 31", {"con": 31}),
        ("CON 31/31", {"con": 31, "wounds": 0}),
        ("WIZ 12", {"wiz": 12}),
        ("WIZ 4", {"wiz": 4, "wiz_spent": 4}),
        ("mail", {"body_armor": 12, "wear": 0}),
        ("mail, wear 1", {"body_armor": 12, "wear": 1}),
        ("kite shield", {"shield": 6}),
        ("spells: Whammy", {"spells": (*SHEET.spells, Spell("Whammy"))}),
        ("spells: level 2 Whammy", {"spells": (*SHEET.spells, Spell("Whammy", 2))}),
        ("spells: All Heal", {"spells": (*SHEET.spells, Spell("All Heal"))}),
        ("spells: zap (cost 3)", {"spells": (Spell("zap", cost=3),)}),
        ("talents: Climbing (DEX +2)", {"talents": (*SHEET.talents, ("Climbing", 15))}),
        ("Equipment: 50 ft. chain, 5 torches", {"items": (ROPE, POTIONS, Item("50 ft. chain"), Item("torches", 5))}),
        ("items: 2 flasks, 10 ft. pole", {"items": (ROPE, POTIONS, Item("flasks", 2), Item("10 ft. pole"))}),
        ("items: 2 daggers, mail", {"items": (ROPE, POTIONS, Item("daggers", 2), Item("mail"))}),
        ("items: candle ×3", {"items": (ROPE, POTIONS, Item("candle", 3))}),
        ("spells: Fizz 5 WIZ", {"spells": (*SHEET.spells, Spell("Fizz", cost=5))}),
        ("items: chalk", {"items": (ROPE, POTIONS, Item("chalk"))}),
        ("items: 5 potions", {"items": (ROPE, replace(POTIONS, count=5))}),
        ("no rope", {"items": (POTIONS,)}),
        ("no potion, forget Zap", {"items": (ROPE,), "spells": ()}),
        ("forget swimming", {"talents": ()}),
        ("no dirk", {"spare_weapons": ()}),
        ("no spear", {"weapon": UNARMED}),
        ("no shield", {"shield": 0}),
        ("dirk", {"weapon": SHEET.spare_weapons[0], "spare_weapons": (SHEET.weapon,)}),
        ("gold 40, dwarf", {"gold": 40, "kindred": "dwarf"}),
        ("note: owes 3 gp, ST 2 when drunk", {"notes": ("owes 3 gp, ST 2 when drunk",)}),
    ],
)
def test_an_edit_changes_only_what_it_names(text, changes):
    goods = {name: value for name, value in changes.items() if name in ("gold", "items")}
    sheet = replace(SHEET, **{name: value for name, value in changes.items() if name not in goods})
    assert read_changes(text, EDITED) == replace(EDITED, sheet=sheet, **goods)


def test_new_hit_points_keep_the_wounds():
    assert read_changes("hp 12, xp 300", EDITED) == replace(EDITED, hero=replace(EDITED.hero, hp=8, max_hp=12, xp=300))


@pytest.mark.parametrize(
    ("text", "words"),
    [("ST 14, flurble", "“flurble”"), ("height 6", "“height 6”"), ("no cake", "no “cake”"), ("CNO 12", "“CNO 12”")],
)
def test_an_edit_refuses_what_it_does_not_understand(text, words):
    with pytest.raises(Refusal, match=words):
        read_changes(text, EDITED)


def test_all_the_gear_is_known_by_name():
    line = "Al, ST 9 DEX 9 LK 9 SPD 9 CON 9, "
    for weapon in ALL_WEAPONS:
        sheet = read_character(line + weapon.name.title()).sheet
        is_missile = "bow" in weapon.name or weapon.name in ("javelin", "arbalest", "sling")
        assert ((sheet.missile if is_missile else sheet.weapon), sheet.notes) == (weapon, ())
    for piece in ALL_ARMOR:
        sheet = read_character(line + piece.name).sheet
        assert (sheet.body_armor, sheet.shield) == ((0, piece.hits) if piece.shield else (piece.hits, 0))


# Names that the notation has other uses for are among these.
NAMES = st.sampled_from(
    ["rope", "Frost Lance", "dagger", "mail", "ST", "warrior", "Level 3", "2 by 4", "Hit and Run", "a, b", "none"]
) | st.from_regex(r"[A-Za-zé]{1,8}( [a-z]{1,6})?", fullmatch=True)
TEXTS = st.sampled_from(["", "heal 2D", "4D", "damage 4D past armor, 3 targets", "level 9", "armor +10 (self)"])
NOTES = st.lists(st.sampled_from(["ST 3", "Tall (ish", "a) b", "spells: none", "d6: x", "Owes 3 gp."]), unique=True)
NUMBERS = st.integers(1, 60)
WEAPONS = st.builds(Weapon, st.integers(1, 9), st.integers(-3, 9), st.just("") | NAMES)


def listed(entries, name=lambda entry: entry.name):
    return st.lists(entries, max_size=3, unique_by=lambda entry: name(entry).casefold()).map(tuple)


@st.composite
def sheets(draw):
    fifth = draw(st.booleans())
    attributes = {
        field: draw(NUMBERS) for field in ("st", "dex", "lk", "con", "iq", *(() if fifth else ("spd", "wiz")))
    }
    sheet = Sheet(
        "Al",
        type=draw(st.sampled_from(["", *TYPES])),
        level=draw(st.integers(0, 20)),
        weapon=draw(WEAPONS),
        missile=draw(st.none() | WEAPONS),
        body_armor=draw(st.integers(0, 20)),
        shield=draw(st.integers(0, 6)),
        spells=draw(listed(st.builds(Spell, NAMES, st.integers(1, 9), st.none() | NUMBERS, TEXTS))),
        talents=draw(listed(st.tuples(NAMES, NUMBERS), lambda talent: talent[0])),
        wounds=draw(st.integers(0, 70)),
        wear=draw(st.integers(0, 3)),
        ap=draw(st.integers(0, 5000)),
        kindred=draw(st.just("") | NAMES.map(str.casefold)),
        spare_weapons=tuple(draw(st.lists(WEAPONS, max_size=3))),
        notes=tuple(draw(NOTES)),
        **attributes,
    )
    stated = draw(st.sampled_from([{}, {"set_ca": sheet.ca + 1}, {"set_adds": sheet.adds - 9}]))
    return replace(sheet, wiz_spent=draw(st.integers(0, sheet.spell_pool)), **stated)


HEROES = st.builds(
    Hero,
    st.just("Al"),
    st.sampled_from(["cleric", "wizard", "elf", "dwarf", "fighter/thief", "cleric/wizard", "wizard/thief-acrobat"]),
    st.integers(1, 20),
    st.integers(0, 9),
    st.integers(9, 30),
    notes=NOTES.map(tuple),
    xp=st.integers(0, 10**6),
)


@settings(max_examples=300, derandomize=True)
@given(
    st.tuples(sheets(), st.none() | HEROES) | st.tuples(st.none(), HEROES),
    st.integers(0, 5000),
    listed(st.builds(Item, NAMES, NUMBERS | st.just(1), TEXTS)),
)
def test_a_written_character_reads_back(parts, gold, items):
    character = Character("Al", *parts, gold=gold, items=items)
    assert read_character(write_character(character), "Al") == character


def test_words_about_spells_are_a_note_and_no_spell():
    sheet = read_character("Al, ST 12 DEX 12 LK 12 SPD 12 CON 12\nSpells: all 1st level").sheet
    assert (sheet.spells, sheet.notes) == ((), ("all 1st level",))
