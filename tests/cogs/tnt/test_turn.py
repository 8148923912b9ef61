import pytest

from tests.examples import BRION, CIRRETH
from tests.parties import hold_through_turn_1
from tests.table import answer, labels, refusal, said, text

GOBLINS = "party vs chief MR 30 armor 16, 2 goblins MR 15 spear 3D+1 armor 9"
MISS = (1, 2)


@pytest.fixture
async def fight(table):
    """Brion faces the chief and Goblin 2; Cirreth faces Goblin 1. All their adds are on damage."""
    await table.start(GOBLINS)
    for player, line in zip(table.players, (BRION, CIRRETH), strict=False):
        await table.slash(player, "character create", line=line)
        await table.tap(player, "Join")
        await table.slash(player, "adds", attack=0)
    table.brion, table.cirreth = table.players[:2]
    return table


async def test_an_attack_is_two_lines_with_its_sums_behind_details(fight):
    fight.dice.load(4, 4, 5, 6, 6, 4, 4, 3, 3)
    posted = await fight.slash(fight.brion, "attack", target="chief", attack=12, defend="Chief 12", say="For *glory*!")
    assert said(posted).splitlines() == [
        "> For *glory*!",
        "",
        "⚔️ Brion hits Chief for 5 · MR 25/30",
        "🎲 4+4 then 5+6 +32 = 51, needed 30",
        "",
        "Waiting for Cirreth",
        "Details",
        "My turn",
        "Join",
        "GM",
    ]
    assert (await fight.sums(posted)).splitlines() == [
        "> For *glory*!",
        "",
        "⚔️ Brion hits Chief for 5",
        "4+4 then 5+6 + CA 18 + level 2 + adds 12 = 51, needed 30",
        "6+4+4+3+3 + war hammer 1 = 21 damage − 16 armour, 1 spite",
        "Chief: MR 25/30 · armour worn to 15",
        "defence 12 against Chief · +57 AP",
    ]
    assert "⏳ Cirreth" in text(fight.card) and "✅ Brion" in text(fight.card)
    assert "already acted" in refusal(await fight.slash(fight.brion, "attack", target="chief"))


async def test_an_ordinary_turn_is_two_taps_and_closes_by_itself(fight):
    await hold_through_turn_1(fight, fight.players[:2])
    assert "⏳ Brion ▰▰▰▰▰ 14/14 v Chief, Goblin 2" in text(fight.card)
    for player in (fight.brion, fight.cirreth):
        panel = answer(await fight.tap(player, "My turn"))
        assert panel.ephemeral
        await fight.tap(player, "Goblin", panel)
    assert "Turn 2 closes" in fight.story and "turn 3" in text(fight.card)
    assert fight.posts[-1].id == fight.card.id


async def test_the_gm_can_turn_off_closing_by_itself(fight):
    await fight.slash(fight.gm, "battle set", auto_close=False)
    for player in (fight.brion, fight.cirreth):
        await fight.on_panel(player, "Hold")
    assert (await fight.state()).turn == 1
    await fight.slash(fight.gm, "battle round")
    assert (await fight.state()).turn == 2


async def test_whoever_has_not_acted_follows_the_standing_split(fight):
    await fight.slash(fight.brion, "adds", attack=7, defend="4")
    await fight.slash(fight.cirreth, "adds", if_late="hold")
    await fight.slash(fight.gm, "battle round")
    details = said(await fight.slash(fight.brion, "battle details"))
    assert "+ adds 7 =" in details and "defence 2 against Chief, 2 against Goblin 2" in details
    assert "Cirreth holds, defence 3 against Goblin 1 · standing order" in details


async def test_a_split_over_a_cap_is_refused_with_the_cap(fight):
    for command, options in (("adds", {}), ("attack", {"target": "chief"})):
        assert "at most 12 of 24 adds on attack" in refusal(
            await fight.slash(fight.brion, command, attack=13, **options)
        )
        assert "at most 12 of 24 adds on defence" in refusal(
            await fight.slash(fight.brion, command, defend="Chief 7, Goblin 2 6", **options)
        )
    assert "not engaged with Goblin 1" in refusal(
        await fight.slash(fight.brion, "attack", target="chief", defend="Goblin 1 3")
    )


async def test_the_adds_panel(fight):
    panel = answer(await fight.slash(fight.brion, "adds"))
    assert panel.ephemeral and "They hit you" in text(panel)
    for label, split in (
        ("All-out", "12 · damage 12 · defence 0"),
        ("Balanced", "8 · damage 8 · defence 8"),
        ("Guard", "0 · damage 12 · defence 12"),
    ):
        assert f"Attack {split}" in said(await fight.tap(fight.brion, label, panel))
    await fight.pick(fight.brion, "All on Goblin 2", panel)
    assert (await fight.state()).fighters[3].stance.against == ((2, 12),)
    form = await fight.tap(fight.brion, "Custom", panel)
    shown = said(await fight.brion.submit_modal(form, {"attack": "3", "defend": "Chief 5, Goblin 2 1"}))
    assert "Attack 3 · damage 15 · defence 6" in shown and "· defence 5" in shown
    assert "defence 0" in said(await fight.tap(fight.brion, "Suggest: most damage", panel))
    assert "defence 0" not in said(await fight.tap(fight.brion, "Suggest: least risk", panel))
    assert "you hold" in said(await fight.tap(fight.brion, "If I am late, hold", panel))


async def test_the_attack_buttons_show_the_chances(fight):
    await fight.slash(fight.brion, "adds", attack=1)  # the dice must show 9
    panel = answer(await fight.slash(fight.brion, "attack"))
    assert labels(panel)[0].startswith("Chief · 37.6% · ")
    more = answer(await fight.tap(fight.brion, "All-out", answer(await fight.tap(fight.brion, "More", panel))))
    assert labels(answer(await fight.tap(fight.brion, "Back", more)))[0].startswith("Chief · 94.4% · ")


async def test_nobody_but_its_owner_or_the_gm_moves_a_character(fight):
    for command, options in (
        ("attack", {"target": "chief"}),
        ("attack", {}),
        ("adds", {}),
        ("adds", {"attack": 1}),
        ("hold", {}),
        ("rank", {"rank": "rear"}),
        ("save", {"attribute": "LK"}),
        ("cast", {"target": "chief"}),
        ("stunt", {"stunt": "leap", "attribute": "DEX"}),
    ):
        assert "not your character" in refusal(await fight.slash(fight.cirreth, command, character="Brion", **options))
    assert "no character in this battle" in refusal(await fight.tap(fight.players[2], "My turn"))
    assert "real dice" in refusal(await fight.slash(fight.brion, "attack", target="chief", roll="5 6"))
    assert "set the level" in refusal(await fight.slash(fight.brion, "attack", target="chief", level=0))
    by_gm = await fight.slash(
        fight.gm, "attack", character="Brion", target="chief", roll="5 6", damage_roll="1 1 1 1 1"
    )
    assert "Brion hits Chief for 14" in said(by_gm) and "by hand" in said(by_gm)


async def test_targets_autocomplete_and_an_exact_name_beats_a_prefix(fight):
    await fight.slash(fight.gm, "battle add", who="30 goblins MR 15")
    offered = [
        choice["value"] for choice in await fight.brion.autocomplete(fight.channel, "attack", "target", "goblin 1")
    ]
    assert offered[0] == "Goblin 1" and "Goblin 10" in offered
    assert len(await fight.brion.autocomplete(fight.channel, "attack", "target", "")) == 25
    assert "could be Goblin" in refusal(await fight.slash(fight.brion, "attack", target="gob"))
    fight.dice.load(*MISS)
    assert "Brion misses Goblin 1\n" in said(await fight.slash(fight.brion, "attack", target="goblin 1"))


async def test_a_weapon_that_is_not_on_the_sheet(fight):
    fight.dice.load(5, 6, 2, 3)
    assert "2+3 + adds 24 = 29 damage" in await fight.sums(
        await fight.slash(fight.brion, "attack", target="chief", weapon="javelin")
    )


async def test_a_stunt_waits_for_its_level_and_its_ruling(fight):
    await hold_through_turn_1(fight, fight.players[:2])
    await fight.on_panel(fight.cirreth, "Hold")
    await fight.slash(fight.brion, "stunt", stunt="kick the brazier", attribute="dex")
    assert "Only this battle's GM" in refusal(await fight.tap(fight.brion, "GM: your call"))
    fight.dice.load(5, 6)
    await fight.gm_tap("Level 2")
    assert "Brion makes a level 2 stunt" in fight.story and (await fight.state()).turn == 2
    await fight.rule_in_words("Brion", "Coals everywhere.")
    assert "The GM rules for Brion: Coals everywhere." in fight.story and (await fight.state()).turn == 3


async def test_the_gm_sets_a_stunt_by_command(fight):
    assert "No such stunt" in refusal(await fight.slash(fight.gm, "gm stunt", level=1))
    await fight.slash(fight.brion, "stunt", stunt="leap", attribute="LK")
    fight.dice.load(*MISS)
    assert "Brion misses a level 1 stunt" in said(await fight.slash(fight.gm, "gm stunt", level=1))


async def test_any_other_spell_is_rolled_and_charged(fight):
    assert "cost" in refusal(await fight.slash(fight.cirreth, "cast", spell="Mirage"))
    assert "Cirreth has 12" in refusal(await fight.slash(fight.cirreth, "cast", target="chief", level=3))
    fight.dice.load(5, 6)
    assert "costs 5 WIZ, 7 left" in await fight.sums(await fight.slash(fight.cirreth, "cast", spell="Mirage", cost=5))
    await fight.slash(fight.gm, "gm rule", ruling="It runs.")
    assert not (await fight.state()).ruling_due


async def test_the_gm_pairs_and_the_rear_is_spared(fight):
    await fight.slash(fight.cirreth, "rank", rank="rear")
    assert "14/14 v Chief, Goblin 1, Goblin 2" in text(fight.card)
    await fight.slash(fight.gm, "gm pair", who="Goblin 1, Goblin 2", foe="Cirreth")
    assert "10/10 v Goblin 1, Goblin 2" in text(fight.card)


async def test_wounds_wiz_wear_and_ap_go_to_the_sheet_once_and_undo_takes_them_back(fight):
    async def sheet():
        return said(await fight.slash(fight.cirreth, "character show")).partition("\n\nIn battle")[0]

    before = await sheet()
    fight.dice.load(4, 6)
    await fight.slash(fight.cirreth, "cast", target="chief")
    await fight.slash(fight.gm, "gm harm", who="Cirreth", amount=3)
    await fight.slash(fight.gm, "battle edit", who="Cirreth", stat="armour", value="-2")
    for _ in range(2):
        assert await sheet() == before
        await fight.slash(fight.gm, "battle end")
        await fight.slash(fight.gm, "battle end")
        charged = await sheet()
        assert all(figure in charged for figure in ("CON 7/10", "WIZ 6/12", "armour 3/5", "10 AP"))
        assert "Taken back from the sheet" in said(await fight.slash(fight.gm, "battle undo"))
    await fight.slash(fight.gm, "battle end")
    rested = said(await fight.slash(fight.cirreth, "character rest"))
    assert all(figure in rested for figure in ("CON 10", "WIZ 12", "armour 3/5", "10 AP"))
    assert "armour 5" in said(await fight.slash(fight.cirreth, "character rest", repair=True))


async def test_a_turn_of_100_fighters_shows_every_roll(fight):
    await fight.slash(fight.gm, "battle add", who="95 rats MR 2")
    await fight.slash(fight.gm, "battle round")
    [closing] = [post for post in fight.posts if "Details" in labels(post)]
    assert fight.story.count("needed") == 100
    result = await fight.tap(fight.brion, "Details", closing)
    assert text(result.response, *result.followups).count("needed") == 100


async def test_a_saving_roll_needs_no_battle(table):
    player = table.players[0]
    assert "rating: 14" in refusal(await table.slash(player, "save", attribute="luck"))
    table.dice.load(3, 4, 3, 4)
    assert "3+4 + LK 14 = 21, needed 20" in said(await table.slash(player, "save", attribute="luck", rating=14))
    await table.slash(player, "character create", line=BRION)
    assert "3+4 + LK 16 + level 2 = 25, needed 25" in said(await table.slash(player, "save", attribute="LK", level=2))
    assert "14 AP" in said(await table.slash(player, "character show"))


async def test_a_saving_roll_in_battle_is_not_the_turns_action(fight):
    fight.dice.load(3, 4)
    await fight.slash(fight.brion, "save", attribute="LK")
    assert (await fight.log())["ap"]["Brion"] == 7 and text(fight.card).count("⏳") == 2


async def test_a_side_with_nobody_on_it_waits(table):
    assert "Nobody fights for Party" in refusal(await table.slash(table.gm, "battle start", fight=GOBLINS, auto=True))
    await table.start(GOBLINS)
    assert "Nobody fights for Party" in refusal(await table.slash(table.gm, "battle round"))


async def test_the_gm_runs_whoever_is_unclaimed(table):
    await table.start(f"{BRION}\n{CIRRETH} vs ogre MR 50")
    assert "For whom: Brion, Cirreth?" in refusal(await table.slash(table.gm, "attack", target="ogre"))
    await table.tap(table.gm, "Hold", answer(await table.on_panel(table.gm, "Cirreth")))
    await table.slash(table.players[0], "battle join", character="bri")
    assert "already taken" in refusal(await table.slash(table.players[1], "battle join", character="Brion"))
    await table.slash(table.gm, "gm assign", character="Brion", player=table.players[1])
    assert "Brion holds" in said(await table.slash(table.players[1], "hold"))


async def sheet_after_the_end(table):
    await table.slash(table.gm, "battle end")
    return said(await table.slash(table.brion, "character show"))


async def test_an_edit_that_is_put_right_leaves_no_wound(fight):
    for stat, values in (("con", ("140", "14")), ("shield", ("0",)), ("armor", ("40", "36"))):
        for value in values:
            await fight.slash(fight.gm, "battle edit", who="Brion", stat=stat, value=value)
    sheet = await sheet_after_the_end(fight)
    assert "armour 36\n" in sheet and "CON 14\n" in sheet


async def test_a_character_who_is_removed_comes_back_as_it_left(fight):
    await fight.slash(fight.gm, "gm harm", who="Brion", amount=10)
    await fight.slash(fight.gm, "battle remove", who="Brion")
    await fight.tap(fight.brion, "Join")
    assert "Brion ▰▱▱▱▱ 4/14" in text(fight.card)
    assert "CON 4/14" in await sheet_after_the_end(fight) and fight.story.count("Brion · CON 4/14") == 2


async def test_the_turn_closes_when_the_last_foe_falls(fight):
    for name in ("Goblin 1", "Goblin 2"):
        await fight.slash(fight.gm, "battle remove", who=name)
    fight.dice.load(5, 6, *[5] * 5)
    await fight.slash(fight.brion, "attack", target="chief")
    assert "Victory: Party" in fight.story


async def test_a_player_cannot_join_the_monsters_but_parties_can_meet(table):
    first, second = table.players[:2]
    for player, line in ((first, BRION), (second, CIRRETH)):
        await table.slash(player, "character create", line=line)
    await table.start(GOBLINS)
    assert "monsters' side" in refusal(await table.slash(first, "battle join", side="Goblins"))
    await table.slash(table.gm, "battle end")
    await table.start("Reds vs Blues", system="tnt")
    for player, side in ((first, "Join Blues"), (second, "Join Reds")):
        await table.tap(player, side, answer(await table.tap(player, "Join")))
    assert [fighter.side for fighter in (await table.state()).fighters] == [1, 0]


async def test_a_plural_names_every_numbered_monster(fight):
    assert "Goblin 1 and Goblin 2 now aim at Cirreth" in said(
        await fight.slash(fight.gm, "gm aim", who="goblins", foe="Cirreth")
    )


async def test_a_pursuer_uses_the_weapon_that_is_named(fight):
    await fight.slash(fight.gm, "battle edit", who="Brion", stat="missile", value="javelin")
    await fight.slash(fight.gm, "battle flee", side="Goblins")
    fight.dice.load(5, 6, 5, 6, 2, 3)
    assert "2+3 + adds 24 = 29" in await fight.sums(
        await fight.slash(fight.brion, "attack", target="chief", weapon="javelin")
    )


async def test_an_edited_attribute_moves_ca_and_adds(fight):
    await fight.slash(fight.gm, "battle edit", who="Brion", stat="strength", value="+8")
    fight.dice.load(5, 6, *[1] * 5)
    posted = await fight.sums(await fight.slash(fight.brion, "attack", target="chief"))
    assert "CA 20" in posted and "adds 32" in posted


async def test_a_removed_character_cannot_come_back_to_a_name_that_is_taken(fight):
    await fight.slash(fight.gm, "battle remove", who="Brion")
    await fight.slash(fight.gm, "battle edit", who="Chief", stat="name", value="Brion")
    assert "is taken" in refusal(await fight.tap(fight.brion, "Join"))
