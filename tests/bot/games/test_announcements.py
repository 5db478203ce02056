from bot.games import announcements
from bot.games.clock import DAY, week_of
from tests.club import ADA, SERVER


async def test_one_process_at_a_time_may_post_an_announcement(club):
    week = week_of(club.now)
    await club.run(announcements.announce_in, ADA, 5, admin=True)
    await club.play(ADA, "win")
    club.now += 7 * DAY
    first, second = [await club.games.run_without_caller(announcements.claim, SERVER, week) for _ in range(2)]
    assert first.top[0].name == "Ada"
    assert second is None
    club.now += announcements.RETRY_SECONDS
    assert await club.games.run_without_caller(announcements.claim, SERVER, week) == first
