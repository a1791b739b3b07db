"""The processor time of word look-ups of each kind, beside jamdict on the same queries.

python benchmarks/word_speed.py [--queries N] [--peer-queries N]

jamdict finds only what is listed as typed, and "no guesses" is that same job. The other rows are our whole
search, which also completes, deinflects and guesses, so each side's number of entries is shown.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sized
from importlib.util import find_spec
from pathlib import Path
from statistics import median, quantiles

from lexserver.cli.build import ensure_built
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import hiragana
from lexserver.words import artefacts
from lexserver.words.english import parts
from lexserver.words.entries import shown
from lexserver.words.search import search

_SCANNED = ("prefix", "wildcard")
_VOICING = str.maketrans(
    "かきくけこさしすせそがぎぐげござじずぜぞ", "がぎぐげござじずぜぞかきくけこさしすせそ"
)


def queries(count: int) -> dict[str, list[tuple[str, str | None]]]:
    """By kind, our query and jamdict's, if it can answer such a thing."""
    chance = random.Random(1)
    common = list(jmdict.every_entry("common"))
    words = chance.sample([entry for entry in common if len(entry.headword) > 1], count)
    verbs = [entry.headword for entry in common if "v1" in entry.pos]
    readings = [hiragana(entry.readings[0].text) for entry in words]
    glosses = [parts(entry.senses[0].glosses[0])[0] or "word" for entry in words]
    return {
        "no guesses": [(entry.headword,) * 2 for entry in words],
        "spelling": [(entry.headword,) * 2 for entry in words],
        "reading": [(entry.readings[0].text,) * 2 for entry in words],
        "prefix": [(entry.headword[:-1], f"{entry.headword[:-1]}%") for entry in words],
        "English": [(gloss, gloss) for gloss in glosses],
        "wildcard": [(f"?{entry.headword[1:]}", f"_{entry.headword[1:]}") for entry in words],
        "inflected": [(f"{verb[:-1]}られませんでした", None) for verb in chance.choices(verbs, k=count)],
        "misread": [(kana[:-2].translate(_VOICING) + kana[-2:], None) for kana in readings],
    }


def listed_only(text: str) -> Sized:
    return [shown(entry) for entry in jmdict.find(text)]


def searched(text: str) -> Sized:
    return search(text)["words"]


def timed(look_up: Callable[[str], Sized], texts: list[str]) -> str:
    look_up(texts[0])
    times, counts = [], []
    for text in texts[1:]:
        start = time.process_time()
        counts.append(len(look_up(text)))
        times.append(1000 * (time.process_time() - start))
    slow = quantiles(times, n=20, method="inclusive")[-1]
    return f"median {median(times):6.2f} ms  p95 {slow:6.1f} ms  {median(counts):3.0f} entries"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=300)
    parser.add_argument("--peer-queries", type=int, default=20, help="of the kinds that jamdict scans for")
    arguments = parser.parse_args()
    ensure_built(artefacts.ALL)
    peer = None
    if arguments.peer_queries and find_spec("jamdict"):
        from jamdict import Jamdict

        peer = Jamdict()
    for kind, pairs in queries(arguments.queries).items():
        look_up = listed_only if kind == "no guesses" else searched
        line = f"{kind:11} lexserver {timed(look_up, [ours for ours, _ in pairs])}"
        most = arguments.peer_queries if kind in _SCANNED else None
        if peer and (theirs := [text for _, text in pairs[:most] if text]):
            line += "   jamdict " + timed(
                lambda q: peer.lookup(q, lookup_chars=False, lookup_ne=False).entries, theirs
            )
        print(line)
    for query in ("食べました", "hospital", "ちきん"):
        start = time.perf_counter()
        command = [Path(sys.executable).with_name("lexserver"), "words", query]
        subprocess.run(command, check=True, capture_output=True)
        print(f"lexserver words {query}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
