"""The newest post says whom the table waits for, pings them once, and has the button that moves it on."""

import os
from random import Random

import pytest

from tests.examples import BRION, CIRRETH, EXAMPLES, SLOW_FIGHT
from tests.parties import form_party
from tests.table import answer, controls, filled_at_random, labels, refusal, text

SEEDS = int(os.environ.get("RANDOM_PLAYS", "2"))
README_FIGHT = "party vs chief MR 30, 8 goblins MR 15 spear 3D+1 armor 9"
FIGHTS = {
    "gathering": {"fight": "party vs chief MR 30, 2 goblins MR 15"},
    "standard": {
        "scenario": "options: {combat: standard}\nsides: [{name: Party, fighters: []}, {fighters: troll MR 70}]"
    },
    "unclaimed": {"scenario": (EXAMPLES / "wizards-stand.yaml").read_text("utf-8")},
    "leaders": {"fight": "9 bandits vs 8 orcs, 1 ogre", "deadline": "1h"},
    "heroes": {"fight": "party vs 14 orcs", "deadline": "1h"},
    "fronts": {"scenario": (EXAMPLES / "two-gates.yaml").read_text("utf-8"), "hidden": True},
}
TYPED = {"attribute": "DEX", "amount": "2", "effect": "held for 1 turn", "deadline": "2h", "attack": "0", "defend": "0"}
TYPED |= {"damage": "missed", "who": "", "words": "I shout"}
SHORTCUTS = ("Fight to the end", "End it")


@pytest.fixture
async def players(table):
    for player, line in zip(table.players, (BRION, CIRRETH), strict=False):
        await table.slash(player, "character create", line=f"{line}\nd6: level 3 bard, hp 20")
    return table.players[:2]


async def use(table, user, message, control, chance):
    """Tap a button or pick from a menu, fill in any form that opens, and give the private answer."""
    if "options" in control:
        result = await user.select(
            message, [chance.choice(control["options"])["value"]], custom_id=control["custom_id"]
        )
    else:
        result = await user.click(message, custom_id=control["custom_id"])
    if result.modal:
        typed = filled_at_random(result, chance, lambda key: TYPED.get(key, "imp MR 8"))
        result = await user.submit_modal(result, typed)
    said = answer(result)
    return said if said and said.ephemeral else None


async def wander(table, user, chance):
    message = table.posts[-1]
    for _ in range(4):
        offered = [control for control in controls(message) if control.get("label") not in SHORTCUTS]
        seq = (await table.record()).seq
        message = await use(table, user, message, chance.choice(offered), chance) if offered else None
        if message is None or (await table.record()).seq != seq:
            return


async def do_as_it_says(table, players, chance):
    """Only the post's words say who acts. They tap its button, and then the first thing that each panel offers."""
    message = table.posts[-1]
    words = text(message)
    waiting = words[words.index("Waiting for") :]
    awaited = {seat.player for seat in (await table.record()).seats if seat.name in waiting.splitlines()[0]}
    named = [user for user in (*players, table.gm) if user.id in awaited]
    if "players to join" in waiting:
        user, wanted = players[0], ("Join", "Lead")
    elif "GM: your call" in labels(message):
        user, wanted = table.gm, ("Grant", "GM: your call", "Rule on", "Level of", "Harmed")
    elif owing := next((label for label in labels(message) if label.startswith("Roll · ")), None):
        player = next(seat.player for seat in (await table.record()).seats if seat.name in owing)
        user, wanted = next((user for user in players if user.id == player), table.gm), ("Roll · ",)
    elif named:
        user, wanted = named[0], ("Fight", "My turn", "Strike", "Guard", "Terrain")
    else:
        user, wanted = table.gm, ("Close turn", "Next round", "Settle round")
    seq = (await table.record()).seq
    for depth in range(4):
        offered = [
            (label, control)
            for label, control in zip(labels(message), controls(message), strict=True)
            if label not in SHORTCUTS
        ]
        fitting = [
            control
            for label, control in offered
            if label.startswith(wanted) or label.partition(" · ")[2].startswith(wanted)
        ]
        assert fitting or depth, f"none of {labels(message)} does what this says: {waiting}"
        message = await use(table, user, message, (fitting or [offered[0][1]])[0], chance)
        if (await table.record()).seq != seq:
            return
        assert message, waiting
    pytest.fail(f"Four taps did not move it on: {waiting}")


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("fight", FIGHTS)
async def test_someone_who_reads_only_the_newest_post_can_always_end_the_battle(table, players, fight, seed):
    chance = Random(seed)
    await table.start(**FIGHTS[fight])
    for step in range(150):
        before = await table.record()
        if before.state.over:
            break
        pings = len(table.pings)
        wanders = step < 14 and chance.random() < 0.7
        user = chance.choice([table.gm, *players]) if wanders else None
        await (wander(table, user, chance) if wanders else do_as_it_says(table, players, chance))
        after = await table.record()
        assert after.state.over or "Waiting for" in text(table.posts[-1])
        pinged = [user for users in table.pings[pings:] for user in users]
        assert len(pinged) == len(set(pinged))
        if after.seq > before.seq:
            [entry] = await table.env.bot.battles.history(after, after.seq)
            assert set(after.called) - set(before.called) - {entry.actor_id} <= set(pinged)
    assert {"Next fight", "Survivors fight on"} & set(labels(table.posts[-1]))


@pytest.mark.parametrize("combat", ["saving-rolls", "standard"])
async def test_the_newest_post_leads_through_a_late_joiner_a_trap_and_a_flight(table, players, combat):
    chance = Random(0)
    await table.start("party vs 4 goblins MR 6 1D adds 0", combat=combat)
    for _ in range(2):  # the first player joins, and acts
        await do_as_it_says(table, players, chance)
    await table.tap(players[1], "Join", table.posts[-1])
    panel = answer(await table.tap(table.gm, "GM", table.posts[-1]))
    await table.fill(table.gm, await table.tap(table.gm, "Trap", panel), level="1", damage="1")
    panel = answer(await table.tap(players[1], "My turn", table.posts[-1]))
    await table.tap(players[1], "Flee anyway", answer(await table.tap(players[1], "Flee", panel)))
    for _ in range(40):
        if not (await table.state()).over:
            await do_as_it_says(table, players, chance)
    assert table.story.count("a level 1 saving roll") == 2 and "Cirreth flees the field" in table.story
    assert "Next fight" in labels(table.posts[-1])


@pytest.mark.parametrize("hidden", [False, True])
async def test_the_newest_post_leads_through_ideas_an_award_the_purse_and_a_rest(table, hidden):
    async def newest(user, label, **typed):
        result = await table.tap(user, label, table.posts[-1])
        return answer(await table.fill(user, result, **typed) if result.modal else result)

    chance = Random(0)
    players = table.players[:2]
    await form_party(table, "Ada, level 5 bard, 900 hp", "Bo, level 4 thief, 900 hp")
    await table.start("party vs 4 gnolls", hidden=hidden)
    for player in players:
        await newest(player, "Try something", words="I shout")
    await newest(table.gm, "Bo · Deal harm", amount="9 hp")
    while not (await table.state()).over:
        await do_as_it_says(table, players, chance)
    end = table.posts[-1]
    assert "1 gnoll falls" in table.story and "Ada strikes: “I shout”" in table.story and "4 × gnoll" in text(end)
    await newest(table.gm, "Award", goods="31 gold", who="purse")
    purse = await newest(table.gm, "Purse")
    await table.fill(table.gm, await table.tap(table.gm, "Share the purse", purse))
    assert "Bo gets 15 gold" in text(table.posts[-1])
    await table.tap(table.gm, "Rest", await newest(table.gm, "What next?"))
    await newest(table.gm, "Next fight", enemy="3 orcs")
    assert "Waiting for the GM to play round 1" in text(table.posts[-1])


async def test_the_first_turn_calls_the_gm_on_the_newest_post(table, players):
    first, second = players
    await table.start(README_FIGHT)
    assert "Waiting for players to join Party" in text(table.posts[-1])
    await table.tap(first, "Join", table.posts[-1])
    offer = await table.tap(second, "My turn", table.posts[-1])
    assert "no character" in refusal(offer)
    await table.tap(second, "Join", answer(offer))
    await table.on_panel(first, "Hold")
    assert "Waiting for Cirreth" in text(table.posts[-1]) and table.pings == []
    await table.on_panel(second, "Hold")
    newest = table.posts[-1]
    assert "Waiting for the GM to close turn 1" in text(newest) and table.gm.mention in newest.content
    assert table.pings == [[table.gm.id]]
    await table.env.advance_time(48 * 3600)
    await table.tap(table.gm, "Close turn", newest)
    assert (await table.state()).turn == 2 and table.pings[1:] == [list((await table.record()).called)]


async def test_a_character_whom_nobody_plays_is_offered_and_can_be_passed_over(table, players):
    await table.start(f"{BRION}\n{CIRRETH} vs troll MR 90 1D adds 0")
    await table.tap(players[0], "Play Brion", answer(await table.tap(players[0], "Join")))
    await table.on_panel(players[0], "Hold")
    newest = table.posts[-1]
    assert "No player has Cirreth" in text(newest) and {"Play Cirreth", "Close turn"} <= set(labels(newest))
    await table.tap(players[1], "Play Cirreth", newest)
    assert (await table.fighter("Cirreth")).player == players[1].id


async def test_a_stunt_calls_the_gm_with_no_deadline_and_its_panel_warns_first(table, players):
    await table.start("party vs troll MR 90")
    await table.tap(players[0], "Join")
    await table.slash(players[0], "stunt", stunt="trip it", attribute="DEX")
    newest = table.posts[-1]
    assert "Waiting for the GM to set the level of Brion's stunt" in text(newest)
    assert "GM: your call" in labels(newest) and table.pings == [[table.gm.id]]
    assert "Any other action cancels it" in text(await table.panel(players[0]))


async def test_a_gm_who_plays_alone_is_never_pinged(table):
    await table.start(scenario=SLOW_FIGHT)
    await table.tap(table.gm, "Next round")
    assert "Waiting for the GM to play round 2" in text(table.posts[-1]) and table.pings == []


@pytest.mark.parametrize(("command", "options"), [("roll", {"dice": "2d6"}), ("battle log", {})])
async def test_a_post_that_is_no_part_of_the_battle_carries_its_next_move(table, command, options):
    await table.start(scenario=SLOW_FIGHT)
    await table.slash(table.players[0], command, **options)
    assert "Waiting for the GM" in text(table.posts[-1])
    await table.tap(table.gm, "Next round", table.posts[-1])
    assert (await table.state()).round == 2


async def test_a_stale_button_is_answered_with_fresh_ones(table):
    await table.start(scenario=SLOW_FIGHT)
    await table.slash(table.gm, "gm say", words="Drums.")
    stale = table.posts[-1]
    await table.slash(table.gm, "battle round")
    refused = await table.tap(table.gm, "Next round", stale)
    assert "out of date" in refusal(refused)
    await table.tap(table.gm, "Next round", answer(refused))
    assert (await table.state()).round == 3
