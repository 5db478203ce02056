"""Buttons and their ids. Posted buttons must work for ever, so this format only ever grows."""

import re
from enum import StrEnum
from typing import NamedTuple

from discord import ButtonStyle, ui

from rules import Move

_ID = re.compile(r"bj1:([a-z_]+):([0-9]{1,19}):([0-9]{1,19})")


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


_ACTIONS: dict[str, Move | Action] = {**{m.value: m for m in Move}, **{a.value: a for a in Action}}
_STYLES: dict[Move | Action, ButtonStyle] = {
    **dict.fromkeys((Move.HIT, Move.STAND, Action.JOIN), ButtonStyle.primary),
    **dict.fromkeys((Action.PLAY_AGAIN, Action.DEAL), ButtonStyle.success),
    **dict.fromkeys((Action.RESET_STREAKS, Action.RESET_CHIPS, Action.FORGET_ME), ButtonStyle.danger),
}


class Press(NamedTuple):
    """Untrusted: whoever acts on it checks it against the database."""

    action: Move | Action
    number: int  # A round; a table; or the interaction that asked for a confirmation.
    detail: int  # The round's revision; the table's last round; or the user whom it is about.


def button(
    action: Move | Action, number: int = 0, detail: int = 0, enabled: bool = True
) -> ui.Button[ui.LayoutView]:
    return ui.Button(
        label=action.replace("_", " ").capitalize(),
        custom_id=f"bj1:{action}:{number}:{detail}",
        style=_STYLES.get(action, ButtonStyle.secondary) if enabled else ButtonStyle.secondary,
        disabled=not enabled,
    )


def read(custom_id: str) -> Press | None:
    found = _ID.fullmatch(custom_id)
    if not found or found[1] not in _ACTIONS:
        return None
    press = Press(_ACTIONS[found[1]], int(found[2]), int(found[3]))
    return press if max(press.number, press.detail) < 2**63 else None
