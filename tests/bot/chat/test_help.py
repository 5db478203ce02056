async def test_rules_explain_their_words_and_deal(room):
    rules = await room.slash(room.ada, "rules")
    assert "**soft**" in rules.text
    assert "**Hint**" in rules.text
    assert rules.text.count("draw") == 1
    hand = await room.press(room.ada, rules, "Deal")
    assert len(hand.hands) == 2
    assert not hand.private
