"""Fuzz one parser with atheris, guided by coverage: `guided.py notation|dice|jsonl`.

An input that fails, or that takes a minute, is saved under build/. Give its path as a second
argument to run it again.
"""

import shutil
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))


def notation(data):
    place = int.from_bytes(data[:2]) % len(targets.played_lines())
    targets.notation(place, data[2:].decode(errors="surrogateescape"))


def notation_seeds():
    return [n.to_bytes(2) + line.encode() for n, (*_, line) in enumerate(targets.played_lines())]


def dice(data):
    targets.dice(data.decode(errors="surrogateescape"))


def dice_seeds():
    return [b"2d6", b"1d6-1d6", b"1d6,1d8", b"-D20+3", "200d1000−100000".encode()]


def jsonl(data):
    """An input that starts with ! holds bare entries, which are then given true hashes."""
    targets.export(targets.chained(data[1:].split(b"\n")) if data.startswith(b"!") else data)


def jsonl_seeds():
    fights = [[each.body for each in links] for links in targets.short_exports()]
    whole = [targets.chained(bodies[:3]) for bodies in fights]
    return [*whole, whole[0].decode().encode("utf-16"), *(b"!" + b"\n".join(f) for f in fights)]


PARSERS = {
    "notation": (notation, notation_seeds, 400_000),
    "dice": (dice, dice_seeds, 300_000),
    "jsonl": (jsonl, jsonl_seeds, 300_000),
}

if __name__ == "__main__":
    with atheris.instrument_imports(include=["sandlog"], exclude=["sandlog.projections"]):
        from faults import targets

        from support import counts

    name, *saved = sys.argv[1:]
    target, seeds, runs = PARSERS[name]
    # libFuzzer ends the process without Python's cleanup, so the corpus too is kept under build/.
    corpus = f"build/fuzz-{name}"
    shutil.rmtree(corpus, ignore_errors=True)
    Path(corpus).mkdir(parents=True)
    for number, data in enumerate(seeds()):
        Path(corpus, str(number)).write_bytes(data)
    options = [f"-runs={round(runs * counts.SHARE)}", f"-seed={counts.SEED}"]
    options += ["-timeout=60", "-verbosity=0", "-print_final_stats=1", "-artifact_prefix=build/"]
    atheris.Setup([sys.argv[0], *(saved or [*options, corpus])], target)
    atheris.Fuzz()
