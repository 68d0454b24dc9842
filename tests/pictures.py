"""Take the pictures of the pages and the prompt again: `make pictures`."""

import sys
import tempfile
from contextlib import contextmanager
from html import escape
from io import BytesIO
from itertools import groupby, takewhile
from pathlib import Path

import pexpect
import pyte
from PIL import Image
from playwright.sync_api import expect

from support.browser import chromium, find_chromium
from support.process import COMMAND, Sandlog
from support.screens import HANDSET, LAPTOP, Screen
from support.server import Server
from support.table import FIXTURES, ROOT

COLUMNS, ROWS, GUTTER = 108, 35, 20
INK, PAPER = "#e6e1d6", "#1c1a17"
COLOURS = {"brown": "#e5c07b", "cyan": "#6cc7d1", "red": "#f5948a", "green": "#84cf9b"}


def replay_picture(browser, sandlog, path):
    page_file = sandlog.folder / "replay.html"
    sandlog("import", FIXTURES / "blood-on-the-sand.jsonl")
    sandlog("report", "--format", "html", "-o", page_file)
    finisher = next(line["seq"] for line in sandlog.json("log") if line["label"] == "finisher")
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(f"{page_file.as_uri()}#{finisher}")
    page.locator(".chapter:has([aria-current])").evaluate(
        "(chapter) => scrollBy(0, chapter.getBoundingClientRect().top - 24)"
    )
    page.screenshot(path=path)


def take_up_blood_on_the_sand(sandlog):
    """It stops in the second round, just before Deal's critical hit."""
    script = (FIXTURES / "blood-on-the-sand.fight").read_text().splitlines()
    sandlog.script("\n".join(takewhile(lambda line: "left-dagger roll=12" not in line, script)))


@contextmanager
def serving(sandlog):
    take_up_blood_on_the_sand(sandlog)
    server = Server(sandlog)
    try:
        yield server
    finally:
        server.stop()


def aim_at_a_wild_man(screen):
    screen.token("WM3")
    expect(screen(".chances")).to_contain_text("hit")


def still(screen):
    screen.is_idle()
    expect(screen("#undo[aria-disabled=true], .dock [aria-disabled=true]")).to_have_count(0)
    return Image.open(BytesIO(screen.page.screenshot(animations="disabled")))


def referee_picture(browser, sandlog, path):
    with serving(sandlog) as server:
        referee = Screen(browser, server.referee.link, LAPTOP)
        referee.token("Deal")
        aim_at_a_wild_man(referee)
        still(referee).save(path)


def phones_picture(browser, sandlog, path):
    with serving(sandlog) as server:
        server.referee.ok("open", {"odds": True})
        deal = Screen(browser, server["Deal"].link, HANDSET)
        aim_at_a_wild_man(deal)
        attack = still(deal)
        deal.tap("Attack WM3 with the left dagger", "12")
        deal.button("Extra damage").wait_for()
        choice = still(deal)
        server["Deal"].answer("extra-damage")
        server.referee.do("next movement")
        keendo = Screen(browser, server["Keendo"].link, HANDSET, color_scheme="dark")
        reach = keendo(".reach").first.bounding_box()
        keendo.page.touchscreen.tap(reach["x"] + reach["width"] - 12, reach["y"] + 90)
        move = still(keendo)
    step = move.width + GUTTER
    row = Image.new("RGB", (3 * step + GUTTER, move.height + 2 * GUTTER), "#8c8577")
    for n, phone in enumerate((move, attack, choice)):
        row.paste(phone, (GUTTER + n * step, GUTTER))
    row.save(path)


def prompt_picture(browser, sandlog, path):
    take_up_blood_on_the_sand(sandlog)
    with Session(sandlog) as session:
        session.type("", until="nothing owed")
        session.type("attack Deal WM3 with=left-dagger\r", until="Deal owes 2d6")
        session.type("12\r", until="Deal owes a choice")
        session.type("choose Deal ", until="> choose Deal")
        session.settle()
        rows = [session.screen.buffer[y] for y in range(ROWS)]
    page = browser.new_page()
    page.set_content(
        f'<div id="screen" style="width: {COLUMNS}ch; padding: 14px;'
        f" background: {PAPER}; white-space: pre; font: 15px/20px 'DejaVu Sans Mono', monospace\">"
        f"{''.join(map(_row, rows))}</div>"
    )
    page.locator("#screen").screenshot(path=path)


class Session:
    """`sandlog play` in a pseudo-terminal, and the screen that it draws there."""

    def __init__(self, sandlog):
        env = sandlog.env | {"TERM": "xterm-256color"}
        self._child = pexpect.spawn(
            COMMAND, ["play"], cwd=sandlog.folder, env=env, dimensions=(ROWS, COLUMNS)
        )
        self.screen = pyte.Screen(COLUMNS, ROWS)
        # The prompt draws its bar only once it has been told where the cursor is.
        self.screen.write_process_input = self._child.send
        self._stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.close(force=True)

    def type(self, keys, until):
        self._child.send(keys)
        while not any(until in line for line in self.screen.display):
            if not self._read(timeout=30):
                sys.exit("\n".join([f"The prompt never showed {until!r}:", *self.screen.display]))

    def settle(self):
        while self._read(timeout=2):
            pass

    def _read(self, timeout):
        try:
            self._stream.feed(self._child.read_nonblocking(65536, timeout))
        except pexpect.TIMEOUT:
            return False
        return True


def _row(cells):
    runs = groupby((cells[x] for x in range(COLUMNS)), _style)
    spans = (
        f'<span style="{style}">{escape("".join(cell.data for cell in run))}</span>'
        for style, run in runs
    )
    return f'<div style="display: flex">{"".join(spans)}</div>'


def _style(cell):
    ink, paper = _colour(cell.fg, INK), _colour(cell.bg, PAPER)
    if cell.reverse:
        ink, paper = paper, ink
    return f"color: {ink}; background: {paper}; font-weight: {700 if cell.bold else 400}"


def _colour(name, default):
    """pyte gives a name for each of the first sixteen colours, and hex digits for the rest."""
    if name == "default":
        return default
    return f"#{name}" if set(name) <= set("0123456789abcdef") else COLOURS.get(name, name)


def main():
    if not find_chromium():
        sys.exit("The pictures need Chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for take in (replay_picture, prompt_picture, referee_picture, phones_picture):
            name = take.__name__.removesuffix("_picture")
            path = ROOT / "docs" / f"{name}.png"
            take(browser, Sandlog(Path(folder)).elsewhere(name), path)
            Image.open(path).convert("RGB").quantize(
                256, Image.Quantize.MAXCOVERAGE, kmeans=3
            ).save(path, optimize=True)
            print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
