from datetime import timedelta

import pytest

from bot.chat.messages.settings import MEANINGS as SETTINGS
from bot.settings import Settings, timezones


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


async def test_a_zones_suggestion_and_its_reply_show_the_local_time_by_discords_clock(room):
    there = room.env.now() + timedelta(hours=2)  # SimCord's time is not the host's.
    first, *_cities = await room.ada.autocomplete(room.channel, "settings", "timezone", "GMT+2")
    assert first["name"] == f"UTC+02:00 · {there:%H:%M}"
    reply = await room.slash(room.ada, "settings", timezone=first["value"])
    midnight = there.replace(hour=0, minute=0, second=0) + timedelta(days=1, hours=-2)
    assert f"It is {there:%H:%M} there. The next day starts <t:{int(midnight.timestamp())}:R>." in reply.text
    assert "no summer time" in reply.text
    assert "no summer time" not in (await room.slash(room.ada, "settings", timezone="Athens")).text


async def test_a_setting_that_keeps_its_value_is_not_called_changed(room):
    reply = await room.slash(room.ada, "settings", decks=6, timezone="utc")
    assert reply.text.count("(as it was)") == 2
    assert "(changed)" not in reply.text
    assert "applies" not in reply.text
    assert "Nothing has been done yet" in (await room.slash(room.ada, "manage log")).text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"timezone": "Tokyo", "decks": 6}, "The change applies at once."),
        ({"decks": 8, "hints": False}, "The change applies from the next round."),
        ({"decks": 8, "min_bet": 20}, "From the next round: `decks`. The rest applies at once."),
        ({"min_bet": 2_000}, "`starting_chips` (1,000) is below `min_bet` (2,000)."),
        ({"chips": False, "daily_chips": 900}, "stay off until you turn `chips` on."),
    ],
)
async def test_the_reply_ends_with_when_a_change_counts_or_why_it_may_not(room, options, said):
    assert (await room.slash(room.ada, "settings", **options)).text.splitlines()[-2].endswith(said)


async def test_an_open_tournament_is_said_to_keep_its_rules_and_takes_a_new_language(room):
    public = await room.slash(room.ada, "manage tournament")
    assert "tournament keeps" in (await room.slash(room.ada, "settings", decks=8)).text
    assert "tournament" not in (await room.slash(room.ada, "settings", naturals=True, language="de")).text
    await room.env.advance_time(6)
    assert "Spielen" in public.buttons


@pytest.mark.parametrize("change", [{"min_bet": 50}, {"max_bet": 15}, {"chips": False}], ids=str)
@pytest.mark.parametrize("has_played", [False, True])
async def test_a_waiting_table_stops_offering_a_bet_that_is_no_longer_allowed(
    room, stack, change, has_played
):
    table = await room.slash(room.ben, "table", bet=20)
    if has_played:
        stack("KS QS", dealer="10H 9H")
        await room.press(room.ben, table, "Deal", "Stand")
    assert "Ben (20)" in table.text
    await room.slash(room.ada, "settings", **change)
    assert "(20)" not in table.text
    assert "bets 20" not in table.text
    if "chips" not in change:
        assert "**Press Change bet** to play again: Ben" in table.text
        assert "Press **Deal**" not in table.text
        await room.slash(room.ada, "settings", min_bet=10, max_bet=100)  # A slip costs nobody their seat.
        assert "Ben (20)" in table.text


async def test_a_waiting_table_takes_a_new_language(room):
    table = await room.slash(room.ben, "table")
    await room.slash(room.ada, "settings", language="de")
    assert "Leave" not in table.buttons


async def test_everything_that_names_a_language_or_a_zone_that_is_gone_is_still_shown(room, query, stack):
    await room.slash(room.ada, "settings", language="de", timezone="Tokyo")
    await room.slash(room.ada, "manage announce", channel=room.channel)
    await room.slash(room.ben, "table")
    await room.slash(room.ada, "manage tournament", minutes=5)
    gone = '{"language":"xx-YY","timezone":"Mars/Olympus","jokers":true}'
    query("UPDATE servers SET settings = ?", gone)
    query("UPDATE admin_log SET details = ? WHERE deed = 'settings'", gone)
    for stored in ("tables", "tournaments", "announcements"):
        query(f"UPDATE {stored} SET locale = 'xx-YY'")
    assert "`language` **auto**" in (await room.slash(room.ada, "settings")).text
    assert (
        r"**xx\-YY**, `timezone` **Mars\/Olympus**, `jokers` **on**"
        in (await room.slash(room.ada, "manage log")).text
    )
    assert "Leave" in (await room.slash(room.ben, "table")).buttons
    entry = await room.press(room.ben, await room.slash(room.ben, "tournament"), "Play")
    stack("AS KS", dealer="10H 9H")
    await room.press(room.ben, entry, "Bet 100")
    await room.env.advance_time(5 * 60 + 10)
    assert "The tournament's result" in room.posts()[-1].text
