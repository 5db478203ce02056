"""Tunes how memory is freed, for the bot and for the benchmark's floor alike."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8  # From glibc's malloc.h.


def collect_less_often() -> None:
    """Each click leaves reference cycles. At the default pace, collecting them takes a sixth of the CPU."""
    gc.freeze()
    gc.set_threshold(25_000, 2, 2)


def share_freed_memory() -> None:
    """glibc would keep what each thread frees for that thread alone, which costs the bot 5 MiB."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
