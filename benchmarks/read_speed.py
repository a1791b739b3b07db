"""How fast a text is highlighted through HTTP, what personalising adds, and how fast Lute shows it.

    python -m venv lute && lute/bin/pip install lute3
    python -m benchmarks.read_speed DATA --lute lute/bin/python

DATA holds corpus/balanced. Every request sends text that its server has not seen.
"""

import argparse
import json
import os
import re
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import urllib3
import wordfreq

from benchmarks.serving import running_server, scratch_home
from lexserver.corpus.sources import find_sources, read_documents

WORDS = 2000
RUNS = 20
LENGTHS = (10_000, 100_000, 500_000, 1_000_000)
LUTE_PAGE_WORDS = 1500  # the most that it allows, so that a text takes two of its pages

http = urllib3.PoolManager(retries=False, timeout=600)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lute", help="the Python of an environment that has lute3")
    parser.add_argument("--port", type=int, default=0, help="by default, a free one")
    options = parser.parse_args()
    [source] = find_sources([str(options.data / "corpus/balanced/standard-ebooks.txt.xz")])
    prose = "\n\n".join(document.text for document in read_documents(source))
    stretches = re.finditer(rf"(?:\S+\s+){{{WORDS}}}", prose[max(LENGTHS) :])
    texts = [next(stretches)[0] for _ in range(2 * (RUNS + 1))]

    with scratch_home(), running_server(port=options.port) as server:
        url = server.url
        ours = report(
            "lexserver, as the page asks", [seconds(f"{url}/api/reading", one) for one in texts[::2]]
        )
        report("lexserver, /api/highlight", [seconds(f"{url}/api/highlight", one) for one in texts[1::2]])
        for length in LENGTHS:
            taken = seconds(f"{url}/api/highlight", prose[:length])
            print(f"{length:>9,} characters: {taken * 1000:7.0f} ms, {taken / length * 1e6:.2f} µs each")
    personalising(texts)
    if options.lute:
        theirs = report("Lute", lute_seconds(options.lute, options.port, texts[::2]))
        print(f"Lute takes {theirs / ours:.1f} times as long.")


def personalising(texts: list[str]) -> None:
    """The same text with and without a reader, who has answered 1,000 words. The reader meets it first."""
    from lexserver.learner.identity import LOCAL_LEARNER
    from lexserver.learner.knowledge import record_answers
    from lexserver.reader.highlight import highlight
    from lexserver.reader.personal import Reader
    from lexserver.store import open_database
    from lexserver.vocabulary import dictionaries

    def taken(text: str, reader: Reader | None) -> float:
        start = time.perf_counter()
        highlight(text, reader=reader)
        return time.perf_counter() - start

    with tempfile.TemporaryDirectory() as home:
        os.environ["LEXSERVER_HOME"] = home
        reader = Reader(open_database(), LOCAL_LEARNER)
        answers = [(word, rank < 4000) for rank, word in enumerate(wordfreq.top_n_list("en", 8000))]
        record_answers(*reader, "en", answers[::8], "said")
        for dictionary, own in (("en", texts[::2]), ("ja", texts[1::2])):
            dictionaries.choose(reader.database, LOCAL_LEARNER, dictionary)
            for text in own:
                highlight(text)  # so that neither side pays for the tagger's first sight of a word
            report(
                f"added by personalising, {dictionary}",
                [taken(one, reader) - taken(one, None) for one in own],
            )


def seconds(url: str, text: str) -> float:
    body = json.dumps({"text": text})
    start = time.perf_counter()
    answer = http.request("POST", url, body=body, headers={"Content-Type": "application/json"})
    assert answer.status == 200, answer.data
    return time.perf_counter() - start


def lute_seconds(python: str, port: int, texts: list[str]) -> list[float]:
    """The time to send each text's pages, marked up. Importing the text is not counted."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "config.yml")
        config.write_text(f"ENV: prod\nDBNAME: lute.db\nDATAPATH: {folder}\n")
        lute = [python, "-m", "lute.main", "--local", "--config", str(config)]
        with running_server(command=lute, port=port) as server:
            url = server.url
            english = re.search(
                r'value="(\d+)">English', http.request("GET", f"{url}/book/new").data.decode()
            )
            form = {
                "language_id": english[1],
                "split_by": "paragraphs",
                "threshold_page_tokens": LUTE_PAGE_WORDS,
            }
            for number, text in enumerate(texts):
                fields = form | {"title": f"Text {number}", "text": text}
                made = http.request("POST", f"{url}/book/new", fields=fields, encode_multipart=False)
                book = re.search(r"/read/(\d+)", made.headers["Location"])[1]
                start = time.perf_counter()
                pages = [http.request("GET", f"{url}/read/start_reading/{book}/{page}") for page in (1, 2)]
                times.append(time.perf_counter() - start)
                assert all(page.status == 200 and b"textitem" in page.data for page in pages)
    return times


def report(name: str, times: list[float]) -> float:
    first, *rest = (taken * 1000 for taken in times)
    slow = quantiles(rest, n=20, method="inclusive")[-1]
    print(
        f"{name}: {WORDS:,} words in {median(rest):.1f} ms (p95 {slow:.1f} ms, first request {first:.0f} ms)"
    )
    return median(rest)


if __name__ == "__main__":
    main()
