import pytest

from bot.chat.messages.commands import SETTINGS_OPTIONS as SETTINGS
from bot.settings import Settings


async def test_every_setting_is_shown_and_can_be_changed(open_room):
    async with open_room(min_bet=25) as room:
        shown = await room.slash(room.ada, "settings")
        assert shown.private
        assert "`min_bet` **25**" in shown.text
        assert tuple(SETTINGS) == Settings.__struct_fields__
        changes = {
            name: not value if isinstance(value, bool) else 8
            for name in SETTINGS
            for value in [getattr(Settings(), name)]
        }
        changes |= {"turn_seconds": 15, "language": "en-US"}
        assert (await room.slash(room.ada, "settings", **changes)).text.count("(changed)") == len(SETTINGS)
        assert "`hints` **off**" in (await room.slash(room.ada, "settings")).text
        assert "Hint" not in (await room.slash(room.ben, "blackjack")).buttons


async def test_manage_server_is_checked_even_when_the_command_is_open_to_all(room):
    (command,) = [
        command for command in await room.env.bot.tree.fetch_commands() if command.name == "settings"
    ]
    room.server.set_command_permissions(command, {room.ben: True})
    for options in ({"chips": False}, {"reset": "streaks"}):
        assert "Manage Server" in (await room.slash(room.ben, "settings", **options)).text


async def test_a_reset_waits_for_its_confirmation(room, stack):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    assert "choose `reset`" in (await room.slash(room.ada, "settings", player=room.ben)).text
    for label, ranked in [("Cancel", True), ("Reset streaks", False)]:
        question = await room.slash(room.ada, "settings", reset="streaks")
        assert (await room.press(room.ada, question, label)).buttons == {}
        assert ("Ben" in (await room.slash(room.ada, "highscores")).text) == ranked


@pytest.mark.sqlite_only
async def test_forgetme_waits_for_its_confirmation(room, database):
    await room.slash(player := room.member("Rumpelstiltskin"), "blackjack")
    for label, kept in [("Cancel", True), ("Forget me", False)]:
        question = await room.slash(player, "forgetme")
        assert question.private
        await room.press(player, question, label)
        files = database.parent.glob("blackjack.db*")
        assert any(b"Rumpelstiltskin" in file.read_bytes() for file in files) == kept


async def test_old_rounds_are_pruned_after_the_configured_days(room, stack, query):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    query("UPDATE rounds SET ended_at = ended_at - 8 * 86400")
    for days, left in [(9, 1), (7, 0)]:
        await room.restart(keep_days=days, card_art=False)
        assert query("SELECT count(*) FROM rounds") == [(left,)]


async def test_a_confirmation_expires(room, query):
    await room.slash(room.ben, "blackjack")
    question = await room.slash(room.ben, "forgetme")
    await room.env.advance_time(16 * 60)
    assert "expired" in (await room.press(room.ben, question, "Forget me")).text
    assert query("SELECT name FROM players") == [("Ben",)]
