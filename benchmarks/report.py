"""Timing a call, and printing a figure beside its target."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def report(work: str, figure: str, target: str, met: bool) -> None:
    print(f"{'met   ' if met else 'MISSED'} {work}: {figure} (target: {target})", flush=True)
