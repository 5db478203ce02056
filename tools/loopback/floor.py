"""The floor for speed: a discord.py bot that answers with a fixed message, and does nothing else."""

import asyncio
import os

import discord
from discord import ui

from bot.chat.serve import collect_garbage_less_often

client = discord.Client(intents=discord.Intents.none())
tree = discord.app_commands.CommandTree(client)


def table() -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    buttons: list[ui.Button[ui.LayoutView]] = [
        ui.Button(label=move, custom_id=move.lower()) for move in ("Hit", "Stand")
    ]
    view.add_item(
        ui.Container(ui.TextDisplay("Dealer 10\nK♠\nPlayer 16\n9♦ 7♣\nStreak 0"), ui.ActionRow(*buttons))
    )
    view.stop()
    return view


@tree.command()
async def blackjack(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(view=table())


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(view=table())


if __name__ == "__main__":
    collect_garbage_less_often()
    asyncio.run(client.start(os.environ["DISCORD_TOKEN"]))
