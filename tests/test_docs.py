"""The manual is run, not only read.

In a `console` block, each `$ glaive-gcs` line is run, in order, in a folder that holds a copy of
`fixtures/party`, or of `fixtures` if the commands name it. What follows it must be its output,
where `...` stands for any lines. A block with a `title` is saved as that file, or added to it if
the title says so.
"""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import glaive_gcs
from docs.refresh import GENERATED
from glaive_gcs.cli.main import program
from tests.cli.running import run
from tests.outside import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(block):
    for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
        line, _, printed = step.partition("\n")
        yield shlex.split(line, comments=True), printed.strip("\n")


def save(title, block):
    how, _, name = title.rpartition(" ")
    file = Path(name)
    old = file.read_text(encoding="utf-8") if file.exists() else ""
    text = {"": block, "Add to": old + block, "Add to the top of": block + old}[how]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def matches(shown, printed):
    parts = (
        "(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n"
        for line in shown.split("\n")
    )
    return re.fullmatch("".join(parts), printed.replace("\\", "/").strip("\n") + "\n")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def every_command(group=program, words=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*words, name)
        if isinstance(command, click.Group):
            yield from every_command(command, (*words, name))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_commands_run_and_print_what_the_page_shows(page):
    # Other sheets in the folder would hide what `check` says of a whole campaign.
    samples = FIXTURES if "fixtures/" in "".join(blocks(page, "console")) else FIXTURES / "party"
    shutil.copytree(samples, samples.name)
    steps = r'^```(?:console|\w+ title="([^"]+)")\n(.*?)^```'
    for title, block in re.findall(steps, page.read_text(encoding="utf-8"), re.M | re.S):
        if title:
            save(title, block)
        for (name, *arguments), shown in commands(block):
            assert name == "glaive-gcs", "use a `sh` block for other programs"
            result = run(*arguments)
            assert result.exit_code in (0, 1), (arguments, result.output)
            assert not shown or matches(shown, result.output), (arguments, result.output)


def test_the_python_examples_run_and_show_every_function():
    shutil.copytree(FIXTURES, "fixtures")
    examples = "".join(blocks(ROOT / "docs" / "reference" / "python.md", "python"))
    exec(examples, {})
    functions = filter(str.islower, glaive_gcs.__all__)
    assert [name for name in functions if f"glaive_gcs.{name}(" not in examples] == []


@every_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), target


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_file_is_current(name):
    published = (ROOT / "docs" / name).read_text(encoding="utf-8")
    assert published == GENERATED[name](), "run: python -m docs.refresh"


def test_the_site_lists_every_page():
    listed = re.findall(r'"([\w/-]+\.md)"', (ROOT / "zensical.toml").read_text(encoding="utf-8"))
    assert sorted(ROOT / "docs" / name for name in listed) == PAGES[1:]


@pytest.mark.parametrize("words", list(every_command()), ids=" ".join)
def test_help_gives_an_example(words):
    assert f"  glaive-gcs {' '.join(words)} " in run(*words, "--help").stdout
