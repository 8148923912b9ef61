"""Spells, items, specials and conditions, through Discord."""

import pytest

from tests.cogs.test_hidden import everything, numbers
from tests.examples import BRION, EXAMPLES
from tests.table import HOUR, answer, controls, labels, refusal, said, text

HIT = 6, 5
MISS = 1, 2
WIZARD = (
    "Wiz, level 3 wizard, ST 12 DEX 12 LK 12 SPD 12 CON 90 INT 30 WIZ 40, dagger, kris, "
    "spells: Vorpal Blade, Poor Baby, Fan (cost 3, damage 1D, 2 targets), items: 2 potions (heal 2D)"
)


@pytest.fixture
async def wizard(table):
    await table.start("party vs 3 goblins MR 15, drake MR 40, breath (damage 2D, all foes), hates bells")
    await table.join(table.players[0], WIZARD)
    await table.join(table.players[1], BRION)
    return table.players[0]


async def use_power(table, player, name, target=None):
    """At most three taps."""
    result = await table.on_panel(player, name)
    return await table.press(player, target, answer(result)) if target and controls(answer(result)) else result


async def test_three_players_beat_a_troll_and_spiders_across_a_restart_with_no_gm(table):
    await table.start(scenario=(EXAMPLES / "wizards-stand.yaml").read_text())
    warrior, archer, wizard = table.players[:3]
    for player, name in ((warrior, "Maud"), (archer, "Fenn"), (wizard, "Isolde")):
        await table.slash(player, "battle join", character=name)
    await table.slash(archer, "rank", rank="rear")
    table.dice.load(*HIT)
    await use_power(table, wizard, "Vorpal Blade", "Maud")
    assert "Vorpal Blade (1 turn)" in text(table.card)
    table.dice.load(*HIT, 1, 1, 1)
    answer_to = await table.slash(warrior, "attack", target="Troll", attack=13, damage=0, defend="12")
    assert "Maud hits Troll" in said(answer_to)
    table.dice.load(*MISS, *MISS, 6, 6, *HIT, 6, 1, *MISS, *MISS)
    await table.slash(archer, "attack", target="Spider 1")
    assert "Troll heals 5 (regenerates 5)" in table.story and "Vorpal Blade ends for Maud" in table.story
    assert "Spider 1's poison strikes" in table.story and "poisoned (3 turns)" in text(table.card)

    await table.restart()
    assert "poisoned (3 turns)" in text(table.card)
    for _ in range(30):
        if (await table.state()).over:
            break
        awaited = (await table.record()).awaited[0]
        player = next(p for p in table.players if p.id == awaited.player)
        fighters = (await table.state()).fighters
        foe = next(f.name for f in fighters if f.monster and f.stands)
        if player is wizard and (await table.fighter("Isolde")).wiz >= 6:
            await use_power(table, wizard, "Take That You Fiend", foe)
        else:
            await table.slash(player, "attack", target=foe)
    assert "Victory: Delvers" in table.story and "takes 2 (poisoned)" in table.story
    entries = await table.env.bot.battles.history(await table.record())
    assert [entry.seq for entry in entries if entry.actor_id == table.gm.id] == [1]
    assert {"by": "Spider 1", "cause": "special"}.items() <= (await table.log())["rounds"][0]["effects"][1].items()


async def test_the_panel_lists_spells_with_cost_and_chance_then_items_and_weapons(table, wizard):
    await table.slash(table.gm, "gm harm", who="Brion", amount=1)
    shown = text(await table.panel(wizard))
    for label in ("Vorpal Blade · 5 WIZ · 94.4%", "Poor Baby · 2 WIZ a point", "Use potions · 2 left", "Draw kris"):
        assert label in shown


async def test_the_power_is_asked_for_where_it_matters_and_costs_what_it_says(table, wizard):
    panel = answer(await table.on_panel(wizard, "Take That You Fiend"))
    panel = answer(await table.pick(wizard, "Level 2", panel))
    assert "Level 2 · 12 WIZ" in text(panel)
    table.dice.load(*HIT)
    await table.tap(wizard, "Drake", panel)
    assert ((await table.fighter("Wiz")).wiz, (await table.fighter("Drake")).life) == (28, -20)


async def test_a_healing_button_says_what_it_will_heal_and_cost(table, wizard):
    await table.slash(table.gm, "gm harm", who="Brion", amount=9)
    panel = answer(await table.on_panel(wizard, "Poor Baby"))
    assert labels(panel)[0] == "Brion · CON 5/14 · 9 for 18 WIZ"
    table.dice.load(*HIT)
    await table.tap(wizard, "Brion", panel)
    assert ((await table.fighter("Wiz")).wiz, (await table.fighter("Brion")).life) == (22, 14)


async def test_several_targets_are_picked_at_once_or_typed(table, wizard):
    panel = answer(await table.on_panel(wizard, "Fan"))
    table.dice.load(*HIT, 4)
    await wizard.select(panel, ["0", "2"], custom_id=controls(panel)[0]["custom_id"])
    assert [fighter.life for fighter in (await table.state()).fighters[:3]] == [11, 15, 11]
    await table.slash(table.gm, "battle undo")
    assert "2 at most" in refusal(await table.slash(wizard, "cast", spell="fan", target="goblins"))
    table.dice.load(*HIT)
    assert "casts Take That You Fiend" in said(await table.slash(wizard, "cast", spell="Take That", target="Drake"))


async def test_potions_and_lasting_conditions_go_to_the_sheet_and_undo_takes_them_back(table, wizard):
    assert "Brion is unhurt" in refusal(await table.slash(wizard, "use", item="potion", target="Brion"))
    await table.slash(table.gm, "gm harm", who="Brion", amount=1)
    await use_power(table, wizard, "Use potions", "Brion")
    await table.slash(table.gm, "gm condition", who="party", effect="cursed, CA -1")
    await table.slash(table.gm, "gm condition", who="Wiz", effect="blinded", turns=2)
    await table.slash(table.gm, "battle end")
    saved = await table.saved(wizard)
    assert ([item.count for item in saved.items], [one.name for one in saved.sheet.conditions]) == ([1], ["cursed"])
    await table.slash(table.gm, "battle undo")
    saved = await table.saved(wizard)
    assert ([item.count for item in saved.items], saved.sheet.conditions) == ([2], ())
    assert "blinded (2 turns)" in text(table.card)


async def test_a_lasting_condition_comes_to_the_next_battle_and_outlasts_the_edit_form(table, wizard):
    await table.slash(table.gm, "gm condition", who="Wiz", effect="cursed")
    await table.slash(table.gm, "battle end")
    form = await table.slash(wizard, "character edit")
    await wizard.submit_modal(
        form, {p["component"]["custom_id"]: p["component"]["value"] for p in form.modal["components"]}
    )
    assert "cursed" in said(await table.slash(wizard, "character show"))
    await table.start("party vs rat MR 5")
    await table.tap(wizard, "Join")
    assert "cursed" in text(table.card)
    await table.slash(wizard, "character edit", changes="no cursed")
    assert "cursed" not in text(table.card)


async def test_the_gm_triggers_an_ability_and_sees_the_notes(table, wizard):
    assert "hates bells" in refusal(await table.slash(table.gm, "battle status")) and "bells" not in table.story
    panel = answer(await table.gm_tap("Abilities"))
    await table.tap(table.gm, "Use breath", panel)
    assert "not your character" in refusal(await table.slash(wizard, "use", item="breath", character="Drake"))
    await table.slash(wizard, "hold")
    table.dice.load(*MISS * 3, 4, 4)
    await table.slash(table.players[1], "hold")
    await table.slash(table.gm, "battle round")
    assert "Drake uses breath\nWiz takes 8" in table.story and "Brion takes 0 after 36 armour" in table.story


async def test_the_gm_acts_on_a_group_by_dice_in_one_step(table, wizard):
    table.dice.load(3, 4)
    await table.slash(table.gm, "gm harm", who="goblins, Drake", dice="2d6+1")
    assert "2d6+1: 3 4 = 8" in table.story
    assert [fighter.life for fighter in (await table.state()).fighters[:4]] == [7, 7, 7, 32]
    await table.slash(table.gm, "battle undo")
    table.dice.load(5)
    await table.slash(table.gm, "battle edit", who="goblins", stat="armor", value="+1d6")
    await table.slash(table.gm, "battle edit", who="Drake", stat="weapon", value="2d6")
    state = await table.state()
    assert [(f.life, f.armor, f.weapon.dice) for f in state.fighters[2:4]] == [(15, 5, 2), (40, 0, 2)]
    assert "no fighter called" in refusal(await table.slash(table.gm, "battle remove", who="goblins, Nobody"))
    assert await table.state() == state
    await table.slash(table.gm, "battle remove", who="goblins")
    assert "Goblin" not in table.card.embeds[0].description.replace("Goblins", "")


@pytest.mark.parametrize(
    ("command", "options"),
    [("condition", {"effect": "held"}), ("side", {}), ("harm", {"dice": "1d6"}), ("heal", {"amount": 1})],
)
async def test_players_cannot_use_the_gms_commands(table, wizard, command, options):
    assert "Only this battle's GM" in refusal(await table.slash(wizard, f"gm {command}", who="Drake", **options))


async def test_an_unreadable_effect_is_refused_with_the_word_and_an_example(table, wizard):
    for result in (
        await table.slash(table.gm, "gm condition", who="Wiz", effect="damage lots"),
        await table.slash(wizard, "character edit", changes="spells: Zap (cost 1, damage lots)"),
        await table.slash(wizard, "character edit", changes="items: bomb (damage lots)"),
        await table.slash(table.gm, "battle add", who="imp MR 5, 2/burn (damage lots)"),
        await table.slash(table.gm, "battle add", who="imp MR 5, spit (damage lots)"),
    ):
        assert "“damage lots”" in refusal(result) and "Like damage 3D+2" in refusal(result)


async def test_a_ruling_is_a_tap_and_restarts_the_clock_that_waited_for_it(table, wizard):
    await table.slash(table.gm, "battle set", deadline="1h")
    await table.slash(wizard, "stunt", stunt="ring a bell", attribute="INT")
    table.dice.load(*HIT)
    await table.slash(table.gm, "gm stunt", level=1)
    await table.env.advance_time(HOUR + 1)
    assert (await table.record()).setup.paused
    panel = answer(await table.pick(table.gm, "Drake", answer(await table.gm_tap("Rule on"))))
    await table.tap(table.gm, "Held for a turn", panel)
    record = await table.record()
    assert "Drake: held for 1 turn" in table.story and record.deadline_at and not record.setup.paused


async def test_a_turn_in_which_everyone_is_held_closes_by_itself(table):
    await table.start("party vs ghoul MR 10, 1D, 1/Hold That Pose")
    await table.join(table.players[0], BRION)
    table.dice.load(6, 6, *HIT, 6, *MISS)
    await table.slash(table.players[0], "hold", defend="0")
    await table.slash(table.gm, "battle round")
    assert (await table.state()).turn == 3 and "Brion is held, and does nothing" in table.story


@pytest.mark.parametrize("one_has_acted", [False, True])
async def test_a_party_held_for_a_turn_loses_one_turn_and_the_monsters_act_in_it(table, one_has_acted):
    await table.start(f"{BRION}\n{WIZARD} vs rat MR 2")
    for player, name in zip(table.players, ("Brion", "Wiz"), strict=False):
        await table.slash(player, "battle join", character=name)
    if one_has_acted:
        await table.slash(table.players[0], "hold")
    await table.slash(table.gm, "gm condition", who="party", effect="held", turns=1)
    if one_has_acted:
        await table.slash(table.players[1], "hold")
    turns = (await table.log())["rounds"]
    assert [[roll["who"] for roll in turn["rolls"]] for turn in turns] == [["Rat"]] * (1 + one_has_acted)
    assert [table.story.count(f"{name} is held") for name in ("Brion", "Wiz")] == [1, 1]


@pytest.mark.parametrize(("command", "other"), [("harm", "heal"), ("heal", "harm")])
async def test_harm_or_healing_under_0_is_refused_with_a_pointer_to_the_other(table, wizard, command, other):
    for given in ({"amount": -5}, {"dice": "-5"}, {"dice": "-2d6"}):
        assert f"use /gm {other}" in refusal(await table.slash(table.gm, f"gm {command}", who="Wiz", **given))


async def test_a_hidden_monsters_effects_keep_its_secrets(table):
    player = table.players[0]
    monster = "troll MR 737, armor 313, adds 0, 1D, regenerates 211, spit (damage 677 past armor, self)"
    monster += ", note: hates 419 bells"
    await table.start(f"party vs {monster}", hidden=True)
    await table.join(player, WIZARD)
    await table.slash(table.gm, "gm condition", who="troll", effect="CA -641 for 3 turns")
    await table.slash(table.gm, "use", item="spit", character="troll")
    await table.panel(player)
    table.dice.load(*HIT, 2)
    await table.slash(player, "cast", spell="Fan", target="troll")
    await table.slash(table.gm, "battle round")
    seen = await everything(table, player)
    assert "Troll is healed (regenerates)" in seen and not numbers(seen) & {737, 313, 211, 677, 419, 641, 60, 271}


async def test_a_d6_battle_has_labels_harm_by_dice_and_changing_sides(table):
    await table.start("8 elves vs 8 orcs, 1 ogre")
    await table.slash(table.gm, "gm condition", who="ogre", effect="charmed", turns=2)
    await table.slash(table.gm, "gm side", who="ogre")
    table.dice.load(3)
    await table.slash(table.gm, "gm harm", who="orcs", dice="1d6 creatures")
    assert (
        "Elves · 17 HD" in text(table.card)
        and "charmed (2 rounds)" in text(table.card)
        and "5 orcs" in text(table.card)
    )
    assert "only plain labels" in refusal(await table.slash(table.gm, "gm condition", who="orcs", effect="CA -5"))


async def test_a_monsters_own_timed_condition_keeps_its_count_in_an_export(table):
    await table.start(f"{BRION} vs troll MR 900, 1D, adds 0, regenerates 5 for 3 turns")
    await table.slash(table.gm, "battle round")
    exported = await table.file(await table.slash(table.gm, "battle export"))
    table.channel = table.new_channel("again")
    await table.start(scenario=exported)
    assert [one.turns for one in (await table.fighter("Troll")).conditions] == [2]


async def test_a_duration_needs_no_for_and_may_be_rolled(table):
    await table.start("party vs ogre MR 50")
    await table.slash(table.gm, "gm condition", who="Ogre", effect="dazed 2 turns")
    table.dice.load(4)
    await table.slash(table.gm, "gm condition", who="Ogre", effect="held for 1d6 turns")
    assert [(one.name, one.turns) for one in (await table.fighter("Ogre")).conditions] == [("dazed", 2), ("held", 4)]
    assert "held for 4 turns\n🎲 4" in table.story


async def test_con_is_raised_with_its_full_figure_and_wounds_come_off_that_first(table):
    await table.start("party vs ogre MR 50")
    await table.join(table.players[0], BRION)
    for _ in range(2):  # the same effect again only renews it
        await table.slash(table.gm, "gm condition", who="Brion", effect="CON +10 for 3 turns")
        brion = await table.fighter("Brion")
        assert (brion.life, brion.max_life) == (24, 24)
    await table.slash(table.gm, "gm harm", who="Brion", amount=12)
    await table.slash(table.gm, "battle end")
    sheet = (await table.saved(table.players[0])).sheet
    assert (sheet.con, sheet.wounds, sheet.conditions) == (14, 2, ())
