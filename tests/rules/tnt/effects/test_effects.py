"""Each effect, timing rule and built-in spell, on scripted dice."""

from dataclasses import replace
from itertools import permutations, product
from statistics import mean

import pytest

from bot.games.tnt.powers import built_in_spells, with_powers
from rules import Refusal, ScriptedDice, limits, tnt
from rules.notation.effects import read_effect
from rules.notation.fights import read_fighters
from rules.tnt import damage
from rules.tnt.actions import (
    Act,
    Adds,
    Affect,
    ChangeSide,
    CloseTurn,
    DrawWeapon,
    End,
    Lift,
    Order,
    PlayScript,
    SplitAdds,
)
from rules.tnt.effects.casting import BASIC_SPELL
from rules.tnt.effects.items import items_left
from rules.tnt.field import Field
from rules.tnt.fighters import combat_ability
from rules.tnt.setup import set_up
from rules.tnt.tactics import advice

HIT = 6, 5
MISS = 1, 2
SPELLS = ", ".join(spell.name for spell in built_in_spells())
WIZARD = f"Wiz, level 3 wizard, ST 14 DEX 12 LK 12 SPD 12 CON 20 INT 30 WIZ 50 CHR 8, dagger, spells: {SPELLS}"
WARRIOR = (
    "War, level 1 rogue, ST 20 DEX 20 LK 20 SPD 20 CON 30, broadsword, dirk, armor 5, items: 2 potions (heal 2D), rope"
)


def start(monsters="ogre MR 20, 1D, armor 4", wizard=WIZARD):
    party = [fighter for line in (wizard, WARRIOR) for fighter in read_fighters(line, 0)]
    state = with_powers(set_up(tnt.Battle(("Us", "Them"), (*party, *read_fighters(monsters, 1)))))
    return do(state, SplitAdds("Wiz", Adds(attack=0)), SplitAdds("War", Adds(attack=0)))


def play(state, action, *faces):
    dice = ScriptedDice(faces)
    after, events = tnt.apply(state, action, dice)
    assert not dice.left
    return after, events


def do(state, *steps):
    """Each step is an action, or an action followed by its dice."""
    for step in steps:
        state, _ = play(state, *(step if isinstance(step, tuple) else (step,)))
    return state


def cast(spell, target=None, **more):
    return Act(Order("Wiz", "cast", target, spell=spell, **more))


def hold(*names):
    return [Act(Order(name, adds=Adds(defence=0))) for name in names]


def affect(who, text):
    return Affect((who,), read_effect(text))


def one(state, name):
    return next(fighter for fighter in state.fighters if fighter.name == name)


def turns_left(state, name):
    return [condition.turns for condition in one(state, name).conditions]


def quiet_turn(state, *faces):
    """Both hold, and the monster misses."""
    awaited = [state.fighters[who].name for who in Field(state).awaited()]
    return do(state, *hold(*awaited), (CloseTurn(), *MISS, *faces))


@pytest.mark.parametrize(
    ("text", "faces", "life"),
    [
        ("damage 3D+2", (6, 6, 1), 20 - 11),
        ("damage 3", (), 20),
        ("damage 3 past armor", (), 17),
        ("2D damage", (4, 4), 16),
    ],
)
def test_damage_is_less_armour_with_no_spite_or_wear(text, faces, life):
    ogre = one(do(start(), (affect("Ogre", text), *faces)), "Ogre")
    assert (ogre.life, ogre.armor) == (life, 4)


def test_healing_stops_at_full_and_raises_the_fallen_to_act():
    state = do(start(), affect("War", "damage 3 past armor"), (affect("War", "heal 2D"), 4, 4))
    assert one(state, "War").life == 30
    state = quiet_turn(do(state, affect("War", "damage 31 past armor")))
    assert Field(state).awaited() == [0]
    state = do(state, (cast("Poor Baby", "War", points=3), *HIT))
    assert (one(state, "War").life, one(state, "Wiz").wiz, Field(state).awaited()) == (2, 44, [1])


def test_a_held_monster_does_not_strike_at_this_close_and_does_at_the_next():
    state = do(start(), (cast("Hold That Pose", "Ogre"), *HIT), *hold("War"))
    state, events = play(state, CloseTurn())
    assert [event.kind for event in events] == ["tnt.stayed", "tnt.wore_off", "tnt.turn_closed"]
    assert quiet_turn(state).turn == 3


def test_a_held_character_takes_no_action_and_no_defence():
    state = do(start("ogre MR 20, 1D"), Act(Order("Wiz", adds=Adds(defence=1))), affect("Wiz", "held"))
    state = do(state, affect("War", "held"))
    with pytest.raises(Refusal, match="War is held"):
        play(state, *hold("War"))
    _, events = play(state, CloseTurn(), *MISS)
    assert [event.save.defence for event in events if event.kind == "tnt.save_rolled"] == [0]


@pytest.mark.parametrize(("spell", "times", "cost"), [("Vorpal Blade", 2, 5), ("Whammy", 3, 10)])
def test_a_weapon_spell_multiplies_dice_and_plus_and_not_adds_or_spite(spell, times, cost):
    state = do(start("ogre MR 20, armor 999"), (cast(spell, "War"), *HIT))
    _, [rolled] = play(state, Act(Order("War", "attack", "Ogre")), *HIT, 6, 2, 1)
    assert (rolled.blow.damage, rolled.blow.spite, one(state, "Wiz").wiz) == ((9 + 4) * times + 32, 1, 50 - cost)


@pytest.mark.parametrize(
    ("text", "ca", "adds", "armor"),
    [
        ("armor +10", 20, 32, 15),
        ("armor -9", 20, 32, 0),
        ("CA -5", 15, 32, 5),
        ("adds x0.5", 20, 16, 5),
        ("ST +4", 21, 36, 5),
        ("DEX x1/2, adds +1", 18, 25, 5),
        ("blinded", 20, 32, 5),
    ],
)
def test_a_modifier_changes_its_stat_and_what_follows(text, ca, adds, armor):
    field = Field(do(start(), affect("War", text)))
    war = field.fighters[1]
    met = damage.armor_met(war, field.house, fleeing=False)
    assert (combat_ability(war, field.house), field.adds(1), met) == (ca, adds, armor)


def test_harm_each_turn_comes_after_the_attacks_and_past_armour_for_its_count():
    state = do(start(), affect("War", "damage 2 each turn for 2 turns"))
    lives = [one(state := quiet_turn(state), "War").life for _ in range(3)]
    assert lives == [28, 26, 26] and not one(state, "War").conditions


def test_regeneration_stops_at_full_and_the_fallen_do_not():
    state = do(start("troll MR 20, regenerates 5, 1D\nrat MR 1, rear"), affect("Troll", "damage 7"))
    assert [one(state := quiet_turn(state), "Troll").life for _ in range(2)] == [18, 20]
    assert one(quiet_turn(do(state, *hold("Wiz"), affect("Troll", "damage 20"))), "Troll").life == 0


def test_the_count_starts_next_turn_on_a_character_who_has_acted():
    state = do(start(), *hold("War"), (cast("Vorpal Blade", "War"), *HIT))
    assert [turns_left(state := quiet_turn(state), "War") for _ in range(2)] == [[1], []]


@pytest.mark.parametrize("spell", ["Vorpal Blade", "Whammy"])
@pytest.mark.parametrize("wizard_first", [True, False])
def test_the_order_of_play_never_wastes_a_helpful_spell(spell, wizard_first):
    """Just one blow is multiplied, in this turn or the next."""
    state = start("ogre MR 900, level 0, 1D")
    blow = Act(Order("War", "attack", "Ogre")), *HIT, 1, 1, 1
    first_turn = [(cast(spell, "War"), *HIT), blow][:: 1 if wizard_first else -1]
    multiplied = []
    for steps in (first_turn, [blow, *zip(hold("Wiz"))], [blow, *zip(hold("Wiz"))]):
        for step in steps:
            state, events = play(state, *step)
            multiplied += [event.blow.times > 1 for event in events if getattr(event, "blow", None)]
        state = do(state, (CloseTurn(), *MISS))
    assert multiplied == [wizard_first, not wizard_first, False]


@pytest.mark.parametrize("text", ["regenerates 2 for 2 turns", "heal 4", "cure poisoned"])
def test_nor_does_it_change_what_healing_comes_to(text):
    wizard = f"{WIZARD}, Aid (cost 1, {text})"
    ends = set()
    for steps in permutations([(cast("Aid", "War"), *HIT), *hold("War")]):
        state = do(start(wizard=wizard), affect("War", "damage 10 past armor, poisoned"), *steps)
        for _ in range(3):
            state = quiet_turn(state)
        ends.add((one(state, "War").life, len(one(state, "War").conditions)))
    assert ends == {(20, 0) if "cure" in text else (24, 1)}


def test_the_same_effect_renews_and_timed_ones_end_with_the_battle():
    state = quiet_turn(do(start(), affect("War", "CA -5 for 3 turns"), affect("War", "cursed")))
    state = do(state, affect("War", "CA -5 for 3 turns"))
    assert turns_left(state, "War") == [None, 3] and combat_ability(one(state, "War"), state.house) == 15
    assert [condition.name for condition in one(do(state, End()), "War").conditions] == ["cursed"]


def test_the_built_in_fiend_is_the_rules_own():
    assert built_in_spells()[0] == BASIC_SPELL


@pytest.mark.parametrize(
    ("spell", "level", "faces", "taken", "cost"),
    [
        ("Take That You Fiend", None, (), 30, 6),
        ("Take That You Fiend", 3, (), 120, 18),
        ("Call Flame", None, (6,), 2, 7),
        ("Blasting Power", None, (6, 5, 4), 15 + 2 - 4, 9),
        ("Freeze Pleeze", None, (1, 1, 1), 3 + 2 - 4, 9),
    ],
)
def test_the_spells_that_harm(spell, level, faces, taken, cost):
    state = do(start("ogre MR 200, armor 4"), (cast(spell, "Ogre", level=level), *HIT, *faces))
    assert (200 - one(state, "Ogre").life, 50 - one(state, "Wiz").wiz, state.ruling_due) == (taken, cost, False)


def test_a_failed_casting_costs_and_does_nothing():
    state = do(start(), (cast("Hold That Pose", "Ogre"), *MISS))
    assert (one(state, "Wiz").wiz, one(state, "Ogre").conditions) == (46, ())


def test_oh_go_away_drives_off_a_foe_within_int_lk_and_chr_and_else_draws_it():
    state, events = play(do(start("ogre MR 50"), (cast("Oh Go Away", "Ogre"), *HIT), *hold("War")), CloseTurn())
    assert state.winner == "Us" and events[-1].awards[0].total == 50
    assert do(start("rat MR 1\nogre MR 51"), (cast("Oh Go Away", "Ogre"), *HIT)).aims == ((3, 0),)


def test_poor_baby_heals_what_is_lost_or_what_can_be_paid_for():
    for lost, healed in ((7, 7), (29, 25)):
        state = do(start(), affect("War", f"damage {lost} past armor"), (cast("Poor Baby", "War"), *HIT))
        assert (one(state, "War").life, one(state, "Wiz").wiz) == (30 - lost + healed, 50 - 2 * healed)


def test_a_special_fires_on_its_sixes_and_too_bad_toxin_cures_it():
    state = start("spider MR 20, 3D, adds 0, 2/poison (damage 2 each turn for 3 turns), 3/Petrify")
    state = do(state, tnt.actions.Aim(("Spider",), "War"))
    unpoisoned = do(state, *hold("Wiz", "War"), (CloseTurn(), *HIT, 6, 1, 1))
    assert not one(unpoisoned, "War").conditions
    state = do(state, *hold("Wiz", "War"), (CloseTurn(), *HIT, 6, 6, 6))
    assert [(c.name, c.turns) for c in one(state, "War").conditions] == [("poison", 3), ("Petrify", None)]
    assert one(state, "War").life - one(quiet_turn(state), "War").life == 2
    assert turns_left(do(state, (cast("Too-Bad Toxin", "War"), *HIT)), "War") == [None]


def test_a_special_may_name_a_spell_or_multiply_spite():
    state = do(start("ghoul MR 20, 2D, adds 0, 1/3, 2/Hold That Pose"), affect("Wiz", "armor +99"))
    state = do(state, *hold("Wiz", "War"), (CloseTurn(), *HIT, 6, 6))
    assert one(state, "Wiz").life == 20 - 6 and Field(state).awaited() == [1]


def test_an_ability_takes_the_place_of_the_attack_unless_the_monster_is_held():
    state = do(start("drake MR 30, breath (damage 2D, all foes)"), Act(Order("Drake", "use", item="breath")))
    breathed = do(state, *hold("Wiz", "War"), (CloseTurn(), 4, 4))
    assert (one(breathed, "Wiz").life, one(breathed, "War").life) == (12, 27)
    assert one(do(state, (cast("Hold That Pose", "Drake"), *HIT), *hold("War"), CloseTurn()), "Wiz").life == 20


def test_a_spell_reaches_its_number_of_targets_with_one_roll():
    state = start("3 rats MR 9", f"{WIZARD}, Fan (cost 3, damage 1D, 2 targets), Ward (cost 1, armor +5, self)")
    after = do(state, (cast("Fan", "Rat 1", other_targets=("Rat 3",)), *HIT, 4))
    assert [rat.life for rat in after.fighters[2:]] == [5, 9, 5]
    with pytest.raises(Refusal, match="2 at most"):
        play(state, cast("Fan", "Rat 1", other_targets=("Rat 2", "Rat 3")))
    with pytest.raises(Refusal, match="only its user"):
        play(state, cast("Ward", "War"))


def test_what_a_sheet_says_wins_and_a_spell_with_no_effect_goes_to_the_gm():
    wizard = WIZARD.partition("spells")[0] + "spells: Call Flame (cost 1, damage 9 past armor), Knock Knock (cost 2)"
    state = start(wizard=wizard)
    after = do(state, (cast("Call Flame", "Ogre"), *HIT))
    assert (one(after, "Ogre").life, one(after, "Wiz").wiz) == (11, 49)
    assert do(state, (cast("Knock Knock"), *HIT)).ruling_due


def test_a_script_that_prices_a_spell_itself_plays_it_with_no_effect():
    for cost, held in ((4, False), (None, True)):
        order = Order("Wiz", "cast", "Ogre", spell="Hold That Pose", cost=cost)
        _, events = play(start(), PlayScript((order,)), *HIT)
        assert any(event.kind == "tnt.affected" for event in events) == held


def test_an_item_is_the_turns_action_and_is_used_up_only_if_it_has_an_effect():
    state = do(start(), affect("War", "damage 9 past armor"))
    drunk = do(state, (Act(Order("War", "use", item="potion")), 3, 4))
    assert one(drunk, "War").life == 28 and [item.count for item in items_left(one(drunk, "War"))] == [1, 1]
    assert drunk.moves[0].split.defence == () and Field(drunk).awaited() == [0]
    assert items_left(one(do(state, Act(Order("War", "use", item="rope"))), "War")) == items_left(one(state, "War"))


def test_changing_weapons_is_free_before_acting():
    [dirk] = one(start(), "War").sheet.spare_weapons
    state = do(start(), DrawWeapon("War", dirk))
    assert one(state, "War").weapon == dirk and 1 in Field(state).awaited()
    with pytest.raises(Refusal, match="before acting"):
        play(do(start(), *hold("War")), DrawWeapon("War", dirk))


def test_a_charmed_monster_fights_for_its_new_side_as_it_is():
    state = do(start("2 orcs MR 20"), affect("Orc 1", "damage 3"), ChangeSide("Orc 1"), *hold("Wiz", "War"))
    _, events = play(state, CloseTurn(), *MISS, *MISS)
    assert (events[0].who, events[0].target, one(state, "Orc 1").life) == ("Orc 1", "Orc 2", 17)
    assert do(start(), ChangeSide("Ogre"), CloseTurn()).winner == "Us"


def test_the_limit_on_conditions_and_lifting_one():
    state = do(start(), *(affect("War", "x" * (n + 1)) for n in range(limits.CONDITIONS)))
    with pytest.raises(Refusal, match="12 conditions"):
        play(state, affect("War", "blinded"))
    assert len(one(do(state, Lift(("War", "Wiz"), "xx")), "War").conditions) == limits.CONDITIONS - 1
    with pytest.raises(Refusal, match="Nobody named"):
        play(state, Lift(("Wiz",), "xx"))


@pytest.mark.parametrize("text", ["weapon x2", "weapon +3, CA -2", "blinded"])
def test_advice_counts_effects_and_specials_as_the_blow_does(text):
    state = do(start("ogre MR 20, 3D, 1/4"), affect("Ogre", text), affect("War", "armor +15"))
    field = Field(state)
    ogre, war = field.fighters[2], field.fighters[1]
    prospect = advice.preview(field, 2, 1)
    blows = (
        damage.weapon_blow(ogre, ogre.weapon, faces, 10, war, field.house, fleeing=False)
        for faces in product(range(1, 7), repeat=3)
    )
    assert prospect.harm == pytest.approx(mean(blow.taken for blow in blows))
    aimed = do(state, tnt.actions.Aim(("Ogre",), "War"), *hold("Wiz", "War"))
    _, [rolled, *_] = play(aimed, CloseTurn(), *MISS)
    assert rolled.save.needed - rolled.save.total + sum(MISS) == prospect.needed


def test_endless_regeneration_is_a_stalemate():
    state = start("troll MR 9999, level 0, CA 0, adds 0, 1D, regenerates 999")
    state = replace(state, fighters=(*(replace(f, armor=999) for f in state.fighters[:2]), state.fighters[2]))
    state = replace(state, house=replace(state.house, spite=False))
    assert tnt.apply(state, tnt.actions.FightToEnd(), ScriptedDice([3, 4] * 2000))[0].stopped == "stalemate"


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (
            Order("Wiz", "cast", "War", spell="Poor Baby"),
            "War is unhurt, so Poor Baby would do nothing. Try target: Wiz",
        ),
        (Order("War", "use", item="potions"), "War is unhurt, so potions would do nothing. Try target: Wiz"),
        (Order("Wiz", "cast", spell="Too-Bad Toxin"), "Wiz is not poisoned, so Too-Bad Toxin .* Try target: War"),
    ],
)
def test_help_that_would_do_nothing_is_refused_and_names_who_needs_it(order, words):
    state = do(start(), affect("Wiz", "damage 3"), affect("War", "poisoned"))
    with pytest.raises(Refusal, match=words):
        play(state, Act(order))


def test_a_script_may_waste_a_potion():
    state, _ = play(start(), PlayScript((Order("War", "use", item="potions"),)), 3, 3)
    assert state.fighters[1].used == ("potions",)
