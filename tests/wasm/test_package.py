"""What the npm package does by other means than the native program. HASHLIFE names it."""

import contextlib
import gzip
import json
import os
import pty
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

HASHLIFE = Path(os.environ["HASHLIFE"])
PACKAGE = HASHLIFE.resolve().parent
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
SEARCH = ["search", "--soups", "1e9", "--seed", "1", "--database", "s.db"]
PIPE = subprocess.PIPE


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, code=0, stdin=b"", program=HASHLIFE):
    done = subprocess.run(
        [program, *words], input=stdin, capture_output=True, timeout=300, check=False
    )
    assert done.returncode == code, done.stderr
    return done


def answer(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def sizes_of(names):
    """A file may go while it is looked at."""
    for path in Path().glob(names):
        with contextlib.suppress(FileNotFoundError):
            yield path.stat().st_size


def wait_for(name, process):
    while not list(Path().glob(name)):
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(timeout=0.02)


def test_the_main_job_runs_outside_the_checkout():
    assert Path(__file__).resolve().parents[2] not in PACKAGE.parents
    assert answer("run", "gosper-glider-gun", "-g", "1e9")["population"] == 166_666_713


def test_a_proof_is_saved_and_checked():
    assert (
        b"generation 1,103 with 116" in run("analyse", "r-pentomino", "--certificate", "c").stdout
    )
    checker = f"{HASHLIFE}-check"
    assert b"Proven" in run("-", stdin=Path("c").read_bytes(), program=checker).stdout
    assert b"not JSON" in run("-", stdin=b"{", program=checker, code=2).stderr


def test_the_viewer_is_refused_by_name():
    assert b"'view' is not in the package" in run("view", "--port", "8000", code=2).stderr


def test_each_library_reads_or_writes_its_files():
    with zipfile.ZipFile("é.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("g.rle", ("#N Planeur à é\n" + GLIDER).encode("utf-16"))
    run("convert", "é.zip", "g.rle.gz")
    assert gzip.decompress(Path("g.rle.gz").read_bytes()).decode().startswith("#N Planeur à é\n")
    assert (
        "#N €\n" in run("convert", "-", "-", stdin=b"#N \x80\n" + GLIDER.encode()).stdout.decode()
    )
    for kind, magic in [("png", b"\x89PNG\r\n\x1a\n"), ("gif", b"GIF89a")]:
        run("render", "glider", "-o", f"g.{kind}")
        assert Path(f"g.{kind}").read_bytes().startswith(magic)


def test_megabytes_pass_through_pipes():
    run("random", "2000x2000", "--seed", "1", "-o", "soup.rle")
    soup = Path("soup.rle").read_bytes()
    assert run("convert", "-", "-", stdin=gzip.compress(soup, 1)).stdout == soup


def test_one_pipe_is_read_after_another():
    script = """"$0" info --json <(echo 'o!') <(echo '2o!') <(echo '3o!') <(echo '4o!')"""
    lines = run("-c", script, HASHLIFE, program="bash").stdout.splitlines()
    assert [json.loads(line)["population"] for line in lines] == [1, 2, 3, 4]


def test_output_to_a_descriptor_is_refused_with_the_cause():
    script = '"$0" convert glider /dev/fd/3 --format rle 3>g.rle'
    assert b"Not supported" in run("-c", script, HASHLIFE, program="bash", code=1).stderr


def test_a_terminal_is_given_all_the_output_in_order():
    Path("g.rle").write_text("#N Planeur à €\n" + GLIDER, encoding="utf-8")
    words = ["info", *["g.rle"] * 200, "--json"]
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([HASHLIFE, *words], stdout=terminal) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # That is how a terminal ends.
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert process.returncode == 0
    assert shown.replace(b"\r", b"") == run(*words).stdout


def test_the_deepest_tree_fits_the_stack():
    assert b" 5\n" in run("run", "glider", "-g", "2^100000").stdout
    assert b"Population" in run("run", "gosper-glider-gun", "-g", "2^5000").stdout


def test_memory_runs_out_with_a_clear_error():
    assert b"raise --memory" in run("random", "99999x99999", "--memory", "32M", code=1).stderr


def test_a_limit_beyond_32_bits_does_not_wrap_round():
    assert answer("run", "acorn", "-g", "6000", "--memory", "4G")["population"] == 633


def test_the_timeout_ends_a_wait_for_input():
    with subprocess.Popen([HASHLIFE, "run", "-", "-g", "1", "--timeout", "0.1"], stdin=PIPE) as it:
        assert it.wait(timeout=120) == 3


def test_ctrl_c_ends_a_save_to_a_pipe_that_nobody_reads():
    os.mkfifo("pipe")
    words = [HASHLIFE, "run", "gosper-glider-gun", "-g", "1e8", "--json", "-o", "pipe"]
    with subprocess.Popen(words, stdout=PIPE) as process, Path("pipe").open():
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=120)[0]
    assert process.returncode == 130
    assert json.loads(printed)["generation"] == 10**8


def test_ctrl_c_stops_a_run_at_a_whole_generation():
    words = [HASHLIFE, "run", "acorn", "--rule", "B2/S", "-g", "1e9", "--checkpoint", "c.mc"]
    with subprocess.Popen([*words, "--json"], stdout=PIPE) as process:
        wait_for("c.mc", process)
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=120)[0]
    assert process.returncode == 130
    assert json.loads(printed)["generation"] == answer("info", "c.mc")["generation"]


def test_an_abandoned_save_leaves_no_temporary_file():
    run("run", "gosper-glider-gun", "-g", "1e8", "-o", "gun.mc")
    with subprocess.Popen([HASHLIFE, "convert", "gun.mc", "gun.rle"]) as process:
        while not any(size > 0 for size in sizes_of(".hashlife-*")):
            assert process.poll() is None
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert os.listdir() == ["gun.mc"]


def test_a_database_has_one_search_at_a_time_and_outlasts_a_kill():
    with subprocess.Popen([HASHLIFE, *SEARCH], stdout=PIPE) as first:
        try:
            wait_for("s.db.lock", first)
            second = run(*SEARCH, code=1)
        finally:
            first.kill()
    assert b"s.db" in second.stderr
    run(*SEARCH, "--timeout", "0.1", code=3)
    assert not Path("s.db.lock").exists()


def test_the_paths_of_windows_come_back_as_they_went():
    script = rf"""
        import * as it from {json.dumps((PACKAGE / "windows.js").as_uri())};
        const folder = it.folderFromWindows("C:\\work");
        const paths = it.wordsFromWindows(["a\\b.rle", "D:\\a\\b.rle", "D:"]);
        const share = it.folderFromWindows("\\\\server\\share");
        const absolute = [...paths.map((path) => `${{folder}}/${{path}}`), share];
        console.log(folder, ...[...paths.slice(0, 2), ...absolute].map(it.pathForWindows));
    """
    assert run("--input-type=module", "-e", script, program="node").stdout.decode().split() == [
        *("/C:/work", "a/b.rle", "D:/a/b.rle"),
        *("C:/work/a/b.rle", "D:/a/b.rle", "D:/", "//server/share"),
    ]


def test_a_seed_keeps_its_backslashes_on_windows():
    words = ["--seed", "a\\b", "--seed=a\\b", "soup:a\\b", "a\\b"]
    script = f"""
        import {{ wordsFromWindows }} from {json.dumps((PACKAGE / "windows.js").as_uri())};
        console.log(...wordsFromWindows({json.dumps(words)}));
    """
    given = run("--input-type=module", "-e", script, program="node").stdout.decode().split()
    assert given == [*words[:-1], "a/b"]
