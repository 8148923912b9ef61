import pytest

from rules.d6.actions import Choose, Claim, Edit, FightToEnd, Grant, PlayRound, Promote, Reinforce, Settle
from rules.d6.effects import Option
from rules.d6.rolling import Chooser, questions
from tests.rules.d6.armies import EVEN, TIED, War, blue, hero, red, round_of, side, troop
from tests.rules.d6.playing import assert_has


def two_players():
    """Ada and Bo, paladins, have seen the dice and have yet to choose."""
    war = War(red(hero(player=7), hero("Cy", "fighter", 1, player=9)), blue(hero("Bo", player=8)))
    war.play(EVEN)
    return war


def results(settled):
    return [(outcome.effect, outcome.loss, outcome.defaulted) for outcome in settled.outcomes]


@pytest.mark.parametrize(
    ("effect", "wins", "losses"), [("strike", [2, 2], [5, 4]), ("guard", [2, 2], [4, 3]), ("terrain", [2, 3], [6, 4])]
)
def test_the_second_sides_effects(effect, wins, losses):
    settled = War(red(), blue(hero(role="bard"))).play(EVEN, (None, effect))
    assert [outcome.wins for outcome in settled.outcomes] == wins
    assert [(outcome.loss, outcome.leader) for outcome in settled.outcomes] == [(losses[0], None), (losses[1], "Ada")]
    assert settled.throw.duels[2].winner == (1 if effect == "terrain" else None)


def test_each_leaders_own_class_sets_the_worth_of_its_strike():
    settled = War(red(hero()), blue(hero("Bo", "monk")), round=4).play(EVEN)
    assert results(settled) == [("strike", 6, False), ("strike", 5, False)]


def test_terrain_denies_the_ties_to_a_side_at_home():
    settled = War(red(hero(role="druid")), blue(home=True)).play(TIED)
    assert results(settled) == [("terrain", 0, False), (None, 0, False)]


def test_a_strike_comes_on_top_of_the_cap():
    war = War(side("Red", hero(level=1)), side("Blue", troop("axes", 50)))
    assert war.play(((6,), (1,) * 5), ("strike", None), divisor=10).outcomes[1].loss == 2


@pytest.mark.parametrize(
    ("undead", "picks"), [((True, False), ["guard", "strike"]), ((False, True), ["strike", "guard"])]
)
def test_a_cleric_strikes_only_if_the_enemy_is_undead(undead, picks):
    first = side("Red", troop("spears", 7, undead=undead[0]), hero(role="cleric"))
    second = side("Blue", troop("axes", 7, undead=undead[1]), hero("Bo", "cleric"))
    assert [outcome.effect for outcome in War(first, second).play(EVEN).outcomes] == picks


def test_the_undead_give_a_strike_to_no_other_class():
    war = War(red(hero(role="druid")), side("Blue", troop("ghouls", 10, undead=True)))
    war.refuses(round_of(EVEN, ("strike", None)), "not strike")


def test_a_player_is_offered_the_effects_that_change_the_loss():
    leader = hero(role="bard", player=7)
    war = War(red(), blue(leader))
    war.play(((6, 1, 1, 1, 1), (5, 5, 5, 5, 5)), multiplier=1)
    assert questions(war.battle) == [Chooser(0, 1, leader, (Option("strike", 5, 1), Option("guard", 4, 0)))]


def test_a_player_with_one_useful_effect_is_not_asked():
    war = War(red(hero(player=7)), blue())
    assert results(war.play(((3, 3, 3, 3, 1), (3,) * 5)))[0] == ("guard", 1, False)


def test_a_round_waits_for_both_players():
    war = two_players()
    assert [(event.kind, event.hero) for event in war.do(Choose("Bo", "guard"))] == [("d6.effect_chosen", "Bo")]
    war.refuses(Choose("Bo", "strike"), "already chosen")
    assert results(war.do(Choose("Ada", "guard"))[1]) == [("guard", 3, False), ("guard", 3, False)]
    assert_has(war.battle, round=2, waiting=False)


def test_settling_gives_the_default_to_whoever_has_not_chosen():
    war = two_players()
    war.do(Choose("Ada", "guard"))
    assert results(war.do(Settle())[0]) == [("guard", 4, False), ("strike", 4, True)]


def test_both_players_may_default():
    assert results(two_players().do(Settle())[0]) == [("strike", 5, True), ("strike", 5, True)]


def test_scripted_effects_ask_nobody():
    war = War(red(hero(player=7)), blue())
    assert results(war.play(EVEN, (None, None), wait=True)) == [(None, 4, False), (None, 4, False)]


@pytest.mark.parametrize(("home", "winner"), [((True, False), 0), ((False, True), 1)])
def test_the_gm_can_make_a_round_wait(home, winner):
    war = War(red(home=home[0]), blue(home=home[1]))
    rolled = war.play(TIED, wait=True)
    assert (rolled.kind, rolled.throw.duels[0].winner, war.battle.round) == ("d6.dice_rolled", winner, 1)
    assert war.do(FightToEnd())[0].throw == rolled.throw


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Choose("Cy", "strike"), "does not lead"),
        (Choose("Ada", "terrain"), "not terrain"),
        (Grant("Cy", "guard"), "does not lead"),
        (Grant("Ada", "guard", "a" * 301), "characters in a reason"),
        (PlayRound(), "already rolled"),
    ],
)
def test_what_a_waiting_round_refuses(action, words):
    two_players().refuses(action, words)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Choose("Ada", "strike"), "nothing to choose"),
        (Settle(), "No round"),
        (round_of(EVEN, (None, "guard")), "no leader"),
    ],
)
def test_there_is_no_choice_without_dice_and_a_leader(action, words):
    War(red(hero()), blue()).refuses(action, words)


def test_a_grant_leaves_the_other_leaders_pick_alone():
    war = two_players()
    war.do(Choose("Bo", "guard"))
    war.do(Grant("Ada", "terrain"))
    assert results(war.do(Choose("Ada", "terrain"))[1]) == [("terrain", 4, False), ("guard", 5, False)]


def test_a_grant_lets_a_leader_choose_again():
    war = two_players()
    war.do(Choose("Bo", "guard"))
    assert_has(war.do(Grant("Bo", "terrain", "a  ditch"))[0], hero="Bo", effect="terrain", reason="a ditch")
    war.do(Choose("Bo", "terrain"))
    assert results(war.do(Choose("Ada", "guard"))[1]) == [("guard", 5, False), ("terrain", 4, False)]


@pytest.mark.parametrize("pick", ["guard", "strike"])
def test_a_new_leader_uses_only_a_pick_that_it_could_make(pick):
    war = two_players()
    war.do(Choose("Ada", pick))
    assert_has(war.do(Promote("Cy"))[0], hero="Cy", group="Red")
    assert [one.name for one in war["Red"].heroes] == ["Cy", "Ada"]
    assert_has(war.do(Settle())[0].outcomes[0], leader="Cy", effect="strike")


@pytest.mark.parametrize("flipped", [False, True])
def test_a_clerics_strike_stands_only_while_the_enemy_is_undead(flipped):
    sides = red(hero(role="cleric", player=7)), side("Blue", troop("ghouls", 7, undead=True), hero("Bo", player=8))
    war = War(*(reversed(sides) if flipped else sides))
    war.play(EVEN)
    war.do(Choose("Ada", "strike"))
    assert "strike" in war.battle.fronts[0].clash.picks
    war.do(Edit("ghouls", "undead", 0))
    assert war.battle.fronts[0].clash.picks == (None, None)


def test_a_hero_who_arrives_to_lead_after_the_dice_leads_from_the_next_round():
    war = two_players()
    assert war.do(Reinforce("Red", heroes=(hero("Di"), hero("Ed")), lead=True))[0].leader == "Di"
    assert [one.name for one in war["Red"].heroes] == ["Di", "Ada", "Cy", "Ed"]
    assert war.do(Settle())[0].outcomes[0].leader == "Ada"
    assert war["Red"].leader == hero("Di")


def test_claiming_a_hero():
    war = War(red(hero()), blue())
    assert_has(war.do(Claim("Ada", 7))[0], hero="Ada", player=7)
    assert war["Ada"] == hero(player=7)
