async def test_a_prize_is_public_and_puts_its_winner_on_the_board(room):
    prize = await room.slash(room.ada, "manage give", player=room.ben, amount=5_000)
    assert (prize.private, prize.text) == (False, "🎁 **Ben** gets a prize of 5,000 chips!")
    assert "`1st` Ben · **6,000**" in (await room.slash(room.ada, "highscores", board="chips")).text
    taken = await room.slash(room.ada, "manage give", player=room.ben, amount=-500)
    assert taken.private
    assert "Took 500 chips from **Ben**, whose balance is now 5,500." in taken.text


async def test_someone_who_has_left_can_be_banned_and_a_prize_for_them_warns(room):
    await room.slash(room.ben, "blackjack", bet=10)
    room.server.remove_member(room.ben)
    assert "is banned from" in (await room.slash(room.ada, "manage ban", player=room.ben.user)).text
    assert "No bets yet" in (await room.slash(room.ada, "highscores", board="chips")).text
    prize = await room.slash(room.ada, "manage give", player=room.ben.user, amount=5)
    assert prize.private
    assert "who is banned" in prize.text


async def test_a_bot_cannot_be_banned(room):
    robot = room.server.add_member(room.env.create_user("Robot", bot=True))
    assert "Bots do not play" in (await room.slash(room.ada, "manage ban", player=robot)).text
