"""A party and a saved character as they are now, and every right that follows from that.

No right is stored, or carried by a button or a battle. Each is asked for here, at the moment of its use.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.battle.deadlines import Deadline
from bot.battle.model import Record
from bot.games.tnt.combat import Combat
from bot.runner import Actor
from bot.storage.owners import NOBODY
from rules import names
from rules.campaign.awards import Share
from rules.campaign.bands import Band
from rules.campaign.goods import Goods
from rules.characters import Character, has_fallen
from rules.errors import Illegal, Offer
from rules.notation.options import split_list
from rules.party import fights_no_more


@dataclass(frozen=True, slots=True)
class PartySettings:
    combat: Combat | None = None  # None: the server's
    deadline: Deadline | None = None  # for its traps and its battles' rounds. None: none for traps, and the server's
    xp_for_gold: bool = True
    players_rest: bool = True


EVERYONE = ("party", "the party", "all", "everyone")
PURSE = ("purse", "the purse")


@dataclass(frozen=True, slots=True)
class Saved:
    """A sheet is private to its owner and its party's GMs. Others see what a card shows."""

    id: int
    character: Character
    owner: int | None  # None: a hireling, who is the party's
    party_id: int | None = None  # the dead keep theirs, so that the GM can take a death back
    gms: tuple[int, ...] = ()  # its party's, the GM first
    share: Share = "full"
    at_a_table: bool = False  # its party is not just its player's own

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def hireling(self) -> bool:
        return self.owner is None

    @property
    def player(self) -> int | None:
        """A hireling is played by whoever is the GM now."""
        return self.owner or next(iter(self.gms), None)

    @property
    def in_party(self) -> bool:
        return self.party_id is not None and not self.character.dead

    @property
    def is_free(self) -> bool:
        """Whether it could join a party. It leaves its player's own party for that."""
        return not (self.at_a_table or self.hireling or self.character.dead)

    def is_under(self, user_id: int) -> bool:
        """Whether that user is one of its party's GMs."""
        return (self.in_party or self.hireling) and user_id in self.gms

    def is_open_to(self, user_id: int) -> bool:
        return user_id == self.owner or self.is_under(user_id)

    def check_open(self, actor: Actor, doing: str = "open that sheet") -> None:
        if not self.is_open_to(actor.user_id):
            raise Illegal(f"Only {self.name}'s player and the party's GM can {doing}.")

    def earns_ap_from(self, user_id: int) -> bool:
        """For a roll that this user calls for. In a party, only the GM's calls earn AP."""
        return not self.in_party or self.is_under(user_id)

    def check_may_seat(self, actor: Actor, carried_over: Collection[int]) -> None:
        """`carried_over` are those that the battle before this one still has a right to."""
        if self.character.dead:
            raise fights_no_more(self.name)
        if self.id not in carried_over:
            self.check_open(actor, "bring that character into a battle")

    def has_left(self, record: Record) -> bool:
        """Whether it came into that battle with a party that it is no longer in."""
        return self.id in record.setup.mustered and self.party_id != record.party

    def is_written_by(self, record: Record) -> bool:
        """Only a party's own battles write to its members' sheets. Any other has a copy."""
        return not self.at_a_table or self.party_id == record.party

    def is_still_with(self, ended: Record, party_then: int | None) -> bool:
        """Whether a battle may take back what it wrote. It may not if the sheet has changed tables since."""
        return not self.has_left(ended) and (self.is_written_by(ended) or self.party_id == party_then)


@dataclass(frozen=True, slots=True)
class Party:
    """Its purse, bands, hirelings and chronicle are its own, and no one user's."""

    id: int
    name: str
    place_id: int | None  # the channel, thread or forum that it serves
    channel_id: int  # where it was last played
    running: bool  # False: it is put away
    gms: tuple[int, ...]  # the GM, and then the co-GMs. With none, it waits
    settings: PartySettings
    purse: Goods
    members: tuple[Saved, ...]
    dead: tuple[Saved, ...]
    last_players: tuple[int, ...] = ()  # while it is put away: who played in it at its end

    @property
    def is_own(self) -> bool:
        """It is a lone player's. It follows them, and takes no channel from anyone."""
        return self.place_id is None

    @property
    def players(self) -> set[int]:
        owners = {one.owner for one in (*self.members, *self.dead) if one.owner}
        return {*owners, *self.last_players} - {NOBODY}

    def is_gm(self, actor: Actor) -> bool:
        return actor.user_id in self.gms

    def includes(self, actor: Actor) -> bool:
        """Whether the user runs it, or plays in it. Those see each other's gold and goods, the purse and the bands."""
        return self.is_gm(actor) or actor.user_id in self.players

    def in_reach(self, actor: Actor) -> list[Saved]:
        """Those whose sheets this user may read and change."""
        return [member for member in self.members if member.is_open_to(actor.user_id)]

    def shows_band(self, actor: Actor, band: Band) -> bool:
        """The hostile ones are the GM's alone to see."""
        return self.is_gm(actor) if band.hostile else self.includes(actor)

    def is_managed_by(self, actor: Actor) -> bool:
        """A server's managers can name a party's GM, and put it away."""
        return self.is_gm(actor) or (actor.manager and not self.is_own)

    def check_running(self) -> None:
        if not self.running:
            raise Illegal(f"{self.name} is put away. Its GM brings it back with /party move party: {self.name}")

    def check_gm(self, actor: Actor, doing: str) -> None:
        if not self.gms:
            raise Illegal(
                f"{self.name} has no GM to {doing}. "
                f"Any member can take it over, like /party gm user: @Sam party: {self.name}"
            )
        if not self.is_gm(actor):
            raise Illegal(f"Only the party's GM can {doing}.")

    def check_includes(self, actor: Actor, doing: str) -> None:
        if not self.includes(actor):
            raise Illegal(
                f"Only those who play in {self.name} can {doing}. Tap Join on /party show.", offer=Offer.JOIN_PARTY
            )

    def check_may_join(self, actor: Actor) -> None:
        if self.is_own and not self.is_gm(actor):
            raise Illegal(f"{self.name} is one player's own. They can open it to others with /party move.")
        if not (self.gms or self.includes(actor)):  # or else a stranger could join, take over and read every sheet
            raise Illegal(f"{self.name} waits for a GM, and takes nobody new until one of its members takes it over.")

    def check_may_appoint(self, actor: Actor) -> None:
        """Where there is no GM, any member may."""
        if self.is_own:
            raise Illegal(f"{self.name} is yours alone. To play it with others here: /party move party: {self.name}")
        if not (self.is_managed_by(actor) or (not self.gms and self.includes(actor))):
            who = "its GM" if self.gms else "its members"
            raise Illegal(f"Only {who} and the server's managers can say who runs {self.name}.")

    def check_may_rest(self, actor: Actor) -> None:
        if not (self.settings.players_rest or self.is_gm(actor)):
            raise Illegal(f"In {self.name} the GM says when there is time to rest. Spells and potions still heal.")

    def has_member(self, typed: str) -> bool:
        """By its whole name."""
        return any(names.is_whole(typed, member.name) for member in self.members)

    def member(self, typed: str) -> Saved:
        gone = {one.name: f"{one.name} is dead." for one in self.dead}
        return self.members[names.find(typed, [member.name for member in self.members], "member", former=gone)]

    def chosen(self, who: str) -> list[Saved]:
        """A name or a list of them; or the whole party, which leaves out the fallen."""
        if not self.members:
            raise Illegal(
                f"Nobody has joined {self.name} yet. Players tap Join on /party show.", offer=Offer.JOIN_PARTY
            )
        if not self.means_everyone(who):
            typed = [who] if self.has_member(who) else split_list(who) or [who]
            return list({member.id: member for member in map(self.member, typed)}.values())
        if standing := [member for member in self.members if not has_fallen(member.character)]:
            return standing
        raise Illegal(
            f"Everyone is down, and the fallen count only when they are named, like who: {self.members[0].name}. "
            "The GM raises them all with /party rest revive: True.",
            offer=Offer.REVIVE,
        )

    def passed_over(self, who: str) -> tuple[str, ...]:
        """A remark on each of the fallen whom `chosen` leaves out."""
        fallen = [one.name for one in self.members if has_fallen(one.character) and self.means_everyone(who)]
        return tuple(f"{name} is down, and was left out. To include them: who: {name}." for name in fallen)

    def means_everyone(self, who: str) -> bool:
        return not who or (names.key(who) in (*EVERYONE, names.key(self.name)) and not self.has_member(who))

    def names_several(self, who: str) -> bool:
        return bool(who) and not self.has_member(who) and (self.means_everyone(who) or len(split_list(who)) > 1)

    def is_the_purse(self, typed: str) -> bool:
        return names.key(typed) in PURSE and not self.has_member(typed)


def check_may_take_back(
    actor: Actor, title: str, author: int | None, party: Party | None, sheets: Sequence[Saved]
) -> None:
    """A party's GM takes back anyone's step, and a player their own.

    Outside a party it is for the step's author, or for the owner of all that it changed.
    """
    is_author = author == actor.user_id
    if party:
        party.check_running()
        party.check_includes(actor, "take a step back")
        if not (is_author or party.is_gm(actor)):
            raise Illegal(f"That step ({title}) is not your own as a player, so only the party's GM can take it back.")
    for saved in () if party else sheets:
        is_owner = saved.owner == actor.user_id
        is_theirs = (is_author and is_owner) if saved.at_a_table else (is_author or is_owner)
        if not (is_theirs or saved.is_under(actor.user_id)):
            raise Illegal(f"That step ({title}) changed {saved.name}, and is not yours to take back.")
