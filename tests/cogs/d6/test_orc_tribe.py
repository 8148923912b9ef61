"""The campaign that the d6 system was invented for. The GM types only names and rosters, and does no sums."""

import json

from rules.campaign.goods import carried
from tests.parties import ANSELM, bands, form_party
from tests.table import answer, filled, said

BRAKK = "Brakk, level 4 fighter, 30 hp"


async def award(table):
    """What the end report suggests, as it stands."""
    form = await table.tap(table.gm, "Award", table.posts[-1])
    await table.fill(table.gm, form)
    return filled(form, {})


async def test_a_party_takes_over_a_tribe_and_sends_it_against_kobolds_and_bugbears(table):
    gm = table.gm
    anselm, brakk = table.players[:2]
    await form_party(table, ANSELM, BRAKK)

    await table.slash(gm, "encounter save", name="Chief", fight="party vs orc chief HD 3", loot="100 gold, broadsword")
    await table.slash(gm, "encounter start", name="Chief")
    await table.slash(gm, "battle round", rolls="6 6 5 5 vs 2 1")
    await table.slash(gm, "battle finish")
    assert (await award(table))["xp"] == "35"

    await table.slash(gm, "party band", name="Red Fang", troops="12 orcs, 19 non-combatants", leader="Brakk")
    await table.start("Red Fang vs 24 kobolds home")
    await table.slash(gm, "battle round", rolls="6 6 6 1 vs 5 5 5")
    await table.slash(gm, "battle finish")
    assert (await award(table))["xp"] == "120"
    survivors = (await table.state()).fronts[0].sides[0].standing
    assert await bands(table) == {"Red Fang": f"{survivors} orcs, 19 non-combatants"}
    await table.restart()

    await table.slash(gm, "party rest")
    await table.slash(gm, "party band", name="Left Wing", troops="half", leader="Anselm", **{"from": "Red Fang"})
    await table.slash(gm, "encounter save", name="Den", fight="Red Fang vs 2 bugbears", loot="400 gold")
    await table.slash(gm, "encounter start", name="Den")
    await table.slash(gm, "gm front", fight="Left Wing vs 2 bugbears", name="The pit")
    fronts = (await table.state()).fronts
    assert [front.sides[0].leader.player for front in fronts] == [brakk.id, anselm.id]
    assert sum(front.sides[0].standing for front in fronts) == survivors
    table.dice.load(*[6, 1, 1, 5, 5] * 2)
    await table.slash(gm, "battle finish")
    assert (await table.state()).winner == "Red Fang and Left Wing"
    assert await award(table) == {"goods": "400 gold", "xp": "200", "ap": ""}

    left = [front.sides[0].standing for front in (await table.state()).fronts]
    assert sum(left) < survivors
    assert await bands(table) == {"Red Fang": f"{left[0]} orcs, 19 non-combatants", "Left Wing": f"{left[1]} orcs"}
    heroes = [await table.saved(player) for player in (anselm, brakk)]
    assert [(carried(one).gold, one.hero.xp) for one in heroes] == [(250, 428), (250, 427)]
    assert "Purse · broadsword" in said(await table.slash(anselm, "party show"))

    result = await table.slash(anselm, "party log", format="json")
    assert [entry["title"] for entry in json.loads(await table.file(result))["entries"]][3:] == [
        "battle 1 begins", "battle 1", "award", "recruits",
        "battle 2 begins", "battle 2", "award", "rest", "troops moved",
        "battle 3 begins", "battle 3", "award",
    ]  # fmt: skip
    assert "kobolds" in await table.file(await table.pick(anselm, "Battle 2: Red Fang v Kobolds", answer(result)))
