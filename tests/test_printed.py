"""Whatever Fracas tells people to type works as it is printed."""

import re

import pytest

from bot.host.demo.page import read_command
from rules.errors import Refusal
from tests.examples import BRION
from tests.printed import BLANK, GUIDES, command_lines
from tests.promises import commands
from tests.table import answer, said, text

LINES = list(dict.fromkeys(command_lines()))
NOT_COMMANDS = {"/data"}
# The commands of the README and the guides, each with words that show that it has worked.
BETWEEN_FIGHTS = {
    "/fight 30 orcs vs 20 gnolls": "chance",
    "/fight 5 knights vs 30 goblins": "Rematch",
    "/fight who would win, 100 men or a gorilla?": "100 men v 1 gorilla",
    "/fight me vs goblin MR 9": "Waiting for Brion",
    "/fight me vs goblin MR 9 armor 4": "armour 4",
    "/fight party vs chief MR 10 armor 5, 5 goblins MR 7": "Waiting for Brion",
    "/fight party and 8 bandits vs 12 orcs home": "Next round",
    "/fracas": "New fight",
    "/roll 3d6+2": "rolls 3d6",
    "/character edit changes: ST 23, great axe": "22 → 23",
    "/character history": "Take back",
    "/character rest": "13/14 → 14",
}
IN_A_BATTLE = {
    "/battle odds": "Odds",
    "/battle set hidden: True": "hidden",
    "/away": "will not be waited for",
}


@pytest.fixture
def known(table):
    tree = table.env.bot.tree
    return dict(commands(command.to_dict(tree) for command in tree.get_commands()))


def fault_in(line, known):
    """Why the line would not reach the options that it means, in Discord's app."""
    typed = read_command(line, known)
    if typed is None:
        is_a_group = any(name.startswith(f"{line[1:].partition(f' {BLANK}')[0]} ") for name in known)
        return None if is_a_group else "there is no such command"
    if typed.dropped:
        return f"{typed.dropped} is dropped"
    options = {option["name"] for options in known.values() for option in options}
    for name, value in typed.texts.items():
        for label in re.findall(r"(?<!\S)([a-z_]+):", value):
            if label in options or "_" in label:
                return f"{label}: is taken as part of {name}"
    if not any(typed.texts.values()):  # it only names the command, or an option of it
        return None
    try:
        typed.values({"Sam": 1})
    except Refusal as refusal:
        return str(refusal)
    return None


async def test_every_printed_command_reaches_the_options_meant(known):
    faults = {(source, line): fault_in(line, known) for source, line in LINES if line not in NOT_COMMANDS}
    assert not (found := [f"{where}: {fault}" for where, fault in faults.items() if fault]), "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        "/battle start 30 orcs vs 20 gnolls",
        "/battle strat",
        "/fight 9 orcs vs 9 elves deadline: 1h",
        "/battle flee how: surrender",
        "/battle set hidden: yes",
    ],
)
async def test_each_way_for_a_line_to_go_wrong_is_seen(known, line):
    assert fault_in(line, known)


def test_lines_are_found_in_pages_help_and_refusals():
    assert {
        ("README.md", "/fight 30 orcs vs 20 gnolls"),
        ("docs/hosting.md", "/battle pace multiplier: 1"),
        ("cogs/help.md", "/fight me vs goblin MR 9"),
    } <= set(LINES)
    assert "/party award gold: 20" in [line for source, line in LINES if source.endswith(".py")]


def is_whole(line, known):
    """As `/fight` alone is not: it only names the command."""
    typed = read_command(line, known)
    return typed and all(typed.texts.get(name) for name, option in typed.options.items() if option.get("required"))


async def test_every_whole_command_of_the_readme_and_the_guides_is_run_here(known):
    printed = {line for source, line in LINES if source in GUIDES and is_whole(line, known)}
    assert printed == {*BETWEEN_FIGHTS, *IN_A_BATTLE}


@pytest.mark.parametrize(("line", "shown"), (BETWEEN_FIGHTS | IN_A_BATTLE).items())
async def test_a_command_of_the_readme_or_a_guide_does_what_it_is_for(table, known, line, shown):
    await table.slash(table.gm, "character create", line=f"{BRION}\nd6: level 3 fighter, hp 20")
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "party join")
    await table.slash(table.gm, "gm harm", who="Brion", amount=1)
    if line in IN_A_BATTLE:
        await table.start("party vs orc MR 16")
    before = len(table.posts)
    typed = read_command(line, known)
    result = await table.slash(table.gm, typed.name, **typed.values({}))
    assert shown in text(answer(result), *table.posts[before:])


@pytest.mark.parametrize(
    ("command", "option", "shown"),
    [
        ("fight", "fight", " v "),
        ("battle start", "fight", " v "),
        ("battle odds", "fight", "Odds"),
        ("character create", "line", "war hammer 5D+1"),
        ("character edit", "changes", "Changed"),
        ("library add", "entry", "Saved 1 entry"),
        ("party award", "item", "1 broadsword"),
        ("party hire", "sheet", "Hob"),
    ],
)
async def test_the_examples_that_discord_shows_for_an_option_are_taken_as_they_stand(
    table, known, command, option, shown
):
    await table.slash(table.gm, "character create", line=BRION.replace("Brion", "Olaf") + ", gold 50, items: 2 torches")
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "party join")
    [description] = [one["description"] for one in known[command] if one["name"] == option]
    named = {"name": "Hob"} if command == "party hire" else {}
    for example in re.search(r"[Ll]ike:? (.+?)(?:\. |$)", description)[1].split(", or "):
        result = await table.slash(table.gm, command, **{option: example}, **named)
        told = text(*filter(None, [result.response, *result.followups]))
        assert shown in told and "Fix it" not in told, (example, told)
        await table.slash(table.gm, "battle end")


def hint_in(form, key):
    """The example in a box of a form, for T&T where it has one for each system."""
    [box] = [row["component"] for row in form.modal["components"] if row["component"]["custom_id"] == key]
    found = re.search(r"\(for T&T: (.*)\)", box["placeholder"])
    return found[1] if found else box["placeholder"].partition("\n(")[0]


async def fill_as_hinted(table, form, *keys):
    return await table.fill(table.gm, form, **{key: hint_in(form, key) for key in keys})


async def test_the_first_characters_form_gives_an_armed_character_as_it_hints(table):
    offer = answer(await table.slash(table.gm, "fight", fight="me vs goblin MR 9"))
    await fill_as_hinted(table, await table.tap(table.gm, "Type", offer), "name", "sheet")
    sheet = (await table.fighter("Brion")).sheet
    assert sheet.weapon.dice == 3 and sheet.body_armor and not sheet.notes


async def test_an_evening_can_be_played_on_the_forms_own_hints(table):
    async def from_home(label):
        return await table.tap(table.gm, label, answer(await table.slash(table.gm, "fracas")))

    await fill_as_hinted(table, await table.slash(table.gm, "character create"), "name", "sheet")
    sheet = (await table.saved(table.gm)).sheet
    assert sheet.weapon.dice == 5 and sheet.body_armor and not sheet.notes
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "party join")
    await fill_as_hinted(table, await from_home("Award"), "goods", "ap")
    assert [item.count for item in (await table.saved(table.gm)).items] == [2] and "broadsword" in table.story
    await fill_as_hinted(table, await from_home("New fight"), "first", "second")
    assert (await table.fighter("Brion")).stands and (await table.fighter("Goblin 3")).stands
    await table.slash(table.gm, "battle finish")
    await fill_as_hinted(table, await table.tap(table.gm, "Next fight", table.posts[-1]), "enemy")
    assert (await table.fighter("Wolf 2")).stands
    await fill_as_hinted(table, await table.slash(table.gm, "library add"), "entries")
    listed = said(await table.slash(table.gm, "library list")).casefold()
    assert all(name in listed for name in ("snark", "cave troll", "zweihander", "dragon scale"))
