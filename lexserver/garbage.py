import gc


def collect_rarely() -> None:
    """We make millions of tuples and few cycles. Python's usual search for some takes a fifth of the time."""
    gc.set_threshold(50_000, 1, 100)
