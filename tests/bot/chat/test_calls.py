import asyncio

import pytest

from bot.chat.replies import calls
from bot.chat.replies.calls import DiscordCalls
from bot.faults import FaultLog


async def test_a_call_that_takes_too_long_is_given_up_and_its_task_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(calls, "CALL_SECONDS", 0)
    assert await DiscordCalls(FaultLog()).make(asyncio.Future) is None
    assert "did not answer" in caplog.text
    assert not asyncio.current_task().cancelling()


async def test_a_stop_cancels_a_call_and_logs_nothing(caplog):
    calling = asyncio.create_task(DiscordCalls(FaultLog()).make(asyncio.Future))
    await asyncio.sleep(0)
    calling.cancel()
    with pytest.raises(asyncio.CancelledError):
        await calling
    assert caplog.text == ""
