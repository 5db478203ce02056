"""Hints and reviews. These compute odds, so they run off the event loop."""

from bot.chat.messages.layout import Message, as_many_as_fit, bold, facts, heading, lines, private, small
from bot.chat.messages.moves import matchup_title, move_label
from bot.chat.messages.round_parts import hand_number
from bot.chat.messages.words import _, number, signed
from bot.games.advice import PlayedRound
from rules import Move, Position, advice
from rules.advice import Judgement, Matchup
from rules.moves import INSURANCE_MOVES
from rules.odds import Odds, odds
from rules.view import SeatView


def hint_message(position: Position) -> Message:
    """The position and its best move, then one short line for each move."""
    found = odds(position)
    verdict = facts(
        matchup_title(Matchup.of(position)), bold(_("Best move: {move}", move=move_label(found.best)))
    )
    if Move.NO_INSURANCE in position.moves:
        return private(lines(verdict, _insurance(found)))
    if _for_chips(position):
        return private(lines(verdict, gain_lines(found)))
    chances, decimals = advice.chances_in_100(found)
    rows = [
        _(
            "**{move}** wins {wins}, draws {draws}, loses {losses}",
            move=move_label(move),
            wins=number(wins, decimals),
            draws=number(draws, decimals),
            losses=number(losses, decimals),
        )
        for move, (wins, draws, losses) in chances.items()
    ]
    return private(
        lines(verdict, *rows, small(_("In 100 hands. The best move has the most wins minus losses.")))
    )


def gain_lines(found: Odds) -> str:
    """What each move wins or loses in the casino game, best first."""
    gains, decimals = advice.gains_in_100(found)
    rows = [f"{bold(move_label(move))} {signed(gain, decimals)}" for move, gain in gains.items()]
    return lines(*rows, small(_("Chips won or lost on a bet of 100, on average.")))


def review_message(played: PlayedRound) -> Message:
    """Each of a seat's decisions, beside the best move."""
    assert played.saved.result
    judged = advice.judge(played.decisions())
    text = lines(
        heading(hand_number(played.saved.id)), _verdict(played.saved.result.seats[played.seat], judged)
    )
    return private(as_many_as_fit(text, map(_step, judged)))


def lesson(judged: Judgement) -> str:
    """What the best move would have gained over the one that was made."""
    found, best, made = judged.odds, judged.odds.best, judged.move
    if made in INSURANCE_MOVES:
        return _insurance(found)
    moves = {"best": move_label(best), "made": move_label(made)}
    if _for_chips(judged.position):
        return _(
            "On a bet of 100 chips, {best} is worth {amount} more than {made}, on average.",
            amount=_in_100(judged.cost),
            **moves,
        )
    best_wins, _draws, best_losses = found.win_draw_lose[best]
    wins, _draws, losses = found.win_draw_lose[made]
    # The best move may win no more often, and turn losses into draws instead.
    if best_wins - wins >= (losses - best_losses) / 2:
        return _(
            "In 100 hands, {best} wins {amount} more than {made}.", amount=_in_100(best_wins - wins), **moves
        )
    return _(
        "In 100 hands, {best} loses {amount} fewer than {made}.",
        amount=_in_100(losses - best_losses),
        **moves,
    )


def _step(judged: Judgement) -> str:
    values = {"position": matchup_title(Matchup.of(judged.position)), "move": move_label(judged.move)}
    if judged.right:
        return _("✅ {position}: **{move}** was the best move.", **values)
    mistake = _(
        "❌ {position}: **{move}**, but **{best}** was best.", best=move_label(judged.odds.best), **values
    )
    return lines(mistake, small(lesson(judged)))


def _verdict(seat: SeatView, judged: list[Judgement]) -> str:
    if not judged:
        return _("**All luck.** The deal decided this hand, and you had no choice to make.")
    if all(judgement.right for judgement in judged):
        if seat.sign < 0:
            return _("**Bad luck.** You played it perfectly.")
        return _("**Well played.** Every move was best.")
    if seat.sign > 0:
        return _("**Good luck.** You won, but there was a better way to play it.")
    return _("**Not just luck.** There was a better way to play it, though no move wins every time.")


def _for_chips(position: Position) -> bool:
    return position.rules.double


def _insurance(found: Odds) -> str:
    if Move.INSURE not in found.ev:
        return _("It is the only move that you can pay for, and insurance loses in the long run anyway.")
    return _(
        "The dealer has blackjack in {times} of 100 hands, "
        "and insurance needs more than 33 to pay for itself.",
        times=round(100 * found.win_draw_lose[Move.INSURE][0]),
    )


def _in_100(share: float) -> str:
    """With as few decimals as show that it is not zero."""
    amount = 100 * share
    decimals = 0 if amount >= 1.5 else next((n for n in range(1, 7) if round(amount, n)), 7)
    return number(amount, decimals)
