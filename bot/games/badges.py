"""Counts a player's feats, and shows each new badge in one message. Both are stored on the player's row.

A function that takes a player does not save them. To *tell* a badge is to show it in a message. An *occasion*
names the round or the puzzle whose message that is, such as "round 16".
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bot.games.chips import is_day_done
from bot.games.context import Caller, Context
from bot.store.queries.players import BadgeNews, SavedPlayer
from bot.store.queries.tournaments import Entry
from rules import badges
from rules.badges import FEATS, Badge

ENTRIES_IN_A_STEP = 100  # How many entries `count_entries` is given at a time.


class BadgeList(Struct, frozen=True):
    """What the Badges button shows."""

    name: str | None  # None for a player who has been forgotten.
    feats: Mapping[str, int]


async def badge_list(ctx: Context, caller: Caller, user: int) -> BadgeList:
    """Anybody's badges in the caller's server."""
    caller.check_may_see(user)
    player = await (ctx.player(caller) if user == caller.user else ctx.tx.players.get(caller.server, user))
    return BadgeList(player.name, player.feats) if player else BadgeList(None, {})


def badge_count(player: SavedPlayer) -> int:
    return len(badges.earned(player.feats))


def matches_won(player: SavedPlayer) -> int:
    return player.feats.get("matches_won", 0)


def in_round(number: int) -> str:
    """The occasion of a round."""
    return f"round {number}"


def in_puzzle(day: int) -> str:
    """The occasion of a puzzle's result."""
    return f"puzzle {day}"


def count(player: SavedPlayer, feat: str, occasion: str | None, times: int = 1) -> None:
    """Adds to one of the player's counts. Any badge that this earns waits to be told."""
    before = player.feats.get(feat, 0)
    player.feats[feat] = before + times
    for badge in badges.reached(feat, before, before + times):
        player.badge_news.append(BadgeNews(badge, occasion))


def count_day(player: SavedPlayer, day: int, occasion: str | None) -> None:
    """Counts a day on which they have played, once."""
    if not is_day_done(day, player.last_day_played):
        player.last_day_played = day
        count(player, "days", occasion)


def count_round(player: SavedPlayer, number: int, day: int, feats: Sequence[str]) -> None:
    """Counts a finished round, and drops the news that earlier messages have told."""
    occasion = in_round(number)
    player.badge_news = [news for news in player.badge_news if not news.told_on]
    count_day(player, day, occasion)
    for feat in feats:
        count(player, feat, occasion)


async def count_puzzle(
    ctx: Context, server: int, user: int, day: int, is_perfect: bool, is_shown_here: bool
) -> None:
    """Counts a finished puzzle in one server. Its message shows a badge only if the puzzle earned one."""
    player, occasion = await ctx.seated(server, user), in_puzzle(day)
    waiting = len(player.badge_news)
    count_day(player, day, occasion)
    if is_perfect:
        count(player, "perfect_puzzles", occasion)
    if is_shown_here and len(player.badge_news) > waiting:
        tell_one([player], occasion)
    ctx.tx.players.save(player)


def hold_back(entry: Entry, feats: Sequence[str]) -> None:
    """Keeps a hand's feats until the tournament ends, because a new badge would hint at a secret stack."""
    for feat in feats:
        entry.feats[feat] = entry.feats.get(feat, 0) + 1


async def count_entries(ctx: Context, entries: Sequence[Entry]) -> None:
    """Counts what these entries have held back, and their wins, once their tournament has its places."""
    players = await ctx.tx.players.among(entries[0].server, [entry.user for entry in entries])
    for entry in entries:
        player = players[entry.user]
        if entry.place == 1:
            count(player, "tournaments_won", None)
        for feat, times in entry.feats.items():
            count(player, feat, None, times)
        entry.feats = {}
        ctx.tx.players.save(player)
        ctx.tx.tournaments.save_entry(entry)


def tell_one(players: Sequence[SavedPlayer], occasion: str) -> None:
    """Gives this occasion one badge to tell: the rarest that it earned, or else one that has waited."""
    waiting = [news for player in players for news in player.badge_news if not news.told_on]
    if own := [news for news in waiting if news.earned_on == occasion]:
        max(own, key=lambda news: list(FEATS).index(news.badge.feat)).told_on = occasion
    elif waiting:
        waiting[0].told_on = occasion


def told(player: SavedPlayer, occasion: str) -> Badge | None:
    """The player's badge that this occasion's message tells, however often it is drawn."""
    return next((news.badge for news in player.badge_news if news.told_on == occasion), None)
