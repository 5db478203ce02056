"""Tunes Python's garbage collector, for the bot and for the benchmark's floor alike."""

import gc


def collect_less_often() -> None:
    """Each click leaves reference cycles. At the default pace, collecting them takes a sixth of the CPU."""
    gc.freeze()
    gc.set_threshold(25_000, 2, 2)
