import os
import pty
import signal
import subprocess
import xml.etree.ElementTree as ET
from html.parser import HTMLParser
from pathlib import Path
from re import findall

import pytest
from PIL import Image, ImageSequence

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "#N <script>&\"'\n#C </p><script>\nx = 3, y = 3\nb2o$2o$bo!"


def live_cells(hashlife, *words, origin=(0, 0)):
    text = hashlife("run", *words, "-o", "-", "--format", "life106").stdout
    pairs = (map(int, line.split()) for line in text.splitlines()[1:])
    return {(x - origin[0], y - origin[1]) for x, y in pairs}


def cells_in(image, size):
    grey = image.convert("L")
    background = max(range(256), key=grey.histogram().__getitem__)
    columns, rows = grey.width // size, grey.height // size
    return {
        (x, y)
        for x in range(columns)
        for y in range(rows)
        if abs(grey.getpixel((x * size + size // 2, y * size + size // 2)) - background) > 50
    }


@pytest.mark.parametrize("options", [[], ["--grid"], ["--theme", "dark", "--grid"]])
def test_a_png_shows_exactly_the_cells(hashlife, options):
    area = ["--area", "-40,-35,70,60", "--cell-size", 5]
    hashlife("render", "acorn", "-g", 150, *area, *options, "-o", "a.png")
    cells = live_cells(hashlife, "acorn", "-g", 150, origin=(-40, -35))
    assert cells_in(Image.open("a.png"), 5) == {
        (x, y) for x, y in cells if 0 <= x < 70 and 0 <= y < 60
    }


def test_an_svg_shows_exactly_the_cells_and_keeps_its_title_as_text(hashlife):
    hashlife("render", "-", "-g", 50, "--area", "-40,-40,80,80", "-o", "a.svg", stdin=HOSTILE)
    svg = ET.parse("a.svg")
    runs = findall(r"M(\d+) (\d+)h(\d+)", svg.find(f"{SVG}path").get("d"))
    drawn = {(int(x) + i, int(y)) for x, y, length in runs for i in range(int(length))}
    assert drawn == live_cells(hashlife, "r-pentomino", "-g", 50, origin=(-40, -40))
    assert svg.find(f"{SVG}title").text == "<script>&\"'"


@pytest.mark.parametrize("level", [1, 3, 5, 6])
def test_zoomed_out_a_pixel_is_lit_exactly_if_it_has_cells(hashlife, level):
    side = 40 << level
    area = f"{-side // 2},{1 - side // 2},{side},{side}"
    hashlife("render", "acorn", "-g", 4000, "--area", area, "--size", 41, "-o", "a.png")
    cells = live_cells(hashlife, "acorn", "-g", 4000, origin=(-side // 2, 1 - side // 2))
    expected = {(x >> level, y >> level) for x, y in cells if 0 <= x < side and 0 <= y < side}
    assert cells_in(Image.open("a.png"), 1) == expected


def test_a_thin_stream_stays_visible_at_any_distance(hashlife):
    hashlife("render", "gosper-glider-gun", "-g", "1e100", "-o", "a.png")
    lit = cells_in(Image.open("a.png"), 1)
    assert len(lit) > 300 and all(abs(x - y) <= 2 for x, y in lit)


def test_a_gif_of_a_torus_has_every_generation(hashlife):
    hashlife("random", "25x25", "--seed", 3, "--density", 0.3, "-o", "seed.csv")
    seed = ["seed.csv", "--torus", "25x25"]
    hashlife("render", *seed, "-g", 40, "--step", 2, "--fps", 10, "--cell-size", 3, "-o", "a.gif")
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open("a.gif"))]
    assert [frame.info["duration"] for frame in frames] == [100] * 21
    for number, frame in enumerate(frames):
        assert cells_in(frame, 3) == live_cells(
            hashlife, *seed, "-g", 2 * number, origin=(-12, -12)
        )


@pytest.mark.slow
def test_a_following_camera_stays_with_a_glider(hashlife):
    for options, side in [(["--follow"], 5), ([], 105)]:
        hashlife(
            "render", "glider", "-g", 400, "--step", 5, "--cell-size", 1, *options, "-o", "a.gif"
        )
        gif = Image.open("a.gif")
        assert gif.size == (side, side)
        assert {len(cells_in(frame, 1)) for frame in ImageSequence.Iterator(gif)} == {5}


def test_the_terminal_gets_half_blocks(hashlife):
    assert hashlife("render", "glider").stdout == "  ▄\n ▄▄█\n\nGeneration 0, population 5\n"
    assert "scale 1:" in hashlife("render", "gosper-glider-gun", "-g", "1e9").stdout


def test_playing_restores_the_terminal_on_ctrl_c(hashlife):
    terminal, device = pty.openpty()
    with subprocess.Popen(hashlife.command("render", "acorn", "--play"), stdout=device) as process:
        seen = b""
        while b"Generation 3," not in seen:
            seen += os.read(terminal, 65536)
        process.send_signal(signal.SIGINT)
        while b"\x1b[?25h\x1b[?1049l" not in seen:
            seen += os.read(terminal, 65536)
    os.close(terminal)
    os.close(device)
    assert seen.startswith(b"\x1b[?1049h") and process.returncode == 130


def test_an_absurd_picture_is_refused(hashlife):
    words = ["render", "gosper-glider-gun", "-g", "1e9", "--cell-size", 2, "-o", "a.png"]
    assert "too large" in hashlife(*words, code=2).stderr


@pytest.mark.parametrize("command", [["analyse"], ["analyse", "--log"], ["series", "-g", 90000]])
def test_a_plot_keeps_its_extremes_and_marks_the_events(hashlife, command):
    hashlife(*command, "r-pentomino", "--plot", "a.svg")
    svg = ET.parse("a.svg")
    texts = [text.text for text in svg.iter(f"{SVG}text")]
    assert {"peak 319 at 821", "settles at 1,103", "Generation", "Population"} <= set(texts)
    assert len(svg.findall(f"{SVG}path[@class='release']")) == 6
    points = [point.split(",") for point in svg.find(f"{SVG}polyline").get("points").split()]
    assert len(points) < 4000
    assert min(float(y) for _, y in points) == float(svg.find(f"{SVG}circle").get("cy"))


def test_a_report_stands_alone_and_keeps_names_as_text(hashlife):
    hashlife("analyse", "-", "--report", "a.html", stdin=HOSTILE)
    tags, attributes, texts = [], set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, pairs: (tags.append(tag), attributes.update(dict(pairs)))
    parser.handle_data = texts.append
    parser.feed(Path("a.html").read_text())
    assert "script" not in tags and not attributes & {"src", "href"}
    assert tags.count("svg") == 2 + 1 + 7
    assert {"<script>&\"'", "8 × block", "699"} <= set(texts)  # noqa: RUF001


def test_a_report_frames_the_ash_without_a_large_ship(hashlife):
    weekender = "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o"
    figures = []
    for gap in [100, 1000]:
        hashlife("analyse", f"{weekender}{gap}$2o$o!", "--report", "a.html")
        figures.append(Path("a.html").read_text().split("<figure>")[2].split("</figure>")[0])
    assert "as far as the ash reaches" in figures[0]
    assert len({findall('viewBox="[^"]*"', figure)[0] for figure in figures}) == 1


@pytest.mark.parametrize("shift", [2**28 - 9, -(2**29) - 9, 2**40 - 9, -(2**40), 3**200])
def test_a_picture_is_the_same_wherever_the_pattern_lies(hashlife, shift):
    hashlife("random", "20x20", "--seed", 1, "-o", "near.mc")
    hashlife("convert", "near.mc", "far.mc", "--shift", f"{shift},{-shift}")
    assert hashlife("render", "far.mc").stdout == hashlife("render", "near.mc").stdout


def test_a_picture_of_several_bands_has_every_cell_in_place(hashlife):
    hashlife("random", "40x400", "--seed", 1, "-o", "a.csv")
    hashlife("render", "a.csv", "--area", "0,0,30000,400", "--cell-size", 1, "-o", "a.png")
    drawn = [int(index != 0) for index in Image.open("a.png").crop((0, 0, 40, 400)).tobytes()]
    assert drawn == [int(cell) for cell in Path("a.csv").read_text() if cell in "01"]
