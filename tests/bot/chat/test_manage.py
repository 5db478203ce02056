async def test_a_prize_and_a_ban_as_an_admin_sees_them(room):
    prize = await room.slash(room.ada, "manage give", player=room.ben, amount=500)
    assert prize.private
    assert "Gave 500 chips to **Ben**, whose balance is now 1,500." in prize.text
    await room.slash(room.ben, "blackjack", bet=10)
    room.server.remove_member(room.ben)
    assert "is banned from" in (await room.slash(room.ada, "manage ban", player=room.ben.user)).text
    assert "No bets yet" in (await room.slash(room.ada, "highscores", board="chips")).text
