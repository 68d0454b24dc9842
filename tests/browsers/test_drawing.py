"""What the browsers draw in different ways: text and the focus in SVG."""

import pytest
from PIL import ImageChops
from selenium.webdriver import Keys

from browsers.window import retried
from sandlog.cli.web.page import replay_page
from support import ROOT, play_fixture
from support.crowded_fields import CROWDS, crowded
from support.simulating import DUELS

MEASURE = (ROOT / "tests/cli/web/measure.js").read_text()
BOX = "const b = arguments[0].getBoundingClientRect(); return [b.left, b.top, b.right, b.bottom]"
# Pixels round a shape that are looked at, and a change of shade that only smoothing makes.
MARGIN, FAINT = 12, 50
UPSET = "attack A B roll=3\nattack B A roll=11\nnext round\nend\n"
HALL = """
fight Hall rules=virtual-illusions
join Ana side=a dodge=10 area=hall
join Bo side=b dodge=10 area=gallery
"""


def has_a_ring(window, stop, shape):
    """Tab to `stop`. What changes in its drawing when it loses the focus must fit `shape`."""
    element = window.find(stop)
    for _ in range(40):
        if window.driver.switch_to.active_element != element:
            window.press(Keys.TAB)
    window.has_focus(stop)
    focused, box = window.picture(), window.run(BOX, window.find(shape))
    window.run("arguments[0].blur()", element)
    left, top, right, bottom = (round(edge) for edge in box)
    near = (left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN)
    ring = (MARGIN, MARGIN, MARGIN + right - left, MARGIN + bottom - top)

    def compare():
        difference = ImageChops.difference(focused, window.picture()).crop(near).convert("L")
        changed = difference.point(lambda level: level > FAINT and 255).getbbox()
        assert changed, "The focus does not show."
        assert changed == pytest.approx(ring, abs=6)

    retried(compare)


def test_the_focus_shows_on_a_token_and_on_a_zone(serve, laptop):
    laptop.open(serve(HALL)["Ana"].link)
    has_a_ring(laptop, ".zone.open", ".zone.open .ground")
    has_a_ring(laptop, ".token[data-who=Ana]", ".token[data-who=Ana] .hit")


def test_the_focus_shows_on_the_turning_point(sandlog, laptop):
    sandlog.script(DUELS["dying-sun"].script + UPSET)
    sandlog("report", "--format", "html", "--chances", "-o", "replay.html")
    laptop.open((sandlog.folder / "replay.html").as_uri())
    has_a_ring(laptop, "#chances a", "#chances a .hit")


def test_the_text_of_a_chart_keeps_its_proportions_when_scaled(phone, tmp_path):
    (page := tmp_path / "replay.html").write_bytes(replay_page(play_fixture("acme-ranges").engine))
    phone.open(page.as_uri())
    lengths = """
    const [text] = arguments;
    return [400, 340, 300].map((width) => {
      text.ownerSVGElement.style.width = `${width}px`;
      text.getBoundingClientRect();
      return text.getComputedTextLength();
    });"""
    plain, *scaled = phone.run(lengths, phone.find("#chart text", "Ticks"))
    assert scaled == pytest.approx([plain, plain], rel=0.02)


def test_no_labels_collide_in_a_crowd(phone, tmp_path):
    faults = {}
    for name in CROWDS:
        (page := tmp_path / f"{name}.html").write_bytes(replay_page(crowded(name).engine))
        phone.open(page.as_uri())
        phone.press(Keys.END)
        faults[name] = phone.run(f"return (\n{MEASURE})(arguments[0])", phone.find("#field"))
    assert {name: found for name, found in faults.items() if found} == {}
