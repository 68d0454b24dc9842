"""How hard to try: briefly by default, and in full under `make soak`."""

import os

SOAK = bool(os.environ.get("SANDLOG_SOAK"))
SHARE = float(os.environ.get("SANDLOG_SOAK") or 1)
SEED = int(os.environ.get("SANDLOG_SEED") or 1)


def times(quick, soak):
    return max(quick, round(soak * SHARE)) if SOAK else quick
