"""Users who type and tap at random. The fixtures fail the test on any logged error or broken limit."""

import os
import re
from random import Random

import pytest

from bot.battle import log
from tests.cogs.test_hidden import everything, numbers
from tests.examples import BRION, CIRRETH
from tests.promises import commands
from tests.table import answer, controls, filled_at_random

STEPS, SEEDS = 120, int(os.environ.get("RANDOM_PLAYS", "2"))
FIGHTS = [
    "9 bandits led by Ada, level 3 bard, 9 hp vs 5 orcs, 1 ogre, 2 ghouls morale 9",
    "party vs chief MR 30 armor 9, 3 goblins MR 9 javelin",
    f"{CIRRETH}\n{BRION.replace('Brion', 'Olaf')} vs 2 imps MR 12 rear at far range",
    f"{CIRRETH}\n{BRION.replace('Brion', 'Olaf')} vs 2 imps MR 12 sling rear, ogre MR 40, 1/poison, roar (damage 1D)",
]
STANDARD = {3: {"combat": "standard"}}  # by fight
TEXTS = [
    "1",
    "0",
    "-2",
    "+3",
    "5 6",
    "6 5 1 vs 4 2",
    "1h",
    "LK",
    "yes",
    "2 orcs",
    "imp MR 8",
    "1 elf vs 2 orcs",
    "Ada, level 2 druid, 7 hp",
    "spear",
    "x",
]
RARE = ("forget", "battle end", "battle finish", "battle gm", "character delete", "battle odds")


async def value_for(table, chance, user, name, option):
    if option.get("choices"):
        return chance.choice(option["choices"])["value"]
    if (
        option.get("autocomplete")
        and chance.random() < 0.9
        and (offers := await user.autocomplete(table.channel, name, option["name"], ""))
    ):
        return chance.choice(offers)["value"]
    texts = FIGHTS if option["name"] == "fight" and "front" not in name else TEXTS
    return chance.choice(
        {3: texts, 4: [0, 1, 2, 3, 9, -1, 2**53 - 1], 5: [True, False], 6: table.players[:2]}[option["type"]]
    )


async def act_at_random(table, chance, user, known):
    tappable = [
        (m, c)
        for m in table.channel.history(viewer=user)[-4:]
        for c in controls(m)
        if c.get("label") != "Fight to the end"
    ]
    if tappable and chance.random() < 0.45:
        message, control = chance.choice(tappable)
        if "options" in control:
            return await user.select(
                message, [chance.choice(control["options"])["value"]], custom_id=control["custom_id"]
            )
        return await user.click(message, custom_id=control["custom_id"])
    name, options = chance.choice(known)
    wanted = [option for option in options if option["type"] <= 6 and (option["required"] or chance.random() < 0.2)]
    return await user.slash(
        table.channel, name, **{o["name"]: await value_for(table, chance, user, name, o) for o in wanted}
    )


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("fight", range(len(FIGHTS)))
async def test_every_interaction_is_answered_and_the_battle_can_always_go_on(table, fight, seed):
    chance, tree = Random(seed * 10 + fight), table.env.bot.tree
    known = [
        c
        for c in commands(c.to_dict(tree) for c in tree.get_commands())
        if not c[0].startswith((*RARE, "character import", "party import"))
    ]
    for player, line in zip(table.players, (BRION, CIRRETH.replace("Cirreth", "Tam")), strict=False):
        await table.slash(player, "character create", line=f"{line}\nd6: level 3 paladin, hp 20")
    for step in range(STEPS):
        if step == 0 or ((await table.state()).over and chance.random() < 0.3):
            await table.start(
                FIGHTS[fight],
                deadline=chance.choice(["off", "1h"]),
                hidden=chance.random() < 0.2,
                **STANDARD.get(fight, {}),
            )
            await table.slash(
                table.players[0], "battle join", character="Brion", **({} if fight else {"side": "Bandits"})
            )
        user = chance.choice([table.gm, table.gm, *table.players[:2]])
        result = await act_at_random(table, chance, user, known)
        if result.modal:
            result = await user.submit_modal(result, filled_at_random(result, chance, lambda _: chance.choice(TEXTS)))
        assert result.acknowledged and "went wrong" not in (answer(result).content if answer(result) else "")
        if chance.random() < 0.05:
            await table.env.advance_time(3600)
    record = await table.record()
    assert not await table.owed(), "everything was posted"
    if not (record.state.over or record.status.empty_side):
        await table.slash(table.gm, "battle round", anyway=True)
        assert (await table.record()).seq == record.seq + 1
    assert await table.file(await table.slash(table.gm, "battle log"))


SECRETS = {737, 313, 677, 419, 211}
HIDDEN_FOES = "party vs 2 ogres MR 737 armor 313 CA 677 adds 0 club 1D+211"
VILLAIN = "Vex, level 1 wizard, ST 12 DEX 12 LK 12 SPD 12 CON 419 INT 9 WIZ 737, 1D, armor 313"


class Ledger:
    """What a player's sheet must come to, worked out from each battle's standing events."""

    def __init__(self):
        self.battles = {}  # by channel: the wounds and AP that it has written

    async def note(self, table, name):
        record = await table.record()
        entries = await table.env.bot.battles.history(record)
        wounds = ap = 0
        for event in log.standing_events(entries):
            if event.kind == "tnt.save_rolled":
                wounds += event.blow.taken if event.blow and event.target == name else 0
                ap += event.ap if event.who == name else 0
            elif event.kind == "tnt.edited" and event.who == name and event.stat == "CON":
                wounds += int(event.old) - int(event.new)
        self.battles[table.channel.id] = (wounds, ap) if record.state.over else (0, 0)

    @property
    def totals(self):
        return tuple(map(sum, zip(*self.battles.values(), strict=True)))


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_a_hidden_campaign_keeps_its_secrets_and_its_books(table, seed):
    """Play, edits, undo and exports in any order. The sheet gets just what finished battles did."""
    chance, player, ledger = Random(seed), table.players[0], Ledger()
    await table.start(HIDDEN_FOES, hidden=True)
    await table.join(player, BRION.replace("CON 14", "CON 90000"))
    await table.slash(table.gm, "battle add", who=VILLAIN, side="Ogres")
    first_undoable = (await table.record()).seq
    seen = []
    for step in range(45):
        record = await table.record()
        foe = chance.choice(["Ogre 1", "Ogre 2", "Vex"])
        moves = [
            (player, "attack", {"target": foe}),
            (player, "save", {"attribute": "LK", "character": "Brion", "level": 0 if record.state.over else 2}),
            (player, "character edit", {"changes": f"DEX {chance.randrange(10, 30)}"}),
            (player, "character edit", {"changes": chance.choice(["spear", "great axe 5D+3"])}),
            (table.gm, "battle round", {}),
            (table.gm, "battle edit", {"who": foe, "stat": "ca", "value": "677"}),
            (table.gm, chance.choice(["gm harm", "gm heal"]), {"who": "Brion", "amount": chance.randrange(1, 9)}),
            (table.gm, "battle end", {}),
            *[(table.gm, "battle undo", {})] * (2 if record.last_step > first_undoable else 0),
        ]
        if step % 15 == 14 and not record.state.over:
            scenario = await table.file(await table.slash(table.gm, "battle export"))
            await table.slash(table.gm, "battle end")
            await ledger.note(table, "Brion")
            seen.append(await everything(table, player))
            table.channel = table.new_channel(f"after-{step}")
            await table.start(scenario=scenario)
            await table.slash(player, "battle join", character="Brion")
            first_undoable = (await table.record()).seq
        elif chance.random() < 0.2 and not record.state.over:
            await act_at_random(table, chance, player, [("adds", []), ("attack", []), ("character show", [])])
        else:
            user, command, options = chance.choice(moves)
            await table.slash(user, command, **options)
        await ledger.note(table, "Brion")
        sheet = (await table.saved(player, "Brion")).sheet
        assert (sheet.wounds, sheet.ap) == ledger.totals
    seen.append(await everything(table, player))
    # A player's own dice and wounds can come to any number, so those lines are left out.
    lines = [line for line in "\n".join(seen).splitlines() if not re.search("AP|CON \\d+/90000|Brion for", line)]
    assert [line for line in lines if numbers(line) & SECRETS and not line.startswith("{")] == []
