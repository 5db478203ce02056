import asyncio

import pytest

from bot.chat.replies import calls
from bot.chat.replies.calls import BotTokenCalls, DiscordCalls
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


@pytest.mark.parametrize("ending", [TimeoutError, asyncio.CancelledError])
async def test_a_call_with_the_bots_token_outlives_the_waiting_for_it(monkeypatch, ending):
    monkeypatch.setattr(calls, "CALL_SECONDS", 0 if ending is TimeoutError else 60)
    answer = asyncio.Future()

    async def call():
        await answer

    waiting = asyncio.create_task(BotTokenCalls()(call))
    await asyncio.sleep(0)
    if ending is asyncio.CancelledError:
        waiting.cancel()
    with pytest.raises(ending):
        await waiting
    assert not answer.cancelled()
    answer.set_result(None)


async def test_a_patient_caller_gets_the_result_or_the_error_however_late(monkeypatch):
    monkeypatch.setattr(calls, "CALL_SECONDS", 0)

    async def refused():
        await asyncio.sleep(0.01)
        raise PermissionError

    with_bot_token = BotTokenCalls()
    assert await with_bot_token(lambda: asyncio.sleep(0.01, "sent"), patient=True) == "sent"
    with pytest.raises(PermissionError):
        await with_bot_token(refused, patient=True)


async def test_calls_that_nobody_waits_for_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(calls, "CALL_SECONDS", 0)
    with_bot_token, started = BotTokenCalls(), []

    async def held_back():
        started.append(asyncio.current_task())
        await asyncio.Future()

    for _ in range(2 * calls.POST_CONNECTIONS):
        with pytest.raises(TimeoutError):
            await with_bot_token(held_back)
    assert len(started) == calls.POST_CONNECTIONS
    with_bot_token.abandon()
    await asyncio.wait(started)
