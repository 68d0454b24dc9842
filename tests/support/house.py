"""House rules in tests: random ones, and the proof that a setting is heeded."""

import functools
import re
from unittest.mock import patch

import pytest

from sandlog import SandlogError
from sandlog.projections.state.settings import Settings


def varies(*keys):
    """Mark the test of some settings. It must pass, and then fail with each of them ignored.

    So that this proves something, the test looks at play: never at `house.KEY` or a rule's text.
    The contract suite looks for this mark on every setting of every game.
    """

    def decorate(test):
        @functools.wraps(test)
        def checked(*args, **kwargs):
            test(*args, **kwargs)
            for key in keys:
                with _ignored(key):
                    try:
                        test(*args, **kwargs)
                    except (AssertionError, SandlogError, pytest.fail.Exception):
                        continue
                pytest.fail(f"the test passes even if {key} is ignored")

        return checked

    return decorate


def _ignored(key):
    """The entry is still cited, so that only the value's effect can fail the test."""
    revised = Settings.revised

    def deaf(house, values, seq):
        return revised(house, values | {key: house.by_key()[key]} if key in values else values, seq)

    return patch.object(Settings, "revised", deaf)


def samples(setting, own):
    """Give values to try: a player's own, or else every word, or a range's ends and middle."""
    if setting.key in own:
        return own[setting.key]
    found = [*setting.type.choices]
    if ends := re.fullmatch(r"(−?\d+) to (−?\d+)(, or none)?", setting.type.range):
        least, most = (int(end.replace("−", "-")) for end in ends.group(1, 2))
        usual = (least + most) // 2 if setting.default is None else setting.default
        near = (n for n in range(usual - 2, usual + 3) if least <= n <= most)
        found += [str(least), str(most), *map(str, near), *(["none"] if ends[3] else [])]
    assert found, f"{setting.key} needs a range or words, or else SAMPLES in its game's player"
    return found


def random_house_line(rules, own, rng):
    """It may be refused, for settings that conflict."""
    settings = list(rules.declared().values())
    some = rng.sample(settings, min(len(settings), rng.choice([1, 2, 4, 8])))
    words = [f"{each.key}={rng.choice(samples(each, own))}" for each in some]
    if rules.presets and rng.random() < 0.3:
        words.append(f"preset={rng.choice(list(rules.presets))}")
    if not words or rng.random() < 0.3:
        switchable = [rule.id for rule in rules if rule.waivable]
        named = rng.sample(switchable, rng.randint(1, len(switchable)))
        words.append(f"{rng.choice(['off', 'off', 'on'])}={','.join(named)}")
    return f"house {' '.join(words)}"
