import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes over a second, so tools/test --quick omits it")


class Program:
    """The built hashlife, run as a user would run it."""

    path = str(Path(os.environ.get("HASHLIFE", ROOT / "build/hashlife")).absolute())

    def __call__(self, *words, code=0, stdin="", **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            self.command(*words),
            input=stdin,
            stderr=subprocess.PIPE,
            text=True,
            timeout=300,
            check=False,
            **options,
        )
        assert done.returncode == code, done.stderr
        return done

    def command(self, *words):
        return [self.path, *map(str, words)]

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)


class Checker(Program):
    """The built hashlife-check."""

    path = Program.path + "-check"

    def accepts(self, certificate):
        return self("-", stdin=json.dumps(certificate)).stdout

    def rejects(self, certificate):
        done = self("-", stdin=json.dumps(certificate), code=1)
        assert done.stdout == ""
        return done.stderr


@pytest.fixture
def checker():
    return Checker()


@pytest.fixture
def hashlife(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Program()
