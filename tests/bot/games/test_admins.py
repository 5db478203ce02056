from bot.games import admins, manage
from bot.games.clock import DAY
from bot.store.queries.boards import Board
from bot.store.queries.log import Deed
from tests.club import ADA, BEN, SERVER, refused


async def test_everyone_cannot_be_made_a_moderator(club):
    with refused("EVERYONE_AS_MODERATOR"):
        await club.run(admins.moderators, ADA, SERVER, admin=True)


async def test_a_deed_is_logged_once_and_a_refused_one_never(club):
    command = club.caller(ADA, admin=True)
    for _ in range(2):
        await club.games.run(manage.give, command, BEN, "Ben", 5)
    with refused("LIMITS_CROSSED"):
        await club.settings(min_bet=10**6)
    await club.reset(Board.CHIPS)
    log = await club.run(admins.log, ADA, admin=True)
    assert [(line.deed, line.user) for (line,) in log.commands] == [(Deed.RESET_CHIPS, None), (Deed.GIVE, BEN)]


async def test_forgetting_leaves_only_what_a_person_did_as_an_admin_and_that_expires(club, query):
    await club.ban(BEN)  # He has never played, so only the log names him.
    for user in (ADA, BEN):
        await club.forget(user)
    assert query('SELECT admin, "user" FROM admin_log') == [(ADA, 0)]
    club.now += 91 * DAY
    await club.prune()
    assert query("SELECT id FROM admin_log") == []
