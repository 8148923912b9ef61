from dataclasses import replace

import pytest

from rules import d6, limits
from rules.d6.actions import End, FightToEnd, FrontOrders, March, OpenFront, PlayRound, Reinforce, Remove, Withdraw
from tests.rules.d6.armies import EVEN, NO_EFFECTS, TIED, War, blue, hero, muster, red, round_of, side, troop
from tests.rules.d6.playing import assert_has

SWEEP = (6,) * 5, (1,) * 5


def green(*heroes):
    return replace(red(*heroes), name="Green")


def black():
    return replace(blue(), name="Black")


def after_one_front_is_won():
    """Red has beaten Blue's 10 HD unhurt. Green has beaten 4 HD of Black and lost as many."""
    war = War(red(hero(role="druid", hp=1), hero("Cy", hp=0)), blue(), green(hero("Bo", "druid")), black())
    war.do(PlayRound((FrontOrders(SWEEP, effects=NO_EFFECTS), FrontOrders(EVEN, effects=NO_EFFECTS))))
    return war


def test_fronts_move_together_each_with_its_own_dice():
    war = War(red(), blue(), green(), black())
    events = war.do(PlayRound((FrontOrders(TIED), FrontOrders(EVEN)), multiplier=3))
    told = [(e.throw.front, e.throw.front_name, e.throw.multiplier, e.outcomes[0].loss) for e in events]
    assert (told, war.battle.round) == ([(0, "Front 1", 2, 0), (1, "Front 2", 2, 4)], 2)


def test_a_decided_front_rolls_no_more():
    war = after_one_front_is_won()
    assert_has(war.battle, over=False, winner=None)
    war.refuses(PlayRound(sit_out=(("spears (Red)", 1),)), "is decided")
    assert [event.throw.front for event in war.do(round_of(((3,) * 3, (3,) * 3), NO_EFFECTS))] == [1]


def test_victors_march_with_the_heroes_who_stand_and_keep_their_credit():
    war = after_one_front_is_won()
    assert_has(war.do(March("Front 1", "Front 2"))[0], group="Green", leader="Bo")
    assert (muster(war["Green"].troops), [one.name for one in war["Green"].heroes]) == (
        [("spears", 10, 1)],
        ["Bo", "Ada"],
    )
    assert_has(war["Red"], troops=(), heroes=(hero("Cy", hp=0),), left="marched")
    war.refuses(March("Front 1", "Front 2"), "already marched")
    war.refuses(Reinforce("Red", (troop("rats", 1),)), "already marched")
    ended = war.do(round_of(((6,) * 3, (1,)), divisor=6))[-1]
    assert_has(ended, winner="Red and Green", how="won", defeated=(("Cy", 20), ("Bo", 20), ("Ada", 32)))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (March("Front 2", "Front 1"), "Nobody has won"),
        (March("Front 1", "Front 1"), "is decided"),
        (Withdraw("Red"), "already decided"),
        (OpenFront(d6.Front((side("White"), side("Grey", troop("rats", 1))))), "nobody on the side"),
    ],
)
def test_a_movement_that_cannot_be_is_refused(action, words):
    after_one_front_is_won().refuses(action, words)


@pytest.mark.parametrize(
    ("leaving", "winner"),
    [(("Red", "Green"), "Blue and Black"), (("Blue", "Green"), None), (("Blue", "Black"), "Red and Green")],
)
def test_the_allies_who_win_more_fronts_win(leaving, winner):
    war = War(red(), blue(), green(), black())
    assert_has(war.do(Withdraw(leaving[0], "surrendered"))[0], group=leaving[0], how="surrendered")
    assert_has(war.do(Withdraw(leaving[1]))[-1], winner=winner, how="won" if winner else "draw")
    war.refuses(PlayRound(), "is over")


def test_two_fronts_beat_one():
    war = War(red(), blue(), green(), black(), replace(red(), name="Pink"), replace(blue(), name="Grey"))
    for name in ("Blue", "Black", "Pink"):
        war.do(Withdraw(name))
    assert war.battle.winner == "Red and Green and Pink"


def test_a_front_decided_in_mid_round_keeps_its_name():
    war = War(red(), blue())
    war.do(OpenFront(d6.Front((green(), black()), "Gate")))
    war.do(PlayRound((FrontOrders(TIED),) * 2, wait=True))
    war.do(Withdraw("Black"))
    assert war.do(March("Gate", "Front 1"))[0].leader is None


def test_a_new_front_joins_the_next_round_and_keeps_its_name():
    war = War(red(), blue())
    assert war.do(OpenFront(d6.Front((green(), black()))))[0].front == d6.Front((green(), black()), "Front 2")
    war.do(OpenFront(d6.Front((green(), black()), "Gate")))
    for _ in range(2):
        events = war.do(PlayRound((FrontOrders(TIED),) * 3))
        assert [event.throw.front_name for event in events] == ["Front 1", "Front 2", "Gate"]


def test_reinforcements_join_their_like_and_follow_the_leader():
    war = War(red(), blue(hero("Cy", hp=0), hero(hp=1)))
    arriving = {"troops": (troop("axes", 2),), "heroes": (hero("Bo", hp=1),)}
    assert_has(war.do(Reinforce("Blue", **arriving))[0], group="Blue", leader="Ada", **arriving)
    assert_has(war["Blue"], troops=(troop("axes", 9),), total=15)


def test_a_saved_hero_comes_back_as_it_left():
    war = War(red(hero(hp=5, sheet_id=1), hero("Bo", hp=6)), blue())
    war.do(Remove("Ada"))
    war.do(Remove("Bo"))
    war.do(Reinforce("Red", heroes=(hero(sheet_id=1), hero("Cy"))))
    assert (war["Red"].heroes, war.battle.departed) == ((hero(hp=5, sheet_id=1), hero("Cy")), (hero("Bo", hp=6),))


@pytest.mark.parametrize(("action", "how"), [(End(), "ended"), (Withdraw("Blue"), "won")])
def test_a_fight_that_stops_in_mid_round_drops_its_dice(action, how):
    war = War(red(), blue())
    war.play(EVEN, wait=True)
    war.do(Reinforce("Red", (troop("rats", 2),), (hero(),)))
    assert_has(war.do(action)[-1], how=how, defeated=(("Ada", 0),))
    assert_has(war["Red"], troops=(troop("spears", 10), troop("rats", 2)), heroes=(hero(),))
    assert not war.battle.waiting


def test_a_fallen_heros_levels_count_as_defeated():
    war = War(side("Red", hero(level=2)), side("Blue", hero("Bo", level=2, hp=1)))
    assert war.do(round_of(((6, 6), (1, 1))))[-1].defeated == (("Ada", 4), ("Bo", 0))


def test_the_hundred_rounds_of_a_stalemate_count_from_the_last_loss():
    war = War(side("Red", troop("spears", 1)), side("Blue", troop("axes", 2)), divisor=2, multiplier=1)
    *rounds, ended = war.do(FightToEnd(), *(3, 3) * 50, 6, 1, *(3, 3) * 100)
    assert (ended.how, len(rounds)) == ("stalemate", 151)


def test_a_fight_to_the_end_is_left_running_at_the_limit_which_fronts_share(monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS", 6)
    war = War(red(), blue(), green(), black())
    war.do(FightToEnd(), *[3] * 60)
    assert_has(war.battle, over=False, round=4)
