"""Plain `pytest` skips the markers in `LEFT_OUT`, which .ci/run then runs. Given a path, it skips none."""

import os

import pytest
from hypothesis import settings

LEFT_OUT = "postgres or process or slow"
MARKER_OF_FIXTURE = {"postgres_programs": "postgres", "discord": "process", "bare_python": "process"}
# With a `locale` parameter, any other language is slow. These have long words, three plurals, and no spaces.
USUAL_LOCALES = ("en-US", "de", "ru", "ja")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# As the bot does. On a busy machine, more threads make the odds many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("DATABASE_URL", None)  # A developer's own database must not become the tests' default.


def pytest_configure(config):
    # Not in addopts, where it would also leave out the tests of a file that was asked for by name.
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS and not config.option.markexpr:
        config.option.markexpr = f"not ({LEFT_OUT})"


def pytest_itemcollected(item):
    for fixture, marker in MARKER_OF_FIXTURE.items():
        if fixture in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(marker)
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if parameters.get("locale", "en-US") not in USUAL_LOCALES and not item.get_closest_marker(
        "every_language"
    ):
        item.add_marker("slow")
