"""Notices another copy of the bot that uses the same token.

Discord sends each interaction to both copies, and takes the first answer. So the sign is an interaction that
already had an answer when ours came, although it reached us only once and we answered only once.
"""

from collections import OrderedDict

REMEMBERED = 4_096
ANOTHER_COPY = (
    "Another copy of the bot seems to be using this token, because it answered a click first. Each copy has "
    "its own game, so players will see wrong hands and balances. Stop the other one. If you cannot find it, "
    "press Reset Token in the Developer Portal, under Bot, and give the new token to this copy alone."
)


class Deliveries:
    """Knows which of the latest interactions Discord has delivered more than once."""

    def __init__(self) -> None:
        self._only_once: OrderedDict[int, bool] = OrderedDict()  # By interaction, oldest first.
        self._newest_forgotten = 0

    def note(self, interaction: int) -> None:
        # Ids grow with time, so one that is no newer than a forgotten one may have come before.
        is_new = interaction not in self._only_once and interaction > self._newest_forgotten
        self._only_once[interaction] = is_new
        if len(self._only_once) > REMEMBERED:
            forgotten, _ = self._only_once.popitem(last=False)
            self._newest_forgotten = max(self._newest_forgotten, forgotten)

    def came_only_once(self, interaction: int) -> bool:
        """False also if it is too long ago to tell."""
        return self._only_once.get(interaction, False)
