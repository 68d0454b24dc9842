"""Each combatant's figures over one fight, a series or a whole file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt

from sandlog.commands.audit.verdict import check_sound
from sandlog.commands.engine.basics import basic_damage
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.identities import Identities, Place
from sandlog.commands.repository.series import predecessor, series_ending_with
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.tactics import Tactics
from sandlog.events.asks import Rolled
from sandlog.events.base import Data
from sandlog.events.dice import Dice
from sandlog.events.errors import InputError, option
from sandlog.projections.story.figures import RESULT, Counts, DamageReader, figures_of
from sandlog.projections.writeup.compose import setting_up
from . import Result
from .transfer import load_fight


class Figures(Data, frozen=True):
    """`luck` is in standard deviations. It is None if no roll's sum is known."""

    attacks: int
    results: dict[str, int]
    dealt: int
    taken: int
    felled: int
    rolls: int
    luck: float | None


class Stats(Data, frozen=True):
    fights: int
    combatants: dict[str, Figures]


def stats(
    repo: FightRepository,
    source: SourceFile | None = None,
    *,
    series: bool = False,
    all_: bool = False,
    kinds: bool = False,
) -> Result[Stats]:
    """Count the live line of the current fight or `source`, of its series, or of every fight."""
    if all_ and (series or source):
        other = option("series") if series else "the file"
        raise InputError(f"{option('all')} covers every stored fight.", f"Leave out {other}.")
    scope: Iterable[tuple[int, Engine]]
    if all_:
        warnings, scope = [], ((each.id, repo.engine_of(each.id)) for each in repo.store.fights())
    else:
        engine, is_log, told = load_fight(repo, source)
        if source and is_log:
            check_sound(repo, engine, force=None)
        warnings, scope = list(told), _with_ids(repo, engine, source, series)
    known, counts, played = Identities(), dict[Place, Counts](), dict[int, bool]()
    for fight, engine in scope:
        known.add(fight, engine)
        if fight and repo.store.is_marked(fight, "unsound"):
            warnings.append(f"Fight {fight} is unsound, so its figures may be forged.")
        if all_ and (first := repo.store.starting_with(engine.links[0])[0]) != fight:
            warnings.append(f"Fight {fight} diverged from {first}: what they share counts twice.")
        if not (fight and repo.store.is_marked(fight, "bestiary")):
            played[fight] = len(setting_up(engine.replay)) < len(engine.replay.history.line)
            counts |= {(fight, who): found for who, found in _counts(engine).items()}
    # A fight that was only set up, and then copied from, is a bestiary too.
    sources = known.copied_from()
    fights = {fight for fight in played if played[fight] or fight not in sources}
    rows = known.rows(fights, kinds=kinds).items()
    figures = {name: _summed(filter(None, map(counts.get, some))) for name, some in rows}
    return Result(Stats(len(fights), figures), warnings)


def damage_in(game: Game) -> DamageReader:
    """Read damage as `simulate` does, or as it would if the game had tactics."""
    if game.tactics:
        return game.tactics.damage
    return lambda events: list(basic_damage(events)) or Tactics.damage(events)


def _with_ids(
    repo: FightRepository, engine: Engine, source: SourceFile | None, series: bool
) -> Iterator[tuple[int, Engine]]:
    """Give a fight, after any that are wanted before it. One that is not stored has the id 0."""
    if series and (earlier := series_ending_with(repo, engine)[:-1]):
        ids = [
            found.fight or 0
            for each in (*earlier[1:], engine)
            if (found := predecessor(repo, each))
        ]
        yield from zip(ids, earlier, strict=True)
    yield 0 if source else repo.store.find(repo.fight), engine


def _counts(engine: Engine) -> dict[str, Counts]:
    """Add the rolls. One that was typed as a total or as successes has no sum to judge."""
    found = figures_of(engine.view().visibility, damage_in(engine.game))
    for entry in engine.replay.history.live():
        for roll in entry.every(Rolled):
            found[roll.slot.who]["rolls"] += 1
            if roll.sum is not None:
                dice = Dice.parse(roll.dice)
                luck = {"excess": roll.sum - dice.mean, "variance": dice.variance}
                found[roll.slot.who].update(luck)
    return found


def _summed(some: Iterable[Counts]) -> Figures:
    total: Counts = Counter()
    for each in some:
        total.update(each)
    results = {key.removeprefix(RESULT): n for key, n in total.most_common() if RESULT in key}
    luck = round(total["excess"] / sqrt(total["variance"]), 2) if total["variance"] else None
    plain = {key: total[key] for key in ("attacks", "dealt", "taken", "felled", "rolls")}
    return Figures(results=results, luck=luck, **plain)
