"""Whatever a release stored still opens."""

import json
from dataclasses import field, fields, make_dataclass

import discord
import pytest
import yaml

from bot import codec
from bot.battle.journal import SETUP
from bot.battle.model import Setup
from bot.client import create_bot
from bot.games.tnt.powers import with_powers
from bot.storage.migrations.format_4_values import upgraded
from tests.dice import LoadedDice
from tests.examples import like
from tests.frozen_database import lay_down
from tests.promises import FIXTURES, lay_table
from tests.simulator import Simulator
from tests.stored_shapes import all_codecs, unreadable
from tests.table import answer, labels, said, text

FORMATS = sorted(int(path.stem.removeprefix("format-")) for path in FIXTURES.glob("format-*.db"))


def frozen_samples(number):
    return json.loads((FIXTURES / f"format-{number}.samples.json").read_text())


def test_every_earlier_format_is_frozen():
    assert set(FORMATS) >= {1, 2, 3, 4, *range(1, codec.FORMAT)}


@pytest.mark.parametrize("number", FORMATS)
def test_every_stored_shape_is_read_whole(number):
    assert list(unreadable(frozen_samples(number), number, all_codecs())) == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"), [("gm", "host", "is refused"), ("hidden", "veiled", "is not kept whole")]
)
def test_a_stored_field_can_be_renamed_with_an_upgrade_and_not_without(old, new, complaint):
    renamed = make_dataclass(
        "Setup", [(new if f.name == old else f.name, f.type, field(default=f.default)) for f in fields(Setup)]
    )
    codecs = all_codecs() | {SETUP.what: codec.Codec(SETUP.what, renamed)}
    samples = frozen_samples(1)
    [found] = unreadable(samples, 1, codecs)
    assert found.startswith(f"a stored battle set-up {complaint}")

    def upgrade(what, data, stored_format):
        data = upgraded(what, data, stored_format)
        return {new if key == old else key: value for key, value in data.items()} if what == SETUP.what else data

    assert list(unreadable(samples, 1, codecs, upgrade)) == []


async def tap_old(table, user, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return await table.tap(
        user, "Old", await table.env.bot.get_channel(table.channel.id).send("An old post", view=view)
    )


@pytest.mark.parametrize("number", FORMATS)
async def test_a_frozen_database_opens_continues_and_undoes(number, database_url, tmp_path, monkeypatch, logged_errors):
    frozen = json.loads((FIXTURES / f"format-{number}.json").read_text())
    url = database_url
    monkeypatch.chdir(tmp_path)  # where PostgreSQL's backup goes
    await lay_down(FIXTURES / f"format-{number}.db", url, tmp_path)
    async with Simulator(create_bot(url, dice=LoadedDice())) as env:
        table, channels = await lay_table(env, url, None)
        await env.advance_time(3600)
        player = table.players[0]
        exported = await table.file(await table.slash(player, "character export"))
        assert yaml.safe_load(exported) == yaml.safe_load(frozen["sheets"])
        assert "Half shield in flight: off" in said(await table.slash(player, "settings"))
        for command, shown in frozen.get("answers", {}).items():
            now = answer(await table.slash(table.gm, command))
            gained = [label for label in labels(now) if label not in shown.splitlines()]
            assert text(now) == "\n".join([shown, *gained])
        played = [name for name in channels if name in frozen]  # an earlier format had fewer kinds of battle
        for name in reversed(played):  # one sheet fought in them all, so the last end is taken back first
            table.channel = channels[name]
            await continue_and_undo(table, frozen[name], may_reopen=(number, name) != (2, "tnt-finished"))
        for name in played:
            table.channel = channels[name]
            await table.slash(table.gm, "battle finish")
            assert (await table.state()).over
        table.channel = table.new_channel("new")
        await table.slash(table.gm, "encounter start", name="Warren")
        assert "Orcs v Kobolds" in text(table.card)
    env.raise_errors()


async def continue_and_undo(table, frozen, may_reopen):
    """In format 2's, a party's member fought in a battle that was not the party's, and that one stays ended."""
    assert table.channel.id == frozen["id"]
    assert like(await table.log(), frozen["log"]) == frozen["log"]
    assert "## " in await table.file(await table.slash(table.gm, "battle log"))
    before, buttons = await table.state(), frozen["buttons"]
    if before.over:
        assert await table.file(await tap_old(table, table.players[0], buttons["Log"]))
        undone = said(await table.slash(table.gm, "battle undo"))
        assert (await table.state()).over != may_reopen
        assert "Taken back from the sheet" in table.story if may_reopen else "nothing was done" in undone
    else:
        move = next(custom_id for label, custom_id in buttons.items() if label.startswith(("Hold", "Guard:")))
        await tap_old(table, table.players[0], move)
        assert len((await table.log())["rounds"]) == len(frozen["log"]["rounds"]) + 1
        await table.slash(table.gm, "battle undo")
        assert await table.state() == with_powers(before)  # format 1's spells are looked up by the first step
