"""All that players read in Discord."""
