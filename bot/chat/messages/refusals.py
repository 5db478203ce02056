"""Why a player cannot have what they asked for. Each phrase names a next step that works."""

from bot.chat.language.words import N_, _
from bot.chat.layout.labels import label
from bot.chat.layout.parts import Message, private, when
from bot.errors import Reason, Refusal

PHRASES = {
    Reason.OTHER_SERVER: N_("That button belongs to another server. Type `/blackjack` to play here."),
    Reason.NOT_YOUR_HAND: N_("That is someone else's hand. Type `/blackjack` to play your own."),
    Reason.NOT_YOURS_TO_REVIEW: N_(
        "Only a hand's own player can review it. Type `/blackjack` to play yours."
    ),
    Reason.HAND_NOT_OVER: N_("A hand can be reviewed once it is over."),
    Reason.HAND_DELETED: N_("That hand has been deleted. Type `/blackjack` to play."),
    Reason.CUT_TOO_LONG: N_("That cut is too long. Its length is {length}, and the limit is {most}."),
    Reason.HINTS_OFF: N_("Hints are turned off here. {review} shows the best moves after the hand."),
    Reason.ILLEGAL_MOVE: N_("That move is not open to this hand. Choose another."),
    Reason.MOVE_TOO_DEAR: N_("That move costs {cost}, and you have {chips}. Choose another."),
    Reason.OWN_STATS_ONLY: N_("In direct messages you can see only your own stats. Type plain `/stats`."),
    Reason.BANNED: N_("You are banned from the game in this server. Only its admins can lift that."),
    Reason.ON_BREAK: N_("You are on a break, which ends {when}. Take care until then."),
    Reason.TRY_ENDED: N_("That puzzle is over. Type `/puzzle` for today's."),
    Reason.SHARED_BEFORE: N_(
        "You have shared this puzzle already. `/highscores` has the week's puzzle board."
    ),
    Reason.TRY_NOT_RANKED: N_(
        "This try is not ranked, so it cannot be shared. `/practice` has more questions."
    ),
    Reason.STILL_WORKING: N_(
        "The bot is still working on your last request. Try again once it has answered."
    ),
    Reason.TOO_MANY_WAITING: N_("Many people are waiting for the bot just now. Try again in a few seconds."),
    Reason.CHIPS_OFF: N_("Chips are turned off here. Plain `/blackjack` plays for a streak."),
    Reason.NO_DAILY_CHIPS: N_("There are no daily chips here. Plain `/blackjack` needs none."),
    Reason.BET_OUTSIDE_LIMITS: N_(
        "Bets here run from {least} to {most}, not {bet}. "
        "Choose another with {change_bet} or the `bet` option."
    ),
    Reason.BET_OVER_BALANCE: N_(
        "The bet is {bet}, and your balance is {chips}. "
        "Choose {least} to {most} with {change_bet} or the `bet` option."
    ),
    Reason.OUT_OF_CHIPS: N_(
        "Your balance is {chips}, and the least bet is {least}. Plain `/blackjack` needs no chips."
    ),
    Reason.OUT_OF_CHIPS_DAILY_DUE: N_(
        "Your balance is {chips}, and the least bet is {least}. `/daily` has more for you."
    ),
    Reason.OUT_OF_CHIPS_DAILY_LATER: N_(
        "Your balance is {chips}, and the least bet is {least}. `/daily` has more {when}. "
        "Until then, plain `/blackjack` needs no chips."
    ),
    # Translators: examples of what the bot can read. Use your own number format and words.
    Reason.UNREADABLE_AMOUNT: N_(
        "That is not one clear amount, so nothing was bet. "
        "Press {change_bet}, and type one like `250`, `1500`, `2.5k`, `25%`, `half` or `all`."
    ),
    Reason.TABLES_NEED_SERVER: N_("Tables need a server. Here, `/blackjack` plays against the dealer."),
    Reason.TABLE_FULL: N_(
        "The table is full, and so is its waiting list. `/blackjack` deals you a hand of your own."
    ),
    Reason.BROKE_AT_TABLE: N_(
        "Your balance is {chips}, and the least bet is {least}. "
        "To play for fun, choose 0 with {change_bet} or the `bet` option."
    ),
    Reason.BROKE_AT_TABLE_DAILY_DUE: N_(
        "Your balance is {chips}, and the least bet is {least}. "
        "To play for fun, choose 0 with {change_bet} or the `bet` option. `/daily` has more for you."
    ),
    Reason.NOT_SEATED: N_("Only a seated player can deal. Press {join} first."),
    Reason.NOT_IN_ROUND: N_(
        "You are not in this round. Press {join} for the next, or type `/blackjack` to play now."
    ),
    Reason.IN_NEXT_ROUND: N_("You are in the next round. It can be dealt once this one is over."),
    Reason.WAITING_FOR_SEAT: N_(
        "You are waiting for a seat, and get the next that is free. Until then there is `/blackjack`."
    ),
    Reason.JOIN_AFTER_ROUND: N_(
        "You were dealt into this round. Once it is over, press {join} to play the next."
    ),
    Reason.NOT_YOUR_TURN: N_("It is not your turn. The table says whose it is."),
    Reason.TOURNAMENTS_NEED_SERVER: N_(
        "Tournaments need a server. Here, `/blackjack` plays against the dealer."
    ),
    Reason.TOURNAMENT_OVER: N_("That tournament is over. `/tournament` shows the latest."),
    Reason.TOURNAMENT_BET: N_("You can bet {least} to {most} now, not {bet}. Choose another bet."),
    Reason.NEEDS_ROLE: N_(
        "Only {role} may enter this tournament. Ask an admin for that role, or play `/blackjack`."
    ),
    Reason.ENTERED_BEFORE: N_(
        "You have had your one entry, and `/forgetme` deleted it. You can enter the next tournament."
    ),
    Reason.PRIZE_NEEDS_CHIPS: N_("Chips are turned off here, so nothing was started. Leave `prize` out."),
    Reason.NEEDS_BOT: N_("That needs the bot in this server. An admin can add it with this link: {link}"),
    Reason.NEEDS_SERVER: N_("That command is for servers. Use it in one that you manage."),
    Reason.NEEDS_MANAGE_SERVER: N_(
        "That needs the Manage Server permission. Ask one of this server's admins."
    ),
    Reason.SETTING_OUT_OF_RANGE: N_("Nothing was changed: `{setting}` must be from {least} to {most}."),
    Reason.LIMITS_CROSSED: N_(
        "Nothing was changed: `min_bet` ({least}) would be above `max_bet` ({most}). Change both at once."
    ),
    Reason.PLAYER_NEEDS_RESET: N_(
        "`player` says whom to reset, so choose `reset` as well. Nothing was changed."
    ),
    Reason.CONFIRMATION_EXPIRED: N_("That confirmation has expired. Use the command again."),
    Reason.NOT_YOUR_CONFIRMATION: N_("That confirmation is someone else's. Type `/forgetme` for your own."),
    Reason.SEATED_AT_TABLE: N_("You are seated at a table. Leave it, let its round end, and ask again."),
    Reason.CHIPS_OFF_FOR_ADMIN: N_("Chips are turned off here. Turn `chips` on in `/settings` first."),
    Reason.NO_AMOUNT: N_("Give an `amount` above 0 to pay chips, or below 0 to take them."),
    Reason.NOT_A_PERSON: N_("Bots do not play. Choose a person."),
    Reason.NEEDS_CHANNEL: N_("Nothing was changed: choose a `channel` for the posts as well."),
    Reason.EVERYONE_AS_MODERATOR: N_(
        "That would let anyone give chips and ban players. Choose another role."
    ),
    Reason.MODERATOR_ON_SELF: N_(
        "A moderator cannot change their own chips or their own ban. Ask one of this server's admins."
    ),
    Reason.MODERATOR_BANS_ADMIN: N_(
        "A moderator cannot ban someone who has Manage Server. Ask one of this server's admins."
    ),
    Reason.MODERATOR_OWN_PRIZE: N_(
        "A moderator cannot play for a prize that they set themselves. "
        "You can enter a tournament that has no prize, or that someone else starts."
    ),
    Reason.MODERATOR_ENDS_OWN: N_(
        "A moderator who plays for the prize cannot end the tournament early. "
        "Let its time run out, or ask one of this server's admins."
    ),
    Reason.UNKNOWN_LANGUAGE: N_(
        "Nothing was changed: the bot has no such language. Pick one of the suggestions."
    ),
    Reason.UNKNOWN_TIMEZONE: N_(
        "Nothing was changed: there is no such time zone. Type a large city near you, and pick a suggestion."
    ),
    Reason.CANNOT_POST: N_(
        "The bot cannot post in {channel}. Give it View Channel and Send Messages there "
        "(in a thread, Send Messages in Threads), or choose another."
    ),
    Reason.LOBBY_REFUSED: N_(
        "Discord did not let the bot post in {channel}, so nothing was changed. Try another channel. "
        "If the bot is not among this server's members, add it with this link: {link}"
    ),
    Reason.LOBBY_NOT_SENT: N_(
        "Discord is not taking posts just now, so nothing was changed. Press the button again in a minute."
    ),
}


def refusal_message(refusal: Refusal, invite_link: str) -> Message:
    """A phrase may use the refusal's values, `{link}` to add the bot, and `{when}` for its `due_at`."""
    due_at = refusal.values.get("due_at")
    due = when(due_at) if isinstance(due_at, int | float) else ""
    labels = {
        "join": label(N_("Join")),
        "review": label(N_("Review")),
        "change_bet": label(N_("Change bet")),
    }
    return private(_(PHRASES[refusal.reason], **refusal.values, **labels, when=due, link=invite_link))
