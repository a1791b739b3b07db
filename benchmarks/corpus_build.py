"""The whole of DATA's corpora, from raw text to an index and a table, beside the peers of `everything`.

python -m benchmarks.corpus_build DATA [--no-peers]
"""

import lzma
import sys
from pathlib import Path

from benchmarks.everything import peers
from benchmarks.everything.interfaces import run_command
from benchmarks.everything.meters import timed, watching_memory
from benchmarks.serving import scratch_home
from lexserver.corpus.catalogue import open_corpus


def main(data: Path, with_peers: bool) -> None:
    balanced, extra = data / "corpus" / "balanced", data / "corpus" / "extra"
    with scratch_home() as home:
        run_command("build")
        for name, folders in (("balanced", [balanced]), ("balanced and extra", [balanced, extra])):
            _ours(home, name, folders)
        if with_peers:
            _peers(balanced, home.parent / "unpacked")


def _ours(home: Path, name: str, folders: list[Path]) -> None:
    with watching_memory() as memory:
        seconds = timed(run_command, "corpus", "add", name, *folders)
    tokens = open_corpus(name).summary["tokens"]
    index, text = (
        sum(file.stat().st_size for file in (home / "corpora" / name).glob(f"{part}/*")) / tokens
        for part in ("index-*", "text")
    )
    print(
        f"lexserver, {name}: {tokens:,} tokens, {seconds:.1f} s, {max(memory):,} MB in all processes; "
        f"{index:.1f} bytes a token for index and table, {text:.1f} for the kept text",
        flush=True,
    )


def _peers(packed: Path, folder: Path) -> None:
    folder.mkdir()
    for path in packed.iterdir():
        lines = lzma.decompress(path.read_bytes()).splitlines(keepends=True)
        (folder / path.stem).write_bytes(b"".join(line for line in lines if not line.startswith(b"# ")))
    print(f"gensim Phrases, adjacent pairs: {timed(peers.gensim_phrases, folder):.1f} s", flush=True)
    print(f"NLTK, counting pairs and scoring those seen five times: {timed(peers.nltk_pairs, folder):.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--no-peers" not in sys.argv)
