"""The classic game in a terminal, and its file of high scores."""

from bot.terminal.board import HighScore, get_high_score_index, insert_high_score, output_high_scores
from bot.terminal.game import play_game
from bot.terminal.player import Player, output_player
from bot.terminal.score_file import read_high_scores, write_high_scores
from bot.terminal.turns import dealer_turn, player_turn

__all__ = [
    "HighScore",
    "Player",
    "dealer_turn",
    "get_high_score_index",
    "insert_high_score",
    "output_high_scores",
    "output_player",
    "play_game",
    "player_turn",
    "read_high_scores",
    "write_high_scores",
]
