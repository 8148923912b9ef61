from random import Random

import pytest

from rules.dice import RandomDice
from rules.notation.effects import read_effect
from rules.tnt.actions import Act, Adds, Affect, CallFlight, CloseTurn, Edit, Order, PlayScript, Remove, Surrender
from rules.tnt.field import Field
from rules.tnt.model import Handful, HouseRules, Split
from rules.tnt.tactics import advice
from rules.tnt.turn.course import should_flee
from tests.rules.d6.playing import assert_has
from tests.rules.tnt.skirmish import HIT, MISS, SLING, Skirmish, attack, hero, hold, orc, shoot


def chase(*present, side="Foes", **battle):
    game = Skirmish(*present, **battle)
    assert game.do(CallFlight(side))[0].side == side
    return game


@pytest.mark.parametrize(("mr", "level"), [(5, 0), (15, 0), (25, 1), (35, 2)])
def test_a_pursuer_rolls_speed_and_then_attacks_one_level_easier(mr, level):
    speed, blow = chase(hero(spd=14), orc(mr=mr)).do(attack(say="Stop!"), 1, 4, *MISS)
    assert_has(speed, purpose="speed", say="Stop!", by_hand=False)
    assert_has(speed.save, attribute="SPD", level=1, total=20)
    assert_has(blow, purpose="pursue", say="", what="sword")
    assert blow.save.level == level


def test_a_pursuer_who_is_too_slow_does_not_attack():
    [speed] = chase(hero(), orc()).do(attack(hand=Handful(speed=(2, 4))))
    assert (speed.save.success, speed.by_hand) == (False, True)


def test_a_character_without_speed_pursues_on_its_ca():
    [speed] = chase(hero(spd=0, set_ca=15), orc()).do(attack(), *MISS)
    assert_has(speed.save, attribute="CA", rating=15)


@pytest.mark.parametrize(("shield", "armor", "met"), [(0, 6, 6), (4, 10, 8), (5, 11, 8), (5, 1, 0)])
def test_flight_costs_half_the_shield_rounded_up(shield, armor, met):
    game = chase(hero(), orc(armor=6, shield=shield))
    game.do(Edit("Orc", "armor", armor))
    assert game.do(attack(), *HIT, *HIT, 1, 1)[1].blow.armor == met


def test_a_shield_counts_in_full_when_nobody_flees():
    assert Skirmish(hero(), orc(shield=4)).do(attack(), *HIT, 1, 1)[0].blow.armor == 4


@pytest.mark.parametrize(("side", "pursuer", "winner"), [("Foes", "Ada", "Party"), ("Party", "Orc", "Foes")])
@pytest.mark.parametrize("apart", [0, 1])
def test_those_who_flee_do_not_strike_and_have_lost(side, pursuer, winner, apart):
    *rolls, _, ended = chase(hero(), orc(), side=side, apart=apart).do(CloseTurn(), *HIT, *MISS)
    assert [(roll.who, roll.purpose) for roll in rolls] == [(pursuer, "speed"), (pursuer, "pursue")]
    assert_has(ended, how="fled", winner=winner)


def test_a_pursuit_from_range_is_with_the_melee_weapon():
    assert chase(hero(missile=SLING), orc(), apart=1).do(attack(), *HIT, *MISS)[1].what == "sword"


def test_a_pursuer_may_hold():
    assert chase(hero(), orc()).do(hold())[0].kind == "tnt.held"


def test_a_script_may_call_flight():
    script = PlayScript((Order("Ada", "pursue", "Orc", hand=Handful(speed=MISS)),), flee="Foes")
    assert_has(Skirmish(hero(), orc()).do(script)[-1], how="fled", winner="Party")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (attack("Orc", "Ada"), "does not strike"),
        (shoot(), "is fleeing"),
        (attack(adds=Adds(defence=1)), "A pursuit takes"),
        (CallFlight("Party"), "already called"),
    ],
)
def test_what_flight_rules_out(action, words):
    chase(hero(missile=SLING), orc()).refuses(action, words)


def test_there_is_no_pursuit_without_flight():
    Skirmish(hero(), orc()).refuses(Act(Order("Ada", "pursue", "Orc")), "Nobody is fleeing")


@pytest.mark.parametrize(
    ("number", "down", "removed", "suggested"),
    [(3, 1, 0, False), (3, 2, 0, True), (4, 2, 0, True), (2, 2, 0, False), (4, 1, 1, False)],
)
def test_flight_is_suggested_once_half_a_side_is_down(number, down, removed, suggested):
    game = Skirmish(hero(), *[orc()] * number)
    for n in range(down):
        game.do(Edit(f"Orc {n + 1}", "life", -18, relative=True))
    for n in range(removed):
        game.do(Remove(f"Orc {number - n}"))
    assert should_flee(Field(game.battle), 1) == suggested


HELD = read_effect("held for 1 turn")


def test_a_side_that_is_all_held_cannot_flee():
    game = Skirmish(hero(), orc())
    game.do(Affect(("Orc",), HELD))
    game.refuses(CallFlight("Foes"), "Orc cannot flee while held")


def test_the_held_need_no_catching_and_are_left_to_fight_on():
    game = Skirmish(hero(), orc(), orc("Troll"))
    game.do(Affect(("Troll",), HELD))
    assert game.do(CallFlight("Foes"))[0].held == ("Troll",)
    assert advice.preview(Field(game.battle), 0, 2).chance > advice.preview(Field(game.battle), 0, 1).chance
    game.refuses(attack(target="Troll", hand=Handful(speed=HIT)), "needs no catching")
    [blow] = game.do(attack(target="Troll", say="Got you"), *MISS)
    assert_has(blow, purpose="pursue", say="Got you")
    game.do(CloseTurn())
    assert_has(game.battle, over=False, fleeing=None, turn=2)
    assert game["Orc"].fled and game["Troll"].stands


def test_flight_is_whole_once_the_held_have_fallen():
    game = Skirmish(hero(), orc(), orc("Rat", mr=2))
    game.do(Affect(("Rat",), HELD))
    game.do(CallFlight("Foes"))
    game.do(attack(target="Rat"), *HIT, 1, 1)
    assert_has(game.do(CloseTurn())[-1], winner="Party", how="fled")


def test_a_side_that_surrenders_is_beaten_at_once_and_its_declared_attack_lapses():
    game = Skirmish(hero(), orc(), orc("Rat", mr=4))
    game.do(attack("Orc", "Ada"))
    lapsed, ended = game.do(Surrender("Foes"))
    assert_has(lapsed, who="Orc", why="battle_ended")
    assert_has(ended, winner="Party", how="surrendered")
    assert ended.awards[0].total == 22


def test_a_party_that_surrenders_has_beaten_nobody_even_if_the_foe_was_fleeing():
    assert_has(chase(hero(), orc()).do(Surrender("Party"))[-1], winner="Foes", awards=())


def test_nobody_surrenders_to_the_fallen():
    game = Skirmish(hero(), orc())
    game.do(Edit("Orc", "life", 0))
    game.refuses(Surrender("Party"), "nobody standing")


STANDARD = HouseRules(standard_combat=True)


def flee(who="Ada"):
    return Act(Order(who, "flee"))


def test_one_who_flees_alone_is_pursued_by_its_own_foes_and_the_battle_goes_on():
    game = Skirmish(hero(armor=6, shield=4), hero("Bo"), orc(mr=25), orc("Rat"))
    assert_has(game.do(flee())[0], who="Ada", deed="flee")
    game.refuses(attack(), "already acted")
    game.do(hold("Bo"))
    speed, blow, other, escape, _ = game.do(CloseTurn(), *HIT, *HIT, 1, 1, 1, *MISS)
    assert [(roll.who, roll.purpose) for roll in (speed, blow, other)] == [
        ("Orc", "speed"), ("Orc", "pursue"), ("Rat", "attack"),
    ]  # fmt: skip
    assert (blow.save.level, blow.blow.armor, escape.results[0].what) == (0, 8, "fled")
    assert_has(game["Ada"], gone=True, fled=True, life=12)
    assert game.close_on_misses(3)[1:] == [("Orc", "Bo"), ("Rat", "Bo")]


def test_a_monster_that_faces_two_goes_for_the_one_who_runs():
    game = Skirmish(hero(), hero("Bo"), orc())
    game.do(attack("Bo"), *MISS)
    game.do(flee())
    assert game.close_on_misses(1) == [("Orc", "Ada")]


@pytest.mark.parametrize("standard", [False, True])
def test_one_who_is_cut_down_does_not_get_away(standard):
    game = Skirmish(hero(wounds=19), orc(), house=HouseRules(standard_combat=standard))
    game.do(flee())
    assert game.do(CloseTurn(), *HIT, *(() if standard else HIT), 1, 1)[-1].how == "won"
    assert not game["Ada"].fled


@pytest.mark.parametrize("standard", [False, True])
def test_when_the_last_one_gets_away_its_side_has_fled(standard):
    game = Skirmish(hero(), orc(), house=HouseRules(standard_combat=standard))
    game.do(flee())
    *_, escape, _, ended = game.do(CloseTurn(), *MISS)
    assert (escape.results[0].what, ended.how, ended.winner) == ("fled", "fled", "Foes")


def test_in_standard_combat_one_foe_pursues_in_place_of_fighting_and_the_runner_takes_no_share():
    game = Skirmish(hero(), hero("Bo"), orc("Rat", 9), orc(), house=STANDARD)
    game.do(flee())
    game.do(hold("Bo"))
    speed, _, compared, _ = game.do(CloseTurn(), 2, *MISS)
    assert (speed.who, speed.target, [one.who for one in compared.sides[1].contributions]) == ("Orc", "Ada", ["Rat"])
    assert (game["Ada"].life, game["Bo"].life) == (20, 13)


def test_two_who_run_in_standard_combat_have_a_pursuer_each():
    game = Skirmish(hero(), hero("Bo"), orc("Rat", 9), orc(), house=STANDARD)
    for who in ("Ada", "Bo"):
        game.do(flee(who))
    assert game.close_on_misses(2) == [("Rat", "Bo"), ("Orc", "Ada")]


def test_one_who_is_held_after_turning_to_run_stays():
    game = Skirmish(hero(), orc())
    game.do(flee())
    game.do(Affect(("Ada",), read_effect("held")))
    assert game.rolls(CloseTurn(), *MISS)[0].purpose == "attack" and not game["Ada"].gone


def test_a_monster_does_not_flee_alone():
    Skirmish(hero(), orc()).refuses(flee("Orc"), "effect: flees")


def test_the_risk_of_a_flight_is_that_of_its_pursuit():
    game = Skirmish(hero(wounds=19), orc(mr=12))
    game.do(flee())
    exact = advice.prospect(Field(game.battle), 1, "pursue", 0, Split(damage=6))
    [risk] = advice.flight_risks(game.battle, [0], RandomDice(Random(1))).values()
    assert 0.3 < exact.chance < 0.7 and risk.falls == pytest.approx(exact.chance, abs=0.1)
    assert risk.harm == pytest.approx(exact.expected, rel=0.2)
