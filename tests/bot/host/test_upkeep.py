"""Settings, the doctor, backups and migrations."""

import asyncio
import base64
import logging
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bot import codec
from bot.battle.journal import SETUP
from bot.cli import main
from bot.client import PERMISSIONS, Fracas, create_bot
from bot.host import process
from bot.host.config import read_settings
from bot.jobs import Workers
from bot.storage.database import Database
from bot.storage.errors import SetupError, Unreadable
from bot.storage.migrate import SCRIPTS, migrate, revisions
from bot.storage.tables import metadata
from tests.frozen_database import lay_down
from tests.promises import FIXTURES

TOKEN = f"{base64.urlsafe_b64encode(b'123456789012345678').decode()}.not.real"
HOSTING = Path(__file__).parents[3] / "docs" / "hosting.md"
SLOW = "options: {multiplier: 1}\nsides: [{troops: 90 orcs}, {troops: 90 bandits}]"
NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{head}"

def upgrade():
    with op.batch_alter_table("battles", recreate="auto") as battles:
        battles.add_column(sa.Column("weather", sa.Text))
    {then}
"""


@pytest.fixture
def host(tmp_path, monkeypatch):
    """An empty folder, and a way to set variables in it."""
    monkeypatch.chdir(tmp_path)
    for name in (
        "DISCORD_TOKEN",
        "DATABASE_URL",
        "SHARD_COUNT",
        "SHARD_IDS",
        "LOG_LEVEL",
        "RUN_DIR",
        "WORKERS",
        "WORKER_MEMORY_MB",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(process, "start_log", lambda *_: None)
    return lambda **values: [monkeypatch.setenv(name, str(value)) for name, value in values.items()]


def test_the_environment_wins_over_a_dot_env_as_notepad_saves_it(host, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN="{TOKEN}"\r\nLOG_LEVEL=debug\r\n', "utf-8-sig")
    host(LOG_LEVEL="error")
    settings = read_settings()
    assert (settings.token, settings.log_level, settings.database_url) == (TOKEN, "ERROR", "sqlite:///fracas.db")
    assert TOKEN not in repr(settings)


def test_a_dot_env_that_is_not_utf_8_is_refused_with_the_way_on(host, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n", "utf-16")
    with pytest.raises(SetupError, match="save it as UTF-8"):
        read_settings()


@pytest.mark.parametrize(
    "line", ["set DISCORD_TOKEN={}", "DISCORD_TOKEN: {}", "$env:DISCORD_TOKEN={}", 'DISCORD_TOKEN="{}']
)
def test_a_line_of_a_dot_env_that_is_no_setting_is_refused_and_not_shown(host, tmp_path, line):
    (tmp_path / ".env").write_text(f"# Mine\nWORKERS=1\n\n{line.format(TOKEN)}\n")
    with pytest.raises(SetupError, match=r"line 4 of \.env") as refused:
        read_settings()
    assert TOKEN not in str(refused.value)


def test_a_dot_env_takes_small_letters_exports_and_comments(host, tmp_path):
    (tmp_path / ".env").write_text("database_url = sqlite:///war.db  # ours\rexport WORKERS='1'")
    settings = read_settings()
    assert (settings.database_url, settings.workers.count) == ("sqlite:///war.db", 1)


def test_the_workers_are_settings(host):
    assert read_settings().workers == Workers(count=2, megabytes=512)
    host(WORKERS=1, WORKER_MEMORY_MB=256)
    assert read_settings().workers == Workers(count=1, megabytes=256)
    for name, bad in (("WORKER_MEMORY_MB", "64"), ("WORKER_MEMORY_MB", "256MB"), ("WORKERS", "0")):
        host(**{name: bad})
        with pytest.raises(SetupError, match=f"{name} must be a whole number from"):
            read_settings()


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "a-client-secret"}, "not a bot's token"),
        ({"DATABASE_URL": "mysql://user:hunter2@db/x"}, "must name SQLite or PostgreSQL"),
        ({"DATABASE_URL": "sqlite:///no/such/folder.db"}, "Check DATABASE_URL"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "2"}, "SHARD_IDS under it"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1"}, "need PostgreSQL"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL must be"),
        ({"RUN_DIR": "nowhere"}, "Cannot write to RUN_DIR"),
    ],
)
@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_bad_setting_exits_with_what_to_check_before_any_login(host, capsys, monkeypatch, command, values, words):
    monkeypatch.setattr(Fracas, "start", lambda *_: pytest.fail("it tried to log in"))
    host(**{"DISCORD_TOKEN": TOKEN} | values)
    assert main([command]) == 2
    error = capsys.readouterr().err
    assert words in error and "hunter2" not in error and "a-client-secret" not in error


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_sqlite_that_is_too_old_is_refused_at_once(host, capsys, monkeypatch, tmp_path, command):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 7, 17))
    host(DISCORD_TOKEN=TOKEN)
    assert main([command]) == 2
    assert "needs 3.26 or later" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_python_with_no_certificates_is_told_how_to_get_them(host, capsys, monkeypatch):
    async def log_in(*_):
        address = SimpleNamespace(host="127.0.0.1", port=443, is_ssl=True)
        raise aiohttp.ClientConnectorCertificateError(address, ssl.SSLCertVerificationError("no local issuer"))

    monkeypatch.setattr(Fracas, "start", log_in)
    monkeypatch.setattr(process, "_freeze_loaded_code", lambda: None)
    host(DISCORD_TOKEN=TOKEN)
    assert main(["run"]) == 1
    error = capsys.readouterr().err
    assert "Install Certificates.command" in error and "network" not in error


def test_logins_are_spaced_out_whatever_the_restart_policy(host, tmp_path):
    host(RUN_DIR=tmp_path)
    assert process.login_wait(read_settings()) == 0
    (tmp_path / process.LAST_LOGIN).touch()
    assert 86_400 / 1000 < process.login_wait(read_settings()) <= process.LOGIN_GAP


def test_the_token_is_kept_out_of_the_log():
    record = logging.makeLogRecord(
        {"msg": "sent %s", "args": (TOKEN,), "exc_info": (ValueError, ValueError(TOKEN), None)}
    )
    assert process.Redacting(TOKEN).format(record).count("[token]") == 2


async def test_the_health_check_follows_the_heartbeat(table, host, tmp_path):
    host(RUN_DIR=tmp_path)
    assert main(["health"]) == 1
    await process.beat(table.env.bot, tmp_path)
    assert main(["health"]) == 0
    os.utime(tmp_path / process.HEARTBEAT, (0, 0))
    assert main(["health"]) == 1


async def test_the_doctor_reads_a_live_database_and_prints_the_invite_link(table, host, capsys):
    await table.start(scenario=SLOW)
    host(DISCORD_TOKEN=TOKEN, DATABASE_URL=table.database_url)
    assert await asyncio.to_thread(main, ["doctor"]) == 0
    out = capsys.readouterr().out
    link = parse_qs(urlsplit(next(word for word in out.split() if word.startswith("https:"))).query)
    assert (link["client_id"], link["permissions"]) == (["123456789012345678"], [str(PERMISSIONS.value)])
    assert PERMISSIONS.read_message_history and link["scope"] == ["bot applications.commands"]
    assert f"has format {codec.FORMAT}. " in out and "of which 1 running" in out and TOKEN not in out


def restore(backup, database):
    """As docs/hosting.md says to."""
    if database.is_sqlite:
        for leftover in database.path.parent.glob(f"{database.path.name}-*"):
            leftover.unlink()
        shutil.copy(backup, database.path)
    else:
        address = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
        for command in manual_commands("psql", "pg_restore"):
            subprocess.run(command, shell=True, check=True, env=os.environ | {"URL": address, "FILE": str(backup)})


def manual_commands(*programs):
    found = [line for line in HOSTING.read_text().splitlines() if line.startswith(programs)]
    assert len(found) == len(programs)
    return found


async def test_a_backup_taken_while_the_bot_runs_restores(table, host, tmp_path):
    await table.start(scenario=SLOW)
    await table.slash(table.gm, "battle round")
    saved = await table.state()
    host(DATABASE_URL=table.database_url)
    assert [main(["backup", "copy.bak"]) for _ in range(2)] == [0, 2], "an existing file is never replaced"
    await table.slash(table.gm, "battle finish")
    await table.env.bot.close()
    restore(tmp_path / "copy.bak", table.env.bot.database)
    await table.env.restart_bot(create_bot(table.database_url))
    assert await table.state() == saved
    await table.slash(table.gm, "battle round")
    assert (await table.state()).round == 3


async def test_a_backup_restores_into_an_empty_database(database_url, host, tmp_path):
    database = Database(database_url)
    await migrate(database)
    await database.close()
    host(DATABASE_URL=database_url)
    assert main(["backup", "copy.bak"]) == 0
    async with database.begin() as connection:
        for name in (*metadata.tables, "alembic_version"):
            await connection.exec_driver_sql(f"DROP TABLE {name}")
    await database.close()
    restore(tmp_path / "copy.bak", database)
    found, wanted = await revisions(database)
    await database.close()
    assert found == wanted


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd's own check")
def test_the_manuals_unit_is_valid_waits_for_the_network_and_outlasts_a_worker(tmp_path):
    unit = HOSTING.read_text().split("```ini\n")[1].split("```")[0]
    assert {"Wants=network-online.target", "OOMPolicy=continue"} <= set(unit.splitlines())
    (path := tmp_path / "fracas.service").write_text(unit.replace("/srv/fracas/.venv/bin/fracas", sys.executable))
    checked = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert checked.returncode == 0 and "fracas.service" not in checked.stderr, checked.stderr


async def test_the_migrations_make_the_tables_that_the_code_expects(table):
    async with table.env.bot.database.connect() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


async def later_release(database, folder, then=""):
    scripts = shutil.copytree(SCRIPTS, folder / "scripts")
    (scripts / "versions" / "next.py").write_text(NEXT_FORMAT.format(head=(await revisions(database))[1], then=then))
    return scripts


async def test_a_migration_is_backed_up_first_and_an_older_release_leaves_its_result_untouched(table, host, tmp_path):
    await table.start(scenario=SLOW)
    state, database = await table.state(), table.env.bot.database
    scripts = await later_release(database, tmp_path)
    await migrate(database, scripts)
    assert await table.state() == state
    with pytest.raises(SetupError, match="from a newer release"):
        await migrate(database)
    assert await revisions(database, scripts) == ("next", "next")
    await database.close()
    [backup] = tmp_path.glob("*.bak")
    restore(backup, database)
    await migrate(database)
    assert await table.state() == state


async def test_a_migration_that_fails_changes_nothing(table, host, tmp_path):
    database = table.env.bot.database
    before = await revisions(database)
    with pytest.raises(SetupError, match="Cannot write"):
        await migrate(database, await later_release(database, tmp_path, 'op.execute("SELECT * FROM missing")'))
    async with database.connect() as connection:
        assert "weather" not in (await connection.execute(text("SELECT * FROM battles"))).keys()  # noqa: SIM118
    assert await revisions(database) == before


async def test_an_upgrade_that_is_killed_again_and_again_leaves_one_backup(table, host, tmp_path):
    database = table.env.bot.database
    scripts = await later_release(database, tmp_path, "import os; os._exit(9)")
    upgrade = "import asyncio, sys; from bot.storage import database, migrate; from pathlib import Path; "
    upgrade += "asyncio.run(migrate.migrate(database.Database(sys.argv[1]), Path(sys.argv[2])))"
    for _ in range(2):
        killed = await asyncio.create_subprocess_exec(sys.executable, "-c", upgrade, table.database_url, scripts)
        assert await killed.wait() == 9
        [backup] = tmp_path.glob("*.bak*")
        backup.with_suffix(".bak.partial").write_text("as a kill during the next backup would leave it")
    await table.start(scenario=SLOW)
    shutil.rmtree(scripts)
    await migrate(database, await later_release(database, tmp_path))
    await database.close()
    [backup] = tmp_path.glob("*.bak*")
    restore(backup, database)
    assert not (await table.state()).over, "the backup is the last attempt's"

    shutil.rmtree(scripts)
    await migrate(database, await later_release(database, tmp_path))
    assert backup.exists() and len(list(tmp_path.glob("*.bak*"))) == 2, "a finished upgrade's backup is never replaced"


async def test_a_backup_that_fails_stops_the_upgrade_and_names_the_way_past(
    database_url, host, tmp_path, monkeypatch, capsys
):
    def too_old(*_, **__):
        raise SetupError("pg_dump failed: server version mismatch")

    await lay_down(FIXTURES / "format-1.db", database_url, tmp_path)
    host(DATABASE_URL=database_url)
    monkeypatch.setattr("bot.storage.migrate.back_up", too_old)
    assert await asyncio.to_thread(main, ["upgrade"]) == 2
    assert "mismatch" in (said := capsys.readouterr().err) and "fracas upgrade --no-backup" in said
    database = Database(database_url)
    old, wanted = await revisions(database)
    assert await asyncio.to_thread(main, ["upgrade", "--no-backup"]) == 0
    assert old != wanted and await revisions(database) == (wanted, wanted)
    await database.close()


async def test_two_processes_can_set_a_new_database_up_at_once(database_url):
    databases = [Database(database_url) for _ in range(2)]
    if databases[0].is_sqlite:
        pytest.skip("several processes need PostgreSQL")
    await asyncio.gather(*map(migrate, databases))
    found, wanted = await revisions(databases[0])
    await asyncio.gather(*(database.close() for database in databases))
    assert found == wanted


@pytest.mark.parametrize("other", [codec.FORMAT - 1, codec.FORMAT + 1])
def test_a_stored_value_of_another_format_is_refused(other):
    stored = '{"format":%d,"data":{"gm":5}}'
    assert SETUP.load(stored % codec.FORMAT).gm == 5
    with pytest.raises(Unreadable):
        SETUP.load(stored % other)
