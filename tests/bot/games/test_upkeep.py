from bot.games import solo, stats, upkeep
from bot.games.clock import DAY
from tests.club import ADA, BEN


async def test_old_weeks_are_pruned(club, query):
    await club.play(ADA, "win")
    for weeks, left in [(upkeep.WEEKS_KEPT - 1, 1), (1, 0)]:
        club.now += weeks * 7 * DAY
        await club.prune()
        assert query("SELECT count(*) FROM week_scores") == [(left,)]


async def test_a_start_with_the_clock_a_year_ahead_prunes_nothing(club, query):
    await club.play(ADA, "win")
    await club.prune()
    club.now += 366 * DAY
    await club.prune(confirmed=False)
    assert query("SELECT count(*) FROM rounds") == query("SELECT count(*) FROM week_scores") == [(1,)]


async def test_pruning_drops_old_rounds_in_steps_and_changes_no_total(club, query, monkeypatch):
    monkeypatch.setattr(upkeep, "PRUNE_STEP", 2)
    await club.play(ADA, "win lose win", bet=100)
    await club.play(ADA, "win win")
    club.stack("2S 3S", dealer="10H 9H")
    still_open = await club.run(solo.blackjack, ADA, 50)
    club.now += 2 * DAY
    recent = await club.play(BEN, "win")
    before = await club.run(stats.stats, ADA, ADA, "Ada")
    club.now += 89 * DAY
    steps = await club.prune()
    after = await club.run(stats.stats, ADA, ADA, "Ada")
    assert steps > 2
    assert query("SELECT id FROM rounds ORDER BY id") == [(still_open.round.number,), (recent.round.number,)]
    assert query("SELECT reason, amount FROM ledger") == [("carried", 1_050)]
    assert (after.classic, after.casino, after.best, after.chips) == (before.classic, before.casino, 2, 1_050)
    assert (await club.run(solo.blackjack, ADA)).round == still_open.round
