import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

from support import Sandlog  # noqa: E402
from support.inside import Inside  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Collected only when it is named, as by `make browsers`.
collect_ignore = ["browsers"]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """For `auto`, one more than the cores, since a test of a page spends much time waiting."""
    return (os.cpu_count() or 1) + (config.option.numprocesses == "auto")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """The process is the subject of every test of faults, and of games that are installed."""
    folders = {config.rootpath / "tests" / name for name in ("faults", "outside")}
    for item in items:
        if item.path.parent in folders:
            item.add_marker("process")


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def signals_reach_children():
    """Under `nohup`, or in a script's background, children would inherit ignored signals.

    A handler that does nothing keeps them harmless here, and `exec` resets it to the default.
    """
    for name in ("SIGINT", "SIGHUP", "SIGTERM"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def sandlog(request, tmp_path):
    """The command, in a folder of its own. It runs in this process, unless marked `process`."""
    return (Sandlog if request.node.get_closest_marker("process") else Inside)(tmp_path)
