import re
from itertools import count
from random import Random

import pytest

from bot import jobs
from bot.games.registry import game_of
from cogs.fight import odds
from rules import RandomDice
from rules.tnt.tactics.scaling import wins
from tests.examples import BRION
from tests.parties import form_party
from tests.table import answer, labels, refusal, said, text

ADA = "Ada, warrior, ST 16 DEX 14 LK 12 SPD 12 CON 15, broadsword, leather"
PRINTED = f"{ADA} vs ogre MR 90"


def converted_rating(words):
    return int(re.search(r"Ogre: printed MR 90, here MR (\d+)", words)[1])


async def fit_panel(table, **options):
    odds = answer(await table.slash(table.gm, "battle odds", **options))
    return answer(await table.tap(table.gm, "Fit to my party", odds))


async def test_a_battle_starts_with_the_converted_mr_that_its_odds_showed(table):
    shown = converted_rating(said(await table.slash(table.gm, "battle odds", fight=PRINTED, convert=True)))
    await table.start(PRINTED, convert=True)
    assert shown == converted_rating(table.story) == (await table.fighter("Ogre")).max_life < 90


async def test_a_hidden_battle_shows_its_conversion_to_the_gm_alone(table):
    told = answer(await table.start(PRINTED, convert=True, hidden=True))
    assert told.ephemeral and converted_rating(text(told)) == (await table.fighter("Ogre")).max_life
    assert "printed" not in table.story


@pytest.mark.parametrize(
    ("fight", "cause"),
    [
        ("party vs ogre MR 90", "no party yet"),
        ("12 orcs vs 6 kobolds", "this fight is d6"),
        (f"{ADA} vs ogre MR 90 CA 90 adds 900 armor 90", "No MR makes this fight even"),
    ],
)
async def test_what_cannot_be_converted_is_not_started(table, fight, cause):
    assert cause in refusal(await table.slash(table.gm, "battle start", fight=fight, convert=True))
    assert not table.posts


async def test_a_typed_d6_fight_is_fitted_and_started_with_a_tap(table):
    panel = await fit_panel(table, fight="12 guards HD 1 vs 3 orcs")
    easy, even, deadly = (int(re.search(r"\d+", label)[0]) for label in labels(panel))
    assert easy < even < deadly and 11 <= even <= 13
    await table.tap(table.gm, "Even", panel)
    assert [side.standing for side in (await table.state()).fronts[0].sides] == [12, even]


async def test_a_battle_that_players_have_joined_is_fitted_in_place(table):
    await table.start("party vs ogre MR 10")
    await table.join(table.players[0], BRION)
    assert labels(answer(await table.slash(table.players[0], "battle odds"))) == ["Both kinds of combat"]
    panel = await fit_panel(table)
    offered = labels(panel)[-1]
    await table.tap(table.gm, "Deadly", panel)
    ogre = await table.fighter("Ogre")
    assert offered == f"Deadly: MR {ogre.life}" and ogre.life == ogre.max_life > 40
    panel = await fit_panel(table)
    await table.slash(table.players[0], "hold")
    assert "too late" in refusal(await table.tap(table.gm, "Easy", panel))


async def test_a_d6_battle_is_fitted_in_place(table):
    await table.start("12 guards HD 1 vs 3 orcs")
    await table.tap(table.gm, "Even", await fit_panel(table))
    assert 11 <= (await table.state()).fronts[0].sides[1].standing <= 13


async def test_a_post_says_what_auto_chose_and_auto_is_a_preset(table):
    await table.start("party vs ogre MR 49")
    player = table.players[0]
    await table.join(player, BRION)
    await table.slash(player, "adds", preset="guard", magic=True)
    await table.slash(player, "adds", preset="auto")
    assert (await table.fighter("Brion")).stance.magic
    assert "Auto: attack 11, damage 13, defence 0" in said(await table.slash(player, "attack", target="ogre"))


async def test_the_close_says_what_split_auto_chose_for_a_standing_order(table):
    await table.start(f"{BRION} vs ogre MR 49")
    assert "Auto's attack/damage/defence: Brion 11/13/0" in said(await table.slash(table.gm, "battle round"))


async def test_only_its_gm_starts_a_fitted_fight_with_the_party(table):
    await form_party(table, BRION)
    player = table.players[0]
    odds = answer(await table.slash(player, "battle odds", fight="party vs ogre MR 10"))
    panel = answer(await table.tap(player, "Fit to my party", odds))
    assert "Nearest to even: MR 50" in labels(panel)  # there the ogre becomes a level harder to hit
    assert "No strength of these foes comes close to even (50%)" in text(panel)
    assert "GM" in refusal(await table.tap(player, "Easy", panel))
    await table.tap(table.gm, "Easy", await fit_panel(table, fight="party vs ogre MR 10"))
    assert (await table.fighter("Brion")).player == player.id and (await table.fighter("Ogre")).life > 40


FREYA = "Freya, warrior, ST 17 DEX 13 LK 16 SPD 12 CON 11, broadsword, scale, heater shield"
BY_THE_BOOK = f"Delvers: {FREYA}\n{FREYA.replace('Freya', 'Olaf')} vs troll MR 56"


def sent_in_turn(table):
    """The method and words of each request that showed odds."""
    bodies = ((r.method, r.json.get("data", r.json)) for r in table.env.http_requests if isinstance(r.json, dict))
    return [(method, body.get("content") or "") for method, body in bodies if "Odds" in str(body.get("embeds"))]


def rough_forecasts(battles, markup):
    def forecast(battle):
        turns = count()
        return game_of(battle).forecast(battle, Random(1), lambda _: next(turns) > 60, markup)

    return [forecast(battle) for battle in battles]


@pytest.fixture
def rough_first_look(monkeypatch):
    """A first look at a T&T fight has a fixed, small number of turns, however fast the machine."""
    monkeypatch.setattr(odds, "first_forecasts", rough_forecasts)


@pytest.mark.parametrize("public", [False, True])
async def test_a_first_verdict_is_sharpened_in_the_same_message(table, rough_first_look, public):
    result = await table.slash(table.gm, "battle odds", fight=BY_THE_BOOK, public=public)
    assert sent_in_turn(table)[0] == ("POST", "A first look. Sharpening it…")
    assert not result.followups and answer(result).ephemeral != public
    assert "first look" not in said(result) and float(re.search(r"±([0-9.]+)", said(result))[1]) <= 2


async def test_both_kinds_of_combat_side_by_side(table, rough_first_look):
    odds = answer(await table.slash(table.gm, "battle odds", fight=BY_THE_BOOK))
    by_saves, by_the_book = said(await table.tap(table.gm, "Both kinds", odds)).split("Odds in standard combat")
    assert "certain win for Troll" in by_saves and "certain win for Delvers" in by_the_book


async def test_a_running_battle_is_weighed_in_the_other_kind_of_combat_and_keeps_its_own(table):
    await table.start(BY_THE_BOOK)
    words = said(await table.slash(table.gm, "battle odds", combat="standard"))
    assert "certain win for Delvers" in words and "keeps its kind" in words and "Fit" not in words


async def test_odds_name_what_they_leave_out(table):
    wizard = "Wiz, wizard, ST 9 DEX 9 LK 9 SPD 9 CON 9 INT 14 WIZ 9, dagger, spells: Vorpal Blade"
    words = said(await table.slash(table.gm, "battle odds", fight=f"{wizard} vs drake MR 90, breath (damage 2D)"))
    assert "Left out of these odds\nWiz: Vorpal Blade, Take That You Fiend\nDrake: breath" in words


async def test_an_even_fight_is_found_where_scaling_leaps_over_it(table):
    delver = "warrior, ST 13 DEX 11 LK 13 SPD 10 CON 11, broadsword, leather, buckler"
    panel = await fit_panel(table, fight=f"Al, {delver}\nBo, {delver} vs chief MR 30, shaman MR 22, 4 goblins MR 15")
    [even] = [label for label in labels(panel) if label.startswith("Even")]
    await table.tap(table.gm, "Even", panel)
    state = await table.state()
    ratings = sorted({fighter.max_life for fighter in state.fighters if fighter.monster}, reverse=True)
    assert even == f"Even: MR {', '.join(map(str, ratings))}"
    dice = RandomDice(Random(5))
    assert 0.35 < sum(wins(state, 0, dice) for _ in range(200)) / 200 < 0.7


async def test_a_fit_for_standard_combat_starts_in_it(table):
    await table.tap(table.gm, "Easy", await fit_panel(table, fight=f"{ADA} vs ogre MR 90", combat="standard"))
    assert (await table.state()).house.standard_combat


async def test_foes_that_are_nearest_to_every_difficulty_can_be_started(table):
    panel = await fit_panel(table, fight="2 guards HD 1 vs 3 dragons HD 12")
    assert labels(panel) == [f"Nearest to {aim}: 1 dragon" for aim in ("easy", "even", "deadly")]
    await table.tap(table.gm, "Nearest to even", panel)
    assert (await table.state()).fronts[0].sides[1].standing == 1


async def test_a_fit_that_waits_too_long_for_a_worker_is_refused_while_it_can_be_answered(table, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAIT", 0)
    odds = answer(await table.slash(table.gm, "battle odds", fight="12 guards HD 1 vs 3 orcs"))
    async with table.env.bot.jobs.queue.turn(jobs.Requester(table.guild.id)):
        assert "busy with other long jobs" in refusal(await table.tap(table.gm, "Fit to my party", odds))
