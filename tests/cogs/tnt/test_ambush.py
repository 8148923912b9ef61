"""The Lone Delver's five turns, through slash commands and buttons, as five players and a GM."""

import re

from tests.examples import AMBUSH, like, read
from tests.table import answer, labels, said, text

SCRIPT, EXPECTED = read(AMBUSH.name), read("tnt-goblin-ambush.expect.yaml")
GOBLINS = ["Leader", "Sergeant", *(f"Soldier {number}" for number in range(1, 9))]


def faces(order):
    return [face for key in ("speed_roll", "roll", "damage_roll") for face in order.get(key, ())]


def target(order):
    return order.get("attack") or order.get("shoot") or order.get("pursue")


async def aim_the_goblins(table, orders, command):
    for name in dict.fromkeys(map(target, orders)):
        who = ", ".join(order["who"] for order in orders if target(order) == name)
        await table.slash(table.gm, command, who=who, foe=name)


async def take_turn(table, player, order):
    adds = order.get("adds", {})
    defend = ", ".join(f"{foe} {points}" for foe, points in adds.get("defend", {}).items()) or "0"
    table.dice.load(*faces(order))
    if "cast" in order:
        await table.press(player, order["target"], answer(await table.on_panel(player, "Take That You Fiend")))
    elif "pursue" in order:
        await table.press(player, order["pursue"], answer(await table.tap(player, "My turn")))
    elif target(order):
        result = await table.slash(player, "attack", target=target(order), attack=adds.get("attack", 0), defend=defend)
        assert not answer(result).ephemeral, said(result)
    else:
        await table.slash(player, "hold", defend=defend)
    assert not table.dice.faces


async def test_the_goblin_ambush(table):
    await table.start(scenario=AMBUSH.read_text())
    assert "here the dice are live" in table.story
    players = dict(zip(EXPECTED["ap"], table.players, strict=True))
    for name, player in players.items():
        await table.press(player, f"Play {name}", answer(await table.tap(player, "Join")))
    await table.slash(table.gm, "battle set", auto_close=False)
    await table.slash(table.gm, "gm range", distance="near")
    seen = table.posts[-1].id
    shown = []
    for turn in SCRIPT["rounds"]:
        delvers = [order for order in turn["orders"] if order["who"] in players]
        goblins = sorted((o for o in turn["orders"] if o not in delvers), key=lambda o: GOBLINS.index(o["who"]))
        if "flee" in turn:
            await table.gm_tap("Goblins flee")
        await aim_the_goblins(table, goblins, "gm aim")
        for order in delvers:
            await take_turn(table, players[order["who"]], order)
        for name in sorted(players.keys() - {order["who"] for order in delvers}):
            await table.on_panel(players[name], "Hold")
        table.dice.load(*(face for order in goblins for face in faces(order)))
        await table.gm_tap("Close turn")
        assert not table.dice.faces
        turn_posts = text(*(post for post in table.posts if post.id > seen))
        seen = table.posts[-1].id
        shown.append(len(re.findall(r"(?m)^🎲 \d\+\d.* = \d+, needed \d+", turn_posts)))

    log = await table.log()
    assert shown == [len(played["rolls"]) for played in log["rounds"]], "every roll is posted with its sum"
    for rounds in (log["rounds"], EXPECTED["rounds"]):
        for played in rounds:
            played["rolls"].sort(key=lambda roll: GOBLINS.index(roll["who"]) if roll["who"] in GOBLINS else -1)
    assert like(log, EXPECTED) == EXPECTED
    assert list(log["ap"].values()) == [83, 39, 25, 48, 25]
    assert "Brion: 83 AP" in table.story and "170 MR of foes would give Delvers 34 AP each" in table.story
    assert "Log" in labels(table.posts[-2])
