"""What the verbs of every game are made from."""

from collections.abc import Iterable
from typing import Any

from sandlog.commands.engine.draft import Draft
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.rule import Breach


class CoreVerb(Command, frozen=True):
    """Unlike a game's action, it works on the whole draft: the history, the secrets, the seeds."""

    def clarified(self, draft: Draft[Any]) -> Command:
        return self

    def check(self, draft: Draft[Any]) -> Iterable[Breach]:
        return ()

    def apply(self, draft: Draft[Any]) -> None:
        raise NotImplementedError
