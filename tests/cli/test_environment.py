"""The conventions of the shell and the desktop."""

import os
import pty
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("term", ["dumb", "xterm"])
def test_a_dumb_terminal_gets_no_escape_codes(hashlife, term):
    screen, device = pty.openpty()
    hashlife("render", "glider", "--play", "-g", 1, stdout=device, env=os.environ | {"TERM": term})
    shown = os.read(screen, 4096)
    os.close(device)
    os.close(screen)
    assert (b"\x1b" in shown) == (term != "dumb")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("./my browser", "{}"),
        ("./missing::'./my browser' --new", "--new|{}"),
        ("'./my browser' --app=%s 'a b':./missing", "--app={}|a b"),
    ],
)
def test_browser_may_be_a_list_of_commands(hashlife, setting, words):
    Path("my browser").write_text('#!/bin/sh\nIFS="|"\necho "$*" > opened\n')
    Path("my browser").chmod(0o755)
    os.mkfifo("opened")
    env = os.environ | {"BROWSER": setting}
    with subprocess.Popen(
        hashlife.command("view", "-q"), stdout=subprocess.PIPE, text=True, env=env
    ) as viewer:
        try:
            address = viewer.stdout.readline().strip()
            opened = subprocess.check_output(["cat", "opened"], text=True, timeout=120)
        finally:
            viewer.terminate()
    assert opened == words.format(address) + "\n"
