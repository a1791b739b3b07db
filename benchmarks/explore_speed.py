"""How quickly a running server answers the explorer, over a corpus's 5,000 commonest lemmas.

lexserver corpus add balanced DATA/corpus/balanced
python -m benchmarks.explore_speed balanced
"""

import json
import sys
import time
from urllib.parse import urlencode

import numpy as np

from benchmarks.serving import running_server
from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.terms import Role

QUERIES = ['[lemma="tell"] []{0,3} "time"', '[word="un.*able"]', '[pos="ADJ"] [lemma="rain"]', "of the"]


def main(name: str) -> None:
    index = open_corpus(name).index
    lemmas = [index.term.values[term] for term in np.flatnonzero(index.term_roles & Role.MEMBER)[:5000]]
    with running_server() as (connection, _):

        def milliseconds(path: str, **query: object) -> float:
            start = time.perf_counter()
            connection.request("GET", f"{path}?{urlencode({'corpus': name, **query})}")
            answer = json.load(connection.getresponse())
            if "error" in answer:
                print(f"  {query}: {answer['error']['message']}")
            return (time.perf_counter() - start) * 1000

        jobs = {
            "chunks": ("/api/chunks", "word", {}, lemmas),
            "chunks, grown live at frequency 4": ("/api/chunks", "word", {"min_frequency": 4}, lemmas[1::5]),
            "concordance": ("/api/concordance", "q", {}, lemmas[1::5]),
            "concordance, best first": ("/api/concordance", "q", {"sort": "best"}, lemmas[1::5]),
            "concordance, by right context": ("/api/concordance", "q", {"sort": "right"}, lemmas[1::5]),
        }
        for title, (path, key, options, words) in jobs.items():
            first = milliseconds(path, **{key: "fact"}, **options)
            times = [milliseconds(path, **{key: word}, **options) for word in words]
            be = milliseconds(path, **{key: "be"}, **options)
            median, p95 = np.percentile(times, [50, 95])
            print(f"{title}: median {median:.1f} ms, p95 {p95:.1f} ms, be {be:.0f} ms, first {first:.0f} ms")
        for query in QUERIES:
            print(f"{query}: {milliseconds('/api/concordance', q=query):.0f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
