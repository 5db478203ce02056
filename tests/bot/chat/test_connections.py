import asyncio
from contextlib import suppress

import pytest

from bot.chat import connections
from bot.chat.alarms import Alarms
from bot.chat.connections import Connections
from bot.faults import FaultLog


async def test_alarms_ring_once_each_and_never_early_unless_they_are_cleared():
    alarms, now, rung = Alarms(), asyncio.get_running_loop().time, asyncio.Queue()
    for _ in range(2):  # The shared timer stops after the first pass, and must start again.
        start = now()
        rings = {delay: (lambda delay=delay: rung.put_nowait((delay, now()))) for delay in (0.2, 0, 0.1)}
        for delay, ring in rings.items():
            alarms.set(ring, start + delay)
        alarms.clear(rings[0.1])
        heard = dict([await rung.get(), await rung.get()])
        assert heard.keys() == {0, 0.2}
        assert heard[0.2] >= start + 0.2
        assert rung.empty()


async def test_a_call_that_takes_too_long_is_given_up_and_its_task_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(connections, "CALL_SECONDS", 0)
    assert await Connections(FaultLog()).call(asyncio.Future) is None
    assert "did not answer" in caplog.text
    assert not asyncio.current_task().cancelling()


async def test_a_call_that_ignores_its_timeout_does_not_spoil_the_next(monkeypatch):
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        return "sent"

    monkeypatch.setattr(connections, "CALL_SECONDS", 0)
    pool = Connections(FaultLog())
    assert await pool.call(stubborn) == "sent"
    assert await pool.call(asyncio.Future) is None
    assert not asyncio.current_task().cancelling()


async def test_a_call_that_has_ended_leaves_its_task_alone(monkeypatch):
    monkeypatch.setattr(connections, "CALL_SECONDS", 0)
    pool = Connections(FaultLog())
    assert await pool.call(lambda: asyncio.sleep(0, "sent")) == "sent"
    assert not pool.alarms.clear(asyncio.current_task().cancel)


@pytest.mark.parametrize("overdue", [False, True])
async def test_a_stop_cancels_a_call_even_as_its_time_runs_out(overdue, caplog):
    pool = Connections(FaultLog())
    calling = asyncio.create_task(pool.call(asyncio.Future))
    await asyncio.sleep(0)
    if overdue:
        pool.alarms.set(calling.cancel, 0)
        pool.alarms._check()
    calling.cancel()
    with pytest.raises(asyncio.CancelledError):
        await calling
    assert caplog.text == ""
