"""Importing a script or an export: checking it, as it may come from anyone, and storing it."""

import warnings
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.engine.engine import Engine, no_other_fights
from sandlog.commands.engine.progress import tracked
from sandlog.commands.engine.script import ScriptRun, run_script
from sandlog.commands.engine.verbs import parse_house
from sandlog.commands.engine.verbs.house import check_settings
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository, Stored
from sandlog.commands.repository.snapshots import Snapshots
from sandlog.commands.rules.game import find_game, game_names
from sandlog.commands.verify.verify import verify
from sandlog.events import jsonl, limits
from sandlog.events.asks import Pick, Picked, Roll
from sandlog.events.chain import Secret
from sandlog.events.core import NoteSealed, Ruled
from sandlog.events.entry import Entry, opening
from sandlog.events.errors import CheckFailed, GameFault, InputError, SandlogError, located, option
from sandlog.events.jsonl import Export
from sandlog.events.storage.store import Secrets, Store
from sandlog.projections.views.sentences import tell

CHANGED = (
    "The log was changed after it was written, by hand or by a program that rewrites JSON. "
    "Ask for a fresh export."
)
_MOST_LISTED = 20


def load(source: SourceFile, others: OtherFights = no_other_fights) -> ScriptRun:
    """Make a fight of a file: by running a script, or by verifying and folding an export."""
    if source.is_spreadsheet:
        with located(source.name):
            line = f"sandlog import {source.name} --rules {'|'.join(game_names())}"
            raise InputError("This is a spreadsheet.", f"To make a bestiary of it: {line}")
    if not source.is_export:
        return run_script(source, others=others)
    with located(source.name):
        engine = import_fight(read_export(source))
    return ScriptRun(engine, len(engine.links), 0, [source.warning] if source.warning else [])


def read_export(source: SourceFile) -> Export:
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
    unprintable = 0
    for seq, link in enumerate(tracked(export.links, "Folding"), 1):
        try:
            engine.take(link)
        except SandlogError:
            raise
        except Exception as error:
            raise _inconsistent(seq) from error
        entry = engine.replay.history[seq]
        limits.LINE.check(len(entry.line))
        if not entry.verb or (entry.verb == "fight") != entry.is_opening:
            raise CheckFailed(f"#{entry.seq} holds a line that cannot stand there.", CHANGED)
        limits.COMBATANTS.check(len(engine.replay.fight.roster))
        if entry.house_rule and _fails(partial(_check_house_rules, engine)):
            raise _inconsistent(seq)
        if not unprintable and _fails(partial(_describe, engine, entry)):
            unprintable = seq
    if unprintable or _fails(lambda: engine.view().state()):
        _check_by_the_rules(engine)
        where = f"#{unprintable}" if unprintable else "its state"
        fault = (
            f"The log keeps to the rules, but the game {engine.game.name} fails to show {where}."
        )
        warnings.warn(fault, GameFault, stacklevel=1)
    return engine


def store_import(
    repo: FightRepository, ran: ScriptRun, forged: int | None, *, force: bool
) -> Stored:
    """Store an export, extending a copy of it if there is one. `forged` is its first forgery."""
    engine, links = ran.engine, ran.engine.links
    with repo.store.writing(create=True) as store:
        copies = {f: _common_prefix(store, f, engine) for f in store.starting_with(links[0])}
        held = {key: each for fight in copies for key, each in Secrets(store, fight).items()}
        engine.secrets = _merged_secrets(engine, held)
        nearest = max(copies, key=lambda f: (copies[f], copies[f] == store.count(f)), default=0)
        shared = copies.get(nearest, 0)
        if shared == len(links):
            store.append(nearest, shared, (), engine.secrets.values())
            return Stored(nearest, ran, "unchanged")
        added = engine.replay.history.entries[shared:] if copies else []
        is_home = any(_was_opened_here(store, fight, engine) for fight in copies)
        has_diverged = bool(copies) and shared < store.count(nearest)
        diverged = f"This log has diverged from fight {nearest}, after #{shared}."
        if is_home and (others := [each for each in added if not _is_answer(each)]):
            more = f"It adds more than picks and rolls to a fight of this file:\n{_listed(others)}"
            if not force:
                raise CheckFailed(
                    f"{diverged}\n{more}" if has_diverged else more,
                    f"Its sender could have written those. To take them, add {option('force')}.",
                )
            ran.warnings.append(more)
        if has_diverged:
            ran.warnings.append(f"{diverged} It is stored as a fight of its own.")
        # Nothing is ever deleted, so a forgery must not be appended to a sound fight.
        if copies and not has_diverged and (forged or 0) <= shared:
            store.append(nearest, shared, links[shared:], engine.secrets.values())
            Snapshots(store, nearest, engine.game).update(engine)
            store.retitle(nearest, engine.replay.fight.title)
            store.use(nearest)
            stored = Stored(nearest, ran, "extended", added)
        else:
            stored = Stored(repo.create(engine), ran, "new", added)
            if not is_home:
                store.mark(stored.fight, "imported")
        if forged:
            store.mark(stored.fight, "unsound")
        return stored


def _check_house_rules(engine: Engine) -> None:
    """Check that each setting has a value that a `house` line could give, as the rules assume."""
    game, fight = engine.game, engine.replay.fight
    parse_house(game, game.rules.written(fight.settings.changed()))
    check_settings(game, fight)


def _describe(engine: Engine, entry: Entry) -> None:
    for moment in engine.replay.moments(entry):
        tell(engine.game.model, moment)


def _fails(show: Callable[[], object]) -> bool:
    try:
        show()
    except Exception:
        return True
    return False


def _check_by_the_rules(engine: Engine) -> None:
    """Audit a log that cannot be displayed, to tell a forgery from a bug in the game."""
    from sandlog.commands.audit.verdict import first_forgery

    if forgery := first_forgery(engine):
        raise _inconsistent(forgery.seq)


def _inconsistent(seq: int) -> CheckFailed:
    return CheckFailed(
        f"The events of #{seq} do not fit the fight so far.",
        "Either another version of the game wrote them, or they were changed and hashed again. "
        "Upgrade the game, or ask for a fresh export.",
    )


def _common_prefix(store: Store, fight: int, engine: Engine) -> int:
    """Count the leading entries that both share. A hash covers all the entries before it."""
    seqs = range(1, len(engine.links) + 1)
    return bisect_left(
        seqs, True, key=lambda n: store.hash_of(fight, n) != engine.links[n - 1].hash
    )


def _was_opened_here(store: Store, fight: int, engine: Engine) -> bool:
    """Say whether a fight began in this file. Old files mark no imports, so check the seed too."""
    seed = engine.replay.ledger.seeds[1]
    has_seed = seed.public or seed.commitment in Secrets(store, fight)
    return bool(has_seed) and not store.is_marked(fight, "imported")


def _is_answer(entry: Entry) -> bool:
    return entry.verb in (Pick.verb, Roll.verb) and not entry.first(Ruled)


def _listed(entries: Sequence[Entry]) -> str:
    rows = [f"  #{entry.seq} {entry.line}" for entry in entries[:_MOST_LISTED]]
    if (more := len(entries) - _MOST_LISTED) > 0:
        rows.append(f"  and {more:,} more")
    return "\n".join(rows)


def _merged_secrets(arriving: Engine, held: Mapping[str, Secret]) -> dict[str, Secret]:
    """Merge secrets. The file's picks and notes win, and a file with its own seed takes no other.

    Whoever sent a seed could predict its rolls. A seed without a chain is kept anyway, because
    nothing else can prove its past rolls.
    """
    secrets, replay = dict(arriving.secrets), arriving.replay
    if not held:
        return secrets
    seeds = replay.ledger.seeds.values()
    if any(seed.commitment in held for seed in seeds):
        for seed in seeds:
            if seed.chain and seed.commitment not in held:
                secrets.pop(seed.commitment, None)
    events = (event for entry in replay.history.entries for event in entry.events)
    sealed = (event.commitment for event in events if isinstance(event, Picked | NoteSealed))
    return secrets | {each: held[each] for each in sealed if each in held}
