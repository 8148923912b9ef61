"""The migration to format 4 rewrites every stored value, and items get the gear that their words gave them."""

import asyncio
import json
import re
import sys

import pytest
from pydantic import TypeAdapter
from sqlalchemy import MetaData, Text, select
from sqlalchemy import text as sql

from bot.battle.journal import SETTINGS, STATE
from bot.campaign.entries import CHARACTER
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.migrations.format_4_values import trap_damage, upgraded
from bot.storage.packing import pack, unpack
from bot.storage.tables import metadata
from rules.notation.dice import read_expression
from rules.tnt.model import Battle, Ruling
from rules.tnt.sheet import Armor, Item, Weapon
from tests.frozen_database import lay_down
from tests.promises import FIXTURES


def stored_item(name, text):
    items = [{"name": name, "count": 2, "text": text, "effect": None}]
    [item] = CHARACTER.adapter.validate_python(upgraded("character", {"name": "Brion", "items": items}, 3)).items
    assert (item.name, item.count, item.text) == (name, 2, text)
    return item.weapon, item.armor


@pytest.mark.parametrize(
    ("name", "weapon"),
    [
        ("flail 3D+4", Weapon(3, 4, "flail")),
        ("great axe 5D-1", Weapon(5, -1, "great axe")),
        ("Sting 2d6 + 3", Weapon(2, 3, "Sting")),
        ("4D", Weapon(4)),
    ],
)
def test_a_stored_weapon_is_still_one(name, weapon):
    assert stored_item(name, "") == (weapon, None)


@pytest.mark.parametrize(
    ("name", "text", "hits", "shield"),
    [("old armour 5", "", 5, False), ("old shield 3", "", 3, True), ("cloak", "1 hit", 1, False)],
)
def test_stored_armour_is_still_armour(name, text, hits, shield):
    assert stored_item(name, text) == (None, Armor(name, hits, shield))


@pytest.mark.parametrize(("name", "text"), [("key 12", ""), ("potion", "heal 2D"), ("die 1d20", "")])
def test_other_items_are_neither(name, text):
    assert stored_item(name, text) == (None, None)


@pytest.mark.parametrize(
    ("stored", "rulings"),
    [
        ({"ruling_due": False}, ()),
        ({"ruling_due": True}, (Ruling(),)),
        ({"ruling_due": True, "rulings": [{"who": 1, "what": "leap"}]}, (Ruling(1, "leap"),)),
    ],
)
def test_a_ruling_that_was_due_still_is(stored, rulings):
    data = upgraded("battle", {"sides": ["Heroes", "Orcs"], **stored}, 1)
    assert TypeAdapter(Battle).validate_python(data).rulings == rulings


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*format-[123].db")), ids=lambda path: path.stem)
async def test_no_value_of_an_earlier_format_is_left(fixture, database_url, tmp_path):
    await lay_down(fixture, database_url, tmp_path)
    database = Database(database_url)
    long = json.dumps({"format": 3, "data": [{"kind": "narrated", "words": "word " * 2000}]}, separators=(",", ":"))
    async with database.begin() as connection:
        await connection.execute(
            sql("UPDATE entries SET events = :two WHERE seq = 2"), {"two": f"{pack(long)}\r{long}"}
        )
        await connection.execute(sql("UPDATE entries SET action = 'damaged' WHERE seq = 2"))
    await migrate(database, backup=False)
    async with database.connect() as connection:
        columns = [column for table in metadata.sorted_tables for column in table.c if isinstance(column.type, Text)]
        values = [value for column in columns for value in await connection.scalars(select(column)) if value]
    await database.close()
    parts = [unpack(part) if re.match(r"z\d+\n", part) else part for value in values for part in value.split("\r")]
    assert {part[:11] for part in parts if part.startswith('{"format"')} == {'{"format":4'}
    assert "damaged" in parts and parts.count(long.replace(":3,", ":4,")) >= 2


@pytest.mark.parametrize("number", [2, 3])
def test_the_goods_on_a_stored_sheet_are_its_characters(number):
    sheet = {"name": "Brion", "con": 9, "gold": 30, "items": [{"name": "rope", "count": 2, "text": ""}]}
    character = CHARACTER.adapter.validate_python(upgraded("character", {"name": "Brion", "sheet": sheet}, number))
    assert (character.gold, character.items) == (30, (Item("rope", 2),))


@pytest.mark.parametrize(
    ("kind", "is_total", "hits"), [("warrior", False, 50), ("warrior", True, 25), ("paragon", True, 25), ("", True, 25)]
)
def test_a_stored_sheet_has_the_armour_that_it_had(kind, is_total, hits):
    sheet = {"name": "Brion", "type": kind, "armor": 18, "shield": 7, "armor_is_total": is_total}
    character = CHARACTER.adapter.validate_python(upgraded("character", {"name": "Brion", "sheet": sheet}, 3))
    assert character.sheet.protection == hits


# It dies after the first statement that begins with the words given.
UPGRADE_AND_DIE = """
import asyncio, os, sys
from sqlalchemy import event
from bot.storage.database import Database
from bot.storage.migrate import migrate

database = Database(sys.argv[1])

@event.listens_for(database.engine.sync_engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.strip().startswith(sys.argv[2]):
        os._exit(9)

asyncio.run(migrate(database, backup=False))
"""


async def contents(database):
    def read(connection):
        tables = MetaData()
        tables.reflect(connection)
        return {
            name: sorted(str(row._asdict()) for row in connection.execute(table.select()))
            for name, table in tables.tables.items()
        }

    async with database.connect() as connection:
        return await connection.run_sync(read)


@pytest.mark.parametrize("number", [1, 3])
async def test_an_upgrade_that_is_killed_part_way_changes_nothing(number, database_url, tmp_path):
    await lay_down(FIXTURES / f"format-{number}.db", database_url, tmp_path)
    database = Database(database_url)
    before = await contents(database)
    for words in ("DROP INDEX battles_by_post", "UPDATE entries SET action"):
        killed = await asyncio.create_subprocess_exec(sys.executable, "-c", UPGRADE_AND_DIE, database_url, words)
        assert await killed.wait() == 9
        assert await contents(database) == before
    await migrate(database, backup=False)
    after = await contents(database)
    await database.close()
    assert after["alembic_version"] == ["{'version_num': '4'}"] and len(after["entries"]) == len(before["entries"])


async def test_what_was_owed_moves_to_the_outbox(database_url, tmp_path):
    await lay_down(FIXTURES / "campaigns-in-format-3.db", database_url, tmp_path)
    database = Database(database_url)
    async with database.begin() as connection:
        for change in (
            "battles SET post_at = NULL, failures = 0, posted_seq = seq",
            "battles SET post_at = 7, posted_seq = seq - 2, posted_parts = 1 WHERE id = 1",
            "battles SET failures = 175 WHERE id = 2",  # given up, with its card owed
            "campaign_entries SET post_at = 9, posted_parts = 0, channel_id = 5 WHERE id = 3",
        ):
            await connection.execute(sql(f"UPDATE {change}"))
        first, second = await connection.scalars(sql("SELECT seq FROM battles WHERE id < 3 ORDER BY id"))
    await migrate(database, backup=False)
    async with database.connect() as connection:
        query = "SELECT kind, subject_id, item, parts, failures, due_at FROM outbox ORDER BY id"
        owed = (await connection.execute(sql(query))).all()
    await database.close()
    assert owed == [
        ("battle", 1, first - 1, 1, 0, 7),
        ("battle", 1, first, 0, 0, 7),
        ("battle", 2, second, 1000, 175, None),
        ("campaign", 5, 3, 0, 0, 9),
    ]


@pytest.mark.parametrize("damage", ["", "5", "2d6", "3D + 4", "d8-1", "1d6*10", "1d6+1d4", "4d6kh3", "2d6 daro"])
async def test_a_roll_that_was_called_in_a_battle_is_still_owed(damage, database_url, tmp_path):
    await lay_down(FIXTURES / "format-3.db", database_url, tmp_path)
    database = Database(database_url)
    newest = "SELECT e.state FROM entries e JOIN battles b ON b.id = e.battle_id AND b.seq = e.seq WHERE b.id = 3"
    call = (
        "INSERT INTO roll_calls (id, guild_id, battle_id, attribute, level, damage, waiting) "
        "VALUES (99, 1, 3, 'LK', 2, :damage, 'Cirreth')"
    )
    async with database.begin() as connection:
        await connection.execute(sql(call), {"damage": damage})
    await migrate(database, backup=False)
    async with database.connect() as connection:
        state = STATE.load(await connection.scalar(sql(newest)))
    await database.close()
    [(who, owed)] = state.calls
    assert (state.fighters[who].name, owed.attribute, owed.level) == ("Cirreth", "LK", 2)
    if damage:
        assert owed.damage == read_expression(damage)
    else:
        assert owed.damage is None


def test_a_traps_dice_are_written_as_format_4_has_them():
    """If a later format changes how dice are stored, this migration must go on writing them so."""
    assert trap_damage("4d6kh3+2") == {
        "text": "4d6kh3+2",
        "term": {"left": {"place": 0}, "operator": "+", "right": 2},
        "pools": [
            {
                "text": "4d6kh3",
                "count": 4,
                "sides": 6,
                "kind": "plain",
                "keep": 3,
                "keep_lowest": False,
                "explodes": [],
                "matches": False,
                "rerolls": [],
                "rerolls_once": False,
            }
        ],
        "target": None,
    }


def test_a_servers_morale_joins_its_other_house_rules():
    old = {"morale": True, "house": {"spite": False}}
    settings = SETTINGS.adapter.validate_python(upgraded("server's settings", old, 3))
    assert settings.house_rules == {"morale": True, "spite": False}
