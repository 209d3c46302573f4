"""What 'cmake --install' and CPack give, used from where it is installed."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HASHLIFE_BUILD", ROOT / "build")).resolve()


def run(*words, **options):
    done = subprocess.run(
        [str(word) for word in words], capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_documented_example_builds_against_the_package(prefix, tmp_path):
    page = (ROOT / "docs/api.md").read_text()
    for language, name in [("cmake", "CMakeLists.txt"), ("cpp", "example.cpp")]:
        (tmp_path / name).write_text(re.search(f"```{language}\n(.*?)```", page, re.S)[1])
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "build")
    assert run(tmp_path / "build/example").stdout.split() == ["166666713", "5206"]


def test_the_checker_is_installed_with_its_manual_page(prefix):
    checked = run(prefix / "bin/hashlife-check", ROOT / "tests/cli/stored/certificate-1-ash.json")
    assert "From generation 1103," in checked.stdout
    page = run("groff", "-man", "-ww", "-Tascii", prefix / "share/man/man1/hashlife-check.1")
    assert page.stderr == ""


def test_the_manual_page_has_every_option_and_no_warning(prefix):
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix / "share/man/man1/hashlife.1")
    assert page.stderr == ""
    for command in ["run", "analyse", "render", "search"]:
        options = re.findall(r"--[a-z-]+", run(prefix / "bin/hashlife", command, "--help").stdout)
        section = page.stdout.split(f"\n   hashlife {command}")[1].split("\n   hashlife ")[0]
        assert {option for option in options if option not in section} == {"--help"}


COMPLETIONS = [
    ("an", "analyse"),
    ("run --checkpoint-e", "--checkpoint-every"),
    ("analyze r-p", "r-pentomino"),
    ("run acorn --format macro", "macrocell"),
    ("run acorn -o mi", "mine.rle"),
    ("info mi", "mine.rle"),
    ("search --perturb mi", "mine.rle"),
]


@pytest.mark.parametrize(("typed", "completed"), COMPLETIONS)
def test_bash_completes(prefix, tmp_path, typed, completed):
    (tmp_path / "mine.rle").touch()
    script = """source "$0"; COMP_WORDS=(hashlife "$@"); COMP_CWORD=$#
        _hashlife hashlife "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    file = prefix / "share/bash-completion/completions/hashlife"
    assert run("bash", "-c", script, file, *typed.split(), cwd=tmp_path).stdout == completed + "\n"


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian")
def test_the_debian_package_runs_and_declares_each_library_that_it_loads(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("hashlife_*.deb")
    run("dpkg-deb", "--extract", package, tmp_path)
    program = tmp_path / "usr/bin/hashlife"
    assert "1,103" in run(program, "analyse", "r-pentomino", cwd=tmp_path).stdout
    assert (tmp_path / "usr/share/man/man1/hashlife.1.gz").exists()
    assert "Usage" in run(tmp_path / "usr/bin/hashlife-check", "--help").stdout

    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    libraries = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", program).stdout)
    assert libraries
    for library in libraries:
        owners = re.findall(r"^[^:]+", run("dpkg", "--search", f"*/{library}").stdout, re.M)
        assert any(owner in depends for owner in owners), library
