import random

import pytest
from faults.forked import Forked, nursery

from support.counts import SEED


@pytest.fixture(scope="session")
def parent():
    with nursery() as process:
        yield process


@pytest.fixture
def forked(tmp_path, parent):
    return Forked(tmp_path, parent)


@pytest.fixture
def rng(request):
    return random.Random(f"{SEED} {request.node.name}")
