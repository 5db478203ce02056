"""All that players read in Discord. Each module turns facts from `bot.games` into a `Message`."""
