"""What the channel reads like, and the two buttons that lead to everything else."""

import pytest

from tests.examples import BRION, CIRRETH
from tests.table import answer, labels, refusal, said, text

HIT = 6, 5
MISS = 1, 2


@pytest.fixture
async def brion(table):
    await table.start("party vs chief MR 30, 3 goblins MR 15")
    await table.join(table.players[0], BRION)
    await table.join(table.players[1], CIRRETH)
    return table.players[0]


async def fill(user, opened, **fields):
    return await user.submit_modal(opened, fields)


async def on_fighter(table, name, label):
    return await table.press(table.gm, label, answer(await table.gm_tap(name)))


async def test_the_card_has_three_buttons_and_the_newest_post_has_my_turn(table, brion):
    assert labels(table.card) == ["My turn", "Join", "GM"]
    await table.slash(table.players[1], "hold")
    panel = answer(await table.tap(brion, "My turn", table.posts[-1]))
    assert table.posts[-1].id != table.card.id and panel.ephemeral
    assert [label.partition(" · ")[0] for label in labels(panel)][2:] == [
        "Another target…",
        "Hold",
        "Say…",
        "Flee",
        "More…",
    ]
    assert "You have acted" in text(await table.panel(table.players[1]))


async def test_a_close_tells_a_wound_a_stopped_blow_and_a_miss_apart(table, brion):
    await table.slash(brion, "hold", defend="0")
    await table.slash(table.players[1], "hold")
    table.dice.load(*HIT, 1, 1, 1, 1, 6, 6, 6, 5, 1, 1, *MISS * 2)
    await table.gm_tap("Close turn")
    assert text(table.posts[-2]).partition("Turn 1 closes\n")[2].splitlines()[:6] == [
        "🛡️ Chief hits Brion · armour holds",
        "🎲 6+5 +30 = 41, needed 25",
        "⚔️ Goblin 1 hits Cirreth for 5 · CON 5/10",
        "🎲 6+6 then 6+5 +13 = 36, needed 20",
        "Goblin 2 misses Brion",
        "🎲 1+2 +15 = 18, needed 25 · 1 and 2 always fail",
    ]


async def test_a_server_can_keep_the_long_form(table, brion):
    await table.slash(table.manager, "settings", long_results=True)
    table.dice.load(*MISS)
    assert "1+2 + CA 18 + level 2" in said(await table.slash(brion, "attack", target="chief"))


async def test_narration_from_a_button_outlasts_other_taps_and_a_restart(table, brion):
    words = "He *lunges* at ``it``. " + "On and on. " * 130
    panel = answer(await fill(brion, await table.on_panel(brion, "Say"), words=words))
    panel = answer(await table.tap(brion, "Guard", answer(await table.tap(brion, "More", panel))))
    await table.restart()
    table.dice.load(*MISS)
    await table.tap(brion, "Chief", answer(await table.tap(brion, "Back", panel)))
    assert "> He *lunges* at \\`\\`it\\`\\`. On" in table.story and table.story.count("On and on.") == 130


async def test_a_spell_carries_the_panels_narration(table, brion):
    wizard = table.players[1]
    panel = answer(await fill(wizard, await table.on_panel(wizard, "Say"), words="Begone!"))
    table.dice.load(*HIT)
    await table.press(wizard, "Chief", answer(await table.pick(wizard, "Take That You Fiend", panel)))
    assert "> Begone!\n\n✨ Cirreth casts" in table.story


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**bold** and _soft_", "> **bold** and _soft_"),
        ("an *open star", "> an \\*open star"),
        ("*a\\*", "> *a\\\\*"),
        ("x\n⚔️ Brion hits for 99", "> x\n> ⚔️ Brion hits for 99"),
        ("*[here](https://x.test)*", "> *\\[here\\](https:\u200b//x.test)*"),
        ("@everyone <@1>", "> @\u200beveryone \\<@\u200b1\\>"),
    ],
)
async def test_narration_is_quoted_and_cannot_ping_or_link(table, brion, typed, shown):
    posted = answer(await table.slash(table.gm, "gm say", words=typed))
    assert posted.embeds[0].description.rpartition("\n\n")[0] == shown and not table.pings


async def test_narration_has_a_limit_and_only_the_gm_narrates_a_turn(table, brion):
    assert "1,500 characters" in refusal(await table.slash(brion, "hold", say="a" * 1501))
    assert "Only this battle's GM" in refusal(await table.slash(brion, "gm say", words="We win."))
    await fill(table.gm, await table.gm_tap("Narrate"), words="The torches gutter.")
    assert "> The torches gutter." in await table.file(await table.slash(table.gm, "battle log"))


async def test_the_gms_panel_harms_heals_marks_moves_and_removes(table, brion):
    table.dice.load(3, 4)
    await fill(table.gm, await on_fighter(table, "Chief", "Harm"), amount="2d6")
    await fill(table.gm, await on_fighter(table, "Chief", "Heal"), amount="2")
    await fill(table.gm, await on_fighter(table, "Chief", "Mark"), effect="blinded for 2 turns")
    assert "Chief ▰▰▰▰▱ 25/30 · blinded (2 turns)" in text(table.card)
    await fill(table.gm, await on_fighter(table, "Chief", "Mark"), effect="no blinded")
    await on_fighter(table, "Goblin 1", "Change sides")
    await on_fighter(table, "Goblin 2", "Remove")
    await on_fighter(table, "Brion", "To the rear")
    await on_fighter(table, "Chief", "Goblin 1")
    chief, turned, removed, _, warrior, _ = (await table.state()).fighters
    assert (chief.conditions, turned.side, removed.gone, warrior.rear) == ((), 0, True, True)
    assert "Chief now faces Goblin 1" in table.story


async def test_the_gms_panel_adds_sets_the_deadline_undoes_and_ends(table, brion):
    await fill(table.gm, await table.gm_tap("Deadline"), deadline="daily 20:00 Europe/Berlin")
    await fill(table.gm, await table.gm_tap("Add"), who="30 wolves MR 20")
    assert "Wolf 30" in text(answer(await table.gm_tap("More names…")))
    await table.tap(table.gm, "Take it back", answer(await table.gm_tap("Undo")))
    assert "Wolf" not in text(table.card)
    await table.slash(table.gm, "gm harm", who="goblins", amount=15)
    await table.tap(table.gm, "End it", answer(await table.gm_tap("End battle")))
    assert (await table.state()).over and "Beaten\n3 × Goblin · MR 15" in table.story


async def test_a_refused_form_gives_its_text_back(table, brion):
    refused = await fill(table.gm, await on_fighter(table, "Chief", "Harm"), amount="lots")
    assert "lots" in refusal(refused) and labels(answer(refused)) == ["Fix it"]


async def test_the_d6_card_has_the_gms_panel_too(table):
    await table.start("12 orcs vs 6 kobolds")
    await fill(table.gm, await on_fighter(table, "orcs", "Harm"), amount="2")
    assert "10 orcs" in text(table.card) and labels(table.posts[-1]) == ["Next round", "Fight to the end", "Join", "GM"]
    await table.gm_tap("Kobolds retreat")
    assert (await table.state()).winner == "Orcs"


async def test_a_stunt_and_a_change_of_rank_are_behind_more(table, brion):
    await table.tap(brion, "To the rear", answer(await table.on_panel(brion, "More")))
    assert "Attacking takes you out of the rear" in text(await table.panel(brion))
    form = await table.tap(brion, "Stunt", answer(await table.on_panel(brion, "More")))
    await fill(brion, form, stunt="I *leap*", attribute="DEX")
    assert "> I *leap*" in table.story and labels(table.card)[-1] == "GM: your call"


async def test_the_panel_says_what_a_tap_would_do(table):
    archer = table.players[0]
    await table.start("party vs 2 rats MR 9")
    await table.join(archer, "Fenn, ST 15 DEX 22 LK 20 SPD 16 CON 18, medium bow")
    assert "with your bare hands" in text(await table.panel(archer))
    assert "Suggest: most damage to Rat 1" in labels(answer(await table.on_panel(archer, "More")))
    await table.slash(archer, "adds", attack=0, defend="6")
    await table.gm_tap("Rats flee")
    assert "defence 0" in text(await table.panel(archer)) and "Let them go" in labels(await table.panel(archer))


async def test_a_side_that_is_all_down_has_not_fled(table, brion):
    await table.gm_tap("Goblins flee")
    await table.slash(table.gm, "gm harm", who="Chief, goblins", amount=30)
    await table.slash(table.gm, "battle round")
    assert (await table.state()).over and "· fled" not in table.story


async def test_a_d6_end_report_lists_the_fallen_by_kind_and_hit_dice(table):
    await table.start("40 giants HD 8 vs 3 orcs, 2 ogres HD 4")
    await table.slash(table.gm, "battle finish")
    assert "3 × orc · 1 HD\n2 × ogre · 4 HD" in table.story


async def test_a_wizard_lets_standing_orders_cast_with_a_tap(table, brion):
    wizard = table.players[1]
    panel = answer(await table.tap(wizard, "If I am late, cast", answer(await table.on_panel(wizard, "More"))))
    assert (await table.fighter("Cirreth")).stance.magic and (await table.fighter("Cirreth")).stance.auto
    await table.tap(wizard, "If I am late, spend nothing", panel)
    assert not (await table.fighter("Cirreth")).stance.magic


async def test_a_d6_leader_narrates_from_the_card(table):
    leader, stranger = table.players[:2]
    await table.start("7 bandits vs 10 orcs")
    await table.slash(leader, "character create", line="Ada, level 3 paladin, 20 hp")
    await table.tap(leader, "Lead Bandits")
    await table.slash(table.gm, "battle round", rolls="6 6 6 1 1 vs 5 5 5 2 2")
    assert "no hero" in refusal(await table.tap(stranger, "Say"))
    await fill(leader, await table.tap(leader, "Say"), words="*Hold* the line!")
    assert "Ada:\n> *Hold* the line!" in table.story and (await table.state()).waiting


async def test_the_gms_panel_reads_back_what_it_adds(table, brion):
    result = await fill(table.gm, await table.gm_tap("Add"), who="wolf MR 20, hates bells")
    assert "Kept only as notes\nWolf: hates bells" in said(result) and await table.fighter("Wolf")
