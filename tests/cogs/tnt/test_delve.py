"""Traps, flight, late joiners and the fallen, as a table meets them."""

import pytest

from tests.examples import BRION
from tests.parties import MIRA, form_party, sheet
from tests.table import HOUR, answer, labels, refusal, said, text

TAM = "Tam, level 1 rogue, ST 12 DEX 14 LK 12 SPD 12 CON 20, dagger, spear, leather"
SLOW_TROLL = "party vs troll MR 90 1D adds 0"
MISS = (1, 2)


@pytest.fixture
async def delvers(table):
    await form_party(table, BRION, TAM)
    return table.players[:2]


async def test_a_late_joiner_takes_half_the_monsters_and_the_post_says_which(table):
    await table.start("party vs 9 goblins MR 6")
    await table.join(table.players[0], BRION)
    await table.slash(table.players[0], "attack", target="Goblin 1", defend="0")
    await table.join(table.players[1], TAM)
    assert "Goblin 2, Goblin 4, Goblin 6 and Goblin 8 now face Tam" in text(table.posts[-1])


@pytest.mark.parametrize("in_battle", [False, True])
@pytest.mark.parametrize(("armor", "taken"), [(False, 7), (True, 2)])
@pytest.mark.parametrize("by_form", [False, True])
async def test_a_trap_deals_what_was_missed_by(table, delvers, in_battle, armor, taken, by_form):
    if in_battle:
        await table.start(SLOW_TROLL)
    if by_form:
        form = await table.tap(table.gm, "Trap", answer(await table.slash(table.gm, "fracas")))
        await table.fill(table.gm, form, level="2", damage="Missed by", who="Tam", armor="Yes" if armor else "")
    else:
        await table.slash(table.gm, "gm save", attribute="LK", level=2, who="Tam", damage="missed", armor=armor)
    assert f"A miss takes what it missed by, {'less' if armor else 'past any'} armour" in text(table.posts[-1])
    table.dice.load(2, 3)
    await table.tap(delvers[1], "Roll", table.posts[-1])
    assert f"Tam takes {taken}" in text(table.posts[-1]) and "missed by 7" in text(table.posts[-1])
    if in_battle:
        await table.slash(table.gm, "battle end")
    assert (await sheet(table, delvers[1])).wounds == taken


@pytest.mark.parametrize(
    ("options", "words"), [({"damage": "lots"}, "or missed for what"), ({"armor": True}, "and there is none")]
)
async def test_a_trap_that_cannot_be_is_refused(table, delvers, options, words):
    assert words in refusal(await table.slash(table.gm, "gm save", attribute="LK", **options))


async def test_a_roll_called_in_a_battle_is_awaited_like_any_move(table, delvers):
    brion, tam = delvers
    await table.start(SLOW_TROLL)
    await table.slash(brion, "hold")
    await table.slash(table.gm, "gm save", attribute="LK", level=2, damage="3")
    assert table.pings[-1] == sorted([brion.id, tam.id])
    await table.tap(tam, "Roll", table.posts[-1])
    assert "no roll to make" in refusal(await table.tap(tam, "Roll", table.posts[-1]))
    await table.slash(tam, "hold")
    newest = table.posts[-1]
    assert "Waiting for Brion" in text(newest) and (await table.state()).turn == 1
    assert "battle 1" in said(await table.slash(brion, "waiting"))
    await table.tap(brion, "Roll · Brion", newest)
    assert (await table.state()).turn == 2
    await table.slash(table.gm, "battle undo")
    assert "Roll · Brion" in labels(table.posts[-1])


async def test_the_deadline_makes_the_rolls_that_are_owed(table, delvers):
    await table.start(SLOW_TROLL, deadline="1h")
    await table.slash(table.gm, "gm save", attribute="LK", level=9, who="Tam", damage="3")
    table.dice.load(2, 3)
    await table.env.advance_time(HOUR + 60)
    assert "Tam misses a level 9 saving roll" in table.story and "Tam takes 3" in table.story


@pytest.mark.parametrize("combat", ["saving-rolls", "standard"])
async def test_a_player_sees_the_risk_flees_alone_and_is_in_the_next_fight(table, delvers, combat):
    brion, tam = delvers
    await table.start("party vs 2 ogres MR 40", combat=combat)
    risk = answer(await table.on_panel(tam, "Flee"))
    assert "may catch Tam" in text(risk) and "Tam has 20 CON, loses" in text(risk) and not (await table.state()).moves
    assert "Flee" in labels(answer(await table.tap(tam, "Back", risk)))
    await table.tap(tam, "Flee anyway", answer(await table.on_panel(tam, "Flee")))
    assert "Tam turns and runs" in text(table.posts[-1])
    table.dice.load(*MISS * 2, *[1] * 3)
    await table.slash(brion, "hold")
    state = await table.state()
    assert "cannot catch Tam" in table.story and "Fled: Tam" in text(table.card) and not state.over
    assert "Tam has fled" in refusal(await table.tap(tam, "My turn"))
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "battle next", enemy="rat MR 4")
    assert (await table.fighter("Tam")).player == tam.id


async def test_a_character_on_loan_who_fled_fights_on(table):
    await table.start(f"{TAM} vs troll MR 9")
    table.dice.load(*MISS)
    await table.slash(table.gm, "battle flee", side="Tam", anyway=True)
    assert (await table.state()).stopped == "fled"
    await table.slash(table.gm, "battle next", enemy="rat MR 4")
    assert (await table.fighter("Tam")).stands


async def test_a_player_flees_by_command_with_their_own_character_only(table, delvers):
    tam = delvers[1]
    await table.start(SLOW_TROLL, hidden=True)
    assert "not your character" in refusal(await table.slash(tam, "battle flee", side="Brion"))
    assert "whole side's flight" in refusal(await table.slash(tam, "battle flee", side="Iron Rats"))
    risk = refusal(await table.slash(delvers[0], "battle flee", side="brion"))
    assert "Troll may catch Brion" in risk and "on average" not in risk and "side: Brion anyway: True" in risk
    await table.slash(delvers[0], "battle flee", side="Brion", anyway=True)
    assert [move.deed for move in (await table.state()).moves] == ["flee"]


async def test_the_gm_sees_what_the_partys_flight_risks(table, delvers):
    await table.start("party vs 2 ogres MR 40")
    risk = answer(await table.gm_tap("Iron Rats flee"))
    assert "Tam has 20 CON, loses" in text(risk) and (await table.state()).fleeing is None
    await table.tap(table.gm, "Flee anyway", risk)
    assert (await table.state()).stopped in ("fled", "won")


@pytest.mark.parametrize("combat", ["saving-rolls", "standard"])
async def test_a_pursuer_is_offered_no_stunt_and_no_flight(table, delvers, combat):
    await table.start(SLOW_TROLL, combat=combat)
    await table.slash(table.gm, "battle flee", side="Troll")
    panels = [await table.panel(delvers[0]), answer(await table.slash(delvers[0], "adds"))]
    assert not {"Stunt…", "Flee"} & {label for panel in panels for label in labels(panel)}


async def test_the_gm_sets_the_level_of_the_stunt_that_the_post_names(table, delvers):
    words = "I swing from the chandelier, kick the brazier at the troll, and land behind it with my dagger out. " * 2
    await table.start(SLOW_TROLL)
    await table.slash(delvers[1], "stunt", stunt=words, attribute="DEX")
    await table.slash(delvers[0], "stunt", stunt="I shove it", attribute="ST")
    assert "set the level of Tam's stunt" in text(table.posts[-1])
    panel = text(await table.gm_panel())
    assert words.strip() in panel and "Tam's stunt · DEX 14" in panel and "Level 1 · 88.9%" in panel
    assert "Tam misses a level 8 stunt" in said(await table.slash(table.gm, "gm stunt", level=8))


async def test_a_target_panel_has_a_way_back(table):
    await form_party(table, MIRA)
    await table.start("party vs 2 rats MR 4")
    targets = answer(await table.on_panel(table.players[0], "Call Flame"))
    assert "Hold" in labels(answer(await table.tap(table.players[0], "Back", targets)))


async def test_a_weapon_that_was_drawn_stays_in_hand_until_the_end_is_undone(table, delvers):
    await table.start(SLOW_TROLL)
    await table.slash(delvers[1], "use", item="spear")
    await table.slash(table.gm, "battle end")
    after = await sheet(table, delvers[1])
    assert (after.weapon.name, [weapon.name for weapon in after.spare_weapons]) == ("spear", ["dagger"])
    await table.slash(table.gm, "battle undo")
    assert (await sheet(table, delvers[1])).weapon.name == "dagger"


async def test_a_monster_that_strikes_after_its_fall_says_why(table):
    await table.start("party vs rat MR 4")
    await table.join(table.players[0], BRION)
    table.dice.load(5, 6, *[3] * 5)
    await table.slash(table.players[0], "attack", target="rat")
    await table.slash(table.gm, "battle round")
    assert "Rat is down" in table.story and "Rat, while falling, " in table.story


@pytest.mark.parametrize("rating", [30, 4])
async def test_a_win_that_hurts_nobody_says_why(table, rating):
    await form_party(table, MIRA)
    await table.start(f"party vs rat MR {rating} 1D adds 0", combat="standard")
    table.dice.load(5, 6, 1)
    await table.slash(table.players[0], "cast", target="rat")
    assert "by 19" in table.story and "the lead came from shots and spells" in table.story
    assert ("Rat, while falling: " in table.story) == (rating == 4)


async def test_a_win_with_nobody_left_to_hurt_says_so(table):
    await form_party(table, BRION, MIRA)
    await table.start("party vs rat MR 4", combat="standard")
    await table.tap(table.players[0], "Fight")
    table.dice.load(5, 6)
    await table.slash(table.players[1], "cast", target="rat")
    assert "Nobody is left standing for Rat to take the hits" in table.story


@pytest.mark.parametrize("fight", [SLOW_TROLL, "9 bandits vs 8 orcs"])
async def test_a_player_who_is_down_is_offered_a_way_up_or_a_new_character(table, fight):
    player = table.players[0]
    await table.slash(
        player, "character create", line=TAM.replace("CON 20", "CON 0/20") + "\nd6: level 1 thief, hp 0/4"
    )
    await table.start(fight)
    offer = answer(await table.slash(player, "battle join", side=(await table.record()).status.sides[0]))
    assert "Down: Tam" in text(offer) and {"Roll up a character", "Make a hero"} & set(labels(offer))
    await table.tap(player, "Bring Tam", offer)
    await table.slash(table.gm, "gm heal", who="Tam", amount=3)
    assert [seat.name for seat in (await table.record()).lineup.on_their_feet] == ["Tam"]


async def test_rest_says_how_far_down_one_is_and_how_to_get_up(table):
    await form_party(table, f"{TAM}\nd6: level 1 thief, hp 4")
    await table.start(SLOW_TROLL)
    await table.slash(table.gm, "gm harm", who="Tam", amount=38)
    await table.slash(table.gm, "battle end")
    assert "revive: True" in refusal(await table.slash(table.players[0], "character rest"))
    assert "Tam (-18 CON)" in said(await table.slash(table.gm, "party rest"))


@pytest.mark.parametrize("in_battle", [False, True])
async def test_the_public_post_says_which_roll_was_kept(table, in_battle):
    player = table.players[2]
    await (table.start(SLOW_TROLL) if in_battle else table.slash(table.gm, "party start"))
    for _ in range(2):  # opening Join afresh does not start the count afresh
        preview = answer(await table.tap(player, "Roll up", answer(await table.tap(player, "Join", table.posts[-1]))))
        preview = answer(await table.tap(player, "Roll again", preview))
    await table.tap(player, "Keep as", preview)
    assert "Kept on roll 4" in table.story
    ways_in = answer(await table.slash(player, "battle join" if in_battle else "party join"))
    assert "roll 5" not in said(await table.tap(player, "Roll up", ways_in))


async def test_a_villains_stunt_in_a_hidden_battle_shows_its_attribute_to_the_gm_alone(table, delvers):
    await table.start(f"party vs troll MR 90\n{TAM.replace('Tam', 'Vex')}", hidden=True)
    await table.slash(table.gm, "stunt", stunt="vanish", attribute="DEX", character="Vex")
    assert "set the level of Vex's stunt" in text(table.posts[-1]) and "DEX 14" not in table.story
    assert "DEX 14" in text(await table.gm_panel())


@pytest.mark.parametrize(("picked", "standard"), [("", True), ("saving-rolls", False)])
async def test_new_fight_keeps_the_last_kind_of_combat(table, delvers, picked, standard):
    await table.start(SLOW_TROLL, combat="standard")
    await table.slash(table.gm, "battle end")
    home = answer(await table.tap(table.gm, "What next?", table.posts[-1]))
    await table.fill(table.gm, await table.tap(table.gm, "New fight", home), second="rat MR 4", combat=picked)
    assert (await table.state()).house.standard_combat == standard and (await table.fighter("Rat")).stands


async def test_a_late_joiner_from_outside_the_party_is_one_tap_from_sharing_its_loot(table):
    await form_party(table, BRION)
    await table.start("party vs rat MR 4")
    late = table.players[1]
    await table.slash(late, "character create", line=TAM)
    offer = answer(await table.tap(late, "Join", table.posts[-1]))
    assert "Tam fights as a guest" in text(offer)
    await table.tap(late, "Join the party", offer)
    await table.slash(table.gm, "gm harm", who="Rat", amount=4)
    await table.slash(table.gm, "battle end")
    await table.fill(table.gm, await table.tap(table.gm, "Award", table.posts[-1]), goods="10 gold")
    assert (await table.saved(late)).gold == 5


@pytest.mark.parametrize("loot", ["target shield", "shield 4"])
async def test_looted_armour_is_put_on_by_part_of_its_name_and_wastes_no_turn(table, delvers, loot):
    await table.slash(table.gm, "party award", who="Tam", item=loot)
    await table.start(SLOW_TROLL)
    assert "put on between fights" in refusal(await table.slash(delvers[1], "use", item="shield"))
    await table.slash(table.gm, "battle end")
    await table.slash(delvers[1], "use", item="shield")
    assert (await sheet(table, delvers[1])).shield == 4
