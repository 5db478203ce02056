import pytest

from bot.games import chips, server_setup, solo
from bot.games.context import ChatKind
from bot.games.tips import TOUR, Tip
from bot.store.queries.puzzle import Question
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Move
from tests.club import ADA, SERVER


@pytest.fixture
def tips_in(club):
    async def tips_in(hands, server=SERVER, chat=ChatKind.SERVER):
        """The tip of each of so many hands that has one, by hand."""
        tips = {}
        for hand in range(1, hands + 1):
            club.stack("AS KS", dealer="10H 9H")
            tips[hand] = (await club.games.run(solo.blackjack, club.caller(ADA, server, chat=chat))).tip
        return {hand: tip for hand, tip in tips.items() if tip}

    return tips_in


async def test_each_tip_comes_once_and_the_first_three_come_early(tips_in):
    tips = await tips_in(85)
    assert list(tips.values()) == TOUR
    assert list(tips)[:4] == [4, 7, 10, 20]


async def test_no_tip_names_what_cannot_work_here(club, tips_in):
    direct = await tips_in(12, DIRECT_MESSAGES, ChatKind.DIRECT_MESSAGES)
    assert list(direct.values()) == [Tip.PUZZLE, Tip.HELP, Tip.BET]
    await club.settings(chips=False)
    assert set(TOUR) - set((await tips_in(55)).values()) == {Tip.BET, Tip.DAILY}


async def test_no_tip_names_what_the_player_has_used(club, tips_in):
    await club.puzzle(ADA, [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5)
    await club.run(chips.daily, ADA)
    club.stack("AS KS", dealer="10H 9H")
    await club.table(ADA, bet=10)
    assert set(TOUR) - set((await tips_in(40)).values()) == {Tip.PUZZLE, Tip.DAILY, Tip.TABLE, Tip.BET}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("with_chips", [True, False])
async def test_a_regulars_hand_with_no_news_reads_nothing_after_the_first_query(
    club, tips_in, monkeypatch, with_chips
):
    await club.settings(chips=with_chips)
    await club.run(server_setup.set_up_here, ADA, club.question().interaction, admin=True)
    await club.puzzle(ADA, [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5)
    await tips_in(85)
    await club.play(ADA, "lose " * 10)
    database, queries = club.games.store._database, []
    fetch = database.fetch
    monkeypatch.setattr(database, "fetch", lambda sql, values: queries.append(sql) or fetch(sql, values))
    await club.play(ADA, "lose draw win")
    # SQLite keeps the next round's number in `house`.
    assert ["AS wanted" in sql for sql in queries if "FROM house" not in sql] == [True] * 6
