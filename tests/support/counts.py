"""How hard to try: briefly by default, and in full under `make soak`."""

import os

SOAK = bool(os.environ.get("SANDLOG_SOAK"))
SHARE = float(os.environ.get("SANDLOG_SOAK") or 1)
SEED = int(os.environ.get("SANDLOG_SEED") or 1)


def times(quick, soak):
    return max(quick, round(soak * SHARE)) if SOAK else quick


def cases(quick, soak):
    """Give a few cases that stand for the rest, or under `make soak` all of them."""
    assert all(each in soak for each in quick), "a quick case is no longer among the others"
    return list(soak if SOAK else quick)
