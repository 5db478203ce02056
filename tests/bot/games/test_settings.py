import pytest
from msgspec import json, structs

from bot import settings
from bot.games import chips, clicks, solo, tables
from bot.games.clock import DAY, HOUR
from bot.games.settings import change_settings
from bot.settings import Settings
from rules import Move
from tests.club import ADA, SERVER, refused


async def test_a_change_applies_from_the_next_round(club):
    club.stack("KS 8S", dealer="6H AH", then="4D")
    scene = await club.run(solo.blackjack, ADA, 100)
    await club.settings(hit_soft_17=True, surrender=False, hints=False, decks=8, chips=False)
    assert Move.SURRENDER in (await club.run(clicks.hint, ADA, scene.round.number, 0)).position.moves
    assert (await club.press(ADA, scene, "stand")).chips == 1_100
    for action, *arguments in [(solo.blackjack, 100), (tables.open_table, 100), (chips.daily,)]:
        with refused("CHIPS_OFF"):
            await club.run(action, ADA, *arguments)
    await club.settings(chips=True)
    club.stack("KS 8S", dealer="6H AH", then="4D")
    scene = await club.run(solo.blackjack, ADA, 100)
    assert scene.round.rules.decks == 8
    assert Move.SURRENDER not in scene.round.moves
    with refused("HINTS_OFF"):
        await club.run(clicks.hint, ADA, scene.round.number, 0)
    assert (await club.press(ADA, scene, "stand")).chips == 1_000


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"decks": 3}, "SETTING_OUT_OF_RANGE"),
        ({"min_bet": 20_000}, "LIMITS_CROSSED"),
        ({"max_bet": 0}, "SETTING_OUT_OF_RANGE"),
    ],
)
async def test_a_bad_setting_is_refused_with_its_companions(club, change, why):
    with refused(why):
        await club.settings(hints=False, **change)
    assert (await club.settings()).hints


async def test_only_a_new_value_is_a_change_and_a_repeat_says_the_same(club, query):
    command = club.caller(ADA, admin=True)
    for _ in range(2):
        setup = await club.games.run(change_settings, command, {"decks": 8, "hints": True})
        assert setup.changed == ["decks"]
    assert (await club.run(change_settings, ADA, {"decks": 8}, admin=True)).changed == []
    assert query("SELECT details FROM admin_log") == [('{"decks":8}',)]


async def test_a_value_that_an_admin_confirmed_outlasts_a_change_of_the_hosts_default(club):
    await club.settings(decks=6)
    club.games.defaults = Settings(decks=4, hints=False)
    assert await club.settings() == Settings(decks=6, hints=False)


@pytest.fixture
def store_settings(query):
    """Stores a server's changes as an earlier version, or an earlier set of files, may have."""

    def store_settings(changes):
        query("UPDATE servers SET settings = ? WHERE id = ?", json.encode(changes).decode(), SERVER)

    settings._checked.cache_clear()
    settings._warn_once.cache_clear()
    return store_settings


@pytest.mark.parametrize(
    "stale",
    [
        *({name: [None]} for name in Settings.__struct_fields__),
        {"language": "xx"},
        {"timezone": "Mars/Olympus"},
        {"decks": 99},
        {"turn_seconds": 0},
        {"min_bet": 500, "max_bet": 20},
        {"jokers": True},
    ],
    ids=str,
)
@pytest.mark.sqlite_only
async def test_a_stored_setting_that_no_longer_holds_gives_way_to_the_default(
    club, store_settings, caplog, stale
):
    club.games.defaults = Settings(language="de", timezone="Asia/Tokyo", decks=4)
    sound = {"naturals": True} if "daily_chips" in stale else {"daily_chips": 70}
    await club.settings(**sound)
    store_settings(stale | sound)
    assert (await club.play(ADA, "win", bet=10)).chips == 1_010
    assert await club.settings() == structs.replace(club.games.defaults, **sound)
    assert (await club.settings(hit_soft_17=True)).hit_soft_17
    (warning,) = caplog.messages
    assert all(name in warning for name in stale)


async def test_a_stored_language_counts_again_once_its_file_is_back(club, store_settings, monkeypatch):
    await club.settings(language="de")
    with monkeypatch.context() as without_german:
        without_german.setattr(settings, "LANGUAGES", ("en-US",))
        settings._checked.cache_clear()
        assert (await club.settings(decks=8)).language == "auto"
    settings._checked.cache_clear()
    assert (await club.settings()).language == "de"


@pytest.mark.parametrize(
    ("stored", "hours"), [("Etc/GMT+2", -2), ("EST", -5), ("GMT+0", 0), ("UTC+05:30", 5.5)]
)
async def test_a_stored_zone_keeps_its_meaning(club, store_settings, stored, hours):
    club.now += 180 * DAY  # In July.
    await club.settings(decks=8)
    store_settings({"timezone": stored})
    assert ((await club.run(chips.daily, ADA)).next_at + hours * HOUR) % DAY == 0
