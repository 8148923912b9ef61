import pytest

from rules.notation.dice import read_expression
from rules.tnt.actions import AnswerCalls, CallSaves, CloseTurn, End, Remove, RollSave
from rules.tnt.model import Call
from tests.rules.d6.playing import assert_has
from tests.rules.tnt.skirmish import HIT, MISS, Skirmish, hero, hold, orc


def called(call, *who, **ada):
    game = Skirmish(hero(**ada), hero("Bo"), orc())
    game.do(CallSaves(who or ("Ada",), call))
    return game


@pytest.mark.parametrize(
    ("call", "faces", "taken"),
    [
        (Call("LK", 2, "missed"), (2, 3), 7),
        (Call("LK", 2, "missed", armor=True), (2, 3), 2),
        (Call("LK", 2, "missed", armor=True), (4, 6), 0),
        (Call("LK", 0, "missed"), MISS, 1),
        (Call("LK", 2, read_expression("2d6+1")), (2, 3, 4, 4), 9),
        (Call("LK", 2, read_expression("2d6+1"), armor=True), (2, 3, 4, 4), 4),
        (Call("LK", 2, read_expression("1D-9")), (2, 3, 4), 0),
    ],
)
def test_a_miss_takes_the_traps_damage(call, faces, taken):
    game = called(call, armor=5)
    _, sprung = game.do(AnswerCalls(("Ada",)), *faces)
    assert (sprung.cause, sprung.results[0].change) == ("trap", taken)
    assert_has(game["Ada"], life=20 - taken, armor=5)
    game.refuses(AnswerCalls(("Ada",)), "no roll to make")


@pytest.mark.parametrize(("call", "faces"), [(Call("LK", 1, "missed"), HIT), (Call("LK", 1), MISS)])
def test_a_roll_that_is_made_or_has_no_trap_only_earns_ap(call, faces):
    [roll] = called(call).do(AnswerCalls(("Ada",)), *faces)
    assert roll.ap == sum(faces)


def test_only_the_roll_that_was_asked_for_answers_a_call():
    game = called(Call("luck", 2, "missed"))
    for attribute, level in (("DEX", 2), ("LK", 1)):
        assert len(game.do(RollSave("Ada", attribute, level), *MISS)) == 1
    roll, _ = game.do(RollSave("Ada", "lk", 2, faces=(2, 3), earns_ap=False))
    assert (roll.ap, game["Ada"].life, game.battle.calls) == (10, 13, ())


def test_the_close_of_the_turn_makes_the_rolls_that_are_still_owed():
    game = called(Call("LK", 2, "missed"), "Ada", "Bo")
    game.do(AnswerCalls(("Ada",)), 6, 6, *HIT)
    for who in ("Ada", "Bo"):
        game.do(hold(who))
    owed, _ = game.rolls(CloseTurn(), 2, 3, *MISS)
    assert (owed.who, owed.standing, game["Bo"].life) == ("Bo", True, 13)


def test_one_whom_a_trap_fells_before_the_turn_has_begun_does_not_act():
    game = called(Call("LK", 9, "missed"))
    game.do(AnswerCalls(("Ada",)), 2, 3)
    game.refuses(hold(), "is down")


def test_a_monster_rolls_at_once():
    game = Skirmish(hero(), orc())
    _, roll, _ = game.do(CallSaves(("Orc",), Call("LK", 2, "missed")), 2, 3)
    assert (roll.save.attribute, game["Orc"].life, game.battle.calls) == ("CA", 16, ())


@pytest.mark.parametrize(("action", "why"), [(Remove("Ada"), "removed"), (End(), "battle_ended")])
def test_a_roll_that_cannot_be_made_is_said_to_lapse(action, why):
    [lapsed] = [event for event in called(Call("LK", 1)).do(action) if event.kind == "tnt.lapsed"]
    assert_has(lapsed, who="Ada", waiting="roll", why=why)
