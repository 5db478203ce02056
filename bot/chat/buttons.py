"""What each button's id says. Posted buttons must work for ever, so this format only ever grows.

An id is `bj1:` and then the fields of one of the classes below, as in `bj1:hit:1042:0`. It comes back from
Discord untrusted: whoever acts on it checks it against the database.
"""

from enum import StrEnum
from typing import Annotated

import msgspec

from bot.store import Board
from rules import Move

PREFIX = "bj1"

Number = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class Action(StrEnum):
    """What a button does, other than a `Move`."""

    HINT = "hint"
    PLAY_AGAIN = "play_again"
    REVIEW = "review"
    JOIN = "join"
    LEAVE = "leave"
    DEAL = "deal"
    RESET_STREAKS = "reset_streaks"
    RESET_CHIPS = "reset_chips"
    FORGET_ME = "forget_me"
    CANCEL = "cancel"
    CHANGE_BET = "change_bet"
    TABLE_BET = "table_bet"
    NEW_HAND = "new_hand"
    BOARD = "board"
    PUZZLE_ANSWER = "puzzle_answer"
    PUZZLE_NEXT = "puzzle_next"
    SHARE = "share"
    PRACTICE = "practice"
    PRACTICE_ANSWER = "practice_answer"
    PRACTICE_NEXT = "practice_next"


class _Fields(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """An id's fields, in their order."""


class MoveButton(_Fields):
    move: Move
    round: Number
    revision: Number  # How many moves the round had when the button was drawn.


class RoundButton(_Fields):
    action: Action
    round: Number
    revision: Number


class TableButton(_Fields):
    action: Action
    table: Number
    follows: Number  # The round that the message shows, or 0.


class ConfirmButton(_Fields):
    action: Action
    asked_by: Number  # The interaction that asked for the confirmation.
    user: Number  # Whom it is about, or 0 for everyone.


class PlainButton(_Fields):
    action: Action


class BoardButton(_Fields):
    action: Action
    board: Board
    viewer: Number  # The user who asked for the message.


class PuzzleButton(_Fields):
    action: Action
    day: Number


class PuzzleAnswer(_Fields):
    action: Action
    day: Number
    question: Number  # From 0.
    move: Move


class PracticeAnswer(_Fields):
    action: Action
    question: Number  # The interaction that asked for it.
    cards: str
    move: Move


ButtonId = (
    MoveButton
    | RoundButton
    | TableButton
    | ConfirmButton
    | PlainButton
    | BoardButton
    | PuzzleButton
    | PuzzleAnswer
    | PracticeAnswer
)

_KINDS: dict[str, type[ButtonId]] = {
    **dict.fromkeys(Move, MoveButton),
    Action.HINT: RoundButton,
    Action.PLAY_AGAIN: RoundButton,
    Action.REVIEW: RoundButton,
    Action.JOIN: TableButton,
    Action.LEAVE: TableButton,
    Action.DEAL: TableButton,
    Action.RESET_STREAKS: ConfirmButton,
    Action.RESET_CHIPS: ConfirmButton,
    Action.FORGET_ME: ConfirmButton,
    Action.CANCEL: ConfirmButton,
    Action.CHANGE_BET: RoundButton,
    Action.TABLE_BET: TableButton,
    Action.NEW_HAND: PlainButton,
    Action.BOARD: BoardButton,
    Action.PUZZLE_ANSWER: PuzzleAnswer,
    Action.PUZZLE_NEXT: PuzzleButton,
    Action.SHARE: PuzzleButton,
    Action.PRACTICE: PlainButton,
    Action.PRACTICE_ANSWER: PracticeAnswer,
    Action.PRACTICE_NEXT: PlainButton,
}


def write(button: ButtonId) -> str:
    """The `custom_id` to send to Discord."""
    return f"{PREFIX}:{':'.join(map(str, msgspec.structs.astuple(button)))}"


def read(custom_id: str) -> ButtonId | None:
    """None if the id is malformed, or from a later version."""
    prefix, *fields = custom_id.split(":")
    if prefix != PREFIX or not fields or fields[0] not in _KINDS:
        return None
    try:
        return msgspec.convert(fields, _KINDS[fields[0]], strict=False)
    except msgspec.ValidationError:
        return None
