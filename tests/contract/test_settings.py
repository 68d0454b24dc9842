"""What must hold of every game's settings."""

import ast
import re

import pytest

from sandlog import InputError
from sandlog.commands.rules.game import find_game
from sandlog.projections.state.records import patched
from support import ROOT, play
from support.house import samples
from support.players import GAMES, own_samples

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_each_setting_has_a_test_that_fails_if_it_is_ignored(game):
    files = (ROOT / "tests" / "games" / game.replace("-", "_")).glob("*.py")
    marks = re.findall(r"@varies\(([^)]*)\)", "".join(path.read_text() for path in files))
    settings = find_game(game).rules.declared()
    assert settings and settings.keys() <= set(re.findall(r'"([\w-]+)"', " ".join(marks)))


def test_each_setting_shows_in_the_text_of_a_rule(game):
    rules = find_game(game).rules
    for key, setting in rules.declared().items():
        assert setting.help.endswith(".")
        for value in {setting.type.read(text) for text in samples(setting, own_samples(game))}:
            house = rules.defaults.revised({key: value}, 2)
            texts = [rules.in_force(rule, house).text for rule in rules]
            assert (texts == [rule.text for rule in rules]) == (value == setting.default), key


def test_each_default_and_preset_can_be_typed(game):
    rules = find_game(game).rules
    for values in ({}, *(preset.values for preset in rules.presets.values())):
        house = patched(rules.defaults, values)
        assert values.items() <= house.by_key().items() and not list(rules.conflicts(house))
        for key, value in house.by_key().items():
            value_type = rules.declared()[key].type
            assert value_type.read(value_type.write(value)) == value


def test_a_value_out_of_range_is_refused_with_the_range(game):
    table = play(f"fight Test rules={game}")
    for key, setting in find_game(game).rules.declared().items():
        for value in ("99999", "-99999", "plenty"):
            with pytest.raises(InputError) as caught:
                table.do(f"house {key}={value}")
            assert setting.type.range in caught.value.hint


def test_the_rules_that_can_be_switched_off_are_those_that_a_ruling_can_waive(game):
    """`off=` must not accept a rule for which it would do nothing."""
    folder = ROOT / "commands" / "games" / game.replace("-", "_")
    trees = [ast.parse(path.read_text()) for path in folder.glob("*.py")]
    waived = {
        call.func.value.attr.lower().replace("_", "-")
        for tree in trees
        for call in ast.walk(tree)
        if isinstance(call, ast.Call)
        and getattr(call.func, "attr", "") in ("broken", "refusal")
        and isinstance(call.func.value, ast.Attribute)
        and "firm=True" not in ast.unparse(call)
    }
    switchable = {rule.id.partition(".")[2] for rule in find_game(game).rules if rule.waivable}
    assert switchable <= waived
