import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """We make millions of tuples and few cycles. Python's usual search for some takes a fifth of the time."""
    gc.set_threshold(50_000, 1, 100)


@contextmanager
def uncollected() -> Iterator[None]:
    """For a call from someone else's program, whose thresholds are not ours to set."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
