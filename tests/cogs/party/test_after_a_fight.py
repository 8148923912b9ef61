"""Award, the purse and a rest, with no sums for the GM, and each told in sentences."""

import re

import pytest

from rules.notation.goods import write_goods
from tests.cogs.test_guards import dump
from tests.examples import BRION, CIRRETH
from tests.parties import ANSELM, form_party, sheet, undo
from tests.table import answer, filled, labels, refusal, said, text


async def gold(table):
    return [(await table.saved(player)).gold for player in table.players[:3]]


async def test_award_suggests_the_gear_of_the_fallen_and_no_beasts_claws(table):
    await form_party(table)
    goblins = "2 goblins MR 9 obsidian spear 3D buckler armor 4"
    await table.start(f"party vs {goblins}, wolf MR 9 bite 2D armor 2, imp MR 9 dagger")
    await table.slash(table.gm, "battle remove", who="imp")
    await table.slash(table.gm, "gm harm", who="goblins, wolf", amount=9)
    await table.slash(table.gm, "battle round")
    form = await table.tap(table.gm, "Award", table.posts[-1])
    assert filled(form, {})["goods"] == "2 × obsidian spear 3D, 2 bucklers, 2 × armour 4"
    paid = said(await table.fill(table.gm, form))
    assert "Cirreth gets 13 AP, 1 buckler, armour 4 and obsidian spear 3D." in paid and "→" not in paid
    await table.slash(table.players[1], "use", item="armour 4")
    assert (await sheet(table, table.players[1])).body_armor == 4


async def test_odd_gold_goes_to_the_purse_which_is_shared_in_one_step(table):
    await form_party(table, BRION, CIRRETH, ANSELM)
    for _ in range(5):
        award = answer(await table.slash(table.gm, "party award", gold="5"))
    assert await gold(table) == [5, 5, 5] and "in the purse: 2 gold" in text(award)
    purse = answer(await table.tap(table.gm, "Purse", award))
    await table.fill(table.gm, await table.tap(table.gm, "Share the purse", purse))
    shared = text(table.posts[-1])
    assert "The purse shares out 9 gold.\nBrion gets 3 gold." in shared and "Left over: 1 gold." in shared
    assert await gold(table) == [8, 8, 8]
    await undo(table)
    await table.slash(table.gm, "party give", character="purse", to="Brion, Anselm", gold="10")
    assert await gold(table) == [10, 5, 10]
    await table.slash(table.players[0], "party give", to="party", gold="4")
    assert await gold(table) == [6, 7, 12]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"gold": "1"}, "too little to share"), ({"gold": "11"}, "only 10 gold"), ({"item": "2 ropes"}, "has no")],
)
async def test_what_cannot_be_shared_is_refused(table, options, complaint):
    await form_party(table)
    await table.slash(table.gm, "party award", who="purse", gold="10")
    before = await dump(table)
    assert complaint in refusal(await table.slash(table.gm, "party give", character="purse", to="party", **options))
    assert await dump(table) == before


async def test_plain_rubies_are_not_precious(table):
    await form_party(table, f"{BRION}, items: ruby (500 gp)", f"{CIRRETH}, items: 3 rubies")
    await table.slash(table.players[1], "party give", to="Brion", item="3 rubies")
    assert write_goods(await table.saved(table.players[0])) == ["ruby (500 gp)", "3 rubies"]


async def test_a_rest_says_that_armour_is_worn_and_leads_on(table):
    await form_party(table)
    await table.start("party vs rat MR 2")
    await table.slash(table.gm, "battle edit", who="Brion", stat="armor", value="-2")
    await table.slash(table.gm, "battle end")
    rest = answer(await table.tap(table.gm, "Rest", table.posts[-1]))
    assert "Armour still worn: Brion" in text(rest)
    repaired = answer(await table.tap(table.players[0], "Repair armour", rest))
    assert (await sheet(table, table.players[0])).wear == 0 and "Repair armour" not in labels(repaired)
    await table.fill(table.gm, await table.tap(table.gm, "Next fight", repaired), enemy="wolf MR 9")
    assert "Party v Wolf" in text(table.card).replace("Iron Rats", "Party")


async def test_an_edit_in_mid_battle_is_public(table):
    await table.start("party vs troll MR 90")
    await table.join(table.players[0], BRION)
    await table.slash(table.players[0], "character edit", changes="items: bomb (damage 50D, all foes), pearl, gold 9")
    told = text(table.posts[-1])
    assert "bomb (damage 50D, all foes)" in told and "pearl" not in told and "gold" not in told


async def test_the_chronicle_has_no_arrows_numbers_for_users_or_empty_entries(table):
    await form_party(table, BRION, ANSELM)
    player = table.players[0]
    await table.slash(player, "character edit", changes="gold 30, ST 23, spells: Poor Baby")
    await table.slash(player, "character edit", changes="gold -20")
    await table.slash(player, "character edit", changes="note: owes the guild")
    await table.slash(table.gm, "party band", name="Red Fang", troops="12 orcs", leader="Anselm")
    await table.slash(table.gm, "party band", name="Red Fang", troops="1 ogre, -1 orc")
    await table.slash(table.gm, "party gm", user=table.players[1])
    told = (await table.file(await table.slash(table.gm, "party log"))).replace("**", "")
    for sentence in (
        "Brion's ST goes from 22 to 23.",
        "Brion now has the spell Poor Baby.",
        "Brion spends 20 gold.",
        "Only the notes or portrait of Brion.",
        "Red Fang is a new band, led by Anselm.",
        "It has 12 orcs.",
        "Red Fang gains 1 ogre and loses 1 orc.",
        "p2 is now a co-GM",
    ):
        assert sentence in told
    assert "→" not in told and str(table.players[1].id) not in told


async def test_details_and_the_log_have_no_numbers_for_users(table):
    await form_party(table)
    await table.start("party vs troll MR 90 1D adds 0", deadline="1h")
    await table.slash(table.players[1], "away")
    await table.slash(table.players[0], "attack", target="troll")
    posted = next(post for post in reversed(table.posts) if "Details" in labels(post))
    details = said(await table.tap(table.gm, "Details", posted))
    log = await table.file(await table.slash(table.gm, "battle log"))
    assert "Cirreth's player is away" in log and not re.search(r"\d{17}", details + log)


async def test_a_lone_players_card_names_them_once(table):
    await table.slash(table.gm, "character create", line=BRION)
    await table.slash(table.gm, "fight", fight="me vs troll MR 90")
    assert table.card.content == f"{table.gm.mention} is the GM, and plays Brion"


async def test_home_mentions_a_party_that_was_put_away_and_its_gm_brings_it_back(table):
    await form_party(table)
    await table.slash(table.gm, "party end")
    theirs, gms = [answer(await table.slash(user, "fracas")) for user in (table.players[0], table.gm)]
    assert "Iron Rats is put away" in text(theirs) and "Bring back Iron Rats" not in labels(theirs)
    await table.tap(table.gm, "Bring back", gms)
    assert "Iron Rats is back" in table.story


async def test_a_members_edit_in_mid_battle_is_posted_once_and_reaches_the_card(table):
    await form_party(table, BRION)
    await table.start("party vs troll MR 90")
    await table.slash(table.players[0], "character edit", changes="CON 20, items: bomb (damage 50D, all foes)")
    assert table.story.count("bomb") == 1 and "→" not in table.story and "20/20" in text(table.card)
