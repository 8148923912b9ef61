"""Deleting a user's or a server's data. A user leaves a journal by who wrote a thing and whose character it is.

No word is searched for. A value is replaced whole, and only in a field that holds such values:
- narration and notes are blanked, if the user's entry brought them into the journal;
- a character of theirs is renamed for its sheet's number, wherever it is meant;
- the things on its sheet are renamed, unless someone else gave them or has the like.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from bot.battle.actions import Leave
from bot.battle.journal import SETUP, record_of
from bot.battle.transition import Transition
from bot.battle_runner import Battles
from bot.campaign import access, battle_hooks, events
from bot.campaign.access import needed_party, read_party
from bot.campaign.membership import leave_party
from bot.campaign.parties import hand_over, players_to_tell
from bot.runner import Actor, Runner, Transaction
from bot.servers import check_manager
from bot.storage import battles, erasure, outbox, parties, servers
from bot.storage.errors import Unreadable
from bot.storage.owners import Owner
from bot.storage.packing import BETWEEN_PARTS, pack, unpack
from rules import names
from rules.errors import OverLimit
from rules.plurals import singular

STAND_IN = "Forgotten"

# The fields, by what they hold.
_SAID = {"say", "words", "ruling", "reason"}  # in an action, these are always its author's
_WRITTEN = {*_SAID, "stunt", "notes"}
_WRITING_MEANT = {*_WRITTEN, "what"}
_CHARACTERS = {
    *("who", "hero", "leader", "leaders", "foe", "target", "targets", "other_targets", "against", "defence"),
    *("fell", "fallen", "falls", "held", "absent", "waiting", "still_down", "reserved", "names", "giver", "receiver"),
    "still_worn",
    *("old", "new", "new_name", "ap", "defeated", "sheets", "side", "sides", "group", "source", "flee", "winner"),
}
_THINGS = {"name", "text", "label", "talents"}  # on a sheet
_THINGS_MEANT = {*_THINGS, "what", "item", "used", "spell", "weapon", "attribute", "condition"}
# A `name` is a character's in an object of one of these kinds, or under one of these keys.
_NAMED_FOR_A_CHARACTER = {
    *("character", "sheet", "hero", "heroes", "fighters", "departed", "roster", "sides", "former_names"),
    *("joined", "left", "died", "character_kept", "d6.rename", "tnt.rename"),
}
# These have the keys of those above, but hold one of the program's own tags.
_TAGS = {("paused", "reason"), ("tnt.lapsed", "waiting"), ("results", "what"), ("former_names", "what")}
_PRIVATE: dict[str, Any] = {"notes": [], "portrait": "", "former_names": [], "changes": []}  # and what is left of each
_PUT_ON_IN_PLAY = {"conditions", "labels"}


def stand_in(sheet_id: int | None) -> str:
    return f"{STAND_IN} {sheet_id}"


def decode(stored: str | None) -> list[Any]:
    """The plain data of each part of a column. What is damaged gives none."""
    try:
        return [json.loads(unpack(part)) for part in stored.split(BETWEEN_PARTS)] if stored else []
    except ValueError:
        return []


@dataclass(frozen=True, slots=True)
class _InEntry:
    """What is the user's in one entry. A name can pass to someone else, and two people can say the same."""

    characters: Mapping[str, str] = field(default_factory=dict)  # each name's key, and its stand-in
    words: frozenset[str] = frozenset()


@dataclass
class Sheets:
    """Whose the server's sheets are. It is shared by all the journals."""

    own: set[int]  # the user's, with those that prove to have been deleted
    others: Collection[int]
    stand_ins: dict[str, str] = field(default_factory=dict)  # for every name that the user's have borne, by its key
    given: set[str] = field(default_factory=set)  # the things that others have put on the user's sheets
    notes: dict[str, bool] = field(default_factory=dict)  # on any sheet or band: whether only the user wrote it
    annotated: dict[str, set[int]] = field(
        default_factory=lambda: defaultdict(set)
    )  # others' sheets and bands with notes


class Eraser:
    """Show it one journal from the start, and then have it rewrite each entry."""

    def __init__(self, user: int, sheets: Sheets, own_party: str = "") -> None:
        """`own_party` is the name of the party whose battle this is, if that is the user's own."""
        self._user = user
        self._sheets = sheets
        self._bearers: dict[int | None, dict[str, str]] = {}  # by party: the names that the user's characters have now
        self._bearers[None] = {names.key(own_party): "Party"} if own_party else {}
        self._about_sides: set[int] = set()  # the campaign's entries that name only a battle's sides
        self._authors: dict[str, int | None] = {}  # of each piece of writing
        self._things: set[str] = set()
        self._others_things: set[str] = set()
        self._entries: dict[int, _InEntry] = {}

    @property
    def characters(self) -> Mapping[str, str]:
        """In a battle, as far as it has been read."""
        return self._bearers.get(None, {})

    def read_battle_entry(self, seq: int, author: int | None, action: Any, events: Any, state: Any) -> None:
        for seated in _objects(state):
            if "sheet_id" in seated:
                self._read_character(None, seated["sheet_id"], seated, if_deleted=seated["player"] == self._user)
            elif "halves" in seated:
                self._others_things |= _things_on(seated)
        fronts = [front for part in state for front in part["data"].get("fronts", ())]
        for side in (0, 1):  # on several fronts, allies go by all their names
            allies = [*dict.fromkeys(front["sides"][side]["name"] for front in fronts)]
            renamed = [self.characters.get(names.key(name), name) for name in allies]
            if renamed != allies:
                self._bearers[None][names.key(" and ".join(allies))] = " and ".join(renamed)
        texts = {(key, _plain(text)) for key, text in _writing([action, events, state]) if key in _WRITING_MEANT}
        self._authors |= {text: author for key, text in texts if key in _WRITTEN and text not in self._authors}
        said = {_plain(text) for key, text in _writing(action) if key in _SAID}
        words = {text for _, text in texts if self._authors.get(text) == self._user}
        words = words | said if author == self._user else words - said
        self._entries[seq] = _InEntry(dict(self.characters), frozenset(words))

    def read_campaign_entry(self, row: Mapping[str, Any], changes: Collection[Mapping[str, Any]]) -> None:
        """Nothing here repeats another's words, so all that an entry says is its author's."""
        bearers = self._bearers.setdefault(row["party_id"], {})
        [event] = [part["data"] for part in decode(row["event"])] or [{}]
        is_theirs = row["actor_id"] == self._user
        has_joined = event.get("kind") == "joined"
        if has_joined and (event["hireling"] or not is_theirs):
            bearers.pop(names.key(event["name"]), None)
        elif has_joined or event.get("player") == self._user:
            key = names.key(event["name"])
            bearers[key] = self._sheets.stand_ins.get(key, STAND_IN)
        for change in changes:
            old, new = ([part["data"] for part in decode(change[column])] for column in ("old", "new"))
            for note in _notes_on(new) - _notes_on(old):
                self._sheets.notes[note] = is_theirs and self._sheets.notes.get(note, True)
            if _notes_on(new) and not (change["what"] == "sheet" and change["subject_id"] in self._sheets.own):
                self._sheets.annotated[change["what"]].add(change["subject_id"])
            if change["what"] != "sheet":
                self._others_things |= _things_on([old, new])
                continue
            was_theirs = any(names.key(character["name"]) in bearers for character in (*old, *new))
            for character in (*old, *new):
                self._read_character(row["party_id"], change["subject_id"], character, if_deleted=was_theirs)
            if change["subject_id"] in self._sheets.own and not is_theirs:
                self._sheets.given |= _things_on(new) - _things_on(old)
        if "sides" in event:
            self._about_sides.add(row["id"])
        said = frozenset(_plain(text) for key, text in _writing(event) if key in _SAID and is_theirs)
        self._entries[row["id"]] = _InEntry(dict(bearers), said)

    def add_characters(self, entry: int, in_battle: Mapping[str, str]) -> None:
        """For a campaign's entry about a battle. A side is named for whoever bore that name in the battle."""
        in_party = {} if entry in self._about_sides else self._entries[entry].characters
        self._entries[entry] = replace(self._entries[entry], characters={**in_party, **in_battle})

    def rewrite(self, entry: int, stored: str | None) -> str | None:
        """A column of that entry. With nothing of the user's, it stays as it is."""
        return self._rewritten(stored, lambda data: self._erased(data, "", "", self._entries[entry], False))

    def rewrite_subject(self, what: str, subject_id: int, stored: str | None) -> str | None:
        """A sheet, band or purse, as it is or was. Another's loses only the notes that the user wrote on it."""
        if what != "sheet" or subject_id not in self._sheets.own:
            return self._rewritten(stored, self._without_their_notes)
        named = _InEntry(self._sheets.stand_ins)
        return self._rewritten(stored, lambda data: self._erased(data, "character", "", named, True))

    def _without_their_notes(self, data: Any, key: str = "") -> Any:
        if isinstance(data, dict):
            return {name: self._without_their_notes(value, name) for name, value in data.items()}
        if key == "notes":
            return [note for note in data if not self._sheets.notes.get(note)]
        return [self._without_their_notes(item) for item in data] if isinstance(data, list) else data

    @staticmethod
    def _rewritten(stored: str | None, erase: Callable[[Any], Any]) -> str | None:
        parts = decode(stored)
        erased = [part | {"data": erase(part["data"])} for part in parts]
        if erased == parts:
            return stored
        texts = (json.dumps(part, separators=(",", ":"), ensure_ascii=False) for part in erased)
        return BETWEEN_PARTS.join(map(pack, texts))

    def _read_character(self, party_id: int | None, sheet_id: int | None, data: Any, *, if_deleted: bool) -> None:
        """`if_deleted` says whether it is the user's, should its sheet be gone."""
        if sheet_id and if_deleted and sheet_id not in self._sheets.others:
            self._sheets.own.add(sheet_id)
        bearers = self._bearers.setdefault(party_id, {})
        key = names.key(data["name"])
        if sheet_id in self._sheets.own:
            bearers[key] = self._sheets.stand_ins.setdefault(key, stand_in(sheet_id))
            self._things |= _things_on(data) - {_thing(data["name"])}
        else:
            bearers.pop(key, None)
            self._others_things |= _things_on(data)

    def _erased(self, data: Any, within: str, key: str, entry: _InEntry, on_their_sheet: bool) -> Any:
        """`within` is the kind of the object that holds this under `key`, or else the key of that object."""
        if isinstance(data, str):
            return self._erased_text(data, within, key, entry)
        if isinstance(data, list):
            if key == "remarks":  # the bot's own, each about whomever it opens with
                openings = tuple(f"{name} " for name in self._sheets.stand_ins)
                return [remark for remark in data if not names.key(remark).startswith(openings)]
            erased = [self._erased(item, within, key, entry, on_their_sheet) for item in data]
            return [note for note in erased if note and not self._sheets.notes.get(note)] if key == "notes" else erased
        if not isinstance(data, dict):
            return data
        if data.get("sheet_id"):
            on_their_sheet = data["sheet_id"] in self._sheets.own
        elif "changes" in data:
            on_their_sheet = names.key(data["who"]) in entry.characters
        if data.get("band") or (data.get("sheet_id") and not on_their_sheet):
            entry = _InEntry()
        private = _PRIVATE if on_their_sheet else {}
        within = data.get("kind") or key or within
        return {
            name: private[name] if name in private else self._erased(value, within, name, entry, on_their_sheet)
            for name, value in data.items()
        }

    def _erased_text(self, text: str, within: str, key: str, entry: _InEntry) -> str:
        if not text or (within, key) in _TAGS:
            return text
        if key in _WRITING_MEANT and _plain(text) in entry.words:
            return ""
        if key in _CHARACTERS or (key == "name" and within in _NAMED_FOR_A_CHARACTER):
            return entry.characters.get(names.key(text), text)
        if key in _THINGS_MEANT and (stand_in := self._stand_ins_for_things.get(_thing(text))):
            return "" if key == "text" else stand_in
        return text

    @cached_property
    def _stand_ins_for_things(self) -> dict[str, str]:
        theirs = sorted(self._things - self._others_things - self._sheets.given)
        return {thing: f"forgotten thing {number}" for number, thing in enumerate(theirs, 1)}


def _plain(words: str) -> str:
    """An action has them as they were typed, and its events have them tidied."""
    return names.one_line(words)


@lru_cache(maxsize=4096)
def _thing(name: str) -> str:
    return singular(names.key(name))


def _things_on(data: Any) -> set[str]:
    return {_thing(text) for key, text in _texts(data, lambda key, _: key in _PUT_ON_IN_PLAY) if key in _THINGS}


def _notes_on(data: Any) -> set[str]:
    return {text for key, text in _texts(data, lambda *_: False) if key == "notes"}


def _objects(data: Any) -> Iterator[dict[str, Any]]:
    """Each one that has a name, but none inside it: the fighters, heroes and troops, and not their gear."""
    if isinstance(data, dict) and "name" in data and ("sheet_id" in data or "halves" in data):
        yield data
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _objects(value)


def _writing(data: Any) -> Iterator[tuple[str, str]]:
    """Without what is on a saved sheet or a band, which is not the entry's own."""
    return _texts(data, lambda _, value: isinstance(value, dict) and bool(value.get("band") or value.get("sheet_id")))


def _texts(data: Any, skip: Callable[[str, Any], bool], within: str = "", key: str = "") -> Iterator[tuple[str, str]]:
    """Each text with its key. `skip` is asked about each key and its value."""
    if skip(key, data):
        return
    if isinstance(data, dict):
        for name, value in data.items():
            yield from _texts(value, skip, data.get("kind") or key, name)
    elif isinstance(data, list):
        for item in data:
            yield from _texts(item, skip, within, key)
    elif isinstance(data, str) and data and (within, key) not in _TAGS:
        yield key, data


Row = dict[str, Any]

_PAGE = 50  # entries in one transaction, so that other channels are not kept waiting
_BATTLE_COLUMNS = ("action", "events", "state")


class Privacy:
    def __init__(self, runner: Runner, battles: Battles) -> None:
        self._runner = runner
        self._database = runner.database
        self._battles = battles
        self._searching_for: set[int] = set()  # users

    async def forget_user(self, actor: Actor) -> None:
        """On one server."""
        await self._forget(replace(actor, interaction_id=None))
        await self._database.flush()

    async def forget_user_everywhere(self, actor: Actor) -> None:
        """As `forget_user`, in their direct messages and on every server, also those that they or the bot have left.

        No index says where an id is, so each server is searched in turn, with other work between.
        """
        if actor.user_id in self._searching_for:
            raise OverLimit("I am deleting your data already. I will say when it is done.")
        self._searching_for.add(actor.user_id)
        try:
            for guild_id in (-actor.user_id, *await self._database.read(servers.known)):
                there = Actor(guild_id, channel_id=0, user_id=actor.user_id, now=actor.now)
                if guild_id < 0 or await self._database.read(erasure.knows, there.owner):
                    await self._forget(there)
            await self._database.flush()
        finally:
            self._searching_for.discard(actor.user_id)

    async def forget_server(self, actor: Actor) -> None:
        check_manager(actor, "delete its data")
        await self._database.write(erasure.erase_server, actor.guild_id)
        await self._database.flush()

    async def _forget(self, actor: Actor) -> None:
        """They leave the parties and battles, what they wrote goes from every journal, and then their id.

        The id is how the rest is found. It goes last, so that asking again finishes what a crash cut short.
        """
        self._battles.abandon_fights(actor.owner)
        if actor.guild_id < 0:  # their direct messages, where all that is stored is theirs
            await self._database.write(erasure.erase_server, actor.guild_id)
            return
        await self._runner.write(actor, _leave_parties)
        await self._runner.write(actor, _leave_battles)
        await self._erase_from_journals(actor)
        await self._runner.write(actor, lambda tx: erasure.erase_user(tx.connection, actor.owner))
        await self._database.write(outbox.hasten_server, actor.guild_id, actor.now, only_failed=False)

    async def _rows(self, table: str, **among: Collection[int]) -> list[Row]:
        return await self._database.read(erasure.read_rows, table, **among)

    async def _erase_from_journals(self, actor: Actor) -> None:
        """Each is read from the start, and rewritten from the end, so that the proof of authorship goes last."""
        sheets, own_parties, battle_ids, entry_ids = await self._runner.read(actor, _find_traces)
        campaign = Eraser(actor.user_id, sheets)
        about: dict[int, list[int]] = {battle_id: [] for battle_id in battle_ids}  # each battle's entries there
        for page in _pages(entry_ids):
            rows = await self._rows("campaign_entries", id=page)
            await asyncio.to_thread(_read_campaign, campaign, rows, await self._rows("changes", entry_id=page))
            for row in (row for row in rows if row["battle_id"]):
                about.setdefault(row["battle_id"], []).append(row["id"])
        await self._runner.write(actor, _erase_notes, campaign, sheets)

        fought = []
        for battle_id, ids in about.items():
            for head in await self._rows("battles", id=[battle_id]):  # it may have been pruned
                eraser = Eraser(actor.user_id, sheets, own_parties.get(head["party_id"], ""))
                for page in _pages(range(1, head["seq"] + 1)):
                    rows = await self._rows("entries", battle_id=[battle_id], seq=page)
                    await asyncio.to_thread(_read_battle, eraser, rows)
                fought.append((eraser, head))
                for entry_id in ids:
                    campaign.add_characters(entry_id, eraser.characters)

        for page in reversed(_pages(entry_ids)):
            await self._runner.write(actor, _erase_from_campaign, campaign, page)
        for eraser, head in fought:
            await self._erase_from_battle(actor, eraser, head["id"], head["seq"])

    async def _erase_from_battle(self, actor: Actor, eraser: Eraser, battle_id: int, last: int) -> None:
        for page in reversed(_pages(range(1, last + 1))):
            rows = await self._rows("entries", battle_id=[battle_id], seq=page)
            await self._runner.write(actor, _rewrite_entries, rows, await asyncio.to_thread(_rewritten, eraser, rows))
        await self._runner.write(actor, _finish_battle, eraser, battle_id, last)


async def _leave_parties(tx: Transaction) -> None:
    """Their characters leave. A party that they run passes to a co-GM, or waits."""
    actor = tx.actor
    for saved in await access.owned_by(tx):
        if saved.in_party and saved.at_a_table:
            await leave_party(tx, await needed_party(tx, saved.party_id), saved)
    for row in await parties.run_by(tx.connection, actor.owner):
        party = await read_party(tx, row)
        gms = [gm for gm in party.gms if gm != actor.user_id]
        players = players_to_tell(party, actor)
        event: events.Event = events.GmGone(party.name, players)
        if party.gms[0] != actor.user_id:
            event = events.Appointed(actor.user_id, "player", ())
        elif gms:
            event = events.Appointed(gms[0], "gm", players)
        if not party.is_own:
            await hand_over(tx, party, gms, event)


async def _leave_battles(tx: Transaction) -> None:
    actor = tx.actor
    for running in await battles.running(tx.connection, actor.guild_id):
        with suppress(Unreadable):  # its words and ids are still erased
            row = await battles.find(tx.connection, battle_id=running.id)
            record = record_of(row) if row else None
            players = [seat.player for seat in record.seats] if record else []
            if record and actor.user_id in (record.setup.gm, *record.setup.co_gms, *players):
                transition = Transition(record, actor.now, tx.dice)
                transition.leave(actor.user_id)
                await battle_hooks.commit(tx, transition, Leave(actor.user_id))


async def _find_traces(tx: Transaction) -> tuple[Sheets, Mapping[int, str], set[int], Sequence[int]]:
    """The user's sheets and own parties, and the battles and campaign entries that may hold something of theirs."""
    owner = tx.actor.owner
    own = await erasure.sheet_names(tx.connection, owner)
    own_parties = await erasure.own_parties(tx.connection, owner)
    for party_id in own_parties:
        own |= await erasure.sheet_names(tx.connection, Owner.party(owner.guild_id, party_id))
    sheets = Sheets(set(own), await erasure.others_sheets(tx.connection, owner))
    sheets.stand_ins |= {name: stand_in(sheet_id) for sheet_id, name in own.items()}
    battle_ids = set(await erasure.battles_with(tx.connection, owner))
    return sheets, own_parties, battle_ids, await erasure.campaign_entries_with(tx.connection, owner, battle_ids)


async def _rewrite_entries(tx: Transaction, rows: list[Row], rewritten: list[Row]) -> None:
    await erasure.rewrite_rows(tx.connection, "entries", rows, rewritten)


async def _finish_battle(tx: Transaction, eraser: Eraser, battle_id: int, last: int) -> None:
    """Erase from what is left of it, once its entries up to `last` are done."""
    for head in await erasure.read_rows(tx.connection, "battles", id=[battle_id]):
        added = range(last + 1, head["seq"] + 1)  # by those who played on meanwhile
        rows = await erasure.read_rows(tx.connection, "entries", battle_id=[battle_id], seq=added)
        await asyncio.to_thread(_read_battle, eraser, rows)
        await _rewrite_entries(tx, rows, await asyncio.to_thread(_rewritten, eraser, rows))
        [first] = await erasure.read_rows(tx.connection, "entries", battle_id=[battle_id], seq=[1])
        if first["actor_id"] == tx.actor.user_id:
            with suppress(Unreadable):  # the loot is from an encounter that they saved
                setup = replace(SETUP.load(head["setup"]), loot="")
                await battles.change(tx.connection, battle_id, setup=SETUP.dump(setup))


def _read_campaign(eraser: Eraser, rows: list[Row], changes: list[Row]) -> None:
    for row in rows:
        eraser.read_campaign_entry(row, [change for change in changes if change["entry_id"] == row["id"]])


async def _erase_notes(tx: Transaction, eraser: Eraser, sheets: Sheets) -> None:
    """From others' sheets, and from bands, as they are now."""
    for what, table in (("sheet", "characters"), ("band", "bands")):
        rows = await erasure.read_rows(tx.connection, table, id=sheets.annotated[what])
        rewritten = [{"data": eraser.rewrite_subject(what, row["id"], row["data"])} for row in rows]
        await erasure.rewrite_rows(tx.connection, table, rows, rewritten)


async def _erase_from_campaign(tx: Transaction, eraser: Eraser, entry_ids: Sequence[int]) -> None:
    rows = await erasure.read_rows(tx.connection, "campaign_entries", id=entry_ids)
    changes = await erasure.read_rows(tx.connection, "changes", entry_id=entry_ids)

    def rewritten() -> tuple[list[Row], list[Row]]:
        events = [{"event": eraser.rewrite(row["id"], row["event"])} for row in rows]
        return events, [
            {key: eraser.rewrite_subject(row["what"], row["subject_id"], row[key]) for key in ("old", "new")}
            for row in changes
        ]

    new_rows, new_changes = await asyncio.to_thread(rewritten)
    await erasure.rewrite_rows(tx.connection, "campaign_entries", rows, new_rows)
    await erasure.rewrite_rows(tx.connection, "changes", changes, new_changes)


def _read_battle(eraser: Eraser, rows: list[Row]) -> None:
    for row in rows:
        eraser.read_battle_entry(row["seq"], row["actor_id"], *(decode(row[column]) for column in _BATTLE_COLUMNS))


def _rewritten(eraser: Eraser, rows: list[Row]) -> list[Row]:
    return [{column: eraser.rewrite(row["seq"], row[column]) for column in _BATTLE_COLUMNS} for row in rows]


def _pages(ids: Sequence[int]) -> list[Sequence[int]]:
    return [ids[start : start + _PAGE] for start in range(0, len(ids), _PAGE)]
