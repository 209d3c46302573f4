"""The conventions of the shell and the desktop."""

import os
import pty

import pytest


@pytest.mark.parametrize("term", ["dumb", "xterm"])
def test_a_dumb_terminal_gets_no_escape_codes(hashlife, term):
    screen, device = pty.openpty()
    hashlife("render", "glider", "--play", "-g", 1, stdout=device, env=os.environ | {"TERM": term})
    shown = os.read(screen, 4096)
    os.close(device)
    os.close(screen)
    assert (b"\x1b" in shown) == (term != "dumb")
