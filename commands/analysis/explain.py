"""`why`, with the parts that need the rules: their texts, and the chance of a result."""

from contextlib import suppress

from msgspec.structs import replace

from sandlog.commands.engine.draft import find_entry
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.names import with_short_name
from sandlog.commands.rules.core_rules import CORE_RULES, unknown
from sandlog.commands.rules.rule import Refusal
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.state.settings import Settings
from sandlog.projections.views.view import View
from sandlog.projections.views.why import Explanation, RuleText, Why
from .odds import likelihood


def explainer(engine: Engine, who: str | Viewer | View | None = None) -> Why:
    book = engine.game.rules
    rules = {rule.id: rule for rule in (*CORE_RULES, *book)}

    def find(name: str, house: Settings) -> RuleText | None:
        if name not in rules:
            return None
        rule = book.in_force(rules[name], house)
        entries = sorted(set(house.source(*book.changed_in(rule, house))))
        return RuleText(rule.id, rule.standing, rule.text, tuple(entries))

    return Why(who if isinstance(who, View) else engine.view(who), find, book.owner_of)


def find_as(view: View, reference: str) -> int:
    """Find an entry for a viewer. A refusal reveals no hidden entry and no hidden label."""
    history, number = view.replay.history, reference.removeprefix("#")
    if view.viewer == REFEREE:
        return find_entry(history, reference)
    with suppress(Refusal):
        seq = find_entry(history, reference)
        if not view.visibility.hides(seq) and (
            number.isdigit() or not view.visibility.withholds(seq)
        ):
            return seq
    if number.isascii() and number.isdigit():
        hint = f"The entries run from 1 to {view.last}: the log lists those that you may see."
        raise Refusal([unknown("entry", f"#{number}", ())._replace(hint=hint)])
    labelled = filter(None, map(history.labelled, history.labels()))
    labels = filter(None, (view.told(history[seq]).label for seq in labelled))
    raise Refusal([unknown("label", number, list(labels))])


def explain(engine: Engine, subject: str, who: str | Viewer | None = None) -> Explanation:
    """`subject` is an entry's number or label, or a path of the state."""
    why = explainer(engine, view := engine.view(who))
    if "." in subject:
        return why.field(with_short_name(engine.replay.fight, subject))
    explanation = why.entry(find_as(view, subject))
    # Only the referee is told, because the odds would give away an opponent's numbers.
    return with_chance(engine, explanation) if who is None else explanation


def with_chance(engine: Engine, explanation: Explanation) -> Explanation:
    if found := likelihood(engine, [step.seq for step in explanation.steps]):
        result, chance = found
        return replace(explanation, result=result, chance=str(chance))
    return explanation
