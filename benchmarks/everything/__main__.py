"""Time every feature through every interface, beside its peers, and print Markdown.

    python -m venv lute && lute/bin/pip install lute3
    python -m benchmarks.everything DATA --lute lute/bin/python

Each row starts its own server or process. "First" is its first case, which loads what the feature needs. The
other times are medians of cases that it has not seen, the same for every row. "Growth" is the large input's
time over the usual one's. Memory is the peak of all processes but the browser, mapped files included.
"""

import argparse
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks.everything import calls, meters
from benchmarks.everything.features import FEATURES, Feature
from benchmarks.everything.inputs import Inputs
from benchmarks.everything.interfaces import Client, Timer, Way, run_command
from benchmarks.everything.peers import LUTE_PYTHON
from benchmarks.serving import running_server, scratch_home

START = "start"
MOST_CASES, SECONDS_EACH = 40, 0.8  # a cell ends at whichever comes first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", action="append", choices=[START, *FEATURES], help="may be repeated")
    parser.add_argument("--lute", metavar="PYTHON", help="the Python of an environment that has lute3")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    wanted = options.only or [START, *FEATURES]
    if options.lute:
        os.environ[LUTE_PYTHON] = options.lute
    with scratch_home() as home:
        if START in wanted:
            start_up(home.parent / "cache")
        inputs = Inputs(options.data, home.parent, options.seed)
        with running_server() as server:  # so that everything is personalised for someone
            calls.record_answers(Client(server), inputs.vocabulary(1000))
        for name, feature in FEATURES.items():
            if name in wanted:
                measure(feature, inputs)


def start_up(cache: Path) -> None:
    """The rest of the run uses this cache, so that it meets what a new user meets."""
    os.environ["LEXSERVER_CACHE"] = str(cache)
    print_heading("Start-up", "", "Time", "Peak memory", "Idle after it")
    for title in ("First start, with the whole build", "A later start"):
        start = time.perf_counter()
        with meters.watching_memory() as memory, running_server():
            seconds = time.perf_counter() - start
            time.sleep(3)
            idle = meters.megabytes(meters.pythons())
        print_row(title, shown(seconds), f"{max(memory):,} MB", f"{idle} MB")
    print_row(
        "`lexserver --help`", shown(median(meters.timed(run_command, "--help") for _ in range(5))), "", ""
    )
    print(f"\nThe cache takes {sum(file.stat().st_size for file in cache.rglob('*')) / 2**20:.0f} MB.")


def measure(feature: Feature, inputs: Inputs) -> None:
    usual, large = feature.sizes
    for size in feature.sizes:
        feature.draw(inputs, size)  # reading DATA and adding corpora must not fall inside a row
    columns = (
        "First",
        f"{usual:,} {feature.unit}",
        "Its p95",
        f"{large:,}",
        f"Growth, for ×{large // usual}",
    )
    print_heading(feature.title, "", *columns, "Peak memory")
    for way in feature.ways:
        try:
            print_row(f"*{way.name}*" if way.is_peer else way.name, *cells(feature, way, inputs))
        except (Exception, SystemExit) as error:  # one missing peer should not cost the whole run
            print_row(way.name, f"not measured: {' '.join(str(error).split())[:200]}", *[""] * 5)


def cells(feature: Feature, way: Way, inputs: Inputs) -> list[str]:
    samples, peaks = [], []
    with way.open() as timer:
        inputs.start(f"{feature.title}, first")
        first = timer(feature.draw(inputs, feature.sizes[0]))
        for size in feature.sizes:
            inputs.start(f"{feature.title}, {size}")
            with meters.watching_memory() as memory:
                samples.append(list(times(timer, (feature.draw(inputs, size) for _ in range(MOST_CASES)))))
            peaks.append(max(memory))
    usual, large = map(median, samples)
    p95 = shown(quantiles(samples[0], n=20, method="inclusive")[-1]) if len(samples[0]) >= 20 else ""
    return [
        *(shown(first), shown(usual), p95, shown(large)),
        f"×{large / usual:.1f}",
        "{:,} / {:,} MB".format(*peaks),
    ]


def times(timer: Timer, cases: Iterator[object]) -> Iterator[float]:
    end = time.perf_counter() + SECONDS_EACH
    for case in cases:
        yield timer(case)
        if time.perf_counter() > end:
            return


def shown(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.{2 if seconds < 0.01 else 3}g} ms"


def print_heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*values: str) -> None:
    print(f"| {' | '.join(values)} |", flush=True)


if __name__ == "__main__":
    main()
