"""Jobs for the workers, which import them by name."""

import os
import sys
import time
from pathlib import Path

from rules.errors import Invalid


def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        sum(range(1000))


def hang(marker):
    Path(marker).touch()
    time.sleep(3_600)


def refuse():
    raise Invalid("No such orc.")


def crash():
    return 1 // 0


def die():
    os._exit(9)


def hoard(megabytes):
    return len(bytes(megabytes * 2**20))


def process_id(given):
    return os.getpid()


def roll_onto(faces, dice):
    faces += dice.roll(1)
    return faces


def has_imported(module):
    return module in sys.modules
