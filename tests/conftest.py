import gc

import psutil
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.client", "tests.promises")

# At the default threshold the collector keeps rescanning the schemas and cases, which live to the end.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=20_000)
settings.load_profile("seeded")


@pytest.fixture
def memory_cap():
    """For fuzzers: a request that takes far too much memory ends in a `MemoryError`, and fails the test."""
    if not psutil.LINUX:  # no other system enforces it
        yield
        return
    process = psutil.Process()
    soft, hard = process.rlimit(psutil.RLIMIT_DATA)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 512 * 1024**2, hard))
    yield
    process.rlimit(psutil.RLIMIT_DATA, (soft, hard))
