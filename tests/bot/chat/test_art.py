from discord.backoff import ExponentialBackoff

from bot.chat.art.cards import pictures


async def test_an_upload_resumes_and_cards_are_text_until_it_is_whole(room, stack, caplog, monkeypatch):
    for name, (_, image) in list(pictures().items())[:20]:
        await room.env.bot.create_application_emoji(name=name, image=image)
    room.env.inject_error("POST", "/applications/*/emojis", status=429, times=2)
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda _: 30)  # Otherwise it is random.
    await room.restart(card_art=True)
    stack("10H 2C", dealer="QS 9H")
    hand = await room.slash(room.ada, "blackjack")
    assert "<:" not in hand.text
    assert hand.hands == ["Q♠", "10♥ 2♣"]
    await room.env.advance_time(80)
    hand = await room.slash(room.ada, "blackjack")
    assert "<:ten_of_hearts_" in hand.text
    assert "<:face_down_" in hand.text
    assert hand.hands == ["Q♠", "10♥ 2♣"]
    names = [emoji.name for emoji in await room.env.bot.fetch_application_emojis()]
    assert sorted(names) == sorted(pictures())
    assert max(map(len, names)) <= 32
    assert caplog.text.count("Discord answered 429") == 1


async def test_with_card_art_off_nothing_is_uploaded(room):
    assert "<:" not in (await room.slash(room.ada, "blackjack")).text
    assert await room.env.bot.fetch_application_emojis() == []
