import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import aiohttp
import discord
import pytest

from bot.host.demo import ENCOUNTERS, set_table
from bot.host.demo.page import DemoPage, read_command
from rules.errors import Refusal
from tests.parties import bands
from tests.table import answer, labels, text

README_COMMANDS = re.findall(
    r"^\| `(/.+?)`", (Path(__file__).parents[3] / "README.md").read_text("utf-8"), re.MULTILINE
)
COMMANDS = {
    "battle set": [{"name": "deadline", "type": 3}, {"name": "hidden", "type": 5}],
    "battle gm": [
        {"name": "user", "type": 6, "required": True},
        {"name": "post", "type": 3, "choices": [{"name": "co-GM", "value": "co-gm"}]},
    ],
    "roll": [{"name": "dice", "type": 3, "required": True}, {"name": "label", "type": 3}],
    "save": [{"name": "level", "type": 4}, {"name": "file", "type": 11}],
    "help": [{"name": "topic", "type": 3}],
    "waiting": [],
}


class Browser:
    """Makes the page's own requests of the demo's server."""

    def __init__(self, session):
        self.session = session
        self.sequence = 0

    async def shown(self):
        state = await (await self.session.get("/api/state")).json()
        return state, "".join(str(state["messages"][id_]) for id_ in state["timeline"])

    async def send(self, line):
        state, _ = await self.shown()
        self.sequence += 1
        action = {
            "protocol_version": 3,
            "sequence": self.sequence,
            "request_id": f"request-{self.sequence}",
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
            "kind": "send_message",
            "content": line,
        }
        receipt = await (await self.session.post("/api/action", json=action)).json()
        assert receipt["settlement"] == "settled", receipt
        state, _ = await self.shown()
        return state["messages"][state["timeline"][-1]]


@pytest.fixture
async def browser(table):
    table.channel, viewers = await set_table(table.env, table.env.bot)
    table.gm, *table.players = viewers
    table.guild = table.channel.guild
    async with DemoPage(table.env, table.channel, viewers) as page:
        address, _, key = page.url.partition("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}) as session:
            opened = await (await session.post("/api/pages", json={})).json()
            session.headers["X-Simcord-Context"] = opened["context"]["id"]
            yield Browser(session)


async def test_the_readmes_commands_run_as_printed(table, browser):
    assert {line.split()[0] for line in README_COMMANDS} == {"/fight", "/fracas", "/roll"}
    for line in README_COMMANDS:
        await browser.send("/battle end")
        before, _ = await browser.shown()
        last = await browser.send(line)
        assert last["id"] not in before["timeline"] and last["author"]["name"] == "Fracas"
    assert all(words in table.story for words in ("Rematch", "Party v Goblins", "rolls 3d6"))
    assert "You have no character yet" in (await browser.shown())[1]


async def test_as_in_discord_a_mistyped_command_is_chat_a_bad_option_is_not_sent_and_stray_text_is_lost(table, browser):
    await browser.send("/battle strat")
    assert table.posts[-1].content == "/battle strat"
    assert "The option fight is required" in str(await browser.send("/fight"))
    await browser.send("/battle start 30 orcs vs 20 gnolls")
    assert (await browser.shown())[0]["modal"] and len(table.posts) == 2


async def test_mentions_in_an_embed_are_readable(table, browser):
    assert "'label': '/fight'" in str((await browser.send("/help"))["embeds"][0]["description_tokens"])
    words = f"{table.gm.mention} in <#{table.channel.id}>"
    await table.env.bot.get_channel(table.channel.id).send(embed=discord.Embed(description=words))
    _, shown = await browser.shown()
    assert "'label': '@Morgan'" in shown and "'label': '#battle'" in shown


async def test_a_deadlines_post_appears_without_a_refresh(table, browser):
    await browser.send("/battle start fight: 90 orcs vs 90 elves deadline: 1m")
    assert "The deadline has passed" not in (await browser.shown())[1]
    await table.env.advance_time(61)
    assert "The deadline has passed" in (await browser.shown())[1]


async def test_the_page_has_our_additions_and_all_that_they_name(browser):
    async def get(path):
        return await (await browser.session.get(path)).text()

    page, script, style = await asyncio.gather(*map(get, ("/", "/app.js", "/preview.css")))
    ids = re.findall(r'getElementById\("(.+?)"\)', script.partition("The demo's additions")[2])
    hidden_ids = re.findall(r"#([a-z-]+)", style.partition("The demo keeps")[2])
    assert ids and hidden_ids and all(f'id="{id_}"' in page for id_ in (*ids, *hidden_ids))


@pytest.mark.parametrize(
    ("line", "sent", "dropped"),
    [
        ("/battle set deadline:daily 20:00 UTC hidden: True", {"deadline": "daily 20:00 UTC", "hidden": True}, ""),
        ("/battle gm user: @Player 1 post: co-GM", {"user": 1, "post": "co-gm"}, ""),
        ("/save level: 3", {"level": 3}, ""),
        ("/roll 3d6 label: to hit label: again", {"dice": "3d6", "label": "to hit label: again"}, ""),
        ("/roll 3d6 Label: to hit", {"dice": "3d6 Label: to hit"}, ""),
        ("/help solo", {"topic": "solo"}, ""),
        ("/battle set 24h hidden: False", {"hidden": False}, "24h"),
        ("/waiting now", {}, "now"),
    ],
)
def test_text_reaches_a_named_option_a_required_one_or_the_only_one(line, sent, dropped):
    typed = read_command(line, COMMANDS)
    assert (typed.values({"GM": 0, "Player 1": 1}), typed.dropped) == (sent, dropped)


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("/battle set hidden: yes", "hidden"),
        ("/battle gm", "user"),
        ("/battle gm user: @Pla", "user"),
        ("/battle gm user: @Player 1 post: co", "post"),
        ("/save level: three", "level"),
        ("/save file: a.yaml", "file"),
        ("/roll dice:", "dice"),
        pytest.param(f"/roll {'1' * 6001}", "dice", id="too long"),
    ],
)
def test_a_command_with_a_missing_or_wrong_option_is_not_sent(line, option):
    with pytest.raises(Refusal, match=f"The option {option} "):
        read_command(line, COMMANDS).values({"Player 1": 1})


async def test_each_showcase_ends_the_battle_before_it_whoever_taps(table):
    table.channel, viewers = await set_table(table.env, table.env.bot)
    table.guild = table.channel.guild
    for number, encounter in enumerate(ENCOUNTERS, 1):
        await table.tap(viewers[number % 3], encounter, table.posts[0])
        record = await table.record()
        assert record.id == number and not record.state.over
    assert table.story.count("The battle is ended") == len(ENCOUNTERS) - 1


async def test_wizards_stand_has_spells_items_a_shot_and_a_weapon_to_draw(table):
    table.channel, (gm, *players) = await set_table(table.env, table.env.bot)
    await table.tap(gm, "Wizard's stand", table.posts[0])
    offers = {"Maud": ("Draw great axe", "healing potions"), "Fenn": ("Shoot at",), "Isolde": ("Vorpal Blade",)}
    for player, (name, offered) in zip((*players, gm), offers.items(), strict=True):
        await table.slash(player, "battle join", character=name)
        panel = text(await table.panel(player))
        assert all(words in panel for words in offered), panel


@pytest.mark.parametrize("hero", ["Berit", "Corvin"])
async def test_at_two_gates_each_hero_gets_to_choose(table, hero):
    table.channel, (table.gm, player, _) = await set_table(table.env, table.env.bot)
    table.guild = table.channel.guild
    await table.tap(table.gm, "Two gates", table.posts[0])
    await table.slash(player, "battle join", character=hero)
    while not (record := await table.record()).awaited and not record.state.over:
        await table.slash(table.gm, "battle round")
    assert [seat.name for seat in record.awaited] == [hero]


async def test_the_campaigns_steps_run_as_printed(table, browser):
    async def win_and_award():
        await table.slash(table.gm, "gm harm", who=(await table.state()).fronts[0].sides[1].name, amount=99)
        await table.slash(table.gm, "battle finish")
        await table.fill(table.gm, await table.tap(table.gm, "Award", table.posts[-1]))

    for _ in range(2):  # the second time, there is a party to end
        steps = answer(await table.tap(table.gm, "A campaign: the orc tribe", table.posts[0]))
    await table.tap(table.gm, "Fight the orc chief", steps)
    await win_and_award()
    for line in re.findall("`(/.+?)`", steps.content):
        last = await browser.send(line)
        if "Kobolds" in line or "front" in line:
            await win_and_award()
    assert ".md" in str(last) and list(await bands(table)) == ["Red Fang", "Left Wing"]
    chronicle = await table.file(await table.slash(table.players[0], "party log"))
    assert (chronicle.count("Its full log"), chronicle.count("Award")) == (3, 3)


@pytest.mark.parametrize("encounter", ["Goblin ambush", "Two gates"])
async def test_the_first_post_starts_a_battle_that_players_can_join(table, encounter):
    table.channel, (gm, player, _) = await set_table(table.env, table.env.bot)
    await table.tap(gm, encounter, table.posts[0])
    assert "I lack" not in table.story
    offer = answer(await table.tap(player, "Join"))
    await table.tap(player, labels(offer)[0], offer)
    assert player.mention in text(table.card)
    await table.tap(gm, "Fight to the end", answer(await table.tap(gm, "GM")))
    assert "Log" in labels(table.posts[-1])


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_with_no_token_it_says_so_and_serves_the_demo(tmp_path):
    env = os.environ | {"DISCORD_TOKEN": "", "BROWSER": "true"}
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "run", "--or-demo"], stdout=subprocess.PIPE, text=True, cwd=tmp_path, env=env
    ) as demo:
        try:
            assert "no DISCORD_TOKEN" in demo.stdout.readline()
            address = re.search(r"http://(?:127\.0\.0\.1|localhost):\d+", demo.stdout.readline())[0]
            assert b"<html" in build_opener(ProxyHandler({})).open(address, timeout=30).read()
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0
