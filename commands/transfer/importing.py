"""Making a fight of a file. An export may come from anyone, so it is checked first."""

import warnings
from collections.abc import Callable
from functools import partial

from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.engine.engine import Engine, no_other_fights
from sandlog.commands.engine.progress import tracked
from sandlog.commands.engine.script import ScriptRun, run_script
from sandlog.commands.engine.verbs import parse_house
from sandlog.commands.engine.verbs.house import check_settings
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.game import find_game
from sandlog.commands.verify.verify import verify
from sandlog.events import jsonl, limits
from sandlog.events.entry import Entry, opening
from sandlog.events.errors import CheckFailed, GameFault, SandlogError, located
from sandlog.events.jsonl import Export
from sandlog.projections.state.event_search import house_rule_in, is_opening
from sandlog.projections.state.settings import settings_of
from sandlog.projections.views.sentences import tell

CHANGED = (
    "The log was changed after it was written, by hand or by a program that rewrites JSON. "
    "Ask for a fresh export."
)


def load(source: SourceFile, others: OtherFights = no_other_fights) -> ScriptRun:
    """Make a fight of a file: by running a script, or by verifying and folding an export."""
    if not source.is_export:
        return run_script(source, others=others)
    with located(source.name):
        engine = import_fight(read_export(source))
    return ScriptRun(engine, len(engine.links), 0, [source.warning] if source.warning else [])


def read_export(source: SourceFile) -> jsonl.Export:
    with located(source.name):
        limits.ENTRIES.check(jsonl.count_entries(source.text))
        return jsonl.read(tracked(source.lines(), "Reading"))


def import_fight(export: Export) -> Engine:
    """Give the fight, if it verifies and every branch of it can be folded."""
    if export.fault:
        raise export.fault
    for problem in verify(export.links).problems:
        raise CheckFailed(f"#{problem.seq} {problem.text}.", CHANGED)
    engine = Engine(find_game(opening(export.links[0].body).rules))
    engine.secrets = {secret.commitment: secret for secret in export.secrets}
    untold = 0
    for seq, link in enumerate(tracked(export.links, "Folding"), 1):
        try:
            engine.take(link)
        except SandlogError:
            raise
        except Exception as error:
            raise _misfit(seq) from error
        entry = engine.replay.history[seq]
        limits.LINE.check(len(entry.line))
        if not entry.verb or (entry.verb == "fight") != is_opening(entry):
            raise CheckFailed(f"#{entry.seq} holds a line that cannot stand there.", CHANGED)
        limits.COMBATANTS.check(len(engine.replay.fight.roster))
        if house_rule_in(entry) and _fails(partial(_check_house_rules, engine)):
            raise _misfit(seq)
        if not untold and _fails(partial(_tell, engine, entry)):
            untold = seq
    if untold or _fails(lambda: engine.view().state()):
        _check_by_the_rules(engine)
        where = f"#{untold}" if untold else "its state"
        fault = (
            f"The log keeps to the rules, but the game {engine.game.name} fails to show {where}."
        )
        warnings.warn(fault, GameFault, stacklevel=1)
    return engine


def _check_house_rules(engine: Engine) -> None:
    """The rules count on each setting being one that a `house` line could have given."""
    game, fight = engine.game, engine.replay.fight
    parse_house(game, game.rules.written(settings_of(fight.game).changed()))
    check_settings(game, fight)


def _tell(engine: Engine, entry: Entry) -> None:
    for moment in engine.replay.moments(entry):
        tell(engine.game.model, moment)


def _fails(show: Callable[[], object]) -> bool:
    try:
        show()
    except Exception:
        return True
    return False


def _check_by_the_rules(engine: Engine) -> None:
    """What cannot be shown is made up, or else meets a fault in the game. The rules tell which."""
    from sandlog.commands.audit.verdict import first_forgery

    if forgery := first_forgery(engine):
        raise _misfit(forgery.seq)


def _misfit(seq: int) -> CheckFailed:
    return CheckFailed(
        f"The events of #{seq} do not fit the fight so far.",
        "Either another version of the game wrote them, or they were changed and hashed again. "
        "Upgrade the game, or ask for a fresh export.",
    )
