import gzip
import lzma
import pickle
import shutil
import zipfile

import pytest

from lexserver.corpus.sources import archives, find_sources, read_documents
from lexserver.errors import UserError


@pytest.fixture
def folder(tmp_path):
    files = {
        "b.txt": b"Second.",
        "a.txt.gz": gzip.compress(b"First."),
        "news/c.html.xz": lzma.compress(b"<p>Third.</p>"),
        ".git/config": b"hidden",
        "__MACOSX/b.txt": b"fork",
        "news/Thumbs.db": b"\x00",
        "news/~$draft.docx": b"\x00",
    }
    for name, content in files.items():
        path = tmp_path / "texts" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "texts"


def outcomes(*locations):
    found = []
    for source in find_sources(map(str, locations)):
        try:
            found += [document.text for document in read_documents(pickle.loads(pickle.dumps(source)))]
        except UserError as error:
            found.append(error.code)
    return found


def test_a_folder_is_read_in_order_without_clutter_or_repeats(folder):
    (folder / "news/loop").symlink_to(folder)
    assert outcomes(folder, folder / "b.txt") == ["First.", "Second.", "Third."]


def test_documents_know_their_place(folder):
    [document] = read_documents(find_sources([str(folder)])[-1])
    assert document.name == "texts/news/c.html.xz"
    assert document.metadata == {"file": "c.html.xz", "folder": "texts/news"}


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar", "bztar"])
def test_an_archive_reads_as_its_folder_does(folder, tmp_path, kind):
    assert outcomes(shutil.make_archive(tmp_path / "all", kind, folder)) == ["First.", "Second.", "Third."]


def test_a_bad_member_loses_no_other_and_the_zip_is_opened_once(tmp_path, monkeypatch):
    path = tmp_path / "all.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name in ("one", "spoilt", "two"):
            archive.writestr(f"{name}.txt", f"Text {name}.")
    path.write_bytes(path.read_bytes().replace(b"Text spoilt", b"Text broken"))
    opened = []
    monkeypatch.setattr(archives, "ZipFile", lambda path: opened.append(path) or zipfile.ZipFile(path))
    assert outcomes(path) == ["Text one.", "damaged-file", "Text two."]
    assert len(opened) == 2  # to list it, and to read it


def test_unreadable_files_fail_only_when_read(tmp_path):
    (tmp_path / "a.zip").write_bytes(b"not a zip")
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(b"Cut short. " * 50)[:-12])
    (tmp_path / "c.txt").symlink_to(tmp_path / "gone")
    (tmp_path / "d.txt").touch()
    assert outcomes(tmp_path) == ["damaged-file", "damaged-file", "unreadable-file", "no-text"]


def test_a_file_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 1000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a" * 2000))
    assert outcomes(tmp_path) == ["too-large"]


@pytest.mark.parametrize("location", ["/no/such/folder", "", "nltk:no_such_corpus", "nltk:re"])
def test_a_missing_location(location):
    with pytest.raises(UserError, match=r"no (file|corpus)"):
        find_sources([location])


def test_an_nltk_corpus_by_name(tmp_path, monkeypatch):
    brown = tmp_path / "nltk_data/corpora/brown"
    brown.mkdir(parents=True)
    (brown / "cats.txt").write_text("ca01 news\n")
    (brown / "ca01").write_text("\tThe/at ferry/nn left/vbd ./.\n")
    for path in tmp_path.rglob("*"):
        path.chmod(0o775)  # as conda installs it
    monkeypatch.setattr("nltk.data.path", [str(tmp_path / "nltk_data")])
    [source] = find_sources(["nltk:brown"])
    [document] = read_documents(source)
    assert document.metadata["category"] == "news"
    assert [word.pos for word in document.sentences[0]] == ["DET", "NOUN", "VERB", "PUNCT"]
    with pytest.raises(UserError, match=r"nltk\.downloader reuters"):
        find_sources(["nltk:reuters"])


@pytest.mark.parametrize("packed", [False, True])
def test_saved_pages_and_copies_add_nothing(tmp_path, packed):
    files = {
        "page.html": "<p>Page.</p>",
        "page_files/advert.html": "<p>Buy now.</p>",
        "old_files/letter.txt": "Letter.",
        "a.txt": "Same.",
        "a - Copy (2).txt": "Same.",
        "a (1).txt": "Else.",
        "site.css": "p { color: red }",
    }
    for name, text in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text)
    location = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "in") if packed else tmp_path / "in"
    assert outcomes(location) == ["Else.", "Same.", "Letter.", "Page.", "not-text"]
