"""Bands: made, moved, sent into battle and brought home."""

import pytest

from tests.cogs.test_guards import dump
from tests.examples import BRION
from tests.parties import ANSELM, bands, form_party, in_thread, undo
from tests.table import answer, filled, labels, refusal, said, text

BRAKK = "Brakk, level 4 fighter, 30 hp"


@pytest.fixture
async def tribe(table):
    await form_party(table, ANSELM, BRAKK, BRION)
    await table.slash(table.gm, "party band", name="Red Fang", troops="12 orcs, 19 non-combatants", leader="Brakk")
    await table.slash(table.gm, "party band", name="Warren", troops="9 kobolds, 2 ogres", hostile=True)
    return table


async def test_a_band_fights_under_its_leader_and_its_losses_and_wounds_come_home(tribe):
    await tribe.start("party and Red Fang vs Warren home")
    ours, theirs = (await tribe.state()).fronts[0].sides
    assert ([hero.name for hero in ours.heroes], ours.standing, theirs.name, theirs.home) == (
        ["Brakk", "Anselm"], 12, "Warren", True,
    )  # fmt: skip
    assert ours.leader.player == tribe.players[1].id
    await tribe.slash(tribe.gm, "gm harm", who="orcs", amount=5)
    await tribe.slash(tribe.gm, "battle remove", who="kobolds")
    await tribe.slash(tribe.gm, "battle round", rolls="6 1 1 vs 5 5", divisor=5, multiplier=1, wait=True)
    await tribe.slash(tribe.gm, "battle round")
    await tribe.slash(tribe.gm, "battle end")
    after = await bands(tribe)
    assert after["Warren"] == "1 ogre, 1 wounded ogre, 9 kobolds" and after["Red Fang"] == "6 orcs, 19 non-combatants"
    assert "Red Fang has 6 of 12 troops left" in tribe.story and "Warren has" not in tribe.story

    await tribe.slash(tribe.gm, "party rest")
    assert await bands(tribe) == after | {"Warren": "2 ogres, 9 kobolds"}
    assert "ogre" not in text(tribe.posts[-1])
    assert "In the way: rest" in refusal(await tribe.slash(tribe.gm, "battle undo"))
    await undo(tribe)
    await tribe.slash(tribe.gm, "battle undo")
    assert await bands(tribe) == {"Red Fang": "12 orcs, 19 non-combatants", "Warren": "9 kobolds, 2 ogres"}
    await tribe.slash(tribe.gm, "battle undo", redo=True)
    assert await bands(tribe) == after


async def test_the_fight_of_a_file_brings_a_band_as_a_typed_one_does(tribe):
    await tribe.slash(tribe.gm, "battle start", file=("raid.yaml", b"fight: Red Fang vs 3 kobolds"))
    ours = (await tribe.state()).fronts[0].sides[0]
    assert (ours.name, ours.standing, ours.leader.name) == ("Red Fang", 12, "Brakk")


async def test_a_band_is_in_one_battle_at_a_time_and_an_undo_frees_it(tribe):
    await tribe.start("4 elves vs 20 goblins")
    await tribe.slash(tribe.gm, "battle add", who="Red Fang", side="Elves")
    assert [hero.name for hero in (await tribe.state()).heroes] == ["Brakk"]
    thread = in_thread(tribe, "Second")
    before = await dump(tribe)
    assert "one battle at a time" in refusal(await thread.slash(tribe.gm, "battle start", fight="Red Fang vs 2 orcs"))
    assert "is in battle 1" in refusal(await tribe.slash(tribe.gm, "party band", name="Red Fang", troops="-1 orc"))
    assert "is in battle 1" in refusal(await tribe.slash(tribe.gm, "party band", name="Red Fang", dismiss=True))
    assert "in this battle" in refusal(await tribe.slash(tribe.gm, "battle add", who="Red Fang", side="Elves"))
    assert await dump(tribe) == before
    await tribe.slash(tribe.gm, "battle undo")
    await tribe.slash(tribe.gm, "party band", name="Red Fang", troops="-1 orc")
    assert "Red Fang has changed since" in refusal(await tribe.slash(tribe.gm, "battle undo", redo=True))
    await thread.start("Red Fang vs 2 orcs")


async def test_a_band_with_nobody_left_stays_until_it_is_dismissed(tribe):
    await tribe.start("20 elves vs Warren")
    await tribe.slash(tribe.gm, "gm harm", who="kobolds, ogres", amount=9)
    assert (await bands(tribe))["Warren"] == "nobody"
    assert "has no troops" in refusal(await tribe.slash(tribe.gm, "battle start", fight="2 elves vs Warren"))
    await tribe.slash(tribe.gm, "party band", name="Warren", dismiss=True)
    assert "In the way: band dismissed" in refusal(await tribe.slash(tribe.gm, "battle undo"))
    await undo(tribe)
    await tribe.slash(tribe.gm, "battle undo")
    assert (await bands(tribe))["Warren"] == "9 kobolds, 2 ogres"


async def test_survivors_fight_on_as_their_band_now_is(tribe):
    await tribe.start("Red Fang and 3 elves vs 2 goblins")
    await tribe.slash(tribe.gm, "gm harm", who="goblins", amount=2)
    await tribe.slash(tribe.gm, "party band", name="Rearguard", troops="4 orcs", **{"from": "Red Fang"})
    await tribe.slash(tribe.gm, "battle next", enemy="Warren home")
    ours, theirs = (await tribe.state()).fronts[0].sides
    assert ([(troop.name, troop.count) for troop in ours.troops], theirs.standing) == ([("orcs", 8), ("elves", 3)], 11)


async def test_the_panel_recruits_splits_merges_leads_and_dismisses(tribe):
    gm = tribe.gm
    panel = answer(await tribe.pick(gm, "Red Fang", answer(await tribe.slash(gm, "party band"))))
    panel = answer(await gm.submit_modal(await tribe.tap(gm, "Recruit", panel), {"troops": "1 orc, -4 non-combatants"}))
    form = await tribe.tap(gm, "Split", panel)
    panel = answer(await tribe.fill(gm, form, name="Left Wing"))
    assert list((await bands(tribe)).values())[::2] == ["7 orcs, 15 non-combatants", "6 orcs"]
    panel = answer(await tribe.pick(gm, "Anselm", answer(await tribe.pick(gm, "Left Wing", panel))))
    assert "Left Wing · led by Anselm" in text(panel)
    panel = answer(await tribe.pick(gm, "Red Fang", panel))
    await tribe.tap(gm, "Dismiss", answer(await tribe.pick(gm, "Left Wing", panel)))
    assert await bands(tribe) == {"Red Fang": "13 orcs, 15 non-combatants", "Warren": "9 kobolds, 2 ogres"}
    for _ in range(5):
        await undo(tribe)
    assert await bands(tribe) == {"Red Fang": "12 orcs, 19 non-combatants", "Warren": "9 kobolds, 2 ogres"}


async def test_players_see_the_friendly_bands_and_nothing_of_the_hostile(tribe):
    player = tribe.players[1]
    await tribe.slash(tribe.gm, "party band", name="Warren", troops="5 trolls")
    await undo(tribe)
    await tribe.slash(tribe.gm, "party band", name="Red Fang", troops="1 kobold", **{"from": "Warren"})
    panel = answer(await tribe.slash(player, "party band"))
    assert "Red Fang · led by Brakk" in text(panel) and labels(panel) == []
    seen = [tribe.story, text(panel), said(await tribe.slash(tribe.gm, "party show"))]
    seen += [
        said(await tribe.slash(player, "party log", new=True)),
        await tribe.file(await tribe.slash(player, "party export")),
    ]
    seen += [await tribe.file(await tribe.slash(player, "party log", format=form)) for form in ("markdown", "json")]
    seen += [str(await player.autocomplete(tribe.channel, "party band", "name", ""))]
    seen += [
        said(await tribe.slash(player, "party band", name="War")),
        said(await tribe.click(player, panel, "f1:band:0:0:0.2")),
    ]
    assert [shown for shown in seen if "Warren" in shown or "ogre" in shown or "troll" in shown] == []
    assert "Warren" in await tribe.file(await tribe.slash(tribe.gm, "party log"))
    assert "Red Fang wins" in said(await tribe.slash(player, "battle odds", fight="Red Fang vs 6 goblins"))
    assert "Only the GM" in refusal(await tribe.slash(player, "battle start", fight="Red Fang vs 6 goblins"))
    assert "Only the party's GM" in refusal(await tribe.slash(player, "party band", name="Red Fang", troops="1 orc"))


async def test_fit_scales_the_foes_of_a_band_on_either_side(tribe):
    await tribe.slash(tribe.gm, "party band", name="Red Fang", leader="none")
    odds = answer(await tribe.slash(tribe.gm, "battle odds", fight="30 goblins vs Red Fang"))
    await tribe.tap(tribe.gm, "Even", answer(await tribe.tap(tribe.gm, "Fit", odds)))
    goblins, orcs = (await tribe.state()).troops
    assert orcs.count == 12 and orcs.band and 15 < goblins.count < 30


@pytest.mark.parametrize(
    ("fate", "kept", "is_hostile"),
    [
        ("Recruit", "9 kobolds, 2 ogres, 3 goblins", False),
        ("Prisoners", "14 non-combatants", False),
        ("Meet again", "9 kobolds, 2 ogres, 3 goblins", True),
    ],
)
async def test_those_who_surrender_are_kept_once_and_leave_their_old_band(tribe, fate, kept, is_hostile):
    gm = tribe.gm
    await tribe.start("Red Fang vs Warren and 3 goblins")
    await tribe.slash(gm, "battle flee", side="Warren", how="surrender")
    end = tribe.posts[-1]
    assert "Only this battle's GM" in refusal(await tribe.tap(tribe.players[0], "Keep as a band", end))
    offer = answer(await tribe.tap(gm, "Keep as a band", end))
    form, twin = [await tribe.tap(gm, f"{fate}: Warren", offer) for _ in range(2)]
    await gm.submit_modal(form, {"name": "Taken", "leader": ""})
    assert await bands(tribe) == {"Red Fang": "12 orcs, 19 non-combatants", "Warren": "nobody", "Taken": kept}
    assert ("Taken" in said(await tribe.slash(gm, "party show"))) != is_hostile
    assert "kept already" in refusal(await gm.submit_modal(twin, {"name": "Twice", "leader": ""}))
    assert "More has come of this battle" in refusal(await tribe.slash(gm, "battle undo"))


async def test_a_tnt_battles_monsters_are_kept_with_their_levels_as_hit_dice(tribe):
    await tribe.start("party vs 3 wolves MR 25, rat MR 4")
    await tribe.slash(tribe.gm, "gm harm", who="Wolf 1", amount=25)
    await tribe.slash(tribe.gm, "battle end")
    await tribe.slash(tribe.gm, "party band", name="Pack", survivors=(await tribe.state()).sides[1])
    assert "2 Wolves (2 HD), 1 Rat (1 HD)" in said(await tribe.slash(tribe.gm, "party band", name="Pack"))


@pytest.mark.parametrize(
    ("command", "options", "complaint"),
    [
        ("party band", {"name": "Left", "troops": "13 orcs", "from": "Red Fang"}, "has only 12 orcs"),
        ("party band", {"name": "Red Fang", "troops": "-20 non-combatants"}, "has only 19"),
        ("party band", {"name": "Red Fang", "troops": "-1 elf"}, "no kind of troops"),
        ("party band", {"name": "Red Fang", "troops": "3 snarks"}, "snark"),
        ("party band", {"name": "Red Fang", "troops": "99999 orcs"}, "100,000 troops"),
        ("party band", {"name": "Red Fang", "from": "Red Fang"}, "where they are"),
        ("party band", {"name": "Left", "from": "Nowhere"}, "no band called"),
        ("party band", {"name": "Left", "leader": "Anselm"}, "To make it"),
        ("party band", {"name": "Anselm", "troops": "3 goblins"}, "one of its members"),
        ("party band", {"name": "Red Fang", "rename": "warren"}, "is taken"),
        ("party band", {"name": "Red Fang", "leader": "Brion"}, "no d6 class"),
        ("party band", {"name": "Warren", "leader": "Anselm"}, "hostile"),
        ("party band", {"name": "Red", "dismiss": True}, "whole name"),
        ("party band", {"name": "Red Fang", "dismiss": True, "troops": "1 orc"}, "one thing at a time"),
        ("party band", {"troops": "3 orcs"}, "Name the band"),
        ("party band", {"name": "Red Fang", "leader": "Brakk"}, "change nothing"),
        ("battle start", {"fight": "Red Fang vs ogre MR 50"}, "band of d6 troops"),
        ("battle start", {"fight": "Red Fang vs Red Fang"}, "named twice"),
        ("party import", {"file": ("p.yaml", b"bands: [{name: Warren, troops: 1 orc}]")}, "replace: True"),
        ("party import", {"file": ("p.yaml", b"bands: [{name: New, non_combatants: -1}]")}, "must be from 0"),
        ("party import", {"file": ("p.yaml", b"bands: [{name: New, troops: [{name: orc, count: 0}]}]")}, "count"),
        ("party import", {"file": ("p.yaml", b"characters: []")}, "characters"),
    ],
)
async def test_bad_input_is_refused_and_changes_nothing(tribe, command, options, complaint):
    before = await dump(tribe)
    assert complaint in refusal(await tribe.slash(tribe.gm, command, **options))
    assert await dump(tribe) == before


async def test_a_name_that_becomes_a_monsters_too_is_asked_about(tribe):
    await tribe.slash(tribe.gm, "library add", entry="red fang HD 3")
    assert "both a band and a monster" in refusal(
        await tribe.slash(tribe.gm, "battle start", fight="Red Fang vs 2 orcs")
    )


async def test_hiring_troops_offers_a_band(table):
    await form_party(table, ANSELM)
    offer = answer(await table.slash(table.gm, "party hire", name="12 orcs"))
    assert len((await dump(table))["characters"]) == 1
    form = await table.tap(table.gm, "Make a band", offer)
    await table.fill(table.gm, form, name="Red Fang")
    assert await bands(table) == {"Red Fang": "12 orcs"}


async def test_bands_and_the_purse_are_exported_and_imported(tribe):
    await tribe.slash(tribe.gm, "party award", who="purse", gold="120", item="3 torches, flail 4D+2, salve (heal 1D)")
    await tribe.slash(tribe.gm, "party band", name="Red Fang", troops="2 snarks HD 3+1")
    exported = await tribe.file(await tribe.slash(tribe.gm, "party export"))
    await tribe.slash(tribe.gm, "party import", file=("p.yaml", exported.replace("120", "7").encode()), replace=True)
    assert await tribe.file(await tribe.slash(tribe.gm, "party export")) == exported.replace("120", "7")
    before = await bands(tribe)
    tribe.channel = tribe.new_channel("second")
    await tribe.slash(tribe.gm, "party start")
    result = await tribe.slash(tribe.gm, "party import", file=("p.yaml", exported.encode()))
    assert "no d6 hero called Brakk" in said(result) and "Warren" not in tribe.story
    assert await bands(tribe) == before
    assert await tribe.file(await tribe.slash(tribe.gm, "party export")) == exported.replace("  leader: Brakk\n", "")


async def test_fifty_bands_fit_the_panel_and_no_more_are_made(tribe):
    listed = ", ".join(
        f"{{name: Company {n} of the long and weary road, troops: '9 orcs, 2 prisoners'}}" for n in range(48)
    )
    await tribe.slash(tribe.gm, "party import", file=("p.yaml", f"bands: [{listed}]".encode()))
    assert "limit is 50" in refusal(await tribe.slash(tribe.gm, "party band", name="One More", troops="1 orc"))
    await tribe.slash(tribe.gm, "party show")
    last = "Company 47 of the long and weary road"
    panel = answer(await tribe.pick(tribe.gm, last, answer(await tribe.slash(tribe.gm, "party band"))))
    await tribe.pick(tribe.gm, "Company 46 of the long and weary road", panel)
    assert (await bands(tribe))[last] == "nobody"


async def test_losses_on_two_fronts_are_listed_by_front(tribe):
    await tribe.start("Red Fang vs 1 kobold")
    await tribe.slash(tribe.gm, "gm front", fight="Anselm vs 1 kobold", name="The pit")
    await tribe.slash(tribe.gm, "battle finish")
    assert "Kobold lost · Front 1" in tribe.story and "Kobold lost · The pit" in tribe.story


async def test_the_partys_join_and_the_battles_have_different_labels(tribe):
    await tribe.start("Red Fang vs Warren")
    offered = labels(answer(await tribe.slash(tribe.gm, "party show")))
    assert [label for label in offered if label.startswith("Join")] == ["Join", "Join the battle"]


@pytest.mark.parametrize(
    ("fight", "rolls", "earned"),
    [
        ("12 orcs vs Scouts", "6 6 6 6 vs 1", {"goods": "", "xp": ""}),
        ("Lurkers vs 12 orcs", "1 vs 6 6 6 6", {"goods": "ruby", "xp": "30"}),
    ],
)
async def test_a_band_that_is_wiped_out_still_shows_whose_side_won(tribe, fight, rolls, earned):
    await tribe.slash(tribe.gm, "party band", name="Scouts", troops="3 orcs")
    await tribe.slash(tribe.gm, "party band", name="Lurkers", troops="3 orcs", hostile=True)
    await tribe.slash(tribe.gm, "encounter save", name="Den", fight=fight, loot="ruby")
    await tribe.slash(tribe.gm, "encounter start", name="Den")
    await tribe.slash(tribe.gm, "battle round", rolls=rolls, divisor=3)
    form = filled(await tribe.tap(tribe.gm, "Award", tribe.posts[-1]), {})
    assert {key: form[key] for key in earned} == earned


async def test_a_band_may_have_an_ordinal_in_its_name_and_the_before_it(tribe):
    await tribe.slash(tribe.gm, "party band", name="2nd Company", troops="5 orcs")
    await tribe.start("the Red Fang and 2nd Company vs the Warren home")
    assert [side.standing for side in (await tribe.state()).fronts[0].sides] == [17, 11]


async def test_a_name_that_is_both_a_member_and_a_band_is_not_guessed_at(tribe):
    await tribe.slash(tribe.gm, "party hire", name="Red Fang")
    assert "both a character and a band" in refusal(await tribe.slash(tribe.gm, "fight", fight="Red Fang vs 3 orcs"))
    await tribe.slash(tribe.gm, "party band", name="Red Fang", rename="The Vanguard")
    await tribe.start("The Vanguard vs 3 orcs")
    assert (await tribe.state()).fronts[0].sides[0].standing == 12


async def test_a_band_or_a_character_with_a_creatures_name_is_what_that_name_brings(table):
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "character create", line="Gandalf, level 2 wizard, 5 hp")
    await table.slash(table.gm, "party band", name="Ravens", troops="12 orcs")
    await table.start("the Ravens and Gandalf vs 30 ravens")
    state = await table.state()
    assert [(troop.count, troop.name) for troop in state.troops] == [(12, "orcs"), (30, "ravens")]
    assert [(hero.name, hero.level) for hero in state.heroes] == [("Gandalf", 2)]


async def test_harm_to_one_of_two_like_bands_names_it(tribe):
    await tribe.slash(tribe.gm, "party band", name="Black Tusk", troops="12 orcs")
    await tribe.start("Red Fang and Black Tusk vs Warren")
    harmed = said(await tribe.slash(tribe.gm, "gm harm", who="Black Tusk", amount=2))
    assert "Black Tusk: 2 orcs fall · 10 left" in harmed
    healed = said(await tribe.slash(tribe.gm, "gm heal", who="Black Tusk", amount=1))
    assert "Black Tusk" in healed and "is healed · 11 standing" in healed
