import pytest

from bot.chat.language.languages import language_name, read_language
from bot.chat.messages.settings import MEANINGS as SETTINGS
from bot.settings import AUTO, LANGUAGES, Settings, timezones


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
        changes |= {"turn_seconds": 15, "language": "en-US", "timezone": "Asia/Tokyo"}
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


@pytest.mark.parametrize("typed", ["fr", "Français", "francais", " FRENCH "])
async def test_a_language_is_known_by_its_code_and_its_names_and_shown_by_name(room, typed):
    assert (
        "`language` **Français** (changed)" in (await room.slash(room.ada, "settings", language=typed)).text
    )


def test_every_language_has_a_name_and_can_still_be_chosen_by_its_code():
    for locale in (AUTO, *LANGUAGES):
        assert read_language(locale) == read_language(language_name(locale)) == locale


@pytest.mark.parametrize(
    "options", [{"timezone": "GMT+15"}, {"timezone": "../../etc/passwd"}, {"language": "Elvish"}]
)
async def test_an_unknown_zone_or_language_changes_nothing(room, options):
    assert "Nothing was changed" in (await room.slash(room.ada, "settings", hints=False, **options)).text
    assert "`hints` **on**" in (await room.slash(room.ada, "settings")).text


async def test_both_are_suggested_as_one_types(room):
    async def suggested(option, typed):
        return [
            choice["value"] for choice in await room.ada.autocomplete(room.channel, "settings", option, typed)
        ]

    assert (await suggested("timezone", "berl"))[0] == "Europe/Berlin"
    assert await suggested("language", "germ") == ["de"]
    assert all(
        0 < len(found) <= 25 for found in [await suggested(option, "") for option in ("timezone", "language")]
    )
    assert set(await suggested("timezone", "")) <= timezones()
