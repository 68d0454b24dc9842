"""The pages work in Safari 15.0, Chrome 88 and Firefox 89, and say so to anything older."""

import re

import pytest
from playwright.sync_api import expect

from support import ROOT, play_fixture
from support.old_browser import AS_SAFARI_14, AS_SAFARI_15

NEWER_SCRIPT = {
    "lookbehind": r"\(\?<[=!]",
    "array method": r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with)\(",
    "set method": r"\.(union|intersection|difference|isSubsetOf|isSupersetOf|isDisjointFrom)\(",
    "static method": r"\b(Object\.hasOwn|(Object|Map)\.groupBy|AbortSignal\.(timeout|any))\b",
    "global": r"\b(structuredClone|randomUUID|withResolvers|fromAsync|canParse)\b",
    "element method": r"\.(requestSubmit|checkVisibility|showPopover)\(",
    "ARIA reflection": r"\.aria[A-Z]",
    "static block": r"\bstatic\s*\{",
    "private member": r"\bthis\.#",
    "selector": r":has\(",
}
NEWER_STYLE = {
    "colour function": r"\b(color-mix|oklch|oklab|light-dark)\(",
    "selector": r":has\(|:modal\b",
    "at-rule": r"@(container|layer|scope|property|starting-style)\b",
    "nesting": r"&",
    "range query": r"@media[^{]*[<>]",
    "subgrid": r"\bsubgrid\b",
    "single transform": r"[{;]\s*(rotate|scale|translate)\s*:",
    "alternative text": r"""content:\s*"[^"]*"\s*/""",
}


def uncommented(path):
    return re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", path.read_text("utf-8"), flags=re.S | re.M)


def found(patterns, text):
    return [what for what, pattern in patterns.items() if re.search(pattern, text)]


def without_fallback(style):
    """An old browser drops a whole rule for one selector, and a declaration for one unit."""
    for selectors, body in re.findall(r"([^{}]+)\{([^{}]*)\}", style):
        if len({":focus-visible" in each for each in selectors.split(",")}) > 1:
            yield f":focus-visible in {selectors.strip()}"
        declared = set()
        for name, value in re.findall(r"([\w-]+)\s*:([^;]*)", body):
            if re.search(r"\d[dsl]v(h|w|min|max)\b", value) and name not in declared:
                yield f"{name}:{value}"
            declared.add(name)


@pytest.mark.parametrize("folder", ["web", "serve"])
def test_no_script_or_style_needs_a_newer_browser(folder):
    static, faults = ROOT / "cli" / folder / "static", {}
    for path in static.rglob("*"):
        if "vendor" in path.relative_to(static).parts:
            continue
        if path.suffix == ".js":
            faults[path.name] = found(NEWER_SCRIPT, uncommented(path))
        elif path.suffix == ".css":
            style = uncommented(path)
            faults[path.name] = [*found(NEWER_STYLE, style), *without_fallback(style)]
    assert faults
    assert {name: some for name, some in faults.items() if some} == {}


def test_the_script_that_warns_old_browsers_is_one_that_they_can_parse():
    script = uncommented(ROOT / "cli/web/static/browser-check.js")
    assert not re.search(r"=>|`|\?[.?]|\.\.\.|\b(let|const|class)\b", script)


def reopened(page, script):
    page.add_init_script(script)
    page.reload()
    return page


@pytest.fixture
def old(replay):
    return reopened(replay(play_fixture("blood-on-the-sand"), "#45"), AS_SAFARI_15)


def test_safari_15_steps_through_a_replay(old):
    assert old.evaluate("[[].at, document.getElementById('why').show]") == [None, None]
    expect(old.locator("#too-old")).to_be_hidden()
    expect(old.locator(".map .token")).to_have_count(9)
    for key, seq in [("ArrowLeft", 44), ("End", 54), ("Home", 1)]:
        old.keyboard.press(key)
        expect(old.locator("#position")).to_have_text(f"#{seq}")
    old.locator('.mechanics [data-entries~="45"]').click(position={"x": 2, "y": 2})
    expect(old.locator("#position")).to_have_text("#45")
    old.get_by_label("Play", exact=True).click()
    expect(old.get_by_label("Pause")).to_be_visible()


@pytest.mark.parametrize("way", ["button", "escape", "outside", "link"])
def test_safari_15_opens_and_closes_the_why(old, way):
    why = old.locator("#why")
    expect(why).to_be_hidden()
    old.get_by_role("button", name="Why #45?").click()
    expect(why).to_be_in_viewport(ratio=1)
    {
        "button": why.get_by_role("button", name="Close").click,
        "escape": lambda: old.keyboard.press("Escape"),
        "outside": lambda: old.mouse.click(5, 5),
        "link": why.get_by_role("link", name="#45").first.click,
    }[way]()
    expect(why).to_be_hidden()
    old.keyboard.press("ArrowLeft")
    expect(old.locator("#position")).to_have_text("#44")


def test_an_older_browser_is_told_so_and_given_the_write_up(replay):
    page = reopened(replay(play_fixture("blood-on-the-sand")), AS_SAFARI_14)
    expect(page.get_by_role("alert")).to_contain_text("too old")
    expect(page.locator("#transport")).to_be_hidden()
    expect(page.locator("#outcome")).to_be_visible()
