"""`simulate`: checking its options, playing its runs, and writing one fight as a script."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import islice
from textwrap import shorten
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import run_script
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.commands.engine.verbs.answers import ChooseOption, PickOption, RollDice
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.core_rules import ENDED
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.value_types import spelled_out
from sandlog.events import limits
from sandlog.events.asks import Answer, Chosen, Picked, PickRevealed, Rolled, Slot
from sandlog.events.chain import Secret
from sandlog.events.errors import CheckFailed, InputError, SandlogError, located, option
from sandlog.projections.history.descriptions import descriptions
from sandlog.projections.state.fight import REFEREE, Fight
from sandlog.projections.text.english import counted, listed, percent, shown
from sandlog.projections.writeup.compose import setting_up
from . import results
from .jobs import SEED, Workload, totals
from .results import RunCount, SimulatedRun, Simulation
from .simulated_fight import Setup, SimulatedFight
from .start import active_sides, check_can_end, immortals, read_orders, start_at, tactics_of
from .variants import expanded, varied

_MOST_ADVICE = 5


class Change(NamedTuple):
    """How a run differs from the plain one. These are fields of its `SimulatedRun`."""

    variant: str | None = None
    range: str | None = None
    value: int | None = None
    option: str | None = None


class Simulator:
    def __init__(
        self,
        engine: Engine,
        at: str | None = None,
        tactics: Sequence[str] = (),
        always: Sequence[str] = (),
        variants: Sequence[str] = (),
        seed: str | None = None,
    ) -> None:
        self.engine, self._game, history = engine, engine.game, engine.replay.history
        self._tactics = tactics_of(engine.game)
        self.at = history.head if at is None else history.node(engine.find(at))
        seed = SEED if seed is None else seed
        with located(option("seed")):
            limits.LINE.check(len(seed))
            limits.check_text(seed)
        limits.VARIANTS.check(len(variants))
        self._changes, starts = [Change()], [start_at(engine, self.at)]
        self.fight = starts[0].fight
        if self.fight.ended:
            raise ENDED.refusal(f"The fight is over at #{self.at}.", self._earlier())
        for text in variants:
            with located(_option(text)):
                lines = expanded(text)
                limits.VARIANTS.check(len(starts[1:]) + len(lines))
            for value, line in lines.items():
                self._changes.append(Change(line, None if value is None else text, value))
                with located(_option(line)):
                    starts.append(varied(engine, starts[0], line))
        fights = [start.whole for start in starts]
        if not fights[0].roster or all(len(fight.sides) < 2 for fight in fights):
            hint = "Bring both in first, like this: join NAME side=SIDE"
            raise InputError(f"There are not two sides at #{self.at}.", hint)
        for change, fight in zip(self._changes, fights, strict=True):
            with located(_option(change.variant)):
                check_can_end(self._game, fight)
        orders = read_orders(self._game, fights, tactics, always)
        self._check_terms(fights, [order.what for order in orders.always])
        self.workload = Workload(self._game.name, starts, orders, seed, paired=True)

    def _check_terms(self, fights: Sequence[Fight], ordered: Sequence[str]) -> None:
        """Refuse to compare an option that is only a label, and so the same as choosing nothing."""
        labels, offered = self._tactics.labels, self._tactics.options or self._tactics.labels
        empty = {name for fight in fights for name in labels(fight.game)}
        empty -= {name for f in fights for name in {*offered(f.game)} - {*labels(f.game)}}
        for name in sorted(empty):
            if name in ordered or name not in offered(fights[0].game):
                raise InputError(
                    f"{name} has no terms, so it changes nothing that could be measured.",
                    f"Give it some, like this: define {name} attack=-2 lasts=1",
                )

    def play(self, fights: int, jobs: int | None = None) -> Generator[list[RunCount]]:
        _check_count("fights", fights, limits.FIGHTS)
        _check_count("jobs", 1 if jobs is None else jobs, limits.JOBS)
        return self._totals(fights, jobs)

    def _totals(self, fights: int, jobs: int | None) -> Generator[list[RunCount]]:
        return totals(self.workload, fights, jobs)

    def result(self, counts: Sequence[RunCount]) -> Simulation:
        runs = []
        for change, start, count in zip(self._changes, self.workload.starts, counts, strict=False):
            run = results.run_of(self._tactics, start.whole, count)
            differing = results.differences(self.fight, counts[0], count)
            runs.append(replace(run, beyond_chance=differing, **change._asdict()))
        return self._simulation(runs)

    def _simulation(self, runs: list[SimulatedRun]) -> Simulation:
        tactics, always = ([str(order) for order in some] for some in self.workload.orders)
        return Simulation(runs[0].fights, self.workload.seed, self.at, tactics, always, runs)

    def script(self, number: int) -> tuple[str, list[str]]:
        """Give a fight of the plain run, with any warnings about it."""
        _check_count("show", number, limits.FIGHTS)
        script, warnings = _script_of(self.engine, self.at, self.workload, number), []
        if self._changes[1:]:
            warnings.append(f"{option('show')} gives a fight as it is, without any variant.")
        try:
            run_script(SourceFile("the script", script))
        except SandlogError as error:
            hint = "An earlier sandlog may have played its start."
            raise CheckFailed(f"No script can play that fight again.\n{error}", hint) from None
        return script, warnings

    def forewarnings(self) -> Iterator[str]:
        fight = self.fight
        if all(len(active_sides(self._game, start.whole)) < 2 for start in self.workload.starts):
            yield f"No two sides have anyone active at #{self.at}. {self._earlier()}"
        elif fight.sides[1:] and (immortal := immortals(self._game, fight)):
            side = fight.roster[immortal[0]].side
            yield f"Nothing can put {listed(immortal, 'or', most=5)} out, so {side} cannot lose."
        yield from islice(self._tactics.advise(fight), _MOST_ADVICE)

    def warnings(self, counts: Sequence[RunCount]) -> Iterator[str]:
        if all(count.is_stalemate for count in counts):
            longest = f"{self._tactics.longest} {self._tactics.unit}s"
            yield (
                f"It seems that this fight cannot end: none of the first {counts[0].fights} was "
                f"decided in {longest}. {option('show', 1)} gives one, blow by blow."
            )
        differences = Counter[str | None]()
        for change, count in zip(self._changes, counts, strict=False):
            refusals = sum(measure[0] == "refused" for measure in count.sums)
            differences[change.range or change.variant] += count.squares.total() + refusals
        for variant, total in differences.items():
            if variant and not total:
                yield (
                    f"Every fight came out the same with {_option(variant)}. "
                    "Either it never came into play, or the tactics make no use of it."
                )
        for start, count in zip(self.workload.starts, counts, strict=False):
            for line in start.later:
                if share := count.mean("refused", line.clock, line.text):
                    reasons = (m for m, _ in count.sums.most_common() if m[0] == "because")
                    reason = next(m[2] for m in reasons if m[1] == line.text)
                    yield f"In {percent(share)} of fights, `{line.text}` was refused: {reason}"
        for order in self.workload.orders.always:
            if not any(count.sums["obeyed", order] for count in counts):
                yield f"{option('always', order)} made no difference: that option never came up."

    def _earlier(self) -> str:
        start = setting_up(self.engine.replay)[-1].seq
        return f"Name an earlier entry, such as the last of the setting up: {option('at', start)}"


def _script_of(engine: Engine, at: int, workload: Workload, number: int) -> str:
    """Write one simulated fight as a script, whose `expect` lines test it against real play."""
    setup = Setup(engine.game, workload.starts[0], workload.orders)
    played = SimulatedFight(setup, workload.seed, number)
    sides, length = played.finish()
    result = "Unfinished" if len(sides) > 1 else f"Won by {sides[0]}" if sides else "A draw"
    recorded, writer = _recorded(engine, at)
    asked_at, roster = writer.asked_at, played.fight.roster
    described = {who: each for who, each in descriptions(engine.replay).items() if who in roster}
    if len({question.entry for question in setup.fight.questions}) < 2:
        asked_at = {}
    lines = [
        *recorded,
        "",
        f"# From here it is simulated: fight {number} of the seed {spelled_out(workload.seed)}.",
        *(engine.grammar.line(_command(line, asked_at)) for line in played.lines),
        *writer.descriptions(described),
        "",
        f"# {result}, after {counted(length, setup.tactics.unit)}.",
        *_expectations(engine.game, played.fight),
    ]
    return "".join(f"{line}\n" for line in lines)


def _recorded(engine: Engine, at: int) -> tuple[list[str], ScriptWriter]:
    """Write the real entries up to `at`, leaving out the picks that were still sealed then."""
    history = engine.replay.history
    entries = [history[seq] for seq in reversed(list(history.ancestry(at)))]
    reveals = (e for entry in entries for e in entry.events if isinstance(e, PickRevealed))
    secrets = {event.commitment: Secret(event.value, event.salt) for event in reveals}
    writer = ScriptWriter(engine.game, engine.replay, secrets)
    return [line for entry in entries for line in writer.lines(entry)], writer


def _command(line: Action | Answer, asked_at: Mapping[Slot, int]) -> Command:
    match line:
        case Rolled(slot):
            return RollDice(slot.who, for_=str(asked_at.get(slot, "")) or None).written_with(line)
        case Chosen(slot, option):
            return ChooseOption(slot.who, option)
        case Picked(slot, option):
            return PickOption(slot.who, option)
    assert isinstance(line, Action)
    return line


def _expectations(game: Game, fight: Fight) -> Iterator[str]:
    presenter, wanted = game.model.presenter, ("status", game.stats.health)
    yield _expect("clock", msgspec.to_builtins(presenter.clock(fight)))
    for who in fight.roster:
        card = msgspec.to_builtins(presenter.card(fight, who, REFEREE))
        yield _expect(who, {key: card[key] for key in wanted if key in card} or card)


def _expect(owner: str, fields: dict[str, Any]) -> str:
    pairs = (f"{owner}.{key}={spelled_out(shown(value))}" for key, value in fields.items())
    return f"expect {' '.join(pairs)}"


def _check_count(name: str, count: int, limit: limits.Limit) -> None:
    with located(option(name)):
        if count < 1:
            raise InputError(f"{count} is too few.", "Give 1 or more.")
        limit.check(count)


def _option(variant: str | None) -> str:
    if variant is None:
        return ""
    return option("variant", f'"{shorten(variant, 70, placeholder="…")}"')
