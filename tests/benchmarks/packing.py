"""The replay page's data, packed as it is against plain JSON in gzip."""

import gzip
from base64 import b64encode
from functools import partial
from unittest.mock import patch

import msgspec

from benchmarks.fights import played
from benchmarks.harness import heading, row
from sandlog.cli.web import frames
from sandlog.cli.web.frames import AmendmentMarks
from sandlog.commands.analysis.explain import explainer
from sandlog.projections.views.links import Links
from support import play
from support.crowds import crowd


class Unpacked:
    """Stands in for the packer, and writes every value out each time."""

    def add(self, value):
        return msgspec.Raw(msgspec.json.encode(value))

    add_again = add

    def ending_with(self, **fields):
        return msgspec.json.encode(fields)


def packing(_folder, plan):
    columns = "Packed", "gzip, in Base64", "The JSON inside the gzip"
    heading("The data of a replay page", "Game", "Fight", *columns)
    for game in plan.games:
        fights = {f"{n:,} entries": played(game, n) for n in (plan.medium, plan.long)}
        fights["500 combatants"] = play(crowd(game, 500)).engine
        for name, engine in fights.items():
            links = Links(view := engine.view(), explainer(engine, view))
            reel = partial(frames.packed_frames, engine, links, 1, AmendmentMarks(links.view), None)
            packed = "".join(reel()).encode()
            with patch.object(frames, "Packer", Unpacked):
                whole = reel()
            sizes = map(len, (packed, b64encode(gzip.compress(whole)), whole))
            row(game, name, *(f"{size / 1e6:,.2f} MB" for size in sizes))
