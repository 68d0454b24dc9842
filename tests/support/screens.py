"""The served pages, worked as a person would: by what is written on them."""

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
HANDSET = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}

# A player's page salts its rolls, so a fixed seed alone does not fix the dice. Only a salt is drawn
# as bytes. The keys of writes stay random, since no two pages may share one.
_COUNTED_SALTS = """(() => {
  const random = crypto.getRandomValues.bind(crypto);
  let salts = 0;
  crypto.getRandomValues = (to) => (to instanceof Uint8Array ? to.fill(++salts) : random(to));
})();"""

expect.set_options(timeout=30_000)


class Screen:
    """A link in a context of its own. A script error, or a request to anywhere else, is a fault."""

    def __init__(self, browser, link, device, script=None, **options):
        self.faults, self._touch = [], device.get("has_touch")
        self.page = page = browser.new_context(**device, **options).new_page()
        page.add_init_script(_COUNTED_SALTS)
        if script:
            page.add_init_script(script)
        own = (link, "data:", "blob:")
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda m: "Security Policy" in m.text and self.faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(own) or self.faults.append(r.url))
        page.goto(link)

    def close(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]
        self.page.context.close()
        assert self.faults == []

    def __call__(self, selector):
        return self.page.locator(selector)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def front(self):
        """The dialog, if one is open, and else the page."""
        return self.dialog if self.dialog.count() else self.page

    def button(self, name, within=None):
        return (within or self.front).get_by_role("button", name=name, exact=True)

    def touch(self, locator, **options):
        (locator.tap if self._touch else locator.click)(**options)

    def tap(self, *names):
        for name in names:
            self.touch(self.button(name))

    def token(self, who):
        self.touch(self(f'#field .token[data-who="{who}"] .body'), force=False)

    def fill(self, blanks):
        """Fill in blanks by their labels. True ticks a box."""
        for label, value in blanks.items():
            title = self.page.get_by_text(label, exact=True)
            blank = self.front.locator("label, [role=radiogroup]").filter(has=title).first
            control = blank.locator("input, select").first
            control.wait_for(state="attached")
            if not control.is_visible():
                self.touch(self.front.get_by_text("More options"))
            if value is True:
                control.check()
            elif blank.get_attribute("role"):
                self.touch(blank.locator(f'input[value="{value}"]'))
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))

    def modify(self, amount, name=""):
        """Fill in the first row of modifiers, on a card or in a dialog."""
        row = self(".amounts > .row:visible").first
        row.get_by_label("For what").fill(name)
        row.get_by_label("How much").fill(amount)

    def submit(self, name):
        """Tap a dialog's last button, and see the dialog go."""
        title = self.dialog.get_attribute("aria-label")
        self.tap(name)
        expect(self.page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)

    def type(self, line):
        self("#line").fill(line)
        self("#line").press("Enter")

    def shows(self, scene):
        """Wait until the page has drawn a scene, and knows what can be done in it."""
        fight, entries = scene["fight"], scene["entries"]
        self(f'main[data-fight="{fight}"][data-entries="{entries}"]').wait_for()
        self.is_idle()

    def is_idle(self):
        expect(self("#actions[aria-busy=true]")).to_have_count(0)

    def download(self, name):
        with self.page.expect_download() as download:
            self.tap(name)
        return download.value
