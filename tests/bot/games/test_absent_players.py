"""The bot stands for a player who is away. That move costs them, but is never called their choice."""

from bot.chat.messages.advice import review_message
from bot.chat.messages.stats import stats_message
from bot.games import advice, luck, practice, stats
from tests.club import ADA, BEN


async def test_running_out_of_time_is_no_habit_and_no_luck(club):
    for _ in range(2):
        club.stack("2S 3S", "KS QS", dealer="10H 9H")
        await club.table(ADA, BEN)
        (scene,) = await club.wait(31)
        await club.press(BEN, scene, "stand")

    assert "chosen" not in stats_message(await club.run(stats.stats, ADA, ADA, "Ada")).parts[0]
    assert (await club.run(practice.unread, ADA)).mistakes() == []
    hers, _locale = await club.run(advice.review, ADA, scene.round.number)
    assert (
        "5 against a 10: the bot chose **Stand**. The best move was **Hit**." in review_message(hers).parts[0]
    )
    his, _locale = await club.run(advice.review, BEN, scene.round.number)
    assert "Well played" in review_message(his).parts[0]
    account = luck.running_accounts((await club.run(luck.luck, ADA, ADA)).classic)[-1]
    assert account.mistakes < -0.4
