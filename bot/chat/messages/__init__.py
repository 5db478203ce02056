"""All that players read in Discord. Each module turns the results of a feature's actions into a `Message`."""
