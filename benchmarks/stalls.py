"""The longest stall of the event loop under each kind of costly input."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from benchmarks.on_the_wire import Watch, ordinary_command, quiet_table, running
from benchmarks.report import report
from tests import heavy
from tests.table import answer, labels, said, text
from tests.wire.host import Host, WireTable, answered, new_table, until

ENTRIES = 600


class Stalls:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.longest = 0.0

    @asynccontextmanager
    async def watching(self, work: str) -> AsyncIterator[None]:
        stored = self._stored()
        began = time.monotonic()
        async with Watch(self.host) as watch:
            yield
            seconds = time.monotonic() - began
            await asyncio.sleep(0.3)  # for the card
        self.longest = max(self.longest, watch.stall)
        print(
            f"       {work}: stalls {watch.stall * 1000:.0f} ms, takes {seconds:.1f} s, "
            f"{watch.megabytes:.0f} MB resident, stores {(self._stored() - stored) / 1000:,.0f} kB",
            flush=True,
        )

    async def started(self, fight: str | None = None, scenario: str | None = None) -> WireTable:
        table = new_table(self.host)
        await table.start(fight, scenario=scenario)
        return table

    def _stored(self) -> int:
        with closing(sqlite3.connect(self.host.folder / "fracas.db")) as database:
            query = "SELECT total(length(action) + length(events) + length(state)) FROM entries"
            return int(database.execute(query).fetchone()[0])


async def finish(table: WireTable) -> None:
    seen = len(table.env.exchanges)
    await table.slash(table.gm, "battle finish")
    await until(lambda: any("as far as one tap goes" in str(e.body) for e in table.env.exchanges[seen:]), gap=0.1)


async def measure(stalls: Stalls) -> None:
    table = await stalls.started(heavy.horde(499))
    async with stalls.watching("/gm pair, with 499 orcs named 100 times"):
        await table.slash(table.gm, "gm pair", who=", ".join(["orcs"] * 100), foe="Brion")

    table = await stalls.started(heavy.ARMOURED)
    async with stalls.watching("My turn, in armour 9999 against five of MR 9999"):
        assert "Imp" in said(await table.slash(table.gm, "attack", character="Tank"))

    table = await stalls.started(scenario=heavy.ENDLESS)
    other = await stalls.started("300 orcs vs 300 bandits")
    async with stalls.watching("six taps of Fight to the end, 100,000 a side"):
        taps = [await table.gm.slash(table.channel, "battle finish") for _ in range(6)]
        began = time.monotonic()
        await other.slash(other.gm, "battle finish")
        print(f"       another server's fight, meanwhile: takes {time.monotonic() - began:.1f} s")
        await asyncio.gather(*map(answered, taps))
        await table.shows("as far as one tap goes")

    table = await stalls.started(heavy.giants(250))
    async with stalls.watching("Fight to the end, 250 a side of MR 9999"):
        await finish(table)

    async with stalls.watching("starting 10 fronts of 100 kinds and 25 heroes"):
        table = await stalls.started(scenario=heavy.crowded_fronts(10))
    async with stalls.watching("fighting those to the end"):
        await finish(table)
    async with stalls.watching("undoing that"):
        await table.slash(table.gm, "battle undo")

    for work, lines in (
        ("4 kB of aliases to long lines", heavy.aliased_lines()),
        ("refusing 2 MB of padded lines", heavy.padded_lines()),
    ):
        table = new_table(stalls.host)
        async with stalls.watching(work):
            await table.slash(table.gm, "battle start", file=("fight.yaml", lines.encode()))

    table = await stalls.started(heavy.UNHURT)
    async with stalls.watching("a turn of 500 monsters that cannot hurt each other"):
        await table.slash(table.gm, "battle round")
    for _ in range(ENTRIES):
        await table.slash(table.gm, "gm heal", who="Rock 1", amount=1)
    async with stalls.watching(f"five logs at once, of {ENTRIES} entries with 500 fighters"):
        await asyncio.gather(*(table.slash(player, "battle log") for player in table.players))

    table = await stalls.started(heavy.horde(199))
    async with stalls.watching("an attack among 200 fighters"):
        await table.slash(table.gm, "attack", character="Brion", target="Orc 1")


async def measure_a_party(stalls: Stalls) -> None:
    table = new_table(stalls.host)
    gm = table.gm
    async with stalls.watching("importing and exporting 100 sheets of 140 items and spells"):
        await table.slash(gm, "character import", file=("mages.yaml", heavy.laden_sheets(100).encode()))
        assert answer(await table.slash(gm, "character export")).attachments
    await table.slash(gm, "party start")
    for number in range(25):
        await table.slash(gm, "party hire", name=f"Mage{heavy.word(number)}")
    async with stalls.watching("starting a party of 25 of those against 475 orcs"):
        await table.start("party vs 475 orcs MR 30")
    async with stalls.watching("an award to all of them there"):
        await table.slash(gm, "party award", gold="100")
        await until(lambda: "Award" in text(table.posts[-1]), gap=0.1)
    await table.slash(gm, "gm save", attribute="LK", level=9, damage="2d6")
    call = await until(lambda: "GM: roll the rest" in labels(table.posts[-1]) and table.posts[-1], gap=0.1)
    async with stalls.watching("rolling a trap for all of them there"):
        await table.tap(gm, "GM: roll the rest", call)
    for command in ("fracas", "party show", "battle end", "party rest", "party log"):
        async with stalls.watching(f"/{command} for them"):
            await table.slash(gm, command)
    async with stalls.watching("/forget me, for their owner"):
        await table.slash(gm, "forget me", confirm=True)


async def main() -> None:
    async with running() as host:
        ordinary = await ordinary_command(await quiet_table(host))
        stalls = Stalls(host)
        await measure(stalls)
        await measure_a_party(stalls)
    figure = f"{stalls.longest * 1000:.0f} ms, where an ordinary command takes {ordinary * 1000:.1f} ms"
    report("the longest stall of the event loop", figure, "250 ms", stalls.longest <= 0.25)


asyncio.run(main())
