"""Writing text so that it is read back as one word."""

import re

BARE = re.compile(r'[^\s="“”„]+')


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def tersely_quoted(text: str) -> str:
    """Quote text in as few characters as it can be typed in."""
    text = re.sub(r'\\(?=["“”\\]|\Z)', r"\\\\", text)
    if '"' in text and not re.search("[“”]", text):
        return f"“{text}”"
    return '"' + text.replace('"', '\\"') + '"'


def spelled_out(text: str) -> str:
    """Write text so that it is read back as one word, in quotes only if it needs them."""
    return text if is_bare(text) else quoted(text)


def is_bare(text: str) -> bool:
    """Say whether text would be read back as one word without quotes."""
    return bool(BARE.fullmatch(text)) and not text.startswith("#") and not text.endswith(",")
