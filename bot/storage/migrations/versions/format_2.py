"""Format 2: characters' histories and seats, libraries, parties, and what upkeep needs."""

import re

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_histories_and_seats()
    _add_libraries()
    _add_parties()
    _add_upkeep()
    op.add_column("battles", sa.Column("above_card", sa.Text))


def _add_histories_and_seats() -> None:
    op.create_table(
        "sheet_history",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("character_id", sa.Integer, nullable=False),
        sa.Column("actor_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("why", sa.Text, nullable=False),
        sa.Column("battle_id", sa.Integer),
        sa.Column("stands", sa.Boolean, nullable=False),
        sa.Column("old", sa.Text),
        sa.Column("new", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("sheet_history_by_character", "sheet_history", ["character_id", "id"])
    seats = op.create_table(
        "seats",
        sa.Column("character_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("battle_id", sa.Integer, primary_key=True, autoincrement=False),
    )
    op.create_index("seats_by_battle", "seats", ["battle_id"])
    op.bulk_insert(seats, _seats_of_running_battles())


def _seats_of_running_battles() -> list[dict[str, int]]:
    """Found in the text, so that a damaged battle cannot stop the upgrade. A quote inside a name is escaped."""
    states = sa.text(
        "SELECT battles.id, entries.state FROM battles "
        "JOIN entries ON entries.battle_id = battles.id AND entries.seq = battles.seq WHERE battles.running"
    )
    return [
        {"character_id": int(character), "battle_id": battle}
        for battle, state in op.get_bind().execute(states)
        for character in set(re.findall(r',"sheet_id":(\d+)', state))
    ]


def _add_libraries() -> None:
    op.create_table(
        "library",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )


def _add_parties() -> None:
    op.create_table(
        "parties",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("parties_by_channel", "parties", ["guild_id", "channel_id"], unique=True)
    op.create_table(
        "party_members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("party_id", sa.Integer, nullable=False),
        sa.Column("character_id", sa.Integer, nullable=False),
        sa.Column("hireling", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("party_members_by_party", "party_members", ["party_id"])
    op.create_index("party_members_by_character", "party_members", ["character_id"], unique=True)
    op.create_table(
        "party_steps",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("party_id", sa.Integer, nullable=False),
        sa.Column("interaction_id", sa.BigInteger),
        sa.Column("why", sa.Text, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
        sa.Column("stands", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("party_steps_by_party", "party_steps", ["party_id", "id"])
    op.create_index("party_steps_by_interaction", "party_steps", ["interaction_id"], unique=True)
    op.create_table(
        "roll_calls",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("party_id", sa.Integer),
        sa.Column("step_id", sa.Integer),
        sa.Column("battle_id", sa.Integer),
        sa.Column("attribute", sa.Text, nullable=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("damage", sa.Text, nullable=False),
        sa.Column("waiting", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("roll_calls_by_guild", "roll_calls", ["guild_id"])


def _add_upkeep() -> None:
    op.create_table(
        "departures",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.add_column("battles", sa.Column("size", sa.BigInteger, nullable=False, server_default="0"))
    # Earlier states were not packed, and would count for far more than they do from now on.
    op.execute("UPDATE battles SET size = (SELECT COALESCE(SUM(LENGTH(events)), 0) FROM entries WHERE battle_id = id)")
