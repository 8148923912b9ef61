from tests.table import answer, labels, refusal, said, text

FRONTS = """
fronts:
  - {name: Gate, sides: [{name: Watch, troops: 7 bandits}, {name: Orcs, troops: 7 orcs}]}
  - {name: Crypt, sides: [{name: Monks, troops: 7 bandits}, {name: Dead, troops: 12 skeletons}]}
"""
HERO = {"name": "Berit", "class": "Paladin", "level": "3rd", "hp": "20 hp"}


async def test_two_fronts_three_players_and_an_npc_cleric_across_a_restart(table):
    paladin, bard, thief = table.players[:3]
    await table.start(scenario=FRONTS)
    await table.slash(paladin, "character create", line="Berit, level 3 paladin, 20 hp")
    await table.tap(paladin, "Lead Watch", answer(await table.tap(paladin, "Join")))
    form = await table.slash(bard, "battle join", side="Orcs")
    await bard.submit_modal(form, {"name": "Grish", "class": "bard", "level": "3", "hp": "12"})
    await table.slash(table.gm, "battle add", who="Anselm, level 3 cleric, 14 hp", side="Monks")
    await table.slash(thief, "character create", line="Tam, level 2 thief, 9 hp")
    assert "Anselm already leads" in refusal(await table.slash(thief, "battle join", side="Monks", lead=True))
    await table.slash(thief, "battle join", side="Monks")

    await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2; 6 6 1 1 vs 5 5 2 2")
    assert labels(table.card)[:4] == [
        "Berit · Strike: slay 7 HD, lose 4",
        "Berit · Guard: slay 6, lose 3",
        "Grish · Strike: slay 5 HD, lose 6",
        "Grish · Guard: slay 4, lose 5",
    ]
    assert "not your character" in refusal(await table.tap(thief, "Berit · Strike"))
    await table.tap(paladin, "Berit · Guard")
    assert "Berit has chosen." in table.story and "guards" not in table.story
    assert "guard" not in await table.file(await table.slash(bard, "battle log"))

    await table.restart()
    await table.tap(bard, "Strike")
    gate, crypt = (await table.log())["rounds"][0]["fronts"]
    assert (gate["effects"], gate["loss"], gate["standing"]) == (["guard", "strike"], [4, 6], [3, 1])
    assert (crypt["effects"], crypt["loss"], crypt["standing"]) == (["strike", None], [6, 7], [1, 5])

    await table.slash(table.gm, "battle flee", side="Orcs")
    await table.slash(table.gm, "gm march", **{"from": "Gate", "to": "Crypt"})
    await table.slash(table.gm, "battle round", rolls="6 6 6 6 vs 1 1", divisor=3)
    assert "Victory: Watch and Monks" in table.story
    assert "Berit helped to defeat 11 HD." in table.story and "Tam helped to defeat 12 HD." in table.story


async def lead(table, fight="7 bandits vs 10 orcs", **options):
    await table.start(fight, **options)
    await table.players[0].submit_modal(await table.tap(table.players[0], "Lead Bandits"), HERO)


async def test_the_gm_settles_with_the_defaults_and_hit_points_go_to_the_sheet(table):
    await lead(table)
    await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2", divisor=2)
    assert "Berit must choose" in text(table.card)
    assert "Berit strikes (by default)" in said(await table.slash(table.gm, "battle round"))
    last = await table.slash(table.gm, "battle round", rolls="1 1 vs 6", divisor=3)
    assert "Berit guards." in said(last), "a strike could slay no more, so there is no choice"
    assert "18/20 hp" in said(await table.slash(table.players[0], "character show"))


async def test_a_saved_hero_joins_with_one_tap(table):
    await table.slash(table.players[0], "character create", line="Berit, level 3 fighter, 20 hp")
    await table.start("7 bandits vs 10 orcs")
    await table.tap(table.players[0], "Lead Orcs")
    assert "Orcs · 13 HD\n★ Berit leads" in text(table.card) and "Join Orcs" in labels(table.card)
    await table.slash(table.gm, "battle round", divisor=3, rolls="6 6 vs 6 1 1 1")
    assert not (await table.state()).waiting, "a fighter has no real choice"


async def test_choosing_by_command_stays_secret(table):
    await lead(table)
    player = table.players[0]
    assert "nothing to choose" in refusal(await table.slash(player, "choose"))
    await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2")
    assert labels(answer(await table.slash(player, "choose")))[:2] == [
        "Strike: slay 7 HD, lose 4",
        "Guard: slay 6, lose 3",
    ]
    assert "may pick strike or guard" in refusal(await table.slash(player, "choose", effect="terrain"))
    assert answer(await table.slash(player, "choose", effect="guard")).ephemeral
    assert "Berit guards." in table.story


async def test_the_gm_grants_an_effect(table):
    await lead(table)
    await table.slash(table.gm, "battle round", rolls="6 5 5 1 1 vs 5 5 5 2 2")
    await table.slash(table.gm, "gm grant", hero="Berit", effect="terrain", reason="she lights the oil")
    await table.tap(table.players[0], "Terrain: slay 6, lose 4")
    assert (await table.log())["rounds"][0]["wins"] == [3, 2]


async def test_morale_shows_its_roll(table):
    await table.slash(table.manager, "settings", morale=True)
    await table.start("10 bandits vs 10 orcs morale 12")
    table.dice.load(6, 2)
    posted = said(await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2"))
    assert "Bandits rout: morale 6+2 = 8 against 7" in posted and "Victory: Orcs" in posted


async def test_a_front_is_opened_and_reinforced(table):
    await table.start("7 bandits vs 10 orcs")
    await table.slash(table.gm, "gm front", fight="3 elves vs 4 ghouls", name="Wood")
    assert "For which side" in refusal(await table.slash(table.gm, "battle add", who="2 ogres"))
    await table.slash(table.gm, "battle add", who="2 ogres", side="Ghouls")
    assert "⚑ Wood" in text(table.card) and "Ghouls · 17 HD" in text(table.card)


async def test_more_leaders_than_the_card_has_rows(table):
    hero = "{{troops: 7 bandits, name: {0}, heroes: ['{0}, level 3 paladin, 9 hp']}}"
    await table.start(
        scenario="fronts:\n"
        + "".join(f"  - sides: [{hero.format(a)}, {hero.format(b)}]\n" for a, b in ("AB", "CD", "EF"))
    )
    for name, player in zip("ABCDE", table.players, strict=True):
        await table.slash(player, "battle join", character=name)
    await table.slash(table.gm, "battle round", rolls="; ".join(["6 6 6 1 1 vs 5 5 5 2 2"] * 3))
    await table.tap(table.players[0], "Guard", answer(await table.tap(table.players[0], "Choose")))
    for player in table.players[1:]:
        await table.slash(player, "choose", effect="guard")
    assert (await table.state()).round == 2


async def test_a_hero_comes_back_as_they_left_and_a_rest_counts_in_the_next_battle(table):
    await lead(table)
    player = table.players[0]
    await table.slash(table.gm, "gm harm", who="Berit", amount=5)
    await table.slash(table.gm, "battle remove", who="Berit")
    await table.tap(player, "Lead Bandits")
    assert "15/20 hp" in text(table.card)
    await table.slash(table.gm, "battle flee", side="Bandits")
    assert "15/20 hp" in said(await table.slash(player, "character show"))
    await table.slash(player, "character rest")
    await table.slash(table.gm, "battle next", enemy="4 wolves", side="Bandits")
    assert "Bandits v Wolves" in text(table.card) and "20/20 hp" in text(table.card)


async def test_a_claim_means_the_same_hero_after_others_have_joined(table):
    await table.start(
        scenario="sides: [{troops: 7 bandits}, {troops: 7 orcs, heroes: ['Al, bard 1, 5 hp', 'Bo, bard 1, 5 hp']}]"
    )
    offer = answer(await table.slash(table.players[0], "battle join"))
    await table.slash(table.gm, "battle add", who="Cy, bard 1, 5 hp", side="Bandits")
    await table.tap(table.players[0], "Play Bo", offer)
    await table.slash(table.gm, "battle edit", who="Bo", stat="leader", value="yes")
    assert "now plays Bo" in table.story and "★ Bo leads" in text(table.card)
