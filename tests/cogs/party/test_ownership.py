"""A sheet is read, seated and written only by those with a right to it, and has one truth."""

import pytest

from bot.battle.scenarios import read_typed_sides
from bot.battle_runner import StartOptions
from bot.campaign.seating import company_for
from bot.runner import Actor
from rules.errors import Illegal
from rules.notation.reading import Reading
from tests.cogs.test_guards import dump, forged
from tests.examples import BRION, CIRRETH
from tests.parties import ANSELM, MIRA, form_party, in_thread, sheet
from tests.table import answer, labels, refusal, said, text

RICH = f"{BRION}, gold 4321, items: jade idol, talents: Forgery 18, spells: Whammy\nnote: owes the guild"
PRIVATE = ("4321", "jade idol", "Forgery", "Whammy", "owes the guild", "st: 22")
MAUD = "Maud, level 2 warrior, ST 18 DEX 12 LK 13 SPD 12 CON 16, broadsword, mail"
WITH_MAUD = f"sides: [{{fighters: ['{MAUD}']}}, {{fighters: [ogre MR 50]}}]"
BOTH = f"{BRION}\nd6: level 3 paladin, hp 0/20"


async def export(table, user):
    return await table.file(await table.slash(user, "battle export"))


async def test_an_export_shows_others_only_what_a_card_shows(table):
    await form_party(table, RICH, CIRRETH)
    await table.start("party vs orc MR 16")
    await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    for entitled in (table.gm, table.players[0]):
        exported = await export(table, entitled)
        assert [secret for secret in PRIVATE if secret not in exported] == []
    for other in (table.players[1], table.players[3]):
        exported = await export(table, other)
        assert [secret for secret in PRIVATE if secret in exported] == []
    before = await table.fighter("Brion")
    table.channel = table.new_channel("second")
    await table.start(scenario=exported)
    after = await table.fighter("Brion")
    assert [getattr(after, name) for name in ("life", "ca", "adds", "armor", "weapon")] == [
        getattr(before, name) for name in ("life", "ca", "adds", "armor", "weapon")
    ]


@pytest.mark.parametrize(
    ("line", "fight"), [(RICH, "party vs orc MR 16"), (f"{ANSELM}, xp 4321, note: owes the guild", "6 elves vs 6 orcs")]
)
async def test_a_battles_gm_gets_no_more_than_a_card_from_exports_encounters_posts_or_logs(table, line, fight):
    player = table.players[0]
    await table.slash(player, "character create", line=line)
    await table.start(fight)
    await table.slash(player, "battle join", character=line.partition(",")[0], side="" if "MR" in fight else "Elves")
    await table.slash(player, "character edit", changes="level 4, gold 5555, items: black pearl, note: is a spy")
    seen = await export(table, table.gm) + await table.file(await table.slash(table.gm, "battle log")) + table.story
    assert "level: " in table.story
    assert [secret for secret in (*PRIVATE, "5,555", "5555", "pearl", "spy") if secret in seen] == []


async def test_an_encounter_saved_from_a_battle_holds_no_other_users_sheet(table):
    await table.start("party vs orc MR 16")
    await table.join(table.players[0], RICH)
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "battle next", enemy="rat MR 4")
    await table.slash(table.gm, "encounter save", name="Again")
    assert [secret for secret in PRIVATE if secret in str((await dump(table))["encounters"])] == []


@pytest.mark.parametrize("system", ["tnt", "d6"])
@pytest.mark.parametrize("how", ["leave", "end"])
async def test_those_who_have_left_are_not_seated_again_or_written_to(table, system, how):
    await form_party(table, BRION if system == "tnt" else ANSELM)
    player = table.players[0]
    await table.start("party vs orc MR 16" if system == "tnt" else "party vs 2 orcs")
    await table.slash(table.gm, "gm harm", who="party", amount=4)
    await table.slash(table.gm, "battle end")
    await table.slash(*((player, "party leave") if how == "leave" else (table.gm, "party end")))
    before = await table.saved(player)
    enemy = {"enemy": "troll MR 40"} if system == "tnt" else {"enemy": "3 orcs", "side": "Iron Rats"}
    assert "left to fight on" in refusal(await table.slash(table.gm, "battle next", **enemy))
    await table.slash(table.gm, "battle undo")
    await table.slash(table.gm, "gm harm", who="party", amount=4)
    await table.slash(player, "character edit", changes="level 5")
    await table.slash(player, "character undo")
    await table.slash(table.gm, "battle end")
    assert await table.saved(player) == before


async def test_a_member_who_leaves_in_mid_battle_is_out_of_it(table):
    await form_party(table)
    player = table.players[0]
    await table.start("party vs orc MR 16")
    await table.slash(player, "party leave")
    await table.slash(table.gm, "gm harm", who="party", amount=4)
    await table.slash(player, "character edit", changes="CON 13/14")
    await table.slash(table.gm, "battle end")
    assert [(await sheet(table, one)).wounds for one in table.players[:2]] == [1, 4]


@pytest.mark.parametrize(
    ("saved", "is_linked"),
    [
        (MAUD, True),
        ("Maud, level 1 wizard, ST 8 DEX 12 LK 13 SPD 12 CON 9 INT 16 WIZ 16", False),
        (MAUD.replace("CON 16", "CON 11/16"), False),
    ],
    ids=["the same", "a namesake", "with other wounds"],
)
async def test_a_claimed_character_is_linked_only_if_it_is_the_saved_one(table, saved, is_linked):
    player = table.players[0]
    await table.slash(player, "character create", line=saved)
    before = await sheet(table, player)
    await table.start(scenario=WITH_MAUD)
    await table.tap(player, "Play Maud", answer(await table.tap(player, "Join")))
    await table.slash(table.gm, "gm harm", who="Maud", amount=12)
    await table.slash(table.gm, "battle end")
    assert (await sheet(table, player)).wounds == before.wounds + (12 if is_linked else 0)


async def test_the_player_can_say_that_it_is_theirs_and_the_gm_cannot(table):
    player = table.players[0]
    await table.slash(player, "character create", line=MAUD)
    await table.start(scenario=WITH_MAUD)
    await table.slash(table.gm, "gm assign", character="Maud", player=player)
    assert (await table.fighter("Maud")).sheet_id is None
    assert "no such character" in refusal(await forged(table, table.gm, "f1:link:1:0:1"))
    await table.slash(player, "character edit", changes="CON 20")
    offer = answer(await table.slash(player, "battle join", character="Maud"))
    await table.tap(player, "Use my saved Maud", offer)
    maud = await table.fighter("Maud")
    assert (maud.sheet_id, maud.life) == (1, 20)


@pytest.mark.parametrize("meanwhile", ["award", "harm"])
async def test_the_edit_form_changes_only_what_was_edited(table, meanwhile):
    await form_party(table, f"{BRION}, gold 50")
    player = table.players[0]
    form = await table.slash(player, "character edit")
    typed = next(row["component"]["value"] for row in form.modal["components"] if row["label"] == "Sheet")
    if meanwhile == "award":
        await table.slash(table.gm, "party award", ap="100", gold="10", item="rope")
    else:
        await table.slash(table.gm, "gm harm", who="Brion", amount=5)
    await player.submit_modal(
        form, {"name": "Brion", "sheet": typed.replace("ST 22", "ST 23").replace("gold 50", "gold 30")}
    )
    now = await table.saved(player)
    expected = (100, 40, ["rope"], 0) if meanwhile == "award" else (0, 30, [], 5)
    assert (now.sheet.ap, now.gold, [item.name for item in now.items], now.sheet.wounds) == expected
    assert now.sheet.st == 23


@pytest.mark.parametrize("meanwhile", ["edit", "rest", "forget", "leave"])
async def test_a_change_while_a_battle_is_starting_reaches_it_or_the_start_is_refused(table, meanwhile):
    await form_party(table, BRION.replace("CON 14", "CON 9/14"))
    bot = table.env.bot
    gm = Actor(table.guild.id, table.channel.id, table.gm.id, 0)
    battle = read_typed_sides(("party", "orc MR 16"), None, await bot.runner.read(gm, company_for, ""), Reading())
    command, options = {
        "edit": ("character edit", {"changes": "great sword"}),
        "rest": ("party rest", {}),
        "forget": ("forget me", {"confirm": True}),
        "leave": ("party leave", {}),
    }[meanwhile]
    await table.slash(table.players[0], command, **options)
    if meanwhile == "edit":
        await bot.battles.start(gm, battle, StartOptions())
        assert (await table.fighter("Brion")).weapon.name == "great sword"
    else:
        before = await dump(table)
        with pytest.raises(Illegal, match=r"other wounds|no longer saved|Only Brion's player"):
            await bot.battles.start(gm, battle, StartOptions())
        assert await dump(table) == before


@pytest.fixture
async def two_battles(table):
    """Mira, wounded and with one potion, is in a battle in each of two threads."""
    await form_party(table, MIRA.replace("2 healing potions", "healing potion").replace("CON 9", "CON 50/90"))
    threads = [in_thread(table, name) for name in ("First", "Second")]
    for thread in threads:
        await thread.start("party vs rat MR 4")
    return threads


async def test_one_potion_is_drunk_once_in_two_battles(table, two_battles):
    first, second = two_battles
    player = table.players[0]
    await first.slash(player, "use", item="healing potion")
    assert "potion" in refusal(await second.slash(player, "use", item="healing potion"))
    assert "no longer there" in refusal(await table.slash(player, "party give", to="purse", item="healing potion"))
    await first.slash(table.gm, "battle undo")
    await second.slash(player, "use", item="healing potion")
    assert "potion" in refusal(await first.slash(player, "use", item="healing potion"))
    for thread in two_battles:
        await thread.slash(table.gm, "battle end")
    assert (await table.saved(player)).items == ()


@pytest.mark.parametrize("award", ["healing potion", "healing potion (heal 2D)", "2 Healing Potions"])
async def test_a_potion_that_is_awarded_after_the_last_was_drunk_is_kept(table, two_battles, award):
    player = table.players[0]
    await two_battles[0].slash(player, "use", item="healing potion")
    await table.slash(table.gm, "party award", item=award)
    for thread in two_battles:
        await thread.slash(table.gm, "battle end")
    [potions] = (await table.saved(player)).items
    assert (potions.count, potions.text) == (2 if award[0] == "2" else 1, "heal 2D")


@pytest.mark.parametrize("in_battle", ["cursed", "cured"])
async def test_a_condition_that_changed_after_a_battle_stays_so_when_it_is_ended_again(table, in_battle):
    await form_party(table)
    player = table.players[0]
    cures = in_battle == "cured"
    if cures:
        await table.slash(table.gm, "gm condition", who="Brion", effect="cursed")
    await table.start("party vs orc MR 16")
    await table.slash(table.gm, "gm condition", who="Brion", effect="cursed", remove=cures)
    await table.slash(table.gm, "battle end")
    await table.slash(table.gm, "gm condition", who="Brion", effect="cursed", remove=not cures)
    await table.slash(table.gm, "battle undo")
    await table.slash(table.gm, "battle end")
    assert len((await sheet(table, player)).conditions) == cures


async def test_con_and_hit_points_each_fall_by_themselves(table):
    await form_party(table, BOTH.replace("CON 14", "CON 9/14"))
    player = table.players[0]
    assert "down" not in said(await table.slash(player, "party show"))
    assert "Brion" in said(await table.slash(table.gm, "gm save", attribute="LK"))
    assert "Still down: Brion (0 hp)" in said(await table.slash(table.gm, "party rest"))
    saved = await table.saved(player)
    assert (saved.sheet.wounds, saved.hero.hp) == (0, 0)
    assert "Brion is down" in refusal(await table.slash(table.gm, "battle start", fight="party vs 2 orcs"))
    await table.start("party vs orc MR 16")
    assert (await table.fighter("Brion")).life == 14


@pytest.mark.parametrize("where", ["party", "battle"])
async def test_a_double_tap_saves_one_character_and_the_dice_are_seen_first(table, where):
    player = table.players[0]
    if where == "party":
        post = answer(await table.slash(table.gm, "party start"))
    else:
        await table.start("party vs orc MR 16")
        post = table.card
    offer = answer(await table.tap(player, "Join", post))
    table.dice.load(*[1, 2, 2] * 5, *[5, 6, 6] * 2, *[1, 2, 2] * 2)
    first = answer(await table.tap(player, "Roll up", offer))
    assert "These dice suit a rogue" in text(first) and "Warrior: -15 adds" in text(first)
    assert "None yet" in said(await table.slash(player, "character list"))
    table.dice.load(1, 2, 2, 3, 4, 4, *[1, 2, 2] * 3, *[5, 6, 6] * 2, *[1, 2, 2] * 2)
    second = answer(await table.tap(player, "Roll again", first))
    assert labels(second)[0] == "Keep as wizard" and "INT 17 · 5+6+6" in text(second)
    keep = next(c["custom_id"] for row in second.components for c in row["components"])
    for _ in range(2):
        again = await table.click(player, second, keep)
    assert "done already" in refusal(again)
    assert len((await dump(table))["characters"]) == 1
    assert ((await sheet(table, player)).type, (await sheet(table, player)).iq) == ("wizard", 17)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("use", {"item": "healing potion", "target": "Brion"}),
        ("cast", {"spell": "Poor Baby", "target": "Brion"}),
        ("character edit", {"name": "Brion", "changes": "CON 1/14"}),
        ("character rest", {"name": "Brion"}),
    ],
)
async def test_between_fights_only_the_gm_raises_the_fallen(table, command, options):
    await form_party(table, BRION.replace("CON 14", "CON 0/14"), MIRA)
    before = await dump(table)
    table.dice.load(5, 6)
    player = table.players[0 if "name" in options else 1]
    assert "GM" in refusal(await table.slash(player, command, **options))
    assert await dump(table) == before


async def test_the_gm_can_keep_resting_to_themselves(table):
    await form_party(table, MIRA.replace("CON 9", "CON 4/9"))
    player = table.players[0]
    await table.slash(table.gm, "party set", players_rest=False)
    assert "Who calls a rest: the GM" in said(await table.slash(player, "party set"))
    for command, options in (("party rest", {}), ("character rest", {}), ("character edit", {"changes": "CON 9/9"})):
        assert "the GM says when" in refusal(await table.slash(player, command, **options))
    assert "Only the party's GM" in refusal(await table.slash(player, "party set", players_rest=True))
    table.dice.load(1, 2)
    await table.slash(player, "use", item="healing")
    assert (await sheet(table, player)).wounds == 2
    await table.slash(table.gm, "party rest")
    assert (await sheet(table, player)).wounds == 0


async def test_with_no_party_the_gm_rests_all_who_fought_and_the_advice_after_a_loss_works(table):
    player = table.players[0]
    await table.start(scenario=WITH_MAUD)
    await table.join(player, BRION)
    await table.slash(table.gm, "gm harm", who="Brion", amount=4)
    await table.slash(table.gm, "gm harm", who="Maud", amount=6)
    await table.slash(table.gm, "battle end")
    rest = said(await table.tap(table.gm, "Rest", table.posts[-1]))
    assert "Brion gets back 4 CON (14/14)" in rest and "Maud gets back 6 CON (16/16)" in rest
    await table.slash(table.gm, "battle next", enemy="troll MR 40")
    assert [(await table.fighter(name)).life for name in ("Brion", "Maud")] == [14, 16]

    await table.slash(table.gm, "gm harm", who="party", amount=99)
    await table.slash(table.gm, "battle round")
    assert "/party rest revive: True" in refusal(await table.slash(table.gm, "battle next", enemy="rat MR 4"))
    assert "Only the GM" in refusal(await table.slash(player, "party rest", revive=True))
    await table.slash(table.gm, "party rest", revive=True)
    await table.slash(table.gm, "battle next", enemy="rat MR 4")
    assert [(await table.fighter(name)).life for name in ("Brion", "Maud")] == [14, 16]


async def test_a_loaned_character_that_is_kept_after_the_end_fights_on_as_its_sheet_is(table):
    player = table.players[0]
    await table.start(scenario=WITH_MAUD)
    await table.slash(player, "battle join", character="Maud")
    await table.slash(table.gm, "gm harm", who="Maud", amount=6)
    await table.slash(table.gm, "battle end")
    await table.slash(player, "character keep", name="Maud")
    assert (await sheet(table, player)).wounds == 6
    await table.slash(player, "character rest")
    await table.slash(table.gm, "battle next", enemy="troll MR 40")
    maud = await table.fighter("Maud")
    assert (maud.life, maud.sheet_id, maud.player) == (16, 1, player.id)
