"""The manual's examples run, its links lead somewhere, and it names every command."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest

from lexserver.cli import main
from lexserver.cli.build import every_artefact

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
STORY = "She gave it up, as a matter of fact. In fact, it was time to take a break.\n" * 3
ESSAY = "先週の日曜日、友達と一緒に山へ行きました。朝早く起きたので、少し眠かったです。山の上でお弁当を食べながら、きれいな景色を見ました。帰る前に、写真をたくさん撮りました。とても疲れましたが、また行きたいと思っています。"  # noqa: E501
# These need what a test cannot have: an open-ended run, a password typed in, or another machine.
LEFT_OUT = re.compile(r"lexserver (serve|editor)|--scheduler")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def with_blocks(language):
    return pytest.mark.parametrize(
        "manual", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture
def files(build, tmp_path, monkeypatch):
    """Those that the examples name."""
    build(every_artefact())
    monkeypatch.chdir(tmp_path)
    texts = dict.fromkeys(["story.txt", "notes.txt", "novels/one.txt", "texts/one.txt"], STORY)
    texts |= dict.fromkeys(["essay.txt", "class/a.txt", "class/b.txt"], ESSAY)
    texts |= {
        "sentences.tsv": "1\t車に気をつけて。\n" * 3,
        "class.csv": f"name,essay\nA,{ESSAY}\nB,{ESSAY}\n",
    }
    for name, text in texts.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    with zipfile.ZipFile("more.zip", "w") as archive:
        archive.writestr("two.txt", STORY)


@with_blocks("python")
def test_python_examples_run(files, manual):
    for example in blocks(manual, "python"):
        exec(compile(example, manual.name, "exec"), {})


@with_blocks("sh")
def test_commands_and_calls_succeed(files, manual, cli, request):
    for line in "".join(blocks(manual, "sh")).splitlines():
        if not line.startswith(("lexserver ", "curl ")) or LEFT_OUT.search(line):
            continue
        program, *words = shlex.split(line.partition(" > ")[0], comments=True)
        if program == "lexserver":
            result = cli(*words)
            assert result.exit_code == 0, f"{line}\n{result.output}"
        else:
            address = next(word for word in words if word.startswith("localhost:8642"))
            body = words[words.index("--json") + 1] if "--json" in words else None
            answer = request.getfixturevalue("client").open(
                address.removeprefix("localhost:8642"),
                method="POST" if body else "GET",
                data=body,
                content_type="application/json",
            )
            assert answer.status_code == 200, f"{line}\n{answer.text}"


@pytest.mark.parametrize("manual", [*PAGES, ROOT / "NOTICE.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(manual):
    for target, heading in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", manual.read_text(encoding="utf-8")
    ):
        path = manual.parent / target if target else manual
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_readme_lists_every_page_and_the_manual_every_command():
    readme, *others = (page.read_text(encoding="utf-8") for page in PAGES)
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    assert [name for name in main.commands if f"lexserver {name}" not in "".join(others)] == []
