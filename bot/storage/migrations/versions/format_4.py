"""Format 4: a party owns its hirelings and its battles, and has a place of its own. Undo has one rule.

Every stored value is brought up to this format, so that nothing is upgraded on reading.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.format_4_values import trap_damage, upgraded
from bot.storage.packing import pack, unpack

revision = "4"
down_revision = "3"

_PAGE = 200  # rows
_EVERY_PART = 1_000
_WHERE_RUNNING: dict[str, Any] = {"sqlite_where": sa.text("running"), "postgresql_where": sa.text("running")}
# Each table's columns of JSON, with what they hold. Only a battle's state and its set-up are treated apart.
_VALUES = {
    "battles": {"setup": "battle set-up"},
    "entries": {"action": "action", "events": "history", "state": "battle"},
    "characters": {"data": "character"},
    "campaign_entries": {"event": "campaign entry"},
    "changes": {"old": "change", "new": "change"},
    "bands": {"data": "band"},
    "parties": {"settings": "party's settings", "purse": "purse"},
    "servers": {"settings": "server's settings"},
}


def upgrade() -> None:
    _list_gms()
    _give_hirelings_to_parties()
    _place_parties()
    _list_players_of_ended_parties()
    _give_battles_to_parties()
    _make_old_edits_steps()
    _record_ends_of_format_1()
    _count_healed_harm_as_old()
    _let_shared_cards_go()
    _give_calls_to_battles()
    _fill_outbox()
    _drop_delivery_columns()
    _upgrade_values()


def _run(statement: str, **values: Any) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _events(party_id: int, kind: str) -> list[tuple[sa.Row[Any], dict[str, Any]]]:
    query = "SELECT * FROM campaign_entries WHERE party_id = :party AND event LIKE :kind"
    rows = _run(query, party=party_id, kind=f'%"kind":"{kind}"%').all()
    return [(row, data) for row in rows if (data := _data(row.event))]


def _data(stored: str) -> dict[str, Any]:
    """What is damaged stays as it is, and holds up no upgrade."""
    try:
        return dict(json.loads(unpack(stored))["data"])
    except (ValueError, KeyError, TypeError):
        return {}


def _drop_columns(table: str, *columns: str) -> None:
    """SQLite copies the table for that, and would forget the ids of deleted rows, which posted buttons may hold."""
    is_sqlite = op.get_bind().engine.name == "sqlite"
    last = _run("SELECT seq FROM sqlite_sequence WHERE name = :table", table=table).scalar() if is_sqlite else None
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as batch:
        for column in columns:
            batch.drop_column(column)
    if last:
        _run("DELETE FROM sqlite_sequence WHERE name = :table", table=table)
        _run("INSERT INTO sqlite_sequence VALUES (:table, :last)", table=table, last=last)


def _list_gms() -> None:
    """One list, which may be empty, in place of a GM and the co-GMs."""
    op.execute("ALTER TABLE parties RENAME COLUMN co_gms TO gms")
    for party in _run("SELECT id, user_id, gms FROM parties").all():
        gms = " ".join([str(party.user_id), *party.gms.split()])
        _run("UPDATE parties SET gms = :gms WHERE id = :id", gms=f" {gms} ", id=party.id)
    op.drop_index("one_running_party", "parties")
    _drop_columns("parties", "user_id")


def _give_hirelings_to_parties() -> None:
    """Two GMs may each have hired one of the same name, if the first is dead. Its key then gets its number."""
    query = (
        "SELECT c.id, c.name_key, m.party_id FROM characters c JOIN party_members m ON m.character_id = c.id "
        "WHERE m.hireling ORDER BY m.id DESC"
    )
    taken = set()
    for row in _run(query).all():
        key = f"{row.name_key} #{row.id}" if (row.party_id, row.name_key) in taken else row.name_key
        taken.add((row.party_id, key))
        change = "UPDATE characters SET user_id = :owner, name_key = :key WHERE id = :id"
        _run(change, owner=-row.party_id, key=key, id=row.id)
    _drop_columns("party_members", "hireling")


def _place_parties() -> None:
    """Each serves its channel, but for one that was formed unannounced and that nobody else has had a part in."""
    op.add_column("parties", sa.Column("place_id", sa.BigInteger))
    for party in _run("SELECT id, gms FROM parties").all():
        is_unannounced = any(row.channel_id is None for row, _ in _events(party.id, "formed"))
        authors = _run("SELECT DISTINCT actor_id FROM campaign_entries WHERE party_id = :id", id=party.id).scalars()
        people = {*map(int, party.gms.split()), *filter(None, authors)}
        if not is_unannounced or len(people) > 1:
            _run("UPDATE parties SET place_id = channel_id WHERE id = :id", id=party.id)
    op.drop_index("parties_by_channel", "parties")
    op.create_index("parties_by_place", "parties", ["guild_id", "place_id"])
    op.create_index("one_running_party", "parties", ["guild_id", "place_id"], unique=True, **_WHERE_RUNNING)


def _list_players_of_ended_parties() -> None:
    """Their members' rows are gone, so the journal says who had joined and not left."""
    op.add_column("parties", sa.Column("players", sa.Text, nullable=False, server_default=""))
    for party_id in _run("SELECT id FROM parties WHERE NOT running").scalars().all():
        members = {}
        for row, data in sorted([*_events(party_id, "joined"), *_events(party_id, "left")], key=lambda one: one[0].id):
            members[data["name"]] = row.actor_id if data["kind"] == "joined" and not data["hireling"] else None
        players = " ".join(map(str, sorted({*filter(None, members.values())})))
        _run("UPDATE parties SET players = :players WHERE id = :id", players=f" {players} ", id=party_id)


def _give_battles_to_parties() -> None:
    """A battle is a party's if one of its GMs, then or now, runs it. Format 2 knew only its channel.

    Whoever came with the party and has since left is in the battle as a copy.
    """
    op.add_column("battles", sa.Column("party_id", sa.Integer))
    op.create_index("battles_by_party", "battles", ["party_id", "running"])
    for party in _run("SELECT id, guild_id, channel_id, gms FROM parties").all():
        gms = {*map(int, party.gms.split()), *(data["gm"] for _, data in _events(party.id, "formed"))}
        gms |= {data["user"] for _, data in _events(party.id, "appointed")}
        members = set(_run("SELECT character_id FROM party_members WHERE party_id = :id", id=party.id).scalars())
        query = (
            "SELECT id, setup FROM battles WHERE guild_id = :guild AND "
            "(channel_id = :channel OR id IN (SELECT battle_id FROM campaign_entries WHERE party_id = :id))"
        )
        for battle in _run(query, guild=party.guild_id, channel=party.channel_id, id=party.id).all():
            setup = _data(battle.setup)
            if setup.get("party", party.id) != party.id:
                continue
            if setup.get("gm") in gms:
                _run("UPDATE battles SET party_id = :party WHERE id = :id", party=party.id, id=battle.id)
            if copies := [sheet_id for sheet_id in setup.get("mustered", ()) if sheet_id not in members]:
                stored = _with_data(battle.setup, setup | {"copies": copies})
                _run("UPDATE battles SET setup = :setup WHERE id = :id", setup=stored, id=battle.id)


def _make_old_edits_steps() -> None:
    """Format 2's were taken back one sheet at a time, and so were not marked as steps."""
    has_a_change = "SELECT 1 FROM changes c WHERE c.entry_id = campaign_entries.id AND c.stands AND c.old IS NOT NULL"
    statement = f"UPDATE campaign_entries SET is_step = :yes WHERE event LIKE :edit AND EXISTS ({has_a_change})"
    _run(statement, yes=True, edit='%"of_a_battle":false%')


def _record_ends_of_format_1() -> None:
    """Sheets had no histories then. An end gets its entry as far back as each sheet still bears what was written."""
    query = "SELECT id, data FROM characters WHERE id NOT IN (SELECT subject_id FROM changes WHERE what = 'sheet')"
    sheets = {row.id: row.data for row in _run(query)}
    query = (
        "SELECT b.id, b.guild_id, e.actor_id, e.at, e.events FROM battles b "
        "JOIN entries l ON l.battle_id = b.id AND l.seq = b.seq JOIN entries e ON e.battle_id = b.id AND e.seq = l.top "
        "WHERE NOT b.running AND e.events LIKE :written ORDER BY e.at DESC, b.id DESC"
    )
    ends = []
    for end in _run(query, written='{"format":1,%"sheets_charged"%').all():
        made = []
        for sheet_id, _, toll in _tolls(end.events):
            new = sheets.pop(sheet_id, None)
            if new and (old := _before(_data(new), toll)):
                sheets[sheet_id] = _with_data(new, old)
                made.append({"what": "sheet", "subject_id": sheet_id, "old": sheets[sheet_id], "new": new})
        if made:
            ends.append((end, made))

    connection = op.get_bind()
    entries = sa.Table("campaign_entries", sa.MetaData(), autoload_with=connection)
    changes = sa.Table("changes", sa.MetaData(), autoload_with=connection)
    for end, made in reversed(ends):
        event = {"format": 3, "data": {"why": f"battle {end.id}", "kind": "changed"}}
        unposted = {"actor_name": "", "is_step": False, "posted_parts": 0, "failures": 0}
        entry = {"battle_id": end.id, "actor_id": end.actor_id, "at": end.at, "event": json.dumps(event), **unposted}
        common = {"guild_id": end.guild_id, "stands": True}
        key = connection.execute(entries.insert().values(entry | common)).inserted_primary_key
        assert key is not None
        connection.execute(changes.insert(), [change | common | {"entry_id": key[0]} for change in made])


def _tolls(events: str) -> list[Any]:
    try:
        return [toll for one in json.loads(events)["data"] if one["kind"] == "sheets_charged" for toll in one["tolls"]]
    except (ValueError, KeyError, TypeError):
        return []


def _before(character: dict[str, Any], toll: dict[str, int]) -> dict[str, Any] | None:
    """None if some of the toll has been healed or spent since."""
    left = []
    if sheet := character.get("sheet"):
        sheet |= {name: sheet[name] - toll[name] for name in ("wounds", "wiz_spent", "wear", "ap")}
        left += [sheet[name] for name in ("wounds", "wiz_spent", "wear", "ap")]
    if hero := character.get("hero"):
        hero["hp"] += toll["hp_lost"]
        left.append(hero["max_hp"] - hero["hp"])
    return character if left and min(left) >= 0 else None


def _count_healed_harm_as_old() -> None:
    """A battle whose end was undone remembered what had been healed meanwhile, so as not to write it twice.

    Each of its states now has that harm on the sheet that the fighter came with, which comes to the same.
    """
    for battle in _run("SELECT id, setup FROM battles WHERE setup LIKE :some", some='%"healed":[[%').all():
        healed = dict(_data(battle.setup).get("healed", ()))
        for seq in _run("SELECT seq FROM entries WHERE battle_id = :id", id=battle.id).scalars().all():
            this = {"id": battle.id, "seq": seq}
            stored = _run("SELECT state FROM entries WHERE battle_id = :id AND seq = :seq", **this).scalar_one()
            if not (state := _data(stored)):
                continue
            heroes = [hero for front in state.get("fronts", ()) for side in front["sides"] for hero in side["heroes"]]
            for hero in (*heroes, *state.get("departed", ())):
                if hero["sheet_id"] in healed:
                    hero["joined_hp"] -= _within(healed[hero["sheet_id"]]["hp_lost"], hero["joined_hp"] - hero["hp"])
            for fighter in state.get("fighters", ()):
                if fighter["sheet_id"] in healed:
                    _count_as_old(fighter, healed[fighter["sheet_id"]])
            change = "UPDATE entries SET state = :state WHERE battle_id = :id AND seq = :seq"
            _run(change, state=_with_data(stored, state), **this)


def _count_as_old(fighter: dict[str, Any], healed: dict[str, Any]) -> None:
    sheet = fighter["sheet"]
    pool = sheet["wiz"] or sheet["st"]  # a 5th-edition sheet pays for spells from its ST
    carried = fighter.get("carried_ap", 0)
    sheet["wounds"] += _within(healed["wounds"], fighter["max_life"] - fighter["life"] - sheet["wounds"])
    sheet["wiz_spent"] += _within(healed["wiz_spent"], pool - fighter["wiz"] - sheet["wiz_spent"])
    sheet["wear"] += _within(healed["wear"], fighter["full_armor"] - fighter["armor"] - sheet["wear"])
    fighter["carried_ap"] = carried + _within(healed["ap"], fighter["ap"] - carried)
    borne = fighter.get("conditions", [])
    cured = [one for one in healed.get("conditions_lost", ()) if one not in borne]
    gained = [one for one in healed.get("conditions_gained", ()) if one in borne]
    sheet["conditions"] = [one for one in sheet.get("conditions", ()) if one not in (*cured, *gained)] + gained


def _within(healed: int, done: int) -> int:
    return max(0, min(healed, done))


def _let_shared_cards_go() -> None:
    """Format 2 put a round's result and the next card in one message. That message stays, and a new card is posted."""
    op.execute("UPDATE battles SET card_id = NULL WHERE above_card IS NOT NULL")


def _fill_outbox() -> None:
    """Battles and campaign entries each noted for themselves what was still to be posted."""
    outbox = op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject_id", sa.BigInteger, nullable=False),
        sa.Column("item", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("job", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("parts", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_by_queue", "outbox", ["kind", "subject_id"])
    op.create_index("outbox_by_time", "outbox", ["due_at"])

    def owed(row: sa.Row[Any], kind: str, subject_id: int, item: int, parts: int) -> dict[str, Any]:
        kept = {"guild_id": row.guild_id, "due_at": row.post_at, "failures": row.failures}
        return kept | {"kind": kind, "subject_id": subject_id, "item": item, "job": "post", "parts": parts}

    rows = []
    owes = "post_at IS NOT NULL OR failures > 0"
    for battle in _run(f"SELECT * FROM battles WHERE {owes} ORDER BY id").all():
        first = battle.posted_seq + 1
        if first > battle.seq:  # only its card
            rows.append(owed(battle, "battle", battle.id, battle.seq, _EVERY_PART))
        for seq in range(first, battle.seq + 1):
            rows.append(owed(battle, "battle", battle.id, seq, battle.posted_parts if seq == first else 0))
    for entry in _run(f"SELECT * FROM campaign_entries WHERE channel_id IS NOT NULL AND ({owes}) ORDER BY id").all():
        rows.append(owed(entry, "campaign", entry.channel_id, entry.id, entry.posted_parts))
    op.bulk_insert(outbox, rows)


def _drop_delivery_columns() -> None:
    for index in ("guild", "channel", "post"):
        op.drop_index(f"campaign_entries_by_{index}", "campaign_entries")
    _drop_columns("campaign_entries", "post_at", "posted_parts", "failures")
    op.create_index("campaign_entries_by_guild", "campaign_entries", ["guild_id"])
    op.add_column("battles", sa.Column("card_channel", sa.BigInteger, nullable=False, server_default="0"))
    op.execute("UPDATE battles SET card_channel = channel_id")
    op.drop_index("battles_by_post", "battles")
    op.drop_index("one_running_battle", "battles")
    _drop_columns("battles", "above_card", "posted_seq", "posted_parts", "post_at", "failures")
    op.create_index("one_running_battle", "battles", ["channel_id"], unique=True, **_WHERE_RUNNING)


def _give_calls_to_battles() -> None:
    """A roll that the GM has asked for in a battle is now in its state. A trap may now let armour count."""
    query = (
        "SELECT r.*, b.seq FROM roll_calls r JOIN battles b ON b.id = r.battle_id "
        "WHERE r.party_id IS NULL AND b.running ORDER BY r.id"
    )
    for row in _run(query).all():
        this = {"id": row.battle_id, "seq": row.seq}
        stored = _run("SELECT state FROM entries WHERE battle_id = :id AND seq = :seq", **this).scalar_one()
        state = _data(stored)
        call = {"attribute": row.attribute, "level": row.level, "damage": trap_damage(row.damage)}
        for who, fighter in enumerate(state.get("fighters", ())):
            if fighter["name"] in row.waiting.split("\n") and not fighter["gone"]:
                state.setdefault("calls", []).append([who, call])
        if "calls" in state:
            change = "UPDATE entries SET state = :state WHERE battle_id = :id AND seq = :seq"
            _run(change, state=_with_data(stored, state), **this)
    op.execute("DELETE FROM roll_calls WHERE party_id IS NULL")
    _drop_columns("roll_calls", "battle_id")
    op.add_column("roll_calls", sa.Column("armor", sa.Boolean, nullable=False, server_default=sa.false()))


def _upgrade_values() -> None:
    connection = op.get_bind()
    for name, columns in _VALUES.items():
        table = sa.Table(name, sa.MetaData(), autoload_with=connection)
        keys = list(table.primary_key)
        query = sa.select(*keys, *(table.c[column] for column in columns)).order_by(*keys).limit(_PAGE)
        update = table.update().where(*(key == sa.bindparam(f"key_{key.name}") for key in keys))
        page = connection.execute(query).mappings().all()
        while page:
            rewritten = [
                {f"key_{key.name}": row[key] for key in keys}
                | {column: _upgraded_text(what, row[column]) for column, what in columns.items()}
                for row in page
            ]
            connection.execute(update, rewritten)
            later = sa.tuple_(*keys) > sa.tuple_(*(sa.literal(page[-1][key], key.type) for key in keys))
            page = connection.execute(query.where(later)).mappings().all()


def _upgraded_text(what: str, stored: str | None) -> str | None:
    """A long fight's events are in two parts. What is damaged stays as it is."""
    if not stored:
        return stored
    try:
        parts = [json.loads(unpack(part)) for part in stored.split("\r")]
        return "\r".join(_stored({"format": 4, "data": upgraded(what, one["data"], one["format"])}) for one in parts)
    except (ValueError, KeyError, TypeError, AttributeError):
        return stored


def _with_data(stored: str, data: dict[str, Any]) -> str:
    """Other data, in the same format."""
    return _stored(json.loads(unpack(stored)) | {"data": data})


def _stored(whole: dict[str, Any]) -> str:
    return pack(json.dumps(whole, separators=(",", ":"), ensure_ascii=False))
