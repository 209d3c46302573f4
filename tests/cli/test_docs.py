"""The manual's examples, run as a reader would run them."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def transcripts(page):
    """The indented blocks that start with a prompt, as (command, what it prints)."""
    for block in re.findall(r"^    \$ .*\n(?:    .*\n|\n(?=    ))*", page.read_text(), re.M):
        for part in re.split(r"^\$ ", re.sub(r"^    ", "", block, flags=re.M), flags=re.M)[1:]:
            yield (part.rstrip("\n") + "\n").split("\n", 1)


def shell(hashlife, command):
    path = f"{Path(hashlife.path).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(
        ["bash", "-c", command],
        env=os.environ | {"PATH": path},
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_the_readme_starts_with_a_command_that_works(hashlife):
    Path("rle").symlink_to(ROOT / "rle")
    command, population = re.search(
        r"^    tools/(hashlife .*?) +# population (\S+)$", PAGES[0].read_text(), re.M
    ).groups()
    assert re.search(f"Population +{population}\n", shell(hashlife, command))


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(transcripts(page))], ids=lambda page: page.name
)
def test_the_transcripts_are_what_the_program_prints(hashlife, page):
    for command, printed in transcripts(page):
        assert shell(hashlife, command) == printed


@pytest.mark.slow
def test_the_tutorials_pictures_are_what_its_commands_draw(hashlife):
    page = ROOT / "docs/tutorial.md"
    for command, _ in transcripts(page):
        shell(hashlife, command)
    shown = re.findall(r"!\[.*\]\((.*)\)", page.read_text())
    drawn = {path.name: path.read_text() for path in Path().glob("*.svg")}
    assert shown and drawn == {Path(name).name: (page.parent / name).read_text() for name in shown}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
