"""The errors that people, not programmers, are meant to read."""

from enum import Enum, auto


class Problem(Exception):
    """Something that the owner can put right. The message names the cause, and needs no traceback."""


class Reason(Enum):
    """Why a player is refused. The words are in `bot/chat/messages/refusals.py`."""

    OTHER_SERVER = auto()
    NOT_YOUR_HAND = auto()
    NOT_YOURS_TO_REVIEW = auto()
    HAND_NOT_OVER = auto()
    HAND_DELETED = auto()
    CUT_TOO_LONG = auto()
    HINTS_OFF = auto()
    ILLEGAL_MOVE = auto()
    MOVE_TOO_DEAR = auto()
    OWN_STATS_ONLY = auto()

    BANNED = auto()
    ON_BREAK = auto()
    TRY_ENDED = auto()
    SHARED_BEFORE = auto()
    TRY_NOT_RANKED = auto()
    STILL_WORKING = auto()
    TOO_MANY_WAITING = auto()

    CHIPS_OFF = auto()
    NO_DAILY_CHIPS = auto()
    BET_OUTSIDE_LIMITS = auto()
    BET_OVER_BALANCE = auto()
    OUT_OF_CHIPS = auto()
    OUT_OF_CHIPS_DAILY_DUE = auto()
    OUT_OF_CHIPS_DAILY_LATER = auto()
    UNREADABLE_AMOUNT = auto()

    TABLES_NEED_SERVER = auto()
    TABLE_FULL = auto()
    BROKE_AT_TABLE = auto()
    BROKE_AT_TABLE_DAILY_DUE = auto()
    NOT_SEATED = auto()
    NOT_IN_ROUND = auto()
    IN_NEXT_ROUND = auto()
    WAITING_FOR_SEAT = auto()
    JOIN_AFTER_ROUND = auto()
    NOT_YOUR_TURN = auto()

    TOURNAMENTS_NEED_SERVER = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_BET = auto()
    NEEDS_ROLE = auto()
    ENTERED_BEFORE = auto()
    PRIZE_NEEDS_CHIPS = auto()

    NEEDS_BOT = auto()
    NEEDS_SERVER = auto()
    NEEDS_MANAGE_SERVER = auto()
    SETTING_OUT_OF_RANGE = auto()
    LIMITS_CROSSED = auto()
    PLAYER_NEEDS_RESET = auto()
    CONFIRMATION_EXPIRED = auto()
    NOT_YOUR_CONFIRMATION = auto()
    SEATED_AT_TABLE = auto()
    CHIPS_OFF_FOR_ADMIN = auto()
    NO_AMOUNT = auto()
    NOT_A_PERSON = auto()
    CANNOT_POST = auto()
    LOBBY_REFUSED = auto()
    LOBBY_NOT_SENT = auto()
    NEEDS_CHANNEL = auto()
    EVERYONE_AS_MODERATOR = auto()
    MODERATOR_ON_SELF = auto()
    MODERATOR_BANS_ADMIN = auto()
    MODERATOR_OWN_PRIZE = auto()
    MODERATOR_ENDS_OWN = auto()
    UNKNOWN_LANGUAGE = auto()
    UNKNOWN_TIMEZONE = auto()


class Refusal(Exception):
    """A player asked for something that they cannot have, and nothing changed."""

    def __init__(self, reason: Reason, **values: object) -> None:
        super().__init__(reason.name, values)
        self.reason = reason
        self.values = values
