"""How long jobs report progress, without knowing whether a terminal or a page is watching."""

from collections.abc import Callable

# Called with what is happening now, and the share of the whole job that is done (0 to 1).
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """The progress of a job that nobody is watching."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that takes the job from `start` to `end`."""
    return lambda stage, done: progress(stage, start + done * (end - start))
