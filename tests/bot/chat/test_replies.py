import pytest

from bot.chat.gateway.sync import sync_if_changed
from bot.chat.replies import responder
from bot.chat.replies.request import Request
from bot.games import resets


@pytest.fixture
def late(monkeypatch):
    return lambda: monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", -1)


async def test_a_late_interaction_is_deferred_and_each_answer_keeps_its_place(room, stack, late):
    late()
    refusal = await room.slash(room.ada, "blackjack", bet=1)
    assert refusal.private
    assert "Bets here run" in refusal.text
    assert room.channel.history(viewer=room.ben) == []
    assert (await room.slash(room.ada, "verify")).private
    stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    assert not hand.private
    assert (await room.press(room.ada, hand, "Hint")).private
    await room.press(room.ada, hand, "Stand")
    assert "Ada wins" in hand.text
    assert not (await room.press(room.ben, hand, "Play again")).private
    assert "Ada wins" in hand.text


async def test_a_click_that_is_too_late_to_show_is_not_applied(room, stack, late):
    stack("KS 2S", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    late()
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.ada.click(hand.message, label="Hit")
    assert (await room.slash(room.ada, "blackjack")).hands[1] == "K♠ 2♠"


async def test_a_click_past_the_bound_is_turned_away_unapplied(room, stack, monkeypatch):
    stack("KS 2S", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    with monkeypatch.context() as full:
        full.setattr(responder, "MOST_IN_FLIGHT", 0)
        told = await room.press(room.ada, hand, "Hit")
    assert told.private
    assert "very busy" in told.text
    assert (await room.slash(room.ada, "blackjack")).hands[1] == "K♠ 2♠"


async def test_commands_are_synced_only_when_they_differ(room):
    tree = room.env.bot.tree
    assert not await sync_if_changed(tree)
    changes = [
        lambda: setattr(tree.get_command("rules"), "description", "Other words"),
        lambda: setattr(tree.get_command("settings"), "default_permissions", None),
        lambda: setattr(tree.get_command("table"), "allowed_contexts", None),
        lambda: tree.remove_command("daily"),
    ]
    for change in changes:
        change()
        assert [await sync_if_changed(tree) for _ in range(2)] == [True, False]


async def test_work_that_outlasts_the_deadline_runs_once_and_answers_as_usual(room, stack, monkeypatch):
    stack("KS QS", dealer="10H 9H")
    table = await room.press(room.ada, await room.slash(room.ada, "table", bet=10), "Deal")
    question = await room.slash(room.ada, "settings", reset="chips")
    requests, runs, reset, start = [], [], resets.begin, Request.start

    async def note_request(request, seconds_left):
        requests.append(request)
        await start(request, seconds_left)

    async def slow_reset(*arguments):
        runs.append(await reset(*arguments))
        await requests[0]._defer()  # What its timer does at 2 s. SimCord's clock stands still in a click.
        return runs[-1]

    monkeypatch.setattr(Request, "start", note_request)
    monkeypatch.setattr(resets, "begin", slow_reset)
    await room.ada.click(question.message, label="Reset chips")
    assert question.text == "The chips are reset."
    assert {"type": 6} in [request.json for request in room.env.http_requests]
    assert len(runs) == 1
    assert "was cancelled" in table.text


async def test_a_late_click_is_deferred_without_one_of_the_few_other_connections(room, stack, late):
    stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    late()
    calls, made = room.env.bot.responder.calls, []
    make = calls.make
    calls.make = lambda call: made.append(call.func.__name__) or make(call)
    await room.press(room.ada, hand, "Stand")
    assert made == ["_send_late"]
