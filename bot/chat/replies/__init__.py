"""An interaction's way to its reply."""
