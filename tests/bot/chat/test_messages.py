import json
from dataclasses import replace

import pytest
from discord import ButtonStyle, MediaGalleryItem, ui
from discord.http import handle_message_parameters

from bot.chat.art.cards import pictures
from bot.chat.layout.parts import MAX_TEXT, RED, Attachment, Button, Message, SendAs, as_typed, length
from bot.chat.layout.round_parts import Hint
from bot.chat.messages.tables import table_message
from bot.games.rounds import RoundScene
from bot.games.table_scene import TableScene
from bot.settings import LANGUAGES, MAX_CHIPS, Settings
from bot.store.queries.tables import Note, SeatEvent, Table, TableSeat
from rules import CASINO, Deck, Move, Round
from rules.badges import Badge
from tests.hands import cards
from tools.loopback.screen import Screen

ART = {card: f"<:{name}:{10**18}>" for name, (card, _) in pictures().items()}


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("_a_", r"\_a\_"),
        ("[a](http://x.y) [b](z)", r"\[a\]\(http\:\/\/x\.y\) \[b\]\(z\)"),
        ("<@1> <#2> <t:3>", r"\<\@1\> \<\#2\> \<t\:3\>"),
        ("a\n# b\\", "a \\# b\\\\"),
        ("a\u202eb", "ab"),
        ("שרה", "\u2068שרה\u2069"),
        ("Zoë 👩\u200d🚀", "Zoë 👩\u200d🚀"),
    ],
)
def test_text_is_shown_as_typed(typed, sent):
    assert as_typed(typed) == sent


async def test_a_message_is_sent_as_if_built_from_discord_pys_own_items():
    def sent(view):
        payload = handle_message_parameters(view=view).payload
        return json.loads(json.dumps(payload).replace(', "spoiler": false', ""))

    row = [Button("Hint", Hint(7, 0), ButtonStyle.primary), Button("Old", Hint(6, 0), enabled=False)]
    message = Message(["Try `/help`", "", Attachment(b"", "A chart"), row, []], SendAs.NEW, RED)
    items = ui.Container(
        ui.TextDisplay("Try </help:1>"),
        ui.MediaGallery(MediaGalleryItem("attachment://picture.png", description="A chart")),
        ui.ActionRow(
            ui.Button(label="Hint", custom_id="bj1:hint:7:0", style=ButtonStyle.primary),
            ui.Button(label="Old", custom_id="bj1:hint:6:0", disabled=True),
        ),
        accent_colour=RED,
    )
    view = message.view({"help": "</help:1>"})
    assert sent(view) == sent(ui.LayoutView().add_item(items))
    assert view.is_finished()


@pytest.mark.parametrize("name", ["*" * 32, "🂡" * 32])
@pytest.mark.parametrize("locale", LANGUAGES)
async def test_the_fullest_table_fits_at_every_step(name, locale):
    rules, bet = replace(CASINO, decks=8), MAX_CHIPS // 10
    # Each seat splits tens three times, and then hits each hand from 12 to 21 on ace after ace.
    seat = cards("KS 2S KS 2S 2S 2S") + cards("AS") * 36
    round = Round(rules, Deck(cards("KS") * 14 + seat * 6 + cards("KS") * 50), [bet] * 6)
    seats = [TableSeat(user, bet) for user in range(1, 13)]
    notes = [Note(user, event) for user, event in enumerate(SeatEvent, 1)]
    table, with_art = Table(1, 1, 1, locale, seats=seats, notes=notes, seconds=120), []
    while True:
        shown = RoundScene(
            10**12,
            len(round.plays),
            None,
            rules,
            True,
            [bet] * 6,
            True,
            round.view(),
            round.legal_moves(),
            new_moves=round.legal_moves(),
            crowned=range(6),
        )
        names = dict.fromkeys(range(1, 13), name)
        scene = TableScene(
            table,
            shown,
            range(1, 7),
            [MAX_CHIPS] * 6,
            names,
            Settings(),
            locale,
            crowned=names,
            points=[10] * 6,
            badge=(1, Badge("five_card_wins", 1)),
        )
        screen = Screen(table_message(scene, ART).view({}).to_components())
        assert screen.broken_limits() == []
        assert length(screen.text) <= MAX_TEXT
        assert len(screen.hands) == 1 + sum(len(seat.hands) for seat in shown.view.seats)
        with_art.append("<:" in screen.text)
        if round.over:
            break
        round.play(Move.SPLIT if Move.SPLIT in round.legal_moves() else Move.HIT)
    assert [len(seat.hands) for seat in round.view().seats] == [4] * 6
    assert not with_art[-1]
