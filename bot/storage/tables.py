"""The tables. Times are whole seconds, UTC. Nothing cascades, since a batch migration would empty the children."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text, false, text, true

metadata = MetaData()

battles = Table(
    "battles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("running", Boolean, nullable=False),
    Column("seq", Integer, nullable=False),  # the journal's last entry
    Column("prompt", Integer, nullable=False),  # the entry that opened what buttons now answer
    Column("setup", Text, nullable=False),
    Column("awaiting", Text, nullable=False),  # user ids between spaces
    Column("updated_at", BigInteger, nullable=False),
    Column("deadline_at", BigInteger),
    Column("alarm_at", BigInteger),  # the reminder if it is yet to come, else the deadline
    Column("card_id", BigInteger),
    Column("card_channel", BigInteger, nullable=False, server_default="0"),
    Column("card_prompt", Integer, nullable=False),
    Column("card_stays", Boolean, nullable=False),  # it is also the opening post, so it is never deleted
    Column("size", BigInteger, nullable=False, server_default="0"),  # see `Record.size`
    Column("first_post", BigInteger),  # the id of its first message, for the chronicle's link
    Column("party_id", Integer),  # the party whose own battle it is
    Index("battles_by_party", "party_id", "running"),
    Index("battles_by_channel", "channel_id"),
    Index("battles_by_guild", "guild_id", "running"),
    Index("battles_by_alarm", "alarm_at"),
    Index(
        "one_running_battle", "channel_id", unique=True, sqlite_where=text("running"), postgresql_where=text("running")
    ),
    # Ids are in posted buttons, so a deleted battle's must never be used again.
    sqlite_autoincrement=True,
)

entries = Table(
    "entries",
    metadata,
    Column("battle_id", Integer, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("interaction_id", BigInteger),
    Column("actor_id", BigInteger),  # None for the clock
    Column("at", BigInteger, nullable=False),
    Column("top", Integer, nullable=False),  # the entry that an undo from here cancels; 0 for none
    Column("action", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("state", Text, nullable=False),
    Index("entries_by_interaction", "interaction_id", unique=True),
)

characters = Table(
    "characters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),  # for a hireling, minus its party's id
    Column("name_key", Text, nullable=False),
    Column("chosen", BigInteger, nullable=False),  # the highest is the one that Join uses
    Column("data", Text, nullable=False),
    Index("characters_by_owner", "guild_id", "user_id", "name_key", unique=True),
    sqlite_autoincrement=True,
)

# The journals of parties, and of the sheets that are in none.
campaign_entries = Table(
    "campaign_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("party_id", Integer),
    Column("battle_id", Integer),  # the battle that it is about
    Column("step_id", Integer),  # the entry that began its step, if another did: a roll's is the GM's call
    Column("interaction_id", BigInteger),
    Column("actor_id", BigInteger),  # None for the clock
    Column("actor_name", Text, nullable=False),  # as Discord showed it then
    Column("at", BigInteger, nullable=False),
    Column("event", Text, nullable=False),
    Column("is_step", Boolean, nullable=False),  # an undo may take it back
    Column("stands", Boolean, nullable=False),  # false once it is taken back
    Column("channel_id", BigInteger),  # None: it is not posted
    Column("message_id", BigInteger),
    Column("alarm_at", BigInteger),  # the deadline of a call for rolls
    Index("campaign_entries_by_party", "party_id", "id"),
    Index("campaign_entries_by_author", "party_id", "actor_id", "id"),
    Index("campaign_entries_by_guild", "guild_id"),
    Index("campaign_entries_by_battle", "battle_id"),
    Index("campaign_entries_by_step", "step_id"),
    Index("campaign_entries_by_alarm", "alarm_at"),
    Index("campaign_entries_by_interaction", "interaction_id", unique=True),
    sqlite_autoincrement=True,
)

# What each of those entries did. A sheet's history is its rows here.
changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("entry_id", Integer, nullable=False),
    Column("what", Text, nullable=False),  # sheet, band or purse
    Column("subject_id", Integer, nullable=False),  # the character's id, the band's or the party's
    Column("stands", Boolean, nullable=False),  # false once it is taken back, and for the taking back itself
    Column("old", Text),  # None: it was new
    Column("new", Text),  # None: the band was dismissed
    Index("changes_by_entry", "entry_id"),
    Index("changes_by_subject", "what", "subject_id", "id"),
    sqlite_autoincrement=True,
)

# What Discord is still owed. `outbox.py` says what the kinds are.
outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject_id", BigInteger, nullable=False),
    Column("item", BigInteger, nullable=False),
    Column("due_at", BigInteger),  # when the loop is to do it; None once it has given up
    Column("job", Text, nullable=False),
    Column("channel_id", BigInteger),  # a card's
    Column("parts", Integer, nullable=False),  # its messages that are already out
    Column("failures", Integer, nullable=False),
    Index("outbox_by_queue", "kind", "subject_id"),
    Index("outbox_by_time", "due_at"),
    sqlite_autoincrement=True,
)

# Which saved characters are in which running battles.
seats = Table(
    "seats",
    metadata,
    Column("character_id", Integer, primary_key=True),
    Column("battle_id", Integer, primary_key=True),
    Index("seats_by_battle", "battle_id"),
)

encounters = Table(
    "encounters",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("scenario", Text, nullable=False),  # as a scenario file
    Column("intro", Text, nullable=False, server_default=""),
    Column("loot", Text, nullable=False, server_default=""),  # as it was typed
)

library = Table(
    "library",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),  # as it would be typed
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
)

parties = Table(
    "parties",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),  # where it was last played
    Column("name", Text, nullable=False),
    Column("running", Boolean, nullable=False, server_default=true()),  # false while it is put away
    Column("gms", Text, nullable=False, server_default=""),  # user ids between spaces, the GM first
    Column("settings", Text),
    Column("purse", Text),
    Column("place_id", BigInteger),  # the channel, thread or forum that it serves; None for a lone player's own
    Column("players", Text, nullable=False, server_default=""),  # as `gms`: who played in it when it was put away
    Index("parties_by_place", "guild_id", "place_id"),
    Index(
        "one_running_party",
        "guild_id",
        "place_id",
        unique=True,
        sqlite_where=text("running"),
        postgresql_where=text("running"),
    ),
    sqlite_autoincrement=True,
)

party_members = Table(
    "party_members",
    metadata,
    Column("id", Integer, primary_key=True),  # in the order of joining
    Column("guild_id", BigInteger, nullable=False),
    Column("party_id", Integer, nullable=False),
    Column("character_id", Integer, nullable=False),
    Column("share", Text, nullable=False, server_default="full"),
    Index("party_members_by_party", "party_id"),
    Index("party_members_by_character", "character_id", unique=True),
    sqlite_autoincrement=True,
)

bands = Table(
    "bands",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("party_id", Integer, nullable=False),
    Column("battle_id", Integer),  # the battle that it is in, if that is running
    Column("data", Text),  # None: it is dismissed
    Index("bands_by_party", "party_id"),
    sqlite_autoincrement=True,
)

# The rolls that a GM has asked for and not yet had, of a party between fights.
roll_calls = Table(
    "roll_calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("party_id", Integer),
    Column("step_id", Integer),  # the campaign's entry that made the call
    Column("attribute", Text, nullable=False),
    Column("level", Integer, nullable=False),
    Column("damage", Text, nullable=False),
    Column("waiting", Text, nullable=False),  # one a line: a member's character id
    Column("armor", Boolean, nullable=False, server_default=false()),
    Index("roll_calls_by_guild", "guild_id"),
    sqlite_autoincrement=True,
)

# The servers that have removed the bot. Only `fracas prune` acts on this.
departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)
