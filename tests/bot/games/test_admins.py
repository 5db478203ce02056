from contextlib import nullcontext

import pytest

from bot.games import admins, manage, tournament_hands, tournaments
from bot.games.clock import DAY
from bot.store.queries.boards import Board
from bot.store.queries.log import Deed
from tests.club import ADA, BEN, CLEO, SERVER, refused

ROLE = 77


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
    assert [(line.deed, line.user) for (line,) in log.commands] == [
        (Deed.RESET_CHIPS, None),
        (Deed.GIVE, BEN),
    ]


async def test_forgetting_leaves_only_what_a_person_did_as_an_admin_and_that_expires(club, query):
    await club.ban(BEN)  # He has never played, so only the log names him.
    for user in (ADA, BEN):
        await club.forget(user)
    assert query('SELECT admin, "user" FROM admin_log') == [(ADA, 0)]
    club.now += 91 * DAY
    await club.prune()
    assert query("SELECT id FROM admin_log") == []


async def test_each_deed_of_one_command_has_its_line_and_a_page_never_parts_them(club, monkeypatch):
    async def two_deeds(ctx, caller):
        admins.record(ctx, caller, Deed.STOP_POSTS)
        admins.record(ctx, caller, Deed.STOP_WEEKLY_TOURNAMENT)

    monkeypatch.setattr(admins, "COMMANDS_ON_A_PAGE", 1)
    await club.ban(BEN)
    await club.run(two_deeds, ADA)
    await club.run(two_deeds, ADA, server=999)
    first = await club.run(admins.log, ADA, admin=True)
    (both,) = first.commands
    assert ([line.deed for line in both], first.has_older) == (
        [Deed.STOP_POSTS, Deed.STOP_WEEKLY_TOURNAMENT],
        True,
    )
    second = await club.run(admins.log, ADA, both[0].id, admin=True)
    assert ([line.deed for (line,) in second.commands], second.has_older) == ([Deed.BAN], False)


async def test_a_late_copy_of_a_removal_leaves_a_role_that_was_named_again(club):
    await club.run(admins.moderators, ADA, ROLE, admin=True)
    click = club.caller(ADA, admin=True)
    for _ in range(2):
        assert await club.games.run(admins.remove_moderators, click, ROLE) == (None, ROLE)
    await club.run(admins.moderators, ADA, ROLE, admin=True)
    assert (await club.games.run(admins.remove_moderators, click, ROLE)).role == ROLE


async def test_naming_the_same_role_again_is_not_logged_and_only_an_admin_removes_it(club, query):
    for before in (None, ROLE):
        assert await club.run(admins.moderators, ADA, ROLE, admin=True) == (ROLE, before)
    with refused("NEEDS_MANAGE_SERVER"):
        await club.games.run(admins.remove_moderators, club.caller(BEN, roles=[ROLE]), ROLE)
    assert query("SELECT deed FROM admin_log") == [("moderators",)]


async def test_a_moderator_may_pay_an_admin_and_lift_their_ban_and_admins_may_ban_each_other(club):
    await club.run(admins.moderators, ADA, ROLE, admin=True)
    assert await club.run(manage.set_banned, CLEO, ADA, True, True, admin=True)
    assert await club.games.run(manage.set_banned, club.caller(BEN, roles=[ROLE]), ADA, False, True)
    assert (await club.games.run(manage.give, club.caller(BEN, roles=[ROLE]), ADA, "Ada", 5)).amount == 5


@pytest.mark.parametrize(
    ("prize", "starter", "is_admin", "may_enter"),
    [(500, BEN, False, False), (0, BEN, False, True), (500, CLEO, False, True), (500, BEN, True, True)],
)
async def test_a_moderator_cannot_pay_themselves_through_a_tournament(
    club, prize, starter, is_admin, may_enter
):
    async def as_moderator(action, user, *arguments):
        return await club.games.run(action, club.caller(user, admin=is_admin, roles=[ROLE]), *arguments)

    await club.run(admins.moderators, ADA, ROLE, admin=True)
    started = await as_moderator(tournaments.start, starter, tournaments.Terms(prize=prize), True)
    with nullcontext() if may_enter else refused("MODERATOR_OWN_PRIZE"):
        assert (await as_moderator(tournament_hands.play, BEN, started.tournament.id)).entry
