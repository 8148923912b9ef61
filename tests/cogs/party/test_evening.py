"""An evening's play, from no characters to a second fight."""

from collections import Counter

from tests.parties import in_thread, roll_up, sheet
from tests.table import Table, answer, said, text

STURDY = [6, 6, 5] * 9  # 17 in every attribute, and 170 gold


async def test_three_players_play_an_evening_and_none_types_more_than_two_commands(table, monkeypatch):
    typed = Counter()
    slash = Table.slash

    async def counting(self, user, command, /, **options):
        typed[user.name] += 1
        return await slash(self, user, command, **options)

    monkeypatch.setattr(Table, "slash", counting)
    gm = table.gm
    warrior, wizard, rogue = players = table.players[:3]

    invitation = answer(await table.slash(gm, "party start", name="Iron Rats"))
    for player, calling in zip(players, ("warrior", "wizard", "rogue"), strict=True):
        table.dice.load(*STURDY)
        await roll_up(table, player, answer(await table.tap(player, "Join", invitation)), calling)
    assert text(answer(await table.slash(gm, "party show"))).count("CON 17/17") == 3

    trap = answer(await table.slash(gm, "gm save", attribute="LK", level=2, damage="2d6"))
    table.dice.load(1, 2, 4, 5)
    await table.tap(warrior, "Roll", trap)
    await table.restart()
    table.dice.load(5, 6, 5, 6)
    await table.tap(wizard, "Roll", trap)
    await table.tap(gm, "GM: roll the rest", trap)
    assert [(await sheet(table, player)).wounds for player in players] == [9, 0, 0]

    thread = in_thread(table, "The cellar")
    await thread.start("party vs rat MR 6")
    assert [seat.player for seat in (await thread.record()).seats] == [*(player.id for player in players), None]
    await thread.on_panel(wizard, "Hold")
    await thread.on_panel(rogue, "Hold")
    table.dice.load(5, 6, 4, 4, 4)
    await thread.on_panel(warrior, "Rat")
    assert (await thread.state()).winner == "Iron Rats"
    end = thread.posts[-1]

    loot = answer(await table.slash(gm, "party award", ap="600", gold="90"))
    await table.slash(gm, "character edit", name="p2", changes="spells: Poor Baby")
    assert [(await table.saved(player)).gold for player in players] == [200, 200, 200]

    wounds = (await sheet(table, warrior)).wounds
    table.dice.load(5, 6)
    assert "casts Poor Baby" in said(await table.slash(wizard, "cast", spell="Poor Baby", target="p1", points=5))
    assert ((await sheet(table, warrior)).wounds, (await sheet(table, wizard)).wiz_spent) == (wounds - 5, 10)

    picked = await table.tap(warrior, "ST +1", answer(await table.tap(warrior, "Spend AP", loot)))
    await table.tap(warrior, "Confirm", answer(picked))
    await table.restart()

    await gm.submit_modal(await thread.tap(gm, "Next fight", end), {"enemy": "2 goblins MR 10"})
    again = await thread.fighter("p1")
    assert (again.sheet.st, again.life, (await thread.fighter("p2")).wiz) == (18, 22 - wounds, 7)
    await thread.gm_tap("Fight to the end")
    assert (await thread.state()).over
    await thread.tap(gm, "Rest", thread.posts[-1])
    assert [(await sheet(table, player)).wounds for player in players] == [0, 0, 0]
    assert {name: count for name, count in typed.items() if name != "gm"} == {"p2": 1}
