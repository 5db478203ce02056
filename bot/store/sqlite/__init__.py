"""What only SQLite needs: its file, its migrations, its numbering and its upkeep."""
