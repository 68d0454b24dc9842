"""The windows are what they claim to be, and notice each kind of fault."""

import pytest

from browsers.drivers import LAPTOP, PHONE
from browsers.window import eventually

PAGE = """<!doctype html><meta http-equiv="Content-Security-Policy" content="img-src 'none'">
<button onclick="{}">Go</button>"""
FAULTS = {
    "missing()": "Script error",
    "Promise.reject(new Error('No'))": "Rejected: No",
    "new Image().src = 'data:,'": "Breach of img-src",
    "this.style.width = '200vw'": "html overflows sideways",
}


def test_width_colours_and_focus(laptop, phone):
    seen = "return [innerWidth, matchMedia('(prefers-color-scheme: dark)').matches]"
    for window, device in ((laptop, LAPTOP), (phone, PHONE)):
        assert window.run(seen) == [device.width, device.dark]
        assert window.run("return document.hasFocus()")


@pytest.mark.parametrize(("script", "fault"), FAULTS.items())
def test_a_fault_fails_the_test(laptop, tmp_path, script, fault):
    (page := tmp_path / "faulty.html").write_text(PAGE.format(script))
    laptop.open(page.as_uri())
    with pytest.raises(RuntimeError, match=fault):
        laptop.tap("Go")
        eventually(laptop.check, "a fault")
    laptop.driver.get("about:blank")
    laptop.faults.clear()
