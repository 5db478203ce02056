import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import bot.terminal
from bot.terminal import Player, dealer_turn, output_player, player_turn
from bot.terminal.console import ask
from bot.terminal.hint import hint_lines
from rules import IllegalMove
from tests.hands import dealing, played, stacked

WIN = dealing("KS QS", dealer="10H 8H")
LOSS = dealing("10S 7S", dealer="10H 8H")
DRAW = dealing("10S 8S", dealer="10H 8H")


def test_18_against_the_dealers_22(game):
    result = game("hit,stand,n", "--deck", "9D 2C 5D JH 4H 10D")
    assert result.exit_code == 0
    assert [line for line in result.output.splitlines() if line] == [
        "The deck is stacked, so this game records no score.",
        "Dealer: 2 of Clubs, a face-down card (showing 2)",
        "Ada: 9 of Diamonds, 5 of Diamonds (total 14)",
        "Hit or stand? [h/s/?] hit",
        "Ada draws the 4 of Hearts.",
        "Ada: 9 of Diamonds, 5 of Diamonds, 4 of Hearts (total 18)",
        "Hit or stand? [h/s/?] stand",
        "Ada stands on 18.",
        "Dealer turns over the Jack of Hearts.",
        "Dealer: 2 of Clubs, Jack of Hearts (total 12)",
        "Dealer draws the 10 of Diamonds.",
        "Dealer: 2 of Clubs, Jack of Hearts, 10 of Diamonds (total 22)",
        "Dealer busts with 22.",
        "Ada wins: 18 against the dealer's 22.",
        "Streak 1, best 1",
        "Play again? [y/n] n",
        "Thanks for playing, Ada. Your best streak was 1.",
    ]


def test_30_against_the_dealers_blackjack(game):
    before, after = game("hit,hit,n", "--deck", "8S KD 7C AS 5H JD").output.split("Ada busts with 30.")
    assert "Ace of Spades" not in before
    assert "Dealer has blackjack!\nDealer wins: Ada has 30 against the dealer's 21.\nStreak 0" in after


def test_blackjack_asks_nothing_and_draws_with_a_drawn_21(game):
    output = game("n", "--deck", dealing("AS KS", dealer="10H 6H", then="5H")).output
    assert "Hit or stand" not in output
    assert "Ada has blackjack!" in output
    assert "A draw: 21 against the dealer's 21. Totals alone decide" in output


@pytest.mark.parametrize("answer", ["h", "hit", "hit me", "1", "H", "  Hit   ME ", "hitme"])
def test_hit(game, answer):
    assert "Ada draws the 4 of Hearts." in game(answer, "--deck", "9D 2C 5D JH 4H").output


@pytest.mark.parametrize("answer", ["s", "stand", "stay", "0", "S", "\tSTAY "])
def test_stand(game, answer):
    assert "Ada stands on 20." in game(answer, "--deck", WIN).output


@pytest.mark.parametrize(
    ("answer", "hands"), [("y", 2), ("yes", 2), (" YES ", 2), ("n", 1), ("no", 1), ("N o", 1)]
)
def test_again(game, answer, hands):
    output = game(f"s,{answer},s,n", shuffles=[WIN, WIN]).output
    assert output.count("Play again?") == output.count("Ada wins") == hands


def test_any_other_answer_asks_again(game):
    output = game(",y,hits,2,s,,h,1,n", "--deck", WIN).output
    assert output.count("Type h to hit") == 4
    assert output.count("Type y to play again") == 3
    assert "Ada wins: 20" in output


def test_a_hint_changes_nothing(game):
    output = game("?,s,n", "--deck", WIN).output
    assert "\n".join(hint_lines(played("KS QS", dealer="10H 8H").position())) in output
    assert "Ada wins: 20" in output


def test_asks_for_a_name_until_it_gets_one(game):
    output = game(f" ,{'x' * 61},\x1b[31m, Ada   King ,s,n", "--deck", WIN, name=None).output
    assert output.count("What is your name?") == 4
    assert "at most 60 characters, not 61" in output
    assert "Ada King wins" in output


def test_leaving_before_giving_a_name(game, path):
    assert game("", name=None).exit_code == 0
    assert not path.exists()


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--deck", "9D 1X", "'1X' is not a card"),
        ("--deck", "9D 2C 9d", "9 of Diamonds is repeated"),
        ("--deck", " ", "at least one card"),
        ("--name", "", "at least one character"),
    ],
)
def test_a_bad_option_is_named(game, option, value, message):
    result = game("", option, value)
    assert result.exit_code == 2
    assert option in result.stderr
    assert message in result.stderr


def test_only_the_first_hand_is_stacked_and_no_hand_scores(game, path):
    output = game("s,y,s,n", "--deck", DRAW, shuffles=[LOSS, WIN]).output
    assert output.index("A draw") < output.index("Ada wins")
    assert list(path.parent.iterdir()) == []


def test_the_best_streak_is_the_score(game, path):
    path.write_text("Bob 2\n")
    output = game("s,y,s,y,s,y,s,y,s,n", shuffles=[WIN, DRAW, WIN, LOSS, WIN]).output
    streaks = [line.split(",")[0] for line in output.splitlines() if line.startswith("Streak")]
    assert streaks == ["Streak 1", "Streak 1", "Streak 2", "Streak 0", "Streak 1"]
    assert output.count("Ada is number 2 on the board") == 2
    assert output.endswith("High scores\n1. Bob  2\n2. Ada  2\n")
    assert path.read_text() == "Bob 2\nAda 2\n"


def test_no_win_makes_no_file(game, path):
    assert "No high scores yet." in game("s,n", shuffles=[LOSS]).output
    assert list(path.parent.iterdir()) == []


def test_scores_names_another_file(game, path):
    game("s,n", "--scores", "club.txt", shuffles=[WIN])
    assert path.with_name("club.txt").read_text() == "Ada 1\n"
    assert not path.exists()


@pytest.mark.parametrize("answers", ["s", "s,y"])
def test_end_of_input_leaves_with_the_score_saved(game, path, answers):
    assert game(answers, shuffles=[WIN, LOSS]).exit_code == 0
    assert path.read_text() == "Ada 1\n"


def test_the_score_is_saved_before_the_win_is_told(game, path, monkeypatch):
    seen = []
    monkeypatch.setattr("bot.terminal.game.dealer_turn", lambda player: seen.append(path.read_text()))
    game("s,n", shuffles=[WIN])
    assert seen == ["Ada 1\n"]


def test_ctrl_c_between_the_win_and_its_save(game, path, monkeypatch):
    def interrupted(player):
        player_turn(player)
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.terminal.game.player_turn", interrupted)
    assert game("s", shuffles=[WIN]).exit_code == 0
    assert path.read_text() == "Ada 1\n"


def test_a_broken_file_is_named_once_and_the_game_goes_on(game, path):
    path.write_text("Bob 2\nCy two\n")
    result = game("s,y,s,n", shuffles=[WIN, WIN])
    assert result.exit_code == 0
    assert result.output.startswith("highscores.txt, line 2")
    assert result.stderr.count("line 2") == 1
    assert "Your streak of 2 was not saved" in result.stderr
    assert path.read_text() == "Bob 2\nCy two\n"


def test_a_game_keeps_the_names_of_a_file_in_an_old_encoding(game, path):
    path.write_text("Иван 3\nBob 2\n", "cp1251")
    assert game("s,n", shuffles=[WIN]).stderr == ""
    assert path.read_text("utf-8") == "Иван 3\nBob 2\nAda 1\n"


def test_a_file_mended_during_the_game_gets_the_score(game, path, monkeypatch):
    def mend_and_ask(question):
        if question.startswith("Play again"):
            path.write_text("Bob 2\nCy 2\n")
        return ask(question)

    path.write_text("Bob 2\nCy two\n")
    monkeypatch.setattr("bot.terminal.console.ask", mend_and_ask)
    game("s,n", shuffles=[WIN])
    assert path.read_text() == "Bob 2\nCy 2\nAda 1\n"


@pytest.mark.parametrize(
    ("terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour(game, terminal, no_color, coloured):
    output = game("s,n", "--deck", WIN, color=terminal, env={"NO_COLOR": no_color}).output
    assert ("\x1b[" in output) == coloured


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", b"Zo\xeb ?"), ("utf-8", "Zoë 李".encode())])
def test_a_pipe_with_stray_bytes_and_any_encoding(path, encoding, shown):
    result = subprocess.run(
        [sys.executable, "-c", "from bot.cli.play import play; play()", "--name", "Zoë 李", "--deck", WIN],
        input=b"\x81\r\ns\r\nn\r\n",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
        check=True,
    )
    assert shown + b" wins" in result.stdout
    assert b"\x1b" not in result.stdout


def test_output_player(capsys):
    ada = Player("Ada")
    output_player(ada)
    ada.deal(stacked("AH 2C 7C"))
    output_player(ada)
    assert (
        capsys.readouterr().out == "Ada: no cards (total 0)\nAda: Ace of Hearts, 7 of Clubs (total soft 18)\n"
    )


def test_a_turn_out_of_order_says_what_comes_first():
    ada = Player("Ada")
    with pytest.raises(IllegalMove, match="deal"):
        player_turn(ada)
    ada.deal(stacked(WIN))
    with pytest.raises(IllegalMove, match="player_turn"):
        dealer_turn(ada)


def test_no_loop_breaks_and_nothing_exits():
    for source in Path(bot.terminal.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            assert not isinstance(node, ast.Break | ast.Continue), source
            if isinstance(node, ast.Call):
                assert not ast.unparse(node.func).endswith(("exit", "quit")), source
