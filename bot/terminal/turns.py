"""The player's and the dealer's turns. `rules` plays the hand, and these only ask and print."""

from bot.terminal.console import choose, say
from bot.terminal.hint import hint_lines
from bot.terminal.player import Player, output_hand, output_player
from rules import BlackjackHand, IllegalMove, Move, Outcome, Round
from rules.hand import is_natural

_MOVES: dict[str, Move | None] = {
    **dict.fromkeys(("h", "hit", "hitme", "1"), Move.HIT),
    **dict.fromkeys(("s", "stand", "stay", "0"), Move.STAND),
    "?": None,  # Asks for a hint.
}


def player_turn(player: Player) -> None:
    """Shows the deal, and asks for moves until the player stands, busts or has 21."""
    round = _round_of(player)
    up = BlackjackHand("Dealer", round.view().dealer[:1])
    say(f"Dealer: {up}, a face-down card (showing {up.total()})", "cyan")
    output_player(player)
    while not round.over:
        move = choose("Hit or stand? [h/s/?]", _MOVES, "Type h to hit, s to stand, or ? for a hint.")
        if move is None:
            say("\n".join(hint_lines(round.position())))
        else:
            player.play(move)
        if move is Move.HIT:
            say(f"{player.name} draws the {player.hand.cards[-1]}.")
            output_player(player)
    if is_natural(player.hand.cards):
        say(f"{player.name} has blackjack!", "green")
    elif player.hand.isaBust():
        say(f"{player.name} busts with {player.hand.total()}.", "red")
    else:
        say(f"{player.name} stands on {player.hand.total()}.")


def dealer_turn(player: Player) -> None:
    """Turns the hole card, and prints each of the dealer's draws, the result and the streak."""
    view = _round_of(player).view()
    outcome = view.seats[0].hands[0].outcome
    if outcome is None:
        raise IllegalMove("The dealer waits for the player: call player_turn first.")
    dealer = BlackjackHand("Dealer", view.dealer[:2])
    say(f"\nDealer turns over the {dealer.cards[1]}.")
    output_hand(dealer)
    for card in view.dealer[2:]:
        dealer.add_card(card)
        say(f"Dealer draws the {card}.")
        output_hand(dealer)
    if is_natural(dealer.cards):
        say("Dealer has blackjack!")
    elif dealer.isaBust():
        say(f"Dealer busts with {dealer.total()}.")
    _output_result(player.hand, dealer, outcome)
    say(f"Streak {player.streak}, best {player.session.best}")


def _output_result(hand: BlackjackHand, dealer: BlackjackHand, outcome: Outcome) -> None:
    totals = f"{hand.total()} against the dealer's {dealer.total()}"
    if outcome.won:
        say(f"{hand.label} wins: {totals}.", "green")
    elif outcome.lost:
        say(f"Dealer wins: {hand.label} has {totals}.", "red")
    else:
        uneven = is_natural(hand.cards) != is_natural(dealer.cards)
        why = " Totals alone decide, and blackjack counts as 21." if uneven else ""
        say(f"A draw: {totals}.{why}", "yellow")


def _round_of(player: Player) -> Round:
    if player.session.round is None:
        raise IllegalMove("No hand has been dealt: call player.deal() first.")
    return player.session.round
