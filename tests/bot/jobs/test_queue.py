import asyncio
import os
import pickle
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from bot import jobs as queue
from bot import worker as process
from bot.battle.odds import first_forecasts
from bot.jobs import Jobs, Progress, Requester, Workers, asked_at, on_progress
from bot.worker import SystemDice
from rules import ScriptedDice
from rules.errors import Invalid, OverLimit
from tests.bot.jobs import jobs
from tests.wire.host import until

GM = Requester(guild_id=1, user_id=1)
EMBEDDER = """
import asyncio
from bot.jobs import Jobs, Requester
from bot.worker import SystemDice

print("begun")
jobs = Jobs(SystemDice())
print(asyncio.run(jobs.run_long(Requester(1), len, "orc")))
jobs.close()
"""


@pytest.fixture
def workers():
    workers = Jobs(SystemDice())
    yield workers
    workers.close()


def exists(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


async def test_work_goes_to_one_worker_that_ends_when_idle(workers, monkeypatch):
    first = await workers.run_long(GM, os.getpid)
    monkeypatch.setattr(queue, "IDLE", 0)
    assert first != os.getpid() and await workers.run_long(GM, os.getpid) == first
    await until(lambda: not exists(first))


async def test_a_worker_is_out_of_the_group_that_ctrl_c_reaches(workers):
    assert await workers.run_long(GM, os.getpgrp) != os.getpgrp()


async def test_a_refusal_comes_through_and_a_fault_brings_its_traceback(workers):
    with pytest.raises(Invalid, match="No such orc"):
        await workers.run_long(GM, jobs.refuse)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await workers.run_long(GM, jobs.crash)


async def test_a_worker_that_dies_or_passes_a_cap_is_replaced(workers, monkeypatch):
    with pytest.raises(process.WorkerLost, match="nothing was done"):
        await workers.run_long(GM, jobs.die)
    with pytest.raises(OverLimit, match="512 MB"):
        await workers.run_long(GM, jobs.hoard, 600)
    with monkeypatch.context() as hasty:
        hasty.setattr(process, "MOST_SECONDS", 0.2)
        with pytest.raises(OverLimit, match="seconds"):
            await workers.run_long(GM, jobs.burn, 20)
    assert await workers.run_long(GM, jobs.hoard, 1) == 2**20


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="waits for the worker's death without collecting it")
async def test_a_worker_that_dies_idle_costs_no_job(workers):
    first = await workers.run_long(GM, os.getpid)
    os.kill(first, signal.SIGKILL)
    await asyncio.to_thread(os.waitid, os.P_PID, first, os.WEXITED | os.WNOWAIT)
    assert await workers.run_long(GM, os.getpid) != first


async def test_time_spent_waiting_is_not_held_against_a_job(workers, monkeypatch):
    await workers.run_long(GM, time.sleep, 0)
    monkeypatch.setattr(process, "MOST_SECONDS", 0.1)
    assert await workers.run_long(GM, time.sleep, 0.3) is None


async def test_one_small_worker_refuses_what_does_not_fit_and_goes_on_to_the_next_server():
    small = Jobs(SystemDice(), Workers(count=1, megabytes=256))
    try:
        asked = [
            small.run_long(Requester(1, 1), os.getpid),
            small.run_long(Requester(2, 2), os.getpid),
            small.run_long(Requester(3, 3), jobs.hoard, 300),
            small.run_long(Requester(4, 4), len, bytes(300 * 2**20)),
            small.run_long(Requester(5, 5), jobs.hoard, 100),
        ]
        first, second, *too_large, last = await asyncio.gather(*asked, return_exceptions=True)
    finally:
        small.close()
    assert first == second and last == 100 * 2**20
    assert all("limit of 256 MB" in str(refusal) for refusal in too_large)


async def test_a_job_that_is_cancelled_frees_its_worker(workers, tmp_path):
    job = asyncio.create_task(workers.run_long(GM, jobs.hang, tmp_path / "begun"))
    await until((tmp_path / "begun").exists)
    job.cancel()
    await asyncio.wait([job])
    assert await workers.run_long(GM, jobs.hoard, 1) == 2**20


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DATABASE_URL"])
async def test_a_worker_is_not_given_the_secrets(workers, monkeypatch, name):
    monkeypatch.setenv(name, "secret")
    assert await workers.run_long(GM, os.getenv, name) is None


def test_an_embedders_main_module_is_run_only_once(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(EMBEDDER)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, program], capture_output=True, text=True, env=environment)
    assert (done.stdout, done.stderr) == ("begun\n3\n", "")


@pytest.mark.parametrize(
    ("given", "is_sent"),
    [
        ("x" * 1_500, False),
        ("x" * 1_501, True),
        (("x" * 800, ["x" * 800]), True),
        (b"a file", True),
        (partial(len, b"a file"), True),
        (10**9, False),
    ],
    ids=["short text", "long text", "two texts", "file", "bound file", "number"],
)
async def test_only_heavy_input_goes_to_a_worker(workers, given, is_sent):
    assert (await workers.run(GM, jobs.process_id, given) != os.getpid()) == is_sent
    assert (await workers.run(GM, jobs.process_id, given=given) != os.getpid()) == is_sent


async def test_a_brief_job_does_not_wait_for_a_long_one_unless_it_is_heavy(workers):
    async with workers.queue.turn(GM):
        worker = await workers.run_brief(GM, os.getpid)
        with pytest.raises(OverLimit, match="your last request"):
            await workers.run_brief(GM, len, b"a file")
    assert worker != os.getpid()


async def test_the_worker_for_brief_jobs_stays_when_idle(workers, monkeypatch):
    monkeypatch.setattr(queue, "IDLE", 0)
    brief = await workers.run_brief(GM, os.getpid)
    long = await workers.run_long(GM, os.getpid)
    await until(lambda: not exists(long))
    assert await workers.run_brief(GM, os.getpid) == brief


async def test_with_given_dice_a_job_shares_them_and_gets_copies_of_all_else():
    dice = ScriptedDice([6, 3, 1])
    threads = Jobs(dice)
    faces = [2]
    assert await threads.run_long(GM, jobs.roll_onto, faces, dice) == [2, 6]
    assert faces == [2] and list(dice.left) == [3, 1]
    with pytest.raises(TypeError, match="cannot pickle"):
        await threads.run_long(GM, id, memoryview(b""))
    with pytest.raises(TypeError, match="cannot pickle"):
        await threads.run_long(GM, memoryview, b"")


async def test_servers_take_turns_and_nobody_can_fill_the_queue(workers):
    served = []
    release = asyncio.Event()

    async def take(guild_id, user_id):
        async with workers.queue.turn(Requester(guild_id, user_id)):
            served.append(guild_id)
            await release.wait()

    requesters = [(1, 11), (1, 12), (1, 13), (1, 14), (2, 21), (3, 31), (4, 41)]
    queued = [asyncio.create_task(take(*requester)) for requester in requesters]
    await asyncio.sleep(0)
    assert served == [1, 2], "a server holds one worker, however much it asks"
    with pytest.raises(OverLimit, match="your last request"):
        await take(5, 11)
    with pytest.raises(OverLimit, match="busy"):
        await take(1, 15)
    release.set()
    await asyncio.gather(*queued, take(1, None))
    assert served == [1, 2, 3, 4, 1, 1, 1, 1]


async def test_progress_is_reported_while_waiting_and_while_working(workers, monkeypatch):
    monkeypatch.setattr(queue, "FIRST_REPORT", 0)
    monkeypatch.setattr(queue, "REPORT_GAP", 1)
    heard = asyncio.Queue()

    async def wait_and_work():
        on_progress.set(heard.put_nowait)
        async with workers.queue.turn(Requester(1, 2)):
            return await heard.get()

    async with workers.queue.turn(GM):
        second = asyncio.create_task(wait_and_work())
        assert await heard.get() == Progress(seconds=0, ahead=1)
    assert await second == Progress(seconds=1, ahead=None)


def test_system_dice_sent_to_a_worker_do_not_repeat():
    sent = pickle.dumps(SystemDice())
    assert pickle.loads(sent).roll(40) != pickle.loads(sent).roll(40)


async def test_closing_refuses_the_job_under_way_and_those_that_wait(workers, tmp_path):
    queued = [
        asyncio.create_task(workers.run_long(Requester(1, user), jobs.hang, tmp_path / "begun")) for user in (1, 2)
    ]
    await until((tmp_path / "begun").exists)
    workers.close()
    assert all("nothing was done" in str(error) for error in await asyncio.gather(*queued, return_exceptions=True))


async def test_the_worker_for_brief_jobs_has_imported_its_job_before_it_is_asked(workers):
    assert not await workers.run_long(GM, jobs.has_imported, "bot.battle.odds")
    workers.prepare_for(first_forecasts)
    assert await workers.run_brief(GM, jobs.has_imported, "bot.battle.odds")


async def test_a_job_that_cannot_begin_while_its_user_can_be_answered_is_refused(workers):
    async def take(user_id):
        asked_at.set(asyncio.get_running_loop().time() - queue.MOST_WAIT)
        async with workers.queue.turn(Requester(1, user_id)):
            return "done"

    async with workers.queue.turn(GM):
        bots_own = asyncio.create_task(take(None))
        with pytest.raises(OverLimit, match="busy with other long jobs"):
            await asyncio.create_task(take(2))
    assert await bots_own == "done"
    assert await asyncio.create_task(take(2)) == "done", "a free worker is not refused"
