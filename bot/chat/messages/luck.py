"""Luck. It computes odds and draws a picture, so it runs off the event loop."""

from bot.chat.art.luck import Panel, luck_png
from bot.chat.language.words import N_, _, ngettext, signed
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.moves import game_label
from bot.chat.layout.parts import (
    Attachment,
    Button,
    Message,
    heading,
    lines,
    player_name,
    private,
    side_by_side,
    small,
)
from bot.games.luck import LuckScene, running_accounts
from rules.luck import LEAST_HANDS, Verdict

_VERDICTS = {
    # Translators: these follow a game's name in a heading, as in "Classic · ordinary luck".
    Verdict.ORDINARY: N_("ordinary luck"),
    Verdict.UNUSUALLY_GOOD: N_("unusually good luck"),
    Verdict.UNUSUALLY_BAD: N_("unusually bad luck"),
}


class ShowLuck(ButtonId, tag="luck"):
    user: Number


def luck_button(user: int) -> Button:
    # Translators: a button that tells how much of a player's result was luck.
    return Button(_("Luck"), ShowLuck(user))


def luck_message(scene: LuckScene, with_picture: bool) -> Message:
    """Each game's result in its three parts. The text says all that the picture shows."""
    games = {False: running_accounts(scene.classic), True: running_accounts(scene.casino)}
    panels = [
        Panel(casino, running, signed(running[-1].result))
        for casino, running in games.items()
        if running[-1].hands
    ]
    if not panels:
        return private(_("Those hands are no longer kept. `/stats` shows what is."))
    for_fun = not all(played.counts_for_luck for played in scene.casino)
    text = lines(
        None if scene.is_own else _("Stats for **{name}**", name=player_name(scene.name)),
        *map(_game, panels),
    )
    key = _("Gold is the result. White is the dealer's edge plus mistakes. The band is ordinary luck.")
    notes = lines(
        small(key) if with_picture else None,
        small(_("Hands that were played for fun at a table with bets are left out.")) if for_fun else None,
        small(_("The dealer's edge is what even the best play loses, on average.")),
        small(_("Luck never carries over to the next hand. `/verify` checks a shuffle.")),
    )
    if not with_picture:
        return private(lines(text, notes))
    alt_text = _("A graph of the result after each hand, against the band of ordinary luck.")
    return private(text, Attachment(luck_png(panels), alt_text), notes)


def _game(panel: Panel) -> str:
    account = panel.running[-1]
    parts, verdict, band = account.parts, account.verdict, round(account.band)
    if verdict:
        scale = _("Ordinary luck: {least} to {most}", least=signed(-band), most=signed(band))
    else:
        scale = ngettext(
            "Luck is judged from {count} hand on.", "Luck is judged from {count} hands on.", LEAST_HANDS
        )
    game = game_label("casino" if panel.casino else "classic")
    return lines(
        heading(side_by_side(game, _(_VERDICTS[verdict]) if verdict else None)),
        _result(panel),
        # Translators: these three add up to a result. {amount} has a sign, as in −4 or +12.
        _("Dealer's edge {amount}", amount=signed(parts.edge)),
        _("Mistakes {amount}", amount=signed(parts.mistakes)),
        _("Luck {amount}", amount=signed(parts.luck)),
        small(scale),
    )


def _result(panel: Panel) -> str:
    hands = panel.running[-1].hands
    if panel.casino:
        return ngettext(
            "{count} hand: **{result}** in chips",
            "Last {count} hands: **{result}** in chips",
            hands,
            result=panel.result,
        )
    return ngettext(
        "{count} hand: **{result}** in wins minus losses",
        "Last {count} hands: **{result}** in wins minus losses",
        hands,
        result=panel.result,
    )
