"""A ledger that follows a server's campaigns from their stored rows, and checks each move against the manual."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import text

from rules.plurals import singular

_TAKING_BACK = ("took_back", "battle_reopened")
_FOR_A_GM = ("awarded", "bands_changed", "health_changed", "roll_called", "moved", "battle_reopened")
_A_GMS_IN_BATTLE = ("gm harm", "battle undo", "battle end", "battle add", "battle round", "redo", "undo")


@dataclass
class Move:
    user: object
    place: object
    command: str  # or a button's verb
    options: dict


@dataclass
class Sheet:
    name: str
    owner: int | None  # None: a hireling
    secret: str  # its note
    author: int
    party: object = None


@dataclass(eq=False)
class Party:
    id: int
    name: str
    place: int | None  # None: a lone player's own
    gms: list
    members: list = field(default_factory=list)
    running: bool = True
    last_players: frozenset = frozenset()

    def people(self, role, ledger):
        players = {ledger.sheets[id_].owner for id_ in self.members} | (set() if self.running else self.last_players)
        return {"gm": set(self.gms), "player": players, "anyone": players | set(self.gms)}[role]


def figures(what, stored):
    """All that can be made or lost on a sheet, a band or a purse."""
    data = json.loads(stored)["data"] if stored else {}
    held = Counter()
    if what == "band":
        for troop in data.get("people", {}).get("troops", ()):
            held["troops", troop["name"]] += troop["count"]
        return held
    data |= data.get("sheet") or {}
    held.update({name: data[name] for name in ("gold", "ap", "wounds", "wear", "st") if data.get(name)})
    for item in data.get("items", ()):
        held["item", singular(item["name"])] += item["count"]
    return held


def difference(what, old, new):
    changed = figures(what, new)
    changed.subtract(figures(what, old))
    return {key: amount for key, amount in changed.items() if amount}


def plain(stored):
    """Without the format's number."""
    return json.loads(stored)["data"] if stored else None


class Ledger:
    def __init__(self, table):
        self.table = table
        self.parties = {}
        self.sheets = {}
        self.battles = {}  # each one's party, or None
        self.last_in = {}  # each channel's last battle, and who began it
        self.standing = {}  # for each entry that stands: its row, its kind, and what it changed
        self.lurkers = {}  # each hostile band's name, and its party
        self.done = Counter()
        self.moves = []
        self.values = {}  # each sheet, band and purse as it is stored
        self.band_parties = {}
        self.seqs = {}  # each battle's last entry
        self.last_entry = 0

    async def rows(self, query, **values):
        async with self.table.env.bot.database.connect() as connection:
            return (await connection.execute(text(query), values)).all()

    def party_at(self, place, user):
        """The nearest, and last the user's own."""
        channel = self.table.env.backend.channels[place.channel.id]
        running = [party for party in self.parties.values() if party.running]
        near = [
            party for where in (channel.id, channel.parent_id) for party in running if where and party.place == where
        ]
        return next(iter([*near, *(party for party in running if not party.place and party.gms == [user.id])]), None)

    def band_names(self, party):
        ours = [
            self.values.get(("band", id_))
            for id_, party_id in self.band_parties.items()
            if party and party_id == party.id
        ]
        return [plain(value)["name"] for value in ours if value]

    async def check(self, move, shown):
        self.moves.append(f"{move.user.name} in {move.place.channel.id % 1000}: {move.command} {move.options}")
        try:
            before = self.values
            here = self.party_at(move.place, move.user)
            could_see = self.readable(move.user)
            self.values = await self.read_values()
            await self.check_battles(move, here)
            await self.check_entries(move, before)
            self.check_shown(move, shown, could_see | self.readable(move.user), here)
        except AssertionError as error:
            error.add_note("\n".join([*self.moves[-12:], f"It answered: {shown[:300]}"]))
            raise

    async def read_values(self):
        bands = await self.rows("SELECT id, party_id, data FROM bands")
        self.band_parties |= {row.id: row.party_id for row in bands}
        return (
            {("sheet", row.id): row.data for row in await self.rows("SELECT id, data FROM characters")}
            | {("purse", row.id): row.purse for row in await self.rows("SELECT id, purse FROM parties")}
            | {("band", row.id): row.data for row in bands}
        )

    # Nobody writes what they have no right to.

    async def check_battles(self, move, here):
        user = move.user.id
        for row in await self.rows("SELECT id, seq FROM battles"):
            if row.id not in self.battles:
                followed = self.battles.get(move.options.get("battle"))
                if followed and followed.running:
                    assert user in followed.gms, "someone who is not the party's GM began its next fight"
                ours = here if here and here.place and user in here.gms else None
                self.battles[row.id] = followed if followed and followed.running else ours
                self.last_in[move.place.channel.id] = row.id, user
            elif row.seq > self.seqs[row.id] and (party := self.battles[row.id]) and move.command in _A_GMS_IN_BATTLE:
                assert user in party.gms, "someone who is not the party's GM ran its battle"
            self.seqs[row.id] = row.seq

    def check_may_write(self, move, kind, row, sheet):
        user, party = move.user.id, sheet.party
        if kind in ("battle_ended", "battle_reopened", "battle_left"):
            if party and party.place:
                assert self.battles[row.battle_id] is party, "a battle that is not the party's wrote to its member"
        elif kind in ("gave", "took_back", "rolls_made") and party and user in party.people("anyone", self):
            pass  # a gift reaches its receiver
        elif (party and party.place) or sheet.owner is None:
            assert user == sheet.owner or user in party.gms, "a stranger wrote to a sheet"

    # Gold, items, troops, wounds and AP change only by an entry that says so.

    async def check_entries(self, move, before):
        entries = await self.rows("SELECT * FROM campaign_entries WHERE id > :last ORDER BY id", last=self.last_entry)
        told = dict(before)
        for row in entries:
            self.last_entry = row.id
            event = plain(row.event)
            kind = event["kind"]
            self.done[kind] += 1
            changes = await self.rows("SELECT * FROM changes WHERE entry_id = :id ORDER BY id", id=row.id)
            changed = {}
            for change in changes:
                subject = change.what, change.subject_id
                if move.command != "forget me" or subject in self.values:
                    was = told.get(subject)
                    assert not was or plain(was) == plain(change.old), "an entry wrote over what it had not read"
                told[subject] = change.new
                if by := difference(change.what, change.old, change.new):
                    changed[subject] = by
                self.note_new(move, event, change)
                if change.what == "sheet" and change.old and plain(change.old) != plain(change.new):
                    self.check_may_write(move, kind, row, self.sheets[change.subject_id])
            self.check_sums(row, event, changed)
            self.follow(move, row, event)
        self.check_nothing_else_changed(move, told)

    def check_sums(self, row, event, changed):
        kind = event["kind"]
        if kind == "gave":
            assert sum(by.get("gold", 0) for by in changed.values()) == 0, "a gift made or lost gold"
        if kind == "battle_ended":
            gains = [by for (what, _), by in changed.items() if what == "band" and max(by.values()) > 0]
            assert not gains, "a band came out of a battle with troops that it had not had"
        if kind not in _TAKING_BACK:
            self.standing[row.id] = row, kind, changed
            return
        if kind == "took_back":
            undone = [id_ for id_, (one, *_) in self.standing.items() if event["step"] in (id_, one.step_id)]
        else:
            about = {id_: one for id_, one in self.standing.items() if one[0].battle_id == row.battle_id}
            assert not [1 for _, kind, by in about.values() if kind == "awarded" and by], (
                "an award outlived its battle's end"
            )
            undone = [
                id_ for id_, (one, kind, _) in about.items() if kind == "battle_ended" and one.party_id == row.party_id
            ][:1]
        made = {subject: by for id_ in undone for subject, by in self.standing.pop(id_)[2].items()}
        opposite = {subject: {key: -amount for key, amount in by.items()} for subject, by in made.items()}
        assert changed == opposite, "an undo did not take back just what its step had done"

    def check_nothing_else_changed(self, move, told):
        user = move.user.id
        leaves = move.command in ("forget me", "character delete")
        own = [party for party in self.parties.values() if not party.place and party.gms == [user]]
        for (what, id_), value in told.items():
            if (what, id_) in self.values:
                expected = plain(value)
                if move.command == "forget me" and what == "sheet" and self.sheets[id_].author == user:
                    expected["sheet"]["notes"] = []  # those that they wrote on a hireling
                assert plain(self.values[what, id_]) == expected, f"a {what} changed with no entry that says so"
            elif what == "sheet":
                sheet = self.sheets.pop(id_)
                assert leaves and (sheet.owner == user or sheet.party in own), (
                    "a sheet that was not the user's has gone"
                )
                if sheet.party:
                    sheet.party.members.remove(id_)
            else:
                party = self.parties[id_ if what == "purse" else self.band_parties[id_]]
                assert move.command == "forget me" and party in own, f"a party's {what} has gone"
        if move.command == "forget me":
            for party in list(self.parties.values()):
                party.gms = [gm for gm in party.gms if gm != user]
                if party in own:
                    del self.parties[party.id]

    def note_new(self, move, event, change):
        data = plain(change.new)
        if change.what == "sheet" and not change.old and change.subject_id not in self.sheets:
            owner = None if event.get("hireling") else move.user.id
            self.sheets[change.subject_id] = Sheet(data["name"], owner, data["sheet"]["notes"][0], move.user.id)
        if change.what == "band" and data and data["hostile"]:
            self.lurkers[data["name"]] = self.band_parties[change.subject_id]

    def follow(self, move, row, event):
        """Who belongs to which party, and who runs it. Each change must be by someone who may make it."""
        user, kind = move.user.id, event["kind"]
        party = self.parties.get(row.party_id)
        is_manager = move.user is self.table.manager
        if move.command == "forget me":
            return
        if party and kind in _FOR_A_GM and (party.place or kind != "battle_reopened"):
            assert user in party.gms, f"someone who is not the party's GM has {kind}"
        if kind in ("formed", "moved"):
            assert move.command.startswith("party") or row.channel_id is None
            stays_own = party and not (party.place or party.running)
            place = self.new_place(move) if row.channel_id and not stays_own else None
            party = self.parties.setdefault(row.party_id, Party(row.party_id, event["name"], place, [user]))
            party.place, party.running = place, True
            battle, its_gm = self.last_in.get(move.place.channel.id, (None, None))
            if kind == "formed" and place and its_gm == user and not self.battles[battle]:
                self.battles[battle] = party
        elif kind in ("joined", "left"):
            self.follow_member(user, party, kind, event, move)
        elif kind == "appointed":
            assert user in party.gms or is_manager or (not party.gms and user in party.people("player", self))
            others = [gm for gm in party.gms[1:] if gm != event["user"]]
            party.gms = {
                "gm": [event["user"], *others],
                "co-gm": [*party.gms[:1], *others, event["user"]],
                "player": [*party.gms[:1], *others],
            }[event["post"]]
        elif kind == "disbanded":
            assert user in party.gms or is_manager
            party.last_players = party.people("player", self)
            party.running = False
            for id_ in [id_ for id_ in party.members if self.sheets[id_].owner]:
                party.members.remove(id_)
                self.sheets[id_].party = None

    def follow_member(self, user, party, kind, event, move):
        [(id_, sheet)] = [(id_, one) for id_, one in self.sheets.items() if one.name == event["name"]]
        assert user == sheet.owner or (user in party.gms and (kind == "left" or sheet.owner is None))
        if kind == "joined":
            party.members.append(id_)
            sheet.party = party
        else:
            party.members.remove(id_)
            sheet.party, sheet.owner = None, sheet.owner or user

    def new_place(self, move):
        channel = self.table.env.backend.channels[move.place.channel.id]
        parent = self.table.env.backend.channels.get(channel.parent_id)
        near = self.party_at(move.place, move.user)
        is_forum = parent is not None and parent.type == 15
        return parent.id if is_forum and not (near and near.place) else channel.id

    # Nobody reads what they have no right to.

    def readable(self, user):
        run = [party for party in self.parties.values() if user.id in party.gms]
        return {sheet.secret for sheet in self.sheets.values() if sheet.owner == user.id or sheet.party in run} | {
            name for name, party_id in self.lurkers.items() if self.parties.get(party_id) in run
        }

    def check_shown(self, move, shown, readable, here):
        typed = " ".join(map(str, move.options.values()))
        leaked = {secret for secret in re.findall(r"secret\d+z|Lurkers\d+q", shown) if secret not in typed} - readable
        assert not leaked, "someone was shown another's sheet, or a hostile band"
        here = None if "party" in move.options else here
        if here and move.command in ("party show", "party give", "party band", "party export", "fracas"):
            is_outside = move.user.id not in here.people("anyone", self)
            assert not (is_outside and re.search(r"\d gold|orcs", shown)), "an outsider was shown a party's goods"
        has_party = here and here.place
        if move.command == "party show" and has_party:
            assert here.name in shown, "the party of this place was not found"
        if move.command == "party start" and not has_party:
            assert "gathers" in shown, "a place that has no party could not have one"
