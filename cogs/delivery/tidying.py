"""Pinning cards and clearing old ones away, which no post waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext.tasks import Loop, loop

from cogs.delivery.channel import BattleChannel
from cogs.delivery.tasks import Tasks
from cogs.ui.posts import Post
from cogs.ui.replies import UNREACHABLE, clock

log = logging.getLogger(__name__)

# A pin costs three requests and helps only in slow play, so a card is pinned once it has stood this many seconds.
PIN_AFTER = 120
RETRY_GAPS = (30, 300, 3_000)  # seconds
_TICK = 30  # seconds between looks at what was put off, while there is any


@dataclass(frozen=True, slots=True)
class _Chore:
    battle_id: int
    message_id: int
    do: Callable[[int], Awaitable[None]]
    retry_gaps: tuple[int, ...] = RETRY_GAPS


class Tidier:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._put_off: dict[int, dict[_Chore, int]] = {}  # for each battle, when each chore is due
        self._ticking: Loop[Any] | None = None
        self._stopped = False

    def pin(self, battle_id: int, channel: BattleChannel, card_id: int, *, at_once: bool) -> None:
        chore = _Chore(battle_id, card_id, channel.pin, retry_gaps=())
        if at_once:
            self._start(chore)
        else:
            self._start_later(chore, PIN_AFTER)

    def delete(self, battle_id: int, channel: BattleChannel, card_id: int) -> None:
        self._forget(battle_id, card_id)
        self._start(_Chore(battle_id, card_id, channel.delete))

    def shrink(self, battle_id: int, channel: BattleChannel, card_id: int, line: Post) -> None:
        """Leave a line in the card's place. It keeps its pin for as long as the next card may go without one."""
        self._forget(battle_id, card_id)
        self._start(_Chore(battle_id, card_id, partial(_edit_or_delete, channel, line)))
        self._start_later(_Chore(battle_id, card_id, channel.unpin), PIN_AFTER)

    def strip(self, battle_id: int, channel: BattleChannel, card_id: int, post: Post) -> None:
        """Take the card out of a message that it shared, and leave the post."""
        may_be_pinned = not any(chore.message_id == card_id for chore in self._put_off.get(battle_id, ()))
        self._forget(battle_id, card_id)
        self._start(_Chore(battle_id, card_id, partial(channel.edit, post=post)))
        if may_be_pinned:
            self._start(_Chore(battle_id, card_id, channel.unpin))

    def hasten(self, battle_id: int) -> None:
        for chore in list(self._put_off.get(battle_id, ())):
            self._start(chore)

    def stop(self) -> None:
        """Begin all that was put off, since nothing of it is stored."""
        self._stopped = True
        self._stop_ticking()
        for battle_id in list(self._put_off):
            self.hasten(battle_id)

    def _forget(self, battle_id: int, card_id: int) -> None:
        """Drop whatever was put off for a message that is no longer a card."""
        for chore in list(self._put_off.get(battle_id, ())):
            if chore.message_id == card_id:
                self._call_off(chore)

    def _start_later(self, chore: _Chore, seconds: int) -> None:
        if self._stopped:
            return
        self._put_off.setdefault(chore.battle_id, {})[chore] = clock() + seconds
        if self._ticking is None:
            # Not a timer for each: the simulator would make the demo's commands wait for one that is nearly due.
            self._ticking = loop(seconds=_TICK)(self._start_what_is_due)
            self._ticking.start()

    async def _start_what_is_due(self) -> None:
        now = clock()
        for chores in list(self._put_off.values()):
            for chore in [chore for chore, due_at in chores.items() if due_at <= now]:
                self._start(chore)
        if not self._put_off:
            self._stop_ticking()

    def _stop_ticking(self) -> None:
        if self._ticking:
            self._ticking.cancel()
        self._ticking = None

    def _call_off(self, chore: _Chore) -> None:
        chores = self._put_off.get(chore.battle_id, {})
        chores.pop(chore, None)
        if not chores:
            self._put_off.pop(chore.battle_id, None)

    def _start(self, chore: _Chore) -> None:
        self._call_off(chore)
        self._tasks.start(self._do(chore))

    async def _do(self, chore: _Chore) -> None:
        # One message's chores keep their order, so that an unpin cannot overtake its pin.
        async with self._locks.setdefault(chore.message_id, asyncio.Lock()):
            try:
                await chore.do(chore.message_id)
            except discord.NotFound:
                return  # someone has deleted it
            except UNREACHABLE as error:
                log.info("Could not tidy a card of battle %d: %r", chore.battle_id, error)
                if chore.retry_gaps:
                    self._start_later(replace(chore, retry_gaps=chore.retry_gaps[1:]), chore.retry_gaps[0])


async def _edit_or_delete(channel: BattleChannel, line: Post, card_id: int) -> None:
    if not await channel.try_to_edit(card_id, line):
        await channel.delete(card_id)
