"""Format 1: battles and their journals, characters, encounters and server settings."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "battles",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.BigInteger, "guild_id", "channel_id", "updated_at"),
        *_required(sa.Boolean, "running", "card_stays"),
        *_required(sa.Integer, "seq", "prompt", "posted_seq", "posted_parts", "failures", "card_prompt"),
        *_required(sa.Text, "setup", "awaiting"),
        *(sa.Column(name, sa.BigInteger) for name in ("deadline_at", "alarm_at", "post_at", "card_id")),
        sqlite_autoincrement=True,
    )
    op.create_index("battles_by_channel", "battles", ["channel_id"])
    op.create_index("battles_by_guild", "battles", ["guild_id", "running"])
    op.create_index("battles_by_alarm", "battles", ["alarm_at"])
    op.create_index("battles_by_post", "battles", ["post_at"])
    running = sa.text("running")
    op.create_index(
        "one_running_battle", "battles", ["channel_id"], unique=True, sqlite_where=running, postgresql_where=running
    )
    op.create_table(
        "entries",
        *_required(sa.Integer, "battle_id", "seq", "top"),
        *(sa.Column(name, sa.BigInteger) for name in ("interaction_id", "actor_id")),
        *_required(sa.BigInteger, "at"),
        *_required(sa.Text, "action", "events", "state"),
        sa.PrimaryKeyConstraint("battle_id", "seq"),
    )
    op.create_index("entries_by_interaction", "entries", ["interaction_id"], unique=True)
    op.create_table(
        "characters",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.BigInteger, "guild_id", "user_id", "chosen"),
        *_required(sa.Text, "name_key", "data"),
        sqlite_autoincrement=True,
    )
    op.create_index("characters_by_owner", "characters", ["guild_id", "user_id", "name_key"], unique=True)
    op.create_table(
        "encounters",
        *_required(sa.BigInteger, "guild_id", "user_id"),
        *_required(sa.Text, "name_key", "name", "scenario"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "name_key"),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        *_required(sa.Text, "settings"),
    )


def _required(kind: type[sa.Integer | sa.Boolean | sa.Text], *names: str) -> list[sa.schema.SchemaItem]:
    return [sa.Column(name, kind(), nullable=False) for name in names]
