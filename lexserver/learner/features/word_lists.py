"""wordfreq's lists, read without its cache, which would keep every language for ever."""

from functools import cache
from pathlib import Path

from lexserver import paths
from lexserver.learner.features.base import UNSEEN


@cache
def listed_languages() -> dict[str, Path]:
    """The largest list of each language."""
    folder = paths.dependency("wordfreq") / "data"
    files = (path for size in ("small", "large") for path in folder.glob(f"{size}_*.msgpack.gz"))
    return {path.name.partition("_")[2].partition(".")[0]: path for path in files}


def read_frequencies(code: str, least: float = UNSEEN) -> dict[str, float]:
    """Zipf frequencies, commonest first."""
    from wordfreq import read_cBpack

    bands = enumerate(read_cBpack(str(listed_languages()[code])))
    return {word: zipf for band, words in bands if (zipf := 9 - band / 100) >= least for word in words}
