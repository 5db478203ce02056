"""What every message is made of: parts, buttons, cards and hands."""
