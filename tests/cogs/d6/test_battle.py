from tests.table import answer, controls, labels, refusal, said, text

FIGHT = "12 orcs vs 6 kobolds home"
SLOW = "options: {multiplier: 1}\nsides: [{troops: 40 orcs}, {troops: 40 bandits}]"


async def test_a_fight_to_the_end_shows_every_die_and_who_is_left(table):
    await table.start(FIGHT)
    assert "12 orcs, 1 HD each (assumed)" in text(table.card)
    table.dice.load(1, 2, 3, 6, 6)
    await table.tap(table.gm, "Fight to the end")
    assert table.posts[-1].embeds[0].description.replace("**", "").splitlines() == [
        "Orcs 12 HD v Kobolds 3 HD (home) · each die is 3 HD",
        "6 v 6  tie, Kobolds hold their ground",
        "3, 2, 1  unopposed, Orcs",
        "Orcs lose 3, 9 stand · a loss of 3 HD",
        "Kobolds: all 6 fall · a loss of 3 HD (9 dealt)",
    ]
    assert "Victory: Orcs" in table.story
    assert (await table.log())["rounds"][0]["standing"] == [9, 0]


async def test_auto_fights_at_once(table):
    table.dice.load(1, 2, 3, 6, 6)
    await table.start(FIGHT, auto=True)
    assert "Orcs win" in table.story and "(assumed)" in text(table.posts[0])
    assert len(table.posts) == 1 and not table.channel.pinned_messages()


async def test_real_dice_are_marked_and_must_be_the_right_number(table):
    await table.start(FIGHT)
    assert "takes 4 dice for Orcs and 1 for Kobolds" in refusal(
        await table.slash(table.gm, "battle round", rolls="6 vs 6")
    )
    assert "cannot show 7" in refusal(await table.slash(table.gm, "battle round", rolls="7 3 2 1 vs 6"))
    assert "Dice entered by hand" in said(await table.slash(table.gm, "battle round", rolls="6 3 2 1 vs 6"))


async def test_old_buttons_play_a_battle_to_its_end_across_restarts(table):
    await table.start(scenario=SLOW)
    for number in (1, 2, 3):
        card = table.card
        await table.restart()
        await table.tap(table.gm, "Next round", card)
        assert f"Round {number}\n" in table.story
    await table.restart()
    await table.tap(table.gm, "Fight to the end")
    log = await table.log()
    assert log["over"] and [played["round"] for played in log["rounds"]] == list(range(1, len(log["rounds"]) + 1))


async def test_a_double_tap_plays_one_round(table):
    await table.start(scenario=SLOW)
    card = table.card
    await table.tap(table.gm, "Next round", card)
    assert "out of date" in refusal(await table.tap(table.gm, "Next round", card))
    assert (await table.state()).round == 2


async def test_only_the_gm_moves_the_battle(table):
    await table.start(FIGHT)
    player = table.players[0]
    for label in ("Next round", "Fight to the end"):
        assert "Only this battle's GM" in refusal(await table.tap(player, label))
    for command in ("round", "finish", "end", "undo", "pause", "pace"):
        assert "Only this battle's GM" in refusal(await table.slash(player, f"battle {command}"))
    assert (await table.record()).seq == 1


async def test_a_start_never_replaces_a_running_battle(table):
    await table.start(FIGHT)
    assert "already running" in refusal(await table.slash(table.players[0], "battle start", fight="1 orc vs 1 ogre"))
    await table.slash(table.gm, "battle end")
    await table.slash(table.players[0], "battle start", fight="1 orc vs 1 ogre")
    assert "Orc v Ogre" in text(table.card)


async def test_a_long_fight_is_a_few_posts_and_a_log(table):
    await table.start(scenario=SLOW.replace("40", "400"))
    await table.tap(table.gm, "Fight to the end")
    assert len(table.posts) <= 4
    [attached] = [file for file in table.posts[-1].attachments if file.filename.endswith(".md")]
    rounds = len((await table.log())["rounds"])
    assert rounds > 50 and (await attached.read()).decode().count("## Round") == rounds


async def test_an_unknown_monster_is_asked_about(table):
    assert "koblods: like kobolds" in refusal(await table.slash(table.gm, "battle start", fight="12 orcs vs 6 koblods"))
    assert "There is no battle in this channel" in refusal(await table.slash(table.gm, "battle status"))


async def test_a_refused_form_keeps_its_text_across_a_restart(table):
    form = await table.slash(table.gm, "battle start")
    await table.restart()
    refused = await table.gm.submit_modal(form, {"first": "12 orcs\n1 ogre", "second": "0 snarks ```"})
    assert "puts nobody" in refusal(refused)
    await table.restart()
    again = await table.tap(table.gm, "Fix it", answer(refused))
    assert [part["component"].get("value") for part in again.modal["components"]] == [
        "12 orcs\n1 ogre",
        "0 snarks ```",
        None,
        None,
    ]
    await table.gm.submit_modal(again, {"first": "12 orcs\n1 ogre", "second": "4 snarks HD 2"})
    assert "4 snarks, 2 HD each" in text(table.card)


async def test_the_gm_chooses_the_divisor_and_who_sits_out_or_falls(table):
    await table.start("10 orcs vs 2 guards HD 1+1, 1 chief HD 4")
    options = {"sit_out": "2 orcs", "falls": "chief", "divisor": 2, "multiplier": 1}
    posted = said(await table.slash(table.gm, "battle round", rolls="6 6 1 1 vs 5 5 2 2", **options))
    assert "Sitting out: 2 orcs" in posted and "Wounded: 1 chief, now 2 HD" in posted
    await table.slash(table.gm, "battle pace", divisor=3, multiplier=1)
    assert "each die is 3 HD, a win costs 1" in text(table.card)


async def test_survivors_fight_on(table):
    await table.start(FIGHT)
    assert "still running" in refusal(await table.slash(table.gm, "battle next", enemy="3 ogres"))
    await table.slash(table.gm, "battle round", rolls="6 3 2 1 vs 6")
    form = await table.tap(table.gm, "Survivors fight on", table.posts[-1])
    await table.gm.submit_modal(form, {"enemy": "19 giant rats home"})
    assert "9 orcs" in text(table.card) and "Giant rats · 10 HD · home" in text(table.card)


async def test_surrender_ends_the_battle(table):
    await table.start(FIGHT)
    assert "Kobolds surrendered.\nVictory: Orcs" in said(
        await table.slash(table.gm, "battle flee", side="kob", how="surrender")
    )


async def test_every_help_page_opens(table):
    first = answer(await table.slash(table.gm, "help"))
    assert "30 orcs vs 20 gnolls" in text(first) and len(controls(first)) == 9
    for title in labels(first):
        page = answer(await table.slash(table.gm, "help"))
        assert said(await table.tap(table.gm, title, page)).startswith(title)


async def test_it_asks_for_no_privileged_intent(table):
    assert [name for name, wanted in table.env.bot.intents if wanted] == ["guilds"]
