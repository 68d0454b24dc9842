"""A browser's window, worked with real clicks and keys, by the roles and words on its page."""

import time
from io import BytesIO
from pathlib import Path

from PIL import Image
from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select

PATIENCE = 30
_LOCATE, _WATCH = ((Path(__file__).parent / name).read_text() for name in ("locate.js", "watch.js"))
_NOT_YET = (
    AssertionError,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)


def retried(attempt):
    """Give the result of the first attempt that the page is ready for."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except _NOT_YET:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def eventually(read, expected):
    def compare():
        found = read()
        assert found == expected, f"{found!r} is not {expected!r}"

    retried(compare)


class Window:
    """A script error, a breach of the page's policy or sideways overflow fails the next step."""

    def __init__(self, driver, downloads):
        self.driver, self.run, self.faults = driver, driver.execute_script, []
        self._downloads = downloads

    def check(self):
        """The first call on a page also starts to watch it."""
        faults = self.run(f"return (\n{_WATCH})()") + self.faults
        self.faults.clear()
        if faults:
            # Not an AssertionError, which would be tried again.
            raise RuntimeError("\n".join(faults))

    def open(self, address):
        self.leave()
        self.driver.get(address)
        self.check()

    def leave(self):
        self.driver.switch_to.default_content()
        try:
            self.check()
        finally:
            self.driver.get("about:blank")

    def reload(self):
        self.check()
        self.driver.refresh()
        self.check()

    def enter_frame(self):
        self.driver.switch_to.frame(0)
        self.check()

    def all(self, what, words=None):
        """Give what is in sight and in front. `what` is a role that locate.js knows, or CSS."""
        return self.run(f"return (\n{_LOCATE})(...arguments)", what, words)

    def _first(self, what, words=None):
        found = self.all(what, words)
        assert found, f"There is no {what} {words or ''} in:\n{self._text('body')}"
        return found[0]

    def _text(self, what):
        texts = "return [...arguments].map((each) => each.innerText ?? each.textContent)"
        return "\n".join(self.run(texts, *self.all(what)))

    def find(self, what, words=None):
        return retried(lambda: self._first(what, words))

    def shows(self, words, within="body"):
        def look():
            text = self._text(within)
            assert words in text, f"{words!r} is not in {within}:\n{text}"

        retried(look)
        self.check()

    def lacks(self, what, words=None):
        eventually(lambda: self.all(what, words), [])

    def _reach(self, what, words):
        element = self._first(what, words)
        assert not self.run(_IS_HELD, element), f"The {what} {words or ''} is disabled."
        self.run(_UNCOVER, element)
        return element

    def click(self, what, words=None):
        retried(lambda: self._reach(what, words).click())
        self.check()

    def click_at(self, what, right=0, down=0):
        """Click whatever is at so many pixels from an element's centre."""

        def click():
            pointer = ActionChains(self.driver, duration=0)
            pointer.move_to_element_with_offset(self._reach(what, None), right, down)
            pointer.click().perform()

        retried(click)
        self.check()

    def tap(self, *buttons):
        for words in buttons:
            self.click("button", words)

    def token(self, who):
        self.click_at(f'.token[data-who="{who}"] .body')

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        self.check()

    def fill(self, blanks):
        """Type in blanks, or choose in them, by their labels."""
        for label, value in blanks.items():
            if (blank := self.find("blank", label)).tag_name == "select":
                Select(blank).select_by_visible_text(value)
            else:
                self.click("blank", label)
                self.run("arguments[0].select()", blank)
                self.press(str(value))

    def has_focus(self, what, words=None):
        eventually(lambda: self.driver.switch_to.active_element in self.all(what, words), True)

    def picture(self):
        return Image.open(BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def download(self, button, suffix):
        def saved():
            return {path for path in self._downloads.glob(f"*{suffix}") if path.stat().st_size}

        before = saved()
        self.tap(button)
        eventually(lambda: len(saved() - before), 1)
        return (saved() - before).pop()


_IS_HELD = "return arguments[0].matches(':disabled, [aria-disabled=true]')"
# WebDriver scrolls only to an edge, where a sticky bar may cover the element.
_UNCOVER = """
const [element] = arguments;
function isClear() {
  const { x, y, width, height } = element.getBoundingClientRect();
  const front = document.elementFromPoint(x + width / 2, y + height / 2);
  return (element.closest("svg") ?? element).contains(front);
}
if (!isClear()) element.scrollIntoView({ block: "center" });
if (!isClear()) scrollBy(0, innerHeight / 4);
"""
