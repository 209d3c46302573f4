"""Programs that were written against each release, and ran with it, run with this build."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("HASHLIFE_BUILD", HERE.parents[1] / "build")).resolve()
RELEASES = sorted(path.parent.name for path in HERE.glob("*/program.sh"))

pytestmark = pytest.mark.parametrize("release", RELEASES)

# These keys stay, but their values are words for people, or tell of the work that was done.
FREE = {"approximate", "comments", "generations_examined", "reason"}


def assert_kept(old, new, place):
    """Keys may be added, and what was null or unproven may now be known."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), place
        for key in old.keys() - FREE:
            assert_kept(old[key], new[key], f"{place}.{key}")
    elif isinstance(old, list):
        for i, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{place}[{i}]")
    elif old is not None and not (place.endswith(".proven") and not old):
        assert new == (pytest.approx(old) if isinstance(old, float) else old), place


def test_the_shell_program(release, tmp_path):
    printed = subprocess.check_output(
        ["sh", HERE / release / "program.sh"],
        env=os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"},
        cwd=tmp_path,
        text=True,
    )
    recorded = (HERE / release / "program.txt").read_text()
    lines = zip(recorded.splitlines(), printed.splitlines(), strict=True)
    for number, (old, new) in enumerate(lines, 1):
        read = json.loads if old.startswith("{") else str
        assert_kept(read(old), read(new), f"line {number}")


def test_the_python_program(release, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
    subprocess.check_call(
        [sys.executable, HERE / release / "program.py"], env=environment, cwd=tmp_path
    )


def test_the_cpp_program(release, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(program CXX)
        find_package(hashlife {release} REQUIRED)
        add_executable(program "{HERE / release / "program.cpp"}")
        target_link_libraries(program PRIVATE hashlife::hashlife)""")
    for command in [
        ["cmake", "--install", BUILD, "--prefix", "prefix"],
        ["cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}"],
        ["cmake", "--build", "build"],
        ["build/program"],
    ]:
        subprocess.check_call(command, cwd=tmp_path)
