"""Plain `pytest` leaves out the `SLOW` tests. Given a path or `-m`, it leaves out nothing by itself."""

import os

import pytest
from hypothesis import settings

SLOW = "postgres or process"
MARKER_OF_FIXTURE = {"postgres_programs": "postgres", "discord": "process", "bare_python": "process"}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# As the bot does. On a busy machine, more threads make the odds many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure(config):
    # Not in addopts, where it would also leave out the tests of a file that was asked for by name.
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS and not config.option.markexpr:
        config.option.markexpr = f"not ({SLOW})"


def pytest_itemcollected(item):
    for fixture, marker in MARKER_OF_FIXTURE.items():
        if fixture in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(marker)
