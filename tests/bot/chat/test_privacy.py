import pytest


@pytest.mark.sqlite_only
async def test_forgetme_waits_for_its_confirmation(room, database):
    await room.slash(player := room.member("Rumpelstiltskin"), "blackjack")
    for label, kept in [("Cancel", True), ("Forget me", False)]:
        question = await room.slash(player, "forgetme")
        assert question.private
        await room.press(player, question, label)
        files = database.parent.glob("blackjack.db*")
        assert any(b"Rumpelstiltskin" in file.read_bytes() for file in files) == kept
