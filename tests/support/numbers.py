"""The numbers that can be tapped on a replay page, read from its bytes with no browser."""

import html
import json
import re
from typing import NamedTuple

_LINE = re.compile(
    r'(?:<li data-seq="(?P<seq>\d+)" data-entries="(?P<cited>[\d ]+)".*?<p'
    r'|<li(?: data-owner="[^"]*")?)(?: data-links="(?P<links>[^"]*)")?>(?P<text>[^<]*)</'
)


class Number(NamedTuple):
    digits: str
    start: int
    link: list


class Line(NamedTuple):
    """`cited` are the entries that it tells of. A summary or a combatant's line has none."""

    text: str
    cited: list[int]
    numbers: list[Number]

    @property
    def digits(self):
        return [each.digits for each in self.numbers]


def _line(text, cited, links):
    numbers, end, base = [], 0, cited[0] if cited else 0
    for gap, length, *link in json.loads(f"[{links}]"):
        start, end = end + gap, end + gap + length
        entries = [each if isinstance(each, str) else each + base for each in link[:2]]
        numbers.append(Number(text[start:end], start, entries + link[2:]))
    return Line(text, cited, numbers)


def _unpacked(pool):
    values = []
    for packed in pool:
        if isinstance(packed, list):
            packed = [values[place] for place in packed]
        elif isinstance(packed, dict):
            ((keys, places),) = packed.items()
            packed = {key: values[n] for key, n in zip(values[int(keys)], places, strict=True)}
        values.append(packed)
    return values[-1]


class Page:
    def __init__(self, page):
        text, _, reel = page.decode().partition('<script id="reel" type="application/json">')
        frames = _unpacked(json.loads(reel.partition("</script>")[0]))["frames"]
        self.frames = {frame["seq"]: frame for frame in frames if frame}
        self.captions = [
            _line(" ".join(frame["text"]), [seq], ",".join(frame["links"]))
            for seq, frame in self.frames.items()
        ]
        lines = [
            _line(
                html.unescape(found["text"]),
                list(map(int, (found["cited"] or "").split())),
                html.unescape(found["links"] or ""),
            )
            for found in _LINE.finditer(text.partition("<main>")[2].partition('id="rulings"')[0])
        ]
        self.mechanics = [line for line in lines if line.cited]
        self.summaries = [line for line in lines if not line.cited]

    def reasons(self, seq):
        (step,) = (each for each in self.frames[seq]["why"]["steps"] if each["seq"] == seq)
        return step["reasons"]

    def lit(self, number):
        """Give what a tap lights: a sentence, or rows as their amounts and their words."""
        _, seq, reason, *rows = number.link
        reason = self.reasons(seq)[reason]
        if not rows:
            return reason["text"]
        shown = reason["sums"][rows[0]]
        terms = [(shown["terms"][n]["amount"], shown["terms"][n]["what"]) for n in rows[1:]]
        return terms or [(shown["total"], shown["name"])]
