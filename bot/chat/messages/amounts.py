"""A bet as players type it: the form that asks for one, how it is read, and the bets that are suggested."""

import re
import unicodedata
from fractions import Fraction

from discord import ui

from bot.chat.messages.buttons import ButtonId
from bot.chat.messages.words import _, number, pgettext, spoken
from bot.games.chips import Amount, Suggestions

MAX_TYPED = 30
_ENGLISH_ENDINGS = {"k": 1_000, "m": 1_000_000}


def bet_form(button: ButtonId, effect: str) -> ui.Modal:
    """Asks for a bet, and says its `effect`. The form has the button's id, so it works after a restart."""
    form = ui.Modal(title=_("Change bet"), custom_id=button.custom_id, timeout=None)
    # Translators: examples of what the bot can read. Use your own number format and words.
    examples = _("250, 2.5k, 25%, half or all")
    box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="amount", placeholder=examples, max_length=MAX_TYPED)
    form.add_item(ui.Label(text=_("Your bet"), description=effect, component=box))
    form.stop()  # As with a view, this keeps it out of memory.
    return form


def read_amount(typed: str) -> Amount | None:
    """Reads numbers as the spoken language writes them. None if the text is unclear."""
    text = _plain(typed)
    # A superscript would be read as one more digit.
    if len(text) > MAX_TYPED or any(unicodedata.category(character) == "No" for character in typed):
        return None
    if text in (
        "all",
        "all in",
        "all-in",
        "max",
        *_words(pgettext("typed bet: words for the most, between commas", "all")),
    ):
        return "most"
    if text in ("half", *_words(pgettext("typed bet: words for half, between commas", "half"))):
        return Fraction(1, 2)
    separators = re.escape(_plain(spoken().separator) or " ")
    if re.fullmatch(rf"[0-9]+|[1-9][0-9]{{0,2}}([{separators} ])[0-9]{{3}}(\1[0-9]{{3}})*", text):
        return int(re.sub("[^0-9]", "", text))
    # Before one or two digits either mark is a decimal one. Before three it might separate thousands.
    found = re.fullmatch(r"(%?) ?([0-9]*[.,][0-9]{1,2}|[0-9]+) ?([^0-9]*)", text)
    if not found:
        return None
    value, ending = Fraction(found[2].replace(",", ".")), found[1] + found[3]
    if ending == "%":
        return value / 100 if value <= 100 else None
    chips = value * _endings().get(ending, 0)
    return int(chips) if chips and chips.denominator == 1 else None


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


def _plain(text: str) -> str:
    # NFKC turns the full-width digits and the narrow spaces of other keyboards into ordinary ones.
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _words(phrase: str) -> list[str]:
    return [_plain(word) for word in phrase.split(",")]


def _endings() -> dict[str, int]:
    own = _words(pgettext("typed bet: endings and what they multiply by, between commas", "k=1000"))
    return _ENGLISH_ENDINGS | {ending: int(value) for ending, value in (word.split("=") for word in own)}
