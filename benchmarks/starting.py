"""How long the server takes to start, and the command to answer.

The figures are seconds of processor time, which other work on the machine sways less than the clock. Python
keeps its bytecode, as it does in an installation, and a first round that writes it is not counted.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load import on_server_core, print_table, wait_for_deferred
from tests.compare.trees import check_out
from tests.server import SUDICKA, environment, running

RELEASE = "22016d1"
ROUNDS = 7
DEPENDENCIES = (
    "babel.numbers, httptools, orjson, prometheus_client, pydantic, starlette.applications, strawberry, "
    "uvicorn, uvloop"
)


def server() -> None:
    with _keeping_bytecode() as variables:

        def measure() -> list[float]:
            imports = _seconds_of([sys.executable, "-c", f"import {DEPENDENCIES}"], variables)
            with running(env=variables, preexec_fn=on_server_core, stderr=subprocess.DEVNULL) as started:
                process = psutil.Process(started.process.pid)
                ready = sum(process.cpu_times()[:2])
                wait_for_deferred(started)
                return [imports, ready, sum(process.cpu_times()[:2])]

        imports, ready, built = _medians(measure)
    print_table(
        ["Importing the dependencies, s", "Start to ready, s", "Ratio", "Until both schemas are built, s"],
        [[f"{figure:.2f}" for figure in (imports, ready, ready / imports, built)]],
    )


def command() -> None:
    with _keeping_bytecode() as variables, TemporaryDirectory() as folder:
        programs = [check_out(RELEASE, folder) / "sudicka", SUDICKA]
        then, now = _medians(lambda: [_seconds_of([one, "roll", "2k6"], variables) for one in programs])
    print_table(
        ["`sudicka roll 2k6` in 1.0.0, s", "Now, s", "Ratio"],
        [[f"{figure:.2f}" for figure in (then, now, now / then)]],
    )


@contextmanager
def _keeping_bytecode() -> Iterator[dict[str, str]]:
    """The variables under which Python keeps bytecode, whatever the shell has set."""
    with TemporaryDirectory() as folder:
        yield {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}


def _seconds_of(arguments: list[str | Path], variables: dict[str, str]) -> float:
    before = os.times()
    subprocess.run(
        arguments,
        env=environment(variables),
        preexec_fn=on_server_core,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _medians(measure: Callable[[], list[float]]) -> list[float]:
    measure()
    return [median(figures) for figures in zip(*(measure() for _ in range(ROUNDS)), strict=True)]
