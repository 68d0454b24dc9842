"""`why`, with what only the rules can add: their texts, and the chance of a result."""

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.names import with_short_name
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.projections.moment import Viewer
from sandlog.projections.settings import Settings
from sandlog.projections.why import Explanation, RuleText, Why


def explainer(engine: Engine, who: str | Viewer | None = None) -> Why:
    book = engine.game.rules
    rules = {rule.id: rule for rule in (*CORE_RULES, *book)}

    def find(name: str, house: Settings) -> RuleText | None:
        if name not in rules:
            return None
        rule = book.in_force(rules[name], house)
        entries = sorted(set(house.source(*book.changed_in(rule, house))))
        return RuleText(rule.id, rule.standing, rule.text, tuple(entries))

    return Why(engine.view(who), find)


def explain(engine: Engine, subject: str, who: str | Viewer | None = None) -> Explanation:
    """`subject` is an entry's number or label, or a path of the state."""
    why = explainer(engine, who)
    if "." in subject:
        return why.field(with_short_name(engine.replay.fight, subject))
    explanation = why.entry(engine.find(subject))
    # Only the referee is told, because the odds would give away an opponent's numbers.
    return with_chance(engine, explanation) if who is None else explanation


def with_chance(engine: Engine, explanation: Explanation) -> Explanation:
    from sandlog.commands.analysis.odds import likelihood

    if found := likelihood(engine, [step.seq for step in explanation.steps]):
        return replace(explanation, result=found.result, chance=str(found.chance))
    return explanation
