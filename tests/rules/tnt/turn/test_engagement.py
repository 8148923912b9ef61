from collections import Counter

import pytest

from rules.tnt.actions import Adds, Aim, CloseTurn, Edit, Enlist, Pair, Remove, SetRange, SetRank
from tests.rules.d6.playing import assert_has
from tests.rules.tnt.skirmish import HIT, MISS, SLING, Skirmish, attack, cast, hero, hold, orc, shoot, wizard


def facing(game):
    """Whom each monster has been paired with."""
    fighters = game.battle.fighters
    return {fighters[monster].name: fighters[foe].name for monster, foe in game.battle.assigned}


def test_monsters_are_spread_over_the_front():
    game = Skirmish(hero("Cy", rear=True), hero(), hero("Bo"), *[orc()] * 5)
    assert list(facing(game).values()) == ["Ada", "Bo", "Ada", "Bo", "Ada"]


def test_monsters_on_both_sides_pair_off_once():
    game = Skirmish(orc("Dog", side=0), orc("Cat", side=0), orc(), orc("Rat"), orc("Imp"))
    assert facing(game) == {"Dog": "Orc", "Cat": "Rat", "Imp": "Dog"}


def test_an_allied_monster_takes_its_share_of_foes():
    game = Skirmish(orc("Dog", side=0), hero(), orc(), orc("Rat"), orc("Imp"))
    assert facing(game) == {"Dog": "Orc", "Rat": "Ada", "Imp": "Dog"}


def test_new_monsters_go_to_whoever_faces_the_fewest():
    game = Skirmish(hero(), hero("Bo"), orc(), orc("Imp"))
    game.do(Pair(("Orc", "Imp"), "Ada"))
    game.do(Enlist((orc("Rat"),) * 3))
    assert facing(game) == {"Rat 1": "Bo", "Rat 2": "Bo", "Rat 3": "Ada"}


def test_a_monster_that_cannot_reach_is_not_paired():
    game = Skirmish(hero(), orc("Imp", rear=True), orc("Rat", rear=True, missile=SLING), orc())
    assert facing(game) == {"Rat": "Ada", "Orc": "Ada"}


def test_a_pairing_does_not_move_because_of_somebody_elses_attack():
    game = Skirmish(hero(), hero("Tor"), orc("Sergeant"), *[orc("Soldier")] * 2)
    shown = facing(game)
    assert shown == {"Sergeant": "Ada", "Soldier 1": "Tor", "Soldier 2": "Ada"}
    game.do(attack(target="Soldier 1"), *MISS)
    assert facing(game) == shown


@pytest.mark.parametrize("turns_played", [0, 1])
def test_a_late_joiner_takes_a_fair_share_and_the_event_says_who_moved(turns_played):
    game = Skirmish(hero(), *[orc()] * 9)
    for _ in range(turns_played):
        game.close_on_misses(10)
    game.do(attack(target="Orc 9", adds=Adds(against=(("Orc 8", 2),))), *MISS)
    _, moved = game.do(Enlist((hero("Bo"),)))
    assert_has(moved, who=("Orc 1", "Orc 2", "Orc 4", "Orc 6"), foe="Bo")
    assert tuple(who for who, target in game.close_on_misses(10) if target == "Bo") == moved.who


def test_several_who_join_together_share_alike_and_the_gms_aim_stays():
    game = Skirmish(hero(), *[orc()] * 6)
    game.do(Aim(("Orc 6",), "Ada"))
    game.do(Enlist((hero("Bo"), hero("Cy"))))
    assert (Counter(facing(game).values()), game.battle.aims) == ({"Ada": 1, "Bo": 2, "Cy": 2}, ((6, 0),))


def test_one_who_joins_the_rear_takes_its_share_on_stepping_up():
    game = Skirmish(hero(), orc(), orc("Rat"))
    assert len(game.do(Enlist((hero("Bo", rear=True),)))) == 1
    assert_has(game.do(SetRank("Bo", False))[1], who=("Rat",), foe="Bo")


def test_an_engagement_lasts_until_one_of_the_two_is_down():
    game = Skirmish(hero(), hero("Bo"), orc(), orc("Rat"))
    game.close_on_misses(4)
    assert game.battle.engaged == ((0, 2), (1, 3))
    game.do(Edit("Bo", "life", 0))
    assert (game.battle.engaged, facing(game)) == (((0, 2),), {"Rat": "Ada"})


def test_a_monster_whose_foe_is_removed_finds_another():
    game = Skirmish(hero(), hero("Bo"), orc())
    game.do(hold("Bo"))
    game.do(hold())
    game.do(Remove("Ada"))
    assert game.close_on_misses(1) == [("Orc", "Bo")]


def test_attacking_in_melee_steps_out_of_the_rear():
    game = Skirmish(hero(rear=True), hero("Bo"), orc())
    game.do(attack(weapon="melee"), *MISS)
    assert (game["Ada"].rear, game.battle.engaged) == (False, ((0, 2),))


@pytest.mark.parametrize("action", [shoot(), cast()])
def test_a_shot_or_a_spell_goes_from_rear_to_rear_and_engages_nobody(action):
    game = Skirmish(wizard(rear=True, missile=SLING), hero("Bo"), orc(rear=True), orc("Rat"))
    assert game.do(action, *MISS)[0].target == "Orc"
    assert (game["Ada"].rear, game.battle.engaged) == (True, ())


def test_melee_reaches_the_rear_only_in_the_turn_after_the_front_falls():
    game = Skirmish(hero(), hero("Bo"), orc(rear=True), orc("Rat", 5))
    game.refuses(attack(), "in the rear")
    game.do(attack(target="Rat"), *HIT, 1, 1)
    game.refuses(attack("Bo"), "in the rear")
    game.do(hold("Bo"))
    game.close_on_misses(1)
    assert game.do(attack(), *MISS)[0].target == "Orc"


def test_a_side_that_is_all_in_the_rear_fights_as_the_front():
    assert Skirmish(hero(rear=True), orc(rear=True)).close_on_misses(2) == [("Ada", "Orc"), ("Orc", "Ada")]


def test_stepping_back_leaves_the_melee():
    game = Skirmish(hero(), hero("Bo"), orc(), orc("Rat"))
    game.close_on_misses(4)
    assert_has(game.do(SetRank("Ada", True))[0], who="Ada", rear=True)
    assert (game.battle.engaged, facing(game)) == (((1, 3),), {"Orc": "Bo"})
    assert_has(game.do(SetRank("Bo", False))[0], who="Bo", rear=False)
    assert game.battle.engaged == ((1, 3),)


def test_pairing_takes_a_fighter_from_its_foes_and_its_aim():
    game = Skirmish(hero(), hero("Bo"), orc(), orc("Rat"))
    game.close_on_misses(4)
    game.do(Aim(("Orc",), "Ada"))
    assert_has(game.do(Pair(("Orc",), "Bo"))[0], who=("Orc",), foe="Bo", aimed=False)
    assert_has(game.battle, engaged=((1, 2), (1, 3)), aims=())


@pytest.mark.parametrize("order", [Pair, Aim])
def test_the_gm_overrides_a_pairing_after_its_character_has_acted(order):
    game = Skirmish(hero(), hero("Bo"), orc(), orc("Rat"))
    game.do(hold())
    game.do(hold("Bo"))
    game.do(order(("Orc",), "Bo"))
    assert facing(game) == {"Rat": "Bo"}


def test_an_aim_at_range_ends_when_the_sides_close():
    game = Skirmish(hero(), hero("Bo"), orc(missile=SLING), apart=2)
    assert game.do(Pair(("Orc",), "Bo"))[0].aimed
    assert [game.close_on_misses(1) for _ in range(2)] == [[("Orc", "Bo")]] * 2
    assert_has(game.battle, apart=0, aims=())


def test_a_pairing_at_range_is_an_aim_and_is_dropped_if_the_gm_closes_the_range():
    game = Skirmish(hero(), hero("Bo"), orc(missile=SLING), apart=1)
    game.do(Pair(("Orc",), "Bo"))
    game.do(SetRange(3, 2))
    assert game.battle.aims == ((2, 1),)
    game.do(SetRange(3, 0))
    assert game.battle.aims == ()


def test_going_to_range_breaks_off_the_melee():
    game = Skirmish(hero(), orc())
    game.close_on_misses(2)
    game.do(SetRange(1, 0))
    assert game.battle.engaged == ((0, 1),)
    assert_has(game.do(SetRange(4, 100))[0], distance=4, turns=100)
    assert_has(game.battle, engaged=(), distance=4, apart=100)
    game.refuses(attack(weapon="melee"), "too far")
    assert game.rolls(CloseTurn()) == []


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (SetRange(5, 1), "A range is"),
        (SetRange(2, -1), "A range is"),
        (SetRange(2, 101), "A range is"),
        (SetRank("Ada", True), "has acted"),
        (SetRank("Bo", True), "is down"),
        (Pair(("Bo",), "Orc"), "is down"),
        (Pair(("Rat",), "Orc"), "same side"),
        (Aim(("Ada",), "Orc"), "is a character"),
    ],
)
def test_an_arrangement_that_cannot_be_is_refused(action, words):
    game = Skirmish(hero(), hero("Bo", wounds=20), orc(), orc("Rat"))
    game.do(hold())
    game.refuses(action, words)
