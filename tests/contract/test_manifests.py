"""What must hold of every game's declarations."""

import re

import pytest

from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.game import find_game
from sandlog.events.asks import ASK_EVENTS
from sandlog.events.base import tag_of
from sandlog.events.core import CORE_EVENTS
from support import ROOT
from support.players import GAMES

every_game = pytest.mark.parametrize("name", GAMES)


def test_tags_are_unique_across_games():
    own = [kind for name in GAMES for kind in find_game(name).model.events]
    tags = [tag_of(kind) for kind in (*CORE_EVENTS, *ASK_EVENTS, *own)]
    assert len(tags) == len(set(tags))
    assert all(re.fullmatch(r"[a-z-]+\.[a-z-]+", tag) for tag in tags)


@every_game
def test_rule_ids_are_unique_and_each_has_a_text(name):
    rules = list(find_game(name).rules)
    assert len({rule.id for rule in rules}) == len(rules)
    assert all(rule.id.startswith(f"{name}.") and rule.text.endswith(".") for rule in rules)


@pytest.mark.parametrize("name", ["core", *GAMES])
def test_each_rule_has_a_test(name):
    folders = ["commands", "projections"] if name == "core" else [f"games/{name.replace('-', '_')}"]
    files = (path for folder in folders for path in (ROOT / "tests" / folder).rglob("*.py"))
    tests = "".join(path.read_text() for path in files)
    proved = set(re.findall(r'"([\w-]+)"', " ".join(re.findall(r"@proves\(([^)]*)\)", tests))))
    rules = CORE_RULES if name == "core" else find_game(name).rules
    assert {rule.id.partition(".")[2] for rule in rules} - proved == set()


@every_game
def test_each_verb_has_help_and_a_usage(name):
    for syntax in grammar_of(find_game(name)):
        assert syntax.help.endswith(".")
        assert syntax.usage().split()[0] == syntax.verb


@every_game
def test_shared_code_never_names_the_game(name):
    module = name.replace("-", "_")
    spellings = re.compile(rf"\b({name}|{module}|{find_game(name).model.title})\b", re.IGNORECASE)
    games = {each.replace("-", "_") for each in GAMES}
    for layer in ("api", "cli", "commands", "events", "projections"):
        for path in (ROOT / layer).rglob("*.py"):
            if not games & {path.stem, path.parent.name}:
                assert not spellings.search(path.read_text()), path
