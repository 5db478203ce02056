"""One cog for each feature: its commands, their descriptions, and what its buttons do."""
