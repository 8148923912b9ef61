"""Harm, healing, conditions, spells and items, on a party with no battle running."""

import pytest

from tests.cogs.test_guards import dump
from tests.examples import BRION
from tests.parties import ANSELM, MIRA, form_party, in_thread, sheet, undo
from tests.table import answer, refusal, said, text


async def test_harm_and_healing_reach_sheets_and_heroes_by_one_roll(table):
    await form_party(table, BRION, ANSELM)
    table.dice.load(2, 3)
    assert "2d6 = 5 · 2 3" in said(await table.slash(table.gm, "gm harm", who="party", dice="2d6"))
    await table.slash(table.gm, "gm heal", who="Anselm", amount=99)
    assert ((await sheet(table, table.players[0])).wounds, (await table.saved(table.players[1])).hero.hp) == (5, 14)
    await undo(table)
    assert (await table.saved(table.players[1])).hero.hp == 9


async def test_a_condition_shows_at_a_glance_goes_into_battle_and_is_lifted(table):
    await form_party(table)
    await table.slash(table.gm, "gm condition", who="Brion, Cirreth", effect="blinded")
    await table.slash(table.gm, "gm condition", who="Cirreth", effect="blinded", remove=True)
    assert said(await table.slash(table.gm, "party show")).count("blinded") == 1
    await table.start("party vs orc MR 16")
    assert [condition.name for condition in (await table.fighter("Brion")).conditions] == ["blinded"]


async def test_a_potion_raises_a_fallen_friend_is_used_up_and_can_be_taken_back(table):
    await form_party(table, BRION.replace("CON 14", "CON 0/14"), MIRA)
    brion, mira = table.players[:2]
    table.dice.load(3, 4)
    used = answer(await table.slash(table.gm, "use", item="healing", target="Brion", character="Mira"))
    assert "7" in text(used)
    assert ((await sheet(table, brion)).wounds, (await table.saved(mira)).items[0].count) == (7, 1)
    await table.tap(table.gm, "GM: undo", used)
    assert ((await sheet(table, brion)).wounds, (await table.saved(mira)).items[0].count) == (14, 2)


async def test_a_spell_costs_wiz_and_earns_no_ap(table):
    await form_party(table, BRION.replace("CON 14", "CON 10/14"), MIRA)
    mira = table.players[1]
    assert "Poor Baby" in [choice["value"] for choice in await mira.autocomplete(table.channel, "cast", "spell", "")]
    table.dice.load(5, 6)
    assert " AP" not in said(await table.slash(mira, "cast", spell="Poor Baby", target="Brion"))
    caster = await sheet(table, mira)
    assert ((await sheet(table, table.players[0])).wounds, caster.wiz_spent, caster.ap) == (0, 8, 0)


@pytest.mark.parametrize(
    ("by_gm", "command", "options", "complaint"),
    [
        (False, "cast", {"spell": "Call Flame", "target": "Brion"}, "is for a battle"),
        (False, "use", {"item": "dust", "target": "Brion"}, "only the GM can use it on another"),
        (False, "use", {"item": "oil"}, "lasts for turns"),
        (True, "gm condition", {"who": "Brion", "effect": "held", "turns": 2}, "lasts for turns"),
        (True, "gm harm", {"who": "Brion, Zed", "amount": 2}, "no member called “Zed”"),
    ],
)
async def test_what_needs_a_battle_or_the_gm_is_refused(table, by_gm, command, options, complaint):
    await form_party(table, BRION, f"{MIRA}, dust (heal 1, CA -2), oil (armor +3 for 2 turns)")
    before = await dump(table)
    assert complaint in refusal(await table.slash(table.gm if by_gm else table.players[1], command, **options))
    assert await dump(table) == before


async def test_a_member_who_is_fighting_in_a_thread_is_not_healed_from_outside(table):
    await form_party(table, BRION.replace("CON 14", "CON 10/14"), MIRA)
    await in_thread(table, "Duel").start("Brion vs orc MR 16")
    before = await dump(table)
    assert "is in battle 1" in refusal(await table.slash(table.players[1], "cast", spell="Poor Baby", target="Brion"))
    assert "is in battle 1" in refusal(await table.slash(table.gm, "gm heal", who="party", amount=2))
    assert await dump(table) == before
