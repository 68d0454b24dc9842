"""What must hold of the source's shape, beyond what import-linter checks."""

import ast
import re

import pytest

from sandlog import kit
from support import ROOT
from support.players import GAMES

SOURCE = [
    path
    for layer in ("api", "cli", "commands", "events", "projections")
    for path in (ROOT / layer).rglob("*.py")
]
every_game = pytest.mark.parametrize("game", [name.replace("-", "_") for name in GAMES])


def nodes(paths, kinds):
    trees = (ast.parse(path.read_text()) for path in paths)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kinds)]


def files_of(game):
    return [path for path in SOURCE if game in (path.stem, path.parent.name)]


@every_game
def test_a_built_in_game_imports_shared_names_only_from_the_kit(game):
    imported = set()
    for node in nodes(files_of(game), ast.Import | ast.ImportFrom):
        if isinstance(node, ast.Import):
            imported.update(each.name for each in node.names)
        else:
            assert node.level < 2
            imported.update(f"{node.module}.{each.name}" for each in node.names if not node.level)
    shared = {n for n in imported if n.startswith("sandlog") and f".games.{game}" not in n}
    assert shared and shared - {"sandlog.kit"} <= {f"sandlog.kit.{name}" for name in kit.__all__}


def test_the_docs_name_everything_in_the_kit():
    page = (ROOT / "docs" / "writing-a-game.md").read_text()
    assert [name for name in kit.__all__ if f"`{name}`" not in page] == []


@pytest.mark.parametrize("kind", [kit.Game, kit.Sheets, kit.Presenter, kit.Chances, kit.Tactics])
def test_the_docs_name_every_field_of_a_manifest(kind):
    page = (ROOT / "docs" / "writing-a-game.md").read_text()
    assert kind.__dataclass_fields__.keys() - set(re.findall(r"`(\w+)[`(]", page)) == set()
