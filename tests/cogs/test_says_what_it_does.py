"""What the bot says is what it did: names, previews, and things that wait."""

import pytest

from rules.d6 import plan
from tests.cogs.test_guards import dump
from tests.examples import BRION, CIRRETH, EXAMPLES
from tests.parties import hold_through_turn_1
from tests.table import HOUR, answer, labels, refusal, said, text

HIT = 6, 5
HERO = {"name": "Ada", "class": "paladin", "level": "1", "hp": "20"}
GUARD = "Gil, level 1 warrior, ST 12 DEX 12 LK 12 SPD 12 CON 90 INT 30 WIZ 20, spear, spells: Knock Knock (cost 5)"


@pytest.fixture
async def pair(table):
    """Brion and Cirreth against two ogres, with nobody having acted."""
    await table.start("party vs 2 ogres MR 40")
    await table.join(table.players[0], BRION)
    await table.join(table.players[1], CIRRETH)
    return table.players[:2]


async def test_a_removed_name_never_matches_another(table):
    await table.start("party vs 10 rats MR 15")
    await table.join(table.players[0], BRION)
    await table.slash(table.gm, "battle remove", who="Rat 1")
    before = await table.state()
    assert "Rat 1 was removed" in refusal(await table.slash(table.players[0], "attack", target="Rat 1"))
    assert "Rat 1 was removed" in refusal(await table.slash(table.gm, "battle remove", who="Rat 1"))
    assert await table.state() == before


async def test_setting_an_mr_says_whether_it_re_rates_or_wounds(table):
    await table.start("party vs ogre MR 150")
    await table.slash(table.gm, "battle edit", who="ogre", stat="mr", value="15")
    ogre = await table.fighter("Ogre")
    assert (ogre.max_life, ogre.level, ogre.weapon.dice) == (15, 1, 2)
    assert "MR 150 → 15 · re-rated, now 15/15" in table.story
    await table.slash(table.gm, "gm harm", who="ogre", amount=1)
    await table.slash(table.gm, "battle edit", who="ogre", stat="mr", value="9")
    assert "Ogre takes 5 · MR 9/15" in table.story


@pytest.mark.parametrize("by_button", [True, False])
async def test_from_the_rear_the_command_and_the_button_both_shoot(table, by_button):
    archer = table.players[1]
    await table.start("party vs ogre MR 10")
    await table.join(table.players[0], BRION)
    await table.join(archer, "Ash, level 1 rogue, ST 20 DEX 20 LK 20 SPD 20 CON 9, saber, medium bow")
    await table.slash(archer, "rank", rank="rear")
    table.dice.load(*HIT)
    if by_button:
        await table.tap(archer, "Ogre", answer(await table.tap(archer, "My turn")))
    else:
        await table.slash(archer, "attack", target="Ogre")
    assert "Ash shoots Ogre" in table.story and (await table.fighter("Ash")).rear


async def test_a_player_pays_the_sheets_cost_and_is_told(table):
    await table.start("party vs ogre MR 10")
    await table.join(table.players[0], GUARD)
    result = await table.slash(table.players[0], "cast", spell="knock knock", cost=0)
    assert "cost: 0 was not used" in refusal(result) and (await table.fighter("Gil")).wiz == 15


async def test_a_warrior_is_offered_only_the_sheets_spells(table):
    await table.start("party vs ogre MR 10")
    await table.join(table.players[0], GUARD)
    panel = text(await table.panel(table.players[0]))
    assert "Knock Knock" in panel and "Fiend" not in panel
    assert "does not know" in refusal(await table.slash(table.players[0], "cast", target="ogre"))


async def test_each_stunt_gets_its_own_ruling(table, pair):
    await hold_through_turn_1(table, pair)
    for player, name in zip(pair, ("Brion", "Cirreth"), strict=True):
        await table.slash(player, "stunt", stunt="leap", attribute="DEX")
        table.dice.load(*HIT)
        await table.slash(table.gm, "gm stunt", level=1, character=name)
    assert "Several rulings are due" in refusal(await table.slash(table.gm, "gm rule", ruling="Over."))
    await table.rule_in_words("Cirreth", "She lands.")
    assert "The GM rules for Cirreth: She lands." in table.story and (await table.state()).turn == 2
    await table.slash(table.gm, "gm rule", ruling="He lands.")
    assert "The GM rules for Brion: He lands." in table.story and (await table.state()).turn == 3


async def test_closing_over_a_stunt_asks_first_and_then_says_that_it_lapsed(table, pair):
    await table.slash(pair[0], "stunt", stunt="leap", attribute="DEX")
    asked = await table.gm_tap("Close turn")
    assert "Brion's stunt has no level" in refusal(asked) and (await table.state()).turn == 1
    assert "Brion's stunt has no level" in refusal(await table.slash(table.gm, "battle round"))
    await table.tap(table.gm, "Close anyway", answer(asked))
    assert "Brion's stunt (leap) lapses unrolled" in table.story and "Brion holds" in table.story


async def test_leaving_and_joining_again_gives_no_second_action(table, pair):
    await table.slash(pair[0], "attack", target="Ogre 1")
    await table.slash(table.gm, "battle remove", who="Brion")
    await table.slash(pair[0], "battle join", character="Brion")
    assert "already acted" in refusal(await table.slash(pair[0], "attack", target="Ogre 2"))


async def test_removing_the_only_monsters_leaves_the_turn_open(table, pair):
    await table.slash(pair[0], "hold")
    for name in ("Ogre 1", "Ogre 2"):
        await table.slash(table.gm, "battle remove", who=name)
    await table.slash(pair[1], "hold")
    await table.slash(table.gm, "battle add", who="troll MR 30")
    state = await table.state()
    assert (state.over, state.turn, state.fighters[-1].side) == (False, 1, 1)


async def test_fleeing_from_unhurt_foes_earns_no_award(table, pair):
    await table.slash(table.gm, "battle flee", side="Party", anyway=True)
    assert "Victory: Ogres" in table.story and "standard award" not in table.story


async def test_the_custom_split_reopens_as_it_was_set(table):
    player = table.players[0]
    await table.start("party vs chief MR 30, 2 goblins MR 15")
    await table.join(player, BRION)
    await table.slash(player, "adds", defend="Chief 8, Goblin 2 4")
    before = (await table.fighter("Brion")).stance
    form = await table.tap(player, "Custom", answer(await table.slash(player, "adds")))
    shown = {part["component"]["custom_id"]: part["component"]["value"] for part in form.modal["components"]}
    await player.submit_modal(form, shown)
    assert (await table.fighter("Brion")).stance == before and [points for _, points in before.against] == [8, 4]


async def test_an_undone_turn_is_left_out_of_details_or_marked(table, pair):
    await table.slash(table.gm, "battle round")
    closing = next(post for post in table.posts if "Details" in labels(post))
    await table.slash(table.gm, "battle undo")
    assert "No such T&T turn" in refusal(await table.slash(table.gm, "battle details"))
    assert "no longer counts" in said(await table.tap(table.gm, "Details", closing))


async def test_an_undo_does_not_make_someone_who_acted_absent(table, pair):
    await table.slash(table.gm, "battle set", deadline="1h")
    await table.slash(pair[0], "hold")
    await table.slash(table.gm, "gm harm", who="Ogre 1", amount=1)
    await table.slash(table.gm, "battle undo")
    await table.slash(table.gm, "battle resume")
    assert (await table.record()).setup.acted == (pair[0].id,)
    await table.env.advance_time(HOUR + 1)
    assert (await table.record()).setup.idle == 0


async def test_a_leaders_button_includes_the_npcs_pick(table):
    player = table.players[0]
    await table.start(scenario=(EXAMPLES / "two-gates.yaml").read_text())
    form = await table.tap(
        player, "Make a hero", answer(await table.slash(player, "battle join", side="Raiders (North gate)"))
    )
    await player.submit_modal(form, HERO)
    await table.slash(table.gm, "battle round", wait=True)
    [question] = (await table.record()).game.view(await table.state(), False).questions
    option = question.options[-1]
    await table.tap(player, f"{option.effect.capitalize()}: slay {option.slay}")
    loss = (await table.log())["rounds"][0]["fronts"][question.front]["loss"]
    assert (loss[1 - question.side], loss[question.side]) == (option.slay, option.lose)


async def test_no_choice_is_asked_where_a_strike_could_slay_no_more(table):
    await table.start("12 orcs vs 6 kobolds home")
    await table.players[0].submit_modal(await table.tap(table.players[0], "Lead Orcs"), HERO | {"level": "3"})
    await table.slash(table.gm, "battle round", rolls="1 1 1 1 1 vs 6")
    assert "Ada guards" in table.story and "a loss of 3 HD" in table.story and (await table.state()).over


async def test_a_new_fronts_sides_are_matched_by_name(table):
    await table.start("8 orcs vs 8 dwarves")
    await table.slash(table.gm, "gm front", fight="6 dwarves vs 4 orcs")
    assert "Orcs v Dwarves" in text(table.card)


async def test_after_a_draw_the_gm_is_asked_who_fights_on(table):
    await table.start("8 orcs vs 8 dwarves")
    await table.slash(table.gm, "battle end")
    assert "who fights on" in refusal(await table.slash(table.gm, "battle next", enemy="3 ogres"))
    asked = answer(await table.tap(table.gm, "Survivors fight on", table.posts[-1]))
    await table.gm.submit_modal(await table.tap(table.gm, "Dwarves", asked), {"enemy": "3 ogres"})
    assert "Dwarves v Ogres" in text(table.card)


async def test_the_wish_to_lead_lasts_through_the_buttons(table):
    player = table.players[0]
    await table.start("8 orcs led by Grax, level 2 fighter, 9 hp vs 8 dwarves")
    await table.slash(player, "character create", line="Ada, level 3 cleric, 14 hp")
    for options in ({}, {"character": "Ada"}):
        sides = answer(await table.slash(player, "battle join", lead=True, **options))
        assert "the GM can promote you" in refusal(await table.tap(player, "Join Orcs", sides))
    assert [hero.name for hero in (await table.state()).heroes] == ["Grax"]


async def test_a_lead_button_does_not_join_as_a_follower(table):
    await table.start("8 orcs vs 8 dwarves")
    form = await table.tap(table.players[0], "Lead Orcs")
    await table.slash(table.gm, "battle add", who="Grax, level 2 fighter, 9 hp", side="Orcs")
    assert "Grax already leads" in refusal(await table.players[0].submit_modal(form, HERO))
    assert (await dump(table))["characters"] == []


async def test_an_old_log_does_not_change_with_the_rules(table, monkeypatch):
    await table.start("12 orcs vs 6 kobolds home")
    await table.slash(table.gm, "battle finish")
    before = await table.file(await table.slash(table.gm, "battle log"))
    monkeypatch.setattr(plan, "AIM", (2, 1))
    assert await table.file(await table.slash(table.gm, "battle log")) == before
