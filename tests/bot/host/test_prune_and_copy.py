"""`fracas prune`, `fracas copy`, and the claim that keeps a second bot off a database."""

import asyncio
import shutil
from types import SimpleNamespace

import pytest
from sqlalchemy import func, insert, select

from bot.battle_runner import StartOptions
from bot.cli import main
from bot.client import create_bot
from bot.files.bestiary import bestiary
from bot.host import upkeep
from bot.runner import Actor
from bot.storage import copying
from bot.storage.claim import DatabaseClaim, InUse, Shards, claimed
from bot.storage.database import Database, add_row
from bot.storage.migrate import migrate
from bot.storage.servers import catch_up, departed, forget_departure, note_departure
from bot.storage.tables import battles, metadata, servers
from rules.notation.fights import read_fight
from tests.bot.process import alarms_due
from tests.examples import BRION
from tests.promises import FIXTURES
from tests.table import Table, said

DAY = upkeep.DAY


@pytest.fixture
def fracas(monkeypatch, tmp_path, capsys):
    """Runs the command on a database, and gives its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    async def run(url, *arguments):
        monkeypatch.setenv("DATABASE_URL", url)
        code = await asyncio.to_thread(main, arguments)
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def prune(table, fracas, monkeypatch):
    monkeypatch.setattr(upkeep, "time", SimpleNamespace(time=lambda: table.env.now().timestamp()))
    return lambda *arguments: fracas(table.database_url, "prune", *arguments)


@pytest.fixture
def old_url(tmp_path):
    return f"sqlite:///{shutil.copy(FIXTURES / 'format-1.db', tmp_path)}"


async def contents(url):
    database = Database(url)
    async with database.connect() as connection:
        found = {t.name: set(map(tuple, await connection.execute(select(t)))) for t in metadata.sorted_tables}
    await database.close()
    return found


async def battle_ids(table):
    return sorted(row[0] for row in (await contents(table.database_url))["battles"])


async def test_prune_takes_only_battles_that_finished_long_ago_and_a_dry_run_takes_nothing(table, prune):
    for auto in (True, False):
        await table.start("12 orcs vs 6 kobolds", auto=auto)
    await table.env.advance_time(100 * DAY)
    table.channel = table.new_channel("recent")
    await table.start("12 orcs vs 6 kobolds", auto=True)
    before = await contents(table.database_url)
    code, out = await prune("--finished", "90", "--dry-run")
    assert code == 0 and "nothing was changed" in out and "90 days ago or more: 1 (1)" in out
    assert await contents(table.database_url) == before
    assert (await prune("--finished", "90"))[0] == 0
    assert await battle_ids(table) == [2, 3]
    assert {row[0] for row in (await contents(table.database_url))["entries"]} == {2, 3}


@pytest.mark.parametrize("arguments", [(), ("--dry-run",), ("--finished", "-1")])
async def test_prune_must_be_told_what_to_take(fracas, old_url, arguments):
    code, out = await fracas(old_url, "prune", *arguments)
    assert code == 2 and "Like: fracas prune --finished" in out


async def test_prune_leaves_a_database_of_an_earlier_release_alone(fracas, old_url):
    code, out = await fracas(old_url, "prune", "--finished", "0")
    assert code == 2 and "Start the bot once" in out


async def test_prune_takes_all_of_a_server_that_removed_the_bot_once_it_has_been_gone_long_enough(table, prune):
    await table.start("12 orcs vs 6 kobolds")
    kept = await contents(table.database_url)
    leaving = Table(table.env, table.database_url, table.dice)
    await leaving.start("12 orcs vs 6 kobolds")
    await leaving.slash(leaving.manager, "settings", pictures=False)
    await leaving.slash(leaving.gm, "character import", file=("brion.txt", BRION.encode()))
    table.env.backend.emit("GUILD_DELETE", {"id": str(leaving.guild.id)})
    await table.env.settle()
    assert "none" in (await prune("--left", "30"))[1] and await battle_ids(table) == [1, 2]
    await table.env.advance_time(30 * DAY)
    assert f"1 ({leaving.guild.id})" in (await prune("--left", "30"))[1]
    assert await contents(table.database_url) == kept


async def test_servers_that_left_or_came_back_while_the_bot_was_away_are_noticed(database_url):
    database = Database(database_url)
    await migrate(database)
    present, absent, on_another_shard, direct = 2 << 22, 4 << 22, 1 << 22, -(6 << 22)
    async with database.begin() as connection:
        rows = [{"guild_id": guild_id, "settings": ""} for guild_id in (present, absent, on_another_shard, direct)]
        await connection.execute(insert(servers), rows)
    shards = Shards(2, (0,))
    await database.write(note_departure, present, now=1)
    await database.write(catch_up, shards, [present], now=2)
    async with database.connect() as connection:
        assert await departed(connection) == {absent}
    await database.write(forget_departure, absent)
    async with database.connect() as connection:
        assert await departed(connection) == set()
    await database.close()


async def test_copy_moves_every_row_and_play_goes_on_with_new_ids(table, fracas, tmp_path):
    """On PostgreSQL this copies out of it, and the next test copies into it."""
    await table.start("90 orcs vs 90 bandits")
    first = table.channel
    table.channel = table.new_channel("second")
    await table.start("12 orcs vs 6 kobolds", auto=True)
    await table.env.bot.close()
    assert "1 (2)" in (await fracas(table.database_url, "prune", "--finished", "0"))[1]
    target = f"sqlite:///{tmp_path / 'copy.db'}"
    assert (await fracas(table.database_url, "copy", target))[0] == 0
    await table.env.restart_bot(create_bot(target))
    await table.start("12 orcs vs 6 kobolds")
    assert (await table.record()).id == 3, "the pruned battle's buttons must not reach a new one"
    table.channel = first
    assert "Round 1" in said(await table.slash(table.gm, "battle round"))


async def test_copy_takes_a_released_database_whole_and_only_into_an_empty_one(fracas, old_url, database_url):
    code, out = await fracas(old_url, "copy", database_url)
    assert code == 0 and "battles: 4" in out
    assert await contents(database_url) == await contents(old_url)
    code, out = await fracas(old_url, "copy", database_url)
    assert code == 2 and "Name an empty database" in out
    target = Database(database_url)
    async with target.begin() as connection:
        row = (await connection.execute(select(battles).limit(1))).one()._asdict()
        del row["id"]
        assert await add_row(connection, battles, **row | {"running": False}) == 5
    await target.close()


async def test_a_copy_that_differs_is_not_kept(fracas, old_url, database_url, monkeypatch):
    def lossy_insert(table):
        return insert(table).values(settings=func.lower("")) if table is servers else insert(table)

    monkeypatch.setattr(copying, "insert", lossy_insert)
    code, out = await fracas(old_url, "copy", database_url)
    assert code == 2 and "The copy of servers differs" in out
    assert not any((await contents(database_url)).values())


async def test_copy_refuses_while_a_bot_runs_and_names_a_bad_target(fracas, old_url, database_url):
    async with claimed(Database(old_url), Shards()):
        code, out = await fracas(old_url, "copy", database_url)
    assert code == 2 and "Another Fracas is running" in out
    for target, words in ((old_url, "to copy from"), ("mysql://user:hunter2@db/x", "The target must name")):
        code, out = await fracas(old_url, "copy", target)
        assert code == 2 and words in out and "hunter2" not in out


@pytest.fixture
async def postgres(database_url):
    database = Database(database_url)
    if database.is_sqlite:
        pytest.skip("several processes need PostgreSQL")
    yield database
    await database.close()


async def test_processes_may_share_a_database_only_with_different_shards_of_one_count(postgres):
    async with claimed(postgres, Shards(4, (0, 1))):
        for clash in (Shards(4, (1, 2)), Shards(4), Shards(1), Shards(8, (7,))):
            with pytest.raises(InUse):
                await DatabaseClaim(postgres, clash).renew()
        async with claimed(postgres, Shards(4, (2, 3))) as claim:
            await claim.renew()


async def test_a_claim_that_the_server_dropped_is_taken_again(postgres):
    async with claimed(postgres, Shards()) as claim:
        async with postgres.connect() as connection:
            await connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        await claim.renew()
        with pytest.raises(InUse):
            await DatabaseClaim(postgres, Shards()).renew()


@pytest.mark.parametrize(
    ("query", "encrypted"),
    [
        ("sslmode=require&channel_binding=require&connect_timeout=5", True),
        ("ssl=require", True),
        ("sslmode=disable", False),
    ],
)
async def test_a_url_as_hosts_hand_it_out_connects_and_backs_up(postgres, database_url, fracas, query, encrypted):
    database = Database(f"{database_url}?{query}")
    await migrate(database)
    async with database.connect() as connection:
        found = await connection.exec_driver_sql("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        assert found.scalar() is encrypted
    await database.close()
    query = query.replace("channel_binding=require&", "")  # the test server asks for no password to bind
    assert (await fracas(f"{database_url}?{query}", "backup", "copy.dump"))[0] == 0


async def test_a_battle_in_a_direct_message_is_shard_zeros(database_url):
    bots = [create_bot(database_url, shards=Shards(2, (shard,))) for shard in (0, 1)]
    await migrate(bots[0].database)
    alone = Actor(guild_id=-(3 << 22), channel_id=5, user_id=3 << 22, now=0)
    await bots[0].battles.start(alone, read_fight("12 orcs vs 6 kobolds", bestiary()), StartOptions(60))
    assert [await alarms_due(bot, bot.served, 100) for bot in bots] == [[1], []]
    await asyncio.gather(*(bot.close() for bot in bots))
