"""The manual names every command, and its examples work."""

import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from bot.battle.scenarios import read_scenario
from bot.campaign.files import read_characters, read_holdings
from bot.files.bestiary import bestiary
from bot.host.play import play
from rules.library import Entry
from rules.notation.fights import read_fight, read_fighters, read_side
from rules.notation.library_entries import read_entry
from rules.notation.reading import Reading, Unconfirmed
from rules.notation.sheets import read_changes
from tests.dice import LoadedDice
from tests.promises import commands
from tests.readers import EDITED

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


async def test_every_command_is_listed_with_its_options(table):
    rows = [
        line.split("|")
        for line in (ROOT / "docs/commands.md").read_text("utf-8").splitlines()
        if line.startswith("| `/")
    ]
    listed = {name: row[2].strip() for row in rows for name in re.findall("`/(.+?)`", row[1])}
    tree = table.env.bot.tree
    assert listed == {
        name: ", ".join(f"**{option['name']}**" if option["required"] else option["name"] for option in options)
        for name, options in commands(command.to_dict(tree) for command in tree.get_commands())
    }


@pytest.mark.parametrize("line", "".join(blocks("battles.md", "text")).splitlines())
def test_the_rosters_read(line):
    assert read_fight(line, bestiary()).kind == ("tnt" if "MR" in line else "d6")


def examples(heading):
    """The rows of the table under this heading of pasting.md, each cell as the code that it has."""
    section = (ROOT / "docs/pasting.md").read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| `")]
    assert rows, heading
    return [[re.findall("`(.+?)`", cell) for cell in row] for row in rows]


def read_roster(text):
    asking = replace(Reading().trial(), asks=True)
    return read_fighters(text, 1, asking) if re.search("MR|CON", text) else read_side(text, bestiary(), asking)


@pytest.mark.parametrize("text", [text for typed, _ in examples("What acts at once") for text in typed])
def test_what_is_said_to_act_at_once_does(text):
    assert read_roster(text)


@pytest.mark.parametrize(("pasted", "drafted"), examples("A draft"))
def test_the_drafts_are_as_shown(pasted, drafted):
    with pytest.raises(Unconfirmed) as stopped:
        read_roster(*pasted)
    assert [stopped.value.draft.line] == drafted


@pytest.mark.parametrize("text", [text for typed, _ in examples("Changing a sheet") for text in typed])
def test_the_changes_change_a_sheet(text):
    before = read_changes("no dirk, talents: Swimming 9, items: 3 rope", EDITED)
    assert read_changes(text, before) != before


def test_each_of_the_librarys_entries_is_of_another_kind():
    entries = map(read_entry, blocks("pasting.md", "text")[-1].splitlines())
    assert [type(entry) for entry in entries] == list(get_args(Entry))


def test_the_files_play():
    *scenarios, sheets, holdings = blocks("scenarios.md", "yaml")
    assert [bool(play(read_scenario(text.encode()), LoadedDice())[1]) for text in scenarios] == [True, True]
    assert [character.name for character in read_characters(sheets.encode())] == ["Anselm", "Tam"]
    bands, purse = read_holdings(holdings.encode(), Reading())
    assert (len(bands), purse.gold) == (2, 120)


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings], name
