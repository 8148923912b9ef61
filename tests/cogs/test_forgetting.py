"""`/forget me` leaves nothing that a user wrote in any table or file, and changes nothing that others wrote."""

import json
import re

import pytest
from sqlalchemy import select

from bot.codec import FORMAT
from bot.forgetting import Eraser, Sheets
from bot.storage import packing
from bot.storage.tables import metadata
from tests.cogs.test_guards import dump
from tests.examples import BRION, CIRRETH
from tests.parties import ANSELM, bands, form_party, in_thread, sheet
from tests.stored_shapes import all_codecs, stored_samples
from tests.table import HOUR, said, text

# Whatever is the user's begins with Zq.
SHEET = (
    "Zqname, level 2 wizard, ST 22 DEX 16 LK 16 SPD 16 CON 400 INT 30 WIZ 90, Zqblade 3D+1, mail, "
    "talents: Zqtalent 18, spells: Zqspell (level 1, cost 1, Zqlabel), items: 3 Zqsalves (heal 1D)\n"
    "note: Zqnote of the guild\nd6: level 3 bard, hp 90\nd6 note: Zqhero"
)


async def everything_stored(table):
    """Every value of every table, with what is compressed unpacked."""
    async with table.env.bot.database.connect() as connection:
        rows = [row for stored in metadata.tables.values() for row in await connection.execute(select(stored))]
    parts = [part for row in rows for value in row for part in str(value).split("\r")]
    packed = [part for part in parts if part[:1] == "z" and part[1:2].isdecimal()]
    assert packed, "some values are compressed"
    return "\n".join([*set(parts) - set(packed), *map(packing.unpack, packed)]).lower()


def without_packed(file):
    """Base 64 spells anything by chance."""
    return re.sub(rb"[A-Za-z0-9+/]{60,}", b"", file.read_bytes())


async def check_forgotten(table, user):
    assert "zq" in await everything_stored(table)
    await table.slash(user, "forget me", confirm=True)
    await table.env.advance_time(HOUR)
    stored = await everything_stored(table)
    assert [line[max(0, line.find("zq") - 80) :][:120] for line in stored.splitlines() if "zq" in line] == []
    assert str(user.id) not in stored
    if path := table.env.bot.database.path:
        for file in path.parent.glob(f"{path.name}*"):
            assert [trace for trace in (b"Zq", str(user.id).encode()) if trace in without_packed(file)] == [], file


async def test_a_players_words_go_from_sheets_battles_and_the_chronicle(table):
    player = table.guild.add_member(table.env.create_user("Zquser"))
    table.players.insert(0, player)
    await form_party(table, SHEET, f"{CIRRETH.replace('CON 10', 'CON 400')}, items: rope, note: keeps a diary")
    await table.slash(player, "library add", entry="Zqbeast HD 3")
    await table.slash(player, "encounter save", name="Zqden", fight="2 orcs vs 3 elves", intro="Zqintro", loot="Zqloot")
    await table.slash(
        player, "character edit", changes="items: rope, Zqtrinket", portrait="https://example.com/Zqface.png"
    )
    await table.slash(table.gm, "gm harm", who="Zqname", amount=9)
    await table.slash(player, "use", item="Zqsalves", say="Zqgulp, and Zqgulp again.")
    await table.slash(player, "save", attribute="Zqtalent", say="Zqsave")
    await table.slash(table.gm, "gm save", attribute="LK", who="Zqname")
    d6 = in_thread(table, "Field")
    await d6.start("party and 9 elves vs 30 orcs")
    for words in ("Zqidea, and\n\nZqmore of it", "Zqsecond idea"):
        await d6.slash(player, "stunt", stunt=words)
        await d6.slash(table.gm, "gm rule", effect="guard")
        await d6.slash(table.gm, "battle round", multiplier=1)
    await d6.slash(player, "stunt", stunt="Zqunanswered")
    await d6.slash(table.gm, "gm harm", who="Zqname", amount=1)
    await d6.slash(table.gm, "battle undo")
    assert "Zqname guards: “Zqsecond idea”" in d6.story
    await d6.slash(table.gm, "battle end")
    await table.start("party vs 40 rats MR 2 level 90")
    await table.slash(player, "character edit", rename="Zqrenamed", changes="note: Zqlater")
    await table.slash(player, "stunt", stunt="Zqstunt from the   Zqrafters", attribute="DEX")
    await table.slash(player, "cast", spell="Zqspell", target="Rat 1", say="*Zqshout!*\n\nZqmore")
    await table.slash(table.gm, "gm save", attribute="LK")
    await table.slash(table.players[1], "hold", say="I stand fast.")
    await table.slash(table.gm, "battle undo")
    await check_forgotten(table, player)

    stored = await everything_stored(table)
    assert [
        kept for kept in ("cirreth", "keeps a diary", "i stand fast.", "iron rats", "rope") if kept not in stored
    ] == []
    assert (await table.saved(table.players[1])).items[0].name == "rope"
    assert "Forgotten" in await table.file(await table.slash(table.gm, "party log"))
    for _ in range(2):
        await table.slash(table.gm, "battle undo")
    await table.slash(table.gm, "battle round")
    await table.slash(table.gm, "battle end")
    assert (await table.state()).over and "Zq" not in await table.file(await table.slash(table.gm, "battle log"))


@pytest.mark.parametrize("has_co_gm", [False, True])
async def test_a_gms_words_go_and_the_party_keeps_all_that_it_has(table, has_co_gm):
    gm = table.gm = table.guild.add_member(table.env.create_user("Zqgm"))
    player, helper = table.players[:2]
    await table.slash(gm, "party start", name="Iron Rats")
    await table.slash(
        player, "character create", line=f"{CIRRETH}, note: keeps a diary\nd6: {ANSELM.partition(', ')[2]}"
    )
    await table.slash(player, "party join")
    if has_co_gm:
        await table.slash(gm, "party gm", user=helper)
    await table.slash(gm, "party hire", name="Bob")
    await table.slash(gm, "party award", gold="10", item="2 torches")
    await table.slash(gm, "party band", name="Red Fang", troops="9 snarks HD 2, 3 orcs", leader="Cirreth")
    await table.slash(gm, "party band", name="Red Fang", troops="2 ogres, note: Zqband")
    for name in ("Cirreth", "Bob"):
        await table.slash(gm, "character edit", name=name, changes=f"note: Zq{name}")
    await table.slash(gm, "library add", entry="Zqtroll MR 60")
    await table.slash(gm, "encounter save", name="Zqden", fight="Red Fang vs 4 orcs", intro="Zqintro", loot="Zqloot")
    d6 = in_thread(table, "Field")
    await d6.slash(gm, "encounter start", name="Zqden", deadline="daily 20:00 Europe/Berlin")
    await d6.slash(gm, "gm say", words="Zqwords")
    await d6.slash(gm, "gm grant", hero="Cirreth", effect="strike", reason="Zqreason")
    await table.start("party vs troll MR 60, note: Zqsecret\n40 rats MR 2")
    troops = [(troop.name, troop.count) for troop in (await d6.state()).troops]

    await check_forgotten(table, gm)
    assert (await table.saved(player)).gold == 5 and "keeps a diary" in str(await table.state())
    assert [(troop.name, troop.count) for troop in (await d6.state()).troops] == troops
    if not has_co_gm:
        [waiting] = [post for post in table.posts if "has lost its GM" in text(post)]
        helper = player
        await table.tap(helper, "Take over", waiting)
    assert "is now the party's GM" in table.story and (await table.fighter("Bob")).player == helper.id
    await d6.slash(helper, "battle finish")
    await table.slash(helper, "battle finish")
    assert (await d6.state()).over and (await table.state()).over
    assert "Red Fang" in said(await table.slash(helper, "party band"))


@pytest.mark.parametrize("name", ["Fang", "Max", "hold"])
async def test_a_character_goes_by_identity_and_what_others_wrote_stays(table, name):
    player, friend = table.players[:2]
    await form_party(table, f"{BRION.replace('Brion', name)}, items: lantern", CIRRETH)
    await table.slash(table.gm, "party band", name=f"Red {name}", troops="9 orcs")
    await table.slash(table.gm, "party award", who="Cirreth", item="lantern")
    await table.slash(table.gm, "party award", who=name, item="jade idol", gold="7")
    await table.start("party vs troll MR 200 1D adds 0")
    await table.slash(table.gm, "gm say", words=f"{name} is brave.")
    await table.slash(player, "hold", say="Charge!")
    await table.slash(friend, "hold", say="Charge!")
    before = await sheet(table, friend)

    await table.slash(player, "forget me", confirm=True)
    log = await table.file(await table.slash(table.gm, "battle log"))
    chronicle = await table.file(await table.slash(table.gm, "party log"))
    assert await sheet(table, friend) == before and await bands(table) == {f"Red {name}": "9 orcs"}
    assert log.count("Charge!") == 1 and f"{name} is brave." in log
    assert "1 jade idol" in chronicle and "gets 7 gold" in chronicle and "Forgotten 1" in chronicle
    assert f"**{name}**" not in log + chronicle
    assert name not in [fighter.name for fighter in (await table.state()).fighters]
    await table.slash(table.gm, "battle finish")
    assert (await table.state()).over


async def test_a_character_that_was_deleted_earlier_goes_too_and_its_namesake_stays(table):
    player, friend = table.players[:2]
    await form_party(table, f"{BRION.replace('Brion', 'Zqname')}, note: Zqnote")
    await table.start("party vs 40 rats MR 2")
    await table.slash(table.gm, "gm harm", who="Zqname", amount=3)
    await table.slash(table.gm, "battle end")
    await table.slash(player, "character delete", name="Zqname")
    await table.slash(player, "character create", line=BRION)
    await table.slash(player, "party join")
    await table.slash(player, "party leave")
    await table.slash(friend, "character create", line=BRION)
    await table.slash(friend, "party join")
    await table.slash(table.gm, "party award", gold="9")

    await check_forgotten(table, player)
    chronicle = await table.file(await table.slash(table.gm, "party log"))
    assert chronicle.count("**Brion** joins") == 1 and "**Brion** gets 9 gold" in chronicle
    assert "loses 3 CON (11/14)" in chronicle


async def test_a_monster_of_the_same_name_stays_in_the_chronicle(table):
    await form_party(table, BRION.replace("Brion", "Wolf"), CIRRETH)
    await table.start("Cirreth vs wolf MR 10")
    await table.slash(table.gm, "battle end")
    await table.slash(table.players[0], "forget me", confirm=True)
    assert (await table.file(await table.slash(table.gm, "party log"))).count("Cirreth v Wolf") == 2


async def test_a_lone_players_battles_lose_their_partys_name_and_its_hirelings(table):
    player = table.players[0]
    await table.slash(player, "character create", line=BRION)
    await table.slash(player, "party award", gold="5")
    await table.slash(player, "party hire", name="Zqbob")
    await table.slash(player, "party set", name="Zqsquad")
    await table.slash(player, "fight", fight="party vs 40 rats MR 2")
    await check_forgotten(table, player)


async def test_a_lone_players_party_goes_with_them(table):
    empty = await dump(table)
    player = table.players[0]
    await table.slash(player, "character create", line=BRION)
    await table.slash(player, "party award", gold="9", who="purse")
    await table.slash(player, "party hire", name="Bob")
    await table.slash(player, "party band", name="Pack", troops="3 wolves")
    await table.slash(player, "gm save", attribute="LK")
    await table.slash(player, "forget me", confirm=True)
    assert await dump(table) == empty


def test_no_tag_of_the_programs_is_ever_taken_for_a_users_text():
    """Every string that can be stored is at once the user's name, their gear and their words. All must still load."""
    codecs = all_codecs()
    for what in ("battle", "action", "history", "campaign entry"):
        samples = stored_samples()[what]
        tags = sorted(set(re.findall(r'"([a-z_. -]+)"', json.dumps(samples))))
        eraser = Eraser(5, Sheets({9}, ()))
        theirs = [{"name": tag, "sheet_id": 9, "player": 5} for tag in tags]
        gear = {"name": "Z", "sheet_id": 9, "player": 5, "items": [{"name": tag} for tag in tags]}
        said = [{"say": tag} for tag in tags]
        eraser.read_battle_entry(1, 5, said, [], [{"data": {"fighters": [*theirs, gear]}}])
        changed = 0
        for sample in samples:
            stored = json.dumps({"format": FORMAT, "data": sample}, separators=(",", ":"))
            rewritten = eraser.rewrite(1, stored)
            changed += rewritten != stored
            codecs[what].load(rewritten)
        assert changed
