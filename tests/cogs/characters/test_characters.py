from tests.examples import BRION, CIRRETH
from tests.table import answer, labels, refusal, said, text


async def test_a_sheet_shows_what_is_worked_out(table):
    shown = said(await table.slash(table.gm, "character create", line=BRION))
    assert "CA 18 · 24 adds · armour 36" in shown and "war hammer 5D+1" in shown
    assert "already have" in refusal(await table.slash(table.gm, "character create", line=BRION))
    assert "no such character" in refusal(await table.slash(table.players[0], "character show", name="Brion"))


async def test_the_forms_create_and_edit(table):
    form = await table.slash(table.gm, "character create")
    await table.gm.submit_modal(form, {"name": "Brion", "sheet": BRION.partition(", ")[2]})
    form = await table.slash(table.gm, "character edit")
    sheet = form.modal["components"][1]["component"]["value"]
    assert "CA 18 · 26 adds" in said(
        await table.gm.submit_modal(form, {"name": "Brion II", "sheet": sheet.replace("ST 22", "ST 24")})
    )
    edited = said(await table.slash(table.gm, "character edit", changes="level 3, CON 9/14", rename="Bri"))
    assert "Bri\nLevel 3 Warrior\nCA 18 · 27 adds" in edited and "CON 9/14" in edited


async def test_export_delete_and_import_lose_nothing(table):
    for line in (BRION, f"{CIRRETH}\ntalents: Acrobatics 18\nd6: level 2 thief, hp 5/9"):
        await table.slash(table.gm, "character create", line=line)
    before = [said(await table.slash(table.gm, "character show", name=name)) for name in ("Brion", "Cirreth")]
    file = ("mine.yaml", (await table.file(await table.slash(table.gm, "character export"))).encode())
    assert "whole name" in refusal(await table.slash(table.gm, "character delete", name="Bri"))
    await table.slash(table.gm, "character delete", name="brion")
    assert "already have" in refusal(await table.slash(table.gm, "character import", file=file))
    assert "Brion" not in said(await table.slash(table.gm, "character list"))
    await table.slash(table.gm, "character import", file=file, replace=True)
    assert [said(await table.slash(table.gm, "character show", name=name)) for name in ("Brion", "Cirreth")] == before


async def test_join_brings_the_character_in_use_and_a_second_tap_asks(table):
    player = table.players[0]
    for line in (BRION, CIRRETH):
        await table.slash(player, "character create", line=line)
    await table.slash(player, "character use", name="Brion")
    await table.start("party vs ogre MR 50")
    await table.tap(player, "Join")
    assert "⏳ Brion ▰" in text(table.card)
    offer = answer(await table.tap(player, "Join"))
    assert labels(offer) == ["Bring Cirreth", "Roll up a character", "Type or paste a sheet"]
    assert "already in this battle" in refusal(await table.slash(player, "battle join", character="Brion"))
    await table.tap(player, "Bring Cirreth", offer)
    assert text(table.card).count("⏳") == 2


async def test_joining_by_form_saves_the_sheet_unless_it_is_refused(table):
    await table.start("party vs ogre MR 50")
    player = table.players[0]
    form = await table.tap(player, "Type or paste a sheet", answer(await table.tap(player, "Join")))
    refused = await player.submit_modal(form, {"name": "Ogre", "sheet": BRION.partition(", ")[2]})
    assert "is taken" in refusal(refused) and "None yet" in said(await table.slash(player, "character list"))
    form = await table.tap(player, "Fix it", answer(refused))
    await player.submit_modal(form, {"name": "Brion", "sheet": BRION.partition(", ")[2]})
    assert "⏳ Brion" in text(table.card) and "Brion · T&T" in said(await table.slash(player, "character list"))
