import pytest

from tools.loopback.events import Member
from tools.loopback.process import Bot
from tools.loopback.server import Discord


@pytest.fixture
async def discord():
    async with Discord().serving() as discord:
        yield discord


@pytest.fixture
def stopped_bot(discord, tmp_path, database, request):
    bot = Bot(discord, tmp_path)
    bot.environment["BLACKJACK_DATABASE"] = str(database)
    marker = request.node.get_closest_marker("shorten")
    return bot.shorten(**marker.kwargs) if marker else bot


@pytest.fixture
async def bot(stopped_bot):
    async with stopped_bot.running():
        yield stopped_bot
    assert "Traceback" not in stopped_bot.log


@pytest.fixture
def low_hand(discord):
    """A new player, and their open hand, which one more card cannot end."""

    async def low_hand(server=1 << 22):
        while True:
            member = Member("Ada", server)
            hand = await discord.slash(member, "blackjack")
            if any(f"Ada · {total}\n" in hand.screen.text for total in range(4, 10)):
                return member, hand

    return low_hand


@pytest.fixture
def held(discord):
    """How many cards /blackjack brings back."""

    async def held(member):
        return len((await discord.slash(member, "blackjack")).screen.hands[1].split())

    return held
