async def test_old_rounds_are_pruned_after_the_configured_days(room, stack, query):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    query("UPDATE rounds SET ended_at = ended_at - 8 * 86400")
    for days, left in [(9, 1), (7, 0)]:
        await room.restart(keep_days=days, card_art=False)
        assert query("SELECT count(*) FROM rounds") == [(left,)]
