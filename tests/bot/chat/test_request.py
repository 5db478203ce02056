"""How a reply reaches Discord, at once or after a deferral: its files, its pings, and its later edits."""

import pytest

from bot.chat.layout.parts import Download, Message, SendAs
from bot.chat.replies import responder
from bot.chat.replies.request import in_thread
from bot.chat.replies.responder import Responder
from tests.live import live_bot
from tools.loopback.events import MANAGE_SERVER, Member
from tools.loopback.process import in_this_process, until

ADA = Member("Ada")


@pytest.fixture
async def stand_in(database):
    async with in_this_process() as stand_in, live_bot(stand_in, database):
        yield stand_in


@pytest.fixture(params=["at once", "deferred"])
def handled(request, stand_in, monkeypatch):
    """Sends an event, which the given function handles in place of its cog. Returns what that returned."""
    answer = Responder.answer

    async def handled(event, handler):
        results = []

        async def handle(asked):
            if request.param == "deferred":
                await asked._defer()
            results.append(await handler(asked))

        monkeypatch.setattr(Responder, "answer", lambda self, asked, *_: answer(self, asked, False, handle))
        await stand_in.send(event)
        await until(lambda: results, 20)
        return results[0]

    return handled


async def test_a_file_is_uploaded_under_its_name(stand_in, handled):
    event, message = stand_in.slash_event(ADA, "rules"), Message([Download("me.json", b"{}")], SendAs.PRIVATE)
    await handled(event, lambda request: request.reply(message))
    assert (event.files, event.screen.downloads) == ({"me.json": b"{}"}, ["me.json"])
    assert event.screen.private


@pytest.mark.parametrize("pings", [[], [7]])
async def test_a_reply_pings_only_whom_it_should_and_its_edit_pings_nobody(stand_in, handled, pings):
    async def invite(request):
        await request.reply(Message(["<@7> <@8> <@&9>"], SendAs.NEW, pings=pings))
        assert event.message.allowed_mentions["parse"] == []
        return await request.edit_reply(Message(["Edited <@7>"], SendAs.NEW, pings=pings))

    event = stand_in.slash_event(ADA, "rules")
    assert await handled(event, invite)
    (message,) = stand_in.messages.values()
    assert (message.pinged, message.screen.text) == (pings, "Edited <@7>")
    assert message.allowed_mentions == {"parse": []}


async def test_a_new_message_from_a_click_is_edited_and_the_clicked_one_is_not(stand_in, handled):
    async def open_and_edit(request):
        await request.reply(Message(["Opened"], SendAs.NEW))
        await request.edit_reply(Message(["Edited"], SendAs.NEW))

    table = await stand_in.slash(ADA, "table")
    before, click = table.screen.text, stand_in.click_event(ADA, table, "Join")
    await handled(click, open_and_edit)
    assert (click.screen.text, table.screen.text) == ("Edited", before)


async def test_a_request_knows_what_its_place_allows(stand_in, handled):
    async def look(request):
        await request.reply(Message(["Hello"], SendAs.NEW))
        return request.may_attach_files, in_thread(request.interaction)

    places = [
        (ADA, (True, False)),
        (Member("Ada", app_permissions=0, channel_type=11), (False, True)),
        (Member("Ada", server=None, app_permissions=0), (True, False)),
    ]
    for member, expected in places:
        assert await handled(stand_in.slash_event(member, "rules"), look) == expected


@pytest.mark.parametrize("late", [False, True])
async def test_a_table_from_the_lobby_is_redrawn_and_the_lobby_is_not(stand_in, monkeypatch, late):
    admin, ben = Member("Ada", permissions=MANAGE_SERVER), Member("Ben", forced_private=True)
    await stand_in.click(admin, await stand_in.slash(admin, "manage setup"), "Set up here")
    (lobby,) = stand_in.posts
    before = lobby.screen
    with monkeypatch.context() as slow:
        slow.setattr(responder, "DEFER_AFTER_SECONDS", -1 if late else 2)
        table = await stand_in.click(admin, lobby, "Open a table")
    await stand_in.click(ben, await stand_in.slash(ben, "table"), "Join")
    await until(lambda: "Ada, Ben" in table.screen.text, 20)
    assert lobby.screen == before
