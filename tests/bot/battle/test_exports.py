"""An export taken at any moment is the same position, with the same secrets."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.battle.narrator import Narrator
from bot.battle.scenarios import read_scenario, write_scenario
from bot.campaign.files import read_characters, write_characters
from bot.files.bestiary import bestiary
from bot.games.registry import game_of
from bot.games.tnt.powers import with_powers
from bot.games.tnt.saving_rolls import read_call
from bot.text.markup import MARKDOWN
from rules import RandomDice, Refusal, d6, tnt
from rules.d6 import lookup
from rules.d6.model import Label
from rules.library import Library
from rules.notation.effects import read_effect
from rules.notation.fights import read_fight
from rules.notation.library_entries import read_entry
from rules.notation.sheets import read_character
from rules.party import fighter_of
from rules.tnt.actions import Act, Adds, Order
from rules.tnt.effects import Ongoing
from rules.tnt.effects.items import items_left, spare_weapons
from rules.tnt.fighters import monster
from rules.tnt.sheet import Item
from tests.rules.strategies import d6_battles, seeds, tnt_battles_of_any_kind

EFFECTS = (
    "blinded",
    "held for 2 turns",
    "damage 1D+1 each turn for 3 turns",
    "regenerates 2",
    "weapon x2 for 1 turn",
    "ST -2, armor +3",
    "adds x0.5, CA +1 for 4 turns",
)
ISOLDE = (
    "Isolde, level 3 wizard, ST 12 DEX 12 LK 12 SPD 12 CON 30 INT 30 WIZ 40, dagger, kris, kindred: elf, gold 35\n"
    "spells: Zap, Vorpal Blade, Fan (cost 3, damage 1D, 2 targets)\nitems: 3 salves, rope (50 ft)\nnote: owes Fenn"
)
LIBRARY = Library(
    map(read_entry, ["Zap (level 2, cost 2, damage 1D)", "salve (heal 1D)", "Venom (cost 1, held for 2 turns)"])
)


def tnt_action(state, chance):
    who, other = (chance.choice(state.fighters).name for _ in range(2))
    actions = tnt.actions
    return chance.choice(
        [
            *[Act(Order(who, "attack", other, say="Ha!"))] * 4,
            Act(Order(who, adds=Adds(against=((other, 1),)))),
            Act(Order(who, "cast", other, spell="Take That You Fiend")),
            Act(Order(who, "stunt", stunt="leap", attribute="LK", level=0)),
            actions.ProposeStunt(who, "trip", "DEX"),
            actions.SplitAdds(who, Adds(attack=1, against=((other, 1),)), hold=chance.random() < 0.3),
            actions.SetRank(who, rear=True),
            Act(Order(who, "flee")),
            actions.CallSaves((who,), read_call("LK", 2, chance.choice(["", "missed", "2d4+1"]), armor=False)),
            actions.Aim((who,), other),
            actions.Edit(who, chance.choice(["life", "armor", "adds", "ca", "level", "st"]), -2, relative=True),
            actions.Enlist((monster("Rat", chance.randrange(2), 9),)),
            actions.Rename(who, f"{who} the Bold"),
            actions.Remove(who),
            *[actions.Affect((who,), read_effect(chance.choice(EFFECTS)))] * 3,
            actions.Lift((who,), "blinded"),
            actions.CloseTurn(),
            *([actions.CallFlight(state.sides[0])] if chance.random() < 0.2 else []),
        ]
    )


def d6_action(state, chance):
    group, hero, troop = (
        chance.choice([place.label for place in lookup.places(state, what)] or ["nobody"])
        for what in ("group", "hero", "troop")
    )
    effect = chance.choice(["strike", "guard", "terrain"])
    actions = d6.actions
    return chance.choice(
        [
            *[actions.PlayRound(wait=True, falls=(troop,))] * 3,
            *[actions.Choose(hero, effect)] * 3,
            actions.Settle(),
            *[actions.Mark((chance.choice([hero, troop]),), Label("blinded", chance.choice([None, 2])))] * 2,
            actions.Grant(hero, effect),
            actions.Reinforce(group, (d6.Troop("imps", 2, 1),), (d6.Hero(f"Late {chance.random()}", "bard", 1, 5, 5),)),
            actions.Rename(troop, "wolves"),
            actions.Remove(chance.choice([hero, troop])),
        ]
    )


def comparable(state):
    """Without who plays whom, and with what only orders or explains things left out."""
    if isinstance(state, d6.Battle):
        fronts = [(front.name, front.clash, [_side(side) for side in front.sides]) for front in state.fronts]
        return (
            fronts,
            state.round,
            state.divisor,
            state.multiplier,
            state.falls,
            set(lookup.former_names(state, "hero", "troop")),
        )
    return replace(
        state,
        fighters=tuple(_fighter(fighter) for fighter in state.fighters),
        moves={move.who: move if move.due else (move.deed, move.target, move.split) for move in state.moves},
        proposals=set(state.proposals),
        calls=sorted(state.calls, key=lambda owed: owed[0]),
        rulings=set(state.rulings),
    )


def _side(side):
    return replace(side, heroes=tuple(replace(hero, player=None, offered=False) for hero in side.heroes))


def _fighter(fighter):
    """The export's sheet has the battle's wounds and edits on it."""
    sheet = fighter.sheet and {label: n for label, n in fighter.sheet.ratings().items() if label not in ("CON", "WIZ")}
    return replace(fighter, sheet=sheet, carried_ap=0, attribute_edits=())


@given(d6_battles() | tnt_battles_of_any_kind(), seeds, st.booleans())
def test_an_export_at_any_moment_is_the_same_position(state, seed, hidden):
    chance = Random(seed)
    game = game_of(state)
    some_action = d6_action if state.kind == "d6" else tnt_action
    for _ in range(chance.randrange(1, 25)):
        with suppress(Refusal):
            after, _ = game.apply(state, some_action(state, chance), RandomDice(chance))
            state = state if after.over else after

    scenario = read_scenario(write_scenario(state, hidden=hidden).encode())
    assert comparable(scenario.battle) == comparable(state)
    assert scenario.hidden == hidden
    if state.kind == "tnt":  # in d6, heroes who have lost their players are hidden too
        player = Narrator(MARKDOWN, hidden)
        assert player.position(scenario.battle) == player.position(state)


def stocked_battle():
    """Isolde and a spider, who both took something from the GM's library."""
    state = read_fight("party vs spider MR 90, 2/Venom, regenerates 5, breath (damage 2D, all foes)", bestiary())
    game = game_of(state)
    isolde = fighter_of(read_character(ISOLDE), 0)
    state, _ = game.apply(state, tnt.actions.Enlist((isolde,)), RandomDice(Random(1)))
    return with_powers(state, LIBRARY)


def imported(state):
    return with_powers(read_scenario(write_scenario(state).encode()).battle, Library())


def test_an_export_needs_no_library():
    state = stocked_battle()
    spider, isolde = imported(state).fighters
    assert spider.powers.specials[0].effect.turns == 2 and isolde.powers.spells[0].cost == 2
    assert comparable(imported(state)) == comparable(state)
    assert isolde.sheet == state.fighters[1].sheet


def test_an_export_has_the_items_that_are_left_and_the_weapon_that_was_put_away():
    state = stocked_battle()
    game = game_of(state)
    before = state.fighters[1]
    wound = tnt.actions.Edit("Isolde", "life", -1, relative=True)
    for action in (
        wound,
        tnt.actions.DrawWeapon("Isolde", *spare_weapons(before)),
        Act(Order("Isolde", "use", item="salve")),
    ):
        state, _ = game.apply(state, action, RandomDice(Random(1)))
    isolde = imported(state).fighters[1]
    assert (isolde.weapon.name, spare_weapons(isolde)) == ("kris", (before.weapon,))
    assert items_left(isolde) == items_left(state.fighters[1])
    assert isolde.items == (replace(before.items[0], count=2), Item("rope", text="50 ft"))


def test_a_file_without_notes_does_not_say_what_a_special_does():
    state = stocked_battle()
    assert "Venom" in write_scenario(state)
    assert "Venom" not in write_scenario(game_of(state).for_players(state)[0])


def test_a_file_of_sheets_keeps_every_field():
    saved = read_character(f"{ISOLDE}\nd6: level 2 fighter, hp 5/9\nd6 note: left-handed")
    curse = Ongoing("cursed", read_effect("cursed, LK -3").parts)
    saved = replace(saved, sheet=replace(saved.sheet, conditions=(curse,)))
    assert read_characters(write_characters([saved]).encode()) == [saved]
