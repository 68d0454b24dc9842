"""Exports as a cheat would edit them: with every hash made again."""

import hashlib
import json


def entries_of(export):
    return [json.loads(line)["entry"] for line in export.split("\n") if line.startswith('{"hash"')]


def rehashed(entries):
    previous, lines = bytes(32), []
    for entry in entries:
        body = json.dumps(entry, separators=(",", ":"))
        previous = hashlib.sha256(previous + body.encode()).digest()
        lines.append(f'{{"hash":"{previous.hex()}","entry":{body}}}\n')
    return "".join(lines)


def event_in(entries, tag):
    """Give the first event with that tag, and the number of its entry."""
    return next((e, entry["seq"]) for entry in entries for e in entry["events"] if e["type"] == tag)
