"""Working out odds within a time budget, away from the event loop."""

import asyncio
import time
from random import Random

from bot.telling.odds import Odds
from rules import d6
from rules.d6.odds import odds as d6_odds
from rules.errors import Illegal, OverLimit
from rules.notation.fights import Battle
from rules.tnt.odds import odds as tnt_odds

BUDGET = 4.0  # seconds
EXACT_SHARE = 0.65  # of the budget; the rest is kept for simulating
MOST_WAITING = 8


def forecast(battle: Battle, budget: float = BUDGET, seed: int | None = None) -> Odds:
    if battle.over:
        raise Illegal("This battle is over, so there are no odds. /battle log has the record.")
    start = time.perf_counter()

    def past(share: float) -> bool:
        return time.perf_counter() - start > budget * share

    if isinstance(battle, d6.Battle):
        return d6_odds(battle, Random(seed), lambda: past(EXACT_SHARE), lambda: past(1))
    return tnt_odds(battle, Random(seed), lambda: past(1))


class Forecaster:
    """One forecast at a time, and one in the queue for each user."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting: set[int] = set()

    async def forecast(self, user_id: int, battle: Battle) -> Odds:
        if user_id in self._waiting:
            raise OverLimit("Your last odds are still being worked out. Ask again once they are posted.")
        if len(self._waiting) >= MOST_WAITING:
            raise OverLimit("A lot of odds are being worked out just now. Ask again in half a minute.")
        self._waiting.add(user_id)
        try:
            async with self._turn:
                return await asyncio.to_thread(forecast, battle)
        finally:
            self._waiting.discard(user_id)
