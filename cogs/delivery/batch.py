"""The first rows of one queue on their way out: noting each that is done, and putting off the rest if one fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.battle.model import Committed
from bot.client import Fracas
from bot.storage import outbox
from bot.storage.database import Connection, lock_server
from bot.storage.errors import StorageFault
from bot.storage.outbox import Owed, Queue
from cogs.delivery.channel import Channel
from cogs.delivery.tasks import Tasks
from cogs.ui.discord_errors import Remedy, advice, is_channel_gone, remedy
from cogs.ui.posts import Post
from cogs.ui.replies import Reply, clock

log = logging.getLogger(__name__)

FIRST_RETRY = 30  # seconds, doubling each time
LAST_RETRY = 3_600
MOST_FAILURES = 175  # about a week; after that only a command, or a change on the server, tries again
_NOTE_AGAIN = 5  # seconds

Note = Callable[[Connection], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Handler:
    """The command or tap that is waiting for these posts, if any."""

    reply: Reply | None = None
    done: Post | None = None  # shown in private where no post is the answer
    committed: Committed | None = None


@dataclass(frozen=True, slots=True)
class Published:
    complete: bool = True
    advice: str = ""  # what a GM can do about a channel that is closed


@dataclass(slots=True)
class PostBatch:
    bot: Fracas
    tasks: Tasks
    rows: list[Owed]  # those still to do. The first is in hand
    handler: Handler
    to_tidy: list[Queue] = field(default_factory=list)  # the cards that this batch has left work for

    def unposted(self, posts: Sequence[Post]) -> Iterator[tuple[int, Post]]:
        """Those of the first row's messages that are not out yet. Each counts as out when the next is asked for."""
        for part in range(self.rows[0].parts, len(posts)):
            yield part, posts[part]
            self.rows[0] = self.rows[0]._replace(parts=part + 1)

    async def finish_row(self, also: Note | None = None) -> None:
        async def finish(connection: Connection) -> None:
            if also:
                await also(connection)
            await outbox.remove(connection, self.rows[0])

        await self.note(finish)
        del self.rows[0]

    async def put_off(self, *, for_good: bool = False) -> None:
        """The waits begin anew with each row that is added, since that shows that someone is playing."""
        if not self.rows:
            return
        failures = self.rows[-1].failures + 1
        until = clock() + min(LAST_RETRY, FIRST_RETRY << min(failures - 1, 16))
        gives_up = for_good or failures >= MOST_FAILURES
        await self.note(lambda connection: outbox.put_off(connection, self.rows, failures, None if gives_up else until))

    async def failed(self, error: Exception, channel: Channel, what: str, way_on: str = "") -> Published:
        """Discord did not take `what`. If the channel is closed and no handler is there to say so, tell the GM."""
        log.warning("Could not post %s in channel %d: %r", what, channel.id, error)
        await self.put_off(for_good=is_channel_gone(error))
        if remedy(error) is not Remedy.TELL_THE_GM or self.rows[0].guild_id < 0:  # a direct message has no other way
            return Published(complete=False, advice=advice(error))
        what_to_do = f"{advice(error)} {way_on}".strip()
        if self.handler.reply is None:
            words = f"I cannot post {what} in <#{channel.id}>, so it waits. {what_to_do}"
            self.tasks.start(channel.tell_the_gm(words, directly=True))
        return Published(complete=False, advice=what_to_do)

    async def note(self, write: Note) -> None:
        """Store what has been done. The queue waits until the database takes it, or else that would be done again.

        It does not wait for the disk, since what a power cut loses here is only repeated.
        """

        async def locked(connection: Connection) -> None:
            await lock_server(connection, self.rows[0].guild_id)
            await write(connection)

        while True:
            try:
                return await self.bot.database.write_unsynced(locked)
            except StorageFault:
                await asyncio.sleep(_NOTE_AGAIN)
