"""Any hero tries something, and the GM answers with one tap. Harm to troops says its unit."""

import pytest

from tests.parties import form_party
from tests.table import HOUR, answer, filled, labels, refusal, said, text

HILDE = "Hilde, level 3 fighter, 20 hp"
TAM = "Tam, level 2 wizard, 9 hp"
TIED = "3 3 3 3 3 vs 3 3 3 3 3"


@pytest.fixture
async def assault(table):
    """10 HD a side. Hilde leads, and as a fighter has no pick to make."""
    await form_party(table, HILDE, TAM)
    await table.start("party and 5 men HD 1 vs 5 gnolls")
    return table


async def try_it(table, player, words):
    form = await table.tap(player, "Try something", table.posts[-1])
    return await table.fill(player, form, words=words)


async def play(table, rolls=TIED):
    return said(await table.slash(table.gm, "battle round", rolls=rolls))


async def test_the_words_are_posted_the_gm_is_pinged_and_the_round_shows_what_came_of_it(assault):
    table, pings = assault, len(assault.pings)
    await try_it(table, table.players[1], "I *grease* the stairs")
    newest = table.posts[-1]
    assert "Tam tries something:\n> I *grease* the stairs" in text(newest)
    assert "Waiting for the GM to answer Tam's idea" in text(newest) and table.pings[pings:] == [[table.gm.id]]
    assert "Only this battle's GM" in refusal(await table.tap(table.players[1], "Grant terrain", newest))
    await table.tap(table.gm, "Grant terrain", newest)
    assert "Tam's idea earns terrain" in text(table.posts[-1]) and "Next round" in labels(table.posts[-1])
    await play(table)
    assert "Tam uses the terrain: “I \\*grease\\* the stairs”" in table.story and "Hilde strikes" not in table.story
    assert (await table.log())["rounds"][0]["effects"] == ["terrain", None]
    assert "I *grease* the stairs" in await table.file(await table.slash(table.gm, "battle log"))


async def test_two_ideas_are_answered_by_name_and_one_does_harm(assault):
    table = assault
    await try_it(table, table.players[0], "I bar the door")
    await table.slash(table.players[1], "stunt", stunt="Fireball")
    form = await table.tap(table.gm, "Tam · Deal harm", table.posts[-1])
    assert "Give its unit" in refusal(await table.fill(table.gm, form, amount="3d6"))
    table.dice.load(6, 6, 6)
    await table.fill(table.gm, await table.tap(table.gm, "Tam · Deal harm", table.posts[-1]), amount="3d6 hp")
    newest = table.posts[-1]
    assert "Gnolls take 18 hp of harm, which is 4 HD.\n2 gnolls fall · 3 left" in text(newest)
    assert "answer Hilde's idea" in text(newest)
    await table.tap(table.gm, "Nothing", newest)
    assert "Nothing comes of Hilde's idea" in table.story and (await table.state()).round == 1


async def test_the_gm_can_answer_by_command_or_from_the_panel_and_undo_it(assault):
    table = assault
    await table.slash(table.players[1], "stunt", stunt="I cast Sleep")
    await table.slash(table.gm, "gm rule", effect="2 creatures", ruling="They snore.")
    assert "> They snore." in table.story and "2 gnolls fall" in table.story
    await table.slash(table.gm, "battle undo")
    panel = answer(await table.tap(table.gm, "GM: your call", table.posts[-1]))
    assert "Tam tries: “I cast Sleep”" in text(panel)
    await table.tap(table.gm, "Grant guard", panel)
    assert "Tam has earned guard" in text(table.card) and "5 gnolls" in text(table.card)


async def test_a_round_is_settled_over_an_idea_only_when_the_gm_says_so(assault):
    table = assault
    await table.slash(table.players[1], "stunt", stunt="I wave")
    await play(table)
    asked = await table.slash(table.gm, "battle round")
    assert "Tam's idea has no answer" in refusal(asked)
    await table.tap(table.gm, "Settle anyway", answer(asked))
    assert "Tam's idea lapses" in table.story and (await table.state()).round == 2


async def test_the_deadline_waits_for_the_answer(assault):
    table = assault
    await table.slash(table.gm, "battle set", deadline="1h")
    await table.slash(table.players[1], "stunt", stunt="I wave")
    await table.env.advance_time(3 * HOUR)
    assert "deadline is paused" in table.story and (await table.state()).round == 1
    await table.tap(table.gm, "Grant strike", table.posts[-1])
    await table.env.advance_time(HOUR + 60)
    assert "💡 Tam strikes: “I wave”" in table.story


async def test_a_hidden_battle_shows_who_falls_and_no_hit_dice(assault):
    table = assault
    await table.slash(table.gm, "battle set", hidden=True)
    await table.slash(table.players[1], "stunt", stunt="Fireball")
    await table.slash(table.gm, "gm rule", effect="5 HD")
    post = text(table.posts[-1])
    log = await table.file(await table.slash(table.players[1], "battle log"))
    for told in (post, log[log.index("harms the enemy") :]):
        assert "2 gnolls fall" in told and "Wounded: 1 gnoll" in told and "HD" not in told


async def test_an_export_keeps_the_ideas(assault):
    table = assault
    await table.slash(table.players[0], "stunt", stunt="I shout: “Up!”")
    await table.slash(table.gm, "gm rule", effect="guard")
    await table.slash(table.players[1], "stunt", stunt="yes")
    ideas = (await table.state()).fronts[0].sides[0].ideas
    exported = await table.file(await table.slash(table.gm, "battle export"))
    table.channel = table.new_channel("again")
    assert "no hero who stands" in refusal(
        await table.slash(table.gm, "battle start", file=("a.yaml", exported.replace("hero: Tam", "hero: Bo").encode()))
    )
    await table.start(scenario=exported)
    assert (await table.state()).fronts[0].sides[0].ideas == ideas and len(ideas) == 2


@pytest.mark.parametrize(
    ("command", "options"),
    [("cast", {"spell": "fireball"}), ("attack", {}), ("attack", {"target": "gnolls"}), ("use", {"item": "oil"})],
)
async def test_a_command_of_the_other_game_leads_to_trying_something(assault, command, options):
    tam = assault.players[1]
    offer = await assault.slash(tam, command, **options)
    assert "T&T" not in refusal(offer)
    await assault.fill(tam, await assault.tap(tam, "Try something", answer(offer)), words="Fireball")
    assert "Tam tries something" in assault.story


async def test_a_player_of_two_heroes_says_which_tries(assault):
    player = assault.players[0]
    await assault.slash(assault.gm, "gm assign", character="Tam", player=player)
    assert "Which of your heroes" in refusal(await assault.slash(player, "stunt", stunt="I wave"))
    await assault.fill(player, await assault.tap(player, "Try something"), words="I wave", hero="Tam")
    assert "Tam tries something" in assault.story


async def test_only_a_heros_own_player_tries_things(assault):
    table = assault
    assert "no character" in refusal(await table.tap(table.players[2], "Try something"))
    assert "not your character" in refusal(await table.slash(table.players[0], "stunt", stunt="I die", character="Tam"))
    await table.slash(table.gm, "gm harm", who="Tam", dice="9")
    assert "Tam is down" in refusal(await table.slash(table.players[1], "stunt", stunt="I rise"))


async def test_a_stunt_needs_its_attribute_in_tnt(table):
    await table.start("party vs troll MR 90")
    await table.join(table.players[0], "Ann, ST 12 DEX 12 LK 12 SPD 12 CON 12, dagger")
    assert "attribute: DEX" in refusal(await table.slash(table.players[0], "stunt", stunt="trip it"))


async def test_dice_of_harm_to_troops_need_a_unit_and_the_fallen_count(table):
    await form_party(table, HILDE)
    await table.start("party vs 6 gnolls, 4 ogres")
    before = await table.state()
    for command in ("gm harm", "gm heal"):
        asked = refusal(await table.slash(table.gm, command, who="ogres", dice="2d6"))
        assert "2d6 hp for damage, 2d6 HD, or 2d6 creatures" in asked and await table.state() == before
    table.dice.load(2, 3)
    harmed = said(await table.slash(table.gm, "gm harm", who="ogres", dice="2d6 HD"))
    assert "1 ogre falls · 3 left" in harmed
    await table.slash(table.gm, "gm harm", who="ogres", dice="9hp")
    await table.slash(table.gm, "gm heal", who="ogres", dice="1 HD")
    assert "1 ogre, 3½ HD, wounded" in text(table.card)
    assert "hit points" in refusal(await table.slash(table.gm, "gm harm", who="Hilde", dice="1d4 creatures"))
    await table.slash(table.gm, "gm harm", who="gnolls", amount=5)
    await table.slash(table.gm, "gm harm", who="gnolls, ogres", amount=3)
    end = table.posts[-1]
    assert "6 × gnoll" in text(end) and "4 × ogre" in text(end)
    assert filled(await table.tap(table.gm, "Award", end), {})["xp"] == str(6 * 20 + 4 * 125)


async def test_two_bands_on_one_side_are_named(table):
    await form_party(table, HILDE)
    for name, troops in (("Red Fang", "12 orcs"), ("Left Wing", "6 orcs, 1 ogre")):
        await table.slash(table.gm, "party band", name=name, troops=troops)
    await table.start("Red Fang and Left Wing vs 30 kobolds")
    assert "12 orcs, 1 HD each (assumed) · Red Fang\n6 orcs, 1 HD each (assumed) · Left Wing" in text(table.card)
    assert "2 orcs fall · 5 troops" in said(await table.slash(table.gm, "gm harm", who="Left Wing", amount=2))
    await table.slash(table.gm, "battle remove", who="Left Wing")
    assert [troop.count for troop in (await table.state()).fronts[0].sides[0].troops] == [12]


async def test_the_gms_panel_has_surrender_and_march(table):
    await table.start("12 orcs vs 6 kobolds")
    await table.slash(table.gm, "gm front", fight="8 orcs vs 5 gnolls", name="Gate")
    await table.gm_tap("Kobolds surrender")
    await table.gm_tap("March from Front 1 to Gate")
    assert (await table.state()).fronts[1].sides[0].standing == 20


async def test_a_label_that_wears_off_agrees_with_its_troops(assault):
    await assault.slash(assault.gm, "gm condition", who="gnolls", effect="blinded", turns=1)
    await play(assault)
    assert "gnolls are no longer blinded" in assault.story


async def test_an_idea_is_among_what_waits_for_the_gm_under_a_deadline_too(assault):
    table = assault
    await table.slash(table.gm, "battle set", deadline="1h")
    assert "Nothing waits" in said(await table.slash(table.gm, "waiting"))
    await try_it(table, table.players[1], "I grease the stairs")
    assert "battle 1" in said(await table.slash(table.gm, "waiting"))


async def test_a_heros_second_idea_says_that_the_first_is_dropped(table):
    await table.start("Bob, level 3 fighter, 14 hp vs 10 orcs")
    assert "dropped" not in said(await table.slash(table.gm, "stunt", stunt="I roll a barrel", character="Bob"))
    second = said(await table.slash(table.gm, "stunt", stunt="I cut the rope", character="Bob"))
    assert "Bob's idea is dropped for a new one." in second and "I cut the rope" in second


async def test_healing_is_told_in_a_sentence(table):
    await table.start("Bob, level 3 fighter, 14 hp vs 12 orcs, 3 ogres")
    for who, harm, healing, sentence in [
        ("orcs", "3 creatures", "1 creatures", "1 of the orcs is healed · 10 standing"),
        ("orcs", "1 creatures", "2 creatures", "2 of the orcs are healed · 11 standing"),
        ("ogres", "1 HD", "1 HD", "wounded ogre is healed from 3½ to 4½ HD."),
        ("Bob", "5 hp", "9 hp", "Bob is healed from 9 to 14 hp."),
    ]:
        await table.slash(table.gm, "gm harm", who=who, dice=harm)
        assert sentence in said(await table.slash(table.gm, "gm heal", who=who, dice=healing))


@pytest.mark.parametrize("hidden", [False, True])
async def test_harm_to_one_of_two_like_groups_names_it(table, hidden):
    await table.start("Reds: 10 orcs vs Blues: 10 orcs", hidden=hidden)
    for who in ("Blues", "orcs (Reds)"):
        await table.slash(table.gm, "gm harm", who=who, amount=2)
        assert f"{who}: 2 orcs fall · 8 left" in table.story.replace("\\", "")
