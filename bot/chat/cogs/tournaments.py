"""/tournament, and a tournament's buttons. `manage.py` has the command that starts one."""

from discord import app_commands

from bot.chat.cogs.base import Cog, Services, answered, in_help, on_press
from bot.chat.cogs.bets import typed_bet
from bot.chat.gateway.shards import holds
from bot.chat.language.words import N_
from bot.chat.layout.parts import SendAs, private
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.server_setup import outlook_lines
from bot.chat.messages.tournament_hands import (
    ChangeTournamentBet,
    TournamentBet,
    change_bet_form,
    entry_message,
)
from bot.chat.messages.tournaments import (
    CallOff,
    EndNow,
    Play,
    TournamentButton,
    private_message,
    stopped_message,
)
from bot.chat.replies.request import Request
from bot.games import posts, server_setup, tournament_hands, tournaments
from bot.games.chips import Amount
from bot.store.queries.tournaments import Tournament, TournamentState


class TournamentsCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services.games.on_tournament = self._note

    async def cog_unload(self) -> None:
        self.services.tournament_updater.stop()

    @in_help(HelpGroup.FRIENDS, place=2)
    @app_commands.command(description=N_("Play in this server's tournament, or see its result"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @answered(privately=True)
    async def tournament(self, request: Request) -> None:
        scene, outlook = await request.run(tournaments.current), ""
        if scene is None or not scene.tournament.is_under_way:
            outlook = outlook_lines(await request.run(server_setup.outlook))
        await request.reply(
            private_message(scene, self.faces, SendAs.PRIVATE, outlook) if scene else private(outlook)
        )

    @on_press(Play)
    async def play(self, request: Request, button: Play) -> None:
        scene = await request.run(tournament_hands.play, button.tournament)
        await request.reply(entry_message(scene, self.faces, SendAs.PRIVATE))

    @on_press(TournamentBet)
    async def bet(self, request: Request, button: TournamentBet) -> None:
        await self._bet(request, button.tournament, button.hands, button.chips)

    @on_press(ChangeTournamentBet)
    async def change_bet(self, request: Request, button: ChangeTournamentBet) -> None:
        if request.typed is None:
            await request.open_form(change_bet_form(button))
        else:
            await self._bet(request, button.tournament, button.hands, await typed_bet(request))

    @on_press(EndNow, CallOff)
    async def stop(self, request: Request, button: TournamentButton) -> None:
        tournament = await request.run(tournaments.stop, button.tournament, isinstance(button, CallOff))
        channel = await self.services.games.run_without_caller(
            posts.result_channel, tournament, server=tournament.server
        )
        await request.reply(stopped_message(tournament, channel))

    async def _bet(self, request: Request, tournament: int, hands: int, amount: Amount) -> None:
        scene = await request.run(tournament_hands.bet, tournament, hands, amount)
        await request.reply(entry_message(scene, self.faces, SendAs.EDIT))

    def _note(self, tournament: Tournament) -> None:
        over = tournament.state in (TournamentState.ENDED, TournamentState.CALLED_OFF)
        self.services.tournament_updater.note(tournament, closed=over)
        # /forgetme can change a tournament in another process's server.
        if tournament.due_at is not None and holds(self.services.client, tournament.server):
            self.services.poster.look_at(tournament.server, tournament.due_at)
