"""Heroes' ideas, and harm outside a round."""

from dataclasses import replace
from random import Random

import pytest

from rules.campaign import awards
from rules.d6 import actions, events
from rules.d6.model import Fallen, Muster
from rules.d6.odds import odds
from rules.d6.rolling import questions
from tests.rules.d6.armies import EVEN, War, blue, hero, muster, red, round_of, side, troop


def assault(**figures):
    """Ada, a paladin, leads. Bo does not."""
    return War(red(hero(player=1), hero("Bo", "thief", 2, player=2)), blue(**figures))


def kinds(happened):
    return [type(event) for event in happened]


def test_an_effect_for_an_idea_takes_the_place_of_the_leaders_pick_for_one_round():
    war = assault()
    war.do(actions.TryIdea("Bo", "I climb the wall"))
    war.do(actions.Answer("Bo", "terrain"))
    ours, theirs = war.play(EVEN).outcomes
    assert (ours.effect, ours.idea.hero, ours.idea.words) == ("terrain", "Bo", "I climb the wall")
    assert (ours.wins, theirs.loss) == (3, 6), "the tie is theirs, and nobody strikes as well"
    assert war["Red"].ideas == ()


def test_the_round_waits_for_the_answer_and_is_settled_by_it():
    war = assault()
    war.do(round_of(EVEN))
    war.do(actions.TryIdea("Bo", "I throw sand"))
    assert kinds(war.do(actions.Choose("Ada", "strike"))) == [events.EffectChosen]
    _, settled = war.do(actions.Answer("Bo", "guard"))
    assert [(one.effect, one.loss) for one in settled.outcomes] == [("guard", 3), (None, 4)]


def test_dice_that_are_rolled_over_an_idea_wait_even_with_no_pick_to_make():
    war = War(red(hero(role="thief", player=1)), blue())
    war.do(actions.TryIdea("Ada", "I hide"))
    assert kinds(war.do(round_of(EVEN))) == [events.DiceRolled]
    assert war.do(actions.Answer("Ada"))[-1].outcomes[0].effect == "strike"


def test_an_idea_that_comes_to_nothing_leaves_the_leader_to_pick():
    war = assault()
    war.do(round_of(EVEN))
    war.do(actions.TryIdea("Bo", "I fly"))
    war.do(actions.Answer("Bo"))
    assert [asked.hero.name for asked in questions(war.battle)] == ["Ada"]
    war.refuses(actions.Answer("Bo", "strike"), "No idea of Bo's")


def test_effects_do_not_pile_up():
    war = assault()
    war.do(actions.TryIdea("Ada", "I pray"))
    war.do(actions.TryIdea("Bo", "I trip them"))
    war.do(actions.Answer("Ada", "guard"))
    assert war.do(actions.Answer("Bo", "strike"))[1:] == (events.IdeaLapsed("Ada", "replaced"),)
    war.refuses(actions.Grant("Ada", "terrain"), "takes the place")
    assert [one.loss for one in war.play(EVEN).outcomes] == [4, 5]


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (actions.Settle(), "unanswered"),
        (actions.Remove("Bo"), "overtaken"),
        (actions.Harm("Bo", 20, "hp"), "overtaken"),
        (actions.ChangeSide("Bo"), "overtaken"),
        (actions.End(), "overtaken"),
    ],
)
def test_an_idea_lapses_aloud(action, why):
    war = assault()
    war.do(round_of(EVEN))
    war.do(actions.TryIdea("Bo", "I wait"))
    assert events.IdeaLapsed("Bo", why) in war.do(action)
    assert not war.battle.waiting_ideas


def test_an_idea_follows_a_new_name_and_a_second_replaces_it():
    war = assault()
    war.do(actions.TryIdea("Bo", "I wait"))
    war.do(actions.Rename("Bo", "Cy"))
    war.do(actions.TryIdea("Cy", "I run"))
    assert [(idea.hero, idea.words) for idea in war.battle.waiting_ideas] == [("Cy", "I run")]


def test_the_fallen_try_nothing():
    War(red(hero(), hero("Bo", hp=0)), blue()).refuses(actions.TryIdea("Bo", "I rise"), "Bo is down")


def test_an_idea_harms_the_enemy_on_its_own_front_and_can_decide_it():
    war = War(red(), blue(), side("Left", hero("Bo")), side("Right", troop("gnolls", 2, 2)))
    war.do(actions.PlayRound(wait=True), *[3] * 17)
    war.do(actions.TryIdea("Bo", "Fireball"))
    happened = war.do(actions.Answer("Bo", harm=(18, "hp")))
    assert kinds(happened) == [events.IdeaAnswered, events.Harmed, events.RoundLapsed, events.RoundSettled]
    assert (war["Right"].troops, war["Blue"].standing) == ((), 10)


def test_the_odds_count_a_granted_effect_for_one_round():
    def chance(*answers):
        war = War(red(hero(role="cleric")), blue())
        for effect in answers:
            war.do(actions.TryIdea("Ada", "I pray"))
            war.do(actions.Answer("Ada", effect))
        return odds(war.battle, Random(0), lambda: False, lambda: False).win[0]

    assert chance("terrain") > chance("guard") == pytest.approx(chance())


@pytest.mark.parametrize(
    ("amount", "unit", "left"),
    [
        (2, "creatures", [("ogres", 2, 4)]),
        (9, "creatures", []),
        (5, "HD", [("ogres", 2, 4), ("ogres", 1, 3)]),
        (18, "hp", [("ogres", 3, 4)]),
        (7, "hp", [("ogres", 3, 4), ("ogres", 1, 2)]),
        (2, "hp", [("ogres", 4, 4)]),
    ],
)
def test_harm_is_counted_in_its_unit(amount, unit, left):
    war = War(red(), side("Blue", troop("ogres", 4, 4), hero("Chief")))
    war.do(actions.Harm("ogres", amount, unit))
    assert (muster(war["Blue"].troops), war["Chief"].hp) == (left, 20)


def test_harm_to_a_kind_finishes_its_wounded_first():
    war = War(red(), side("Blue", troop("ogres", 2, 4), troop("rats", 3)))
    war.do(actions.Harm("ogres", 3, "HD"))
    [harmed] = war.do(actions.Harm("ogres", 1, "HD"))
    assert (muster(war["Blue"].troops), harmed.standing) == ([("ogres", 1, 4), ("rats", 3, 1)], 1)


def test_a_group_takes_harm_once_and_its_heroes_what_the_troops_cannot():
    war = War(red(), side("Blue", troop("ogres", 1, 4), troop("rats", 4), hero("Chief")))
    war.do(actions.Harm("Blue", 3, "creatures"))
    assert muster(war["Blue"].troops) == [("ogres", 1, 4), ("rats", 1, 1)]
    war.do(actions.Harm("Blue", 30, "hp"))
    assert (war["Blue"].troops, war["Chief"].hp) == ((), 12)
    war.refuses(actions.Harm("Chief", 1, "creatures"), "in hit points")


def test_whoever_harm_fells_counts_as_beaten():
    war = War(red(hero()), side("Blue", troop("gnolls", 6, 2, single="gnoll"), hero("Chief", level=2)))
    war.do(actions.Harm("gnolls", 5, "creatures"))
    war.do(actions.Harm("Chief", 20, "hp"))
    ended = war.do(actions.Harm("gnolls", 2, "HD"))[-1]
    assert war["Blue"].fallen == (Fallen("gnoll", 4, 6),)
    assert (awards.earned(war.battle, 0), ended.defeated[0]) == (7 * 20, ("Ada", 28))


def test_harm_leaves_the_sitters_out_and_is_felt_in_that_rounds_morale():
    war = War(side("Red", troop("spears", 11), morale=7), blue())
    war.do(round_of(((3,) * 5, (3,) * 5), wait=True))
    war.do(actions.Harm("spears", 1, "creatures"))
    assert war["Red"].troops[0].out == 1
    assert war.do(actions.Settle(), 6, 6)[0].outcomes[0].morale.routed


def test_two_bands_on_one_side_go_by_their_names():
    fang, wing = Muster(1, 6, 12, name="Red Fang"), Muster(2, 4, 8, name="Left Wing")
    orcs = troop("orcs", 6, band=fang)
    war = War(side("Ours", orcs, replace(orcs, count=4, band=wing)), blue())
    war.do(actions.Harm("left wing", 1, "creatures"))
    war.do(actions.Harm("orcs (Red Fang)", 2, "HD"))
    assert [one.count for one in war["Ours"].troops] == [4, 3]
