"""The entry point. It tunes the garbage collector, since start-up is most of a command's time."""

import gc


def launch() -> None:
    # Importing makes many objects and no garbage, and the collector would look at them repeatedly.
    gc.set_threshold(50_000)
    from .main import main

    try:
        main()
    finally:
        # Everything is stored and closed by now, so there is no need to collect on the way out.
        gc.freeze()
