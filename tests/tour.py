"""A visit to every command and button, in any language. Add yours here."""


class Tour:
    """Presses buttons by what they do, and keeps all that was shown."""

    def __init__(self, room):
        self.room = room
        self.typed, self.pressed, self.texts = set(), set(), []
        self.forms = []

    async def slash(self, member, name, **options):
        self.typed.add(name)
        return self.look(await self.room.slash(member, name, **options))

    async def press(self, member, seen, actions):
        for action in actions.split():
            self.pressed.add(action)
            seen = self.look(await self.room.press(member, seen, _label(seen, action)))
        return seen

    async def change_bet(self, member, seen, action, typed):
        self.pressed.add(action)
        opened = await member.click(seen.message, custom_id=seen.buttons[_label(seen, action)])
        (box,) = opened.modal["components"]
        self.forms.append(opened.modal)
        self.texts += [
            opened.modal["title"],
            box["label"],
            box["description"],
            box["component"]["placeholder"],
        ]
        return self.look(await self.room.submit(member, opened, typed))

    def look_at_latest_post(self):
        self.texts.append(self.room.posts()[-1].text)

    def look(self, seen):
        screen = seen.screen
        self.texts += [screen.text, *screen.alt_texts, *(label for row in screen.rows for label in row)]
        return seen


def _label(seen, action):
    return next(label for label, id in seen.buttons.items() if id.split(":")[1] == action)


async def take_tour(room, stack):
    tour = Tour(room)
    for part in (_solo, _table, _tournament, _learning, _lookups, _admin):
        await part(tour, stack, room.ada, room.ben)
    return tour


async def _solo(tour, stack, ada, ben):
    for command in ("stats", "verify", "highscores", "rules", "help", "daily", "daily"):
        await tour.slash(ada, command)
    stack("AS 2S", dealer="8H 9H", then="7D")
    hand = await tour.slash(ada, "blackjack", cut="1")
    await tour.slash(ada, "blackjack", bet=10)
    await tour.press(ben, hand, "hit")
    await tour.press(ada, hand, "hint")
    await tour.press(ada, hand, "hit stand review")
    stack("KS 9S", dealer="10H 9H", then="KD")
    await tour.press(ada, hand, "play_again hit review")
    stack("8S 8D", dealer="AH 6H", then="3C KC 9C")
    hand = await tour.slash(ada, "blackjack", bet=100)
    await tour.press(ada, hand, "hint")
    await tour.press(ada, hand, "insure hint")
    await tour.press(ada, hand, "split double stand review")
    stack("KS 6S", dealer="AH 6H")
    await tour.press(ada, hand, "play_again no_insurance surrender")
    await tour.change_bet(ada, hand, "change_bet", "?")
    stack("KS 8S", dealer="10H 9H")
    await tour.press(ada, await tour.change_bet(ada, hand, "change_bet", "100%"), "stand play_again")
    await tour.slash(ada, "balance")
    stack("AS KS", dealer="10H 9H")
    newcomer = tour.room.member("Dee")
    await tour.press(newcomer, await tour.slash(newcomer, "daily"), "least_bet")
    await tour.slash(ada, "manage give", player=ada, amount=500)
    await tour.slash(ada, "blackjack", bet=1)
    choices = await ada.autocomplete(tour.room.channel, "blackjack", "bet", "")
    tour.texts += [choice["name"] for choice in choices]


async def _table(tour, stack, ada, ben):
    stack("KS QS", "KD 8D", dealer="10H 9H")
    table = await tour.slash(ada, "table", bet=50, invite=ben)
    await tour.press(ben, table, "join_for deal stand")
    await tour.press(tour.room.cleo, table, "join_for")
    await tour.room.env.advance_time(32)
    tour.look(table)
    await tour.press(ben, table, "stand")
    await tour.change_bet(tour.room.cleo, table, "table_bet", "0")
    await tour.press(tour.room.cleo, table, "deal")
    await tour.press(tour.room.cleo, table, "leave")
    await tour.press(ben, table, "leave")
    await tour.slash(ben, "table")
    tour.look(table)


async def _tournament(tour, stack, ada, ben):
    await tour.slash(ben, "tournament")
    public = await tour.slash(ada, "manage tournament", hands=3, prize=100)
    entry = await tour.press(ben, public, "tournament_play")
    stack("KS QS", dealer="10H 9H")
    await tour.press(ben, entry, "tournament_bet stand")
    for _ in range(2):
        stack("AS KS", dealer="10H 9H")
        await tour.change_bet(ben, entry, "tournament_change_bet", "20")
    await tour.slash(ada, "tournament")
    await tour.press(ada, await tour.slash(ada, "manage tournament"), "tournament_end")
    await tour.room.env.advance_time(12)
    tour.look_at_latest_post()
    await tour.press(ben, tour.look(public), "tournament_play")
    public = await tour.slash(ada, "manage tournament")
    await tour.press(ada, await tour.slash(ada, "manage tournament"), "tournament_call_off")
    await tour.room.env.advance_time(6)
    tour.look(public)


async def _learning(tour, stack, ada, ben):
    puzzle = await tour.slash(ada, "puzzle")
    await tour.press(ada, puzzle, "puzzle_answer puzzle_next " * 4 + "puzzle_answer")
    await tour.press(ben, await tour.press(ada, puzzle, "share"), "play_puzzle")
    await tour.press(ada, puzzle, "practice")
    await tour.press(
        tour.room.cleo,
        await tour.slash(tour.room.cleo, "practice"),
        "practice_switch practice_answer practice_next",
    )
    for _hand in range(2):
        stack("KS 2S", dealer="7H QH")
        await tour.press(ben, await tour.slash(ben, "blackjack"), "stand")
    stats = await tour.slash(ben, "stats")
    await tour.press(ben, stats, "practice_on practice_classic")
    await tour.press(ben, stats, "chart chart")
    await tour.press(ada, stats, "luck")
    await tour.press(ada, stats, "badges")
    await tour.press(ada, await tour.slash(ada, "chart", game="classic"), "chart_switch chart")
    await tour.press(ben, await tour.slash(ben, "rules"), "new_hand")


async def _lookups(tour, stack, ada, ben):
    await tour.slash(ben, "stats", player=ada)
    for hand in (1, 2, 99):
        await tour.slash(ada, "verify", hand=hand)
    choices = await ada.autocomplete(tour.room.channel, "verify", "hand", "")
    tour.texts += [choice["name"] for choice in choices]
    for board in ("streaks", "week", "puzzle", "chips", "winners"):
        await tour.press(ada, await tour.slash(ada, "highscores", board=board), "board")


async def _admin(tour, stack, ada, ben):
    await tour.slash(ada, "settings", hit_soft_17=True, naturals=True, timezone="UTC+2")
    await tour.slash(ada, "rules")
    for amount in (5, -5):
        await tour.slash(ada, "manage give", player=ben, amount=amount)
    for command in ("ban", "ban", "unban", "unban"):
        await tour.slash(ada, f"manage {command}", player=ben)
    await tour.slash(ada, "manage announce", channel=tour.room.channel)
    await tour.slash(ada, "manage announce", puzzle=True)
    await tour.slash(ada, "manage moderators", role=tour.room.server.create_role("Dee"))
    await tour.slash(ada, "settings")
    await tour.press(ada, await tour.slash(ada, "manage moderators"), "remove_moderators")
    overview = await tour.press(ada, await tour.slash(ada, "manage setup"), "set_up")
    lobby = tour.look(tour.room.latest_post())
    await tour.press(ben, lobby, "lobby")
    await tour.slash(ben, "tournament")
    await tour.press(ada, overview, "stop_posts stop_weekly")
    await tour.slash(ada, "manage announce")
    await tour.press(ada, await tour.slash(ada, "settings", reset="streaks", decks=8), "reset_streaks")
    await tour.press(ada, await tour.slash(ada, "settings", reset="chips", player=ben), "reset_chips")
    await tour.press(ada, await tour.slash(ada, "manage log"), "older_log")
    privacy = await tour.slash(ben, "privacy")
    await tour.press(ben, privacy, "my_data")
    await tour.press(ben, privacy, "ask_to_forget")
    await tour.press(ben, privacy, "offer_break cancel_break_offer offer_break take_break")
    await tour.press(ben, await tour.slash(ben, "privacy"), "offer_break")
    await tour.slash(ben, "daily")
    await tour.press(ada, await tour.slash(ada, "forgetme"), "cancel")
    await tour.press(ada, await tour.slash(ada, "forgetme"), "forget_me")
