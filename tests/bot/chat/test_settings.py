from bot.chat.messages.settings import MEANINGS as SETTINGS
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
