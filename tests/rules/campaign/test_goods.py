from dataclasses import replace

import pytest

from rules.campaign.editing import put_on, wearable, with_edits
from rules.campaign.goods import Goods, added, carried, give_up, receive, taken
from rules.dice import ScriptedDice
from rules.errors import Illegal, Invalid, Refusal
from rules.library import NO_LIBRARY
from rules.notation.goods import read_amount, read_edit, read_goods, write_goods
from rules.notation.reading import Reading
from rules.notation.sheets import read_character
from tests.examples import BRION

PLAIN = "Brion, level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, leather, buckler"
HERO = read_character("Anselm, level 3 cleric, 14 hp")


def goods(text, *faces):
    return read_goods(text, Reading(ScriptedDice(faces)))


@pytest.mark.parametrize(
    ("held", "more", "together"),
    [
        ("torch", "2 Torches", "3 Torches"),
        ("2 healing potions (heal 2D)", "healing potion", "3 healing potions (heal 2D)"),
        ("healing potion", "Healing Potion (heal 2D)", "2 healing potions (heal 2D)"),
        ("ruby (500 gp)", "3 rubies", "ruby (500 gp), 3 rubies"),
        ("3 rubies, ruby (500 gp)", "ruby (500 GP), ruby", "2 rubies (500 gp), 4 rubies"),
        ("healing potion", "healing potion (heal 4D)", "healing potion (heal 4D), healing potion"),
        ("2 boxes", "box", "3 boxes"),
        ("loaf", "2 loaves", "3 loaves"),
        ("2 potions of speed", "potion of speed", "3 potions of speed"),
        ("cape, 1,000 gp", "cap, gold: 5", "1,005 gold, cape, cap"),
    ],
)
def test_like_items_stack(held, more, together):
    assert ", ".join(write_goods(added(goods(held), goods(more), "Brion"))) == together


@pytest.mark.parametrize(
    ("held", "wanted", "gone"),
    [
        ("ruby (500 gp), 3 rubies", "2 rubies", "2 rubies"),
        ("ruby (500 gp), 3 rubies", "ruby (500 gp)", "ruby (500 gp)"),
        ("ruby (500 gp)", "ruby", "ruby (500 gp)"),
    ],
)
def test_the_kind_that_was_typed_is_the_one_taken(held, wanted, gone):
    assert write_goods(taken(goods(held), goods(wanted), "Brion")[1]) == [gone]


def test_a_plain_ruby_that_is_lacking_is_not_made_up_with_a_precious_one():
    with pytest.raises(Illegal, match="only 3 rubies"):
        taken(goods("ruby (500 gp), 3 rubies"), goods("4 rubies"), "Brion")


def test_two_effects_under_one_name_are_refused():
    with pytest.raises(Illegal, match="has a different potion"):
        added(goods("potion (heal 2D)"), goods("potion (damage 2D)"), "Brion")


def test_a_weapon_is_a_spare_and_gold_is_gold_and_both_can_be_given_on():
    armed = receive(read_character(BRION), goods("broadsword, 2 daggers, flail (4+2), 100 gold, gold ring"))
    assert [(one.name, one.rating) for one in armed.sheet.spare_weapons] == [
        ("broadsword", "3D+4"), ("dagger", "2D"), ("dagger", "2D"), ("flail", "4D+2"),
    ]  # fmt: skip
    assert write_goods(carried(armed)) == ["100 gold", "gold ring"]
    poorer, given = give_up(armed, goods("2 daggers, flail, 40 gold"))
    assert write_goods(given) == ["40 gold", "2 daggers", "flail 4D+2"]
    assert (len(poorer.sheet.spare_weapons), poorer.gold) == (1, 60)
    assert len(receive(poorer, give_up(receive(HERO, given), given)[1]).sheet.spare_weapons) == 4


@pytest.mark.parametrize(
    ("wanted", "complaint"), [("21 gold", "only 20 gold"), ("3 torches", "only 2"), ("rope", "rope")]
)
def test_nobody_gives_up_more_than_they_have(wanted, complaint):
    with pytest.raises((Illegal, Invalid), match=complaint):
        give_up(receive(HERO, goods("20 gold, 2 torches")), goods(wanted))


@pytest.mark.parametrize(("text", "amount"), [("1d6-10", 0), ("1d6*10", 30), ("-20", -20), ("-1d6", -3)])
def test_dice_that_roll_under_0_come_to_nothing(text, amount):
    assert read_amount(text, "gold", Reading(ScriptedDice([3]))) == amount


def test_a_list_rolls_its_counts():
    assert write_goods(goods("2d6*10 gold, 1d6 gems, 1d6-9 pearls", 1, 2, 4, 6)) == ["30 gold", "4 gems"]


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ("gold -20", "30 gold, 3 torches"),
        ("gold: +1,000, ST 23", "1,050 gold, 3 torches"),
        ("items: -2 torches", "50 gold, torch"),
        ("items: -1 torch, rope, +2 torches", "50 gold, 4 torches, rope"),
        ("items: +1 sword", "50 gold, 3 torches, +1 sword"),
        ("gold 7", "7 gold, 3 torches"),
        ("note: owes, gold -5", "50 gold, 3 torches"),
    ],
)
def test_a_signed_edit_changes_a_sheet_by_that_much(edit, left):
    before = read_character(f"{PLAIN}, gold 50, items: 3 torches")
    assert ", ".join(write_goods(carried(read_edit(edit, before, Reading())))) == left


def test_armour_is_put_on_and_the_old_is_kept():
    brion = receive(read_character(PLAIN), goods("mail, kite shield, rope"))
    assert list(wearable(brion, NO_LIBRARY)) == ["mail", "kite shield"]
    brion = put_on(put_on(brion, "mail", NO_LIBRARY), "kite shield", NO_LIBRARY)
    assert (brion.sheet.protection, write_goods(carried(brion))) == (36, ["rope", "old armour 5", "old shield 3"])
    assert put_on(brion, "old armour 5", NO_LIBRARY).sheet.protection == 22


def test_a_form_changes_only_what_was_edited_in_it():
    opened = read_character(f"{PLAIN}, gold 50, items: 3 torches")
    now = receive(replace(opened, sheet=replace(opened.sheet, wounds=5, ap=90)), goods("10 gold, rope"))
    edited = read_character(f"{PLAIN.replace('ST 22', 'ST 23')}, gold 30, items: 2 torches")
    merged = with_edits(now, opened, edited)
    assert (merged.sheet.st, merged.sheet.wounds, merged.sheet.ap) == (23, 5, 90)
    assert write_goods(carried(merged)) == ["40 gold", "2 torches", "rope"]


def test_an_edit_cannot_both_set_the_gold_and_change_it():
    with pytest.raises(Refusal, match="both sets the gold and changes it"):
        read_edit("gold 100, gold -20", read_character(BRION), Reading())


@pytest.mark.parametrize("edit", ["AP +10", "xp -10", "gold -5, CON: -3", "hp -3", "ST +2", "level +1"])
def test_other_figures_are_set_and_not_changed_by_an_amount(edit):
    with pytest.raises(Refusal, match="only gold and items change by an amount"):
        read_edit(edit, read_character(f"{BRION}, gold 50"), Reading())


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("100 gold and a dagger", "100 gold; dagger"),
        ("100", "100 gold"),
        ("50 gp each", "50 gold"),
        ("20 gp per person, 5 pieces of gold", "25 gold"),
        ("gold: 200 gp", "200 gold"),
        ("200 gold, 2 gems worth 50 gp", "200 gold; 2 gems worth 50 gp"),
        ("items: 2 oil flasks, 10 ft. pole", "2 oil flasks; 10 ft. pole"),
        ('"rope, silk"', "rope, silk"),
        ("flint and steel, a rope and 3 torches", "flint and steel; rope; 3 torches"),
    ],
)
def test_a_list_of_goods_as_people_type_it(typed, written):
    assert "; ".join(write_goods(goods(typed))) == written


@pytest.mark.parametrize("typed", ["-20", "- 20", "– 20", "−20", "-20 gp"])
def test_a_minus_takes_away_however_it_is_typed(typed):
    rich = read_character(f"{PLAIN}, gold 50")
    assert read_amount(typed, "gold", Reading()) == -20
    assert read_edit(f"gold {typed}", rich, Reading()).gold == 30


@pytest.mark.parametrize("typed", ["ST - 2", "ST – 2", "AP - 20", "CON -2"])
def test_a_minus_never_sets_another_figure(typed):
    with pytest.raises(Invalid, match="only gold and items change by an amount"):
        read_edit(typed, read_character(PLAIN), Reading())


def test_a_sheet_holds_100_spare_weapons_beside_its_items():
    armed = receive(read_character(PLAIN), goods("rope, 100 daggers"))
    assert (len(armed.sheet.spare_weapons), len(armed.items)) == (100, 1)
    assert give_up(armed, goods("99 daggers"))[0].sheet.spare_weapons == armed.sheet.spare_weapons[:1]


@pytest.mark.parametrize(
    ("typed", "worn"),
    [("brigandine 9", (9, 3)), ("steel cap (1 hit)", (1, 3)), ("oak shield 5", (5, 5)), ("mail", (12, 3))],
)
def test_armour_with_its_own_figure_can_be_put_on_and_so_can_what_it_replaced(typed, worn):
    [item] = goods(typed).items
    dressed = put_on(receive(read_character(PLAIN), Goods(items=(item,))), item.name, NO_LIBRARY)
    assert (dressed.sheet.body_armor, dressed.sheet.shield) == worn
    [old] = wearable(dressed, NO_LIBRARY)
    as_before = put_on(dressed, old, NO_LIBRARY).sheet
    assert (as_before.body_armor, as_before.shield) == (5, 3)


@pytest.mark.parametrize("kind", ["warrior", "ranger", "paragon"])
@pytest.mark.parametrize(("total", "with_buckler"), [("24 hits total", 30), ("25 hits total, shield 4", 23)])
def test_a_total_is_not_doubled_again_by_a_new_shield(kind, total, with_buckler):
    carrying = receive(read_character(f"Al, type: {kind}, ST 9 DEX 9 LK 9 SPD 9 CON 9, {total}"), goods("buckler"))
    assert put_on(carrying, "buckler", NO_LIBRARY).sheet.protection == with_buckler
    assert read_edit("buckler", carrying, Reading()).sheet.protection == with_buckler
