"""The score of a table's match."""

from collections.abc import Sequence

from bot.games import badges
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.tables import Table
from rules import match
from rules.view import RoundView


def score_round(table: Table, saved: SavedRound, view: RoundView, players: Sequence[SavedPlayer]) -> None:
    """Gives a finished round's points, and ends the match if it is won. The caller saves all that changes."""
    guests = [table.guest(player.user) for player in players]
    scorers = [seat for seat in match.scorers(view) if not table.has_left(players[seat].user)]
    for seat in scorers:
        guests[seat].points += 1
    points = [guest.points for guest in guests]
    sitting_out = [guest.points for guest in table.guests if guest not in guests]
    # A lead that comes only from a rival's leaving wins nothing, until its holder scores again.
    if (winner := match.winner(points + sitting_out)) is not None and winner in scorers:
        saved.final_score = points
        badges.count(players[winner], "matches_won", badges.in_round(saved.id))
        for guest in table.guests:
            guest.points = 0
