"""The links of a Markdown page, and the anchors that GitHub gives its headings."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable("table")


@cache
def _tokens(text):
    return _MARKDOWN.parse(text)


def anchors(text):
    """Lower case, no punctuation but - and _, a hyphen for each space, and -1 for a repeat."""
    found = set()
    for before, token in pairwise(_tokens(text)):
        if before.type == "heading_open":
            words = (
                each.content for each in token.children if each.type in ("text", "code_inline")
            )
            slug = anchor = re.sub(r"[^\w -]", "", "".join(words).lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                anchor = f"{slug}-{(repeats := repeats + 1)}"
            found.add(anchor)
    return found


def broken_links(page):
    """Yield each link or picture whose file or heading is missing. Other sites are not asked."""
    for token in _tokens(page.read_text("utf-8")):
        for child in token.children or ():
            link = child.attrs.get("href") or child.attrs.get("src")
            if link and not _leads_somewhere(page, urlsplit(link)):
                yield unquote(link)


def _leads_somewhere(page, link):
    if link.scheme or link.netloc:
        return True
    target = page.parent / unquote(link.path) if link.path else page
    if link.fragment and target.suffix == ".md" and target.exists():
        return unquote(link.fragment) in anchors(target.read_text("utf-8"))
    return target.exists()
