"""Finds or builds the other hashlife that this one is measured against."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import BenchmarkError

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build/peers"


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchmarkError(f"{' '.join(words)} failed:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout.strip()


def build_commit(commit: str, binary: Path) -> None:
    """Keeps only the program, and only once it is whole."""
    print(f"benchmark: building {commit[:12]}, which takes a few minutes", file=sys.stderr)
    binary.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        archive, source, build = (Path(folder, name) for name in ["source.tar", "source", "build"])
        output_of("git", "archive", "--output", archive, commit)
        shutil.unpack_archive(archive, source)
        output_of("cmake", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Release")
        output_of("cmake", "--build", build, "--target", "hashlife", "-j", os.cpu_count() or 1)
        (build / "hashlife").replace(binary)


def peer_binary(peer: str) -> Path:
    """The program at that path if there is one, and else a build of the commit that it names."""
    if Path(peer).is_file():
        if not os.access(peer, os.X_OK):
            raise BenchmarkError(f"{peer} is not a program")
        return Path(peer).resolve()
    try:
        commit = output_of("git", "rev-parse", "--verify", "--end-of-options", f"{peer}^{{commit}}")
    except BenchmarkError:
        raise BenchmarkError(f"{peer} is neither a program nor a commit") from None
    binary = CACHE / commit / "hashlife"
    if not binary.exists():
        build_commit(commit, binary)
    return binary
