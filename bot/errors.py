"""The errors that people, not programmers, are meant to read."""


class Problem(Exception):
    """Something that the owner can put right. The message names the cause, and needs no traceback."""


class Refusal(Exception):
    """A player asked for something that they cannot have. The message says why, and nothing changed."""
