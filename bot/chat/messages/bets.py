"""The form that asks for a bet, and the bets that are suggested."""

from discord import ui

from bot.chat.language.amounts import MAX_TYPED
from bot.chat.language.words import _, number
from bot.chat.layout.buttons import ButtonId
from bot.games.chips import Suggestions


def bet_form(button: ButtonId, effect: str) -> ui.Modal:
    """Asks for a bet, and says its `effect`. The form has the button's id, so it works after a restart."""
    form = ui.Modal(title=_("Change bet"), custom_id=button.custom_id, timeout=None)
    # Translators: examples of what the bot can read. Use your own number format and words, and keep the dots.
    examples = _("250 · 2.5k · 25% · half · all")
    box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="amount", placeholder=examples, max_length=MAX_TYPED)
    form.add_item(ui.Label(text=_("Your bet"), description=effect, component=box))
    form.stop()  # As with a view, this keeps it out of memory.
    return form


def bet_suggestions(bets: Suggestions) -> dict[int, str]:
    """A label for each bet. What is being typed comes first, since Enter picks the first."""
    labels = [
        (bets.typed, number(bets.typed or 0)),
        (bets.last, _("{bet} (your last bet)", bet=bets.last)),
        (bets.least, _("{bet} (the least)", bet=bets.least)),
        (bets.half, _("{bet} (half your chips)", bet=bets.half)),
        (bets.most, _("{bet} (the most)", bet=bets.most)),
    ]
    suggestions: dict[int, str] = {}
    for bet, label in labels:
        if bet is not None:
            suggestions.setdefault(bet, label)
    return suggestions
