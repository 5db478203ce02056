"""A server that has been set up, and then left to itself."""

import asyncio
import itertools
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.messages.posts import post_message
from bot.games import admins, announcements, posts, puzzle, server_setup, tournament_hands, tournaments
from bot.games.announcements import PuzzleBest, WeekWinners
from bot.games.clock import DAY, HOUR
from bot.games.tips import Tip
from bot.store.queries.puzzle import Question
from rules import Move
from tests.club import ADA, BEN, CHANNEL, CLEO, ENDINGS, NAMES, SERVER, refused

QUESTIONS = [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5
NO_ACCESS = 50001
WEEK = 7 * DAY


def at(text):
    return datetime.fromisoformat(text).timestamp()


SUNDAY = at("2027-01-17T00:00Z")


class Server:
    """Stands for the sender of posts: it looks only at the times that the game has asked for."""

    def __init__(self, club):
        self.club, self.due, self.sent, self.refusal = club, set(), [], None
        club.interactions = itertools.count(10**15)  # As high as Discord's.
        club.games.on_tournament = lambda tournament: self.due.add(tournament.due_at)

    async def run(self, action, *args):
        return await self.club.games.run_without_caller(action, *args, server=SERVER)

    async def admin(self, action, *args):
        self.due.add(self.club.now)
        return await self.club.run(action, ADA, *args, admin=True)

    async def set_up(self):
        return await self.admin(server_setup.set_up_here, self.club.question().interaction)

    async def move_to(self, zone):
        await self.club.settings(timezone=zone)
        self.due.add(self.club.now)

    async def until(self, moment):
        """Lets time pass, and returns the posts that were sent meanwhile."""
        before = len(self.sent)
        while (due := min(self.due - {None}, default=moment + 1)) <= moment:
            self.club.now = max(self.club.now, due)
            await self._serve()
        self.club.now = moment
        return [post for _, post in self.sent[before:]]

    async def restart_at(self, moment):
        """The bot is down until then, and afterwards knows only what is stored."""
        self.club.now = moment
        self.due = {due for _, due in await self.run(posts.due_times)}
        return await self.until(moment)

    async def _serve(self):
        await self.club.settle()
        while isinstance(found := await self.run(posts.claim, SERVER), posts.Post):
            if self.refusal:
                await self.run(posts.note_refusal, found, self.refusal, True)
            else:
                await self.run(posts.finish, found, next(self.club.interactions))
            self.sent.append((self.club.now, found))
        self.due = set(found)

    async def latest(self):
        return (await self.club.run(tournaments.current, ADA)).tournament

    async def enter(self, user, endings):
        club, number = self.club, (await self.latest()).id
        scene = await club.run(tournament_hands.play, user, number)
        for ending in endings.split():
            club.stack(ENDINGS[ending], dealer="10H 9H")
            scene = await club.run(tournament_hands.bet, user, number, scene.entry.hands, 100)
            scene = await club.press(user, scene, "stand")

    async def solve(self, user, right):
        day = (await self.club.puzzle(user, QUESTIONS)).day
        for index in range(5):
            await self.club.run(puzzle.answer, user, day, index, Move.HIT if index < right else Move.STAND)

    async def take_break(self, user, until):
        async def save(ctx):
            await ctx.tx.breaks.save(user, await ctx.tx.privacy.user_hash(user), until)

        await self.run(save)

    async def crowned(self, users=NAMES):
        players = [await self.club.player(user) for user in users]
        return {player.user for player in players if player and player.crown_until > self.club.now}


@pytest.fixture
def server(club):
    club.now = SUNDAY - 2 * DAY
    return Server(club)


def kinds(sent):
    return [post.name.split()[0] for post in sent]


def text(post):
    return "\n".join(part for part in post_message(post).parts if isinstance(part, str))


def summary(post):
    """A post's kind, the names that it puts first, and whom it pings."""
    news = post.news
    if isinstance(news, WeekWinners):
        firsts = [[row.name for row in top if row.place == 1] for top in (news.streaks, news.puzzle.top)]
        return "week", *firsts, list(news.tournament_winners), list(post.pings)
    return kinds([post])[0], [row.name for row in news.top if row.place == 1], list(post.pings)


async def test_ten_weeks_with_no_admin_after_the_set_up(club, server, query):
    """Berlin's clocks go forward on the Sunday of week 3. Nobody plays in weeks 5 and 6."""
    berlin = ZoneInfo("Europe/Berlin")

    def local(week, day, hour):
        monday = datetime(2027, 3, 1).toordinal() + 7 * week
        return datetime.fromordinal(monday + day).replace(hour=hour, tzinfo=berlin).timestamp()

    club.now = local(0, 0, 9)
    await server.move_to("Europe/Berlin")
    await server.set_up()
    expected, prizes, crowned = [], dict.fromkeys(NAMES, 0), set()
    for week in range(10):
        streaker, solver, gambler = [[ADA, BEN, CLEO][(week + n) % 3] for n in range(3)]
        best_streak, best_solver, winners = [], [], []
        await server.until(local(week, 1, 20))
        assert await server.crowned() == crowned
        if week not in (2, 5, 6):  # In week 2 people do only the puzzle.
            await club.play(gambler, "win")
            await club.play(streaker, "win win")
            best_streak = [streaker]
        if week not in (5, 6):
            await server.solve(gambler, 3)
            await server.solve(solver, 5)
            best_solver = [solver]
            expected.append((local(week, 2, 1), "day", [NAMES[solver]], []))
        await server.until(local(week, 6, 15))
        if week != 6:  # Week 5 has one, since people played on the Sunday before it.
            expected.append((local(week, 6, 0), "opening", [], []))
            assert ((await server.latest()).ends_at, (await server.latest()).hands) == (local(week, 7, 0), 10)
        if week not in (2, 5, 6):
            winners = [gambler, streaker] if week == 8 else [gambler]
            await server.enter(solver, "lose")
            for winner in winners:
                await server.enter(winner, "win win")
                prizes[winner] += 1_000 // len(winners)
            expected.append((local(week, 7, 0), "result", [NAMES[user] for user in winners], winners))
        if week not in (5, 6):
            names = [[NAMES[user] for user in users] for users in (best_streak, best_solver, winners)]
            expected.append((local(week, 7, 1), "week", *names, best_streak + best_solver))
        await server.until(local(week, 7, 0) - 1)
        assert await server.crowned() == crowned
        await server.until(local(week, 7, 0))
        assert await server.crowned() == set()
        crowned = {*best_streak, *best_solver, *winners}
    await server.until(local(10, 1, 0))
    assert [(sent_at, *summary(post)) for sent_at, post in server.sent] == expected
    assert {post.channel for _, post in server.sent} == {CHANNEL}
    assert await server.crowned() == crowned
    assert await club.chips(*NAMES) == [1_000 + prize for prize in prizes.values()]
    assert await club.unbalanced() == []
    assert len(query("SELECT id FROM admin_log")) == 2


@pytest.mark.parametrize(("hours", "sent"), [(12, ["opening"]), (12.01, [])])
async def test_after_an_outage_it_starts_while_half_its_time_is_left(server, hours, sent):
    await server.set_up()
    assert kinds(await server.restart_at(SUNDAY + hours * HOUR)) == sent
    assert await server.restart_at(SUNDAY + 13 * HOUR) == []


@pytest.mark.parametrize(("hours", "sent"), [(3, ["opening"]), (13, [])])
async def test_it_waits_for_an_admins_tournament_to_end(server, hours, sent):
    await server.set_up()
    await server.until(SUNDAY - HOUR)
    await server.admin(tournaments.start, tournaments.Terms(minutes=60 * (hours + 1)), True)
    assert await server.until(SUNDAY + hours * HOUR - 1) == []
    assert (await server.admin(server_setup.overview)).next_weekly.at == (None if sent else SUNDAY + WEEK)
    assert kinds(await server.until(SUNDAY + DAY)) == sent


@pytest.mark.parametrize("call_off", [False, True])
async def test_one_that_is_ended_early_does_not_start_again_even_if_it_is_set_up_afresh(server, call_off):
    await server.set_up()
    (opening,) = await server.until(SUNDAY + HOUR)
    await server.admin(tournaments.stop, opening.news.tournament.id, call_off)
    await server.admin(server_setup.stop_weekly_tournament)
    assert (await server.set_up()).next_weekly.at == SUNDAY + WEEK
    assert await server.until(SUNDAY + 2 * HOUR) == []
    own = await server.admin(tournaments.start, tournaments.Terms(), True)
    assert (await server.latest()).id == own.tournament.id


@pytest.mark.parametrize(
    "zones", [("Pacific/Kiritimati", "Pacific/Pago_Pago"), ("Pacific/Pago_Pago", "Pacific/Kiritimati")]
)
@pytest.mark.parametrize("hours", [1, 24.5, 26])
async def test_a_move_across_the_date_line_starts_pays_and_names_nothing_twice(club, server, zones, hours):
    starts = datetime(2027, 1, 17, tzinfo=ZoneInfo(zones[0])).timestamp()
    await server.move_to(zones[0])
    await server.set_up()
    await server.until(starts)
    await server.enter(BEN, "win")
    await server.until(starts + hours * HOUR)
    await server.move_to(zones[1])
    await server.until(starts + 5 * DAY)
    assert kinds(post for _, post in server.sent).count("opening") == 1
    await server.until(starts + 3 * WEEK)
    weeks = [post.news for _, post in server.sent if isinstance(post.news, WeekWinners)]
    assert [week.tournament_winners for week in weeks] == [["Ben"]]
    assert await club.chips(BEN) == [2_000]


@pytest.mark.parametrize("looked_first", [False, True])
async def test_setting_up_again_after_a_restore_starts_no_second_one_that_sunday(club, server, looked_first):
    await server.set_up()
    await club.games.store.transact(lambda tx: tx.restoring.mark_schedules())
    club.now = SUNDAY + HOUR
    if looked_first:
        await server.restart_at(club.now)
    await server.set_up()
    await server.until(SUNDAY + WEEK)
    assert [sent_at for sent_at, _ in server.sent] == [SUNDAY + WEEK]


async def test_two_processes_start_and_post_it_once(club, server, query):
    await server.set_up()
    club.now = SUNDAY
    found = await asyncio.gather(*(server.run(posts.claim, SERVER) for _ in range(2)))
    (opening,) = [each for each in found if isinstance(each, posts.Post)]
    # The process that claimed it dies, and the next posts the same tournament under the same name.
    assert await server.restart_at(SUNDAY + posts.CLAIM_SECONDS - 1) == []
    assert [post.name for post in await server.until(SUNDAY + HOUR)] == [opening.name]
    assert len(query("SELECT id FROM tournaments")) == 1


async def test_one_whose_opening_was_never_posted_is_taken_back_once_it_is_too_late(club, server, query):
    await server.set_up()
    club.now = SUNDAY
    await server.run(posts.claim, SERVER)
    assert await server.restart_at(SUNDAY + 13 * HOUR) == query("SELECT id FROM tournaments") == []


async def test_stopping_it_leaves_an_open_one_running_and_the_posts_on(club, server):
    await server.set_up()
    await server.until(SUNDAY)
    await server.admin(server_setup.stop_weekly_tournament)
    await server.enter(BEN, "win")
    assert kinds(await server.until(SUNDAY + 2 * WEEK)) == ["result", "week"]


async def test_without_chips_it_has_no_prize(club, server):
    await club.settings(chips=False)
    await server.set_up()
    (opening,) = await server.until(SUNDAY)
    assert (opening.news.tournament.prize, opening.pings) == (0, ())


@pytest.mark.parametrize(("played_at", "sent"), [(SUNDAY - 1, []), (SUNDAY, ["opening"])])
async def test_it_is_skipped_after_seven_days_without_play(club, server, played_at, sent):
    await server.set_up()
    await server.admin(server_setup.stop_posts)
    await server.until(played_at)
    await club.play(BEN, "lose")
    await server.until(SUNDAY + DAY)
    assert (await server.admin(server_setup.overview)).next_weekly.needs_play == (not sent)
    assert kinds(await server.until(SUNDAY + WEEK + HOUR)) == sent
    await club.play(BEN, "lose")
    assert await server.until(SUNDAY + WEEK + DAY) == []


async def test_a_server_that_only_turned_the_posts_on_gets_no_tournament_and_no_ping(club, server):
    await server.admin(announcements.announce_in, CHANNEL, None)
    await club.play(BEN, "win")
    (post,) = await server.until(SUNDAY + 2 * DAY)
    assert (post.pings, "<@" in text(post)) == ([], False)
    assert await server.crowned() == {BEN}


async def test_a_lost_channel_runs_no_tournament_and_setting_up_again_starts_it(server, query):
    await server.set_up()
    server.refusal = NO_ACCESS
    assert kinds(await server.until(SUNDAY + 2 * HOUR)) == ["opening"]
    assert query("SELECT id FROM tournaments") == []
    overview = await server.admin(server_setup.overview)
    assert (overview.weekly.error_code, overview.next_weekly) == (NO_ACCESS, None)
    server.refusal = None
    await server.set_up()
    assert kinds(await server.until(SUNDAY + 3 * HOUR)) == ["opening"]


async def test_a_channel_that_comes_back_needs_no_admin(club, server):
    await server.set_up()
    await club.play(BEN, "win")
    server.refusal = NO_ACCESS
    assert kinds(await server.until(SUNDAY + 3 * DAY)) == ["opening", "week"]
    assert await server.crowned() == set()
    server.refusal = None
    await club.play(CLEO, "lose")
    assert kinds(await server.until(SUNDAY + WEEK)) == ["opening", "week"]
    overview = await server.admin(server_setup.overview)
    assert overview.posts.error_code is overview.weekly.error_code is None


async def test_a_refused_result_is_tried_for_a_day_with_growing_gaps(club, server):
    await server.admin(tournaments.start, tournaments.Terms(prize=5), True)
    await server.enter(BEN, "win")
    server.refusal, ends_at = NO_ACCESS, club.now + HOUR
    await server.until(ends_at + HOUR)
    assert (await server.admin(server_setup.overview)).refused_result == (CHANNEL, NO_ACCESS, ends_at + DAY)
    await server.restart_at(club.now)
    await server.until(ends_at + 3 * DAY)
    minutes = [(sent_at - ends_at) / 60 for sent_at, _ in server.sent]
    assert minutes == [0, 2, 4, 8, 16, 32, 64, *range(128, 1_440, 120), 1_440]
    assert (await server.admin(server_setup.overview)).refused_result.tried_until is None
    assert await club.chips(BEN) == [1_005]


async def test_nobody_on_a_break_is_pinged_and_nobody_can_tell(club, server):
    await server.set_up()
    await club.play(BEN, "win")
    await server.solve(CLEO, 5)
    await server.until(SUNDAY)
    for user in (BEN, CLEO):
        await server.enter(user, "win")
    await server.take_break(BEN, SUNDAY + WEEK)
    result, week = await server.until(SUNDAY + 2 * DAY)
    assert result.pings == week.pings == [CLEO]
    assert all(f"<@{BEN}>, <@{CLEO}>" in text(post) for post in (result, week))


async def test_a_banned_winner_is_not_named_pinged_or_crowned(club, server):
    await server.set_up()
    await club.play(BEN, "win win")
    await club.play(CLEO, "win")
    await server.until(SUNDAY)
    await server.enter(BEN, "win")
    await server.until(SUNDAY + DAY)
    await club.ban(BEN)
    (week,) = await server.until(SUNDAY + 2 * DAY)
    assert (week.pings, await server.crowned()) == ([], set())
    assert "Ben" not in text(week)
    assert "👑" not in text(week)


async def test_a_great_tie_pings_the_first_ten_and_crowns_all(club, server):
    await server.set_up()
    await club.play(ADA, "win")
    solvers = range(22, 10, -1)
    for user in solvers:
        await server.solve(user, 5)
    await server.solve(BEN, 4)
    *_, week = await server.until(SUNDAY + 2 * DAY)
    assert week.pings == [ADA, *solvers[:9]]
    assert "Player 18 · **5**\nand 7 more" in text(week)
    assert await server.crowned([*NAMES, *solvers]) == {ADA, *solvers}


async def test_after_an_outage_from_friday_to_tuesday_fridays_puzzle_is_posted(club, server):
    club.now -= DAY
    await server.set_up()
    await server.solve(BEN, 5)
    await server.until(SUNDAY - 2 * DAY + 12 * HOUR)
    await server.solve(CLEO, 4)
    day, week = await server.restart_at(SUNDAY + 2 * DAY + 12 * HOUR)
    assert isinstance(day.news, PuzzleBest)
    assert summary(day) == ("day", ["Cleo"], [])
    assert summary(week) == ("week", [], ["Ben"], [], [BEN])


async def test_each_player_who_has_not_entered_gets_one_tip_while_it_is_open(club, server):
    async def tips(user):
        return [(await club.play(user, "lose")).tip for _ in range(2)].count(Tip.WEEKLY_TOURNAMENT)

    await server.set_up()
    assert await tips(BEN) == 0
    await server.until(SUNDAY)
    await server.enter(CLEO, "")
    assert [await tips(BEN), await tips(CLEO)] == [1, 0]
    await server.until(SUNDAY + DAY)
    assert await tips(4) == 0
    await server.until(SUNDAY + WEEK)
    assert await tips(BEN) == 1
    await server.admin(tournaments.stop, (await server.latest()).id, False)
    assert await tips(CLEO) == 0


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Asia/Tokyo", "America/Los_Angeles"])
async def test_a_zone_chosen_during_the_first_sunday_still_crowns_its_winner_on_monday(club, server, zone):
    club.now = SUNDAY + 2 * HOUR
    await server.set_up()
    await server.until(club.now + 60)
    await server.move_to(zone)
    await server.enter(BEN, "win")
    await server.until(SUNDAY + 2 * DAY)
    assert (await club.player(BEN)).crown_until > club.now


async def test_stopping_the_posts_stops_their_pings_for_good(club, server):
    await server.set_up()
    await server.admin(server_setup.stop_posts)
    await server.admin(announcements.announce_in, CHANNEL, None)
    await club.play(BEN, "win")
    weekly = [post for post in await server.until(club.now + 8 * DAY) if isinstance(post.news, WeekWinners)]
    assert [post.pings for post in weekly] == [[]]


async def test_a_moderator_who_plays_for_the_weekly_prize_cannot_end_it_early(club, server):
    await server.admin(admins.moderators, 7)
    await server.set_up()
    await server.until(SUNDAY + 60)
    await server.enter(BEN, "lose")
    number = (await club.run(tournaments.current, BEN)).tournament.id
    with refused("MODERATOR_ENDS_OWN"):
        await club.games.run(tournaments.stop, club.caller(BEN, roles=[7]), number, False)
    ended = await club.games.run(tournaments.stop, club.caller(CLEO, roles=[7]), number, False)
    assert ended.ended_by == CLEO
