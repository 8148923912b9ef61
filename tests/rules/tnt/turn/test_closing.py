import pytest

from rules import limits, tnt
from rules.tnt.actions import Adds, CallFlight, CloseTurn, End, FightToEnd, Order, PlayScript, Remove
from rules.tnt.events import FighterState, StandardAward
from tests.rules.d6.playing import assert_has
from tests.rules.tnt.skirmish import HIT, MISS, SLING, Skirmish, attack, hero, hold, orc


class Always:
    """Dice that make every saving roll, and roll 4 for a weapon of one die."""

    def roll(self, count):
        return (4, 5)[:count]

    def pick(self, among):
        return 0


def test_the_close_reports_everyone_and_who_fell_in_this_turn():
    game = Skirmish(hero(armor=2), hero("Bo", wounds=23), hero("Cy", wounds=19), orc(mr=13), orc("Rat"), orc("Imp"))
    game.do(Remove("Imp"))
    game.do(attack(), *HIT, 1, 1)
    game.do(hold("Cy"))
    closed = game.do(CloseTurn(), *HIT, 1, 1, *MISS)[-1]
    assert_has(closed, turn=1, fell=("Orc",), strength_before=(21, 31), strength=(14, 18))
    assert closed.roster == (
        FighterState("Ada", False, 13, 20, 1),
        FighterState("Bo", False, -3, 20, 0),
        FighterState("Cy", False, 1, 20, 0),
        FighterState("Orc", True, 0, 13, 0),
        FighterState("Rat", True, 18, 18, 0),
    )
    assert_has(game.battle, turn=2, moves=(), over=False, winner=None)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (hold(), "already acted"),
        (hold("Cy"), "is down"),
        (attack("Bo", "Orc"), "already down"),
        (attack("Bo", "Ada"), "same side"),
        (attack("Bo", None), "needs a target"),
        (PlayScript(()), "has begun"),
    ],
)
def test_one_action_a_turn_against_a_foe_who_stands(action, words):
    game = Skirmish(hero(), hero("Bo"), hero("Cy", wounds=20), orc(mr=5), orc("Rat"))
    game.do(attack(), *HIT, 1, 1)
    game.refuses(action, words)


def test_1_life_stands_and_only_those_who_began_the_turn_standing_fall_in_it():
    game = Skirmish(hero(), hero("Bo", wounds=20), orc(mr=14))
    assert game.do(CloseTurn(), *HIT, 1, 1, *MISS)[-1].fell == ()
    assert_has(game.battle, over=False, ruling_due=False)


def test_with_no_foe_standing_there_is_nobody_to_attack():
    game = Skirmish(hero(), hero("Bo"), orc(mr=5))
    game.do(attack(), *HIT, 1, 1)
    game.refuses(attack("Bo"), "Orc is already down")


def test_a_monsters_attack_is_declared_and_rolled_at_the_close():
    game = Skirmish(hero(), orc())
    [declared] = game.do(attack("Orc", "Ada", say="Grr"))
    assert_has(declared, kind="tnt.declared", who="Orc", deed="attack", target="Ada", say="Grr")
    game.do(hold(adds=Adds(defence=3)))
    [roll] = game.rolls(CloseTurn(), *HIT, 1, 1)
    assert (roll.save.defence, roll.blow.adds) == (3, 9)


def test_an_attack_on_someone_since_removed_is_not_rolled():
    game = Skirmish(hero(), hero("Bo"), orc())
    game.do(attack("Orc", "Ada"))
    game.do(Remove("Ada"))
    assert game.close_on_misses(1) == [("Bo", "Orc")]


def test_real_dice_mark_only_the_rolls():
    events = Skirmish(hero(), orc()).do(CloseTurn((*MISS, *MISS)))
    assert ([event.by_hand for event in events[:2]], events[2].kind) == ([True, True], "tnt.turn_closed")


def test_a_script_plays_only_its_own_orders_with_all_defence_in_force():
    game = Skirmish(hero(), hero("Bo"), orc(), orc("Rat"))
    game.split("Ada", attack=5)
    orders = (Order("Rat", "attack", "Ada"), Order("Ada", "attack", "Orc", Adds(against=(("Rat", 3),))))
    swing, blow = game.rolls(PlayScript(orders), *MISS, *HIT, 1, 1)
    assert (swing.save.defence, blow.save.adds, blow.blow.adds) == (3, 0, 7)
    assert_has(game.battle, turn=2, engaged=((0, 2), (0, 3)))


def test_a_script_shares_its_defence_and_may_reach_anyone():
    game = Skirmish(hero(), orc(rear=True), orc("Rat"), apart=1)
    orders = (Order("Ada", "attack", "Orc", Adds(attack=2, against=(("Orc", 1), ("Rat", 2)))),)
    [roll] = game.rolls(PlayScript(orders), *HIT, 1, 1)
    assert (roll.purpose, roll.save.adds, roll.blow.adds, roll.defence) == ("attack", 2, 5, (("Orc", 1), ("Rat", 2)))


@pytest.mark.parametrize(
    ("deed", "target", "allowed"), [("shoot", "Ada", False), ("shoot", "Bo", True), ("attack", "Ada", True)]
)
def test_a_script_defends_against_one_missile_a_turn(deed, target, allowed):
    game = Skirmish(hero(), hero("Bo"), orc(missile=SLING), orc("Rat", missile=SLING))
    guard = Order("Ada", adds=Adds(against=(("Orc", 1), ("Rat", 2))))
    script = PlayScript((guard, Order("Orc", "shoot", "Ada"), Order("Rat", deed, target)))
    if allowed:
        assert game.rolls(script, *MISS * 2)[0].save.defence == 1
    else:
        game.refuses(script, "only one missile")


def test_a_scripts_refusal_names_the_order():
    Skirmish(hero(), orc()).refuses(PlayScript((Order("Orc"), Order("Ada", "attack"))), r"order 2 \(Ada\)")


@pytest.mark.parametrize(
    ("ours", "theirs", "how", "winner"),
    [
        ((*HIT, 1, 1), MISS, "won", "Party"),
        (MISS, (*HIT, 1, 1), "won", "Foes"),
        ((*HIT, 1, 1), (*HIT, 1, 1), "draw", None),
    ],
)
def test_a_side_that_is_all_down_has_lost(ours, theirs, how, winner):
    game = Skirmish(hero(con=5), orc(mr=10))
    assert_has(game.do(CloseTurn(), *ours, *theirs)[-1], how=how, winner=winner)
    game.refuses(CloseTurn(), "is over")


def test_the_end_gives_the_points_rolled_and_the_standard_award():
    game = Skirmish(hero(), hero("Bo"), orc("Dog", side=0), orc(mr=13), orc("Rat", 12))
    game.do(attack(), *HIT, 1, 1)
    game.do(attack("Bo", "Rat"), 4, 5, 1, 1)
    [ended] = game.do(End())
    assert_has(ended, how="won", winner="Party", ap=(("Ada", 11), ("Bo", 9)), awards=(StandardAward("Party", 25, 12),))


def test_beating_characters_earns_no_standard_award():
    game = Skirmish(hero(), hero("Bo", side=1, con=5))
    assert_has(game.do(CloseTurn(), *HIT, 1, 1, *MISS)[-1], winner="Party", awards=())


@pytest.mark.parametrize("present", [(hero(), orc()), (orc(),), (hero(),)])
def test_the_gm_can_end_an_undecided_battle(present):
    assert_has(Skirmish(*present).do(End())[0], how="ended", winner=None)


@pytest.mark.parametrize("action", [CloseTurn(), PlayScript(()), CallFlight("Foes")])
@pytest.mark.parametrize(("alone", "empty"), [(orc(), "Party"), (hero(), "Foes")])
def test_no_turn_passes_while_a_side_is_empty(action, alone, empty):
    Skirmish(alone).refuses(action, f"Nobody fights for {empty}")


def test_a_hundred_turns_without_harm_are_a_stalemate():
    game = Skirmish(orc("Dog", side=0, armor=99), orc(armor=99))
    battle, events = tnt.apply(game.battle, FightToEnd(), Always())
    assert (events[-1].how, battle.winner, battle.turn) == ("stalemate", None, 101)


def test_the_hundred_turns_count_from_the_last_harm():
    archer = orc(armor=99, missile=tnt.Weapon(1, 87))  # 100 damage: 1 through, and 1 of wear
    game = Skirmish(orc("Dog", side=0, armor=99), archer, apart=1)
    battle, events = tnt.apply(game.battle, FightToEnd(), Always())
    assert (events[-1].how, battle.fighters[0].life, battle.turn) == ("stalemate", 17, 102)


@pytest.mark.parametrize(("limit", "most", "turn"), [("TURNS", 3, 4), ("ROLLS", 6, 4)])
def test_a_fight_to_the_end_is_left_running_at_a_limit(monkeypatch, limit, most, turn):
    monkeypatch.setattr(limits, limit, most)
    game = Skirmish(orc("Dog", side=0, armor=99), orc(armor=99))
    assert_has(tnt.apply(game.battle, FightToEnd(), Always())[0], over=False, turn=turn)
