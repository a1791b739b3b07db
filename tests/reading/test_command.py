import json

from lxml import html

from lexserver.reader import reading

TEXT = "She gave it up. From my point of view, that was a pity."


def covered(answer, text, name):
    chunks = (chunk for chunk in answer["chunks"] if chunk["chunk"] == name)
    return [[text[start:end] for start, end in chunk["spans"]] for chunk in chunks]


def test_text_and_table_for_people(cli):
    printed = cli("highlight", stdin=TEXT).stdout
    assert printed.startswith("She [gave] it [up].")
    assert any(line.startswith("give up") and "gave it up" in line for line in printed.splitlines())
    assert cli("highlight", "--table", stdin=TEXT).stdout.startswith("Chunk")


def test_colour_is_ours_alone(cli):
    printed = cli("highlight", "--color", stdin=f"{TEXT} It was \x1b]0;very late.").stdout
    assert "\x1b[4mgave" in printed
    assert "\x1b]" not in printed


def test_json_is_the_apis_answer(cli, client):
    answer = client.post("/api/highlight", json={"text": TEXT}).json
    assert json.loads(cli("highlight", "--json", stdin=TEXT).stdout) == answer


def test_offsets_are_into_a_plain_file_as_it_stands_however_long(cli, tmp_path, book, monkeypatch):
    monkeypatch.setattr(reading, "_PART", 5000)
    text = "\r\n  😀 " + book.replace("\n\n", "\r\n")
    (tmp_path / "book.txt").write_bytes(text.encode("utf-16"))
    answer = json.loads(cli("highlight", "--json", tmp_path / "book.txt").stdout)
    assert covered(answer, text, "give up") == [["gave", "up"]] * 150
    assert text[slice(*answer["words"][-1]["span"])] == "closed"


def test_other_formats_come_with_their_text_and_a_bad_file_stops_no_other(cli, tmp_path):
    (tmp_path / "a.pdf").write_text("Not a PDF.")
    (tmp_path / "b.html").write_text(f"<p>{TEXT}</p>")
    result = cli("highlight", "--json", tmp_path / "a.pdf", tmp_path / "b.html")
    answer = json.loads(result.stdout)
    assert covered(answer, answer["text"], "give up") == [["gave", "up"]]
    assert (result.exit_code, "a.pdf: The file is damaged" in result.stderr) == (1, True)


def test_a_folder_gives_a_line_for_each_file_under_it(cli, tmp_path):
    folder = tmp_path / "essays"
    (folder / "late").mkdir(parents=True)
    assert "no files" in cli("highlight", folder).stderr
    for name in ("a.txt", "late/b.txt", ".DS_Store"):
        (folder / name).write_text(TEXT)
    (folder / "gone.txt").symlink_to("nothing")
    result = cli("highlight", "--json", folder)
    answers = list(map(json.loads, result.stdout.splitlines()))
    assert [answer["file"] for answer in answers] == [str(folder / "a.txt"), str(folder / "late/b.txt")]
    assert all(covered(answer, TEXT, "give up") == [["gave", "up"]] for answer in answers)
    assert (result.exit_code, "cannot be opened" in result.stderr) == (1, True)


def test_a_stand_alone_page_keeps_markup_as_text(cli):
    text = f"{TEXT} <script>alert(1)</script>"
    page = html.fromstring(cli("highlight", "--html", stdin=text).stdout)
    assert page.xpath("string(//article/p)") == text
    assert page.xpath("//mark[.='gave']/following-sibling::*[1][starts-with(@class, 'gap')]/text()") == [
        " it "
    ]
    assert not page.xpath("//script | //link")
