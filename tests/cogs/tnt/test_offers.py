"""A player's panels offer what can be done, say why not for the rest, and keep typed words."""

import pytest

from tests.examples import BRION
from tests.table import answer, controls, labels, refusal, said, text

MAGE = (
    "Wren, level 1 wizard, ST 10 DEX 14 LK 16 SPD 10 CON 10 INT 14 WIZ 12, dagger, medium bow, "
    "spells: Poor Baby, items: healing potion (heal 2D), antidote (cure poisoned)"
)
WORDS = "Not so *fast*."


@pytest.fixture
async def wren(table):
    await table.start(f"{BRION} vs troll MR 90 1D adds 0")
    await table.join(table.players[0], MAGE)
    return table.players[0]


def options(panel):
    return [option["label"] for control in controls(panel) for option in control.get("options", ())]


async def with_words(table, user):
    form = await table.on_panel(user, "Say")
    return answer(await user.submit_modal(form, {"words": WORDS}))


async def test_a_spell_that_cannot_be_paid_for_says_so_and_costs_no_turn(table, wren):
    await table.slash(table.gm, "battle edit", who="Wren", stat="wiz", value="0")
    panel = await table.panel(wren)
    assert "✕ Take That You Fiend · it costs 6 WIZ, and you have 0" in options(panel)
    assert "you have 0" in refusal(await table.pick(wren, "✕ Take That You Fiend", panel))
    assert (await table.state()).moves == ()


async def test_healing_and_cures_are_offered_for_those_who_need_them(table, wren):
    assert {"✕ healing potion · nobody needs it", "✕ antidote · nobody needs it"} <= set(
        options(await table.panel(wren))
    )
    await table.slash(table.gm, "gm harm", who="Brion", amount=5)
    await table.slash(table.gm, "gm condition", who="Brion", effect="poisoned")
    assert labels(answer(await table.on_panel(wren, "Use antidote"))) == ["Brion · poisoned", "Back"]
    targets = answer(await table.on_panel(wren, "Use healing potion"))
    assert labels(targets) == ["Brion · CON 9/14", "Back"]
    tap = controls(targets)[0]["custom_id"]
    await table.click(wren, targets, tap)
    assert "none of that left" in refusal(await table.click(wren, targets, tap))


async def test_a_bow_can_be_shot_from_the_front(table, wren):
    panel = await table.panel(wren)
    [shots] = [control for control in controls(panel) if control.get("placeholder") == "Shoot at…"]
    assert shots["options"][0]["label"].startswith("Troll · ")
    await wren.select(panel, [shots["options"][0]["value"]], custom_id=shots["custom_id"])
    assert (await table.log())["open_turn"]["rolls"][0]["action"] == "shoot"


async def test_words_outlast_drawing_a_weapon(table):
    player = table.players[0]
    await table.start("party vs troll MR 90 1D adds 0")
    await table.join(player, f"{BRION}, dagger")
    panel = answer(await table.pick(player, "Draw dagger", await with_words(table, player)))
    await table.tap(player, "Troll", panel)
    assert f"> {WORDS}" in table.story


async def test_words_outlast_a_refused_split(table, wren):
    more = answer(await table.tap(wren, "More", await with_words(table, wren)))
    refused = answer(await wren.submit_modal(await table.tap(wren, "Custom", more), {"attack": "99", "defend": ""}))
    fixed = answer(await wren.submit_modal(await table.tap(wren, "Fix it", refused), {"attack": "1", "defend": ""}))
    await table.tap(wren, "Hold", answer(await table.tap(wren, "Back to my turn", fixed)))
    assert f"> {WORDS}" in table.story


async def test_the_split_shown_is_the_one_that_will_be_used(table):
    await table.start(f"{BRION} vs troll MR 90 1D adds 0")
    await table.slash(table.gm, "adds", preset="all-out")
    for effect in ("adds x0.5", "ST -14"):
        await table.slash(table.gm, "gm condition", who="Brion", effect=effect)
    shown = said(await table.slash(table.gm, "adds"))
    table.dice.load(6, 5, 6, 6, 6, 6, 6)
    await table.slash(table.gm, "attack", target="Troll", level=1)
    [entry] = await table.env.bot.battles.history(await table.record(), (await table.record()).seq)
    roll = entry.events[0]
    assert f"Attack {roll.save.adds} · damage {roll.blow.adds} ·" in shown and roll.blow.adds >= 0


async def test_a_bare_label_says_that_it_changes_nothing(table, wren):
    result = await table.slash(table.gm, "gm condition", who="Troll", effect="asleep")
    assert "only a label" in refusal(result) and "effect: held" in refusal(result) and "asleep" in text(table.card)
    assert "only a label" not in said(await table.slash(table.gm, "gm condition", who="Troll", effect="held"))
