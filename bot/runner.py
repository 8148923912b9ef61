"""Who acts, and the transaction that they act in.

What the application can do is a plain function whose first argument is a `Transaction`. `Runner` calls it.
Each server has one lock, so two writers cannot deadlock. A direct message is a server of its own, with a negative id.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec, TypeVar

from bot.jobs import Requester
from bot.storage import campaign_entries
from bot.storage.database import Connection, Database, lock_server
from bot.storage.owners import Owner
from rules.dice import Dice
from rules.errors import Illegal

P = ParamSpec("P")
T = TypeVar("T")

CLOCK = 0  # the `user_id` of an actor that is no user: a deadline, or the posting of a result


@dataclass(frozen=True, slots=True)
class Actor:
    """The user behind an interaction, with its place and time."""

    guild_id: int
    channel_id: int
    user_id: int
    now: int
    interaction_id: int | None = None
    manager: bool = False
    roles: frozenset[int] = frozenset()
    name: str = ""  # as Discord shows it here
    parent_id: int | None = None  # the channel or forum, if this is a thread or a post
    in_forum: bool = False

    @classmethod
    def clock(cls, guild_id: int, channel_id: int = 0, now: int = 0) -> "Actor":
        return cls(guild_id, channel_id, CLOCK, now)

    @property
    def author_id(self) -> int | None:
        """The user, or None for the clock."""
        return None if self.user_id == CLOCK else self.user_id

    @property
    def channels(self) -> tuple[int, ...]:
        """The nearest first."""
        return (self.channel_id, self.parent_id) if self.parent_id else (self.channel_id,)

    @property
    def owner(self) -> Owner:
        return Owner(self.guild_id, self.user_id)

    @property
    def requester(self) -> Requester:
        return Requester(self.guild_id, self.author_id)


@dataclass(frozen=True, slots=True)
class Transaction:
    """Never wait on Discord or a worker with one of these in hand: every other channel is waiting behind."""

    connection: Connection
    actor: Actor
    dice: Dice

    @property
    def aside(self) -> "Transaction":
        """For an entry that is a side effect. Only one entry in a journal can bear the interaction's id."""
        return self.by(replace(self.actor, interaction_id=None))

    def by(self, actor: Actor) -> "Transaction":
        """The same transaction, for another actor on the same server."""
        return replace(self, actor=actor)


Operation = Callable[Concatenate[Transaction, P], Awaitable[T]]


class Runner:
    """Calls a function in a transaction of its own, for an actor."""

    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice

    async def read(self, actor: Actor, function: Operation[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        async def run(connection: Connection) -> T:
            return await function(Transaction(connection, actor, self.dice), *arguments, **options)

        return await self.database.read(run)

    async def write(self, actor: Actor, function: Operation[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """As `locked`, but an interaction that a campaign's journal has already is refused, and not applied twice."""

        async def once(tx: Transaction) -> T:
            if actor.interaction_id and await campaign_entries.is_repeat(tx.connection, actor.interaction_id):
                raise Illegal("That is done already, and was not done again.")
            return await function(tx, *arguments, **options)

        return await self.locked(actor, once)

    async def locked(self, actor: Actor, function: Operation[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """Lock the actor's server, so that what is read stays true, and commit all that is written or nothing.

        `Battles` calls this itself, since it answers a repeat with the battle as it stands.
        """

        async def run(connection: Connection) -> T:
            await lock_server(connection, actor.guild_id)
            return await function(Transaction(connection, actor, self.dice), *arguments, **options)

        return await self.database.write(run)
