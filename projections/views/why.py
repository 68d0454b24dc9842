"""Why something came out as it did, read from the tallies and causes that the events hold."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse, takewhile
from typing import Any

from msgspec.structs import replace

from sandlog.events.asks import Roll, Rolled
from sandlog.events.base import Cause, Data, Number, Tally, Term, tag_of
from sandlog.events.core import AmountSettled, Excused, Joined, Ruled
from sandlog.events.entry import Entry
from sandlog.projections.history.fates import Provenance, last_copy
from sandlog.projections.model.disclosure import Disclosure
from sandlog.projections.state.effects import Borne, effects_of, revised_by
from sandlog.projections.state.event_search import find_all, named_in_event, strings_in
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Owner
from sandlog.projections.state.settings import Settings
from sandlog.projections.state.unseen import mentions
from sandlog.projections.text.english import listed, spaced
from .paths import combatant_in, look_up
from .sentences import sentence, sentences
from .view import Line, View

_STEPS_KEPT, REASONS_KEPT = 32, 4096


class RuleText(Data, frozen=True, omit_defaults=True):
    """A rule as it was in force, with the `entries` that set the values in its text."""

    id: str
    standing: str
    text: str
    entries: tuple[int, ...] = ()


RuleFinder = Callable[[str, Settings], RuleText | None]


class Part(Data, frozen=True):
    """A term of a sum or, with no amount, the cause of an outcome that is no number."""

    amount: Number | None
    what: str
    rule: str
    standing: str
    entries: tuple[int, ...]


class Sum(Data, frozen=True):
    """The terms add up to the total, if the viewer may know it. `hidden` says what they may not."""

    name: str
    total: Number | None
    terms: list[Part]
    hidden: str | None = None


class Reason(Data, frozen=True):
    type: str
    text: str
    sums: list[Sum]
    causes: list[Part]


class ExplainedEntry(Provenance, frozen=True):
    seq: int
    line: str
    live: bool
    reasons: list[Reason]

    def parts(self) -> Iterator[Part]:
        for reason in self.reasons:
            yield from (term for each in reason.sums for term in each.terms)
            yield from reason.causes


class FieldChange(ExplainedEntry, frozen=True):
    before: Any
    after: Any


class CitedEntry(Provenance, frozen=True):
    seq: int
    line: str
    text: list[str]


class Checked(Data, frozen=True):
    passed: bool
    text: str
    rule: str
    standing: str


class Legality(Data, frozen=True):
    """Whether the rules allow a line. It is None if the viewer may not know."""

    allowed: bool | None
    text: str
    checks: list[Checked] = []


class Explanation(Data, frozen=True):
    """`sources` are the other entries that the steps cite, and `rules` the rules."""

    subject: str
    steps: list[ExplainedEntry]
    sources: list[CitedEntry]
    rules: list[RuleText]
    result: str | None = None
    chance: str | None = None
    """The chance of that result when the action was declared, as a fraction."""
    copy: int | None = None
    """The entry that is explained in place of the subject, which was played again as that."""
    hidden: str | None = None
    """Why a field has no steps, if the viewer may not know it."""
    answer: str | None = None
    """What the action came to, in the write-up's words."""
    legality: Legality | None = None
    percent: str | None = None
    """The `chance` as it is shown."""


class Why:
    def __init__(
        self, view: View, find_rule: RuleFinder, owner_of: Callable[[Term], Owner | None]
    ) -> None:
        self._view = view
        self._replay = view.replay
        self._history = view.replay.history
        self._find_rule = find_rule
        self._owner_of = owner_of
        # In a crowd, one long entry can finish dozens of actions, and is a step of each.
        self._step = lru_cache(_STEPS_KEPT)(self._explained)
        self.moments = lru_cache(_STEPS_KEPT)(self._moments)
        self.reasons = lru_cache(REASONS_KEPT)(self._reasons_in)
        self.line = lru_cache(1024)(lambda seq: view.line(view.replay.history[seq]))

    def entry(self, seq: int) -> Explanation:
        """Explain the whole action that an entry is part of, up to its last roll."""
        shown = filterfalse(self._view.visibility.hides, self.steps_of(seq))
        steps, copy = list(map(self._step, shown)), last_copy(self._history, seq)
        return replace(self._explanation(f"#{seq}", steps), copy=copy if copy != seq else None)

    def steps_of(self, seq: int) -> tuple[int, ...]:
        """Give the entries of the action that an entry belongs to."""
        seq = last_copy(self._history, seq)
        return (seq,) if self._history[seq].aside else tuple(sorted(self._related(seq)))

    def field(self, path: str) -> Explanation:
        """List every change of one field along the live line."""
        look_up(state := self._view.state(), path)
        who = combatant_in(state, path)

        def value(fight: Fight) -> Any:
            if who is not None and who not in fight.roster:
                return None
            return look_up(self._view.at(fight).state(only=[who] if who else []), path)

        steps: list[ExplainedEntry] = []
        before = None
        for seq in filterfalse(self._view.visibility.hides, self._history.line):
            if (after := value(self._replay.at(seq))) == before:
                continue
            moments = self._view.visibility.moments(self._history[seq])
            changing = [moment for moment in moments if self._changes(moment, value)]
            line, reasons = self.line(seq), list(self._reasons(changing).values())
            steps.append(
                FieldChange(seq, line.line, True, reasons, before, after, **_provenance(line))
            )
            before = after
        viewer, explanation = self._view.viewer, self._explanation(path, steps)
        if steps or viewer == REFEREE or (who and viewer.knows(self._replay.fight, who)):
            return explanation
        return replace(explanation, hidden=f"{path} is hidden from you, or has never had a value.")

    def _moments(self, seq: int) -> list[Moment]:
        visibility = self._view.visibility
        return [] if visibility.withholds(seq) else list(visibility.moments(self._history[seq]))

    def _explained(self, seq: int) -> ExplainedEntry:
        line, reasons = self.line(seq), list(self.reasons(seq).values())
        live = line.live and not self._history.retraction(seq)
        return ExplainedEntry(seq, line.line, live, reasons, **_provenance(line))

    def _reasons_in(self, seq: int) -> dict[int, Reason]:
        reasons = self._reasons(self.moments(seq))
        if strangers := self._view.visibility.strangers(self._replay.at(self._history.node(seq))):
            return {n: it for n, it in reasons.items() if not mentions(strings_in(it), strangers)}
        return reasons

    def _related(self, seq: int) -> set[int]:
        """Give the entries on the same line of play that declare or answer this one's actions."""
        history = self._history
        tip = history.head if history.is_live(seq) else history.tip(seq)
        undone = set(takewhile(history.is_undone, history.ancestry(tip)))
        fork = (history[min(undone)].parent or 1) if undone else tip
        related, actions = set(), history[seq].actions
        while actions:
            related.add(action := actions.pop())
            # An answer may start an action of its own, as a choice to strike does.
            for each in self._answers.get(action, ()):
                if each in undone or (each <= fork and history.is_live(each)):
                    actions |= {each} - related
        return related

    @cached_property
    def _answers(self) -> dict[int, list[int]]:
        """The entries, on any line of play, that answer each action."""
        answers = defaultdict(list)
        for entry in self._history.entries:
            for action in entry.actions - {entry.seq}:
                answers[action].append(entry.seq)
        return answers

    @staticmethod
    def _changes(moment: Moment, value: Callable[[Fight], object]) -> bool:
        # Between the shared event of a join and the game's own, the combatant is only half there.
        if isinstance(moment.event, Joined):
            return False
        if moment.entry.verb == "join":
            return True
        return isinstance(moment.event, Ruled) or value(moment.before) != value(moment.after)

    def _reasons(self, moments: Sequence[Moment]) -> dict[int, Reason]:
        """Each is under the index of its moment."""
        reasons, model, conceals = {}, self._view.model, self._view.visibility.conceals
        for n, (moment, text) in enumerate(zip(moments, sentences(model, moments), strict=True)):
            event, house = moment.event, moment.after.settings
            roll = event if isinstance(event, Rolled) else None
            if roll and roll.source == "typed" and not conceals(moment.before, roll.slot):
                # A game may leave a roll untold, and tell what it counted to instead.
                told = sentence(model, moment) or f"{moment.name(roll.slot.who)}'s roll"
                text = f"{told.removesuffix('.')}, typed at the table."
            sums = [self._sum(name, shown, house) for name, shown in self._disclosed(moment)]
            causes = [self._cause(cause, house) for _, cause in find_all(event, Cause)]
            if isinstance(event, Ruled):
                causes = [self._part(None, "waived", Cause(r, ()), house) for r in event.waived]
            elif isinstance(event, Excused) and self._view.viewer == REFEREE:
                text = "It is allowed because a rule is off."
            if because := model.presenter.explain(moment):
                text = f"{text} {because.text}".lstrip()
                if because.cause:
                    causes.append(self._cause(because.cause, house))
            sums = [it for it in sums if it.terms or it.hidden]
            if sums and (unseen := self._view.visibility.unseen_names(moment.entry)):
                sums = [it for it in sums if not mentions(strings_in(it), unseen)]
            # A player hears of an untold event only for the sake of a sum that the game discloses.
            if text or sums or (causes and self._view.viewer == REFEREE):
                reasons[n] = Reason(tag_of(event), text or _caption(moment), sums, causes)
        return reasons

    def _disclosed(self, moment: Moment) -> Iterator[tuple[str, Disclosure]]:
        """Give as much of each of an event's tallies as the viewer may see."""
        tallies = list(find_all(moment.event, Tally))
        if self._view.viewer == REFEREE:
            yield from ((name, Disclosure.whole(tally)) for name, tally in tallies)
        elif tallies:
            with_owners = replace(moment, owner_of=self._owner_of)
            disclosed = self._view.model.presenter.disclose(with_owners)
            if isinstance(settled := moment.event, AmountSettled):
                own = settled.amount and moment.shows(settled.slot.who)
                disclosed = {"amount": Disclosure.whole(tallies[0][1])} if own else {}
            shown = {spaced(field): each for field, each in disclosed.items()}
            yield from ((name, shown[name]) for name, _ in tallies if name in shown)

    def _sum(self, name: str, shown: Disclosure, house: Settings) -> Sum:
        parts = [self._part(term.amount, term.what, term, house) for term in shown.terms]
        total = Tally(tuple(shown.terms)).amount if shown.complete else None
        return Sum(name, total, parts, shown.hidden)

    def _cause(self, cause: Cause, house: Settings) -> Part:
        """A cause may cite only the best of several foes' rolls, so a player is shown none."""
        viewer, fight = self._view.viewer, self._replay.fight

        def is_a_foes_roll(entry: Entry) -> bool:
            rollers = self._replay.declaration(entry).actors if entry.verb == Roll.verb else ()
            return not viewer.knows(fight, *(who for who in rollers if who in fight.roster))

        cited = tuple(seq for seq in cause.entries if not is_a_foes_roll(self._history[seq]))
        return self._part(None, "", replace(cause, entries=cited), house)

    def _part(self, amount: Number | None, what: str, cited: Term | Cause, house: Settings) -> Part:
        entries = tuple(filterfalse(self._view.visibility.hides, cited.entries))
        return Part(amount, what, cited.rule, self._rule(cited.rule, house).standing, entries)

    def _rule(self, rule: str, house: Settings) -> RuleText:
        found = self._find_rule(rule, house)
        return found or RuleText(rule, "retired", "The game has no such rule now.")

    def _rules_cited(self, steps: list[ExplainedEntry]) -> Iterator[RuleText]:
        """Give each rule as it stood at the step that cites it."""
        for step in steps:
            fight = self._replay.at(self._history.node(step.seq))
            personal = self._personal_settings(step.seq)
            for rule, entries in dict.fromkeys((part.rule, part.entries) for part in step.parts()):
                cited = (each for each in personal if each.entries[0] in entries)
                yield self._rule(rule, revised_by(fight.settings, cited))

    def _personal_settings(self, seq: int) -> list[Borne]:
        """List the effects with settings that the viewer's side had as an entry began."""
        fight = self._replay.at(self._history[seq].parent)
        table = effects_of(fight.game)
        gear = (each for held in table.gear.values() for each in held.values())
        granted = (Borne(it.who, table.defined[n][0], (at,)) for it, at in gear for n in it.grants)
        effects = (each for each in (*table.everyone(), *granted) if each.effect.settings)
        return [each for each in effects if self._view.viewer.knows(fight, each.who)]

    def _explanation(self, subject: str, steps: list[ExplainedEntry]) -> Explanation:
        cited = [part for step in steps for part in step.parts()]
        rules = list(dict.fromkeys(self._rules_cited(steps)))
        named = {seq for part in cited for seq in part.entries}
        named.update(seq for rule in rules for seq in rule.entries)
        seqs = {origin for seq in named for origin in self._origins(seq)}
        others = sorted(filterfalse(self._view.visibility.hides, seqs - {s.seq for s in steps}))
        lines = map(self.line, others)
        sources = [CitedEntry(it.seq, it.line, it.text, **_provenance(it)) for it in lines]
        return Explanation(subject, steps, sources, rules)

    def _origins(self, seq: int) -> Iterator[int]:
        """Give an entry and, if it joined a copy, the joins that the copy's numbers came from."""
        yield seq
        while (joined := self._history[seq].first(Joined)) and joined.like:
            if not (model := self._replay.at(seq).roster.get(joined.like)):
                return
            yield (seq := model.entry)


def _caption(moment: Moment) -> str:
    """Make a heading for an event that has no sentence."""
    names = dict.fromkeys(who for who in named_in_event(moment.event) if who in moment.after.roster)
    what = spaced(tag_of(moment.event).partition(".")[2]).capitalize()
    return f"{what}: {listed(map(moment.name, names))}." if names else f"{what}."


def _provenance(line: Line) -> dict[str, Any]:
    return {name: getattr(line, name) for name in Provenance.__struct_fields__}
