"""Awards, the purse, gifts, saved loot, shares and death."""

import pytest

from rules.campaign.goods import carried
from rules.notation.goods import write_goods
from tests.cogs.test_guards import dump
from tests.examples import BRION, CIRRETH
from tests.parties import ANSELM, MIRA, Alone, form_party, roll_up, sheet, undo
from tests.table import answer, filled, labels, refusal, said, text


async def goods(table, user):
    return ", ".join(write_goods(carried(await table.saved(user))))


async def test_an_awarded_potion_joins_the_stack_and_works(table):
    await form_party(table, MIRA.replace("CON 9", "CON 1/90"))
    player = table.players[0]
    await table.slash(table.gm, "party award", item="healing potion, torch")
    await table.slash(table.gm, "party award", item="2 torches")
    assert await goods(table, player) == "3 healing potions (heal 2D), 3 torches"
    for _ in range(3):
        table.dice.load(1, 2)
        await table.slash(player, "use", item="healing potion")
    assert (await sheet(table, player)).wounds == 80


async def test_an_awarded_weapon_is_a_spare_gold_is_gold_and_armour_can_be_put_on(table):
    await form_party(table, CIRRETH)
    player = table.players[0]
    await table.slash(table.gm, "party award", item="broadsword, 100 gold, mail, buckler")
    now = await table.saved(player)
    assert ([weapon.rating for weapon in now.sheet.spare_weapons], now.gold) == (["3D+4"], 100)
    await table.tap(player, "Put on mail", answer(await table.slash(player, "party show", character="Cirreth")))
    await table.slash(player, "use", item="buckler")
    assert ((await sheet(table, player)).protection, await goods(table, player)) == (15, "100 gold, old armour 5")


async def test_gold_for_each_is_not_shared_out(table):
    await form_party(table, BRION, CIRRETH)
    await table.slash(table.gm, "party award", item="100 gold, 7 gp each")
    assert [(await table.saved(player)).gold for player in table.players[:2]] == [57, 57]


async def test_dice_that_roll_under_0_award_nothing(table):
    await form_party(table, f"{BRION}, gold 50")
    assert "Nothing has changed" in said(await table.slash(table.gm, "party award", gold="1d4-10", ap="1d4-10"))
    await table.slash(table.gm, "party award", gold="-20")
    assert (await table.saved(table.players[0])).gold == 30


@pytest.mark.parametrize(("xp_for_gold", "xp"), [(None, 50), (False, 0)])
async def test_a_hero_gets_a_share_of_gold_and_xp_for_it(table, xp_for_gold, xp):
    await form_party(table, BRION, ANSELM)
    if xp_for_gold is not None:
        await table.slash(table.gm, "party set", xp_for_gold=xp_for_gold)
    await table.slash(table.gm, "party award", gold="100", item="2 ropes")
    assert [await goods(table, player) for player in table.players[:2]] == ["50 gold, rope"] * 2
    assert (await table.saved(table.players[1])).hero.xp == xp


async def test_a_heros_goods_are_typed_edited_exported_and_imported(table):
    player = table.players[0]
    await table.slash(player, "character create", line=f"{ANSELM}, 30 gold, items: 3 torches, mace")
    shown = said(await table.slash(player, "character edit", changes="gold -20, items: -1 torch"))
    assert "gold: 30 → 10" in shown and "torch: 3 → 2" in shown
    assert "has only 10 gold" in refusal(await table.slash(player, "character edit", changes="gold -20"))
    before = await table.saved(player)
    exported = await table.file(await table.slash(player, "character export"))
    await table.slash(table.players[1], "character import", file=("c.yaml", exported.encode()))
    assert await table.saved(table.players[1]) == before
    await table.slash(player, "character edit", changes="ST 12 DEX 9 LK 9 SPD 9 CON 11")
    assert await goods(table, player) == "10 gold, 2 torches, mace"


async def test_hirelings_have_a_half_share_or_none(table):
    await form_party(table, BRION)
    await table.slash(table.gm, "party hire", name="Bob", sheet="ST 12 DEX 9 LK 9 SPD 9 CON 11", share="half")
    await table.slash(table.gm, "party award", gold="90", ap="300")
    assert [(one.gold, one.sheet.ap) for one in [await table.saved(user) for user in (table.players[0], table.gm)]] == [
        (60, 200), (30, 100),
    ]  # fmt: skip
    assert "no share" in said(await table.slash(table.gm, "party hire", name="Bob", share="none"))
    await table.slash(table.gm, "party award", gold="10")
    await table.slash(table.gm, "party award", gold="1", who="Bob")
    assert [(await table.saved(user)).gold for user in (table.players[0], table.gm)] == [70, 31]


async def test_gifts_go_between_members_and_the_purse_and_a_player_takes_back_their_own(table):
    await form_party(table, f"{BRION}, gold 50, items: 3 torches, spare: dagger", ANSELM)
    brion, anselm = table.players[:2]
    gift = answer(await table.slash(brion, "party give", to="Anselm", gold="20", item="torch, dagger"))
    assert "Brion gives 20 gold, 1 torch and 1 dagger to Anselm" in text(gift)
    assert "not your own" in refusal(await table.tap(anselm, "Undo", gift))
    await table.tap(brion, "Undo", gift)
    assert [await goods(table, player) for player in (brion, anselm)] == ["50 gold, 3 torches", ""]

    panel = answer(await table.slash(brion, "party give"))
    form = await table.tap(brion, "Give", panel)
    await table.fill(brion, form, goods="30 gold, 2 torches")
    await table.slash(anselm, "party give", character="purse", gold="10", item="torch")
    assert "Purse · 20 gold, torch" in said(await table.slash(anselm, "party show"))
    assert [await goods(table, player) for player in (brion, anselm)] == ["20 gold, torch", "10 gold, torch"]
    assert "purse has changed since" in refusal(await undo(table, brion))


@pytest.mark.parametrize(
    ("command", "options", "complaint"),
    [
        ("party give", {"to": "purse", "gold": "51"}, "has only 50 gold"),
        ("party give", {"character": "purse", "gold": "1"}, "The purse has no gold"),
        ("party give", {"to": "purse", "item": "2 ropes"}, "has only 1 rope"),
        ("party give", {"to": "purse", "item": "crown"}, "crown"),
        ("party give", {"to": "purse", "gold": "-5"}, "less than nothing"),
        ("party give", {"to": "purse", "gold": "lots"}, "lots"),
        ("party give", {"to": "Brion", "gold": "5"}, "whoever has it"),
        ("party give", {"to": "Zed", "gold": "5"}, "no member called"),
        ("party give", {"to": "purse"}, "Say what is given"),
        ("party give", {"to": "Brion", "character": "Cirreth", "gold": "5"}, "Only Cirreth's player"),
        ("party award", {"gold": "5"}, "Only the party's GM"),
        ("party leave", {"character": "Brion", "dead": True}, "Only the party's GM"),
    ],
)
async def test_what_cannot_be_given_is_refused_and_changes_nothing(table, command, options, complaint):
    await form_party(table, f"{BRION}, gold 50, items: rope", f"{CIRRETH}, gold 50")
    before = await dump(table)
    assert complaint in refusal(await table.slash(table.players[0], command, **options))
    assert await dump(table) == before


@pytest.mark.parametrize("wins", [True, False])
async def test_an_encounters_intro_is_posted_and_its_loot_waits_for_a_win(table, wins):
    await form_party(table)
    await table.slash(
        table.gm,
        "encounter save",
        name="Den",
        fight="party vs 2 wolves MR 12",
        intro="It *reeks*.",
        loot="2d6*10 gold, idol",
    )
    await table.slash(table.gm, "encounter start", name="Den")
    assert "> It *reeks*." in text(table.posts[-2]) and table.posts[-1] == table.card
    await table.slash(table.gm, "gm harm", who="wolves" if wins else "Wolf 1", amount=12)
    await table.slash(table.gm, "battle round" if wins else "battle end")
    end = table.posts[-1]
    assert "idol" not in table.story + await table.file(await table.slash(table.players[0], "battle export"))
    assert "Only the party's GM" in refusal(await table.tap(table.players[0], "Award", end))
    form = await table.tap(table.gm, "Award", end)
    suggested = {"goods": "2d6*10 gold, idol", "xp": "", "ap": "24"}
    assert filled(form, {}) == (suggested if wins else suggested | {"goods": "", "ap": "12"})
    twin = await table.slash(table.gm, "party award")
    table.dice.load(2, 3)
    await table.gm.submit_modal(form, suggested | {"ap": "100"})
    assert "given already" in refusal(await table.gm.submit_modal(twin, suggested))
    assert "given already" in refusal(await table.tap(table.gm, "Award", end))
    assert ((await sheet(table, table.players[0])).ap, await goods(table, table.players[0])) == (50, "25 gold")
    assert "Purse · idol" in said(await table.slash(table.gm, "party show"))


async def test_loot_that_cannot_be_read_is_refused_when_it_is_saved(table):
    result = await table.slash(table.gm, "encounter save", name="Den", fight="2 orcs vs 3 elves", loot="3d6* gold")
    assert refusal(result) and (await dump(table))["encounters"] == []


async def test_alone_the_award_starts_a_party_by_itself(table):
    alone = Alone(table, table.players[0])
    await alone.slash(alone.gm, "character create", line=BRION)
    await alone.start("Brion vs rat MR 6")
    await alone.slash(alone.gm, "gm harm", who="Rat", amount=6)
    await alone.slash(alone.gm, "battle round")
    form = await alone.tap(alone.gm, "Award", alone.posts[-1])
    await alone.fill(alone.gm, form, goods="7 gold")
    assert ((await sheet(alone, alone.gm)).ap, await goods(alone, alone.gm)) == (6, "7 gold")


async def test_the_dead_leave_are_not_paid_and_their_player_is_offered_another(table):
    await form_party(table, f"{BRION}, gold 50, items: rope, spare: dagger", CIRRETH)
    player = table.players[0]
    assert "still stands" in refusal(await table.slash(table.gm, "party leave", character="Brion", dead=True))
    await table.slash(table.gm, "gm harm", who="Brion", amount=20)
    rest = answer(await table.slash(table.gm, "party rest"))
    await table.tap(table.gm, "Dead: goods to the purse", answer(await table.tap(table.gm, "GM: declare dead", rest)))
    death = table.posts[-1]
    assert "Brion is dead" in text(death) and table.pings[-1] == [player.id]
    await table.slash(table.gm, "party award", gold="30")
    shown = said(await table.slash(player, "party show"))
    assert "Purse · 50 gold, rope, dagger" in shown and "30 gold" in shown and "Dead: Brion" in shown
    assert "Brion is dead" in refusal(await table.slash(table.gm, "party award", who="Brion", gold="1"))
    assert "CA 18" not in refusal(await table.slash(table.gm, "character show", name="Brion"))
    assert "is dead" in await table.file(await table.slash(player, "party log"))
    assert "is dead" in refusal(await table.slash(player, "party join", character="Brion"))
    for user, fight in ((player, "Brion vs 3 orcs"), (table.gm, "Cirreth and Brion vs troll MR 60")):
        assert "Brion is dead" in refusal(await table.slash(user, "battle start", fight=fight))

    offer = answer(await table.tap(player, "New character", death))
    assert labels(offer) == ["Roll up a character", "Type or paste a sheet"]
    await roll_up(table, player, offer, "rogue")
    assert "Brion · T&T · dead" in said(await table.slash(player, "character list"))
    await table.tap(table.gm, "GM: undo", death)
    assert "Brion is no longer dead" in text(table.posts[-1])
    shown = said(await table.slash(player, "party show"))
    assert "Brion CON -6/14" in shown and "50 gold" in shown and "Purse ·" not in shown and "p1 CON" in shown


async def test_an_item_with_no_effect_says_so_and_is_kept(table):
    await form_party(table, f"{BRION}, items: murky potion")
    await table.slash(table.players[0], "use", item="murky potion")
    assert "No effect is written for it" in text(table.posts[-1])
    assert await goods(table, table.players[0]) == "murky potion"


async def test_a_plain_healing_potion_heals_two_dice(table):
    await form_party(table, BRION)
    await table.slash(table.gm, "party award", item="healing potion")
    await table.slash(table.gm, "gm harm", who="Brion", amount=10)
    table.dice.load(3, 4)
    await table.slash(table.players[0], "use", item="healing potion")
    assert (await sheet(table, table.players[0])).wounds == 3 and await goods(table, table.players[0]) == ""


async def test_what_one_lacks_is_told_in_plain_words(table):
    await form_party(table, f"{BRION}, items: torches, rope")
    for item, words in [("2 torches", "Brion has only 1 torch,"), ("ruby", "Brion has no “ruby”. Choose from")]:
        assert words in refusal(await table.slash(table.players[0], "party give", to="purse", item=item))


async def test_an_award_to_a_member_and_the_purse_at_once_is_refused(table):
    await form_party(table)
    assert "not both" in refusal(await table.slash(table.gm, "party award", who="Brion, purse", gold="10"))


async def test_a_gm_who_plays_nobody_gives_from_the_purse(table):
    await form_party(table, BRION, CIRRETH)
    await table.slash(table.gm, "party award", who="purse", gold="11")
    await table.slash(table.gm, "party give", to="party", gold="10")
    await table.slash(table.gm, "party give", to="Brion", gold="1")
    assert [await goods(table, player) for player in table.players[:2]] == ["6 gold", "5 gold"]


async def test_armour_that_is_put_on_is_not_said_to_be_lost(table):
    await form_party(table, CIRRETH)
    await table.slash(table.gm, "party award", item="mail")
    await table.slash(table.players[0], "use", item="mail")
    assert "Cirreth takes off old armour 5, puts on 1 mail and has armour 12 in all." in text(table.posts[-1])


async def test_a_count_is_kept_apart_from_the_figure_of_gear_and_reads_back(table):
    await form_party(table, CIRRETH)
    player = table.players[0]
    await table.slash(table.gm, "party award", item="shield 7, shield 7, 3 × spear 2D")
    assert "Cirreth gets 2 × shield 7 and 3 × spear 2D." in text(table.posts[-1])
    before = await table.saved(player)
    exported = await table.file(await table.slash(player, "character export"))
    await table.slash(table.players[1], "character import", file=("c.yaml", exported.encode()))
    assert (await table.saved(table.players[1])).items == before.items
    await table.fill(player, await table.slash(player, "character edit"))
    assert await table.saved(player) == before
