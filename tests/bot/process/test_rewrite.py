import signal
from contextlib import suppress
from pathlib import Path

import pytest

from bot.store import check, open_store
from tools.loopback.process import until


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs Linux")
async def test_sigterm_during_a_rewrite_is_a_clean_stop(stopped_bot, database, query):
    async with open_store(database):
        query("UPDATE house SET scrub_due = 1")
    query(
        """CREATE TABLE filler AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 4000000) SELECT i FROM n"""
    )

    def has_a_temporary_file():
        with suppress(FileNotFoundError):
            links = Path(f"/proc/{stopped_bot.process.pid}/fd").iterdir()
            return any(link.readlink().name.endswith("(deleted)") for link in links)

    await stopped_bot.shorten(rewrite_pause=0).launch()
    try:
        await until(has_a_temporary_file)
    finally:
        assert await stopped_bot.stop(signal.SIGTERM) == 0
    for alarm in ("Traceback", "WARNING", "ERROR"):
        assert alarm not in stopped_bot.log
    await check(database)
