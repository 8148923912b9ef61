"""Names stay text, servers stay apart, data can be deleted, and faults are told plainly."""

import asyncio
import re

import discord
import pytest
from markdown_it import MarkdownIt
from sqlalchemy import select

from bot.storage.tables import metadata
from cogs.kit import router
from cogs.kit.taps import HANDLERS
from tests.examples import BRION
from tests.promises import commands
from tests.table import Table, answer, refusal, said

HOSTILE = [
    "@everyone",
    "<@&1>",
    "**x",
    "||x||",
    "https://example.com/a",
    "[a](b)",
    "`x``",
    "# x",
    "🐉" * 100,
    "x'); DROP TABLE battles;--",
]
MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")


def check_plain(marked):
    """Nothing is marked up but our own bold and headings, and nothing is live."""
    kinds = {child.type for token in MARKDOWN.parse(marked) for child in token.children or ()}
    assert kinds <= {"text", "softbreak", "hardbreak", "strong_open", "strong_close"}, marked
    assert not re.search(r"@everyone|<@&|(?<!\\)\||://|(?<!\\)\*\*x", marked.replace("**x'", "")), marked


@pytest.mark.parametrize("name", HOSTILE, ids=lambda name: ascii(name[:12]))
@pytest.mark.parametrize(
    ("fight", "side"),
    [
        ("9 bandits led by Ada, level 3 bard, 9 hp vs 9 orcs", "Bandits"),
        (f"{BRION}, items: salve (heal 1D), spells: Whammy vs ogre MR 50", None),
    ],
    ids=["d6", "tnt"],
)
async def test_a_name_stays_plain_text(table, fight, side, name):
    await table.start(fight)
    for who in ("Ada", "orcs", "Orcs") if side else ("Brion",):
        await table.slash(table.gm, "battle edit", who=who, stat="name", value=name)
    await table.slash(table.gm, "gm assign", character=name, player=table.players[0])
    await table.slash(table.players[0], "attack", target="ogre", say=name)
    await table.slash(table.players[0], "adds")
    await table.slash(table.gm, "battle remove", who=f"no {name}")
    await table.gm.autocomplete(table.channel, "battle edit", "who", "")
    await table.slash(table.gm, "battle finish")
    log = await table.file(await table.slash(table.gm, "battle log"))
    shown = [part for m in table.channel.history() for e in m.embeds for part in (e.title, e.description)]
    for marked in filter(None, [log, *shown, *(message.content for message in table.channel.history())]):
        check_plain(marked)
    assert name in MARKDOWN.render(log).replace("\u200b", "").replace("&lt;", "<").replace("&gt;", ">").replace(
        "&amp;", "&"
    )
    assert {user for users in table.pings for user in users} <= {table.players[0].id}, "only whoever is awaited"


async def forged(table, user, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Tap", custom_id=custom_id))
    view.stop()
    return await table.tap(user, "Tap", await table.env.bot.get_channel(table.channel.id).send("Here", view=view))


async def dump(table):
    async with table.env.bot.database.connect() as connection:
        return {
            name: sorted(map(repr, await connection.execute(select(stored))))
            for name, stored in metadata.tables.items()
        }


async def test_nothing_of_one_server_is_reached_from_another(table):
    await table.slash(table.gm, "character create", line=BRION.replace("Brion", "Olaf"))
    await table.slash(table.gm, "encounter save", name="Warren", fight="12 orcs vs 6 kobolds")
    await table.start(f"{BRION} vs ogre MR 50")
    other = Table(table.env, table.database_url, table.dice)
    same_user = other.guild.add_member(table.gm.user, roles=[other.guild.roles["Managers"]])
    await other.start("party vs rat MR 2")
    before = await dump(table)
    for verb in sorted(HANDLERS.keys() - {"help", "party-start"}):
        result = await forged(other, same_user, f"f1:{verb}:1:0:{'Warren' if verb == 'encounter' else '1.1'}")
        shown = str(result.modal) if result.modal else refusal(result)
        assert not re.search("Olaf|Ogre|Brion ·", shown), verb
    assert "no such character" in refusal(await forged(other, same_user, "f1:enlist:2:0:1.0"))
    for command in ("battle end", "battle move"):
        assert "no battle with that number on this server" in refusal(await other.slash(same_user, command, battle="1"))
    assert [choice["value"] for choice in await same_user.autocomplete(other.channel, "battle move", "battle", "")] == [
        "2 in #battle"
    ]
    assert await dump(table) == before


@pytest.mark.parametrize("fight", ["12 orcs vs 9 bandits", f"{BRION} vs ogre MR 50"])
async def test_an_id_that_was_never_posted_is_refused_without_an_error(table, fight):
    await table.start(fight)
    before = await dump(table)
    with_no_argument = {"next", "finish", "gm-end-now", "rule-form", "party-start"}
    for verb in sorted(HANDLERS.keys() - with_no_argument):
        for argument in ("99.99", "x"):
            result = await forged(table, table.gm, f"f1:{verb}:1:0:{argument}")
            assert result.modal or answer(result).ephemeral, verb
    for custom_id in ("f2:next:1:1:", "f1:dance:1:1:", f"f1:next:{10**17}:1:"):
        assert refusal(await forged(table, table.gm, custom_id))
    assert await dump(table) == before


@pytest.mark.parametrize("custom_id", ["f1:fiend:1:1:0.1", "f0:next", "f1:flee:1:0:"])
async def test_a_button_that_is_no_longer_known_is_out_of_date_and_leads_on(table, custom_id):
    told = await forged(table, table.gm, "f1:dance:0:0:")
    assert refusal(told) == "That button is out of date, so nothing was done.\nWhat next?"
    await table.start("90 orcs vs 90 bandits")
    told = await forged(table, table.gm, custom_id)
    assert refusal(told).startswith("That button is out of date")
    await table.tap(table.gm, "Next round", answer(told))
    assert len((await table.log())["rounds"]) == 1


async def test_a_user_deletes_their_data_and_a_manager_the_servers(table):
    player = table.players[0]
    other = Table(table.env, table.database_url, table.dice)
    await other.start("12 orcs vs 9 bandits")
    elsewhere = await dump(table)
    await table.slash(player, "character create", line=BRION)
    await table.slash(player, "encounter save", name="Mine", fight="1 orc vs 1 elf")
    await table.start("party vs ogre MR 9 1D armor 99", deadline="1h")
    await table.tap(player, "Join")
    await table.on_panel(player, "Hold")
    await table.slash(table.gm, "battle round")
    assert "Nothing was deleted" in refusal(await table.slash(player, "forget me", confirm=False))
    assert str(player.id) in str(await dump(table))
    await table.slash(player, "forget me", confirm=True)
    assert str(player.id) not in str(await dump(table))
    await table.slash(table.gm, "battle round")
    assert (await table.state()).turn == 3
    assert "Manage Server" in refusal(await table.slash(table.gm, "forget server", confirm=True))
    await table.slash(table.manager, "forget server", confirm=True)
    await table.env.advance_time(7200)
    assert await dump(table) == elsewhere


async def test_a_full_disk_is_told_plainly_and_changes_nothing(table):
    database = table.env.bot.database
    if not database.is_sqlite:
        pytest.skip("the cap on pages is SQLite's")
    await table.start("200 imps MR 5 vs 200 rats MR 5")
    before = await dump(table)
    async with database.connect() as connection:
        await connection.exec_driver_sql("PRAGMA max_page_count=1")
    assert "disk is full, so nothing was changed" in refusal(await table.slash(table.gm, "battle round"))
    assert await dump(table) == before
    async with database.connect() as connection:
        await connection.exec_driver_sql("PRAGMA max_page_count=1000000")
    await table.slash(table.gm, "battle round")
    assert (await table.state()).turn == 2


async def test_a_slow_action_is_acknowledged_in_time_and_still_posted(table, monkeypatch):
    await table.start("12 orcs vs 6 kobolds")
    act = table.env.bot.battles.act

    async def slowly(*arguments, **options):
        await asyncio.sleep(0.3)
        return await act(*arguments, **options)

    monkeypatch.setattr(router, "PATIENCE", 0.01)
    monkeypatch.setattr(table.env.bot.battles, "act", slowly)
    result = await table.slash(table.gm, "battle round", rolls="6 3 2 1 vs 5")
    assert refusal(result) == "Done." and "Victory: Orcs" in table.story
    assert "is over" in refusal(await table.slash(table.gm, "battle round"))


async def test_too_many_commands_are_refused(table, monkeypatch):
    monkeypatch.setattr(router, "MOST_COMMANDS", 2)
    answers = [said(await table.slash(table.gm, "waiting")) for _ in range(3)]
    assert ["Try again in" in words for words in answers] == [False, False, True]
    assert "Nothing waits" in said(await table.slash(table.players[0], "waiting"))


async def test_the_command_definitions_fit_discords_limits(table):
    tree = table.env.bot.tree
    payloads = [command.to_dict(tree) for command in tree.get_commands(type=discord.AppCommandType.chat_input)]

    def length(part):
        assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"]) and 1 < len(part["description"]) <= 100
        assert "…" not in part["description"], "discord.py cuts a long description, and stands this in for none"
        options, choices = part.get("options", []), part.get("choices", [])
        assert len(options) <= 25 and len(choices) <= 25
        return (
            len(part["name"] + part["description"])
            + sum(map(length, options))
            + sum(len(c["name"] + str(c["value"])) for c in choices)
        )

    assert len(payloads) <= 100 and max(map(length, payloads)) <= 8000


async def test_every_option_autocompletes_in_either_system_and_in_none(table):
    tree = table.env.bot.tree
    found = commands(command.to_dict(tree) for command in tree.get_commands())
    options = [
        (name, option["name"]) for name, all_options in found for option in all_options if option.get("autocomplete")
    ]
    await table.slash(table.gm, "character create", line=BRION)
    await table.slash(table.gm, "encounter save", name="Warren", fight="1 orc vs 1 elf")
    await table.slash(table.gm, "library add", entry="snark HD 3")
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "party join")
    await table.slash(table.gm, "party award", item="rope")
    await table.slash(table.gm, "party band", name="Red Fang", troops="12 orcs")
    offering = set()
    for fight in (
        "9 bandits led by Ada, level 3 bard, 9 hp vs 9 orcs",
        f"{BRION}, items: salve (heal 1D), spells: Whammy vs ogre MR 50",
        None,
    ):
        if fight:
            await table.start(fight)
        offering |= {option for option in options if await table.gm.autocomplete(table.channel, *option, "")}
        table.channel = table.new_channel(f"after-{len(offering)}")
    assert offering == set(options)
