"""`python -m benchmarks [part ...]`."""

import os
import sys

from benchmarks import (
    fairness,
    footprint,
    release,
    scaling,
    search,
    stages,
    starting,
    throughput,
    work_units,
    worst_cases,
)
from benchmarks.load import CLIENT_CORE

PARTS = {
    "throughput": throughput.run,
    "release": release.run,
    "stages": stages.run,
    "scaling": scaling.run,
    "memory": footprint.memory,
    "start": starting.server,
    "command": starting.command,
    "fairness": fairness.run,
    "units": work_units.run,
    "worst": worst_cases.run,
    "search": search.run,
}

os.sched_setaffinity(0, {CLIENT_CORE})
for part in sys.argv[1:] or PARTS:
    PARTS[part]()
