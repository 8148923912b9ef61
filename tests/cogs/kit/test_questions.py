"""The one private panel that asks how strong, or how many, some creatures are."""

import pytest

from tests.examples import BRION
from tests.table import answer, labels, refusal, said, text


async def troops(table):
    [opening] = await table.env.bot.battles.history(await table.record(), last=1)
    return [(troop.count, troop.name, troop.halves / 2) for troop in opening.state.troops]


async def test_it_asks_about_them_all_and_start_goes_ahead_with_what_it_shows(table):
    panel = answer(await table.slash(table.gm, "fight", fight="4 snarks, 9 gobilns vs boojums"))
    assert panel.ephemeral and not table.posts
    for line in ("snarks: like a person (1 HD)", "gobilns: like goblins (½ HD)", "boojums: 10 of them"):
        assert line in text(panel)
    await table.tap(table.gm, "Start", panel)
    assert await troops(table) == [(4, "snarks", 1), (9, "gobilns", 0.5), (10, "boojums", 1)]
    assert (await table.state()).over and "empty" in said(await table.slash(table.gm, "library list"))
    [post] = table.posts
    assert "boojums 1 HD (assumed)" in text(post) and "Change" in labels(post)


async def test_picks_outlast_a_restart_and_can_be_remembered(table):
    panel = answer(await table.slash(table.gm, "battle start", fight="snarks vs a boojum"))
    panel = answer(await table.pick(table.gm, "snarks: like an ogre (4½ HD)", panel))
    await table.restart()
    panel = answer(await table.pick(table.gm, "snarks: 3 of them", panel))
    await table.tap(table.gm, "Start and remember", panel)
    assert await troops(table) == [(3, "snarks", 4.5), (1, "boojums", 1)]
    assert "snark HD 4½" in said(await table.slash(table.gm, "library list"))
    await table.slash(table.gm, "fight", fight="2 snarks vs 2 boojums")
    assert "Snarks 4½ HD, boojums 1 HD" in text(table.posts[-1])


async def test_a_fight_with_no_numbers_asks_for_them(table):
    panel = answer(await table.slash(table.gm, "fight", fight="orcs vs elves"))
    assert "the number of orcs and elves" in text(panel) and labels(panel)[2:] == ["Start", "Fix it"]
    await table.tap(table.gm, "Start", answer(await table.pick(table.gm, "orcs: 30 of them", panel)))
    assert await troops(table) == [(30, "orcs", 1), (10, "elves", 1.5)]


async def test_any_figure_can_be_typed_and_the_other_answers_stand(table):
    panel = answer(await table.slash(table.gm, "fight", fight="4 snarks vs 2 boojums"))
    panel = answer(await table.pick(table.gm, "boojums: like a dragon (10 HD)", panel))
    await table.fill(table.gm, await table.tap(table.gm, "Fix it", panel), fight="4 snarks HD 7 vs 2 boojums")
    assert await troops(table) == [(4, "snarks", 7), (2, "boojums", 10)]


async def test_more_creatures_than_menus_are_all_shown(table):
    kinds = ["snarks", "boojums", "toves", "raths", "borogoves", "jubjubs"]
    panel = answer(await table.slash(table.gm, "fight", fight=f"2 {', 2 '.join(kinds)} vs 3 orcs"))
    assert all(f"{kind}: like a person" in text(panel) for kind in kinds)
    await table.tap(table.gm, "Start", panel)
    assert len(await troops(table)) == 7


async def test_a_draft_and_its_question_take_one_tap(table):
    panel = answer(await table.slash(table.gm, "fight", fight="3 orcs vs Two cutpurses are here."))
    assert "I read this as" in text(panel) and "cutpurses: like a person" in text(panel)
    await table.tap(table.gm, "Start", panel)
    assert await troops(table) == [(3, "orcs", 1), (2, "cutpurses", 1)]


@pytest.mark.parametrize(("monster", "rating"), [("goblin", 5), ("snark", 10)])
async def test_a_delver_is_asked_for_the_mr(table, monster, rating):
    await table.slash(table.gm, "character create", line=BRION)
    panel = answer(await table.slash(table.gm, "fight", fight=f"me vs {monster}"))
    assert f"(MR {rating})" in text(panel)
    await table.tap(table.gm, "Start", panel)
    assert (await table.fighter(monster.title())).max_life == rating


async def test_arrivals_are_asked_about(table):
    await table.start("party vs ogre MR 50")
    panel = answer(await table.slash(table.gm, "battle add", who="2 wolves"))
    await table.tap(table.gm, "Add", answer(await table.pick(table.gm, "wolves: like a knight (MR 30)", panel)))
    assert (await table.fighter("Wolf 2")).max_life == 30


async def test_so_is_a_new_front(table):
    await table.start("12 orcs vs 6 kobolds")
    await table.tap(table.gm, "Add", answer(await table.slash(table.gm, "gm front", fight="4 snarks vs 6 kobolds")))
    assert (await table.state()).fronts[1].sides[0].troops[0].name == "snarks"


async def test_nothing_is_asked_about_a_fight_that_could_not_start(table):
    assert "limit" in refusal(await table.slash(table.gm, "fight", fight="a million snarks vs 3 orcs"))
