"""Whatever Discord's documentation lets it send, the bot answers, and in the right place."""

from dataclasses import replace

import pytest
from discord import Permissions

from bot.chat.replies import responder
from tests.live import live_bot
from tools.loopback.events import MANAGE_SERVER, Channel, Member, interaction
from tools.loopback.process import in_this_process

ADA = Member("Ada", permissions=MANAGE_SERVER)
# Text, voice, announcements, the three threads, stage, directory, forum, media, and one yet to be invented.
CHANNEL_TYPES = (0, 2, 5, 10, 11, 12, 13, 14, 15, 16, 99)
OPTIONAL = ("guild", "guild_id", "channel", "channel_id", "locale", "guild_locale", "context")


@pytest.fixture
async def stand_in(database, caplog):
    async with in_this_process() as stand_in, live_bot(stand_in, database):
        yield stand_in
    assert not [record for record in caplog.get_records("call") if record.exc_info]


async def test_a_channel_of_any_type_needs_only_an_id_and_a_type(stand_in, query):
    for kind in CHANNEL_TYPES:
        event = stand_in.slash_event(
            replace(ADA, id=100 + kind, channel=500 + kind, channel_type=kind), "table"
        )
        await stand_in.send(
            event.without("channel.name", "channel.position", "channel.guild_id", "channel_id")
        )
        assert "Join" in event.screen.buttons
    assert query("SELECT channel FROM tables ORDER BY channel") == [(500 + kind,) for kind in CHANNEL_TYPES]


@pytest.mark.parametrize("missing", [["channel"], ["channel.owner_id", "channel.name"], ["context"]])
async def test_a_group_chat_keeps_its_own_game_with_a_partial_channel(stand_in, query, missing):
    event = stand_in.slash_event(Member("Ada", server=None, group_chat=555), "daily")
    await stand_in.send(event.without(*missing))
    assert query("SELECT server FROM players") == [(555,)]


async def test_each_optional_field_can_be_left_out_of_a_command_and_of_a_click(stand_in, query):
    for number, field in enumerate(
        [*OPTIONAL, "member.permissions", "entitlements", "attachment_size_limit"]
    ):
        ada = replace(ADA, server=(number + 1) << 23)
        ben = replace(ada, name="Ben", id=7)
        table = await stand_in.send(stand_in.slash_event(ada, "table").without(field))
        await stand_in.send(stand_in.click_event(ben, table, "Join").without(field))
        assert "Ada, Ben" in table.screen.text, field
        assert query(f"SELECT channel FROM tables WHERE server = {ada.server}") == [(ada.server + 1,)], field


@pytest.mark.parametrize("missing", [["channel"], ["channel", "channel_id"]])
async def test_without_a_channel_two_servers_do_not_share_a_table(stand_in, missing):
    for member in (ADA, Member("Ben", server=2 << 22)):
        table = await stand_in.send(stand_in.slash_event(member, "table").without(*missing))
    assert "Ben" in table.screen.text
    assert "Ada" not in table.screen.text


@pytest.mark.parametrize("late", [False, True])
async def test_a_click_edits_its_message_whatever_else_that_holds(stand_in, monkeypatch, late):
    table = await stand_in.slash(ADA, "table")
    table.message.update(
        thread={"id": "9", "type": 11},
        message_reference={"message_id": "8", "channel_id": "7"},
        referenced_message={"id": "8", "channel_id": "7", "type": 0, "content": ""},
    )
    if late:
        monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", -1)
    joined = await stand_in.click(Member("Ben"), table, "Join")
    assert joined.message is table.message
    assert "Ada, Ben" in table.screen.text


async def test_a_chosen_thread_needs_only_an_id_and_a_type(stand_in):
    event = stand_in.slash_event(ADA, "manage announce", channel=Channel(77, type=11))
    event.payload["data"]["resolved"]["channels"]["77"]["parent_id"] = None
    fields = (f"data.resolved.channels.77.{field}" for field in ("name", "permissions"))
    assert "<#77>" in (await stand_in.send(event.without(*fields))).screen.text


@pytest.mark.parametrize(("channel_type", "allowed"), [(11, True), (0, False)])
async def test_a_partial_thread_is_still_known_as_a_thread(stand_in, channel_type, allowed):
    only_in_threads = Permissions(view_channel=True, send_messages_in_threads=True).value
    admin = replace(ADA, channel_type=channel_type, app_permissions=only_in_threads)
    await stand_in.click(admin, await stand_in.slash(admin, "manage setup"), "Set up here")
    assert bool(stand_in.posts) is allowed


async def test_an_event_that_cannot_be_read_is_logged_once_and_skipped(stand_in, caplog):
    for _ in range(2):
        await stand_in.dispatch(stand_in.sockets[0], "INTERACTION_CREATE", {"type": 2})
        await stand_in.dispatch(stand_in.sockets[0], "ENTITLEMENT_CREATE", {})
    newer_kind = interaction(ADA, {}, kind=99).without("data")
    await stand_in.dispatch(stand_in.sockets[0], "INTERACTION_CREATE", newer_kind.payload)
    assert (await stand_in.slash(ADA, "blackjack")).screen.hands
    assert len([line for line in caplog.messages if "could not be read" in line]) == 2
    assert (len(stand_in.identifies), stand_in.resumes) == (1, 0)
    caplog.clear()


async def test_an_application_that_names_no_owner_starts(database):
    async with in_this_process() as stand_in:
        stand_in.portal.names_owner = False
        async with live_bot(stand_in, database):
            assert (await stand_in.slash(ADA, "blackjack")).screen.hands
