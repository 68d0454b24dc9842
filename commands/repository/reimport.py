"""Storing an export, which may be a log that comes back to a file that holds a copy of it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import ScriptRun
from sandlog.commands.repository.fights import FightRepository, Stored
from sandlog.commands.repository.snapshots import Snapshots
from sandlog.events.asks import Pick, Picked, Roll
from sandlog.events.chain import Secret
from sandlog.events.core import NoteSealed, Ruled
from sandlog.events.entry import Entry
from sandlog.events.errors import CheckFailed, option
from sandlog.events.storage.store import Secrets, Store

_MOST_LISTED = 20


def take_in(repo: FightRepository, ran: ScriptRun, forged: int | None, *, force: bool) -> Stored:
    """Store only what is new in an export. `forged` is its first forged entry, if it has one."""
    engine, links = ran.engine, ran.engine.links
    with repo.store.writing(create=True) as store:
        copies = {fight: _shared(store, fight, engine) for fight in store.opened_by(links[0])}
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


def _shared(store: Store, fight: int, engine: Engine) -> int:
    """Count the entries with which both begin. A hash covers all the entries before it."""
    seqs = range(1, len(engine.links) + 1)
    return bisect_left(
        seqs, True, key=lambda n: store.hash_of(fight, n) != engine.links[n - 1].hash
    )


def _was_opened_here(store: Store, fight: int, engine: Engine) -> bool:
    """Older files mark no imports. There, only the seed's secret can tell."""
    seed = engine.replay.ledger.seeds[1]
    has_seed = seed.public or seed.commitment in Secrets(store, fight)
    return bool(has_seed) and not store.is_marked(fight, "imported")


def _is_answer(entry: Entry) -> bool:
    return entry.verb in (Pick.verb, Roll.verb) and not any(
        isinstance(event, Ruled) for event in entry.events
    )


def _listed(entries: Sequence[Entry]) -> str:
    rows = [f"  #{entry.seq} {entry.line}" for entry in entries[:_MOST_LISTED]]
    if (more := len(entries) - _MOST_LISTED) > 0:
        rows.append(f"  and {more:,} more")
    return "\n".join(rows)


def _merged_secrets(arriving: Engine, held: Mapping[str, Secret]) -> dict[str, Secret]:
    """The file's picks and notes stand, and a file with dice of its own takes nobody else's.

    Whoever sent a seed could foresee its rolls. One without a chain is kept all the same, for
    nothing else can prove the rolls that it has made.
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
