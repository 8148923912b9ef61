from dataclasses import replace

import pytest

from rules import tnt
from rules.errors import Illegal
from rules.tnt.actions import (
    Act,
    Adds,
    CallFlight,
    Claim,
    CloseTurn,
    Edit,
    End,
    Enlist,
    Order,
    PlayScript,
    Rearm,
    Remove,
    SplitAdds,
    UpdateSheet,
)
from rules.tnt.effects.casting import listed_spells
from rules.tnt.events import SheetUpdated, StandardAward
from rules.tnt.fighters import character, monster
from rules.tnt.setup import set_up
from rules.tnt.sheet import FIEND, Sheet, Spell, Weapon
from tests.rules.tnt.turn.test_turn import HIT, MISS, attack, do, fight
from tests.rules.tnt.turn.test_waiting import happen

SHEET = Sheet("Ada", st=12, dex=12, lk=12, spd=12, con=20, iq=14, wiz=12, body_armor=5)
AWAY = Spell("Oh Go Away", 1, 5)


def person(name, side, **stats):
    return replace(character(replace(SHEET, name=name), side), **stats)


def beast(side):
    return monster("Wolf" if side == 0 else "Ogre", side, 40)


def start(*fighters, **options):
    return set_up(tnt.Battle(("Left", "Right"), fighters), **options)


def reserved(battle):
    return [fighter.name for fighter in battle.fighters if fighter.reserved]


@pytest.mark.parametrize(
    ("kind", "spells", "offered", "may_cast"),
    [
        ("warrior", (AWAY,), [AWAY.name], False),
        ("warrior", (), [], False),
        ("warrior", (Spell("TTYF"),), ["TTYF"], True),
        ("rogue", (AWAY,), [AWAY.name], False),
        ("rogue", (), [], True),
        ("wizard", (Spell(FIEND), AWAY), [FIEND, AWAY.name], True),
        *((kind, (AWAY,), [AWAY.name, FIEND], True) for kind in ("wizard", "warrior-wizard", "paragon")),
    ],
)
def test_who_knows_the_fiend(kind, spells, offered, may_cast):
    sheet = replace(SHEET, type=kind, spells=spells)
    battle = start(character(sheet, 0), beast(1))
    order = Order("Ada", "cast", "Ogre", spell="ttyf")
    assert [spell.name for spell in listed_spells(sheet)] == offered
    assert do(battle, (PlayScript((order,)), *HIT))[1][0].blow.taken == 14
    if may_cast:
        assert do(battle, (Act(order), *HIT))[1][0].cost == 6
    else:
        with pytest.raises(Illegal, match="does not know"):
            do(battle, (Act(order),))


@pytest.mark.parametrize(
    ("steps", "total"),
    [
        ([(CallFlight("Party"),), (CloseTurn(), *MISS, *MISS)], 0),
        ([(End(),)], 0),
        ([(Edit("Ogre 1", "life", 0),), (End(),)], 40),
        ([(Edit("Ogre 1", "life", 0),), (Remove("Ogre 1"),), (End(),)], 40),
        ([(CallFlight("Ogres"),), (CloseTurn(), *MISS)], 80),
        ([(Remove("Ogre 1"),), (CallFlight("Ogres"),), (End(),)], 40),
    ],
)
def test_the_standard_award_counts_only_beaten_foes(steps, total):
    battle = fight("2 ogres MR 40")
    for step in steps:
        battle, events = happen(battle, *step)
    assert events[-1].awards == ((StandardAward("Party", total, total),) if total else ())


@pytest.mark.parametrize(
    ("fighters", "expected"),
    [
        ([beast(1), person("Vex", 1)], ["Vex"]),
        ([beast(0), person("Vex", 0)], ["Vex"]),
        ([person("Ada", 0), beast(1), person("Vex", 1)], ["Vex"]),
        ([person("Ada", 0), beast(0), beast(1), person("Vex", 1)], ["Vex"]),
        ([person("Vex", 0), beast(0), person("Ada", 1, player=7)], ["Vex"]),
        ([person("Ada", 0), beast(0), beast(1)], []),
        ([beast(0), beast(1), person("Ada", 1)], []),
        ([person("Ada", 0), beast(0), person("Bo", 1)], []),
        ([person("Ada", 0, reserved=True), person("Bo", 0), beast(1)], ["Ada"]),
    ],
)
def test_who_is_reserved_at_the_start(fighters, expected):
    assert reserved(start(*fighters)) == expected
    assert reserved(start(*fighters, reserve=False)) == [fighter.name for fighter in fighters if fighter.reserved]


def test_a_villain_who_joins_is_reserved_until_given_to_a_player_and_a_hireling_is_not():
    battle, _ = do(start(person("Ada", 0), beast(0), beast(1)), (Enlist((person("Vex", 1), person("Bo", 0))),))
    assert reserved(battle) == reserved(do(battle, (Claim("Vex", None),))[0]) == ["Vex"]
    assert reserved(do(battle, (Claim("Vex", 7),))[0]) == []


def test_every_event_marks_a_reserved_fighter():
    battle = start(person("Ada", 0), person("Vex", 1, reserved=True))
    assert happen(battle, SplitAdds("Vex", hold=True))[1][0].reserved
    assert happen(battle, Act(Order("Vex")))[1][0].reserved
    for action in (Edit("Vex", "wiz", 3), Rearm("Vex", Weapon(2)), UpdateSheet("Vex", replace(SHEET, name="Vex"))):
        assert happen(battle, action)[1][0].secret
    ada, vex, closed = happen(battle, CloseTurn(), *MISS, *MISS)[1]
    assert [(roll.reserved, roll.target_reserved) for roll in (ada, vex)] == [(False, True), (True, False)]
    assert [one.reserved for one in closed.roster] == [False, True]
    assert happen(battle, End())[1][0].reserved == ("Vex",)


@pytest.mark.parametrize("stat", ["life", "max_life"])
@pytest.mark.parametrize("mid_turn", [False, True])
def test_an_unhurt_monster_is_rerated(stat, mid_turn):
    battle = fight("ogre MR 150")
    if mid_turn:
        battle, _ = do(battle, (attack(target="ogre"), *MISS))
    battle, [edited] = happen(battle, Edit("ogre", stat, 15))
    assert (edited.change, edited.life) == ("rerated", (15, 15))
    assert (battle.fighters[1], battle.began[1]) == (fight("ogre MR 15").fighters[1], 15)


@pytest.mark.parametrize(
    ("edit", "change", "life"),
    [
        (Edit("ogre", "life", 15), "wounded", (15, 150)),
        (Edit("ogre", "life", 99, relative=True), "healed", (150, 150)),
        (Edit("ogre", "life", 200), "rerated", (200, 200)),
        (Edit("ogre", "max_life", 100), "rerated", (80, 100)),
        (Edit("ogre", "max_life", 15), "rerated", (13, 15)),
        (Edit("ogre", "max_life", 1), "rerated", (1, 1)),
    ],
)
def test_an_edit_of_a_hurt_monster_says_what_it_was(edit, change, life):
    battle, [hurt] = happen(fight("ogre MR 150"), Edit("ogre", "life", -20, relative=True))
    battle, [edited] = happen(battle, edit)
    assert (hurt.change, edited.change, edited.life) == ("wounded", change, life)
    assert (battle.fighters[1].life, battle.fighters[1].max_life) == life


def test_a_monster_slain_this_turn_still_swings_after_it_is_rerated():
    battle, _ = do(fight(), (attack(), *HIT, *[5] * 5), (Edit("goblin", "max_life", 12),))
    assert do(battle, (CloseTurn(), *MISS))[1][0].save.rating == 12


def test_edits_leave_the_sheet_that_harm_is_counted_from():
    edits = [(Edit("Ada", stat, 9),) for stat in ("life", "max_life", "armor", "shield", "level", "wiz", "st")]
    battle, _ = do(start(person("Ada", 0), beast(1)), *edits, (Rearm("Ada", Weapon(4)),))
    assert battle.fighters[0].sheet == replace(SHEET, st=9)


@pytest.mark.parametrize("removed", [False, True])
def test_a_changed_sheet_reaches_the_fighter_and_leaves_this_battles_harm(removed):
    battle = start(person("Ada", 0, player=7, sheet_id=3, rear=True, life=4, wiz=1, armor=2), beast(1))
    edits = [(Edit("Ada", stat, 4, relative=True),) for stat in ("ca", "adds", "level", "st")]
    battle, _ = do(battle, *edits, (SplitAdds("Ada", Adds(attack=2)),), (attack("Ada", "Ogre"), *MISS))
    if removed:
        battle, _ = do(battle, (Remove("Ada"),))
    sheet = replace(SHEET, name="Adela", level=2, dex=16, con=25, wounds=1, wiz_spent=2, wear=1, weapon=Weapon(3))
    old = battle.fighters[0]
    after, events = happen(battle, UpdateSheet("Ada", sheet, ("DEX 12 → 16",)))
    assert events == (SheetUpdated("Adela", ("DEX 12 → 16",)),)
    assert after.fighters[0] == replace(
        old,
        name="Adela",
        former_names=("Ada",),
        sheet=replace(sheet, st=16, wounds=0, wiz_spent=0, wear=0),
        life=4 + 25 - SHEET.con,
        max_life=25,
        weapon=Weapon(3),
        level=6,
        ca=18,
        adds=12,
    )
    assert (old.ap, after.moves) == (12, battle.moves)


def test_a_changed_sheet_cannot_take_anothers_name_or_go_to_a_monster():
    battle = start(person("Ada", 0), person("Bo", 0, sheet_id=2), beast(1))
    with pytest.raises(Illegal, match="is taken"):
        do(battle, (UpdateSheet("Ada", SHEET, sheet_id=2),))
    with pytest.raises(Illegal, match="is a monster"):
        do(battle, (UpdateSheet("Ogre", SHEET),))
